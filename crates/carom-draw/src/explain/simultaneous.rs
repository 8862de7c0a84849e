//! An impact with several contacts, through the stages of the scene's law.

use carom::{Stage, StageKind};
use glam::DVec2;

use super::bodies::{Motion, RigidBody};
use super::end::End;
use super::participants::{Contact, LABELLED, Participants, Partner};
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step};
use super::{friction, motion, side};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::cleaned;

pub fn steps(participants: &Participants) -> Vec<Step> {
    let closing = |contact: &Contact| contact.closing_speed(contact.normal_speed);
    let fastest = participants.contacts.iter().min_by(|a, b| closing(b).total_cmp(&closing(a)));
    let fastest = fastest.expect("an impact that welds nothing has a contact");
    let e = participants.words.number(participants.impact.restitution);
    let values = [("a", &*fastest.names[0]), ("b", &fastest.names[1]), ("e", &e)];
    let is_direct = participants.stages.first().is_none_or(|stage| !is_prelude(stage));
    let remark = participants.rest_speed_remark(-closing(fastest)).filter(|_| is_direct);

    let mut steps = vec![contacts_before(participants, fastest, &values).with_remark(remark)];
    steps.extend(
        alone(participants, fastest, &values)
            .filter(|_| is_direct && fastest.joint.is_none() && participants.impact.sides.is_empty()),
    );
    steps.extend(stage_steps(participants));
    steps
}

/// Rods and thermal sides act first, and change the speeds that the law then meets.
fn is_prelude(stage: &Stage) -> bool {
    matches!(stage.kind, StageKind::Join | StageKind::Thermal)
}

/// A step for each stage of the law, which ends with the result.
pub fn stage_steps(participants: &Participants) -> Vec<Step> {
    let mut steps: Vec<Step> =
        participants.stages.iter().filter_map(|stage| stage_step(participants, stage)).collect();
    let impulses: Vec<f64> = participants.contacts.iter().map(|contact| contact.impulse).collect();
    let remark = |key| Some(participants.words.get(key).to_owned());
    let preludes = participants.stages.iter().take_while(|stage| is_prelude(stage)).count();
    if (1..steps.len()).contains(&preludes) {
        steps[preludes - 1].add_remark(remark("remark.joined"));
    }
    match steps
        .last_mut()
        .filter(|_| participants.stages.last().map(|stage| &stage.impulses) == Some(&impulses))
    {
        Some(last) => last.add_remark(remark("remark.result")),
        None => steps.push(result(participants)),
    }
    steps.last_mut().into_iter().for_each(|last| last.lines.extend(side::lines(participants, 1)));
    steps
}

pub fn stage_step(participants: &Participants, stage: &Stage) -> Option<Step> {
    let (key, count) = match stage.kind {
        StageKind::Join => ("set.join", 0),
        StageKind::Thermal => ("set.thermal", 0),
        StageKind::Compression => ("set.compression", 0),
        StageKind::Rebound => ("set.rebound", 0),
        StageKind::Projection => ("set.projection", 0),
        StageKind::Reflection { count: 1 } => ("set.first_reflection", 1),
        StageKind::Reflection { count } => ("set.reflection", count),
        StageKind::Jam => ("set.jam", 0),
        StageKind::Blend => ("set.blend", 0),
        StageKind::Friction => ("set.friction", 0),
        StageKind::Rest => ("set.rest", 0),
        _ => return None,
    };
    let values =
        [("e", &*participants.words.number(participants.impact.restitution)), ("count", &count.to_string())];
    let motions = participants.motions_after(stage);
    Some(state(participants, key, &values, &motions, &stage.impulses, &stage.tangential_impulses))
}

pub fn result(participants: &Participants) -> Step {
    let (impulses, tangential_impulses): (Vec<_>, Vec<_>) =
        participants.contacts.iter().map(|contact| (contact.impulse, contact.tangential_impulse)).unzip();
    state(participants, "set.result", &[], &participants.motions(1), &impulses, &tangential_impulses)
}

