//! From a puzzle and its options to the [`Space`] that the engines see.
//!
//! Sets that no chosen move touches, and on which all goals agree, are left out. Of the rotated
//! goals only those that a position could reach are kept, and where renaming its pieces does as
//! well, a position is renamed, so that a cube has one goal, and one set of tables, however it is
//! held.

mod finish;
pub(super) mod goals;
pub(super) mod holds;
mod invariants;
pub(super) mod options;
pub(super) mod orientation;
pub(super) mod subgroup;
pub(super) mod target;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::goals::{Colouring, GoalList};
use self::invariants::{Invariants, Signature, agree};
use self::options::Options;
use self::orientation::Renaming;
use self::target::Target;
use super::puzzle::definition::Definition;
use super::puzzle::error::Error;
use super::puzzle::goal;
use super::puzzle::metric::{self, Metric};
use super::puzzle::notation::Turn;
use super::puzzle::pattern::{self, Pattern};
use super::puzzle::write::joined;
use super::space::transform::{Layout, Transform};
use super::space::{Ban, Bans, Bond, Move, Space, State};

pub(crate) struct Model {
    pub(crate) metric: Metric,
    /// The turn that each of the space's moves is.
    pub(crate) steps: Vec<Turn>,
    /// The space of the positions that are held like the goal.
    pub(crate) home: Arc<Space>,
    /// For each place of the space, its number in the definition.
    pub(crate) kept: Vec<usize>,
    colouring: Colouring,
    /// In every orientation, with all of the definition's places.
    goals: GoalList,
    /// The first goal of `home`, with all of the definition's places.
    anchor: State,
    invariants: Invariants,
    home_signatures: FxHashSet<Signature>,
    /// Each turns a rotated solved state into the solved one, and all goals into goals.
    renamings: Vec<Renaming>,
}

impl Model {
    /// Fails if the targets stand for more than `most` states before they are rotated.
    pub(crate) fn new(
        definition: &Definition,
        options: &Options,
        targets: &[Target],
        most: usize,
    ) -> Result<Self, Error> {
        let metric = options.metric.unwrap_or(definition.metric);
        let generators = metric::chosen(definition, options.moves.as_deref(), options.metric)?;
        if generators.is_empty() {
            return Err(Error::Conflict {
                reason: "every move is named as a rotation; choose some with --moves",
            });
        }
        let steps = metric::steps(definition, &generators, metric)?;
        let transforms: Vec<_> = generators.iter().map(|turn| turn.transform(definition)).collect();
        let mut invariants = Invariants::new(&definition.layout, &transforms);
        let patterns: Vec<_> = targets.iter().flat_map(|t| t.patterns.iter().cloned()).collect();
        let rotations = orientation::all(definition)?;
        // The colours of the kept sets come first, and the goals decide which sets are kept.
        let (colouring, goals, upright) = loop {
            let is_kept = |label: usize| {
                let set = &definition.layout.sets[definition.labels[label].0];
                !invariants.is_dropped[set.places.start]
            };
            let colouring = Colouring::new(definition, &patterns, is_kept);
            let (goals, upright) = goal_states(definition, &colouring, targets, &rotations, most)?;
            let matters = |place: usize| {
                let is_banned = |goal: &State| {
                    let mut here = definition.bans.iter().filter(|b| usize::from(b.place) == place);
                    here.any(|b| colouring.colour_of[usize::from(b.label)] == goal.labels[place])
                };
                let differs = |goal: &State| !agree(goal, &goals.states[0], place);
                let mut bonded = definition.bans.bonds.iter().flat_map(|bond| &bond.places[0]);
                bonded.any(|&p| usize::from(p) == place)
                    || goals.states[..upright].iter().any(|goal| differs(goal) || is_banned(goal))
            };
            if !invariants.keep_sets(&definition.layout, matters) {
                break (colouring, goals, upright);
            }
        };
        let kept: Vec<_> =
            (0..definition.layout.len()).filter(|&p| !invariants.is_dropped[p]).collect();

        let solved = colouring.apply(&definition.solved);
        let upright = &goals.states[..upright];
        let likeness = |goal: &&State| invariants.likeness(goal, &solved);
        let anchor = upright.iter().rev().max_by_key(likeness).unwrap_or(&solved).clone();
        let home_signatures = upright.iter().map(|goal| invariants.signature(goal)).collect();
        let renaming = |rotation| {
            Renaming::between(
                &solved.after(rotation, &colouring.moduli),
                &solved,
                &colouring.moduli,
            )
        };
        let may_rename = !options.has_goal() && definition.bans.is_empty();
        let renamings = rotations[1..].iter().filter(|_| may_rename).filter_map(renaming).collect();

        let home = Arc::new(goalless_space(definition, &steps, &kept, &colouring));
        let mut model = Self {
            metric,
            steps,
            home,
            kept,
            colouring,
            goals,
            anchor,
            invariants,
            home_signatures,
            renamings,
        };
        let others =
            model.goals.states.iter().filter(|&goal| *goal != model.anchor && model.is_home(goal));
        let goals =
            [&model.anchor].into_iter().chain(others).map(|goal| model.project(goal)).collect();
        Arc::make_mut(&mut model.home).goals = goals;
        Ok(model)
    }

