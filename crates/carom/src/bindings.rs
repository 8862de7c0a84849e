//! Code shared by the JavaScript and Python packages, so that each of them only converts values and errors.
//!
//! Structured values go in and out as JSON, through Serde. So a new scene key or summary field needs no code here or in
//! the packages. To add a method to their `World`, add an arm to a `match` below, and a documented method in each
//! language. This module is not part of the crate's stable interface.

use crate::scene::Change;
use crate::statistics::{self, Measure, Packing};
use crate::summary::{
    FreeBodySummary, ImpactSummary, JointSummary, ObstacleSummary, SideSummaries, Summary, digest,
};
use crate::table::{
    BALL_COLUMNS, CONTACT_COLUMNS, Cell, Column, IMPACT_COLUMNS, PASSAGE_COLUMNS, ball_rows, contact_row,
    impact_rows, passage_row,
};
use crate::{Body, Error, Goal, Scene, Stop, World};

/// Starts a world from the text of a scene or of a snapshot. `read_file` gives the bytes of a file that a fill names.
pub fn open(text: &str, read_file: impl FnMut(&str) -> Result<Vec<u8>, String>) -> Result<World, Error> {
    if World::is_snapshot(text) { World::resume(text) } else { World::from_text_with_bytes(text, read_file) }
}

/// The names of the scenes that ship with Carom.
pub fn built_in_names() -> Vec<&'static str> {
    Scene::built_in_sources().iter().map(|&(name, _)| name).collect()
}

/// Reads the property `name` of `world`, as JSON. `"get"` takes a key as its `argument`, `"find_ball"` a ball's name, and
/// `"free_body"` a ball's index.
pub fn read(world: &World, name: &str, argument: &str) -> Result<String, Error> {
    Ok(match name {
        "angular_momentum" => to_json(&world.angular_momentum()),
        "at_rest" => to_json(&world.is_at_rest()),
        "digest" => to_json(&digest(world)),
        "energy" => to_json(&world.energy()),
        "energies" => to_json(&world.energies()),
        "find_ball" => {
            to_json(&(0..world.ball_count()).find(|&ball| world.name(Body::Ball(ball)) == argument))
        }
        "free_body" => {
            let found = argument.parse().ok().and_then(|ball| Some((ball, world.free_body(ball)?)));
            let count = world.ball_count();
            let (ball, body) = found.ok_or_else(|| {
                Error::bad_input(format!("there is no ball {argument}; the world has {count}"))
            })?;
            to_json(&FreeBodySummary::of(world, ball, &body))
        }
        "gates" => to_json(&world.gates()),
        "get" => to_json(&world.get(argument).ok_or_else(|| {
            Error::bad_input(format!("{argument:?} is no key of this scene that can change in a run"))
        })?),
        "heat" => to_json(&world.heat()),
        "impact_counts" => to_json(&world.impact_counts()),
        "joints" => to_json(&JointSummary::all_of(world)),
        "obstacles" => to_json(&ObstacleSummary::all_of(world)),
        "scene" => to_json(world.scene()),
        "sides" => to_json(&SideSummaries::of(world)),
        "sinks" => to_json(&world.sinks()),
        "slide" => to_json(&world.slide()),
        "sources" => to_json(&world.sources()),
        "summary" => to_json(&Summary::streamed(world)),
        "temperature" => to_json(&statistics::temperature(world)),
        "usual_duration" => to_json(&world.scene().usual_duration()),
        "work" => to_json(&world.work()),
        _ => return Err(unknown(name)),
    })
}

/// Measures how the balls touch, and returns that as JSON.
pub fn packing(world: &World, gap: Option<f64>) -> Result<String, Error> {
    Packing::of(world, gap).map(|packing| to_json(&packing))
}

/// Calls the method `name`, whose argument is `json` if it has one. Returns its result as JSON.
pub fn edit(world: &mut World, name: &str, json: &str) -> Result<String, Error> {
    Ok(match name {
        "add_ball" => {
            // Use the scene parser, because its errors name the faulty key and suggest a spelling.
            let scene = Scene::parse(&format!("{{\"ball\": [{json}]}}"))?;
            to_json(&world.add_ball(&scene.balls[0])?)
        }
        "release" => to_json(&world.release()?),
        "set" => to_json(&world.set_all(&Change::from_json(json)?.set)?),
        _ => return Err(unknown(name)),
    })
}

/// Calls the method `name` for one ball, with `vector` if it takes one. Returns its result as JSON.
pub fn edit_ball(world: &mut World, name: &str, ball: usize, vector: [f64; 2]) -> Result<String, Error> {
    Ok(match name {
        "drag_held" => to_json(&world.drag_held(ball, vector)?),
        "grab" => to_json(&world.grab(ball)?),
        "move_held" => to_json(&world.move_held(ball, vector)?),
        "push" => to_json(&world.push(ball, vector)?),
        "remove_ball" => to_json(&world.remove_ball(ball)?),
        _ => return Err(unknown(name)),
    })
}

