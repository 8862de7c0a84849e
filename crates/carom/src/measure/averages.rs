//! Time averages, from the integrals that the engine keeps. They do not depend on when they are read.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::sampling::box_area;
use crate::engine::readout::Totals;
use crate::world::World;

/// A change of total momentum counts as rounding below this fraction of √(M K), for total mass M and kinetic energy K.
const MOMENTUM_ROUNDING: f64 = 1e-6;

/// A moment in a run, from which [`Averages`] can later be taken.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Moment {
    pub(super) time: f64,
    /// The time integral of Σ m vᵢ vⱼ.
    kinetic: [[f64; 2]; 2],
    /// The virial Σ rᵢ Jⱼ, summed over all impulses between balls and from obstacles.
    virial: [[f64; 2]; 2],
    /// ∫ w dt, ∫ h dt and ∫ w h dt, where w and h are the growth of the box's width and height since the start.
    #[serde(default)]
    growth: [f64; 3],
    side_impulses: [f64; 4],
    momentum: [f64; 2],
}

impl Moment {
    /// The present moment of `world`.
    pub fn of(world: &World) -> Self {
        Self::with_totals(world, &world.totals())
    }

    pub(super) fn with_totals(world: &World, totals: &Totals) -> Self {
        let integrals = world.integrals_with(totals);
        let [xx, xy, yy] = integrals.kinetic;
        Self {
            time: world.time(),
            kinetic: [[xx, xy], [xy, yy]],
            virial: tensor(|i, j| integrals.pair_virial[i][j] + integrals.obstacle_virial[i][j]),
            side_impulses: integrals.side_impulses,
            growth: world.box_growth(),
            momentum: totals.momentum.into(),
        }
    }
}

/// Means over an interval of time.
///
/// ```
/// use carom::statistics::{Averages, Moment};
///
/// let mut world = carom::World::new(&carom::Scene::built_in("gas").expect("it ships with Carom"))?;
/// world.advance_to(2.0)?;
/// let settled = Moment::of(&world);
/// world.advance_to(10.0)?;
/// let averages = Averages::since(&settled, &world).expect("time has passed");
/// let [left, right, ..] = averages.side_pressures.map(|side| side.expect("the box is closed"));
/// assert!((left / right - 1.0).abs() < 0.2);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Averages {
    /// The length of the interval, in seconds.
    pub duration: f64,
    /// kT in joules: the translational kinetic energy per ball.
    pub temperature: f64,
    /// The pressure in N/m, which is half the trace of `stress`. `None` unless the box is periodic along both axes.
    pub pressure: Option<f64>,
    /// The compressibility factor Z = P A / N kT in the canonical ensemble. It needs a periodic box without obstacles.
    pub compressibility: Option<f64>,
    /// In a box with four sides, the stress tensor in N/m, with compression positive. `stress[i][j]` is
    /// the flow of momentum's component j along axis i, over the whole box. Where sides move, it is the mean
    /// weighted by the box's area.
    pub stress: Option<[[f64; 2]; 2]>,
    /// The normal force per mean length on the left wall, right wall, floor and ceiling, in N/m.
    pub side_pressures: [Option<f64>; 4],
    /// The kinetic energy without any conserved drift. It is the weight of Z in a mean over several intervals.
    pub(super) thermal_energy: f64,
}

impl Averages {
    /// The averages from `start`, an earlier moment of the same run, until now. `None` if no time has passed.
    pub fn since(start: &Moment, world: &World) -> Option<Self> {
        let totals = world.totals();
        Self::between(start, &Moment::with_totals(world, &totals), world, &totals)
    }

    /// The averages from the start of the run until now. `None` if no time has passed.
    pub fn over_run(world: &World) -> Option<Self> {
        let totals = world.totals();
        let now = Moment::with_totals(world, &totals);
        // The initial momentum is not stored. If no work was done, assume that it equals the current momentum.
        let momentum = if world.work() == 0.0 { now.momentum } else { [0.0; 2] };
        let start = Moment { time: world.integrals().since, momentum, ..Moment::default() };
        Self::between(&start, &now, world, &totals)
    }

