//! The answer of `perm prepare`.

use fewest::perm::Prepared;

use crate::reply::{Exit, Reply};

pub const EXAMPLES: &str = "\
Examples:
  fewest perm prepare 3x3x3 --memory 4G
  fewest perm prepare 3x3x3 --metric qtm
  fewest perm prepare 4x4x4 --any";

impl Reply for Prepared {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        *out += &match (&self.reason, &self.tables[..], &self.folder) {
            (Some(reason), ..) => format!("nothing was stored: {reason}\n"),
            (_, [table, ..], Some(folder)) => format!("table   {table}\nstored  {folder}\n"),
            (.., Some(folder)) if self.quick => {
                format!("tables  for quick solutions\nstored  {folder}\n")
            }
            _ => "nothing to prepare: searches of this puzzle use no stored table\n".to_owned(),
        };
    }
}
