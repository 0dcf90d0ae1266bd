//! What counts as one move.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::definition::{Definition, Role};
use super::error::{Error, Limit};
use super::notation::{self, Turn};
use crate::text::split_outside_brackets;

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[non_exhaustive]
pub enum Metric {
    /// Any power of a move.
    Htm,
    /// A move or its inverse.
    Qtm,
    /// Only the moves as written, with no inverses.
    Given,
    /// As `Htm`, and a slice is a move too.
    Stm,
}

impl Metric {
    const ALL: [Self; 4] = [Self::Htm, Self::Qtm, Self::Stm, Self::Given];

    fn name(self) -> &'static str {
        match self {
            Self::Htm => "htm",
            Self::Qtm => "qtm",
            Self::Stm => "stm",
            Self::Given => "given",
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = crate::text::clean(text);
        (Self::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(name.trim())))
            .ok_or_else(|| Error::expected("the metric htm, qtm, stm or given", text))
    }
}

impl TryFrom<String> for Metric {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

/// The moves that a list such as `U,R2` names.
pub(crate) fn listed(definition: &Definition, list: &str) -> Result<Vec<Turn>, Error> {
    let list = crate::text::clean(list);
    let mut turns = Vec::new();
    for item in items(&list)? {
        // A list holds names, so `r` is the move of that name whatever it turns.
        let named = |name, power| Some(Turn { index: *definition.move_index.get(name)?, power });
        if let Some(turn) = named(item, 1).or_else(|| named(item.strip_suffix('\'')?, -1)) {
            turns.push(turn);
            continue;
        }
        let more = notation::parse(definition, item)?;
        if more.len() > 1 && is_one_move(definition, item) {
            let advice = "here a sequence needs a name, which `MoveSequence` gives it";
            return Err(Error::Unsupported { name: item.to_owned(), advice });
        }
        turns.extend(more);
    }
    turns.sort_unstable();
    turns.dedup();
    if turns.is_empty() { Err(Error::missing("a move")) } else { Ok(turns) }
}

/// The items of a list of moves: its words, and its groups in brackets.
pub(super) fn items(list: &str) -> Result<Vec<&str>, Error> {
    let list = list.trim().trim_matches(['<', '>', '{', '}']);
    let words = |part| {
        split_outside_brackets(part, |c| c.is_whitespace() || c == '"').filter(|it| !it.is_empty())
    };
    let parts = || split_outside_brackets(list, |c| ",;".contains(c)).filter(|it| !it.is_empty());
    if let Some(part) = parts().find(|part| words(part).count() > 1).filter(|_| parts().count() > 1)
    {
        let first = "for one move made of these, put them in `(…)`";
        return Err(Error::two_readings(part, first, "for several, put commas between them"));
    }
    let all: Vec<_> = parts().flat_map(words).collect();
    let [only] = all[..] else { return Ok(all) };
    let Some(inside) = only.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else {
        return Ok(all);
    };
    Limit::NESTING.check(inside.len() - inside.trim_start_matches('[').len())?;
    match (inside.matches(',').count(), inside.contains('"')) {
        (0, _) if inside.contains(':') => Ok(all),
        (1, false) => {
            let first = "for two moves, leave out the brackets";
            Err(Error::two_readings(only, first, "for their commutator, put it in `(…)`"))
        }
        _ => items(inside),
    }
}

/// `(R U)` of `(R U)2`.
pub(super) fn without_power(item: &str) -> &str {
    item.trim_end_matches(|c: char| c.is_ascii_digit() || "'`^-".contains(c))
}

/// Whether an item that reads as several turns stands for one move, unlike `RUF`.
pub(super) fn is_one_move(definition: &Definition, item: &str) -> bool {
    item.starts_with(['(', '[']) || notation::is_layers(definition, item)
}

/// The moves that solutions use: those of a list, or else the usual ones, under `stm` with the
/// slices.
pub(crate) fn chosen(
    definition: &Definition,
    list: Option<&str>,
    metric: Option<Metric>,
) -> Result<Vec<Turn>, Error> {
    if let Some(list) = list {
        return listed(definition, list).map_err(|error| error.within("the list of moves"));
    }
    let all = 0..definition.moves.len();
    let mut indices: Vec<_> =
        all.clone().filter(|&index| definition.moves[index].role == Role::Move).collect();
    let has_slices = metric.unwrap_or(definition.metric) == Metric::Stm;
    let mut slices: Vec<_> =
        all.filter(|&index| has_slices && is_slice(definition, index)).collect();
    // Of two names for one slice, that from the nearer face.
    let layer = |name: &str| name.trim_end_matches(char::is_alphabetic).parse::<usize>().ok();
    slices.sort_by_key(|&index| layer(&definition.moves[index].name));
    for slice in slices {
        let transform = &definition.moves[slice].transform;
        let both = [transform.clone(), transform.inverse(&definition.layout)];
        if !indices.iter().any(|&known| both.contains(&definition.moves[known].transform)) {
            indices.push(slice);
        }
    }
    indices.sort_unstable();
    Ok(indices.into_iter().map(|index| Turn { index, power: 1 }).collect())
}

/// Slices are known by their names, on a puzzle that has faces `R` and `L`: `M`, `E`, `S`, `2R`.
pub(crate) fn is_slice(definition: &Definition, index: usize) -> bool {
    let (name, has) =
        (&definition.moves[index].name, |name| definition.move_index.contains_key(name));
    let face = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_layer = face != name && face.bytes().all(|byte| byte.is_ascii_uppercase()) && has(face);
    has("R") && has("L") && (is_layer || matches!(&name[..], "M" | "E" | "S"))
}

/// Whether a move turns the whole puzzle.
pub(crate) fn is_rotation(definition: &Definition, index: usize) -> bool {
    let named = &definition.moves[index];
    named.role == Role::Rotation
        || (named.role == Role::Alias && super::read::role_by_name(&named.name) == Role::Rotation)
}

/// The turns of cost 1: in the order of the definition, each move followed by its powers.
pub(crate) fn steps(
    definition: &Definition,
    generators: &[Turn],
    metric: Metric,
) -> Result<Vec<Turn>, Error> {
    let mut steps = Vec::new();
    for generator in generators {
        let base = &definition.moves[generator.index];
        let order = generator.transform(definition).order(&definition.layout).unwrap_or(u64::MAX);
        let multiples = match metric {
            Metric::Htm | Metric::Stm if order > Limit::ORDER.most as u64 => {
                return Err(Limit::ORDER.exceeded().within(format!("move {}", base.name)));
            }
            Metric::Htm | Metric::Stm if order > 2 => (1..order as i64).collect(),
            Metric::Qtm if order > 2 => vec![1, -1],
            _ => vec![1],
        };
        let multiple = |times| Turn { power: generator.power * times, ..*generator };
        steps.extend(multiples.into_iter().map(|times| multiple(times).reduced(definition)));
        steps.sort_by_key(|turn| (turn.index, turn.power < 0, turn.power));
        steps.dedup();
        Limit::MOVES.check(steps.len())?;
    }
    Limit::check_move_cells(steps.len() * definition.layout.len())?;
    Ok(steps)
}
