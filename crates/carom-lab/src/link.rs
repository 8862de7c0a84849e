//! Stores a piece of work in a file, or in the fragment of a URL, which no server ever sees.
//!
//! A link is `#scene=3.` and then UTF-8 text, as a zlib stream, in base64url without padding. The stream's checksum
//! detects a link that was cut off or changed. The text is a [`Setting`] as one line of JSON, and then the scene.
//! Format 2 had the instruments among the keys of `view`, and format 1 had the scene alone.
//!
//! A file has the same text, with its first line as a comment. So it is a scene file too.

use std::sync::Arc;

use carom_draw::Problem;
use carom_draw::kit::Replay;
use data_encoding::BASE64URL_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::draft::{Draft, LONGEST_TEXT, too_long};
use crate::instruments::Instruments;
use crate::lesson::Attempt;
use crate::notebook::Notebook;
use crate::tracks::Tracks;
use crate::work::{Additions, FORMAT, upgraded_scene};

/// What the fragment of every link starts with.
pub const MARK: &str = "#scene=";
/// What a file of saved work starts with, before its format.
const FILE_MARK: &str = "# Carom work ";
/// The most characters of a packed scene. Browsers take ten times as many.
const LONGEST: usize = 100_000;
/// The most bytes of a file of saved work.
const LONGEST_FILE: usize = 20_000_000;

/// What a link or a file holds besides the scene.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setting {
    /// What the hand did, and the time that the run has reached.
    #[doc(hidden)]
    pub run: Replay,
    /// The panel and the options, as the page has them.
    pub view: Value,
    /// The instruments that lie on the view.
    #[serde(skip_serializing_if = "Instruments::is_empty")]
    pub instruments: Instruments,
    /// Measured data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Arc<Tracks>>,
    /// In saved work, the text as typed, if that is not a valid scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typed: Option<String>,
    /// In saved work, the person's trials.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notebook: Option<Notebook>,
    /// In a student's saved work, their answers so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<Attempt>,
}

impl Setting {
    /// The part of the setting that belongs to a piece of work.
    pub fn additions(&self) -> Additions {
        let (instruments, data) = (self.instruments.clone(), self.data.clone());
        let mut additions = Additions { instruments, data, ..Additions::default() };
        additions.set_hand(self.run.clone());
        additions
    }

    fn line(&self) -> String {
        serde_json::to_string(self).expect("it has only lists, numbers and text")
    }
}

/// The fragment, with its `#`, that holds `text`.
pub fn encode(text: &str) -> Result<String, Problem> {
    pack(&format!("{{}}\n{text}"))
}

/// The fragment, with its `#`, that holds `text` and `setting`.
pub fn encode_with(text: &str, setting: &Setting) -> Result<String, Problem> {
    pack(&format!("{}\n{text}", setting.line()))
        .or_else(|_| encode(text).and(Err(Problem::about("run_too_long", LONGEST))))
}

/// The text of a file that holds `text` and `setting`.
pub fn write_file(text: &str, setting: &Setting) -> String {
    // JSON allows the character DEL unescaped, but a TOML comment does not, so escape it.
    format!("{FILE_MARK}{FORMAT} {}\n{text}", setting.line().replace('\u{7f}', "\\u007f"))
}

/// Returns an error if a file of this many bytes is over the limit.
pub fn check_file_size(bytes: usize) -> Result<(), Problem> {
    if bytes <= LONGEST_FILE { Ok(()) } else { Err(too_long()) }
}

/// The scene's text and the setting in a file of saved work. Any other file is taken for a scene alone.
pub fn read_file(file: &str) -> Result<(String, Setting), Problem> {
    check_file_size(file.len())?;
    let marked = file.trim_start_matches('\u{feff}').trim_start().strip_prefix(FILE_MARK);
    let (format, content) = marked.and_then(|rest| rest.split_once(' ')).unwrap_or_default();
    match format.parse() {
        Ok(FORMAT) => read_content(content, FORMAT).ok_or(Problem::new("work_unreadable")),
        Ok(_) => Err(Problem::new("work_unreadable")),
        Err(_) => Ok((file.to_owned(), Setting::default())),
    }
}

fn pack(content: &str) -> Result<String, Problem> {
    let packed = BASE64URL_NOPAD.encode(&compress_to_vec_zlib(content.as_bytes(), 9));
    if packed.len() > LONGEST {
        return Err(Problem::about("link_too_long", LONGEST));
    }
    Ok(format!("{MARK}{FORMAT}.{packed}"))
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
    let format = match format.parse::<u32>() {
        Ok(known @ 1..=FORMAT) => known,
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
    let (text, setting) = read_content(&content, format).ok_or_else(broken)?;
    Draft::check_size(text.len())?;
    Ok((text, setting))
}

fn read_content(content: &str, format: u32) -> Option<(String, Setting)> {
    let (line, text) = if format == 1 { ("{}", content) } else { content.split_once('\n')? };
    let mut setting: Setting = serde_json::from_str(line).ok()?;
    if format == 2 {
        setting.instruments = Instruments::deserialize(&setting.view["instruments"]).unwrap_or_default();
    }
    Some((upgraded_scene(text, format), setting))
}
