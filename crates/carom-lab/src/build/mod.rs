//! Editing: every tool ends in a change to the scene's text.

mod drag;
mod fields;
mod free_space;
mod history;
mod line;
mod new_part;
mod part;

use carom_draw::Words;
use glam::DVec2;
use serde_json::{Value, json};

pub(crate) use self::drag::{Drag, draw_handles};
pub use self::fields::{Field, Section};
pub(crate) use self::fields::{number_text, read_number};
use self::history::History;
pub use self::part::{Kind, Part};
use crate::draft::{Change, Draft};
use crate::problem::Problem;

/// The most parts of one kind that the list offers. The others are a click away in the view.
const LISTED: usize = 200;

/// A scene being changed. A change that would leave it unable to start is refused, and nothing is lost.
#[derive(Clone, Debug)]
pub struct Editor {
    draft: Draft,
    history: History,
    selected: Option<Part>,
    is_on_line: bool,
    revision: u64,
    /// Whether drags move in round steps.
    pub snaps: bool,
}

impl Editor {
    /// Starts on `draft`, with nothing to undo.
    pub fn new(draft: Draft) -> Self {
        let is_on_line = line::suits(&draft);
        Self { draft, history: History::default(), selected: None, is_on_line, revision: 0, snaps: true }
    }

    /// The scene as it is now.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// It grows whenever the scene changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Takes another scene. [`Editor::undo`] brings the present one back.
    pub fn open(&mut self, text: &str) -> Result<(), Problem> {
        if text.trim_start_matches('\u{feff}').trim().is_empty() {
            return Err(Problem::new("empty"));
        }
        self.start_on(Draft::open(text)?);
        Ok(())
    }

    /// Takes the text as someone is typing it.
    pub fn retype(&mut self, text: &str) -> Result<(), Problem> {
        self.commit(Draft::read(text)?, Some("text"));
        Ok(())
    }

