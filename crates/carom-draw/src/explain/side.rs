//! An impact with a side that acts. One that is driven is a fixed wall in its own frame, and a thermal one has no
//! formula at all.

use carom::{ImpactSide, StageKind, World};
use glam::DVec2;

use super::participants::{Contact, Participants};
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step};
use super::{gather, motion, simultaneous, single};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::{cleaned, cleaned_vector};

/// The velocity of a side's surface, before the impact at `moment` 0 or after it at 1. Only friction feels a belt.
fn velocity(contact: &Contact, side: ImpactSide, moment: usize) -> DVec2 {
    let (axis, is_felt) = (side.side.axis(), contact.friction > 0.0 && side.temperature.is_none());
    DVec2::AXES[axis] * [side.before, side.after][moment]
        + DVec2::AXES[1 - axis] * if is_felt { side.slide } else { 0.0 }
}

/// Adds each acting side's velocity beside its contact, with arrows as long as the way covered in `seconds`.
pub fn add_arrows(sketch: &mut Sketch, participants: &Participants, moment: usize, seconds: f64) {
    for (contact, side) in participants.side_contacts() {
        let (velocity, ball) = (velocity(contact, side, moment), &participants.balls[contact.ball]);
        let away =
            contact.normal.perp() * if ball.after.dot(contact.normal.perp()) > 0.0 { -1.0 } else { 1.0 };
        let from = participants.point(contact) + (away * 1.8 + contact.normal * 0.35) * ball.radius;
        if velocity != DVec2::ZERO {
            let vector = (velocity * seconds).clamp_length_max(3.0 * ball.radius);
            let label = Some(participants.speed_label(velocity.length()));
            sketch.add(Item::Arrow { from, vector, pen: Pen::line(Ink::Force, 2.5), label });
        }
    }
}

/// What is to be known of each acting side, at `moment` 0 or 1.
pub fn lines(participants: &Participants, moment: usize) -> Vec<String> {
    let (words, mut lines) = (participants.words, Vec::new());
    for (contact, side) in participants.side_contacts() {
        let velocity = velocity(contact, side, moment);
        let values = [
            ("name", &*contact.names[1]),
            ("velocity", &words.vector(cleaned_vector(velocity, participants.top_speed))),
            ("mass", &words.number(side.mass.unwrap_or(0.0))),
            ("temperature", &words.number(side.temperature.unwrap_or(0.0))),
        ];
        let told = [
            ("line.side.piston", side.mass.is_some()),
            ("line.side.velocity", side.mass.is_none() && moment == 0 && velocity != DVec2::ZERO),
            ("line.side.temperature", side.temperature.is_some() && moment == 0),
        ];
        lines.extend(told.into_iter().filter(|entry| entry.1).map(|(key, _)| words.say(key, &values)));
    }
    lines
}

/// The bodies and the sides at `moment` 0 or 1.
pub fn state(participants: &Participants, moment: usize) -> (Vec<String>, Sketch) {
    let motions = participants.motions(moment);
    let mut sketch = motion::sketch(participants, &motions);
    let line = if moment == 0 { motion::state_line } else { motion::velocity_line };
    let mut lines = motion::body_lines(participants, &mut sketch, (&participants.bodies, &motions), line);
    lines.extend(self::lines(participants, moment));
    add_arrows(&mut sketch, participants, moment, participants.arrow_seconds());
    (lines, sketch)
}

fn step(participants: &Participants, key: &str, (lines, sketch): (Vec<String>, Sketch)) -> Step {
    let [a, b] = &participants.contacts[0].names;
    Step::new(participants.words, key, &[("a", a), ("b", b)], lines, Figure::Close(sketch))
}

/// For one ball on a `side` that is driven or slides.
pub fn steps_in_frame(world: &World, participants: &Participants, side: ImpactSide) -> Vec<Step> {
    let (words, contact) = (participants.words, &participants.contacts[0]);
    let (drift, ball) = (velocity(contact, side, 0), &participants.balls[contact.ball]);
    if drift == DVec2::ZERO {
        return single::steps(participants);
    }
    let mut impact = participants.impact.clone();
    for velocity in impact.balls.iter_mut().flat_map(|ball| [&mut ball.before, &mut ball.after]) {
        *velocity = cleaned_vector(DVec2::from(*velocity) - drift, participants.top_speed).into();
    }
    impact.sides.iter_mut().for_each(|side| (side.before, side.after, side.slide) = (0.0, 0.0, 0.0));
    let mut seen = gather::participants(world, &impact, words);
    // It looks the same, and its arrows can be compared.
    seen.contacts[0].partner = contact.partner.clone();
    seen.top_speed = seen.top_speed.max(participants.top_speed);

    let moved = &seen.balls[contact.ball];
    let sum = |key: &str, [from, to]: [DVec2; 2]| {
        let [from, drift, to] = [from, drift, to].map(|velocity| words.vector(velocity));
        words.say(key, &[("name", &ball.name), ("from", &from), ("drift", &drift), ("to", &to)])
    };
    let in_box = |moment: usize| {
        let (lines, _) = state(participants, moment);
        let (mut sketch, seconds) = (participants.sketch(|_| DVec2::ZERO), single::arrow_seconds(&seen));
        motion::add_arrows(
            &mut sketch,
            participants,
            &participants.bodies,
            &participants.motions(moment),
            seconds,
        );
        add_arrows(&mut sketch, participants, moment, seconds);
        (lines, sketch)
    };
    let mut steps = single::steps_of_impact(&seen);
    let Figure::Close(arriving) = steps[0].figure.clone() else { return steps };
    steps[0] = step(
        participants,
        "side.frame",
        (vec![sum("line.side.into_frame", [ball.before, moved.before])], arriving),
    );
    steps.insert(0, step(participants, "side.approach", in_box(0)));

    // The impulse on the ball, whose work is done at the surface's velocity.
    let impulse = -(contact.normal * contact.impulse + contact.normal.perp() * contact.tangential_impulse);
    let work = words.number(cleaned(side.work, impulse.length() * drift.length()));
    let values =
        [("impulse", &*words.vector(impulse + 0.0)), ("drift", &words.vector(drift)), ("work", &work)];
    let lines =
        vec![sum("line.side.out_of_frame", [moved.after, ball.after]), words.say("line.side.work", &values)];
    steps.push(step(participants, "side.back", (lines, in_box(1).1)));
    steps
}

/// For one contact with a thermal `side`.
pub fn thermal_steps(participants: &Participants, side: ImpactSide) -> Vec<Step> {
    let mut steps = vec![step(participants, "thermal.approach", state(participants, 0))];
    if participants.stages.iter().any(|stage| stage.kind != StageKind::Thermal)
        || !participants.is_plain_pair()
    {
        steps.extend(simultaneous::stage_steps(participants));
        return steps;
    }
    let (words, ball) = (participants.words, &participants.balls[participants.contacts[0].ball]);
    let (temperature, (mut lines, sketch)) = (side.temperature.unwrap_or(0.0), state(participants, 1));
    let [speed, temperature, mass] =
        [(temperature / ball.mass).sqrt(), temperature, ball.mass].map(|number| words.operand(number));
    lines.insert(
        0,
        words.say("line.thermal.speed", &[("speed", &speed), ("temperature", &temperature), ("mass", &mass)]),
    );
    steps.push(step(participants, "thermal.draw", (lines, sketch)));
    steps
}