    fn is_home(&self, coloured: &State) -> bool {
        self.home_signatures.contains(&self.invariants.signature(coloured))
    }

    fn project(&self, coloured: &State) -> State {
        let (labels, twists) =
            self.kept.iter().map(|&p| (coloured.labels[p], coloured.twists[p])).unzip();
        State { labels, twists }
    }

    /// A transform of the definition as one of the space, unless it touches a set left out.
    pub(crate) fn restrict(&self, transform: &Transform) -> Option<Transform> {
        let mut dropped = (0..transform.src.len()).filter(|&p| self.invariants.is_dropped[p]);
        dropped.all(|place| transform.fixes(place)).then(|| restrict(transform, &self.kept))
    }

    /// A transform of the space as one of the definition.
    pub(crate) fn widen(&self, transform: &Transform) -> Transform {
        let mut wide = Transform::identity(self.anchor.labels.len());
        for (index, &place) in self.kept.iter().enumerate() {
            wide.src[place] = self.kept[usize::from(transform.src[index])] as u16;
            wide.add[place] = transform.add[index];
        }
        wide
    }

    /// A state of the definition that a state of the home space stands for.
    pub(crate) fn lift(&self, definition: &Definition, state: &State) -> State {
        let mut coloured = self.anchor.clone();
        for (index, &place) in self.kept.iter().enumerate() {
            (coloured.labels[place], coloured.twists[place]) =
                (state.labels[index], state.twists[index]);
        }
        self.colouring.example(definition, coloured)
    }

    /// The space's label for each of the definition's, if no set is left out.
    pub(crate) fn colours(&self) -> Option<&[u16]> {
        (self.kept.len() == self.anchor.labels.len() && !self.colouring.shifts_twists())
            .then_some(&self.colouring.colour_of)
    }

    pub(crate) fn is_finished(&self, state: &State) -> bool {
        self.goals.contains(&self.colouring.apply(state))
    }

    pub(crate) fn coloured(&self, state: &State) -> State {
        self.colouring.apply(state)
    }

    /// In how many places a state differs from the nearest goal.
    pub(crate) fn wrong_places(&self, state: &State) -> usize {
        let State { labels, twists } = self.colouring.apply(state);
        let wrong = |goal: &State| {
            let differs = |&p: &usize| (labels[p], twists[p]) != (goal.labels[p], goal.twists[p]);
            (0..labels.len()).filter(differs).count()
        };
        self.goals.states.iter().map(wrong).min().unwrap_or(usize::MAX)
    }

    /// A space, and a state of it that has the same solutions as `state`; or why it has none.
    pub(crate) fn locate(
        &self,
        definition: &Definition,
        state: &State,
    ) -> Result<(Arc<Space>, State), String> {
        if let Some(rule) = definition.broken_ban(state) {
            return Err(format!("the position is illegal: {rule}"));
        }
        let coloured = self.colouring.apply(state);
        if self.kept.len() == coloured.labels.len() && !definition.any_orientation {
            return Ok((self.home.clone(), coloured));
        }
        let renamed = self.renamings.iter().map(|r| r.apply(&coloured, &self.colouring.moduli));
        let forms = || [coloured.clone()].into_iter().chain(renamed.clone());
        if let Some(form) = forms().find(|form| self.is_home(form)) {
            return Ok((self.home.clone(), self.project(&form)));
        }
        let signature = self.invariants.signature(&coloured);
        let within_reach = |goal: &&State| self.invariants.signature(goal) == signature;
        let mut goals: Vec<_> = self.goals.states.iter().filter(within_reach).collect();
        if goals.is_empty() {
            // It is unsolvable. The goal that it is most like gives the most telling reason.
            let likeness = |goal: &&State| self.invariants.likeness(goal, &coloured);
            let nearest = self.goals.states.iter().max_by_key(likeness).unwrap_or(&self.anchor);
            if !self.invariants.agree_on_dropped(nearest, &coloured) {
                return Err(self.untouched_sets(definition, nearest, &coloured));
            }
            goals.push(nearest);
        }
        let goals = goals.into_iter().map(|goal| self.project(goal)).collect();
        Ok((Arc::new(Space { goals, ..(*self.home).clone() }), self.project(&coloured)))
    }

