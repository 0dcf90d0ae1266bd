//! Permutations as cycles of places: in `(1,2,3)`, what is at place 1 goes to place 2.

use super::error::{Error, Limit};
use super::read::number;

/// Cycles as they are written, with their places counted from 1.
pub(super) struct Cycles(pub(super) Vec<Vec<usize>>);

impl Cycles {
    pub(super) fn read(text: &str) -> Result<Self, Error> {
        let (mut rest, mut cycles, mut count) = (text.trim(), Vec::new(), 0);
        while cycles.is_empty() || !rest.is_empty() {
            let inside = rest.strip_prefix('(');
            let inside =
                inside.ok_or_else(|| Error::expected("a cycle such as `(1,2,3)`", rest))?;
            let (inside, after) =
                inside.split_once(')').ok_or(Error::missing("the closing `)`"))?;
            let words = inside.split(|c: char| c.is_whitespace() || ",;".contains(c));
            let words = words.filter(|word| !word.is_empty());
            count += words.clone().count().max(1);
            Limit::PIECES.check(count.saturating_sub(1))?;
            cycles.push(words.map(number).collect::<Result<_, _>>()?);
            rest = after.trim_start();
        }
        Ok(Self(cycles))
    }

    /// Reads a list such as `[2,3,1]`, which says where the piece at each place goes.
    pub(super) fn of_images(text: &str) -> Result<Self, Error> {
        let images: Vec<usize> = serde_json::from_str(text)
            .map_err(|_| Error::expected("a list such as `[2,3,1]`", text))?;
        Limit::PIECES.check(images.len())?;
        Self(vec![images.clone()]).sources(images.len())?;
        let mut seen = vec![false; images.len() + 1];
        let cycles = (1..=images.len()).map(|first| {
            let path = std::iter::successors(Some(first), |place| Some(images[place - 1]));
            path.take_while(|&place| !std::mem::replace(&mut seen[place], true)).collect::<Vec<_>>()
        });
        Ok(Self(cycles.filter(|cycle| cycle.len() > 1).collect()))
    }

    pub(super) fn has_separators(&self) -> bool {
        self.0.iter().any(|cycle| cycle.len() > 1)
    }

    /// Reads `(123)` as `(1,2,3)`.
    pub(super) fn by_digits(&self) -> Self {
        let digits = |cycle: &Vec<usize>| match cycle[..] {
            [all] => all.to_string().bytes().map(|digit| usize::from(digit - b'0')).collect(),
            _ => cycle.clone(),
        };
        Self(self.0.iter().map(digits).collect())
    }

    pub(super) fn largest(&self) -> usize {
        self.0.iter().flatten().copied().max().unwrap_or(0)
    }

    /// For each of `size` places, from 0, the place whose piece it gets.
    pub(super) fn sources(&self, size: usize) -> Result<Vec<usize>, Error> {
        let (mut sources, mut seen): (Vec<_>, _) = ((0..size).collect(), vec![false; size]);
        for &place in self.0.iter().flatten() {
            if !(1..=size).contains(&place) {
                let range = format!("a place, counted from 1 to {size}");
                return Err(Error::expected(range, &place.to_string()));
            }
            if std::mem::replace(&mut seen[place - 1], true) {
                return Err(Error::Repeated { what: format!("place {place}") });
            }
        }
        for cycle in &self.0 {
            for (from, to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                sources[to - 1] = from - 1;
            }
        }
        Ok(sources)
    }
}

/// If the text of `size` places of a state is in cycles, their sources. `rows` are the lengths of
/// other groups that the labels could be written in.
pub(super) fn of_state(
    text: &str,
    size: usize,
    rows: &[usize],
) -> Result<Option<Vec<usize>>, Error> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\";".contains(c));
    let Ok(mut cycles) = Cycles::read(text) else { return Ok(None) };
    if size < 10 {
        cycles = cycles.by_digits();
    }
    let lengths: Vec<_> = cycles.0.iter().map(Vec::len).collect();
    let sources = match cycles.sources(size) {
        // Alike pieces, or sets that each count from 1.
        Err(_) if lengths.iter().sum::<usize>() == size => return Ok(None),
        sources => sources?,
    };
    if size > 1 && (lengths == [size] || lengths == rows) {
        let first = "for the labels place by place, leave out the brackets";
        return Err(Error::two_readings(text, first, "for cycles, add `()`"));
    }
    Ok(Some(sources))
}
