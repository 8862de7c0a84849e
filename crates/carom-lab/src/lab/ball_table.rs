//! The table of each ball's mass, position, velocity and momentum. It shows the present, and typing in it sets the start.

use carom::scene::keys::Part;
use carom::{BallState, World};
use carom_draw::kit::{ball_ink, cleaned, id_of, listed_count, short_name};
use carom_draw::numbers::{heading, number_text, read_quantity, tidy};
use carom_draw::quantity::{momentum, typical_speed};
use carom_draw::{Ink, Playback, Problem, Words};
use serde::Serialize;

use super::whole::Lab;

/// The most balls that have a row. The total counts every ball.
const MOST_ROWS: usize = 16;
/// The most balls in a scene whose start is replayed for the table.
const MOST_LAUNCHED: usize = 2000;
const DIGITS: usize = 4;

/// A column of the table. The number is an axis: 0 for x and 1 for y.
#[derive(Clone, Copy)]
enum Column {
    Mass,
    Position(usize),
    Velocity(usize),
    Momentum(usize),
}

impl Column {
    /// The columns for this many axes. Balls on a line need only x.
    fn all(axes: usize) -> Vec<Self> {
        let vectors = [Self::Position, Self::Velocity, Self::Momentum];
        [Self::Mass].into_iter().chain(vectors.into_iter().flat_map(|column| (0..axes).map(column))).collect()
    }

    fn unit(self) -> &'static str {
        match self {
            Self::Mass => "kg",
            Self::Position(_) => "m",
            Self::Velocity(_) => "m/s",
            Self::Momentum(_) => "kg m/s",
        }
    }

    fn heading(self, words: &Words) -> String {
        let label = match self {
            Self::Mass => words.get("key.mass"),
            Self::Position(axis) => ["x", "y"][axis],
            Self::Velocity(axis) => ["vx", "vy"][axis],
            Self::Momentum(axis) => ["px", "py"][axis],
        };
        heading(label, self.unit())
    }

    /// The value for `ball`, without rounding error. `speed` is typical of the scene.
    fn value(self, ball: &BallState, speed: f64) -> f64 {
        match self {
            Self::Mass => ball.mass,
            Self::Position(axis) => cleaned(ball.position[axis], ball.radius),
            Self::Velocity(axis) => cleaned(ball.velocity[axis], speed),
            Self::Momentum(axis) => cleaned(momentum(ball)[axis], ball.mass * speed),
        }
    }

    /// The sum over all balls, if that means anything.
    fn total(self, world: &World, speed: f64) -> Option<f64> {
        let sum = |column: Self| world.iter_balls().map(|ball| column.value(&ball, speed)).sum::<f64>();
        match self {
            Self::Mass => Some(sum(self)),
            Self::Momentum(_) => Some(cleaned(sum(self), sum(Self::Mass) * speed)),
            Self::Position(_) | Self::Velocity(_) => None,
        }
    }
}

/// The table as the page shows it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BallTable {
    /// The heading of each column of numbers, with its unit.
    pub headings: Vec<String>,
    /// A row for each of the first listed balls.
    pub rows: Vec<BallRow>,
    /// The sum of each column, or an empty text.
    pub totals: Vec<String>,
}

/// One ball in a [`BallTable`].
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BallRow {
    /// The ball's index in the scene's list.
    pub id: usize,
    /// Its name, or else its number.
    pub name: String,
    /// Its colour.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub ink: Ink,
    /// Its present value in each column.
    pub cells: Vec<String>,
}

impl BallTable {
    /// The table of the run as it stands. It is empty while a lesson hides masses and momenta.
    pub fn of(lab: &Lab) -> Self {
        if !lab.bench.course.visibility().shows_dynamics {
            return Self { headings: Vec::new(), rows: Vec::new(), totals: Vec::new() };
        }
        let (playback, words) = (&lab.player.playback, &lab.player.words);
        let is_before_hand = playback.world().time() == 0.0 && !playback.is_dragging();
        let launched = if is_before_hand { start_by_hand(playback) } else { None };
        let world = launched.as_ref().unwrap_or(playback.world());
        let (columns, speed) = (columns(lab), typical_speed(world));
        let row = |(index, ball): (usize, BallState)| BallRow {
            id: id_of(world, index),
            name: short_name(Part::ball(id_of(world, index)), world.scene()),
            ink: ball_ink(world, index),
            cells: columns.iter().map(|column| words.rounded(column.value(&ball, speed), DIGITS)).collect(),
        };
        let total = |column: &Column| {
            column.total(world, speed).map_or(String::new(), |sum| words.rounded(sum, DIGITS))
        };
        Self {
            headings: columns.iter().map(|column| column.heading(words)).collect(),
            rows: world.iter_balls().take(listed_count(world).min(MOST_ROWS)).enumerate().map(row).collect(),
            totals: columns.iter().map(total).collect(),
        }
    }

    /// Gives the ball with this `id` the starting value that was `typed` in a column. A momentum sets the velocity.
    /// A throw or a shot from the start is written into the scene too, so that it can be repeated with the new value.
    pub fn set(lab: &mut Lab, id: usize, column: usize, typed: &str) -> Result<(), Problem> {
        let (column, words) = (columns(lab).get(column).copied(), &lab.player.words);
        let editor = &mut lab.bench.editor;
        let mass = editor.draft().world().scene().balls.get(id).map(|ball| ball.mass);
        let (Some(column), Some(mass), false) = (column, mass, lab.bench.course.is_student()) else {
            return Err(Problem::new("unwritable"));
        };
        let number = read_quantity(typed, column.unit(), words)?;
        let (key, number) = match column {
            Column::Mass => ("mass".to_owned(), number),
            Column::Position(axis) => (format!("position/{axis}"), number),
            Column::Velocity(axis) => (format!("velocity/{axis}"), number),
            Column::Momentum(axis) => (format!("velocity/{axis}"), number / mass),
        };
        let typed_path = Part::ball(id).path(&key);
        let mut kept = values_by_hand(&lab.player.playback);
        kept.retain(|(path, _)| *path != typed_path);
        editor.set(&typed_path, &number_text(tidy(number), words), words)?;
        for (path, number) in kept {
            editor.set(&path, &number_text(number, words), words)?;
        }
        editor.end_gesture();
        Ok(())
    }
}

/// The world as the hand lets it go, if the hand acts and does so only before any time has passed.
fn start_by_hand(playback: &Playback) -> Option<World> {
    if playback.start().ball_count() > MOST_LAUNCHED {
        return None;
    }
    playback.after_hand().filter(|world| world.time() == 0.0)
}

/// The path and the value of each position and velocity that the hand has changed at the start.
fn values_by_hand(playback: &Playback) -> Vec<(String, f64)> {
    let Some(launched) = start_by_hand(playback) else { return Vec::new() };
    let mut values = Vec::new();
    let pairs = playback.start().iter_balls().zip(launched.iter_balls());
    for (id, (stated, moved)) in pairs.take(listed_count(&launched)).enumerate() {
        for (name, before, after) in
            [("position", stated.position, moved.position), ("velocity", stated.velocity, moved.velocity)]
        {
            for axis in (0..2).filter(|&axis| before[axis] != after[axis]) {
                values.push((Part::ball(id).path(&format!("{name}/{axis}")), after[axis]));
            }
        }
    }
    values
}

fn columns(lab: &Lab) -> Vec<Column> {
    let world = lab.player.playback.world();
    let stays_level = lab.bench.editor.is_on_line() && world.iter_balls().all(|ball| ball.velocity[1] == 0.0);
    Column::all(if stays_level { 1 } else { 2 })
}
