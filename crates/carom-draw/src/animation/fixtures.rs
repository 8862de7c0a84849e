//! All of an animation but its balls and joints: where each side and obstacle goes, and when each thing changes its look.

use std::collections::BTreeMap;

use carom::{Body, SideState, World};
use glam::DVec2;

use super::history::{History, in_turn};
use super::movers::MoverTracks;
use super::smil::Smil;
use super::track::{TOLERANCE, Track};

use crate::camera::flipped;
use crate::drives::bath_temperature;
use crate::looks;
use crate::mover::Mover;
use crate::obstacle::Obstacle;
use crate::side_style::outward;
use crate::stage::Stage;
use crate::stage::flows::{self, Counts};
use crate::svg::pixels;
use crate::words::Words;

/// A side's deviation from uniform motion up to this size, in pixels, counts as rounding and not as acceleration.
const NOISE: f64 = 1e-6 * TOLERANCE;

#[derive(Debug, Default)]
pub struct Fixtures {
    /// For each side, the history of its appearance and the track of its motion.
    pub sides: Vec<(History<SideState>, Track)>,
    /// Whether each of the stage's doors is shut.
    doors: Vec<History<bool>>,
    /// The obstacles that move or are measured.
    pub movers: BTreeMap<Body, MoverTracks>,
    /// The counts of each sink and gate.
    pub counts: BTreeMap<Body, History<Counts>>,
    /// Where each attractor is.
    attractors: Vec<History<[f64; 2]>>,
    /// The bath's kT, while it acts.
    bath: History<Option<f64>>,
}

impl Fixtures {
    /// Records `world`, in an animation that lasts for this `span` of times.
    pub fn observe(&mut self, stage: &Stage, world: &World, span: [f64; 2]) {
        let (time, camera, states) = (world.time(), stage.camera(), world.sides());
        for state in world.obstacles() {
            if let Some(mover) = Mover::of(world, &state) {
                let tracks =
                    self.movers.entry(state.obstacle).or_insert_with(|| MoverTracks::new(mover.clone()));
                tracks.observe(time, &mover, &state, camera, span);
            }
        }
        for (counter, counts) in flows::counts(world) {
            note(self.counts.entry(counter).or_default(), time, counts, |&counts| counts);
        }
        note(&mut self.bath, time, bath_temperature(world), |&temperature| temperature);
        self.doors.resize(stage.drives.doors.len(), Vec::new());
        for (history, &door) in self.doors.iter_mut().zip(&stage.drives.doors) {
            note(history, time, world.settings().is_solid(door), |&is_shut| is_shut);
        }
        self.attractors.resize(world.settings().attractors.len(), Vec::new());
        for (history, attractor) in self.attractors.iter_mut().zip(&world.settings().attractors) {
            note(history, time, attractor.position, |&position| position);
        }
        self.sides.resize_with(states.len(), Default::default);
        for ((looks, track), state) in self.sides.iter_mut().zip(states) {
            note(looks, time, state, |side| {
                (side.mass, side.force, side.temperature, side.slide, side.frequency)
            });
            let axis = state.side.axis();
            let position = camera.pixel(DVec2::splat(state.position))[axis];
            let velocity = flipped(DVec2::splat(state.velocity))[axis] * camera.scale;
            if let Some(segment) = track.sample(time, position, velocity, NOISE) {
                track.extend(segment, time);
            }
        }
    }

    pub fn to_svg(&self, stage: &Stage, world: &World, smil: Smil, words: &Words) -> String {
        let (layout, camera) = (stage.side_layout(world), stage.camera());
        let mut markup = in_turn(&self.bath, smil, |builder, kt| layout.draw_bath(builder, kt, words));
        for (looks, track) in &self.sides {
            let (first, axis) = (looks[0].1, looks[0].1.side.axis());
            // A side that moves is drawn where it is farthest out, so that its numbers have room wherever it goes.
            let farthest = farthest_out(track, outward(first.side)[axis], smil.size[axis], smil.end);
            let position = farthest.map_or(first.position, |pixel| camera.point(DVec2::splat(pixel))[axis]);
            let side = in_turn(looks, smil, |builder, mut state| {
                state.position = position;
                layout.draw(builder, &state, 0.0, smil.size[axis], words);
            });
            markup += &match farthest {
                None => side,
                Some(pixel) => {
                    let shift = pixels(track.segments[0].position - pixel);
                    let moves = smil.translation(track, axis);
                    format!("<g transform=\"translate({}{shift})\">\n{side}{moves}</g>\n", ["", "0 "][axis])
                }
            };
        }
        let doors = || self.doors.iter().zip(&stage.drives.doors);
        for (body, tracks) in &self.movers {
            let door = doors().find(|door| door.1 == body).map(|door| door.0);
            markup += &tracks.to_svg(world, camera, door, smil);
        }
        for (history, &body) in doors().filter(|door| !self.movers.contains_key(door.1)) {
            if let Some(door) = Obstacle::of(world.settings(), body) {
                markup +=
                    &in_turn(history, smil, |builder, is_shut| door.draw_as_door(builder, camera, is_shut));
            }
        }
        for (history, attractor) in self.attractors.iter().zip(&world.scene().attractors) {
            markup += &in_turn(history, smil, |builder, at| {
                looks::draw_attractor(builder, camera.pixel(at), attractor.look)
            });
        }
        markup
    }

    /// Returns the SVG of the sinks' and the gates' counts, which lie over the balls.
    pub fn counts_to_svg(&self, stage: &Stage, world: &World, smil: Smil, words: &Words) -> String {
        let shown = |(&counter, history)| {
            in_turn(history, smil, |builder, counts| {
                flows::draw_counts(builder, stage.camera(), world.scene(), (counter, counts), words)
            })
        };
        self.counts.iter().map(shown).collect()
    }
}

/// The outermost pixel within `extent` that a side reaches by the time `end`, or `None` if it never moves.
fn farthest_out(Track { segments, .. }: &Track, outward: f64, extent: f64, end: f64) -> Option<f64> {
    if segments.iter().all(|segment| segment.velocity == 0.0 && segment.acceleration == 0.0) {
        return None;
    }
    let states = segments.iter().copied().chain(segments.last().map(|last| last.at(end)));
    let inside = states.map(|state| state.position).filter(|pixel| (0.0..=extent).contains(pixel));
    inside.max_by(|a, b| (a * outward).total_cmp(&(b * outward)))
}

/// Adds `state` to `history`, if its `look` differs from that of the last state.
pub fn note<T, Look: PartialEq>(history: &mut History<T>, time: f64, state: T, look: impl Fn(&T) -> Look) {
    if history.last().is_none_or(|(_, last)| look(last) != look(&state)) {
        history.push((time, state));
    }
}