    /// Ends a drag, a slide or a spell of typing, each of which is undone as one step.
    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Whether there is something to undo, and something to redo.
    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        self.history.has_steps()
    }

    /// Goes back one change.
    pub fn undo(&mut self) -> Result<(), Problem> {
        self.history.undo(self.draft.text()).map_or(Ok(()), |text| self.revert(&text))
    }

    /// Makes the last undone change again.
    pub fn redo(&mut self) -> Result<(), Problem> {
        self.history.redo(self.draft.text()).map_or(Ok(()), |text| self.revert(&text))
    }

    /// The latest few versions of the text, ending with the present one, to be kept over a reload.
    pub fn versions(&self) -> Vec<&str> {
        self.history.latest().chain([self.draft.text()]).collect()
    }

    /// Takes up [`Editor::versions`].
    pub fn resume(&mut self, versions: &[String]) -> Result<(), Problem> {
        let Some((present, earlier)) = versions.split_last() else { return Ok(()) };
        self.start_on(Draft::read(present)?);
        if !earlier.is_empty() {
            self.history = History::from(earlier);
        }
        Ok(())
    }

    /// The part that the fields and the keys act on.
    pub fn selected(&self) -> Option<Part> {
        self.selected
    }

    /// Selects a part, or nothing if the scene has no such part.
    pub fn select(&mut self, part: Option<Part>) {
        self.end_gesture();
        self.selected = part.filter(|part| part.is_in(&self.draft));
    }

    /// The parts to choose from, each with its name.
    pub fn parts(&self, words: &Words) -> Vec<(Part, String)> {
        let listed =
            Part::all(&self.draft).filter(|&part| part.index < LISTED || Some(part) == self.selected);
        listed.map(|part| (part, part.name(&self.draft, words))).collect()
    }

    /// The fields of the selected part.
    pub fn part_form(&self, words: &Words) -> Vec<Section> {
        self.selected.map_or_else(Vec::new, |part| fields::of_part(&self.draft, part, self.is_on_line, words))
    }

    /// The fields of the whole scene.
    pub fn world_form(&self, words: &Words) -> Vec<Section> {
        fields::of_world(&self.draft, self.is_on_line, words)
    }

    /// Gives the field at `path` the value that someone `typed`.
    pub fn set(&mut self, path: &str, typed: &str, words: &Words) -> Result<(), Problem> {
        let value = fields::read(path, typed, words)?;
        self.apply(&[Change::Set(path.to_owned(), value)], Some(path))
    }

    /// Adds a part where `view`, a rectangle's two corners, has room for it, and selects it.
    pub fn add(&mut self, kind: Kind, view: [DVec2; 2]) -> Result<(), Problem> {
        let index = kind.count_in(&self.draft);
        self.commit(new_part::added(&self.draft, kind, view, self.line_height())?, None);
        self.selected = Some(Part { kind, index });
        Ok(())
    }

    /// Deletes the selected part.
    pub fn remove(&mut self) -> Result<(), Problem> {
        self.selected.map_or(Ok(()), |part| self.apply(&[Change::Remove(part)], None))?;
        self.selected = None;
        Ok(())
    }

    /// Gives the selected rail a level piece more, or takes its last piece away.
    pub fn resize_rail(&mut self, is_longer: bool) -> Result<(), Problem> {
        let Some(part) = self.selected.filter(|part| part.kind == Kind::Rail) else { return Ok(()) };
        let mut points = self.draft.points(&part.path("points"));
        match points[..] {
            [.., before, last] if is_longer => {
                let reach = (0.5 * before.distance(last)).copysign(last.x - before.x);
                points.push(DVec2::new(rounded(last.x + reach, round_step(reach.abs() / 10.0)), last.y));
            }
            [_, _, _, ..] => drop(points.pop()),
            _ => return Err(Problem::new("two_points")),
        }
        self.apply(&[Change::Set(part.path("points"), list(&points))], None)
    }

    /// Whether the balls are kept on one level line.
    pub fn is_on_line(&self) -> bool {
        self.is_on_line
    }

    /// Lines the balls up and takes gravity away, or sets them free again.
    pub fn keep_on_line(&mut self, is_on_line: bool, view: [DVec2; 2]) -> Result<(), Problem> {
        if is_on_line && !line::holds(&self.draft) {
            self.apply(&line::changes(&self.draft, view)?, None)?;
        }
        self.is_on_line = is_on_line && line::holds(&self.draft);
        Ok(())
    }

    fn start_on(&mut self, draft: Draft) {
        self.commit(draft, None);
        (self.selected, self.is_on_line) = (None, line::suits(&self.draft));
    }

    fn line_height(&self) -> Option<f64> {
        self.draft.world().scene().balls.first().filter(|_| self.is_on_line).map(|ball| ball.position[1])
    }

    fn apply(&mut self, changes: &[Change], gesture: Option<&str>) -> Result<(), Problem> {
        self.commit(self.draft.changed(changes)?, gesture);
        Ok(())
    }

    fn commit(&mut self, draft: Draft, gesture: Option<&str>) {
        if draft.text() != self.draft.text() {
            self.history.remember(self.draft.text(), gesture);
            self.replace(draft);
        }
    }

    fn revert(&mut self, text: &str) -> Result<(), Problem> {
        self.replace(Draft::read(text)?);
        Ok(())
    }

    fn replace(&mut self, draft: Draft) {
        self.selected = self.selected.filter(|part| part.is_in(&draft));
        self.is_on_line &= line::holds(&draft);
        self.draft = draft;
        self.revision += 1;
    }
}

/// The least of 1, 2 and 5 times a power of ten that is `least` or more.
pub(crate) use carom_draw::kit::mark_spacing as round_step;

/// The nearest multiple of `step`, as someone would write it.
pub(crate) fn rounded(value: f64, step: f64) -> f64 {
    tidy((value / step).round() * step)
}

/// Without the last bits that arithmetic leaves, and still well within the gap that counts as touching.
fn tidy(value: f64) -> f64 {
    format!("{value:.13e}").parse().unwrap_or(value) + 0.0
}

fn pair(point: DVec2) -> Value {
    json!([tidy(point.x), tidy(point.y)])
}

fn list(points: &[DVec2]) -> Value {
    points.iter().copied().map(pair).collect()
}
