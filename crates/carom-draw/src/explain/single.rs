//! An impact with one contact: two free balls, or a ball and a piston or something that does not move.

use glam::DVec2;

use super::bodies::MovableBall;
use super::participants::{Contact, Participants, Partner};
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step};
use super::{friction, side};
use crate::ink::Ink;
use crate::obstacle::Obstacle;
use crate::picture::Pen;
use crate::words::cleaned;

/// The longest arrow, in radii of the larger ball.
const LONGEST_ARROW: f64 = 2.2;
const VELOCITY: Pen = Pen::line(Ink::Velocity, 2.5);
const ALONG: Pen = Pen::line(Ink::Component, 2.5);
/// Dashes tell the two components apart without colour.
const ACROSS: Pen = Pen::line(Ink::Component, 2.0).dashed();
const GUIDE: Pen = Pen::line(Ink::Muted, 1.0).dashed().faded(0.7);

/// A ball's velocity and spin.
type Motion = fn(&MovableBall) -> (DVec2, f64);
const BEFORE: Motion = |ball| (ball.before, ball.spins[0]);
const AFTER: Motion = |ball| (ball.after, ball.spins[1]);

pub fn steps(participants: &Participants) -> Vec<Step> {
    steps_of_impact(participants).into_iter().chain(SingleContact::new(participants).apex()).collect()
}

/// Without the flight that follows.
pub fn steps_of_impact(participants: &Participants) -> Vec<Step> {
    let single = SingleContact::new(participants);
    let steps = [single.approach(), single.contact(), single.split(), single.impulse()];
    steps.into_iter().chain(single.friction()).chain([single.parting()]).collect()
}

/// Against a side, a velocity's arrow is as long as the distance covered in this time.
pub fn arrow_seconds(participants: &Participants) -> f64 {
    LONGEST_ARROW * participants.largest_radius() / participants.top_speed
}

struct SingleContact<'a> {
    participants: &'a Participants<'a>,
    contact: &'a Contact,
    /// The ball that n points away from, and then the other one if it is free.
    balls: Vec<&'a MovableBall>,
    /// A velocity's arrow is as long as the distance covered in this time.
    seconds: f64,
}

impl<'a> SingleContact<'a> {
    fn new(participants: &'a Participants<'a>) -> Self {
        let contact = &participants.contacts[0];
        let mut balls = vec![&participants.balls[contact.ball]];
        let mut seconds = arrow_seconds(participants);
        if let Partner::Movable(other) = contact.partner {
            let (a, b) = (balls[0], &participants.balls[other]);
            // Arrows along the line of centres must not run into each other.
            let closing = a.before.dot(contact.normal).max(0.0) - b.before.dot(contact.normal).min(0.0);
            seconds = seconds.min(0.85 * (a.radius + b.radius) / closing);
            balls.push(b);
        }
        Self { participants, contact, balls, seconds }
    }

    fn approach(&self) -> Step {
        let words = self.participants.words;
        let lines = self.for_each_ball("line.state", |ball| {
            vec![("mass", words.number(ball.mass)), ("velocity", words.vector(ball.before))]
        });
        let lines =
            lines.into_iter().zip(&self.balls).map(|(line, a)| self.participants.with_spin(line, a.spins[0]));
        let mut sketch = self.in_flight(BEFORE, -0.6);
        side::add_arrows(&mut sketch, self.participants, 0, self.seconds);
        self.step("approach", lines.chain(side::lines(self.participants, 0)).collect(), sketch)
    }

    fn contact(&self) -> Step {
        let (words, normal, point) =
            (self.participants.words, self.contact.normal, self.participants.point(self.contact));
        let mut sketch = self.touching();
        sketch.add(Item::Axis { point, direction: normal.perp(), pen: GUIDE });
        for (direction, key) in [(normal, "picture.normal"), (normal.perp(), "picture.tangent")] {
            let (vector, label) =
                (direction * 0.7 * self.participants.largest_radius(), Some(words.get(key).to_owned()));
            sketch.add(Item::Arrow { from: point, vector, pen: Pen::line(Ink::Axis, 2.5), label });
        }
        sketch.add(Item::Dot { at: point, ink: Ink::Axis });
        let frame = [("n", &*words.vector(normal)), ("t", &words.vector(normal.perp()))];
        self.step("contact", vec![words.say("line.frame", &frame)], sketch)
    }

