//! Gates and sinks, which notice the centres of balls and touch nothing.

use std::collections::BTreeMap;

use glam::DVec2;

use super::body::Body;
use crate::geometry::{Face, Time};

/// A sink, or one straight piece of a gate.
#[derive(Clone, Copy, Debug)]
pub struct Detector {
    pub name: Body,
    pub outline: Outline,
}

#[derive(Clone, Copy, Debug)]
pub enum Outline {
    /// A piece of a gate. A centre that passes through a point where two pieces join counts for the later one.
    Line {
        face: Face,
        is_last: bool,
    },
    Rectangle([DVec2; 2]),
    Disc {
        centre: DVec2,
        radius: f64,
    },
}

impl Outline {
    /// The lowest and the highest corner of the rectangle around the outline.
    #[inline]
    pub fn bounds(&self) -> [DVec2; 2] {
        match *self {
            Self::Line { face: Face { from, to, .. }, .. } => [from.min(to), from.max(to)],
            Self::Rectangle(corners) => corners,
            Self::Disc { centre, radius } => [centre - radius, centre + radius],
        }
    }

    /// Whether this is a sink that would take a ball at `point`.
    pub fn holds(&self, point: DVec2) -> bool {
        match *self {
            Self::Line { .. } => false,
            Self::Rectangle([low, high]) => point.clamp(low, high) == point,
            Self::Disc { centre, radius } => centre.distance(point) <= radius,
        }
    }
}

/// A centre that has crossed a gate.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub ball: usize,
    pub gate: usize,
    pub is_forward: bool,
}

/// What the gates and the sinks have counted.
#[derive(Clone, Debug, Default)]
pub struct Tallies {
    /// The forward and the backward crossings of each gate that has had any.
    pub gates: BTreeMap<usize, [u64; 2]>,
    /// The number and the mass of the balls that each sink has taken.
    pub sinks: BTreeMap<usize, (u64, f64)>,
    /// For each ball whose present path has crossed a gate, the time up to which its crossings have been counted.
    pub counted_until: BTreeMap<usize, Time>,
    /// The crossings that the caller has not been told of. They are listed only while it asks for them.
    pub unreported: Option<Vec<Crossing>>,
}

impl Tallies {
    pub fn count(&mut self, crossing: Crossing) {
        self.gates.entry(crossing.gate).or_default()[usize::from(!crossing.is_forward)] += 1;
        self.unreported.iter_mut().for_each(|list| list.push(crossing));
    }
}
