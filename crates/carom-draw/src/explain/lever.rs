//! One impulse on rigid bodies: the jerk of a string or a rod, or a blow on a welded body.
//!
//! An impulse J along n, whose line passes a centre of mass at the lever arm b, changes the speed along n there by
//! J (1/m + b²/I). So the formula for two balls holds, with that effective mass.

use carom::StageKind::{Friction, Projection, Rest};

use super::bodies::{AFTER, BEFORE, Motion};
use super::contact::{Contact, End};
use super::panel::Panel;
use super::participants::Participants;
use super::simultaneous::stage_step;
use super::sketch::Item;
use super::step::Step;
use crate::ink::Ink;
use crate::picture::Pen;

/// Returns the steps for an impact that makes no new weld.
pub fn steps(participants: &Participants) -> Vec<Step> {
    let before = participants.motions(BEFORE);
    let lever = Lever::new(participants, &before);
    let approach = lever.finish(Panel::at(participants, BEFORE), &format!("{}.approach", lever.kind()));
    [approach].into_iter().chain(lever.steps()).collect()
}

pub struct Lever<'a> {
    participants: &'a Participants<'a>,
    contact: &'a Contact,
    ends: Vec<End<'a>>,
    motions: &'a [Motion],
    normal_speed: f64,
    restitution: f64,
}

impl<'a> Lever<'a> {
    /// Sets up the impact's only contact, for bodies that arrive with `motions`.
    pub fn new(participants: &'a Participants<'a>, motions: &'a [Motion]) -> Self {
        let contact = &participants.contacts[0];
        let ends = participants.ends(contact);
        let u = End::normal_speed(&ends, motions) + contact.side_speed(BEFORE);
        let restitution = if contact.is_rod() { 0.0 } else { participants.impact.restitution };
        let normal_speed = participants.cleaned_speed(u);
        Self { participants, contact, ends, motions, normal_speed, restitution }
    }

    /// The steps from the line of the impulse to the result.
    pub fn steps(&self) -> Vec<Step> {
        let stages = self.participants.stages.iter();
        let later = stages.filter(|stage| matches!(stage.kind, Friction | Projection | Rest));
        let later: Vec<Step> = later.filter_map(|stage| stage_step(self.participants, stage)).collect();
        let mut steps = vec![self.line()];
        steps.extend(self.effective_masses());
        steps.push(self.impulse(later.is_empty()));
        steps.extend(later);
        steps.push(self.finish(Panel::at(self.participants, AFTER), "lever.after"));
        steps
    }

