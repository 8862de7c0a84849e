//! Which of a scene's results its reader has seen come about. Until then, a result would give the answer away.

use carom::Scene;
use carom::scene::SceneResult;

/// The results that have been seen. They stay so when the scene's values change, and then follow the sliders.
#[derive(Clone, Debug, Default)]
pub struct Watched {
    /// A scene with another title starts afresh.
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
