//! Moves a whole piece of work between a lab and the browser's storage, a link or a file.
//!
//! Only the scene as it is written ever leaves the lab. A student's own version of it would show hidden values.

use carom::Scene;
use carom_draw::Problem;
use serde_json::Value;

use super::whole::Lab;
use crate::lesson::Lesson;
use crate::link::Setting;
use crate::work::Saved;

/// The work with its history, for the browser's storage.
pub fn save(lab: &Lab) -> Saved {
    let ball = lab.recorder.followed_ball.clone();
    Saved { ball, teaches: lab.bench.course.is_teaching(), ..lab.bench.editor.save() }
}

/// Restores work that [`save`] returned.
pub fn restore(lab: &mut Lab, saved: Saved) {
    let teaches = saved.teaches;
    lab.recorder.followed_ball.clone_from(&saved.ball);
    lab.bench.editor.restore(saved, &lab.player.words);
    lab.show_opened(teaches, None);
}

/// What a link for other people holds besides the scene. `view` is the state of the page's controls.
pub fn link_setting(lab: &Lab, mut view: Value) -> Setting {
    let additions = lab.bench.editor.additions();
    view["ball"] = lab.recorder.followed_ball.as_str().into();
    Setting {
        run: lab.player.playback.replay(),
        view,
        instruments: additions.instruments.clone(),
        data: additions.data.clone(),
        ..Setting::default()
    }
}

/// Like [`link_setting`], but adds the user's own trials and answers, so that they can continue elsewhere.
pub fn personal_setting(lab: &Lab, view: Value) -> Setting {
    let editor = &lab.bench.editor;
    Setting {
        typed: editor.mistake().map(|_| editor.text().to_owned()),
        notebook: Some(lab.trials.notebook.own_pages(&lab.bench)),
        answers: lab.bench.course.attempt().cloned(),
        ..link_setting(lab, view)
    }
}

/// Opens the scene in `text` with its `setting`, and returns the setting's `view`. If `keeps_lesson`, the present scene
/// stays, and work on a different lesson is refused.
pub fn open(lab: &mut Lab, text: &str, setting: Setting, keeps_lesson: bool) -> Result<Value, Problem> {
    let editor = &mut lab.bench.editor;
    if keeps_lesson && !has_same_lesson(editor.draft().world().scene(), text) {
        return Err(Problem::new("other_lesson"));
    }
    let text = if keeps_lesson { editor.draft().text() } else { text }.to_owned();
    editor.open_with(&text, setting.additions())?;
    if let Some(typed) = &setting.typed {
        // Ignore the error here: the lab's status reports what is wrong with the text.
        let _ = editor.retype(typed);
    }
    lab.recorder.followed_ball = setting.view["ball"].as_str().unwrap_or_default().to_owned();
    lab.trials.notebook.merge(setting.notebook.unwrap_or_default());
    lab.show_opened(false, Some(setting.run));
    if let Some(answers) = setting.answers {
        let name = answers.name.clone();
        lab.bench.course.merge(answers);
        // If the name is refused, the lesson asks for one.
        let _ = lab.bench.course.begin(&name);
    }
    Ok(setting.view)
}

/// Whether answers to the lesson in `text` fit the lesson of `scene`.
fn has_same_lesson(scene: &Scene, text: &str) -> bool {
    let other = Scene::parse(text).ok().and_then(|other| Lesson::of(&other).ok());
    other.zip(Lesson::of(scene).ok()).is_some_and(|(other, own)| own.fingerprint == other.fingerprint)
}
