//! An independent way to the next event, for tests.

use super::*;

impl Flight {
    /// The next event by a search of every ball, pair, near image and surface, with no grid and no calendar.
    pub fn next_by_full_search(&self, now: Time) -> Option<Event> {
        let Predictor { surfaces, scale, space, .. } = &self.predictor;
        let mut events = Vec::new();
        for side in &self.balls.sides.all {
            events.push(Event::new(self.balls.path(side.handle).end, side.handle, Cause::PathEnds));
            events.extend(self.balls.handles().map(|ball| {
                Event::new(
                    self.predictor.time_to_side(&self.balls, ball, side, now),
                    ball,
                    Cause::Meets(BodyId::Ball(side.handle)),
                )
            }));
        }
        for ball in self.balls.handles() {
            let (path, radius) = (self.balls.path(ball), self.balls.radius(ball));
            events
                .extend((!self.balls.is_stepped(ball)).then(|| Event::new(path.end, ball, Cause::PathEnds)));
            let images = |reach: i32| if space.is_periodic() { -reach..=reach } else { 0..=0 };
            for index in (0..surfaces.len()).filter(|&index| {
                surfaces[index].is_fixed
                    && surfaces.is_solid_for(index, self.balls.material(ball).species)
                    && !self.balls.are_partners(ball, BodyId::Surface(index))
            }) {
                let (position, cause) = (path.at(now).0, Cause::Meets(BodyId::Surface(index)));
                let nearest = (space.periods_in(position - space.low) * space.frequency).round();
                for (x, y) in images(2).flat_map(|x| images(2).map(move |y| (x, y))) {
                    let periods = (nearest + DVec2::new(x.into(), y.into())) * space.period;
                    let time = surface_time::surface_time(&path, periods, radius, &surfaces[index], *scale);
                    events.extend((time >= now).then(|| {
                        Event::new(
                            self.predictor.ahead_of_stray(&self.balls, ball, BodyId::Surface(index), time),
                            ball,
                            cause,
                        )
                    }));
                }
            }
            for other in (0..ball).filter(|&other| !self.balls.are_partners(ball, BodyId::Ball(other))) {
                let (others, reach) = (self.balls.path(other), radius + self.balls.radius(other));
                let nearest = (space.periods_in(others.at(now).0 - path.at(now).0) * space.frequency).round();
                for (x, y) in images(6).flat_map(|x| images(6).map(move |y| (x, y))) {
                    let periods = (nearest + DVec2::new(x.into(), y.into())) * space.period;
                    let time = contact_time::pair_time(&path, &others, periods, reach, *scale);
                    let time = self.predictor.ahead_of_stray(&self.balls, ball, BodyId::Ball(other), time);
                    events.push(Event::new(time, ball, Cause::Meets(BodyId::Ball(other))));
                }
            }
        }
        events.into_iter().min()
    }
}
