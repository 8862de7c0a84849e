//! Predicts meetings across the ceiling and the floor of a [sheared](crate::model::Shear) box.
//!
//! The grid of such a box wraps only along x. A ball near the ceiling looks for itself at the cells along the floor that
//! its copy slides past, and the other way round.

use glam::DVec2;

use super::Predictor;
use crate::flight::contact_time::pair_time;
use crate::flight::event::{Cause, Event};
use crate::flight::grid::Grid;
use crate::flight::look_ahead::Query;
use crate::model::{Balls, BodyId, Shear};

/// The most cells that a copy may slide before the ball looks again.
const LONGEST_SLIDE: f64 = 8.0;

impl Predictor {
    /// Replaces `event` by an earlier one at the ceiling or the floor. `[low, high]` is the rectangle that the ball can
    /// sweep. Returns how many balls over there are within its reach now.
    pub(super) fn meet_across(
        &mut self,
        (balls, grid, shear): (&Balls, &Grid, &Shear),
        ball: usize,
        [low, high]: [DVec2; 2],
        query: &Query,
        event: &mut Event,
    ) -> u32 {
        let ([floor, ceiling], path, now) = (shear.edges(), balls.path(ball), query.now);
        if balls.is_free(ball) {
            event.bring_forward(Event::new(shear.leaving_time(&path), ball, Cause::PathEnds));
        }
        let (depth, mut near) = (self.depth_across(), 0);
        for (row, is_near) in [(1.0, high.y + depth >= ceiling), (-1.0, low.y - depth <= floor)] {
            if !is_near || balls.are_all_stepped() {
                continue;
            }
            let slide = self.longest_move.x.min(LONGEST_SLIDE * grid.layout.size.x);
            event.bring_forward(Event::new(now.after(slide / shear.speed().abs()), ball, Cause::LeavesCell));
            let (from, velocity) = shear.copy_of(&path, -row).at(now);
            let span = event.time.min(path.end).seconds() - now.seconds();
            let to = if velocity == DVec2::ZERO { from } else { from + velocity * span.max(0.0) };
            let mut others = std::mem::take(&mut self.neighbours);
            others.clear();
            grid.add_within([from.min(to), from.max(to)], balls.outer_radius(ball), &mut others);
            for other in others.iter().map(|&other| other as usize).filter(|&other| other != ball) {
                if balls.are_partners(ball, BodyId::Ball(other)) {
                    continue;
                }
                // Whichever of the two asks, it is the lower ball that is copied, so that both get the same bits.
                let [upper, lower] = if row > 0.0 { [ball, other] } else { [other, ball] };
                let paths = [balls.path(upper), shear.copy_of(&balls.path(lower), 1.0)];
                let offset = paths[1].at(now).0 - paths[0].at(now).0;
                let (periods, start) = (self.space.periods_in(offset), paths[0].start.max(paths[1].start));
                let reach = query.reach + balls.outer_radius(other);
                near += u32::from((offset - periods).length_squared() <= reach * reach);
                let size = balls.size_at(upper, start) + balls.size_at(lower, start);
                let time = pair_time(&paths[0], &paths[1], periods, size, self.scale).max(now);
                event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Ball(other))));
            }
            self.neighbours = others;
        }
        near
    }

    /// How far a ball from the other edge can reach into the box: by its radius, and as much again if it is in the crowd and
    /// has not yet been put back.
    pub fn depth_across(&self) -> f64 {
        2.0 * self.largest_radius
    }
}
