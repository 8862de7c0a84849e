//! The constraint between two bodies that touch, or that may touch within a step.
//!
//! A string is the same constraint turned inside out, like a ball in a ring: its normal points away from the far
//! end, and its gap is the slack. A rod is a string that can also push. A string over pulleys has two *legs*, one from
//! each ball to its pulley, which share the slack and the tension.

use derive_more::{Add, Mul, Sub};
use glam::DVec2;

use super::balls::Balls;
use super::body::{BodyId, JointId};
use super::joints::DistanceJoint;
use super::material::Material;
use super::rigid_body::RigidBody;
use super::row::{Part, Row};
use super::rules::Rules;
use super::tolerance::GapLimits;
use super::twist::Twist;
use crate::geometry::{ContactGeometry, Time};

/// A force or an impulse on a contact's second body, by [`Part`]. The first body, a ball, gets the opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Add, Sub, Mul)]
pub struct Load {
    pub normal: f64,
    pub friction: f64,
    pub resistance: f64,
    pub rolling: f64,
}

/// The direction and the curvature of a contact, or of one leg of a string over pulleys. See [`Contact`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Leg {
    pub normal: DVec2,
    pub curvature: f64,
}

impl Leg {
    /// The vector whose product with `way` is exactly how much the gap opens when the leg's second end goes that way. It
    /// lies along the mean of the first and the last line, and is a little shorter than 1.
    pub fn mean_direction(&self, way: DVec2) -> DVec2 {
        let last = self.normal + way * self.curvature;
        (self.normal + last) / (1.0 + last.length())
    }
}

/// How the obstacle in a contact moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceMotion {
    /// The other body is not a [mover](super::Mover).
    Still,
    /// Its outline moves in a straight line, and may turn within itself as a drum's does.
    Steady,
    /// Its outline turns.
    Swept,
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The indices in the contact set of a ball, `a`, and of the body that it touches, `b`.
    pub a: usize,
    pub b: usize,
    /// The string or rod that this contact stands for. `None` for bodies that touch.
    pub joint: Option<JointId>,
    /// The unit vector from the ball towards the other body.
    pub normal: DVec2,
    pub gap: f64,
    /// The inverse of the distance between the centres. It is zero against a flat surface, and negative inside a ring.
    pub curvature: f64,
    /// For a string over pulleys, the leg from the last pulley to `b`. `normal` and `curvature` are then those of the
    /// leg from `a` to the first pulley. For any other contact it is zero.
    pub far_leg: Leg,
    /// Under shear, the velocity along x of the copy of the box in which `b` touches `a`.
    pub drift: f64,
    /// The rate at which growth closes the gap.
    pub swelling: f64,
    pub surface: SurfaceMotion,
    pub material: Material,
    pub limits: GapLimits,
    /// The latest force that was solved for, which is also the first guess for the next solve.
    pub force: Load,
    /// The total impulse that the contact has carried in this event.
    pub impulse: Load,
    /// Whether the contact has no normal speed, and so may carry force.
    pub is_closed: bool,
    /// Whether friction has just stopped the contact's slip, or has kept it from slipping.
    pub sticks: bool,
    /// Whether this is a contact with a floor that supports the ball, so that floor resistance acts.
    pub is_resisted: bool,
}

impl Contact {
    /// Creates the contact of `ball` with `other`, whose indices in the set are `a` and `b`, without machines. Returns `None` if there is
    /// no normal, because the ball's centre coincides with another ball's or lies on an obstacle.
    #[inline(always)]
    pub fn between([a, b]: [usize; 2], ball: &RigidBody, other: &RigidBody, rules: &Rules) -> Option<Self> {
        let (geometry, limits) = match other.id {
            BodyId::Surface(surface) => (
                rules.fixtures.surfaces.contact(surface, ball.position - other.position, ball.radius),
                rules.fixtures.surfaces[surface]
                    .limits(rules.scale, ball.radius + other.position.abs().element_sum()),
            ),
            _ => (
                ContactGeometry::to_disc(
                    rules.space.offset(ball.position, other.position),
                    ball.radius + other.radius,
                ),
                rules.scale.limits_between(ball.position, other.position),
            ),
        };
        let material = rules.materials.of_contact(ball.material, other.material, || rules.body(other.id));
        Self::new([a, b], geometry, limits, material)
    }

