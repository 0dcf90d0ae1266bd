//! When the first peasant cannot go out, so that the [matching bound](super::matching_bound) needs
//! the landlord's reach against the second only.
//!
//! Say that the landlord answers every single it can, and with no card below some *floor*. Then the
//! first peasant's singles below the floor beat nothing: the landlord shows no lower card, and sees
//! the second peasant's first. Each has to be led, and each loses the lead. So each needs an
//! *entry*, a play that takes the lead, and with too few of those the hand is shut out.

use super::deal::{Class, Deal, Position};
use super::rivals::Rivals;
use super::tally::Tally;

pub struct ShutOut {
    /// The lowest floor that does it.
    pub floor: u32,
    /// The highest card that it keeps from beating anything.
    pub highest_low: u32,
    /// The floor if the landlord may have to lead a kept single below that card.
    pub floor_with_a_ride: Option<u32>,
}

impl Deal {
    #[inline(always)]
    pub fn shut_out(&self, position: &Position, rivals: &Rivals) -> Option<ShutOut> {
        let (landlord, [first, second]) = (self.hand(position, 0), rivals.hands);
        let beating = |width: usize| {
            let others = landlord.held[width] | second.held[width];
            first.held[width] & !(others ^ others.wrapping_sub(1))
        };
        // Entries by larger plays, counted generously. A four may also be two pairs.
        let mut others = beating(2).count_ones() + 2 * first.held[3].count_ones();
        others += u32::from(first.bombs);
        if first.has_chain() && (landlord.has_chain() || second.has_chain()) {
            others += u32::from(first.cards) / 5;
        }
        // The play on the table may be one more entry; its own single only from the floor up.
        let Position { last, turn, passed, .. } = *position;
        let (is_single, mut own_single) = (last.group == Class::SINGLES, 0);
        others += u32::from(match (turn, passed) {
            _ if last.is_lead() => turn == 1,
            (1, _) => first.may_answer(last),
            (0, false) => !is_single && first.may_answer(last),
            (2, true) => false,
            _ => {
                own_single = u16::from(is_single) << (last.rank % 16);
                !is_single
            }
        });
        let entries = rivals.first_cards_above
            + Tally::below(beating(1) >> 1)
            + Tally::above(own_single << 1)
            + Tally::all(others);
        // At least one, even with no low single: the difference stops at zero.
        let needed = Tally::below(first.stranded) - Tally::all(1) + Tally::all(1);
        let floor = (needed - entries).first_rank()?;
        let low = u32::from(first.held[0]) & ((2 << floor) - 1);
        Some(ShutOut {
            floor,
            highest_low: low.checked_ilog2().unwrap_or(0),
            floor_with_a_ride: (needed - entries - Tally::all(1)).first_rank(),
        })
    }
}