    fn kind(&self) -> &'static str {
        self.contact.joint.as_ref().map_or("lever", |joint| if joint.is_rod { "rod" } else { "string" })
    }

    /// The step that shows the impulse's line of action, and the speeds along it.
    fn line(&self) -> Step {
        let Self { participants, contact, ref ends, motions, .. } = *self;
        let (words, normal, mut panel) = (participants.words, contact.normal, self.still());
        panel.say(&["line.normal"], &[("n", &words.vector(normal))]);
        let speed = |end: &End| participants.cleaned_speed(end.speed(motions[end.index]));
        let turns = |end: &End| end.arm != 0.0 && motions[end.index].spin != 0.0;
        for (end, ball) in ends.iter().zip(contact.balls()) {
            let Motion { velocity, spin } = motions[end.index];
            self.say_normal(&mut panel, end);
            let values = [
                ("name", &*end.body.name),
                ("along", &words.number(participants.cleaned_speed(velocity.dot(end.normal)))),
                ("spin", &words.operand(spin)),
                ("arm", &words.operand(end.arm)),
                ("speed", &words.number(speed(end))),
            ];
            panel.say(&[if turns(end) { "line.turning_along" } else { "line.along" }], &values);
            let vector = end.normal * speed(end) * participants.magnified_arrow_seconds();
            let label = Some(participants.speed_label(speed(end)));
            panel.arrow(participants.balls[ball].position, vector, Pen::line(Ink::Component, 2.5), label);
        }
        let unit = participants.arrow_unit();
        let directions = if contact.pulleys().is_empty() { 1 } else { 2 };
        for (end, ball) in ends.iter().zip(contact.balls()).take(directions) {
            let from = end.point + end.normal.perp() * 1.15 * participants.balls[ball].radius.max(0.5 * unit);
            let label = Some(words.get("picture.normal").to_owned());
            panel.arrow(from, end.normal * 0.7 * unit, Pen::line(Ink::Axis, 2.5), label);
        }
        let values = [
            ("along_a", &*words.operand(speed(&ends[0]))),
            ("along_b", &words.number(ends.get(1).map_or(contact.side_speed(BEFORE), speed))),
            ("u", &words.number(self.normal_speed)),
        ];
        panel.say(&["line.pair.speed"], &values);
        let mut step = self.finish(panel, if contact.joint.is_some() { "jerk.line" } else { "lever.line" });
        step.remark_if(ends.iter().any(turns), words.get("remark.turning"));
        step.remark_if(!contact.pulleys().is_empty(), words.get("remark.pulleys"));
        step
    }

    /// States n at `end`, if pulleys have turned it.
    fn say_normal(&self, panel: &mut Panel, end: &End) {
        if end.normal != self.contact.normal {
            let normal = self.participants.words.vector(end.normal);
            panel.say(&["line.far_normal"], &[("name", &end.body.name), ("n", &normal)]);
        }
    }

    fn effective_masses(&self) -> Option<Step> {
        let (words, mut panel) = (self.participants.words, self.still());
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
                panel
                    .say(&[if end.body.has_block { "line.block_mass" } else { "line.locked_mass" }], &values);
                continue;
            }
            panel.say(&["line.lever_arm", "line.effective_mass"], &values);
            let (from, to) = (end.body.centre, end.body.centre - end.normal.perp() * end.arm);
            panel.add(Item::Line { from, to, pen: Pen::line(Ink::Component, 2.5) });
            panel.add(Item::CentreOfMass(from));
            panel.note(
                from.midpoint(to),
                end.normal * end.sign,
                Ink::Component,
                "picture.lever_arm",
                end.arm,
            );
        }
        (!panel.lines.is_empty()).then(|| self.finish(panel, "lever.mass"))
    }

    /// The step that shows the impulse and its effect. J is positive for a joint's pull or a contact's push. The lost
    /// energy is stated only if `is_last`, which means that no further impulse follows.
    fn impulse(&self, is_last: bool) -> Step {
        let (participants, words, normal) = (self.participants, self.participants.words, self.contact.normal);
        let (u, e, piston) = (self.normal_speed, self.restitution, self.contact.piston_mass());
        let mobility = self.ends.iter().map(End::mobility).chain(piston.map(f64::recip)).sum::<f64>();
        let push = -(1.0 + e) * u / mobility;
        let sense = if self.contact.joint.is_some() { -1.0 } else { 1.0 };
        let star = |end: &End| if end.body.is_welded() { "*" } else { "" };
        let mass = |end: &End| words.operand(1.0 / end.mobility());
        let (mark, m) = (star(&self.ends[0]), mass(&self.ends[0]));
        let (symbols, masses) = match (&self.ends[..], piston.map(|mass| words.operand(mass))) {
            ([_], Some(piston)) => (format!("/ (1/m{mark} + 1/M)"), format!("/ (1/{m} + 1/{piston})")),
            ([_, b], _) => {
                (format!("/ (1/m₁{mark} + 1/m₂{})", star(b)), format!("/ (1/{m} + 1/{})", mass(b)))
            }
            _ => (format!("m{mark}"), format!("× {m}")),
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
        let mut panel = self.still();
        panel.say(&["line.lever.formula", "line.lever.impulse"], &values);
        for end in &self.ends {
            let before = self.motions[end.index];
            let after = participants.cleaned(end.body, end.pushed(before, push));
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
            self.say_normal(&mut panel, end);
            panel.say(&["line.lever.velocity"], &values);
            if end.arm != 0.0 && !end.body.is_locked {
                panel.say(&["line.lever.spin"], &values);
            }
            let vector = end.normal * (end.sign * push.signum() * 0.9 * participants.arrow_unit());
            panel.arrow(end.point + vector * 0.08, vector, Pen::line(Ink::Impulse, 4.0), None);
        }
        if is_last && e < 1.0 {
            panel.say(&["line.lever.loss"], &values);
        }
        panel.note(self.ends[0].point, normal.perp(), Ink::Impulse, "picture.impulse", sense * push);
        let mut step = self.finish(panel, &format!("{}.impulse", self.kind()));
        if !self.contact.is_rod() {
            participants.remark_on_rest_speed(&mut step, u.abs());
        }
        step
    }

    /// Draws the bodies without arrows, and the impulse's line of action. A joint already shows that line, so it gets
    /// at most a dashed guide.
    fn still(&self) -> Panel<'a> {
        let mut panel = Panel::welded(self.participants);
        let (point, direction) = (self.ends[0].point, self.contact.normal);
        if self.contact.joint.is_none() {
            panel.add(Item::Axis { point, direction, pen: Pen::line(Ink::Axis, 1.5) });
        } else if self.ends.iter().any(|end| end.arm != 0.0) {
            panel.add(Item::Axis { point, direction, pen: Pen::line(Ink::Axis, 1.0).dashed() });
        }
        panel
    }

    fn finish(&self, mut panel: Panel, key: &str) -> Step {
        let ([a, b], e) = (&self.contact.names, self.participants.words.number(self.restitution));
        panel.mark(self.contact.balls());
        panel.finish(key, &[("a", a), ("b", b), ("joint", self.contact.joint_name()), ("e", &e)])
    }
}
