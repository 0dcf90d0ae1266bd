//! Telling the user that a space is too large for the memory.

use std::fmt;

use num_bigint::BigUint;
use num_traits::{FromPrimitive, ToPrimitive};

use super::indexed::IndexPlan;
use super::ranked::Arrangements;
use crate::perm::group::Group;
use crate::perm::space::Space;
use crate::runtime::limits::Watch;

/// What the program takes beside its tables, with some room.
const PROGRAM_BYTES: u32 = 20 << 20;

pub(super) struct Shortage {
    /// How `states` relates to the truth: "about" or "up to".
    relation: &'static str,
    states: BigUint,
    pub(super) needed: BigUint,
    allowed: u64,
}

impl Shortage {
    /// `None` if nothing shows that the space is too large.
    pub(super) fn new(
        plan: &IndexPlan,
        arrangements: Option<&Arrangements>,
        space: &Space,
        watch: &Watch,
    ) -> Option<Self> {
        let (relation, states, bytes) = match arrangements {
            Some(all) if !plan.is_complete || 1.5 * plan.bytes > all.bytes() as f64 => {
                ("up to", all.size().into(), all.bytes().into())
            }
            _ if plan.is_complete => {
                let relation = if space.bans.is_empty() { "about" } else { "up to" };
                (relation, BigUint::from_f64(plan.size)?, BigUint::from_f64(plan.bytes)?)
            }
            _ => {
                let group = Group::new(space);
                let exact = group.state_count(watch);
                let relation =
                    if exact.is_some() && space.goals.len() == 1 { "about" } else { "up to" };
                let states = exact.or_else(|| group.order(watch))? * space.goals.len();
                let bytes = &states * 3u8 / 8u8;
                (relation, states, bytes)
            }
        };
        let (needed, allowed) = (bytes + PROGRAM_BYTES, watch.limits.memory());
        (needed > allowed.into()).then_some(Self { relation, states, needed, allowed })
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the space is too large for {} of memory: it has {} {} states, which need {}",
            size_text(self.allowed as f64, f64::round),
            self.relation,
            number(&self.states),
            self.needed.to_f64().filter(|&bytes| bytes < 1e15).map_or_else(
                || number(&self.needed) + " bytes",
                |bytes| size_text(bytes, f64::ceil)
            ),
        )
    }
}

/// In full, or as `4.3e19` past 15 digits.
fn number(value: &BigUint) -> String {
    let digits = value.to_string();
    if digits.len() <= 15 {
        return digits;
    }
    format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
}

/// Bytes as `--memory` reads them, such as `1.7G`.
pub(super) fn size_text(bytes: f64, round: fn(f64) -> f64) -> String {
    let mut value = bytes;
    for unit in ["K", "M", "G", "T"] {
        value /= 1024.0;
        if value < 1024.0 {
            return format!("{}{unit}", round(value * 10.0) / 10.0);
        }
    }
    format!("{bytes:.1e} bytes")
}
