//! What a subgroup keeps as it is and the group above it does not.
//!
//! A state lies in the subgroup when the pieces are in the subgroup's orbits, have the twists and
//! parities that it keeps, and lie beside the pieces with which it carries them around.

use num_integer::gcd;

use super::stickers::{Image, Stickers, matching};
use crate::perm::space::orbits::Orbits;
use crate::perm::space::transform::Transform;

/// As many as fit the byte values that stickers leave free.
const MOST_PARITIES: usize = 4;

/// A piece as a feature sees it: one of a colour, with its twist shifted and reduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Mark {
    pub(super) piece: usize,
    pub(super) shift: u8,
    pub(super) modulus: u8,
}

#[derive(Clone, Debug)]
pub(super) enum Feature {
    /// Where some pieces of an orbit lie, whichever of them is which.
    Colour { orbit: usize, marks: Vec<Mark> },
    /// Which place is paired with which, whichever pair lies there.
    Pairs { marks: Vec<[Mark; 2]>, bits: f64 },
}

/// For each piece, a label that identical pieces share and the modulus of its twist.
pub(super) type PieceClasses = Vec<(usize, u8)>;

pub(super) struct Features {
    pub(super) list: Vec<Feature>,
    /// Each is the places whose pieces the subgroup leaves in even order.
    pub(super) parities: Vec<Vec<Vec<usize>>>,
    pub(super) outer: Orbits,
}

/// A group by its generators, with what is needed of it here.
struct GroupAction {
    orbits: Orbits,
    images: Vec<Image>,
    nodes: Vec<Vec<u8>>,
}

impl GroupAction {
    fn new(stickers: &Stickers, generators: &[Transform]) -> Self {
        Self {
            orbits: Orbits::new(&stickers.layout, generators),
            images: generators.iter().map(|step| stickers.image(step, 0)).collect(),
            nodes: generators.iter().map(|step| stickers.node(step)).collect(),
        }
    }
}

impl Features {
    pub(super) fn new(
        stickers: &Stickers,
        classes: &PieceClasses,
        group: &[Transform],
        subgroup: &[Transform],
    ) -> Self {
        let (outer, inner) =
            (GroupAction::new(stickers, group), GroupAction::new(stickers, subgroup));
        let (mut list, mut distinct) = (Vec::new(), Vec::<&Vec<usize>>::new());
        for (orbit, places) in outer.orbits.places.iter().enumerate() {
            let is_single = |&p: &usize| {
                classes[p].1 == stickers.layout.twists[p]
                    && places.iter().all(|&q| q == p || classes[q].0 != classes[p].0)
            };
            let is_original = |other: &&Vec<usize>| {
                let copies = |&place: &usize| {
                    matching(&outer.images, stickers.at(other[0], 0), stickers.at(place, 0))
                };
                stickers.layout.twists[places[0]] == 1 && places.iter().find_map(copies).is_some()
            };
            if places.len() > 1 && places.iter().all(is_single) {
                if distinct.iter().any(is_original) {
                    continue;
                }
                distinct.push(places);
            }
            let colours = colours(places, classes, &inner.orbits);
            list.extend(colours.into_iter().map(|marks| Feature::Colour { orbit, marks }));
        }
        list.extend(pairs(stickers, &distinct, &outer, &inner));
        let parities = parities(stickers, &distinct, &outer, &inner);
        let mut this = Self { list, parities, outer: outer.orbits };
        let is_telling: Vec<_> = (0..this.list.len()).map(|at| this.bits(&[at]) > 0.1).collect();
        let mut is_telling = is_telling.into_iter();
        this.list.retain(|_| is_telling.next() == Some(true));
        this
    }

    /// The logarithm of the number of ways in which these features together can look, at most.
    pub(super) fn bits(&self, chosen: &[usize]) -> f64 {
        let orbits = &self.outer;
        // For each orbit: the places still free, and the bits of the twists seen.
        let mut seen: Vec<_> = orbits.places.iter().map(|places| (places.len(), 0.0)).collect();
        let mut total = 0.0;
        for feature in chosen.iter().map(|&at| &self.list[at]) {
            match feature {
                Feature::Pairs { bits, .. } => total += bits,
                Feature::Colour { orbit, marks } => {
                    let (size, (free, twists)) = (orbits.places[*orbit].len(), &mut seen[*orbit]);
                    let modulus = marks[0].modulus;
                    let each = f64::from(modulus / gcd(modulus, orbits.steps[*orbit])).log2();
                    let more = (each * marks.len() as f64).min(each * size as f64 - *twists);
                    *twists += more.max(0.0);
                    total += more.max(0.0);
                    if marks.len() < size {
                        total += ordered_bits(*free, marks.len())
                            - ordered_bits(marks.len(), marks.len());
                        *free -= marks.len();
                    }
                }
            }
        }
        total
    }
}

impl Feature {
    pub(super) fn pieces(&self) -> Vec<usize> {
        match self {
            Self::Colour { marks, .. } => marks.iter().map(|mark| mark.piece).collect(),
            Self::Pairs { marks, .. } => marks.iter().flatten().map(|mark| mark.piece).collect(),
        }
    }
}

/// The logarithm of the ways to put `count` different pieces on `places`.
fn ordered_bits(places: usize, count: usize) -> f64 {
    (0..count).map(|taken| ((places - taken) as f64).log2()).sum()
}

