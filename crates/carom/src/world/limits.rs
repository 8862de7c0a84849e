//! Reading text within the sizes that Carom's programs accept.
//!
//! `length` is the file's size in bytes, or 0 if that is not known. An oversized file is refused unread,
//! and an endless stream once it has passed its limit, with [`io::ErrorKind::InvalidData`].

use std::io::{self, Read};

use crate::World;

/// In bytes. A scene takes far more memory to read for each byte than a snapshot does.
const LARGEST_SCENE: u64 = 64 << 20;
/// Room for several million rows with every digit.
const LARGEST_CSV: u64 = 512 << 20;
/// Room for the most balls that a scene may have.
const LARGEST_SNAPSHOT: u64 = 4 << 30;

/// The text of a scene or a snapshot.
pub fn read_scene(source: impl Read, length: u64) -> io::Result<String> {
    read(source, length, |start| if World::is_snapshot(start) { LARGEST_SNAPSHOT } else { LARGEST_SCENE })
}

/// The text of a fill's CSV file.
pub fn read_csv(source: impl Read, length: u64) -> io::Result<String> {
    read(source, length, |_| LARGEST_CSV)
}

fn read(mut source: impl Read, length: u64, limit_for: impl Fn(&str) -> u64) -> io::Result<String> {
    let refusal = |cause: &str| io::Error::new(io::ErrorKind::InvalidData, cause);
    let mut bytes = Vec::new();
    source.by_ref().take(64).read_to_end(&mut bytes)?;
    let limit = limit_for(&String::from_utf8_lossy(&bytes));
    if length <= limit {
        bytes.try_reserve(length as usize)?;
        source.take(limit).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > limit {
        return Err(refusal(&format!("the file is over the limit of {} MiB", limit >> 20)));
    }
    String::from_utf8(bytes).map_err(|_| refusal("this is not UTF-8 text; save it as UTF-8"))
}
