//! The rules that obstacles that move, shear and growth must keep.

use std::f64::consts::PI;

use glam::DVec2;

use super::ball::Ball;
use super::definition::Scene;
use super::entry::Entry;
use super::keys::{Kind, Part};
use super::ranges::{LARGEST, MOST_MOVERS, WIDEST_IN_PERIOD};
use crate::error::Error;
use crate::model::{Balls, Body, Travel};

/// Growing balls may jam before they reach the limit of a periodic box if they then cover this share of it.
const LOOSEST_JAM: f64 = 0.75;

/// What a world has, apart from its settings, that shear or growth may not go with.
#[derive(Clone, Copy, Default)]
pub struct Attachments {
    pub has_strings_or_rods: bool,
    pub has_springs_or_bursts: bool,
    pub has_sticky_balls: bool,
    /// Whether a ball has a `force` or a drag of its own.
    pub has_forces: bool,
}

impl Attachments {
    pub fn add(&mut self, ball: &Ball, scene: &Scene) {
        self.has_sticky_balls |= ball.sticky.unwrap_or(scene.sticky);
        self.has_forces |= ball.force != [0.0; 2]
            || [ball.drag, ball.quadratic_drag].iter().flatten().any(|&drag| drag > 0.0);
    }
}

impl Scene {
    /// An obstacle's velocity, spin and pivot as this scene has them, as a motion from the start.
    pub(crate) fn travel_of(&self, obstacle: Body) -> Travel {
        let table = Part::from(obstacle).entry(self);
        let numbers = |key: &str| table.field(key).map_or(&[][..], |field| field.numbers());
        let pair = |key: &str| numbers(key).first_chunk::<2>().copied();
        let pivot = pair("pivot").or(pair("position")).or(pair("points")).unwrap_or_default();
        let (velocity, spin) =
            (pair("velocity").unwrap_or_default(), numbers("spin").first().copied().unwrap_or_default());
        Travel { pivot, velocity, spin, ..Travel::default() }
    }

    /// Whether results list an obstacle even if it never moves.
    pub(super) fn is_measured(&self, obstacle: Body) -> bool {
        let table = Part::from(obstacle).entry(self);
        table.field("measure").is_some_and(|field| field.json() == true)
            || table.field("pivot").is_some_and(|field| !field.numbers().is_empty())
    }

    pub(super) fn check_motion(&self, obstacle: Body, entry: &Entry) -> Result<(), Error> {
        let Travel { pivot, velocity, spin, .. } = self.travel_of(obstacle);
        if velocity == [0.0; 2] && spin == 0.0 {
            return Ok(());
        }
        self.check_within_period("pivot", pivot, entry)?;
        let reach =
            self.shapes_of(obstacle).iter().map(|shape| shape.farthest(pivot.into())).fold(0.0, f64::max);
        entry.require(spin.abs() * reach <= LARGEST, "spin", &spin, "its rim would move at over 1e20 m/s")?;
        let rule = "in a periodic box, what turns must stay within half the shorter side of its pivot";
        entry.require(spin == 0.0 || 2.0 * reach < self.sides.shortest_period(), "spin", &spin, rule)
    }

    pub(super) fn check_mover_count(&self) -> Result<(), Error> {
        let mut counted =
            self.obstacles().filter(|&it| !self.travel_of(it).is_still() || self.is_measured(it));
        counted.nth(MOST_MOVERS).map_or(Ok(()), |obstacle| {
            let excess = format!("is past the limit of {MOST_MOVERS} obstacles that move or are measured");
            self.about(obstacle.into(), |entry| Err(entry.error(excess, "velocity")))
        })
    }

    /// Checks the scene's `shear` and `growth` against all else that it has.
    pub(super) fn check_own_deformation(&self) -> Result<(), Error> {
        if self.shear == 0.0 && self.growth == 0.0 {
            return Ok(());
        }
        let mut attachments = Attachments {
            has_strings_or_rods: !(self.strings.is_empty() && self.rods.is_empty()),
            has_springs_or_bursts: !(self.springs.is_empty() && self.bursts.is_empty()),
            ..Attachments::default()
        };
        self.balls.iter().for_each(|ball| attachments.add(ball, self));
        self.fills.iter().for_each(|fill| attachments.add(&fill.ball([0.0; 2], 1.0), self));
        self.check_deformation(attachments, self.shear != 0.0)
    }

