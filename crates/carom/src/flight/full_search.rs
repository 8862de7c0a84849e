//! An independent way to find the next event, for tests.

use super::*;

impl Flight {
    /// Finds the next event by brute force over all balls, pairs, nearby periodic copies and surfaces.
    pub fn next_by_full_search(&self, now: Time) -> Option<Event> {
        let (Self { balls, predictor, .. }, mut events) = (self, Vec::new());
        let Predictor { surfaces, scale, space, .. } = predictor;
        // Lists the shifts to all periodic copies within `reach` boxes of the box that `offset` points into.
        let images = |offset: DVec2, reach: i32| {
            let (nearest, range) =
                (space.count_periods(offset), if space.is_periodic() { -reach..=reach } else { 0..=0 });
            let shifts =
                range.clone().flat_map(move |x| range.clone().map(move |y| DVec2::new(x.into(), y.into())));
            shifts.map(move |shift| (nearest + shift) * space.period)
        };
        let ending = balls.handles_with_sides().filter(|&handle| !balls.is_stepped(handle));
        events.extend(ending.map(|handle| Event::new(balls.path(handle).end, handle, Cause::PathEnds)));
        for ball in balls.handles() {
            let path = balls.path(ball);
            let mut meet =
                |other: BodyId, time: Time| events.push(Event::new(time, ball, Cause::Meets(other)));
            for side in &balls.sides.all {
                meet(BodyId::Ball(side.handle), predictor.time_to_side(balls, ball, side, now));
            }
            for index in surfaces.solid().filter(|&index| surfaces[index].is_fixed) {
                let other = BodyId::Surface(index);
                if surfaces.is_solid_for(index, balls.material(ball).species)
                    && !balls.are_partners(ball, other)
                {
                    images(path.at(now).0 - space.low, 2)
                        .map(|periods| {
                            let (surface, size) = (&surfaces[index], balls.size_at(ball, path.start));
                            surface_time::surface_time(
                                &path,
                                periods,
                                size,
                                surface,
                                surface.limits(*scale, size.radius),
                            )
                        })
                        .filter(|&time| time >= now)
                        .for_each(|time| meet(other, predictor.ahead_of_stray(balls, ball, other, time)));
                }
            }
            for other in (0..ball).filter(|&other| !balls.are_partners(ball, BodyId::Ball(other))) {
                let others = balls.path(other);
                let start = path.start.max(others.start);
                let reach = balls.size_at(ball, start) + balls.size_at(other, start);
                for periods in images(others.at(now).0 - path.at(now).0, 6) {
                    let time = contact_time::pair_time(&path, &others, periods, reach, *scale);
                    meet(
                        BodyId::Ball(other),
                        predictor.ahead_of_stray(balls, ball, BodyId::Ball(other), time),
                    );
                }
            }
        }
        events.into_iter().min()
    }
}
