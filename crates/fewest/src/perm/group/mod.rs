//! The `group` engine.
