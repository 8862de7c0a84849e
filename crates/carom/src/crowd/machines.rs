//! Handles movers, growth and shear in a step.

use std::collections::BTreeMap;

use glam::DVec2;

use super::context::StepContext;
use crate::geometry::{Time, chord};
use crate::model::tolerance::WEDGING_IMPULSE;
use crate::model::{Balls, Body, BodyId, Contact, Mover, RigidBody, Rules, SurfaceMotion, half_planes_in};

/// The share of the overlap limit by which a ball's path may sag in a step, as seen from a mover that sweeps.
const SAG: f64 = 0.25;
/// The share of the overlap limit by which a radius may grow in a step. A jam is found to about that accuracy.
const GROWTH_IN_A_STEP: f64 = 0.125;

/// What movers, growth and shear ask of a step.
#[derive(Default)]
pub struct Pace {
    /// The highest speed at which a mover can push a member.
    pub pushing: f64,
    /// What growth and shear add to the speed at which each ball can close a gap.
    pub closing: f64,
    /// The fewest steps in a second.
    pub least_rate: f64,
}

/// The pace for members that lie within `half` of `middle`, have this top `speed`, and radii from `smallest` to `largest`.
pub fn pace(
    [middle, half]: [DVec2; 2],
    speed: f64,
    [smallest, largest]: [f64; 2],
    (balls, rules, now): (&Balls, &Rules, Time),
) -> Pace {
    let growth = balls.relative_growth(now).abs();
    let closing = growth * largest + balls.shear.map_or(0.0, |shear| 0.5 * shear.speed().abs());
    let mut pace =
        Pace { pushing: 0.0, closing, least_rate: growth / (GROWTH_IN_A_STEP * rules.crowd_overlap) };
    for mover in rules.fixtures.surfaces.movers() {
        // A mover that is further off must not get there unseen, so it counts with the speed that it has to spare.
        let beyond =
            (rules.space.offset(middle, mover.pose(now).pivot).abs() - half).max_element() - mover.reach;
        if beyond > 0.0 {
            let approach = DVec2::from(mover.travel.velocity).length();
            pace.least_rate = pace.least_rate.max(approach / (beyond + largest));
            continue;
        }
        pace.pushing = pace.pushing.max(mover.top_speed());
        let most = frame_acceleration(mover, speed.max(mover.top_speed()), mover.reach + largest);
        pace.least_rate = pace.least_rate.max((most / (8.0 * SAG * rules.crowd_overlap * smallest)).sqrt());
    }
    pace
}

/// A bound on the acceleration that a straight path has in the frame of `mover`, within `arm` of its pivot.
fn frame_acceleration(mover: &Mover, speed: f64, arm: f64) -> f64 {
    let spin = if mover.sweeps() { mover.travel.spin.abs() } else { 0.0 };
    2.0 * spin * (speed + DVec2::from(mover.travel.velocity).length()) + spin * spin * arm
}

/// Adds the contacts of the balls at these `places` with the movers.
pub fn add_mover_contacts(context: &mut StepContext, places: &[usize], balls: &Balls, rules: &Rules) {
    let (set, now) = (&mut context.set, context.now);
    for frame in rules.fixtures.surfaces.moving_frames(now) {
        for &a in places.iter().filter(|&&a| context.roles[a].may_move()) {
            let RigidBody { position, radius, material, .. } = set.bodies[a];
            let ball = (position, radius, material.species);
            half_planes_in(&frame, ball, 2.0 * context.margin, &mut |surface, plane| {
                if let Some(contact) = set.link((a, None, BodyId::Surface(surface)), balls, rules, now) {
                    (contact.normal, contact.gap, contact.curvature) =
                        (plane.normal, plane.gap, plane.curvature);
                }
            });
        }
    }
}

/// Gives each surface that sweeps its mean speed towards its ball, which includes the turning of the surface during the step.
/// The gap to it is reduced by the sag of the ball's path.
pub fn follow_sweeps(context: &mut StepContext, rules: &Rules) {
    let h = context.length;
    for index in 0..context.set.contacts.len() {
        let contact @ Contact { a, b, normal, surface: SurfaceMotion::Swept, .. } =
            context.set.contacts[index]
        else {
            continue;
        };
        let velocity = context.set.velocities[a].linear;
        let seen = way_in_frame(context, &contact, velocity * h, rules);
        let mean = &mut context.set.velocities[b].linear;
        *mean += normal * normal.dot(velocity - *mean - seen / h);
        context.set.contacts[index].gap -= sag(context, &contact, rules);
    }
}

fn mover_of<'a>(context: &StepContext, contact: &Contact, rules: &'a Rules) -> (usize, &'a Mover) {
    let BodyId::Surface(surface) = context.set.other(contact) else {
        unreachable!("only a surface moves so")
    };
    (surface, rules.fixtures.surfaces.mover_of(surface).expect("the surface is a mover's"))
}

/// The vector from a mover's pivot to the ball of `contact`.
fn arm(context: &StepContext, contact: &Contact, rules: &Rules) -> DVec2 {
    contact.arm_from(context.set.bodies[contact.b].position, &context.set.bodies[contact.a], rules)
}

