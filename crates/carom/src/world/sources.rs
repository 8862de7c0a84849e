//! Lets a world's sources give their balls, and its sinks take them.

use glam::DVec2;

use super::World;
use super::roster::Origin;
use crate::engine::{SceneTask, has_room, readout, time_to_leave};
use crate::error::Error;
use crate::model::passage::{Passage, PassageKind};
use crate::model::{Body, Crossing, Random};
use crate::scene::{Ball, MOST_BALLS};

/// The random places that a source with a region tries at once.
const PLACES_TRIED: usize = 16;
/// A source without room tries again after this share of the time between its balls at the latest.
const FIRST_WAIT: f64 = 1.0 / 8.0;
/// That time may grow to this share of its wait so far, so that a long wait needs few tries.
const SHARE_OF_WAIT: f64 = 1.0 / 64.0;

impl World {
    /// Gives the next ball of a source, or schedules another try if there is no room.
    pub(super) fn tap_source(&mut self, index: usize, is_watched: bool) -> Result<(), Error> {
        self.prepare_to_edit()?;
        let (settings, now) = (self.settings.clone(), self.time());
        let (source, mut tap) = (&settings.sources[index], self.schedule.taps[index]);
        // Each ball has draws of its own, so that waiting changes neither its size nor its velocity.
        let mut random = Random::for_count(source.seed, [index as u64, tap.given]);
        let [smallest, largest] = source.radii();
        let radius = random.between(smallest, largest);
        let velocity =
            DVec2::from(source.velocity) + DVec2::new(random.normal(), random.normal()) * source.speed;
        if self.ball_count() >= MOST_BALLS {
            self.warn(format!(
                "source {index} stopped at t = {now} s: a world holds at most {MOST_BALLS} balls"
            ));
            tap.next = None;
        } else if let Some(position) = self.find_room(index, radius) {
            let ball = Ball { velocity: velocity.into(), ..source.ball(position.into(), radius) };
            self.admit(&ball, Origin::Source(index))?;
            (tap.given, tap.waiting_since) = (tap.given + 1, None);
            tap.next = tap.due(source, now);
            if is_watched {
                self.note_passage(self.ball_count() - 1, PassageKind::Source, Body::Source(index));
            }
        } else {
            let waited = now - *tap.waiting_since.get_or_insert(now);
            let cleared =
                source.position.and_then(|position| time_to_leave(self.state(), position.into(), radius));
            let latest = now + (FIRST_WAIT / source.rate).max(SHARE_OF_WAIT * waited);
            tap.next = Some(cleared.map_or(latest, |time| time.min(latest)).max(now.next_up()));
        }
        self.schedule.taps[index] = tap;
        self.schedule.book_source(index, &mut self.engine);
        Ok(())
    }

    /// A place at a source where a ball of this radius would overlap nothing, and lie in no sink.
    fn find_room(&self, index: usize, radius: f64) -> Option<DVec2> {
        let (state, source) = (self.state(), &self.settings.sources[index]);
        let species = self.settings.paired_names().number_of(&self.settings.species_of_source(index));
        let [low, high] = source.centres(radius).map(DVec2::from);
        let counts = [index as u64, self.schedule.taps[index].given];
        let mut random = Random::for_count(source.seed ^ self.time().to_bits().rotate_left(17) ^ 1, counts);
        let tries = if source.region.is_some() { PLACES_TRIED } else { 1 };
        let places =
            (0..tries).map(|_| DVec2::new(random.between(low.x, high.x), random.between(low.y, high.y)));
        places.map(|place| state.rules.space.wrap(place)).find(|&place| {
            !state.rules.detectors.iter().any(|detector| detector.outline.holds(place))
                && has_room(state, place, radius, species, &[])
        })
    }

    /// Carries a source over to its new rate.
    pub(super) fn retime_source(&mut self, index: usize, old_rate: f64) {
        let (now, tap) = (self.time(), &mut self.schedule.taps[index]);
        tap.next.into_iter().for_each(|time| self.engine.cancel(time, SceneTask::Source(index)));
        tap.change_rate(old_rate, &self.settings.sources[index], now);
        self.schedule.book_source(index, &mut self.engine);
    }

    /// Lets a sink take the ball with this handle.
    pub(super) fn swallow(&mut self, handle: usize, sink: usize, is_watched: bool) -> Result<(), Error> {
        let ball = self.state().balls().indices.index_of(handle);
        if is_watched {
            self.note_passage(ball, PassageKind::Sink, Body::Sink(sink));
        }
        self.edit(|edit| edit.swallow(handle, sink))?;
        self.forget_ball(ball);
        Ok(())
    }

    /// Notes the crossings of gates that the engine has listed, and tells it whether to go on listing them.
    pub(super) fn note_crossings(&mut self, is_watching: bool) {
        for Crossing { ball, gate, is_forward } in self.engine.watch_gates(is_watching) {
            let kind = if is_forward { PassageKind::Forward } else { PassageKind::Backward };
            self.note_passage(self.state().balls().indices.index_of(ball), kind, Body::Gate(gate));
        }
    }

    fn note_passage(&mut self, ball: usize, kind: PassageKind, at: Body) {
        let state = self.state();
        let now = readout::ball_state(state, state.balls().indices.handle_of(ball), None);
        let passage = Passage {
            time: self.time(),
            kind,
            at: self.name(at).into(),
            id: self.roster.label(ball),
            name: self.name(Body::Ball(ball)).into(),
            species: self
                .species(ball)
                .map_or_else(String::new, |species| self.species_names()[species].clone()),
            position: now.position,
            velocity: now.velocity,
        };
        self.passages.push_back(passage);
    }
}
