//! twsearch's `.tws` definitions, and the keywords that this project adds to them.

use super::blocks::{self, MoveForm, Row, label_number, number};
use super::ksolve;
use crate::perm::puzzle::definition::{Definition, Derived, Role, add_set, find_set, in_order};
use crate::perm::puzzle::error::{Error, Limit};
use crate::perm::puzzle::facelets::Facelets;
use crate::perm::puzzle::metric::{self, Metric};
use crate::perm::puzzle::random_moves::RandomMoves;
use crate::perm::puzzle::{stages, vocabulary};
use crate::perm::space::Ban;
use crate::perm::space::transform::Layout;

const KEYWORDS: &[&str] = &[
    "Name",
    "Set",
    "Solved",
    "StartState",
    "Move",
    "MoveTransformation",
    "MoveSequence",
    "MoveAlias",
    "Illegal",
    "Metric",
    "Notation",
    "TwistModulus",
    "Rotations",
    "NotRotations",
    "InputOnly",
    "AnyOrientation",
    "Stage",
    "RandomMoves",
    "Block",
    "Ignore",
    "Facelets",
    "Grid",
];

/// Which of the known keywords begins a row.
fn keyword(row: Row) -> Result<&'static str, Error> {
    let word = row.keyword();
    let all = || KEYWORDS.iter().copied().chain(vocabulary::KEYWORDS);
    let known = all().find(|known| known.eq_ignore_ascii_case(word));
    known.ok_or_else(|| refusal(word).unwrap_or_else(|| Error::unknown("keyword", word, all())))
}

/// The answer to a keyword of ksolve+ that twsearch lacks too.
pub(super) fn refusal(word: &str) -> Option<Error> {
    let advice = match word {
        "ForbiddenPairs" | "ForbiddenGroups" => {
            "delete it only if it bans redundant sequences, which are found from the moves; \
             otherwise deleting it allows solutions that it rules out"
        }
        "Multiplicators" | "ParallelMoves" => {
            "delete it, as redundant sequences are found from the moves"
        }
        "RandomScramble" => "use `fewest perm scramble`",
        "MaxDepth" => "use --max-depth",
        "Slack" => "put it in the scramble file, or use --slack",
        "QTM" | "HTM" => "use --metric",
        "MoveLimits" => "--moves chooses the moves",
        _ => return None,
    };
    Some(Error::Unsupported { name: word.to_owned(), advice })
}

/// Rotations are known by their names alone: `x`, `y2`, `z'`, `Uv`, `U_F_Rv`.
pub(crate) fn role_by_name(name: &str) -> Role {
    let is_axis = matches!(name.strip_suffix(['2', '\'']).unwrap_or(name), "x" | "y" | "z");
    let is_grip = |grip: &str| {
        !grip.is_empty() && grip.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
    };
    if is_axis || name.strip_suffix('v').is_some_and(is_grip) { Role::Rotation } else { Role::Move }
}

pub(super) fn read(text: &str) -> Result<Definition, Error> {
    let rows = &mut (1..).zip(text.lines()).filter_map(|(line, text)| Row::new(line, text));
    let mut reader =
        Draft { definition: heading(rows)?, derived: Vec::new(), deferred: Vec::new() };
    while let Some(row) = rows.next() {
        reader.statement(row, rows).map_err(|error| error.at(row.line))?;
    }
    let Draft { mut definition, derived, deferred } = reader;
    definition.resolve(&derived)?;
    for row in deferred {
        describe_moves(&mut definition, row).map_err(|error| error.at(row.line))?;
    }
    let axes: Vec<_> = definition.names(Role::Rotation).filter(|n| !n.ends_with('v')).collect();
    if !axes.is_empty() && !definition.any_orientation {
        let note = format!(
            "by their names these are rotations, which solutions use only if --moves lists them: {}",
            axes.join(" ")
        );
        definition.notes.push(note);
    }
    definition.bind_blocks()?;
    definition.bans.sort_unstable();
    definition.bans.dedup();
    Ok(definition)
}

