//! Stores every ball's size, material and current path, by handle; see [`Indices`]. A [side that acts](super::sides)
//! has a handle and a path too.

mod sizes;
mod subset;

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

pub use self::sizes::Size;
pub use self::subset::FreeStates;
use super::applied::AppliedForces;
use super::body::BodyId;
use super::detectors::Tallies;
use super::drag::OwnDrags;
use super::forces::Forces;
use super::growth::Growth;
use super::indices::Indices;
use super::joints::Joints;
use super::material::{BodyMaterial, Palette};
use super::memory::{prefetch, with_huge_pages};
use super::order_free_sum::OrderFreeSum;
use super::ramp::VelocityRamp;
use super::rigid_body::RigidBody;
use super::rotation::Rotation;
use super::shear::Shear;
use super::sides::{ActingSide, ActingSides};
use super::twist::Twist;
use crate::geometry::{Path, Space, Time};

/// What decides the path of a ball that is not in free flight.
#[derive(Clone, Debug, PartialEq)]
pub enum MotionMode {
    /// The user's hand holds the ball, and no contact can move it.
    Held,
    /// The ball's path has ended, and its contacts must be solved before the clock goes on.
    Halted,
    /// The ball rests on contacts, or has a joint. `is_turning` means that its path is one short interval of a curved
    /// motion. The `partners` are solved together with it, so they are not searched for impacts.
    Supported { partners: SmallVec<[BodyId; 2]>, is_turning: bool },
    /// The ball follows a curve well clear of everything, under varying forces or in a body that spins. Its path is a long
    /// parabola that strays from the curve, so the search for impacts takes the ball to be larger by
    /// [`PADDING`](super::tolerance::PADDING).
    Padded,
    /// The ball touches nothing, but a table or an applied force gives it its own acceleration for `length` seconds.
    Sliding { length: f64 },
    /// The ball is in the crowd. Its path gives its position during the step, and [`SteppedState`] its velocity.
    Stepped(SteppedState),
    /// The ball is in a heap at rest, which goes back to the crowd when something touches it.
    Asleep,
    /// The handle belongs to a driven side, or to a piston that nothing presses on.
    Side,
    /// The ball has been removed from the world, and only its handle is left.
    Removed,
}

/// The state of a ball in the crowd, at the start of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SteppedState {
    pub velocity: DVec2,
    /// The mean acceleration over the step.
    pub acceleration: DVec2,
    /// The number of steps since another ball pushed this one. An elastic ball starts high enough to leave the crowd.
    pub idle_steps: f64,
    /// The seconds for which the ball has been nearly still.
    pub quiet_time: f64,
}

/// The data that a search for impacts reads of a ball in free flight. It fits in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Motion {
    pub position: DVec2,
    pub velocity: DVec2,
    pub start: Time,
    /// The [outer radius](Balls::outer_radius), negated unless the ball is in free flight.
    /// A vector instruction can then read both facts at once.
    pub signed_radius: f64,
    /// Counts changes of path, so that a prediction made for an earlier one is known to be stale.
    pub version: u32,
    /// How much more the ball's recent events have cost than stepping it in the crowd would have.
    pub event_cost: f32,
}

/// The parts of a path that [`Motion`] lacks, for a ball that is not in free flight.
#[derive(Clone, Debug)]
struct Constrained {
    acceleration: DVec2,
    end: Time,
    mode: MotionMode,
}

#[derive(Clone, Debug, Default)]
pub struct Balls {
    pub gravity: DVec2,
    pub applied: AppliedForces,
    pub drags: OwnDrags,
    pub indices: Indices,
    pub joints: Joints,
    pub sides: ActingSides,
    /// Both are `None` in a world that has never had them.
    pub growth: Option<Box<Growth>>,
    pub shear: Option<Shear>,
    pub tallies: Tallies,
    /// Interpolates the velocities of the crowd's balls within the current step. Airborne balls ignore it.
    pub ramp: VelocityRamp,
    /// ∫ m v⊗v dt over the paths that have ended, as xx, xy and yy.
    pub kinetic_integral: OrderFreeSum,
    /// For each ball that has crossed a periodic boundary, the whole periods by which it has been wrapped back.
    pub images: BTreeMap<usize, DVec2>,
    motions: Vec<Motion>,
    /// Each ball's mass, and the number of its material in `palette`.
    mass_and_material: Vec<(f64, u32)>,
    palette: Palette,
    /// Indexed by handle, up to the last ball that has been constrained. Each `Box` stays allocated for reuse.
    constrained: Vec<Option<Box<Constrained>>>,
    /// The acceleration of each sliding ball, by handle, and NaN for other constrained balls. The list is empty until a
    /// ball slides.
    slides: Vec<DVec2>,
    /// Indexed by handle, up to the last ball that has turned or that is not a solid sphere.
    rotations: Vec<Rotation>,
    /// The number of paths and rotations that are not still.
    moving: usize,
    held: usize,
    stepped: usize,
}

