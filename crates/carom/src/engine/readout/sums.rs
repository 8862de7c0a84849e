//! Energy, work, heat and virials up to now. The account holds the sums for paths, clusters and steps that have ended.
//! These functions add the part from those still in progress.

use glam::DVec2;

use super::bodies::{ball_state, ball_states, cluster_now, side_motion};
use super::totals::Totals;
use crate::engine::state::State;
use crate::model::{
    ActingSide, BallState, BodyId, ContactSet, Dissipated, Energies, Integrals, Ledger, RigidBody, Rules,
    Virials,
};

/// The kinetic and potential energy of the balls, the springs and the pistons.
pub fn energy(state: &State) -> f64 {
    Totals::of(state).energy
}

/// [`energy`] by its forms.
pub fn energies(state: &State) -> Energies {
    let (rules, mut energies) =
        (&state.rules, Energies { spring: spring_energy(state), ..Energies::default() });
    for ball in ball_states(state) {
        energies.kinetic += 0.5 * ball.mass * DVec2::from(ball.velocity).length_squared();
        energies.rotational += ball.spin_energy();
        energies.gravitational += ball.mass * rules.forces.potential(ball.position.into(), ball.first_radius);
    }
    for &ActingSide { side, handle, body, .. } in &state.balls().sides.all {
        let Some(mass) = rules.law_of(body.id).mass() else { continue };
        let (position, velocity) = side_motion(state, handle);
        energies.kinetic += 0.5 * mass * velocity.length_squared();
        energies.gravitational += rules.piston_energy(side, mass, position[side.axis()], 0.0);
    }
    energies
}

pub(super) fn spring_energy(state: &State) -> f64 {
    if state.balls().joints.springs.is_empty() {
        return 0.0;
    }
    let positions: Vec<DVec2> = ball_states(state).map(|ball| ball.position.into()).collect();
    let position = |ball: usize| positions[state.balls().indices.index_of(ball)];
    let springs = state.balls().joints.springs.iter();
    springs.fold(0.0, |sum, (_, spring)| {
        sum + spring.law.energy(spring.line(position, &state.rules.space).length())
    })
}

pub fn piston_energy(state: &State) -> f64 {
    let energy = |&ActingSide { side, handle, body, .. }: &ActingSide| {
        let (mass, (position, velocity)) = (state.rules.law_of(body.id).mass()?, side_motion(state, handle));
        Some(state.rules.piston_energy(side, mass, position[side.axis()], velocity[side.axis()]))
    };
    state.balls().sides.all.iter().filter_map(energy).fold(0.0, |sum, energy| sum + energy)
}

/// The energy of these sorted balls on their paths and of their springs, less the work of their applied forces, which [`work`] counts separately.
/// The work of an edit is the change in this value.
pub fn unforced_energy_of(state: &State, balls: &[usize]) -> f64 {
    let of_ball = |&handle: &usize| {
        let ball = ball_state(state, handle, None);
        // A spring between two of the balls is counted with its own ball.
        let springs = state.balls().joints.springs.on(handle).map(|(_, spring)| spring);
        let counted =
            springs.filter(|spring| spring.ball == handle || balls.binary_search(&spring.ball).is_err());
        let lines =
            counted.map(|spring| (spring.law, spring.line(|ball| state.position(ball), &state.rules.space)));
        let own = state.rules.energy(&ball) - work_of_applied_force(state, handle, &ball);
        lines.fold(own, |sum, (law, line)| sum + law.energy(line.length()))
    };
    balls.iter().map(of_ball).sum()
}

/// [`unforced_energy_of`] all the balls and the pistons.
pub fn unforced_energy(state: &State) -> f64 {
    let work = |acting: &ActingSide| work_of_piston_force(state, acting, side_motion(state, acting.handle).0);
    let work: f64 = state.balls().sides.all.iter().map(work).sum();
    unforced_energy_of(state, &state.balls().handles().collect::<Vec<_>>()) + piston_energy(state)
        - work
        - work_of_crossings(state)
}

pub fn work(state: &State) -> f64 {
    let work = side_work(state)
        .iter()
        .fold(state.account.work + work_of_applied_forces(state), |sum, work| sum + work);
    if state.has_machines() { work + ledger(state).work() + work_of_crossings(state) } else { work }
}

/// The energy that balls have gained by being put back in a sheared box.
fn work_of_crossings(state: &State) -> f64 {
    state.balls().shear.map_or(0.0, |shear| shear.law.work)
}

/// What movers, measured obstacles, shear and growth have given at contacts.
pub fn ledger(state: &State) -> Ledger {
    let (mut ledger, rules) = (state.account.ledger.clone(), &state.rules);
    let is_measured = |body: &RigidBody| matches!(body.id, BodyId::Surface(surface) if rules.fixtures.owner(surface).pivot.is_some());
    for cluster in state.clusters.iter().filter(|cluster| cluster.set.bodies.iter().any(is_measured)) {
        ledger.add_interval(&cluster_now(state, cluster), state.now.since(cluster.start), rules);
    }
    ledger.add_share(&state.crowd.statistics.ledger, share_of_step(state));
    ledger
}

/// The work that the balls' applied forces have done since each was set. Gravity along an axis that wraps counts as one.
pub fn work_of_applied_forces(state: &State) -> f64 {
    let (balls, forces) = (state.balls(), &state.rules.forces);
    if balls.applied.is_empty() && forces.endless_gravity == DVec2::ZERO && balls.shear.is_none() {
        return 0.0;
    }
    let balls = state.balls().handles().zip(ball_states(state));
    balls.map(|(handle, ball)| work_of_applied_force(state, handle, &ball)).sum()
}

