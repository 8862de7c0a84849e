//! One impulse on rigid bodies: the jerk of a string or a rod, or a blow on a welded body.
//!
//! An impulse J along n, whose line passes a centre of mass at the lever arm b, changes the speed along n there by
//! J (1/m + b²/I). So the formula for two balls holds, with that effective mass.

use carom::StageKind;
use glam::DVec2;

use super::bodies::Motion;
use super::end::End;
use super::participants::{Contact, Participants};
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step};
use super::{side, simultaneous};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::cleaned;

/// The whole series, for an impact that welds nothing.
pub fn steps(participants: &Participants) -> Vec<Step> {
    let before = participants.motions(0);
    let lever = Lever::new(participants, &before);
    let (lines, sketch) = side::state(participants, 0);
    let approach = lever.step(&format!("{}.approach", lever.kind()), lines, sketch);
    [approach].into_iter().chain(steps_from(participants, &before)).collect()
}

/// What the one contact does to bodies that come to it with `motions`.
pub fn steps_from(participants: &Participants, motions: &[Motion]) -> Vec<Step> {
    let lever = Lever::new(participants, motions);
    let later = participants
        .stages
        .iter()
        .filter(|stage| matches!(stage.kind, StageKind::Friction | StageKind::Projection | StageKind::Rest));
    let later: Vec<Step> = later.filter_map(|stage| simultaneous::stage_step(participants, stage)).collect();
    let mut steps = vec![lever.line()];
    steps.extend(lever.effective_masses());
    steps.push(lever.impulse(later.is_empty()));
    steps.extend(later);
    let (lines, sketch) = side::state(participants, 1);
    steps.push(lever.step("lever.after", lines, sketch));
    steps
}

struct Lever<'a> {
    participants: &'a Participants<'a>,
    contact: &'a Contact,
    ends: Vec<End<'a>>,
    motions: &'a [Motion],
    normal_speed: f64,
    restitution: f64,
}

impl<'a> Lever<'a> {
    fn new(participants: &'a Participants<'a>, motions: &'a [Motion]) -> Self {
        let contact = &participants.contacts[0];
        let ends = End::of(participants, contact);
        let normal_speed = cleaned(
            End::normal_speed(&ends, contact.normal, motions) + contact.side_speed(0),
            participants.top_speed,
        );
        let restitution = if contact.is_rod() { 0.0 } else { participants.impact.restitution };
        Self { participants, contact, ends, motions, normal_speed, restitution }
    }

