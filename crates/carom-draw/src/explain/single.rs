//! An impact with one contact: two free balls, or a ball and something that does not move.

use glam::DVec2;

use super::cast::{Actor, Cast, Partner, Touch};
use super::sketch::{Item, Sketch};
use super::{Figure, Step, friction};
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
type Motion = fn(&Actor) -> (DVec2, f64);
const BEFORE: Motion = |actor| (actor.before, actor.spins[0]);
const AFTER: Motion = |actor| (actor.after, actor.spins[1]);

pub fn steps(cast: &Cast) -> Vec<Step> {
    let story = Story::new(cast);
    let steps = [story.approach(), story.contact(), story.split(), story.impulse()];
    steps.into_iter().chain(story.rub()).chain([story.parting()]).chain(story.apex()).collect()
}

struct Story<'a> {
    cast: &'a Cast<'a>,
    contact: &'a Touch,
    /// The ball that n points away from, and then the other one if it is free.
    actors: Vec<&'a Actor>,
    /// An arrow is the way that its velocity goes in this time.
    seconds: f64,
}

impl<'a> Story<'a> {
    fn new(cast: &'a Cast<'a>) -> Self {
        let contact = &cast.contacts[0];
        let mut actors = vec![&cast.actors[contact.actor]];
        let mut seconds = LONGEST_ARROW * cast.largest_radius() / cast.top_speed;
        if let Partner::Actor(other) = contact.partner {
            let (a, b) = (actors[0], &cast.actors[other]);
            // Arrows along the line of centres must not run into each other.
            let closing = a.before.dot(contact.normal).max(0.0) - b.before.dot(contact.normal).min(0.0);
            seconds = seconds.min(0.85 * (a.radius + b.radius) / closing);
            actors.push(b);
        }
        Self { cast, contact, actors, seconds }
    }

    fn approach(&self) -> Step {
        let words = self.cast.words;
        let lines = self.for_each_actor("line.state", |actor| {
            vec![("mass", words.number(actor.mass)), ("velocity", words.vector(actor.before))]
        });
        let lines =
            lines.into_iter().zip(&self.actors).map(|(line, a)| self.cast.with_spin(line, a.spins[0]));
        self.step("approach", lines.collect(), self.in_flight(BEFORE, -0.6))
    }

    fn contact(&self) -> Step {
        let (words, normal, point) = (self.cast.words, self.contact.normal, self.cast.point(self.contact));
        let mut sketch = self.touching();
        sketch.add(Item::Axis { point, direction: normal.perp(), pen: GUIDE });
        for (direction, key) in [(normal, "picture.normal"), (normal.perp(), "picture.tangent")] {
            let (vector, label) =
                (direction * 0.7 * self.cast.largest_radius(), Some(words.get(key).to_owned()));
            sketch.add(Item::Arrow { from: point, vector, pen: Pen::line(Ink::Axis, 2.5), label });
        }
        sketch.add(Item::Dot { at: point, ink: Ink::Axis });
        let frame = [("n", &*words.vector(normal)), ("t", &words.vector(normal.perp()))];
        self.step("contact", vec![words.say("line.frame", &frame)], sketch)
    }

    fn split(&self) -> Step {
        let mut sketch = self.touching();
        for actor in &self.actors {
            self.add_components(&mut sketch, actor.position, actor.before, true);
            let (along, across) = self.parts(actor.before);
            if along != 0.0 && across != 0.0 {
                let (vector, pen) = (actor.before * self.seconds, Pen::line(Ink::Velocity, 1.5));
                sketch.add(Item::Arrow { from: actor.position, vector, pen, label: None });
            }
        }
        self.step("split", self.for_each_actor("line.split", |actor| self.sum(actor.before)), sketch)
    }

