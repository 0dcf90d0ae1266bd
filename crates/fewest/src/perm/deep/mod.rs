//! The `deep` engine.