    fn split(&self) -> Step {
        let mut sketch = self.touching();
        for ball in &self.balls {
            self.add_components(&mut sketch, ball.position, ball.before, true);
            let (along, across) = self.parts(ball.before);
            if along != 0.0 && across != 0.0 {
                let (vector, pen) = (ball.before * self.seconds, Pen::line(Ink::Velocity, 1.5));
                sketch.add(Item::Arrow { from: ball.position, vector, pen, label: None });
            }
        }
        self.step("split", self.for_each_ball("line.split", |ball| self.sum(ball.before)), sketch)
    }

    fn impulse(&self) -> Step {
        let (words, contact) = (self.participants.words, self.contact);
        let mut sketch = self.touching();
        for ball in &self.balls {
            // Friction has yet to act.
            let velocity = ball.before + (ball.after - ball.before).project_onto_normalized(contact.normal);
            self.add_components(&mut sketch, ball.position, velocity, true);
        }
        self.add_impulse(&mut sketch);

        let along = |ball: &MovableBall| self.parts(ball.before).0;
        let (a, b) = (self.balls[0], self.balls.last().expect("there is a ball"));
        let (mass_b, along_b) =
            contact.piston_mass().map_or((b.mass, along(b)), |mass| (mass, contact.side_speed(0)));
        let e = if self.participants.comes_to_rest() { 0.0 } else { self.participants.impact.restitution };
        let values = [
            ("e", &*words.number(e)),
            ("u", &words.number(contact.normal_speed)),
            ("u_factor", &words.operand(contact.normal_speed)),
            ("impulse", &words.number(contact.impulse)),
            ("mass_a", &words.operand(a.mass)),
            ("mass_b", &words.operand(mass_b)),
            ("along_a", &words.operand(along(a))),
            ("along_b", &words.number(along_b)),
        ];
        let kind = if self.kind() == "fixed" { "fixed" } else { "pair" };
        let keys = ["speed", "formula", "impulse"].map(|line| format!("line.{kind}.{line}"));
        let mut lines: Vec<String> = keys.iter().map(|key| words.say(key, &values)).collect();
        let balls =
            self.balls.iter().map(|ball| (&ball.name, ball.mass, [along(ball), self.parts(ball.after).0]));
        let speeds = [0, 1].map(|moment| cleaned(contact.side_speed(moment), self.participants.top_speed));
        let piston = contact.piston_mass().map(|mass| (&contact.names[1], mass, speeds));
        for ((name, mass, [before, after]), key) in balls.chain(piston).zip(["line.loses", "line.gains"]) {
            let change = [
                ("name", &**name),
                ("before", &words.number(before)),
                ("impulse", &words.operand(contact.impulse)),
                ("mass", &words.operand(mass)),
                ("after", &words.number(after)),
            ];
            lines.push(words.say(key, &change));
        }
        let resting = || self.participants.comes_to_rest().then(|| words.get("remark.rest").to_owned());
        let remark = self.participants.rest_speed_remark(contact.normal_speed).or_else(resting);
        self.step("impulse", lines, sketch).with_remark(remark)
    }

    fn friction(&self) -> Option<Step> {
        let (participants, contact) = (self.participants, self.contact);
        if !self.has_friction() {
            return None;
        }
        let mut sketch = self.touching();
        for ball in &self.balls {
            let across = self.parts(ball.after).1;
            let (vector, label) =
                (contact.normal.perp() * across * self.seconds, Some(participants.speed_label(across)));
            sketch.add(Item::Arrow { from: ball.position, vector, pen: ACROSS, label });
            friction::add_spin(
                &mut sketch,
                participants,
                (ball.position, ball.radius),
                ball.after,
                ball.spins[1],
            );
        }
        friction::add_tangential_impulse(
            &mut sketch,
            participants,
            contact,
            contact.tangential_impulse,
            self.balls.len() == 2,
        );
        let key = if contact.sticks { "rough.stick" } else { "rough.slip" };
        let lines = friction::working(participants, contact, &self.balls);
        Some(Step::new(participants.words, key, &[], lines, Figure::Close(sketch)))
    }

    fn has_friction(&self) -> bool {
        self.contact.tangential_impulse != 0.0
    }

