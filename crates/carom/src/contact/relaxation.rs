//! Separates many overlapping balls at once, such as those in a frame from a simulation of soft discs.
//!
//! Each overlap is a spring that pushes, and a much weaker spring pulls each ball back to where it started. Nesterov's
//! accelerated descent lowers the springs' energy while the weak springs fade as 1/step². Without the weak springs the
//! balls would overshoot. With them, the balls end close to the least shift that separates them, weighted by mass.

use glam::DVec2;

use crate::geometry::{ContactGeometry, Time, visit_overlaps};
use crate::model::{Balls, PlacedSurfaces, Rules};

/// The gap that the springs aim for, as a fraction of the deepest overlap. With it, overlaps end in finitely many
/// steps.
const GAP_SHARE: f64 = 0.01;
/// The widest gap that the springs aim for, in radii.
const WIDEST_GAP: f64 = 1e-3;
/// The margin of a ball's list of neighbours, in radii. The list is rebuilt before the ball has moved that far.
const SKIN: f64 = 0.3;
/// The most that a ball moves in a step, in radii, so that it cannot pass through a rail.
const LONGEST_STEP: f64 = 0.2;
/// Sets the momentum: at step k, a ball repeats k / (k + `DAMPING`) of its last move.
const DAMPING: f64 = 5.0;
/// Sets the weak springs: at step k, a ball goes back by `PULL` / (k + `DAMPING`)² of its whole shift. With
/// (`DAMPING` − 1)² = 4 `PULL`, a ball that nothing pushes is critically damped.
const PULL: f64 = 4.0;
/// The cap on a ball's mass, in multiples of the lightest. A light ball would be too slow to move a heavier one.
const WIDEST_MASS_RATIO: f64 = 100.0;
/// The first step at which the balls are checked for a jam. The check is repeated whenever the step count doubles.
const FIRST_CHECK: usize = 128;
/// The most pairs of neighbours per ball. More than this means that the balls are far too large for their spacing.
const MOST_PAIRS_A_BALL: usize = 32;
/// The balls are jammed if their energy falls by less than this share between two checks.
const LEAST_FALL: f64 = 0.1;
/// Neighbours are listed again once a ball's squared move exceeds this fraction of its squared [`SKIN`].
const SKIN_USED: f64 = 0.8;
/// A disc's step is its force over its mass, divided by max(a × stiffness / mass, b), with a and b these numbers. That
/// keeps the step short compared with the disc's fastest vibration, and so stable.
const STABILITY: [f64; 2] = [1.5, 4.5];

/// Returns centres, by handle, at which no ball overlaps another or a surface. Balls that are held, joined or in the
/// crowd stay where they are, and so do the sides. If there is no room, the error lists the balls that are jammed.
pub fn relax(balls: &Balls, rules: &Rules, now: Time) -> Result<Vec<DVec2>, Vec<usize>> {
    let mut relaxation = Relaxation::new(balls, rules, now);
    relaxation.list_neighbours()?;
    let mut deepest = relaxation.deepest_overlap();
    // If there is no room for the gap, the descent jams, and the next one aims for a narrower gap.
    while !relaxation.descend((GAP_SHARE * deepest).min(WIDEST_GAP))? {
        let before = std::mem::replace(&mut deepest, relaxation.deepest_overlap());
        if deepest >= 0.5 * before {
            return Err(relaxation.overlapping());
        }
    }
    let mut centres: Vec<DVec2> = (0..balls.len()).map(|ball| balls.path(ball).at(now).0).collect();
    relaxation.discs.iter().for_each(|disc| centres[disc.handle] = disc.centre);
    Ok(centres)
}

#[derive(Clone, Copy)]
struct Disc {
    handle: usize,
    centre: DVec2,
    radius: f64,
    /// The inverse mass relative to the lightest ball's. It is zero for a ball that must not move.
    inverse_mass: f64,
    is_in_crowd: bool,
    /// Whether the disc has been pushed. Until then it needs no gap, so balls that only touch stay where they are.
    is_disturbed: bool,
    /// The total force and stiffness of the springs that push the disc.
    force: DVec2,
    stiffness: f64,
}

/// Two discs that are near each other.
struct Pair {
    discs: [usize; 2],
    /// The spring's stiffness is the discs' reduced mass, so that light and heavy pairs move equally fast.
    stiffness: f64,
    /// The smaller of the two radii, which is the unit in which the pair's overlap is measured.
    unit: f64,
    /// The overlap that may remain, because it is only rounding error or because the crowd will handle it.
    allowed: f64,
}

