//! Validates a scene's pairs, and converts them to the model's table of materials.

use std::collections::{BTreeMap, BTreeSet};

use super::definition::Scene;
use super::entry::Entry;
use super::keys::Kind;
use super::pair::Pair;
use super::ranges::MOST_OBSTACLES;
use super::species::Species;
use super::spelling::suggestion;
use crate::error::Error;
use crate::model::{Body, PairedSpecies, Partner, Side, StatedValues};

impl Pair {
    pub(super) fn check(&self, entry: &Entry) -> Result<(), Error> {
        self.between.iter().try_for_each(|name| entry.label("between", Some(name)))?;
        let rule = "the two never touch, so remove it or the pair's other values";
        entry.require(self.solid || self.values() == [None; 3], "solid", &false, rule)
    }
}

/// What a pair's species is paired with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Other<'a> {
    Species(&'a str),
    Fixture(Body),
}

/// The species that a scene's pairs name, sorted by name.
pub struct PairedNames<'a>(Vec<&'a str>);

impl PairedNames<'_> {
    pub fn number_of(&self, species: &str) -> Option<PairedSpecies> {
        self.0.binary_search(&species).ok().map(|place| place as PairedSpecies)
    }

    fn known(&self, species: &str) -> PairedSpecies {
        self.number_of(species).expect("a pair names it")
    }
}

impl Scene {
    /// The side or the obstacle of this scene that has `name`.
    fn fixture(&self, name: &str) -> Option<Body> {
        let Some((kind, number)) = name.split_once(' ') else {
            return self
                .sides
                .solid_sides()
                .find(|(side, _)| side.name() == name)
                .map(|(side, _)| Body::Side(side));
        };
        let part = Kind::named(kind)?.at(number.parse().ok()?);
        if Kind::OBSTACLES.contains(&part.kind) && part.is_in(self) { part.body() } else { None }
    }

    /// Returns a pair's species and what it is paired with. The result does not depend on which is written first.
    fn halves<'a>(&self, pair: &'a Pair) -> (&'a str, Other<'a>) {
        let [first, second] = pair.between.each_ref().map(String::as_str);
        match (self.fixture(first), self.fixture(second)) {
            (_, Some(fixture)) => (first, Other::Fixture(fixture)),
            (Some(fixture), None) => (second, Other::Fixture(fixture)),
            (None, None) => (first.min(second), Other::Species(first.max(second))),
        }
    }

    pub(crate) fn paired_names(&self) -> PairedNames<'_> {
        let mut names = BTreeSet::new();
        for (species, other) in self.pairs.iter().map(|pair| self.halves(pair)) {
            names.insert(species);
            if let Other::Species(other) = other {
                names.insert(other);
            }
        }
        PairedNames(names.into_iter().collect())
    }

    pub(super) fn values_of_pairs(&self) -> BTreeMap<(PairedSpecies, Partner), StatedValues> {
        let (names, mut all) = (self.paired_names(), BTreeMap::new());
        for pair in &self.pairs {
            let ((species, other), values) = (self.halves(pair), StatedValues::new(pair.values()));
            let species = names.known(species);
            match other {
                Other::Fixture(body) => _ = all.insert((species, Partner::Fixture(body)), values),
                Other::Species(other) => {
                    all.insert((species, Partner::Species(names.known(other))), values);
                    all.insert((names.known(other), Partner::Species(species)), values);
                }
            }
        }
        all
    }

    /// For each species that a pair names, the obstacles that it passes through.
    pub(crate) fn passed_obstacles(&self) -> Vec<BTreeSet<Body>> {
        let names = self.paired_names();
        let mut passed = vec![BTreeSet::new(); names.0.len()];
        for pair in self.pairs.iter().filter(|pair| !pair.solid) {
            if let (species, Other::Fixture(obstacle)) = self.halves(pair) {
                passed[names.known(species) as usize].insert(obstacle);
            }
        }
        passed
    }

    pub(super) fn check_pairs(&self) -> Result<(), Error> {
        if self.pairs.is_empty() {
            return Ok(());
        }
        let all_species = Species::new(self);
        let species: BTreeSet<&str> = all_species.names().iter().map(String::as_str).collect();
        let (mut seen, mut passing) = (BTreeSet::new(), BTreeSet::new());
        let points =
            self.obstacles().count() + self.rails.iter().map(|rail| rail.points.len()).sum::<usize>();
        for (index, pair) in self.pairs.iter().enumerate() {
            let part = Kind::Pair.at(index);
            let entry = Entry { subject: &|| part.to_string(), place: &|| part.place() };
            let require = |holds: bool, rule: &str| entry.require(holds, "between", &pair.between, rule);
            self.check_names_of(pair, &species, &entry)?;
            let (first, other) = self.halves(pair);
            require(seen.insert((first, other)), "an earlier pair is between them too, so join the two")?;
            let is_obstacle = matches!(other, Other::Fixture(body) if !matches!(body, Body::Side(_)));
            if pair.solid {
                // A pair with an obstacle may have only `solid = true`, as in a sweep that turns a membrane off.
                let is_empty = pair.values() == [None; 3] && !is_obstacle;
                require(!is_empty, "give it a restitution, friction or rolling_resistance")?;
                continue;
            }
            entry.require(
                is_obstacle,
                "solid",
                &false,
                "a species can pass only through a peg, rail, ring or arc",
            )?;
            passing.insert(first);
            let rule = format_args!(
                "the obstacles count again for each species that passes one, up to {MOST_OBSTACLES}"
            );
            entry.require(passing.len() * points <= MOST_OBSTACLES, "solid", &false, rule)?;
        }
        Ok(())
    }

    /// Checks that both names of a pair exist. A scene without balls accepts any species, since a program may add its
    /// balls later.
    fn check_names_of(&self, pair: &Pair, species: &BTreeSet<&str>, entry: &Entry) -> Result<(), Error> {
        let refuse = |name: &str, cause: String| {
            Err(entry.error(format!("has {name:?} in `between`; {cause}"), "between"))
        };
        let (first, other) = self.halves(pair);
        let second = if pair.between[0] == first { &pair.between[1] } else { &pair.between[0] };
        let names = match other {
            Other::Species(_) => vec![first, second],
            Other::Fixture(_) if species.contains(&**second) => {
                return refuse(second, "a species has that name too, so rename the species".to_owned());
            }
            Other::Fixture(_) => vec![first],
        };
        for name in names.into_iter().filter(|name| !species.contains(name)) {
            let kind = name.split([' ', '.']).next().unwrap_or_default();
            if self.fixture(name).is_some() {
                return refuse(name, "one of the two must be a species".to_owned());
            } else if Kind::named(kind).is_some_and(|kind| Kind::OBSTACLES.contains(&kind)) {
                return refuse(name, format!("the scene has no such {kind}; they count from \"{kind} 0\""));
            } else if let Some(side) = Side::ALL.into_iter().find(|side| side.name() == name) {
                return self.sides.require_wall(side).or_else(|cause| refuse(name, cause));
            } else if self.balls.iter().any(|ball| ball.name.as_deref() == Some(name)) {
                return refuse(name, "that is one ball, so give it a `species` and name that".to_owned());
            } else if !species.is_empty() {
                let sides = self.sides.solid_sides().map(|(side, _)| side.name());
                let known: Vec<&str> = species.iter().copied().take(SPECIES_SHOWN).chain(sides).collect();
                return refuse(name, format!("no ball has that species; {}", suggestion(name, &known)));
            }
        }
        Ok(())
    }
}

/// The most species that a message suggests from.
const SPECIES_SHOWN: usize = 30;