    fn untouched_sets(&self, definition: &Definition, goal: &State, state: &State) -> String {
        let is_stuck = |place| self.invariants.is_dropped[place] && !agree(goal, state, place);
        let sets = definition.layout.sets.iter().filter(|set| set.places.clone().any(is_stuck));
        let names = joined(sets.map(|set| &set.name), " and ");
        format!("the pieces of {names} differ from the goal, and no move touches them")
    }
}

fn patterns(definition: &Definition, goals: &[String]) -> Result<Vec<Pattern>, Error> {
    if goals.is_empty() {
        return Ok(vec![pattern::exactly(&definition.solved)]);
    }
    let read = |(index, text): (usize, &String)| {
        let pattern = goal::read(definition, text);
        pattern.map_err(|error| error.within(goal_name(index, goals.len())))
    };
    goals.iter().enumerate().map(read).collect()
}

fn goal_name(index: usize, count: usize) -> String {
    if count == 1 { "the goal".to_owned() } else { format!("goal {}", index + 1) }
}

/// The goals in every orientation, and how many of the first are not rotated.
fn goal_states(
    definition: &Definition,
    colouring: &Colouring,
    targets: &[Target],
    rotations: &[Transform],
    most: usize,
) -> Result<(GoalList, usize), Error> {
    let mut goals = GoalList::default();
    for Target { name, patterns } in targets {
        let mut is_met = false;
        for pattern in patterns {
            let inserted = goals.insert_matches(definition, colouring, pattern, most);
            is_met |= inserted.map_err(|error| error.within(name))?;
        }
        if !is_met {
            return Err(Error::EmptyGoal.within(name));
        }
    }
    let upright = goals.states.len();
    for rotation in &rotations[1..] {
        for index in 0..upright {
            goals.insert(&goals.states[index].after(rotation, &colouring.moduli))?;
        }
    }
    Ok((goals, upright))
}

fn restrict(transform: &Transform, kept: &[usize]) -> Transform {
    // Whole sets are kept, and a piece stays in its set, so both ends shift alike.
    let step = |(index, &place): (usize, &usize)| {
        (transform.src[place] - (place - index) as u16, transform.add[place])
    };
    let (src, add) = kept.iter().enumerate().map(step).unzip();
    Transform { src, add }
}

fn goalless_space(
    definition: &Definition,
    steps: &[Turn],
    kept: &[usize],
    colouring: &Colouring,
) -> Space {
    let mut layout = Layout::default();
    for set in definition.layout.sets.iter().filter(|s| kept.binary_search(&s.places.start).is_ok())
    {
        layout.push(&set.name, set.places.len(), set.twists);
    }
    let mut moves = Vec::new();
    for (generator, powers) in steps.chunk_by(|a, b| a.index == b.index).enumerate() {
        moves.extend(powers.iter().map(|turn| Move {
            name: turn.name(definition),
            transform: restrict(&turn.transform(definition), kept),
            generator,
        }));
    }
    let colour = |label: u16| colouring.colour_of[usize::from(label)];
    let kept_ban = |ban: &Ban| {
        let place = kept.binary_search(&ban.place.into()).ok()?;
        Some(Ban { place: place as u16, label: colour(ban.label) })
    };
    let mut bans = Bans::from(definition.bans.iter().filter_map(kept_ban).collect::<Vec<_>>());
    let kept_pair = |pair: &[u16; 2]| pair.map(|p| kept.partition_point(|&k| k < p.into()) as u16);
    bans.bonds.extend(definition.bans.bonds.iter().map(|bond| Bond {
        labels: bond.labels.map(colour),
        places: bond.places.iter().map(kept_pair).collect(),
    }));
    bans.sort_unstable();
    bans.dedup();
    let last = kept.iter().map(|&place| colour(definition.solved.labels[place])).max();
    let moduli = colouring.moduli[..=last.map_or(0, usize::from)].to_vec();
    Space { layout, moduli, moves, goals: Vec::new(), bans }
}
