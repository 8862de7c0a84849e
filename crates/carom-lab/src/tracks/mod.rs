//! Positions that were measured in a real experiment, to show over a run. Browsers store them as JSON, so never rename
//! or remove a key.

mod columns;
mod fit;
mod heading;
mod model;
mod read;
mod series;

use carom::World;
use carom_draw::Problem;
use carom_draw::kit::{Camera, PictureBuilder, own_name, shortened};
use carom_draw::{Ink, Pen, Words};
use glam::DVec2;
use serde::{Deserialize, Serialize};

pub use self::columns::ColumnText;
use self::columns::{Column, Point, negate};
pub use self::fit::RestitutionFit;
use self::heading::Role;
use crate::build::Editor;

const INKS: [Ink; 3] = [Ink::Impulse, Ink::Door, Ink::Weld];
/// In the view, no more points of a track than this are drawn.
const MOST_DRAWN: usize = 400;

/// The measured paths of one or more balls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tracks {
    tracks: Vec<Vec<Point>>,
    /// The index of the first track's ball. Further tracks belong to the following balls, wrapping round to ball 0.
    pub first_ball: usize,
    /// Where the scene's origin lies in the data's coordinates.
    origin: [f64; 2],
    /// The data's time at which the scene starts.
    delay: f64,
    /// The table that `tracks` come from. It is empty in data that the first release stored.
    columns: Vec<Column>,
    /// For x and y, whether `tracks` have the table's values with the other sign.
    pub(crate) reversed: [bool; 2],
}

impl Tracks {
    /// Reads a table of times and positions, as Tracker, a data logger or a spreadsheet exports it.
    pub fn read(text: &str) -> Result<Self, Problem> {
        let (columns, lines) = read::read_columns(text)?;
        Ok(Self { tracks: columns::tracks(&columns, &lines)?, columns, ..Self::default() })
    }

    /// How each of the table's columns of numbers is read.
    pub fn columns(&self, words: &Words) -> Vec<ColumnText> {
        self.columns.iter().map(|column| column.text(words)).collect()
    }

    /// Gives the column with this index in [`Tracks::columns`] another role. If it takes over from the only column
    /// of times, the two swap roles.
    pub fn set_role(&mut self, index: usize, role: &str) -> Result<(), Problem> {
        let (Some(old), Some(role)) = (self.columns.get(index), Role::named(role)) else { return Ok(()) };
        let mut columns = self.columns.clone();
        let mut times = columns.iter_mut().filter(|column| column.role == Role::Time);
        if let (Role::Time, Some(only), None) = (role, times.next(), times.next()) {
            only.role = old.role;
        }
        columns[index].role = role;
        for column in columns.iter_mut().filter(|column| column.known_unit().is_err()) {
            column.unit.clear();
        }
        self.set_columns(columns)
    }

    /// Gives the column with this index one of its [`ColumnText::units`].
    pub fn set_unit(&mut self, index: usize, unit: &str) -> Result<(), Problem> {
        let mut columns = self.columns.clone();
        if let Some(column) = columns.get_mut(index) {
            unit.clone_into(&mut column.unit);
        }
        self.set_columns(columns)
    }

    /// Sets whether the data's `axis` points the opposite way to the scene's.
    pub fn set_reversed(&mut self, axis: usize, is_reversed: bool) {
        if self.reversed.get(axis).is_some_and(|&now| now != is_reversed) {
            self.reversed[axis] = is_reversed;
            negate(&mut self.tracks, axis);
            (self.origin, self.delay) = ([0.0; 2], 0.0);
        }
    }

    fn set_columns(&mut self, columns: Vec<Column>) -> Result<(), Problem> {
        self.tracks = columns::tracks(&columns, &[])?;
        (self.columns, self.origin, self.delay) = (columns, [0.0; 2], 0.0);
        for axis in (0..2).filter(|&axis| self.reversed[axis]) {
            negate(&mut self.tracks, axis);
        }
        Ok(())
    }

    /// For each ball, the times in seconds with the x and y in metres that were measured then.
    pub fn points(&self) -> &[Vec<Point>] {
        &self.tracks
    }

