//! Wins that follow from two maximum matchings, which bound who takes the lead more.
//!
//! The *runner*, whose win is to be proved, fixes a division and may keep one play for last:
//!
//! - *reach*: how many of a rival's plays the runner can answer, one each, however the rival
//!   divides the hand, and not counting the one that is kept for last. A single answers a single, a
//!   *stopper* (a pair whose cards nothing beats) a single or a pair, and a bomb anything;
//! - *exposure*: how many of the runner's plays the rivals could beat at all.
//!
//! The runner beats each single as cheaply as possible, and otherwise passes unless that costs
//! reach. Each such answer costs at most one reach, and each answer of a rival at least one
//! exposure. So if reach exceeds exposure, it does so whenever a rival has played, and the rival,
//! with a play still to come, is not out. Having the lead counts as one reach: the runner leads a
//! play that the reach does not need. Failing that the runner leads the kept play, and is left with
//! plays that each have one of the rival's to beat, which wins whatever the exposure.
//!
//! Against two peasants, the reach is the lesser of the two, unless the first is
//! [shut out](super::shut_out), and the exposure is to all their cards.
//! A peasant runs against the landlord alone, while the partner passes. A partner who has the lead
//! does no harm: the landlord still cannot go out, so in the end a peasant does.

use super::deal::{Class, Deal, Position};
use super::rivals::{Rivals, Targets};
use super::shut_out::ShutOut;
use super::static_win::{Kickers, under_and_over};
use super::subhand::JOKERS;
use super::tally::Tally;

/// How many ways to break pairs and trios are tried. More settle hardly any more positions.
const DIVISIONS: usize = 3;
/// Below this margin no other division is likely to make up for it.
const FAR_BEHIND: i32 = -1;

/// A division of the runner's hand, apart from its chains.
#[derive(Clone, Copy)]
struct Plays {
    singles_below: Tally,
    singles: u32,
    pairs: u16,
    trios: u16,
    stoppers: u16,
    bombs: u32,
}

impl Plays {
    /// With `count` more singles of each of these ranks.
    #[inline(always)]
    fn with_singles(mut self, ranks: u16, count: u32) -> Self {
        for _ in 0..count {
            self.singles_below = self.singles_below + Tally::below(ranks);
        }
        Self { singles: self.singles + count * ranks.count_ones(), ..self }
    }
}

/// What the divisions of one runner have in common.
struct Race<'a> {
    rivals: &'a Rivals<'a>,
    kickers: Kickers,
    lead: u32,
    targets: Targets,
    /// When only the second peasant's targets count, and those.
    shut_out: Option<(ShutOut, Targets)>,
    has_chains: bool,
    beaten_chains: u32,
    beaten_pairs: u16,
    beaten_trios: u16,
}

/// The plays of a division that need no lead of their own: the kickers, and the one kept for last.
#[derive(Clone, Copy)]
struct Spares {
    pairs: u32,
    least_singles: u32,
    most_singles: u32,
    /// The exposure of what is left of the plays that are not small.
    others_exposed: u32,
}

/// A division's standing against some targets.
struct Standing {
    margin: i32,
    is_exposed: bool,
    spare_singles: u32,
}

impl Race<'_> {
    #[inline(always)]
    fn margin(&self, own: Plays) -> i32 {
        let spares = self.spares(own);
        let margin = self.standing(own, spares, &self.targets).margin;
        let Some((shut_out, targets)) = &self.shut_out else { return margin };
        // Only spare singles may lie below a floor.
        let clears = |floor, spare| {
            own.singles_below.at(floor) <= spare && own.stoppers.trailing_zeros() >= floor
        };
        if margin > 0 || !clears(shut_out.floor, spares.most_singles) {
            return margin;
        }
        let least_singles = own.singles_below.at(shut_out.floor);
        let standing = self.standing(own, Spares { least_singles, ..spares }, targets);
        // Only exposure can force the runner to lead the kept play.
        let gives_a_ride = standing.is_exposed && own.singles_below.at(shut_out.highest_low) > 0;
        let holds = !gives_a_ride
            || shut_out
                .floor_with_a_ride
                .is_some_and(|floor| clears(floor, standing.spare_singles));
        if holds { margin.max(standing.margin) } else { margin }
    }

    /// They are the lowest beaten pairs, then the lowest singles.
    #[inline(always)]
    fn spares(&self, own: Plays) -> Spares {
        let [may_single, may_pair] = self.kickers.0;
        let beaten_others = self.beaten_chains + (own.trios & self.beaten_trios).count_ones();
        let carriers = own.trios.count_ones() * (may_single | may_pair);
        let last = u32::from(beaten_others == 0);
        let pairs = (own.pairs & self.beaten_pairs).count_ones().min(last + carriers * may_pair);
        Spares {
            pairs,
            least_singles: 0,
            most_singles: own
                .singles
                .min(last + carriers - pairs)
                .min(last + carriers * may_single),
            others_exposed: beaten_others.saturating_sub(1) + self.rivals.bombs,
        }
    }

    #[inline(always)]
    fn standing(&self, own: Plays, spares: Spares, targets: &Targets) -> Standing {
        let beaten = |spare| own.singles_below - Tally::all(spare) + self.rivals.cards_above;
        let [matched, mut beaten_singles, beaten_pairs] = Tally::least([
            Tally::all(own.singles) - own.singles_below + targets.singles_below,
            beaten(spares.most_singles),
            Tally::below(own.pairs) - Tally::all(spares.pairs) + self.rivals.pairs_above,
        ]);
        // A single that has a target is worth more as an answer.
        let spare_singles =
            (own.singles - matched).max(spares.least_singles).min(spares.most_singles);
        if spare_singles < spares.most_singles {
            [beaten_singles, ..] = Tally::least([beaten(spare_singles); 3]);
        }
        let exposure = beaten_singles + beaten_pairs + spares.others_exposed;

        let stoppers = own.stoppers.count_ones();
        let small =
            if stoppers > 0 { targets.small_below.at(own.stoppers.trailing_zeros()) } else { 0 };
        let reach = |singles: u32| {
            ((singles + stoppers).min(small).max(singles) + own.bombs).min(targets.plays)
        };
        let margin =
            (reach(matched.min(own.singles - spare_singles)) + self.lead) as i32 - exposure as i32;
        let all_find_a_target = own.pairs | own.trios == 0
            && !self.has_chains
            && spare_singles == 0
            && reach(matched) >= own.singles + stoppers + own.bombs;
        let margin = if all_find_a_target { margin.max(1) } else { margin };
        Standing { margin, is_exposed: exposure > 0, spare_singles }
    }
}

