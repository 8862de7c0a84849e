//! Recognises a file by its content.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

/// The number of bytes hashed at each end of a file. The middle is skipped, so that a huge file is checked quickly.
const SAMPLED: u64 = 1 << 20;

/// A hash by which the first `length` bytes of a file are recognised.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub length: u64,
    /// How many bytes at the start are left out, because they are rewritten as the file grows.
    #[serde(default)]
    header: u64,
    hash: String,
}

impl Fingerprint {
    /// The fingerprint of a file's first `length` bytes, less a `header`. It is an error if the file is shorter.
    pub fn of(path: &Path, header: u64, length: u64) -> io::Result<Self> {
        let (mut file, mut hasher) = (File::open(path)?, Xxh64::new(0));
        let mut bytes = vec![0; length.saturating_sub(header).min(SAMPLED) as usize];
        for start in [header, length.saturating_sub(SAMPLED).max(header)] {
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut bytes)?;
            hasher.update(&bytes);
        }
        Ok(Self { length, header, hash: format!("{:016x}", hasher.digest()) })
    }

    pub fn is_start_of(&self, path: &Path) -> bool {
        Self::of(path, self.header, self.length).is_ok_and(|found| found == *self)
    }

    pub fn is_all_of(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|file| file.len() == self.length) && self.is_start_of(path)
    }
}

/// Returns the length in bytes of the common prefix of two streams.
pub fn common_length(a: impl Read, b: impl Read) -> io::Result<u64> {
    let (mut a, mut b, mut length) = (BufReader::new(a), BufReader::new(b), 0);
    loop {
        let common = a.fill_buf()?.iter().zip(b.fill_buf()?).take_while(|(a, b)| a == b).count();
        if common == 0 {
            return Ok(length);
        }
        a.consume(common);
        b.consume(common);
        length += common as u64;
    }
}
