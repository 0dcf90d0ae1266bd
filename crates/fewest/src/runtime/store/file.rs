//! One stored table: a header of one page, and then its words.
//!
//! A table is written under another name and renamed when it is whole, and is never written to
//! again. So other processes see all of it or none, and one that has it mapped keeps its copy.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use memmap2::Mmap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128_with_seed};

use super::{Words, cache};
use crate::runtime::limits::Watch;
use crate::runtime::threads::{self, Tickets};
use crate::{Limits, Progress, Stage};

const VERSION: u32 = 1;
const HEADER_BYTES: usize = 4096;
/// Short enough for the header, however its characters are escaped.
const MAX_LABEL_CHARS: usize = 500;
/// Limits are looked at between chunks.
const CHUNK_WORDS: usize = 1 << 21;
pub(super) const WHOLE: &str = ".table";
pub(super) const PARTIAL: &str = ".partial";
/// File names start with this many hexadecimal digits.
pub(super) const NAME_DIGITS: usize = 32;

/// JSON, padded with spaces.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    version: u32,
    name: String,
    words: u64,
    checksum: u64,
    pub(super) label: String,
}

impl Header {
    /// `None` unless the file is of this version, and as long as it says.
    pub(super) fn read(mut file: &File) -> Option<Self> {
        let mut page = [0; HEADER_BYTES];
        file.read_exact(&mut page).ok()?;
        let header: Self = serde_json::from_slice(&page).ok()?;
        let bytes = header.words.checked_mul(8)?.checked_add(HEADER_BYTES as u64)?;
        (header.version == VERSION && file.metadata().ok()?.len() == bytes).then_some(header)
    }
}

struct Mapped(Mmap);

impl Deref for Mapped {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0[HEADER_BYTES..])
    }
}

fn name(key: &[u8]) -> String {
    // The seed differs with the byte order, as the words do.
    let seed = u32::from_ne_bytes(VERSION.to_le_bytes());
    format!("{:0NAME_DIGITS$x}", xxh3_128_with_seed(key, seed.into()))
}

fn open(limits: &Limits, key: &[u8]) -> Option<(PathBuf, File, Header)> {
    let name = name(key);
    let path = limits.cache()?.join(name.clone() + WHOLE);
    let file = path.is_file().then(|| File::open(&path))?.ok()?;
    let header = Header::read(&file).filter(|header| header.name == name)?;
    Some((path, file, header))
}

/// The bytes of the stored table, if there seems to be one. Its words are not checked.
pub(crate) fn peek(limits: &Limits, key: &[u8]) -> Option<u64> {
    open(limits, key).map(|(_, _, header)| header.words * 8)
}

/// The stored table, if every word of it is as it was saved. A damaged one is removed.
pub(crate) fn load(watch: &Watch, key: &[u8]) -> Option<Words> {
    let (path, file, header) = open(watch.limits, key)?;
    // SAFETY: a mapped file must not change, and this one is only ever replaced or removed.
    let map = unsafe { Mmap::map(&file) }.ok()?;
    (map.len() as u64 == HEADER_BYTES as u64 + header.words * 8).then_some(())?;
    // Only a hint: small pages work too, more slowly.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    let words = Mapped(map);
    if checksum(watch, &header.name, &words)? != header.checksum {
        watch.notice(format!("the stored table {} is damaged and is not used", path.display()));
        // Windows keeps a file that is mapped. If it stays, it is refused again the next time.
        drop(words);
        let _ = fs::remove_file(path);
        return None;
    }
    // The time only decides which table goes first when the folder is full. Windows sets it only
    // through a handle that may write.
    let writable = File::options().write(true).open(path);
    let _ = writable.and_then(|file| file.set_modified(SystemTime::now()));
    Some(Box::new(words))
}

/// Stores a table if the limits name a folder, or tells the user why it could not.
pub(crate) fn save(watch: &Watch, key: &[u8], label: &str, words: &[u64]) {
    if let Some(folder) = watch.limits.cache()
        && let Err(error) = write(watch, folder, name(key), label, words)
    {
        watch.has_unstored.store(true, Relaxed);
        watch.notice(format!("a table could not be stored in {}: {error}", folder.display()));
    }
}

