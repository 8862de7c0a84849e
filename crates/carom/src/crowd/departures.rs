//! Who leaves the crowd: heaps that have come to rest, and balls that nothing pushes any more.

use glam::DVec2;

use super::context::{Role, StepContext};
use super::islands::Islands;
use super::state::IDLE_STEPS;
use crate::model::balls::Balls;
use crate::model::contact::Load;
use crate::model::contact_set::{ContactSet, Link};
use crate::model::rules::Rules;
use crate::model::tolerance::{
    IMBALANCE, LONG_QUIET_TIME, QUIET_TIME, RESTING_OVERLAP, fall_time, most_imbalance,
};

#[derive(Default)]
pub struct Departures {
    pub heaps: Vec<Heap>,
    /// The idle balls that touch nothing, and so fly on at once, and those whose contacts must be solved.
    pub flying: Vec<usize>,
    pub touching: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Heap {
    pub balls: Vec<usize>,
    /// The loaded ones, by places in `balls`, with their forces.
    pub contacts: Vec<(Link, Load)>,
}

impl Departures {
    /// Gives those who leave their new roles. `may_rest` says that the last step's forces still hold.
    pub fn take_from(context: &mut StepContext, balls: &Balls, rules: &Rules, may_rest: bool) -> Self {
        let (mut departures, idle) = (Self::default(), idle_members(context));
        let mut is_touching = vec![false; if idle.is_empty() { 0 } else { context.roles.len() }];
        for contact in context
            .set
            .contacts
            .iter()
            .filter(|contact| !idle.is_empty() && contact.gap <= contact.limits.touch)
        {
            (is_touching[contact.a], is_touching[contact.b]) = (true, true);
        }
        for place in idle {
            is_touching[place] |= balls.joints.has_any(context.set.balls[place])
                || !rules.forces.may_fly(&context.set.bodies[place], true, true);
            let list = if is_touching[place] { &mut departures.touching } else { &mut departures.flying };
            list.push(context.set.balls[place]);
            context.set_role(place, if is_touching[place] { Role::Ignored } else { Role::StepIfNear });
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

/// Balls that are joined, or are about to meet, leave together or not at all.
fn idle_members(context: &StepContext) -> Vec<usize> {
    // A quiet one stays, to be put to rest.
    let is_idle = |place: usize| {
        context.is_stepped(place)
            && context.states[place].idle_steps >= IDLE_STEPS
            && context.states[place].quiet_time == 0.0
    };
    if !context.stepped().any(is_idle) {
        return Vec::new();
    }
    let (staying, is_crowd) = (context.set.len(), |place: usize| {
        matches!(context.roles[place], Role::Stepped | Role::WakeIfPushed)
    });
    let mut islands = Islands::new(staying + 1);
    for contact in context.set.contacts.iter().filter(|c| is_idle(c.a) || is_idle(c.b)) {
        if is_crowd(contact.a) && is_crowd(contact.b) && context.could_meet(contact, 3.0) {
            let [a, b] = [contact.a, contact.b].map(|place| if is_idle(place) { place } else { staying });
            islands.link(a, b);
        }
    }
    for [a, b] in joined_pairs(context) {
        let [a, b] = [a, b].map(|place| if is_idle(place) { place } else { staying });
        islands.link(a, b);
    }
    let roots = islands.roots();
    context.stepped().filter(|&place| is_idle(place) && roots[place] != roots[staying]).collect()
}

/// Pairs of members, which between them link all that is welded or tied.
fn joined_pairs(context: &StepContext) -> impl Iterator<Item = [usize; 2]> {
    let ContactSet { contacts, compounds, .. } = &context.set;
    let welded = compounds.members().map(|(place, member)| [place, compounds.list[member.compound].first]);
    let tied =
        contacts.iter().filter(|contact| contact.joint.is_some()).map(|contact| [contact.a, contact.b]);
    welded.chain(tied).filter(|pair| pair.iter().all(|&place| context.is_stepped(place)))
}

/// `fall` is the unit of the quiet times, in seconds.
fn resting_heaps(context: &mut StepContext, fall: f64) -> Vec<Heap> {
    let (set, awake) = (&context.set, context.set.len());
    let mut islands = Islands::new(awake + 1);
    for contact in &set.contacts {
        let side = set.velocities[contact.b];
        let is_carried = contact.is_loaded()
            && !set.bodies[contact.b].is_ball()
            && ((side.linear != DVec2::ZERO && contact.b >= awake)
                || (side.rim != 0.0 && contact.material.friction > 0.0));
        if is_carried
            || contact.violation(contact.gap) > 0.9 * RESTING_OVERLAP * context.smaller_radius(contact)
        {
            set.members(contact).for_each(|place| islands.link(place, awake));
        } else if contact.force.normal > 0.0 && context.roles[contact.b] != Role::Fixed {
            islands.link(contact.a, contact.b);
        }
    }
    joined_pairs(context).for_each(|[a, b]| islands.link(a, b));
    let imbalance = |place: usize| {
        (set.accelerations[place].linear.length() + set.accelerations[place].rim.abs()) / context.pull
    };
    for place in 0..awake {
        if !(context.is_stepped(place)
            && context.states[place].quiet_time >= QUIET_TIME * fall
            && imbalance(place) <= most_imbalance(context.states[place].quiet_time / fall))
        {
            islands.link(place, awake);
        }
    }
    let roots = islands.roots();
    let mut quiet: Vec<usize> = (0..awake).filter(|&place| roots[place] != roots[awake]).collect();
    quiet.sort_by_cached_key(|&place| roots[place]);
    let is_balanced = |heap: &&[usize]| {
        heap.iter().map(|&place| set.bodies[place].mass * (imbalance(place) - IMBALANCE[0])).sum::<f64>()
            <= 0.0
            || heap.iter().all(|&place| context.states[place].quiet_time >= LONG_QUIET_TIME * fall)
    };
    let (mut heaps, mut new_places) = (Vec::new(), vec![None; set.bodies.len()]);
    for heap in quiet.chunk_by(|&a, &b| roots[a] == roots[b]).filter(is_balanced) {
        heap.iter().enumerate().for_each(|(new, &old)| new_places[old] = Some((heaps.len(), new)));
        heaps
            .push(Heap { balls: heap.iter().map(|&place| set.balls[place]).collect(), contacts: Vec::new() });
    }
    for contact in set.contacts.iter().filter(|contact| contact.is_loaded()) {
        if let Some((heap, a)) = new_places[contact.a] {
            heaps[heap]
                .contacts
                .push(((a, new_places[contact.b].map(|(_, b)| b), set.other(contact)), contact.force));
        }
    }
    (0..awake)
        .filter(|&place| new_places[place].is_some())
        .for_each(|place| context.set_role(place, Role::WakeIfPushed));
    heaps
}
