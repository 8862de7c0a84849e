//! Runs one tile through a window, as a world of its own.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, Simd, dispatch};
use glam::DVec2;

use super::plan::{Verdict, Window};
use super::seams::{SeamName, Seams};
use super::tiling::TileIndex;
use crate::engine::event_cost::CROWD_THRESHOLD;
use crate::engine::events::{self, EVENTS_BETWEEN_POLLS};
use crate::engine::state::State;
use crate::flight::{Chart, Due, EndedPath, Event, Flight, PathLog};
use crate::geometry::Time;
use crate::model::{Account, FreeStates, OrderFreeSum};
use crate::solve::Solver;

/// The furthest that a ball of an impact may be from the impact's first ball, in units of the largest diameter.
const WIDEST_SET: f64 = 2.25;
/// How far a band reaches to either side of its seam, in largest diameters. It covers all that touches such a set.
pub const BAND: f64 = WIDEST_SET + 1.25;
/// A tile gives up when it has had this many times the events that were planned.
pub const MOST_OVERRUN: f64 = 4.0;

/// The state and the sums of a tile's core at the end of a window.
pub struct Core {
    pub states: FreeStates,
    pub account: Account,
    pub kinetic_integral: OrderFreeSum,
    pub seams: Vec<(SeamName, u64)>,
}

struct Tile<'a> {
    window: &'a Window,
    index: TileIndex,
    chart: Chart,
    /// The rate at which the halo narrows.
    halo_speed: f64,
    state: State,
    /// Maps the tile's handles back to the handles of the whole world.
    handles: Vec<u32>,
    seams: Seams,
    /// Whether the current event is in the core. If not, the core's sums wait in `other_sums` and are not added to.
    counts_core: bool,
    other_sums: (Account, OrderFreeSum),
}

/// Runs the balls with these `handles`, which are in order, as a world of their own.
pub fn run(
    world: &State,
    window: &Window,
    index: TileIndex,
    handles: Vec<u32>,
    is_cancelled: &AtomicBool,
) -> Result<Core, Verdict> {
    let chart = window.tiling.chart(index);
    let mut flight = Flight::on_chart(world.balls().subset(&handles), &world.rules, chart, world.now);
    let seams = Seams::new(&window.tiling, index, BAND * window.diameter, world.now);
    flight.log = Some(PathLog { paths: Vec::new(), interior: seams.interior });
    let mut state = State::with_flight(flight, world.rules.clone(), world.now);
    state.crowd.ball_seconds = world.crowd.ball_seconds;

    let halo_speed = (window.tiling.halo - window.last_halo) / window.end.since(world.now);
    let (counts_core, other_sums) = (true, Default::default());
    let mut tile = Tile { window, index, chart, halo_speed, state, handles, seams, counts_core, other_sums };
    let planned = window.events as f64 / world.balls().count() as f64;
    let most_events = (MOST_OVERRUN * (planned + 1.0) * tile.handles.len() as f64) as u64;
    dispatch!(Level::new(), simd => tile.run(simd, most_events, is_cancelled))?;
    tile.finish()
}

