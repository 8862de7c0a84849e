//! Handles the moving sides in a step. A piston is a member of the crowd, as a ball is. A driven side moves at constant
//! velocity, along the chord of its path.

use glam::DVec2;

use super::context::{Role, StepContext};
use crate::geometry::Time;
use crate::model::tolerance::step_tolerance::{OVERSHOOT, length_for_sag};
use crate::model::tolerance::{TOGGLE_FORCE, WEDGING_IMPULSE};
use crate::model::{ActingSide, Balls, Contact, Rules};

/// A shake is made of pieces of constant acceleration. If less than this share of a step is left of the current piece,
/// the step is not fitted to the piece: it keeps its length, and is cut at the piece's end.
const SHORTEST_FIT: f64 = 0.01;

/// Returns the handles of the driven sides that could come within `reach` of the rectangle `corners` in `span` seconds,
/// and the top speed among those sides.
pub fn driven_near(
    balls: &Balls,
    corners: [DVec2; 2],
    reach: f64,
    span: f64,
    now: Time,
) -> (Vec<usize>, f64) {
    let (mut near, mut top_speed) = (Vec::new(), 0.0f64);
    for side in balls.sides.all.iter().filter(|side| !side.is_piston()) {
        let (path, axis) = (balls.path(side.handle), side.side.axis());
        let (position, velocity) = path.at(now);
        let span = side.shake.map_or(span, |shake| span.min(shake.piece_length()));
        let speed = velocity.length() + path.acceleration.length() * span;
        let gap = side.side.normal()[axis] * (position[axis] - corners[side.side as usize % 2][axis]);
        if gap < reach + speed * span {
            near.push(side.handle);
            // A side that draws back pushes no ball towards another, so its speed does not count.
            top_speed = top_speed.max(if side.inward(velocity) < 0.0 { 0.0 } else { speed });
        }
    }
    (near, top_speed)
}

/// Adds the contacts of the ball at index `a` with the pistons and the driven sides of the step.
pub fn add_side_contacts(context: &mut StepContext, a: usize, balls: &Balls, rules: &Rules, now: Time) {
    let (body, set) = (context.set.bodies[a], &mut context.set);
    for side in balls.sides_near(body.position, body.radius, 2.0 * context.margin, now) {
        let b = set.balls.binary_search(&side.handle).ok();
        let may_move = |place: usize| context.roles[place].may_move();
        if b.map_or(may_move(a) && context.sides.contains(&side.handle), |b| may_move(a) || may_move(b)) {
            set.link((a, b, side.body.id), balls, rules, now);
        }
    }
}

/// Sets the step's length so that whole steps fill the current piece of any shake. Gives each driven side its mean
/// velocity. If a side's path bulges into the box beyond its chord, the gaps to that side are reduced by the bulge.
pub fn follow_driven_sides(context: &mut StepContext, balls: &Balls, rules: &Rules, now: Time) {
    let touched = |side: &&ActingSide| {
        context.set.bodies[context.set.len()..].iter().any(|body| body.id == side.body.id)
    };
    let (mut longest, mut left) = (context.length, f64::INFINITY);
    for side in balls.sides.all.iter().filter(touched) {
        let slowing = -side.inward(balls.path(side.handle).acceleration);
        if slowing > 0.0 {
            longest =
                longest.min(context.share * length_for_sag(slowing, rules.crowd_overlap * context.smallest));
        }
    }
    for side in balls.sides.all.iter().filter(|side| context.sides.contains(&side.handle)) {
        left = left.min(side.shake.map_or(left, |shake| shake.knot_time.since(now)));
    }
    let fits = left.is_finite() && left > SHORTEST_FIT * longest;
    context.length = if fits {
        left / (left / longest * (1.0 - 4.0 * OVERSHOOT)).ceil() * (1.0 + OVERSHOOT)
    } else {
        longest
    };
    for index in 0..context.set.contacts.len() {
        let contact @ Contact { b, .. } = context.set.contacts[index];
        if context.roles[b] == Role::Fixed && context.set.accelerations[b].linear != DVec2::ZERO {
            context.set.contacts[index].gap -= 0.25 * sag_of_side(context, &contact);
            context.set.velocities[b].linear += context.set.accelerations[b].linear * (0.5 * context.length);
        }
    }
}

/// Returns the handles of the sides that are driven inwards with an impulse far larger than the balls' momentum.
/// Friction or joints have then wedged the balls, and no force would move them.
pub fn wedged_sides(context: &StepContext, balls: &Balls, rules: &Rules) -> Vec<usize> {
    let (set, mut impulses, mut speed) = (&context.set, [0.0; 4], context.set.top_speed);
    for (side, contact) in set.acting_contacts(rules).filter(|(_, contact)| contact.b >= set.len()) {
        let advance = -contact.normal.dot(set.velocities[contact.b].linear);
        if advance > 0.0 {
            impulses[side as usize] += contact.impulse.normal;
            speed = speed.max(advance);
        }
    }
    if impulses == [0.0; 4]
        || !(set.has_joints() || set.contacts.iter().any(|contact| contact.material.is_rough()))
    {
        return Vec::new();
    }
    let mass: f64 = context.stepped().map(|place| set.bodies[place].mass).sum();
    let momentum = mass * (speed + context.pull * context.length / context.share);
    // Joints that lie in line make every step short and its impulses small, so test the force too.
    let is_toggled = set
        .contacts
        .iter()
        .any(|contact| contact.impulse.normal.abs() > TOGGLE_FORCE * momentum * context.share);
    let most = WEDGING_IMPULSE * momentum * if is_toggled { context.share } else { 1.0 };
    let wedged = balls.sides.all.iter().filter(|acting| impulses[acting.side as usize] > most);
    wedged.map(|acting| acting.handle).collect()
}

/// Returns the sag of a driven side's path: at a share φ of the step, it bulges towards the ball by sag × φ (1 − φ).
#[inline(always)]
pub fn sag_of_side(context: &StepContext, contact: &Contact) -> f64 {
    if context.sides.is_empty() || contact.b < context.set.len() {
        return 0.0;
    }
    (0.5 * context.length * context.length * contact.normal.dot(context.set.accelerations[contact.b].linear))
        .max(0.0)
}
