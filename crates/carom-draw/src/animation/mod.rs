//! An SVG that moves without a script.
//!
//! Between events a coordinate is a quadratic in time, and a quadratic is a cubic Bézier curve. So each
//! flight is one SMIL key spline, which is the true parabola at any frame rate. A path that a spring, an attractor or
//! drag bends is made of short parabolas.

mod balls;
mod curves;
mod fixtures;
mod history;
mod joints;
mod labels;
mod movers;
mod shading;
mod smil;
mod track;

use carom::{Body, Error, Goal, Stop, World};

use self::balls::BallTracks;
use self::curves::Sampling;
use self::fixtures::Fixtures;
use self::joints::JointHistory;
use self::labels::Labels;
use self::shading::Shading;
use self::smil::Smil;
use crate::ball_style::FEW;
use crate::block_style::support_normals;
use crate::contents::{applied_force, has_blocks};
use crate::ids::index_of;
use crate::ink::Theme;
use crate::machines::most_balls;
use crate::obstacle::Obstacle;
use crate::stage::{Stage, with_applied_arrows};
use crate::svg;
use crate::words::Words;

/// Everything that moves or changes in a run.
#[derive(Debug)]
pub struct Animation {
    stage: Stage,
    /// Every ball that there has been, in the order of their ids.
    balls: Vec<BallTracks>,
    /// For each ball of the world, its index in `balls`.
    present: Vec<usize>,
    joints: JointHistory,
    fixtures: Fixtures,
    shading: Shading,
    labels: Labels,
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
        let mut animation = Self {
            stage,
            balls: Vec::new(),
            present: Vec::new(),
            joints: JointHistory::new(world),
            fixtures: Fixtures::default(),
            shading: Shading::new([world.time(), end]),
            labels: Labels::new(world, [world.time(), end]),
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
        let due = due.min(self.shading.due()).min(self.labels.due());
        let stop = world.advance(Goal::time(due).or_events(1))?;
        self.observe(world);
        Ok(stop != Stop::Time || due < end)
    }

    /// Records any new paths in `world`. [`Animation::advance`] calls this. A caller who advances the world must call it
    /// after every event and at the end, and often in between if there are springs, attractors or drag.
    pub fn observe(&mut self, world: &World) {
        self.observe_arrivals_and_losses(world);
        self.joints.observe(world, &self.present);
        self.fixtures.observe(&self.stage, world, self.span);
        self.shading.observe(&self.stage, world);
        self.labels.observe(world);
        let (camera, time, mut error) = (self.stage.camera(), world.time(), 0.0f64);
        for (ball, &index) in world.iter_balls().zip(&self.present) {
            let tracks = &mut self.balls[index];
            tracks.observe_radius(time, ball.radius);
            match self.sampling {
                Some(_) => error = error.max(tracks.sample_path(world, &ball, camera)),
                None => tracks.observe_path(time, &ball, camera, self.span[1]),
            }
            tracks.observe_angle(world, &ball, self.span);
        }
        for (ball, &index) in self.present.iter().enumerate().take(with_applied_arrows(world)) {
            self.balls[index].observe_force(time, applied_force(world, ball));
        }
        if most_balls(world) <= FEW && has_blocks(world.scene()) {
            for (&index, normal) in self.present.iter().zip(support_normals(world)) {
                self.balls[index].observe_tilt(time, normal);
            }
        }
        let (earlier, impacts) = std::mem::replace(&mut self.observed, (time, world.impact_counts().total()));
        // An impact changes velocities at once, which says nothing about how the paths bend.
        if let Some(sampling) =
            self.sampling.as_mut().filter(|_| time > earlier && impacts == self.observed.1)
        {
            sampling.adapt(time - earlier, error);
        }
    }

    /// Ends the tracks of the balls that have gone, and starts those of new ones.
    fn observe_arrivals_and_losses(&mut self, world: &World) {
        let last_id = self.present.last().map(|&index| self.balls[index].id);
        let count = world.ball_count();
        if self.present.len() == count && last_id == world.id(count.saturating_sub(1)) {
            return;
        }
        self.present.retain(|&index| {
            let is_there = index_of(world, self.balls[index].id).is_some();
            if !is_there {
                self.balls[index].life[1] = world.time();
            }
            is_there
        });
        let painter = self.stage.ball_painter(world);
        for ball in world.iter_balls().enumerate().skip(self.present.len()) {
            self.present.push(self.balls.len());
            self.balls.push(BallTracks::new((&self.stage, &painter), world, ball, self.span[0]));
        }
    }

    /// How many segments of motion there are so far. The file takes about 50 bytes for each.
    pub fn legs(&self) -> usize {
        let of_balls = self.balls.iter().flat_map(|ball| ball.axes.iter().chain([&ball.angle]));
        let of_sides = self.fixtures.sides.iter().map(|(_, track)| track);
        let of_movers = self.fixtures.movers.values().flat_map(|mover| &mover.tracks);
        let counts: usize = self.fixtures.counts.values().map(Vec::len).sum();
        counts + of_balls.chain(of_sides).chain(of_movers).map(|track| track.segments.len()).sum::<usize>()
    }

    /// A whole SVG file that plays in a loop, at `speed` times real time.
    pub fn to_svg(&self, world: &World, speed: f64, theme: Theme, title: &str, words: &Words) -> String {
        let (stage, [start, end]) = (&self.stage, self.span);
        let smil = Smil { start, end, seconds: (end - start) / speed, theme, size: stage.size().into() };
        let mut background = stage.background(world, words);
        let changes =
            |body: &Body| stage.drives.doors.contains(body) || self.fixtures.movers.contains_key(body);
        for body in Obstacle::bodies(world.settings()).filter(|body| !changes(body)) {
            if let Some(obstacle) = Obstacle::of(world.settings(), body) {
                stage.draw_obstacle(&mut background, world, body, &obstacle);
            }
        }
        let [under_balls, over_balls] = self.joints.to_svg(stage, world, &self.balls, smil, words);
        let mut markup = self.fixtures.to_svg(stage, world, smil, words) + &under_balls;
        let mut painter = stage.ball_painter(world);
        self.shading.widen_scale(&mut painter);
        for tracks in &self.balls {
            markup += &tracks.to_svg(stage, (&painter, self.shading.inks(&painter, tracks.id)), smil, words);
        }
        markup += &over_balls;
        markup += &self.fixtures.counts_to_svg(stage, world, smil, words);
        markup += &self.labels.to_svg(stage, &self.balls, smil, words);
        markup += &smil.still(|builder| painter.draw_key(builder, words));
        svg::document(&background.finish(), theme, title, &markup)
    }
}