    fn impulse(&self) -> Step {
        let (words, contact) = (self.cast.words, self.contact);
        let mut sketch = self.touching();
        for actor in &self.actors {
            // Friction has yet to act.
            let velocity =
                actor.before + (actor.after - actor.before).project_onto_normalized(contact.normal);
            self.add_components(&mut sketch, actor.position, velocity, true);
        }
        self.add_impulse(&mut sketch);

        let along = |actor: &Actor| self.parts(actor.before).0;
        let (a, b) = (self.actors[0], self.actors.last().expect("there is a ball"));
        let e = if self.cast.comes_to_rest() { 0.0 } else { self.cast.impact.restitution };
        let values = [
            ("e", &*words.number(e)),
            ("u", &words.number(contact.normal_speed)),
            ("u_factor", &words.operand(contact.normal_speed)),
            ("impulse", &words.number(contact.impulse)),
            ("mass_a", &words.operand(a.mass)),
            ("mass_b", &words.operand(b.mass)),
            ("along_a", &words.operand(along(a))),
            ("along_b", &words.number(along(b))),
        ];
        let keys = ["speed", "formula", "impulse"].map(|line| format!("line.{}.{line}", self.kind()));
        let mut lines: Vec<String> = keys.iter().map(|key| words.say(key, &values)).collect();
        for (actor, key) in self.actors.iter().zip(["line.loses", "line.gains"]) {
            let change = [
                ("name", &*actor.name),
                ("before", &words.number(along(actor))),
                ("impulse", &words.operand(contact.impulse)),
                ("mass", &words.operand(actor.mass)),
                ("after", &words.number(self.parts(actor.after).0)),
            ];
            lines.push(words.say(key, &change));
        }
        let resting = || self.cast.comes_to_rest().then(|| words.get("remark.rest").to_owned());
        let remark = self.cast.rest_speed_remark(contact.normal_speed).or_else(resting);
        self.step("impulse", lines, sketch).remarking(remark)
    }

    fn rub(&self) -> Option<Step> {
        let (cast, contact) = (self.cast, self.contact);
        if !self.is_rubbed() {
            return None;
        }
        let mut sketch = self.touching();
        for actor in &self.actors {
            let across = self.parts(actor.after).1;
            let (vector, label) =
                (contact.normal.perp() * across * self.seconds, Some(cast.speed_label(across)));
            sketch.add(Item::Arrow { from: actor.position, vector, pen: ACROSS, label });
            friction::add_spin(
                &mut sketch,
                cast,
                (actor.position, actor.radius),
                actor.after,
                actor.spins[1],
            );
        }
        friction::add_rub(&mut sketch, cast, contact, contact.tangential_impulse, self.actors.len() == 2);
        let key = if contact.sticks { "rough.stick" } else { "rough.slip" };
        let lines = friction::working(cast, contact, &self.actors);
        Some(Step::new(cast.words, key, &[], lines, Figure::Close(sketch)))
    }

    fn is_rubbed(&self) -> bool {
        self.contact.tangential_impulse != 0.0
    }

    fn parting(&self) -> Step {
        let lines = self.for_each_actor("line.join", |actor| self.sum(actor.after));
        let is_bounce = self.cast.impact.restitution > 0.0 && !self.cast.comes_to_rest();
        self.step(if is_bounce { "parting" } else { "staying" }, lines, self.in_flight(AFTER, 0.35))
    }

    /// The flight before and after, if gravity brings the ball back to a surface.
    fn apex(&self) -> Option<Step> {
        let (words, actor, normal) = (self.cast.words, self.actors[0], self.contact.normal);
        let pull = self.cast.gravity.dot(normal);
        if !matches!(self.contact.partner, Partner::Side | Partner::Obstacle(Obstacle::Rail(_)))
            || pull <= 0.0
            || self.parts(actor.after).0 >= 0.0
        {
            return None;
        }
        let mut sketch = self.cast.sketch(|_| DVec2::ZERO);
        let mut lines = Vec::new();
        for (velocity, key, pen) in [(actor.before, "before", GUIDE), (actor.after, "after", VELOCITY)] {
            let speed = velocity.dot(normal);
            let (seconds, height) = (-speed / pull, speed * speed / (2.0 * pull));
            let at = |time: f64| actor.position + (velocity + self.cast.gravity * (time / 2.0)) * time;
            let points = (0..=32).map(|step| at(seconds * f64::from(step) / 32.0)).collect();
            let (top, pen) = (at(seconds), Pen { width: 2.0, ..pen });
            sketch.add(Item::Curve { points, pen });
            sketch.add(Item::Ring { centre: top, radius: actor.radius, pen: Pen { width: 1.25, ..pen } });
            let text = words.say(&format!("picture.apex.{key}"), &[("height", &words.brief(height))]);
            let side = normal.perp() * velocity.dot(normal.perp()).signum() * seconds.signum();
            sketch.add(Item::Note { at: top + side * actor.radius, direction: side, ink: pen.ink, text });
            let [speed, pull, height] = [speed.abs(), pull, height].map(|number| words.operand(number));
            let values = [("speed", &*speed), ("g", &pull), ("height", &height)];
            lines.push(words.say(&format!("line.apex.{key}"), &values));
        }
        let e = self.cast.impact.restitution;
        Some(Step::new(words, "apex", &[("share", &words.number(e * e))], lines, Figure::Wide(sketch)))
    }

