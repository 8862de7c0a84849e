//! A scene in the fragment of an address, which no server ever sees.
//!
//! Format 1 is `#scene=1.` and then the scene's text in UTF-8, as a zlib stream, in base64url without
//! padding. The stream's checksum tells a link that was cut off or changed. Format 2 has a line of
//! JSON before the text, with the run and the state of the page.

use carom_draw::kit::Replay;
use data_encoding::BASE64URL_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::draft::{Draft, LONGEST_TEXT, too_long};
use crate::problem::Problem;

/// What the fragment of every link starts with.
pub const MARK: &str = "#scene=";
/// The newest format that this version reads.
const FORMAT: u32 = 2;
/// The most characters of a packed scene. Browsers take ten times as many.
const LONGEST: usize = 100_000;

/// What a link holds besides the scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setting {
    /// What the hand did, and where the run stands.
    #[doc(hidden)]
    pub run: Replay,
    /// The panel and the options, as the page has them.
    pub view: Value,
}

/// The fragment, with its `#`, that holds `text`.
pub fn encode(text: &str) -> Result<String, Problem> {
    pack(1, text)
}

/// The fragment, with its `#`, that holds `text` and `setting`.
pub fn encode_with(text: &str, setting: &Setting) -> Result<String, Problem> {
    let line = serde_json::to_string(setting).expect("it has only lists, numbers and text");
    pack(2, &format!("{line}\n{text}"))
        .or_else(|_| encode(text).and(Err(Problem::about("run_too_long", LONGEST))))
}

fn pack(format: u32, content: &str) -> Result<String, Problem> {
    let packed = BASE64URL_NOPAD.encode(&compress_to_vec_zlib(content.as_bytes(), 9));
    if packed.len() > LONGEST {
        return Err(Problem::about("link_too_long", LONGEST));
    }
    Ok(format!("{MARK}{format}.{packed}"))
}

/// The scene's text in `link`, which is a whole address or its fragment.
pub fn decode(link: &str) -> Result<String, Problem> {
    decode_with(link).map(|(text, _)| text)
}

/// The scene's text in `link`, and its setting.
pub fn decode_with(link: &str) -> Result<(String, Setting), Problem> {
    let broken = || Problem::new("link_broken");
    let (_, fragment) = link.split_once(MARK).ok_or(Problem::new("no_link"))?;
    let (format, packed) = fragment.split_once('.').ok_or_else(broken)?;
    let has_setting = match format.parse::<u32>() {
        Ok(known @ 1..=FORMAT) => known > 1,
        Ok(newer) if newer > FORMAT => return Err(Problem::about("link_newer", newer)),
        _ => return Err(broken()),
    };
    // Mail breaks long lines, and a sentence may go on right after the link.
    let packed = packed.trim_end().trim_end_matches(['.', ',', ';', ')', '>', '"']);
    let packed: Vec<u8> =
        packed.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(LONGEST + 1).collect();
    if packed.len() > LONGEST {
        return Err(Problem::about("link_too_long", LONGEST));
    }
    let packed = BASE64URL_NOPAD.decode(&packed).map_err(|_| broken())?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, 2 * LONGEST_TEXT)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_long() } else { broken() })?;
    let content = String::from_utf8(bytes).map_err(|_| broken())?;
    let (line, text) =
        if has_setting { content.split_once('\n').ok_or_else(broken)? } else { ("{}", &*content) };
    let setting = serde_json::from_str(line).map_err(|_| broken())?;
    Draft::check_size(text.len())?;
    Ok((text.to_owned(), setting))
}
