//! Springs, each with a damper beside it. A spring has no mass, joins centres, and touches nothing.

use glam::DVec2;

use super::joints::JointEnd;
use crate::geometry::Space;

/// For its rate, a spring counts as no shorter than this share of its own length, or of its ball. Otherwise ends that are about to pass
/// through each other would need ever shorter intervals.
const SHORTEST_SPAN: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpringLaw {
    /// The length at which the spring has no tension, in metres.
    pub length: f64,
    /// In N/m.
    pub stiffness: f64,
    /// In N s/m.
    pub damping: f64,
}

/// The pull of a spring on its ball, in newtons. The far end gets the opposite.
#[derive(Clone, Copy, Debug)]
pub struct SpringForce {
    pub elastic: DVec2,
    pub damping: DVec2,
}

impl SpringLaw {
    /// The potential energy when the ends are `distance` apart.
    pub fn energy(&self, distance: f64) -> f64 {
        0.5 * self.stiffness * (distance - self.length) * (distance - self.length)
    }

    /// The constant force that does the spring's work while the line from its ball to its far end changes `from` one
    /// vector `to` another, at the mean `velocity`. If the two are the same, it is the force at that instant.
    #[inline(always)]
    pub fn mean_force(&self, [from, to]: [DVec2; 2], velocity: DVec2) -> SpringForce {
        // The product of `along` and the change of the line is exactly the change of the line's length.
        let lengths = from.length() + to.length();
        let along = if lengths > 0.0 { (from + to) * (1.0 / lengths) } else { DVec2::ZERO };
        SpringForce {
            elastic: along * (self.stiffness * (0.5 * lengths - self.length)),
            damping: along * (self.damping * along.dot(velocity)),
        }
    }

    /// The stiffness in the stiffest direction. A spring that is squeezed very short is stiffer across than along.
    pub fn greatest_stiffness(&self, distance: f64) -> f64 {
        self.stiffness * (self.length / distance.max(SHORTEST_SPAN * self.length) - 1.0).max(1.0)
    }

    /// How fast the spring can turn, in rad/s. That does not matter for a spring of no length, whose force is linear.
    /// `radius` is its ball's.
    pub fn turning_rate(&self, distance: f64, speed: f64, radius: f64) -> f64 {
        let is_linear = self.length * self.stiffness == 0.0 && self.damping == 0.0;
        if is_linear { 0.0 } else { speed / distance.max(SHORTEST_SPAN * self.length.max(radius)) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Spring {
    pub ball: usize,
    pub far_end: JointEnd,
    pub law: SpringLaw,
}

impl Spring {
    /// The ball at the other end from `ball`, if there is one.
    pub fn partner_of(&self, ball: usize) -> Option<usize> {
        self.far_end.ball().map(|far| self.ball + far - ball)
    }

    /// The vector from the spring's ball to its far end, the shortest way round. `position` gives a ball's centre.
    pub fn line(&self, position: impl Fn(usize) -> DVec2, space: &Space) -> DVec2 {
        let far = match self.far_end {
            JointEnd::Ball(ball) => position(ball),
            JointEnd::Anchor(point) => point,
        };
        space.offset(position(self.ball), far)
    }

    /// The one or two balls at the spring's ends.
    pub fn balls(&self) -> impl Iterator<Item = usize> + use<> {
        [self.ball].into_iter().chain(self.far_end.ball())
    }
}

/// The world's springs, each under its index in the scene.
#[derive(Clone, Debug, Default)]
pub struct Springs {
    /// `None` for a spring that has gone with one of its balls.
    all: Vec<Option<Spring>>,
    /// Each ball's springs, in order. The list grows only as far as it is used.
    by_ball: Vec<Vec<usize>>,
}

impl Springs {
    /// Whether the world has never had a spring.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<&Spring> {
        self.all.get(index)?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Spring)> {
        self.all.iter().enumerate().filter_map(|(index, spring)| Some((index, spring.as_ref()?)))
    }

    /// The springs on `ball`, each with its index.
    pub fn on(&self, ball: usize) -> impl Iterator<Item = (usize, &Spring)> {
        self.by_ball.get(ball).into_iter().flatten().filter_map(|&index| Some((index, self.get(index)?)))
    }

    #[inline]
    pub fn has(&self, ball: usize) -> bool {
        self.by_ball.get(ball).is_some_and(|springs| !springs.is_empty())
    }

    pub fn count_on(&self, ball: usize) -> usize {
        self.by_ball.get(ball).map_or(0, Vec::len)
    }

    /// The ball at the other end of the `nth` spring on `ball`, if there is one.
    pub fn partner(&self, ball: usize, nth: usize) -> Option<usize> {
        self.get(self.by_ball[ball][nth])?.partner_of(ball)
    }

    /// The balls at the other ends of the springs on `ball`.
    pub fn partners(&self, ball: usize) -> impl Iterator<Item = usize> {
        self.on(ball).filter_map(move |(_, spring)| spring.partner_of(ball))
    }

    /// Adds a spring, whose `index` must be higher than any so far.
    pub fn push(&mut self, index: usize, spring: Spring) {
        for ball in spring.balls() {
            self.by_ball.resize(self.by_ball.len().max(ball + 1), Vec::new());
            self.by_ball[ball].push(index);
        }
        self.all.resize(index, None);
        self.all.push(Some(spring));
    }

    pub fn set_law(&mut self, index: usize, law: SpringLaw) {
        self.all[index].iter_mut().for_each(|spring| spring.law = law);
    }

    pub fn remove_all_on(&mut self, ball: usize) {
        for index in self.by_ball.get(ball).cloned().unwrap_or_default() {
            for end in self.all[index].take().into_iter().flat_map(|spring| spring.balls()) {
                self.by_ball[end].retain(|&other| other != index);
            }
        }
    }
}
