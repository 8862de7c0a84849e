//! An SVG that moves without a script.
//!
//! Between events a coordinate is a quadratic in time, and a quadratic is a cubic Bézier curve. So each
//! flight is one SMIL key spline, which is the true parabola at any frame rate.

mod fixtures;
mod joints;

use carom::World;
use glam::DVec2;

use self::fixtures::Fixtures;
use self::joints::JointHistory;
use crate::ball_style::can_turn;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::ink::Theme;
use crate::obstacle::Obstacle;
use crate::picture::Picture;
use crate::stage::Stage;
use crate::svg::{self, pixels};
use crate::words::Words;

/// A ball this near to its segment's parabola, in pixels, is still on it.
const TOLERANCE: f64 = 0.02;
/// Between events, a colour that shows speed is looked at this many times in the loop.
const COLOR_TICKS: u32 = 240;

/// A stretch of one coordinate's motion at constant acceleration, in pixels and seconds.
#[derive(Clone, Copy, Debug)]
struct Segment {
    time: f64,
    position: f64,
    velocity: f64,
    acceleration: f64,
}

impl Segment {
    fn at(&self, time: f64) -> Self {
        let elapsed = time - self.time;
        let velocity = self.velocity + self.acceleration * elapsed;
        Self { time, position: self.position + 0.5 * (self.velocity + velocity) * elapsed, velocity, ..*self }
    }

    /// An upper bound on the distance between this segment and a later one, up to the time `end`.
    fn drift(&self, later: Self, end: f64) -> f64 {
        let (here, left) = (self.at(later.time), end - later.time);
        let rate =
            (here.velocity - later.velocity).abs() + (here.acceleration - later.acceleration).abs() * left;
        (here.position - later.position).abs() + rate * left
    }
}

/// One ball's motion so far.
#[derive(Clone, Debug, Default)]
struct Track {
    /// The segments of its x, of its y, and of its angle in degrees clockwise.
    segments: [Vec<Segment>; 3],
    /// Its angle and spin at the last event. The angular acceleration follows from the angle at the next.
    turning: Option<Segment>,
}

/// Every ball's path through a run.
#[derive(Debug)]
pub struct Animation {
    stage: Stage,
    tracks: Vec<Track>,
    history: JointHistory,
    fixtures: Fixtures,
    legs: usize,
    start: f64,
    end: f64,
}

impl Animation {
    /// Starts where `world` is, and lasts until its clock shows `end`, which must be later.
    pub fn new(stage: Stage, world: &World, end: f64) -> Self {
        let tracks = vec![Track::default(); world.ball_count()];
        let (history, fixtures) = (JointHistory::new(world), Fixtures::default());
        let mut animation = Self { stage, tracks, history, fixtures, legs: 0, start: world.time(), end };
        animation.observe(world);
        animation
    }

