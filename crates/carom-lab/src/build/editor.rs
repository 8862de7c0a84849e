//! The editor. It owns the scene's text as typed, which every tool changes and every field shows, and the additions.

use carom::scene::keys::{Kind, Part};
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::{part_label, slider_key};
use carom_draw::numbers::{list, round_step, rounded};
use glam::DVec2;
use serde_json::Value;

use super::fields::{Entry, Forms, Section};
use super::{advice, door, force, joining, line, new_part, pulleys, springs, teaching_edits, typed};
use crate::draft::{Change, Draft};
use crate::work::{self, Additions, History, Saved, Work, typing_gesture};

/// The most parts of one kind in the list of parts. The others can be selected in the view.
const LISTED: usize = 200;

/// A scene being changed. Typed text is kept whether it is valid or not. A tool's change that would leave
/// the scene unable to start is refused.
#[derive(Clone, Debug)]
pub struct Editor {
    /// The last text that was a valid scene.
    draft: Draft,
    /// The text as typed and what is wrong with it, if it is not that of `draft`.
    unfinished: Option<(String, Problem)>,
    /// Values in fields that are not in the scene's text, because they are still being typed or were refused.
    entries: Vec<Entry>,
    additions: Additions,
    history: History,
    selected: Option<Part>,
    is_on_line: bool,
    revision: u64,
    /// Whether drags move in round steps.
    pub snaps: bool,
}

impl Editor {
    /// Creates an editor for `draft`, with nothing to undo.
    pub fn new(draft: Draft) -> Self {
        let is_on_line = line::suits(&draft);
        Self {
            draft,
            unfinished: None,
            entries: Vec::new(),
            additions: Additions::default(),
            history: History::default(),
            selected: None,
            is_on_line,
            revision: 0,
            snaps: true,
        }
    }

    /// The scene as it is now, or as it last was valid.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The scene's text as typed.
    pub fn text(&self) -> &str {
        self.unfinished.as_ref().map_or(self.draft.text(), |(text, _)| text)
    }

    /// Why the text as typed is not a valid scene. Until it is, the tools refuse to change it.
    pub fn mistake(&self) -> Option<&Problem> {
        self.unfinished.as_ref().map(|(_, problem)| problem)
    }

    /// Goes back to the last valid text, as a step that can be undone.
    pub fn drop_mistake(&mut self) {
        self.commit(self.draft.clone(), None);
    }

    /// A counter that grows whenever the run must restart: when the scene changes, or other hand moves are restored.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Opens the scene in `text`. [`Editor::undo`] brings the present one back.
    pub fn open(&mut self, text: &str) -> Result<(), Problem> {
        self.open_with(text, Additions::default())
    }

    /// Like [`Editor::open`], for a scene that comes with additions.
    pub fn open_with(&mut self, text: &str, additions: Additions) -> Result<(), Problem> {
        if text.trim_start_matches('\u{feff}').trim().is_empty() {
            return Err(Problem::new("empty"));
        }
        let draft = Draft::open(text)?;
        if draft.text() != self.text() || additions != self.additions {
            self.history.remember(self.work(), None);
        }
        self.take_draft(draft);
        self.take_additions(additions);
        (self.selected, self.is_on_line) = (None, line::suits(&self.draft));
        Ok(())
    }

    /// The hand's moves, the instruments and any measured data.
    pub fn additions(&self) -> &Additions {
        &self.additions
    }

    /// Changes the additions, as an undo step. Consecutive changes with the same `gesture` share one step.
    pub fn change_additions<T>(
        &mut self,
        gesture: Option<&str>,
        change: impl FnOnce(&mut Additions) -> T,
    ) -> T {
        let mut changed = self.additions.clone();
        let outcome = change(&mut changed);
        if changed != self.additions {
            self.history.remember(self.work(), gesture);
            self.additions = changed;
        }
        outcome
    }

    /// Replaces the measured data, as a part of the step that has just been made.
    pub fn amend_data(&mut self, data: crate::Tracks) {
        self.additions.data = Some(data.into());
    }

    /// Records the hand's moves from `run`. Consecutive moves share one undo step, and clearing them is another.
    #[doc(hidden)]
    pub fn note_hand(&mut self, run: carom_draw::kit::Replay) {
        let gesture = run.has_hand_moves().then_some("hand");
        self.change_additions(gesture, |additions| additions.set_hand(run));
    }

