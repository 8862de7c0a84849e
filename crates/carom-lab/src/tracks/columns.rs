//! A table's columns of numbers, and the tracks that they give.

use carom_draw::Problem;
use carom_draw::Words;
use serde::{Deserialize, Serialize};

use super::heading::{Role, known_unit};

const MOST_TRACKS: usize = 6;

/// A time, counted from the first row, and the x and y that were measured then. A track may lack one of the two.
pub type Point = (f64, [Option<f64>; 2]);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Column {
    /// The column's number in the table, from 1.
    pub number: usize,
    /// The column's heading, which is empty if the table has none.
    pub heading: String,
    pub role: Role,
    /// The column's unit. An empty one means seconds or metres.
    pub unit: String,
    /// Each row's value, as written. It is `None` for a video frame in which the ball was not marked.
    pub values: Vec<Option<f64>>,
}

/// How one column is read, for someone to check and change.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ColumnText {
    /// The column's heading, or its number.
    pub name: String,
    /// `time`, `x`, `y` or `unused`.
    pub role: &'static str,
    /// The column's unit, which is one of `units`.
    pub unit: &'static str,
    /// The units that its role can have.
    pub units: Vec<&'static str>,
}

impl Column {
    pub fn text(&self, words: &Words) -> ColumnText {
        ColumnText {
            name: match &*self.heading {
                "" => words.say("data.column", &[("number", &self.number.to_string())]),
                heading => heading.to_owned(),
            },
            role: self.role.name(),
            unit: self.known_unit().map_or("", |(name, _)| name),
            units: self.role.units().iter().map(|&(name, ..)| name).collect(),
        }
    }

    /// The usual spelling of the column's unit, and that unit's size in seconds or metres.
    pub fn known_unit(&self) -> Result<(&'static str, f64), Problem> {
        match self.role.units() {
            [] => Ok(("", 1.0)),
            [(name, size, _), ..] if self.unit.is_empty() => Ok((name, *size)),
            units => known_unit(&self.unit, units).ok_or(Problem::about("unit", &self.unit)),
        }
    }
}

/// The track of each ball. A second x or y column starts the track of another ball. The first point is at time 0.
/// `lines` has the line of each row, where that is known.
pub fn tracks(columns: &[Column], lines: &[usize]) -> Result<Vec<Vec<Point>>, Problem> {
    let mut time =
        columns.iter().find(|column| column.role == Role::Time).ok_or(Problem::new("no_columns"))?;
    let mut sources: Vec<(&Column, [Option<&Column>; 2])> = Vec::new();
    for column in columns {
        if column.role == Role::Time {
            time = column;
        }
        let Some(axis) = [Role::X, Role::Y].iter().position(|&role| role == column.role) else { continue };
        match sources.last_mut() {
            Some((own, axes)) if own.number == time.number && axes[axis].is_none() => {
                axes[axis] = Some(column)
            }
            _ if axis == 0 => sources.push((time, [Some(column), None])),
            _ => sources.push((time, [None, Some(column)])),
        }
    }
    if sources.is_empty() {
        return Err(Problem::new("no_columns"));
    } else if sources.len() > MOST_TRACKS {
        return Err(Problem::about("too_many_tracks", MOST_TRACKS));
    }
    let mut tracks =
        sources.into_iter().map(|(time, axes)| track(time, axes, lines)).collect::<Result<Vec<_>, _>>()?;
    let start = tracks.iter().map(|track| track[0].0).fold(f64::INFINITY, f64::min);
    tracks.iter_mut().flatten().for_each(|point| point.0 -= start);
    Ok(tracks)
}

fn track(time: &Column, axes: [Option<&Column>; 2], lines: &[usize]) -> Result<Vec<Point>, Problem> {
    let size =
        |column: Option<&Column>| column.map_or(Ok(1.0), |column| column.known_unit().map(|unit| unit.1));
    let (time_size, sizes) = (size(Some(time))?, [size(axes[0])?, size(axes[1])?]);
    let mut points: Vec<Point> = Vec::new();
    for (row, when) in time.values.iter().enumerate() {
        let position = [0, 1].map(|axis| Some(sizes[axis] * (*axes[axis]?.values.get(row)?)?));
        if (0..2).any(|axis| position[axis].is_some() != axes[axis].is_some()) {
            continue;
        }
        match when.map(|when| when * time_size) {
            Some(when) if points.last().is_none_or(|last| last.0 < when) => points.push((when, position)),
            _ => {
                let problem = Problem::new("time_order");
                return Err(lines.get(row).map_or(problem.clone(), |&line| problem.on_line(line)));
            }
        }
    }
    if points.len() < 2 { Err(Problem::new("few_points")) } else { Ok(points) }
}

pub fn negate(tracks: &mut [Vec<Point>], axis: usize) {
    for (_, position) in tracks.iter_mut().flatten() {
        position[axis] = position[axis].map(|value| -value);
    }
}
