//! Bodies that stick together: the common velocity, the turning rate and the energy lost.

use glam::DVec2;

use super::bodies::{Motion, RigidBody};
use super::participants::{Participants, Partner};
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step};
use super::{lever, motion, side, simultaneous};
use crate::ink::Ink;
use crate::parameter::degrees;
use crate::picture::Pen;
use crate::words::{cleaned, cleaned_vector};

/// Of the new bodies that one impact makes, this many are worked through.
const WORKED: usize = 2;
/// The straight pieces of a swing's arc.
const ARC_PIECES: u32 = 24;

pub fn steps(participants: &Participants) -> Vec<Step> {
    let (words, before) = (participants.words, participants.ball_motions(0));
    let unions: Vec<Union> =
        participants.bodies.iter().map(|body| Union::new(participants, body, &before)).collect();
    let welded: Vec<Motion> = unions.iter().map(|union| union.motion).collect();
    let is_new =
        |index: &usize| participants.new_welds.iter().any(|weld| participants.body_of[weld[0]] == *index);
    let new: Vec<usize> = (0..unions.len()).filter(is_new).collect();

    let mut steps = vec![approach(participants, &before)];
    for union in new.iter().take(WORKED).map(|&index| &unions[index]) {
        steps.extend([union.velocity(), union.turning(), union.loss(&welded)]);
    }
    let magnified = words.say("remark.magnified", &[("factor", &words.number(participants.magnification()))]);
    steps[1].add_remark((participants.magnification() > 1.0).then_some(magnified));

    let goes_on = participants.contacts.iter().any(|contact| contact.impulse != 0.0);
    let last = steps.len() - 1;
    steps[last].add_remark(goes_on.then(|| words.get("remark.weld_alone").to_owned()));
    if goes_on && participants.contacts.len() == 1 && !participants.is_thermal() {
        steps.extend(lever::steps_from(participants, &welded));
    } else if goes_on {
        steps[last].add_remark(participants.joint_remark());
        steps.extend(simultaneous::stage_steps(participants));
    } else if new.len() > WORKED {
        steps.push(simultaneous::result(participants));
    }
    steps
}

fn approach(participants: &Participants, before: &[Motion]) -> Step {
    let parts = &participants.parts;
    let motions: Vec<Motion> = parts.iter().map(|part| part.motion(&participants.balls, before)).collect();
    let mut sketch = participants.sketch(|_| DVec2::ZERO);
    motion::add_arrows(&mut sketch, participants, parts, &motions, participants.arrow_seconds());
    let mut lines = motion::body_lines(participants, &mut sketch, (parts, &motions), motion::state_line);
    lines.extend(side::lines(participants, 0));
    let [a, b] = participants.new_welds[0];
    participants.mark(&mut sketch, [a, b]);
    let count = participants.new_welds.len().to_string();
    let values = [("a", &*participants.balls[a].name), ("b", &participants.balls[b].name), ("count", &count)];
    let key = if participants.new_welds.len() == 1 { "weld.approach" } else { "weld.approaches" };
    Step::new(participants.words, key, &values, lines, Figure::Close(sketch))
}

/// A body, and the parts that it has been made of.
struct Union<'a> {
    participants: &'a Participants<'a>,
    body: &'a RigidBody,
    /// Each with its motion before.
    parts: Vec<(&'a RigidBody, Motion)>,
    /// About the body's centre of mass.
    angular_momentum: f64,
    /// The rigid motion with the parts' momentum and angular momentum.
    motion: Motion,
}

impl<'a> Union<'a> {
    fn new(participants: &'a Participants<'a>, body: &'a RigidBody, before: &[Motion]) -> Self {
        let own = participants.parts.iter().filter(|part| body.balls.binary_search(&part.balls[0]).is_ok());
        let parts: Vec<_> = own.map(|part| (part, part.motion(&participants.balls, before))).collect();
        let motion = body.motion(&participants.balls, before);
        let mut union = Self { participants, body, parts, angular_momentum: 0.0, motion };
        let terms = || union.parts.iter().flat_map(|part| union.angular_momenta(part));
        union.angular_momentum = cleaned(terms().sum(), terms().map(f64::abs).sum());
        union.motion.spin = union.angular_momentum * body.inverse_inertia();
        union
    }

    /// What a part has by its flight past the body's centre of mass, and by its own turning.
    fn angular_momenta(&self, &(part, motion): &(&RigidBody, Motion)) -> [f64; 2] {
        let arm = part.centre - self.body.centre;
        let flight = cleaned(arm.perp_dot(motion.velocity), self.body.reach * motion.velocity.length());
        [part.mass * flight, part.inertia * motion.spin]
    }

