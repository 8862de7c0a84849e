//! The last step: momentum, angular momentum and kinetic energy, before and after.

use carom::ImpactSide;
use glam::DVec2;

use super::bars::{Bars, Group};
use super::bodies::{Motion, MovableBall, RigidBody};
use super::burst;
use super::participants::{Contact, Participants, Partner};
use super::step::{Figure, Step};
use crate::ink::Ink;
use crate::words::{cleaned, cleaned_vector};

/// Momentum that changes by less than this share of all the balls' has not been given any.
const UNCHANGED: f64 = 1e-9;

pub fn step(participants: &Participants) -> Step {
    let words = participants.words;
    let velocities: [fn(&MovableBall) -> DVec2; 2] = [|ball| ball.before, |ball| ball.after];
    let scale: f64 =
        participants.balls.iter().map(|ball| ball.mass * (ball.before.length() + ball.after.length())).sum();
    let sides = &participants.impact.sides;
    let pistons = |moment: usize| {
        sides.iter().filter_map(move |side| {
            Some((side.mass?, DVec2::AXES[side.side.axis()] * [side.before, side.after][moment]))
        })
    };
    let scale = scale + pistons(0).map(|(mass, velocity)| mass * velocity.length()).sum::<f64>();
    let momenta = [0, 1].map(|moment| {
        let balls = participants.balls.iter().map(|ball| (ball.mass, velocities[moment](ball)));
        cleaned_vector(balls.chain(pistons(moment)).map(|(mass, velocity)| velocity * mass).sum(), scale)
    });
    let energies: [f64; 2] = [0, 1].map(|moment| {
        let energy = |ball: &MovableBall| {
            let rim_speed = ball.spins[moment] * ball.radius;
            0.5 * ball.mass
                * (velocities[moment](ball).length_squared() + ball.inertia * rim_speed * rim_speed)
        };
        let of_pistons = pistons(moment).map(|(mass, velocity)| 0.5 * mass * velocity.length_squared());
        participants.balls.iter().map(energy).chain(of_pistons).sum()
    });
    let gifts = gifts(participants, energies[0] + energies[1]);
    let given: f64 = gifts.iter().map(|gift| gift.2).sum();
    let turnover: f64 = gifts.iter().map(|gift| gift.2.abs()).sum();
    let loss = cleaned(energies[0] + given - energies[1], energies[0] + turnover);

    let change =
        |key, [before, after]: [String; 2]| words.say(key, &[("before", &before), ("after", &after)]);
    let mut lines = vec![
        change("line.momentum", momenta.map(|momentum| words.vector(momentum))),
        change("line.energy", energies.map(|energy| words.number(energy))),
    ];
    let mut sources = Vec::new();
    for (kind, name, energy) in &gifts {
        lines.push(words.say(&format!("line.{kind}"), &[("name", name), ("energy", &words.number(*energy))]));
        let key = format!("remark.{kind}_{}", if *energy > 0.0 { "in" } else { "out" });
        sources.push(words.say(&key, &[("name", name), ("energy", &words.number(energy.abs()))]));
    }
    if !gifts.is_empty() {
        let [before, given, after] = [energies[0], given, energies[1]].map(|energy| words.operand(energy));
        let values =
            [("before", &*before), ("given", &given), ("after", &after), ("loss", &words.number(loss))];
        lines.push(words.say("line.account", &values));
    }
    // Bars of one unit share a scale, on which all of `range` fits.
    let group = |key, ink, values: [f64; 2], range: &[f64]| {
        let [low, high] = [f64::min, f64::max].map(|extreme| range.iter().copied().fold(0.0, extreme));
        let place = |value: f64| if high > low { (value - low) / (high - low) } else { 0.0 };
        let bars = values.map(|value| (words.number(value), place(value)));
        Group { heading: words.get(key).to_owned(), ink, zero: place(0.0), bars }
    };
    let parts = [momenta[0].x, momenta[1].x, momenta[0].y, momenta[1].y];
    let mut groups = vec![
        group("picture.momentum_x", Ink::Component, [parts[0], parts[1]], &parts),
        group("picture.momentum_y", Ink::Component, [parts[2], parts[3]], &parts),
        group("picture.energy", Ink::Velocity, energies, &energies),
    ];

    let has_piston = pistons(0).next().is_some();
    let is_free = if participants.is_burst() || has_piston {
        momenta[0].distance(momenta[1]) <= UNCHANGED * scale
    } else {
        let mut contacts = participants.contacts.iter();
        contacts.all(|contact| matches!(contact.partner, Partner::Movable(_)) || contact.impulse == 0.0)
    };
    let angular_momenta = angular_momenta(participants).filter(|_| is_free && !has_piston);
    if let Some(values) = angular_momenta {
        lines.insert(1, change("line.angular_momentum", values.map(|value| words.number(value))));
        groups.insert(2, group("picture.angular_momentum", Ink::Axis, values, &values));
    }
    let values = [
        ("loss", &*words.number(loss)),
        ("gain", &words.number(-loss)),
        ("percent", &words.brief(100.0 * loss / energies[0])),
    ];
    let remark = match loss {
        _ if loss > 0.0 && !gifts.is_empty() => "remark.loss_besides",
        _ if loss > 0.0 => "remark.loss",
        _ if loss < 0.0 && participants.is_burst() => "remark.gain",
        _ if !gifts.is_empty() => "remark.no_loss_besides",
        _ => "remark.no_loss",
    };
    let is_tied =
        participants.is_burst() || participants.contacts.iter().any(|contact| contact.joint.is_some());
    let key = match (is_free, is_tied) {
        (true, _) if participants.is_burst() => "totals.burst",
        (true, _) => "totals.free",
        (false, _) if !sides.is_empty() => "totals.side",
        (false, true) => "totals.tied",
        (false, false) => "totals.fixed",
    };
    let spins = participants.balls.iter().any(|ball| ball.spins != [0.0; 2]);
    Step::new(words, key, &[], lines, Figure::Bars(Bars::new(words, groups)))
        .with_remark(angular_momenta.map(|_| words.get("remark.angular_momentum").to_owned()))
        .with_remark(spins.then(|| words.get("remark.spin").to_owned()))
        .with_remark(has_piston.then(|| words.get("remark.piston").to_owned()))
        .with_remark((!sources.is_empty()).then(|| sources.join(" ")))
        .with_remark(Some(words.say(remark, &values)))
}

