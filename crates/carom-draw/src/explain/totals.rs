//! The last step: momentum and kinetic energy, before and after.

use glam::DVec2;

use super::cast::{Actor, Cast, Partner};
use super::{Figure, Step};
use crate::easel::Easel;
use crate::ink::Ink;
use crate::picture::{Label, Pen, Picture};
use crate::words::{cleaned, cleaned_vector};

const LABEL_SIZE: f64 = 13.0;

/// Quantities, each with a bar for before and one for after.
#[derive(Clone, Debug)]
pub struct Bars {
    /// The words for before and after.
    moments: [String; 2],
    groups: Vec<Group>,
}

#[derive(Clone, Debug)]
struct Group {
    heading: String,
    ink: Ink,
    /// Where the bars start, and each value with where its bar ends, as shares of the room.
    zero: f64,
    bars: [(String, f64); 2],
}

pub fn step(cast: &Cast) -> Step {
    let words = cast.words;
    let velocities: [fn(&Actor) -> DVec2; 2] = [|actor| actor.before, |actor| actor.after];
    let scale: f64 =
        cast.actors.iter().map(|actor| actor.mass * (actor.before.length() + actor.after.length())).sum();
    let momenta = velocities.map(|velocity| {
        cleaned_vector(cast.actors.iter().map(|actor| velocity(actor) * actor.mass).sum(), scale)
    });
    let energies: [f64; 2] = [0, 1].map(|moment| {
        let energy = |actor: &Actor| {
            let rim_speed = actor.spins[moment] * actor.radius;
            0.5 * actor.mass
                * (velocities[moment](actor).length_squared() + actor.inertia * rim_speed * rim_speed)
        };
        cast.actors.iter().map(energy).sum()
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

    let is_free = cast
        .contacts
        .iter()
        .all(|contact| matches!(contact.partner, Partner::Actor(_)) || contact.impulse == 0.0);
    let values = [("loss", &*words.number(loss)), ("percent", &words.brief(100.0 * loss / energies[0]))];
    let remark = words.say(if loss > 0.0 { "remark.loss" } else { "remark.no_loss" }, &values);
    let key = if is_free { "totals.free" } else { "totals.fixed" };
    let spins = cast.actors.iter().any(|actor| actor.spins != [0.0; 2]);
    let step = Step::new(words, key, &[], lines, Figure::Bars(bars));
    step.remarking(spins.then(|| words.get("remark.spin").to_owned())).remarking(Some(remark))
}

impl Bars {
    pub fn picture(&self, size: DVec2) -> Picture {
        let mut easel = Easel::new(size);
        let label = |text: &str, ink| Label::new(text, LABEL_SIZE, ink);
        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|text| label(text, Ink::Text).extent().x).fold(0.0, f64::max)
        };
        let margin = (0.5 * (size.x - 440.0)).max(14.0);
        let start = margin + widest(&mut self.moments.iter()) + 14.0;
        let values = widest(&mut self.groups.iter().flat_map(|group| &group.bars).map(|bar| &bar.0));
        let room = (size.x - margin - start - values - 14.0).max(0.0);
        // A heading and two bars for each group, with half a row after each.
        let rows = 3.5 * self.groups.len() as f64;
        let pitch = ((size.y - 16.0) / rows).min(28.0);
        let mut y = 0.5 * (size.y - (rows - 1.5) * pitch);
        for group in &self.groups {
            easel.label(label(&group.heading, Ink::Text).bold().starting_at(DVec2::new(margin, y)));
            for ((moment, (value, share)), opacity) in self.moments.iter().zip(&group.bars).zip([0.45, 1.0]) {
                y += pitch;
                let [zero, end] = [group.zero, *share].map(|share| DVec2::new(start + room * share, y));
                easel.label(label(moment, Ink::Muted).starting_at(DVec2::new(margin, y)));
                if end != zero {
                    easel.line(zero, end, Pen::line(group.ink, 9.0).faded(opacity));
                }
                easel.line(zero - DVec2::Y * 8.0, zero + DVec2::Y * 8.0, Pen::line(Ink::Text, 1.0));
                easel.label(label(value, Ink::Text).starting_at(zero.max(end) + DVec2::X * 12.0));
            }
            y += 1.5 * pitch;
        }
        easel.finish()
    }
}
