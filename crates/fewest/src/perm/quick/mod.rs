//! The `quick` engine.
