//! Keeps scenes that Carom 0.1 stored running as they did, although the rule for materials has changed.
//!
//! In 0.1, a body without its own material value took the scene's, so a higher value on the other body had no effect.
//! Today a scene gets that behaviour with `inherit_materials = true`.

use super::ball::Ball;
use super::definition::Scene;
use super::keys::{Kind, MATERIALS};

/// Updates the text of a scene that Carom 0.1 stored in a link, a page or a browser, so that it runs as it did then.
/// Adds `inherit_materials = true` if that makes a difference, and otherwise returns the text unchanged.
///
/// To tell whether two scenes are the same lesson, compare them with [`Scene::inherit_materials`] cleared.
///
/// ```
/// let stored = "restitution = 0.5\nball = [{ position = [0, 0], radius = 1, restitution = 0.9 }]";
/// assert!(carom::Scene::parse(&carom::scene::keep_earlier_materials(stored))?.inherit_materials);
/// # Ok::<(), carom::Error>(())
/// ```
pub fn keep_earlier_materials(text: &str) -> String {
    if !Scene::parse(text).is_ok_and(|scene| !scene.inherit_materials && scene.depends_on_inheritance(&[])) {
        return text.to_owned();
    }
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().strip_prefix('{') {
        Some(json) => format!("{{\"inherit_materials\": true, {json}"),
        None => format!("inherit_materials = true\n{text}"),
    }
}

impl Scene {
    /// Whether `inherit_materials` could affect the run: a body has a material value above the scene's, or a change,
    /// slider or lesson could cause that. `added` are the balls that were added during the run.
    pub(crate) fn depends_on_inheritance(&self, added: &[Ball]) -> bool {
        let (scenes, varied) = (self.own_values(), self.varied_keys());
        let bodies = Kind::ALL.iter().filter(|kind| kind.is_solid()).flat_map(|kind| kind.parts(self));
        let stated: Vec<_> = bodies
            .map(|part| self.stated_values_of(part))
            .chain(added.iter().map(Ball::stated_values))
            .collect();
        (0..MATERIALS.len()).any(|key| {
            let highest = stated.iter().filter_map(|values| values[key]).reduce(f64::max);
            let of_a_body = format!(".{}", MATERIALS[key]);
            highest.is_some_and(|highest| highest > scenes[key] || varied.contains(&MATERIALS[key]))
                || varied.iter().any(|varied| varied.ends_with(&of_a_body))
        })
    }

    fn varied_keys(&self) -> Vec<&str> {
        let mut keys: Vec<&str> = self.sliders.iter().map(|slider| &*slider.key).collect();
        keys.extend(self.changes.iter().flat_map(|change| &change.set).map(|(key, _)| &**key));
        if let Some(lesson) = &self.lesson {
            keys.extend(lesson.values.iter().map(|value| &*value.key));
            keys.extend(lesson.steps.iter().flat_map(|step| &step.set).map(|(key, _)| &**key));
        }
        keys
    }
}
