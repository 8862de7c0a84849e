//! The forces that vary as balls move: springs, attractors and drag.
//!
//! Over an interval or a step, their mean is part of each ball's [field](RigidBody::field). So the solvers treat them as
//! they treat gravity. The mean is the constant force that does the same work on the way, which keeps the energy.

use glam::DVec2;

use super::attractor::Attractor;
use super::balls::Balls;
use super::drag::Drag;
use super::joints::JointEnd;
use super::rigid_body::RigidBody;
use super::rules::Rules;
use super::springs::{SpringForce, SpringLaw};
use super::twist::Twist;
use crate::geometry::{Space, Time, descent_time};

/// A ball can miss its point of balance by this share of its coordinates. It allows for errors that add up over many
/// lightly damped swings.
const ROUNDING_OF_BALANCE: f64 = 256.0 * f64::EPSILON;

/// What the forces need to know of one body of a contact set. It is all zero for a body that they do not move.
#[derive(Clone, Copy, Debug, Default)]
struct Mover {
    position: DVec2,
    radius: f64,
    mass: f64,
    inverse_mass: f64,
    /// The acceleration from gravity and an applied force.
    steady_field: DVec2,
    drag: Drag,
}

/// A spring with at least one end in the set.
#[derive(Clone, Copy, Debug)]
struct SetSpring {
    /// The places of its ends among the movers. An end that stands still has the last place.
    ends: [usize; 2],
    /// The position of the second end, if that stands still.
    fixed_end: DVec2,
    /// Whether the second end is a ball, held or not.
    joins_balls: bool,
    law: SpringLaw,
}

/// The accelerations that the varying forces give one body.
#[derive(Clone, Copy, Debug, Default)]
pub struct VaryingField {
    /// From springs and attractors, which have potential energy.
    pub conservative: DVec2,
    /// From drag and dampers, which turn energy into heat.
    pub damping: DVec2,
}

/// The varying forces on the bodies of one contact set.
#[derive(Clone, Debug)]
pub struct VaryingForces {
    /// An entry for each of the set's own bodies, and a last one that stands for everything fixed.
    movers: Vec<Mover>,
    springs: Vec<SetSpring>,
    attractors: Vec<Attractor>,
    space: Space,
    /// The part of each body's field that these forces make up at present.
    pub fields: Vec<VaryingField>,
}

impl VaryingForces {
    /// Finds the forces on those of the `handles` that `is_moved` accepts by their place, or `None` if there are none.
    /// `bodies` starts with their bodies. A spring's end that is not among them stands still.
    pub fn among(
        handles: &[usize],
        bodies: &[RigidBody],
        (balls, rules, now): (&Balls, &Rules, Time),
        is_moved: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let moved = || (0..handles.len()).filter(|&place| bodies[place].is_ball() && is_moved(place));
        if !moved().any(|place| balls.feels_varying_force(handles[place], &rules.forces)) {
            return None;
        }
        let (fixed, mut springs) = (handles.len(), Vec::new());
        let mut movers = vec![Mover::default(); fixed + 1];
        let mut places: Vec<(usize, usize)> = Vec::new();
        for place in moved() {
            let (ball, RigidBody { position, radius, mass, .. }) = (handles[place], bodies[place]);
            let (steady_field, drag) = (balls.field(ball), balls.drags.on(ball, rules.forces.drag));
            movers[place] = Mover { position, radius, mass, inverse_mass: 1.0 / mass, steady_field, drag };
            if balls.joints.springs.has(ball) {
                places.push((ball, place));
            }
        }
        places.sort_unstable();
        let place_of =
            |ball: usize| Some(places[places.binary_search_by_key(&ball, |&(ball, _)| ball).ok()?].1);
        for &(ball, place) in &places {
            for (_, spring) in balls.joints.springs.on(ball) {
                let (far, fixed_end) = match (spring.partner_of(ball), spring.far_end) {
                    (None, JointEnd::Anchor(point)) => (fixed, point),
                    (partner, _) => {
                        let partner = partner.expect("the spring has a ball at each end");
                        place_of(partner)
                            .map_or_else(|| (fixed, balls.path(partner).at(now).0), |far| (far, DVec2::ZERO))
                    }
                };
                // A spring between two movers is listed once, from its own ball.
                if far == fixed || spring.ball == ball {
                    let joins_balls = spring.far_end.ball().is_some();
                    springs.push(SetSpring { ends: [place, far], fixed_end, joins_balls, law: spring.law });
                }
            }
        }
        let (attractors, fields) =
            (rules.forces.attractors.to_vec(), vec![VaryingField::default(); fixed + 1]);
        Some(Self { movers, springs, attractors, space: rules.space, fields })
    }