    /// `end` and `totals` must be those of `world` as it is now.
    pub(super) fn between(start: &Moment, end: &Moment, world: &World, totals: &Totals) -> Option<Self> {
        let duration = Some(end.time - start.time).filter(|&duration| duration > 0.0)?;
        let kinetic = tensor(|i, j| (end.kinetic[i][j] - start.kinetic[i][j]) / duration);
        let virial = tensor(|i, j| (end.virial[i][j] - start.virial[i][j]) / duration);
        let sides = world.scene().sides;
        let [low, high] = sides.corners();
        let gained = (DVec3::from(end.growth) - DVec3::from(start.growth)) / duration;
        let (first, mean_size) = (high - low, high - low + gained.truncate());
        let area = mean_size.element_product() + (gained.z - gained.x * gained.y);
        let stress = first.is_finite().then(|| tensor(|i, j| (kinetic[i][j] + virial[i][j]) / area + 0.0));
        let pressure = if sides.wrap_mask().all() { stress.map(half_trace) } else { None };
        let side_pressure = |side: usize| {
            let length = mean_size[1 - side / 2];
            let force = (end.side_impulses[side] - start.side_impulses[side]) / duration;
            let is_solid = sides.solid_sides().any(|(solid, _)| solid as usize == side);
            (is_solid && length.is_finite() && length > 0.0).then_some(force / length)
        };

        let energy = half_trace(kinetic);
        let change = DVec2::from(end.momentum) - DVec2::from(start.momentum);
        let keeps_momentum = change.length() <= MOMENTUM_ROUNDING * (totals.mass * energy).sqrt();
        let drift_energy = if keeps_momentum { conserved_drift_energy(world, totals) } else { None };
        Some(Self {
            duration,
            temperature: energy / world.ball_count().max(1) as f64,
            pressure,
            compressibility: pressure.and_then(|pressure| factor(world, pressure, energy, drift_energy)),
            stress,
            side_pressures: std::array::from_fn(side_pressure),
            thermal_energy: energy - drift_energy.unwrap_or(0.0),
        })
    }
}

/// Z = `pressure` × area / (N kT) at the present temperature, which is 1 for an ideal gas. `None` in an open
/// box, among obstacles, or at kT = 0. Where the temperature changes, take [`Averages::compressibility`].
///
/// A periodic box conserves total momentum, so only N − 1 balls' degrees of freedom are thermal. Z − 1 is therefore
/// scaled by (N − 1) / N, and the motion of the centre of mass is left out.
pub fn compressibility(world: &World, pressure: f64) -> Option<f64> {
    let totals = world.totals();
    factor(world, pressure, totals.thermal_energy, conserved_drift_energy(world, &totals))
}

/// Z = 1 + (P A − K) / N kT. Here kT is K / N, or (K − `drift_energy`) / (N − 1) if the momentum is fixed.
fn factor(world: &World, pressure: f64, kinetic_energy: f64, drift_energy: Option<f64>) -> Option<f64> {
    let (scene, count) = (world.scene(), world.ball_count() as f64);
    // Z is ambiguous among obstacles: the area that they leave to the gas is a matter of convention.
    let has_obstacles = scene.obstacles().next().is_some();
    let thermal_energy = kinetic_energy - drift_energy.unwrap_or(0.0);
    if has_obstacles || thermal_energy <= MOMENTUM_ROUNDING * MOMENTUM_ROUNDING * kinetic_energy {
        return None;
    }
    let temperature = thermal_energy / if drift_energy.is_some() { count - 1.0 } else { count };
    Some(1.0 + (pressure * box_area(world)? - kinetic_energy) / (count * temperature))
        .filter(|z| z.is_finite())
}

/// The centre of mass's kinetic energy. `None` if walls, a table, a bath, a force or a held ball change momentum.
fn conserved_drift_energy(world: &World, totals: &Totals) -> Option<f64> {
    let has_table = [world.scene(), world.settings()].iter().any(|scene| scene.table_resistance > 0.0);
    let is_pushed = has_table || world.has_forces_from_outside();
    let is_conserved = world.scene().sides.wrap_mask().all() && !is_pushed;
    (is_conserved && totals.mass > 0.0).then(|| 0.5 * totals.momentum.length_squared() / totals.mass)
}

fn tensor(entry: impl Fn(usize, usize) -> f64) -> [[f64; 2]; 2] {
    [0, 1].map(|i| [0, 1].map(|j| entry(i, j)))
}

fn half_trace(tensor: [[f64; 2]; 2]) -> f64 {
    0.5 * (tensor[0][0] + tensor[1][1])
}