    fn parting(&self) -> Step {
        let mut lines = self.for_each_ball("line.join", |ball| self.sum(ball.after));
        lines.extend(side::lines(self.participants, 1));
        let mut sketch = self.in_flight(AFTER, 0.35);
        side::add_arrows(&mut sketch, self.participants, 1, self.seconds);
        let is_bounce = self.participants.impact.restitution > 0.0 && !self.participants.comes_to_rest();
        self.step(if is_bounce { "parting" } else { "staying" }, lines, sketch)
    }

    /// The flight before and after, if gravity brings the ball back to a surface.
    fn apex(&self) -> Option<Step> {
        let (words, ball, normal) = (self.participants.words, self.balls[0], self.contact.normal);
        let pull = self.participants.gravity.dot(normal);
        if !matches!(self.contact.partner, Partner::Side(_) | Partner::Obstacle(Obstacle::Rail(_)))
            || self.kind() == "piston"
            || self.participants.is_tied
            || pull <= 0.0
            || self.parts(ball.after).0 >= 0.0
        {
            return None;
        }
        let mut sketch = self.participants.sketch(|_| DVec2::ZERO);
        let (mut lines, gravity) = (Vec::new(), self.participants.gravity);
        // On a slope, the point farthest from the surface is not the highest.
        let is_level = cleaned(gravity.perp_dot(normal), pull) == 0.0;
        let topic = if is_level { "apex" } else { "flight" };
        for (velocity, key, pen) in [(ball.before, "before", GUIDE), (ball.after, "after", VELOCITY)] {
            let speed = velocity.dot(normal);
            let (seconds, height) = (-speed / pull, speed * speed / (2.0 * pull));
            let at = |time: f64| ball.position + (velocity + self.participants.gravity * (time / 2.0)) * time;
            let points = (0..=32).map(|step| at(seconds * f64::from(step) / 32.0)).collect();
            let (top, pen) = (at(seconds), Pen { width: 2.0, ..pen });
            sketch.add(Item::Curve { points, pen });
            sketch.add(Item::Ring { centre: top, radius: ball.radius, pen: Pen { width: 1.25, ..pen } });
            let text = words.say(&format!("picture.{topic}.{key}"), &[("height", &words.brief(height))]);
            let side = normal.perp() * velocity.dot(normal.perp()).signum() * seconds.signum();
            sketch.add(Item::Note { at: top + side * ball.radius, direction: side, ink: pen.ink, text });
            let [speed, pull, height] = [speed.abs(), pull, height].map(|number| words.operand(number));
            let values = [("speed", &*speed), ("g", &pull), ("height", &height)];
            lines.push(words.say(&format!("line.apex.{key}"), &values));
        }
        let upwards = -ball.after.dot(gravity.normalize());
        if !is_level && upwards > 0.0 {
            let height = upwards * upwards / (2.0 * gravity.length());
            let [speed, g, height] = [upwards, gravity.length(), height].map(|number| words.operand(number));
            lines.push(words.say("line.flight.rise", &[("speed", &speed), ("g", &g), ("height", &height)]));
        }
        let e = self.participants.impact.restitution;
        Some(Step::new(words, topic, &[("share", &words.number(e * e))], lines, Figure::Wide(sketch)))
    }