/// A disc, and a surface that is near it.
struct Border {
    disc: usize,
    surface: usize,

    allowed: f64,
}

struct Relaxation<'a> {
    rules: &'a Rules,
    surfaces: PlacedSurfaces<'a>,
    discs: Vec<Disc>,
    pairs: Vec<Pair>,
    borders: Vec<Border>,
    /// Where the discs were when `pairs` and `borders` were listed.
    listed_at: Vec<DVec2>,
}

impl<'a> Relaxation<'a> {
    fn new(balls: &'a Balls, rules: &'a Rules, now: Time) -> Self {
        let lightest = balls.handles().map(|ball| balls.mass(ball)).fold(f64::INFINITY, f64::min);
        let disc = |ball: usize| {
            let is_in_crowd = balls.is_stepped(ball) || balls.is_asleep(ball);
            let stays = is_in_crowd || balls.is_held(ball) || balls.joints.is_tied(ball);
            let inverse_mass = (lightest / balls.mass(ball)).max(1.0 / WIDEST_MASS_RATIO);
            Disc {
                handle: ball,
                centre: balls.path(ball).at(now).0,
                radius: balls.radius(ball),
                inverse_mass: if stays { 0.0 } else { inverse_mass },
                is_in_crowd,
                is_disturbed: false,
                force: DVec2::ZERO,
                stiffness: 0.0,
            }
        };
        let surfaces = rules.bodies(balls, now).surfaces();
        let (pairs, borders, listed_at) = Default::default();
        Self { rules, surfaces, discs: balls.handles().map(disc).collect(), pairs, borders, listed_at }
    }

    fn centres(&self) -> Vec<DVec2> {
        self.discs.iter().map(|disc| disc.centre).collect()
    }

    /// Runs one descent, which pushes the discs apart to a `gap` in radii. Returns false if they jam.
    fn descend(&mut self, gap: f64) -> Result<bool, Vec<usize>> {
        let start = self.centres();
        let (mut previous, mut earlier_energy) = (start.clone(), f64::INFINITY);
        for step in 0_usize.. {
            let is_clear_of_surfaces = self.leave_surfaces();
            let (energy, are_pairs_clear) = self.sum_forces(gap);
            if is_clear_of_surfaces && are_pairs_clear {
                break;
            }
            if step >= FIRST_CHECK && step.is_power_of_two() {
                // Free space spreads by only part of a ball per step, so a large group's energy may fall more slowly.
                let least_fall = (LEAST_FALL * step as f64 / self.discs.len() as f64).min(LEAST_FALL);
                if energy >= (1.0 - least_fall) * earlier_energy || energy.is_nan() {
                    return Ok(false);
                }
                earlier_energy = energy;
            }
            self.take_step(step, &start, &mut previous);
            let has_left_its_skin = |(disc, &listed_at): (&Disc, &DVec2)| {
                disc.centre.distance_squared(listed_at)
                    > SKIN_USED * (SKIN * disc.radius) * (SKIN * disc.radius)
            };
            if self.discs.iter().zip(&self.listed_at).any(has_left_its_skin) {
                self.list_neighbours()?;
            }
        }
        Ok(true)
    }

    /// Moves each disc along its force, and then further by a fraction of its last move. `previous` holds the positions
    /// that the discs had in the previous step before that momentum was added.
    fn take_step(&mut self, step: usize, start: &[DVec2], previous: &mut [DVec2]) {
        let age = step as f64 + DAMPING;
        let (momentum, pull) = (step as f64 / age, PULL / (age * age));
        for ((disc, previous), &start) in self.discs.iter_mut().zip(previous).zip(start) {
            if disc.is_disturbed || disc.force != DVec2::ZERO {
                let slowness = (STABILITY[0] * disc.stiffness * disc.inverse_mass).max(STABILITY[1]);
                let pushed =
                    disc.centre + disc.force * (disc.inverse_mass / slowness) + (start - disc.centre) * pull;
                let next = pushed + (pushed - std::mem::replace(previous, pushed)) * momentum;
                disc.centre += (next - disc.centre).clamp_length_max(LONGEST_STEP * disc.radius);
                disc.is_disturbed = true;
            }
        }
    }

