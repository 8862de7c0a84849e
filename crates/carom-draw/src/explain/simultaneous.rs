//! An impact with several contacts, through the stages of the scene's law.

use carom::{Stage, StageKind};
use glam::DVec2;

use super::cast::{Cast, LABELLED, Partner, Touch};
use super::sketch::{Item, Sketch};
use super::{Figure, Step, friction};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::{cleaned, cleaned_vector};

/// The most contacts, and the most balls, that the working lists.
const LISTED: usize = 8;
/// The longest arrow, in radii of the largest ball.
const LONGEST_ARROW: f64 = 1.7;

pub fn steps(cast: &Cast) -> Vec<Step> {
    let (words, impact) = (cast.words, cast.impact);
    let leader = cast.contacts.iter().min_by(|a, b| a.normal_speed.total_cmp(&b.normal_speed));
    let Some(leader) = leader else { return Vec::new() };
    let values =
        [("a", &*leader.names[0]), ("b", &leader.names[1]), ("e", &words.number(impact.restitution))];

    let mut steps = vec![gathering(cast, &values).remarking(cast.rest_speed_remark(leader.normal_speed))];
    steps.extend(alone(cast, leader, &values));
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
        let Stage { velocities, impulses, spins, tangential_impulses: rubs, .. } = stage;
        steps.push(state(cast, key, &values, &Motion::new(cast, velocities, spins), impulses, rubs));
    }
    let impulses: Vec<f64> = cast.contacts.iter().map(|contact| contact.impulse).collect();
    if impact.stages.last().map(|stage| &stage.impulses) == Some(&impulses) {
        let last = steps.pop().map(|step| step.remarking(Some(words.get("remark.result").to_owned())));
        steps.extend(last);
    } else {
        let after: Vec<_> =
            cast.actors.iter().map(|a| Motion { velocity: a.after, spin: a.spins[1] }).collect();
        let rubs: Vec<f64> = cast.contacts.iter().map(|contact| contact.tangential_impulse).collect();
        steps.push(state(cast, "set.result", &values, &after, &impulses, &rubs));
    }
    steps
}

#[derive(Clone, Copy)]
struct Motion {
    velocity: DVec2,
    spin: f64,
}

impl Motion {
    fn new(cast: &Cast, velocities: &[[f64; 2]], spins: &[f64]) -> Vec<Self> {
        let motion = |index: usize| Self {
            velocity: cleaned_vector(velocities[index].into(), cast.top_speed),
            spin: cleaned(spins[index], cast.top_speed / cast.actors[index].radius),
        };
        (0..cast.actors.len()).map(motion).collect()
    }

    fn before(cast: &Cast) -> Vec<Self> {
        cast.actors.iter().map(|actor| Self { velocity: actor.before, spin: actor.spins[0] }).collect()
    }
}

/// Who touches whom, and which contacts close.
fn gathering(cast: &Cast, values: &[(&str, &str)]) -> Step {
    let words = cast.words;
    let before = Motion::before(cast);
    let mut sketch = moving(cast, &before);
    cast.contacts.iter().for_each(|contact| add_normal(&mut sketch, cast, contact));
    let mut lines = listed(cast, "line.more_contacts", cast.contacts.len(), |index| {
        let contact = &cast.contacts[index];
        (-contact.normal_speed, contact_line(cast, "line.contact_speed", contact, contact.normal_speed))
    });
    lines.extend(listed(cast, "line.more_balls", before.len(), |index| {
        let actor = &cast.actors[index];
        let values = [
            ("name", &*actor.name),
            ("mass", &words.number(actor.mass)),
            ("velocity", &words.vector(actor.before)),
        ];
        (actor.before.length(), cast.with_spin(words.say("line.state", &values), actor.spins[0]))
    }));
    Step::new(words, "set.gathering", values, lines, Figure::Close(sketch))
}

/// What the formula for one contact would give, if that leaves another contact closing.
fn alone(cast: &Cast, leader: &Touch, values: &[(&str, &str)]) -> Option<Step> {
    let words = cast.words;
    let partner =
        |contact: &Touch| if let Partner::Actor(other) = contact.partner { Some(other) } else { None };
    let pushed = || [(leader.actor, -1.0)].into_iter().chain(partner(leader).map(|other| (other, 1.0)));
    let inverse_mass_sum: f64 = pushed().map(|(actor, _)| 1.0 / cast.actors[actor].mass).sum();
    let impulse = -(1.0 + cast.impact.restitution) * leader.normal_speed / inverse_mass_sum;
    let mut motions = Motion::before(cast);
    for (actor, sign) in pushed() {
        let change = leader.normal * (sign * impulse / cast.actors[actor].mass);
        motions[actor].velocity = cleaned_vector(motions[actor].velocity + change, cast.top_speed);
    }
    let normal_speed = |contact: &Touch| {
        let other = partner(contact).map_or(DVec2::ZERO, |other| motions[other].velocity);
        cleaned((other - motions[contact.actor].velocity).dot(contact.normal), cast.top_speed)
    };
    let blocked = cast.contacts.iter().min_by(|a, b| normal_speed(a).total_cmp(&normal_speed(b)))?;
    if normal_speed(blocked) >= 0.0 {
        return None;
    }
    let mut sketch = moving(cast, &motions);
    let (at, text) = (cast.point(blocked), words.get("picture.blocked").to_owned());
    let radius = 0.22 * cast.actors[blocked.actor].radius;
    sketch.add(Item::Ring { centre: at, radius, pen: Pen::line(Ink::Force, 2.5) });
    let direction = blocked.normal.perp();
    sketch.add(Item::Note { at: at + direction * radius, direction, ink: Ink::Force, text });
    let mut lines = vec![contact_line(cast, "line.contact_impulse", leader, impulse)];
    lines.extend(pushed().map(|(actor, _)| motion_line(cast, actor, motions[actor])));
    lines.push(contact_line(cast, "line.contact_speed", blocked, normal_speed(blocked)));
    let speed = words.number(-normal_speed(blocked));
    let values = [values, &[("c", &blocked.names[0]), ("d", &blocked.names[1]), ("speed", &speed)]].concat();
    Some(Step::new(words, "set.alone", &values, lines, Figure::Close(sketch)))
}