    fn velocity(&self) -> Step {
        let (words, body) = (self.participants.words, self.body);
        let momenta = self.parts.iter().map(|(part, motion)| {
            format!("{} × {}", words.operand(part.mass), words.vector(motion.velocity))
        });
        let masses = self.parts.iter().map(|(part, _)| words.operand(part.mass));
        let values = [
            ("momenta", &*motion::written_sum(momenta).unwrap_or("Σ m v".to_owned())),
            ("masses", &motion::written_sum(masses).unwrap_or("Σ m".to_owned())),
            ("momentum", &words.vector(self.motion.velocity * body.mass)),
            ("mass", &words.number(body.mass)),
            ("velocity", &words.vector(self.motion.velocity)),
            ("speed", &words.number(self.motion.velocity.length())),
            ("angle", &words.number(degrees(self.motion.velocity))),
        ];
        let mut lines = Vec::from(
            ["line.weld.momentum", "line.weld.mass", "line.weld.velocity"].map(|key| words.say(key, &values)),
        );
        let is_oblique = self.motion.velocity.x != 0.0 && self.motion.velocity.y != 0.0;
        if is_oblique {
            lines.extend(["line.weld.speed", "line.weld.direction"].map(|key| words.say(key, &values)));
        }
        self.step("weld.velocity", lines, self.sketch(Motion { spin: 0.0, ..self.motion }))
    }

    fn turning(&self) -> Step {
        let (words, body) = (self.participants.words, self.body);
        let mut sketch = self.sketch(Motion { velocity: DVec2::ZERO, ..self.motion });
        if body.is_locked {
            return self.step("weld.locked", Vec::new(), sketch);
        }
        let entry = |entry: &(&RigidBody, Motion)| {
            let (&(part, motion), [flight, own]) = (entry, self.angular_momenta(entry));
            let values = [
                ("name", &*part.name),
                ("mass", &words.operand(part.mass)),
                ("arm", &words.vector(cleaned_vector(part.centre - body.centre, body.reach))),
                ("velocity", &words.vector(motion.velocity)),
                ("inertia", &words.operand(part.inertia)),
                ("spin", &words.operand(motion.spin)),
                ("total", &words.number(cleaned(flight + own, own.abs()))),
            ];
            (
                (flight + own).abs(),
                words.say(if own == 0.0 { "line.weld.flight" } else { "line.weld.flight_and_spin" }, &values),
            )
        };
        let (shown, mut lines) = motion::listed(words, "line.more_bodies", self.parts.iter().map(entry));
        self.participants.mark(&mut sketch, shown.iter().map(|&part| self.parts[part].0.balls[0]));
        for (part, _) in shown.into_iter().map(|part| self.parts[part]) {
            let (from, vector) = (body.centre, part.centre - body.centre);
            sketch.add(Item::Arrow { from, vector, pen: Pen::line(Ink::Axis, 1.5), label: None });
        }
        let inertias = self.parts.iter().map(|(part, _)| {
            let distance = cleaned(part.centre.distance(body.centre), body.reach);
            let [own, mass, distance] =
                [part.inertia, part.mass, distance].map(|number| words.operand(number));
            format!("({own} + {mass} × {distance}²)")
        });
        let values = [
            ("total", &*words.number(self.angular_momentum)),
            ("inertias", &motion::written_sum(inertias).unwrap_or("Σ (I + m r²)".to_owned())),
            ("inertia", &words.number(body.inertia)),
            ("divisor", &words.operand(body.inertia)),
            ("spin", &words.number(self.motion.spin)),
        ];
        lines.push(words.say("line.weld.angular_momentum", &values));
        if self.angular_momentum == 0.0 {
            return self.step("weld.straight", lines, sketch);
        }
        lines.extend(["line.weld.inertia", "line.weld.spin"].map(|key| words.say(key, &values)));
        self.step("weld.turning", lines, sketch)
    }

