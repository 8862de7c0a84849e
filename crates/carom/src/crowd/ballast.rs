//! The way out for a large heap of very different masses, whose light balls pass a load on slowly in sweeps.
//!
//! A light ball under a heavy load goes where its neighbours push it, whatever its mass. So the solver gives
//! it ballast, which already moves as the sweeps so far say that the ball will, and renews that until the two
//! agree. This is the proximal point method: at the answer the ballast exerts no force.

use glam::DVec2;

use super::field::{Field, Grain};
use crate::model::rules::Rules;
use crate::solve::gauss_seidel::{Drag, Row, Sweeper};

/// A ball is made to weigh this share of the mass that it carries, or at most of the heaviest ball.
const SHARE_OF_LOAD: f64 = 0.1;
/// It gets ballast only if that is this many times its own mass.
const LEAST_GAIN: f64 = 10.0;

impl Field {
    /// Makes `sweeper` go on with ballast that moves as its balls do. Returns the velocity of each ballast,
    /// with its slot.
    pub(super) fn take_on_ballast(
        &mut self,
        sweeper: &mut Sweeper,
        rows: &[Row],
        rules: &Rules,
    ) -> Vec<(usize, DVec2)> {
        let (impulses, mut loads) = (sweeper.impulses(self.pairs.len()), vec![0.0; self.grains.len()]);
        for row in rows {
            row.slots.into_iter().for_each(|slot| loads[slot] += impulses[row.id][0]);
        }
        let members = self.grains.iter().filter(|grain| grain.is_member());
        let (heaviest, fall) =
            (members.map(|grain| grain.mass).fold(0.0, f64::max), rules.pull() * self.length);
        let own_share = |grain: &Grain, slot: usize| {
            let share = grain.mass / (SHARE_OF_LOAD * heaviest.min(loads[slot] / fall));
            if share * LEAST_GAIN < 1.0 { share } else { 1.0 }
        };
        let (mut x, mut rims, mut ballast) = (sweeper.x.clone(), sweeper.rims.clone(), Vec::new());
        let mut changes = vec![1.0; x.len()];
        for slot in 1..x.len() {
            let (free, grain) = (self.free_velocity(&self.grains[slot], rules), &mut self.grains[slot]);
            let share = own_share(grain, slot);
            ballast.extend((share < 1.0).then_some((slot, x[slot])));
            (changes[slot], grain.own_share) = (share / grain.own_share, share);
            x[slot] = x[slot].lerp(free, share);
            if let Some(rim) = rims.get_mut(slot) {
                *rim += (grain.rim - *rim) * share;
            }
        }
        if changes.iter().any(|&change| change != 1.0) || !ballast.is_empty() {
            let mut next = Sweeper::new(x, rims);
            let row = |row: &Row| Row { impulses: impulses[row.id], ..self.row(row.id, row.target, rules) };
            next.add(&rows.iter().map(row).collect::<Vec<Row>>());
            for &drag in sweeper.drags() {
                let scale = changes[drag.slot];
                next.add_drag(Drag { limit: drag.limit * scale, change: drag.change * scale, ..drag });
            }
            next.work = sweeper.work;
            *sweeper = next;
        }
        ballast
    }
}