fn write(watch: &Watch, folder: &Path, name: String, label: &str, words: &[u64]) -> io::Result<()> {
    let stopped = || io::Error::other("a limit was reached first");
    let checksum = checksum(watch, &name, words).ok_or_else(stopped)?;
    let label = label.chars().take(MAX_LABEL_CHARS).collect();
    let header = Header { version: VERSION, name, words: words.len() as u64, checksum, label };
    let mut page = serde_json::to_vec(&header)?;
    page.resize(HEADER_BYTES, b' ');

    fs::create_dir_all(folder)?;
    cache::make_room(folder, (HEADER_BYTES + size_of_val(words)) as u64, cache::size_cap()?)?;
    let mut file =
        tempfile::Builder::new().prefix(&header.name).suffix(PARTIAL).tempfile_in(folder)?;
    file.write_all(&page)?;
    for chunk in words.chunks(CHUNK_WORDS) {
        if watch.expired() {
            return Err(stopped());
        }
        file.write_all(bytemuck::cast_slice(chunk))?;
    }
    file.persist(folder.join(header.name + WHOLE))?;
    Ok(())
}

/// `None` if it is stopped.
fn checksum(watch: &Watch, name: &str, words: &[u64]) -> Option<u64> {
    let chunks: Vec<_> = words.chunks(CHUNK_WORDS).collect();
    let (tickets, seed) = (Tickets::new(chunks.len()), xxh3_64(name.as_bytes()));
    let sums = threads::run(watch.limits.threads().min(chunks.len()), |_| {
        let mut sum = 0u64;
        while let Some(index) = tickets.take() {
            if watch.expired() {
                return None;
            }
            let fraction = Some(tickets.fraction());
            watch.report(|| Progress { fraction, ..Progress::new(Stage::Tables) });
            let bytes = bytemuck::cast_slice(chunks[index]);
            sum = sum.wrapping_add(xxh3_64_with_seed(bytes, seed.wrapping_add(index as u64)));
        }
        Some(sum)
    });
    sums.into_iter().try_fold(0u64, |all, sum| Some(all.wrapping_add(sum?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (tempfile::TempDir, Limits, Vec<u64>) {
        let folder = tempfile::tempdir().unwrap();
        let limits = Limits::default().with_cache(folder.path().join("tables"));
        (
            folder,
            limits,
            (0..1000u64).map(|word| word.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect(),
        )
    }

    fn loaded(limits: &Limits, key: &[u8]) -> Option<Vec<u64>> {
        load(&limits.watch(), key).map(|words| words.to_vec())
    }

    #[test]
    fn a_table_comes_back_under_its_own_key_only() {
        let (_folder, limits, words) = sample();
        save(&limits.watch(), b"one", &"\u{1}".repeat(9999), &words);
        assert_eq!((peek(&limits, b"one"), peek(&limits, b"two")), (Some(8000), None));
        let path = open(&limits, b"one").unwrap().0;
        fs::copy(&path, path.with_file_name(name(b"two") + WHOLE)).unwrap();
        assert_eq!((loaded(&limits, b"one"), loaded(&limits, b"two")), (Some(words), None));
        assert_eq!(loaded(&Limits::default(), b"one"), None);
    }

    #[test]
    fn a_truncated_or_altered_table_is_refused() {
        let (_folder, limits, words) = sample();
        save(&limits.watch(), b"key", "", &words);
        let path = open(&limits, b"key").unwrap().0;
        let whole = fs::read(&path).unwrap();
        for place in (0..100).chain((100..whole.len()).step_by(97)).chain([whole.len() - 1]) {
            fs::write(&path, &whole[..place]).unwrap();
            assert_eq!(loaded(&limits, b"key"), None, "cut at {place}");
            let mut altered = whole.clone();
            altered[place] ^= 1;
            fs::write(&path, altered).unwrap();
            assert_eq!(loaded(&limits, b"key"), None, "altered at {place}");
        }
        assert!(!path.exists());
    }

    #[test]
    fn writers_and_readers_at_once_see_whole_tables() {
        let (_folder, limits, words) = sample();
        threads::run(4, |_| {
            for _ in 0..20 {
                save(&limits.watch(), b"key", "", &words);
                assert_eq!(loaded(&limits, b"key").as_ref(), Some(&words));
            }
        });
        assert_eq!(fs::read_dir(limits.cache().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_that_cannot_be_written_gives_a_notice() {
        let (_folder, limits, words) = sample();
        fs::write(limits.cache().unwrap(), "a file in the folder's place").unwrap();
        let (sender, notes) = std::sync::mpsc::channel();
        let limits =
            limits.on_progress(move |progress| sender.send(progress.note.clone()).unwrap());
        save(&limits.watch(), b"key", "", &words);
        assert!(notes.try_iter().flatten().any(|note| note.contains("could not be stored")));
        assert_eq!(loaded(&limits, b"key"), None);
    }
}
