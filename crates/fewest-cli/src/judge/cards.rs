//! The contest problems that the `cards` engine answers.

use super::Format;

pub const FORMATS: &[Format] = &[];
