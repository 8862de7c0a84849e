//! The motions of an impact's bodies at one moment, as arrows and as lines of working.

use glam::DVec2;

use super::bodies::{Motion, RigidBody};
use super::friction;
use super::participants::{LABELLED, Participants};
use super::sketch::{Item, Sketch};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::Words;

/// The most contacts, and the most bodies, that the working lists.
const LISTED: usize = 8;

/// Adds each body's velocity and turning. An arrow is as long as the distance covered in `seconds`.
pub fn add_arrows(
    sketch: &mut Sketch,
    participants: &Participants,
    bodies: &[RigidBody],
    motions: &[Motion],
    seconds: f64,
) {
    let is_labelled = participants.has_numbers();
    for (body, &Motion { velocity, spin }) in bodies.iter().zip(motions) {
        if body.is_welded() {
            friction::add_turning(sketch, participants, body, velocity, spin);
            sketch.add(Item::CentreOfMass(body.centre));
        } else {
            friction::add_spin(sketch, participants, (body.centre, body.reach), velocity, spin);
        }
        let label =
            (is_labelled && velocity != DVec2::ZERO).then(|| participants.speed_label(velocity.length()));
        let pen = Pen::line(Ink::Velocity, if bodies.len() <= LABELLED { 2.5 } else { 1.5 });
        sketch.add(Item::Arrow { from: body.centre, vector: velocity * seconds, pen, label });
    }
}

/// The bodies that the impact leaves, with `motions`.
pub fn sketch(participants: &Participants, motions: &[Motion]) -> Sketch {
    let mut sketch = participants.sketch(|_| DVec2::ZERO);
    participants.add_welds(&mut sketch, &participants.new_welds);
    let seconds = participants.arrow_seconds() * participants.magnification();
    add_arrows(&mut sketch, participants, &participants.bodies, motions, seconds);
    sketch
}

/// A body's mass and motion, and a welded one's moment of inertia.
pub fn state_line(participants: &Participants, body: &RigidBody, motion: Motion) -> String {
    let words = participants.words;
    let values = [
        ("name", &*body.name),
        ("mass", &words.number(body.mass)),
        ("inertia", &words.number(body.inertia)),
        ("velocity", &words.vector(motion.velocity)),
    ];
    let key = if body.is_welded() && !body.is_locked { "line.body_state" } else { "line.state" };
    participants.with_spin(words.say(key, &values), motion.spin)
}

pub fn velocity_line(participants: &Participants, body: &RigidBody, motion: Motion) -> String {
    let values = [("name", &*body.name), ("velocity", &participants.words.vector(motion.velocity))];
    participants.with_spin(participants.words.say("line.velocity", &values), motion.spin)
}

/// A `line` for each body, or for the fastest of too many. Their first balls are marked in `sketch`.
pub fn body_lines(
    participants: &Participants,
    sketch: &mut Sketch,
    (bodies, motions): (&[RigidBody], &[Motion]),
    line: impl Fn(&Participants, &RigidBody, Motion) -> String,
) -> Vec<String> {
    let more = if bodies.iter().any(RigidBody::is_welded) { "line.more_bodies" } else { "line.more_balls" };
    let entry = |(body, &motion): (_, &Motion)| (motion.velocity.length(), line(participants, body, motion));
    let (shown, lines) = listed(participants.words, more, bodies.iter().zip(motions).map(entry));
    participants.mark(sketch, shown.into_iter().map(|body| bodies[body].balls[0]));
    lines
}

/// The indices and lines of `entries`, each a magnitude and a line. Of too many, those with the largest magnitude stay.
pub fn listed(
    words: &Words,
    more: &str,
    entries: impl Iterator<Item = (f64, String)>,
) -> (Vec<usize>, Vec<String>) {
    let mut entries: Vec<_> = entries.enumerate().collect();
    let left_out = if entries.len() > LISTED { entries.len() - LISTED / 2 } else { 0 };
    if left_out > 0 {
        entries.sort_by_cached_key(|(_, (size, _))| largest_first(*size));
        entries.truncate(LISTED / 2);
    }
    let (indices, mut lines): (_, Vec<_>) =
        entries.into_iter().map(|(index, (_, line))| (index, line)).unzip();
    lines.extend((left_out > 0).then(|| words.say(more, &[("count", &left_out.to_string())])));
    (indices, lines)
}

/// `terms` added up, or `None` if there are too many to write out.
pub fn written_sum(terms: impl ExactSizeIterator<Item = String>) -> Option<String> {
    (terms.len() <= LISTED / 2).then(|| terms.collect::<Vec<_>>().join(" + "))
}

/// A key that sorts by size, with the largest first.
pub fn largest_first(size: f64) -> u64 {
    !size.abs().to_bits()
}
