//! States of a few kinds of piece as eight bytes, on which a move is a look-up for each byte.

use crate::perm::census::indexed::tracks;
use crate::perm::census::layers::starts;
use crate::perm::space::transform::Transform;
use crate::perm::space::{Space, State};

pub(super) const KEY_BYTES: usize = 8;

/// What one code of a track stands for.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Pieces that share a label and a track share this number.
    pub(super) kind: usize,
    pub(super) label: u16,
    twist: u8,
}

/// The bits of one byte that hold the code of a place.
struct KeyField {
    place: usize,
    track: usize,
    shift: usize,
    bits: usize,
}

pub(super) struct ByteKeys<'a> {
    pub(super) space: &'a Space,
    base: &'a State,
    /// For each track, the piece of each code.
    codes: Vec<Vec<Piece>>,
    /// For each byte, its fields. A place that can hold only one thing has none.
    bytes: Vec<Vec<KeyField>>,
    /// For each kind, its pieces in a key.
    pub(super) copies: Vec<u8>,
}

impl<'a> ByteKeys<'a> {
    /// `None` if the states do not fit, or the goals differ in the pieces on a track.
    pub(super) fn new(space: &'a Space) -> Option<Self> {
        let starts = starts(space);
        let base = *starts.first()?;
        let mut keys =
            Self { space, base, codes: Vec::new(), bytes: Vec::new(), copies: Vec::new() };
        let mut used = 8;
        for places in tracks(space, base) {
            let sorted_labels = |state: &State| {
                let mut labels: Vec<_> = places.iter().map(|&place| state.labels[place]).collect();
                labels.sort_unstable();
                labels
            };
            let labels = sorted_labels(base);
            if starts.iter().any(|start| sorted_labels(start) != labels) {
                return None;
            }
            if labels.first() == labels.last() && space.moduli[usize::from(labels[0])] == 1 {
                continue;
            }
            let mut codes = Vec::new();
            for alike in labels.chunk_by(|a, b| a == b) {
                let (kind, label) = (keys.copies.len(), alike[0]);
                keys.copies.push(alike.len().try_into().ok()?);
                codes.extend((0..space.moduli[usize::from(label)]).map(|twist| Piece {
                    kind,
                    label,
                    twist,
                }));
            }
            let bits = codes.len().next_power_of_two().ilog2() as usize;
            for place in places {
                if used + bits > 8 {
                    keys.bytes.push(Vec::new());
                    used = 0;
                }
                keys.bytes.last_mut()?.push(KeyField {
                    place,
                    track: keys.codes.len(),
                    shift: used,
                    bits,
                });
                used += bits;
                if bits > 8 || keys.bytes.len() > KEY_BYTES {
                    return None;
                }
            }
            keys.codes.push(codes);
        }
        Some(keys)
    }

    /// The bytes in use.
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The places and pieces that a value of a byte stands for, if it stands for any.
    pub(super) fn read(&self, byte: usize, value: u8) -> Option<Vec<(usize, Piece)>> {
        let mut left = usize::from(value);
        let read = |field: &KeyField| {
            let code = left & ((1 << field.bits) - 1);
            left >>= field.bits;
            Some((field.place, *self.codes[field.track].get(code)?))
        };
        self.bytes[byte].iter().map(read).collect::<Option<_>>().filter(|_| left == 0)
    }

    /// The bits that say that `place` has this piece.
    fn write(&self, place: usize, label: u16, twist: u8) -> u64 {
        let mut fields =
            (0..).zip(&self.bytes).flat_map(|(byte, fields)| fields.iter().map(move |f| (byte, f)));
        fields.find(|(_, field)| field.place == place).map_or(0, |(byte, field)| {
            let first = self.codes[field.track].partition_point(|piece| piece.label < label);
            (first as u64 + u64::from(twist)) << (8 * byte + field.shift)
        })
    }

    pub(super) fn pack(&self, state: &State) -> u64 {
        let places = self.bytes.iter().flatten().map(|field| field.place);
        places.map(|place| self.write(place, state.labels[place], state.twists[place])).sum()
    }

    pub(super) fn unpack(&self, key: u64) -> State {
        let mut state = self.base.clone();
        let pieces = (0..self.len())
            .zip(key.to_le_bytes())
            .filter_map(|(byte, value)| self.read(byte, value));
        for (place, piece) in pieces.flatten() {
            (state.labels[place], state.twists[place]) = (piece.label, piece.twist);
        }
        state
    }

    /// For each byte, what each of its values adds to the key after `transform`.
    pub(super) fn tables(&self, transform: &Transform) -> Vec<[u64; 256]> {
        let destinations = transform.inverse(&self.space.layout).src;
        let table = |fields: &Vec<KeyField>| {
            let mut table = [0; 256];
            for field in fields {
                let to = usize::from(destinations[field.place]);
                let moved = |piece: &Piece| {
                    let modulus = u16::from(self.space.moduli[usize::from(piece.label)]);
                    let twist = (u16::from(piece.twist) + u16::from(transform.add[to])) % modulus;
                    self.write(to, piece.label, twist as u8)
                };
                let images: Vec<_> = self.codes[field.track].iter().map(moved).collect();
                for (value, bits) in table.iter_mut().enumerate() {
                    *bits |=
                        images.get(value >> field.shift & ((1 << field.bits) - 1)).unwrap_or(&0);
                }
            }
            table
        };
        self.bytes.iter().map(table).collect()
    }
}
