//! Answers as CSV, for a spreadsheet.

use fewest::api;
use serde_json::{Map, Value};

type Object = Map<String, Value>;

/// The first answer's fields are the columns. Any that only later ones have go into `other`.
#[derive(Default)]
pub struct Csv {
    columns: Vec<String>,
}

impl Csv {
    /// The rows of a reply, after the header if it is the first.
    pub fn rows(&mut self, reply: &api::Reply, command: &str) -> Vec<u8> {
        let Ok(Value::Object(mut answer)) = serde_json::to_value(reply) else { return Vec::new() };
        if let Some(message) = answer.shift_remove("message") {
            answer.retain(|name, _| ["status", "id", "line"].contains(&name.as_str()));
            answer.insert("reason".into(), message);
        }
        let rows = by_state(&answer).unwrap_or_else(|| by_solution(answer));
        let mut writer = csv::Writer::from_writer(Vec::new());
        // Writing to memory cannot fail.
        if self.columns.is_empty() {
            self.columns = columns(&rows[0], command);
            let _ = writer.write_record(self.columns.iter().map(String::as_str).chain(["other"]));
        }
        for mut row in rows {
            let cell = |name: &String| row.shift_remove(name).map(|value| cell(name, &value));
            let mut cells: Vec<_> = self.columns.iter().map(cell).collect();
            cells.push((!row.is_empty()).then(|| Value::Object(row).to_string()));
            let _ = writer.write_record(cells.into_iter().map(Option::unwrap_or_default));
        }
        writer.into_inner().unwrap_or_default()
    }
}

/// Includes the fields of a solution even if the first question has none.
fn columns(first: &Object, command: &str) -> Vec<String> {
    let usual: &[&str] = match command {
        "lights solve" => &["status", "length", "presses"],
        "cards endgame" => &["status", "plays"],
        _ if command.ends_with(" solve") => &["status", "length", "moves"],
        _ => &["status"],
    };
    let is_more = |name: &&str| !usual.contains(name) && !["id", "reason", "line"].contains(name);
    let id = first.contains_key("id").then_some("id");
    let more = first.keys().map(String::as_str).filter(is_more);
    id.into_iter()
        .chain(usual.iter().copied())
        .chain(more)
        .chain(["reason"])
        .map(Into::into)
        .collect()
}

/// A count that lists states takes a row for each.
fn by_state(answer: &Object) -> Option<Vec<Object>> {
    let is_listed = |name: &&str| answer.get(*name).is_some_and(|list| list.get(0).is_some());
    let name = ["states_at", "antipodes"].into_iter().find(is_listed)?;
    let mut rest = answer.clone();
    let states = rest.shift_remove(name)?;
    let row =
        |state: &Value| rest.clone().into_iter().chain([("state".into(), state.clone())]).collect();
    Some(states.as_array()?.iter().map(row).collect())
}

/// A list of solutions takes a row for each.
fn by_solution(mut answer: Object) -> Vec<Object> {
    let key = if answer.contains_key("presses") { "presses" } else { "moves" };
    let Some(Value::Array(all)) = answer.shift_remove("all").filter(|all| all.get(0).is_some())
    else {
        return vec![answer];
    };
    let adjustments = answer.shift_remove("adjustments").unwrap_or_default();
    let own = [("orientation", "orientations"), ("cost", "costs"), ("score", "scores")]
        .map(|(one, each)| (one, answer.shift_remove(each).unwrap_or_default()));
    let row = |(index, solution): (usize, Value)| {
        let mut row = answer.clone();
        if let Some(moves) = solution.as_array().filter(|_| key == "moves") {
            row.insert("length".into(), moves.len().into());
        }
        row.insert(key.into(), solution);
        if let Some([before, after]) = adjustments[index].as_array().map(Vec::as_slice) {
            row.extend([("before".into(), before.clone()), ("after".into(), after.clone())]);
        }
        row.extend(
            own.iter().filter_map(|(name, of)| Some(((*name).into(), of.get(index)?.clone()))),
        );
        row
    };
    all.into_iter().enumerate().map(row).collect()
}

fn cell(name: &str, value: &Value) -> String {
    let words = value.as_array().and_then(|list| list.iter().map(Value::as_str).collect());
    let text = match (value, words) {
        (Value::String(text), _) => text.clone(),
        (_, Some::<Vec<_>>(words)) => words.join(if name == "presses" { "/" } else { " " }),
        _ => return value.to_string(),
    };
    // A spreadsheet would run such a cell as a formula.
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text }
}
