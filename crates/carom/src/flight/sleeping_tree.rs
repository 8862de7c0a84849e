//! Keeps sleeping heaps out of the grid, in a tree that is searched like the tree of obstacles.
//!
//! The grid can then be sized for the few balls that move, so they need not cross the small cells that a heap needs.

use crate::geometry::Tree;
use crate::model::Balls;

/// The tree has every ball that was asleep when it was made. It is dropped when any of them wakes.
#[derive(Clone, Debug, Default)]
pub struct SleepingTree {
    pub tree: Tree,
    /// The handle of each item of the tree.
    pub balls: Vec<usize>,
}

impl SleepingTree {
    pub fn of_sleepers(all: &Balls) -> Self {
        let balls: Vec<usize> = all.handles().filter(|&ball| all.is_asleep(ball)).collect();
        let bounds = |item: usize| {
            let (centre, radius) = (all.path(balls[item]).position, all.outer_radius(balls[item]));
            [centre - radius, centre + radius]
        };
        Self { tree: Tree::new(0..balls.len(), &bounds), balls }
    }

    pub fn is_empty(&self) -> bool {
        self.balls.is_empty()
    }

    pub fn has(&self, all: &Balls, ball: usize) -> bool {
        !self.is_empty() && all.is_asleep(ball)
    }

    /// The balls that are not in the tree, and so belong in the grid.
    pub fn others<'a>(&'a self, all: &'a Balls) -> impl Iterator<Item = usize> + Clone + 'a {
        all.handles().filter(|&ball| !self.has(all, ball))
    }
}
