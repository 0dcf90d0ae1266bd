//! What a subgroup keeps as it is and the group above it does not.
//!
//! A state lies in the subgroup when the pieces are in the subgroup's orbits, have the twists and
//! parities that it keeps, and lie beside the pieces with which it carries them around.

use num_integer::gcd;
use rustc_hash::FxHashSet;

use super::stickers::{Image, Stickers, matching};
use crate::perm::space::orbits::Orbits;
use crate::perm::space::ranking;
use crate::perm::space::transform::Transform;

/// As many as fit the byte values that stickers leave free.
const MOST_PARITIES: usize = 4;
/// A subgroup that mixes identical pieces in this many ways is taken to mix them freely.
const MOST_WAYS: usize = 256;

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

/// Some orbits, whose signs are added.
pub(super) type Parity = Vec<Vec<usize>>;

pub(super) struct Features {
    pub(super) list: Vec<Feature>,
    /// Each is the places whose pieces the subgroup leaves in even order.
    pub(super) parities: Vec<Parity>,
    /// Each is a list of the subgroup's own orbits, smaller than the group's, whose signs add up
    /// to even in it. The sign of an orbit is that of the order in which its pieces lie.
    pub(super) signs: Vec<Parity>,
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
            let mut colours = colours(places, classes, &inner.orbits);
            if colours.iter().all(|marks| marks.len() == places.len()) {
                colours.extend(own_colours(stickers, places, classes, [&outer, &inner]));
            }
            list.extend(colours.into_iter().map(|marks| Feature::Colour { orbit, marks }));
        }
        list.extend(pairs(stickers, &distinct, &outer, &inner));
        let (parities, signs) = parities(stickers, &distinct, &outer, &inner);
        let mut this = Self { list, parities, signs, outer: outer.orbits };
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

/// The colours of identical pieces, if the subgroup mixes them in fewer ways than the group does
/// although it has the same orbit: on a large cube, it may keep the centres in bars.
fn own_colours(
    stickers: &Stickers,
    places: &[usize],
    classes: &PieceClasses,
    groups: [&GroupAction; 2],
) -> Vec<Vec<Mark>> {
    let mut marks: Vec<_> =
        places.iter().map(|&piece| Mark { piece, shift: 0, modulus: 1 }).collect();
    marks.sort_by_key(|mark| classes[mark.piece].0);
    let colours: Vec<_> = marks
        .chunk_by(|a, b| classes[a.piece].0 == classes[b.piece].0)
        .map(<[_]>::to_vec)
        .collect();
    // The halves of a bar may lie in different orbits.
    let is_alike =
        |piece: &usize| colours.iter().any(|c| classes[c[0].piece].0 == classes[*piece].0);
    let linked = groups[0].orbits.places.iter().filter(|orbit| orbit.iter().any(is_alike));
    let mut linked: Vec<_> = linked.flatten().copied().collect();
    linked.sort_unstable();
    let ways = |group: &GroupAction| {
        let apply = |before: &[usize], step: usize, after: &mut [usize]| {
            for (&place, &class) in linked.iter().zip(before) {
                let sticker = group.images[step][usize::from(stickers.at(place, 0))];
                after[linked.partition_point(|&p| p < stickers.all[usize::from(sticker)].0)] =
                    class;
            }
        };
        let mut met = FxHashSet::default();
        let meet = |way: &[usize], _, _| (met.len() < MOST_WAYS).then(|| met.insert(way.to_vec()));
        let solved = linked.iter().map(|&piece| classes[piece].0).collect();
        ranking::breadth_first(&[solved], group.images.len(), apply, meet);
        met.len()
    };
    let is_telling = colours.len() < places.len() && ways(groups[1]) < ways(groups[0]);
    if is_telling { colours[1..].to_vec() } else { Vec::new() }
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

/// Sets of orbits whose signs add up to even in the subgroup but not in the group: first of the
/// group's orbits, and then those that take in smaller ones of the subgroup.
fn parities(
    stickers: &Stickers,
    distinct: &[&Vec<usize>],
    outer: &GroupAction,
    inner: &GroupAction,
) -> (Vec<Parity>, Vec<Parity>) {
    // With its other parts, the sign of a whole orbit gives that of its largest.
    let parts = distinct.iter().flat_map(|places| {
        let all = inner.orbits.places.iter().filter(|part| places.contains(&part[0]));
        let mut parts: Vec<_> = all.filter(|part| part.len() > 1).collect();
        parts.sort_by_key(|part| part.len());
        parts.pop();
        parts
    });
    let orbits: Vec<_> = distinct.iter().copied().chain(parts).collect();
    // Gaussian elimination on the signs of the generators, the subgroup's first.
    let nodes: Vec<_> = inner.nodes.iter().chain(&outer.nodes).collect();
    let (mut rows, mut whole, mut split) = (Vec::<(usize, Vec<bool>)>::new(), vec![], vec![]);
    for (orbit, places) in orbits.iter().enumerate() {
        let signs = nodes.iter().map(|node| stickers.is_odd(node, places));
        let mut row: Vec<_> = signs.chain((0..orbits.len()).map(|o| o == orbit)).collect();
        for (pivot, earlier) in &rows {
            if row[*pivot] {
                row.iter_mut().zip(earlier).for_each(|(bit, other)| *bit ^= other);
            }
        }
        let pivot = row[..nodes.len()].iter().position(|&bit| bit);
        let members = orbits.iter().zip(&row[nodes.len()..]).filter(|member| *member.1);
        let members: Parity = members.map(|member| member.0.to_vec()).collect();
        if orbit >= distinct.len() && pivot.is_none_or(|pivot| pivot >= inner.nodes.len()) {
            split.push(members);
            continue;
        }
        whole.extend(pivot.filter(|&pivot| pivot >= inner.nodes.len()).map(|_| members));
        rows.extend(pivot.map(|pivot| (pivot, row)));
    }
    whole.truncate(MOST_PARITIES);
    (whole, split)
}
