//! Decides when following balls impact by impact costs more than stepping them as a crowd.
//!
//! A ball's *event cost* rises with each event that dissipates, and falls with time: by one for each step that
//! a crowd would have taken.

use crate::contact::{Cluster, ClusterKind};
use crate::flight::Flight;
use crate::geometry::Time;
use crate::model::tolerance::STEPS_IN_A_RADIAN;
use crate::model::{Balls, Contact, ContactSet, Load, Material, Rules};

/// The cost at which a ball joins the crowd if it has many neighbours and is in a large group.
pub const CROWD_THRESHOLD: f32 = 64.0;
/// The cost at which a ball with many neighbours joins from a small group, which can afford to stay exact for longer. A
/// ball with few neighbours also joins at this cost if friction or a table leaves no exact way to end its events.
const SPARSE_THRESHOLD: f32 = 512.0;
/// The event cost above which a ball joins the crowd, however few neighbours it has.
const LONE_THRESHOLD: f32 = 2048.0;
/// The number of nearby balls that makes a group large.
const FEW_BALLS: usize = 48;
/// The distance in radii within which `FEW_BALLS` are counted.
const SURROUNDINGS: f64 = 24.0;
/// The number of neighbours that counts as many. A ball in a row has only six.
const MANY: usize = 8;
/// The distance in radii within which a ball counts as a neighbour.
const NEAR: f64 = 5.5;
/// Under gravity, a dense set that loses energy joins the crowd at once if it has more balls than this.
const LARGEST_SET: usize = 128;
/// The exact solver's base budget for a set that could be stepped instead, in the solvers' units of work.
const EXACT_WORK: u64 = 400_000;
/// The work that each ball of the set adds to that budget.
const EXACT_WORK_PER_BALL: u64 = 1000;
/// The most work that an ordinary set takes for each ball.
const USUAL_WORK: u64 = 1000;
/// The least work that a step takes for each ball.
const WORK_OF_A_STEP: f32 = 128.0;
/// A thermal side is cold if its temperature is under this share of m u², where u is the ball's normal speed.
const COLD: f64 = 1e-4;

/// The event cost of solving a set, for each ball, is this times the square of the set's number of contacts.
pub const OF_ONE_CONTACT: f64 = 1.0 / 32.0;
/// Replaces `OF_ONE_CONTACT` if several contacts have friction, which takes many solves.
const OF_A_ROUGH_CONTACT: f64 = 0.25;
/// The highest event cost of one solve of a row or a chain of balls, which is cheap however long it is.
const OF_A_CHAIN: f64 = 16.0;
/// An interval has stalled if it is shorter than this share of a step.
const STALLED_INTERVAL: f64 = 1e-4;
/// The event cost of a stalled interval. A few stalls in a row hand the balls to the crowd.
const OF_A_STALL: f32 = 16.0;

/// A material counts in full towards joining the crowd if 1 − e², or its coefficient of friction, is at least this.
const FULL_LOSS: f64 = 0.02;
/// Drag and dampers count in full if they take this share of a set's kinetic energy in the time of a step.
const FULL_DAMPING: f64 = 1e-3;
/// Friction brakes a set if it takes this share of its kinetic energy in the time of a step, which is more than a step
/// would lose.
const BRAKING: f64 = 0.01;

/// The weight, from 0 to 1, that friction gives to a contact's event cost.
pub fn roughness(material: Material, rules: &Rules) -> f64 {
    let friction = material.friction + material.rolling_resistance;
    if rules.forces.has_resistance() { 1.0 } else { (friction / FULL_LOSS).min(1.0) }
}

/// The weight, from 0 to 1, of a set's event cost. Steps lose energy, which is acceptable only if the set loses more
/// anyway. The weight grows smoothly, so that a trace of loss does not change the method.
pub fn lossiness(set: &ContactSet, rules: &Rules) -> f64 {
    let of_contact = |contact: &Contact| {
        if contact.is_rod() || (contact.joint.is_some() && !set.is_approaching(contact)) {
            return 0.0;
        }
        let e = if rules.rest_speed > 0.0 { 0.0 } else { restitution_of(set, contact, rules) };
        of_impact(e) / FULL_LOSS + roughness(contact.material, rules)
    };
    set.contacts.iter().map(of_contact).fold(of_resistance(set, rules), f64::max).min(1.0)
}

/// The weight that a table, drag and dampers give to a set's event cost. Drag and dampers count by the share of the
/// kinetic energy that they take in the time of a step.
fn of_resistance(set: &ContactSet, rules: &Rules) -> f64 {
    if rules.forces.has_resistance() {
        return 1.0;
    }
    if set.contacts.is_empty() || !set.is_damped() {
        return 0.0;
    }
    let power = set.taken_by_damping(|place| set.velocities[place].linear);
    if power > 0.0 { power / (FULL_DAMPING * set.kinetic_energy() * step_rate(set, rules)) } else { 0.0 }
}