/// Reads as far as the end of the solved state.
fn heading<'a>(rows: &mut impl Iterator<Item = Row<'a>>) -> Result<Definition, Error> {
    let (mut name, mut layout) = ("puzzle", Layout::default());
    while let Some(row) = rows.next() {
        let here = |error: Error| error.at(row.line);
        match keyword(row).map_err(here)? {
            "Name" if !row.after(1).is_empty() => name = row.after(1),
            "Set" => read_set(&mut layout, row).map_err(here)?,
            word @ ("Solved" | "StartState") if !layout.sets.is_empty() => {
                let groups = blocks::groups(&layout, row, rows)?;
                let first = u32::from(word == "Solved");
                let pieces = blocks::state(&layout, &groups, first, in_order(&layout))?;
                return Definition::new(name, layout, &pieces, Metric::Htm).map_err(here);
            }
            _ if layout.sets.is_empty() => {
                return Err(here(Error::expected("`Set NAME PIECES TWISTS`", row.text)));
            }
            _ => return Err(here(Error::expected("the `Solved` block", row.text))),
        }
    }
    Err(Error::missing(if layout.sets.is_empty() { "a `Set` line" } else { "the `Solved` block" }))
}

fn read_set(layout: &mut Layout, row: Row) -> Result<(), Error> {
    let [name, size, twists] = row.arguments("Set NAME PIECES TWISTS")?;
    add_set(layout, name, number(size)?, number(twists)?)
}

struct Draft<'a> {
    definition: Definition,
    derived: Vec<Derived>,
    /// Rows that name moves, which may be defined further down.
    deferred: Vec<Row<'a>>,
}

impl<'a> Draft<'a> {
    fn statement(
        &mut self,
        row: Row<'a>,
        rows: &mut impl Iterator<Item = Row<'a>>,
    ) -> Result<(), Error> {
        let definition = &mut self.definition;
        match keyword(row)? {
            word @ ("Move" | "MoveTransformation") => {
                let [name] = row.arguments(&format!("{word} NAME"))?;
                let form = if word == "Move" { MoveForm::Move } else { MoveForm::Transformation };
                let groups = blocks::groups(&definition.layout, row, rows)?;
                let transform = blocks::transform(&definition.layout, &groups, form)
                    .map_err(|error| error.within(format!("move {name}")))?;
                let index = definition.add_move(name, transform, role_by_name(name))?;
                let spins = blocks::spins(&definition.layout, &groups);
                definition.bandage.spins.extend(spins.into_iter().map(|place| (index, place)));
            }
            word @ ("MoveSequence" | "MoveAlias") => {
                let Some(name) = row.words().nth(1).filter(|_| !row.after(2).is_empty()) else {
                    return Err(Error::expected(format!("`{word} NAME MOVES`"), row.text));
                };
                let role = if word == "MoveAlias" { Role::Alias } else { role_by_name(name) };
                let derived = definition.add_derived(name, row.after(2), role)?;
                self.derived.push(Derived { line: Some(row.line), ..derived });
            }
            "Block" => ksolve::block(definition, row, rows)?,
            "Ignore" => ksolve::ignore(definition, row, rows)?,
            "Illegal" => illegal(definition, row)?,
            "TwistModulus" => twist_modulus(definition, row)?,
            "Metric" => definition.metric = row.after(1).parse()?,
            "Notation" => definition.dialect = row.after(1).parse()?,
            "AnyOrientation" => {
                let [] = row.arguments("AnyOrientation")?;
                definition.any_orientation = true;
            }
            "Facelets" => {
                let faces = row.words().nth(1).unwrap_or_default();
                let place = |word: &str| word.split('/').map(number).collect();
                let places = row.words().skip(2).map(place).collect::<Result<_, _>>()?;
                definition.facelets = Some(Facelets::new(&definition.layout, faces, places)?);
            }
            "Grid" => definition.grid = grid(definition.layout.len(), row)?,
            "Rotations" | "NotRotations" | "InputOnly" | "Stage" | "RandomMoves" => {
                self.deferred.push(row)
            }
            word if vocabulary::KEYWORDS.contains(&word) => self.deferred.push(row),
            "Solved" | "StartState" => {
                return Err(Error::Repeated { what: "the solved state".into() });
            }
            _ => return Err(Error::expected("`Name` and `Set` before `Solved`", row.text)),
        }
        Ok(())
    }
}

