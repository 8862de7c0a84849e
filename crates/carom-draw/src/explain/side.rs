//! An impact with a surface that is driven, or with a thermal side. A driven surface stands still in its own frame, and a
//! thermal side draws the ball's new velocity at random.

use carom::{StageKind, World};
use glam::DVec2;

use super::bodies::{AFTER, BEFORE};
use super::panel::Panel;
use super::participants::Participants;
use super::single::SingleContact;
use super::step::Step;
use super::{gather, simultaneous};
use crate::words::{cleaned, cleaned_vector};

/// The steps for one contact whose surface is driven: by a side, a moving obstacle, shear or growth.
///
/// Only the difference of the two surfaces' velocities counts. So the driven velocity w is taken from the first ball, which
/// leaves a plain impact. A partner that is free keeps its own velocity.
pub fn steps_in_frame(world: &World, participants: &Participants) -> Vec<Step> {
    let (words, contact) = (participants.words, &participants.contacts[0]);
    let (drift, ball) = (contact.driven_velocity(), &participants.balls[contact.ball]);
    let is_free = contact.balls().count() == 2 || contact.piston_mass().is_some();
    let mut impact = participants.impact.clone();
    let shifted =
        if is_free { &mut impact.balls[contact.ball..=contact.ball] } else { &mut impact.balls[..] };
    for velocity in shifted.iter_mut().flat_map(|ball| [&mut ball.before, &mut ball.after]) {
        *velocity = cleaned_vector(DVec2::from(*velocity) - drift, participants.top_speed).into();
    }
    for side in impact.sides.iter_mut().filter(|side| side.mass.is_none()) {
        (side.before, side.after, side.slide) = (0.0, 0.0, 0.0);
    }
    impact.contacts.iter_mut().for_each(|contact| contact.surface_velocity = [0.0; 2]);
    let mut in_frame = gather::participants(world, &impact, words);
    // In its own rest frame the side is still drawn as moving, and the arrows of both frames share one scale.
    in_frame.contacts[0].partner = contact.partner.clone();
    in_frame.top_speed = in_frame.top_speed.max(participants.top_speed);

    let (single, seen) = (SingleContact::new(&in_frame), &in_frame.balls[contact.ball]);
    let names = [("a", &*contact.names[0]), ("b", &contact.names[1])];
    let change_of_frame = |key: &str, from: DVec2, to: DVec2| {
        let [from, drift, to] = [from, drift, to].map(|velocity| words.vector(velocity));
        vec![words.say(key, &[("name", &ball.name), ("from", &from), ("drift", &drift), ("to", &to)])]
    };
    let in_box = |moment: usize, lines: Vec<String>| {
        let mut panel = Panel::new(participants);
        panel.add_motions(&participants.bodies, &participants.motions(moment), single.seconds);
        panel.add_sides(moment, single.seconds);
        panel.lines = lines;
        panel
    };
    let mut steps = single.steps_of_impact();
    let lines = change_of_frame("line.side.into_frame", ball.before, seen.before);
    let [approach, frame] = match contact.has_machine() {
        true if is_free => ["machine.pair_approach", "machine.pair_frame"],
        true => ["machine.approach", "machine.frame"],
        false => ["side.approach", "side.frame"],
    };
    steps[0] = Step::new(words, frame, &names, lines, steps[0].figure.clone());
    steps.insert(0, in_box(BEFORE, Panel::at(participants, BEFORE).lines).finish(approach, &names));

    let mut back = in_box(AFTER, change_of_frame("line.side.out_of_frame", seen.after, ball.after));
    // The work is the impulse on the ball times the velocity of the surface.
    let impulse = -(contact.normal * contact.impulse + contact.normal.perp() * contact.tangential_impulse);
    let work = words.number(cleaned(impulse.dot(drift), impulse.length() * drift.length()));
    let [impulse, drift] = [impulse + 0.0, drift].map(|vector| words.vector(vector));
    back.say(&["line.side.work"], &[("impulse", &impulse), ("drift", &drift), ("work", &work)]);
    steps.push(back.finish("side.back", &names));
    steps
}

/// The steps for one contact with a side that has this `temperature`.
pub fn thermal_steps(participants: &Participants, temperature: f64) -> Vec<Step> {
    let (words, contact) = (participants.words, &participants.contacts[0]);
    let names = [("a", &*contact.names[0]), ("b", &contact.names[1])];
    let mut steps = vec![Panel::at(participants, BEFORE).finish("thermal.approach", &names)];
    let is_only_thermal = participants.stages.iter().all(|stage| stage.kind == StageKind::Thermal);
    if is_only_thermal && participants.is_plain_pair() {
        let (mass, mut panel) = (participants.balls[contact.ball].mass, Panel::at(participants, AFTER));
        let [speed, temperature, mass] =
            [(temperature / mass).sqrt(), temperature, mass].map(|it| words.operand(it));
        let values = [("speed", &*speed), ("temperature", &temperature), ("mass", &mass)];
        panel.lines.insert(0, words.say("line.thermal.speed", &values));
        steps.push(panel.finish("thermal.draw", &names));
    } else {
        steps.extend(simultaneous::stage_steps(participants));
    }
    steps
}
