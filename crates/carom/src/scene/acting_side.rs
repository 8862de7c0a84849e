use serde::{Deserialize, Serialize};

use crate::model::Side;

/// What a side of the box does. Its axis is x for a wall and y otherwise, and signs follow that axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with keys such as velocity, mass or temperature")]
#[non_exhaustive]
pub struct ActingSide {
    /// Its own restitution.
    pub restitution: Option<f64>,
    /// Its own coefficient of friction.
    pub friction: Option<f64>,
    /// Its own coefficient of rolling resistance.
    pub rolling_resistance: Option<f64>,
    /// The side moves along its axis at this velocity. For a piston, this is only how it starts.
    pub velocity: f64,
    /// The side shakes: its position is the box's value + amplitude × (1 − cos 2π frequency t).
    pub amplitude: f64,
    /// How often the side shakes, in hertz.
    pub frequency: f64,
    /// The velocity of its surface along itself, as a belt has. It acts through friction, and a side with a temperature adds it to its draws.
    pub slide: f64,
    /// A side with a mass is a piston, which moves along its axis under impacts, contacts, gravity and `force`.
    pub mass: Option<f64>,
    /// A constant force on a piston, along its axis.
    pub force: f64,
    /// kT in joules. A ball leaves the side with a fresh velocity, as from a gas at that temperature.
    pub temperature: Option<f64>,
}

/// The `[side.left]`, `[side.right]`, `[side.floor]` and `[side.ceiling]`, for sides that the box has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with some of left, right, floor and ceiling")]
#[non_exhaustive]
pub struct ActingSides {
    /// The left wall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<ActingSide>,
    /// The right wall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<ActingSide>,
    /// The floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<ActingSide>,
    /// The ceiling.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ceiling: Option<ActingSide>,
}

impl ActingSides {
    /// Returns the `[side.…]` table for `side`, if the scene has one.
    pub fn get(&self, side: Side) -> Option<ActingSide> {
        [self.left, self.right, self.floor, self.ceiling][side as usize]
    }

    /// Returns the `[side.…]` table for `side`, and first adds a default one if the scene has none.
    pub fn entry(&mut self, side: Side) -> &mut ActingSide {
        let tables = [&mut self.left, &mut self.right, &mut self.floor, &mut self.ceiling];
        tables.into_iter().nth(side as usize).expect("there are four sides").get_or_insert_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Andersen's heat bath: each ball gets a fresh Maxwell velocity at random times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a temperature and a rate")]
#[non_exhaustive]
pub struct Bath {
    /// kT in joules.
    pub temperature: f64,
    /// How many times a second each ball gets a fresh velocity, on average.
    pub rate: f64,
}

impl Bath {
    /// A bath at kT = `temperature`, which acts `rate` times a second on each ball.
    pub fn new(temperature: f64, rate: f64) -> Self {
        Self { temperature, rate }
    }
}
