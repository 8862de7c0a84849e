//! An SVG that moves without a script.
//!
//! Between events a coordinate is a quadratic in time, and a quadratic is a cubic Bézier curve. So each
//! flight is one SMIL key spline, which is the true parabola at any frame rate.

mod balls;
mod fixtures;
mod joints;
mod smil;
mod track;

use carom::World;

use self::balls::BallTracks;
use self::fixtures::Fixtures;
use self::joints::JointHistory;
use self::smil::Smil;
use crate::ink::Theme;
use crate::obstacle::Obstacle;
use crate::stage::Stage;
use crate::svg;
use crate::words::Words;

/// Everything that moves or changes in a run.
#[derive(Debug)]
pub struct Animation {
    stage: Stage,
    balls: Vec<BallTracks>,
    joints: JointHistory,
    fixtures: Fixtures,
    /// The simulated times at which the animation starts and ends.
    span: [f64; 2],
}

impl Animation {
    /// Creates an animation from the present time of `world` to the time `end`, which must be later.
    pub fn new(stage: Stage, world: &World, end: f64) -> Self {
        let (balls, joints) = (vec![BallTracks::default(); world.ball_count()], JointHistory::new(world));
        let mut animation =
            Self { stage, balls, joints, fixtures: Fixtures::default(), span: [world.time(), end] };
        animation.observe(world);
        animation
    }

    /// Records any new paths in `world`. Call this after every event, and at the end.
    pub fn observe(&mut self, world: &World) {
        self.joints.observe(world);
        self.fixtures.observe(&self.stage, world);
        for (ball, tracks) in world.iter_balls().zip(&mut self.balls) {
            tracks.observe(world, &ball, self.stage.camera(), self.span);
        }
    }

    /// How many segments of motion there are so far. The file takes about 50 bytes for each.
    pub fn legs(&self) -> usize {
        let of_balls = self.balls.iter().flat_map(|ball| ball.axes.iter().chain([&ball.angle]));
        let of_sides = self.fixtures.sides.iter().map(|(_, track)| track);
        of_balls.chain(of_sides).map(|track| track.segments.len()).sum()
    }

    /// A whole SVG file that plays in a loop, at `speed` times real time.
    pub fn to_svg(&self, world: &World, speed: f64, theme: Theme, title: &str, words: &Words) -> String {
        let (stage, [start, end]) = (&self.stage, self.span);
        let smil = Smil { start, end, seconds: (end - start) / speed, theme, size: stage.size().into() };
        let mut background = stage.background(world, words);
        for body in Obstacle::bodies(world.settings()).filter(|body| !stage.drives.doors.contains(body)) {
            stage.draw_obstacle(&mut background, world, body);
        }
        let [under_balls, over_balls] = self.joints.to_svg(stage, world, &self.balls, smil, words);
        let mut markup = self.fixtures.to_svg(stage, world, smil, words) + &under_balls;
        for ((ball, state), tracks) in world.iter_balls().enumerate().zip(&self.balls) {
            markup += &tracks.to_svg(stage, world, ball, &state, smil);
        }
        markup += &over_balls;
        markup += &smil.still(|builder| stage.ball_painter(world).draw_key(builder, words));
        svg::document(&background.finish(), theme, title, &markup)
    }
}
