//! Bodies that stick together: the common velocity, the turning rate and the energy lost.

use glam::DVec2;

use super::bodies::{AFTER, BEFORE, Motion, RigidBody};
use super::contact::{Contact, Partner};
use super::lever::Lever;
use super::panel::{GUIDE, Panel, side_lines};
use super::participants::Participants;
use super::simultaneous;
use super::sketch::Item;
use super::step::{Step, written_sum};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::{cleaned, cleaned_vector};
use carom::scene::keys::degrees;

/// The most newly welded bodies that one explanation works through.
const MOST_WORKED: usize = 2;
/// The number of straight pieces that a swing's arc is drawn with.
const ARC_PIECES: u32 = 24;

pub fn steps(participants: &Participants) -> Vec<Step> {
    let Participants { words, bodies, contacts, new_welds, body_of, .. } = participants;
    let unions: Vec<Union> = bodies.iter().map(|body| Union::new(participants, body)).collect();
    let welded: Vec<Motion> = unions.iter().map(|union| union.motion).collect();
    let is_new = |&body: &usize| new_welds.iter().any(|weld| body_of[weld[0]] == body);
    let new: Vec<usize> = (0..unions.len()).filter(is_new).collect();

    let mut steps = vec![approach(participants)];
    for union in new.iter().take(MOST_WORKED).map(|&index| &unions[index]) {
        steps.extend([union.velocity(), union.turning(), union.loss(&welded)]);
    }
    let factor = participants.magnification();
    steps[1].remark_if(factor > 1.0, &words.say_one("remark.magnified", &words.number(factor)));

    let (has_other_impulses, last) = (contacts.iter().any(|contact| contact.impulse != 0.0), steps.len() - 1);
    steps[last].remark_if(has_other_impulses, words.get("remark.weld_alone"));
    if has_other_impulses && contacts.len() == 1 && !participants.is_thermal() {
        steps.extend(Lever::new(participants, &welded).steps());
    } else if has_other_impulses {
        steps[last].remark_if(participants.has_active_joint(), words.get("remark.joints"));
        steps.extend(simultaneous::stage_steps(participants));
    } else if new.len() > MOST_WORKED {
        steps.push(simultaneous::result(participants));
    }
    steps.extend(swing(participants));
    steps
}

fn approach(participants: &Participants) -> Step {
    let Participants { balls, parts, new_welds, .. } = participants;
    let motions: Vec<Motion> = parts.iter().map(|part| participants.motion_of(part, BEFORE)).collect();
    let mut panel = Panel::new(participants);
    panel.add_motions(parts, &motions, participants.arrow_seconds());
    panel.list_bodies(parts, &motions, BEFORE);
    panel.lines.extend(side_lines(participants, BEFORE));
    panel.mark(new_welds[0]);
    let [a, b] = new_welds[0].map(|ball| &*balls[ball].name);
    let key = if new_welds.len() == 1 { "weld.approach" } else { "weld.approaches" };
    panel.finish(key, &[("a", a), ("b", b), ("count", &new_welds.len().to_string())])
}

/// A body, and the parts that it has been made of.
struct Union<'a> {
    participants: &'a Participants<'a>,
    body: &'a RigidBody,
    /// Each part with its motion before the impact.
    parts: Vec<(&'a RigidBody, Motion)>,
    /// The parts' angular momentum about the body's centre of mass.
    angular_momentum: f64,
    /// The rigid motion with the parts' momentum and angular momentum.
    motion: Motion,
}

impl<'a> Union<'a> {
    fn new(participants: &'a Participants<'a>, body: &'a RigidBody) -> Self {
        let own = participants.parts.iter().filter(|part| body.balls.binary_search(&part.balls[0]).is_ok());
        let parts: Vec<_> = own.map(|part| (part, participants.motion_of(part, BEFORE))).collect();
        let terms = || parts.iter().flat_map(|&(part, motion)| angular_momenta(body, part, motion));
        let angular_momentum = cleaned(terms().sum(), terms().map(f64::abs).sum());
        let spin = angular_momentum * body.inverse_inertia();
        let motion = Motion { spin, ..participants.motion_of(body, BEFORE) };
        Self { participants, body, parts, angular_momentum, motion }
    }