impl Deal {
    /// Reach less exposure, under the best of a few divisions, or the first that puts it above
    /// zero. Then `runner` wins.
    #[inline(always)]
    pub fn margin(&self, position: &Position, runner: u8, rivals: &Rivals) -> i32 {
        if rivals.held[0] & self.wild != 0 {
            return 0;
        }
        let (division, on_turn) = (&self.hand(position, runner).division, position.turn == runner);
        let on_table = if on_turn { position.last } else { Class::LEAD };
        let mut beaten_chains = 0;
        for &chain in division.chains() {
            let [first, second] = rivals.hands;
            beaten_chains += u32::from(first.may_answer(chain) | second.may_answer(chain));
        }
        let race = Race {
            rivals,
            kickers: self.kickers,
            lead: (on_turn & position.last.is_lead()).into(),
            targets: rivals.targets.and(on_table),
            shut_out: match rivals.second_targets {
                Some(targets) => self.shut_out(position, rivals).zip(Some(targets.and(on_table))),
                None => None,
            },
            has_chains: !division.chains().is_empty(),
            beaten_chains,
            beaten_pairs: under_and_over(rivals.held[1]).0,
            beaten_trios: under_and_over(rivals.held[2]).0,
        };

        let stoppers = division.pairs & under_and_over(rivals.held[0]).1;
        let rocket = if division.singles & JOKERS == JOKERS { self.rocket } else { 0 };
        let rest = Plays {
            singles_below: Tally::all(0),
            singles: 0,
            pairs: division.pairs & !stoppers,
            trios: division.trios,
            stoppers: 0,
            bombs: division.bombs.into(),
        };
        let mut best = i32::MIN;
        // A bomb on half a stopper would leave the other half without a target.
        if stoppers | rocket != 0 && rivals.bombs == 0 {
            let whole = Plays { stoppers, bombs: rest.bombs + u32::from(rocket != 0), ..rest };
            best = race.margin(whole.with_singles(division.singles & !rocket, 1));
        }
        let mut own = rest.with_singles(division.singles, 1).with_singles(stoppers, 2);
        for _ in 0..DIVISIONS {
            if best > 0 {
                break;
            }
            best = best.max(race.margin(own));
            if best < FAR_BEHIND {
                break;
            }
            // The next division breaks the highest pair or trio into singles.
            let Some(top) = (own.pairs | own.trios).checked_ilog2().map(|rank| 1 << rank) else {
                break;
            };
            let broken = own.with_singles(top, 2).with_singles(own.trios & top, 1);
            own = Plays { pairs: own.pairs & !top, trios: own.trios & !top, ..broken };
        }
        best
    }

    /// The landlord's rivals in a game of three.
    #[inline(always)]
    pub fn peasants(&self, position: &Position) -> Rivals<'_> {
        Rivals::two(&Rivals::one(self.hand(position, 1)), &Rivals::one(self.hand(position, 2)))
    }

    /// The better of the peasants' margins, against this landlord.
    #[inline(always)]
    pub fn peasant_margin(&self, position: &Position, landlord: &Rivals) -> i32 {
        let mut best = i32::MIN;
        for (runner, partner) in [(1, 2), (2, 1)] {
            let passes = position.turn == partner && !position.last.is_lead();
            let position = if passes { self.after_pass(position) } else { *position };
            let rivals =
                if runner == 2 { landlord.behind(self.hand(&position, 1)) } else { *landlord };
            best = best.max(self.margin(&position, runner, &rivals));
            if best > 0 {
                break;
            }
        }
        best
    }
}
