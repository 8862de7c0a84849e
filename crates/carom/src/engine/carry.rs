//! Finds how far the user can drag a ball that has joints.
//!
//! The ball moves in short *strides*. After each stride, the ball and everything joined to it move the least distance
//! that satisfies their joints and leaves no overlap. Every other ball stays where it is.

use glam::DVec2;

use super::state::State;
use super::surroundings::with_surroundings;
use crate::model::{Contact, ContactSet, RigidBody, Row, Twist};
use crate::solve::Solver;

/// The longest stride, as a share of the smallest radius or joint length.
const STRIDE: f64 = 0.25;
/// A stride counts as progress if it brings the ball nearer the target by more than this share of the longest stride.
const LEAST_GAIN: f64 = 1e-9;
/// The held balls weigh this many times as much as the others, so that the others give way first.
const HAND_WEIGHT: f64 = 1e3;
/// The most rounds of Newton's method for one stride.
const MOST_ROUNDS: usize = 12;
/// The most times that a stride is halved before the drag stops.
const MOST_HALVINGS: i32 = 12;
/// The solver's work after which the drag stops at the position reached so far: about a second.
const MOST_WORK: u64 = 100_000_000;
/// The cost of finding one body's contacts again, in the solvers' units of work.
const WORK_OF_A_BODY: usize = 64;

/// The new positions of the held `ball` and of all that is tied to it, when it is dragged towards `target`.
pub fn moves(state: &State, ball: usize, target: DVec2) -> Vec<(usize, DVec2)> {
    let (joints, mut set) = (&state.balls().joints, carried_set(state, ball));
    let held = set.balls.partition_point(|&other| other < ball);
    let lengths = set.balls.iter().flat_map(|&ball| joints.on(ball)).map(|&id| joints[id].length);
    let longest =
        STRIDE * set.bodies.iter().map(|body| body.radius).chain(lengths).fold(f64::INFINITY, f64::min);
    let target = target + (set.bodies[held].position - state.rules.space.wrap(set.bodies[held].position));
    let left = |set: &ContactSet| target - set.bodies[held].position;
    let (mut solver, mut halvings) = (Solver::default(), 0);
    solver.effort.limit = Some(MOST_WORK);
    while halvings <= MOST_HALVINGS && left(&set) != DVec2::ZERO {
        let stride = left(&set).clamp_length_max(longest / f64::from(1 << halvings));
        match take_stride(state, &set, stride, longest, &mut solver) {
            Some(next) if left(&next).length() < left(&set).length() - LEAST_GAIN * longest => {
                (set, halvings) = (next, (halvings - 1).max(0));
            }
            _ => halvings += 1,
        }
    }
    set.balls.iter().zip(&set.bodies).map(|(&ball, body)| (ball, body.position)).collect()
}

/// Returns the welded body of the held `ball` and the movable balls joined to it, with masses of `HAND_WEIGHT` or 1.
fn carried_set(state: &State, ball: usize) -> ContactSet {
    let (balls, body) = (state.balls(), state.balls().joints.welds.body_of(ball));
    let mut set = state.set_of(&balls.joints.tied_together(&body, |other| !balls.is_held(other)));
    for (&ball, body) in set.balls.iter().zip(&mut set.bodies) {
        let mass = if balls.is_held(ball) { HAND_WEIGHT } else { 1.0 };
        let inverse_mass = Twist { linear: DVec2::splat(1.0 / mass), rim: 1.0 / mass };
        *body = RigidBody { mass, rim_mass: mass, inverse_mass, ..*body };
    }
    set.form_compounds(balls, &state.rules);
    set
}

/// Tries to move the held balls by `stride`, and returns the moved set. Returns `None` if there is no room nearby.
fn take_stride(
    state: &State,
    start: &ContactSet,
    mut stride: DVec2,
    longest: f64,
    solver: &mut Solver,
) -> Option<ContactSet> {
    let mut moved = start.clone();
    for round in 0..MOST_ROUNDS {
        // A ball may shift by twice the longest stride, so a gap of four times that can close.
        let set = with_surroundings(state, &moved, 4.0 * longest);
        solver.effort.spend(WORK_OF_A_BODY * set.bodies.len()).ok()?;
        if round > 0 && !set.contacts.iter().any(Contact::is_too_deep) {
            return Some(moved);
        }
        let row = |(index, c): (usize, &Contact)| Row { target: -c.gap, ..c.normal_row(index) };
        let mut rows: Vec<Row> = set.contacts.iter().enumerate().map(row).collect();
        let is_held = |member: usize| set.balls.get(member).is_some_and(|&ball| state.balls().is_held(ball));
        let mut shifts: Vec<Twist> =
            (0..set.bodies.len()).map(|member| Twist::linear(stride * f64::from(is_held(member)))).collect();
        let tolerance = set.contacts.iter().map(|c| c.limits.slack() / 4.0).fold(f64::INFINITY, f64::min);
        solver.solve_rigid(&mut rows, (&set.bodies, &set.compounds), &mut shifts, tolerance).ok()?;
        if !shifts.iter().all(|shift| shift.linear.length() <= 2.0 * longest) {
            return None;
        }
        moved.compounds.displace(&mut moved.bodies, &shifts);
        stride = DVec2::ZERO;
    }
    None
}
