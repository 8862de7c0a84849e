//! Restitution in a step: the contacts that close in it rebound at its end, each island as one set.

use super::islands::Islands;
use super::step::Step;
use crate::flight::descent_time;
use crate::model::rules::Rules;
use crate::solve::gauss_seidel::{Row, Sweeper};

/// Enough for a few balls. In a deep heap, the next step absorbs what is left of the rebound.
const MOST_SWEEPS: usize = 8;
/// As a share of the fastest approach.
const TOLERANCE: f64 = 0.002;

impl Step {
    /// With u the normal speed before the step, every loaded contact of an island is to end with at least
    /// −e u (Moreau's form of the `shared` law). It uses no more than `spare_energy`, which the step has lost.
    /// Approaches within `noise` are the solver's own.
    pub(super) fn rebound(&mut self, spare_energy: f64, noise: f64, rules: &Rules) {
        let field = &self.field;
        // The balls meet at the step's end, and so along their line of centres there.
        let normal = |id: usize| {
            let (pair, grains) = (&field.pairs[id], &field.grains);
            let distance = grains[pair.a].radius + grains[pair.b].radius + pair.gap;
            (pair.normal + pair.relative(&self.drifts) * (field.length / distance)).normalize_or(pair.normal)
        };
        let approach = |id: usize| {
            let pair = &field.pairs[id];
            normal(id).dot(field.grains[pair.a].state.velocity - field.grains[pair.b].state.velocity)
        };
        // A slower rebound would be over within the next step.
        let slowest = rules.rest_speed.max(2.0 * rules.gravity.length() * field.length).max(4.0 * noise);
        let is_loaded = |id: &usize| field.pairs[*id].force > 0.0 && field.slots(&field.pairs[*id]) != [0; 2];
        let loaded: Vec<usize> = (0..field.pairs.len()).filter(is_loaded).collect();
        if spare_energy <= 0.0 || loaded.iter().all(|&id| approach(id) <= slowest) {
            return;
        }
        let mut islands = Islands::new(field.grains.len());
        let slots = |id: usize| field.slots(&field.pairs[id]);
        loaded
            .iter()
            .map(|&id| slots(id))
            .filter(|slots| !slots.contains(&0))
            .for_each(|[a, b]| islands.link(a, b));
        let roots = islands.roots();
        let island = |id: usize| roots[slots(id)[0].max(slots(id)[1])];
        let mut leaders = vec![(slowest, 0.0); roots.len()];
        for &id in &loaded {
            if approach(id) > leaders[island(id)].0 {
                leaders[island(id)] = (approach(id), field.material(&field.pairs[id], rules)[0]);
            }
        }
        let rebounding = loaded.iter().filter(|&&id| leaders[island(id)].1 > 0.0);
        let rows: Vec<Row> = rebounding
            .map(|&id| Row {
                normal: normal(id),
                ..field.row(id, leaders[island(id)].1 * approach(id), rules)
            })
            .collect();
        let has_friction = rows.iter().any(|row| row.friction > 0.0);
        let mut sweeper =
            Sweeper::new(self.velocities.clone(), if has_friction { self.rims.clone() } else { Vec::new() });
        sweeper.add(&rows);
        let fastest = leaders.iter().map(|&(speed, _)| speed).fold(0.0, f64::max);
        sweeper.relax(MOST_SWEEPS, TOLERANCE * fastest);

        let turn = |slot: usize| sweeper.rims.get(slot).map_or(0.0, |rim| rim - self.rims[slot]);
        let (mut slope, mut curvature) = (0.0, 0.0);
        for (slot, grain) in field.grains.iter().enumerate() {
            let (change, turn) = (sweeper.x[slot] - self.velocities[slot], turn(slot));
            slope +=
                grain.mass * (change.dot(self.velocities[slot]) + grain.inertia * turn * self.rims[slot]);
            curvature += grain.mass * (change.length_squared() + grain.inertia * turn * turn);
        }
        let share = descent_time(spare_energy, -slope, -curvature).min(1.0);
        sweeper.visit_impulses(|id, impulse, _| {
            let pair = &field.pairs[id];
            if pair.b != 0 {
                self.takings.moment +=
                    share * impulse * (field.grains[pair.a].radius + field.grains[pair.b].radius);
            }
        });
        self.velocities
            .iter_mut()
            .zip(&sweeper.x)
            .for_each(|(velocity, x)| *velocity += (x - *velocity) * share);
        self.rims.iter_mut().zip(&sweeper.rims).for_each(|(rim, x)| *rim += (x - *rim) * share);
        self.work += sweeper.work;
    }
}
