//! What a sweep writes of each run.

use carom::summary::{Balls, Summary};
use carom::table::Column::{Count, Flag, Number, Text};
use carom::table::{Cell, Column};
use carom::{Body, JointKind, Side, World};
use serde_json::Value;

use super::axis::Axis;

/// The listed balls, the species and the joints that get columns of their own.
const MOST_FOLLOWED: usize = 20;
const OF_A_BALL: [&str; 5] = ["x", "y", "vx", "vy", "spin"];
const OF_A_SIDE: [&str; 4] = ["position", "impulse", "work", "heat"];
#[rustfmt::skip]
const OF_THE_WORLD: [Column; 13] = [
    Number("time"), Flag("at_rest"), Number("energy"), Number("temperature"), Number("pressure"),
    Number("momentum.x"), Number("momentum.y"), Count("pair"), Count("floor"), Count("wall"), Count("obstacle"),
    Number("stepped"), Text("digest"),
];

pub type Row = Vec<Cell<'static>>;

#[derive(Clone)]
pub struct Layout {
    axes: Vec<Axis>,
    /// The names of the followed balls' columns.
    of_balls: Vec<String>,
    /// Each species that has a column for its temperature, and that column's name.
    of_species: Vec<(String, String)>,
    /// Each string or rod that has a column for its tension, and that column's name.
    of_joints: Vec<(Body, String)>,
    /// Each side that the scene, a change or an axis sets a key of, and the names of its columns.
    of_sides: Vec<(Side, [String; 4])>,
}

impl Layout {
    pub fn new(axes: &[Axis], world: &World) -> Self {
        let followed = 0..world.scene().balls.len().min(MOST_FOLLOWED);
        let names = followed.map(|ball| world.name(Body::Ball(ball)));
        let species = Some(world.species_names()).filter(|names| (2..=MOST_FOLLOWED).contains(&names.len()));
        let with_heading = |name: &String| (name.clone(), format!("temperature.{name}"));
        let (strings, rods) = (0..world.scene().strings.len(), 0..world.scene().rods.len());
        let joints = (strings.map(|index| (Body::String(index), format!("string.{index}.tension"))))
            .chain(rods.map(|index| (Body::Rod(index), format!("rod.{index}.tension"))));
        let changed = world.scene().changes.iter().flat_map(|change| &change.set).map(|(key, _)| key);
        let keys = axes.iter().map(|axis| &axis.key).chain(changed);
        let is_set = |side: &Side| {
            world.scene().side.get(*side).is_some()
                || keys.clone().any(|key| key.starts_with(&format!("side.{}.", side.name())))
        };
        let sides = world.sides().into_iter().map(|state| state.side).filter(is_set);
        Self {
            axes: axes.into(),
            of_sides: sides
                .map(|side| (side, OF_A_SIDE.map(|part| format!("side.{}.{part}", side.name()))))
                .collect(),
            of_joints: joints.take(MOST_FOLLOWED).collect(),
            of_species: species.unwrap_or_default().iter().map(with_heading).collect(),
            of_balls: names.flat_map(|name| OF_A_BALL.map(|part| format!("{name}.{part}"))).collect(),
        }
    }