impl Balls {
    pub fn with_capacity(gravity: DVec2, count: usize) -> Self {
        let (motions, mass_and_material) = (with_huge_pages(count), with_huge_pages(count));
        Self { gravity, motions, mass_and_material, ..Self::default() }
    }

    pub fn reserve(&mut self, more: usize) {
        if self.len() + more > self.motions.capacity() {
            let mut larger = Self::with_capacity(self.gravity, self.len() + more.max(self.len()));
            larger.motions.append(&mut self.motions);
            larger.mass_and_material.append(&mut self.mass_and_material);
            (self.motions, self.mass_and_material) = (larger.motions, larger.mass_and_material);
        }
    }

    /// Adds a ball in free flight, with no material values of its own, and returns its handle.
    pub fn push(&mut self, [radius, mass]: [f64; 2], start: Time, position: DVec2, velocity: DVec2) -> usize {
        let (mut signed_radius, version, event_cost) = (radius, 0, 0.0);
        if let Some(growth) = &mut self.growth {
            growth.first_radii.push(radius / growth.present);
            signed_radius = radius / growth.present * growth.widest;
        }
        self.motions.push(Motion { start, position, velocity, signed_radius, version, event_cost });
        self.mass_and_material.push((mass, 0));
        self.moving += usize::from(!self.path(self.len() - 1).is_still());
        self.len() - 1
    }

    /// The number of handles, including those of sides and of removed balls.
    pub fn len(&self) -> usize {
        self.motions.len()
    }

    pub fn count(&self) -> usize {
        self.len() - self.indices.removed()
    }