fn work_of_applied_force(state: &State, handle: usize, ball: &BallState) -> f64 {
    let balls = state.balls();
    if balls.shear.is_some() {
        // A ball that has left the box is read as its copy in the box, before it is put back and that work is booked.
        let (unshifted, speed) = (balls.velocity(handle, state.now).linear.x, ball.velocity[0]);
        return 0.5 * ball.mass * (speed - unshifted) * (speed + unshifted);
    }
    let periods = DVec2::from(ball.image.map(|periods| periods as f64)) * state.rules.space.period;
    let (position, weight) =
        (DVec2::from(ball.position) + periods, state.rules.forces.endless_gravity * ball.mass);
    balls.applied.on(handle).map_or(0.0, |applied| applied.work(position)) + weight.dot(position)
}

/// The work that a piston's force has done since it was last set, if the piston is at `position`.
pub fn work_of_piston_force(state: &State, acting: &ActingSide, position: DVec2) -> f64 {
    state.rules.law_of(acting.body.id).force() * (position[acting.side.axis()] - acting.force_origin)
}

/// For each side, the work of its drive, its belt and its force.
pub fn side_work(state: &State) -> [f64; 4] {
    let (mut virials, State { rules, now, crowd, .. }) = (state.account.virials.total(), state);
    if state.balls().sides.all.is_empty() {
        return virials.side_work;
    }
    for cluster in state.clusters.iter().filter(|cluster| cluster.set.acting_contacts(rules).next().is_some())
    {
        virials.add_work(side_work_on(&cluster_now(state, cluster), now.since(cluster.start), rules));
    }
    virials.add_share(&crowd.statistics.virials, share_of_step(state));
    for acting in &state.balls().sides.all {
        let position = side_motion(state, acting.handle).0;
        virials.side_work[acting.side as usize] += work_of_piston_force(state, acting, position);
    }
    virials.side_work
}

/// The work that each side has done on a cluster in the last `elapsed` seconds. `set` is the cluster's state now.
pub fn side_work_on(set: &ContactSet, elapsed: f64, rules: &Rules) -> [f64; 4] {
    let mean = |member: usize| set.velocities[member] + set.accelerations[member] * (-0.5 * elapsed);
    let of_forces = set.work_of_sides(rules, |contact| contact.force * elapsed, mean);
    let of_impulses = set.work_of_impulses(rules);
    std::array::from_fn(|side| of_forces[side] + of_impulses[side])
}

pub fn heat(State { account, .. }: &State) -> f64 {
    account.side_heat.total().iter().fold(account.bath_heat, |sum, heat| sum + heat)
}

pub fn dissipated(state: &State) -> Dissipated {
    let (State { rules, crowd, .. }, balls) = (state, state.balls());
    let mut taken = Dissipated::from_parts(state.account.dissipated.total());
    for cluster in state.clusters.iter().filter(|cluster| cluster.is_resisted(rules)) {
        taken += cluster_now(state, cluster).dissipated;
    }
    if rules.forces.has_resistance() {
        taken.resistance += balls.handles().map(|ball| taken_from_sliding(state, ball)).sum::<f64>();
    }
    taken + crowd.statistics.dissipated_in(share_of_step(state))
}

/// The energy that the table has dissipated on the current path of `ball`, if the ball slides alone.
#[inline(always)]
pub fn taken_from_sliding(state: &State, ball: usize) -> f64 {
    let (balls, now) = (state.balls(), state.now);
    if !balls.is_sliding(ball) {
        return 0.0;
    }
    let (start, body) = (balls.path(ball).start, balls.body(ball, now));
    let (first, last) = (balls.velocity(ball, start), balls.velocity(ball, now));
    state.rules.forces.dissipation(&body, first, (first + last) * 0.5, now.since(start))
}

pub fn virials(state: &State) -> Virials {
    let (mut virials, now) = (state.account.virials.total(), state.now);
    for cluster in state.clusters.iter() {
        if let Some(sums) = cluster.sums_of_spin(now) {
            virials.pair += sums.virial;
            continue;
        }
        let (set, elapsed) = (&cluster.set, now.since(cluster.start));
        virials.add_set(set, &state.rules, |contact| contact.force * elapsed);
        if set.has_springs() {
            [set, &cluster_now(state, cluster)]
                .into_iter()
                .for_each(|set| virials.add_springs(set, 0.5 * elapsed));
        }
        let velocity = |member: usize| state.balls().path(set.balls[member]).at(now).1;
        virials.add_welds(set, elapsed, velocity, || set.totals(|contact| contact.force * elapsed));
    }
    virials.add_share(&state.crowd.statistics.virials, share_of_step(state));
    virials
}

/// `totals` must be those of `state`.
pub fn integrals(state: &State, totals: &Totals) -> Integrals {
    let (virials, balls) = (virials(state), state.balls());
    let of_spins = state.clusters.iter().filter_map(|cluster| cluster.sums_of_spin(state.now));
    let open = of_spins.fold(totals.open_kinetic_integral, |sum, sums| sum + sums.kinetic_correction);
    Integrals {
        since: state.account.since,
        kinetic: (balls.closed_kinetic_integral() + open).into(),
        pair_virial: virials.pair.to_cols_array_2d(),
        obstacle_virial: virials.obstacle.to_cols_array_2d(),
        side_impulses: virials.sides,
    }
}

fn share_of_step(State { crowd, now, .. }: &State) -> f64 {
    crowd.steps_in(now.since(crowd.start))
}
