//! Density, velocity, temperature and stress in slabs across an axis.

use glam::{DVec2, DVec3, DVec4};
use serde::{Deserialize, Serialize};

use super::sampling::{Measure, closed_box, empty_bins, number, species_headings};
use super::stress::ball_stresses;
use super::table::Column::{Count, Number};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::scene::swept_box;
use crate::world::World;

/// The columns that follow those of the species.
#[rustfmt::skip]
const LAST_COLUMNS: [&str; 8] = [
    "area_fraction", "stress_xx", "stress_xy", "stress_yx", "stress_yy", "kinetic_xx", "kinetic_xy", "kinetic_yy",
];

/// A direction in the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    /// To the right.
    X,
    /// Upwards.
    Y,
}

/// Means over the balls whose centres lie in each of a row of slabs, over any number of samples of one world.
///
/// The slabs span the box at the largest size that its sides are set to reach, or the view where a side is missing.
/// `density` is in balls per m², and needs a side at both ends of a slab. `vx` and `vy` are the velocity of the slab's
/// centre of mass. `temperature` is kT in joules, for the motion relative to that velocity.
///
/// `area_fraction` counts the part of each ball that lies in the slab. The stress, in N/m, is that of those parts, as
/// [`ball_stresses`] has it, plus the `kinetic` stress of the motion relative to the slab's. Both need a slab's area.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profile {
    axis: Axis,
    span: [f64; 2],
    slab_length: Option<f64>,
    /// How much longer the slabs have become as the sides moved, summed over the samples.
    #[serde(default)]
    length_gained: f64,
    samples: u64,
    /// The headings of each species' density, and then of each one's temperature.
    species_headings: Vec<String>,
    /// The slabs for all balls, and then for each species.
    groups: Vec<Vec<Slab>>,
    /// For each slab, the parts of balls that have lain in it.
    #[serde(default)]
    slices: Vec<Slices>,
}

/// Sums over the parts of balls that lie in one slab.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Slices {
    area: f64,
    /// Area times stress, as xx, xy, yx and yy.
    virial: [f64; 4],
}

/// The running means of one slab. It uses Welford's method, since a fast flow would swamp a plain sum of squares.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Slab {
    count: u64,
    mass: f64,
    velocity: [f64; 2],
    /// The kinetic energy of the motion relative to `velocity`.
    thermal_energy: f64,
    /// Σ m uᵢ uⱼ of that motion u, as xx, xy and yy.
    #[serde(default)]
    momentum_flow: [f64; 3],
}

impl Slab {
    fn add(&mut self, mass: f64, velocity: DVec2) {
        let (relative, share) = (velocity - DVec2::from(self.velocity), mass / (self.mass + mass));
        self.thermal_energy += 0.5 * self.mass * share * relative.length_squared();
        let products = DVec3::new(relative.x * relative.x, relative.x * relative.y, relative.y * relative.y);
        self.momentum_flow = (DVec3::from(self.momentum_flow) + self.mass * share * products).into();
        self.velocity = (DVec2::from(self.velocity) + share * relative).into();
        self.mass += mass;
        self.count += 1;
    }

    /// Returns kT, or `None` for under two balls: the mean velocity uses up one ball's degrees of freedom.
    fn temperature(&self) -> Option<f64> {
        (self.count > 1).then(|| self.thermal_energy / (self.count - 1) as f64)
    }
}

impl Profile {
    /// An empty profile of `world` along `axis`, in this many slabs.
    pub fn new(world: &World, axis: Axis, bins: usize) -> Result<Self, Error> {
        let (along, across) = (axis as usize, 1 - axis as usize);
        let (corners, swept, view) = (world.box_now().corners(), swept_box(world.scene()), world.view());
        let widest = [corners[0].min(swept[0]), corners[1].max(swept[1])];
        let span = [0, 1]
            .map(|end| Some(widest[end][along]).filter(|side| side.is_finite()).unwrap_or(view[end][along]));
        let species_headings = ["density", "temperature"].map(|name| species_headings(world, name));
        if span[0] >= span[1] {
            return Err(Error::bad_input("cannot measure a profile: the view lies outside the box; move it"));
        }
        Ok(Self {
            axis,
            span,
            slab_length: Some((corners[1] - corners[0])[across]).filter(|length| length.is_finite()),
            length_gained: 0.0,
            samples: 0,
            groups: vec![empty_bins(bins)?; 1 + species_headings[0].len()],
            species_headings: species_headings.concat(),
            slices: empty_bins(bins)?,
        })
    }

