//! A burst throws balls apart. Each ball gains the velocity k (p − c), where p is its position and c the centre of
//! mass. The rate k is chosen so that the kinetic energy rises by the burst's energy.

use glam::DVec2;

use super::agenda::{Agenda, Task};
use super::edit::{Edit, fit_to_joints};
use super::failure::Outcome;
use super::notice::Notice;
use super::record::record_burst;
use super::state::State;
use crate::geometry::{Time, descent_time};
use crate::model::tolerance::SPEED_ROUNDING;
use crate::model::{Balls, Burst, Impact, MotionMode, Twist};
use crate::solve::Solver;

/// The bursts that are still to come, with the next one last. Only the next one is on the agenda.
#[derive(Clone, Debug)]
pub struct Bursts(Vec<Burst>);

impl Bursts {
    pub fn new(mut bursts: Vec<Burst>, agenda: &mut Agenda) -> Self {
        bursts.sort_unstable_by(|a, b| b.time.total_cmp(&a.time).then(b.index.cmp(&a.index)));
        let bursts = Self(bursts);
        bursts.book_next(agenda);
        bursts
    }

    pub fn pending(&self, balls: &Balls) -> Vec<Burst> {
        self.0.iter().map(|burst| without_removed(burst.clone(), balls)).collect()
    }

    pub fn set_off_next(
        &mut self,
        state: &mut State,
        record: bool,
        solver: &mut Solver,
    ) -> Outcome<Option<Impact>> {
        let burst = without_removed(self.0.pop().expect("a burst is booked"), state.balls());
        self.book_next(&mut state.agenda);
        if burst.balls.is_empty() {
            return Ok(None);
        }
        Edit::apply(state, |edit| edit.kick(&burst.balls, |state| set_off(state, &burst, record, solver)))
    }

    fn book_next(&self, agenda: &mut Agenda) {
        if let Some(burst) = self.0.last() {
            agenda.book(Time::from_seconds(burst.time), Task::Burst);
        }
    }
}

fn without_removed(mut burst: Burst, balls: &Balls) -> Burst {
    burst.balls.retain(|&ball| balls.mode(ball) != Some(&MotionMode::Removed));
    burst
}

/// Applies `burst` to its balls. Joints to balls outside the burst stay, and pass the impulse on.
fn set_off(state: &mut State, burst: &Burst, record: bool, solver: &mut Solver) -> Outcome<Option<Impact>> {
    let (centre, arms) = centre_and_arms(state, &burst.balls);
    break_joints_among(state, &burst.balls);
    let mut set = state.joined_set(&burst.balls);
    let mut outward = vec![Twist::ZERO; set.bodies.len()];
    for (ball, &arm) in burst.balls.iter().zip(&arms) {
        if let Ok(member) = set.balls.binary_search(ball) {
            outward[member].linear = arm;
        }
    }
    let product = |x: &[Twist], y: &[Twist]| {
        (0..set.len()).map(|member| set.bodies[member].dot(x[member], y[member])).sum::<f64>()
    };
    let without_joints = product(&outward, &outward);
    solver.uninterrupted(|solver| fit_to_joints(&set, &mut outward, solver))?;
    // The energy rises by slope k + curvature k²/2.
    let (slope, curvature) = (product(&set.velocities, &outward), product(&outward, &outward));
    let can_part = curvature > SPEED_ROUNDING * without_joints;
    let rate =
        if can_part && burst.energy > 0.0 { descent_time(burst.energy, -slope, -curvature) } else { 0.0 };
    if !can_part {
        state.note(Notice::FailedBurst(burst.index));
    }
    let before = set.clone();
    set.velocities.iter_mut().zip(outward).for_each(|(velocity, outward)| *velocity += outward * rate);
    state.account.work += rate * (slope + 0.5 * rate * curvature);
    for (&ball, &arm) in burst.balls.iter().zip(&arms) {
        let factor = rate * state.balls().mass(ball);
        state.account.virials.add_with(|virials| virials.add_central(arm, factor));
    }
    let impact = record.then(|| record_burst(state, burst, before, &set, (centre, &arms), rate));
    state.halt_all(&set);
    state.crowd.forget_contacts_of(&set.balls);
    Ok(impact)
}

/// Returns the centre of mass of `balls`, and the vector from it to each ball. In a periodic box, a ball welded to the
/// first ball keeps its offset within their body. Any other ball is taken at its periodic copy nearest to the first.
fn centre_and_arms(state: &State, balls: &[usize]) -> (DVec2, Vec<DVec2>) {
    let (all, space, origin) = (state.balls(), state.rules.space, state.position(balls[0]));
    let welds = &all.joints.welds;
    let offset = |&ball: &usize| match (welds.membership(balls[0]), welds.membership(ball)) {
        (Some(first), Some(own)) if first.root == own.root => {
            state.position(ball) - origin - (own.image - first.image) * space.period
        }
        _ => space.offset(origin, state.position(ball)),
    };
    let offsets: Vec<DVec2> = balls.iter().map(offset).collect();
    let moment: DVec2 = balls.iter().zip(&offsets).map(|(&ball, &offset)| offset * all.mass(ball)).sum();
    let centre = moment / balls.iter().map(|&ball| all.mass(ball)).sum::<f64>();
    (origin + centre, offsets.into_iter().map(|offset| offset - centre).collect())
}

/// Breaks the welds and the rods that have both ends among the sorted `balls`.
fn break_joints_among(state: &mut State, balls: &[usize]) {
    let (joints, is_among) = (&state.balls().joints, |ball: usize| balls.binary_search(&ball).is_ok());
    let (mut welds, mut rods) = (Vec::new(), Vec::new());
    for &a in balls {
        welds.extend(joints.welds.neighbours(a).iter().filter(|&&b| a < b && is_among(b)).map(|&b| [a, b]));
        rods.extend(
            joints.on(a).iter().filter(|&&id| id.is_rod() && joints[id].partner_of(a).is_some_and(is_among)),
        );
    }
    state.flight.set_welds(&welds, false, state.now);
    rods.into_iter().for_each(|rod| state.flight.balls_mut().joints.remove(rod));
}
