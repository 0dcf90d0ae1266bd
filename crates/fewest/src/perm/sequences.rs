//! Redundant move sequences.