    /// Checks the settings and the `attachments` of a world that grows as these settings say. A box that `has_slid` stays
    /// sheared even at a rate of 0.
    pub(crate) fn check_deformation(
        &self,
        mut attachments: Attachments,
        has_slid: bool,
    ) -> Result<(), Error> {
        self.sources.iter().for_each(|source| attachments.add(&source.ball([0.0; 2], 1.0), self));
        let Attachments { has_strings_or_rods, has_springs_or_bursts, has_sticky_balls, has_forces } =
            attachments;
        let has_drag = self.drag + self.quadratic_drag + self.table_resistance + self.spin_resistance > 0.0;
        let edges = self.sides.corners().map(|corner| corner.y);
        let is_on_edge = |ends: &[[f64; 2]]| ends[0][1] == ends[1][1] && edges.contains(&ends[0][1]);
        let against_shear = [
            (!self.sides.wrap_mask().all(), "that needs a box with all four sides and `periodic = true`"),
            (
                self.gravity != [0.0; 2] || has_forces,
                "gravity or a `force` would take the balls out of the flow, so remove it",
            ),
            (has_drag, "drag and a table do not move with the flow, so remove them, or cool with a `[bath]`"),
            (
                self.gates.iter().any(|gate| gate.points.windows(2).any(is_on_edge)),
                "a gate must not lie along the floor or the ceiling, which slide, so move it inside",
            ),
            (self.obstacles().next().is_some(), "an obstacle does not move with the flow, so remove it"),
            (
                has_strings_or_rods || has_springs_or_bursts || has_sticky_balls,
                "joints, bursts and sticky balls cannot reach across its sliding edges, so remove them",
            ),
        ];
        let against_growth = [
            (
                has_strings_or_rods || has_sticky_balls,
                "strings, rods and welds cannot grow with the balls, so remove them and any `sticky`",
            ),
            (!self.attractors.is_empty(), "the pull of an attractor depends on a ball's size, so remove it"),
        ];
        self.about(Kind::Scene.at(0), |entry| {
            for (conflicts, rule) in against_shear {
                entry.require(!(conflicts && (has_slid || self.shear != 0.0)), "shear", &self.shear, rule)?;
            }
            let mut rules = against_growth.into_iter();
            rules.try_for_each(|(conflicts, rule)| {
                entry.require(!conflicts || self.growth == 0.0, "growth", &self.growth, rule)
            })
        })
    }

    /// Checks that growth ends, by a change or at a jam, before a ball is too large for a periodic box.
    pub(super) fn check_room_to_grow(&self, balls: &Balls) -> Result<(), Error> {
        let widest = WIDEST_IN_PERIOD * self.sides.shortest_period();
        if widest == f64::INFINITY
            || !self.sources.is_empty()
            || (self.growth <= 0.0 && self.changes.is_empty())
        {
            return Ok(());
        }
        let (mut factor, mut highest, mut time) = (1.0f64, 1.0f64, 0.0);
        let last = self.after_changes(|before, change| {
            (factor, time) = (factor + before.growth * (change.time - time), change.time);
            highest = highest.max(factor);
        })?;
        let radii = || balls.handles().map(|ball| balls.radius(ball));
        let limit = widest / radii().fold(0.0, f64::max);
        let [low, high] = self.sides.corners();
        let covered =
            radii().map(|radius| PI * radius * radius).sum::<f64>() / DVec2::element_product(high - low);
        let outgrows = (last.growth > 0.0 || highest > limit) && covered * limit * limit < LOOSEST_JAM;
        let rule = format_args!(
            "a ball would outgrow the periodic box, which takes a radius of {widest:?}, before the balls jam; use more \
             balls, or end the growth in a [[change]]"
        );
        self.about(Kind::Scene.at(0), |entry| {
            entry.require(!outgrows, "growth", &self.growth.max(last.growth), rule)
        })
    }
}
