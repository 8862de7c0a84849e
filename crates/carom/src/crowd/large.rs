//! Two ways in which a large crowd saves sweeps: its friction gives way a little, and it takes longer steps while it creeps.

use crate::model::{RigidBody, Row};

/// The fewest members of a large crowd. A smaller one is cheap to solve closely, which a ball in a sharp wedge needs.
pub const LARGE_CROWD: f64 = 300.0;
/// A contact that holds may give way along its surface by this many times the deepest overlap.
const ELASTIC_SLIP: f64 = 2.0;
/// The most compliance that friction gets, as a share of its row's inverse mass. An impact can miss about that share of
/// its friction. At four times as much, a deep heap begins to pack more densely.
const SOFTEST_FRICTION: f64 = 0.005;
/// A crowd creeps while its rms speed is under this share of √(gR). One usual step of free fall takes it past that.
const CREEPING_SPEED: f64 = 0.1;
/// The longest step of a creeping crowd, over the usual one.
const LONGEST_STRETCH: f64 = 2.0;

/// Lets a friction `row` give way like a stiff spring, which starts from the row's first guess. `load` is the guess for
/// the normal impulse, and `overlap_speed` is the speed that covers the deepest overlap in one step.
///
/// A change of friction from zero to its bound makes the contact slip by [`ELASTIC_SLIP`], and a steady friction not at
/// all. Rigid friction would let a heap's redundant contacts trade their loads for thousands of sweeps. With the spring
/// the forces are unique, and stay near those of the last step.
pub fn with_elastic_slip(row: Row, load: f64, overlap_speed: f64, bodies: &[RigidBody]) -> Row {
    let for_slip = ELASTIC_SLIP * overlap_speed / row.bounds(load)[1].abs();
    let compliance = for_slip.min(SOFTEST_FRICTION * row.inverse_mass(bodies));
    Row { compliance, target: row.target + compliance * row.multiplier, ..row }
}

/// The factor by which a step is longer than usual, for members of this `rms_speed` and `radius` under this `pull`.
///
/// A heap settles by small slides, which take their own time whatever the step. Each step costs a whole solve.
pub fn stretch(members: f64, rms_speed: f64, pull: f64, radius: f64) -> f64 {
    let creeping = CREEPING_SPEED * (pull * radius).sqrt();
    if members >= LARGE_CROWD && rms_speed < creeping {
        (creeping / rms_speed).sqrt().min(LONGEST_STRETCH)
    } else {
        1.0
    }
}
