//! `[[peg]]`, `[[rail]]`, `[[ring]]` and `[[arc]]`: the obstacles.

use serde::{Deserialize, Serialize};

use super::ball::yes;
use super::fill::is_default;

/// Defines the struct of an obstacle from the keys of its shape, and adds the keys that all obstacles have.
macro_rules! obstacle {
    ($(#[$about:meta])* $name:ident, $expecting:literal { $($(#[$doc:meta])* $key:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $key: $type,)*
            /// Its own restitution.
            pub restitution: Option<f64>,
            /// Its own coefficient of friction.
            pub friction: Option<f64>,
            /// Its own coefficient of rolling resistance.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub rolling_resistance: Option<f64>,
            /// Whether balls meet it. A change can open and close it, as a door.
            #[serde(default = "yes", skip_serializing_if = "is_true")]
            pub solid: bool,
            /// The velocity of its pivot.
            #[serde(default, skip_serializing_if = "is_default")]
            pub velocity: [f64; 2],
            /// The rate at which it turns about its pivot, in rad/s anticlockwise.
            #[serde(default, skip_serializing_if = "is_default")]
            pub spin: f64,
            /// The point that it turns about, which moves with it. The default is its centre, or a rail's first point.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub pivot: Option<[f64; 2]>,
            /// Whether results list the impulse that it has given, as they do for an obstacle that moves.
            #[serde(default, skip_serializing_if = "is_default")]
            pub measure: bool,
        }

        impl $name {
            /// A solid obstacle at rest that states no material of its own.
            pub fn new($($key: $type),*) -> Self {
                let (restitution, friction, rolling_resistance) = Default::default();
                let (velocity, spin, pivot, measure) = Default::default();
                Self { $($key,)* restitution, friction, rolling_resistance, solid: true, velocity, spin, pivot, measure }
            }
        }
    };
}

obstacle! {
    /// A disc.
    Peg, "a table with a position and a radius" {
        /// Its centre.
        position: [f64; 2],
        /// Its radius.
        radius: f64,
    }
}

obstacle! {
    /// A two-sided polyline without thickness.
    Rail, "a table with a list of points" {
        /// The points that it runs through: two or more.
        points: Vec<[f64; 2]>,
    }
}

obstacle! {
    /// A circle without thickness. Balls inside it stay inside, and others bounce off it.
    Ring, "a table with a position and a radius" {
        /// Its centre.
        position: [f64; 2],
        /// Its radius.
        radius: f64,
    }
}

obstacle! {
    /// Part of a ring, with ends like a rail's.
    Arc, "a table with a position, a radius and degrees" {
        /// Its centre.
        position: [f64; 2],
        /// Its radius.
        radius: f64,
        /// Where it starts and where it ends, anticlockwise: 0 is to the right of its centre, and 90 above it.
        degrees: [f64; 2],
    }
}

impl Arc {
    /// The angle that the arc spans, in degrees. An arc from 270 to 90 spans 180.
    pub fn span(&self) -> f64 {
        let [from, to] = self.degrees;
        if to < from { (to - from).rem_euclid(360.0) } else { to - from }
    }
}

pub(super) fn is_true(flag: &bool) -> bool {
    *flag
}
