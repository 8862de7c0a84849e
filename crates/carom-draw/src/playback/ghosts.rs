//! The whole paths of a run, and those of the runs before it that a slider has left as ghosts.

use carom::{Scene, World};
use glam::DVec2;

use super::state::RunState;
use crate::ball_style::FEW;
use crate::framing::framing;
use crate::ids::ball_with_id;
use crate::key_words::slider_key;
use crate::key_words::with_unit;
use crate::words::Words;

const MOST_GHOSTS: usize = 4;
/// Up to this many balls all leave ghosts. Among more, only the first does.
const MOST_FOLLOWED: usize = 4;
/// The most points of a path, which is 20 s of a trail. The rest of a longer run is left out.
const MOST_POINTS: usize = 1200;
/// A run that has not come to rest leaves a ghost only if it has lasted this many seconds. So the runs that start and
/// end while a slider is being dragged leave none.
const SHORTEST_RUN: f64 = 0.4;
const DIGITS: usize = 4;

/// The points of one ball's path.
pub type Path = Vec<[f64; 2]>;

/// The paths of a run as far as it has ever been played. Going back in the run takes nothing from them.
#[derive(Clone, Debug, Default)]
pub struct Route {
    times: Vec<f64>,
    /// The id of the ball of each path.
    ids: Vec<usize>,
    paths: Vec<Path>,
    /// The number of the hand's actions before the route's start.
    actions_done: usize,
    /// Whether the hand has changed the run, which then no longer stands for the sliders' values.
    pub is_by_hand: bool,
    has_ended: bool,
}

impl Route {
    /// A route that starts at `now`. It follows no ball unless the scene has a slider.
    pub fn starting_at(now: &RunState, is_by_hand: bool) -> Self {
        let followed = match now.world.ball_count() {
            _ if now.world.scene().sliders.is_empty() || is_by_hand => 0,
            count @ ..=MOST_FOLLOWED => count,
            ..=FEW => 1,
            _ => 0,
        };
        Self {
            times: vec![now.world.time()],
            ids: now.world.ids().take(followed).collect(),
            paths: now.world.iter_balls().take(followed).map(|ball| vec![ball.position]).collect(),
            actions_done: now.actions_done,
            is_by_hand,
            has_ended: false,
        }
    }

    /// Whether the hand has acted since the route's start, so that a new one is needed.
    pub fn is_outdated(&self, now: &RunState) -> bool {
        now.actions_done > self.actions_done
    }

    /// Whether the route can still grow in the run of `now`.
    pub fn is_open(&self, now: &RunState) -> bool {
        let has_room = !self.paths.is_empty() && self.times.len() < MOST_POINTS;
        has_room && !self.has_ended && now.actions_done == self.actions_done
    }

    /// Adds a point if `now` has just added one to its trails, or has come to rest.
    pub fn follow(&mut self, now: &RunState) {
        let (world, time) = (&now.world, now.world.time());
        if !self.is_open(now) || time <= self.times[self.times.len() - 1] {
            return;
        }
        self.has_ended = world.is_at_rest();
        if self.has_ended || now.trails.latest() == time {
            self.times.push(time);
            for (path, &id) in self.paths.iter_mut().zip(&self.ids) {
                // The path of a ball that a sink has taken stays where it was last seen.
                path.push(ball_with_id(world, id).map_or(path[path.len() - 1], |ball| ball.position));
            }
        }
    }

    /// The paths up to `now`, each with the id of its ball.
    pub fn until(&self, now: &RunState) -> Vec<(usize, Path)> {
        if now.actions_done != self.actions_done {
            return Vec::new();
        }
        let count = self.times.partition_point(|&time| time <= now.world.time());
        self.ids.iter().zip(&self.paths).map(|(&id, path)| (id, path[..count].to_vec())).collect()
    }

    fn is_worth_keeping(&self) -> bool {
        let has_moved = self.paths.iter().any(|path| path.iter().any(|point| *point != path[0]));
        has_moved && (self.has_ended || self.times[self.times.len() - 1] - self.times[0] >= SHORTEST_RUN)
    }
}

#[derive(Clone, Debug)]
struct Ghost {
    /// The value of each of the scene's sliders.
    values: Vec<Option<f64>>,
    paths: Vec<Path>,
    /// The view that its run was shown in.
    view: [DVec2; 2],
}

/// The ghosts of the last few runs, the latest last.
#[derive(Clone, Debug, Default)]
pub struct Ghosts(Vec<Ghost>);

impl Ghosts {
    /// Adds the `route` of a run from `start`. It replaces the ghost of a run with the same values.
    pub fn add(&mut self, start: &World, route: &Route) {
        if route.is_worth_keeping() {
            let values = slider_values(start.scene());
            self.0.retain(|ghost| ghost.values != values);
            self.0.push(Ghost { values, paths: route.paths.clone(), view: framing(start) });
            self.0.drain(..self.0.len().saturating_sub(MOST_GHOSTS));
        }
    }

    /// Widens `view` to hold the views of the ghosts' runs.
    pub fn widened(&self, view: [DVec2; 2]) -> [DVec2; 2] {
        self.0.iter().fold(view, |[low, high], ghost| [low.min(ghost.view[0]), high.max(ghost.view[1])])
    }

    /// Each ghost's paths and its label. That has the values of the sliders in which any ghost differs from `scene`.
    pub fn labelled(&self, scene: &Scene, words: &Words) -> Vec<(&[Path], String)> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let present = slider_values(scene);
        let has_varied = |&slider: &usize| self.0.iter().any(|ghost| ghost.values[slider] != present[slider]);
        let varied: Vec<usize> = (0..present.len()).filter(has_varied).collect();
        let label = |ghost: &Ghost| {
            let text = |&slider: &usize| {
                let number = words.rounded(ghost.values[slider]?, DIGITS);
                Some(with_unit(&number, slider_key(scene, slider)?.unit))
            };
            varied.iter().filter_map(text).collect::<Vec<_>>().join(" · ")
        };
        let others = self.0.iter().filter(|_| !varied.is_empty());
        others.map(|ghost| (&ghost.paths[..], label(ghost))).collect()
    }
}

/// The value of each slider. It is rounded, since turning a velocity changes the last bits of its speed.
fn slider_values(scene: &Scene) -> Vec<Option<f64>> {
    let value = |slider| format!("{:.6e}", slider_key(scene, slider)?.number(scene)?).parse().ok();
    (0..scene.sliders.len()).map(value).collect()
}