    /// Like [`Contact::between`], in a world that may have movers, shear or growth.
    #[inline(always)]
    pub fn among_machines(
        places: [usize; 2],
        ball: &RigidBody,
        other: &RigidBody,
        rules: &Rules,
        (balls, now): (&Balls, Time),
    ) -> Option<Self> {
        let mut contact = match other.id {
            BodyId::Surface(surface) if rules.fixtures.surfaces[surface].mover.is_some() => {
                Self::with_mover(places, ball, (surface, other), rules, now)?
            }
            _ => Self::between(places, ball, other, rules)?,
        };
        contact.swelling =
            balls.relative_growth(now) * (ball.radius + if other.is_ball() { other.radius } else { 0.0 });
        if let Some(shear) = &balls.shear {
            contact.drift = -shear.speed() * rules.space.count_periods(other.position - ball.position).y;
        }
        Some(contact)
    }

    #[inline(never)]
    fn with_mover(
        places: [usize; 2],
        ball: &RigidBody,
        (surface, other): (usize, &RigidBody),
        rules: &Rules,
        now: Time,
    ) -> Option<Self> {
        let frame = rules.fixtures.surfaces.frame_of(surface, now);
        let (geometry, limits) =
            (frame.contact(surface, ball.position, ball.radius), frame.limits(surface, ball.radius));
        let material = rules.materials.of_contact(ball.material, other.material, || rules.body(other.id));
        let sweeps = frame.mover.is_some_and(|(mover, _)| mover.sweeps());
        let surface = if sweeps { SurfaceMotion::Swept } else { SurfaceMotion::Steady };
        Some(Self { surface, ..Self::new(places, geometry, limits, material)? })
    }

    /// The vector from an obstacle's `pivot` to the periodic copy of `ball` that this contact is with.
    pub fn arm_from(&self, pivot: DVec2, ball: &RigidBody, rules: &Rules) -> DVec2 {
        // Another copy of the ball may be nearer to the pivot, but no other copy of the point that it touches.
        let to_surface = self.normal * (ball.radius + self.gap);
        ball.position - pivot - rules.space.periods_in(ball.position + to_surface - pivot)
    }

    /// The rate at which shear and growth open the gap between two bodies at rest.
    #[inline(always)]
    pub fn opening_by_deformation(&self) -> f64 {
        self.drift * self.normal.x - self.swelling
    }

    /// The work that shear and growth do through this `impulse`.
    #[inline(always)]
    pub fn work_of_deformation(&self, impulse: Load) -> f64 {
        impulse.friction * self.drift * self.normal.y - impulse.normal * self.opening_by_deformation()
    }

    /// Whether only a crowd's steps can follow this contact while it lasts.
    pub fn needs_steps(&self) -> bool {
        self.swelling != 0.0 || self.drift != 0.0 || self.surface == SurfaceMotion::Swept
    }

    /// Creates the contact for a string or a rod, as seen from its end at `ball`. That end and the other have the indices
    /// `places` in the set, and the positions `from` and `to`. Returns `None` if a leg has no length.
    pub fn along(
        (id, joint, ball): (JointId, &DistanceJoint, usize),
        places: [usize; 2],
        [from, to]: [DVec2; 2],
        rules: &Rules,
    ) -> Option<Self> {
        let leg = |from: DVec2, to: DVec2, length: f64| {
            let ContactGeometry { normal, gap, curvature } =
                ContactGeometry::to_disc(rules.space.offset(from, to), length);
            ContactGeometry { normal: -normal, gap: -gap, curvature: -curvature }
        };
        let (material, limits) = (Material::smooth(joint.restitution), joint.limits([from, to], rules.scale));
        let Some([first, last]) = joint.pulleys_from(ball) else {
            return Some(Self {
                joint: Some(id),
                ..Self::new(places, leg(from, to, joint.length), limits, material)?
            });
        };
        let ContactGeometry { normal, gap, curvature } = leg(last, to, joint.length);
        let contact = Self::new(places, leg(from, first, gap), limits, material)?;
        (!normal.x.is_nan()).then_some(Self {
            joint: Some(id),
            far_leg: Leg { normal, curvature },
            ..contact
        })
    }

