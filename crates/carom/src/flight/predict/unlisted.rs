//! Predicts a ball's meetings with what the grid does not list: surfaces, sides that act, sleepers and taut strings.

use glam::DVec2;

use super::Predictor;
use crate::flight::contact_time::{side_time, taut_time};
use crate::flight::event::{Cause, Event};
use crate::flight::grid::Grid;
use crate::flight::look_ahead::Query;
use crate::flight::pulley_time::pulley_time;
use crate::flight::surface_time::{surface_time, time_to_enter};
use crate::geometry::{Band, Branches, Path, Time, Tree};

use crate::model::{ActingSide, Balls, BodyId, DistanceJoint, JointEnd, JointId, MotionMode};

impl Predictor {
    /// Returns a ball's first meeting with anything that the grid does not list, or else the end of its path. Also
    /// returns how many such bodies are within its reach now. A side is checked only if it cuts `[low, high]`, the
    /// rectangle that the ball can sweep.
    #[inline(never)]
    pub(super) fn surface_or_end(
        &mut self,
        (balls, grid): (&Balls, &Grid),
        ball: usize,
        [low, high]: [DVec2; 2],
        query: Query,
    ) -> (Event, u32) {
        let Query { now, position, reach, .. } = query;
        let nearby = self.near_obstacles.of(&self.surfaces, grid, ball, reach);
        let (mut event, mut near) = (Event::new(balls.path(ball).end, ball, Cause::PathEnds), 0);
        let mut meet = |event: &mut Event, index: usize, periods: DVec2| {
            if !self.surfaces.is_solid_for(index, balls.material(ball).species) {
                return;
            }
            let time = self.time_to_surface(balls, ball, index, periods, now);
            event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Surface(index))));
            near += u32::from(self.surfaces[index].shape.contact(position - periods, reach).gap <= 0.0);
        };
        for &(index, wall) in self.surfaces.walls() {
            let corner = DVec2::select(wall.normal.cmplt(DVec2::ZERO), low, high);
            if wall.gap(DVec2::select(wall.normal.cmpeq(DVec2::ZERO), DVec2::ZERO, corner), 0.0) < 0.0 {
                meet(&mut event, index, DVec2::ZERO);
            }
        }
        let mut search = |branches: &Branches, periods: DVec2| {
            let query = Query { position: position - periods, ..query };
            let tree = (self.surfaces.obstacles(), branches);
            search_ahead(tree, &query, &mut event, &mut |event, index, _| meet(event, index, periods));
        };
        match nearby {
            _ if self.surfaces.obstacles().is_empty() => {}
            Some(branches) => {
                search(&branches, self.space.periods_in(position - grid.layout.middle(grid.cell_of(ball))))
            }
            None => self.space.images(position).for_each(|periods| search(&Branches::WHOLE, periods)),
        }
        if !balls.sides.all.is_empty() {
            near += self.meet_acting_sides(balls, ball, [low, high], query, &mut event);
        }
        if !balls.is_free(ball) {
            self.taut_events(balls, ball, now).for_each(|taut| event.bring_forward(taut));
        }
        if !self.sleepers.is_empty() {
            let tree = (&self.sleepers.tree, &Branches::WHOLE);
            search_ahead(tree, &query, &mut event, &mut |event, item, wait| {
                let other = self.sleepers.balls[item];
                let time = self.constrained_time(balls, ball, other, now);
                event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Ball(other))));
                near += u32::from(wait == 0.0);
            });
        }
        (event, near)
    }

    /// Returns when a ball meets a fixed surface, with `periods` subtracted from the ball's position.
    #[inline(always)]
    pub fn time_to_surface(
        &self,
        balls: &Balls,
        ball: usize,
        index: usize,
        periods: DVec2,
        now: Time,
    ) -> Time {
        let other = BodyId::Surface(index);
        if !balls.is_free(ball) && balls.are_partners(ball, other) {
            return Time::NEVER;
        }
        let (path, surface) = (balls.path(ball), &self.surfaces[index]);
        let size = balls.size_at(ball, path.start);
        let time = surface_time(&path, periods, size, surface, surface.limits(self.scale, size.radius));
        if balls.is_free(ball) { time } else { self.ahead_of_stray(balls, ball, other, time).max(now) }
    }

    /// Replaces `event` by an earlier meeting with a side that acts, if there is one. Checks only sides whose zone cuts
    /// `[low, high]`, the rectangle that the ball can sweep. Returns how many of them are within the ball's reach now.
    #[inline(never)]
    pub(super) fn meet_acting_sides(
        &self,
        balls: &Balls,
        ball: usize,
        [low, high]: [DVec2; 2],
        query: Query,
        event: &mut Event,
    ) -> u32 {
        let (cuts, mut near) = ([low.cmplt(self.zones[0]), high.cmpgt(self.zones[1])], 0);
        for side in balls.sides.all.iter().filter(|side| cuts[side.side as usize % 2].test(side.side.axis()))
        {
            let time = self.time_to_side(balls, ball, side, query.now);
            event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Ball(side.handle))));
            let position = balls.path(side.handle).at(query.now).0;
            near += u32::from(side.gap(position, query.position, query.reach) <= 0.0);
        }
        near
    }

    #[inline(always)]
    pub fn time_to_side(&self, balls: &Balls, ball: usize, side: &ActingSide, now: Time) -> Time {
        let (path, sides, other) = (balls.path(ball), balls.path(side.handle), BodyId::Ball(side.handle));
        let time = side_time(
            &path,
            &sides,
            side.side.normal(),
            balls.size_at(ball, path.start.max(sides.start)),
            self.scale,
        );
        if balls.is_free(ball) && balls.mode(side.handle) == Some(&MotionMode::Side) {
            time.max(now)
        } else if balls.are_partners(ball, other) || balls.is_halted(ball) || balls.is_halted(side.handle) {
            Time::NEVER
        } else {
            self.ahead_of_stray(balls, ball, other, time).max(now)
        }
    }

    /// Returns the events at which the strings on `ball` come taut. For a string between two balls, the event is a
    /// meeting of those balls, so that it is void once either has a new path.
    pub fn taut_events(&self, balls: &Balls, ball: usize, now: Time) -> impl Iterator<Item = Event> {
        let is_open = move |id: &&JointId| !id.is_rod() && !balls.are_partners(ball, BodyId::Joint(**id));
        balls.joints.on(ball).iter().filter(is_open).filter_map(move |&id| {
            let (string, path) = (&balls.joints[id], balls.path(ball));
            let (other, others) = match (string.partner_of(ball), string.far_end) {
                (Some(other), _) if string.pulleys.is_some() => {
                    let time = self.time_over_pulleys(balls, string).max(now);
                    return Some(Event::new(time, ball, Cause::Meets(BodyId::Ball(other))));
                }
                (Some(other), _) if balls.joints.can_act(id) => (BodyId::Ball(other), balls.path(other)),
                (_, JointEnd::Anchor(point)) => (BodyId::Joint(id), Path::still(Time::ZERO, point)),
                _ => return None,
            };
            let periods = self.periods_between(path.at(now).0, &others, now);
            let time = taut_time(&path, &others, periods, string.length, self.scale);
            Some(Event::new(
                self.ahead_of_stray(balls, ball, other, time).max(now),
                ball,
                Cause::Meets(other),
            ))
        })
    }

    /// Returns when a `string` between two balls comes taut over its pulleys.
    #[cold]
    fn time_over_pulleys(&self, balls: &Balls, string: &DistanceJoint) -> Time {
        let (Some(far), Some([first, last])) = (string.far_ball(), string.pulleys) else {
            return Time::NEVER;
        };
        let paths = [string.ball, far].map(|ball| balls.path(ball));
        let leg =
            |path: Path, pulley: DVec2| Path { position: self.space.offset(pulley, path.position), ..path };
        let legs = [leg(paths[0], first), leg(paths[1], last)];
        let time =
            pulley_time(legs, string.length, string.limits(paths.map(|path| path.position), self.scale));
        self.ahead_of_stray_at(balls, (string.ball, Some(far)), time, |_, _| {
            let speeds = legs
                .map(|leg| leg.at(time))
                .map(|(offset, velocity)| offset.normalize_or_zero().dot(velocity));
            [(speeds[0] + speeds[1]).abs(), legs[0].acceleration.length() + legs[1].acceleration.length()]
        })
    }
}

