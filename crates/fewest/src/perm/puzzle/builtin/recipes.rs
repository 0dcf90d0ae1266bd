//! The `Stage` and `RandomMoves` lines of the built-in puzzles.

use crate::perm::puzzle::definition::Definition;
use crate::perm::puzzle::error::Error;
use crate::perm::puzzle::random_moves::RandomMoves;

/// Centres to their axes, wings to two orbits, wings into pairs, and then a 3x3x3.
const CUBE_4: &[&str] =
    &["U D F B R L Rw Uw2 Fw2", "U D F B R2 L2 Uw2 Rw2 Fw2", "U D F B R2 L2 + R L"];
/// Centres to their axes, edges oriented, everything to its slice, the middle layers in bars,
/// wings to their edges, and then a 3x3x3 in its second phase.
const CUBE_5: &[&str] = &[
    "U D F B R L Rw Lw Uw2 Dw2 Fw2 Bw2",
    "U D F B R L Uw2 Dw2 Rw2 Lw2 Fw2 Bw2",
    "U D F B R2 L2 Uw2 Dw2 Rw2 Lw2 Fw2 Bw2",
    "U D F2 B2 R2 L2 Uw2 Dw2 Rw2 Lw2 Fw2 Bw2",
    "U D F2 B2 R2 L2 Rw2 Lw2 Fw2 Bw2",
    "U D F2 B2 R2 L2",
];
/// Ever fewer faces.
const MEGAMINX: &[&str] = &["U F L BL BR R FR FL", "U F L BL BR R", "U F L R", "U F R", "U R"];
const FTO: &[&str] = &["U R L", "U R"];

pub(super) fn add(definition: &mut Definition) -> Result<(), Error> {
    let stages = match definition.name.as_str() {
        "4x4x4" => CUBE_4,
        "5x5x5" => CUBE_5,
        "megaminx" => MEGAMINX,
        "fto" => FTO,
        _ => &[],
    };
    definition.stages = stages.iter().map(|&stage| stage.to_owned()).collect();
    let recipe = random_moves(&definition.name).map(|text| RandomMoves::read(definition, &text));
    definition.random_moves = recipe.transpose()?;
    Ok(())
}

/// As in competitions.
fn random_moves(name: &str) -> Option<String> {
    match name {
        "megaminx" => Some(format!("7 {}U|U'", "R++|R-- D++|D-- ".repeat(5))),
        // Each state comes from exactly one choice of these fourteen turns.
        "clock" => {
            let hours = ["0+", "1+", "2+", "3+", "4+", "5+", "6+", "5-", "4-", "3-", "2-", "1-"];
            let slots =
                "UR DR DL UL U R D L ALL y2 U R D L ALL".split(' ').map(|name| match name {
                    "y2" => name.to_owned(),
                    _ => hours.map(|hours| format!("{name}{hours}")).join("|"),
                });
            Some(format!("1 {}", slots.collect::<Vec<_>>().join(" ")))
        }
        _ => {
            let side: usize = name.split_once('x')?.0.parse().ok()?;
            (side > 4).then(|| (20 * (side - 2)).to_string())
        }
    }
}
