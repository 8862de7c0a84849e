//! How the balls of a packing touch: the contact number, the rattlers and the fabric.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::instant::area_fraction;
use super::sampling::{Measure, number};
use super::table::Column::{Count, Number};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::model::{Body, Support};
use crate::world::{World, require_gap};

/// How the balls touch at one instant. Bodies count as touching if they are within a gap of each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Packing {
    /// The mean number of balls, sides and obstacles that a ball touches, if there is a ball.
    pub contact_number: Option<f64>,
    /// The same mean once the rattlers are taken away, if any ball is left.
    pub contact_number_without_rattlers: Option<f64>,
    /// The number of balls that too few others hold in place.
    pub rattlers: usize,
    /// The mean of nᵢ nⱼ over the normals n between balls, if any touch. Its trace is 1.
    pub fabric: Option<[[f64; 2]; 2]>,
}

impl Packing {
    /// Measures `world`. The `gap` is in radii, as for [`World::contacts`], and by default the scene's `crowd_overlap`.
    ///
    /// A rattler has fewer than three contacts, or fewer than two in a scene with friction or gravity. Contacts with
    /// other rattlers do not count.
    pub fn of(world: &World, gap: Option<f64>) -> Result<Self, Error> {
        let contacts = world.bodies_within(gap.unwrap_or(world.settings().crowd_overlap))?;
        let mut counts = vec![0; world.ball_count()];
        let mut neighbours = vec![Vec::new(); world.ball_count()];
        let (mut fabric, mut pairs) = ([DVec2::ZERO; 2], 0.0);
        for &Support { ball, other, normal, .. } in &contacts {
            counts[ball] += 1;
            if let Body::Ball(other) = other {
                counts[other] += 1;
                neighbours[ball].push(other);
                neighbours[other].push(ball);
                fabric = [0, 1].map(|axis| fabric[axis] + DVec2::from(normal) * normal[axis]);
                pairs += 1.0;
            }
        }
        let contact_number = mean(&counts);
        let kept = without_rattlers(counts, &neighbours, fewest_contacts(world));
        Ok(Self {
            contact_number,
            contact_number_without_rattlers: mean(&kept),
            rattlers: world.ball_count() - kept.len(),
            fabric: (pairs > 0.0).then(|| fabric.map(|row| (row / pairs).into())),
        })
    }
}

fn mean(counts: &[usize]) -> Option<f64> {
    (!counts.is_empty()).then(|| counts.iter().sum::<usize>() as f64 / counts.len() as f64)
}

/// The fewest contacts that can hold a ball in place. Friction or its weight can stand in for one.
fn fewest_contacts(world: &World) -> usize {
    let (scene, settings) = (world.scene(), world.settings());
    let of_balls = scene.balls.iter().map(|ball| ball.friction);
    let of_fills = scene.fills.iter().map(|fill| fill.friction);
    let of_fills = of_fills.chain(scene.sources.iter().map(|source| source.friction));
    let of_pairs = settings.pairs.iter().map(|pair| pair.friction);
    let mut frictions = of_balls.chain(of_fills).chain(of_pairs).flatten().chain([settings.friction]);
    if frictions.any(|friction| friction > 0.0) || settings.gravity != [0.0; 2] { 2 } else { 3 }
}

/// Takes away each ball with under `fewest` contacts, until there is none. Returns the counts of the balls that stay.
fn without_rattlers(mut counts: Vec<usize>, neighbours: &[Vec<usize>], fewest: usize) -> Vec<usize> {
    let mut loose: Vec<usize> = (0..counts.len()).filter(|&ball| counts[ball] < fewest).collect();
    while let Some(ball) = loose.pop() {
        for &other in &neighbours[ball] {
            if counts[other] == fewest {
                loose.push(other);
            }
            counts[other] -= 1;
        }
    }
    counts.retain(|&count| count >= fewest);
    counts
}

/// The table of `carom run --packing`, with the area fraction and the [`Packing`] of each sample in a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackingSeries {
    gap: Option<f64>,
    #[serde(skip)]
    latest_row: Option<Vec<Cell<'static>>>,
}

impl PackingSeries {
    /// An empty table. The `gap` is as for [`Packing::of`].
    pub fn new(gap: Option<f64>) -> Result<Self, Error> {
        gap.map(require_gap).transpose()?;
        Ok(Self { gap, latest_row: None })
    }
}

impl Measure for PackingSeries {
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        let packing = Packing::of(world, self.gap)?;
        let fabric = |i: usize, j: usize| number(packing.fabric.map(|fabric| fabric[i][j]));
        self.latest_row = Some(vec![
            number(world.time()),
            Cell::Count(world.ball_count() as u64),
            number(area_fraction(world)),
            number(packing.contact_number),
            number(packing.contact_number_without_rattlers),
            Cell::Count(packing.rattlers as u64),
            fabric(0, 0),
            fabric(0, 1),
            fabric(1, 1),
        ]);
        Ok(())
    }

    #[rustfmt::skip]
    fn columns(&self) -> Vec<Column<'_>> {
        vec![
            Number("time"), Count("count"), Number("area_fraction"),
            Number("contact_number"), Number("contact_number_without_rattlers"), Count("rattlers"),
            Number("fabric_xx"), Number("fabric_xy"), Number("fabric_yy"),
        ]
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        self.latest_row.iter().cloned().collect()
    }

    fn is_series(&self) -> bool {
        true
    }
}
