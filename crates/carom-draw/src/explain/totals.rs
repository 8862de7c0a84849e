//! The last step: momentum and kinetic energy, before and after.

use glam::DVec2;

use super::bars::{Bars, Group};
use super::participants::{MovableBall, Participants, Partner};
use super::step::{Figure, Step};
use crate::ink::Ink;
use crate::words::{cleaned, cleaned_vector};

pub fn step(participants: &Participants) -> Step {
    let words = participants.words;
    let velocities: [fn(&MovableBall) -> DVec2; 2] = [|ball| ball.before, |ball| ball.after];
    let scale: f64 =
        participants.balls.iter().map(|ball| ball.mass * (ball.before.length() + ball.after.length())).sum();
    let momenta = velocities.map(|velocity| {
        cleaned_vector(participants.balls.iter().map(|ball| velocity(ball) * ball.mass).sum(), scale)
    });
    let energies: [f64; 2] = [0, 1].map(|moment| {
        let energy = |ball: &MovableBall| {
            let rim_speed = ball.spins[moment] * ball.radius;
            0.5 * ball.mass
                * (velocities[moment](ball).length_squared() + ball.inertia * rim_speed * rim_speed)
        };
        participants.balls.iter().map(energy).sum()
    });
    let loss = cleaned(energies[0] - energies[1], energies[0]);

    let change =
        |key, [before, after]: [String; 2]| words.say(key, &[("before", &before), ("after", &after)]);
    let lines = vec![
        change("line.momentum", momenta.map(|momentum| words.vector(momentum))),
        change("line.energy", energies.map(|energy| words.number(energy))),
    ];
    // Bars of one unit share a scale, on which all of `range` fits.
    let group = |key, ink, values: [f64; 2], range: &[f64]| {
        let [low, high] = [f64::min, f64::max].map(|extreme| range.iter().copied().fold(0.0, extreme));
        let place = |value: f64| if high > low { (value - low) / (high - low) } else { 0.0 };
        let bars = values.map(|value| (words.number(value), place(value)));
        Group { heading: words.get(key).to_owned(), ink, zero: place(0.0), bars }
    };
    let parts = [momenta[0].x, momenta[1].x, momenta[0].y, momenta[1].y];
    let groups = vec![
        group("picture.momentum_x", Ink::Component, [parts[0], parts[1]], &parts),
        group("picture.momentum_y", Ink::Component, [parts[2], parts[3]], &parts),
        group("picture.energy", Ink::Velocity, energies, &energies),
    ];
    let bars =
        Bars { moments: ["picture.before", "picture.after"].map(|key| words.get(key).to_owned()), groups };

    let is_free = participants
        .contacts
        .iter()
        .all(|contact| matches!(contact.partner, Partner::Movable(_)) || contact.impulse == 0.0);
    let values = [("loss", &*words.number(loss)), ("percent", &words.brief(100.0 * loss / energies[0]))];
    let remark = words.say(if loss > 0.0 { "remark.loss" } else { "remark.no_loss" }, &values);
    let key = if is_free { "totals.free" } else { "totals.fixed" };
    let spins = participants.balls.iter().any(|ball| ball.spins != [0.0; 2]);
    let step = Step::new(words, key, &[], lines, Figure::Bars(bars));
    step.with_remark(spins.then(|| words.get("remark.spin").to_owned())).with_remark(Some(remark))
}
