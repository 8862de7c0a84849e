//! A student's guess at how balls leave an impact.

mod conditions;

use carom::{Body, Impact, ImpactBall, ImpactKind, World};
use carom_draw::Problem;
use carom_draw::kit::{Camera, PictureBuilder, cleaned_vector, flipped, shortened};
use carom_draw::numbers::{number_text, read_number, round_step, rounded};
use carom_draw::quantity::burst_speed;
use carom_draw::{Ink, Label, Pen, Words};
use glam::DVec2;
use serde::Serialize;

use self::conditions::{Conditions, burst_of};
use crate::arrows::{Arrows, draw_grip};

/// The most balls that are asked about. In a larger impact, they are those that are struck hardest.
const MOST_BALLS: usize = 6;
/// A guess is right if it misses by less than this share of its [`Prediction::yardstick`].
const RIGHT: f64 = 0.05;
/// A guess is close if it misses by less than this share of its yardstick.
const CLOSE: f64 = 0.2;
/// The least cosine of the angle between a right guess and the true velocity: that of 15°.
const ALIGNED: f64 = 0.966;
/// A ball that leaves with less than this share of the fastest approach counts as stopped.
const STILL: f64 = 1e-4;
/// The least step of a dragged guess, in pixels.
const STEP: f64 = 2.0;
/// Grips this many pixels apart can be told apart by a finger.
const GRIP_SPACING: f64 = 44.0;

#[derive(Clone, Debug)]
struct Subject {
    ball: ImpactBall,
    centre: DVec2,
    radius: f64,
    before: DVec2,
    after: DVec2,
    guess: DVec2,
    /// For each component of the guess, any typed text that was refused, and the reason.
    refused: [Option<(String, Problem)>; 2],
}

/// A question about one impact: the student's guesses, and the outcome, which is hidden until it is revealed.
#[derive(Clone, Debug)]
pub struct Prediction {
    subjects: Vec<Subject>,
    /// The scale of the arrows: the greatest speed before the impact, or the most that a burst could add. A speed
    /// after the impact would give the answer away.
    speed: f64,
    impact: Impact,
    is_revealed: bool,
}

/// One ball's part in a [`Prediction`], in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Guess {
    /// The ball's name.
    pub name: String,
    /// The ball's mass, its velocity before the impact, and whatever else the answer depends on.
    pub given: String,
    /// The guess's components, as someone would type them.
    pub velocity: [String; 2],
    /// For each component, why the typed text was refused, if it was.
    pub refusals: [Option<String>; 2],
    /// The true velocity and how near the guess came, once that is revealed.
    pub verdict: Option<String>,
}

fn is_random(impact: &Impact) -> bool {
    impact.sides.iter().any(|side| side.temperature.is_some())
}

impl Prediction {
    /// Creates a prediction of `impact`, where `world` is the state just after it. Each guess starts as the velocity
    /// before the impact. A random outcome, as at a thermal side, is revealed at once.
    pub fn new(world: &World, impact: &Impact) -> Self {
        let states = world.balls();
        let burst = burst_of(impact).and_then(|burst| world.scene().bursts.get(burst));
        let from_burst = burst.map_or(0.0, |burst| burst_speed(world, burst));
        let speed =
            impact.balls.iter().map(|ball| DVec2::from(ball.before).length()).fold(from_burst, f64::max);
        let speed =
            impact.sides.iter().map(|side| side.before.abs().max(side.slide.abs())).fold(speed, f64::max);
        let speed = if speed > 0.0 { speed } else { 1.0 };
        let subjects = impact.balls.iter().map(|ball| {
            let [before, after] =
                [ball.before, ball.after].map(|velocity| cleaned_vector(velocity.into(), speed));
            let guess = before.map(|part| rounded(part, round_step(speed / 500.0)));
            let (centre, radius) = (ball.position.into(), states[ball.ball].radius);
            Subject { ball: *ball, centre, radius, before, after, guess, refused: [None, None] }
        });
        let mut subjects: Vec<Subject> = subjects.collect();
        subjects.sort_by(|a, b| b.before.distance(b.after).total_cmp(&a.before.distance(a.after)));
        subjects.truncate(MOST_BALLS);
        subjects.sort_by_key(|subject| subject.ball.ball);
        Self { subjects, speed, impact: impact.clone(), is_revealed: is_random(impact) }
    }

