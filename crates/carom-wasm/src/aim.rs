//! Binds throwing a ball, and aiming a shot. A ball goes by its id.

use carom_draw::kit::{self, Aim};
use wasm_bindgen::prelude::*;

use crate::player::Player;

#[wasm_bindgen]
impl Player {
    pub fn isThrowable(&self) -> bool {
        self.playback().world().scene().throwable
    }

    pub fn hasCue(&self, ball: usize) -> bool {
        kit::has_cue(self.playback().world(), ball)
    }

    pub fn cueBall(&self) -> Option<usize> {
        kit::cue_ball(self.playback().world())
    }

    pub fn throwBall(&self, ball: usize, x: f64, y: f64) -> Result<(), JsError> {
        self.act(|player| player.playback.throw(ball, [x, y]))
    }

    /// The speed and the angle of the shot that is being aimed, or an empty list.
    pub fn aim(&self) -> Vec<f64> {
        self.playback().aim.map_or(Vec::new(), |aim| vec![aim.speed, aim.degrees])
    }

    pub fn beginAim(&self, ball: usize) {
        let mut playback = self.playback();
        playback.aim = Aim::first(playback.world(), ball);
    }

    /// Aims `ball` with a cue that is pulled back to this point, in metres.
    pub fn pullCue(&self, ball: usize, x: f64, y: f64) {
        let mut playback = self.playback();
        playback.aim = Aim::pulled_to(playback.world(), ball, [x, y].into());
    }

    pub fn nudgeAim(&self, degrees: f64, speed_steps: f64) {
        let mut playback = self.playback();
        playback.aim = playback.aim.map(|aim| aim.nudged(playback.world(), degrees, speed_steps));
    }

    pub fn cancelAim(&self) {
        self.playback().aim = None;
    }

    /// Makes the shot that is being aimed.
    pub fn shoot(&self) -> Result<(), JsError> {
        let aim = self.playback().aim.take();
        aim.map_or(Ok(()), |aim| self.throwBall(aim.ball, aim.velocity().x, aim.velocity().y))
    }
}
