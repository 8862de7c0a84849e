//! The rules that a scene's sources, sinks and gates must keep, and the model's detectors that they give.

use glam::DVec2;

use super::definition::Scene;
use super::entry::Entry;
use super::flows::{Sink, Source};
use super::keys::Kind;
use super::ranges::{MOST_DETECTORS, WIDEST_IN_PERIOD};
use crate::error::Error;
use crate::geometry::{Face, Time};
use crate::model::{Balls, Body, Detector, Outline, Rules};

/// A source's region is tried at this many places along each axis, to see whether it has room anywhere.
const PLACES_ALONG: u32 = 16;

impl Sink {
    pub(super) fn outline(&self) -> Outline {
        match self.region {
            Some(region) => Outline::Rectangle(region.map(DVec2::from)),
            None => Outline::Disc {
                centre: self.position.unwrap_or_default().into(),
                radius: self.radius.unwrap_or_default(),
            },
        }
    }
}

impl Scene {
    pub(super) fn check_source(&self, source: &Source, entry: &Entry) -> Result<(), Error> {
        let radii @ [smallest, largest] =
            source.radius.ok_or_else(|| entry.error("has no `radius`; add one", "radius"))?;
        entry.require(smallest <= largest, "radius", &radii, "write the smallest first")?;
        let fits = largest <= WIDEST_IN_PERIOD * self.sides.shortest_period();
        entry.require(fits, "radius", &largest, "that is too large for this periodic box")?;
        match (source.position, source.region) {
            (None, None) => {
                return Err(entry.error("has no `position`; give it one, or a `region`", "position"));
            }
            (Some(_), Some(_)) => {
                return Err(entry.error("has a `position` and a `region`; remove one", "region"));
            }
            _ => entry.rectangle("region", source.region)?,
        }
        let [low, high] = source.centres(largest).map(DVec2::from);
        let rule = format_args!("a ball of radius {largest:?} has no room in it, so make it larger");
        entry.require(low.cmple(high).all(), "region", &source.region.unwrap_or_default(), rule)?;
        let [box_low, box_high] = self.sides.corners();
        let (key, middle) = (place_key(source.region), low.midpoint(high).clamp(box_low, box_high));
        if middle.clamp(low, high) != middle && source.region.is_none() {
            return entry.require(false, key, &low.to_array(), "that is outside the box");
        }
        self.check_attraction(smallest)?;
        self.check_ball(&source.ball(middle.into(), smallest), entry)
    }