/// The `work` and the `heat` that sides have given, each with the side's name, unless it is only the rounding of `scale`.
fn gifts<'a>(participants: &'a Participants, scale: f64) -> Vec<(&'static str, &'a str, f64)> {
    let of_side = |(contact, side): (&'a Contact, ImpactSide)| {
        [("work", side.work), ("heat", side.heat)]
            .map(|(kind, energy)| (kind, &*contact.names[1], cleaned(energy, scale)))
    };
    participants.side_contacts().flat_map(of_side).filter(|gift| gift.2 != 0.0).collect()
}

/// About the centre of mass, before and after, where welded bodies or a burst make it matter. It has no meaning for a
/// body that reaches round a periodic box.
fn angular_momenta(participants: &Participants) -> Option<[f64; 2]> {
    let (balls, bodies) = (&participants.balls, &participants.bodies);
    let matters =
        if participants.is_burst() { burst::is_free(participants) } else { bodies.len() < balls.len() };
    if !matters || bodies.iter().any(|body| body.is_locked) {
        return None;
    }
    let whole = RigidBody::of((0..balls.len()).collect(), balls, participants.words);
    let scale = (whole.mass * whole.inertia).sqrt() * participants.top_speed;
    let values = [0, 1].map(|moment| {
        let term = |(ball, motion): (&MovableBall, Motion)| {
            ball.mass * (ball.position - whole.centre).perp_dot(motion.velocity)
                + ball.own_inertia() * motion.spin
        };
        cleaned(balls.iter().zip(participants.ball_motions(moment)).map(term).sum(), scale)
    });
    (values != [0.0; 2]).then_some(values)
}