/// The colours of one orbit: a colour for each orbit of the subgroup, but for identical pieces
/// that lie in several, which keep their own. Then one colour for all, to watch only the twists.
fn colours(places: &[usize], classes: &PieceClasses, inner: &Orbits) -> Vec<Vec<Mark>> {
    let mut colours: Vec<((bool, usize), Vec<Mark>)> = Vec::new();
    let mut is_any_spread = false;
    for &piece in places {
        let (class, modulus) = classes[piece];
        let alike = || places.iter().copied().filter(|&other| classes[other].0 == class);
        let is_spread = alike().any(|other| inner.of[other] != inner.of[piece]);
        is_any_spread |= is_spread;
        let (key, mark) = if is_spread {
            let is_free = alike().all(|other| inner.step_at(other) == 1);
            (class, Mark { piece, shift: 0, modulus: if is_free { 1 } else { modulus } })
        } else {
            let moduli = inner.places[inner.of[piece]].iter().map(|&other| classes[other].1);
            let modulus = moduli.fold(inner.step_at(piece), gcd);
            (inner.of[piece], Mark { piece, shift: inner.offsets[piece] % modulus, modulus })
        };
        match colours.iter_mut().find(|colour| colour.0 == (is_spread, key)) {
            Some(colour) => colour.1.push(mark),
            None => colours.push(((is_spread, key), vec![mark])),
        }
    }
    let mut colours: Vec<_> = colours.into_iter().map(|colour| colour.1).collect();
    let all = colours.concat();
    let is_even = !is_any_spread && all.iter().all(|mark| mark.modulus == all[0].modulus);
    // Where the largest colour lies follows from the others. With many, it still guides.
    let largest = (0..colours.len()).max_by_key(|&at| colours[at].len()).unwrap_or(0);
    let is_implied = colours.len() <= 2 || 2 * colours[largest].len() > places.len();
    if is_implied && (is_even || colours[largest][0].modulus == 1) {
        colours.remove(largest);
    }
    colours.extend(is_even.then_some(all));
    colours
}

/// For each orbit of the subgroup that it moves in step with an earlier one or with itself.
fn pairs(
    stickers: &Stickers,
    distinct: &[&Vec<usize>],
    outer: &GroupAction,
    inner: &GroupAction,
) -> Vec<Feature> {
    let is_distinct = |place: usize| distinct.iter().any(|places| places.contains(&place));
    let orbits: Vec<_> =
        inner.orbits.places.iter().filter(|p| p.len() > 2 && is_distinct(p[0])).collect();
    let mark = |sticker: u8| {
        let (piece, shift) = stickers.all[usize::from(sticker)];
        Mark { piece, shift, modulus: stickers.layout.twists[piece] }
    };
    let pair_up = |(number, places): (usize, &&Vec<usize>)| {
        let from = stickers.at(places[0], 0);
        let others = orbits[..=number].iter().flat_map(|o| o.iter()).filter(|&&p| p != places[0]);
        let pairs = others
            .flat_map(|&p| (0..stickers.layout.twists[p]).map(move |twist| stickers.at(p, twist)))
            .filter(|&to| matching(&outer.images, from, to).is_none())
            .find_map(|to| matching(&inner.images, from, to))?;
        let [own, other] =
            pairs[0].map(|sticker| outer.orbits.places[outer.orbits.of[mark(sticker).piece]].len());
        let count = places.len().min(other);
        let bits =
            ordered_bits(own, count) + ordered_bits(other, count) - ordered_bits(count, count);
        Some(Feature::Pairs { marks: pairs.iter().map(|pair| pair.map(mark)).collect(), bits })
    };
    orbits.iter().enumerate().filter_map(pair_up).collect()
}

/// Sets of orbits whose parities add up to even in the subgroup but not in the group.
fn parities(
    stickers: &Stickers,
    distinct: &[&Vec<usize>],
    outer: &GroupAction,
    inner: &GroupAction,
) -> Vec<Vec<Vec<usize>>> {
    // Gaussian elimination on the signs of the generators, the subgroup's first.
    let nodes: Vec<_> = inner.nodes.iter().chain(&outer.nodes).collect();
    let mut rows: Vec<(usize, Vec<bool>)> = Vec::new();
    for (orbit, places) in distinct.iter().enumerate() {
        let signs = nodes.iter().map(|node| stickers.is_odd(node, places));
        let mut row: Vec<_> = signs.chain((0..distinct.len()).map(|o| o == orbit)).collect();
        for (pivot, earlier) in &rows {
            if row[*pivot] {
                row.iter_mut().zip(earlier).for_each(|(bit, other)| *bit ^= other);
            }
        }
        rows.extend(row[..nodes.len()].iter().position(|&bit| bit).map(|pivot| (pivot, row)));
    }
    let orbits = |(_, row): &(usize, Vec<bool>)| {
        let members = distinct.iter().zip(&row[nodes.len()..]).filter(|member| *member.1);
        members.map(|member| member.0.to_vec()).collect()
    };
    let kept = rows.iter().filter(|(pivot, _)| *pivot >= inner.nodes.len());
    kept.take(MOST_PARITIES).map(orbits).collect()
}