/// Who touches whom, and which contacts close.
fn contacts_before(participants: &Participants, fastest: &Contact, values: &[(&str, &str)]) -> Step {
    let (words, before) = (participants.words, participants.motions(0));
    let mut sketch = motion::sketch(participants, &before);
    participants.contacts.iter().for_each(|contact| add_normal(&mut sketch, participants, contact));
    let mut lines = contact_lines(participants, &mut sketch, |_, contact| {
        (contact.closing_speed(contact.normal_speed), speed_line(participants, contact, contact.normal_speed))
    });
    lines.extend(motion::body_lines(
        participants,
        &mut sketch,
        (&participants.bodies, &before),
        motion::state_line,
    ));
    lines.extend(side::lines(participants, 0));
    side::add_arrows(&mut sketch, participants, 0, participants.arrow_seconds());
    participants.mark(&mut sketch, fastest.balls());
    let is_moving = participants.impact.sides.iter().any(|side| side.before != 0.0 || side.slide != 0.0);
    let is_tied = participants.contacts.iter().any(|contact| contact.joint.is_some());
    let is_welded = participants.bodies.iter().any(RigidBody::is_welded);
    let key = match is_tied {
        _ if participants.is_thermal() => "set.heated",
        true => "set.tied",
        false => "set.gathering",
    };
    Step::new(words, key, values, lines, Figure::Close(sketch))
        .with_remark(is_moving.then(|| words.get("remark.relative").to_owned()))
        .with_remark(participants.joint_remark())
        .with_remark(is_welded.then(|| words.get("remark.rigid").to_owned()))
}

