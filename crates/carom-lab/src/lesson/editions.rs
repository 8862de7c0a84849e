//! Earlier editions of a lesson, whose codes are still marked.

use std::sync::LazyLock;

use carom::Scene;

use super::plan::Lesson;

/// The built-in lessons whose values or questions have changed, as they were released. Never edit these files.
const RELEASED: [(&str, &str); 2] = [
    ("lesson-crossing", include_str!("../../scenes/released/lesson-crossing.toml")),
    ("lesson-gas", include_str!("../../scenes/released/lesson-gas.toml")),
];

/// Each released edition, paired with the fingerprint of the built-in lesson that replaced it.
static REPLACED: LazyLock<Vec<([u8; 3], Lesson)>> = LazyLock::new(|| {
    let lesson_in = |text: &str| Lesson::of(&Scene::parse(text).ok()?).ok();
    let replaced = |&(name, text): &(&str, &str)| {
        Some((lesson_in(Scene::built_in_source(name)?)?.fingerprint, lesson_in(text)?))
    };
    RELEASED.iter().filter_map(replaced).collect()
});

/// `lesson` itself and then, if it is built in, the other editions of it that were released.
pub fn with_released_editions(lesson: Lesson) -> impl Iterator<Item = Lesson> {
    let fingerprint = lesson.fingerprint;
    let released = REPLACED.iter().filter(move |(successor, _)| *successor == fingerprint);
    [lesson].into_iter().chain(released.map(|(_, edition)| edition.clone()))
}

/// Returns the lesson in `text` if it asks the same questions as `lesson`, even with another scene or other values. The
/// result has the tolerances and right choices of `lesson`, which the teacher may have corrected since.
pub fn earlier_edition(lesson: &Lesson, text: &str) -> Option<Lesson> {
    let mut scene = Scene::parse(text).ok()?;
    let steps = &mut scene.lesson.as_mut()?.steps;
    let questions: Vec<_> = steps.iter_mut().flat_map(|step| &mut step.questions).collect();
    if questions.len() != lesson.questions.len() {
        return None;
    }
    for (earlier, present) in questions.into_iter().zip(lesson.questions.iter().map(|each| &each.written)) {
        let is_alike = (&earlier.of, &earlier.when, earlier.comparison, earlier.choices.len())
            == (&present.of, &present.when, present.comparison, present.choices.len());
        if !is_alike {
            return None;
        }
        earlier.clone_from(present);
    }
    Lesson::of(&scene).ok()
}