    /// Shows the true arrows, and locks the guesses. Does nothing while a field holds text that was refused.
    pub fn reveal(&mut self) {
        self.is_revealed = self.subjects.iter().flat_map(|subject| &subject.refused).all(Option::is_none);
    }

    /// Whether the answer is shown.
    pub fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    /// What one needs to know besides the balls' masses and velocities.
    pub fn conditions(&self, world: &World, words: &Words) -> String {
        Conditions { impact: &self.impact, world, words }.sentences().join(" ")
    }

    /// Sets one component of the guess with this index in [`Prediction::guesses`].
    pub fn set(&mut self, index: usize, axis: usize, typed: &str, words: &Words) -> Result<(), Problem> {
        if !self.is_revealed
            && let Some(subject) = self.subjects.get_mut(index)
        {
            let (axis, read) = (axis.min(1), read_number(typed, "m/s", words));
            subject.refused[axis] = read.clone().err().map(|problem| (typed.to_owned(), problem));
            subject.guess[axis] = read?;
        }
        Ok(())
    }

    /// The guess for each ball that is asked about.
    pub fn guesses(&self, world: &World, words: &Words) -> Vec<Guess> {
        let conditions = Conditions { impact: &self.impact, world, words };
        let guess = |subject: &Subject| {
            let miss = subject.guess.distance(subject.after);
            // The cosine of the angle by which the guess is off. A ball that stops has no direction to miss.
            let is_stopped = subject.after.length() <= STILL * self.speed;
            let cosine = subject.guess.normalize_or_zero().dot(subject.after.normalize_or_zero());
            let alignment = if is_stopped { 1.0 } else { cosine };
            let key = match miss / self.yardstick(subject) {
                _ if alignment < 0.0 => "predict.wrong_way",
                ..RIGHT if alignment > ALIGNED => "predict.right",
                ..CLOSE => "predict.close",
                _ => "predict.far",
            };
            let (after, miss) = (words.pair(subject.after, 4), words.rounded(miss, 2));
            Guess {
                name: shortened(&world.name(Body::Ball(subject.ball.ball))),
                given: conditions.given(&subject.ball, subject.before),
                velocity: [0, 1].map(|axis| match &subject.refused[axis] {
                    Some((typed, _)) => typed.clone(),
                    None => number_text(subject.guess[axis], words),
                }),
                refusals: subject.refused.each_ref().map(|refused| Some(refused.as_ref()?.1.say(words))),
                verdict: self.is_revealed.then(|| words.say(key, &[("velocity", &after), ("miss", &miss)])),
            }
        };
        if is_random(&self.impact) { Vec::new() } else { self.subjects.iter().map(guess).collect() }
    }

    /// The speed that a guess's error is compared with, usually the fastest approach. In a weld or a burst it is the
    /// ball's own final speed: a block that catches a bullet is so slow that a guess of zero would otherwise pass.
    fn yardstick(&self, subject: &Subject) -> f64 {
        let mut contacts = self.impact.contacts.iter();
        let is_shared = contacts.any(|contact| contact.welds || contact.kind() == ImpactKind::Burst);
        let own = subject.after.length();
        if is_shared && own > STILL * self.speed { own } else { self.speed }
    }

    /// The corners of a close view of the balls, with room for their arrows.
    pub(crate) fn close_up(&self) -> [DVec2; 2] {
        let low = self.subjects.iter().fold(DVec2::INFINITY, |low, each| low.min(each.centre - each.radius));
        let high =
            self.subjects.iter().fold(DVec2::NEG_INFINITY, |high, each| high.max(each.centre + each.radius));
        let room = 1.5 * (high - low).max_element();
        [low - room, high + room]
    }

