use std::cmp::Ordering;
use std::hint::select_unpredictable;

use crate::geometry::time::Time;
use crate::model::body::BodyId;

/// What happens to a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Meets(BodyId),
    /// Its path ends, and its contacts need a new look.
    PathEnds,
    /// It moves to another cell of the grid. This changes no path.
    LeavesCell,
}

const FIRST_SURFACE: u32 = 1 << 31;
const PATH_ENDS: u32 = u32::MAX - 1;
const LEAVES_CELL: u32 = u32::MAX;

/// The next thing predicted for one ball.
///
/// Events sort by time and then by the bodies in them, whichever of a pair made the prediction. So the
/// order of impacts follows from the paths alone, and not from the grid or from a snapshot's moment.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Event {
    pub time: Time,
    ball: u32,
    /// The other ball's index, or one of the codes above.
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
            Cause::LeavesCell => LEAVES_CELL,
        };
        Self { time, ball: ball as u32, other, version: 0, other_version: 0 }
    }

    pub fn ball(&self) -> usize {
        self.ball as usize
    }

    /// The ball whose prediction this is, and the other if it is a ball too.
    pub fn balls(&self) -> impl Iterator<Item = usize> + use<> {
        [self.ball, self.other].into_iter().filter(|&ball| ball < FIRST_SURFACE).map(|ball| ball as usize)
    }

    /// The same, with the first ball again where there is no second.
    pub fn pair(&self) -> [usize; 2] {
        [self.ball as usize, if self.other < FIRST_SURFACE { self.other } else { self.ball } as usize]
    }

    pub fn cause(&self) -> Cause {
        match self.other {
            LEAVES_CELL => Cause::LeavesCell,
            PATH_ENDS => Cause::PathEnds,
            code @ FIRST_SURFACE.. => Cause::Meets(BodyId::Surface((code - FIRST_SURFACE) as usize)),
            other => Cause::Meets(BodyId::Ball(other as usize)),
        }
    }

    /// Becomes `other`, an event of the same ball, if that comes first. It goes field by field and without
    /// a branch, so that the event can stay in registers.
    #[inline(always)]
    pub fn bring_forward(&mut self, other: Self) {
        let mut is_earlier = other.time.seconds() < self.time.seconds();
        if other.time.seconds() == self.time.seconds() {
            is_earlier = (other.time, other.bodies()) < (self.time, self.bodies());
        }
        self.time = Time::either(is_earlier, other.time, self.time);
        self.other = select_unpredictable(is_earlier, other.other, self.other);
    }

    /// The same event, told of the pair's lower index.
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
