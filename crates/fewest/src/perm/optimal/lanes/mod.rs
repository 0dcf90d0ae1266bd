//! The hot loop: the hashes of many children, each from its parent's byte lanes.
//!
//! A state's lanes are the sum of one table row for each place. Its hash is a sum over the lanes
//! too, so it does not depend on their order. Every instruction set gives the same hash.

use std::ops::Range;

use super::codes::Code;
use super::walk::Child;
use crate::runtime::pages::Prefetcher;
use crate::runtime::simd::Simd;

/// The most moves that are summed side by side. Their lanes still fit the registers.
const MAX_BUNDLE: usize = 4;

/// The rows numbered `block + state[place]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) place: u32,
    pub(super) block: u32,
}

impl Term {
    #[inline(always)]
    fn number(self, state: &[Code]) -> usize {
        self.block as usize + usize::from(state[self.place as usize])
    }
}

/// How a move changes the lanes, as ranges of [`Sums::terms`] over the parent's codes.
#[derive(Clone, Debug, Default)]
pub(super) struct LaneChange {
    /// The powers of a move share this range, so it is summed once for them all.
    pub(super) minus: Range<u32>,
    /// The moves of a bundle share this one, and each term has a row for each of them.
    pub(super) plus: Range<u32>,
    /// The move's place in its bundle.
    pub(super) member: u8,
}

/// Everything that the loop reads.
#[derive(Clone, Copy)]
pub(super) struct Sums<'a> {
    /// The lanes in a row: 16, 32, 64 or 128.
    pub(super) width: usize,
    /// The moves in a bundle.
    pub(super) bundle: usize,
    pub(super) rows: &'a [u8],
    pub(super) places: usize,
    /// The terms of a whole state. They number single rows, and all others bundles.
    pub(super) whole: &'a [Term],
    pub(super) terms: &'a [Term],
    pub(super) changes: &'a [LaneChange],
}

/// The children to hash.
pub(super) struct HashBatch<'a> {
    pub(super) parents: &'a [Code],
    pub(super) children: &'a [Child],
    pub(super) hashes: &'a mut [u64],
    /// Each hash's word of this is fetched while the next children are hashed.
    pub(super) table: Prefetcher<'a>,
}

/// The word of a table that a hash belongs to, by its high bits.
#[inline(always)]
pub(super) fn slot(hash: u64, words: usize) -> usize {
    ((u128::from(hash) * words as u128) >> 64) as usize
}

/// The moves in a bundle, if a generator has so many powers.
pub(super) fn bundle(simd: Simd, width: usize, powers: usize) -> usize {
    // Packed into one cache line, four cost no more than three.
    let is_packed = cfg!(target_arch = "x86_64") && simd != Simd::Portable && width == 16;
    if is_packed && powers > 2 { MAX_BUNDLE } else { powers.clamp(1, MAX_BUNDLE) }
}

pub(super) fn hash_children(simd: Simd, sums: Sums, batch: HashBatch) {
    match simd {
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512(proof) => x86::with_avx512(proof, sums, batch),
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2(proof) => x86::with_avx2(proof, sums, batch),
        #[cfg(target_arch = "aarch64")]
        Simd::Neon(proof) => run_narrow::<std::arch::aarch64::uint8x16_t>(proof, sums, batch),
        Simd::Portable => run_narrow::<Portable>((), sums, batch),
    }
}

/// For vectors of 16 lanes.
fn run_narrow<V: Lanes>(proof: V::Proof, sums: Sums, batch: HashBatch) {
    match sums.width {
        16 => run::<V, 1>(proof, sums, batch),
        32 => run::<V, 2>(proof, sums, batch),
        64 => run::<V, 4>(proof, sums, batch),
        _ => run::<V, 8>(proof, sums, batch),
    }
}

cfg_select! {
    // Every x86-64 has SSE2, and WebAssembly cannot choose its instructions at run time.
    target_arch = "x86_64" => { type Portable = std::arch::x86_64::__m128i; }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        type Portable = std::arch::wasm32::v128;
    }
    _ => { type Portable = [u8; 16]; }
}

/// Some byte lanes. Two 32-bit sums over the lanes are gathered in a `Digest`.
trait Lanes: bytemuck::Pod {
    /// The token of the instruction set that the methods need.
    type Proof: Copy;
    type Digest;
    fn add(self, other: Self, proof: Self::Proof) -> Self;
    fn sub(self, other: Self, proof: Self::Proof) -> Self;
    fn digest(self, proof: Self::Proof) -> Self::Digest;
    fn merge(a: Self::Digest, b: Self::Digest, proof: Self::Proof) -> Self::Digest;
    fn total(digest: Self::Digest, proof: Self::Proof) -> u64;
}

/// A lane `x` adds `u·w` and `w·w` to the sums, where `u = x·SPREAD` and `w = u·u`
/// in 16 bits: what the multiply-add instructions do well.
const SPREAD: i16 = 0x6b3d;

