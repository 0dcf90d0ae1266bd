//! Segments in the memory of a cluster, as the process that leads the count sees them.

use std::io::{self, Read, Write};
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Ledger, Segments, Site, SlotPrefix, Slots, Summary};
use crate::perm::census::indexed::IndexPlan;
use crate::perm::census::layers::{Meter, read_word, write_words};
use crate::runtime::stop::Stop;

/// Long enough that the millisecond of a request does not count.
const SEGMENT_BYTES: usize = 8 << 20;
/// So that the shares are even to within a few percent.
const LEAST_SEGMENTS_A_WORKER: f64 = 16.0;

/// Takes messages to the [`Shard`](super::Shard)s of a count, which are numbered from 0.
pub trait Carrier: Sync {
    /// How many shards there are.
    fn shards(&self) -> usize;

    /// Has these shards [`answer`](super::Shard::answer) the message side by side, and returns
    /// their answers in order. An error ends the count.
    fn send(&self, shards: Range<usize>, message: &[u8]) -> io::Result<Vec<Vec<u8>>>;
}

/// A message is one of these as a line of JSON, and then any record.
#[derive(Serialize, Deserialize)]
pub(super) enum Instruction {
    /// The answer is the encoding, or `null` if the shard's share does not fit in its memory.
    Open {
        segment_bytes: usize,
    },
    Begin {
        summaries: Vec<Summary>,
    },
    /// Sweep for a moment. The answer is a [`Swept`].
    Sweep,
    /// The answer is the words.
    Read {
        extents: Vec<SlotPrefix>,
    },
    Write {
        segment: usize,
        slot: usize,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Swept {
    pub(super) gains: Vec<(usize, Summary)>,
    /// The share of the shard's segments that the layer is done with.
    pub(super) fraction: f64,
}

#[derive(Clone, Copy)]
pub(in crate::perm::census) struct Cluster<'a> {
    pub(super) carrier: &'a dyn Carrier,
    pub(super) segments: usize,
}

impl<'a> Cluster<'a> {
    pub(in crate::perm::census) fn segment_bytes(plan: &IndexPlan, carrier: &dyn Carrier) -> usize {
        let even = plan.size / 8.0 / LEAST_SEGMENTS_A_WORKER / carrier.shards() as f64;
        SEGMENT_BYTES.min(even as usize)
    }

    /// Has every shard build the index and make room for its share.
    pub(in crate::perm::census) fn open(
        carrier: &'a dyn Carrier,
        segments: &Segments,
        segment_bytes: usize,
    ) -> io::Result<Self> {
        let cluster = Self { carrier, segments: segments.count() };
        for encoding in cluster.ask_all::<Option<u64>>(&Instruction::Open { segment_bytes })? {
            if encoding.ok_or(io::Error::other(Stop::Memory))? != segments.encoding() {
                return Err(io::Error::other("a worker numbers the states in another way"));
            }
        }
        Ok(cluster)
    }

    /// The segments of a shard. Neighbours stay together, since many moves keep the first digits.
    pub(super) fn share(&self, shard: usize) -> Range<usize> {
        let first = |shard: usize| (shard * self.segments).div_ceil(self.carrier.shards());
        first(shard)..first(shard + 1)
    }

    pub(super) fn owner(&self, segment: usize) -> usize {
        segment * self.carrier.shards() / self.segments
    }

    fn send(
        &self,
        shards: Range<usize>,
        order: &Instruction,
        record: &[u64],
    ) -> io::Result<Vec<Vec<u8>>> {
        let mut message = serde_json::to_vec(order)?;
        message.push(b'\n');
        message.extend_from_slice(bytemuck::cast_slice(record));
        let answers = self.carrier.send(shards.clone(), &message)?;
        (answers.len() == shards.len()).then_some(answers).ok_or_else(garbled)
    }

    fn ask_all<T: DeserializeOwned>(&self, order: &Instruction) -> io::Result<Vec<T>> {
        let answers = self.send(0..self.carrier.shards(), order, &[])?;
        answers.iter().map(|answer| Ok(serde_json::from_slice(answer)?)).collect()
    }
}

pub(super) fn garbled() -> io::Error {
    io::Error::other("a message of the count is garbled")
}

impl Slots for Cluster<'_> {
    fn read(&self, extents: &[SlotPrefix], out: &mut [u64]) -> io::Result<()> {
        let mut out: &mut [u8] = bytemuck::cast_slice_mut(out);
        for extents in extents.chunk_by(|a, b| self.owner(a.segment) == self.owner(b.segment)) {
            let (owner, bytes);
            owner = self.owner(extents[0].segment);
            (bytes, out) = out.split_at_mut(extents.iter().map(|extent| 8 * extent.len).sum());
            if !bytes.is_empty() {
                let order = Instruction::Read { extents: extents.to_vec() };
                let answer = self.send(owner..owner + 1, &order, &[])?.swap_remove(0);
                (answer.len() == bytes.len())
                    .then(|| bytes.copy_from_slice(&answer))
                    .ok_or_else(garbled)?;
            }
        }
        Ok(())
    }

    fn write(&self, segment: usize, slot: usize, record: &[u64]) -> io::Result<()> {
        let owner = self.owner(segment);
        self.send(owner..owner + 1, &Instruction::Write { segment, slot }, record).map(drop)
    }
}

/// Its checkpoints are those of a count in memory, so that either can go on from the other's.
impl Site for Cluster<'_> {
    fn sweep(&self, ledger: &Ledger, meter: &Meter) -> io::Result<Vec<(usize, Summary)>> {
        self.ask_all::<()>(&Instruction::Begin { summaries: ledger.summaries.clone() })?;
        let (mut gains, mut fraction) = (Vec::new(), 0.0);
        while fraction < 1.0 {
            meter.tick(fraction).map_err(io::Error::other)?;
            let answers = self.ask_all::<Swept>(&Instruction::Sweep)?;
            fraction = answers.iter().map(|swept| swept.fraction).fold(1.0, f64::min);
            gains.extend(answers.into_iter().flat_map(|swept| swept.gains));
        }
        Ok(gains)
    }

    fn encoding(&self, segments: &Segments) -> u64 {
        segments.encoding()
    }

    fn save(&self, ledger: &Ledger, out: &mut dyn Write) -> io::Result<()> {
        for part in &ledger.segments.parts {
            let is_live = ledger.summaries[part.segments.clone()].iter().any(|s| s.fresh > 0);
            write_words(out, &[is_live.into()])?;
            for segment in part.segments.clone() {
                let [seen, older] = ledger.bitmaps(segment, self)?;
                part.blocks.save(&seen, &older, out)?;
            }
        }
        Ok(())
    }

    fn load(&self, ledger: &mut Ledger, input: &mut dyn Read) -> io::Result<()> {
        let mut is_live = false;
        for segment in 0..ledger.summaries.len() {
            let part = ledger.segments.part(segment);
            if segment == part.segments.start {
                is_live = read_word(input)? != 0;
            }
            let [mut seen, mut older] = [(); 2].map(|()| vec![0; part.run * part.blocks.len]);
            part.blocks.load(&mut seen, &mut older, input)?;
            ledger.put(segment, &seen, if is_live { &older } else { &seen }, self)?;
        }
        Ok(())
    }
}