    fn kind(&self) -> &'static str {
        if self.actors.len() == 2 { "pair" } else { "fixed" }
    }

    fn step(&self, key: &str, lines: Vec<String>, sketch: Sketch) -> Step {
        let [a, b] = &self.contact.names;
        let values = [("a", &**a), ("b", b), ("e", &self.cast.words.number(self.cast.impact.restitution))];
        let is_rough = self.is_rubbed() && ["contact", "parting", "staying"].contains(&key);
        let kind = if is_rough { "rough" } else { self.kind() };
        Step::new(self.cast.words, &format!("{kind}.{key}"), &values, lines, Figure::Close(sketch))
    }

    fn for_each_actor(
        &self,
        key: &str,
        values: impl Fn(&Actor) -> Vec<(&'static str, String)>,
    ) -> Vec<String> {
        let line = |actor: &&Actor| {
            let values = values(actor);
            let named = values.iter().map(|(name, value)| (*name, &**value)).chain([("name", &*actor.name)]);
            self.cast.words.say(key, &named.collect::<Vec<_>>())
        };
        self.actors.iter().map(line).collect()
    }

    /// `velocity` along n and along t.
    fn parts(&self, velocity: DVec2) -> (f64, f64) {
        let part = |axis: DVec2| cleaned(velocity.dot(axis), self.cast.top_speed);
        (part(self.contact.normal), part(self.contact.normal.perp()))
    }

    /// The values that write `velocity` as the sum of its parts.
    fn sum(&self, velocity: DVec2) -> Vec<(&'static str, String)> {
        let (words, (along, across)) = (self.cast.words, self.parts(velocity));
        let sign = if across < 0.0 { "−" } else { "+" };
        let across = format!("{sign} {}", words.number(across.abs()));
        vec![("velocity", words.vector(velocity)), ("along", words.number(along)), ("across", across)]
    }

    fn touching(&self) -> Sketch {
        let mut sketch = self.cast.sketch(|_| DVec2::ZERO);
        let (point, direction) = (self.cast.point(self.contact), self.contact.normal);
        sketch.add(Item::Axis { point, direction, pen: Pen::line(Ink::Axis, 1.5) });
        sketch
    }

    /// The balls `share` of an arrow away from the contact, with their whole velocities.
    fn in_flight(&self, motion: Motion, share: f64) -> Sketch {
        let offset = |actor: &Actor| motion(actor).0 * self.seconds * share;
        let mut sketch = self.cast.sketch(offset);
        for actor in &self.actors {
            let (from, (velocity, spin)) = (actor.position + offset(actor), motion(actor));
            friction::add_spin(&mut sketch, self.cast, (from, actor.radius), velocity, spin);
            let (along, across) = self.parts(velocity);
            if share > 0.0 && along != 0.0 && across != 0.0 {
                self.add_components(&mut sketch, from, velocity, false);
            }
            let label = Some(self.cast.speed_label(velocity.length()));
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
            let label = (is_subject && (part != 0.0 || axis == normal)).then(|| self.cast.speed_label(part));
            let pen = if is_subject { pen } else { Pen { width: 1.25, ..pen } };
            sketch.add(Item::Arrow { from, vector, pen, label: label.clone().filter(|_| axis != normal) });
            // At the tips, the numbers of two arrows that meet could not be told apart.
            if let Some(text) = label.filter(|_| axis == normal) {
                let direction = normal.perp() * if across > 0.0 { -1.0 } else { 1.0 };
                sketch.add(Item::Note { at: from + vector * 0.6, direction, ink: pen.ink, text });
            }
        }
    }

    /// Equal and opposite arrows beside the line of centres, clear of the velocities on it.
    fn add_impulse(&self, sketch: &mut Sketch) {
        let (words, normal, radius) = (self.cast.words, self.contact.normal, self.cast.largest_radius());
        let drift: f64 = self.actors.iter().map(|actor| self.parts(actor.before).1).sum();
        let side = normal.perp() * if drift > 0.0 { -1.0 } else { 1.0 };
        let from = self.cast.point(self.contact) + side * 1.15 * radius;
        for sign in [-1.0, 1.0].into_iter().take(self.actors.len()) {
            let (vector, pen) = (normal * sign * 0.7 * radius, Pen::line(Ink::Impulse, 4.0));
            sketch.add(Item::Arrow { from: from + vector * 0.1, vector, pen, label: None });
        }
        let text = words.say("picture.impulse", &[("impulse", &words.brief(self.contact.impulse))]);
        let at = if self.actors.len() == 2 { from } else { from - normal * 0.4 * radius };
        sketch.add(Item::Note { at, direction: side, ink: Ink::Impulse, text });
    }
}
