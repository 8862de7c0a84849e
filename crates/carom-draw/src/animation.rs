//! An SVG that moves without a script.
//!
//! Between events a coordinate is a quadratic in time, and a quadratic is a cubic Bézier curve. So each
//! flight is one SMIL key spline, which is the true parabola at any frame rate.

use carom::{BallState, World};
use glam::DVec2;

use crate::ink::Theme;
use crate::stage::Stage;
use crate::svg::{self, pixels};
use crate::words::Words;

/// A ball this near to its leg's parabola, in pixels, is still on it.
const STRAY: f64 = 0.02;

/// A stretch of one coordinate's motion at constant acceleration, in pixels and seconds.
#[derive(Clone, Copy, Debug)]
struct Leg {
    time: f64,
    position: f64,
    velocity: f64,
    acceleration: f64,
}

impl Leg {
    fn at(&self, time: f64) -> Self {
        let elapsed = time - self.time;
        let velocity = self.velocity + self.acceleration * elapsed;
        Self { time, position: self.position + 0.5 * (self.velocity + velocity) * elapsed, velocity, ..*self }
    }
}

/// Every ball's path through a run.
#[derive(Debug)]
pub struct Animation {
    stage: Stage,
    /// For each ball, the legs of its x and of its y.
    tracks: Vec<[Vec<Leg>; 2]>,
    legs: usize,
    start: f64,
    end: f64,
}

impl Animation {
    /// Starts where `world` is, and lasts until its clock shows `end`, which must be later.
    pub fn new(stage: Stage, world: &World, end: f64) -> Self {
        let tracks = vec![Default::default(); world.ball_count()];
        let mut animation = Self { stage, tracks, legs: 0, start: world.time(), end };
        animation.observe(world);
        animation
    }

    /// Notes any new paths. Call it after every event.
    pub fn observe(&mut self, world: &World) {
        let (time, left) = (world.time(), self.end - world.time());
        let camera = self.stage.camera();
        for (BallState { position, velocity, acceleration, .. }, track) in
            world.balls().iter().zip(&mut self.tracks)
        {
            let position = camera.pixel(*position);
            let [velocity, acceleration] =
                [velocity, acceleration].map(|&vector| crate::camera::flipped(vector) * camera.scale);
            for (axis, legs) in track.iter_mut().enumerate() {
                let (position, velocity, acceleration) = (position[axis], velocity[axis], acceleration[axis]);
                let drift = |last: Leg| {
                    (last.position - position).abs()
                        + ((last.velocity - velocity).abs() + (last.acceleration - acceleration).abs() * left)
                            * left
                };
                if legs.last().is_none_or(|last| drift(last.at(time)) > STRAY) {
                    legs.push(Leg { time, position, velocity, acceleration });
                    self.legs += 1;
                }
            }
        }
    }

    /// How many stretches of motion there are so far. The file takes about 50 bytes for each.
    pub fn legs(&self) -> usize {
        self.legs
    }

    /// A whole SVG file that plays in a loop, at `speed` times real time.
    pub fn to_svg(&self, world: &World, speed: f64, theme: Theme, title: &str, words: &Words) -> String {
        let seconds = (self.end - self.start) / speed;
        let mut sprites = String::new();
        for ((ball, state), [x, y]) in world.balls().iter().enumerate().zip(&self.tracks) {
            let (sprite, middle) = self.stage.sprite(world, ball, state.radius);
            let start = DVec2::new(x[0].position, y[0].position);
            let corner = start - middle;
            // The moves add to the first position, which is what a viewer without animation shows.
            sprites += &format!(
                "<g transform=\"translate({} {})\">\n{}{}{}</g>\n",
                pixels(corner.x),
                pixels(corner.y),
                svg::elements(&sprite, theme),
                self.moves(x, "", seconds),
                self.moves(y, "0 ", seconds),
            );
        }
        svg::document(&self.stage.backdrop(world, words).finish(), theme, title, &sprites)
    }

    fn moves(&self, legs: &[Leg], prefix: &str, seconds: f64) -> String {
        let keys = self.keys(legs);
        let value = |key: &Leg| format!("{prefix}{}", pixels(key.position - legs[0].position));
        let time = |key: &Leg| rounded((key.time - self.start) / (self.end - self.start), 1e8).to_string();
        let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(";");
        format!(
            "<animateTransform attributeName=\"transform\" type=\"translate\" additive=\"sum\" \
             dur=\"{seconds}s\" repeatCount=\"indefinite\" calcMode=\"spline\" values=\"{}\" keyTimes=\"{}\" \
             keySplines=\"{}\"/>\n",
            list(&mut keys.iter().map(value)),
            list(&mut keys.iter().map(time)),
            list(&mut keys.windows(2).map(|pair| spline(pair[0], pair[1].time))),
        )
    }

    /// The states between which the coordinate only rises or only falls, as a key spline must.
    fn keys(&self, legs: &[Leg]) -> Vec<Leg> {
        let mut keys = Vec::new();
        for (index, leg) in legs.iter().enumerate() {
            let next = legs.get(index + 1);
            let end = leg.at(next.map_or(self.end, |next| next.time));
            keys.push(*leg);
            if leg.velocity * end.velocity < 0.0 {
                keys.push(leg.at(leg.time - leg.velocity / leg.acceleration));
            }
            // In a periodic box, the next leg may start on the other side.
            if next.is_none_or(|next| (next.position - end.position).abs() > 2.0 * STRAY) {
                keys.push(end);
            }
        }
        keys
    }
}

/// The control points that make the share of the way covered the right quadratic in time.
fn spline(from: Leg, until: f64) -> String {
    let speeds = from.velocity + from.at(until).velocity;
    if from.acceleration == 0.0 || speeds == 0.0 {
        return "0 0 1 1".to_owned();
    }
    let first = (2.0 / 3.0 * from.velocity / speeds).clamp(0.0, 2.0 / 3.0);
    format!(".3333 {} .6667 {}", rounded(first, 1e4), rounded(first + 1.0 / 3.0, 1e4))
}

fn rounded(value: f64, steps: f64) -> f64 {
    (value * steps).round() / steps + 0.0
}
