//! Gives new paths to the one or two balls of an impact that involves no third body.

use fearless_simd::{Level, Simd, dispatch};
use glam::{DVec2, DVec3};

use super::{EndedPath, Flight};
use crate::geometry::{Path, Time};
use crate::model::MotionMode;

/// A ball, with the position and the velocity at which its new path starts.
pub type Launch = (usize, DVec2, DVec2);

/// The acceleration of a sliding ball, and how many seconds it lasts.
pub type Slide = (DVec2, f64);

impl Flight {
    /// Gives new paths and predictions to two free balls that have hit each other, or to one that has hit a wall.
    /// `are_parting` means that the two are certain to move apart. If either ball touches a second body, both keep
    /// their old paths and this returns false.
    #[inline(always)]
    pub fn bounce<S: Simd>(&mut self, simd: S, now: Time, launches: &[Launch], are_parting: bool) -> bool {
        let (first, last) = (launches[0].0, launches[launches.len() - 1].0);
        let before = [self.balls.free_path(first), self.balls.free_path(last)];
        self.balls.relaunch(first, now, self.in_box(launches[0].1), launches[0].2);
        if let [_, (ball, position, velocity)] = *launches {
            self.balls.relaunch(ball, now, self.in_box(position), velocity);
        }
        let is_predicted = are_parting && self.predict_parting(simd, [first, last], now);
        if !is_predicted && !self.predict_if_alone(simd, now, launches, are_parting) {
            for (ball, path) in [first, last].into_iter().zip(before) {
                self.balls.relaunch(ball, path.start, path.position, path.velocity);
            }
            return false;
        }
        self.close_paths(now, launches, &before);
        true
    }

    /// Like [`Flight::bounce`], for balls on a table. They move apart at `parting_speed` or more. A ball whose slide is
    /// `None` has stopped.
    #[inline(never)]
    pub fn bounce_on_table(
        &mut self,
        now: Time,
        launches: &[Launch],
        slides: [Option<Slide>; 2],
        parting_speed: f64,
    ) -> bool {
        let pair = [launches[0].0, launches[launches.len() - 1].0];
        let (before, modes) =
            (pair.map(|ball| self.balls.path(ball)), pair.map(|ball| self.balls.mode(ball).cloned()));
        for (&(ball, position, velocity), slide) in launches.iter().zip(slides) {
            let position = self.in_box(position);
            match slide {
                Some((acceleration, length)) => {
                    let path = Path { start: now, end: now.after(length), position, velocity, acceleration };
                    self.balls.constrain(ball, &path, MotionMode::Sliding { length });
                }
                None => self.balls.launch(ball, now, position, velocity),
            }
        }
        let are_parting = parting_speed > 0.0 && self.stay_apart(pair, parting_speed);
        if !dispatch!(Level::new(), simd => self.predict_if_alone(simd, now, launches, are_parting)) {
            for ((ball, path), mode) in pair.into_iter().zip(before).zip(modes) {
                match mode {
                    Some(mode) => self.balls.constrain(ball, &path, mode),
                    None => self.balls.launch(ball, path.start, path.position, path.velocity),
                }
            }
            return false;
        }
        self.close_paths(now, launches, &before);
        true
    }

    /// Whether two sliding balls that move apart at `speed` cannot meet again before one of them gets a new prediction.
    /// The faster ball has at least half that speed, so it stops or leaves its cell within a time of 4 × the cell's
    /// diagonal / `speed`.
    #[inline(always)]
    fn stay_apart(&self, pair: [usize; 2], speed: f64) -> bool {
        let paths = pair.map(|ball| self.balls.path(ball));
        let [low, high] = self.grid.bounds(pair[0], paths[0].position);
        let [others_low, others_high] = self.grid.bounds(pair[1], paths[1].position);
        let diagonal = (high - low).max(others_high - others_low).length();
        // A ball with an applied force does not stop and can turn back in its cell, so allow 10 diagonals, not 4.
        let factor = if self.balls.applied.is_empty() { 2.0 } else { 5.0 };
        speed * speed > factor * paths[0].acceleration.distance(paths[1].acceleration) * diagonal
    }

    #[inline(always)]
    fn in_box(&self, position: DVec2) -> DVec2 {
        if self.predictor.space.is_periodic() {
            self.predictor.space.unslid().wrap(position)
        } else {
            position
        }
    }

    /// Predicts two free balls that move apart, by the quickest way. Returns false if that way is not open, or if either
    /// ball may touch a third body.
    #[inline(always)]
    fn predict_parting<S: Simd>(&mut self, simd: S, pair: [usize; 2], now: Time) -> bool {
        if self.balls.are_loose_paths_straight()
            && let Some([first, second]) =
                self.predictor.predict_parting(simd, (&self.balls, &self.grid), pair, now)
            && first.near + second.near == 0
        {
            self.file(&first);
            self.file(&second);
            return true;
        }
        false
    }

    #[inline(always)]
    fn predict_if_alone<S: Simd>(
        &mut self,
        simd: S,
        now: Time,
        launches: &[Launch],
        are_parting: bool,
    ) -> bool {
        let (first, last) = (launches[0].0, launches[launches.len() - 1].0);
        let [first_parts, last_parts] = if are_parting { [last, first] } else { [first, last] };
        let is_crowded = |near: u32| near > u32::from(!are_parting);
        if is_crowded(self.predict_with(simd, [first, first_parts], now)) && self.touches_two(first, now) {
            return false;
        }
        first == last
            || !(is_crowded(self.predict_with(simd, [last, last_parts], now)) && self.touches_two(last, now))
    }

    #[cold]
    fn touches_two(&mut self, ball: usize, now: Time) -> bool {
        let mut touching = Vec::new();
        self.touching(ball, now, &mut touching);
        touching.len() > 1
    }

    /// Adds the balls' old paths, `before`, to the kinetic integral.
    #[inline(always)]
    fn close_paths(&mut self, now: Time, launches: &[Launch], before: &[Path; 2]) {
        let mut moments = self.close_path(now, launches[0], &before[0]);
        if let [_, second] = *launches {
            moments += self.close_path(now, second, &before[1]);
        }
        self.balls.kinetic_integral.add(moments.extend(0.0).into());
    }

    /// Records the end of a ball's old `path`, and returns that path's contribution to the kinetic integral.
    #[inline(always)]
    fn close_path(&mut self, now: Time, (ball, end, _): Launch, path: &Path) -> DVec3 {
        if let Some(log) = &mut self.log
            && !path.stays_inside(log.interior, now)
        {
            log.paths.push(EndedPath::of(&self.balls, ball, path));
        }
        if !self.predictor.detectors.is_empty() {
            self.count_crossings(ball, path, now, end);
        }
        if self.predictor.space.is_periodic() {
            self.wrap(ball, end);
        }
        self.balls.moments(ball, path, now)
    }
}
