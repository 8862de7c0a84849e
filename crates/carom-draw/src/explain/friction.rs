//! What friction adds to an impact: the impulse across the normal, stick or slip, and spin.

use glam::DVec2;

use super::bodies::{MovableBall, RigidBody};
use super::participants::{Contact, Participants};
use super::sketch::{Item, Sketch};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::cleaned;

/// A spin's arrow is this many turns of 10°, on a circle of this many radii.
const ARC_TURNS: usize = 12;
const TURN: DVec2 = DVec2::new(0.984_807_753_012_208, 0.173_648_177_666_930_33);
const ARC_RADIUS: f64 = 0.72;
const BODY_ARC_RADIUS: f64 = 1.1;

/// The working for one contact between `balls`, or between one and a fixed body.
pub fn working(participants: &Participants, contact: &Contact, balls: &[&MovableBall]) -> Vec<String> {
    let words = participants.words;
    let across = |velocity: DVec2| cleaned(velocity.dot(contact.normal.perp()), participants.top_speed);
    let mobility: f64 = balls.iter().map(|ball| (1.0 + 1.0 / ball.inertia) / ball.mass).sum();
    let terms =
        balls.iter().map(|a| format!("(1 + 1/{})/{}", words.operand(a.inertia), words.operand(a.mass)));
    let values = [
        ("slip", &*words.number(contact.slip)),
        ("slip_factor", &words.operand(contact.slip)),
        ("terms", &terms.collect::<Vec<_>>().join(" + ")),
        ("needed", &words.number(-contact.slip / mobility)),
        ("friction", &words.operand(contact.friction)),
        ("impulse", &words.operand(contact.impulse)),
        ("limit", &words.number(contact.friction * contact.impulse)),
        ("tangential", &words.number(contact.tangential_impulse)),
    ];
    let keys = ["line.friction.slip", "line.friction.needed", "line.friction.limit", "line.friction.impulse"];
    let mut lines = Vec::from(keys.map(|key| words.say(key, &values)));
    for (ball, key) in balls.iter().zip(["line.friction.loses", "line.friction.gains"]) {
        let values = [
            ("name", &*ball.name),
            ("tangential", &words.operand(contact.tangential_impulse)),
            ("mass", &words.operand(ball.mass)),
            ("inertia", &words.operand(ball.inertia)),
            ("radius", &words.operand(ball.radius)),
            ("before", &words.number(across(ball.before))),
            ("after", &words.number(across(ball.after))),
            ("spin_before", &words.number(ball.spins[0])),
            ("spin_after", &words.number(ball.spins[1])),
        ];
        lines.extend([key, "line.friction.spin"].map(|key| words.say(key, &values)));
    }
    lines
}

/// The impulse across the normal on the contact's first ball, and on the other too if `is_pair`.
pub fn add_tangential_impulse(
    sketch: &mut Sketch,
    participants: &Participants,
    contact: &Contact,
    tangential: f64,
    is_pair: bool,
) {
    let (radius, words) = (participants.balls[contact.ball].radius, participants.words);
    let mut label = Some(words.say("picture.tangential_impulse", &[("impulse", &words.brief(tangential))]));
    for sign in [-1.0, 1.0].into_iter().take(1 + usize::from(is_pair)) {
        let from = participants.point(contact) + contact.normal * (sign * 0.08 * radius);
        let vector = contact.normal.perp() * (sign * tangential.signum() * 0.8 * radius);
        sketch.add(Item::Arrow { from, vector, pen: Pen::line(Ink::Impulse, 3.0), label: label.take() });
    }
}

/// A curved arrow inside a ball that spins, on the side away from its velocity.
pub fn add_spin(
    sketch: &mut Sketch,
    participants: &Participants,
    ball: (DVec2, f64),
    velocity: DVec2,
    spin: f64,
) {
    add_arc(sketch, participants, (ball.0, [ARC_RADIUS * ball.1, ball.1]), velocity, spin);
}

/// The same around a welded body that turns.
pub fn add_turning(
    sketch: &mut Sketch,
    participants: &Participants,
    body: &RigidBody,
    velocity: DVec2,
    spin: f64,
) {
    add_arc(sketch, participants, (body.centre, [BODY_ARC_RADIUS * body.reach; 2]), velocity, spin);
}

/// The arrow has the first radius, and its number stands at the second.
fn add_arc(
    sketch: &mut Sketch,
    participants: &Participants,
    (centre, [arc_radius, radius]): (DVec2, [f64; 2]),
    velocity: DVec2,
    spin: f64,
) {
    if spin == 0.0 {
        return;
    }
    let side = -velocity.normalize_or(DVec2::NEG_Y);
    let (turn, pen) = (TURN.with_y(TURN.y * spin.signum()), Pen::line(Ink::Velocity, 1.75));
    let mut arm = (0..ARC_TURNS / 2).fold(side * arc_radius, |arm, _| arm.rotate(turn.with_y(-turn.y)));
    let mut points = Vec::new();
    for _ in 0..ARC_TURNS {
        points.push(centre + arm);
        arm = arm.rotate(turn);
    }
    // The head takes the last two turns.
    points.pop();
    let from = points[ARC_TURNS - 2];
    sketch.add(Item::Curve { points, pen });
    sketch.add(Item::Arrow { from, vector: centre + arm - from, pen, label: None });
    if participants.has_numbers() {
        let text = participants.words.say("picture.spin", &[("spin", &participants.words.brief(spin))]);
        sketch.add(Item::Note { at: centre + side * radius, direction: side, ink: Ink::Velocity, text });
    }
}
