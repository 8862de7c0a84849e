//! The layer of contact forces.

use carom::{BallState, Body, Side, Support, World};
use glam::DVec2;

use super::frame::Frame;
use crate::ball_style::FEW;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::words::Words;

const NOTE_SIZE: f64 = 12.0;
/// Up to this many forces of each kind have their numbers beside them.
const NUMBERED: usize = 8;
/// The widths that forces are rounded to, so that a heap's thousands make only this many shapes.
const FORCE_WIDTHS: f64 = 24.0;
/// The length of the arrow for a sideways force, in pixels.
const ARROW: f64 = 28.0;
/// A sideways force under this share of its contact's normal force is the solver's rounding.
const NEGLIGIBLE: f64 = 1e-6;

/// Normal forces as lines whose width shows their size. Among a few balls, sideways forces as arrows.
pub fn draw(builder: &mut PictureBuilder, frame: &Frame, world: &World, balls: &[BallState], words: &Words) {
    let supports = world.supports();
    let strongest = supports.iter().map(|support| support.force).fold(0.0, f64::max);
    let mean_radius = frame.radius(balls.iter().map(|ball| ball.radius).sum::<f64>() / balls.len() as f64);
    // Names stand in the middle of a few balls. In a heap, lines join up into chains.
    let (reach, boldness) = if balls.len() <= FEW { (0.5, 0.4) } else { (1.0, 1.2) };
    let widest = (boldness * mean_radius).clamp(2.0, 9.0);
    let point_of = |support: &Support| {
        let ball = &balls[support.ball];
        frame.centre(ball) + flipped(support.normal) * frame.radius(ball.radius)
    };
    let note = |key: &str, force: f64| {
        Label::new(words.say(key, &[("force", &words.brief(force))]), NOTE_SIZE, Ink::Force)
    };
    for support in &supports {
        let (point, normal) = (point_of(support), flipped(support.normal));
        let radius = frame.radius(balls[support.ball].radius);
        let beyond =
            if let Body::Ball(other) = support.other { frame.radius(balls[other].radius) } else { 0.0 };
        let width = widest * (support.force / strongest * FORCE_WIDTHS).ceil() / FORCE_WIDTHS;
        let pen = Pen::line(Ink::Force, width);
        builder.line(point - normal * radius * reach, point + normal * beyond * reach, pen);
        if supports.len() <= NUMBERED {
            let direction = if beyond > 0.0 { normal.perp() } else { normal };
            builder.note(note("picture.force", support.force), point, direction);
        }
    }
    if balls.len() > FEW && supports.len() > NUMBERED {
        return;
    }
    let sideways = supports.iter().flat_map(|support| {
        let friction = DVec2::from(support.normal).perp() * -support.traction;
        let resistance = floor_resistance(world, balls, &supports, support);
        [("picture.traction", friction), ("picture.resistance", resistance)].map(|force| (support, force))
    });
    let sideways: Vec<_> =
        sideways.filter(|(support, (_, force))| force.length() > NEGLIGIBLE * support.force).collect();
    for &(support, (key, force)) in &sideways {
        let (point, direction) = (point_of(support), flipped(force).normalize());
        let tip = builder.arrow(point, point + direction * ARROW, Pen::line(Ink::Force, 2.0));
        if sideways.len() <= NUMBERED {
            let key = if supports.len() <= NUMBERED { key } else { "picture.force" };
            builder.note(note(key, force.length()), tip, direction);
        }
    }
}

/// The force of the scene's `floor_resistance` at `support`. It is not among the contact forces, so it is
/// what the ball's acceleration needs besides them and its weight. A stepped ball has no such acceleration.
fn floor_resistance(world: &World, balls: &[BallState], supports: &[Support], support: &Support) -> DVec2 {
    let (scene, ball) = (world.scene(), &balls[support.ball]);
    if support.other != Body::Side(Side::Floor) || ball.is_stepped {
        return DVec2::ZERO;
    }
    let on_ball = |each: &Support| {
        let sign = f64::from(each.other == Body::Ball(support.ball)) - f64::from(each.ball == support.ball);
        sign * (each.force * each.normal[0] - each.traction * each.normal[1])
    };
    let needed =
        ball.mass * (ball.acceleration[0] - scene.gravity[0]) - supports.iter().map(on_ball).sum::<f64>();
    let most = ball.mass * scene.floor_resistance;
    DVec2::X * needed.clamp(-most, most)
}
