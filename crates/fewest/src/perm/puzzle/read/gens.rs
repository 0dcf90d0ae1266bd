//! Generators in cycle notation: `.gens` files, and the part of GAP's language that defines them.

use super::lists::one_set;
use crate::perm::puzzle::cycle_notation::Cycles;
use crate::perm::puzzle::definition::{Definition, Role, Written};
use crate::perm::puzzle::error::{Error, Limit};
use crate::perm::puzzle::notation::before_comment;
use crate::perm::space::transform::Transform;
use crate::text::split_outside_brackets;

struct Generator {
    line: usize,
    name: String,
    word: GapWord,
}

/// Factors to apply from left to right: the number of some cycles, and whether they are undone.
type GapWord = Vec<(usize, bool)>;

#[derive(Default)]
struct Script {
    generators: Vec<Generator>,
    /// All that are written out, each with its line.
    cycles: Vec<(usize, Cycles)>,
    /// The length of all words so far.
    factors: usize,
    /// Each named list or group, with the numbers of its generators.
    lists: Vec<(String, Vec<usize>)>,
    /// CayleyPy's `ip`: the classes of places whose pieces are alike.
    alike: Vec<Vec<usize>>,
    passed_over: Vec<String>,
}

pub(crate) fn read(text: &str) -> Result<Definition, Error> {
    let mut file = Script::default();
    for (line, statement) in statements(text) {
        file.statement(line, &statement).map_err(|error| error.at(line))?;
    }
    file.settle_digits()?;
    file.definition()
}

/// The statements with their first lines. One ends at a semicolon, or with a line that neither
/// leaves a bracket open nor is continued.
fn statements(text: &str) -> Vec<(usize, String)> {
    let (mut all, mut depth, mut is_continued) = (Vec::<(usize, String)>::new(), 0usize, false);
    // Of a copied session, only what was typed.
    let is_session = text.lines().any(|line| line.starts_with("gap>"));
    let lines = text.lines().map(before_comment).map(|line| match is_session {
        true => line.trim_start_matches("gap").strip_prefix('>').unwrap_or_default().trim(),
        false => line,
    });
    for (line, text) in (1..).zip(lines).filter(|l| !l.1.is_empty()) {
        let is_open = all.last().is_some_and(|(_, last)| !last.is_empty());
        let goes_on = depth > 0 || is_open && text.starts_with(['(', '*']);
        if !is_continued && (!goes_on || text.contains('=')) {
            (depth, _) = (0, all.push((line, String::new())));
        }
        is_continued = text.ends_with(['\\', '=', '*']);
        for c in text.strip_suffix('\\').map_or(format!("{text} "), str::to_owned).chars() {
            depth = (depth + usize::from("([".contains(c))).saturating_sub(")]".contains(c).into());
            match all.last_mut() {
                Some((_, last)) if c == ' ' && last.is_empty() => {}
                Some((_, last)) if c != ';' || depth > 0 => last.push(c),
                _ => all.push((line, String::new())),
            }
        }
    }
    all.retain(|(_, statement)| !statement.is_empty());
    all
}

fn inside<'a>(text: &'a str, opening: &str, closing: char) -> Option<&'a str> {
    text.strip_prefix(opening)?.trim_start().strip_suffix(closing).map(str::trim)
}

fn call<'a>(text: &'a str, function: &str) -> Option<&'a str> {
    inside(text.strip_prefix(function)?.trim_start(), "(", ')')
}

fn undone(word: &GapWord) -> GapWord {
    word.iter().rev().map(|&(number, is_undone)| (number, !is_undone)).collect()
}

