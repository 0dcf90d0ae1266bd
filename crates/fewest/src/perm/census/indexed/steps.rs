//! The tables of a [chain](super::chain): what each carry does to each value of a digit.

#[derive(Clone, Copy)]
pub(super) struct DigitStep {
    pub(super) digit: u32,
    pub(super) carry: u32,
}

/// A [`DigitStep`] of several digits.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct ShortStep {
    pub(super) offset: u16,
    pub(super) carry: u16,
}

/// The room that a list of entries has at its end.
pub(super) const SPARE_ENTRIES: usize = 8;

/// What each incoming carry does to each value of one digit.
pub(super) struct StepTable {
    pub(super) radix: usize,
    pub(super) steps: Vec<DigitStep>,
    /// For a piece whose twist is deferred, the turn of each step. Otherwise it is empty.
    pub(super) turns: Vec<u16>,
}

impl StepTable {
    pub(super) fn carries(&self) -> usize {
        self.steps.len() / self.radix
    }

    #[inline]
    pub(super) fn step(&self, carry: u32, digit: usize) -> DigitStep {
        self.steps[carry as usize * self.radix + digit]
    }

    /// The values of `levels` read as one digit.
    pub(super) fn states(levels: &[Self]) -> usize {
        levels.iter().map(|level| level.radix).product()
    }

    /// The carry that enters `levels` and changes none of their digits, if there is one.
    pub(super) fn identity(levels: &[Self]) -> Option<u32> {
        let mut still: Option<Vec<bool>> = None;
        for level in levels.iter().rev() {
            let keeps = |(step, digit): (&DigitStep, u32)| {
                step.digit == digit && still.as_ref().is_none_or(|still| still[step.carry as usize])
            };
            let rows = level.steps.chunks(level.radix);
            still = Some(rows.map(|row| row.iter().zip(0..).all(keeps)).collect());
        }
        still?.iter().position(|&is_still| is_still).map(|carry| carry as u32)
    }

    /// For each of `carries` that enter `levels`, and each of their values read as one digit: what
    /// the value becomes, times `unit`, and the carry that leaves. Both must fit 16 bits.
    pub(super) fn merge(levels: &[Self], carries: usize, unit: usize) -> Vec<ShortStep> {
        let Some((level, deeper)) = levels.split_first() else {
            return (0..carries)
                .map(|carry| ShortStep { offset: 0, carry: carry as u16 })
                .collect();
        };
        let leaving = level.steps.iter().map(|step| step.carry as usize + 1).max().unwrap_or(0);
        let (rest, len) = (Self::merge(deeper, leaving, unit), Self::states(deeper));
        let mut entries = Vec::with_capacity(level.steps.len() * len + SPARE_ENTRIES);
        for step in &level.steps {
            let first = (step.digit as usize * len * unit) as u16;
            let row = rest[step.carry as usize * len..][..len].iter();
            entries.extend(row.map(|&entry| ShortStep { offset: first + entry.offset, ..entry }));
        }
        entries
    }

    /// For each entry of [`merge`](Self::merge), the set of turns on the way. `levels` is not empty.
    pub(super) fn merge_turns(levels: &[Self]) -> Vec<u16> {
        let (level, len) = (&levels[0], Self::states(&levels[1..]));
        let rest = (levels.len() > 1).then(|| Self::merge_turns(&levels[1..]));
        let mut sets = Vec::with_capacity(level.steps.len() * len);
        for (at, step) in level.steps.iter().enumerate() {
            let own = level.turns.get(at).unwrap_or(&0);
            let row =
                rest.as_ref().map_or(&[0][..], |rest| &rest[step.carry as usize * len..][..len]);
            sets.extend(row.iter().map(|set| own | set));
        }
        sets
    }

    /// Calls `visit` with the steps of `levels` read as one digit, in order.
    pub(super) fn walk(levels: &[Self], from: DigitStep, visit: &mut impl FnMut(DigitStep)) {
        let Some((level, deeper)) = levels.split_first() else { return visit(from) };
        for step in &level.steps[from.carry as usize * level.radix..][..level.radix] {
            let step = DigitStep { digit: from.digit * level.radix as u32 + step.digit, ..*step };
            if deeper.is_empty() { visit(step) } else { Self::walk(deeper, step, visit) }
        }
    }
}
