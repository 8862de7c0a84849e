//! An SVG that moves without a script.
//!
//! Between events a coordinate is a quadratic in time, and a quadratic is a cubic Bézier curve. So each
//! flight is one SMIL key spline, which is the true parabola at any frame rate. A path that a spring, an attractor or
//! drag bends is made of short parabolas.

mod balls;
mod curves;
mod fixtures;
mod joints;
mod shading;
mod smil;
mod track;

use carom::{Error, Goal, Stop, World};

use self::balls::BallTracks;
use self::curves::Sampling;
use self::fixtures::Fixtures;
use self::joints::JointHistory;
use self::shading::Shading;
use self::smil::Smil;
use crate::ball_style::FEW;
use crate::block_style::support_normals;
use crate::contents::{applied_force, has_blocks};
use crate::ink::Theme;
use crate::obstacle::Obstacle;
use crate::stage::{Stage, with_applied_arrows};
use crate::svg;
use crate::words::Words;

/// Everything that moves or changes in a run.
#[derive(Debug)]
pub struct Animation {
    stage: Stage,
    balls: Vec<BallTracks>,
    joints: JointHistory,
    fixtures: Fixtures,
    shading: Shading,
    /// The simulated times at which the animation starts and ends.
    span: [f64; 2],
    /// How often the balls are sampled, if their paths are not parabolas.
    sampling: Option<Sampling>,
    /// The time and the count of impacts at the last observation.
    observed: (f64, u64),
}

impl Animation {
    /// Creates an animation from the present time of `world` to the time `end`, which must be later.
    pub fn new(stage: Stage, world: &World, end: f64) -> Self {
        let (balls, joints) = (vec![BallTracks::default(); world.ball_count()], JointHistory::new(world));
        let mut animation = Self {
            stage,
            balls,
            joints,
            fixtures: Fixtures::default(),
            shading: Shading::new([world.time(), end]),
            span: [world.time(), end],
            sampling: Sampling::of(world, end - world.time()),
            observed: (world.time(), 0),
        };
        animation.observe(world);
        animation
    }

    /// Advances `world` as far as the animation can follow in one go, and records that. Returns whether there is more.
    pub fn advance(&mut self, world: &mut World) -> Result<bool, Error> {
        let (now, end) = (world.time(), self.span[1]);
        let due = self.sampling.as_ref().map_or(end, |it| (now + it.interval).max(now.next_up()).min(end));
        let due = due.min(self.shading.due());
        let stop = world.advance(Goal::time(due).or_events(1))?;
        self.observe(world);
        Ok(stop != Stop::Time || due < end)
    }

    /// Records any new paths in `world`. [`Animation::advance`] calls this. A caller who advances the world must call it
    /// after every event and at the end, and often in between if there are springs, attractors or drag.
    pub fn observe(&mut self, world: &World) {
        self.joints.observe(world);
        self.shading.observe(&self.stage, world);
        self.fixtures.observe(&self.stage, world);
        let (camera, time, mut error) = (self.stage.camera(), world.time(), 0.0f64);
        for (ball, tracks) in world.iter_balls().zip(&mut self.balls) {
            match self.sampling {
                Some(_) => error = error.max(tracks.sample_path(world, &ball, camera)),
                None => tracks.observe_path(time, &ball, camera, self.span[1]),
            }
            tracks.observe_angle(world, &ball, self.span);
        }
        for (ball, tracks) in self.balls.iter_mut().enumerate().take(with_applied_arrows(world)) {
            tracks.observe_force(time, applied_force(world, ball));
        }
        if self.balls.len() <= FEW && has_blocks(world.scene()) {
            let normals = support_normals(world);
            self.balls.iter_mut().zip(normals).for_each(|(tracks, normal)| tracks.observe_tilt(time, normal));
        }
        let (earlier, impacts) = std::mem::replace(&mut self.observed, (time, world.impact_counts().total()));
        // An impact changes velocities at once, which says nothing about how the paths bend.
        if let Some(sampling) =
            self.sampling.as_mut().filter(|_| time > earlier && impacts == self.observed.1)
        {
            sampling.adapt(time - earlier, error);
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
        let mut painter = stage.ball_painter(world);
        self.shading.widen_scale(&mut painter);
        for ((ball, state), tracks) in world.iter_balls().enumerate().zip(&self.balls) {
            let inks = self.shading.inks(&painter, ball);
            markup += &tracks.to_svg(stage, (ball, &state), (&painter, inks), smil, words);
        }
        markup += &over_balls;
        markup += &smil.still(|builder| painter.draw_key(builder, words));
        svg::document(&background.finish(), theme, title, &markup)
    }
}
