//! What can be read of a running engine. Reading changes nothing.

mod bodies;
mod forces;
mod free_bodies;
mod sums;
mod totals;

pub use self::bodies::{ball_state, ball_states, side_motion};
pub use self::forces::{joints, supports};
pub use self::free_bodies::free_bodies;
pub use self::sums::*;
pub use self::totals::Totals;
