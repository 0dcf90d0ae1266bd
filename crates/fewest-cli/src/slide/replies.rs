//! The answers of the `slide` commands, for a person.

use std::iter;

use fewest::Status;
use fewest::api::slide::Solved;
use fewest::slide::{Census, Info, Metric, Prepared, Scramble, Solution, Verdict};

use super::draw::draw;
use crate::prose::{abridged, counted, paragraph, write_counts, write_table};
use crate::reply::{Exit, Reply};
use crate::summary::Level;

fn moves(count: u64, metric: Metric) -> String {
    let noun = match metric {
        Metric::Steps => "step",
        Metric::Slides => "slide",
        _ => "move",
    };
    counted(count, noun)
}

fn headline(
    &Solution { status, length, lower_bound, metric, ref reason, .. }: &Solution,
) -> String {
    let (reason, least) = (reason.as_deref().unwrap_or_default(), lower_bound.unwrap_or(0));
    match (status, length.map(|length| moves(length, metric))) {
        (Status::Impossible, _) => format!("Impossible. {reason}"),
        (Status::Optimal, Some(text)) if length == Some(0) => {
            format!("{text}: the board is solved.")
        }
        (Status::Optimal, Some(text)) => format!("{text}, the fewest possible."),
        (_, Some(text)) => {
            format!("{text}, not proved the fewest; it takes at least {least}. {reason}")
        }
        (_, None) => {
            format!("No answer yet; a solution takes at least {}. {reason}", moves(least, metric))
        }
    }
}

impl Reply for Solved {
    fn exit(&self) -> Exit {
        let is_enough = self.any && self.solution.length.is_some();
        if is_enough { Exit::Answered } else { self.solution.status.into() }
    }

    fn write_text(&self, out: &mut String) {
        let Solution { moves, all, complete, shortest, steps, nodes, .. } = &self.solution;
        paragraph(&headline(&self.solution), out);
        let Some(moves) = moves.as_ref().filter(|moves| !moves.is_empty()) else { return };
        match all {
            None => paragraph(&moves.join(" "), out),
            Some(all) => {
                *out += &match (complete, shortest) {
                    (Some(true), _) => format!("{}:\n", counted(all.len(), "shortest solution")),
                    (_, Some(number)) => {
                        format!("{} of the {} shortest solutions:\n", all.len(), abridged(number))
                    }
                    _ => format!("{} of the shortest solutions:\n", all.len()),
                };
                out.extend(all.iter().map(|moves| moves.join(" ") + "\n"));
            }
        }
        out.extend(
            nodes.map(|nodes| format!("The search generated {}.\n", counted(nodes, "position"))),
        );
        if let Some(steps) = steps {
            let numbered = (1..).zip(moves).map(|(number, name)| format!("{number}. {name}"));
            let captions: Vec<String> = iter::once("start".to_owned()).chain(numbered).collect();
            draw(captions.iter().map(String::as_str).zip(steps.iter().map(String::as_str)), out);
        }
    }

    fn level(&self) -> Option<Level> {
        Some(match self.solution.status {
            _ if self.solution.length.is_some() => Level::Solvable,
            Status::Impossible => Level::Impossible,
            _ => Level::Undecided,
        })
    }
}

impl Reply for Census {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        write_counts(out, &self.counts);
        let (states, distance) = (
            counted(self.counts.iter().sum::<u64>(), "state"),
            self.counts.len().saturating_sub(1),
        );
        *out += &match (&self.reason, self.solved) {
            (Some(reason), _) => {
                format!("bounded: {states} within distance {distance}\n{reason}\n")
            }
            (None, solved) => {
                format!("exact: {states}, {} solved, diameter {distance}\n", solved.unwrap_or(0))
            }
        };
        let mut list = |heading: String, boards: &[String]| {
            out.extend(iter::once(&heading).chain(boards).flat_map(|line| [line, "\n"]));
        };
        if let Some(antipodes) = self.antipodes.as_ref().filter(|_| self.antipodes != self.hardest)
        {
            list(
                format!(
                    "farthest from the board ({} of {}):",
                    antipodes.len(),
                    self.counts[distance]
                ),
                antipodes,
            );
        }
        if let (Some(hardest), Some(length)) = (&self.hardest, self.hardest_length) {
            list(format!("hardest to solve, in {}:", moves(length, self.metric)), hardest);
        }
    }
}

impl Reply for Info {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        let rows = [
            ("size", Some(format!("{}x{}", self.rows, self.columns))),
            ("pieces", Some(self.pieces.to_string())),
            (
                "can move",
                Some(if self.legal.is_empty() {
                    "nothing".to_owned()
                } else {
                    self.legal.join(" ")
                }),
            ),
            (
                "positions",
                Some(self.states.as_deref().map_or("too many to count here".to_owned(), abridged)),
            ),
            (
                "solvable",
                self.solvable.map(|solvable| if solvable { "yes" } else { "no" }.to_owned()),
            ),
            ("takes at least", self.lower_bound.map(|least| moves(least, self.metric))),
        ];
        out.push_str(if out.is_empty() { "" } else { "\n" });
        write_table(
            out,
            &rows
                .map(|(name, value)| Some(vec![name.to_owned(), value?]))
                .into_iter()
                .flatten()
                .collect::<Vec<_>>(),
        );
        self.reason.iter().for_each(|reason| paragraph(reason, out));
        draw([("board", &*self.board), ("goal", &*self.goal)], out);
    }
}

impl Reply for Scramble {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        out.extend([self.board.as_ref().or(self.reason.as_ref()).map_or("", String::as_str), "\n"]);
    }
}

impl Reply for Verdict {
    fn exit(&self) -> Exit {
        if self.valid { Exit::Answered } else { Exit::Refuted }
    }

    fn write_text(&self, out: &mut String) {
        let made = moves(self.length, self.metric);
        match &self.reason {
            None => *out += &format!("Yes: solved in {made}.\n"),
            Some(reason) => {
                paragraph(&format!("No. {reason}"), out);
                draw([(&*format!("after {made}"), &*self.result)], out);
            }
        }
    }
}

impl Reply for Prepared {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        let groups: Vec<String> = self.groups.iter().map(usize::to_string).collect();
        let ready = format!(
            "Tables for groups of {} tiles are ready: {} MB.",
            groups.join(", "),
            self.bytes.div_ceil(1 << 20)
        );
        let ready = if groups.is_empty() { "This board is solved without tables." } else { &ready };
        paragraph(self.reason.as_deref().unwrap_or(ready), out);
    }
}
