//! Tracks which results the reader has seen happen in a run. Showing one earlier would give the answer away.

use carom::Scene;
use carom::scene::SceneResult;

/// The results that have been seen. They stay visible when the scene's values change, and so follow the sliders.
#[derive(Clone, Debug, Default)]
pub struct Watched {
    /// The title of the scene that `results` belong to. A scene with another title starts afresh.
    title: Option<String>,
    results: Vec<SceneResult>,
}

impl Watched {
    pub(super) fn has(&self, scene: &Scene, result: &SceneResult) -> bool {
        self.title == scene.title && self.results.contains(result)
    }

    pub(super) fn add(&mut self, scene: &Scene, result: &SceneResult) {
        if self.title != scene.title {
            *self = Self { title: scene.title.clone(), results: Vec::new() };
        }
        self.results.push(result.clone());
    }
}