impl Script {
    fn statement(&mut self, line: usize, text: &str) -> Result<(), Error> {
        let (name, value) = text.split_once([':', '=']).unwrap_or(("", text));
        let (name, value) = (name.trim(), value.trim_start_matches('=').trim());
        let value = value.trim_end_matches([',', ' ']);
        let value = value.strip_prefix("return ").unwrap_or(value).trim_start();
        let group = ["Group", "GroupByGenerators", "GroupWithGenerators"];
        let group = group.iter().find_map(|function| call(value, function));
        let is_aside = value.trim_start_matches(['[', ' ']).starts_with('"')
            || value.parse::<u64>().is_ok() && text.contains(":=")
            || value.eq_ignore_ascii_case("quit")
            || ["Size", "Order", "Print", "LoadPackage"].iter().any(|f| call(value, f).is_some())
            || name.is_empty() && group.is_none() && self.is_question(value);
        if name == "ip" && value.starts_with('[') {
            let classes = || Error::expected("lists of places, such as `[[1,2],[3]]`", value);
            self.alike = serde_json::from_str(value).map_err(|_| classes())?;
        } else if is_aside {
            self.passed_over.push(line.to_string());
        } else if let Some(list) = group.or(inside(value, "[", ']')) {
            let list = inside(list, "[", ']').unwrap_or(list);
            let members = split_outside_brackets(list, |c| c == ',').filter(|it| !it.is_empty());
            let members = members.map(|item| self.members(line, item));
            let members = members.collect::<Result<Vec<_>, _>>()?.concat();
            self.lists.push((name.to_owned(), members));
        } else if !name.is_empty() {
            self.add(line, name.to_owned(), value)?;
        } else {
            return Err(Error::expected("a move such as `A = (1,2,3)(4,5)`", value));
        }
        Ok(())
    }

    /// Whether a call, such as `Orbits(G)`, is about something that the file has defined.
    fn is_question(&self, call: &str) -> bool {
        let known = self.generators.iter().map(|g| &g.name).chain(self.lists.iter().map(|l| &l.0));
        let mut words = call.split(|c: char| !c.is_alphanumeric() && c != '_').skip(1);
        call.starts_with(char::is_uppercase)
            && call.ends_with(')')
            && words.any(|word| !word.is_empty() && known.clone().any(|name| name == word))
    }

    /// The generators that an item of a list stands for.
    fn members(&mut self, line: usize, item: &str) -> Result<Vec<usize>, Error> {
        if let Some(index) = self.generators.iter().position(|known| known.name == item) {
            return Ok(vec![index]);
        }
        if let Some((_, members)) = self.lists.iter().find(|(name, _)| name == item) {
            return Ok(members.clone());
        }
        self.add(line, format!("g{}", self.generators.len() + 1), item)?;
        Ok(vec![self.generators.len() - 1])
    }

    fn add(&mut self, line: usize, name: String, value: &str) -> Result<(), Error> {
        Limit::MOVES.check(self.generators.len() + 1)?;
        let word = self.product(line, value, 0)?;
        self.generators.push(Generator { line, name, word });
        Ok(())
    }

    /// Reads products, powers and conjugates, such as `a^-1 * (1,2)^b`.
    fn product(&mut self, line: usize, text: &str, depth: usize) -> Result<GapWord, Error> {
        Limit::NESTING.check(depth)?;
        let mut product = GapWord::new();
        for term in split_outside_brackets(text, |c| c == '*') {
            let mut parts = split_outside_brackets(term, |c| c == '^');
            let mut word = self.factor(line, parts.next().unwrap_or_default(), depth)?;
            for exponent in parts {
                word = match exponent.trim_matches(['(', ')']).parse::<i32>() {
                    Ok(power) => {
                        let times = power.unsigned_abs() as usize;
                        self.count(word.len().saturating_mul(times))?;
                        if power < 0 { undone(&word) } else { word }.repeat(times)
                    }
                    Err(_) => {
                        let by = self.factor(line, exponent, depth)?;
                        [undone(&by), word, by].concat()
                    }
                };
            }
            product.extend(word);
        }
        Ok(product)
    }

    fn factor(&mut self, line: usize, text: &str, depth: usize) -> Result<GapWord, Error> {
        let word = if let Some(known) = self.generators.iter().find(|known| known.name == text) {
            known.word.clone()
        } else if let Some(inner) = call(text, "Inverse") {
            undone(&self.product(line, inner, depth + 1)?)
        } else if let Some(inner) = inside(text, "(", ')')
            && inner.starts_with(|c: char| c == '(' || c.is_alphabetic())
        {
            self.product(line, inner, depth + 1)?
        } else if text.starts_with(char::is_alphabetic) && !text.contains('(') {
            return Err(Error::unknown("move", text, self.generators.iter().map(|g| &*g.name)));
        } else {
            let cycles =
                call(text, "PermList").map_or_else(|| Cycles::read(text), Cycles::of_images);
            self.cycles.push((line, cycles?));
            vec![(self.cycles.len() - 1, false)]
        };
        self.count(word.len()).map(|()| word)
    }