/// Calls `meet` with each item of a tree that the ball may reach no later than `event`, and with a lower bound on the
/// wait for it.
fn search_ahead(
    (tree, branches): (&Tree, &Branches),
    query: &Query,
    event: &mut Event,
    meet: &mut dyn FnMut(&mut Event, usize, f64),
) {
    if tree.has_bands() && !branches.is_empty() {
        return search_bands_ahead(tree, query, event, meet);
    }
    let &Query { now, position, velocity, acceleration, reach, horizon, .. } = query;
    tree.search_in(branches, |[from, to], item| {
        let wait = time_to_enter([from - reach, to + reach], position, velocity, acceleration);
        let is_reached = wait < f64::INFINITY && wait <= horizon.min(event.time.since(now));
        if is_reached && let Some(item) = item {
            meet(event, item, wait);
        }
        is_reached
    });
}

#[inline(never)]
fn search_bands_ahead(
    tree: &Tree,
    &Query { now, position, velocity, acceleration, reach, horizon, .. }: &Query,
    event: &mut Event,
    meet: &mut dyn FnMut(&mut Event, usize, f64),
) {
    let wait_for = |[from, to]: [DVec2; 2], band: Option<&Band>| {
        let wait = time_to_enter([from - reach, to + reach], position, velocity, acceleration);
        band.map_or(wait, |band| wait.max(band.time_to_enter(reach, position, velocity, acceleration)))
    };
    let deadline = |event: &Event| horizon.min(event.time.since(now));
    tree.search_soonest_first(deadline(event), &wait_for, &mut |item, wait| {
        meet(event, item, wait);
        deadline(event)
    });
}