/// Whether the balls of a set touch each other in loops, as those of a heap do and those of a row or a chain do not.
pub fn is_dense(set: &ContactSet) -> bool {
    set.contacts.iter().filter(|c| c.joint.is_none() && c.b < set.len()).count() >= set.movers()
}

/// Whether a table, or friction at its contacts, slows a set faster than stepping would.
fn is_braked(set: &ContactSet, rules: &Rules) -> bool {
    let resisting = |contact: &Contact| Load { normal: 0.0, ..contact.force };
    let power: f64 =
        set.contacts.iter().map(|c| set.taken_by(c, resisting(c), &set.velocities).total()).sum();
    rules.forces.has_resistance() || power > BRAKING * set.kinetic_energy() * step_rate(set, rules)
}

/// The steps in a second that a crowd of these balls would take.
fn step_rate(set: &ContactSet, rules: &Rules) -> f64 {
    let of_forces = STEPS_IN_A_RADIAN * set.force_scales().rate;
    rules.step_rate(set.pull(rules), set.bodies[0].radius, set.top_speed).max(of_forces)
}

/// Whether moving balls press on each other with friction, so that their motion is not unique. It is false for balls
/// that swing on joints and hardly rub: any one of their possible motions is more accurate than steps.
pub fn rubs(set: &ContactSet, rules: &Rules) -> bool {
    let rubs = |contact: &Contact| {
        contact.b < set.len()
            && set.bodies[contact.b].is_ball()
            && contact.force.normal > 0.0
            && contact.material.friction + contact.material.rolling_resistance >= FULL_LOSS
    };
    let swings = || {
        set.contacts.iter().any(|contact| contact.joint.is_some()) && !is_dense(set) && !is_braked(set, rules)
    };
    // Blocks in a row push each other along without slipping, and no torque is in doubt.
    let is_block = |place: usize| set.bodies[place].inverse_mass.rim == 0.0;
    let only_pushes = |c: &Contact| is_block(c.a) && is_block(c.b) && !set.is_sliding(c) && !is_dense(set);
    set.is_moving() && set.contacts.iter().any(|contact| rubs(contact) && !only_pushes(contact)) && !swings()
}

/// What an impact with this restitution adds to a ball's cost.
pub fn of_impact(e: f64) -> f64 {
    1.0 - e * e
}

/// The cost that an event adds to each ball of a set that loses energy. Swinging and tumbling cost nothing, because
/// they lose little or no energy, and steps would lose more.
fn of_set(set: &ContactSet, rules: &Rules) -> f64 {
    if set.varying.is_some() && !set.has_approach() && !is_dense(set) {
        // Varying forces take many intervals. Those are accurate, and too dear only for a large set that leans on something.
        let is_dear = set.movers() > FEW_BALLS && !set.contacts.is_empty();
        return if is_dear { OF_A_CHAIN } else { 0.0 };
    }
    if set.has_joints() && !set.has_approach() && !is_braked(set, rules) {
        return 0.0;
    }
    let contacts = set.contacts.len() as f64;
    let factor = if contacts > 1.0 && is_rough(set, rules) { OF_A_ROUGH_CONTACT } else { OF_ONE_CONTACT };
    let cost = contacts * contacts * factor;
    if is_dense(set) { cost } else { cost.min(OF_A_CHAIN) }
}

/// The event cost that a solve adds to each ball. It is zero unless the `work` is far more than usual, as in a jam.
pub fn of_work(set: &ContactSet, work: u64) -> f32 {
    (work / set.len() as u64).saturating_sub(USUAL_WORK) as f32 / WORK_OF_A_STEP
}

/// The event cost that this cluster adds to each of its balls if it has stalled. Tightly wedged balls can need one
/// interval after another that is too short to advance the clock.
pub fn of_cluster(cluster: &Cluster, rules: &Rules) -> f32 {
    let has_stalled = cluster.kind == ClusterKind::Turning
        && cluster.length * step_rate(&cluster.set, rules) < STALLED_INTERVAL;
    if has_stalled && may_be_stepped(&cluster.set, rules) { OF_A_STALL } else { 0.0 }
}

