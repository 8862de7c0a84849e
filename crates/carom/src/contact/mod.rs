//! What happens when balls touch: contact sets, the impact laws, support and overlap removal.

pub mod cluster;
pub mod clusters;
pub mod friction;
pub mod law;
pub mod overlap;
pub mod set;
pub mod support;

/// Why a contact set could not be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unsolved,
    EnergyGain,
    EndlessWave,
    Inseparable,
    Coincident,
    TooManyContacts,
}

impl Fault {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Unsolved => "the solver could not find the contact forces; try less extreme masses",
            Self::EnergyGain => "the energy would rise, even over a much shorter interval",
            Self::EndlessWave => "a blow passes back and forth too many times; try less extreme masses",
            Self::Inseparable => {
                "there is no room to remove the overlap; make room, or make the radii smaller"
            }
            Self::Coincident => {
                "the centres coincide, or one lies on an obstacle, so nothing says which way to part them; move one"
            }
            Self::TooManyContacts => {
                "there are more contacts than can be solved at once; leave gaps between the balls"
            }
        }
    }
}
