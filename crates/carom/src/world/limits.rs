//! Reads files, within the size limits that Carom's programs accept.
//!
//! `length` is the file's size in bytes, or 0 if that is not known. An oversized file is refused without being read in
//! full, and a stream is refused once it passes the limit. The error is [`io::ErrorKind::InvalidData`].

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::{World, gsd};

/// The size limit of a scene, in bytes. It is low because a scene needs far more memory per byte than a snapshot.
const LARGEST_SCENE: u64 = 64 << 20;
/// The size limit of a fill's file, in bytes. It allows several million rows at full precision.
const LARGEST_CSV: u64 = 512 << 20;
/// The size limit of a snapshot, in bytes. It allows the most balls that a scene may have.
const LARGEST_SNAPSHOT: u64 = 4 << 30;

const GZIP: &[u8] = b"\x1f\x8b";
/// Formats that are not UTF-8 text: the first bytes of each, and the error message for it.
const BINARY_FORMATS: [(&[u8], &str); 10] = [
    (&gsd::MAGIC, "this is a GSD file; write a scene with a [[fill]] whose `file` names it"),
    (GZIP, "this is compressed with gzip; unpack it"),
    (b"\x28\xb5\x2f\xfd", "this is compressed with Zstandard; unpack it"),
    (b"BZh", "this is compressed with bzip2; unpack it"),
    (b"\xfd7zXZ", "this is compressed with xz; unpack it"),
    (b"PK\x03\x04", "this is a ZIP archive or a spreadsheet; unpack it, or save the sheet as CSV"),
    (b"PAR1", "this is a Parquet file; save its rows as CSV"),
    (b"- of Ulm", "this is a trajectory of ASE's; convert it to extended XYZ"),
    (b"\xff\xfe", "this is UTF-16 text; save it as UTF-8"),
    (b"\xfe\xff", "this is UTF-16 text; save it as UTF-8"),
];

/// Reads the text of a scene or a snapshot.
pub fn read_scene(source: impl Read, length: u64) -> io::Result<String> {
    read(source, length, |start| if World::is_snapshot(start) { LARGEST_SNAPSHOT } else { LARGEST_SCENE })
        .and_then(into_text)
}

/// Reads a fill's file in any format, which is text or GSD. A gzip file is unpacked, and the limit applies to the result.
pub fn read_fill_file(source: impl Read, length: u64) -> io::Result<Vec<u8>> {
    let bytes = read_unpacked(source, length)?;
    if bytes.starts_with(&gsd::MAGIC) { Ok(bytes) } else { into_text(bytes).map(String::into_bytes) }
}

/// Like [`read_fill_file`], for the formats that are text.
pub fn read_csv(source: impl Read, length: u64) -> io::Result<String> {
    read_unpacked(source, length).and_then(into_text)
}

fn read_unpacked(mut source: impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.by_ref().take(GZIP.len() as u64).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(source);
    if start != GZIP {
        return read(whole, length, |_| LARGEST_CSV);
    }
    read(MultiGzDecoder::new(whole), 0, |_| LARGEST_CSV).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => {
            refusal(&format!("this gzip file is cut short or damaged ({error})"))
        }
        _ => error,
    })
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

fn read(mut source: impl Read, length: u64, limit_for: impl Fn(&str) -> u64) -> io::Result<Vec<u8>> {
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
    Ok(bytes)
}

fn into_text(bytes: Vec<u8>) -> io::Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let format = BINARY_FORMATS.iter().find(|(start, _)| error.as_bytes().starts_with(start));
        refusal(format.map_or("this is not UTF-8 text; save it as UTF-8", |&(_, advice)| advice))
    })
}
