//! A *mover* is an obstacle that moves or has moved. Its shapes stay as the scene gives them, in a frame that travels.

use std::f64::consts::FRAC_PI_4;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::{ContactGeometry, Time, Tree};
use crate::model::body::Body;

/// The angle that a mover turns through between two *knots*, at which the searches for its impacts begin anew.
const TURN_BETWEEN_KNOTS: f64 = FRAC_PI_4;

/// A steady motion: the pivot goes in a straight line, and the obstacle turns about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Travel {
    /// When the motion began, where the pivot was then, and by what angle the obstacle had turned.
    pub since: Time,
    pub pivot: [f64; 2],
    pub angle: f64,
    pub velocity: [f64; 2],
    pub spin: f64,
}

impl Travel {
    /// The same motion, counted from `now`.
    pub fn at(&self, now: Time) -> Self {
        let elapsed = now.since(self.since);
        let pivot = DVec2::from(self.pivot) + DVec2::from(self.velocity) * elapsed;
        Self { since: now, pivot: pivot.into(), angle: self.angle + self.spin * elapsed, ..*self }
    }

    pub fn is_still(&self) -> bool {
        self.velocity == [0.0; 2] && self.spin == 0.0
    }

    /// The velocity of the obstacle's point that lies `arm` from the pivot.
    pub fn velocity_at(&self, arm: DVec2) -> DVec2 {
        DVec2::from(self.velocity) + arm.perp() * self.spin
    }

    /// The last knot that is not after `now`, and the next one.
    pub fn knots_around(&self, now: Time) -> [Time; 2] {
        let length = TURN_BETWEEN_KNOTS / self.spin.abs();
        let knot = |number: f64| if number <= 0.0 { self.since } else { self.since.after(number * length) };
        let mut number = (now.since(self.since) / length).floor();
        number += f64::from(knot(number + 1.0) <= now) - f64::from(knot(number) > now);
        [knot(number), knot(number + 1.0)]
    }
}

#[derive(Clone, Debug)]
pub struct Mover {
    pub name: Body,
    pub travel: Travel,
    /// The pivot in the shapes' frame, and the distance from there to their farthest point.
    pub home: DVec2,
    pub reach: f64,
    /// Whether it is a peg or a ring whose centre is its pivot. Turning then moves its surface only along itself.
    pub is_round: bool,
    pub(super) tree: Tree,
}

/// Where a mover is at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub pivot: DVec2,
    home: DVec2,
    /// The cosine and the sine of the angle by which its shapes are turned.
    turn: DVec2,
    /// What the pose adds to the size of the coordinates of a gap, and so to its rounding.
    pub magnitude: f64,
}

impl Mover {
    /// Whether it turns so that its outline changes.
    pub fn sweeps(&self) -> bool {
        self.travel.spin != 0.0 && !self.is_round
    }

    /// The highest speed at which any part of its outline moves.
    pub fn top_speed(&self) -> f64 {
        let turning = if self.sweeps() { self.travel.spin.abs() * self.reach } else { 0.0 };
        DVec2::from(self.travel.velocity).length() + turning
    }

    pub fn pose(&self, now: Time) -> Pose {
        let Travel { pivot, angle, .. } = self.travel.at(now);
        let (pivot, angle) = (DVec2::from(pivot), if self.is_round { 0.0 } else { angle });
        let (sine, cosine) = if angle == 0.0 { (0.0, 1.0) } else { libm::sincos(angle) };
        let magnitude = pivot.abs().max_element() + self.reach * (1.0 + angle.abs());
        Pose { pivot, home: self.home, turn: DVec2::new(cosine, sine), magnitude }
    }

    /// Calls `visit` with each of its surfaces that may lie within `reach` of a point in its frame.
    pub fn near(&self, point: DVec2, reach: f64, visit: &mut dyn FnMut(usize)) {
        self.tree.near(point, reach.min(point.distance(self.home) + 2.0 * self.reach), visit);
    }
}

impl Pose {
    /// The point of the mover's frame that lies `arm` from the pivot.
    pub fn point_in_frame(&self, arm: DVec2) -> DVec2 {
        self.home + self.vector_in_frame(arm)
    }

    pub fn vector_in_frame(&self, vector: DVec2) -> DVec2 {
        DVec2::new(self.turn.x, -self.turn.y).rotate(vector)
    }

    pub fn point_in_world(&self, point: DVec2) -> DVec2 {
        self.pivot + self.vector_in_world(point - self.home)
    }

    pub fn vector_in_world(&self, vector: DVec2) -> DVec2 {
        self.turn.rotate(vector)
    }

    pub fn contact_in_world(&self, contact: ContactGeometry) -> ContactGeometry {
        ContactGeometry { normal: self.vector_in_world(contact.normal), ..contact }
    }
}
