//! The facts about a puzzle and its moves.

use serde::Serialize;

use super::pattern_db::TableInfo;
use super::puzzle::definition::Role;
use super::puzzle::metric::Metric;
use super::puzzle::{steps, vocabulary};
use super::solver::Solver;
use super::space::symmetry;
use crate::{Limits, Status};

/// The answer to [`Solver::info`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Info {
    /// `Exact`, or `Bounded` if a limit was reached before the order was known.
    pub status: Status,
    /// When `Bounded`: which limit was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The order of the group of the moves, with all pieces told apart; in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(pattern(r"^\d+$")))]
    pub order: Option<String>,
    /// The moves of cost 1, in the order that decides which solution is first.
    pub moves: Vec<String>,
    /// The rotations that solutions do not use.
    pub rotations: Vec<String>,
    /// The puzzle's name.
    pub name: String,
    /// What counts as one move.
    pub metric: Metric,
    /// How many different states the moves reach from the first goal, if that is known; in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(pattern(r"^\d+$")))]
    pub states: Option<String>,
    /// The sets of pieces.
    pub sets: Vec<SetInfo>,
    /// The classes of places between which the moves carry pieces; places at rest are left out.
    pub orbits: Vec<Orbit>,
    /// How many symmetries of the moves and the goal were found, the identity among them.
    pub symmetries: usize,
    /// How many different states the goal stands for.
    pub goals: usize,
    /// The names of the steps that can be a goal.
    pub steps: Vec<String>,
    /// The sub-puzzle tables that a deep search may build within the memory cap.
    pub tables: Vec<TableInfo>,
    /// What a user might not expect of these moves.
    pub notes: Vec<String>,
}

/// The size of one set of pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SetInfo {
    /// Its name.
    pub name: String,
    /// How many places it has.
    pub pieces: usize,
    /// How many twists a piece can have.
    pub twists: u8,
    /// The name of each place and of its piece, if the definition gives any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

/// Places between which the moves carry pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Orbit {
    /// The name of their set.
    pub set: String,
    /// Their numbers in the set, from 1.
    pub places: Vec<usize>,
}

impl Solver {
    /// The order of the group, the orbits, the moves and the symmetries.
    pub fn info(&self, limits: &Limits) -> Info {
        if let Some(whole) = self.split.as_ref().and_then(|_| self.whole().ok()) {
            return whole.info(limits);
        }
        let (definition, space, watch) = (&self.puzzle.0, self.space(), limits.watch());
        let order = self.group().order(&watch).map(|order| order.to_string());
        let is_unused = |name: &&str| {
            self.model.steps.iter().all(|step| definition.moves[step.index].name != *name)
        };
        let sets = definition.layout.sets.iter().map(|set| SetInfo {
            name: set.name.clone(),
            pieces: set.places.len(),
            twists: set.twists,
            names: vocabulary::names_of(definition, set),
        });
        let moves =
            |places: &&Vec<usize>| !space.moves.iter().all(|m| m.transform.fixes(places[0]));
        let locate = |&place: &usize| definition.locate(self.model.kept[place]);
        let orbits = self.group().orbits().iter().filter(moves).map(|places| {
            let set = locate(&places[0]).0.name.clone();
            let mut places: Vec<_> = places.iter().map(|place| locate(place).1).collect();
            places.sort_unstable();
            Orbit { set, places }
        });
        let symmetries = symmetry::find_until(space, || watch.expired());
        let deep = self.pattern_dbs(&symmetries, &watch);
        Info {
            status: if order.is_some() { Status::Exact } else { Status::Bounded },
            reason: order.is_none().then(|| watch.why_stopped().to_string()),
            order,
            moves: self.moves(),
            rotations: definition
                .names(Role::Rotation)
                .filter(is_unused)
                .map(str::to_owned)
                .collect(),
            name: definition.name.clone(),
            metric: self.model.metric,
            states: (self.split.is_none().then(|| self.group().state_count(&watch)))
                .and_then(|count| Some(count?.to_string())),
            sets: sets.collect(),
            orbits: orbits.collect(),
            symmetries: symmetries.len(),
            goals: self.parts().iter().map(|part| part.space().goals.len()).sum(),
            steps: steps::names(definition),
            tables: deep.map(|deep| deep.describe()).unwrap_or_default(),
            notes: self.notes().to_vec(),
        }
    }
}
