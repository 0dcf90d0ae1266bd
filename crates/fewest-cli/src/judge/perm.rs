//! The contest problems that the `perm` engine answers.

use super::Format;

pub const FORMATS: &[Format] = &[];