    /// Reads the movers' positions from `bodies` again. Every way is measured from these.
    pub fn measure(&mut self, bodies: &[RigidBody]) {
        let own = self.movers.len() - 1;
        self.movers[..own].iter_mut().zip(bodies).for_each(|(mover, body)| mover.position = body.position);
    }

    /// The number of entries in the lists of ways, velocities and fields: the set's own bodies, and one that stays zero.
    pub fn places(&self) -> usize {
        self.movers.len()
    }

    /// The acceleration that gravity and an applied force give a mover. `None` for any other body.
    pub fn steady_field(&self, place: usize) -> Option<DVec2> {
        self.movers.get(place).filter(|mover| mover.mass > 0.0).map(|mover| mover.steady_field)
    }

    /// Whether any drag or damper acts.
    pub fn is_damped(&self) -> bool {
        self.movers.iter().any(|mover| !mover.drag.is_zero())
            || self.springs.iter().any(|spring| spring.law.damping > 0.0)
    }

    /// Whether drag is the only one of these forces, so that they stay the same at a steady velocity.
    pub fn is_only_drag(&self) -> bool {
        self.springs.is_empty() && self.attractors.is_empty()
    }

    pub fn has_springs(&self) -> bool {
        !self.springs.is_empty()
    }

    /// The places of the two balls of each spring that has both in the set.
    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.springs.iter().map(|spring| spring.ends).filter(|ends| ends[1] + 1 < self.movers.len())
    }

    /// Fills `fields` with the accelerations at the instant when the movers have gone their `ways`.
    pub fn at_instant(&self, ways: &[DVec2], velocities: &[DVec2], fields: &mut [VaryingField]) {
        self.sum_forces(|place| [ways[place]; 2], velocities, fields);
    }

    /// Returns the mean accelerations while the movers go their `ways`, at these mean `velocities`.
    pub fn along(&self, ways: &[DVec2], velocities: &[DVec2]) -> Vec<VaryingField> {
        let mut fields = vec![VaryingField::default(); self.places()];
        self.sum_forces(|place| [DVec2::ZERO, ways[place]], velocities, &mut fields);
        fields
    }

    /// `ways` gives a mover's shift from its measured position, at the start and at the end of the time in question.
    #[inline(always)]
    fn sum_forces(
        &self,
        ways: impl Fn(usize) -> [DVec2; 2],
        velocities: &[DVec2],
        fields: &mut [VaryingField],
    ) {
        for (place, (mover, field)) in self.movers.iter().zip(fields.iter_mut()).enumerate() {
            let damping = mover.drag.force(velocities[place]) * mover.inverse_mass;
            *field = VaryingField { conservative: DVec2::ZERO, damping };
            for attractor in self.attractors.iter().filter(|_| mover.mass > 0.0) {
                let ends = ways(place).map(|way| (mover.position - attractor.position) + way);
                field.conservative += attractor.mean_acceleration(ends, mover.radius);
            }
        }
        for spring @ &SetSpring { ends: [a, b], .. } in &self.springs {
            let (near, far) = (ways(a), ways(b));
            let lines = [self.line(spring, far[0] - near[0]), self.line(spring, far[1] - near[1])];
            let SpringForce { elastic, damping } =
                spring.law.mean_force(lines, velocities[b] - velocities[a]);
            for (place, share) in [(a, self.movers[a].inverse_mass), (b, -self.movers[b].inverse_mass)] {
                fields[place].conservative += elastic * share;
                fields[place].damping += damping * share;
            }
        }
    }

    /// The vector from a spring's first end to its second, after the second has moved by `way` relative to the first.
    #[inline(always)]
    fn line(&self, spring: &SetSpring, way: DVec2) -> DVec2 {
        let [near, far] = spring.ends.map(|place| self.movers[place].position);
        let line = ((far + spring.fixed_end) - near) + way;
        if self.space.is_periodic() { line - self.space.periods_in(line) } else { line }
    }

    /// The work of the accelerations `field` on the movers, as each goes its `way`.
    pub fn work(&self, field: impl Fn(usize) -> DVec2, way: impl Fn(usize) -> DVec2) -> f64 {
        let movers = self.movers.iter().enumerate().filter(|(_, mover)| mover.mass > 0.0);
        movers.map(|(place, mover)| mover.mass * field(place).dot(way(place))).sum()
    }

    /// Calls `visit` with each spring's line, the force on its far end, and whether that end is a ball.
    pub fn visit_springs(&self, velocities: &[Twist], mut visit: impl FnMut(DVec2, DVec2, bool)) {
        for spring in &self.springs {
            let line = self.line(spring, DVec2::ZERO);
            let force = spring.law.mean_force([line; 2], self.parting(spring, velocities));
            visit(line, -(force.elastic + force.damping), spring.joins_balls);
        }
    }

    /// The velocity of a spring's second end relative to its first.
    fn parting(&self, spring: &SetSpring, velocities: &[Twist]) -> DVec2 {
        let velocity =
            |place: usize| if place + 1 < self.places() { velocities[place].linear } else { DVec2::ZERO };
        velocity(spring.ends[1]) - velocity(spring.ends[0])
    }

    /// The time that springs need to get past a jump of their force that they are within `reach` of, or zero. The force
    /// jumps where the ends pass through each other, and where the shortest way round a periodic box changes.
    pub fn time_to_pass_jumps(&self, velocities: &[Twist], reach: f64) -> f64 {
        let mut longest = 0.0f64;
        for spring in &self.springs {
            let (line, velocity) = (self.line(spring, DVec2::ZERO), self.parting(spring, velocities));
            let is_halfway =
                (0.5 * self.space.period - line.abs()).cmple(DVec2::splat(reach)) & self.space.wraps();
            if line.length() <= reach || is_halfway.any() {
                let force = spring.law.stiffness * (line.length() - spring.law.length).abs();
                let pull = force * self.movers[spring.ends[0]].inverse_mass;
                let speed = if is_halfway.any() {
                    DVec2::select(is_halfway, velocity, DVec2::ZERO)
                } else {
                    velocity
                };
                let time = descent_time(2.0 * reach, -speed.length(), -pull);
                longest = if time.is_finite() { longest.max(time) } else { longest };
            }
        }
        longest
    }

    /// Measures how strong the forces are and how fast they change, while the movers have these `velocities`.
    pub fn scales(&self, velocities: &[Twist]) -> ForceScales {
        // For each mover: the sum of the sizes of its forces, and the sums of its springs' constants.
        let mut sums = vec![(0.0, 0.0, 0.0); self.places()];
        let mut scales = ForceScales::default();
        for spring @ SetSpring { ends, law, .. } in &self.springs {
            let (line, velocity) = (self.line(spring, DVec2::ZERO), self.parting(spring, velocities));
            let (distance, speed) = (line.length(), velocity.length());
            // Two ends that both move swing faster than one, by Gershgorin's bound at most √2 times.
            let moving_ends = if ends[1] + 1 < self.places() { 2.0 } else { 1.0 };
            for &end in ends {
                let (force, stiffness, damping) = &mut sums[end];
                *force += law.stiffness * (distance - law.length).abs() + law.damping * speed;
                *stiffness += moving_ends * law.greatest_stiffness(distance);
                *damping += moving_ends * law.damping;
            }
            scales.turning =
                scales.turning.max(law.turning_rate(distance, speed, self.movers[ends[0]].radius));
            scales.longest_spring = scales.longest_spring.max(distance.max(law.length));
        }
        for ((mover, velocity), (force, stiffness, damping)) in self.movers.iter().zip(velocities).zip(sums) {
            if mover.mass == 0.0 {
                continue;
            }
            let Mover { position, radius, mass, drag, .. } = *mover;
            let (speed, mut pull) = (velocity.linear.length(), force / mass);
            for attractor in &self.attractors {
                pull += attractor.mean_acceleration([position - attractor.position; 2], radius).length();
                let [orbiting, passing] = attractor.rates(position, speed, radius);
                (scales.rate, scales.turning) = (scales.rate.max(orbiting), scales.turning.max(passing));
            }
            let steady = mover.steady_field.length();
            let relaxing = drag.rate(mass, speed, steady + pull) + damping / mass;
            scales.rate = scales.rate.max((stiffness / mass).sqrt()).max(relaxing);
            pull += drag.force(velocity.linear).length() / mass;
            (scales.varying_pull, scales.pull) =
                (scales.varying_pull.max(pull), scales.pull.max(steady + pull));
            scales.reach = scales.reach.max(position.abs().max_element() + radius);
        }
        scales
    }
}

/// The sizes that set the length of an interval, and its tolerances.
#[derive(Clone, Copy, Debug, Default)]
pub struct ForceScales {
    /// A bound on every angular frequency and every rate of relaxation, per second.
    pub rate: f64,
    /// A bound on how fast any spring, or any line to an attractor, turns, in rad/s.
    pub turning: f64,
    /// The largest sum of the sizes of the accelerations on one ball, gravity included.
    pub pull: f64,
    /// The same without gravity and applied forces.
    pub varying_pull: f64,
    longest_spring: f64,
    /// The largest coordinate of any point of a ball.
    reach: f64,
}

impl ForceScales {
    /// The rounding error of the varying forces, as an acceleration, at given positions.
    pub fn noise(&self) -> f64 {
        f64::EPSILON * (self.varying_pull + self.longest_spring * self.rate * self.rate)
    }

    /// The distance from a point of balance within which the rounding of positions can keep a ball moving.
    pub fn resolution(&self) -> f64 {
        ROUNDING_OF_BALANCE * self.reach.max(self.longest_spring)
    }
}
