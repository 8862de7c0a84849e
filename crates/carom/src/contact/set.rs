//! Balls and the contacts between them, at one moment.

use glam::DVec2;

use crate::geometry::shape::ContactGeometry;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::Other;
use crate::model::rules::Rules;
use crate::model::tolerance::{GapLimits, LEAST_SPEED, SPEED_ROUNDING};
use crate::solve::active_set::Row;

/// Where a movable ball touches another body.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The ball's place in its set.
    pub a: usize,
    /// The other body's place in the set, if it is movable too.
    pub b: Option<usize>,
    pub other: Other,
    /// From the ball towards the other body.
    pub normal: DVec2,
    pub gap: f64,
    /// One over the distance between the centres; zero against a flat surface, negative in a ring.
    pub curvature: f64,
    pub restitution: f64,
    pub friction: f64,
    pub limits: GapLimits,
    /// Whether it has no normal speed, and so may carry force.
    pub is_closed: bool,
    pub force: f64,
    /// The force of friction on the other body, along the normal turned left.
    pub traction: f64,
    /// The sum of the impulses it has carried in this event.
    pub impulse: f64,
    pub tangential_impulse: f64,
    /// Whether friction has just stopped its slip, or kept it from slipping.
    pub sticks: bool,
    /// The force of floor resistance, towards negative x, if the floor supports the ball here.
    pub resistance: Option<f64>,
}

impl Contact {
    /// The contact of `ball` with `other` at `now`, not yet placed in a set. `None` if the ball's centre
    /// is another's or lies on an obstacle, which gives no normal.
    #[inline(always)]
    pub fn between(balls: &Balls, rules: &Rules, ball: usize, other: Other, now: Time) -> Option<Self> {
        let (position, material) = (balls.path(ball).at(now).0, balls.material(ball));
        let (ContactGeometry { normal, gap, curvature }, restitution, friction, limits) = match other {
            Other::Ball(other) => {
                let (centre, others) = (balls.path(other).at(now).0, balls.material(other));
                let stance = ContactGeometry::to_disc(
                    rules.space.offset(position, centre),
                    material.radius + others.radius,
                );
                (
                    stance,
                    others.restitution,
                    balls.rotor(other).friction,
                    rules.scale.limits_between(position, centre),
                )
            }
            Other::Surface(index) => {
                let surface = &rules.surfaces[index];
                let stance =
                    surface.shape.contact(rules.surfaces.image_near(index, position), material.radius);
                (stance, surface.restitution, surface.friction, surface.limits(rules.scale, material.radius))
            }
        };
        if normal.x.is_nan() {
            return None;
        }
        Some(Self {
            a: 0,
            b: None,
            other,
            normal,
            gap,
            curvature,
            restitution: restitution.min(material.restitution),
            friction: friction.min(balls.rotor(ball).friction),
            limits,
            is_closed: false,
            force: 0.0,
            traction: 0.0,
            impulse: 0.0,
            tangential_impulse: 0.0,
            sticks: false,
            resistance: None,
        })
    }

    /// The other body's vector as seen from the ball's.
    pub fn relative(&self, x: &[DVec2]) -> DVec2 {
        self.row().relative(x)
    }

    /// The rate at which the gap opens: the model's u.
    pub fn normal_speed(&self, velocities: &[DVec2]) -> f64 {
        self.normal.dot(self.relative(velocities))
    }

    pub fn is_too_deep(&self) -> bool {
        -self.gap > self.limits.removal_depth()
    }

    /// The condition that this contact does not close, kept by pushing only.
    pub fn row(&self) -> Row {
        Row {
            a: self.a,
            b: self.b,
            normal: self.normal,
            target: 0.0,
            range: [0.0, f64::INFINITY],
            multiplier: 0.0,
            rims: None,
        }
    }

    /// The places of its movable balls.
    pub fn members(&self) -> impl Iterator<Item = usize> + use<> {
        [self.a].into_iter().chain(self.b)
    }
}

/// Movable balls linked by contacts. A ball's *place* is its index in these lists.
#[derive(Clone, Debug, Default)]
pub struct ContactSet {
    pub balls: Vec<usize>,
    pub radii: Vec<f64>,
    pub inverse_masses: Vec<f64>,
    pub positions: Vec<DVec2>,
    pub velocities: Vec<DVec2>,
    pub accelerations: Vec<DVec2>,
    /// One over the mass that has a ball's moment of inertia at its rim.
    pub inverse_rim_masses: Vec<f64>,
    /// See [`Balls::rim_speed`].
    pub rims: Vec<f64>,
    pub rim_accelerations: Vec<f64>,
    pub contacts: Vec<Contact>,
    /// The top speed that went into the present velocities, which sets the size of their rounding.
    pub top_speed: f64,
}

