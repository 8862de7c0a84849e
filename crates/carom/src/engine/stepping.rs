//! Carries out the crowd's plans.

use std::sync::atomic::Ordering;

use super::encounter::Encounter;
use super::{Engine, Failure};
use crate::contact::cluster::{Cluster, ClusterKind};
use crate::crowd::departures::Departures;
use crate::crowd::plan::{Plan, plan};
use crate::crowd::state::Settling;
use crate::crowd::step::Step;
use crate::geometry::path::Path;
use crate::model::balls::MotionMode;
use crate::model::contact_set::ContactSet;
use crate::model::rules::Rules;
use crate::model::sides::ActingSide;
use crate::model::tolerance::is_quiet;
use crate::model::tolerance::step_tolerance::OVERSHOOT;
use crate::model::twist::Twist;
use crate::solve::{Effort, FEWEST_BODIES_FOR_THREADS, Solver, SolverError};
use crate::threads::{Threads, run_in};

/// What a step counts for, towards a driven side's next look at its room.
const IMPACTS_OF_A_STEP: u32 = 16;

impl Engine {
    /// Where balls must join first, the step stays due.
    #[inline(never)]
    pub(super) fn step_crowd(&mut self, threads: &Threads, solver: &mut Solver) -> Result<(), Failure> {
        self.heat_crowd(solver)?;
        let balls = self.balls();
        let failed = |error| Failure {
            error,
            balls: balls.handles().filter(|&ball| balls.is_stepped(ball)).collect(),
        };
        let joining = match self.plan_step(threads, solver).map_err(failed)? {
            Plan::Admit(joining) => joining,
            Plan::Weld(meetings) => {
                self.weld_members(&meetings);
                Vec::new()
            }
            Plan::Wake(departures, pushed) => {
                self.end_step(departures);
                pushed
            }
            Plan::Step(departures, step) => {
                self.end_step(departures);
                self.begin_step(*step);
                Vec::new()
            }
            Plan::Stop(sides) => return self.stop_wedged_sides(sides, solver),
            Plan::Disband(departures) => {
                // Balls that still touch may be handed straight back, and must not be lifted by as much again.
                let lift = if departures.touching.is_empty() { 0.0 } else { self.crowd.settling.lift };
                self.end_step(departures);
                (self.crowd.members, self.crowd.contacts) = Default::default();
                self.crowd.settling = Settling { lift, ..Settling::default() };
                Vec::new()
            }
        };
        let mut encounter = Encounter::new(self, solver);
        joining.into_iter().try_for_each(|ball| encounter.admit_to_crowd(ball))
    }

    fn plan_step(&self, threads: &Threads, solver: &mut Solver) -> Result<Plan, SolverError> {
        let plan = |solver: &mut Solver| plan(&self.crowd, self.balls(), &self.rules, self.now, solver);
        let is_large = self.crowd.members.len() >= FEWEST_BODIES_FOR_THREADS;
        let Some(pool) = is_large.then(|| threads.pool()).flatten() else { return plan(solver) };
        let ((outcome, spent), is_interrupted) =
            run_in(pool, &mut || solver.effort.may_go_on(), |is_cancelled| {
                let (mut keep_going, mut solver) =
                    (|| !is_cancelled.load(Ordering::Relaxed), Solver::default());
                solver.effort =
                    Effort { keep_going: Some(&mut keep_going), is_parallel: true, ..Effort::default() };
                (plan(&mut solver), solver.effort.spent)
            });
        solver.effort.spent += spent;
        if is_interrupted { Err(SolverError::Interrupted) } else { outcome }
    }

    /// Welds these pairs, each of which is an impact if its flag says so.
    fn weld_members(&mut self, meetings: &[([usize; 2], bool)]) {
        let pairs: Vec<[usize; 2]> = meetings.iter().map(|&(pair, _)| pair).collect();
        let mut set = ContactSet::default();
        pairs.iter().flatten().for_each(|&ball| _ = set.add_ball(self.balls(), ball, self.now));
        // A new path keeps their velocities, which are read differently for a welded ball.
        self.hand_over(&set, 0.0);
        self.flight.set_welds(&pairs, true, self.now);
        self.account.impacts.pair += meetings.iter().filter(|&&(_, is_impact)| is_impact).count() as u64;
    }