    /// Replaces the text with what the user has typed, valid or not, and returns any [`Editor::mistake`].
    pub fn retype(&mut self, text: &str) -> Result<(), Problem> {
        if text != self.text() {
            let (gesture, is_new) = typing_gesture(self.text(), text);
            if is_new {
                self.end_gesture();
            }
            self.history.remember(self.work(), Some(gesture));
            self.take_text(text);
        }
        self.mistake().cloned().map_or(Ok(()), Err)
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
        self.history.undo(self.work()).into_iter().for_each(|version| self.revert(&version));
        Ok(())
    }

    /// Makes the last undone change again.
    pub fn redo(&mut self) -> Result<(), Problem> {
        self.history.redo(self.work()).into_iter().for_each(|version| self.revert(&version));
        Ok(())
    }

    /// The work as it is now.
    pub fn work(&self) -> Work {
        Work {
            text: self.text().to_owned(),
            last_valid: self.mistake().map(|_| self.draft.text().to_owned()),
            is_on_line: Some(self.is_on_line),
            additions: self.additions.clone(),
        }
    }

    /// Returns the work and its history, in the form that the browser stores across a reload.
    pub fn save(&self) -> Saved {
        let present = self.work();
        let [earlier, later] = self.history.stored(&present);
        let entries = self.entries.iter().map(|entry| (entry.path.clone(), entry.typed.clone())).collect();
        let (selected, snaps) = (self.selected.map(Part::id), Some(self.snaps));
        Saved { format: work::FORMAT, present, earlier, later, selected, entries, snaps, ..Saved::default() }
    }

    /// Restores what [`Editor::save`] returned, and applies the fields that were being typed in. If `saved` has no
    /// history, Undo leads back to the present work.
    pub fn restore(&mut self, saved: Saved, words: &Words) {
        if !(saved.earlier.is_empty() && saved.later.is_empty()) {
            self.history.restore_earlier(saved.earlier, &saved.present);
        } else if saved.present.text != self.text() || saved.present.additions != self.additions {
            self.history.remember(self.work(), None);
        }
        self.revert(&saved.present);
        self.select(saved.selected.as_deref().and_then(Part::with_id));
        self.snaps = saved.snaps.unwrap_or(self.snaps);
        saved.entries.iter().for_each(|(path, typed)| self.type_in(path, typed));
        self.hand_in_fields(words);
        if !saved.later.is_empty() {
            self.history.restore_later(saved.later, &saved.present);
        }
    }

    /// The scene's text in each version that Undo or Redo leads to.
    pub fn other_texts(&self) -> impl Iterator<Item = &str> {
        self.history.versions().map(Work::valid_text)
    }

    /// The part that the fields and the keys act on.
    pub fn selected(&self) -> Option<Part> {
        self.selected
    }

    /// Selects a part, or nothing if the scene has no such part.
    pub fn select(&mut self, part: Option<Part>) {
        self.end_gesture();
        if part != self.selected {
            self.entries.clear();
        }
        self.selected = part.filter(|&part| self.draft.has(part));
    }

    /// The parts to choose from, each with its name.
    pub fn parts(&self, words: &Words) -> Vec<(Part, String)> {
        let listed = self.draft.parts().filter(|&part| part.index < LISTED || Some(part) == self.selected);
        listed
            .chain(self.draft.sides())
            .map(|part| (part, part_label(part, &self.draft.name(part), words)))
            .collect()
    }

    /// The fields of the selected part.
    pub fn part_form(&self, words: &Words) -> Vec<Section> {
        self.selected.map_or_else(Vec::new, |part| self.forms(words).of_part(part))
    }

    /// The fields of the whole scene.
    pub fn world_form(&self, words: &Words) -> Vec<Section> {
        self.forms(words).of_world()
    }

    /// The fields of the scene's lesson. `answers` are those of [`Lesson::answers`](crate::Lesson::answers).
    pub fn lesson_form(&self, answers: &[Option<String>], words: &Words) -> Vec<Section> {
        self.forms(words).of_lesson(answers)
    }

    /// Moves the scene's slider with this index. One slide is undone as one step.
    pub fn slide(&mut self, slider: usize, value: f64) -> Result<(), Problem> {
        let Some(key) = slider_key(self.draft.world().scene(), slider) else { return Ok(()) };
        self.apply(&self.draft.assignments(&[(key, value.into())]), Some(&key.part.path(key.spec().name)))
    }

    /// Gives the field at `path` the value that someone `typed`.
    pub fn set(&mut self, path: &str, typed: &str, words: &Words) -> Result<(), Problem> {
        let mut others = self.entries.clone();
        others.retain(|entry| entry.path != path);
        self.set_alone(path, typed, words)?;
        // This change may have made room for a value that was refused.
        self.entries = others;
        self.hand_in_fields(words);
        Ok(())
    }

