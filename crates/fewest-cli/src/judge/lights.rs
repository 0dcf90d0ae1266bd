//! The contest problems that the `lights` engine answers.

use super::Format;

pub const FORMATS: &[Format] = &[];
