//! Symmetries.
