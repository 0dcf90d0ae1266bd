//! Goal patterns as concrete states.
//!
//! Pieces that no pattern and no rule tells apart get one colour, and a twist that none asks
//! about is ignored. What freedom is left is written out as a list of states.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::perm::puzzle::definition::Definition;
use crate::perm::puzzle::error::{Error, Limit};
use crate::perm::puzzle::pattern::{Choice, Pattern};
use crate::perm::space::State;
use crate::perm::space::transform::{add_twists, subtract};

/// A map from the definition's labels to coarser ones, the colours.
pub(crate) struct Colouring {
    pub(crate) colour_of: Vec<u16>,
    /// For each colour, the modulus of its twist.
    pub(crate) moduli: Vec<u8>,
    /// For each label, what its twist is ahead of its colour's.
    shifts: Vec<u8>,
}

/// All that can tell one label from another.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Profile {
    /// The pattern, the place and the twist of each mention.
    mentions: Vec<(usize, usize, Option<u8>)>,
    banned_at: Vec<u16>,
    bonded: Option<u16>,
}

impl Colouring {
    /// The coarsest colouring in which the patterns can be said. Labels for which `comes_first`
    /// holds get the lowest colours.
    pub(crate) fn new(
        definition: &Definition,
        patterns: &[Pattern],
        comes_first: impl Fn(usize) -> bool,
    ) -> Self {
        let set_of = |label: usize| definition.labels[label].0;
        let mut profiles = vec![Profile::default(); definition.labels.len()];
        let mut any_twist_counts = vec![false; definition.layout.sets.len()];
        for (index, pattern) in patterns.iter().enumerate() {
            for (place, choices) in pattern.iter().enumerate() {
                for &Choice { label, twist } in choices {
                    let set = set_of(definition.solved.labels[place].into());
                    match label {
                        Some(label) => {
                            profiles[usize::from(label)].mentions.push((index, place, twist))
                        }
                        None => any_twist_counts[set] |= twist.is_some(),
                    }
                }
            }
        }
        for label in definition.bans.bonds.iter().flat_map(|bond| bond.labels) {
            profiles[usize::from(label)].bonded = Some(label);
        }
        for ban in definition.bans.iter() {
            profiles[usize::from(ban.label)].banned_at.push(ban.place);
        }

        let (colour_of, shifts) = (vec![0; profiles.len()], vec![0; profiles.len()]);
        let mut colouring = Self { colour_of, moduli: Vec::new(), shifts };
        let mut colours = FxHashMap::default();
        let mut profiles: Vec<_> = profiles.iter_mut().enumerate().collect();
        profiles.sort_by_key(|&(label, _)| !comes_first(label));
        for (label, profile) in profiles {
            let set = set_of(label);
            let first_twist = profile.mentions.iter().find_map(|mention| mention.2);
            let twist_counts = any_twist_counts[set] || first_twist.is_some();
            let modulus = if twist_counts { definition.moduli[label] } else { 1 };
            // Pieces whose twists differ by the same amount wherever they are asked for are alike.
            let lead = first_twist.filter(|_| !any_twist_counts[set]).unwrap_or(0) % modulus;
            for twist in profile.mentions.iter_mut().filter_map(|mention| mention.2.as_mut()) {
                *twist = subtract(*twist % modulus, lead, modulus);
            }
            let (colour, colours_lead) =
                *colours.entry((set, modulus, &*profile)).or_insert_with(|| {
                    colouring.moduli.push(modulus);
                    (colouring.moduli.len() as u16 - 1, lead)
                });
            colouring.colour_of[label] = colour;
            colouring.shifts[label] = subtract(lead, colours_lead, modulus);
        }
        colouring
    }

    pub(crate) fn shifts_twists(&self) -> bool {
        self.shifts.iter().any(|&shift| shift != 0)
    }

    /// The colour and twist of a piece.
    fn piece(&self, label: u16, twist: u8) -> (u16, u8) {
        let colour = self.colour_of[usize::from(label)];
        let modulus = self.moduli[usize::from(colour)];
        (colour, subtract(twist % modulus, self.shifts[usize::from(label)], modulus))
    }

    /// The twist of a piece that has this twist as its colour.
    fn own_twist(&self, label: u16, twist: u8) -> u8 {
        let modulus = self.moduli[usize::from(self.colour_of[usize::from(label)])];
        add_twists(twist, self.shifts[usize::from(label)], modulus)
    }

    pub(crate) fn apply(&self, state: &State) -> State {
        let pieces = state.labels.iter().zip(&state.twists);
        let (labels, twists) = pieces.map(|(&label, &twist)| self.piece(label, twist)).unzip();
        State { labels, twists }
    }

    /// The pattern of all the states that have these colours.
    pub(crate) fn pattern(&self, state: &State) -> Pattern {
        let cell = |(&colour, &twist): (&u16, &u8)| {
            let labels = (0..).zip(&self.colour_of).filter(|(_, own)| **own == colour);
            let counts = self.moduli[usize::from(colour)] > 1;
            let twist = |label| counts.then(|| self.own_twist(label, twist));
            labels.map(|(label, _)| Choice { label: Some(label), twist: twist(label) }).collect()
        };
        state.labels.iter().zip(&state.twists).map(cell).collect()
    }

