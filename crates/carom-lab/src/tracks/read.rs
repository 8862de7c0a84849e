//! Reads t, x and y as Tracker or a spreadsheet exports them.

use super::{Point, Tracks};
use crate::problem::Problem;
use crate::sheet::{self, DELIMITERS, Row};

const MOST_ROWS: usize = 10_000;
const MOST_TRACKS: usize = 6;
/// The header is looked for in this many rows.
const PREAMBLE: usize = 50;
/// Beyond this, in seconds or metres, a number is no measurement.
const LARGEST: f64 = 1e12;
const TIMES: [(&str, f64); 4] = [("s", 1.0), ("sec", 1.0), ("seconds", 1.0), ("ms", 1e-3)];
const LENGTHS: [(&str, f64); 5] = [("m", 1.0), ("metres", 1.0), ("meters", 1.0), ("cm", 1e-2), ("mm", 1e-3)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Time,
    Axis(usize),
}

/// What a heading such as `x_{A} (cm)` stands for, and its unit.
fn role(heading: &str) -> Option<(Role, String)> {
    let heading = heading.trim_start_matches(['#', ' ']).to_lowercase();
    let (name, unit) =
        heading.split_once(['(', '[', '/']).or(heading.split_once(" in ")).unwrap_or((&heading, ""));
    let unit = unit.split([')', ']']).next()?.trim().to_owned();
    let mut words = name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let role = match words.find(|word| !["position", "posición", "pos", "ort"].contains(word))? {
        "t" | "time" | "tiempo" | "zeit" => Role::Time,
        "x" => Role::Axis(0),
        "y" => Role::Axis(1),
        _ => return None,
    };
    // "x velocity (m/s)" is no place.
    let is_rate = unit.contains('/') || words.any(|word| word.starts_with("vel") || word.starts_with("acc"));
    (!is_rate).then_some((role, unit))
}

fn decimal(cell: &str) -> Option<f64> {
    cell.replace('−', "-").replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.abs() <= LARGEST)
}

/// The columns that are read: each one's index, role and unit.
type Columns = Vec<(usize, Role, String)>;

/// The header's columns, and how many rows come before the data. Three columns of numbers need no header.
fn header(rows: &[Row]) -> Option<(Columns, usize)> {
    let columns = |row: &Row| -> Columns {
        // "# t x y", parted at its blanks, has a cell too many.
        let cells = row.cells.iter().skip(usize::from(
            row.cells[0] == "#" && rows.last().is_some_and(|last| last.cells.len() < row.cells.len()),
        ));
        cells
            .enumerate()
            .filter_map(|(index, cell)| role(cell).map(|(role, unit)| (index, role, unit)))
            .collect()
    };
    let is_header = |row: &Row| {
        [true, false].iter().all(|&is_time| columns(row).iter().any(|each| (each.1 == Role::Time) == is_time))
    };
    let numbers = |row: &Row| row.cells.iter().filter(|cell| decimal(cell).is_some()).count();
    let first_data = rows.iter().position(|row| {
        numbers(row) >= 2 && 2 * numbers(row) > row.cells.iter().filter(|cell| !cell.is_empty()).count()
    });
    if let Some(at) = rows[..first_data.unwrap_or(rows.len())].iter().rposition(is_header) {
        return Some((columns(&rows[at]), at + 1));
    }
    let plain = [Role::Time, Role::Axis(0), Role::Axis(1)]
        .into_iter()
        .zip(0..)
        .map(|(role, index)| (index, role, String::new()));
    (first_data == Some(0) && rows[0].cells.len() == 3 && numbers(&rows[0]) == 3)
        .then(|| (plain.collect(), 0))
}

impl Tracks {
    /// Each x or y that repeats an earlier one starts the track of another ball. The first row is at time 0.
    pub fn read(text: &str) -> Result<Self, Problem> {
        let text = sheet::cleaned(text)?;
        let with_header = |delimiter| {
            Some((delimiter, header(&sheet::rows(&text, delimiter).take(PREAMBLE).collect::<Vec<_>>())?))
        };
        let (delimiter, (mut columns, skipped)) =
            DELIMITERS.into_iter().find_map(with_header).ok_or(Problem::new("no_header"))?;
        let all: Vec<Row> = sheet::rows(&text, delimiter).take(skipped + MOST_ROWS + 1).collect();
        let (head, mut rows) = (&all[skipped.saturating_sub(1)], &all[skipped..]);
        if rows.len() > MOST_ROWS {
            return Err(Problem::about("too_many_rows", MOST_ROWS));
        }
        let cell = |row: &Row, index: usize| row.cells.get(index).cloned().unwrap_or_default();
        let unit =
            |row: &Row, index: usize| cell(row, index).trim_matches(['(', ')', '[', ']']).to_lowercase();
        let is_units = |row: &&Row| {
            columns
                .iter()
                .any(|each| each.1 == Role::Time && TIMES.iter().any(|known| known.0 == unit(row, each.0)))
        };
        if let Some(units) = rows.first().filter(is_units) {
            columns.iter_mut().for_each(|column| column.2 = unit(units, column.0));
            rows = &rows[1..];
        }
        let mut reader = Reader::new(&columns).map_err(|problem| problem.on_line(head.line))?;
        for row in rows {
            let width = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            // Blanks cannot mark an empty cell, and commas may be parting a number from its decimals.
            let is_ragged = width > head.cells.len()
                || delimiter == b' ' && columns.iter().any(|column| column.0 >= width);
            if is_ragged { Err(Problem::new("ragged")) } else { reader.add(row) }
                .map_err(|problem| problem.on_line(row.line))?;
        }
        reader.finish()
    }
}

