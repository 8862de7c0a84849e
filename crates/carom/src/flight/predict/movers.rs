//! Predicts a ball's meetings with the obstacles that move. No grid lists those, so each ball looks at each.

use glam::DVec2;

use super::Predictor;
use crate::flight::event::{Cause, Event};
use crate::flight::look_ahead::Query;
use crate::flight::sweep_time::mover_time;
use crate::geometry::Time;
use crate::model::{Balls, BodyId, Mover};

/// The share of a periodic box that a mover may cross before the balls look at it again. A ball moves by less than a quarter
/// meanwhile, so it meets only the copies that were near.
const SHARE_OF_PERIOD: f64 = 0.25;

impl Predictor {
    /// Replaces `event` by an earlier meeting with a mover, or by the time at which the ball must look at it again.
    pub(super) fn meet_movers(&self, balls: &Balls, ball: usize, query: &Query, event: &mut Event) -> u32 {
        let mut near = 0;
        for mover in self.surfaces.movers() {
            let speed = DVec2::from(mover.travel.velocity).length();
            let review = query.now.after(SHARE_OF_PERIOD * self.space.shortest_period() / speed);
            event.bring_forward(Event::new(review, ball, Cause::LeavesCell));
            let pivot = mover.pose(query.now).pivot;
            let nearest = self.space.periods_in(query.position - pivot);
            for periods in self.space.shifts().map(|shift| nearest + shift) {
                near += self.meet_mover((balls, ball, periods), mover, query, event);
            }
        }
        near
    }

    /// Returns how many surfaces of one periodic copy of `mover` are within the ball's reach now.
    fn meet_mover(
        &self,
        (balls, ball, periods): (&Balls, usize, DVec2),
        mover: &Mover,
        &Query { now, position, velocity, acceleration, reach, .. }: &Query,
        event: &mut Event,
    ) -> u32 {
        let (pose, speed) = (mover.pose(now), velocity.distance(mover.travel.velocity.into()));
        let (arm, pull) = (position - periods - pose.pivot, acceleration.length());
        let reach = reach + self.scale.limits(pose.magnitude).touch;
        // How far the ball can go in the mover's frame before `event`, if the frame adds this `more` to its speed.
        let way = |event: &Event, more: f64| match event.time {
            _ if speed + more + pull == 0.0 => 0.0,
            Time::NEVER => f64::INFINITY,
            time => (speed + more + 0.5 * pull * time.since(now)) * time.since(now),
        };
        if arm.length() > mover.reach + reach + way(event, 0.0) {
            return 0;
        }
        let mut turning = 0.0;
        if mover.sweeps() {
            event.bring_forward(Event::new(mover.travel.knots_around(now)[1], ball, Cause::LeavesCell));
            turning = mover.travel.spin.abs() * mover.reach;
        }
        let (point, path, mut near) = (pose.point_in_frame(arm), balls.path(ball), 0);
        mover.near(point, reach + way(event, turning), &mut |index| {
            let (surface, other) = (&self.surfaces[index], BodyId::Surface(index));
            if !self.surfaces.is_solid_for(index, balls.material(ball).species) {
                return;
            }
            near += u32::from(surface.shape.contact(point, reach).gap <= 0.0);
            if !balls.are_partners(ball, other) {
                let size = |time: Time| balls.size_at(ball, time);
                // A curved path is stopped a little before its meeting, so its search cannot end at `event`.
                let latest = if balls.is_free(ball) { event.time } else { Time::NEVER };
                let time = mover_time((&path, periods), &size, (mover, surface), [now, latest], self.scale);
                let time = self.ahead_of_stray(balls, ball, other, time).max(now);
                event.bring_forward(Event::new(time, ball, Cause::Meets(other)));
            }
        });
        near
    }
}
