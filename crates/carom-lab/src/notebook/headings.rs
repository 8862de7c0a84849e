//! A page's title and headings in the reader's language, whichever language its trials were recorded in.

use carom::Scene;
use carom::scene::keys::Key;
use carom_draw::Words;
use carom_draw::kit::Controls;
use carom_draw::reading::Reading;

use super::trial::{PRESSURE, present, result_columns, setting_label, usual_results};
use super::{CONTROL, Page, student_of};
use crate::gallery::Gallery;

impl Page {
    /// A scene with nothing but the title that the page is named after.
    fn titled_scene(&self) -> Scene {
        let mut scene = Scene::default();
        scene.title = self.scene.lines().next().map(String::from).filter(|title| !title.is_empty());
        scene
    }

    pub(super) fn title(&self, gallery: &Gallery, words: &Words) -> String {
        let title = gallery.card(&self.titled_scene(), words).title;
        student_of(&self.scene).map_or(title.clone(), |student| format!("{title} · {student}"))
    }

    /// Translates the page's headings into the reader's language. A column that the scene has lost keeps its heading.
    pub fn translated(mut self, gallery: &Gallery, words: &Words) -> Self {
        let scene = match gallery.original_of(&self.titled_scene()) {
            Some((_, original)) if self.text.is_empty() => original.clone(),
            _ => Scene::parse(&self.text).unwrap_or_default(),
        };
        let results = result_labels(&scene, words);
        for column in &mut self.columns {
            let label = if column.is_result {
                let of_instrument = || words.find(&format!("tool.{}.reading", column.key)).map(String::from);
                let own = results.iter().find(|[key, _]| *key == column.key);
                own.map(|[_, label]| label.clone()).or_else(of_instrument)
            } else if let Some(key) = column.key.strip_prefix(CONTROL) {
                Controls::label_of(key, &scene, words)
            } else {
                Key::numeric(&column.key, &scene).map(|parameter| setting_label(parameter, &scene, words))
            };
            if let Some(label) = label {
                column.label = label;
            }
        }
        self
    }
}

/// The key and the label of each result that a trial of `scene` can have.
fn result_labels(scene: &Scene, words: &Words) -> Vec<[String; 2]> {
    let mut labels = vec![[PRESSURE.to_owned(), words.get("gas.recent_pressure").to_owned()]];
    let own = scene.results.iter().filter_map(|result| Reading::of_result(result, scene, words).ok());
    for (reading, label) in own.chain(usual_results(scene, words)).chain(present("time", scene, words)) {
        labels.extend(result_columns(reading, &label, scene));
    }
    labels
}
