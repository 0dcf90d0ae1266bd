//! What the name of a column stands for.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::api::commands::Request;
use crate::api::error::{Error, Usage};
use crate::api::fields::Fields;

const IDS: [&str; 14] = [
    "id", "name", "level", "case", "title", "label", "no", "no.", "nr", "number", "index", "#",
    "编号", "序号",
];

/// Other programs' names for our flags: those of Kaggle's Santa 2023, and a spelling.
const FLAG_ALIASES: [(&str, &str); 2] = [("solution_state", "goal"), ("colours", "colors")];

/// Fields of answers that bear the name of a flag, but are results.
const RESULTS: [&str; 11] = [
    "moves", "all", "steps", "count", "presses", "cost", "before", "after", "inverse", "score",
    "samples",
];

/// A kind of question.
struct Kind {
    /// The request has one of these fields.
    fields: &'static [&'static str],
    /// The sets of columns that hold it, the most trusted first.
    columns: &'static [&'static str],
    cells: RangeInclusive<usize>,
}

#[rustfmt::skip]
const KINDS: [Kind; 4] = [
    Kind {
        fields: &["position", "sequence", "alg"],
        columns: &[
            "position", "state", "initial_state", "scramble", "facelets", "permutation", "sequence",
            "algorithm", "alg", "打乱",
        ],
        cells: 1..=1,
    },
    Kind { fields: &["board"], columns: &["board", "grid", "position", "state"], cells: 1..=1 },
    Kind { fields: &["hand"], columns: &["hand", "hand1", "cards", "follower"], cells: 1..=1 },
    Kind {
        fields: &["hands"],
        columns: &[
            "hand1 hand2 hand3", "hand1 hand2", "leader follower", "hands",
            // DouZero's seats, in playing order.
            "landlord landlord_down landlord_up",
            "landlord peasant1 peasant2", "landlord peasant",
            "landlord farmer1 farmer2", "landlord farmer",
        ],
        cells: 2..=3,
    },
];

/// How the text of a cell becomes the value of a flag.
#[derive(Clone, Copy)]
enum Type {
    Switch,
    Number,
    List,
    Text,
}

/// A flag that a column sets.
#[derive(Clone)]
pub(super) struct Flag {
    pub(super) name: String,
    kind: Type,
}

impl Flag {
    /// The value of a cell that is not empty. What cannot be converted is left for the request
    /// to refuse.
    pub(super) fn value(&self, cell: &str) -> Value {
        match (self.kind, cell.to_ascii_lowercase().as_str()) {
            (Type::Switch, "true" | "yes" | "y" | "1") => true.into(),
            (Type::Switch, "false" | "no" | "n" | "0") => false.into(),
            // A spreadsheet writes the whole numbers of a column with gaps as `2.0`.
            (Type::Number, number) => {
                serde_json::from_str(number.trim_end_matches(".0")).unwrap_or(cell.into())
            }
            (Type::List, _) => vec![cell].into(),
            _ => cell.into(),
        }
    }

    pub(super) fn takes_text(&self) -> bool {
        matches!(self.kind, Type::Text)
    }
}

/// What each column of a batch is for, by its number.
#[derive(Default)]
pub(super) struct Roles {
    /// Whether the batch is the program's own output, whose results need no remark.
    pub(super) is_answer: bool,
    pub(super) id: Option<usize>,
    /// Empty if no column is named as the question.
    pub(super) question: Vec<usize>,
    pub(super) flags: Vec<(usize, Flag)>,
    /// Ids after the first.
    pub(super) spare: Vec<usize>,
    pub(super) unknown: Vec<usize>,
}

/// The columns that a command understands.
pub(super) struct Schema {
    kind: &'static Kind,
    command: &'static str,
    fields: Fields,
}

impl Schema {
    /// `None` for a command that takes no questions.
    pub(super) fn of(request: &Request) -> Option<Self> {
        let fields = request.fields();
        let has = |kind: &&Kind| kind.fields.iter().any(|&field| fields.contains_key(field));
        Some(Self { kind: KINDS.iter().find(has)?, command: request.command(), fields })
    }