    /// `welded` are the motions of all the impact's bodies.
    fn loss(&self, welded: &[Motion]) -> Step {
        let (words, body, Motion { velocity, spin }) = (self.participants.words, self.body, self.motion);
        let before: f64 = self.parts.iter().map(|&(part, motion)| part.energy(motion)).sum();
        let energies = self.parts.iter().map(|&(part, motion)| words.number(part.energy(motion)));
        let values = [
            ("energies", &*motion::written_sum(energies).unwrap_or("Σ (½ m v² + ½ I ω²)".to_owned())),
            ("before", &words.number(before)),
            ("mass", &words.operand(body.mass)),
            ("speed", &words.operand(velocity.length())),
            ("inertia", &words.operand(body.inertia)),
            ("spin", &words.operand(spin)),
            ("after", &words.number(body.energy(self.motion))),
            ("loss", &words.number(cleaned(before - body.energy(self.motion), before))),
        ];
        let after = if spin == 0.0 { "line.weld.energy" } else { "line.weld.turning_energy" };
        let lines = ["line.weld.energies", after, "line.weld.loss"].map(|key| words.say(key, &values));
        self.step("weld.loss", lines.into(), motion::sketch(self.participants, welded))
    }

    /// The welded balls, with `motion` for this body alone.
    fn sketch(&self, motion: Motion) -> Sketch {
        let participants = self.participants;
        let mut sketch = participants.sketch(|_| DVec2::ZERO);
        participants.add_welds(&mut sketch, &participants.new_welds);
        let seconds = participants.arrow_seconds() * participants.magnification();
        motion::add_arrows(&mut sketch, participants, std::slice::from_ref(self.body), &[motion], seconds);
        sketch
    }

    fn step(&self, key: &str, lines: Vec<String>, mut sketch: Sketch) -> Step {
        self.participants.mark(&mut sketch, [self.body.balls[0]]);
        Step::new(self.participants.words, key, &[("name", &self.body.name)], lines, Figure::Close(sketch))
    }
}

/// How high the new body can swing, if it hangs from a fixed point by one string or rod and touches nothing.
pub fn swing(participants: &Participants) -> Option<Step> {
    let (words, gravity) = (participants.words, participants.gravity);
    let mut contacts = participants.contacts.iter().chain(&participants.idle_joints);
    let (contact, [body]) =
        (contacts.next().filter(|_| contacts.next().is_none())?, &participants.bodies[..])
    else {
        return None;
    };
    let pivot = contact.joint.as_ref().filter(|_| matches!(contact.partner, Partner::Anchor))?.far_end;
    let energy = body.energy(participants.motions(1)[0]);
    if gravity == DVec2::ZERO || energy == 0.0 {
        return None;
    }
    let (up, height) = (-gravity.normalize(), energy / (body.mass * gravity.length()));
    let mut sketch = participants.sketch(|_| DVec2::ZERO);
    participants.add_welds(&mut sketch, &participants.new_welds);
    sketch.add(Item::Anchor { at: pivot, is_framed: true });
    sketch.add(Item::CentreOfMass(body.centre));

    // The picture shows the swing as if the string stayed taut, up to the level of its fixed end.
    let (arm, velocity) = (body.centre - pivot, participants.motions(1)[0].velocity);
    let (level, side) = (arm.dot(up) + height, up.perp() * velocity.dot(up.perp()).signum());
    if level < 0.0 {
        let top = up * level + side * (arm.length_squared() - level * level).max(0.0).sqrt();
        let point = |piece: u32| {
            arm.lerp(top, f64::from(piece) / f64::from(ARC_PIECES)).normalize_or_zero() * arm.length()
        };
        let guide = Pen::line(Ink::Muted, 1.0).dashed();
        sketch.add(Item::Curve {
            points: (0..=ARC_PIECES).map(|piece| pivot + point(piece)).collect(),
            pen: Pen::line(Ink::Velocity, 2.0),
        });
        let (top, foot) = (pivot + top, pivot + top - up * height);
        sketch.add(Item::Line { from: pivot, to: top, pen: guide });
        sketch.add(Item::Line { from: body.centre, to: foot, pen: guide });
        sketch.add(Item::Line { from: foot, to: top, pen: Pen::line(Ink::Component, 2.5) });
        let text = words.say("picture.height", &[("height", &words.brief(height))]);
        sketch.add(Item::Note { at: foot.midpoint(top), direction: side, ink: Ink::Component, text });
    }
    let [energy, mass, g] = [energy, body.mass, gravity.length()].map(|number| words.operand(number));
    let values = [("energy", &*energy), ("mass", &mass), ("g", &g), ("height", &words.number(height))];
    Some(Step::new(
        words,
        "weld.swing",
        &[("name", &body.name)],
        vec![words.say("line.weld.height", &values)],
        Figure::Wide(sketch),
    ))
}
