use glam::DVec2;

use super::path::Path;
use crate::time::Time;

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
    Contacts { partners: Vec<usize> },
}

/// All that a neighbour needs to know of a ball in free flight, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Motion {
    start: Time,
    position: DVec2,
    velocity: DVec2,
    radius: f64,
    /// Counts changes of path, so that a forecast made for an earlier one is known to be stale.
    version: u32,
    is_free: bool,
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
    restraints: Vec<Option<Box<Restraint>>>,
    moving: usize,
}

impl Balls {
    pub fn with_capacity(gravity: DVec2, count: usize) -> Self {
        Self {
            gravity,
            motions: Vec::with_capacity(count),
            mass_and_restitution: Vec::with_capacity(count),
            restraints: Vec::with_capacity(count),
            moving: 0,
        }
    }

    pub fn reserve(&mut self, more: usize) {
        self.motions.reserve(more);
        self.mass_and_restitution.reserve(more);
        self.restraints.reserve(more);
    }

    /// Adds a ball in free flight.
    pub fn push(&mut self, material: Material, start: Time, position: DVec2, velocity: DVec2) {
        let radius = material.radius;
        self.motions.push(Motion { start, position, velocity, radius, version: 0, is_free: true });
        self.mass_and_restitution.push((material.mass, material.restitution));
        self.restraints.push(None);
        self.moving += usize::from(!self.path(self.len() - 1).is_still());
    }

    pub fn len(&self) -> usize {
        self.motions.len()
    }

    pub fn radius(&self, ball: usize) -> f64 {
        self.motions[ball].radius
    }

    pub fn material(&self, ball: usize) -> Material {
        let (mass, restitution) = self.mass_and_restitution[ball];
        Material { radius: self.radius(ball), mass, restitution }
    }

    pub fn version(&self, ball: usize) -> u32 {
        self.motions[ball].version
    }

    pub fn is_free(&self, ball: usize) -> bool {
        self.motions[ball].is_free
    }

    fn hold(&self, ball: usize) -> Option<&Hold> {
        self.restraint(ball).map(|restraint| &restraint.hold)
    }

    pub fn is_held(&self, ball: usize) -> bool {
        matches!(self.hold(ball), Some(Hold::Hand))
    }

    pub fn is_halted(&self, ball: usize) -> bool {
        matches!(self.hold(ball), Some(Hold::Halt))
    }

    pub fn are_partners(&self, ball: usize, other: usize) -> bool {
        matches!(self.hold(ball), Some(Hold::Contacts { partners }) if partners.contains(&other))
    }

    pub fn all_still(&self) -> bool {
        self.moving == 0
    }

    pub fn path(&self, ball: usize) -> Path {
        let Motion { start, position, velocity, .. } = self.motions[ball];
        match self.restraint(ball) {
            None => Path::endless(start, position, velocity, self.gravity),
            Some(&Restraint { acceleration, end, .. }) => {
                Path { start, end, position, velocity, acceleration }
            }
        }
    }

    pub fn launch(&mut self, ball: usize, start: Time, position: DVec2, velocity: DVec2) {
        self.replace(ball, &Path::endless(start, position, velocity, self.gravity), None);
    }

    pub fn restrain(&mut self, ball: usize, path: &Path, hold: Hold) {
        self.replace(ball, path, Some(hold));
    }

    fn restraint(&self, ball: usize) -> Option<&Restraint> {
        if self.is_free(ball) { None } else { self.restraints[ball].as_deref() }
    }

    fn replace(&mut self, ball: usize, path: &Path, hold: Option<Hold>) {
        self.moving += usize::from(!path.is_still());
        self.moving -= usize::from(!self.path(ball).is_still());
        let motion = &mut self.motions[ball];
        (motion.start, motion.position, motion.velocity) = (path.start, path.position, path.velocity);
        motion.version = motion.version.wrapping_add(1);
        let was_free = std::mem::replace(&mut motion.is_free, hold.is_none());
        if !(was_free && hold.is_none()) {
            let Path { acceleration, end, .. } = *path;
            self.restraints[ball] = hold.map(|hold| Box::new(Restraint { acceleration, end, hold }));
        }
    }
}