impl Tile<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, most_events: u64, is_cancelled: &AtomicBool) -> Result<(), Verdict> {
        let mut solver = Solver::default();
        for count in 1.. {
            match self.state.flight.next(simd, self.state.now, self.window.end) {
                Due::Nothing => break,
                Due::Bookkeeping(time) => self.state.now = time,
                Due::Event(event) => self.handle(simd, event, &mut solver)?,
            }
            if count % EVENTS_BETWEEN_POLLS == 0 {
                if is_cancelled.load(Ordering::Relaxed) {
                    return Err(Verdict::Interrupted);
                } else if count > most_events {
                    return Err(Verdict::TooLong);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn handle<S: Simd>(&mut self, simd: S, event: Event, solver: &mut Solver) -> Result<(), Verdict> {
        let ([first, second], balls) = (event.pair(), self.state.balls());
        let position = balls.path(if balls.is_ball(first) { first } else { second }).at(event.time).0;
        self.count_core(self.window.tiling.is_in_core(self.index, position));
        if !self.counts_core && self.is_too_far_out(position, event.time) {
            self.drop_balls(event);
        } else if events::handle_isolated(simd, &mut self.state, event, false).is_none() {
            self.handle_in_set(event, position, solver)?;
        }
        let Self { seams, handles, state, .. } = self;
        for ended in state.flight.log.iter().flat_map(|log| &log.paths) {
            add_to_seams(seams, ended, state, handles)?;
        }
        state.flight.log.iter_mut().for_each(|log| log.paths.clear());
        Ok(())
    }

    /// Whether `position` is too far from the core to affect it in the rest of the window, by the planned estimate.
    #[inline(always)]
    fn is_too_far_out(&self, position: DVec2, now: Time) -> bool {
        let (position, [low, high]) = (self.chart.space.wrap(position), self.window.tiling.core(self.index));
        let halo = self.window.last_halo + self.halo_speed * self.window.end.since(now);
        (low - position).max(position - high).max_element() > halo
    }

    #[inline(never)]
    fn drop_balls(&mut self, event: Event) {
        self.state.now = event.time;
        for ball in event.balls() {
            if self.state.balls().is_ball(ball) {
                self.state.flight.remove(ball, event.time);
            }
        }
    }

    /// Solves the event's contact set. Fails unless the set is small, and its balls fly on and have low event costs.
    #[inline(never)]
    fn handle_in_set(&mut self, event: Event, position: DVec2, solver: &mut Solver) -> Result<(), Verdict> {
        events::handle_in_set(&mut self.state, event, false, solver).map_err(|_| Verdict::NotLocal)?;
        let State { flight, rules, notices, .. } = &self.state;
        let is_local = |&EndedPath { ball, .. }: &EndedPath| {
            let (balls, motion) = (flight.balls(), flight.balls().motions()[ball]);
            (balls.is_free(ball) || balls.is_halted(ball))
                && motion.event_cost <= CROWD_THRESHOLD
                && rules.space.offset(position, motion.position).length() <= WIDEST_SET * self.window.diameter
        };
        let is_local = notices.is_empty() && flight.log.iter().flat_map(|log| &log.paths).all(is_local);
        if is_local { Ok(()) } else { Err(Verdict::NotLocal) }
    }

    #[inline(always)]
    fn count_core(&mut self, counts_core: bool) {
        if std::mem::replace(&mut self.counts_core, counts_core) != counts_core {
            std::mem::swap(&mut self.state.account, &mut self.other_sums.0);
            std::mem::swap(&mut self.state.flight.balls_mut().kinetic_integral, &mut self.other_sums.1);
        }
    }

    fn finish(mut self) -> Result<Core, Verdict> {
        self.count_core(true);
        self.state.now = self.window.end;
        self.state.flight.release();
        let mut in_core = Vec::with_capacity(self.handles.len());
        for ball in 0..self.handles.len() {
            if self.state.balls().is_free(ball) {
                let open = EndedPath::of(self.state.balls(), ball, &self.state.balls().path(ball));
                add_to_seams(&mut self.seams, &open, &self.state, &self.handles)?;
                if self.window.tiling.is_in_core(self.index, open.path.at(self.window.end).0) {
                    in_core.push(ball);
                }
            }
        }
        let balls = self.state.flight.take_balls();
        Ok(Core {
            states: balls.free_states(&in_core, &self.handles),
            account: self.state.account,
            kinetic_integral: balls.kinetic_integral,
            seams: self.seams.hashes(),
        })
    }
}

#[inline(always)]
fn add_to_seams(seams: &mut Seams, ended: &EndedPath, state: &State, handles: &[u32]) -> Result<(), Verdict> {
    let name = || (handles[ended.ball], state.balls().images.get(&ended.ball).copied().unwrap_or_default());
    if seams.add(ended, state.now, name) { Ok(()) } else { Err(Verdict::TooLong) }
}