#[inline(always)]
fn run<V: Lanes, const N: usize>(proof: V::Proof, sums: Sums, batch: HashBatch)
where
    [V; N]: bytemuck::Pod,
{
    match sums.bundle {
        1 => run_bundles::<V, N, 1>(proof, sums, batch),
        2 => run_bundles::<V, N, 2>(proof, sums, batch),
        3 => run_bundles::<V, N, 3>(proof, sums, batch),
        _ => run_bundles::<V, N, MAX_BUNDLE>(proof, sums, batch),
    }
}

/// A row is `N` vectors, and a bundle `K` moves.
#[inline(always)]
fn run_bundles<V: Lanes, const N: usize, const K: usize>(
    proof: V::Proof,
    sums: Sums,
    HashBatch { parents, children, hashes, table }: HashBatch,
) where
    [V; N]: bytemuck::Pod,
{
    let rows: &[[V; N]] = bytemuck::cast_slice(sums.rows);
    let (bundles, places) = (rows.as_chunks::<K>().0, sums.places);
    let terms = |range: &Range<u32>| &sums.terms[range.start as usize..range.end as usize];
    let (mut parent, mut state, mut whole) = (None, parents, [V::zeroed(); N]);
    let (mut minus, mut rest, mut plus, mut members) = (0, whole, None, [whole; K]);
    for (child, hash) in children.iter().zip(hashes) {
        if parent.replace(child.parent) != Some(child.parent) {
            state = &parents[usize::from(child.parent) * places..][..places];
            whole = [V::zeroed(); N];
            for term in sums.whole {
                add::<V, N, true>(&mut whole, &rows[term.number(state)], proof);
            }
            (minus, rest, plus) = (0, whole, None);
        }
        let change = &sums.changes[usize::from(child.index)];
        if K == 1 && change.minus.end != minus {
            (minus, rest) = (change.minus.end, whole);
            for term in terms(&change.minus) {
                add::<V, N, false>(&mut rest, &rows[term.number(state)], proof);
            }
        }
        if K == 1 || plus.replace(change.plus.end) != Some(change.plus.end) {
            let mut sums = [rest; K];
            for term in terms(&change.plus) {
                let bundle = &bundles[term.number(state)];
                for member in 0..K {
                    add::<V, N, true>(&mut sums[member], &bundle[member], proof);
                }
            }
            members = sums;
        }
        let lanes = &members[usize::from(change.member).min(K - 1)];
        let mut digest = lanes[0].digest(proof);
        for vector in &lanes[1..] {
            digest = V::merge(digest, vector.digest(proof), proof);
        }
        *hash = finish(V::total(digest, proof), table);
    }
}

/// Mixes a total into a hash, and starts fetching its word of the table.
#[inline(always)]
fn finish(total: u64, table: Prefetcher) -> u64 {
    let mixed = total.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = mixed ^ (mixed >> 32);
    table.fetch(slot(hash, table.len()));
    hash
}

#[inline(always)]
fn add<V: Lanes, const N: usize, const PLUS: bool>(
    sum: &mut [V; N],
    row: &[V; N],
    proof: V::Proof,
) {
    for part in 0..N {
        let (old, term) = (sum[part], row[part]);
        sum[part] = if PLUS { old.add(term, proof) } else { old.sub(term, proof) };
    }
}

impl Lanes for [u8; 16] {
    type Proof = ();
    type Digest = [i32; 2];

    #[inline(always)]
    fn add(self, other: Self, (): ()) -> Self {
        std::array::from_fn(|lane| self[lane].wrapping_add(other[lane]))
    }

    #[inline(always)]
    fn sub(self, other: Self, (): ()) -> Self {
        std::array::from_fn(|lane| self[lane].wrapping_sub(other[lane]))
    }

    #[inline(always)]
    fn digest(self, (): ()) -> [i32; 2] {
        self.iter().fold([0; 2], |sums, &lane| {
            let u = i16::from(lane).wrapping_mul(SPREAD);
            let w = u.wrapping_mul(u);
            Self::merge(sums, [i32::from(u) * i32::from(w), i32::from(w) * i32::from(w)], ())
        })
    }

    #[inline(always)]
    fn merge(a: [i32; 2], b: [i32; 2], (): ()) -> [i32; 2] {
        [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
    }

    #[inline(always)]
    fn total([low, high]: [i32; 2], (): ()) -> u64 {
        u64::from(high.cast_unsigned()) << 32 | u64::from(low.cast_unsigned())
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

#[cfg(target_arch = "x86_64")]
mod packed;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
mod neon;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_vectors_agree_with_plain_arrays() {
        fn hash<V: Lanes<Proof = ()>>(seed: u8) -> u64 {
            let row = |salt| bytemuck::cast(xxhash_rust::xxh3::xxh3_128(&[seed, salt]));
            let [a, b, c]: [V; 3] = [0, 1, 2].map(row);
            V::total(V::merge(a.add(b, ()).digest(()), a.sub(c, ()).digest(()), ()), ())
        }
        (0..=255).for_each(|seed| assert_eq!(hash::<Portable>(seed), hash::<[u8; 16]>(seed)));
    }
}
