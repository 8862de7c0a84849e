//! What can be read of a running engine. Reading changes nothing.

mod bodies;
mod forces;
mod sums;

pub use self::bodies::{ball_states, side_motion};
pub use self::forces::{joints, supports};
pub use self::sums::*;
