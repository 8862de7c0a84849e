//! Measured data as a part of the work: what the page shows of them, and the edits that Undo can take back.

use std::sync::Arc;

use carom::Body;
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::FEW;
use serde::Serialize;

use crate::bench::Bench;
use crate::build::Editor;
use crate::tracks::{ColumnText, Tracks};

/// What the page shows about the measured data.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DataPage {
    summary: String,
    /// The names of the balls that the data can belong to.
    balls: Vec<String>,
    /// The index of the first track's ball among `balls`.
    ball: usize,
    /// The coordinate that the graph of the data shows: `x` or `y`.
    quantity: &'static str,
    columns: Vec<ColumnText>,
    /// For x and for y, whether the data's axis is reversed.
    reversed: [bool; 2],
}

impl DataPage {
    /// The page for the bench's data, if it has any.
    pub fn of(bench: &Bench, words: &Words) -> Option<Self> {
        let (tracks, world) = (bench.editor.additions().data.as_ref()?, bench.draft().world());
        let balls = 0..world.scene().balls.len().min(FEW);
        Some(Self {
            summary: tracks.summary(world, words),
            balls: balls.map(|ball| world.name(Body::Ball(ball)).into()).collect(),
            ball: tracks.first_ball,
            quantity: ["x", "y"][tracks.widest_axis()],
            columns: tracks.columns(words),
            reversed: tracks.reversed,
        })
    }
}

/// Changes the measured data, if there are any, as a step that can be undone.
pub fn change_data<T>(editor: &mut Editor, change: impl FnOnce(&mut Tracks) -> T) -> Option<T> {
    editor.change_additions(None, |additions| additions.data.as_mut().map(Arc::make_mut).map(change))
}

/// Gives the scene the restitution and the start that fit its measured data best. Returns the result in words.
pub fn fit_restitution(editor: &mut Editor, words: &Words) -> Result<String, Problem> {
    let Some(mut tracks) = editor.additions().data.as_deref().cloned() else { return Ok(String::new()) };
    let fit = tracks.fit(editor.draft().world())?;
    tracks.apply(&fit, editor)?;
    editor.amend_data(tracks);
    Ok(fit.say(words))
}