    /// Notes what a field holds while someone is typing in it.
    pub fn type_in(&mut self, path: &str, typed: &str) {
        self.entries.retain(|entry| entry.path != path);
        self.entries.push(Entry { path: path.to_owned(), typed: typed.to_owned(), refusal: None });
    }

    /// Applies every field that was typed in. A refused field keeps its text and shows the reason, until its value is
    /// accepted or the scene is changed by other means.
    pub fn hand_in_fields(&mut self, words: &Words) {
        // The field that was typed in last goes first, since its value may make room for the others.
        let mut refused = Vec::new();
        for mut entry in std::mem::take(&mut self.entries).into_iter().rev() {
            entry.refusal = self.set_alone(&entry.path, &entry.typed, words).err();
            self.end_gesture();
            if entry.refusal.is_some() {
                refused.push(entry);
            }
        }
        self.entries = refused;
    }

    /// Does what the advice under the field at `path` offers.
    pub fn follow_advice(&mut self, path: &str) -> Result<(), Problem> {
        self.apply(&advice::remedy(&self.draft, path), None)
    }

    /// Adds a part where `view`, a rectangle's two corners, has room for it, and selects it. A joint or a
    /// burst goes on the selected ball, if there is one.
    pub fn add(&mut self, kind: Kind, view: [DVec2; 2]) -> Result<(), Problem> {
        self.require_valid_text()?;
        let index = self.draft.count(kind);
        self.commit(new_part::added(&self.draft, kind, view, self.line_height(), self.selected)?, None);
        self.selected = Some(Part { kind, index });
        Ok(())
    }

    /// Adds a block, and selects it. Under gravity it rests on the selected ramp, or else on the last, or on the floor.
    pub fn add_block(&mut self, view: [DVec2; 2]) -> Result<(), Problem> {
        self.require_valid_text()?;
        let block = Part::ball(self.draft.count(Kind::Ball));
        self.commit(new_part::with_block(&self.draft, view, self.line_height(), self.selected)?, None);
        self.selected = Some(block);
        Ok(())
    }

    /// Leads the selected string over a pulley, and selects it. Without a string, it ties the selected ball to the nearest.
    pub fn add_pulley(&mut self) -> Result<(), Problem> {
        self.require_valid_text()?;
        let (draft, string) = pulleys::added(&self.draft, self.selected)?;
        self.commit(draft, None);
        self.selected = Some(string);
        Ok(())
    }

    /// Makes the selected string a rod between the same ends, or the selected rod a string.
    pub fn exchange_joint(&mut self) -> Result<(), Problem> {
        let joint =
            self.selected.filter(|part| part.kind != Kind::Spring).and_then(|part| self.draft.joint(part));
        let Some(joint) = joint else { return Ok(()) };
        if !self.draft.pulleys(joint.part).is_empty() {
            return Err(Problem::new("rod_over_pulley"));
        }
        let (kind, changes) = joining::exchange(&self.draft, joint);
        self.apply(&changes, None)?;
        self.selected = Some(Part { kind, index: self.draft.count(kind) - 1 });
        Ok(())
    }

    /// Deletes the selected part. Deleting a ball also deletes its joints, and removes it from its bursts.
    pub fn remove(&mut self) -> Result<(), Problem> {
        let removal = |part: Part| match part.side() {
            Some(side) => Change::Set(format!("/box/{}", side.name()), Value::Null),
            None => Change::Remove(part),
        };
        self.selected.map_or(Ok(()), |part| self.apply(&[removal(part)], None))?;
        self.selected = None;
        Ok(())
    }