    /// Whether this many columns can be the question.
    pub(super) fn takes(&self, cells: usize) -> bool {
        self.kind.cells.contains(&cells)
    }

    pub(super) fn takes_several(&self) -> bool {
        !self.takes(1)
    }

    pub(super) fn takes_moves(&self) -> bool {
        self.kind.columns[0] == "position"
    }

    pub(super) fn no_question(&self, found: &[&str]) -> Error {
        let found = if found.is_empty() { "none".into() } else { found.join(", ") };
        let wanted = self.kind.columns[0].replace(' ', ", ");
        Usage::NoQuestionColumn { wanted, found }.into()
    }

    pub(super) fn roles(&self, written: &[&str]) -> Roles {
        let names: Vec<_> = written.iter().map(|name| plain(name)).collect();
        let find = |name: &str| names.iter().position(|other| other == name);
        let columns = |set: &&str| {
            let found: Vec<_> = set.split(' ').map(find).collect::<Option<_>>()?;
            // Such names do not say who is to play, so only their order can.
            let is_ordered =
                !set.contains("peasant") && !set.contains("farmer") || found.is_sorted();
            is_ordered.then_some(found)
        };
        let is_answer = find("status").is_some();
        let moves = || columns(&"moves").filter(|_| is_answer && self.takes_moves());
        let question = self.kind.columns.iter().find_map(columns).or_else(moves);
        let mut roles =
            Roles { is_answer, question: question.unwrap_or_default(), ..Roles::default() };
        for (column, name) in names.iter().enumerate() {
            if roles.question.contains(&column) {
                continue;
            }
            // A data frame leaves its index unnamed.
            let is_index = column == 0 && ["", "unnamed:_0"].contains(&name.as_str());
            // Tables of sliding boards give their lengths as `steps`.
            let is_result = name == "steps" || is_answer && RESULTS.contains(&name.as_str());
            match self.flag(name).filter(|_| !is_result) {
                Some(flag) => roles.flags.push((column, flag)),
                None if IDS.contains(&name.as_str()) || is_index => roles.spare.push(column),
                None => roles.unknown.push(column),
            }
        }
        let rank = |column: &usize| IDS.iter().position(|id| *id == names[*column]);
        roles.id = roles.spare.iter().copied().min_by_key(|c| rank(c).unwrap_or(usize::MAX));
        roles.spare.retain(|&column| Some(column) != roles.id);
        roles
    }

    fn flag(&self, name: &str) -> Option<Flag> {
        let alias = FLAG_ALIASES.iter().find(|(alias, _)| *alias == name);
        let name = alias.map_or(name, |(_, flag)| flag).to_owned();
        let takes_number =
            || Request::from_fields(self.command, [(name.clone(), 1.into())].into_iter().collect());
        let kind = match self.fields.get(&name) {
            None if name == "time_limit" => Type::Number,
            None => return None,
            Some(_) if self.kind.fields.contains(&name.as_str()) => return None,
            Some(Value::Bool(_)) => Type::Switch,
            Some(Value::Array(_)) => Type::List,
            Some(_) if takes_number().is_ok() => Type::Number,
            Some(_) => Type::Text,
        };
        Some(Flag { name, kind })
    }
}

/// `Hand 1` is `hand1`, and `--Max-depth` is `max_depth`.
pub(super) fn plain(name: &str) -> String {
    let name = name.trim().trim_start_matches('-').to_lowercase().replace([' ', '-'], "_");
    match name.rsplit_once('_') {
        Some((word, number @ ("1" | "2" | "3"))) => format!("{word}{number}"),
        _ => name,
    }
}

/// The hands of one cell, such as `34AA2 | 5566K`.
pub(super) fn several(cell: &str) -> Vec<String> {
    let separator = ['|', '/', ';'].into_iter().find(|&c| cell.contains(c)).unwrap_or(' ');
    let hands = cell.split(separator).map(str::trim).filter(|hand| !hand.is_empty());
    hands.map(str::to_owned).collect()
}
