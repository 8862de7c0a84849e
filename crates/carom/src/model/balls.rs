use glam::DVec2;

use super::memory::{prefetch, roomy};
use super::pace::Pace;
use super::rotor::Rotor;
use crate::geometry::path::Path;
use crate::geometry::time::Time;
use crate::model::body::Other;

/// What a ball is made of.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub radius: f64,
    pub mass: f64,
    pub restitution: f64,
}

/// What keeps a ball from free flight.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    /// The hand: the ball is immovable.
    Hand,
    /// Its path has ended, and its contacts are due for a look.
    Halt,
    /// Its contacts. Those with `partners` are solved in intervals, and are not searched for impacts.
    Contacts { partners: Vec<Other> },
    /// The crowd. Its path is only the way that it takes through the step.
    Crowd(Member),
    /// A heap at rest, which goes back to the crowd when it is touched.
    Asleep,
}

/// The state of a ball in the crowd, at the start of its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub velocity: DVec2,
    /// The mean over the step.
    pub acceleration: DVec2,
    /// The force with which the floor or the table resists it.
    pub resistance: DVec2,
    /// The steps since another ball pushed it.
    pub idle: f64,
    /// The seconds for which it has been nearly still.
    pub quiet: f64,
}

impl Member {
    pub const STILL: Self = Self {
        velocity: DVec2::ZERO,
        acceleration: DVec2::ZERO,
        resistance: DVec2::ZERO,
        idle: 0.0,
        quiet: 0.0,
    };
}

/// All that a neighbour needs to know of a ball in free flight, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Motion {
    pub position: DVec2,
    pub velocity: DVec2,
    pub start: Time,
    /// Negative unless the ball is in free flight, so that a vector of radii tells both.
    pub signed_radius: f64,
    /// Counts changes of path, so that a forecast made for an earlier one is known to be stale.
    version: u32,
    /// See [`crate::crowd::heat`].
    heat: f32,
}

/// The rest of the path of a ball that is not in free flight.
#[derive(Clone, Debug)]
struct Restraint {
    acceleration: DVec2,
    end: Time,
    hold: Hold,
}

/// Every ball's material and current path.
#[derive(Clone, Debug)]
pub struct Balls {
    gravity: DVec2,
    motions: Vec<Motion>,
    mass_and_restitution: Vec<(f64, f64)>,
    /// Grows only as far as it is used, and keeps a box for the ball's next restraint.
    restraints: Vec<Option<Box<Restraint>>>,
    /// Grows only as far as a ball has friction, spin or an inertia of its own.
    rotors: Vec<Rotor>,
    /// That of every member of the crowd that is not in mid-air.
    pub pace: Pace,
    /// The paths and the rotors that are not still.
    moving: usize,
}

impl Balls {
    pub fn with_capacity(gravity: DVec2, count: usize) -> Self {
        let (motions, mass_and_restitution) = (roomy(count), roomy(count));
        Self {
            gravity,
            motions,
            mass_and_restitution,
            restraints: Vec::new(),
            rotors: Vec::new(),
            pace: Pace::default(),
            moving: 0,
        }
    }

    pub fn reserve(&mut self, more: usize) {
        if self.len() + more <= self.motions.capacity() {
            return;
        }
        let mut larger = Self::with_capacity(self.gravity, self.len() + more.max(self.len()));
        larger.motions.append(&mut self.motions);
        larger.mass_and_restitution.append(&mut self.mass_and_restitution);
        (self.motions, self.mass_and_restitution) = (larger.motions, larger.mass_and_restitution);
    }

    /// Adds a ball in free flight.
    pub fn push(&mut self, material: Material, start: Time, position: DVec2, velocity: DVec2) {
        self.motions.push(Motion {
            start,
            position,
            velocity,
            signed_radius: material.radius,
            version: 0,
            heat: 0.0,
        });
        self.mass_and_restitution.push((material.mass, material.restitution));
        self.moving += usize::from(!self.path(self.len() - 1).is_still());
    }

