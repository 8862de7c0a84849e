//! The balls that leave the crowd: heaps that have come to rest, and *idle* balls, which nothing pushes any more.

use glam::DVec2;

use super::context::{Role, StepContext};
use super::islands::Islands;
use super::state::IDLE_STEPS;
use crate::model::tolerance::{
    IMBALANCE, LONG_QUIET_TIME, QUIET_TIME, RESTING_OVERLAP, fall_time, most_imbalance,
};
use crate::model::{Balls, Link, Load, Rules};

/// A ball leaves only if it cannot meet the crowd within this many steps. Otherwise it would rejoin at once.
const CLEAR_STEPS: f64 = 3.0;
/// A heap rests only with overlaps under this share of the promised limit, which leaves room for rounding.
const OVERLAP_SHARE: f64 = 0.9;

#[derive(Default)]
pub struct Departures {
    pub heaps: Vec<Heap>,
    /// Idle balls that can fly freely are in `flying`. Those whose contacts or forces need a solve are in `touching`.
    pub flying: Vec<usize>,
    pub touching: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Heap {
    pub balls: Vec<usize>,
    /// The heap's loaded contacts with their forces. The indices in a link refer to `balls`.
    pub contacts: Vec<(Link, Load)>,
}

impl Departures {
    /// Finds the balls that leave, and changes their roles in the step. `may_rest` says that the last step's forces
    /// still hold.
    pub fn take_from(context: &mut StepContext, balls: &Balls, rules: &Rules, may_rest: bool) -> Self {
        let (mut departures, idle) = (Self::default(), idle_members(context));
        let mut is_touching = vec![false; context.roles.len()];
        if !idle.is_empty() {
            for contact in context.set.contacts.iter().filter(|contact| contact.gap <= contact.limits.touch) {
                (is_touching[contact.a], is_touching[contact.b]) = (true, true);
            }
        }
        for place in idle {
            let (ball, body) = (context.set.balls[place], &context.set.bodies[place]);
            let may_fly =
                rules.forces.may_fly(body, true, true) && !balls.feels_varying_force(ball, &rules.forces);
            if is_touching[place] || balls.joints.has_any(ball) || !may_fly {
                departures.touching.push(ball);
                context.set_role(place, Role::Ignored);
            } else {
                departures.flying.push(ball);
                context.set_role(place, Role::StepIfNear);
            }
            context.states[place].idle_steps = 0.0;
        }
        let fall = fall_time(context.pull, context.smallest);
        if may_rest && fall > 0.0 && context.states.iter().any(|state| state.quiet_time >= QUIET_TIME * fall)
        {
            departures.heaps = resting_heaps(context, fall);
        }
        departures
    }
}

/// The idle members that can leave. Balls that are joined, or are about to meet, leave together or not at all.
fn idle_members(context: &StepContext) -> Vec<usize> {
    // A quiet ball stays in the crowd, so that it can be put to rest.
    let is_idle = |place: usize| {
        context.is_stepped(place)
            && context.states[place].idle_steps >= IDLE_STEPS
            && context.states[place].quiet_time == 0.0
    };
    if !context.stepped().any(is_idle) {
        return Vec::new();
    }
    let is_crowd = |place: usize| matches!(context.roles[place], Role::Stepped | Role::WakeIfPushed);
    let mut staying = joined_islands(context);
    (0..context.set.len()).filter(|&place| !is_idle(place)).for_each(|place| staying.mark(place));
    for contact in context.set.contacts.iter().filter(|c| is_idle(c.a) || is_idle(c.b)) {
        if is_crowd(contact.a) && is_crowd(contact.b) && context.could_meet(contact, CLEAR_STEPS) {
            staying.link(contact.a, contact.b);
        }
    }
    context.stepped().filter(|&place| !staying.is_marked(place)).collect()
}

/// The groups of members that joints of any kind link.
fn joined_islands(context: &StepContext) -> Islands {
    let mut islands = Islands::new(&context.set);
    for joint in context.set.contacts.iter().filter(|contact| contact.joint.is_some()) {
        if context.is_stepped(joint.a) && context.is_stepped(joint.b) {
            islands.link(joint.a, joint.b);
        }
    }
    context.set.varying.iter().flat_map(|varying| varying.links()).for_each(|[a, b]| islands.link(a, b));
    islands
}

/// Removes the quiet, balanced heaps from the step, and returns them. `fall` is the unit of quiet time, in seconds.
fn resting_heaps(context: &mut StepContext, fall: f64) -> Vec<Heap> {
    let (set, count) = (&context.set, context.set.len());
    // A marked island stays awake.
    let mut islands = joined_islands(context);
    for contact in &set.contacts {
        let side = set.velocities[contact.b];
        let is_carried = contact.is_loaded()
            && !set.bodies[contact.b].is_ball()
            && ((side.linear != DVec2::ZERO && contact.b >= count)
                || (side.rim != 0.0 && contact.material.friction > 0.0));
        if is_carried
            || contact.violation(contact.gap)
                > OVERLAP_SHARE * RESTING_OVERLAP * context.smaller_radius(contact)
        {
            set.members(contact).for_each(|place| islands.mark(place));
        } else if contact.force.normal > 0.0 && context.roles[contact.b] != Role::Fixed {
            islands.link(contact.a, contact.b);
        }
    }
    let imbalance = |place: usize| {
        (set.accelerations[place].linear.length() + set.accelerations[place].rim.abs()) / context.pull
    };
    for place in 0..count {
        if !(context.is_stepped(place)
            && context.states[place].quiet_time >= QUIET_TIME * fall
            && imbalance(place) <= most_imbalance(context.states[place].quiet_time / fall))
        {
            islands.mark(place);
        }
    }
    let roots: Vec<usize> = (0..count).map(|place| islands.root(place)).collect();
    let mut quiet: Vec<usize> = (0..count).filter(|&place| !islands.is_marked(place)).collect();
    quiet.sort_by_cached_key(|&place| roots[place]);
    let is_balanced = |heap: &&[usize]| {
        heap.iter().map(|&place| set.bodies[place].mass * (imbalance(place) - IMBALANCE[0])).sum::<f64>()
            <= 0.0
            || heap.iter().all(|&place| context.states[place].quiet_time >= LONG_QUIET_TIME * fall)
    };
    let (mut heaps, mut new_places) = (Vec::new(), vec![None; set.bodies.len()]);
    for heap in quiet.chunk_by(|&a, &b| roots[a] == roots[b]).filter(is_balanced) {
        heap.iter().enumerate().for_each(|(new, &old)| new_places[old] = Some((heaps.len(), new)));
        let balls = heap.iter().map(|&place| set.balls[place]).collect();
        heaps.push(Heap { balls, contacts: Vec::new() });
    }
    for contact in set.contacts.iter().filter(|contact| contact.is_loaded()) {
        if let Some((heap, a)) = new_places[contact.a] {
            let link = (a, new_places[contact.b].map(|(_, b)| b), set.other(contact));
            heaps[heap].contacts.push((link, contact.force));
        }
    }
    (0..count)
        .filter(|&place| new_places[place].is_some())
        .for_each(|place| context.set_role(place, Role::WakeIfPushed));
    heaps
}
