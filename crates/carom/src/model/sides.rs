//! The sides that act: they move, slide along themselves, or have a temperature.
//!
//! Each has a handle among the [`Balls`](super::balls::Balls), which callers never see, and so a path, a mode and
//! events as a ball has. A piston is a member of contact sets and crowds. Any other is a body that nothing moves.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::body::Side;
use super::rigid_body::RigidBody;
use super::tolerance::SHAKE_PIECES;
use crate::geometry::path::Path;
use crate::geometry::time::Time;

/// How a side starts to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    Steady { velocity: f64 },
    Shaken { amplitude: f64, frequency: f64 },
}

/// A shake, followed as a quadratic spline whose knots lie on the cosine.
#[derive(Clone, Copy, Debug)]
pub struct Shake {
    pub amplitude: f64,
    pub frequency: f64,
    /// The amplitude for its next cycle and the frequency for its next piece, so that it neither jumps nor creeps.
    pub wanted: [f64; 2],
    /// The knot that it is heading for, from 1 to `SHAKE_PIECES`, and when it gets there.
    pub knot: u32,
    pub knot_time: Time,
}

impl Shake {
    pub fn starting(amplitude: f64, frequency: f64, now: Time) -> Self {
        Self { amplitude, frequency, wanted: [amplitude, frequency], knot: SHAKE_PIECES, knot_time: now }
            .next_piece()
    }

    pub fn next_piece(self) -> Self {
        let (knot, [amplitude, frequency]) = (self.knot % SHAKE_PIECES + 1, self.wanted);
        let next =
            Self { amplitude: if knot == 1 { amplitude } else { self.amplitude }, frequency, knot, ..self };
        Self { knot_time: self.knot_time.after(next.piece_length()), ..next }
    }
    pub fn piece_length(&self) -> f64 {
        1.0 / (self.frequency * f64::from(SHAKE_PIECES))
    }

    /// With θ the phase that a piece takes, the factor tan(θ/2)/(θ/2) makes each piece go as far as the cosine does.
    pub fn velocity_at(&self, knot: u32) -> f64 {
        let (angle, half) = (TAU / f64::from(SHAKE_PIECES), SHAKE_PIECES / 2);
        let sine =
            libm::sin(angle * f64::from(knot % half)) * if knot % SHAKE_PIECES < half { 1.0 } else { -1.0 };
        self.amplitude * sine * 2.0 * libm::tan(0.5 * angle) / self.piece_length()
    }

    pub fn acceleration(&self) -> f64 {
        (self.velocity_at(self.knot) - self.velocity_at(self.knot - 1)) / self.piece_length()
    }
}

/// What is known of the room that a driven side has to go on into the box.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    /// How far it was last tried to go. Zero before the first try.
    pub stride: f64,
    /// Its depth then, and the depth at which to try again, unless that is now. A depth rises towards the inside.
    pub depths: Option<[f64; 2]>,
    /// Its impacts since then.
    pub impacts: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct ActingSide {
    pub side: Side,
    pub handle: usize,
    /// Its number among the [fixtures](super::fixtures).
    pub fixture: usize,
    /// Where the box places it.
    pub origin: f64,
    /// Where it was when its force was last set.
    pub force_origin: f64,
    pub shake: Option<Shake>,
    pub room: Room,
    /// Whether it has stopped by itself, and waits to be set going again.
    pub is_stopped: bool,
    /// Whether the crowd's step was solved for the way that it is driven.
    pub is_in_step: bool,
    /// The rest follows from the rules. This is its body, but for the position.
    pub body: RigidBody,
    /// Its belt, as the speed of a rim.
    pub rim: f64,
    /// That of a piston which touches nothing.
    pub acceleration: DVec2,
}

impl ActingSide {
    pub fn is_piston(&self) -> bool {
        self.body.is_movable()
    }

    /// A position, a velocity or an acceleration, measured towards the inside of the box.
    pub fn inward(&self, vector: DVec2) -> f64 {
        -self.side.normal().dot(vector)
    }

    /// To a ball, where the side is at `position`.
    #[inline(always)]
    pub fn gap(&self, position: DVec2, centre: DVec2, radius: f64) -> f64 {
        -self.side.normal().dot(centre - position) - radius
    }
}

#[derive(Clone, Debug, Default)]
pub struct ActingSides {
    /// In the order of their handles.
    pub all: Vec<ActingSide>,
    /// With w and h what the box's width and height have gained: the integrals of w, h and w h up to `since`.
    pub growth: DVec3,
    pub since: Time,
}

impl ActingSides {
    /// `growth` up to `now`, where no side's `path` has changed in the meantime.
    pub fn growth_at(&self, now: Time, path: impl Fn(usize) -> Path) -> DVec3 {
        let span = now.since(self.since);
        let at = |share: f64| {
            let time = self.since.after(share * span);
            let gain = |side: &ActingSide| {
                (path(side.handle).at(time).0 - side.side.direction() * side.origin) * side.side.normal()
            };
            let gain: DVec2 = self.all.iter().map(gain).sum();
            gain.extend(gain.element_product())
        };
        // Gauss's rule with three points, which is exact for the product of two parabolas.
        let offset = 0.15f64.sqrt();
        self.growth + (at(0.5) * 8.0 + (at(0.5 - offset) + at(0.5 + offset)) * 5.0) * (span / 18.0)
    }
}