    /// The handles of the balls, in the order of their indices.
    pub fn handles(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).filter(|&handle| self.is_present(handle))
    }

    /// Whether a handle is a ball's, and that ball has not been removed.
    #[inline(always)]
    pub fn is_present(&self, handle: usize) -> bool {
        !matches!(self.mode(handle), Some(MotionMode::Removed)) && self.is_ball(handle)
    }

    pub fn handles_with_sides(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).filter(|&ball| !matches!(self.mode(ball), Some(MotionMode::Removed)))
    }

    /// The position of a handle among [`Balls::handles_with_sides`].
    pub fn rank(&self, handle: usize) -> usize {
        self.indices.index_of(handle) + self.sides.all.iter().filter(|side| side.handle < handle).count()
    }

    /// The side that has this handle, or `None` if the handle is a ball's.
    #[inline(always)]
    pub fn side(&self, handle: usize) -> Option<&ActingSide> {
        if self.is_free(handle) { None } else { self.sides.all.iter().find(|side| side.handle == handle) }
    }

    /// Whether a handle is a ball's, and not a fixture's.
    #[inline(always)]
    pub fn is_ball(&self, handle: usize) -> bool {
        self.side(handle).is_none()
    }

    /// Turns the ball with the handle `side.handle` into that side, which follows `path`.
    pub fn make_side(&mut self, side: ActingSide, path: &Path) {
        self.constrain(side.handle, path, MotionMode::Side);
        self.indices.remove(side.handle);
        self.sides.all.push(side);
    }

    /// The handle of the fixture with this number. Returns `None` for a fixed fixture, which has no handle.
    pub fn handle_of_fixture(&self, fixture: usize) -> Option<usize> {
        self.sides.all.iter().find(|side| side.fixture == fixture).map(|side| side.handle)
    }

    /// The ball or the fixture that has this handle, as the solvers see it.
    #[inline(always)]
    pub fn body(&self, handle: usize, now: Time) -> RigidBody {
        if !self.is_ball(handle) {
            return self.fixture_body(handle, now);
        }
        let body = self.loose_body(handle, now).0;
        if self.is_held(handle) { RigidBody { inverse_mass: Twist::ZERO, ..body } } else { body }
    }

    #[cold]
    pub fn fixture_body(&self, handle: usize, now: Time) -> RigidBody {
        let side = self.side(handle).expect("the handle is a fixture's");
        RigidBody { position: self.path(handle).at(now).0, ..side.body }
    }

    /// Returns the solvers' body for a ball that is not held, and the velocity of the ball's path at `now`.
    #[inline(always)]
    pub fn loose_body(&self, ball: usize, now: Time) -> (RigidBody, DVec2) {
        let (mass, rim_mass) = (self.mass(ball), self.mass(ball) * self.inertia_at(ball, now));
        let inverse_rim_mass = if self.rotation(ball).can_turn() { 1.0 / rim_mass } else { 0.0 };
        let (position, velocity) = self.path(ball).at(now);
        let body = RigidBody {
            id: BodyId::Ball(ball),
            position,
            radius: self.radius_at(ball, now),
            material: self.material(ball),
            mass,
            rim_mass,
            inverse_mass: Twist { linear: DVec2::splat(1.0 / mass), rim: inverse_rim_mass },
            field: self.field(ball),
        };
        (body, velocity)
    }

    /// The indices of the balls among `handles`. Sides are left out.
    pub fn indices_of(&self, handles: &[usize]) -> Vec<usize> {
        handles.iter().filter(|&&ball| self.is_ball(ball)).map(|&ball| self.indices.index_of(ball)).collect()
    }

    /// Changes the acceleration of every ball in free flight. Their paths must start at the current time.
    pub fn set_gravity(&mut self, gravity: DVec2) {
        let moving_paths = |all: &Self| (0..all.len()).filter(|&ball| !all.path(ball).is_still()).count();
        self.moving -= moving_paths(self);
        self.gravity = gravity;
        self.moving += moving_paths(self);
    }

    /// Changes the mass of a ball that is halted or held.
    pub fn set_mass(&mut self, ball: usize, mass: f64) {
        self.mass_and_material[ball].0 = mass;
    }

    pub fn set_material(&mut self, ball: usize, material: BodyMaterial) {
        self.mass_and_material[ball].1 = self.palette.number_of(material);
    }

    /// Gives every ball a new material. `material` takes a ball's index.
    pub fn set_materials(&mut self, material: &dyn Fn(usize) -> BodyMaterial) {
        self.palette = Palette::default();
        self.mass_and_material.iter_mut().for_each(|(_, number)| *number = 0);
        for index in 0..self.count() {
            self.set_material(self.indices.handle_of(index), material(index));
        }
    }

    /// The smallest radius of any ball, or infinity if there are no balls.
    pub fn smallest_radius(&self) -> f64 {
        self.handles().map(|ball| self.radius(ball)).fold(f64::INFINITY, f64::min)
    }

    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    #[inline(always)]
    pub fn version(&self, ball: usize) -> u32 {
        self.motions[ball].version
    }

    /// Whether the balls grow or the box is sheared.
    #[inline(always)]
    pub fn is_deforming(&self) -> bool {
        self.growth.is_some() | self.shear.is_some()
    }

    #[inline]
    pub fn is_padded(&self, ball: usize) -> bool {
        matches!(self.mode(ball), Some(MotionMode::Padded))
    }

    pub fn mass(&self, ball: usize) -> f64 {
        self.mass_and_material[ball].0
    }

    /// The acceleration that gravity and its applied force give a ball.
    #[inline(always)]
    pub fn field(&self, ball: usize) -> DVec2 {
        self.applied.on(ball).map_or(self.gravity, |applied| applied.field(self.gravity, self.mass(ball)))
    }

    /// Whether a spring, an attractor or drag acts on `ball`. Such a ball is never in free flight.
    #[inline]
    pub fn feels_varying_force(&self, ball: usize, forces: &Forces) -> bool {
        !forces.attractors.is_empty()
            || self.joints.springs.has(ball)
            || !self.drags.on(ball, forces.drag).is_zero()
    }

    /// Whether any ball may feel a varying force. This may only be used to skip work, and must never change a result.
    #[inline]
    pub fn may_feel_varying_forces(&self, forces: &Forces) -> bool {
        !(forces.attractors.is_empty()
            && forces.drag.is_zero()
            && self.drags.is_empty()
            && self.joints.springs.is_empty())
    }

    /// Whether any ball may be [padded](MotionMode::Padded). This too may only be used to skip work.
    pub fn may_be_padded(&self, forces: &Forces) -> bool {
        self.may_feel_varying_forces(forces) || !self.joints.is_empty()
    }

    /// Returns a ball's `position` with every wrap at a periodic boundary undone.
    pub fn unwrapped(&self, ball: usize, position: DVec2, space: &Space) -> DVec2 {
        self.images.get(&ball).map_or(position, |&image| position + image * space.period)
    }

    pub fn prefetch_mass(&self, ball: usize) {
        prefetch(&self.mass_and_material[ball]);
    }

    #[inline(always)]
    pub fn material(&self, ball: usize) -> BodyMaterial {
        self.palette.get(self.mass_and_material[ball].1)
    }

    #[inline(always)]
    pub fn rotation(&self, ball: usize) -> &Rotation {
        self.rotations.get(ball).unwrap_or(&Rotation::NONE)
    }

    pub fn set_rotation(&mut self, ball: usize, rotation: Rotation) {
        if ball >= self.rotations.len() {
            if rotation.is_none() {
                return;
            }
            self.rotations.resize(ball + 1, Rotation::NONE);
        }
        self.moving += usize::from(!rotation.is_still());
        self.moving -= usize::from(!std::mem::replace(&mut self.rotations[ball], rotation).is_still());
    }

    /// Welds each of these `pairs` of touching balls, or breaks their welds if `is_welded` is false.
    pub fn set_welds(&mut self, pairs: &[[usize; 2]], is_welded: bool, space: &Space, now: Time) {
        let mut welds = std::mem::take(&mut self.joints.welds);
        welds.set(pairs, is_welded, |a, b| {
            space.count_periods(self.path(b).at(now).0 - self.path(a).at(now).0)
        });
        self.joints.welds = welds;
    }

    /// Sets a ball's rim speed and rim acceleration from `now` on. Does nothing for the handle of a side.
    pub fn turn(&mut self, ball: usize, now: Time, rim_speed: f64, rim_acceleration: f64) {
        let (rotation, radius) = (self.rotation(ball), self.radius(ball));
        // Skip an unchanged spin, since converting it to a rim speed and back could change its last bit.
        let is_unchanged =
            rotation.rate == 0.0 && rim_acceleration == 0.0 && rim_speed == rotation.spin * radius;
        if !is_unchanged && self.is_ball(ball) {
            let (spin, rate) = (rim_speed / radius, rim_acceleration / radius);
            self.set_rotation(ball, Rotation { spin, rate, ..rotation.at(now) });
        }
    }

    pub fn set_event_cost(&mut self, ball: usize, cost: f32) {
        self.motions[ball].event_cost = cost;
    }

    pub fn is_free(&self, ball: usize) -> bool {
        self.motions[ball].signed_radius > 0.0
    }

    #[inline(always)]
    pub fn is_sliding(&self, ball: usize) -> bool {
        !self.is_free(ball) && self.slides.get(ball).is_some_and(|acceleration| !acceleration.x.is_nan())
    }

    /// Whether a ball is in free flight or slides, and so has no contact and no joint.
    #[inline(always)]
    pub fn is_loose(&self, ball: usize) -> bool {
        self.is_free(ball) || self.is_sliding(ball)
    }

    #[inline(always)]
    pub fn are_loose_paths_straight(&self) -> bool {
        self.gravity == DVec2::ZERO && self.slides.is_empty() && !self.is_growing()
    }

    pub fn slides(&self) -> &[DVec2] {
        &self.slides
    }

    /// The ball's mode of motion, or `None` if it is in free flight.
    #[inline(always)]
    pub fn mode(&self, ball: usize) -> Option<&MotionMode> {
        self.constraint(ball).map(|constrained| &constrained.mode)
    }

    #[inline(always)]
    pub fn is_held(&self, ball: usize) -> bool {
        matches!(self.mode(ball), Some(MotionMode::Held))
    }

    /// Whether this is the handle of a piston that nothing presses on.
    pub fn is_free_piston(&self, handle: usize) -> bool {
        matches!(self.mode(handle), Some(MotionMode::Side))
            && self.side(handle).is_some_and(ActingSide::is_piston)
    }

    pub fn is_any_held(&self) -> bool {
        self.held > 0
    }

    pub fn are_all_stepped(&self) -> bool {
        self.stepped
            == self.count() + self.sides.all.iter().filter(|side| self.is_stepped(side.handle)).count()
    }

    pub fn is_halted(&self, ball: usize) -> bool {
        matches!(self.mode(ball), Some(MotionMode::Halted))
    }

    pub fn is_stepped(&self, ball: usize) -> bool {
        matches!(self.mode(ball), Some(MotionMode::Stepped(_)))
    }

    pub fn is_asleep(&self, ball: usize) -> bool {
        matches!(self.mode(ball), Some(MotionMode::Asleep))
    }

    #[inline(always)]
    pub fn velocity_and_spin(&self, ball: usize, now: Time) -> (DVec2, f64) {
        let (path, rotation) = (self.path(ball), self.rotation(ball));
        let Some(MotionMode::Stepped(state)) = self.mode(ball) else {
            return (path.at(now).1, rotation.at(now).spin);
        };
        let elapsed = now.since(path.start);
        let is_airborne = path.acceleration != DVec2::ZERO && !self.joints.welds.has(ball);
        let even_time = if is_airborne { elapsed } else { self.ramp.even_time(elapsed) };
        let mut velocity = state.velocity + state.acceleration * even_time;
        // A ball that nothing acts on is no part of the motion that `common` belongs to.
        if let Some(common) = self.ramp.common.filter(|_| state.acceleration != DVec2::ZERO) {
            velocity += DVec2::from(common) * (elapsed - even_time);
        }
        (velocity, rotation.spin + rotation.rate * even_time)
    }

    pub fn velocity(&self, ball: usize, now: Time) -> Twist {
        let (linear, spin) = self.velocity_and_spin(ball, now);
        Twist { linear, rim: self.side(ball).map_or(spin * self.radius_at(ball, now), |side| side.rim) }
    }

    /// The rim speed of a ball that is [loose](Balls::is_loose).
    #[inline]
    pub fn rim_speed(&self, ball: usize, now: Time) -> f64 {
        self.rotation(ball).at(now).spin * self.radius(ball)
    }

    /// A ball's acceleration. In the crowd, it is the mean over the step.
    pub fn acceleration(&self, ball: usize) -> Twist {
        let rim = self.rotation(ball).rate * self.radius(ball);
        match self.mode(ball) {
            Some(MotionMode::Stepped(state)) => Twist { linear: state.acceleration, rim },
            _ => Twist { linear: self.path(ball).acceleration, rim },
        }
    }

    /// Whether `ball` and `other` are solved together, so that no impact between them needs to be predicted.
    pub fn are_partners(&self, ball: usize, other: BodyId) -> bool {
        let lists = |ball: usize, other: BodyId| match (self.mode(ball), other) {
            (Some(MotionMode::Supported { partners, .. }), _) => partners.contains(&other),
            (Some(MotionMode::Stepped(_)), BodyId::Surface(_) | BodyId::Joint(_)) => true,
            // A step takes into account everything that was at rest before it began.
            (Some(MotionMode::Stepped(_)), BodyId::Ball(other)) => match self.mode(other) {
                None | Some(MotionMode::Halted | MotionMode::Sliding { .. } | MotionMode::Padded) => false,
                Some(MotionMode::Side) => self.side(other).is_some_and(|side| side.is_in_step),
                Some(MotionMode::Supported { .. }) => {
                    self.path(other).is_still() && self.path(other).start < self.path(ball).start
                }
                Some(_) => true,
            },
            _ => false,
        };
        let is_listed_back = |other: usize| lists(other, BodyId::Ball(ball));
        lists(ball, other)
            || other.ball().is_some_and(|other| is_listed_back(other) || self.joints.keeps_apart(ball, other))
    }

    /// The number of paths and rotations that are not still. A ball that both moves and turns counts twice.
    pub fn moving(&self) -> usize {
        self.moving
    }

    #[inline(always)]
    pub fn path(&self, ball: usize) -> Path {
        let Motion { start, position, velocity, .. } = self.motions[ball];
        let (acceleration, end) =
            self.constraint(ball).map_or((self.gravity, Time::NEVER), |it| (it.acceleration, it.end));
        Path { start, end, position, velocity, acceleration }
    }

    /// A faster [`Balls::path`] for a ball that is known to be in free flight.
    #[inline(always)]
    pub fn free_path(&self, ball: usize) -> Path {
        let Motion { start, position, velocity, .. } = self.motions[ball];
        Path::endless(start, position, velocity, self.gravity)
    }

    /// Adds a path that ends `now` to the kinetic integral. Any code that replaces a path must call this.
    #[inline(always)]
    pub fn close_path(&mut self, ball: usize, path: &Path, now: Time) {
        if !self.is_ball(ball) {
            return self.close_growth(now);
        }
        self.kinetic_integral.add(self.moments(ball, path, now).extend(0.0).into());
    }

    /// A ball's ∫ m v⊗v dt from the start of `path` to `now`. Under shear, v is relative to the flow.
    #[inline(always)]
    pub fn moments(&self, ball: usize, path: &Path, now: Time) -> DVec3 {
        let moments = match &self.shear {
            None => path.velocity_moments(now),
            Some(shear) => shear.relative_to_flow(path).velocity_moments(now),
        };
        moments * self.mass(ball)
    }

    pub fn closed_kinetic_integral(&self) -> DVec3 {
        DVec3::from_slice(&self.kinetic_integral.total())
    }

    #[cold]
    pub fn close_growth(&mut self, now: Time) {
        (self.sides.growth, self.sides.since) = (self.sides.growth_at(now, |side| self.path(side)), now);
    }

    /// The part of the kinetic integral that comes from the current paths, up to `now`.
    pub fn open_kinetic_integral(&self, now: Time) -> DVec3 {
        self.handles().map(|ball| self.moments(ball, &self.path(ball), now)).sum()
    }

    pub fn launch(&mut self, ball: usize, start: Time, position: DVec2, velocity: DVec2) {
        self.replace(ball, &Path::endless(start, position, velocity, self.gravity), 1.0);
    }

    /// A faster [`Balls::launch`] for a ball that is in free flight already.
    #[inline(always)]
    pub fn relaunch(&mut self, ball: usize, start: Time, position: DVec2, velocity: DVec2) {
        let motion = &mut self.motions[ball];
        if self.gravity == DVec2::ZERO {
            self.moving = self.moving + usize::from(velocity != DVec2::ZERO)
                - usize::from(motion.velocity != DVec2::ZERO);
        }
        (motion.start, motion.position, motion.velocity) = (start, position, velocity);
        motion.version = motion.version.wrapping_add(1);
    }

    /// Marks every prediction for a ball as stale, without changing its path.
    pub fn discard_predictions(&mut self, ball: usize) {
        self.motions[ball].version = self.motions[ball].version.wrapping_add(1);
    }

    pub fn constrain(&mut self, ball: usize, path: &Path, mode: MotionMode) {
        self.replace(ball, path, -1.0);
        self.held += usize::from(matches!(mode, MotionMode::Held));
        self.stepped += usize::from(matches!(mode, MotionMode::Stepped(_)));
        if ball >= self.constrained.len() {
            self.constrained.resize(ball + 1, None);
        }
        if matches!(mode, MotionMode::Sliding { .. }) {
            self.slides.resize(self.len(), DVec2::NAN);
            self.slides[ball] = path.acceleration;
        } else if let Some(slide) = self.slides.get_mut(ball) {
            *slide = DVec2::NAN;
        }
        let constrained = Constrained { acceleration: path.acceleration, end: path.end, mode };
        match &mut self.constrained[ball] {
            Some(old) => **old = constrained,
            unused => *unused = Some(Box::new(constrained)),
        }
    }

    #[inline(always)]
    fn constraint(&self, ball: usize) -> Option<&Constrained> {
        if self.is_free(ball) { None } else { self.constrained[ball].as_deref() }
    }

    #[inline(always)]
    fn replace(&mut self, ball: usize, path: &Path, sign: f64) {
        self.held -= usize::from(self.is_held(ball));
        self.stepped -= usize::from(self.is_stepped(ball));
        self.moving += usize::from(!path.is_still());
        self.moving -= usize::from(!self.path(ball).is_still());
        let motion = &mut self.motions[ball];
        (motion.start, motion.position, motion.velocity) = (path.start, path.position, path.velocity);
        motion.signed_radius = motion.signed_radius.copysign(sign);
        motion.version = motion.version.wrapping_add(1);
    }
}
