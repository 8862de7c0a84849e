//! The facts about a lab that decide which controls its page shows.

use carom_draw::kit::TemperatureUnit;
use serde::Serialize;

use super::whole::Lab;
use crate::gallery::Card;

/// The scene's heading, the editor's switches, and what a lesson allows.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    card: Card,
    /// Why the text as typed is not a valid scene.
    mistake: Option<Mistake>,
    has_overlap: bool,
    can_undo: bool,
    can_redo: bool,
    is_on_line: bool,
    snaps: bool,
    /// The name of the ball that graphs follow, if one is chosen.
    followed: String,
    has_lesson: bool,
    /// Whether the lesson is shown as a student has it.
    is_student: bool,
    /// Whether the scene is the students' copy of a lesson.
    is_handout: bool,
    hides_values: bool,
    /// Whether the run must stay at its start, until the student has begun or has answered.
    is_waiting: bool,
    /// Whether energies, momenta and forces may be shown. They could give away a lesson's hidden value.
    shows_dynamics: bool,
    shows_velocities: bool,
    /// Whether temperatures are in kelvin, which calls for a note on two dimensions.
    is_in_kelvin: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Mistake {
    message: String,
    line: Option<usize>,
}

impl Status {
    /// The status of `lab` as it is now.
    pub fn of(lab: &Lab) -> Self {
        let (editor, course, words) = (&lab.bench.editor, &lab.bench.course, &lab.player.words);
        let (scene, visibility) = (editor.draft().world().scene(), course.visibility());
        let [can_undo, can_redo] = editor.can_undo_and_redo();
        Self {
            card: lab.gallery.card(scene, words),
            mistake: editor.mistake().map(|cause| Mistake { message: cause.say(words), line: cause.line() }),
            has_overlap: !lab.bench.draft().warnings().is_empty(),
            can_undo,
            can_redo,
            is_on_line: editor.is_on_line(),
            snaps: editor.snaps,
            followed: lab.recorder.followed_ball.clone(),
            has_lesson: scene.lesson.is_some(),
            is_student: course.is_student(),
            is_handout: scene.lesson.as_ref().is_some_and(|lesson| lesson.handout),
            hides_values: visibility.hides_values(),
            is_waiting: course.is_waiting(),
            shows_dynamics: visibility.shows_dynamics,
            shows_velocities: visibility.shows_velocities,
            is_in_kelvin: TemperatureUnit::of(scene) == TemperatureUnit::Kelvin,
        }
    }
}