/// How far the path of the ball of `contact` can bend towards the surface, between its ends.
fn sag(context: &StepContext, contact: &Contact, rules: &Rules) -> f64 {
    let (speed, mover) =
        (context.set.velocities[contact.a].linear.length(), mover_of(context, contact, rules).1);
    frame_acceleration(mover, speed, arm(context, contact, rules).length()) * context.length * context.length
        / 8.0
}

/// A ball's `way` in the step as seen from the mover of `contact`, along the axes that the mover has at the start.
fn way_in_frame(context: &StepContext, contact: &Contact, way: DVec2, rules: &Rules) -> DVec2 {
    let (mover, h) = (mover_of(context, contact, rules).1, context.length);
    let way = way - DVec2::from(mover.travel.velocity) * h;
    if mover.sweeps() {
        way + chord(-mover.travel.spin * h).rotate(arm(context, contact, rules) + way)
    } else {
        way
    }
}

/// The gap to a mover after the ball has gone its `way`, if that is not simply linear in the way.
pub fn gap_to_mover(context: &StepContext, contact: &Contact, way: DVec2, rules: &Rules) -> Option<f64> {
    let (surface, ball) = (mover_of(context, contact, rules).0, &context.set.bodies[contact.a]);
    let (frame, grown) =
        (rules.fixtures.surfaces.frame_of(surface, context.now), contact.swelling * context.length);
    let (start, way) = (frame.point_near(surface, ball.position), way_in_frame(context, contact, way, rules));
    let ends = [start, start + frame.vector_in_frame(way)];
    let in_hollow = frame.surfaces[surface].shape.last_gap_inside(ends, ball.radius + grown, contact.gap);
    if contact.surface != SurfaceMotion::Swept {
        return in_hollow;
    }
    let in_hollow = in_hollow.map(|gap| gap - sag(context, contact, rules));
    let along_tangent = contact.gap - contact.normal.dot(way) - grown;
    Some(
        in_hollow
            .map_or(along_tangent, |gap| if contact.curvature < 0.0 { gap } else { gap.min(along_tangent) }),
    )
}

/// The movers that press on the members, each with the impulse that it gives in the step and its highest speed there.
fn pressing_movers(context: &StepContext, rules: &Rules) -> BTreeMap<Body, [f64; 2]> {
    let (set, mut movers) = (&context.set, BTreeMap::<Body, [f64; 2]>::new());
    for contact in set.contacts.iter().filter(|c| c.impulse.normal > 0.0 && set.advance_of_mover(c) > 0.0) {
        let [impulse, speed] = movers.entry(rules.body(set.other(contact))).or_default();
        (*impulse, *speed) = (*impulse + contact.impulse.normal, speed.max(set.advance_of_mover(contact)));
    }
    movers
}

/// The members' momentum if all had the top speed, and what a step of the usual length adds to that.
fn top_momentum(context: &StepContext) -> f64 {
    let mass: f64 = context.stepped().map(|place| context.set.bodies[place].mass).sum();
    mass * (context.set.top_speed + context.pull * context.length / context.share)
}

/// The movers whose impulse is far larger than the members' momentum, since the balls cannot get out of their way.
pub fn wedged_movers(context: &StepContext, rules: &Rules) -> Vec<Body> {
    let (movers, most) = (pressing_movers(context, rules), WEDGING_IMPULSE * top_momentum(context));
    movers.into_iter().filter(|&(_, [impulse, _])| impulse > most).map(|(mover, _)| mover).collect()
}

/// Whether friction has wedged the growing balls: the impulse across a line through them is far larger than their momentum.
pub fn is_growth_wedged(context: &StepContext) -> bool {
    let growing = context.set.contacts.iter().filter(|contact| contact.swelling > 0.0);
    let impulse: f64 = growing.map(|contact| contact.impulse.normal).sum();
    impulse > WEDGING_IMPULSE * top_momentum(context) * (context.stepped().count() as f64).sqrt()
}

/// Whether the balls are too tight to be sheared: the work of the shear in one step is more than their kinetic energy, and
/// far more than that of its own flow.
pub fn is_shear_wedged(context: &StepContext) -> bool {
    let (set, mut work, mut speed) = (&context.set, 0.0, 0.0f64);
    for contact in set.contacts.iter().filter(|contact| contact.drift != 0.0) {
        (work, speed) = (work + contact.work_of_deformation(contact.impulse), speed.max(contact.drift.abs()));
    }
    let energy = |place: usize| 0.5 * set.bodies[place].dot(set.velocities[place], set.velocities[place]);
    let of_flow = 0.5 * speed * speed * context.stepped().map(|place| set.bodies[place].mass).sum::<f64>();
    work > WEDGING_IMPULSE * of_flow && work > context.stepped().map(energy).sum()
}

/// Whether a mover, growth or shear presses on the members.
pub fn is_pressed(context: &StepContext, rules: &Rules) -> bool {
    context.set.contacts.iter().any(|contact| contact.swelling > 0.0 || contact.drift != 0.0)
        || !pressing_movers(context, rules).is_empty()
}
