//! The readers of definitions and of files of positions.

mod blocks;
mod tws;

use super::definition::Definition;
use super::error::Error;
use super::transform::Set;

pub(super) fn definition(text: &str) -> Result<Definition, Error> {
    tws::read(text)
}

fn check_modulus(set: &Set, modulus: usize) -> Result<u8, Error> {
    if modulus > 0 && usize::from(set.twists) % modulus == 0 {
        return Ok(modulus as u8);
    }
    Err(Error::expected(format!("a divisor of {}", set.twists), &modulus.to_string()))
}

/// The states of a scramble file.
pub(super) fn scrambles(
    definition: &Definition,
    text: &str,
) -> Result<Vec<super::space::State>, Error> {
    let rows = &mut (1..).zip(text.lines()).filter_map(|(line, text)| blocks::Row::new(line, text));
    let mut states = Vec::new();
    let after = |text: &str| {
        let turns = super::notation::parse(definition, text)?;
        Ok::<_, Error>(
            definition
                .solved
                .after(&super::notation::transform(definition, &turns), &definition.moduli),
        )
    };
    while let Some(row) = rows.next() {
        states.push(match row.keyword() {
            "ScrambleAlg" => after(
                &rows.take_while(|r| !r.is_end()).map(|r| r.text).collect::<Vec<_>>().join(" "),
            )?,
            "Scramble" => {
                let groups = blocks::groups(&definition.layout, row, rows)?;
                definition.state(&blocks::state(
                    &definition.layout,
                    &groups,
                    1,
                    definition.written(&definition.solved),
                )?)?
            }
            _ => after(row.text)?,
        });
    }
    Ok(states)
}
