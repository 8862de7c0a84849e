//! An impact with one contact: two free balls, or a ball and a piston or something that does not move.

use glam::DVec2;

use super::bodies::{AFTER, BEFORE, MovableBall};
use super::contact::{Contact, Partner};
use super::panel::{self, Panel};
use super::participants::Participants;
use super::sketch::Item;
use super::step::Step;
use crate::ink::Ink;
use crate::obstacle::Obstacle;
use crate::picture::Pen;
use crate::words::{Words, cleaned};

/// The longest arrow, in radii of the larger ball.
const LONGEST_ARROW: f64 = 2.2;
/// How far the balls are drawn from their contact before and after the impact, as fractions of their velocity arrows.
const FLIGHT_SHARES: [f64; 2] = [-0.6, 0.35];
/// The number of straight pieces that a flight's parabola is drawn with.
const FLIGHT_PIECES: u32 = 32;
const VELOCITY: Pen = Pen::line(Ink::Velocity, 2.5);
const ALONG: Pen = Pen::line(Ink::Component, 2.5);
/// The pen for the component across the normal. Its dashes distinguish it from the other without colour.
const ACROSS: Pen = Pen::line(Ink::Component, 2.0).dashed();
const GUIDE: Pen = panel::GUIDE.faded(0.7);

pub struct SingleContact<'a> {
    participants: &'a Participants<'a>,
    words: &'a Words,
    contact: &'a Contact,
    /// The ball that n points away from, and then the other one if it is free.
    balls: Vec<&'a MovableBall>,
    /// A velocity's arrow is as long as the distance covered in this time.
    pub seconds: f64,
}

impl<'a> SingleContact<'a> {
    pub fn new(participants: &'a Participants<'a>) -> Self {
        let contact = &participants.contacts[0];
        let balls: Vec<_> = contact.balls().map(|ball| &participants.balls[ball]).collect();
        let mut seconds = LONGEST_ARROW * participants.largest_radius() / participants.top_speed;
        if let [a, b] = balls[..] {
            // Arrows along the line of centres must not run into each other.
            let closing = a.before.dot(contact.normal).max(0.0) - b.before.dot(contact.normal).min(0.0);
            seconds = seconds.min(0.85 * (a.radius + b.radius) / closing);
        }
        Self { participants, words: participants.words, contact, balls, seconds }
    }

    /// Returns the steps of the impact, and one for the flight that follows if the ball falls back.
    pub fn steps(&self) -> Vec<Step> {
        self.steps_of_impact().into_iter().chain(self.apex()).collect()
    }

    pub fn steps_of_impact(&self) -> Vec<Step> {
        let steps = [self.approach(), self.contact(), self.split(), self.impulse()];
        steps.into_iter().chain(self.friction()).chain([self.parting()]).collect()
    }

    fn approach(&self) -> Step {
        let mut panel = self.in_flight(BEFORE);
        for end in self.participants.ends(self.contact) {
            let motion = self.participants.motion_of(end.body, BEFORE);
            panel.lines.push(end.body.line(motion, BEFORE, self.words));
        }
        panel.add_sides(BEFORE, self.seconds);
        self.finish(panel, "approach")
    }

    fn contact(&self) -> Step {
        let (words, normal, point) = (self.words, self.contact.normal, self.participants.point(self.contact));
        let mut panel = self.touching();
        panel.add(Item::Axis { point, direction: normal.perp(), pen: GUIDE });
        for (direction, key) in [(normal, "picture.normal"), (normal.perp(), "picture.tangent")] {
            let vector = direction * 0.7 * self.participants.largest_radius();
            panel.arrow(point, vector, Pen::line(Ink::Axis, 2.5), Some(words.get(key).to_owned()));
        }
        panel.add(Item::Dot { at: point, ink: Ink::Axis });
        panel.say(&["line.frame"], &[("n", &words.vector(normal)), ("t", &words.vector(normal.perp()))]);
        self.finish(panel, "contact")
    }

    fn split(&self) -> Step {
        let mut panel = self.touching();
        for ball in &self.balls {
            self.add_components(&mut panel, ball.position, ball.before, true);
            if self.is_oblique(ball.before) {
                panel.arrow(ball.position, ball.before * self.seconds, Pen::line(Ink::Velocity, 1.5), None);
            }
            panel.lines.push(self.as_sum("line.split", &ball.name, ball.before));
        }
        self.finish(panel, "split")
    }

