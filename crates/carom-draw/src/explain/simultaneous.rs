//! An impact with several contacts, through the stages of the scene's law.

use carom::{Stage, StageKind};
use glam::DVec2;

use super::bodies::{AFTER, BEFORE, Motion};
use super::contact::{Contact, End};
use super::panel::{Panel, side_lines};
use super::participants::{MOST_LABELLED, Participants};
use super::sketch::Item;
use super::step::{Step, Values};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::words::{Words, cleaned};

pub fn steps(participants: &Participants) -> Vec<Step> {
    let (fastest, speed) = fastest_closing(participants, |contact| contact.normal_speed);
    let e = participants.words.number(participants.impact.restitution);
    let values = [("a", &*fastest.names[0]), ("b", &fastest.names[1]), ("e", &e)];
    let mut steps = vec![contacts_before(participants, fastest, &values)];
    if participants.stages.first().is_none_or(|stage| !precedes_law(stage)) {
        participants.remark_on_rest_speed(&mut steps[0], speed);
        if fastest.joint.is_none()
            && participants.impact.sides.is_empty()
            && participants.machine_contacts().next().is_none()
        {
            steps.extend(alone(participants, fastest, &values));
        }
    }
    steps.extend(stage_steps(participants));
    steps
}

/// The contact that closes fastest, given the `normal_speed` of each, and its closing speed.
fn fastest_closing<'a>(
    participants: &'a Participants,
    normal_speed: impl Fn(&Contact) -> f64,
) -> (&'a Contact, f64) {
    let speeds =
        participants.contacts.iter().map(|contact| (contact, contact.closing_speed(normal_speed(contact))));
    speeds.min_by(|a, b| b.1.total_cmp(&a.1)).expect("an impact that welds nothing has a contact")
}

/// Whether `stage` comes before the collision law. Rods and thermal sides act first, and change the law's input speeds.
fn precedes_law(stage: &Stage) -> bool {
    matches!(stage.kind, StageKind::Join | StageKind::Thermal)
}

/// A step for each stage of the law. The last step is the result.
pub fn stage_steps(participants: &Participants) -> Vec<Step> {
    let Participants { words, stages, contacts, .. } = participants;
    let mut steps: Vec<Step> = stages.iter().filter_map(|stage| stage_step(participants, stage)).collect();
    let preceding = stages.iter().take_while(|stage| precedes_law(stage)).count();
    if (1..steps.len()).contains(&preceding) {
        steps[preceding - 1].remark(words.get("remark.joined"));
    }
    let impulses: Vec<f64> = contacts.iter().map(|contact| contact.impulse).collect();
    let is_complete = !steps.is_empty() && stages.last().is_some_and(|stage| stage.impulses == impulses);
    if !is_complete {
        steps.push(result(participants));
    }
    let last = steps.last_mut().expect("there is at least the result");
    last.remark_if(is_complete, words.get("remark.result"));
    last.lines.extend(side_lines(participants, AFTER));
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
    let e = participants.words.number(participants.impact.restitution);
    let motions = participants.motions_after(stage);
    let panel = with_impulses(participants, &motions, &stage.impulses, &stage.tangential_impulses);
    Some(panel.finish(key, &[("e", &e), ("count", &count.to_string())]))
}

pub fn result(participants: &Participants) -> Step {
    let (normal, tangential): (Vec<_>, Vec<_>) =
        participants.contacts.iter().map(|contact| (contact.impulse, contact.tangential_impulse)).unzip();
    with_impulses(participants, &participants.motions(AFTER), &normal, &tangential).finish("set.result", &[])
}

/// The first step: who touches whom, and which contacts close.
fn contacts_before(participants: &Participants, fastest: &Contact, values: Values) -> Step {
    let (words, before) = (participants.words, participants.motions(BEFORE));
    let mut panel = Panel::in_motion(participants, &before);
    for contact in &participants.contacts {
        let at = spot(participants, contact);
        let reach = contact.normal * 0.4 * smaller_radius(participants, contact);
        panel.add(Item::Line { from: at - reach, to: at + reach, pen: Pen::line(Ink::Axis, 2.0) });
        if contact.is_approaching {
            panel.add(Item::Dot { at, ink: Ink::Axis });
        }
        if participants.contacts.len() <= MOST_LABELLED {
            panel.note(at, contact.normal.perp(), Ink::Axis, "picture.normal_speed", contact.normal_speed);
        }
    }
    let entries = participants.contacts.iter().map(|contact| {
        (contact.closing_speed(contact.normal_speed), speed_line(contact, contact.normal_speed, words))
    });
    panel.list_contacts(entries);
    panel.list_bodies(&participants.bodies, &before, BEFORE);
    panel.add_sides(BEFORE, participants.arrow_seconds());
    panel.mark(fastest.balls());
    let key = match participants.has_active_joint() {
        _ if participants.is_thermal() => "set.heated",
        true => "set.tied",
        false => "set.gathering",
    };
    let mut step = panel.finish(key, values);
    let has_moving_side =
        participants.impact.sides.iter().any(|side| side.before != 0.0 || side.slide != 0.0);
    step.remark_if(has_moving_side, words.get("remark.relative"));
    step.remark_if(participants.machine_contacts().next().is_some(), words.get("remark.machines"));
    step.remark_if(participants.has_active_joint(), words.get("remark.joints"));
    let has_pulleys = participants.contacts.iter().any(|contact| !contact.pulleys().is_empty());
    step.remark_if(has_pulleys, words.get("remark.pulleys"));
    step.remark_if(participants.has_welds(), words.get("remark.rigid"));
    step
}