    /// Notes any new paths. Call it after every event, and at the end.
    pub fn observe(&mut self, world: &World) {
        let (time, camera) = (world.time(), self.stage.camera());
        self.history.observe(world);
        self.legs += self.fixtures.observe(&self.stage, world);
        let mut extend = |segments: &mut Vec<Segment>, segment: Segment| {
            if segments.last().is_none_or(|last| last.drift(segment, self.end) > TOLERANCE) {
                segments.push(segment);
                self.legs += 1;
            }
        };
        for (ball, track) in world.iter_balls().zip(&mut self.tracks) {
            let position = camera.pixel(ball.position);
            let [velocity, acceleration] =
                [ball.velocity, ball.acceleration].map(|vector| flipped(vector) * camera.scale);
            for axis in 0..2 {
                let (position, velocity, acceleration) = (position[axis], velocity[axis], acceleration[axis]);
                extend(&mut track.segments[axis], Segment { time, position, velocity, acceleration });
            }
            let [position, velocity] = [ball.angle, ball.spin].map(|radians| -radians.to_degrees());
            let turning = Segment { time, position, velocity, acceleration: 0.0 };
            let earlier = track.turning.replace(turning).filter(|earlier| earlier.time < time);
            if let Some(earlier) = earlier.filter(|_| can_turn(world, &ball) || !track.segments[2].is_empty())
            {
                if track.segments[2].is_empty() && earlier.time > self.start {
                    extend(&mut track.segments[2], Segment { time: self.start, velocity: 0.0, ..earlier });
                }
                let elapsed = time - earlier.time;
                let acceleration = 2.0 * (position - earlier.at(time).position) / (elapsed * elapsed);
                extend(&mut track.segments[2], Segment { acceleration, ..earlier });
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
        for ((ball, state), Track { segments: [x, y, turns], .. }) in
            world.iter_balls().enumerate().zip(&self.tracks)
        {
            let (mut sprite, middle) = self.stage.sprite(world, ball, &state);
            let disc = self.disc_by_speed(world, &mut sprite, [x, y], seconds, theme).unwrap_or_default();
            let corner = DVec2::new(x[0].position, y[0].position) - middle;
            let mark = turns.first().map_or(String::new(), |first| {
                let mark = self.stage.sprite_mark(world, ball, &state, -first.position.to_radians());
                let pivot = format!(" {} {}", middle.x, middle.y);
                format!(
                    "<g>{}{}</g>\n",
                    svg::elements(&mark, theme),
                    self.moves(turns, "rotate", ["", &pivot], seconds)
                )
            });
            // The moves add to the first position, which is what a viewer without animation shows.
            sprites += &format!(
                "<g transform=\"translate({} {})\">\n{disc}{}{mark}{}{}</g>\n",
                pixels(corner.x),
                pixels(corner.y),
                svg::elements(&sprite, theme),
                self.moves(x, "translate", ["", ""], seconds),
                self.moves(y, "translate", ["0 ", ""], seconds),
            );
        }
        let [under, over] = self.joints_svg(world, seconds, theme, words);
        let (mut background, fixtures) =
            (self.stage.background(world, words), self.fixtures_svg(world, seconds, theme, words));
        let lasting =
            Obstacle::bodies(world.settings()).filter(|body| !self.stage.drives().doors.contains(body));
        lasting.for_each(|body| self.stage.draw_obstacle(&mut background, world, body));
        let mut key = PictureBuilder::new(background.size());
        self.stage.draw_key(&mut key, world, words);
        let key = svg::elements(&key.finish(), theme);
        svg::document(&background.finish(), theme, title, &[fixtures, under, sprites, over, key].concat())
    }

    /// If balls are coloured by speed, takes the disc out of `sprite` and gives one whose colour follows the track.
    fn disc_by_speed(
        &self,
        world: &World,
        sprite: &mut Picture,
        axes: [&[Segment]; 2],
        seconds: f64,
        theme: Theme,
    ) -> Option<String> {
        self.stage.speed_ink(world, 0.0)?;
        let ticks = (0..COLOR_TICKS)
            .map(|tick| self.start + (self.end - self.start) * f64::from(tick) / f64::from(COLOR_TICKS));
        let mut times: Vec<f64> =
            axes.into_iter().flatten().map(|segment| segment.time).chain(ticks).collect();
        times.sort_by(f64::total_cmp);
        let color = |time: f64| {
            let velocity =
                axes.map(|axis| axis[axis.partition_point(|each| each.time <= time) - 1].at(time).velocity);
            let ink =
                self.stage.speed_ink(world, DVec2::from(velocity).length() / self.stage.camera().scale)?;
            Some((time, ink.color(theme).into_owned()))
        };
        let mut keys: Vec<_> = times.into_iter().filter_map(color).collect();
        keys.dedup_by(|next, kept| next.1 == kept.1);
        let (disc, first) = (sprite.shapes.remove(0).numbers, keys[0].1.clone());
        let [x, y, radius] = [disc[0], disc[1], disc[2]].map(pixels);
        let changes =
            self.looping("animate attributeName=\"fill\" calcMode=\"discrete\"", keys.into_iter(), seconds);
        Some(format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{first}\">{changes}</circle>\n"))
    }

    /// `markup`, shown only from and until the times of `span`.
    fn during(&self, [from, until]: [f64; 2], markup: String, seconds: f64) -> String {
        let Self { start, end, .. } = *self;
        let mut keys = vec![(start, if from > start || until <= start { "hidden" } else { "visible" })];
        keys.extend((from > start).then_some((from, "visible")));
        keys.extend((start < until && until < end).then_some((until, "hidden")));
        if keys[..] == [(start, "visible")] {
            return markup;
        }
        let values = keys.iter().map(|&(time, value)| (time, value.to_owned()));
        let changes =
            self.looping("animate attributeName=\"visibility\" calcMode=\"discrete\"", values, seconds);
        format!("<g visibility=\"{}\">{changes}\n{markup}</g>\n", keys[0].1)
    }

    fn looping(&self, element: &str, keys: impl Iterator<Item = (f64, String)>, seconds: f64) -> String {
        let (times, values): (Vec<_>, Vec<_>) = keys
            .map(|(time, value)| {
                (rounded((time - self.start) / (self.end - self.start), 1e8).to_string(), value)
            })
            .unzip();
        format!(
            "<{element} dur=\"{seconds}s\" repeatCount=\"indefinite\" values=\"{}\" keyTimes=\"{}\"/>",
            values.join(";"),
            times.join(";")
        )
    }

    /// An animation of the transform `kind`, each of whose values stands between `prefix` and `suffix`.
    fn moves(&self, segments: &[Segment], kind: &str, [prefix, suffix]: [&str; 2], seconds: f64) -> String {
        let keys = self.keys(segments);
        let value =
            |key: &Segment| format!("{prefix}{}{suffix}", pixels(key.position - segments[0].position));
        let time =
            |key: &Segment| rounded((key.time - self.start) / (self.end - self.start), 1e8).to_string();
        let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(";");
        format!(
            "<animateTransform attributeName=\"transform\" type=\"{kind}\" additive=\"sum\" \
             dur=\"{seconds}s\" repeatCount=\"indefinite\" calcMode=\"spline\" values=\"{}\" keyTimes=\"{}\" \
             keySplines=\"{}\"/>\n",
            list(&mut keys.iter().map(value)),
            list(&mut keys.iter().map(time)),
            list(&mut keys.windows(2).map(|pair| spline(pair[0], pair[1].time))),
        )
    }

    /// The states between which the coordinate only rises or only falls, as a key spline must.
    fn keys(&self, segments: &[Segment]) -> Vec<Segment> {
        let mut keys = Vec::new();
        for (index, segment) in segments.iter().enumerate() {
            let next = segments.get(index + 1);
            let end = segment.at(next.map_or(self.end, |next| next.time));
            keys.push(*segment);
            if segment.velocity * end.velocity < 0.0 {
                keys.push(segment.at(segment.time - segment.velocity / segment.acceleration));
            }
            // In a periodic box, the next segment may start on the other side.
            if next.is_none_or(|next| (next.position - end.position).abs() > 2.0 * TOLERANCE) {
                keys.push(end);
            }
        }
        keys
    }
}

/// The control points that make the share of the way covered the right quadratic in time.
fn spline(from: Segment, until: f64) -> String {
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
