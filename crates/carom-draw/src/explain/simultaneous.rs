//! An impact with several contacts, through the stages of the scene's law.

use carom::{Stage, StageKind};
use glam::DVec2;

use super::friction;
use super::participants::{Contact, LABELLED, Participants, Partner};
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::{Words, cleaned, cleaned_vector};

/// The most contacts, and the most balls, that the working lists.
const LISTED: usize = 8;
/// The longest arrow, in radii of the largest ball.
const LONGEST_ARROW: f64 = 1.7;

pub fn steps(participants: &Participants) -> Vec<Step> {
    let (words, impact) = (participants.words, participants.impact);
    let fastest = participants.contacts.iter().min_by(|a, b| a.normal_speed.total_cmp(&b.normal_speed));
    let Some(fastest) = fastest else { return Vec::new() };
    let values =
        [("a", &*fastest.names[0]), ("b", &fastest.names[1]), ("e", &words.number(impact.restitution))];

    let mut steps = vec![
        contacts_before(participants, fastest, &values)
            .with_remark(participants.rest_speed_remark(fastest.normal_speed)),
    ];
    steps.extend(alone(participants, fastest, &values));
    for stage in &impact.stages {
        let (key, count) = match stage.kind {
            StageKind::Compression => ("set.compression", 0),
            StageKind::Rebound => ("set.rebound", 0),
            StageKind::Projection => ("set.projection", 0),
            StageKind::Reflection { count: 1 } => ("set.first_reflection", 1),
            StageKind::Reflection { count } => ("set.reflection", count),
            StageKind::Jam => ("set.jam", 0),
            StageKind::Blend => ("set.blend", 0),
            StageKind::Friction => ("set.friction", 0),
            StageKind::Rest => ("set.rest", 0),
            _ => continue,
        };
        let count = count.to_string();
        let values = [&values[..], &[("count", &count)]].concat();
        let Stage { velocities, impulses, spins, tangential_impulses, .. } = stage;
        steps.push(state(
            participants,
            key,
            &values,
            &Motion::new(participants, velocities, spins),
            impulses,
            tangential_impulses,
        ));
    }
    let impulses: Vec<f64> = participants.contacts.iter().map(|contact| contact.impulse).collect();
    if impact.stages.last().map(|stage| &stage.impulses) == Some(&impulses) {
        let last = steps.pop().map(|step| step.with_remark(Some(words.get("remark.result").to_owned())));
        steps.extend(last);
    } else {
        let after: Vec<_> =
            participants.balls.iter().map(|a| Motion { velocity: a.after, spin: a.spins[1] }).collect();
        let tangential_impulses: Vec<f64> =
            participants.contacts.iter().map(|contact| contact.tangential_impulse).collect();
        steps.push(state(participants, "set.result", &values, &after, &impulses, &tangential_impulses));
    }
    steps
}

#[derive(Clone, Copy)]
struct Motion {
    velocity: DVec2,
    spin: f64,
}

impl Motion {
    fn new(participants: &Participants, velocities: &[[f64; 2]], spins: &[f64]) -> Vec<Self> {
        let motion = |index: usize| Self {
            velocity: cleaned_vector(velocities[index].into(), participants.top_speed),
            spin: cleaned(spins[index], participants.top_speed / participants.balls[index].radius),
        };
        (0..participants.balls.len()).map(motion).collect()
    }

    fn before(participants: &Participants) -> Vec<Self> {
        participants.balls.iter().map(|ball| Self { velocity: ball.before, spin: ball.spins[0] }).collect()
    }
}

/// Who touches whom, and which contacts close.
fn contacts_before(participants: &Participants, fastest: &Contact, values: &[(&str, &str)]) -> Step {
    let words = participants.words;
    let before = Motion::before(participants);
    let mut sketch = moving(participants, &before);
    participants.contacts.iter().for_each(|contact| add_normal(&mut sketch, participants, contact));
    let contact_entry = |index: usize| {
        let contact = &participants.contacts[index];
        let line = contact_line(participants, "line.contact_speed", contact, contact.normal_speed);
        (-contact.normal_speed, line)
    };
    let ball_entry = |index: usize| {
        let ball = &participants.balls[index];
        let values = [
            ("name", &*ball.name),
            ("mass", &words.number(ball.mass)),
            ("velocity", &words.vector(ball.before)),
        ];
        (ball.before.length(), participants.with_spin(words.say("line.state", &values), ball.spins[0]))
    };
    let lines = working(participants, &mut sketch, contact_entry, ball_entry);
    participants.mark(&mut sketch, fastest.balls());
    Step::new(words, "set.gathering", values, lines, Figure::Close(sketch))
}

