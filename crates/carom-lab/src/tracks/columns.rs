//! A table's columns of numbers, what each is taken for, and the tracks that follow from that.

use carom_draw::Words;
use serde::{Deserialize, Serialize};

use super::heading::{LENGTHS, TIMES, Units, known_unit};
use super::{Point, Tracks};
use crate::problem::Problem;

const MOST_TRACKS: usize = 6;

/// What a column is taken for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Time,
    X,
    Y,
    #[default]
    Unused,
}

/// In the order of the list to choose from.
const ROLES: [(Role, &str); 4] =
    [(Role::Time, "time"), (Role::X, "x"), (Role::Y, "y"), (Role::Unused, "unused")];

impl Role {
    pub fn units(self) -> Units {
        match self {
            Self::Time => TIMES,
            Self::X | Self::Y => LENGTHS,
            Self::Unused => &[],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Column {
    /// Its place in the table, from 1.
    pub number: usize,
    /// It is empty if the table has none.
    pub heading: String,
    pub role: Role,
    /// It is empty for seconds or metres.
    pub unit: String,
    /// One for each row, as written. A frame that was not marked has none.
    pub values: Vec<Option<f64>>,
}

/// How one column is read, for someone to check and change.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ColumnText {
    /// Its heading, or its number.
    pub name: String,
    /// `time`, `x`, `y` or `unused`.
    pub role: &'static str,
    /// Its unit, which is one of `units`.
    pub unit: &'static str,
    /// The units that its role can have.
    pub units: Vec<&'static str>,
}

impl Column {
    /// The usual spelling of its unit, and the size of that.
    pub fn known_unit(&self) -> Result<(&'static str, f64), Problem> {
        match self.role.units() {
            [] => Ok(("", 1.0)),
            [(name, size, _), ..] if self.unit.is_empty() => Ok((name, *size)),
            units => known_unit(&self.unit, units).ok_or(Problem::about("unit", &self.unit)),
        }
    }
}

/// Each x or y that repeats an earlier one starts the track of another ball. The first point is at time 0. `lines`
/// has the line of each row, where that is known.
pub fn tracks(columns: &[Column], lines: &[usize]) -> Result<Vec<Vec<Point>>, Problem> {
    let mut time =
        columns.iter().find(|column| column.role == Role::Time).ok_or(Problem::new("no_columns"))?;
    let mut sources: Vec<(&Column, [Option<&Column>; 2])> = Vec::new();
    for column in columns {
        let axis = match column.role {
            Role::Time => {
                time = column;
                continue;
            }
            Role::Unused => continue,
            Role::X => 0,
            Role::Y => 1,
        };
        match sources.last_mut() {
            Some((own, axes)) if own.number == time.number && axes[axis].is_none() => {
                axes[axis] = Some(column)
            }
            _ => sources.push((time, [0, 1].map(|each| (each == axis).then_some(column)))),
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
        let place = [0, 1].map(|axis| Some(sizes[axis] * (*axes[axis]?.values.get(row)?)?));
        if (0..2).any(|axis| place[axis].is_some() != axes[axis].is_some()) {
            continue;
        }
        match when.map(|when| when * time_size) {
            Some(when) if points.last().is_none_or(|last| last.0 < when) => points.push((when, place)),
            _ => {
                let problem = Problem::new("time_order");
                return Err(lines.get(row).map_or(problem.clone(), |&line| problem.on_line(line)));
            }
        }
    }
    if points.len() < 2 { Err(Problem::new("few_points")) } else { Ok(points) }
}

impl Tracks {
    /// How each of the table's columns of numbers is read.
    pub fn columns(&self, words: &Words) -> Vec<ColumnText> {
        let text = |column: &Column| ColumnText {
            name: match &*column.heading {
                "" => words.say("data.column", &[("number", &column.number.to_string())]),
                heading => heading.to_owned(),
            },
            role: ROLES.iter().find(|role| role.0 == column.role).map_or("", |role| role.1),
            unit: column.known_unit().map_or("", |unit| unit.0),
            units: column.role.units().iter().map(|unit| unit.0).collect(),
        };
        self.columns.iter().map(text).collect()
    }

    /// Takes the column with this index in [`Tracks::columns`] for `role`. If it becomes the time in place of
    /// another, the two change roles.
    pub fn set_role(&mut self, index: usize, role: &str) -> Result<(), Problem> {
        let (Some(old), Some(&(role, _))) =
            (self.columns.get(index), ROLES.iter().find(|each| each.1 == role))
        else {
            return Ok(());
        };
        let mut columns = self.columns.clone();
        let mut times = columns.iter_mut().filter(|column| column.role == Role::Time);
        if let (Role::Time, Some(only), None) = (role, times.next(), times.next()) {
            only.role = old.role;
        }
        columns[index].role = role;
        for column in columns.iter_mut().filter(|column| column.known_unit().is_err()) {
            column.unit.clear();
        }
        self.take_columns(columns)
    }

    /// Gives that column one of its [`ColumnText::units`].
    pub fn set_unit(&mut self, index: usize, unit: &str) -> Result<(), Problem> {
        let mut columns = self.columns.clone();
        if let Some(column) = columns.get_mut(index) {
            unit.clone_into(&mut column.unit);
        }
        self.take_columns(columns)
    }

    /// For x and y, whether the data count the other way than the scene: to the left, or down.
    pub fn reversed(&self) -> [bool; 2] {
        self.reversed
    }

    /// Says whether the data count the other way along `axis`.
    pub fn set_reversed(&mut self, axis: usize, is_reversed: bool) {
        if self.reversed.get(axis).is_some_and(|&now| now != is_reversed) {
            self.reversed[axis] = is_reversed;
            self.negate(axis);
            (self.origin, self.delay) = ([0.0; 2], 0.0);
        }
    }

    fn negate(&mut self, axis: usize) {
        for (_, place) in self.tracks.iter_mut().flatten() {
            place[axis] = place[axis].map(|value| -value);
        }
    }

    fn take_columns(&mut self, columns: Vec<Column>) -> Result<(), Problem> {
        self.tracks = tracks(&columns, &[])?;
        (self.columns, self.origin, self.delay) = (columns, [0.0; 2], 0.0);
        for axis in 0..2 {
            if self.reversed[axis] {
                self.negate(axis);
            }
        }
        Ok(())
    }
}
