//! The groups of balls that results are given for.

use std::collections::BTreeMap;

use super::ball::Ball;
use super::definition::Scene;
use super::fill::Fill;

/// The species of a listed or added ball that names none.
pub const UNNAMED: &str = "balls";

/// A world's species, numbered in the order in which their first balls appear.
#[derive(Clone, Debug, Default)]
pub struct Species {
    names: Vec<String>,
    indices: BTreeMap<String, u32>,
    /// For each fill, the species of each row, or the single one that all its balls share.
    fills: Vec<Vec<u32>>,
    sources: Vec<u32>,
}

impl Scene {
    /// The names of the species, as [`World::species_names`](crate::World::species_names) lists them at the start.
    pub fn species_names(&self) -> Vec<String> {
        Species::new(self).names
    }
}

impl Species {
    pub fn new(scene: &Scene) -> Self {
        let mut species = Self::default();
        scene.balls.iter().for_each(|ball| species.add_ball(ball));
        scene.fills.iter().for_each(|fill| species.add_fill(fill));
        species.sources =
            (0..scene.sources.len()).map(|source| species.index(&scene.species_of_source(source))).collect();
        species
    }

    pub fn add_ball(&mut self, ball: &Ball) {
        self.index(ball.species.as_deref().unwrap_or(UNNAMED));
    }

    fn add_fill(&mut self, fill: &Fill) {
        let shared = fill.species.clone().unwrap_or_else(|| format!("fill {}", self.fills.len()));
        let indices = match fill.columns.as_ref().filter(|columns| !columns.species.is_empty()) {
            Some(columns) => columns
                .species
                .iter()
                .map(|own| self.index(if own.is_empty() { &shared } else { own }))
                .collect(),
            None if fill.ball_count() == 0 => Vec::new(),
            None => vec![self.index(&shared)],
        };
        self.fills.push(indices);
    }

    pub fn index(&mut self, name: &str) -> u32 {
        if !self.indices.contains_key(name) {
            self.indices.insert(name.to_owned(), self.names.len() as u32);
            self.names.push(name.to_owned());
        }
        self.indices[name]
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The species of a ball that is listed in the scene, or was given to [`Species::add_ball`].
    pub fn of_ball(&self, ball: &Ball) -> usize {
        self.indices[ball.species.as_deref().unwrap_or(UNNAMED)] as usize
    }

    pub fn of_source(&self, source: usize) -> usize {
        self.sources[source] as usize
    }

    /// The species of the ball at index `row` within the fill at index `fill`.
    pub fn of_fill(&self, fill: usize, row: usize) -> usize {
        let indices = &self.fills[fill];
        *indices.get(row).unwrap_or(&indices[0]) as usize
    }
}