/// What the formula for one contact would give, if that leaves another contact closing.
fn alone(participants: &Participants, fastest: &Contact, values: &[(&str, &str)]) -> Option<Step> {
    let words = participants.words;
    let partner =
        |contact: &Contact| if let Partner::Movable(other) = contact.partner { Some(other) } else { None };
    let pushed = || [(fastest.ball, -1.0)].into_iter().chain(partner(fastest).map(|other| (other, 1.0)));
    let inverse_mass_sum: f64 = pushed().map(|(ball, _)| 1.0 / participants.balls[ball].mass).sum();
    let impulse = -(1.0 + participants.impact.restitution) * fastest.normal_speed / inverse_mass_sum;
    let mut motions = Motion::before(participants);
    for (ball, sign) in pushed() {
        let change = fastest.normal * (sign * impulse / participants.balls[ball].mass);
        motions[ball].velocity = cleaned_vector(motions[ball].velocity + change, participants.top_speed);
    }
    let normal_speed = |contact: &Contact| {
        let other = partner(contact).map_or(DVec2::ZERO, |other| motions[other].velocity);
        cleaned((other - motions[contact.ball].velocity).dot(contact.normal), participants.top_speed)
    };
    let blocked = participants.contacts.iter().min_by(|a, b| normal_speed(a).total_cmp(&normal_speed(b)))?;
    if normal_speed(blocked) >= 0.0 {
        return None;
    }
    let mut sketch = moving(participants, &motions);
    participants.mark(&mut sketch, fastest.balls().chain(blocked.balls()));
    let (at, text) = (participants.point(blocked), words.get("picture.blocked").to_owned());
    let radius = 0.22 * participants.balls[blocked.ball].radius;
    sketch.add(Item::Ring { centre: at, radius, pen: Pen::line(Ink::Force, 2.5) });
    let direction = blocked.normal.perp();
    sketch.add(Item::Note { at: at + direction * radius, direction, ink: Ink::Force, text });
    let mut lines = vec![contact_line(participants, "line.contact_impulse", fastest, impulse)];
    lines.extend(pushed().map(|(ball, _)| motion_line(participants, ball, motions[ball])));
    lines.push(contact_line(participants, "line.contact_speed", blocked, normal_speed(blocked)));
    let speed = words.number(-normal_speed(blocked));
    let values = [values, &[("c", &blocked.names[0]), ("d", &blocked.names[1]), ("speed", &speed)]].concat();
    Some(Step::new(words, "set.alone", &values, lines, Figure::Close(sketch)))
}

/// The velocities after a stage, and the impulses that lead there from those before the impact.
fn state(
    participants: &Participants,
    key: &str,
    values: &[(&str, &str)],
    motions: &[Motion],
    impulses: &[f64],
    tangential_impulses: &[f64],
) -> Step {
    let words = participants.words;
    let strongest = impulses.iter().copied().fold(0.0, f64::max);
    let impulse = |index: usize| cleaned(impulses[index], strongest);
    let tangential = |index: usize| cleaned(tangential_impulses[index], strongest);
    let mut sketch = moving(participants, motions);
    for (index, contact) in
        participants.contacts.iter().enumerate().filter(|&(index, _)| impulse(index) > 0.0)
    {
        let (at, reach) = (
            participants.point(contact),
            contact.normal.perp() * 0.3 * smaller_radius(participants, contact),
        );
        let pen = Pen::line(Ink::Impulse, 1.0 + (5.0 * impulse(index) / strongest).round());
        sketch.add(Item::Line { from: at - reach, to: at + reach, pen });
        if participants.contacts.len() <= LABELLED {
            let text = words.say("picture.impulse", &[("impulse", &words.brief(impulse(index)))]);
            sketch.add(Item::Note { at: at + reach, direction: reach, ink: Ink::Impulse, text });
            if tangential(index) != 0.0 {
                friction::add_tangential_impulse(
                    &mut sketch,
                    participants,
                    contact,
                    tangential(index),
                    false,
                );
            }
        }
    }
    let contact_entry = |index: usize| {
        let contact = &participants.contacts[index];
        let mut line = contact_line(participants, "line.contact_impulse", contact, impulse(index));
        if tangential(index) != 0.0 {
            let key = if contact.sticks { "line.contact_sticks" } else { "line.contact_slips" };
            line = words.say(key, &[("line", &line), ("tangential", &words.number(tangential(index)))]);
        }
        (impulse(index), line)
    };
    let ball_entry =
        |ball: usize| (motions[ball].velocity.length(), motion_line(participants, ball, motions[ball]));
    let lines = working(participants, &mut sketch, contact_entry, ball_entry);
    Step::new(words, key, values, lines, Figure::Close(sketch))
}

