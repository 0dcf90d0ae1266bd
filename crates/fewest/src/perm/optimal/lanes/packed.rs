//! The hot loop for rows of 16 lanes, where wide vectors hold a whole bundle side by side.

use super::{HashBatch, Lanes, MAX_BUNDLE, Sums, add, finish};

type NarrowRow = [u8; 16];

/// Vectors that are several rows wide.
pub(super) trait Packed: Lanes {
    /// Puts the [`total`](Lanes::total) of each row into its low half.
    fn totals(digest: Self::Digest, proof: Self::Proof) -> Self;
}

/// A bundle of [`MAX_BUNDLE`] rows is `N` vectors.
#[inline(always)]
pub(super) fn run<V: Packed, const N: usize>(
    proof: V::Proof,
    sums: Sums,
    HashBatch { parents, children, hashes, table }: HashBatch,
) where
    [V; N]: bytemuck::Pod,
{
    let rows: &[NarrowRow] = bytemuck::cast_slice(sums.rows);
    let bundles: &[[V; N]] = bytemuck::cast_slice(sums.rows);
    let (places, mut state, mut whole) = (sums.places, parents, [V::zeroed(); N]);
    let (mut parent, mut plus, mut totals) = (usize::MAX, u32::MAX, [[0u64; 2]; MAX_BUNDLE]);
    for (child, hash) in children.iter().zip(hashes) {
        if parent != usize::from(child.parent) {
            (parent, plus) = (child.parent.into(), u32::MAX);
            state = &parents[parent * places..][..places];
            let mut sum = [0; 16];
            for term in sums.whole {
                sum = sum.add(rows[term.number(state)], ());
            }
            whole = bytemuck::cast([sum; MAX_BUNDLE]);
        }
        let change = &sums.changes[usize::from(child.index)];
        if plus != change.plus.end {
            plus = change.plus.end;
            let mut lanes = whole;
            for term in &sums.terms[change.plus.start as usize..plus as usize] {
                add::<V, N, true>(&mut lanes, &bundles[term.number(state)], proof);
            }
            for vector in &mut lanes {
                *vector = V::totals(vector.digest(proof), proof);
            }
            totals = bytemuck::cast(lanes);
        }
        *hash = finish(totals[usize::from(change.member) % MAX_BUNDLE][0], table);
    }
}
