//! The running state of the sides that *act*: those that move, slide along themselves, or have a temperature.
//!
//! Each has a handle among the [`Balls`](super::balls::Balls), which callers never see. So it has a path, a mode and
//! events as a ball has, and a piston joins contact sets and crowds as a ball does.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::body::{BodyId, Side};
use super::material::BodyMaterial;
use super::rigid_body::RigidBody;
use super::tolerance::SHAKE_PIECES;
use crate::geometry::{Path, Time};

/// The motion that a driven side is told to begin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    Steady { velocity: f64 },
    Shaken { amplitude: f64, frequency: f64 },
}

/// A side's oscillation, approximated by parabolic pieces that meet at *knots* on the cosine.
#[derive(Clone, Copy, Debug)]
pub struct Shake {
    pub amplitude: f64,
    pub frequency: f64,
    /// The amplitude for the next cycle and the frequency for the next piece. Delaying a change until then keeps the
    /// side from jumping or drifting.
    pub wanted: [f64; 2],
    /// The next knot, from 1 to `SHAKE_PIECES`, and the time at which the side gets there.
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

    /// The velocity at a knot. With θ the phase of one piece, the factor tan(θ/2)/(θ/2) makes each piece go as far as
    /// the cosine does.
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

/// A driven side's record of its checks that it can move into the box without crushing the balls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    /// The distance to try at the next check. It is zero before the first check.
    pub stride: f64,
    /// How far into the box the side was at the last check, and how far into it the side will be when the next check is
    /// due. `None` if a check is due now.
    pub depths: Option<[f64; 2]>,
    /// The number of impacts on the side since the last check.
    pub impacts: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct ActingSide {
    pub side: Side,
    pub handle: usize,
    /// The side's number among the fixtures.
    pub fixture: usize,
    /// The side's coordinate at the start of the run.
    pub origin: f64,
    /// The side's coordinate when its force was last set.
    pub force_origin: f64,
    pub shake: Option<Shake>,
    pub room: Room,
    /// Whether the side has stopped to avoid crushing balls, and is waiting for a new drive.
    pub is_stopped: bool,
    /// Whether the crowd's current step already takes the side's driven motion into account.
    pub is_in_step: bool,
    /// The side as the solvers see it, apart from its position. This and `rim` follow from its fixture's law and
    /// material.
    pub body: RigidBody,
    /// The speed of the side's belt, with the sign of a ball's rim speed.
    pub rim: f64,
}

impl ActingSide {
    /// Creates a side at `origin`. Call [`Balls::refresh_sides`](super::balls::Balls::refresh_sides) before using it.
    pub fn new(side: Side, handle: usize, origin: f64) -> Self {
        let body = RigidBody::fixed(BodyId::Ball(handle), DVec2::ZERO, BodyMaterial::NONE);
        let (fixture, shake, room, is_stopped, is_in_step, rim) = Default::default();
        Self {
            side,
            handle,
            fixture,
            origin,
            force_origin: origin,
            shake,
            room,
            is_stopped,
            is_in_step,
            body,
            rim,
        }
    }

    pub fn is_piston(&self) -> bool {
        self.body.is_movable()
    }

    /// The component of a position, a velocity or an acceleration that points into the box.
    pub fn inward(&self, vector: DVec2) -> f64 {
        -self.side.normal().dot(vector)
    }

    /// The gap to a ball, if the side is at `position`.
    #[inline(always)]
    pub fn gap(&self, position: DVec2, centre: DVec2, radius: f64) -> f64 {
        -self.side.normal().dot(centre - position) - radius
    }
}

#[derive(Clone, Debug, Default)]
pub struct ActingSides {
    /// The sides, in the order of their handles.
    pub all: Vec<ActingSide>,
    /// The time integrals of w, h and w h up to `since`, where w and h are the increases in the box's width and height.
    pub growth: DVec3,
    pub since: Time,
}

impl ActingSides {
    pub fn get(&self, side: Side) -> Option<&ActingSide> {
        self.all.iter().find(|acting| acting.side == side)
    }

    /// The integrals in `growth`, continued up to `now`. No side's `path` may have changed after `since`.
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