/// Returns the array that the packages call `name`. It is flat, with one, two or four numbers for each ball.
pub fn array(world: &World, name: &str) -> Result<Vec<f64>, Error> {
    let balls = world.iter_balls();
    Ok(match name {
        "accelerations" => world.free_bodies().into_iter().flat_map(|body| body.acceleration).collect(),
        "hexatic_order" => statistics::hexatic_order(world)?.into_flattened(),
        "ids" => world.ids().map(|id| id as f64).collect(),
        "masses" => balls.map(|ball| ball.mass).collect(),
        "positions" => balls.flat_map(|ball| ball.position).collect(),
        "radii" => balls.map(|ball| ball.radius).collect(),
        "spins" => balls.map(|ball| ball.spin).collect(),
        "stresses" => statistics::ball_stresses(world).into_flattened().into_flattened(),
        "unwrapped_positions" => statistics::unwrapped_positions(world).into_flattened(),
        "velocities" => balls.flat_map(|ball| ball.velocity).collect(),
        _ => return Err(unknown(name)),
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

/// Like [`next_impact`], for the next ball that comes, goes or crosses a gate. With `at`, only passages there count.
pub fn next_passage(
    world: &mut World,
    until: f64,
    at: Option<&str>,
    keep_going: &mut dyn FnMut() -> bool,
) -> Result<String, Error> {
    at.map(|at| world.require_passages_at(at)).transpose()?;
    while keep_going()
        && let Stop::Passage(passage) = world.advance_while(Goal::time(until).or_passage(), keep_going)?
    {
        if at.is_none_or(|at| passage.is_at(at)) {
            return Ok(to_json(&passage));
        }
    }
    Ok(to_json(&()))
}

/// Serializes one of this crate's types.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it has only lists, numbers and text")
}

fn unknown(name: &str) -> Error {
    Error::bad_input(format!("a world has no property or method {name:?}"))
}

/// A table that is stored by columns, as NumPy and typed arrays take it.
pub struct Table {
    /// Each column's name and values.
    pub columns: Vec<(String, Values)>,
}

/// The values in one column of a [`Table`]. A missing number is NaN, and a missing count is −1.
#[allow(missing_docs)]
pub enum Values {
    Numbers(Vec<f64>),
    Counts(Vec<i64>),
    Flags(Vec<bool>),
    Texts(Vec<String>),
}

impl Table {
    /// Creates a table with the current state of each ball as a row.
    pub fn of_balls(world: &World) -> Self {
        Self::new(BALL_COLUMNS).with(ball_rows(world))
    }

    /// Creates a table with a row for each of [`World::contacts`].
    pub fn of_contacts(world: &World, gap: Option<f64>) -> Result<Self, Error> {
        let rows = world.contacts(gap)?.into_iter().map(|contact| contact_row(world, contact));
        Ok(Self::new(CONTACT_COLUMNS).with(rows))
    }

    /// Runs to `until`, or until `keep_going` returns false. The table has a row for each contact of each impact.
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
            table = table.with(impact_rows(world, &impact, count));
        }
        Ok(table)
    }

    /// Like [`Table::of_impacts`], with a row for each ball that comes, goes or crosses a gate.
    pub fn of_passages(
        world: &mut World,
        until: f64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Self, Error> {
        let mut table = Self::new(PASSAGE_COLUMNS);
        while keep_going()
            && let Stop::Passage(passage) = world.advance_while(Goal::time(until).or_passage(), keep_going)?
        {
            table = table.with([passage_row(&passage)]);
        }
        Ok(table)
    }

    /// Creates a table of the rows that `measure` has so far.
    pub fn of_measure(measure: &impl Measure) -> Self {
        Self::new(&measure.columns()).with(measure.rows())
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

    fn with<'a>(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell<'a>>>) -> Self {
        for row in rows {
            for ((name, values), cell) in self.columns.iter_mut().zip(row) {
                match (values, cell) {
                    (Values::Numbers(numbers), Cell::Number(number)) => numbers.push(number),
                    (Values::Numbers(numbers), Cell::Empty) => numbers.push(f64::NAN),
                    (Values::Counts(counts), Cell::Count(count)) => counts.push(count as i64),
                    (Values::Counts(counts), Cell::Empty) => counts.push(-1),
                    (Values::Flags(flags), Cell::Flag(flag)) => flags.push(flag),
                    (Values::Texts(texts), Cell::Text(text)) => texts.push(text.into()),
                    _ => unreachable!("the column {name} was given a cell of another kind"),
                }
            }
        }
        self
    }
}
