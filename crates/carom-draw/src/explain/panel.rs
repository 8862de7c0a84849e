//! Builds one step: a sketch of the impact's bodies, and the lines of text under it.

use carom::JointKind;
use glam::DVec2;

use super::bodies::{BEFORE, Motion, MovableBall, RigidBody};
use super::contact::{Contact, Partner};
use super::participants::{MOST_LABELLED, Participants};
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step, Values, listed};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::text_metrics::shortened;
use crate::words::{Words, cleaned_vector};

/// The number of straight pieces in a spin's curved arrow.
const ARC_PIECES: usize = 12;
/// The cosine and sine of 10°, the angle that each piece spans.
const TURN: DVec2 = DVec2::new(0.984_807_753_012_208, 0.173_648_177_666_930_33);
/// The radius of the spin arrow inside a ball, in ball radii.
const BALL_ARC: f64 = 0.72;
/// The radius of the spin arrow around a welded body, in radii of the circle that encloses the body.
const BODY_ARC: f64 = 1.1;
/// The pen of earlier positions and of construction lines.
pub const GUIDE: Pen = Pen::line(Ink::Muted, 1.0).dashed();

pub struct Panel<'a> {
    participants: &'a Participants<'a>,
    words: &'a Words,
    pub sketch: Sketch,
    pub lines: Vec<String>,
}

impl<'a> Panel<'a> {
    /// Shows the bodies where they touch, with the joints that they had before the impact.
    pub fn new(participants: &'a Participants) -> Self {
        Self::displaced(participants, |_| DVec2::ZERO)
    }

    /// Like [`Panel::new`], with each ball moved by its `offset`.
    pub fn displaced(participants: &'a Participants, offset: impl Fn(&MovableBall) -> DVec2) -> Self {
        let (words, balls) = (participants.words, &participants.balls);
        let mut panel = Self { participants, words, sketch: Sketch::default(), lines: Vec::new() };
        for contact in participants.contacts.iter().chain(&participants.idle_joints) {
            let (point, ball) = (participants.point(contact), &balls[contact.ball]);
            let far_end = contact.joint.as_ref().map(|joint| match contact.partner {
                Partner::Movable(other) => joint.far_end + offset(&balls[other]),
                _ => joint.far_end,
            });
            let (from, radius) = (ball.position + offset(ball), ball.radius);
            if let (Some(to), []) = (far_end, contact.pulleys()) {
                let kind = if contact.is_rod() { JointKind::Rod } else { JointKind::String };
                panel.add(Item::Joint { from, to, radius, kind });
            } else if let Some(to) = far_end {
                // A string to a fixed point is drawn as far as its last pulley.
                let end = (!matches!(contact.partner, Partner::Anchor)).then_some(to);
                let way = [from].into_iter().chain(contact.pulleys().iter().copied()).chain(end).collect();
                panel.add(Item::Rope { way, radius });
                for &at in contact.pulleys() {
                    panel.add(Item::Pulley { at, is_framed: participants.framed_pulleys().contains(&at) });
                }
            }
            panel.add(match contact.partner {
                Partner::Movable(_) | Partner::Burst(_) => continue,
                Partner::Anchor if !contact.pulleys().is_empty() => continue,
                Partner::Pulley(at) => Item::Pulley { at, is_framed: true },
                Partner::Anchor => Item::Anchor {
                    at: far_end.unwrap_or(point),
                    is_framed: participants.framed_anchor() == far_end,
                },
                Partner::Obstacle(ref obstacle) => Item::Obstacle(obstacle.clone()),
                Partner::Side(look) => Item::Surface { point, normal: contact.normal, look },
                Partner::Held { radius, ink } => {
                    let centre = far_end.unwrap_or(point + contact.normal * radius);
                    let name = Some(words.say_one("picture.held", &shortened(&contact.names[1])));
                    Item::Ball { centre, radius, ink, name, is_marked: false }
                }
            });
        }
        for (index, ball) in balls.iter().enumerate() {
            let (centre, radius) = (ball.position + offset(ball), ball.radius);
            if ball.is_block() && balls.len() <= MOST_LABELLED {
                let mut contacts = participants.contacts.iter().filter(|contact| contact.joint.is_none());
                let touch = contacts.find(|contact| contact.balls().any(|each| each == index));
                panel.add(Item::Crate {
                    centre,
                    radius,
                    normal: touch.map_or(DVec2::Y, |contact| contact.normal),
                });
            }
            if centre != ball.position {
                panel.add(Item::Ring { centre: ball.position, radius, pen: GUIDE });
            }
            let name = (balls.len() <= MOST_LABELLED).then(|| shortened(&ball.name));
            panel.add(Item::Ball { centre, radius, ink: ball.ink, name, is_marked: false });
        }
        panel.with_welds(&participants.old_welds)
    }

    /// Like [`Panel::new`], with the welds that the impact makes.
    pub fn welded(participants: &'a Participants) -> Self {
        Self::new(participants).with_welds(&participants.new_welds)
    }

