//! The run: the scene and the hand's actions, played and recorded.

use carom_draw::kit::Controls;
use carom_draw::{Playback, Stage};
use carom_lab::{Record, Results};
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, Progress};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// Gives `player` the scene, if that has changed. Returns whether it has. The player may then have a way
    /// to go, to where the run of a link stood.
    pub fn sync(&mut self, player: &mut Player) -> bool {
        self.bench.course.follow(&self.bench.editor);
        let revisions = Some([self.bench.editor.revision(), self.bench.course.revision()]);
        if self.running == revisions && self.opened_run.is_none() {
            return false;
        }
        self.running = revisions;
        self.renew_results();
        self.bench.follow_change(player.playback.start());
        let world = self.draft().world().clone();
        let run = self.opened_run.take().unwrap_or_else(|| self.bench.editor.additions().hand.clone());
        self.record = Record::of_ball(&world, &self.followed).unwrap_or_else(|_| {
            self.followed.clear();
            Record::new(&world)
        });
        player.stage = Stage::new(&world, self.bench.viewport.size().x).colored(player.coloring);
        player.controls = Controls::new(&world, player.control_kinds.as_deref()).unwrap_or_default();
        player.playback = Playback::new(world);
        // A student's run is the one that the questions are about.
        if !self.bench.course.is_student() {
            player.playback.load(run);
        }
        self.predicted = None;
        true
    }

    pub fn step(&mut self, player: &mut Player) -> Result<Progress, JsError> {
        Ok(self.record.step(&mut player.playback)?.into())
    }

    #[wasm_bindgen(js_name = isAtStart)]
    pub fn is_at_start(&self, player: &Player) -> bool {
        player.playback.rank() == Default::default()
    }

    /// Call this before the hand acts, so that the record misses nothing on the way to where it can.
    #[wasm_bindgen(js_name = getReadyToAct)]
    pub fn get_ready_to_act(&mut self, player: &mut Player) -> Result<(), JsError> {
        // The moves that are about to be replaced stay within reach of Undo.
        if player.playback.is_replaying() {
            self.bench.editor.end_gesture();
        }
        player.playback.drop_future();
        while matches!(self.step(player)?, Progress::Working) {}
        Ok(())
    }

    /// Call this when the hand has acted, or the run was reset.
    pub fn cut(&mut self, player: &Player) {
        if !self.bench.course.is_student() {
            self.bench.editor.note_hand(player.playback.replay());
        }
        self.record.cut(&player.playback);
        self.renew_results();
        self.predicted = None;
    }

    /// Starts the record anew, for this ball. The player then has the run to do again.
    pub fn follow(&mut self, player: &mut Player, name: &str) -> Result<(), JsError> {
        self.record = self.worded(Record::of_ball(player.playback.start(), name))?;
        self.followed = name.trim().to_owned();
        player.playback.run_again();
        Ok(())
    }

    pub fn loudness(&mut self) -> f64 {
        self.record.take_loudness()
    }
}

impl Lab {
    fn renew_results(&mut self) {
        (self.results, self.results_revision) = (Results::quick(), self.results_revision.wrapping_add(1));
    }
}
