//! The `deep` engine.

pub(crate) mod store;