    /// Shows the bodies as they are after the impact, with arrows for their `motions`.
    pub fn in_motion(participants: &'a Participants, motions: &[Motion]) -> Self {
        let mut panel = Self::welded(participants);
        panel.add_motions(&participants.bodies, motions, participants.magnified_arrow_seconds());
        panel
    }

    /// Shows and lists the motion of the bodies and of the sides, before or after the impact.
    pub fn at(participants: &'a Participants, moment: usize) -> Self {
        let motions = participants.motions(moment);
        let mut panel = Self::in_motion(participants, &motions);
        panel.list_bodies(&participants.bodies, &motions, moment);
        panel.add_sides(moment, participants.arrow_seconds());
        panel
    }

    /// Makes the step whose heading has this `key` in the catalogue.
    pub fn finish(self, key: &str, values: Values) -> Step {
        Step::new(self.words, key, values, self.lines, Figure::Close(self.sketch))
    }

    /// Like [`Panel::finish`], for a sketch that needs more room than the rest of the series.
    pub fn finish_wide(self, key: &str, values: Values) -> Step {
        Step::new(self.words, key, values, self.lines, Figure::Wide(self.sketch))
    }

    pub fn add(&mut self, item: Item) {
        self.sketch.0.push(item);
    }

    pub fn arrow(&mut self, from: DVec2, vector: DVec2, pen: Pen, label: Option<String>) {
        self.add(Item::Arrow { from, vector, pen, label });
    }

    /// Adds a label near the point `at`: the catalogue's text for `key`, filled in with `value`.
    pub fn note(&mut self, at: DVec2, direction: DVec2, ink: Ink, key: &str, value: f64) {
        self.add(Item::Note { at, direction, ink, text: self.words.say_brief(key, value) });
    }

    /// Adds a line for each of the catalogue's `keys`.
    pub fn say(&mut self, keys: &[&str], values: Values) {
        self.lines.extend(keys.iter().map(|key| self.words.say(key, values)));
    }

    /// Adds the lines that [`listed`] keeps, and returns the indices of their entries.
    pub fn list(&mut self, more: &str, entries: impl Iterator<Item = (f64, String)>) -> Vec<usize> {
        let (shown, lines) = listed(self.words, more, entries);
        self.lines.extend(lines);
        shown
    }

    /// Adds a line for each body, or for the fastest if there are too many. Before the impact it includes the mass.
    pub fn list_bodies(&mut self, bodies: &[RigidBody], motions: &[Motion], moment: usize) {
        let more =
            if bodies.iter().any(RigidBody::is_welded) { "line.more_bodies" } else { "line.more_balls" };
        let words = self.words;
        let entry = |(body, &motion): (&RigidBody, &Motion)| {
            (motion.velocity.length(), body.line(motion, moment, words))
        };
        let shown = self.list(more, bodies.iter().zip(motions).map(entry));
        self.mark(shown.into_iter().map(|body| bodies[body].balls[0]));
    }

    /// Lists `entries`, a magnitude and a line for each contact, and marks the balls of the contacts that are shown.
    pub fn list_contacts(&mut self, entries: impl Iterator<Item = (f64, String)>) {
        let (shown, contacts) = (self.list("line.more_contacts", entries), &self.participants.contacts);
        self.mark(shown.into_iter().flat_map(|contact| contacts[contact].balls()));
    }

    /// Highlights and labels the `named` balls. Does nothing if there are so few balls that all have labels.
    pub fn mark(&mut self, named: impl IntoIterator<Item = usize>) {
        let balls = &self.participants.balls;
        if balls.len() > MOST_LABELLED {
            for ball in named {
                self.sketch.mark_ball(balls[ball].position, shortened(&balls[ball].name));
            }
        }
    }

    /// Draws each body's velocity and spin. An arrow is as long as the distance covered in `seconds`.
    pub fn add_motions(&mut self, bodies: &[RigidBody], motions: &[Motion], seconds: f64) {
        for (body, &motion) in bodies.iter().zip(motions) {
            if body.is_welded() {
                self.add_arc(body.centre, [BODY_ARC * body.reach; 2], motion);
                self.add(Item::CentreOfMass(body.centre));
            } else {
                self.add_spin(body.centre, body.reach, motion);
            }
            let is_labelled = self.participants.has_numbers() && motion.velocity != DVec2::ZERO;
            let label = is_labelled.then(|| self.participants.speed_label(motion.velocity.length()));
            let pen = Pen::line(Ink::Velocity, if bodies.len() <= MOST_LABELLED { 2.5 } else { 1.5 });
            self.arrow(body.centre, motion.velocity * seconds, pen, label);
        }
    }

    /// Draws a curved arrow inside a ball that spins.
    pub fn add_spin(&mut self, centre: DVec2, radius: f64, motion: Motion) {
        self.add_arc(centre, [BALL_ARC * radius, radius], motion);
    }