    fn kind(&self) -> &'static str {
        match self.contact.piston_mass() {
            Some(_) => "piston",
            None if self.balls.len() == 2 => "pair",
            None => "fixed",
        }
    }

    fn step(&self, key: &str, lines: Vec<String>, sketch: Sketch) -> Step {
        let [a, b] = &self.contact.names;
        let values = [
            ("a", &**a),
            ("b", b),
            ("e", &self.participants.words.number(self.participants.impact.restitution)),
        ];
        let is_rough = self.has_friction() && ["contact", "parting", "staying"].contains(&key);
        let kind = match (self.kind(), key) {
            ("piston", "staying") => "rough",
            _ if is_rough => "rough",
            ("piston", "contact" | "split" | "parting") => "fixed",
            (kind, _) => kind,
        };
        Step::new(self.participants.words, &format!("{kind}.{key}"), &values, lines, Figure::Close(sketch))
    }

    fn for_each_ball(
        &self,
        key: &str,
        values: impl Fn(&MovableBall) -> Vec<(&'static str, String)>,
    ) -> Vec<String> {
        let line = |ball: &&MovableBall| {
            let values = values(ball);
            let named = values.iter().map(|(name, value)| (*name, &**value)).chain([("name", &*ball.name)]);
            self.participants.words.say(key, &named.collect::<Vec<_>>())
        };
        self.balls.iter().map(line).collect()
    }

    /// `velocity` along n and along t.
    fn parts(&self, velocity: DVec2) -> (f64, f64) {
        let part = |axis: DVec2| cleaned(velocity.dot(axis), self.participants.top_speed);
        (part(self.contact.normal), part(self.contact.normal.perp()))
    }

    /// The values that write `velocity` as the sum of its parts.
    fn sum(&self, velocity: DVec2) -> Vec<(&'static str, String)> {
        let (words, (along, across)) = (self.participants.words, self.parts(velocity));
        let sign = if across < 0.0 { "−" } else { "+" };
        let across = format!("{sign} {}", words.number(across.abs()));
        vec![("velocity", words.vector(velocity)), ("along", words.number(along)), ("across", across)]
    }

    fn touching(&self) -> Sketch {
        let mut sketch = self.participants.sketch(|_| DVec2::ZERO);
        let (point, direction) = (self.participants.point(self.contact), self.contact.normal);
        sketch.add(Item::Axis { point, direction, pen: Pen::line(Ink::Axis, 1.5) });
        sketch
    }

    /// The balls `share` of an arrow away from the contact, with their whole velocities.
    fn in_flight(&self, motion: Motion, share: f64) -> Sketch {
        let offset = |ball: &MovableBall| motion(ball).0 * self.seconds * share;
        let mut sketch = self.participants.sketch(offset);
        for ball in &self.balls {
            let (from, (velocity, spin)) = (ball.position + offset(ball), motion(ball));
            friction::add_spin(&mut sketch, self.participants, (from, ball.radius), velocity, spin);
            let (along, across) = self.parts(velocity);
            if share > 0.0 && along != 0.0 && across != 0.0 {
                self.add_components(&mut sketch, from, velocity, false);
            }
            let label = Some(self.participants.speed_label(velocity.length()));
            sketch.add(Item::Arrow { from, vector: velocity * self.seconds, pen: VELOCITY, label });
        }
        sketch
    }

    fn add_components(&self, sketch: &mut Sketch, from: DVec2, velocity: DVec2, is_subject: bool) {
        let (normal, (along, across)) = (self.contact.normal, self.parts(velocity));
        for (part, axis, pen) in [(along, normal, ALONG), (across, normal.perp(), ACROSS)] {
            let vector = axis * part * self.seconds;
            if along != 0.0 && across != 0.0 {
                sketch.add(Item::Line {
                    from: from + vector,
                    to: from + velocity * self.seconds,
                    pen: GUIDE,
                });
            }
            // The part along n is what the impact is about, so it is told even when it is zero.
            let label =
                (is_subject && (part != 0.0 || axis == normal)).then(|| self.participants.speed_label(part));
            let pen = if is_subject { pen } else { Pen { width: 1.25, ..pen } };
            sketch.add(Item::Arrow { from, vector, pen, label: label.clone().filter(|_| axis != normal) });
            // At the tips, the numbers of two arrows that meet could not be told apart.
            if let Some(text) = label.filter(|_| axis == normal) {
                let direction = normal.perp() * if across > 0.0 { -1.0 } else { 1.0 };
                let at = sketch.within_own_ball(from, vector).unwrap_or(from + vector * 0.6);
                sketch.add(Item::Note { at, direction, ink: pen.ink, text });
            }
        }
    }

    /// Equal and opposite arrows beside the line of centres, clear of the velocities on it.
    fn add_impulse(&self, sketch: &mut Sketch) {
        let (words, normal, radius) =
            (self.participants.words, self.contact.normal, self.participants.largest_radius());
        let drift: f64 = self.balls.iter().map(|ball| self.parts(ball.before).1).sum();
        let side = normal.perp() * if drift > 0.0 { -1.0 } else { 1.0 };
        let from = self.participants.point(self.contact) + side * 1.15 * radius;
        for sign in [-1.0, 1.0].into_iter().take(if self.kind() == "fixed" { 1 } else { 2 }) {
            let (vector, pen) = (normal * sign * 0.7 * radius, Pen::line(Ink::Impulse, 4.0));
            sketch.add(Item::Arrow { from: from + vector * 0.1, vector, pen, label: None });
        }
        let text = words.say("picture.impulse", &[("impulse", &words.brief(self.contact.impulse))]);
        let at = if self.kind() == "fixed" { from - normal * 0.4 * radius } else { from };
        sketch.add(Item::Note { at, direction: side, ink: Ink::Impulse, text });
    }
}