/// A column's index, and the size of its unit.
type Source = (usize, f64);

struct Reader {
    /// For each track, where its time, its x and its y are.
    sources: Vec<(Source, [Option<Source>; 2])>,
    tracks: Vec<Vec<Point>>,
    has_point: bool,
    /// The first number with a comma, its line, and whether any comma stands where none could mark thousands.
    comma: Option<(String, usize)>,
    is_comma_decimal: bool,
}

impl Reader {
    fn new(columns: &Columns) -> Result<Self, Problem> {
        let source = |(index, role, unit): &(usize, Role, String)| {
            let known = if *role == Role::Time { &TIMES[..] } else { &LENGTHS };
            let size = known
                .iter()
                .find(|known| known.0 == unit)
                .map(|known| known.1)
                .or(unit.is_empty().then_some(1.0));
            size.map(|size| (*index, size)).ok_or(Problem::about("unit", unit))
        };
        let mut time = columns.iter().find(|column| column.1 == Role::Time).map_or(Ok((0, 1.0)), source)?;
        let mut sources: Vec<(Source, [Option<Source>; 2])> = Vec::new();
        for column in columns {
            match (column.1, sources.last_mut()) {
                (Role::Time, _) => time = source(column)?,
                (Role::Axis(axis), Some((own, axes))) if *own == time && axes[axis].is_none() => {
                    axes[axis] = Some(source(column)?)
                }
                (Role::Axis(axis), _) => {
                    let found = source(column)?;
                    sources.push((time, [0, 1].map(|each| (each == axis).then_some(found))));
                }
            }
        }
        if sources.len() > MOST_TRACKS {
            return Err(Problem::about("too_many_tracks", MOST_TRACKS));
        }
        Ok(Self {
            tracks: vec![Vec::new(); sources.len()],
            sources,
            has_point: false,
            comma: None,
            is_comma_decimal: false,
        })
    }

    /// `None` for an empty cell, which a frame that was not marked leaves.
    fn number(&mut self, row: &Row, (index, size): Source) -> Result<Option<f64>, Problem> {
        let cell = row.cells.get(index).map_or("", String::as_str);
        if cell.is_empty() || cell.eq_ignore_ascii_case("nan") {
            return Ok(None);
        }
        let brief: String = cell.chars().take(40).collect();
        let number = decimal(cell).ok_or(Problem::about("not_a_number", &brief))?;
        self.has_point |= cell.contains('.');
        if let Some((whole, fraction)) = cell.split_once(',') {
            let whole = whole.trim_start_matches(['-', '+', '−']);
            self.is_comma_decimal |=
                fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0');
            self.comma.get_or_insert((brief, row.line));
        }
        if self.has_point && self.comma.is_some() {
            Err(Problem::new("two_marks"))
        } else {
            Ok(Some(number * size))
        }
    }

    fn add(&mut self, row: &Row) -> Result<(), Problem> {
        for (index, (time, axes)) in self.sources.clone().into_iter().enumerate() {
            let (time, mut place) = (self.number(row, time)?, [None; 2]);
            for axis in 0..2 {
                place[axis] = axes[axis].map_or(Ok(None), |source| self.number(row, source))?;
            }
            if (0..2).all(|axis| place[axis].is_some() == axes[axis].is_some()) {
                let is_later = |time: &f64| self.tracks[index].last().is_none_or(|last| last.0 < *time);
                let time = time.filter(is_later).ok_or(Problem::new("time_order"))?;
                self.tracks[index].push((time, place));
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Tracks, Problem> {
        if let Some((cell, line)) = self.comma.filter(|_| !self.is_comma_decimal) {
            return Err(Problem::about("ambiguous", cell).on_line(line));
        } else if self.tracks.iter().any(|track| track.len() < 2) {
            return Err(Problem::new("few_points"));
        }
        let start = self.tracks.iter().map(|track| track[0].0).fold(f64::INFINITY, f64::min);
        self.tracks.iter_mut().flatten().for_each(|point| point.0 -= start);
        Ok(Tracks { tracks: self.tracks, ..Tracks::default() })
    }
}
