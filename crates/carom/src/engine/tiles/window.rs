//! Runs one window: the balls are shared out, the tiles run, and their cores are taken if all seams agree.

use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::plan::{Verdict, Window};
use super::tile::{self, Core};
use super::tiling::Tiling;
use crate::engine::state::State;
use crate::geometry::Time;
use crate::threads::run_in;

/// The number of handles that one thread assigns to tiles at a time.
const CHUNK: usize = 1 << 15;

/// Runs one window, and moves the state to its end if it is taken. All balls must be in free flight, and all sides
/// still.
pub fn run(
    state: &mut State,
    window: &Window,
    stops_at_rest: bool,
    pool: &ThreadPool,
    keep_going: &mut dyn FnMut() -> bool,
) -> Verdict {
    state.flight.release();
    let objection = OnceLock::new();
    let (cores, is_interrupted) = run_in(pool, keep_going, |is_cancelled| {
        let (chunks, tiles) = (share_out(state, &window.tiling), window.tiling.tiles());
        let object = |verdict: Verdict| {
            _ = objection.set(verdict);
            is_cancelled.store(true, Ordering::Relaxed);
        };
        let cores = tiles.par_iter().with_max_len(1).enumerate().map(|(number, &tile)| {
            let handles = chunks.iter().flat_map(|chunk| &chunk[number]).copied().collect();
            tile::run(state, window, tile, handles, is_cancelled).map_err(object).ok()
        });
        cores.collect::<Option<Vec<Core>>>()
    });
    match cores {
        _ if is_interrupted => Verdict::Interrupted,
        None => objection.into_inner().unwrap_or(Verdict::NotLocal),
        Some(cores) if !seams_agree(&cores) => Verdict::SeamsDiffer,
        Some(cores) if stops_at_rest && !cores.iter().any(|core| core.states.is_any_moving) => {
            Verdict::NotLocal
        }
        Some(cores) => take_cores(state, cores, window.end),
    }
}

/// Assigns the balls to tiles. Returns lists of handles, indexed by chunk and then by tile. A side is in every tile.
fn share_out(state: &State, tiling: &Tiling) -> Vec<Vec<Vec<u32>>> {
    let (balls, tiles) = (state.balls(), tiling.tiles().len());
    let share = |chunk: usize| {
        let mut lists = vec![Vec::new(); tiles];
        for ball in chunk * CHUNK..balls.len().min((chunk + 1) * CHUNK) {
            if balls.is_free(ball) {
                let position = balls.free_path(ball).at(state.now).0;
                tiling.visit_tiles_at(position, |tile| lists[tiling.number(tile)].push(ball as u32));
            } else if !balls.is_ball(ball) {
                lists.iter_mut().for_each(|list| list.push(ball as u32));
            }
        }
        lists
    };
    (0..balls.len().div_ceil(CHUNK)).into_par_iter().map(share).collect()
}

fn take_cores(state: &mut State, cores: Vec<Core>, end: Time) -> Verdict {
    debug_assert_eq!(cores.iter().map(|core| core.states.len()).sum::<usize>(), state.balls().count());
    let mut hits = 0.0f64;
    for Core { states, account, kinetic_integral, .. } in cores {
        hits = hits.max(2.0 * account.impacts.pair as f64 / states.len().max(1) as f64);
        state.account.add_impacts_of(&account);
        state.flight.balls_mut().kinetic_integral.add_sum(&kinetic_integral);
        state.flight.balls_mut().take_up(states);
    }
    state.now = end;
    Verdict::Taken { hits }
}

fn seams_agree(cores: &[Core]) -> bool {
    let mut seams: Vec<_> = cores.iter().flat_map(|core| &core.seams).collect();
    seams.sort_unstable();
    seams.chunks(2).all(|both| both.first() == both.get(1))
}