/// The velocities after a stage, and the impulses that lead there from those before the impact.
fn state(
    cast: &Cast,
    key: &str,
    values: &[(&str, &str)],
    motions: &[Motion],
    impulses: &[f64],
    rubs: &[f64],
) -> Step {
    let words = cast.words;
    let strongest = impulses.iter().copied().fold(0.0, f64::max);
    let impulse = |index: usize| cleaned(impulses[index], strongest);
    let rub = |index: usize| cleaned(rubs[index], strongest);
    let mut sketch = moving(cast, motions);
    for (index, contact) in cast.contacts.iter().enumerate().filter(|&(index, _)| impulse(index) > 0.0) {
        let (at, reach) = (cast.point(contact), contact.normal.perp() * 0.3 * smaller_radius(cast, contact));
        let pen = Pen::line(Ink::Impulse, 1.0 + (5.0 * impulse(index) / strongest).round());
        sketch.add(Item::Line { from: at - reach, to: at + reach, pen });
        if cast.contacts.len() <= LABELLED {
            let text = words.say("picture.impulse", &[("impulse", &words.brief(impulse(index)))]);
            sketch.add(Item::Note { at: at + reach, direction: reach, ink: Ink::Impulse, text });
            if rub(index) != 0.0 {
                friction::add_rub(&mut sketch, cast, contact, rub(index), false);
            }
        }
    }
    let mut lines = listed(cast, "line.more_contacts", impulses.len(), |index| {
        let contact = &cast.contacts[index];
        let mut line = contact_line(cast, "line.contact_impulse", contact, impulse(index));
        if rub(index) != 0.0 {
            let key = if contact.sticks { "line.contact_sticks" } else { "line.contact_slips" };
            line = words.say(key, &[("line", &line), ("rub", &words.number(rub(index)))]);
        }
        (impulse(index), line)
    });
    lines.extend(listed(cast, "line.more_balls", motions.len(), |actor| {
        (motions[actor].velocity.length(), motion_line(cast, actor, motions[actor]))
    }));
    Step::new(words, key, values, lines, Figure::Close(sketch))
}

fn moving(cast: &Cast, motions: &[Motion]) -> Sketch {
    let mut sketch = cast.sketch(|_| DVec2::ZERO);
    let seconds = LONGEST_ARROW * cast.largest_radius() / cast.top_speed;
    let is_labelled = cast.is_labelled();
    for (actor, &Motion { velocity, spin }) in cast.actors.iter().zip(motions) {
        friction::add_spin(&mut sketch, cast, (actor.position, actor.radius), velocity, spin);
        let label = (is_labelled && velocity != DVec2::ZERO).then(|| cast.speed_label(velocity.length()));
        let pen = Pen::line(Ink::Velocity, if is_labelled { 2.5 } else { 1.5 });
        sketch.add(Item::Arrow { from: actor.position, vector: velocity * seconds, pen, label });
    }
    sketch
}

fn add_normal(sketch: &mut Sketch, cast: &Cast, contact: &Touch) {
    let (at, reach) = (cast.point(contact), contact.normal * 0.4 * smaller_radius(cast, contact));
    sketch.add(Item::Line { from: at - reach, to: at + reach, pen: Pen::line(Ink::Axis, 2.0) });
    if contact.is_approaching {
        sketch.add(Item::Dot { at, ink: Ink::Axis });
    }
    if cast.contacts.len() <= LABELLED {
        let text =
            cast.words.say("picture.normal_speed", &[("speed", &cast.words.brief(contact.normal_speed))]);
        sketch.add(Item::Note { at, direction: contact.normal.perp(), ink: Ink::Axis, text });
    }
}

fn smaller_radius(cast: &Cast, contact: &Touch) -> f64 {
    let other = if let Partner::Actor(other) = contact.partner { other } else { contact.actor };
    cast.actors[contact.actor].radius.min(cast.actors[other].radius)
}

fn contact_line(cast: &Cast, key: &str, contact: &Touch, value: f64) -> String {
    let [a, b] = &contact.names;
    cast.words.say(key, &[("a", a), ("b", b), ("value", &cast.words.number(value))])
}

fn motion_line(cast: &Cast, actor: usize, Motion { velocity, spin }: Motion) -> String {
    let values = [("name", &*cast.actors[actor].name), ("velocity", &cast.words.vector(velocity))];
    cast.with_spin(cast.words.say("line.velocity", &values), spin)
}

/// The lines that `entry` gives, each with a weight. Of too many, the weightiest stay.
fn listed(cast: &Cast, more: &str, count: usize, entry: impl Fn(usize) -> (f64, String)) -> Vec<String> {
    let mut entries: Vec<(f64, String)> = (0..count).map(entry).collect();
    if count <= LISTED {
        return entries.into_iter().map(|entry| entry.1).collect();
    }
    let mut take_weightiest = || {
        let weightiest = (0..entries.len()).rev().max_by(|&a, &b| entries[a].0.total_cmp(&entries[b].0));
        weightiest.map(|index| entries.remove(index).1)
    };
    let shown = LISTED / 2;
    let rest = cast.words.say(more, &[("count", &(count - shown).to_string())]);
    std::iter::from_fn(&mut take_weightiest).take(shown).chain([rest]).collect()
}
