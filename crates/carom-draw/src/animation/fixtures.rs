//! The sides, doors and bath of an animation: where each side goes, and how each looks from when on.

use carom::{Body, SideState, World};
use glam::DVec2;

use super::{Animation, Segment, TOLERANCE};
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::ink::Theme;
use crate::obstacle::Obstacle;
use crate::stage::Stage;
use crate::svg::{self, pixels};
use crate::words::Words;

/// Each state that a thing has had, after the time from which it had it.
type History<T> = Vec<(f64, T)>;

#[derive(Debug, Default)]
pub struct Fixtures {
    sides: Vec<SideTrack>,
    /// Whether each of the stage's doors is shut.
    doors: Vec<History<bool>>,
    /// Its kT, while it acts.
    bath: History<Option<f64>>,
}

#[derive(Debug, Default)]
struct SideTrack {
    looks: History<SideState>,
    segments: Vec<Segment>,
    /// Its place and velocity at the last event. The acceleration follows from its place at the next.
    latest: Option<Segment>,
}

impl Fixtures {
    /// Returns how many stretches of motion it has added.
    pub fn observe(&mut self, stage: &Stage, world: &World) -> usize {
        let (time, settings, camera, states) =
            (world.time(), world.settings(), stage.camera(), world.sides());
        note(
            &mut self.bath,
            time,
            settings.bath.filter(|bath| bath.rate > 0.0).map(|bath| bath.temperature),
            Option::eq,
        );
        self.doors.resize(stage.drives().doors.len(), Vec::new());
        for (history, &door) in self.doors.iter_mut().zip(&stage.drives().doors) {
            note(history, time, Obstacle::is_solid(settings, door), bool::eq);
        }
        self.sides.resize_with(states.len(), SideTrack::default);
        let mut legs = 0;
        for (track, state) in self.sides.iter_mut().zip(states) {
            let look = |state: &SideState| {
                (state.mass, state.force, state.temperature, state.slide, state.frequency)
            };
            note(&mut track.looks, time, state, |a, b| look(a) == look(b));
            let axis = state.side.axis();
            let position = camera.pixel(DVec2::splat(state.position))[axis];
            let velocity = flipped(DVec2::splat(state.velocity))[axis] * camera.scale;
            let earlier = track.latest.replace(Segment { time, position, velocity, acceleration: 0.0 });
            let Some(earlier) = earlier.filter(|earlier| earlier.time < time) else { continue };
            let (elapsed, stray) = (time - earlier.time, position - earlier.at(time).position);
            // Over a short time, rounding would pass for an acceleration.
            let acceleration =
                if stray.abs() > 1e-6 * TOLERANCE { 2.0 * stray / (elapsed * elapsed) } else { 0.0 };
            let segment = Segment { acceleration, ..earlier };
            if track.segments.last().is_none_or(|last| last.drift(segment, time) > TOLERANCE) {
                track.segments.push(segment);
                legs += 1;
            }
        }
        legs
    }
}

fn note<T>(history: &mut History<T>, time: f64, state: T, is_same: impl Fn(&T, &T) -> bool) {
    if history.last().is_none_or(|(_, last)| !is_same(last, &state)) {
        history.push((time, state));
    }
}

impl Animation {
    pub(super) fn fixtures_svg(&self, world: &World, seconds: f64, theme: Theme, words: &Words) -> String {
        let (stage, Fixtures { sides, doors, bath }) = (&self.stage, &self.fixtures);
        let (layout, camera, size) = (stage.side_layout(world), stage.camera(), DVec2::from(stage.size()));
        let mut markup = self.in_turn(bath, seconds, theme, |builder, temperature| {
            temperature.iter().for_each(|&temperature| layout.draw_bath(builder, temperature, words));
        });
        for SideTrack { looks, segments, .. } in sides {
            let first = looks[0].1;
            let axis = first.side.axis();
            let is_still =
                segments.iter().all(|segment| segment.velocity == 0.0 && segment.acceleration == 0.0);
            // It is drawn where it is farthest out, so that its numbers have room wherever it goes.
            let outwards = [-1.0, 1.0, 1.0, -1.0][first.side as usize];
            let places = segments
                .iter()
                .map(|segment| segment.position)
                .chain(segments.last().map(|last| last.at(self.end).position));
            let inside = places.filter(|place| (0.0..=size[axis]).contains(place));
            let farthest =
                inside.max_by(|a, b| (a * outwards).total_cmp(&(b * outwards))).filter(|_| !is_still);
            let position = farthest.map_or(first.position, |place| camera.point(DVec2::splat(place))[axis]);
            let side = self.in_turn(looks, seconds, theme, |builder, &(mut state)| {
                state.position = position;
                layout.draw(builder, &state, 0.0, size[axis], words);
            });
            markup += &match farthest {
                None => side,
                Some(place) => {
                    let prefix = ["", "0 "][axis];
                    let moves = self.moves(segments, "translate", [prefix, ""], seconds);
                    let shift = pixels(segments[0].position - place);
                    format!("<g transform=\"translate({prefix}{shift})\">\n{side}{moves}</g>\n")
                }
            };
        }
        let door = |(history, &body): (&History<bool>, &Body)| {
            let obstacle = Obstacle::of(world.settings(), body, DVec2::ZERO)?;
            Some(self.in_turn(history, seconds, theme, |builder, &is_shut| {
                obstacle.draw_as_door(builder, camera, is_shut)
            }))
        };
        markup.extend(doors.iter().zip(&stage.drives().doors).filter_map(door));
        markup
    }

    /// Each state of `history` as `draw` has it, shown in its own time.
    fn in_turn<T>(
        &self,
        history: &History<T>,
        seconds: f64,
        theme: Theme,
        draw: impl Fn(&mut PictureBuilder, &T),
    ) -> String {
        let ends = history.iter().skip(1).map(|next| next.0).chain([f64::INFINITY]);
        let shown = |((from, state), until): (&(f64, T), f64)| {
            let mut builder = PictureBuilder::new(self.stage.size().into());
            draw(&mut builder, state);
            self.during([*from, until], svg::elements(&builder.finish(), theme), seconds)
        };
        history.iter().zip(ends).map(shown).collect()
    }
}
