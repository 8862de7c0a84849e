use std::cmp::Ordering;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f64x2};

use crate::geometry::Time;
use crate::model::{Balls, BodyId};

/// What happens to a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Meets(BodyId),
    /// The ball's path ends, and its contacts must be solved again.
    PathEnds,
    /// The ball's centre crosses a gate or enters a sink.
    Passes,
    /// The ball may have moved to another cell of the grid, and needs a new prediction. No path changes.
    LeavesCell,
}

const FIRST_SURFACE: u32 = 1 << 31;
/// This bit is set in the `ball` field of an [estimate](Event::estimate).
const ESTIMATE: u32 = 1 << 31;
const PASSES: u32 = u32::MAX - 2;
const PATH_ENDS: u32 = u32::MAX - 1;
const LEAVES_CELL: u32 = u32::MAX;

/// The next thing predicted for one ball.
///
/// Events sort by time and then by their bodies, whichever of a pair made the prediction. So the order of impacts
/// follows from the paths alone, and not from the grid or from the moment of a snapshot.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Event {
    pub time: Time,
    ball: u32,
    /// The other ball's handle, or one of the codes above.
    other: u32,
    /// The versions of the two paths that the prediction used.
    pub version: u32,
    pub other_version: u32,
}

impl Event {
    pub fn new(time: Time, ball: usize, cause: Cause) -> Self {
        let other = match cause {
            Cause::Meets(BodyId::Ball(other)) => other as u32,
            Cause::Meets(BodyId::Surface(surface)) => FIRST_SURFACE + surface as u32,
            Cause::PathEnds | Cause::Meets(BodyId::Joint(_)) => PATH_ENDS,
            Cause::Passes => PASSES,
            Cause::LeavesCell => LEAVES_CELL,
        };
        Self { time, ball: ball as u32, other, version: 0, other_version: 0 }
    }

    /// Returns this event, stamped with the current versions of its balls' paths.
    #[inline(always)]
    pub fn for_present_paths(self, balls: &Balls) -> Self {
        let [ball, other] = self.pair();
        Self { version: balls.version(ball), other_version: balls.version(other), ..self }
    }

    /// Turns this event into an *estimate*, if the ball may meet `other` before the event. `first` is a lower bound on
    /// the time of that meeting, and `second` on the time of anything else that can happen to the ball. The exact time
    /// is computed only if both balls still have their paths when the estimate is due, and most do not.
    ///
    /// The second bound is stored in the low part of the time, which an estimate does not need.
    #[inline(always)]
    pub fn estimate<S: Simd>(&mut self, simd: S, other: u32, [first, second]: [f64; 2]) {
        // Select with SIMD. For plain floats the compiler would emit a branch, which no processor could predict.
        let (own, bounds) =
            (f64x2::splat(simd, self.time.seconds()), f64x2::simd_from(simd, [first, second]));
        let is_earlier = f64x2::splat(simd, first).simd_le(own);
        let bounds = bounds.min(own * f64x2::simd_from(simd, [1.0, 1.0 - f64::EPSILON]));
        self.time =
            Time::from_parts(is_earlier.select(bounds, f64x2::simd_from(simd, self.time.parts())).into());
        let is_earlier = is_earlier.to_bitmask() != 0;
        self.other = select_unpredictable(is_earlier, other, self.other);
        self.ball |= select_unpredictable(is_earlier, ESTIMATE, 0);
    }

    /// Returns the two lower bounds on time, if this is an estimate.
    #[inline(always)]
    pub fn bounds(&self) -> Option<[Time; 2]> {
        let [first, second] = self.time.parts();
        (self.ball & ESTIMATE != 0).then(|| [Time::from_seconds(first), Time::from_seconds(second)])
    }

    /// Converts an estimate into an ordinary meeting at the exact `time`.
    #[inline(always)]
    pub fn made_exact(self, time: Time) -> Self {
        Self { time, ball: self.ball & !ESTIMATE, ..self }
    }

    pub fn ball(&self) -> usize {
        (self.ball & !ESTIMATE) as usize
    }

    /// Returns the ball that this event was predicted for, and the other body if that is a ball too.
    pub fn balls(&self) -> impl Iterator<Item = usize> + use<> {
        [self.ball, self.other].into_iter().filter(|&ball| ball < FIRST_SURFACE).map(|ball| ball as usize)
    }

    /// The two balls of the event. If there is only one, it is given twice.
    pub fn pair(&self) -> [usize; 2] {
        [self.ball(), select_unpredictable(self.other < FIRST_SURFACE, self.other as usize, self.ball())]
    }

    pub fn cause(&self) -> Cause {
        match self.other {
            LEAVES_CELL => Cause::LeavesCell,
            PATH_ENDS => Cause::PathEnds,
            PASSES => Cause::Passes,
            code @ FIRST_SURFACE.. => Cause::Meets(BodyId::Surface((code - FIRST_SURFACE) as usize)),
            other => Cause::Meets(BodyId::Ball(other as usize)),
        }
    }

    /// Replaces this event by `other`, an event of the same ball, if that comes first. It works field by field and
    /// without a branch, so that the event can stay in registers.
    #[inline(always)]
    pub fn bring_forward(&mut self, other: Self) {
        let mut is_earlier = other.time.seconds() < self.time.seconds();
        if other.time.seconds() == self.time.seconds() {
            is_earlier = (other.time, other.bodies()) < (self.time, self.bodies());
        }
        self.time = Time::either(is_earlier, other.time, self.time);
        self.other = select_unpredictable(is_earlier, other.other, self.other);
    }

    /// Returns this event with its two bodies ordered so that the lower handle is first.
    pub fn canonical(self) -> Self {
        let (ball, other) = self.bodies();
        Self { ball, other, ..self }
    }

    #[inline(always)]
    fn bodies(self) -> (u32, u32) {
        (self.ball.min(self.other), self.ball.max(self.other))
    }
}

impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.time.partial_cmp(&other.time) {
            Some(Ordering::Equal) | None => self.bodies().cmp(&other.bodies()),
            Some(order) => order,
        }
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Event {}
