//! The last step: momentum, angular momentum and kinetic energy, before and after.

use glam::DVec2;

use super::bars::{Bars, Group};
use super::bodies::{AFTER, BEFORE, MovableBall};
use super::burst::FreeBurst;
use super::contact::Contact;
use super::participants::Participants;
use super::step::{Figure, Step};
use crate::ink::Ink;
use crate::words::{cleaned, cleaned_vector};

/// The total momentum counts as unchanged if it changes by less than this share of all the bodies' momenta.
const UNCHANGED: f64 = 1e-9;

pub fn step(participants: &Participants) -> Step {
    let Participants { words, balls, contacts, impact, .. } = participants;
    let scale =
        balls.iter().map(|ball| ball.mass * (ball.before.length() + ball.after.length())).sum::<f64>()
            + pistons(participants, BEFORE).map(|(mass, velocity)| mass * velocity.length()).sum::<f64>();
    let momenta = [BEFORE, AFTER].map(|moment| cleaned_vector(momentum(participants, moment), scale));
    let energies @ [before, after] = [BEFORE, AFTER].map(|moment| kinetic_energy(participants, moment));
    let has_piston = pistons(participants, BEFORE).next().is_some();
    let is_isolated = if participants.is_burst() || has_piston {
        momenta[BEFORE].distance(momenta[AFTER]) <= UNCHANGED * scale
    } else {
        // A pulley takes up some of its string's impulse.
        let is_inner = |contact: &Contact| contact.balls().count() == 2 && contact.pulleys().is_empty();
        contacts.iter().all(|contact| is_inner(contact) || contact.impulse == 0.0)
    };

    let change =
        |key, [before, after]: [String; 2]| words.say(key, &[("before", &before), ("after", &after)]);
    let group = |key, ink, values, range: &[f64]| Group::new(words.get(key), ink, values, range, words);
    let (xs, ys) = (momenta.map(|momentum| momentum.x), momenta.map(|momentum| momentum.y));
    let mut lines = vec![change("line.momentum", momenta.map(|momentum| words.vector(momentum)))];
    let mut groups = vec![
        group("picture.momentum_x", Ink::Component, xs, &[xs, ys].concat()),
        group("picture.momentum_y", Ink::Component, ys, &[xs, ys].concat()),
    ];
    let angular_momenta = if is_isolated && !has_piston { angular_momenta(participants) } else { None };
    if let Some(values) = angular_momenta {
        lines.push(change("line.angular_momentum", values.map(|value| words.number(value))));
        groups.push(group("picture.angular_momentum", Ink::Axis, values, &values));
    }
    lines.push(change("line.energy", energies.map(|energy| words.number(energy))));
    groups.push(group("picture.energy", Ink::Velocity, energies, &energies));

    let key = match is_isolated {
        true if participants.is_burst() => "totals.burst",
        true => "totals.free",
        false if !impact.sides.is_empty() || participants.machine_contacts().next().is_some() => {
            "totals.side"
        }
        false if participants.is_burst() || participants.has_active_joint() => "totals.tied",
        false => "totals.fixed",
    };
    let mut step = Step::new(words, key, &[], lines, Figure::Bars(Bars::new(words, groups)));
    step.remark_if(angular_momenta.is_some(), words.get("remark.angular_momentum"));
    step.remark_if(balls.iter().any(|ball| ball.spins != [0.0; 2]), words.get("remark.spin"));
    step.remark_if(has_piston, words.get("remark.piston"));
    account_for_energy(&mut step, participants, before, after);
    step
}