    fn kind(&self) -> &'static str {
        match &self.contact.joint {
            Some(joint) if joint.is_rod => "rod",
            Some(_) => "string",
            None => "lever",
        }
    }

    /// The line of the impulse, and the speeds along it.
    fn line(&self) -> Step {
        let (participants, words, normal) = (self.participants, self.participants.words, self.contact.normal);
        let (mut sketch, seconds) =
            (self.still(), participants.arrow_seconds() * participants.magnification());
        let mut lines = vec![words.say("line.normal", &[("n", &words.vector(normal))])];
        let speed = |end: &End| cleaned(end.speed(normal, self.motions[end.index]), participants.top_speed);
        for (end, ball) in self.ends.iter().zip(self.contact.balls()) {
            let (Motion { velocity, spin }, from) =
                (self.motions[end.index], participants.balls[ball].position);
            let values = [
                ("name", &*end.body.name),
                ("along", &words.number(cleaned(velocity.dot(normal), participants.top_speed))),
                ("spin", &words.operand(spin)),
                ("arm", &words.operand(end.arm)),
                ("speed", &words.number(speed(end))),
            ];
            let key = if end.arm != 0.0 && spin != 0.0 { "line.turning_along" } else { "line.along" };
            lines.push(words.say(key, &values));
            let (vector, label) = (normal * speed(end) * seconds, Some(participants.speed_label(speed(end))));
            sketch.add(Item::Arrow { from, vector, pen: Pen::line(Ink::Component, 2.5), label });
        }
        let unit = participants.arrow_unit();
        let from = self.ends[0].point
            + normal.perp() * 1.15 * participants.balls[self.contact.ball].radius.max(0.5 * unit);
        let label = Some(words.get("picture.normal").to_owned());
        sketch.add(Item::Arrow { from, vector: normal * 0.7 * unit, pen: Pen::line(Ink::Axis, 2.5), label });
        let values = [
            ("along_a", &*words.operand(speed(&self.ends[0]))),
            ("along_b", &words.number(self.ends.get(1).map_or(self.contact.side_speed(0), speed))),
            ("u", &words.number(self.normal_speed)),
        ];
        lines.push(words.say("line.pair.speed", &values));
        let turns = self.ends.iter().any(|end| end.arm != 0.0 && self.motions[end.index].spin != 0.0);
        self.step(if self.contact.joint.is_some() { "jerk.line" } else { "lever.line" }, lines, sketch)
            .with_remark(turns.then(|| words.get("remark.turning").to_owned()))
    }

    fn effective_masses(&self) -> Option<Step> {
        let (words, normal, mut sketch) = (self.participants.words, self.contact.normal, self.still());
        let mut lines = Vec::new();
        for end in self.ends.iter().filter(|end| end.body.is_welded()) {
            let values = [
                ("name", &*end.body.name),
                ("arm", &words.number(end.arm)),
                ("arm_factor", &words.operand(end.arm)),
                ("mass", &words.operand(end.body.mass)),
                ("inertia", &words.operand(end.body.inertia)),
                ("effective", &words.number(1.0 / end.mobility())),
            ];
            if end.body.is_locked {
                lines.push(words.say("line.locked_mass", &values));
                continue;
            }
            lines.extend(["line.lever_arm", "line.effective_mass"].map(|key| words.say(key, &values)));
            let (from, to) = (end.body.centre, end.body.centre - normal.perp() * end.arm);
            sketch.add(Item::Line { from, to, pen: Pen::line(Ink::Component, 2.5) });
            sketch.add(Item::CentreOfMass(from));
            let text = words.say("picture.lever_arm", &[("arm", &words.brief(end.arm))]);
            sketch.add(Item::Note {
                at: from.midpoint(to),
                direction: normal * end.sign,
                ink: Ink::Component,
                text,
            });
        }
        (!lines.is_empty()).then(|| self.step("lever.mass", lines, sketch))
    }

    /// A joint's J is told as a pull, and a contact's as a push.
    fn impulse(&self, is_all: bool) -> Step {
        let (participants, words, normal) = (self.participants, self.participants.words, self.contact.normal);
        let (u, e, piston) = (self.normal_speed, self.restitution, self.contact.piston_mass());
        let mobility = self.ends.iter().map(End::mobility).chain(piston.map(f64::recip)).sum::<f64>();
        let (push, sense) =
            (-(1.0 + e) * u / mobility, if self.contact.joint.is_some() { -1.0 } else { 1.0 });
        let star = |end: &End| if end.body.is_welded() { "*" } else { "" };
        let (symbols, masses) = match (&self.ends[..], piston) {
            ([a], Some(piston)) => {
                let [mass, piston] = [1.0 / a.mobility(), piston].map(|mass| words.operand(mass));
                (format!("/ (1/m{} + 1/M)", star(a)), format!("/ (1/{mass} + 1/{piston})"))
            }
            ([a, b], _) => {
                let [mass_a, mass_b] = [a, b].map(|end| words.operand(1.0 / end.mobility()));
                (format!("/ (1/m₁{} + 1/m₂{})", star(a), star(b)), format!("/ (1/{mass_a} + 1/{mass_b})"))
            }
            (ends, _) => (format!("m{}", star(&ends[0])), format!("× {}", words.operand(1.0 / mobility))),
        };
        let values = [
            ("minus", if sense > 0.0 { "−" } else { "" }),
            ("symbols", &symbols),
            ("masses", &masses),
            ("e", &words.operand(e)),
            ("u", &words.operand(u)),
            ("impulse", &words.number(sense * push)),
            ("loss", &words.number(0.5 * (1.0 - e * e) * u * u / mobility)),
        ];
        let mut lines =
            Vec::from(["line.lever.formula", "line.lever.impulse"].map(|key| words.say(key, &values)));
        let mut sketch = self.still();
        for end in &self.ends {
            let before = self.motions[end.index];
            let after = participants.cleaned(end.body, end.pushed(normal, before, push));
            let values = [
                ("name", &*end.body.name),
                ("sign", if end.sign * sense > 0.0 { "+" } else { "−" }),
                ("impulse", &words.operand(sense * push)),
                ("mass", &words.operand(end.body.mass)),
                ("arm", &words.operand(end.arm)),
                ("inertia", &words.operand(end.body.inertia)),
                ("before", &words.vector(before.velocity)),
                ("after", &words.vector(after.velocity)),
                ("spin_before", &words.number(before.spin)),
                ("spin_after", &words.number(after.spin)),
            ];
            lines.push(words.say("line.lever.velocity", &values));
            lines.extend(
                (end.arm != 0.0 && !end.body.is_locked).then(|| words.say("line.lever.spin", &values)),
            );
            let vector = normal * (end.sign * push.signum() * 0.9 * participants.arrow_unit());
            sketch.add(Item::Arrow {
                from: end.point + vector * 0.08,
                vector,
                pen: Pen::line(Ink::Impulse, 4.0),
                label: None,
            });
        }
        lines.extend((is_all && e < 1.0).then(|| words.say("line.lever.loss", &values)));
        let text = words.say("picture.impulse", &[("impulse", &words.brief(sense * push))]);
        sketch.add(Item::Note { at: self.ends[0].point, direction: normal.perp(), ink: Ink::Impulse, text });
        let remark = participants.rest_speed_remark(-u.abs()).filter(|_| !self.contact.is_rod());
        self.step(&format!("{}.impulse", self.kind()), lines, sketch).with_remark(remark)
    }

    /// The bodies without arrows, and the line of a contact's impulse.
    fn still(&self) -> Sketch {
        let mut sketch = self.participants.sketch(|_| DVec2::ZERO);
        self.participants.add_welds(&mut sketch, &self.participants.new_welds);
        let pen = Pen::line(Ink::Axis, 1.5);
        if self.contact.joint.is_none() || self.ends.iter().any(|end| end.arm != 0.0) {
            let pen = if self.contact.joint.is_some() { Pen { width: 1.0, ..pen }.dashed() } else { pen };
            sketch.add(Item::Axis { point: self.ends[0].point, direction: self.contact.normal, pen });
        }
        sketch
    }

    fn step(&self, key: &str, lines: Vec<String>, mut sketch: Sketch) -> Step {
        let (words, [a, b]) = (self.participants.words, &self.contact.names);
        let joint = self.contact.joint.as_ref().map_or("", |joint| &joint.name);
        self.participants.mark(&mut sketch, self.contact.balls());
        let values = [("a", &**a), ("b", b), ("joint", joint), ("e", &words.number(self.restitution))];
        Step::new(words, key, &values, lines, Figure::Close(sketch))
    }
}
