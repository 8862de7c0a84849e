//! What the JavaScript and Python packages share, so that each of them only converts values and errors.
//!
//! Structured values go in and out as JSON, which Serde reads and writes. So a new key of a scene or a new field of a
//! summary needs no code here or in the packages. This module is not part of the crate's stable interface.

use crate::scene::Change;
use crate::statistics::{self, Measure};
use crate::summary::{ImpactSummary, SideSummaries, Summary};
use crate::table::{BALL_COLUMNS, Cell, Column, IMPACT_COLUMNS, ball_rows, impact_rows};
use crate::{Body, Error, Goal, Scene, Stop, World};

/// Starts a world from the text of a scene or of a snapshot. `read_file` gives the text of a file that a fill names.
pub fn open(text: &str, read_file: impl FnMut(&str) -> Result<String, String>) -> Result<World, Error> {
    if World::is_snapshot(text) { World::resume(text) } else { World::from_text_with(text, read_file) }
}

/// The index of the ball with this name.
pub fn find_ball(world: &World, name: &str) -> Option<usize> {
    (0..world.ball_count()).find(|&ball| world.name(Body::Ball(ball)) == name)
}

/// Adds the ball that `json` describes, and returns its index.
pub fn add_ball(world: &mut World, json: &str) -> Result<usize, Error> {
    // The reader of scenes names the key at fault, and suggests a spelling.
    let scene = Scene::parse(&format!("{{\"ball\": [{json}]}}"))?;
    world.add_ball(&scene.balls[0])
}

/// Changes keys now. `json` is an object like the `set` of a scene's change.
pub fn set(world: &mut World, json: &str) -> Result<(), Error> {
    world.set_all(&Change::from_json(json)?.set)
}

/// The present value of a key that can change in a run, as JSON.
pub fn get(world: &World, key: &str) -> Result<String, Error> {
    match world.get(key) {
        Some(value) => Ok(to_json(&value)),
        None => Err(Error::bad_input(format!("{key:?} is no key of this scene that can change in a run"))),
    }
}

/// A single number that describes `world` now, by the name that the Python package gives it.
pub fn number(world: &World, name: &str) -> Result<f64, Error> {
    Ok(match name {
        "angular_momentum" => world.angular_momentum(),
        "energy" => world.energy(),
        "heat" => world.heat(),
        "temperature" => statistics::temperature(world),
        "work" => world.work(),
        _ => return Err(unknown_property(name)),
    })
}

/// One or two numbers for each ball in turn, by the name that the packages give the array.
pub fn array(world: &World, name: &str) -> Result<Vec<f64>, Error> {
    let balls = world.iter_balls();
    Ok(match name {
        "hexatic_order" => statistics::hexatic_order(world)?.into_flattened(),
        "positions" => balls.flat_map(|ball| ball.position).collect(),
        "radii" => balls.map(|ball| ball.radius).collect(),
        "spins" => balls.map(|ball| ball.spin).collect(),
        "unwrapped_positions" => statistics::unwrapped_positions(world).into_iter().flatten().collect(),
        "velocities" => balls.flat_map(|ball| ball.velocity).collect(),
        _ => return Err(unknown_property(name)),
    })
}

/// A structured property of `world` as JSON, by the name that the Python package gives it.
pub fn json(world: &World, name: &str) -> Result<String, Error> {
    Ok(match name {
        "digest" => to_json(&Summary::streamed(world).digest),
        "impact_counts" => to_json(&world.impact_counts()),
        "joints" => to_json(&Summary::streamed(world).joints),
        "scene" => to_json(world.scene()),
        "sides" => to_json(&SideSummaries::of(world)),
        "summary" => to_json(&Summary::streamed(world)),
        _ => return Err(unknown_property(name)),
    })
}

/// Runs to just after the next impact, and returns it as JSON. Returns `null` if `until` comes first, or if
/// `keep_going` stops the run.
pub fn next_impact(
    world: &mut World,
    until: f64,
    keep_going: &mut dyn FnMut() -> bool,
) -> Result<String, Error> {
    let impact = match world.advance_while(Goal::time(until).or_impact(), keep_going)? {
        Stop::Impact(impact) => Some(ImpactSummary::of(world, &impact)),
        _ => None,
    };
    Ok(to_json(&impact))
}

/// Serializes one of this crate's types.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it has only lists, numbers and text")
}

fn unknown_property(name: &str) -> Error {
    Error::bad_input(format!("a world has no property {name:?}"))
}

/// A table that is stored by columns, as NumPy and typed arrays take it.
pub struct Table {
    /// Each column's name and values.
    pub columns: Vec<(String, Values)>,
}

/// The values in one column of a [`Table`]. A missing number is NaN.
#[allow(missing_docs)]
pub enum Values {
    Numbers(Vec<f64>),
    Counts(Vec<i64>),
    Flags(Vec<bool>),
    Texts(Vec<String>),
}

impl Table {
    /// A row for each ball, as it is now.
    pub fn of_balls(world: &World) -> Self {
        let mut table = Self::new(BALL_COLUMNS);
        table.extend(ball_rows(world));
        table
    }

    /// Runs to `until`, or until `keep_going` says no, and gives a row for each contact of each impact on the way.
    pub fn of_impacts(
        world: &mut World,
        until: f64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Self, Error> {
        let (mut table, mut count) = (Self::new(IMPACT_COLUMNS), 0);
        while keep_going()
            && let Stop::Impact(impact) = world.advance_while(Goal::time(until).or_impact(), keep_going)?
        {
            count += 1;
            table.extend(impact_rows(world, &impact, count));
        }
        Ok(table)
    }

    /// The rows that `measure` has so far.
    pub fn of_measure(measure: &impl Measure) -> Self {
        let mut table = Self::new(&measure.columns());
        table.extend(measure.rows());
        table
    }

    fn new(columns: &[Column]) -> Self {
        let empty = |column: &Column| match column {
            Column::Number(_) => Values::Numbers(Vec::new()),
            Column::Count(_) => Values::Counts(Vec::new()),
            Column::Flag(_) => Values::Flags(Vec::new()),
            Column::Text(_) => Values::Texts(Vec::new()),
        };
        Self { columns: columns.iter().map(|column| (column.name().to_owned(), empty(column))).collect() }
    }

    fn extend<'a>(&mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell<'a>>>) {
        for row in rows {
            for ((name, values), cell) in self.columns.iter_mut().zip(row) {
                match (values, cell) {
                    (Values::Numbers(numbers), Cell::Number(number)) => numbers.push(number),
                    (Values::Numbers(numbers), Cell::Empty) => numbers.push(f64::NAN),
                    (Values::Counts(counts), Cell::Count(count)) => counts.push(count as i64),
                    (Values::Flags(flags), Cell::Flag(flag)) => flags.push(flag),
                    (Values::Texts(texts), Cell::Text(text)) => texts.push(text.into()),
                    _ => unreachable!("the column {name} was given a cell of another kind"),
                }
            }
        }
    }
}