    fn impulse(&self) -> Step {
        let Self { participants, words, contact, .. } = *self;
        let mut panel = self.touching();
        for ball in &self.balls {
            // Friction has yet to act.
            let velocity = ball.before + (ball.after - ball.before).project_onto_normalized(contact.normal);
            self.add_components(&mut panel, ball.position, velocity, true);
        }
        self.add_impulse(&mut panel);

        // The name, the mass, and the speeds along n before and after, of each body that moves.
        let along =
            |ball: &MovableBall| [ball.before, ball.after].map(|velocity| self.components(velocity).0);
        let mut bodies: Vec<_> = self.balls.iter().map(|ball| (&ball.name, ball.mass, along(ball))).collect();
        let speeds = [BEFORE, AFTER].map(|moment| participants.cleaned_speed(contact.side_speed(moment)));
        bodies.extend(contact.piston_mass().map(|mass| (&contact.names[1], mass, speeds)));
        let ((_, mass_a, [along_a, _]), (_, mass_b, [along_b, _])) = (bodies[0], bodies[bodies.len() - 1]);
        let e = if participants.comes_to_rest() { 0.0 } else { participants.impact.restitution };
        let values = [
            ("e", &*words.number(e)),
            ("u", &words.number(contact.normal_speed)),
            ("u_factor", &words.operand(contact.normal_speed)),
            ("impulse", &words.number(contact.impulse)),
            ("mass_a", &words.operand(mass_a)),
            ("mass_b", &words.operand(mass_b)),
            ("along_a", &words.operand(along_a)),
            ("along_b", &words.number(along_b)),
        ];
        if bodies.len() == 1 {
            panel.say(&["line.fixed.speed", "line.fixed.formula", "line.fixed.impulse"], &values);
        } else {
            panel.say(&["line.pair.speed", "line.pair.formula", "line.pair.impulse"], &values);
        }
        for ((name, mass, [before, after]), key) in bodies.into_iter().zip(["line.loses", "line.gains"]) {
            let change = [
                ("name", &**name),
                ("before", &words.number(before)),
                ("impulse", &words.operand(contact.impulse)),
                ("mass", &words.operand(mass)),
                ("after", &words.number(after)),
            ];
            panel.say(&[key], &change);
        }
        let mut step = self.finish(panel, "impulse");
        participants.remark_on_rest_speed(&mut step, -contact.normal_speed);
        let is_resting = participants.comes_to_rest() && !participants.impact.under_rest_speed;
        step.remark_if(is_resting, words.get("remark.rest"));
        step
    }

    /// The step for friction: the tangential impulse, whether the surfaces stick or slip, and the resulting spin.
    fn friction(&self) -> Option<Step> {
        let Self { participants, words, contact, ref balls, .. } = *self;
        if contact.tangential_impulse == 0.0 {
            return None;
        }
        let mut panel = self.touching();
        // A block gives way only by moving, and a ball by turning as well.
        let turning = |ball: &MovableBall| if ball.is_block() { 0.0 } else { 1.0 / ball.inertia };
        let mobility: f64 = balls.iter().map(|ball| (1.0 + turning(ball)) / ball.mass).sum();
        let term = |ball: &&MovableBall| match ball.is_block() {
            true => format!("1/{}", words.operand(ball.mass)),
            false => format!("(1 + 1/{})/{}", words.operand(ball.inertia), words.operand(ball.mass)),
        };
        let values = [
            ("slip", &*words.number(contact.slip)),
            ("slip_factor", &words.operand(contact.slip)),
            ("terms", &balls.iter().map(term).collect::<Vec<_>>().join(" + ")),
            ("needed", &words.number(-contact.slip / mobility)),
            ("friction", &words.operand(contact.friction)),
            ("impulse", &words.operand(contact.impulse)),
            ("limit", &words.number(contact.friction * contact.impulse)),
            ("tangential", &words.number(contact.tangential_impulse)),
        ];
        let keys =
            ["line.friction.slip", "line.friction.needed", "line.friction.limit", "line.friction.impulse"];
        panel.say(&keys, &values);
        for (ball, key) in balls.iter().zip(["line.friction.loses", "line.friction.gains"]) {
            let [before, after] = [ball.before, ball.after].map(|velocity| self.components(velocity).1);
            let vector = contact.normal.perp() * after * self.seconds;
            panel.arrow(ball.position, vector, ACROSS, Some(participants.speed_label(after)));
            panel.add_spin(ball.position, ball.radius, ball.motion(AFTER));
            let values = [
                ("name", &*ball.name),
                ("tangential", &words.operand(contact.tangential_impulse)),
                ("mass", &words.operand(ball.mass)),
                ("inertia", &words.operand(ball.inertia)),
                ("radius", &words.operand(ball.radius)),
                ("before", &words.number(before)),
                ("after", &words.number(after)),
                ("spin_before", &words.number(ball.spins[BEFORE])),
                ("spin_after", &words.number(ball.spins[AFTER])),
            ];
            panel.say(
                &[key, if ball.is_block() { "line.friction.block" } else { "line.friction.spin" }],
                &values,
            );
        }
        panel.add_tangential_impulse(contact, contact.tangential_impulse, balls.len() == 2);
        let kind = if balls.iter().all(|ball| ball.is_block()) { "block" } else { "rough" };
        Some(panel.finish(&format!("{kind}.{}", if contact.sticks { "stick" } else { "slip" }), &[]))
    }