fn moving(participants: &Participants, motions: &[Motion]) -> Sketch {
    let mut sketch = participants.sketch(|_| DVec2::ZERO);
    let seconds = LONGEST_ARROW * participants.largest_radius() / participants.top_speed;
    let is_labelled = participants.is_labelled();
    for (ball, &Motion { velocity, spin }) in participants.balls.iter().zip(motions) {
        friction::add_spin(&mut sketch, participants, (ball.position, ball.radius), velocity, spin);
        let label =
            (is_labelled && velocity != DVec2::ZERO).then(|| participants.speed_label(velocity.length()));
        let pen = Pen::line(Ink::Velocity, if is_labelled { 2.5 } else { 1.5 });
        sketch.add(Item::Arrow { from: ball.position, vector: velocity * seconds, pen, label });
    }
    sketch
}

fn add_normal(sketch: &mut Sketch, participants: &Participants, contact: &Contact) {
    let (at, reach) =
        (participants.point(contact), contact.normal * 0.4 * smaller_radius(participants, contact));
    sketch.add(Item::Line { from: at - reach, to: at + reach, pen: Pen::line(Ink::Axis, 2.0) });
    if contact.is_approaching {
        sketch.add(Item::Dot { at, ink: Ink::Axis });
    }
    if participants.contacts.len() <= LABELLED {
        let text = participants
            .words
            .say("picture.normal_speed", &[("speed", &participants.words.brief(contact.normal_speed))]);
        sketch.add(Item::Note { at, direction: contact.normal.perp(), ink: Ink::Axis, text });
    }
}

fn smaller_radius(participants: &Participants, contact: &Contact) -> f64 {
    let other = if let Partner::Movable(other) = contact.partner { other } else { contact.ball };
    participants.balls[contact.ball].radius.min(participants.balls[other].radius)
}

fn contact_line(participants: &Participants, key: &str, contact: &Contact, value: f64) -> String {
    let [a, b] = &contact.names;
    participants.words.say(key, &[("a", a), ("b", b), ("value", &participants.words.number(value))])
}

fn motion_line(participants: &Participants, ball: usize, Motion { velocity, spin }: Motion) -> String {
    let values =
        [("name", &*participants.balls[ball].name), ("velocity", &participants.words.vector(velocity))];
    participants.with_spin(participants.words.say("line.velocity", &values), spin)
}

/// A line for each contact and then for each ball, whose balls are marked in `sketch`. An entry is a magnitude
/// and a line.
fn working(
    participants: &Participants,
    sketch: &mut Sketch,
    contact_entry: impl Fn(usize) -> (f64, String),
    ball_entry: impl Fn(usize) -> (f64, String),
) -> Vec<String> {
    let (words, contacts) = (participants.words, &participants.contacts);
    let (shown, mut lines) = listed(words, "line.more_contacts", (0..contacts.len()).map(contact_entry));
    participants.mark(sketch, shown.into_iter().flat_map(|contact| contacts[contact].balls()));
    let (shown, more) = listed(words, "line.more_balls", (0..participants.balls.len()).map(ball_entry));
    participants.mark(sketch, shown);
    lines.extend(more);
    lines
}

/// The indices and lines of `entries`. Of too many, those with the largest magnitude stay.
fn listed(
    words: &Words,
    more: &str,
    entries: impl Iterator<Item = (f64, String)>,
) -> (Vec<usize>, Vec<String>) {
    let mut entries: Vec<_> = entries.enumerate().collect();
    let left_out = if entries.len() > LISTED { entries.len() - LISTED / 2 } else { 0 };
    if left_out > 0 {
        entries.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        entries.truncate(LISTED / 2);
    }
    let (indices, mut lines): (_, Vec<_>) =
        entries.into_iter().map(|(index, (_, line))| (index, line)).unzip();
    lines.extend((left_out > 0).then(|| words.say(more, &[("count", &left_out.to_string())])));
    (indices, lines)
}
