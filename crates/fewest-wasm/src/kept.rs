//! The solver of the last question, with its tables, for the next question to use.

use std::any::Any;
use std::cell::Cell;

use crate::Reply;
use crate::refusal::Refusal;

thread_local! {
    /// One slot serves all the engines, so that their tables never add up past the memory cap.
    static KEPT: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
}

/// Calls `work` with the value that was last made for `key`, or else with a new one.
pub(crate) fn with<K: PartialEq + 'static, V: 'static>(
    key: K,
    make: impl FnOnce(&K) -> Result<V, Refusal>,
    work: impl FnOnce(&mut V) -> Reply,
) -> Reply {
    let last = KEPT.take().and_then(|kept| kept.downcast::<(K, V)>().ok());
    let mut kept = match last.filter(|kept| kept.0 == key) {
        Some(kept) => kept,
        None => make(&key).map(|value| Box::new((key, value)))?,
    };
    let reply = work(&mut kept.1);
    KEPT.set(Some(kept));
    reply
}
