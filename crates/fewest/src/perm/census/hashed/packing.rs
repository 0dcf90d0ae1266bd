//! States packed into a few machine words, and moves on that form.

use std::ops::Deref;

use super::classes::KeyPart;
use crate::perm::census::layers::distinct_moves;
use crate::perm::space::transform::Transform;
use crate::perm::space::{Space, State};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

/// Where a place keeps its piece: the label, counted from the set's first, above the twist.
#[derive(Clone, Copy)]
struct BitField {
    word: u32,
    shift: u8,
    twist_bits: u8,
    first_label: u16,
    last_label: u16,
    mask: u32,
}

impl BitField {
    #[inline]
    fn read(self, key: &[u64]) -> u32 {
        (key[self.word as usize] >> self.shift) as u32 & self.mask
    }

    #[inline]
    fn label(self, code: u32) -> usize {
        usize::from(self.first_label) + (code >> self.twist_bits) as usize
    }

    #[inline]
    fn twist(self, code: u32) -> u32 {
        code & ((1 << self.twist_bits) - 1)
    }
}

/// One place that a move changes.
struct Change {
    from: u16,
    to: u16,
    add: u8,
}

pub(super) struct PackedMove(Box<[Change]>);

impl PackedMove {
    pub(super) fn all(space: &Space, budget: &Budget) -> Result<Vec<Self>, Stop> {
        let paid = |packed: Self| budget.take(size_of_val(&*packed.0)).map(|()| packed);
        distinct_moves(space).into_iter().map(Self::new).map(paid).collect()
    }

    fn new(transform: &Transform) -> Self {
        let changed = (0..transform.src.len()).filter(|&place| !transform.fixes(place));
        let change =
            |to: usize| Change { from: transform.src[to], to: to as u16, add: transform.add[to] };
        Self(changed.map(change).collect())
    }
}

pub(super) struct Packing<S> {
    pub(super) space: S,
    fields: Vec<BitField>,
    /// The words in a key.
    pub(super) width: usize,
}

impl<S: Deref<Target = Space>> Packing<S> {
    pub(super) fn new(space: S) -> Self {
        let bits_for = |greatest: u32| (u32::BITS - greatest.leading_zeros()) as u8;
        let (mut fields, mut word, mut shift) = (Vec::new(), 0, 0);
        for set in &space.layout.sets {
            let labels = || space.goals[0].labels[set.places.clone()].iter().copied();
            let (first_label, last_label) =
                (labels().min().unwrap_or(0), labels().max().unwrap_or(0));
            let modulus = labels().map(|label| space.moduli[usize::from(label)]).max().unwrap_or(1);
            let twist_bits = bits_for(u32::from(modulus) - 1);
            let bits = twist_bits + bits_for((last_label - first_label).into());
            for _ in set.places.clone() {
                if shift + bits.max(1) > 64 {
                    (word, shift) = (word + 1, 0);
                }
                fields.push(BitField {
                    word,
                    shift,
                    twist_bits,
                    first_label,
                    last_label,
                    mask: (1 << bits) - 1,
                });
                shift += bits;
            }
        }
        Self { space, fields, width: word as usize + 1 }
    }

    /// How many codes the field of a place can hold.
    pub(super) fn codes(&self, place: usize) -> usize {
        self.fields[place].mask as usize + 1
    }

    /// Those that stand for a piece, with its label and twist.
    pub(super) fn pieces(&self, place: usize) -> impl Iterator<Item = (usize, u16, u8)> {
        let field = self.fields[place];
        let all =
            (0..=field.mask).map(move |code| (code as usize, field.label(code), field.twist(code)));
        let exists = move |&(_, label, twist): &(usize, usize, u32)| {
            label <= field.last_label.into() && twist < self.space.moduli[label].into()
        };
        all.filter(exists).map(|(code, label, twist)| (code, label as u16, twist as u8))
    }

    /// What a piece adds to a key of at most 255 words, whose codes have at most 16 bits.
    pub(super) fn part(&self, place: usize, label: u16, twist: u8) -> KeyPart {
        let field = self.fields[place];
        let code = label.wrapping_sub(field.first_label) << field.twist_bits | u16::from(twist);
        KeyPart { word: field.word as u8, shift: field.shift, code }
    }

    pub(super) fn pack(&self, state: &State) -> Vec<u64> {
        let mut key = vec![0; self.width];
        for ((field, &label), &twist) in self.fields.iter().zip(&state.labels).zip(&state.twists) {
            let code = u64::from(label - field.first_label) << field.twist_bits | u64::from(twist);
            key[field.word as usize] |= code << field.shift;
        }
        key
    }

    pub(super) fn unpack(&self, key: &[u64]) -> State {
        let piece = |field: &BitField| {
            let code = field.read(key);
            (field.label(code) as u16, field.twist(code) as u8)
        };
        let (labels, twists) = self.fields.iter().map(piece).unzip();
        State { labels, twists }
    }

    /// Whether every label of a key from a file exists.
    pub(super) fn is_valid(&self, key: &[u64]) -> bool {
        self.fields.iter().all(|field| field.label(field.read(key)) < self.space.moduli.len())
    }

    #[inline]
    pub(super) fn is_legal(&self, key: &[u64]) -> bool {
        self.space.bans.are_kept(|place, label| {
            let field = self.fields[place];
            field.label(field.read(key)) == usize::from(label)
        })
    }

    /// Spreads a key out to one code a place, which is what [`apply`](Self::apply) reads.
    #[inline(always)]
    pub(super) fn spread(&self, key: &[u64], codes: &mut Vec<u32>) {
        codes.clear();
        codes.extend(self.fields.iter().map(|field| field.read(key)));
    }

    /// Turns the key that `codes` came from into the key after the move.
    #[inline]
    pub(super) fn apply(&self, packed: &PackedMove, codes: &[u32], key: &mut [u64]) {
        let (mut word, mut flips) = (0, 0);
        for change in &packed.0 {
            let field = self.fields[usize::from(change.to)];
            let mut code = codes[usize::from(change.from)];
            if change.add != 0 {
                let modulus = u32::from(self.space.moduli[field.label(code)]);
                let twist = field.twist(code);
                let sum = twist + u32::from(change.add);
                // A division is needed only where the modulus is less than the set's twists.
                let sum = if sum >= 2 * modulus {
                    sum % modulus
                } else {
                    sum.min(sum.wrapping_sub(modulus))
                };
                code ^= twist ^ sum;
            }
            if field.word != word {
                key[word as usize] ^= std::mem::take(&mut flips);
                word = field.word;
            }
            flips ^= u64::from(code ^ codes[usize::from(change.to)]) << field.shift;
        }
        key[word as usize] ^= flips;
    }
}
