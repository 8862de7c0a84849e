//! A scene in the fragment of an address, which no server ever sees.
//!
//! Format 1 is `#scene=1.` and then the scene's text in UTF-8, as a zlib stream, in base64url without
//! padding. The stream's checksum tells a link that was cut off or changed.

use data_encoding::BASE64URL_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::draft::{LONGEST_TEXT, too_long};
use crate::problem::Problem;

/// What the fragment of every link starts with.
pub const MARK: &str = "#scene=";
/// The newest format that this version reads, and the one that it writes.
const FORMAT: u32 = 1;
/// The most characters of a packed scene. Browsers take ten times as many.
const LONGEST: usize = 100_000;

/// The fragment, with its `#`, that holds `text`.
pub fn encode(text: &str) -> Result<String, Problem> {
    let packed = BASE64URL_NOPAD.encode(&compress_to_vec_zlib(text.as_bytes(), 9));
    if packed.len() > LONGEST {
        return Err(Problem::about("link_too_long", LONGEST));
    }
    Ok(format!("{MARK}{FORMAT}.{packed}"))
}

/// The scene's text in `link`, which is a whole address or its fragment.
pub fn decode(link: &str) -> Result<String, Problem> {
    let broken = || Problem::new("link_broken");
    let (_, fragment) = link.split_once(MARK).ok_or(Problem::new("no_link"))?;
    let (format, packed) = fragment.split_once('.').ok_or_else(broken)?;
    match format.parse::<u32>() {
        Ok(FORMAT) => {}
        Ok(newer) if newer > FORMAT => return Err(Problem::about("link_newer", newer)),
        _ => return Err(broken()),
    }
    // Mail breaks long lines, and a sentence may go on right after the link.
    let packed = packed.trim_end().trim_end_matches(['.', ',', ';', ')', '>', '"']);
    let packed: Vec<u8> =
        packed.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(LONGEST + 1).collect();
    if packed.len() > LONGEST {
        return Err(Problem::about("link_too_long", LONGEST));
    }
    let packed = BASE64URL_NOPAD.decode(&packed).map_err(|_| broken())?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, LONGEST_TEXT)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_long() } else { broken() })?;
    String::from_utf8(bytes).map_err(|_| broken())
}
