//! A world as text, and back.

use std::mem::take;
use std::sync::Arc;

use super::World;
use super::roster::Roster;
use super::schedule::ClosingDoor;
use crate::error::Error;
use crate::snapshot::{self, BallList, format::SavedWorld};

impl World {
    /// Everything needed to go on bit for bit, as text for [`World::resume`].
    pub fn snapshot(&self) -> String {
        snapshot::to_text(&self.saved())
    }

    /// Writes the text of [`World::snapshot`], without holding it in memory.
    pub fn write_snapshot(&self, mut out: impl std::io::Write) -> std::io::Result<()> {
        snapshot::write(&self.saved(), &mut out)
    }

    fn saved(&self) -> SavedWorld<BallList<'_>> {
        let (scene, view, changes) = (self.scene().clone(), self.view(), self.roster.changes());
        let mut saved = SavedWorld { scene, view, changes, ..snapshot::save_lazily(&self.engine) };
        let is_changed = self.schedule.made > 0
            || !self.schedule.closing.is_empty()
            || *self.settings != saved.scene.settings();
        if is_changed || saved.driving.is_some() {
            let driving = saved.driving.get_or_insert_default();
            (driving.settings, driving.changes_made) = ((*self.settings).clone(), self.schedule.made);
            driving.closing =
                self.schedule.closing.iter().map(|it| (it.door, it.since, it.next_look)).collect();
        }
        saved
    }

    /// Whether `text` is meant as a snapshot and not as a scene.
    pub fn is_snapshot(text: &str) -> bool {
        snapshot::is_snapshot(text)
    }

    /// Takes up a [`World::snapshot`]. One that was cut short or changed is refused.
    pub fn resume(snapshot: &str) -> Result<Self, Error> {
        Self::restore(snapshot::read(snapshot)?)
            .ok_or_else(|| snapshot::damaged("its parts do not fit together"))
    }

    fn restore(mut saved: SavedWorld) -> Option<Self> {
        let sides = saved.driving.as_ref().map_or(&[][..], |driving| &driving.sides);
        let balls = (0..saved.balls.len()).filter(|&index| sides.iter().all(|side| side.index != index));
        let radii = balls.clone().map(|index| saved.balls[index].0.0);
        let smallest =
            radii.chain(saved.smallest_radius.filter(|&radius| radius > 0.0)).fold(f64::INFINITY, f64::min);
        let count = balls.count();
        let roster =
            Roster::new(take(&mut saved.scene), saved.view).with_changes(take(&mut saved.changes), count)?;
        let settings = saved.driving.as_ref().map_or(&roster.scene, |driving| &driving.settings);
        let rules = settings.rules(smallest, &|which| sides.iter().any(|side| side.side == which));
        let engine = snapshot::restore(&saved, rules, &roster.materials(settings))?;
        let mut world = Self::assemble(roster, engine);
        let Some(driving) = saved.driving else { return Some(world) };
        let (scene, now) = (world.scene(), world.time());
        let fits = driving.settings.sides == scene.sides
            && driving.settings.obstacles().eq(scene.obstacles())
            && driving.changes_made <= scene.changes.len()
            && driving
                .closing
                .iter()
                .all(|&(door, since, _)| since <= now && scene.obstacles().any(|other| other == door));
        world.schedule.made = driving.changes_made;
        world.schedule.closing = driving
            .closing
            .into_iter()
            .map(|(door, since, next_look)| ClosingDoor { door, since, next_look })
            .collect();
        world.settings = Arc::new(driving.settings);
        fits.then_some(world)
    }
}