    /// A state of the definition that has these colours.
    pub(crate) fn example(&self, definition: &Definition, mut state: State) -> State {
        let mut pieces = vec![Vec::new(); self.moduli.len()];
        for &label in definition.solved.labels.iter().rev() {
            pieces[usize::from(self.colour_of[usize::from(label)])].push(label);
        }
        for (label, twist) in state.labels.iter_mut().zip(&mut state.twists) {
            *label = pieces[usize::from(*label)].pop().expect("the state has the puzzle's pieces");
            *twist = self.own_twist(*label, *twist);
        }
        state
    }
}

/// Different states in the order of their arrival, within the limits on goals.
#[derive(Default)]
pub(crate) struct GoalList {
    pub(crate) states: Vec<State>,
    seen: FxHashSet<State>,
}

impl GoalList {
    pub(crate) fn insert(&mut self, state: &State) -> Result<(), Error> {
        if !self.contains(state) {
            Limit::GOALS.check(self.states.len() + 1)?;
            Limit::GOAL_CELLS.check((self.states.len() + 1) * state.labels.len())?;
            // The list, the space, the group and the search each keep them, some twice.
            Error::check_room(6 * (self.states.len() + 1) * (3 * state.labels.len() + 100))?;
            self.seen.insert(state.clone());
            self.states.push(state.clone());
        }
        Ok(())
    }

    pub(crate) fn contains(&self, state: &State) -> bool {
        self.seen.contains(state)
    }

    /// Adds every coloured state that meets a pattern, by backtracking over the places, and says
    /// whether there is one. Fails once the list has more than `most`.
    pub(crate) fn insert_matches(
        &mut self,
        definition: &Definition,
        colouring: &Colouring,
        pattern: &Pattern,
        most: usize,
    ) -> Result<bool, Error> {
        let mut state = colouring.apply(&definition.solved);
        let options = options(definition, colouring, pattern, &state)?;
        let mut stock = vec![0usize; colouring.moduli.len()];
        state.labels.iter().for_each(|&colour| stock[usize::from(colour)] += 1);
        // With the least free places first, the free ones take what is left and rarely fail.
        let mut order: Vec<_> = (0..options.len()).collect();
        order.sort_by_key(|&place| options[place].len());

        // Bandaged pieces all differ, so only the arrangements that keep them together are listed.
        let may_lie = |state: &State, placed: &[usize], place: usize, colour: u16| {
            definition.bans.bonds.iter().all(|bond| {
                let colours = bond.labels.map(|label| colouring.colour_of[usize::from(label)]);
                let Some(side) = colours.iter().position(|&c| c == colour) else { return true };
                let other = placed.iter().find(|&&p| state.labels[p] == colours[1 - side]);
                let fits = |&other: &usize, pair: &[u16; 2]| usize::from(pair[1 - side]) == other;
                let here = bond.places.iter().filter(|pair| usize::from(pair[side]) == place);
                here.into_iter().any(|pair| other.is_none_or(|other| fits(other, pair)))
            })
        };
        let (mut tried, mut depth, mut is_met) = (vec![0; order.len()], 0, false);
        for _ in 0..Limit::GOAL_STEPS.most {
            let Some(&place) = order.get(depth) else {
                self.insert(&state)?;
                if self.states.len() > most {
                    return Err(Limit::GOALS.exceeded());
                }
                (is_met, depth) = (true, depth - 1);
                stock[usize::from(state.labels[order[depth]])] += 1;
                continue;
            };
            if let Some(&(colour, twist)) = options[place].get(tried[depth]) {
                tried[depth] += 1;
                if stock[usize::from(colour)] > 0 && may_lie(&state, &order[..depth], place, colour)
                {
                    stock[usize::from(colour)] -= 1;
                    (state.labels[place], state.twists[place], depth) = (colour, twist, depth + 1);
                }
            } else if depth > 0 {
                (tried[depth], depth) = (0, depth - 1);
                stock[usize::from(state.labels[order[depth]])] += 1;
            } else {
                return Ok(is_met);
            }
        }
        Err(Limit::GOAL_STEPS.exceeded())
    }
}

/// For each place, the colours and twists that the pattern allows there.
fn options(
    definition: &Definition,
    colouring: &Colouring,
    pattern: &Pattern,
    solved: &State,
) -> Result<Vec<Vec<(u16, u8)>>, Error> {
    let (mut all, mut count) = (Vec::new(), 0);
    for set in &definition.layout.sets {
        let mut of_set = solved.labels[set.places.clone()].to_vec();
        of_set.sort_unstable();
        of_set.dedup();
        for choices in &pattern[set.places.clone()] {
            let mut options = Vec::new();
            for choice in choices {
                let named = choice.label.map(|label| colouring.colour_of[usize::from(label)]);
                for &colour in if named.is_some() { named.as_slice() } else { &of_set } {
                    let modulus = colouring.moduli[usize::from(colour)];
                    let shifted = |t| choice.label.map_or(t % modulus, |l| colouring.piece(l, t).1);
                    let twists = choice.twist.map(shifted).map_or(0..modulus, |t| t..t + 1);
                    options.extend(twists.map(|twist| (colour, twist)));
                }
                Limit::GOAL_CELLS.check(count + options.len())?;
                Error::check_room(8 * (count + options.len()))?;
            }
            options.sort_unstable();
            options.dedup();
            count += options.len();
            all.push(options);
        }
    }
    Ok(all)
}
