//! The `explore` engine.
