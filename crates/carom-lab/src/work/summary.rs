//! What tells one piece of work from another in the list of recent scenes.

use carom::Scene;
use carom_draw::Words;
use carom_draw::kit::{key_label, offered_keys, slider_key, with_unit};
use carom_draw::numbers::named_value;
use glam::DVec2;
use serde::Serialize;

use super::{Additions, Work};
use crate::gallery::Gallery;

/// The most changed values that a summary lists.
const LISTED: usize = 3;
/// A ball that is off by less than this share of its radius has not been moved.
const ROUNDING: f64 = 1e-9;

/// A [`Work`] in a few words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WorkSummary {
    /// The scene's title.
    pub title: String,
    /// How the scene differs from the gallery's scene of that title, and what was added to it.
    pub details: String,
}

impl Work {
    /// Whether the work is more than a scene of the gallery with its sliders moved.
    pub fn is_own(&self, gallery: &Gallery) -> bool {
        let Ok(scene) = Scene::parse(&self.text) else { return true };
        let Some((text, original)) = gallery.original_of(&scene) else { return true };
        let mut slid = original.clone();
        for parameter in (0..original.sliders.len()).filter_map(|index| slider_key(original, index)) {
            if !parameter.get(&scene).is_null() {
                _ = parameter.set(&mut slid, parameter.get(&scene));
            }
            // The text stores a speed or an angle as a rounded velocity or rounded points, so copy those.
            if parameter.is_derived() && !parameter.get(&scene).is_null() {
                _ = parameter.whole().set(&mut slid, parameter.whole().get(&scene));
            }
        }
        // So does it store the position of a ball that has followed a length or an angle.
        for (ball, own) in slid.balls.iter_mut().zip(&scene.balls) {
            if DVec2::from(ball.position).distance(own.position.into()) < ROUNDING * ball.radius {
                ball.position = own.position;
            }
        }
        slid != scene || comments(&self.text) != comments(text) || self.additions != Additions::default()
    }

    /// The work in a few words of the reader's language.
    pub fn summary(&self, gallery: &Gallery, words: &Words) -> WorkSummary {
        let scene = Scene::parse(self.valid_text()).unwrap_or_default();
        let original = gallery.original_of(&scene).map(|(_, original)| original);
        let mut details = original.map_or(Vec::new(), |original| changed_values(&scene, original, words));
        let counts = part_counts(&scene);
        for (index, (key, count)) in counts.into_iter().enumerate() {
            if count != original.map_or(0, |original| part_counts(original)[index].1) {
                details.push(words.say(key, &[("count", &count.to_string())]));
            }
        }
        let Additions { hand, instruments, data } = &self.additions;
        let marks = [
            ("work.has_hand", hand.has_hand_moves()),
            ("work.has_instruments", !instruments.is_empty()),
            ("work.has_data", data.is_some()),
            ("work.has_mistake", self.last_valid.is_some()),
        ];
        details.extend(marks.iter().filter(|mark| mark.1).map(|mark| words.get(mark.0).to_owned()));
        WorkSummary { title: gallery.card(&scene, words).title, details: details.join(" · ") }
    }
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once('#')?.1)).collect()
}

fn changed_values(scene: &Scene, original: &Scene, words: &Words) -> Vec<String> {
    let mut changed = Vec::new();
    let of_original = offered_keys(original);
    for parameter in offered_keys(scene) {
        let value = parameter.get(scene).as_f64();
        if let Some(number) = value
            && !parameter.is_derived()
            && of_original.contains(&parameter)
            && value != parameter.number(original)
        {
            let value = with_unit(&words.number(number), parameter.unit);
            changed.push(named_value(&key_label(parameter, scene, words), &value, words));
        }
    }
    changed.truncate(LISTED);
    changed
}

/// The numbers of balls, obstacles and joints, each with the key of its wording.
fn part_counts(scene: &Scene) -> [(&'static str, usize); 3] {
    let filled: usize = scene.fills.iter().filter_map(|fill| fill.count).sum();
    [
        ("work.count_balls", scene.balls.len() + filled),
        ("work.count_obstacles", scene.obstacles().count()),
        ("work.count_joints", scene.strings.len() + scene.rods.len() + scene.springs.len()),
    ]
}
