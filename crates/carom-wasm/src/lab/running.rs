//! The run: the scene and the hand's actions, played and recorded.

use carom::Scene;
use carom_draw::kit::Controls;
use carom_draw::{Playback, Stage};
use carom_lab::{Record, Results};
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, Progress};

/// How many scenes' runs are kept for Undo.
const EARLIER_RUNS: usize = 16;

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
        self.remember_run(&player.playback);
        let world = self.draft().world().clone();
        let earlier = self.earlier_runs.iter().find(|(scene, _)| *scene == without_wording(world.scene()));
        let run = self.opened_run.take().or(earlier.map(|(_, run)| run.clone()));
        self.record = Record::of_ball(&world, &self.followed).unwrap_or_else(|_| {
            self.followed.clear();
            Record::new(&world)
        });
        player.stage = Stage::new(&world, self.bench.viewport.size().x).colored(player.coloring);
        player.controls = Controls::new(&world, player.control_kinds.as_deref()).unwrap_or_default();
        player.playback = Playback::new(world);
        player.playback.load(run.filter(|_| !self.bench.course.is_waiting()).unwrap_or_default());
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
        player.playback.drop_future();
        while matches!(self.step(player)?, Progress::Working) {}
        Ok(())
    }

    /// Call this when the hand has acted, or the run was reset.
    pub fn cut(&mut self, player: &Player) {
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

    fn remember_run(&mut self, playback: &Playback) {
        let (scene, run) = (without_wording(playback.start().scene()), playback.replay().rewound());
        self.earlier_runs.retain(|(earlier, _)| *earlier != scene);
        if run.has_hand_moves() {
            self.earlier_runs.insert(0, (scene, run));
            self.earlier_runs.truncate(EARLIER_RUNS);
        }
    }
}

/// A new title or description leaves the run as it is.
fn without_wording(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    (scene.title, scene.description) = (None, None);
    scene
}
