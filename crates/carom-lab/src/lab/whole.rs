//! Holds the lab's parts, and keeps them in step as the scene changes and as the hand acts.

use carom::Error;
use carom_draw::Problem;
use carom_draw::kit::{Playable, Player, Replay};
use carom_draw::{Picture, Progress, Words};
use glam::DVec2;

use super::predictor::Predictor;
use super::recorder::Recorder;
use super::teacher::Teacher;
use super::trials::Trials;
use crate::bench::{Bench, Mode};
use crate::draft::Draft;
use crate::gallery::Gallery;

/// Everything that a lab holds. Each part guards its own data, and knows nothing of the lab.
#[derive(Debug)]
pub struct Lab {
    /// The work with its editor, the student's course through a lesson, and the view.
    pub bench: Bench,
    /// The run of the bench's scene, and the reader's language.
    pub player: Player,
    /// What has been measured in that run.
    pub recorder: Recorder,
    /// The question about an impact, if one is asked.
    pub predictor: Predictor,
    /// The notebook.
    pub trials: Trials,
    /// The tools of a lesson's author.
    pub teacher: Teacher,
    /// The built-in scenes.
    pub gallery: Gallery,
    /// The revisions of the editor and of the course from which the player's run was started.
    running: Option<[u64; 2]>,
    /// The run that came with a scene which has just been opened.
    opened_run: Option<Replay>,
}

impl Lab {
    /// A lab that runs `draft`.
    pub fn new(draft: Draft, words: Words) -> Self {
        let mut lab = Self {
            player: Player::new(draft.world().clone(), words),
            recorder: Recorder::new(draft.world()),
            bench: Bench::new(draft),
            predictor: Predictor::default(),
            trials: Trials::default(),
            teacher: Teacher::default(),
            gallery: Gallery::default(),
            running: None,
            opened_run: None,
        };
        lab.show_opened(false, None);
        lab.sync();
        lab
    }

    /// Switches to another language.
    pub fn set_words(&mut self, words: Words) {
        self.player.words = words;
        self.teacher.answers = None;
    }

    /// Restarts the run if the scene has changed, and returns whether it has. Call this after every edit. If a link was
    /// opened, the player may then need further steps to reach the link's time.
    pub fn sync(&mut self) -> bool {
        let bench = &mut self.bench;
        bench.course.follow(&bench.editor);
        let revisions = Some([bench.editor.revision(), bench.course.revision()]);
        if self.running == revisions {
            return false;
        }
        self.running = revisions;
        bench.follow_change(self.player.playback.start());
        self.player.load(bench.draft().world().clone());
        self.recorder.restart(bench.draft().world());
        self.predictor = Predictor::default();
        let run = self.opened_run.take().unwrap_or_else(|| bench.editor.additions().hand.clone());
        // A lesson's questions are about the run without the author's moves.
        if !bench.course.is_student() {
            self.player.playback.load(run);
        }
        true
    }

    /// Starts a drag of whatever is within `reach` of `pixel`, and returns whether anything is. If `is_building`, a
    /// part of the scene can be picked even while the view shows a run.
    pub fn take(&mut self, pixel: DVec2, reach: f64, is_building: bool) -> bool {
        let (bench, Player { stage, playback, .. }) = (&mut self.bench, &self.player);
        if is_building && matches!(bench.mode, Mode::Watch) {
            bench.take_from_run(stage, playback.world(), pixel, reach)
        } else {
            bench.take(stage, pixel, reach)
        }
    }

    /// Drags what was taken to `pixel`.
    pub fn drag(&mut self, pixel: DVec2) -> Result<(), Problem> {
        let (bench, Player { stage, playback, .. }) = (&mut self.bench, &self.player);
        if !bench.drag_instrument(stage, playback.world(), pixel) {
            if matches!(bench.mode, Mode::Build) {
                bench.editor.require_valid_text()?;
            }
            bench.drag(stage, pixel);
        }
        Ok(())
    }

    /// Call this when the editor has opened another scene. A lesson asks for the student's name unless `is_teaching`.
    pub(super) fn show_opened(&mut self, is_teaching: bool, run: Option<Replay>) {
        self.bench.course.set_reader(is_teaching, "");
        self.bench.course.follow(&self.bench.editor);
        self.bench.fit();
        (self.player.is_sliding, self.player.layers.ball) = (false, None);
        (self.teacher, self.running, self.opened_run) = (Teacher::default(), None, run);
    }

    /// Plays on to where the hand can act, so that the record misses nothing on the way.
    fn get_ready_to_act(&mut self) -> Result<(), Error> {
        // The hand is about to replace recorded moves. End their undo step, so that Undo can bring them back.
        if self.player.playback.is_replaying() {
            self.bench.editor.end_gesture();
        }
        self.player.playback.drop_future();
        while self.step()? == Progress::Working {}
        Ok(())
    }

    /// Makes the hand's moves part of the work, and forgets all that was known of the run after the present.
    fn note_hand(&mut self) {
        if !self.bench.course.is_student() {
            self.bench.editor.note_hand(self.player.playback.replay());
        }
        self.recorder.cut(&self.player.playback);
        self.predictor = Predictor::default();
    }
}

impl Playable for Lab {
    fn player(&mut self) -> &mut Player {
        &mut self.player
    }

    fn resize(&mut self, room: [f64; 2]) {
        self.bench.viewport.resize(room.into());
    }

    fn step(&mut self) -> Result<Progress, Error> {
        self.recorder.record.step(&mut self.player.playback)
    }

    fn act(&mut self, action: &dyn Fn(&mut Player) -> Result<(), Error>) -> Result<(), Error> {
        let outcome = self.get_ready_to_act().and_then(|()| action(&mut self.player));
        self.note_hand();
        outcome
    }

    fn reset(&mut self) {
        self.player.reset();
        self.note_hand();
    }

    fn slide(&mut self, slider: usize, value: f64) -> Result<(), String> {
        let Bench { course, editor, .. } = &mut self.bench;
        let outcome = if course.is_student() {
            course.slide(Some((slider, value)))
        } else {
            editor.slide(slider, value)
        };
        self.player.is_sliding = outcome.is_ok();
        outcome.map_err(|problem| problem.say(&self.player.words))
    }

    fn picture(&mut self, step: Option<usize>) -> Picture {
        let Self { bench, player, .. } = self;
        bench.viewport.follow(player.playback.world());
        player.stage = bench.frame(&player.stage, player.playback.world());
        match player.explanation.as_ref().zip(step) {
            // The lab's view has a fixed size, which an explanation must keep to.
            Some((series, step)) => series.picture(step, player.stage.size()),
            None => bench.picture(&player.stage, &player.playback, player.layers, &player.words),
        }
    }

    fn readout(&mut self) -> Vec<[String; 2]> {
        self.bench.course.visibility().readout(&self.player.playback, &self.player.words)
    }
}