    /// Adds what has been taken of the step to the account. One that was cut short finds its impacts again.
    fn end_step(&mut self, Departures { heaps, flying, touching }: Departures) {
        let is_driven = self.balls().sides.all.iter().any(|side| side.is_in_step);
        let (crowd, now) = (&mut self.crowd, self.now);
        crowd.ball_seconds = crowd.ball_seconds_at(now);
        let statistics = std::mem::take(&mut crowd.statistics);
        if now >= crowd.start.after(crowd.length)
            || (is_driven && now.since(crowd.start) >= crowd.length * (1.0 - 8.0 * OVERSHOOT))
        {
            self.account.impacts.add(statistics.impacts);
        }
        let share = crowd.steps_in(now.since(crowd.start));
        self.account.virials.add_with(|virials| virials.add_share(&statistics.virials, share));
        self.account.dissipated.add(statistics.dissipated_in(share).parts());
        crowd.start = now;
        for heap in &heaps {
            let mut set = ContactSet::default();
            heap.balls.iter().for_each(|&ball| _ = set.add_ball(self.balls(), ball, now));
            set.form_compounds(self.balls(), &self.rules);
            let spins: Vec<f64> = set.velocities.iter().map(|velocity| velocity.rim).collect();
            set.velocities.fill(Twist::ZERO);
            (set.accelerations, set.top_speed) = (vec![Twist::ZERO; set.len()], 0.0);
            for &(link, force) in &heap.contacts {
                set.link(link, self.balls(), &self.rules, now)
                    .into_iter()
                    .for_each(|contact| (contact.is_closed, contact.force) = (true, force));
            }
            keep_free_spins(&mut set, &spins, &self.rules);
            self.start_cluster(Cluster { set, start: now, length: f64::INFINITY, kind: ClusterKind::Asleep });
        }
        let mut idle = ContactSet::default();
        flying.iter().chain(&touching).for_each(|&ball| _ = idle.add_ball(self.balls(), ball, now));
        self.halt_all(&idle);
        for (place, &ball) in flying.iter().enumerate() {
            self.flight.launch(ball, now, idle.bodies[place].position, idle.velocities[place].linear);
        }
        heaps
            .iter()
            .flat_map(|heap| &heap.balls)
            .chain(&flying)
            .for_each(|&ball| self.flight.predict(ball, now));
    }

    fn begin_step(&mut self, Step { bodies, contacts, sides, length, ramp, statistics, settling }: Step) {
        for ActingSide { handle, .. } in self.balls().sides.all.clone() {
            self.flight.side_mut(handle).is_in_step = sides.contains(&handle);
        }
        let (crowd, now) = (&mut self.crowd, self.now);
        crowd.members.clear();
        self.flight.set_ramp(ramp);
        for body in bodies {
            // Measured again, since a ball that has just left and joined again may have been wrapped.
            let position = self.flight.wrap(body.ball, self.flight.balls().path(body.ball).at(now).0);
            self.flight.constrain(
                body.ball,
                &Path { position, ..body.path },
                MotionMode::Stepped(body.state),
            );
            self.flight.turn(body.ball, now, body.rim_speed, body.rim_acceleration);
            crowd.members.push(body.ball);
            crowd.end = body.path.end;
        }
        crowd.members.iter().for_each(|&ball| self.flight.predict(ball, now));
        (crowd.contacts, crowd.length, crowd.statistics, crowd.settling) =
            (contacts, length, statistics, settling);
        crowd.is_disturbed = false;
        self.audit.unchecked += statistics.balls;
        sides.into_iter().for_each(|side| self.count_towards_room(side, IMPACTS_OF_A_STEP));
    }
}

/// Gives back its rim speed, from `spins`, to each ball of a heap at rest whose spin nothing is stopping.
fn keep_free_spins(heap: &mut ContactSet, spins: &[f64], rules: &Rules) {
    let mut is_rubbed = vec![rules.forces.spin_resistance > 0.0; heap.len()];
    for contact in heap.contacts.iter().filter(|contact| contact.material.is_rough()) {
        heap.members(contact).for_each(|place| is_rubbed[place] = true);
    }
    for (place, &rim) in spins.iter().enumerate() {
        let has_stopped =
            is_rubbed[place] && is_quiet(heap.pull(rules), rim * rim, heap.bodies[place].radius);
        if !has_stopped && heap.compounds.member(place).is_none() {
            heap.velocities[place].rim = rim;
        }
    }
}