    fn velocity(&self) -> Step {
        let (words, mass, velocity) = (self.participants.words, self.body.mass, self.motion.velocity);
        let momentum = |(part, motion): &(&RigidBody, Motion)| {
            format!("{} × {}", words.operand(part.mass), words.vector(motion.velocity))
        };
        let values = [
            ("momenta", &*written_sum(self.parts.iter().map(momentum), "Σ m v")),
            ("masses", &written_sum(self.parts.iter().map(|(part, _)| words.operand(part.mass)), "Σ m")),
            ("momentum", &words.vector(velocity * mass)),
            ("mass", &words.number(mass)),
            ("velocity", &words.vector(velocity)),
            ("speed", &words.number(velocity.length())),
            ("angle", &words.number(degrees(velocity))),
        ];
        let mut panel = self.panel(Motion { velocity, spin: 0.0 });
        panel.say(&["line.weld.momentum", "line.weld.mass", "line.weld.velocity"], &values);
        if velocity.x != 0.0 && velocity.y != 0.0 {
            panel.say(&["line.weld.speed", "line.weld.direction"], &values);
        }
        self.finish(panel, "weld.velocity")
    }

    fn turning(&self) -> Step {
        let (words, body) = (self.participants.words, self.body);
        let mut panel = self.panel(Motion { velocity: DVec2::ZERO, ..self.motion });
        if body.is_locked {
            return self.finish(panel, if body.has_block { "weld.block" } else { "weld.locked" });
        }
        let entries = self.parts.iter().map(|&(part, motion)| {
            let [flight, own] = angular_momenta(body, part, motion);
            let values = [
                ("name", &*part.name),
                ("mass", &words.operand(part.mass)),
                ("arm", &words.vector(cleaned_vector(part.centre - body.centre, body.reach))),
                ("velocity", &words.vector(motion.velocity)),
                ("inertia", &words.operand(part.inertia)),
                ("spin", &words.operand(motion.spin)),
                ("total", &words.number(cleaned(flight + own, own.abs()))),
            ];
            let key = if own == 0.0 { "line.weld.flight" } else { "line.weld.flight_and_spin" };
            ((flight + own).abs(), words.say(key, &values))
        });
        for (part, _) in panel.list("line.more_bodies", entries).into_iter().map(|part| self.parts[part]) {
            panel.mark([part.balls[0]]);
            panel.arrow(body.centre, part.centre - body.centre, Pen::line(Ink::Axis, 1.5), None);
        }
        let inertias = self.parts.iter().map(|(part, _)| {
            let distance = cleaned(part.centre.distance(body.centre), body.reach);
            let [own, mass, distance] = [part.inertia, part.mass, distance].map(|it| words.operand(it));
            format!("({own} + {mass} × {distance}²)")
        });
        let values = [
            ("total", &*words.number(self.angular_momentum)),
            ("inertias", &written_sum(inertias, "Σ (I + m r²)")),
            ("inertia", &words.number(body.inertia)),
            ("divisor", &words.operand(body.inertia)),
            ("spin", &words.number(self.motion.spin)),
        ];
        panel.say(&["line.weld.angular_momentum"], &values);
        if self.angular_momentum == 0.0 {
            return self.finish(panel, "weld.straight");
        }
        panel.say(&["line.weld.inertia", "line.weld.spin"], &values);
        self.finish(panel, "weld.turning")
    }