    pub(super) fn check_sink(&self, sink: &Sink, entry: &Entry) -> Result<(), Error> {
        match (sink.region, sink.position, sink.radius) {
            (Some(_), None, None) => entry.rectangle("region", sink.region)?,
            (None, Some(position), Some(radius)) => entry.radius_at(radius, position.into())?,
            (Some(_), ..) => {
                return Err(entry.error("has a `region`, so it takes no `position` or `radius`", "region"));
            }
            _ => return Err(entry.error("needs a `region`, or both a `position` and a `radius`", "region")),
        }
        let ([low, high], [box_low, box_high]) = (sink.outline().bounds(), self.sides.corners());

        let is_too_wide = (self.sides.wrap_mask() & (high - low).cmpgt(2.0 * (box_high - box_low))).any();
        if is_too_wide {
            Err(entry
                .error("is over twice as wide as the periodic box; make it smaller", place_key(sink.region)))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_gate_count(&self) -> Result<(), Error> {
        let mut total = 0;
        for (index, gate) in self.gates.iter().enumerate() {
            total += gate.points.len();
            if total > MOST_DETECTORS {
                let excess = format!("is past the limit of {MOST_DETECTORS} points of gates");
                return self.about(Kind::Gate.at(index), |entry| Err(entry.error(excess, "points")));
            }
        }
        Ok(())
    }

    /// Checks that balls can reach each sink. A side that acts may move away, and uncover one.
    pub(super) fn check_reach_of_sinks(&self) -> Result<(), Error> {
        let [box_low, box_high] = self.sides.corners();
        let is_outside = |sink: &Sink| {
            let [low, high] = sink.outline().bounds();
            (low.cmpgt(box_high) | high.cmplt(box_low)).any()
        };
        match self.sinks.iter().position(is_outside) {
            Some(index) if self.side.is_empty() && self.changes.is_empty() => {
                self.about(Kind::Sink.at(index), |entry| {
                    let fault = "lies outside the box, where no ball comes; move it, or remove that side";
                    Err(entry.error(fault, place_key(self.sinks[index].region)))
                })
            }
            _ => Ok(()),
        }
    }

    /// Checks that each source has a place where a ball is in no sink, and overlaps nothing that stays as it is.
    pub(super) fn check_room_of_sources(&self, rules: &Rules) -> Result<(), Error> {
        let (no_balls, paired) = (Balls::default(), self.paired_names());
        let surfaces = rules.bodies(&no_balls, Time::ZERO).surfaces();
        let is_lasting = |&surface: &usize| {
            let surface = &rules.fixtures.surfaces[surface];
            surface.is_fixed && (self.changes.is_empty() || !surface.name.is_obstacle())
        };
        for (index, source) in self.sources.iter().enumerate() {
            let (radius, species) = (source.radii()[1], paired.number_of(&self.species_of_source(index)));
            let [low, high] = source.centres(radius).map(DVec2::from);
            let share = |step: u32| (f64::from(step) + 0.5) / f64::from(PLACES_ALONG);
            let places = (0..PLACES_ALONG * PLACES_ALONG).map(|step| {
                low + (high - low) * DVec2::new(share(step % PLACES_ALONG), share(step / PLACES_ALONG))
            });
            let blocker = |place: DVec2| {
                let sink = rules.detectors.iter().find(|detector| detector.outline.holds(place));
                let is_deep = |&surface: &usize| {
                    surfaces.contact(surface, place, radius).gap
                        < -rules.scale.limits_between(place, place).overlap
                };
                let solid =
                    surfaces.touching((place, radius, species)).into_iter().filter(is_lasting).find(is_deep);
                sink.map(|sink| sink.name).or(solid.map(|surface| rules.fixtures.surfaces[surface].name))
            };
            let Some(blockers) = places.map(blocker).collect::<Option<Vec<Body>>>() else { continue };
            let fault = match blockers[0] {
                Body::Sink(sink) => {
                    format!("lies inside sink {sink}, which would take each ball at once; move one of them")
                }
                other => format!(
                    "has no room: its balls would overlap {}; move it, or make them smaller",
                    super::keys::Part::from(other)
                ),
            };
            return self
                .about(Kind::Source.at(index), |entry| Err(entry.error(fault, place_key(source.region))));
        }
        Ok(())
    }

    pub(crate) fn species_of_source(&self, index: usize) -> String {
        self.sources[index].species.clone().unwrap_or_else(|| format!("source {index}"))
    }

    /// The sinks, and then the pieces of the gates.
    pub(super) fn detectors(&self) -> Vec<Detector> {
        let sinks = self.sinks.iter().enumerate();
        let mut all: Vec<Detector> = sinks
            .map(|(index, sink)| Detector { name: Body::Sink(index), outline: sink.outline() })
            .collect();
        for (index, gate) in self.gates.iter().enumerate() {
            let pieces: Vec<_> = gate.points.windows(2).filter(|ends| ends[0] != ends[1]).collect();
            let is_closed = gate.points.first() == gate.points.last();
            for (piece, ends) in pieces.iter().enumerate() {
                let (face, is_last) =
                    (Face::between(ends[0].into(), ends[1].into()), piece + 1 == pieces.len() && !is_closed);
                all.push(Detector { name: Body::Gate(index), outline: Outline::Line { face, is_last } });
            }
        }
        all
    }
}

fn place_key(region: Option<[[f64; 2]; 2]>) -> &'static str {
    if region.is_some() { "region" } else { "position" }
}