/// Reads `KEYWORD SET NUMBER LABEL…` as the set's index, the number and the labels.
fn labels_of_set(
    definition: &Definition,
    row: Row,
    form: &str,
) -> Result<(usize, usize, Vec<u32>), Error> {
    Limit::PIECES.check(row.words().skip(3).count())?;
    let words: Vec<_> = row.words().collect();
    let [_, set, amount, _, ..] = words[..] else { return Err(Error::expected(form, row.text)) };
    let labels = words[3..].iter().map(|word| label_number(word, 1)).collect::<Result<_, _>>()?;
    Ok((find_set(&definition.layout, set)?, number(amount)?, labels))
}

fn illegal(definition: &mut Definition, row: Row) -> Result<(), Error> {
    let (set, place, numbers) = labels_of_set(definition, row, "`Illegal SET PLACE LABELS`")?;
    let mut places = definition.layout.sets[set].places.clone();
    let range = format!("a place from 1 to {}", places.len());
    let place = (place.checked_sub(1).and_then(|offset| places.nth(offset)))
        .ok_or_else(|| Error::expected(range, &place.to_string()))?;
    for number in numbers {
        let label = definition.label(set, number)?;
        definition.bans.push(Ban { place: place as u16, label });
    }
    Ok(())
}

fn twist_modulus(definition: &mut Definition, row: Row) -> Result<(), Error> {
    let (set, modulus, numbers) =
        labels_of_set(definition, row, "`TwistModulus SET MODULUS LABELS`")?;
    let modulus = super::check_modulus(&definition.layout.sets[set], modulus)?;
    for number in numbers {
        let label = definition.label(set, number)?;
        definition.moduli[usize::from(label)] = modulus;
    }
    let solved = &mut definition.solved;
    for (twist, &label) in solved.twists.iter_mut().zip(&solved.labels) {
        *twist %= definition.moduli[usize::from(label)];
    }
    Ok(())
}

fn grid(places: usize, row: Row) -> Result<Vec<Vec<usize>>, Error> {
    Limit::PIECES.check(row.words().count() / 2)?;
    let place = |word: &str| match number(word)? {
        place if (1..=places).contains(&place) => Ok(place - 1),
        _ => Err(Error::expected(format!("a place from 1 to {places}"), word)),
    };
    row.after(1).split('/').map(|row| row.split_whitespace().map(place).collect()).collect()
}

fn describe_moves(definition: &mut Definition, row: Row) -> Result<(), Error> {
    if let word = keyword(row)?
        && vocabulary::KEYWORDS.contains(&word)
    {
        return vocabulary::read(definition, word, row.after(1));
    }
    Limit::MOVES.check(definition.stages.len())?;
    let role = match keyword(row)? {
        "Rotations" => Role::Rotation,
        "NotRotations" => Role::Move,
        "InputOnly" => Role::Alias,
        "RandomMoves" => {
            definition.random_moves = Some(RandomMoves::read(definition, row.after(1))?);
            return Ok(());
        }
        _ => {
            stages::read(definition, row.after(1))?;
            definition.stages.push(row.after(1).to_owned());
            return Ok(());
        }
    };
    for turn in metric::listed(definition, row.after(1))? {
        definition.moves[turn.index].role = role;
    }
    Ok(())
}
