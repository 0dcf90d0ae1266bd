//! States as strings of sticker colours, face by face.

mod diagnosis;
mod reid;

use rustc_hash::FxHashMap;

use super::definition::{Definition, Written};
use super::error::{Error, Limit};
use crate::perm::space::State;
use crate::perm::space::transform::Layout;

/// The letters of the usual colours, for the faces URFDLB.
const COLOURS: &[u8] = b"WRGYOB";

/// Where each place's stickers stand in the string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Facelets {
    /// A letter for each face, in the string's order. The faces have equally many stickers.
    pub(crate) faces: String,
    /// The order of the faces in input and output.
    pub(crate) order: String,
    /// For each place, its stickers from 1, in the order in which a twist carries them round.
    pub(crate) places: Vec<Vec<usize>>,
    stickers: usize,
}

impl Facelets {
    pub(crate) fn new(
        layout: &Layout,
        faces: &str,
        places: Vec<Vec<usize>>,
    ) -> Result<Self, Error> {
        Error::check_length("lists of stickers", layout.len(), places.len())?;
        let mut all = places.concat();
        Limit::FACELETS.check(all.len())?;
        all.sort_unstable();
        if let Some((_, stray)) = (1..).zip(&all).find(|(due, sticker)| due != *sticker) {
            return Err(Error::expected("each sticker once, from 1", &stray.to_string()));
        }
        let is_new = |(at, c): (usize, char)| c.is_ascii_uppercase() && !faces[..at].contains(c);
        if !faces.char_indices().all(is_new) || !all.len().is_multiple_of(faces.len()) {
            return Err(Error::expected("a capital letter for each of the equal faces", faces));
        }
        for set in &layout.sets {
            let first = places[set.places.start].len();
            let due = if set.twists == 1 { first } else { set.twists.into() };
            for stickers in &places[set.places.clone()] {
                Error::check_length("stickers on a piece", due, stickers.len())?;
            }
        }
        Ok(Self { faces: faces.to_owned(), order: faces.to_owned(), places, stickers: all.len() })
    }

    pub(super) fn set_order(&mut self, order: &str) -> Result<(), Error> {
        self.order = String::from_utf8_lossy(&letters(&crate::text::clean(order))).into_owned();
        if self.is_order(&self.order) {
            return Ok(());
        }
        Err(Error::expected(format!("an order of the faces {}", self.faces), order))
    }

    fn is_order(&self, order: &str) -> bool {
        order.len() == self.faces.len() && self.faces.chars().all(|face| order.contains(face))
    }

    fn per_face(&self) -> usize {
        self.stickers / self.faces.len()
    }

    fn face_of(&self, sticker: usize) -> u8 {
        self.faces.as_bytes()[(sticker - 1) / self.per_face()]
    }

    /// Letters whose faces come in the order `from`, with them in the order `to`.
    fn reordered(&self, letters: &[u8], from: &str, to: &str) -> Vec<u8> {
        let face =
            |face| &letters[from.find(face).unwrap_or(0) * self.per_face()..][..self.per_face()];
        to.chars().flat_map(face).copied().collect()
    }

    /// The colours of the piece that belongs at `home`, as a place shows them at this twist.
    fn colours(&self, definition: &Definition, home: usize, twist: u8) -> Vec<u8> {
        let mut colours: Vec<_> = self.places[home].iter().map(|&s| self.face_of(s)).collect();
        colours.rotate_left(definition.solved.twists[home].into());
        colours.rotate_right(twist.into());
        colours
    }

    pub(crate) fn write(&self, definition: &Definition, state: &State, order: &str) -> String {
        let mut homes = vec![0; definition.labels.len()];
        for (home, &label) in definition.solved.labels.iter().enumerate() {
            homes[usize::from(label)] = home;
        }
        let mut letters = vec![0; self.stickers];
        for (place, stickers) in self.places.iter().enumerate() {
            let home = homes[usize::from(state.labels[place])];
            let colours = self.colours(definition, home, state.twists[place]);
            stickers
                .iter()
                .zip(colours)
                .for_each(|(sticker, colour)| letters[sticker - 1] = colour);
        }
        self.reordered(&letters, &self.faces, order).into_iter().map(char::from).collect()
    }

    /// Whether text is a facelet string, though perhaps a faulty one, rather than moves.
    fn is_meant(&self, text: &str) -> bool {
        let letters = letters(text);
        letters.len() >= self.stickers * 3 / 4
            && letters.len() >= 3 * text.split([' ', ',', '\t']).count()
            && letters.iter().filter(|letter| !letter.is_ascii_alphabetic()).count() <= 1
    }

    /// Whether text, though it has spaces, has only letters, about as many as there are stickers,
    /// and of most colours. Few sequences are that long without a prime or a digit.
    fn is_spaced(&self, text: &str) -> bool {
        let mut letters = letters(text);
        let is_near = 4 * letters.len().abs_diff(self.stickers) <= self.stickers;
        let is_whole = letters.len() == self.stickers;
        letters.sort_unstable();
        letters.dedup();
        is_near
            && letters.iter().all(u8::is_ascii_alphabetic)
            && letters.len() + usize::from(is_whole) + 1 >= self.faces.len()
    }