/// Returns a ball's event cost at `now`, less the steps that a crowd would have taken on its path at this `speed`.
#[inline(always)]
pub fn left(balls: &Balls, ball: usize, speed: f64, rules: &Rules, now: Time) -> f64 {
    let pull = rules.forces.pull(balls.field(ball).length());
    let steps = now.since(balls.path(ball).start) * rules.step_rate(pull, balls.radius(ball), speed);
    (f64::from(balls.motions()[ball].event_cost) - steps).max(0.0)
}

fn is_dissipative(set: &ContactSet, rules: &Rules) -> bool {
    rules.rest_speed > 0.0
        || rules.forces.has_resistance()
        || set.is_damped()
        || set.contacts.iter().any(|c| c.material.is_rough() || restitution_of(set, c, rules) < 1.0)
}

/// A contact's restitution. A side that is far colder than its ball counts as inelastic, since a gas can collapse on it.
fn restitution_of(set: &ContactSet, contact: &Contact, rules: &Rules) -> f64 {
    let temperature = rules.law_of(set.other(contact)).temperature;
    let u = contact.normal_speed(&set.velocities);
    let is_cold = temperature.is_some_and(|kt| kt <= COLD * set.bodies[contact.a].mass * u * u);
    if is_cold { 0.0 } else { contact.material.restitution }
}

/// Whether a table's resistance or significant friction acts on the set, so that its forces may not be unique.
fn is_rough(set: &ContactSet, rules: &Rules) -> bool {
    rules.forces.has_resistance()
        || set.contacts.iter().any(|contact| roughness(contact.material, rules) == 1.0)
}

/// Whether the recent events of `ball` have cost enough for it to join a crowd.
pub fn is_high(balls: &Balls, ball: usize) -> bool {
    balls.motions()[ball].event_cost > CROWD_THRESHOLD
}

/// Adds an event to the cost of the balls of a set that loses energy. Returns whether they should join the crowd.
pub fn charge(flight: &mut Flight, set: &ContactSet, rules: &Rules, now: Time) -> bool {
    // An elastic set gets a high cost only by jamming repeatedly. It then loses energy too, and counts in full.
    let keeps_jamming = set.balls.iter().all(|&ball| is_high(flight.balls(), ball));
    let lossiness = if keeps_jamming { 1.0 } else { lossiness(set, rules) };
    if lossiness == 0.0 {
        return false;
    }
    let (of_set, mut cost, mut costliest) = ((lossiness * of_set(set, rules)) as f32, 0.0, set.balls[0]);
    for &ball in &set.balls {
        let sum = flight.add_event_cost(ball, of_set);
        if sum > cost {
            (cost, costliest) = (sum, ball);
        }
    }
    for contact in set.contacts.iter().filter(|contact| set.is_approaching(contact)) {
        let of_impact = of_impact(restitution_of(set, contact, rules)) as f32;
        set.members(contact).for_each(|member| _ = flight.add_event_cost(set.balls[member], of_impact));
    }
    is_crowd(set, cost, |radii| flight.count_near(costliest, radii, now), rules)
}

/// Whether a set whose costliest ball has this `cost` is a crowd. `count_near` gives the number of balls within so many
/// radii of that ball.
fn is_crowd(set: &ContactSet, cost: f32, count_near: impl Fn(f64) -> usize, rules: &Rules) -> bool {
    let is_among_many = || set.movers() > MANY || count_near(NEAR) >= MANY;
    let is_in_large_group = || set.movers() > FEW_BALLS || count_near(SURROUNDINGS) >= FEW_BALLS;
    (set.movers() > LARGEST_SET && set.pull(rules) > 0.0 && is_dense(set) && lossiness(set, rules) == 1.0)
        || cost > if is_rough(set, rules) { SPARSE_THRESHOLD } else { LONE_THRESHOLD }
        || (cost > CROWD_THRESHOLD && is_among_many() && (cost > SPARSE_THRESHOLD || is_in_large_group()))
}

/// Whether a set that has no exact solution goes to the crowd instead of failing the run. Steps lose energy, so elastic
/// balls go only if they form a heap or have joints. Two joints in line can need an infinite force.
pub fn may_be_stepped(set: &ContactSet, rules: &Rules) -> bool {
    is_dissipative(set, rules) || (set.len() > MANY && set.pull(rules) > 0.0) || set.has_joints()
}

/// Returns the work after which the exact solver hands a set to the crowd. There is no limit if the set loses little
/// energy, since steps lose some, or for a few smooth balls without joints, which are cheap at all but extreme masses.
pub fn exact_budget(set: &ContactSet, rules: &Rules) -> Option<u64> {
    let has_limit =
        lossiness(set, rules) == 1.0 && (set.len() > MANY || is_rough(set, rules) || set.has_joints());
    has_limit.then(|| EXACT_WORK + EXACT_WORK_PER_BALL * set.len() as u64)
}
