//! Arrows at the balls' rims: velocities, momenta, accelerations and applied forces.

use carom::{BallState, World};
use glam::DVec2;

use super::frame::Frame;
use super::layers::Layers;
use crate::ball_style::{Disc, FEW};
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::contents::applied_force;
use crate::diagram::Diagram;
use crate::ids::listed_count;
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::playback::Playback;
use crate::words::{Words, cleaned_vector};

/// How far the arrows of momentum and acceleration lie to the side of a velocity that points the same way, in pixels.
const ASIDE: f64 = 7.0;
/// The length of the arrow for an applied force, in pixels. Only a free-body diagram draws forces to scale.
const APPLIED_LENGTH: f64 = 40.0;

/// How the arrows of one quantity look.
struct Style {
    ink: Ink,
    /// The size of a typical vector, which sets the scale.
    typical: f64,
    /// The length of a typical arrow among a few balls, as a share of the picture.
    share: f64,
    aside: f64,
}

impl Style {
    /// Draws one of the `vectors` for each ball. Among a few balls, `note` gives the text at its tip.
    fn draw(
        &self,
        builder: &mut PictureBuilder,
        frame: &Frame,
        balls: &[BallState],
        vectors: impl Iterator<Item = DVec2>,
        note: impl Fn(DVec2) -> String,
    ) {
        let is_few = balls.len() <= FEW;
        let typical_length =
            frame.size.min_element() * if is_few { self.share } else { 2.0 / (balls.len() as f64).sqrt() };
        for (ball, vector) in balls.iter().zip(vectors).filter(|(_, vector)| vector.length() > 0.0) {
            let (direction, radius) = (flipped(vector).normalize_or_zero(), frame.radius(ball.radius));
            // The arrow starts at the rim, so that the name stays legible and a short arrow still shows.
            let aside = if is_few { self.aside.clamp(-radius, radius) } else { 0.0 };
            let rim = frame.centre(ball) + direction * radius + direction.perp() * aside;
            let length = typical_length * (vector.length() / self.typical).min(1e3);
            let pen = Pen::line(self.ink, if is_few { 2.0 } else { 0.75 });
            let tip = builder.arrow(rim, rim + direction * length, pen);
            if is_few {
                builder.note(Label::note(note(vector), self.ink), tip, direction);
            }
        }
    }
}

pub fn velocities(
    builder: &mut PictureBuilder,
    frame: &Frame,
    balls: &[BallState],
    layers: Layers,
    words: &Words,
) {
    let style = Style { ink: Ink::Velocity, typical: frame.typical_speed, share: 0.3, aside: 0.0 };
    let vectors = balls.iter().map(|ball| ball.velocity.into());
    style.draw(builder, frame, balls, vectors, |velocity| layers.arrow_note(velocity, words));
}

pub fn momenta(
    builder: &mut PictureBuilder,
    frame: &Frame,
    playback: &Playback,
    balls: &[BallState],
    words: &Words,
) {
    let vectors: Vec<DVec2> = balls.iter().map(|ball| DVec2::from(ball.velocity) * ball.mass).collect();
    let typical = typical_size(&vectors, playback.outlook().momentum);
    let note = |momentum: DVec2| words.say_brief("picture.momentum", momentum.length());
    let style = Style { ink: Ink::Momentum, typical, share: 0.25, aside: ASIDE };
    style.draw(builder, frame, balls, vectors.into_iter(), note);
}

pub fn accelerations(
    builder: &mut PictureBuilder,
    frame: &Frame,
    playback: &Playback,
    balls: &[BallState],
    words: &Words,
) {
    let acceleration = |body: &carom::FreeBody| {
        let total: f64 = body.forces.iter().map(|force| DVec2::from(force.vector).length()).sum();
        cleaned_vector(body.acceleration.into(), total / body.mass)
    };
    let vectors: Vec<DVec2> = playback.world().free_bodies().iter().map(acceleration).collect();
    // What is left of the acceleration in a heap is far under gravity, and must not be magnified.
    let gravity = DVec2::from(playback.world().settings().gravity).length();
    let typical = typical_size(&vectors, playback.outlook().acceleration).max(gravity);
    let note = |acceleration: DVec2| words.say_brief("picture.acceleration", acceleration.length());
    let style = Style { ink: Ink::Acceleration, typical, share: 0.2, aside: -ASIDE };
    style.draw(builder, frame, balls, vectors.into_iter(), note);
}

/// The size that sets the scale of `vectors`. Among a few balls it is the largest, now or `expected`. Among many it
/// follows the root mean square, since the few largest would leave the other arrows too short to see.
fn typical_size(vectors: &[DVec2], expected: f64) -> f64 {
    if vectors.len() <= FEW {
        return vectors.iter().map(|vector| vector.length()).fold(expected, f64::max);
    }
    let squares: f64 = vectors.iter().map(|vector| vector.length_squared()).sum();
    3.0 * (squares / vectors.len() as f64).sqrt()
}

/// The number of balls, counted from the first, whose applied forces are shown. Among many, only listed balls' are.
pub fn with_applied_arrows(world: &World) -> usize {
    let count = world.ball_count();
    if count <= FEW { count } else { listed_count(world).min(FEW) }
}

/// Draws the applied force of each ball that has none of the `diagrams`.
pub fn applied_forces(
    builder: &mut PictureBuilder,
    frame: &Frame,
    world: &World,
    (diagrams, balls): (&[Diagram], &[BallState]),
    words: &Words,
) {
    for (ball, state) in balls.iter().enumerate().take(with_applied_arrows(world)) {
        if diagrams.iter().all(|diagram| diagram.ball != ball) {
            let disc = (frame.centre(state), frame.radius(state.radius));
            applied_arrow(builder, disc, applied_force(world, ball), words);
        }
    }
}

/// Draws the arrow of an applied `force`, unless that is zero.
pub fn applied_arrow(builder: &mut PictureBuilder, (centre, radius): Disc, force: DVec2, words: &Words) {
    if let Some(direction) = flipped(force).try_normalize() {
        let rim = centre + direction * radius + direction.perp() * ASIDE.min(0.5 * radius);
        let tip = builder.arrow(rim, rim + direction * APPLIED_LENGTH, Pen::line(Ink::Applied, 3.0));
        let label = Label::note(words.say_brief("picture.applied", force.length()), Ink::Applied);
        builder.note(label, tip, direction);
    }
}