    fn count(&mut self, factors: usize) -> Result<(), Error> {
        self.factors = self.factors.saturating_add(factors);
        Limit::SEQUENCE.check(self.factors)
    }

    /// `(12)` swaps 1 and 2 in a file that separates no places, and elsewhere fixes place 12.
    fn settle_digits(&mut self) -> Result<(), Error> {
        let is_spaced = self.cycles.iter().any(|(_, cycles)| cycles.has_separators());
        for (line, cycles) in &mut self.cycles {
            let digits = cycles.by_digits();
            if !is_spaced {
                *cycles = digits;
            } else if let Some(lone) = cycles.0.iter().find(|c| c.len() == 1 && c[0] > 9)
                && digits.sources(digits.largest().min(Limit::PIECES.most)).is_ok()
            {
                let first = "for a cycle, write commas";
                let second = "a place that stays needs no mention";
                return Err(Error::two_readings(&format!("({})", lone[0]), first, second).at(*line));
            }
            Limit::PIECES.check(cycles.largest()).map_err(|error| error.at(*line))?;
        }
        Ok(())
    }

    fn definition(self) -> Result<Definition, Error> {
        let moved = self.cycles.iter().map(|(_, cycles)| cycles.largest());
        let size = moved.chain(self.alike.iter().flatten().copied()).max().unwrap_or(0).max(1);
        Limit::PIECES.check(size)?;
        let mut definition = one_set(size, 1, Some(&self.solved(size)?))?;
        let chosen = self.lists.first().map(|(_, members)| members);
        if self.lists.iter().any(|(_, members)| Some(members) != chosen) {
            return Err(Error::Conflict { reason: "the file has several groups; keep only one" });
        }
        for (index, Generator { line, name, word }) in self.generators.iter().enumerate() {
            let mut effect = Transform::identity(size);
            for &(number, is_undone) in word {
                let (line, cycles) = &self.cycles[number];
                let sources = cycles.sources(size).map_err(|error| error.at(*line))?;
                let before = effect.src.clone();
                for (place, source) in sources.into_iter().enumerate() {
                    let (to, from) = if is_undone { (source, place) } else { (place, source) };
                    effect.src[to] = before[from];
                }
            }
            let is_chosen = chosen.is_none_or(|members| members.contains(&index));
            let role = if is_chosen { Role::Move } else { Role::Alias };
            definition.add_move(name, effect, role).map_err(|error| error.at(*line))?;
        }
        // CayleyPy calls `M_F` plain `F`.
        for (index, Generator { name, .. }) in self.generators.iter().enumerate() {
            let short = name.trim_start_matches("M_");
            if !short.is_empty() && !self.lists.is_empty() {
                definition.move_index.entry(short.to_owned()).or_insert(index);
            }
        }
        if !self.passed_over.is_empty() {
            let lines = self.passed_over.join(", ");
            definition.notes.push(format!("lines that define nothing are passed over: {lines}"));
        }
        Ok(definition)
    }

    /// Labels count from 1 in the order in which their classes first occur.
    fn solved(&self, size: usize) -> Result<Vec<Written>, Error> {
        Cycles(self.alike.clone()).sources(size).map_err(|error| error.within("ip"))?;
        let mut firsts: Vec<_> = (0..size).collect();
        for class in &self.alike {
            let first = class.iter().min().map_or(0, |first| first - 1);
            class.iter().for_each(|place| firsts[place - 1] = first);
        }
        let (mut solved, mut count) = (Vec::<Written>::new(), 0);
        for (place, first) in firsts.into_iter().enumerate() {
            count += u32::from(first == place);
            solved.push(if first == place { Written::plain(count) } else { solved[first] });
        }
        Ok(solved)
    }
}