/// Adds to `step` the work and heat that sides and machines have supplied, and the energy that is lost.
fn account_for_energy(step: &mut Step, participants: &Participants, before: f64, after: f64) {
    let words = participants.words;
    // The work and the heat that each side has given, unless that is only a rounding error.
    let mut inputs = Vec::new();
    for (contact, side) in participants.side_contacts() {
        for (kind, energy) in [("work", side.work), ("heat", side.heat)] {
            if cleaned(energy, before + after) == 0.0 {
                continue;
            }
            let (name, direction) = (("name", &*contact.names[1]), if energy > 0.0 { "in" } else { "out" });
            step.lines.push(words.say(&format!("line.{kind}"), &[name, ("energy", &words.number(energy))]));
            let key = format!("remark.{kind}_{direction}");
            step.remark(&words.say(&key, &[name, ("energy", &words.number(energy.abs()))]));
            inputs.push(energy);
        }
    }
    let work = cleaned(participants.contacts.iter().map(|contact| contact.work).sum(), before + after);
    if work != 0.0 {
        step.lines.push(words.say_one("line.machine_work", &words.number(work)));
        let key = if work > 0.0 { "remark.machine_work_in" } else { "remark.machine_work_out" };
        step.remark(&words.say_one(key, &words.number(work.abs())));
        inputs.push(work);
    }
    let given: f64 = inputs.iter().sum();
    let turnover: f64 = inputs.iter().copied().map(f64::abs).sum();
    let loss = cleaned(before + given - after, before + turnover);
    let values = [
        ("before", &*words.operand(before)),
        ("given", &words.operand(given)),
        ("after", &words.operand(after)),
        ("loss", &words.number(loss)),
        ("gain", &words.number(-loss)),
        ("percent", &words.brief(100.0 * loss / before)),
    ];
    if !inputs.is_empty() {
        step.lines.push(words.say("line.account", &values));
    }
    let remark = match inputs.is_empty() {
        true if loss > 0.0 => "remark.loss",
        false if loss > 0.0 => "remark.loss_besides",
        _ if loss < 0.0 && participants.is_burst() => "remark.gain",
        true => "remark.no_loss",
        false => "remark.no_loss_besides",
    };
    step.remark(&words.say(remark, &values));
}

fn pistons(participants: &Participants, moment: usize) -> impl Iterator<Item = (f64, DVec2)> {
    participants.impact.sides.iter().filter_map(move |side| {
        Some((side.mass?, DVec2::AXES[side.side.axis()] * [side.before, side.after][moment]))
    })
}

fn momentum(participants: &Participants, moment: usize) -> DVec2 {
    let balls = participants.balls.iter().map(|ball| (ball.mass, ball.motion(moment).velocity));
    balls.chain(pistons(participants, moment)).map(|(mass, velocity)| velocity * mass).sum()
}

fn kinetic_energy(participants: &Participants, moment: usize) -> f64 {
    let of_ball = |ball: &MovableBall| {
        let (velocity, rim_speed) = (ball.motion(moment).velocity, ball.spins[moment] * ball.radius);
        0.5 * ball.mass * (velocity.length_squared() + ball.inertia * rim_speed * rim_speed)
    };
    let of_pistons =
        pistons(participants, moment).map(|(mass, velocity)| 0.5 * mass * velocity.length_squared());
    participants.balls.iter().map(of_ball).chain(of_pistons).sum()
}

/// The angular momentum about the centre of mass, before and after. It is given only for welded bodies or a free burst,
/// and only if it is not zero. It is undefined for a body that cannot turn.
fn angular_momenta(participants: &Participants) -> Option<[f64; 2]> {
    let is_burst = participants.is_burst();
    let matters = if is_burst { FreeBurst::new(participants).is_some() } else { participants.has_welds() };
    if !matters || participants.bodies.iter().any(|body| body.is_locked) {
        return None;
    }
    let whole = participants.whole();
    let scale = (whole.mass * whole.inertia).sqrt() * participants.top_speed;
    let values = [BEFORE, AFTER].map(|moment| {
        let term = |ball: &MovableBall| {
            let flight = (ball.position - whole.centre).perp_dot(ball.motion(moment).velocity);
            ball.mass * flight + ball.own_inertia() * ball.spins[moment]
        };
        cleaned(participants.balls.iter().map(term).sum(), scale)
    });
    (values != [0.0; 2]).then_some(values)
}
