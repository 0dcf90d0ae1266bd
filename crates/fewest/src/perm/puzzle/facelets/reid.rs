//! Michael Reid's notation for the 3x3x3: the colours of each edge and corner, as in `UF UR …`.

use super::Facelets;
use crate::perm::puzzle::error::Error;

const SOLVED: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
/// The centres may follow.
const CENTRES: &str = "U L F R B D";

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}

/// Whether text is in this notation, though perhaps with a slip, rather than moves run together.
pub(super) fn is_meant(text: &str) -> bool {
    let count = |letters: usize| {
        let is_piece = |word: &&str| word.len() == letters && word.bytes().all(is_face);
        words(text).take(32).filter(is_piece).count()
    };
    (10..=14).contains(&count(2)) && (6..=10).contains(&count(3))
}

/// Whether text begins with a cycle of named edges or corners, as in `(UF UR UB)`.
pub(super) fn is_cycle(text: &str) -> bool {
    let is_piece = |word: &str| {
        let is_named =
            |piece: &str| piece.len() == word.len() && piece.chars().all(|c| word.contains(c));
        words(SOLVED).any(is_named)
    };
    let first = text.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    first.is_some_and(|(cycle, _)| words(cycle).count() > 1 && words(cycle).all(is_piece))
}

pub(super) fn is_face(letter: u8) -> bool {
    b"URFDLB".contains(&letter.to_ascii_uppercase())
}

/// The same cube as a string of facelets.
pub(super) fn to_facelets(facelets: &Facelets, text: &str) -> Result<Vec<u8>, Error> {
    let found = words(text).count();
    if found != 26 {
        Error::check_length("pieces in Reid's notation", 20, found)?;
    }
    let mut letters: Vec<_> = (1..=facelets.stickers).map(|s| facelets.face_of(s)).collect();
    for (place, piece) in words(SOLVED).chain(words(CENTRES)).zip(words(text)) {
        Error::check_length(&format!("colours at {place}"), place.len(), piece.len())?;
        let is_here = |stickers: &&Vec<usize>| {
            stickers.len() == place.len()
                && stickers.iter().all(|&s| place.as_bytes().contains(&facelets.face_of(s)))
        };
        for &sticker in facelets.places.iter().find(is_here).into_iter().flatten() {
            let side = place.bytes().position(|face| face == facelets.face_of(sticker));
            letters[sticker - 1] = piece.as_bytes()[side.unwrap_or(0)].to_ascii_uppercase();
        }
    }
    Ok(letters)
}
