//! Converts the links, storage and pages of earlier releases to the present format.

use std::sync::Arc;

use carom::scene::keep_earlier_materials;
use carom_draw::kit::Replay;
use serde::Deserialize;

use super::{FORMAT, Saved, Work};
use crate::gallery::built_in_with_text;
use crate::instruments::Instruments;
use crate::tracks::Tracks;

/// The text of a scene that was stored in `format`, with the meaning that it had then.
pub fn upgraded_scene(text: &str, format: u32) -> String {
    if format < 3 { keep_earlier_materials(text) } else { text.to_owned() }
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

pub(super) fn upgraded_storage(json: &str) -> serde_json::Result<Saved> {
    let Format2 { editor: mut saved, run, ball, instruments, tracks, teaches } = serde_json::from_str(json)?;
    (saved.format, saved.ball, saved.teaches) = (FORMAT, ball, teaches);
    let additions = &mut saved.present.additions;
    additions.set_hand(run);
    (additions.instruments, additions.data) = (instruments, tracks.map(Arc::new));
    // A scene of the gallery from before it had sliders gets them.
    if let Some((_, source)) = built_in_with_text(&saved.present.text)
        && source.trim() != saved.present.text.trim()
    {
        source.clone_into(&mut saved.present.text);
    }
    let others = saved.earlier.iter_mut().chain(&mut saved.later).map(|version| &mut version.work);
    others.chain([&mut saved.present]).for_each(upgrade_texts);
    Ok(saved)
}

fn upgrade_texts(work: &mut Work) {
    let upgraded = upgraded_scene(work.valid_text(), 2);
    match &mut work.last_valid {
        None => work.text = upgraded,
        Some(last_valid) => {
            // Give the invalid text the same new lines as the last valid one, so that it has them once it is corrected.
            work.text.insert_str(0, upgraded.strip_suffix(&**last_valid).unwrap_or_default());
            *last_valid = upgraded;
        }
    }
}