    /// Adds a horizontal segment to the selected rail or gate if `is_longer`, and otherwise removes its last segment.
    pub fn resize_rail(&mut self, is_longer: bool) -> Result<(), Problem> {
        let Some(part) = self.selected.filter(|part| matches!(part.kind, Kind::Rail | Kind::Gate)) else {
            return Ok(());
        };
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

    /// If `is_on_line`, lines the balls up and removes gravity. Otherwise frees the balls and restores gravity.
    pub fn keep_on_line(&mut self, is_on_line: bool, view: [DVec2; 2]) -> Result<(), Problem> {
        self.require_valid_text()?;
        if is_on_line && !line::holds(&self.draft) {
            self.apply(&line::changes(&self.draft, view)?, None)?;
        }
        if !is_on_line && let Some(gravity) = self.gravity_before_line() {
            self.apply(&[Change::Set("/gravity".to_owned(), gravity)], None)?;
        }
        self.is_on_line = is_on_line && line::holds(&self.draft);
        Ok(())
    }

    /// Refuses while the text as typed is not valid, since a tool's change would replace it.
    pub fn require_valid_text(&self) -> Result<(), Problem> {
        self.mistake().map_or(Ok(()), |_| Err(Problem::new("unfinished")))
    }

    /// The gravity that the scene had before its balls were put on a line, if the undo history still has it.
    fn gravity_before_line(&self) -> Option<Value> {
        let scene = self.draft.world().scene();
        let before = self.history.earlier().find(|version| version.is_on_line != Some(true))?;
        let before = carom::Scene::parse(&before.text).ok()?;
        let was_taken = self.is_on_line && before.title == scene.title && before.gravity[1] != 0.0;
        was_taken.then(|| before.gravity.into())
    }

    pub(super) fn line_height(&self) -> Option<f64> {
        if self.is_on_line { Some(self.draft.world().scene().balls.first()?.position[1]) } else { None }
    }

    pub(crate) fn apply(&mut self, changes: &[Change], gesture: Option<&str>) -> Result<(), Problem> {
        self.require_valid_text()?;
        self.commit(self.draft.changed(changes)?, gesture);
        Ok(())
    }

    /// Adds a part and selects it, as the start of a `gesture` that is undone in one step.
    pub(super) fn add_in_gesture(
        &mut self,
        kind: Kind,
        entry: Value,
        gesture: &str,
    ) -> Result<Part, Problem> {
        let part = Part { kind, index: self.draft.count(kind) };
        self.apply(&[Change::Add(kind, entry)], Some(gesture))?;
        self.selected = Some(part);
        Ok(part)
    }

    fn set_alone(&mut self, path: &str, typed: &str, words: &Words) -> Result<(), Problem> {
        let (draft, typed) = (&self.draft, typed.trim());
        let changes = teaching_edits::changes(draft, path, typed, words)
            .or_else(|| joining::membership(draft, path, typed == "true"))
            .or_else(|| door::changes(draft, path, typed).map(Ok))
            .or_else(|| force::changes(draft, path, typed, words))
            .or_else(|| pulleys::changes(draft, path))
            .unwrap_or_else(|| typed::changes(draft, path, typed, words))?;
        let changes = springs::kept_relaxed(draft, changes);
        if changes.is_empty() { self.require_valid_text() } else { self.apply(&changes, Some(path)) }
    }

    fn forms<'a>(&'a self, words: &'a Words) -> Forms<'a> {
        Forms { draft: &self.draft, entries: &self.entries, is_on_line: self.is_on_line, words }
    }

    fn commit(&mut self, draft: Draft, gesture: Option<&str>) {
        if draft.text() != self.text() {
            self.history.remember(self.work(), gesture);
        }
        self.take_draft(draft);
    }

    fn revert(&mut self, version: &Work) {
        version.last_valid.iter().chain([&version.text]).for_each(|text| self.take_text(text));
        self.is_on_line = version
            .is_on_line
            .map_or_else(|| line::suits(&self.draft), |is_on| is_on && line::holds(&self.draft));
        self.take_additions(version.additions.clone());
    }

    fn take_additions(&mut self, additions: Additions) {
        self.revision += u64::from(additions.hand != self.additions.hand);
        self.additions = additions;
    }

    fn take_text(&mut self, text: &str) {
        self.entries.clear();
        match Draft::read(text) {
            Ok(draft) => self.take_draft(draft),
            Err(problem) => self.unfinished = Some((text.to_owned(), problem)),
        }
    }

    fn take_draft(&mut self, draft: Draft) {
        self.selected = self.selected.filter(|&part| draft.has(part));
        self.is_on_line &= line::holds(&draft);
        self.revision += u64::from(draft.text() != self.draft.text());
        // The hand's moves belong to the scene that they were made in.
        if self.additions.hand.has_hand_moves() && without_wording(&draft) != without_wording(&self.draft) {
            self.additions.hand = Default::default();
        }
        (self.draft, self.unfinished) = (draft, None);
        self.entries.clear();
    }
}

/// The scene without its wording and its looks, which make no difference to a run.
fn without_wording(draft: &Draft) -> carom::Scene {
    let mut scene = draft.world().scene().clone().without_looks();
    // A side that the hand has steered moves at the pace of the screen.
    scene.pace = draft.world().scene().pace;
    (scene.title, scene.description) = (None, None);
    scene
}
