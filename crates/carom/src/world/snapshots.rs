//! Saves a world as text, and restores it.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use super::World;
use super::roster::Roster;
use crate::error::Error;
use crate::model::Body;
use crate::snapshot::{self, BallList, format::SavedWorld};

impl World {
    /// Returns the world's whole state as text, from which [`World::resume`] continues with bit-identical results.
    /// Every later release of Carom opens it.
    ///
    /// ```
    /// let mut world = carom::World::from_text("ball = [{ position = [0, 0], velocity = [1, 0], radius = 1 }]")?;
    /// world.advance_to(1.0)?;
    /// let mut resumed = carom::World::resume(&world.snapshot())?;
    /// resumed.advance_to(3.0)?;
    /// assert_eq!(resumed.balls()[0].position, [3.0, 0.0]);
    /// # Ok::<(), carom::Error>(())
    /// ```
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
        let (changes_made, closing) =
            (self.schedule.changes_made, Vec::from_iter(self.schedule.waiting_doors()));
        let is_changed = changes_made > 0 || !closing.is_empty() || *self.settings != saved.scene.settings();
        if is_changed || saved.driving.is_some() {
            let driving = saved.driving.get_or_insert_default();
            (driving.settings, driving.changes_made, driving.closing) =
                ((*self.settings).clone(), changes_made, closing);
        }
        if !self.schedule.taps.is_empty() {
            saved.machines.get_or_insert_default().taps = self.schedule.taps.clone();
        }
        saved
    }

    /// Whether `text` is meant as a snapshot and not as a scene.
    pub fn is_snapshot(text: &str) -> bool {
        let inside = text.trim_start().strip_prefix('{');
        inside.is_some_and(|rest| rest.trim_start().starts_with("\"carom_snapshot\""))
    }

    /// Restores a world from the text of a [`World::snapshot`]. A truncated or altered snapshot is refused.
    pub fn resume(snapshot: &str) -> Result<Self, Error> {
        Self::restore(snapshot::read(snapshot)?)
            .ok_or_else(|| snapshot::damaged("its parts do not fit together"))
    }

    fn restore(mut saved: SavedWorld) -> Option<Self> {
        let sides = saved.driving.as_ref().map_or(&[][..], |driving| &driving.sides);
        let balls = (0..saved.balls.len()).filter(|&index| sides.iter().all(|side| side.index != index));
        let (travels, has_grown, taps) = saved
            .machines
            .as_ref()
            .map_or_else(Default::default, |it| (it.travels.clone(), it.growth.is_some(), it.taps.clone()));
        // A ball that came after some growth has a first radius that it never had.
        let radii = balls.clone().filter(|_| !has_grown).map(|index| saved.balls[index].0.0);
        let smallest =
            radii.chain(saved.smallest_radius.filter(|&radius| radius > 0.0)).fold(f64::INFINITY, f64::min);
        let count = balls.count();
        let roster =
            Roster::new(take(&mut saved.scene), saved.view).with_changes(take(&mut saved.changes), count)?;
        let settings = saved.driving.as_ref().map_or(&roster.scene, |driving| &driving.settings);
        let rules = settings.rules(
            &roster.scene.strings,
            smallest,
            &|which| sides.iter().any(|side| side.side == which),
            &travels,
        );
        let now = saved.time[0];
        let taps_fit = taps.len() == roster.scene.sources.len()
            && taps.iter().all(|tap| tap.next.is_none_or(|next| next >= now) && tap.given < u64::MAX / 2);
        if !taps_fit || rules.fixtures.travels() != travels {
            return None;
        }
        let engine = snapshot::restore(&saved, rules, &roster.materials(settings))?;
        let Some(driving) = saved.driving else { return Some(Self::assemble(roster, engine, 0, &[], taps)) };
        let world = Self::assemble(roster, engine, driving.changes_made, &driving.closing, taps);
        let (scene, now) = (world.scene(), world.time());
        let obstacles: BTreeSet<Body> = scene.obstacles().collect();
        let fits = driving.settings.sides == scene.sides
            && driving.settings.obstacles().eq(scene.obstacles())
            && driving.settings.sources.len() == scene.sources.len()
            && driving.changes_made <= scene.changes.len()
            && driving.closing.iter().all(|&(door, since, _)| since <= now && obstacles.contains(&door));
        fits.then(|| Self { settings: Arc::new(driving.settings), ..world })
    }
}