/// The step that applies the one-contact formula to `fastest` alone. Returns `None` if no contact is then closing.
fn alone(participants: &Participants, fastest: &Contact, values: Values) -> Option<Step> {
    let (words, ends, mut motions) =
        (participants.words, participants.ends(fastest), participants.motions(BEFORE));
    let mobility: f64 = ends.iter().map(End::mobility).sum();
    let impulse = -(1.0 + participants.impact.restitution) * fastest.normal_speed / mobility;
    for end in &ends {
        motions[end.index] = participants.cleaned(end.body, end.pushed(motions[end.index], impulse));
    }
    let normal_speed = |contact: &Contact| {
        participants.cleaned_speed(End::normal_speed(&participants.ends(contact), &motions))
    };
    let (blocked, speed) = fastest_closing(participants, normal_speed);
    if speed <= 0.0 {
        return None;
    }
    let mut panel = Panel::in_motion(participants, &motions);
    panel.mark(fastest.balls().chain(blocked.balls()));
    let (at, radius) = (spot(participants, blocked), 0.22 * participants.balls[blocked.ball].radius);
    panel.add(Item::Ring { centre: at, radius, pen: Pen::line(Ink::Force, 2.5) });
    let (direction, text) = (blocked.normal.perp(), words.get("picture.blocked").to_owned());
    panel.add(Item::Note { at: at + direction * radius, direction, ink: Ink::Force, text });
    panel.lines.push(impulse_line(fastest, impulse, words));
    panel.lines.extend(ends.iter().map(|end| end.body.line(motions[end.index], AFTER, words)));
    panel.lines.push(speed_line(blocked, normal_speed(blocked), words));
    let ([c, d], speed) = (&blocked.names, words.number(speed));
    let values = [values, &[("c", c), ("d", d), ("joint", blocked.joint_name()), ("speed", &speed)]].concat();
    Some(panel.finish(if blocked.joint.is_some() { "set.alone_tied" } else { "set.alone" }, &values))
}

/// Shows `motions`, and the total `normal` and `tangential` impulse at each contact since the start of the impact.
fn with_impulses<'a>(
    participants: &'a Participants,
    motions: &[Motion],
    normal: &[f64],
    tangential: &[f64],
) -> Panel<'a> {
    let (words, mut panel, mut entries) =
        (participants.words, Panel::in_motion(participants, motions), Vec::new());
    let strongest = normal.iter().copied().map(f64::abs).fold(0.0, f64::max);
    for (index, contact) in participants.contacts.iter().enumerate() {
        let [impulse, tangential] =
            [normal[index], tangential[index]].map(|impulse| cleaned(impulse, strongest));
        let mut line = impulse_line(contact, impulse, words);
        if tangential != 0.0 {
            let key = if contact.sticks { "line.contact_sticks" } else { "line.contact_slips" };
            line = words.say(key, &[("line", &line), ("tangential", &words.number(tangential))]);
        }
        entries.push((impulse.abs(), line));
        if impulse == 0.0 {
            continue;
        }
        let at = spot(participants, contact);
        let reach = contact.normal.perp() * 0.3 * smaller_radius(participants, contact);
        let pen = Pen::line(Ink::Impulse, 1.0 + (5.0 * impulse.abs() / strongest).round());
        panel.add(Item::Line { from: at - reach, to: at + reach, pen });
        if participants.contacts.len() <= MOST_LABELLED {
            panel.note(at + reach, reach, Ink::Impulse, "picture.impulse", impulse.abs());
            if tangential != 0.0 {
                panel.add_tangential_impulse(contact, tangential, false);
            }
        }
    }
    panel.list_contacts(entries.into_iter());
    panel.list_bodies(&participants.bodies, motions, AFTER);
    panel
}

/// The point at which a contact is annotated: where its bodies touch, or on its string or rod.
fn spot(participants: &Participants, contact: &Contact) -> DVec2 {
    let (ball, Some(joint)) = (&participants.balls[contact.ball], &contact.joint) else {
        return participants.point(contact);
    };
    let leg_end = joint.pulleys.first().unwrap_or(&joint.far_end);
    ball.position + contact.normal * (0.5 * leg_end.distance(ball.position)).min(1.5 * ball.radius)
}

fn smaller_radius(participants: &Participants, contact: &Contact) -> f64 {
    contact.balls().map(|ball| participants.balls[ball].radius).fold(f64::INFINITY, f64::min)
}

fn speed_line(contact: &Contact, u: f64, words: &Words) -> String {
    let key = if contact.joint.is_some() { "line.joint_speed" } else { "line.contact_speed" };
    contact_line(key, contact, u, words)
}

fn impulse_line(contact: &Contact, impulse: f64, words: &Words) -> String {
    match contact.joint {
        None => contact_line("line.contact_impulse", contact, impulse, words),
        Some(_) if impulse > 0.0 => contact_line("line.joint_pushes", contact, impulse, words),
        Some(_) => contact_line("line.joint_pulls", contact, -impulse, words),
    }
}

fn contact_line(key: &str, contact: &Contact, value: f64, words: &Words) -> String {
    let [a, b] = &contact.names;
    words.say(key, &[("a", a), ("b", b), ("joint", contact.joint_name()), ("value", &words.number(value))])
}