    fn parting(&self) -> Step {
        let mut panel = self.in_flight(AFTER);
        panel.lines.extend(self.balls.iter().map(|ball| self.as_sum("line.join", &ball.name, ball.after)));
        panel.add_sides(AFTER, self.seconds);
        let is_bounce = self.participants.impact.restitution > 0.0 && !self.participants.comes_to_rest();
        self.finish(panel, if is_bounce { "parting" } else { "staying" })
    }

    /// The step that compares the flights before and after, if gravity brings the ball back to a flat surface.
    fn apex(&self) -> Option<Step> {
        let Self { participants, words, contact, .. } = *self;
        let (ball, normal, gravity) = (self.balls[0], contact.normal, participants.gravity);
        let pull = gravity.dot(normal);
        let is_flat = matches!(contact.partner, Partner::Side(_) | Partner::Obstacle(Obstacle::Rail(_)));
        let comes_back = pull > 0.0 && self.components(ball.after).0 < 0.0;
        let flies_freely = !participants.is_tied && !participants.grows && !participants.has_other_forces;
        if !is_flat || !comes_back || contact.piston_mass().is_some() || !flies_freely {
            return None;
        }
        let mut panel = Panel::new(participants);
        // On a slope, the point farthest from the surface is not the highest.
        let is_level = cleaned(gravity.perp_dot(normal), pull) == 0.0;
        let topic = if is_level { "apex" } else { "flight" };
        let height_line = |key: &str, speed: f64, g: f64| {
            let [speed, g, height] =
                [speed, g, speed * speed / (2.0 * g)].map(|number| words.operand(number));
            words.say(key, &[("speed", &speed), ("g", &g), ("height", &height)])
        };
        for (velocity, key, pen) in [(ball.before, "before", GUIDE), (ball.after, "after", VELOCITY)] {
            let speed = velocity.dot(normal);
            let (seconds, height) = (-speed / pull, speed * speed / (2.0 * pull));
            let at = |time: f64| ball.position + (velocity + gravity * (time / 2.0)) * time;
            let times =
                (0..=FLIGHT_PIECES).map(|piece| seconds * f64::from(piece) / f64::from(FLIGHT_PIECES));
            panel.add(Item::Curve { points: times.map(at).collect(), pen: pen.with_width(2.0) });
            panel.add(Item::Ring { centre: at(seconds), radius: ball.radius, pen: pen.with_width(1.25) });
            let side = normal.perp() * velocity.dot(normal.perp()).signum() * seconds.signum();
            let beside = at(seconds) + side * ball.radius;
            panel.note(beside, side, pen.ink, &format!("picture.{topic}.{key}"), height);
            panel.lines.push(height_line(&format!("line.apex.{key}"), speed.abs(), pull));
        }
        let upwards = -ball.after.dot(gravity.normalize());
        if !is_level && upwards > 0.0 {
            panel.lines.push(height_line("line.flight.rise", upwards, gravity.length()));
        }
        let e = participants.impact.restitution;
        Some(panel.finish_wide(topic, &[("share", &words.number(e * e))]))
    }

    /// Finishes a step with the wording for what the ball hits. A piston mostly reuses the other cases' wordings.
    fn finish(&self, panel: Panel, topic: &str) -> Step {
        let is_piston = self.contact.piston_mass().is_some();
        let kind = match topic {
            "contact" | "parting" | "staying" if self.contact.tangential_impulse != 0.0 => "rough",
            "staying" if is_piston => "rough",
            "approach" | "impulse" if is_piston => "piston",
            _ if self.balls.len() == 2 => "pair",
            _ => "fixed",
        };
        let ([a, b], e) = (&self.contact.names, self.words.number(self.participants.impact.restitution));
        panel.finish(&format!("{kind}.{topic}"), &[("a", a), ("b", b), ("e", &e)])
    }

