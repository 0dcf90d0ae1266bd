//! A puzzle with what its options add to the way in which it is written.

use std::sync::Arc;

use super::definition::Role;
use super::error::Error;
use super::{Puzzle, goal, metric, notation};

impl Puzzle {
    /// Names each item of these lists of moves that is made of several, as `(R U)` is; takes the
    /// colours of the goal; and reads facelets in this order of faces. States stay as they are.
    pub(crate) fn adapted<'a>(
        &self,
        lists: impl IntoIterator<Item = &'a String>,
        goal: Option<&String>,
        face_order: Option<&String>,
    ) -> Result<Self, Error> {
        let mut adapted = self.0.clone();
        for list in lists {
            let list = crate::text::clean(list);
            // Faults are reported when the list itself is read.
            for item in list.split(" + ").flat_map(metric::items).flatten() {
                let name = metric::without_power(item);
                if let Ok(turns @ [_, _, ..]) = notation::parse(&adapted, name).as_deref()
                    && metric::is_one_move(&adapted, name)
                {
                    let effect = notation::transform(&adapted, turns);
                    Arc::make_mut(&mut adapted).push_move(name, effect, Role::Alias)?;
                }
            }
        }
        let palette = goal.map(|goal| goal::palette(&adapted, goal)).unwrap_or_default();
        if palette != adapted.palette {
            Arc::make_mut(&mut adapted).palette = palette;
        }
        if let Some(order) = face_order {
            let reason = "--face-order is for facelets, and this puzzle has none";
            let facelets = Arc::make_mut(&mut adapted).facelets.as_mut();
            facelets.ok_or(Error::Conflict { reason })?.set_order(order)?;
        }
        Ok(Self(adapted))
    }

    /// Whether this is the other puzzle, perhaps adapted.
    pub(crate) fn has_states_of(&self, other: &Self) -> bool {
        let (own, other) = (&self.0, &other.0);
        Arc::ptr_eq(own, other)
            || (&own.name, &own.layout, &own.solved, &own.labels, &own.moduli, &own.bans)
                == (
                    &other.name,
                    &other.layout,
                    &other.solved,
                    &other.labels,
                    &other.moduli,
                    &other.bans,
                )
                && own.moves.iter().zip(&other.moves).all(|(a, b)| a == b || a.role == Role::Alias)
    }
}
