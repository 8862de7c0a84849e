//! Values that a page's script has set while the run went on. They outlast the run: the next one starts with them.

use std::sync::Arc;

use carom::{Scene, World};

use super::Playback;
use super::replay::Action;

#[derive(Clone, Debug)]
pub struct Revision {
    /// The run's scene, with the values that were set.
    scene: Scene,
    /// The keys of those values.
    keys: Vec<String>,
}

/// Tells one course of a run from another. It is new after each action of the hand, so whatever was worked out ahead of
/// the run can be kept for as long as this stays equal.
#[derive(Clone, Debug, Default)]
pub struct Course(Arc<()>);

impl PartialEq for Course {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Playback {
    /// Notes that `key` was set in this run, and that the next run is to start from `scene`.
    pub(crate) fn revise(&mut self, key: &str, scene: Scene) {
        let mut keys = self.revision.take().map_or_else(Vec::new, |revision| revision.keys);
        if !keys.iter().any(|known| known == key) {
            keys.push(key.to_owned());
        }
        self.revision = Some(Revision { scene, keys });
    }

    /// The scene that the next run starts from.
    pub(crate) fn next_scene(&self) -> &Scene {
        self.revision.as_ref().map_or(self.start().scene(), |revision| &revision.scene)
    }

    /// The start of the next run, if that differs from the start of this one.
    pub(crate) fn revised_start(&self) -> Option<World> {
        World::new(&self.revision.as_ref()?.scene).ok()
    }

    /// Whether a script has set values in this run, and the reader has changed nothing.
    pub(crate) fn is_only_revised(&self) -> bool {
        let Some(revision) = &self.revision else { return false };
        self.actions(true).iter().all(|(_, action)| match action {
            Action::Set(key, _) => revision.keys.contains(key),
            other => *other == Action::Release,
        })
    }

    pub(crate) fn course(&self) -> &Course {
        &self.course
    }
}
