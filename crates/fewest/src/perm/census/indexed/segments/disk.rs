//! Segments in the files of a folder. `docs/perm-explore.md` describes their format.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use fs4::FileExt;

use super::record::checksum;
use super::{Ledger, Segments, Site, SlotPrefix, Slots, Summary};
use crate::perm::census::ExploreError;
use crate::perm::census::indexed::IndexPlan;
use crate::perm::census::layers::{Meter, Method, digest, read_words, write_words};
use crate::perm::census::shortage::size_text;
use crate::runtime::threads::Tickets;

/// What the segments of one sweep take together, so that they stay in the last cache.
const SWEEP_BYTES: usize = 8 << 20;

pub(in crate::perm::census) struct Disk {
    /// The file of each slot.
    paths: [PathBuf; 2],
    /// For each segment, the byte at which its slots begin.
    offsets: Vec<u64>,
    /// Held while the count runs.
    _lock: File,
}

impl Disk {
    /// The size of a segment. It does not depend on the limits, which may differ between runs. In
    /// a huge space it grows, so that the summaries take no more memory than a sweep.
    pub(in crate::perm::census) fn segment_bytes(plan: &IndexPlan) -> usize {
        (SWEEP_BYTES / (plan.moves + 3)).max((8.0 * plan.size).sqrt() as usize)
    }

    /// Makes the folder if need be, and keeps other processes out of it.
    pub(in crate::perm::census) fn open(folder: &Path) -> Result<Self, ExploreError> {
        let unusable = |source| ExploreError::Folder { path: folder.to_owned(), source };
        fs::create_dir_all(folder).map_err(unusable)?;
        let lock = open(&folder.join("census.lock")).map_err(unusable)?;
        File::try_lock(&lock).map_err(|error| match error {
            TryLockError::WouldBlock => ExploreError::FolderInUse { path: folder.to_owned() },
            TryLockError::Error(source) => unusable(source),
        })?;
        let paths = ["census.0", "census.1"].map(|name| folder.join(name));
        Ok(Self { paths, offsets: Vec::new(), _lock: lock })
    }

    /// Fails unless the files can grow to this many bytes in all.
    pub(in crate::perm::census) fn check_room(&self, bytes: f64) -> Result<(), ExploreError> {
        let path = self.paths[0].parent().unwrap_or(Path::new(".")).to_owned();
        let held = self.paths.iter().map(|path| open(path)?.allocated_size());
        let free = held.chain([fs4::available_space(&path)]).sum::<io::Result<u64>>();
        let free = free.map_err(|source| ExploreError::Folder { path: path.clone(), source })?;
        if bytes <= free as f64 {
            return Ok(());
        }
        let (needed, free) = (size_text(bytes, f64::ceil), size_text(free as f64, f64::floor));
        Err(ExploreError::DiskTooSmall { path, needed, free })
    }

    /// Gives each segment its two slots.
    pub(in crate::perm::census) fn lay_out(
        &mut self,
        segments: &Segments,
    ) -> Result<(), ExploreError> {
        self.check_room(2.0 * 8.0 * segments.words_before(segments.count()) as f64)?;
        self.offsets =
            (0..segments.count()).map(|segment| 8 * segments.words_before(segment)).collect();
        Ok(())
    }

    /// Works on a slot through a handle of its own, since threads would share one's position.
    fn at(
        &self,
        segment: usize,
        slot: usize,
        work: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let path = &self.paths[slot];
        let done = open(path).and_then(|mut file| {
            file.seek(SeekFrom::Start(self.offsets[segment]))?;
            work(&mut file)
        });
        done.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

impl Slots for Disk {
    fn read(&self, extents: &[SlotPrefix], mut out: &mut [u64]) -> io::Result<()> {
        for extent in extents.iter().filter(|extent| extent.len > 0) {
            let words;
            (words, out) = out.split_at_mut(extent.len);
            let bytes = bytemuck::cast_slice_mut(words);
            self.at(extent.segment, extent.slot, |file| file.read_exact(bytes))?;
        }
        Ok(())
    }

    fn write(&self, segment: usize, slot: usize, record: &[u64]) -> io::Result<()> {
        self.at(segment, slot, |file| file.write_all(bytemuck::cast_slice(record)))
    }
}

impl Site for Disk {
    fn sweep(&self, ledger: &Ledger, meter: &Meter) -> io::Result<Vec<(usize, Summary)>> {
        let tickets = Tickets::new(ledger.summaries.len());
        ledger.sweep(self, meter.watch, || meter.tick(tickets.fraction()).map(|()| tickets.take()))
    }

    fn encoding(&self, segments: &Segments) -> u64 {
        let runs = segments.parts.iter().map(|part| part.run as u64);
        // The records are in the machine's own order of bytes.
        digest(runs.chain([segments.encoding(), 1u64.to_le()])) << 2 | Method::Disk as u64
    }

    fn save(&self, ledger: &Ledger, out: &mut dyn Write) -> io::Result<()> {
        self.paths.iter().try_for_each(|path| open(path)?.sync_data())?;
        ledger.summaries.iter().try_for_each(|summary| {
            let Summary { states, fresh, slot, len, head, older, checksum } = *summary;
            let [slot, len, head, older] = [slot, len, head, older].map(|number| number as u64);
            write_words(out, &[states, fresh, slot, len, head, older, checksum])
        })
    }

    fn load(&self, ledger: &mut Ledger, input: &mut dyn Read) -> io::Result<()> {
        let mut record = Vec::new();
        for (segment, summary) in ledger.summaries.iter_mut().enumerate() {
            let mut words = [0; 7];
            read_words(input, &mut words)?;
            let [states, fresh, .., expected] = words;
            let [_, _, slot, len, head, older, _] = words.map(|word| word as usize);
            let most = ledger.segments.part(segment).most_words();
            if slot > 1 || head > len || len.max(older) > most {
                return Err(io::ErrorKind::InvalidData.into());
            }
            record.resize(len, 0);
            self.read(&[SlotPrefix { segment, slot, len }], &mut record)?;
            if len > 0 && checksum(&record) != expected {
                return Err(io::ErrorKind::InvalidData.into());
            }
            *summary = Summary { states, fresh, slot, len, head, older, checksum: expected };
        }
        Ok(())
    }
}