/// What the formula for one contact would give, if that leaves another contact closing.
fn alone(participants: &Participants, fastest: &Contact, values: &[(&str, &str)]) -> Option<Step> {
    let (words, ends, mut motions) =
        (participants.words, End::of(participants, fastest), participants.motions(0));
    let mobility: f64 = ends.iter().map(End::mobility).sum();
    let impulse = -(1.0 + participants.impact.restitution) * fastest.normal_speed / mobility;
    for end in &ends {
        motions[end.index] =
            participants.cleaned(end.body, end.pushed(fastest.normal, motions[end.index], impulse));
    }
    let normal_speed = |contact: &Contact| {
        cleaned(
            End::normal_speed(&End::of(participants, contact), contact.normal, &motions),
            participants.top_speed,
        )
    };
    let closing = |contact: &Contact| contact.closing_speed(normal_speed(contact));
    let blocked = participants.contacts.iter().min_by(|a, b| closing(b).total_cmp(&closing(a)))?;
    if closing(blocked) <= 0.0 {
        return None;
    }
    let mut sketch = motion::sketch(participants, &motions);
    participants.mark(&mut sketch, fastest.balls().chain(blocked.balls()));
    let (at, text) = (spot(participants, blocked), words.get("picture.blocked").to_owned());
    let radius = 0.22 * participants.balls[blocked.ball].radius;
    sketch.add(Item::Ring { centre: at, radius, pen: Pen::line(Ink::Force, 2.5) });
    let direction = blocked.normal.perp();
    sketch.add(Item::Note { at: at + direction * radius, direction, ink: Ink::Force, text });
    let mut lines = vec![impulse_line(participants, fastest, impulse)];
    lines.extend(ends.iter().map(|end| motion::velocity_line(participants, end.body, motions[end.index])));
    lines.push(speed_line(participants, blocked, normal_speed(blocked)));
    let (speed, joint) = (words.number(closing(blocked)), blocked.joint.as_ref().map(|joint| &*joint.name));
    let more = [
        ("c", &*blocked.names[0]),
        ("d", &blocked.names[1]),
        ("joint", joint.unwrap_or_default()),
        ("speed", &speed),
    ];
    let key = if joint.is_some() { "set.alone_tied" } else { "set.alone" };
    Some(Step::new(words, key, &[values, &more].concat(), lines, Figure::Close(sketch)))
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
    let strongest = impulses.iter().copied().map(f64::abs).fold(0.0, f64::max);
    let impulse = |index: usize| cleaned(impulses[index], strongest);
    let tangential = |index: usize| cleaned(tangential_impulses[index], strongest);
    let mut sketch = motion::sketch(participants, motions);
    for (index, contact) in
        participants.contacts.iter().enumerate().filter(|&(index, _)| impulse(index) != 0.0)
    {
        let (at, reach) = (
            spot(participants, contact),
            contact.normal.perp() * 0.3 * smaller_radius(participants, contact),
        );
        let pen = Pen::line(Ink::Impulse, 1.0 + (5.0 * impulse(index).abs() / strongest).round());
        sketch.add(Item::Line { from: at - reach, to: at + reach, pen });
        if participants.contacts.len() <= LABELLED {
            let text = words.say("picture.impulse", &[("impulse", &words.brief(impulse(index).abs()))]);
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
    let mut lines = contact_lines(participants, &mut sketch, |index, contact| {
        let mut line = impulse_line(participants, contact, impulse(index));
        if tangential(index) != 0.0 {
            let key = if contact.sticks { "line.contact_sticks" } else { "line.contact_slips" };
            line = words.say(key, &[("line", &line), ("tangential", &words.number(tangential(index)))]);
        }
        (impulse(index).abs(), line)
    });
    lines.extend(motion::body_lines(
        participants,
        &mut sketch,
        (&participants.bodies, motions),
        motion::velocity_line,
    ));
    Step::new(words, key, values, lines, Figure::Close(sketch))
}

/// Where a contact's marks go: where its bodies touch, or on its string or rod.
fn spot(participants: &Participants, contact: &Contact) -> DVec2 {
    let ball = &participants.balls[contact.ball];
    let on_joint = |far_end: DVec2| {
        ball.position + contact.normal * (0.5 * far_end.distance(ball.position)).min(1.5 * ball.radius)
    };
    contact.joint.as_ref().map_or_else(|| participants.point(contact), |joint| on_joint(joint.far_end))
}

fn add_normal(sketch: &mut Sketch, participants: &Participants, contact: &Contact) {
    let (at, reach) =
        (spot(participants, contact), contact.normal * 0.4 * smaller_radius(participants, contact));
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

fn speed_line(participants: &Participants, contact: &Contact, u: f64) -> String {
    contact_line(
        participants,
        if contact.joint.is_some() { "line.joint_speed" } else { "line.contact_speed" },
        contact,
        u,
    )
}

fn impulse_line(participants: &Participants, contact: &Contact, impulse: f64) -> String {
    match contact.joint {
        None => contact_line(participants, "line.contact_impulse", contact, impulse),
        Some(_) if impulse > 0.0 => contact_line(participants, "line.joint_pushes", contact, impulse),
        Some(_) => contact_line(participants, "line.joint_pulls", contact, -impulse),
    }
}

fn contact_line(participants: &Participants, key: &str, contact: &Contact, value: f64) -> String {
    let ([a, b], joint) = (&contact.names, contact.joint.as_ref().map_or("", |joint| &joint.name));
    participants
        .words
        .say(key, &[("a", a), ("b", b), ("joint", joint), ("value", &participants.words.number(value))])
}

/// A line for each contact, whose balls are marked in `sketch`. An entry is a magnitude and a line.
fn contact_lines(
    participants: &Participants,
    sketch: &mut Sketch,
    entry: impl Fn(usize, &Contact) -> (f64, String),
) -> Vec<String> {
    let contacts = &participants.contacts;
    let entries = contacts.iter().enumerate().map(|(index, contact)| entry(index, contact));
    let (shown, lines) = motion::listed(participants.words, "line.more_contacts", entries);
    participants.mark(sketch, shown.into_iter().flat_map(|contact| contacts[contact].balls()));
    lines
}
