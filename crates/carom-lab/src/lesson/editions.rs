//! Earlier editions of a lesson, whose codes are still marked.

use std::sync::LazyLock;

use carom::Scene;

use super::plan::Lesson;

/// The built-in lessons whose values or questions have changed, as they were released. Never edit these files.
const RELEASED: [(&str, &str); 2] = [
    ("lesson-crossing", include_str!("../../scenes/released/lesson-crossing.toml")),
    ("lesson-gas", include_str!("../../scenes/released/lesson-gas.toml")),
];

/// Each of those, after the fingerprint of the lesson that has taken its place.
static REPLACED: LazyLock<Vec<([u8; 3], Lesson)>> = LazyLock::new(|| {
    let lesson_in = |text: &str| Lesson::of(&Scene::parse(text).ok()?).ok();
    let replaced = |&(name, text): &(&str, &str)| {
        Some((lesson_in(Scene::built_in_source(name)?)?.fingerprint, lesson_in(text)?))
    };
    RELEASED.iter().filter_map(replaced).collect()
});

impl Lesson {
    /// If this is a built-in lesson, the other editions of it that were released.
    pub(super) fn released_editions(&self) -> Vec<Self> {
        let own = REPLACED.iter().filter(|(successor, _)| *successor == self.fingerprint);
        own.map(|(_, edition)| edition.clone()).collect()
    }

    /// The lesson in `text`, if it asks what this one asks, of whatever scene and values. It takes this one's
    /// tolerances and right choices, which the teacher may have mended since.
    pub(super) fn earlier_edition(&self, text: &str) -> Option<Self> {
        let mut scene = Scene::parse(text).ok()?;
        let steps = &mut scene.lesson.as_mut()?.steps;
        let questions: Vec<_> = steps.iter_mut().flat_map(|step| &mut step.questions).collect();
        if questions.len() != self.questions.len() {
            return None;
        }
        for (earlier, present) in questions.into_iter().zip(self.questions.iter().map(|each| &each.written)) {
            let is_alike = (&earlier.of, &earlier.when, earlier.comparison, earlier.choices.len())
                == (&present.of, &present.when, present.comparison, present.choices.len());
            if !is_alike {
                return None;
            }
            earlier.clone_from(present);
        }
        Self::of(&scene).ok()
    }
}