impl ContactSet {
    /// Adds `ball` as it is at `now`, and returns its place.
    pub fn add(&mut self, balls: &Balls, ball: usize, now: Time) -> usize {
        let (path, material) = (balls.path(ball), balls.material(ball));
        let (position, velocity) = path.at(now);
        self.balls.push(ball);
        self.radii.push(material.radius);
        self.inverse_masses.push(1.0 / material.mass);
        self.positions.push(position);
        self.velocities.push(velocity);
        self.accelerations.push(path.acceleration);
        let rim = balls.rim_speed(ball, now);
        self.inverse_rim_masses.push(1.0 / (material.mass * balls.rotor(ball).inertia));
        self.rims.push(rim);
        self.rim_accelerations.push(0.0);
        self.top_speed = self.top_speed.max(velocity.length()).max(rim.abs());
        self.balls.len() - 1
    }

    pub fn len(&self) -> usize {
        self.balls.len()
    }

    /// Normal speeds within this are rounding.
    pub fn speed_rounding(&self) -> f64 {
        SPEED_ROUNDING * self.top_speed
    }

    pub fn is_approaching(&self, contact: &Contact) -> bool {
        contact.normal_speed(&self.velocities) < -self.speed_rounding()
    }

    pub fn is_loaded(&self) -> bool {
        self.contacts.iter().any(|contact| contact.force > 0.0)
    }

    pub fn kinetic_energy(&self) -> f64 {
        let spinning = self.rims.iter().zip(&self.inverse_rim_masses).map(|(rim, w)| 0.5 * rim * rim / w);
        self.flight_energy() + spinning.sum::<f64>()
    }

    /// The kinetic energy without that of spin.
    pub fn flight_energy(&self) -> f64 {
        self.velocities.iter().zip(&self.inverse_masses).map(|(v, w)| 0.5 * v.length_squared() / w).sum()
    }

    /// Makes exactly zero what only rounding keeps from it. A set that touches nothing fixed is left
    /// alone, since it must keep its momentum.
    pub fn drop_rounding_speeds(&mut self) {
        self.top_speed = self.velocities.iter().map(|v| v.length()).fold(self.top_speed, f64::max);
        if self.contacts.iter().any(|contact| contact.b.is_none()) {
            let rounding = if self.top_speed < LEAST_SPEED { LEAST_SPEED } else { self.speed_rounding() };
            self.velocities.iter_mut().for_each(|v| *v = zero_within(*v, rounding));
            self.rims.iter_mut().filter(|rim| rim.abs() <= rounding).for_each(|rim| *rim = 0.0);
        }
    }

    /// For each place, the indices of its contacts.
    pub fn contacts_by_ball(&self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.len()];
        for (index, contact) in self.contacts.iter().enumerate() {
            contact.members().for_each(|place| lists[place].push(index));
        }
        lists
    }

    /// The groups of balls that closed contacts link, each with those contacts, in breadth-first order.
    pub fn closed_groups(&self) -> Vec<Self> {
        let contacts_by_ball = self.contacts_by_ball();
        let mut new_places = vec![None; self.len()];
        let mut groups = Vec::new();
        for seed in 0..self.len() {
            if new_places[seed].is_some() {
                continue;
            }
            new_places[seed] = Some(0);
            let (mut members, mut contacts, mut next) = (vec![seed], Vec::new(), 0);
            while let Some(&member) = members.get(next) {
                for contact in contacts_by_ball[member].iter().map(|&index| &self.contacts[index]) {
                    let mut place = |old: usize| {
                        *new_places[old].get_or_insert_with(|| {
                            members.push(old);
                            members.len() - 1
                        })
                    };
                    if contact.is_closed {
                        let placed = Contact { a: place(contact.a), b: contact.b.map(place), ..*contact };
                        if placed.members().max() == Some(next) {
                            contacts.push(placed);
                        }
                    }
                }
                next += 1;
            }
            groups.push(self.subset(&members, contacts));
        }
        groups
    }

    fn subset(&self, members: &[usize], contacts: Vec<Contact>) -> Self {
        fn pick<T: Copy>(values: &[T], places: &[usize]) -> Vec<T> {
            places.iter().map(|&place| values[place]).collect()
        }
        Self {
            balls: pick(&self.balls, members),
            radii: pick(&self.radii, members),
            inverse_masses: pick(&self.inverse_masses, members),
            positions: pick(&self.positions, members),
            velocities: pick(&self.velocities, members),
            accelerations: pick(&self.accelerations, members),
            inverse_rim_masses: pick(&self.inverse_rim_masses, members),
            rims: pick(&self.rims, members),
            rim_accelerations: pick(&self.rim_accelerations, members),
            contacts,
            top_speed: self.top_speed,
        }
    }
}

/// `vector`, with each component that is within `rounding` of zero made zero.
pub fn zero_within(vector: DVec2, rounding: f64) -> DVec2 {
    DVec2::select(vector.abs().cmple(DVec2::splat(rounding)), DVec2::ZERO, vector)
}