    #[inline(always)]
    fn new(
        [a, b]: [usize; 2],
        geometry: ContactGeometry,
        limits: GapLimits,
        material: Material,
    ) -> Option<Self> {
        let ContactGeometry { normal, gap, curvature } = geometry;
        let (force, impulse) = Default::default();
        let contact = Self {
            a,
            b,
            joint: None,
            normal,
            gap,
            curvature,
            far_leg: Leg::default(),
            drift: 0.0,
            swelling: 0.0,
            surface: SurfaceMotion::Still,
            material,
            limits,
            force,
            impulse,
            is_closed: false,
            sticks: false,
            is_resisted: false,
        };
        (!normal.x.is_nan()).then_some(contact)
    }

    #[inline(always)]
    pub fn is_rod(&self) -> bool {
        self.joint.is_some_and(JointId::is_rod)
    }

    #[inline(always)]
    pub fn has_pulleys(&self) -> bool {
        self.far_leg.curvature != 0.0
    }

    /// Whether this is a rod, or a string without pulleys, which lies along the line between its ends.
    pub fn is_straight_joint(&self) -> bool {
        self.joint.is_some() && !self.has_pulleys()
    }

    /// Each leg, with the velocity, acceleration or shift in `x` of its second end relative to its first. Any contact
    /// but a string over pulleys is one leg.
    #[inline(always)]
    pub fn legs(&self, x: &[Twist]) -> impl Iterator<Item = (Leg, DVec2)> + use<> {
        let near = (Leg { normal: self.normal, curvature: self.curvature }, self.relative(x));
        [near].into_iter().chain(self.has_pulleys().then(|| (self.far_leg, x[self.b].linear)))
    }

    /// Returns this contact with each leg replaced. `change` also gets that leg's part of `x`, as in [`Contact::legs`].
    #[inline(always)]
    pub fn with_legs<const N: usize>(
        &self,
        x: [&[Twist]; N],
        mut change: impl FnMut(Leg, [DVec2; N]) -> Leg,
    ) -> Self {
        let near = Leg { normal: self.normal, curvature: self.curvature };
        let Leg { normal, curvature } = change(near, x.map(|x| self.relative(x)));
        let far_leg =
            if self.has_pulleys() { change(self.far_leg, x.map(|x| x[self.b].linear)) } else { self.far_leg };
        Self { normal, curvature, far_leg, ..*self }
    }

    /// The indices in the set of the contact's two bodies, the lower first.
    pub fn ends(&self) -> [usize; 2] {
        [self.a.min(self.b), self.a.max(self.b)]
    }

    /// Whether the contact carries a force that keeps it closed. A rod always counts as loaded.
    pub fn is_loaded(&self) -> bool {
        self.force.normal > 0.0 || self.is_rod()
    }

    /// How far a gap, or its rate of change, violates the contact: `-gap`, or `|gap|` for a rod, which cannot stretch.
    #[inline(always)]
    pub fn violation(&self, gap: f64) -> f64 {
        if self.is_rod() { gap.abs() } else { -gap }
    }

    /// The force or impulse that `load` takes from the ball, as a vector.
    pub fn vector(&self, load: Load) -> DVec2 {
        self.normal * load.normal + self.normal.perp() * (load.friction + load.resistance)
    }

    /// The force or impulse that `load` puts on the other body. Only pulleys make it differ from [`Contact::vector`].
    pub fn far_vector(&self, load: Load) -> DVec2 {
        if self.has_pulleys() { self.far_leg.normal * load.normal } else { self.vector(load) }
    }

    /// The difference between the direction in which the contact pushes its second body, and its `normal`.
    #[inline(always)]
    pub fn bend(&self) -> DVec2 {
        if self.has_pulleys() { self.far_leg.normal - self.normal } else { DVec2::ZERO }
    }

    /// The work that the impulse `load` puts into the world, when the other body is a `side` with this `velocity`. For
    /// a piston only the work of its belt counts, since the piston's own energy is part of the world's.
    pub fn work(&self, load: Load, side: &RigidBody, velocity: Twist) -> f64 {
        load.friction * velocity.rim
            - if side.is_movable() { 0.0 } else { self.vector(load).dot(velocity.linear) }
    }

