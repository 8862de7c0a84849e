//! The one door through which the links, storage and pages of earlier releases come in.

use std::sync::Arc;

use carom_draw::kit::Replay;
use serde::Deserialize;

use super::{FORMAT, Saved};
use crate::gallery::Gallery;
use crate::instruments::Instruments;
use crate::tracks::Tracks;

/// The text of a scene that was stored in `format`, with the meaning that it had then.
pub fn upgraded_scene(text: &str, format: u32) -> String {
    let _ = format;
    text.to_owned()
}

/// Format 2 had a history of the text alone, and kept the rest beside it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Format2 {
    editor: Saved,
    run: Replay,
    ball: String,
    instruments: Instruments,
    tracks: Option<Tracks>,
    teaches: bool,
}

pub(super) fn upgraded_storage(json: &str, gallery: &Gallery) -> serde_json::Result<Saved> {
    let Format2 { editor: mut saved, run, ball, instruments, tracks, teaches } = serde_json::from_str(json)?;
    (saved.format, saved.ball, saved.teaches) = (FORMAT, ball, teaches);
    let additions = &mut saved.present.additions;
    additions.set_hand(run);
    (additions.instruments, additions.data) = (instruments, tracks.map(Arc::new));
    // A scene of the gallery from before it had sliders gets them.
    if let Some(source) = gallery.current_source(&saved.present.text)
        && source.trim() != saved.present.text.trim()
    {
        source.clone_into(&mut saved.present.text);
    }
    let others = saved.earlier.iter_mut().chain(&mut saved.later).map(|version| &mut version.work);
    for work in others.chain([&mut saved.present]) {
        work.text = upgraded_scene(&work.text, 2);
        work.last_valid = work.last_valid.as_deref().map(|text| upgraded_scene(text, 2));
    }
    Ok(saved)
}