    /// Shares a ball with its centre at `along` among the slabs that it reaches into. `wraps` says if the axis does.
    fn add_slices(&mut self, along: f64, radius: f64, stress: DVec4, wraps: bool) {
        let ([low, high], bins) = (self.span, self.slices.len() as i64);
        let width = (high - low) / bins as f64;
        let [first, last] = [along - radius, along + radius].map(|end| ((end - low) / width).floor() as i64);
        let reached = if wraps { first..=last } else { first.max(0)..=last.min(bins - 1) };
        for slab in reached {
            let [from, to] =
                [slab, slab + 1].map(|edge| area_up_to(low + edge as f64 * width - along, radius));
            let slices = &mut self.slices[slab.rem_euclid(bins) as usize];
            slices.area += to - from;
            slices.virial = (DVec4::from(slices.virial) + stress * (to - from)).into();
        }
    }

    /// The cells of `LAST_COLUMNS` for one slab. `area` is its area, summed over the samples.
    fn last_cells(&self, bin: usize, area: Option<f64>) -> [Cell<'static>; 8] {
        // A profile that was saved without these sums has no such numbers.
        let area = area.filter(|_| !self.slices.is_empty());
        let slices = self.slices.get(bin).copied().unwrap_or_default();
        let [xx, xy, yy] = self.groups[0][bin].momentum_flow;
        let stress = DVec4::from(slices.virial) + DVec4::new(xx, xy, xy, yy);
        let sums = [slices.area, stress.x, stress.y, stress.z, stress.w, xx, xy, yy];
        sums.map(|sum| number(area.map(|area| sum / area)))
    }
}

/// The area of a disc between its diameter and a parallel line at `height`. It is negative for a line below.
fn area_up_to(height: f64, radius: f64) -> f64 {
    let sine = (height / radius).clamp(-1.0, 1.0);
    radius * radius * (libm::asin(sine) + sine * (1.0 - sine * sine).sqrt())
}

impl Measure for Profile {
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        self.samples += 1;
        let corners = world.box_now().corners();
        self.length_gained +=
            self.slab_length.map_or(0.0, |first| (corners[1] - corners[0])[1 - self.axis as usize] - first);
        let ([low, high], bins, region) = (self.span, self.groups[0].len(), closed_box(world));
        let (stresses, wraps) = (ball_stresses(world), world.box_now().wraps()[self.axis as usize]);
        for (index, ball) in world.iter_balls().enumerate() {
            let centre =
                region.map_or(ball.position.into(), |region| region.confine(ball.position.into(), 0.0));
            let along = centre[self.axis as usize];
            if !self.slices.is_empty() {
                self.add_slices(along, ball.radius, DVec4::from_slice(stresses[index].as_flattened()), wraps);
            }
            if (low..=high).contains(&along) {
                let bin = (((along - low) / (high - low) * bins as f64) as usize).min(bins - 1);
                self.groups[0][bin].add(ball.mass, ball.velocity.into());
                if let Some(slabs) = world.species(index).and_then(|species| self.groups.get_mut(1 + species))
                {
                    slabs[bin].add(ball.mass, ball.velocity.into());
                }
            }
        }
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let means = ["density", "vx", "vy", "temperature"].into_iter();
        let means =
            means.chain(self.species_headings.iter().map(String::as_str)).chain(LAST_COLUMNS).map(Number);
        [Number(["x", "y"][self.axis as usize]), Count("count")].into_iter().chain(means).collect()
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        let ([low, high], (all, species)) = (self.span, (&self.groups[0], &self.groups[1..]));
        let width = (high - low) / all.len() as f64;
        let mean_length = self.slab_length.map(|first| first + self.length_gained / self.samples as f64);
        let area = mean_length.map(|length| self.samples as f64 * width * length);
        let density = |slab: &Slab| number(area.map(|area| slab.count as f64 / area));
        let row = |(bin, slab): (usize, &Slab)| {
            let mut row =
                vec![number(low + (bin as f64 + 0.5) * width), Cell::Count(slab.count), density(slab)];
            row.extend(slab.velocity.map(|part| number((slab.count > 0).then_some(part))));
            row.push(number(slab.temperature()));
            row.extend(species.iter().map(|slabs| density(&slabs[bin])));
            row.extend(species.iter().map(|slabs| number(slabs[bin].temperature())));
            row.extend(self.last_cells(bin, area));
            row
        };
        all.iter().enumerate().map(row).collect()
    }
}