    pub(crate) fn arrows(&self, camera: Camera, size: DVec2) -> Arrows {
        Arrows::new(camera, 0.22 * size.min_element() / self.speed)
    }

    /// A copy of `arrows` for each ball. If a ball's guess is zero, its copy puts the grip clear of the other grips.
    fn arrows_of_each(&self, arrows: &Arrows) -> Vec<Arrows> {
        let grip = |each: &Subject, arrows: &Arrows| arrows.tip(each.centre, each.radius, each.guess);
        let moving = self.subjects.iter().filter(|each| each.guess != DVec2::ZERO);
        let mut taken: Vec<DVec2> = moving.map(|each| grip(each, arrows)).collect();
        let choose = |each: &Subject| {
            let sides = [DVec2::X, DVec2::NEG_Y, DVec2::Y, DVec2::NEG_X]
                .map(|rest_side| Arrows { rest_side, ..*arrows });
            let room = |side: &Arrows| {
                taken.iter().map(|other| other.distance(grip(each, side))).fold(GRIP_SPACING, f64::min)
            };
            let best = sides.into_iter().rev().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(*arrows);
            taken.push(grip(each, &best));
            best
        };
        self.subjects.iter().map(choose).collect()
    }

    /// The guess whose tip or ball is at `pixel`, give or take `reach` pixels.
    pub(crate) fn at(&self, arrows: &Arrows, pixel: DVec2, reach: f64) -> Option<usize> {
        let of_each = self.arrows_of_each(arrows);
        let distance = |index: usize| {
            let (&Subject { centre, radius, guess, .. }, arrows) = (&self.subjects[index], of_each[index]);
            let is_on_ball = arrows.camera.point(pixel).distance(centre) <= radius;
            let to_tip = arrows.tip(centre, radius, guess).distance(pixel);
            if is_on_ball { to_tip.min(reach) } else { to_tip }
        };
        let near = (0..self.subjects.len()).filter(|&index| !self.is_revealed && distance(index) <= reach);
        near.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    pub(crate) fn drag(&mut self, index: usize, arrows: &Arrows, pixel: DVec2) {
        if let Some(subject) = self.subjects.get_mut(index) {
            subject.guess = arrows.velocity(subject.centre, subject.radius, pixel, STEP);
            subject.refused = [None, None];
        }
    }

    pub(crate) fn draw(&self, builder: &mut PictureBuilder, arrows: &Arrows, words: &Words) {
        let note = |key: &str, velocity: DVec2| words.say(key, &[("speed", &words.brief(velocity.length()))]);
        for (subject, arrows) in self.subjects.iter().zip(self.arrows_of_each(arrows)) {
            let Subject { centre, radius, before, after, guess, .. } = *subject;
            if before != DVec2::ZERO {
                // End the old velocity's arrow at the ball, to leave the space ahead of the ball free for the guess.
                let tail = arrows.tip(centre, radius, -before);
                let rim = tail + flipped(before) * arrows.scale;
                builder.arrow(tail, rim, Pen::line(Ink::Muted, 2.0).faded(0.7));
                builder.note(Label::new(note("predict.before", before), 12.0, Ink::Muted), tail, tail - rim);
            }
            if !is_random(&self.impact) {
                let pen = Pen::line(Ink::Impulse, 2.0).dashed();
                arrows.draw(builder, centre, radius, guess, pen, Some(note("predict.guess", guess)));
            }
            if self.is_revealed {
                let pen = Pen::line(Ink::Velocity, 2.5);
                arrows.draw(builder, centre, radius, after, pen, Some(note("predict.truth", after)));
            } else {
                draw_grip(builder, arrows.tip(centre, radius, guess), Ink::Impulse);
            }
        }
    }
}