    /// The step for the energy that welding loses. `welded` has the motion of every body just after welding.
    fn loss(&self, welded: &[Motion]) -> Step {
        let (words, body, Motion { velocity, spin }) = (self.participants.words, self.body, self.motion);
        let energies = || self.parts.iter().map(|&(part, motion)| part.energy(motion));
        let (before, after) = (energies().sum::<f64>(), body.energy(self.motion));
        let values = [
            ("energies", &*written_sum(energies().map(|it| words.number(it)), "Σ (½ m v² + ½ I ω²)")),
            ("before", &words.number(before)),
            ("mass", &words.operand(body.mass)),
            ("speed", &words.operand(velocity.length())),
            ("inertia", &words.operand(body.inertia)),
            ("spin", &words.operand(spin)),
            ("after", &words.number(after)),
            ("loss", &words.number(cleaned(before - after, before))),
        ];
        let key = if spin == 0.0 { "line.weld.energy" } else { "line.weld.turning_energy" };
        let mut panel = Panel::in_motion(self.participants, welded);
        panel.say(&["line.weld.energies", key, "line.weld.loss"], &values);
        self.finish(panel, "weld.loss")
    }

    /// Shows the welded balls, with arrows for this body's `motion` alone.
    fn panel(&self, motion: Motion) -> Panel<'a> {
        let (mut panel, seconds) =
            (Panel::welded(self.participants), self.participants.magnified_arrow_seconds());
        panel.add_motions(std::slice::from_ref(self.body), &[motion], seconds);
        panel
    }

    fn finish(&self, mut panel: Panel, key: &str) -> Step {
        panel.mark([self.body.balls[0]]);
        panel.finish(key, &[("name", &self.body.name)])
    }
}

/// The angular momentum of `part` about the centre of mass of `body`, as its orbital term and its spin term.
fn angular_momenta(body: &RigidBody, part: &RigidBody, Motion { velocity, spin }: Motion) -> [f64; 2] {
    let flight = cleaned((part.centre - body.centre).perp_dot(velocity), body.reach * velocity.length());
    [part.mass * flight, part.inertia * spin]
}

/// The step for how high the new body can swing, if it hangs from a fixed point by one joint and touches nothing.
fn swing(participants: &Participants) -> Option<Step> {
    let (words, gravity) = (participants.words, participants.gravity);
    let contacts: Vec<_> = participants.contacts.iter().chain(&participants.idle_joints).collect();
    let [Contact { partner: Partner::Anchor, joint: Some(joint), .. }] = contacts[..] else { return None };
    let [body] = &participants.bodies[..] else { return None };
    let (pivot, motion) = (joint.far_end, participants.motion_of(body, AFTER));
    let energy = body.energy(motion);
    if gravity == DVec2::ZERO || energy == 0.0 || participants.has_other_forces {
        return None;
    }
    let (up, height) = (-gravity.normalize(), energy / (body.mass * gravity.length()));
    let mut panel = Panel::welded(participants);
    panel.add(Item::Anchor { at: pivot, is_framed: true });
    panel.add(Item::CentreOfMass(body.centre));

    // The picture shows the swing as if the string stayed taut, up to the level of its fixed end.
    let (arm, side) = (body.centre - pivot, up.perp() * motion.velocity.dot(up.perp()).signum());
    let level = arm.dot(up) + height;
    if level < 0.0 {
        let top = up * level + side * (arm.length_squared() - level * level).max(0.0).sqrt();
        let shares = (0..=ARC_PIECES).map(|piece| f64::from(piece) / f64::from(ARC_PIECES));
        let points = shares.map(|share| pivot + arm.lerp(top, share).normalize_or_zero() * arm.length());
        panel.add(Item::Curve { points: points.collect(), pen: Pen::line(Ink::Velocity, 2.0) });
        let (top, foot) = (pivot + top, pivot + top - up * height);
        panel.add(Item::Line { from: pivot, to: top, pen: GUIDE });
        panel.add(Item::Line { from: body.centre, to: foot, pen: GUIDE });
        panel.add(Item::Line { from: foot, to: top, pen: Pen::line(Ink::Component, 2.5) });
        panel.note(foot.midpoint(top), side, Ink::Component, "picture.height", height);
    }
    let [energy, mass, g] = [energy, body.mass, gravity.length()].map(|number| words.operand(number));
    let values = [("energy", &*energy), ("mass", &mass), ("g", &g), ("height", &words.number(height))];
    panel.say(&["line.weld.height"], &values);
    Some(panel.finish_wide("weld.swing", &[("name", &body.name)]))
}