    /// The components of `velocity` along n and along t.
    fn components(&self, velocity: DVec2) -> (f64, f64) {
        let along = |axis: DVec2| self.participants.cleaned_speed(velocity.dot(axis));
        (along(self.contact.normal), along(self.contact.normal.perp()))
    }

    fn is_oblique(&self, velocity: DVec2) -> bool {
        let (along, across) = self.components(velocity);
        along != 0.0 && across != 0.0
    }

    /// The line that writes a ball's `velocity` as the sum of its components.
    fn as_sum(&self, key: &str, name: &str, velocity: DVec2) -> String {
        let (words, (along, across)) = (self.words, self.components(velocity));
        let across = format!("{} {}", if across < 0.0 { "−" } else { "+" }, words.number(across.abs()));
        let (velocity, along) = (words.vector(velocity), words.number(along));
        words.say(key, &[("name", name), ("velocity", &velocity), ("along", &along), ("across", &across)])
    }

    /// Shows the balls as they touch, with the line of the normal.
    fn touching(&self) -> Panel<'a> {
        let mut panel = Panel::new(self.participants);
        let (point, direction) = (self.participants.point(self.contact), self.contact.normal);
        panel.add(Item::Axis { point, direction, pen: Pen::line(Ink::Axis, 1.5) });
        panel
    }

    /// Shows the balls a little before or after the impact, with their whole velocities.
    fn in_flight(&self, moment: usize) -> Panel<'a> {
        let offset = |ball: &MovableBall| ball.motion(moment).velocity * self.seconds * FLIGHT_SHARES[moment];
        let mut panel = Panel::displaced(self.participants, offset);
        for ball in &self.balls {
            let (from, velocity) = (ball.position + offset(ball), ball.motion(moment).velocity);
            panel.add_spin(from, ball.radius, ball.motion(moment));
            if moment == AFTER && self.is_oblique(velocity) {
                self.add_components(&mut panel, from, velocity, false);
            }
            let label = self.participants.speed_label(velocity.length());
            panel.arrow(from, velocity * self.seconds, VELOCITY, Some(label));
        }
        panel
    }

    /// Draws the components of `velocity`. They are bold and have numbers if they are the step's subject.
    fn add_components(&self, panel: &mut Panel, from: DVec2, velocity: DVec2, is_subject: bool) {
        let (normal, (along, across)) = (self.contact.normal, self.components(velocity));
        for (speed, axis, pen) in [(along, normal, ALONG), (across, normal.perp(), ACROSS)] {
            let (vector, text) = (axis * speed * self.seconds, self.participants.speed_label(speed));
            if self.is_oblique(velocity) {
                panel.add(Item::Line { from: from + vector, to: from + velocity * self.seconds, pen: GUIDE });
            }
            if !is_subject {
                panel.arrow(from, vector, pen.with_width(1.25), None);
            } else if axis != normal {
                panel.arrow(from, vector, pen, (speed != 0.0).then_some(text));
            } else {
                // The component along n is what the impact is about, so it has its number even when that is zero.
                // The number stands beside the arrow, since the tips of two balls' arrows may meet.
                panel.arrow(from, vector, pen, None);
                let direction = if across > 0.0 { -normal.perp() } else { normal.perp() };
                let at = panel.sketch.within_own_ball(from, vector).unwrap_or(from + vector * 0.6);
                panel.add(Item::Note { at, direction, ink: pen.ink, text });
            }
        }
    }

    /// Draws equal and opposite arrows beside the line of centres, clear of the velocities on it.
    fn add_impulse(&self, panel: &mut Panel) {
        let (normal, radius) = (self.contact.normal, self.participants.largest_radius());
        let is_fixed = self.balls.len() == 1 && self.contact.piston_mass().is_none();
        let drift: f64 = self.balls.iter().map(|ball| self.components(ball.before).1).sum();
        let side = if drift > 0.0 { -normal.perp() } else { normal.perp() };
        let from = self.participants.point(self.contact) + side * 1.15 * radius;
        for sign in [-1.0, 1.0].into_iter().take(if is_fixed { 1 } else { 2 }) {
            let vector = normal * sign * 0.7 * radius;
            panel.arrow(from + vector * 0.1, vector, Pen::line(Ink::Impulse, 4.0), None);
        }
        let at = if is_fixed { from - normal * 0.4 * radius } else { from };
        panel.note(at, side, Ink::Impulse, "picture.impulse", self.contact.impulse);
    }
}
