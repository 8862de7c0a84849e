//! Balls coloured by a number: their ψ6, their stress, or one that a program gives.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom::World;
use carom::statistics::{ball_stresses, hexatic_order};
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::coloring::{Coloring, scale_ink, scale_key};
use crate::ink::Ink;
use crate::spacing::mark_spacing;
use crate::words::Words;

/// A number for each ball, for its colour to show. It stays with its ball while others come and go.
#[derive(Clone, Debug)]
pub struct BallValues(Arc<BTreeMap<usize, f64>>);

impl BallValues {
    /// Takes one of the `values` for each ball of `world`. A ball whose value is not finite is drawn grey.
    pub fn new(world: &World, values: &[f64]) -> Result<Self, String> {
        let (given, count) = (values.len(), world.ball_count());
        if given != count {
            return Err(format!("there are {given} values to colour {count} balls by; give one for each"));
        }
        Ok(Self(Arc::new(world.ids().zip(values.iter().copied()).collect())))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quantity {
    Psi6,
    Pressure,
    Given,
}

/// Each ball's number at one moment, and the scale that turns it into a colour.
#[derive(Clone, Debug)]
pub struct Shades {
    quantity: Quantity,
    values: Vec<f64>,
    /// The numbers at which the scale starts and ends.
    range: [f64; 2],
}

impl Shades {
    /// Returns the shades of `world` now, or `None` if neither `given` values nor the `coloring` call for any.
    pub fn of(world: &World, coloring: Coloring, given: Option<&BallValues>) -> Option<Self> {
        if let Some(BallValues(by_id)) = given {
            let values = world.ids().map(|id| by_id.get(&id).copied().unwrap_or(f64::NAN)).collect();
            let finite = || by_id.values().copied().filter(|value| value.is_finite());
            let range = [f64::min, f64::max].map(|extreme| finite().reduce(extreme).unwrap_or(0.0));
            return Some(Self { quantity: Quantity::Given, values, range });
        }
        match coloring {
            Coloring::Psi6 => {
                let orders = hexatic_order(world).unwrap_or_default();
                let values = orders.into_iter().map(|order| DVec2::from(order).length()).collect();
                Some(Self { quantity: Quantity::Psi6, values, range: [0.0, 1.0] })
            }
            Coloring::Stress => {
                let values: Vec<f64> =
                    ball_stresses(world).into_iter().map(|[[xx, _], [_, yy]]| 0.5 * (xx + yy)).collect();
                let highest = values.iter().copied().fold(0.0, f64::max);
                let step = mark_spacing(highest / 10.0);
                let top = if highest > 0.0 { (highest / step).ceil() * step } else { 0.0 };
                Some(Self { quantity: Quantity::Pressure, values, range: [0.0, top] })
            }
            _ => None,
        }
    }

    /// Whether the numbers change as the world runs.
    pub fn vary(&self) -> bool {
        self.quantity != Quantity::Given
    }

    /// Extends the scale so that it also covers that of `other`.
    pub fn cover(&mut self, other: &Self) {
        self.range = [self.range[0].min(other.range[0]), self.range[1].max(other.range[1])];
    }

    pub fn ink(&self, ball: usize) -> Ink {
        self.ink_at(self, ball)
    }

    /// The colour that this scale gives to the number that `ball` has at another `moment`.
    pub fn ink_at(&self, moment: &Self, ball: usize) -> Ink {
        let [low, high] = self.range;
        let value = moment.values.get(ball).filter(|value| value.is_finite());
        value.map_or(Ink::Muted, |value| scale_ink(value - low, high - low))
    }

    pub fn draw_key(&self, builder: &mut PictureBuilder, words: &Words) {
        let [low, high] = self.range;
        let last = match self.quantity {
            Quantity::Psi6 => words.say_brief("picture.psi6", high),
            Quantity::Pressure => words.say_brief("picture.stress", high),
            Quantity::Given => words.brief(high),
        };
        scale_key(builder, [words.brief(low), last]);
    }
}