    /// Letters in the puzzle's order of faces, with face letters in the place of colours: by the
    /// centres if there are any, and otherwise by the usual scheme.
    fn arranged(&self, written: &[u8], order: &str) -> Vec<u8> {
        let (letters, faces) = (self.reordered(written, order, &self.faces), self.faces.as_bytes());
        let scheme: Vec<u8> = match self.per_face() {
            odd if odd % 2 == 1 => letters.iter().skip(odd / 2).step_by(odd).copied().collect(),
            _ => COLOURS.to_vec(),
        };
        let face = |letter: &u8| faces.get(scheme.iter().position(|c| c == letter)?).copied();
        let known = letters.iter().filter(|letter| faces.contains(letter)).count();
        if known >= letters.iter().filter_map(face).count() {
            return letters;
        }
        // A stray letter must not pass for the face of that name.
        letters.iter().map(|letter| face(letter).unwrap_or(letter.to_ascii_lowercase())).collect()
    }

    /// The label and the twist that each place shows, if any piece has those colours.
    fn pieces(&self, definition: &Definition, letters: &[u8]) -> Vec<Option<(u16, u8)>> {
        let mut pieces = Vec::new();
        for set in &definition.layout.sets {
            let mut known = FxHashMap::default();
            for (home, twist) in
                set.places.clone().flat_map(|p| (0..set.twists).map(move |t| (p, t)))
            {
                let piece = (definition.solved.labels[home], twist);
                known.entry(self.colours(definition, home, twist)).or_insert(piece);
            }
            pieces.extend(set.places.clone().map(|p| known.get(&self.shown(letters, p)).copied()));
        }
        pieces
    }

    fn shown(&self, letters: &[u8], place: usize) -> Vec<u8> {
        self.places[place].iter().map(|sticker| letters[sticker - 1]).collect()
    }

    fn state(&self, definition: &Definition, letters: &[u8]) -> Result<State, Error> {
        let text_of = |bytes: &[u8]| String::from_utf8_lossy(bytes).to_uppercase();
        if let Some(at) = letters.iter().position(|letter| !self.faces.as_bytes().contains(letter))
        {
            let expected = format!("one of the {} colours", self.faces.len());
            return Err(Error::expected(expected, &text_of(&letters[at..=at])));
        }
        for face in self.faces.chars() {
            let found = letters.iter().filter(|&&letter| char::from(letter) == face).count();
            Error::check_length(&format!("facelets of the colour {face}"), self.per_face(), found)?;
        }
        let written = |(place, piece): (usize, Option<(u16, u8)>)| {
            let (label, twist) = piece.ok_or_else(|| Error::NoSuchPiece {
                colours: text_of(&self.shown(letters, place)),
                place: text_of(&self.colours(definition, place, 0)),
            })?;
            Ok(Written { number: definition.number(label), twist, modulus: None })
        };
        let pieces = self.pieces(definition, letters).into_iter().enumerate().map(written);
        definition.state(&pieces.collect::<Result<Vec<_>, Error>>()?)
    }

    fn read(&self, definition: &Definition, written: &[u8]) -> Result<State, Error> {
        Error::check_length("facelets", self.stickers, written.len())?;
        self.state(definition, &self.arranged(written, &self.order))
            .map_err(|cause| self.diagnose(definition, written, cause))
    }
}

fn letters(text: &str) -> Vec<u8> {
    let letters = text.bytes().filter(|byte| !b" \t\r\n,;/".contains(byte));
    letters.map(|letter| letter.to_ascii_uppercase()).collect()
}

/// Whether text has about equally many of each of a cube's six letters, as many as on its faces.
fn is_cube(text: &str) -> bool {
    let letters = letters(text);
    let per_face = (letters.len() + 3) / 6;
    let count = |face: &u8| letters.iter().filter(|letter| *letter == face).count();
    letters.iter().all(|&letter| reid::is_face(letter))
        && per_face > 1
        && per_face.isqrt().pow(2) == per_face
        && b"URFDLB".iter().all(|face| count(face).abs_diff(per_face) <= 1)
}

/// Reads text as stickers if it is meant so, and otherwise leaves it to `as_moves`.
pub(super) fn read(
    definition: &Definition,
    text: &str,
    as_moves: impl Fn() -> Result<State, Error>,
) -> Result<State, Error> {
    match &definition.facelets {
        Some(cube) if reid::is_meant(text) && (cube.stickers, &*cube.faces) == (54, "URFDLB") => {
            let letters = reid::to_facelets(cube, text)?;
            cube.read(definition, &cube.reordered(&letters, &cube.faces, &cube.order))
        }
        Some(facelets) if facelets.is_meant(text) => facelets.read(definition, &letters(text)),
        Some(facelets) if facelets.is_spaced(text) || is_cube(text) => {
            facelets.read(definition, &letters(text)).map_err(|error| match as_moves() {
                Ok(_) => error.within("as facelets (for moves, put them in brackets)"),
                Err(_) => error,
            })
        }
        Some(_) if reid::is_cycle(text) => Err(Error::two_readings(
            text,
            "for a cycle of pieces, number their places, as in `CORNER: (1,2,3)`",
            "for moves, put spaces between them",
        )),
        None if reid::is_meant(text) || is_cube(text) => Err(Error::Conflict {
            reason: "this reads as stickers, which only a puzzle with `Facelets` has, such as \
                     3x3x3; for moves, put them in brackets",
        }),
        _ => as_moves(),
    }
}