    pub fn columns(&self) -> Vec<Column<'_>> {
        let of_axes =
            self.axes.iter().map(|axis| if axis.is_numeric() { Number(&axis.key) } else { Text(&axis.key) });
        let of_balls = self.of_balls.iter().map(|name| Number(name));
        [Count("run")]
            .into_iter()
            .chain(of_axes)
            .chain(of_balls)
            .chain(OF_THE_WORLD)
            .chain([Text("error"), Number("compressibility"), Number("lost")])
            .chain(self.of_species.iter().map(|(_, heading)| Number(heading)))
            .chain([Number("work"), Number("angular_momentum"), Count("joint"), Count("welds")])
            .chain(self.of_joints.iter().map(|(_, heading)| Number(heading)))
            .chain([Number("heat")])
            .chain(self.of_sides.iter().flat_map(|(_, headings)| headings).map(|heading| Number(heading)))
            .collect()
    }

    /// What a plot shows unless it is told.
    pub fn default_plot_columns(&self, world: &World) -> Vec<String> {
        if !self.of_balls.is_empty() {
            return self.of_balls.iter().step_by(OF_A_BALL.len()).cloned().collect();
        }
        vec![if world.pressure().is_some() { "pressure" } else { "energy" }.to_owned()]
    }

    pub fn row<'v>(
        &self,
        run: usize,
        values: impl Iterator<Item = &'v Value>,
        end: Result<World, String>,
    ) -> Row {
        let mut row = vec![Cell::Count(run as u64)];
        row.extend(self.axes.iter().zip(values).map(|(axis, value)| match value.as_f64() {
            Some(number) if axis.is_numeric() => Cell::Number(number),
            _ => Cell::Text(value.as_str().map_or_else(|| value.to_string(), str::to_owned).into()),
        }));
        match end {
            Ok(world) => {
                let of_balls = world
                    .iter_balls()
                    .flat_map(|ball| ball.position.into_iter().chain(ball.velocity).chain([ball.spin]));
                row.extend(of_balls.take(self.of_balls.len()).map(Cell::Number));
                let summary = Summary::streamed(&world);
                row.extend(of_the_world(&summary));
                let temperature = |(name, _): &(String, _)| {
                    summary.species.iter().find(|species| species.name == *name)?.temperature
                };
                let numbers = [None, summary.compressibility, Some(summary.energy.lost)].into_iter();
                let numbers = numbers.chain(self.of_species.iter().map(temperature));
                row.extend(numbers.map(|number| number.map_or(Cell::Empty, Cell::Number)));
                row.extend([world.work(), world.angular_momentum()].map(Cell::Number));
                row.extend(self.of_the_joints(&world));
                row.push(Cell::Number(world.heat()));
                let sides = world.sides();
                for (side, _) in &self.of_sides {
                    let state = sides.iter().find(|state| state.side == *side);
                    let numbers = state.map(|state| {
                        [state.position, state.impulse, state.work, state.heat].map(Cell::Number)
                    });
                    row.extend(numbers.unwrap_or([const { Cell::Empty }; OF_A_SIDE.len()]));
                }
            }
            Err(error) => {
                row.resize(row.len() + self.of_balls.len() + OF_THE_WORLD.len(), Cell::Empty);
                row.push(Cell::Text(error.into()));
                row.resize(self.columns().len(), Cell::Empty);
            }
        }
        row
    }

    /// The counts of jerks and welds, and the tensions. A rod that a burst took away has none.
    fn of_the_joints(&self, world: &World) -> Row {
        let joints = world.joints();
        let welds = joints.iter().filter(|joint| joint.kind == JointKind::Weld).count();
        let tension = |(id, _): &(Body, _)| {
            let joint = joints.iter().find(|joint| joint.id == Some(*id));
            joint.map_or(Cell::Empty, |joint| Cell::Number(joint.tension))
        };
        let counts = [world.impact_counts().joint, welds as u64].map(Cell::Count);
        counts.into_iter().chain(self.of_joints.iter().map(tension)).collect()
    }

    pub fn error_of<'r>(&self, row: &'r Row) -> Option<&'r str> {
        let column = 1 + self.axes.len() + self.of_balls.len() + OF_THE_WORLD.len();
        if let Cell::Text(error) = &row[column] { Some(error) } else { None }
    }
}

fn of_the_world(summary: &Summary<Balls>) -> [Cell<'static>; OF_THE_WORLD.len()] {
    let Summary { time, at_rest, energy, temperature, pressure, momentum, impacts, stepped, .. } = *summary;
    [
        Cell::Number(time),
        Cell::Flag(at_rest),
        Cell::Number(energy.r#final),
        Cell::Number(temperature),
        pressure.map_or(Cell::Empty, Cell::Number),
        Cell::Number(momentum[0]),
        Cell::Number(momentum[1]),
        Cell::Count(impacts.pair),
        Cell::Count(impacts.floor),
        Cell::Count(impacts.wall),
        Cell::Count(impacts.obstacle),
        Cell::Number(stepped),
        Cell::Text(summary.digest.clone().into()),
    ]
}