    /// Draws the impulse across the normal on the contact's first ball, and on the other too if `is_pair`.
    pub fn add_tangential_impulse(&mut self, contact: &Contact, impulse: f64, is_pair: bool) {
        let radius = self.participants.balls[contact.ball].radius;
        let mut label = Some(self.words.say_brief("picture.tangential_impulse", impulse));
        for sign in [-1.0, 1.0].into_iter().take(1 + usize::from(is_pair)) {
            let from = self.participants.point(contact) + contact.normal * (sign * 0.08 * radius);
            let vector = contact.normal.perp() * (sign * impulse.signum() * 0.8 * radius);
            self.arrow(from, vector, Pen::line(Ink::Impulse, 3.0), label.take());
        }
    }

    /// Lists each side that acts and each surface that a machine drives, and draws its velocity as the distance that it covers in `seconds`.
    pub fn add_sides(&mut self, moment: usize, seconds: f64) {
        self.lines.extend(side_lines(self.participants, moment));
        let of_machines = self.participants.machine_contacts().filter(|contact| contact.side.is_none());
        let of_sides = self.participants.side_contacts().map(|(contact, _)| contact);
        for contact in of_sides.chain(of_machines.take(MOST_LABELLED)) {
            let velocity = contact.side_velocity(moment) + contact.surface_velocity;
            let ball = &self.participants.balls[contact.ball];
            if velocity != DVec2::ZERO {
                // Draw the arrow on the side that the ball moves away from.
                let tangent = contact.normal.perp();
                let away = if ball.after.dot(tangent) > 0.0 { -tangent } else { tangent };
                let from =
                    self.participants.point(contact) + (away * 1.8 + contact.normal * 0.35) * ball.radius;
                let vector = (velocity * seconds).clamp_length_max(3.0 * ball.radius);
                let label = self.participants.speed_label(velocity.length());
                self.arrow(from, vector, Pen::line(Ink::Force, 2.5), Some(label));
            }
        }
    }

    fn with_welds(mut self, welds: &[[usize; 2]]) -> Self {
        let balls = &self.participants.balls;
        for weld in welds {
            let [a, b] = weld.map(|ball| (balls[ball].position, balls[ball].radius));
            // Skip a weld that crosses a periodic boundary: its balls are at opposite ends of the picture.
            if a.0.distance(b.0) < 1.5 * (a.1 + b.1) {
                self.add(Item::Weld([a, b]));
            }
        }
        self
    }

    /// Draws the arrow for a spin on the side away from the velocity, and writes its rate at `label_radius`.
    fn add_arc(&mut self, centre: DVec2, [radius, label_radius]: [f64; 2], motion: Motion) {
        let Motion { velocity, spin } = motion;
        if spin == 0.0 {
            return;
        }
        let side = -velocity.normalize_or(DVec2::NEG_Y);
        let (turn, pen) = (TURN.with_y(TURN.y * spin.signum()), Pen::line(Ink::Velocity, 1.75));
        let start = (0..ARC_PIECES / 2).fold(side * radius, |arm, _| arm.rotate(turn.with_y(-turn.y)));
        let arms = std::iter::successors(Some(start), |arm| Some(arm.rotate(turn)));
        let points: Vec<DVec2> = arms.take(ARC_PIECES + 1).map(|arm| centre + arm).collect();
        // The head takes the last two pieces.
        let (neck, tip) = (points[ARC_PIECES - 2], points[ARC_PIECES]);
        self.add(Item::Curve { points: points[..ARC_PIECES - 1].to_vec(), pen });
        self.arrow(neck, tip - neck, pen, None);
        if self.participants.has_numbers() {
            self.note(centre + side * label_radius, side, Ink::Velocity, "picture.spin", spin);
        }
    }
}

/// The lines that describe each side that acts and each surface that a machine drives, before or after the impact.
pub fn side_lines(participants: &Participants, moment: usize) -> Vec<String> {
    let (words, mut lines) = (participants.words, Vec::new());
    for (contact, side) in participants.side_contacts() {
        let velocity =
            if side.mass.is_some() { contact.side_velocity(moment) } else { contact.driven_velocity() };
        let values = [
            ("name", &*contact.names[1]),
            ("velocity", &words.vector(cleaned_vector(velocity, participants.top_speed))),
            ("mass", &words.number(side.mass.unwrap_or(0.0))),
            ("temperature", &words.number(side.temperature.unwrap_or(0.0))),
        ];
        if side.mass.is_some() {
            lines.push(words.say("line.side.piston", &values));
        } else if moment == BEFORE && velocity != DVec2::ZERO {
            lines.push(words.say("line.side.velocity", &values));
        }
        if moment == BEFORE && side.temperature.is_some() {
            lines.push(words.say("line.side.temperature", &values));
        }
    }
    let is_unlisted = |contact: &&Contact| contact.side.is_none_or(|side| side.mass.is_some());
    if moment == BEFORE {
        for contact in participants.machine_contacts().filter(is_unlisted).take(MOST_LABELLED) {
            let ([a, b], velocity) = (&contact.names, words.vector(contact.surface_velocity));
            lines.push(words.say("line.surface", &[("a", a), ("b", b), ("velocity", &velocity)]));
        }
    }
    lines
}