    /// Fits the restitution of the scene that starts as `world`. If its best run does not describe the data, the
    /// problem names the cause where one is found.
    pub fn fit(&self, world: &World) -> Result<RestitutionFit, Problem> {
        fit::fit(&self.of_balls(world).collect::<Vec<_>>(), world, self.reversed[1])
    }

    /// Gives the scene the fitted restitution and start, as one step to undo, and lays the data over it.
    pub fn apply(&mut self, fit: &RestitutionFit, editor: &mut Editor) -> Result<(), Problem> {
        let world = editor.draft().world();
        editor.apply(&fit.changes(editor.draft(), self.of_balls(world).map(|(ball, _)| ball)), None)?;
        (self.origin, self.delay) = (fit.origin, fit.delay);
        Ok(())
    }

    /// Each track's ball and points, for as many as `world` has listed balls.
    fn of_balls(&self, world: &World) -> impl Iterator<Item = (usize, &[Point])> {
        let count = world.scene().balls.len();
        let balls = (0..count).map(move |index| (self.first_ball % count + index) % count);
        balls.zip(self.tracks.iter().map(Vec::as_slice))
    }

    /// The index of the axis along which the first track goes farther, counting the way back too.
    pub fn widest_axis(&self) -> usize {
        let points = self.tracks.first().map_or(&[][..], Vec::as_slice);
        let distance = |axis: usize| {
            let steps = points.windows(2).filter_map(|pair| Some(pair[1].1[axis]? - pair[0].1[axis]?));
            steps.map(f64::abs).sum::<f64>()
        };
        usize::from(distance(1) > distance(0))
    }

    /// What the data are, in a sentence.
    pub fn summary(&self, world: &World, words: &Words) -> String {
        let names: Vec<String> =
            self.of_balls(world).map(|(ball, _)| shortened(&own_name(world, ball))).collect();
        let count = self.tracks.iter().map(Vec::len).sum::<usize>().to_string();
        let end =
            self.tracks.iter().filter_map(|track| track.last()).fold(0.0, |end, point| point.0.max(end));
        let key = if names.len() < self.tracks.len() { "data.too_few_balls" } else { "data.summary" };
        let (time, names, tracks) = (words.rounded(end, 4), names.join(", "), self.tracks.len().to_string());
        words.say(key, &[("count", &count), ("time", &time), ("names", &names), ("tracks", &tracks)])
    }

    /// For each of `balls` that has a track: its name, its ink, and its times with its positions along `axis` in the scene.
    pub(crate) fn along(
        &self,
        axis: usize,
        balls: &[usize],
        world: &World,
    ) -> Vec<(String, Ink, Vec<DVec2>)> {
        let series = |((ball, points), ink): ((usize, &[Point]), Ink)| {
            let points = points.iter().filter(|point| point.0 >= self.delay);
            let points = points.map(|(time, position)| {
                Some(DVec2::new(time - self.delay, position[axis]? - self.origin[axis]))
            });
            Some((shortened(&own_name(world, ball)), ink, points.collect::<Option<_>>()?))
        };
        let tracks = self.of_balls(world).zip(INKS.into_iter().cycle());
        tracks.filter(|((ball, _), _)| balls.contains(ball)).filter_map(series).collect()
    }

    /// Draws every point as a dot, and a ring of the ball's size at the point that is nearest in time.
    pub(crate) fn draw(&self, builder: &mut PictureBuilder, camera: Camera, world: &World) {
        for ((ball, points), ink) in self.of_balls(world).zip(INKS.into_iter().cycle()) {
            let start = &world.scene().balls[ball];
            let pixel = |(_, position): &Point| {
                let in_scene = |axis: usize| Some(position[axis]? - self.origin[axis]);
                camera.pixel([0, 1].map(|axis| in_scene(axis).unwrap_or(start.position[axis])))
            };
            for point in points.iter().step_by(points.len().div_ceil(MOST_DRAWN).max(1)) {
                builder.disc(pixel(point), 2.0, Pen::fill(ink).faded(0.8));
            }
            let now = world.time() + self.delay;
            let distance = |point: &&Point| (point.0 - now).abs();
            let nearest = points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let (Some(point), Some(last)) = (nearest, points.last())
                && now <= last.0
            {
                builder.disc(pixel(point), start.radius * camera.scale, Pen::line(ink, 1.5).dashed());
            }
        }
    }
}