    /// Computes the force on each disc. Returns the springs' energy, and whether no two discs overlap.
    fn sum_forces(&mut self, gap: f64) -> (f64, bool) {
        self.discs.iter_mut().for_each(|disc| (disc.force, disc.stiffness) = (DVec2::ZERO, 0.0));
        let (mut energy, mut is_clear) = (0.0, true);
        for &Pair { discs: [a, b], stiffness, unit, allowed } in &self.pairs {
            let (first, second) = (&self.discs[a], &self.discs[b]);
            let offset = self.rules.space.offset(first.centre, second.centre);
            let touching = first.radius + second.radius;
            let wanted = touching + gap * unit;
            if offset.length_squared() >= wanted * wanted {
                continue;
            }
            let distance = offset.length();
            let overlaps = touching - distance > allowed;
            if overlaps || first.is_disturbed || second.is_disturbed {
                let depth = wanted - distance;
                let direction = if distance > 0.0 { offset / distance } else { DVec2::X };
                for (disc, force) in [(a, -direction), (b, direction)] {
                    self.discs[disc].force += force * (stiffness * depth);
                    self.discs[disc].stiffness += stiffness;
                }
                energy += 0.5 * stiffness * depth * depth;
                is_clear &= !overlaps;
            }
        }
        (energy, is_clear)
    }

    /// Moves each disc straight out of the surfaces, since a heap could press it through a surface that was a spring.
    /// Returns whether all discs are now clear of the surfaces, which in a wedge takes more than one call.
    fn leave_surfaces(&mut self) -> bool {
        for border in &self.borders {
            let ContactGeometry { normal, gap, .. } = self.geometry(border);
            if gap < -border.allowed && normal.is_finite() {
                self.discs[border.disc].centre += normal * gap;
                self.discs[border.disc].is_disturbed = true;
            }
        }
        self.borders.iter().all(|border| self.geometry(border).gap >= -border.allowed)
    }

    fn geometry(&self, border: &Border) -> ContactGeometry {
        let Disc { centre, radius, .. } = self.discs[border.disc];
        self.surfaces.contact(border.surface, centre, radius)
    }

    /// Each overlap, as its depth in radii and its two discs. An overlap with a surface lists its disc twice.
    fn overlaps(&self) -> impl Iterator<Item = (f64, [usize; 2])> {
        let of_pairs = self.pairs.iter().filter_map(|pair| {
            let [a, b] = pair.discs.map(|disc| &self.discs[disc]);
            let depth = a.radius + b.radius - self.rules.space.offset(a.centre, b.centre).length();
            (depth > pair.allowed).then_some((depth / pair.unit, pair.discs))
        });
        let of_borders = self.borders.iter().filter_map(|border| {
            let depth = -self.geometry(border).gap;
            (depth > border.allowed).then_some((depth / self.discs[border.disc].radius, [border.disc; 2]))
        });
        of_pairs.chain(of_borders)
    }

    fn deepest_overlap(&self) -> f64 {
        self.overlaps().map(|(depth, _)| depth).fold(0.0, f64::max)
    }

    fn overlapping(&self) -> Vec<usize> {
        let discs = self.overlaps().flat_map(|(_, discs)| discs);
        let mut handles: Vec<usize> = discs.map(|disc| self.discs[disc].handle).collect();
        handles.sort_unstable();
        handles.dedup();
        handles
    }

    fn list_neighbours(&mut self) -> Result<(), Vec<usize>> {
        self.listed_at = self.centres();
        let Self { rules, surfaces, discs, pairs, borders, listed_at } = self;
        let reaches: Vec<f64> = discs.iter().map(|disc| (1.0 + SKIN) * disc.radius).collect();
        let most_pairs = MOST_PAIRS_A_BALL * discs.len();
        pairs.clear();
        visit_overlaps(listed_at, &reaches, &rules.space, |a, b| {
            let inverse_mass = discs[a].inverse_mass + discs[b].inverse_mass;
            if inverse_mass > 0.0 && pairs.len() <= most_pairs {
                let unit = discs[a].radius.min(discs[b].radius);
                let allowed = if discs[a].is_in_crowd || discs[b].is_in_crowd {
                    // Half of the crowd's limit, so that rounding cannot put the overlap past it.
                    0.5 * rules.crowd_overlap * unit
                } else {
                    rules.scale.limits_between(listed_at[a], listed_at[b]).slack()
                };
                pairs.push(Pair { discs: [a, b], stiffness: 1.0 / inverse_mass, unit, allowed });
            }
        });
        borders.clear();
        for (disc, &reach) in reaches.iter().enumerate().filter(|&(disc, _)| discs[disc].inverse_mass > 0.0) {
            let allowed = rules.scale.limits(listed_at[disc].abs().max_element() + reach).slack();
            surfaces
                .near(listed_at[disc], reach, &mut |surface| borders.push(Border { disc, surface, allowed }));
        }
        if pairs.len() > most_pairs { Err(self.overlapping()) } else { Ok(()) }
    }
}