    /// The other body's linear velocity, acceleration or shift in `x`, minus the ball's. On a string over pulleys,
    /// the first pulley stands for the other body.
    #[inline(always)]
    pub fn relative(&self, x: &[Twist]) -> DVec2 {
        if self.has_pulleys() { -x[self.a].linear } else { x[self.b].linear - x[self.a].linear }
    }

    /// The rate at which the gap opens, which the formulas call u.
    #[inline(always)]
    pub fn normal_speed(&self, velocities: &[Twist]) -> f64 {
        self.opening_by(velocities) + self.opening_by_deformation()
    }

    /// [`Contact::opening`] for the bodies' accelerations or shifts in `x`.
    #[inline(always)]
    pub fn opening_by(&self, x: &[Twist]) -> f64 {
        self.opening(x[self.a].linear, x[self.b].linear)
    }

    /// How much the gap opens, to first order, when the ball moves by `own` and the other body by `others`.
    #[inline(always)]
    pub fn opening(&self, own: DVec2, others: DVec2) -> f64 {
        if self.has_pulleys() {
            self.far_leg.normal.dot(others) - self.normal.dot(own)
        } else {
            self.normal.dot(others - own)
        }
    }

    /// The largest part of `x` that lies across a leg, and so turns it.
    pub fn fastest_across(&self, x: &[Twist]) -> f64 {
        self.legs(x).map(|(leg, relative)| leg.normal.perp_dot(relative).abs()).fold(0.0, f64::max)
    }

    /// The part of the gap's second derivative that comes from the turning of the normal: vt²/L.
    pub fn opening_by_turning(&self, velocities: &[Twist]) -> f64 {
        let of_leg = |(leg, velocity): (Leg, DVec2)| {
            let across = leg.normal.perp_dot(velocity);
            across * across * leg.curvature
        };
        self.legs(velocities).map(of_leg).sum()
    }

    /// The rate at which the other body's surface slides past the ball's, along the normal turned anticlockwise.
    pub fn slip(&self, velocities: &[Twist]) -> f64 {
        -self.friction_row(0).shortfall(velocities)
    }

    pub fn is_too_deep(&self) -> bool {
        self.violation(self.gap) > self.limits.removal_depth()
    }

    /// The row that keeps the bodies' velocities from approaching. `index` is the contact's index. Only a rod's row can pull.
    #[inline(always)]
    pub fn normal_row(&self, index: usize) -> Row {
        let source = (index, Part::Normal);
        let target = 0.0 - self.opening_by_deformation();
        let row = Row { source, target, bend: self.bend(), ..Row::pushing([self.a, self.b], self.normal) };
        if self.is_rod() { row.pulling_up_to(f64::INFINITY) } else { row }
    }

    /// The row that keeps the contact from slipping, within Coulomb's bound. It must come straight after the normal
    /// row.
    #[inline(always)]
    pub fn friction_row(&self, index: usize) -> Row {
        Row {
            direction: self.normal.perp(),
            target: self.drift * self.normal.y + 0.0,
            levers: [1.0; 2],
            range: [-self.material.friction, self.material.friction],
            follows_load: true,
            source: (index, Part::Friction),
            ..self.normal_row(index)
        }
    }

    /// Applies the friction impulse in an impact of just two `bodies`. The normal impulse must be known already.
    #[inline(always)]
    pub fn apply_friction(&mut self, bodies: &[RigidBody; 2], velocities: &mut [Twist; 2]) {
        let row = self.friction_row(0);
        let [_, limit] = row.bounds(self.impulse.normal);
        if limit > 0.0 {
            let impulse = (row.shortfall(velocities) / row.inverse_mass(bodies)).min(limit).max(-limit);
            row.apply(impulse, bodies, velocities);
            (self.impulse.friction, self.sticks) = (impulse, impulse.abs() < limit);
        }
    }
}

impl Load {
    pub fn part(&mut self, part: Part) -> &mut f64 {
        match part {
            Part::Normal => &mut self.normal,
            Part::Friction => &mut self.friction,
            Part::Resistance => &mut self.resistance,
            Part::Rolling => &mut self.rolling,
        }
    }

    /// Returns this load without its normal part. Only the remaining parts dissipate energy in a lasting contact.
    pub fn tangential(self) -> Self {
        Self { normal: 0.0, ..self }
    }
}