    pub fn remove(&mut self, ball: usize, renumber: &dyn Fn(usize) -> usize) {
        self.moving -= usize::from(!self.path(ball).is_still()) + usize::from(!self.rotor(ball).is_still());
        self.motions.remove(ball);
        self.mass_and_restitution.remove(ball);
        if ball < self.restraints.len() {
            self.restraints.remove(ball);
        }
        if ball < self.rotors.len() {
            self.rotors.remove(ball);
        }
        for restraint in self.restraints.iter_mut().flatten() {
            if let Hold::Contacts { partners } = &mut restraint.hold {
                partners.iter_mut().for_each(|other| *other = other.renumbered(renumber));
            }
        }
    }

    pub fn len(&self) -> usize {
        self.motions.len()
    }

    /// Infinite if there are no balls.
    pub fn smallest_radius(&self) -> f64 {
        (0..self.len()).map(|ball| self.radius(ball)).fold(f64::INFINITY, f64::min)
    }

    pub fn gravity(&self) -> DVec2 {
        self.gravity
    }

    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    pub fn prefetch_material(&self, ball: usize) {
        prefetch(&self.mass_and_restitution[ball]);
    }

    pub fn radius(&self, ball: usize) -> f64 {
        self.motions[ball].signed_radius.abs()
    }

    #[inline(always)]
    pub fn material(&self, ball: usize) -> Material {
        let (mass, restitution) = self.mass_and_restitution[ball];
        Material { radius: self.radius(ball), mass, restitution }
    }

    #[inline(always)]
    pub fn rotor(&self, ball: usize) -> &Rotor {
        self.rotors.get(ball).unwrap_or(&Rotor::SMOOTH)
    }

    pub fn rotors(&self) -> &[Rotor] {
        &self.rotors
    }

    pub fn set_rotor(&mut self, ball: usize, rotor: Rotor) {
        if ball >= self.rotors.len() {
            if (Rotor { start: Time::ZERO, ..rotor }) == Rotor::SMOOTH {
                return;
            }
            self.rotors.resize(ball + 1, Rotor::SMOOTH);
        }
        self.moving += usize::from(!rotor.is_still());
        self.moving -= usize::from(!std::mem::replace(&mut self.rotors[ball], rotor).is_still());
    }

    /// The speed of a ball's rim, as far as friction can feel it.
    pub fn rim_speed(&self, ball: usize, now: Time) -> f64 {
        if self.rotor(ball).friction > 0.0 { self.spin(ball, now) * self.radius(ball) } else { 0.0 }
    }

    pub fn spin(&self, ball: usize, now: Time) -> f64 {
        let rotor = self.rotor(ball);
        if self.is_stepped(ball) {
            rotor.spin + rotor.rate * self.paced(ball, now)
        } else {
            rotor.at(now).spin
        }
    }

    /// For how many seconds a member's mean acceleration has acted by `now`.
    fn paced(&self, ball: usize, now: Time) -> f64 {
        let path = self.path(ball);
        let elapsed = now.since(path.start);
        if path.acceleration == DVec2::ZERO { self.pace.even_time(elapsed) } else { elapsed }
    }

    /// Gives a ball that has friction a new rim speed, and the rate at which that changes.
    pub fn turn(&mut self, ball: usize, now: Time, rim_speed: f64, rim_acceleration: f64) {
        if self.rotor(ball).friction > 0.0 {
            let [spin, rate] = [rim_speed, rim_acceleration].map(|rim| rim / self.radius(ball));
            self.set_rotor(ball, Rotor { spin, rate, ..self.rotor(ball).at(now) });
        }
    }

    pub fn version(&self, ball: usize) -> u32 {
        self.motions[ball].version
    }

    pub fn is_free(&self, ball: usize) -> bool {
        self.motions[ball].signed_radius > 0.0
    }

    pub fn hold(&self, ball: usize) -> Option<&Hold> {
        self.restraint(ball).map(|restraint| &restraint.hold)
    }

    pub fn is_held(&self, ball: usize) -> bool {
        matches!(self.hold(ball), Some(Hold::Hand))
    }

    pub fn is_halted(&self, ball: usize) -> bool {
        matches!(self.hold(ball), Some(Hold::Halt))
    }

    pub fn is_stepped(&self, ball: usize) -> bool {
        matches!(self.hold(ball), Some(Hold::Crowd(_)))
    }

    pub fn is_asleep(&self, ball: usize) -> bool {
        matches!(self.hold(ball), Some(Hold::Asleep))
    }

    pub fn heat(&self, ball: usize) -> f32 {
        self.motions[ball].heat
    }

    pub fn set_heat(&mut self, ball: usize, heat: f32) {
        self.motions[ball].heat = heat;
    }

    /// Position and velocity at `now`.
    pub fn state(&self, ball: usize, now: Time) -> (DVec2, DVec2) {
        let path = self.path(ball);
        match self.hold(ball) {
            Some(Hold::Crowd(member)) => {
                (path.at(now).0, member.velocity + member.acceleration * self.paced(ball, now))
            }
            _ => path.at(now),
        }
    }

    /// Whether their contact is solved together with their paths, so that it needs no forecast.
    pub fn are_partners(&self, ball: usize, other: Other) -> bool {
        let lists = |ball: usize, other: Other| match (self.hold(ball), other) {
            (Some(Hold::Contacts { partners }), _) => partners.contains(&other),
            (Some(Hold::Crowd(_)), Other::Surface(_)) => true,
            // A step is solved around all that was at rest before it began.
            (Some(Hold::Crowd(_)), Other::Ball(other)) => match self.hold(other) {
                None | Some(Hold::Halt) => false,
                Some(Hold::Contacts { .. }) => {
                    self.path(other).is_still() && self.path(other).start < self.path(ball).start
                }
                Some(Hold::Crowd(_) | Hold::Asleep | Hold::Hand) => true,
            },
            _ => false,
        };
        lists(ball, other) || other.ball().is_some_and(|other| lists(other, Other::Ball(ball)))
    }

    /// A ball that moves and turns counts twice.
    pub fn moving(&self) -> usize {
        self.moving
    }

    pub fn all_still(&self) -> bool {
        self.moving == 0
    }

    #[inline(always)]
    pub fn path(&self, ball: usize) -> Path {
        let Motion { start, position, velocity, .. } = self.motions[ball];
        match self.restraint(ball) {
            None => Path::endless(start, position, velocity, self.gravity),
            Some(&Restraint { acceleration, end, .. }) => {
                Path { start, end, position, velocity, acceleration }
            }
        }
    }

    #[inline(always)]
    pub fn launch(&mut self, ball: usize, start: Time, position: DVec2, velocity: DVec2) {
        self.replace(ball, &Path::endless(start, position, velocity, self.gravity), 1.0);
    }

    pub fn restrain(&mut self, ball: usize, path: &Path, hold: Hold) {
        self.replace(ball, path, -1.0);
        if ball >= self.restraints.len() {
            self.restraints.resize(ball + 1, None);
        }
        let restraint = Restraint { acceleration: path.acceleration, end: path.end, hold };
        match &mut self.restraints[ball] {
            Some(old) => **old = restraint,
            unused => *unused = Some(Box::new(restraint)),
        }
    }

    #[inline(always)]
    fn restraint(&self, ball: usize) -> Option<&Restraint> {
        if self.is_free(ball) { None } else { self.restraints[ball].as_deref() }
    }

    #[inline(always)]
    fn replace(&mut self, ball: usize, path: &Path, sign: f64) {
        self.moving += usize::from(!path.is_still());
        self.moving -= usize::from(!self.path(ball).is_still());
        let motion = &mut self.motions[ball];
        (motion.start, motion.position, motion.velocity) = (path.start, path.position, path.velocity);
        motion.signed_radius = motion.signed_radius.copysign(sign);
        motion.version = motion.version.wrapping_add(1);
    }
}
