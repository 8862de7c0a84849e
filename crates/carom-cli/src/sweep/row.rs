//! The columns of a sweep's table, and the row for each run.

use carom::scene::keys::{Kind, Part};
use carom::summary::digest;
use carom::table::{Cell, Column};
use carom::{Body, Error, Scene, World};
use carom_lab::Quantity;
use serde_json::Value;

use super::axis::Axis;

/// The limit on the balls, on the species, on the joints and on each kind of machine that get columns by default.
const MOST_FOLLOWED: usize = 20;
/// The default columns of a ball, as pairs of the heading's suffix and the suffix of the quantity's key.
const OF_A_BALL: [[&str; 2]; 5] =
    [["x", "position.x"], ["y", "position.y"], ["vx", "velocity.x"], ["vy", "velocity.y"], ["spin", "spin"]];

pub type Row = Vec<Cell<'static>>;

/// What a column reports about the final state of a run.
#[derive(Clone, PartialEq)]
enum Content {
    /// The quantity with this key. Each run looks it up anew, since a sweep can empty a species.
    Number(String),
    Count(String),
    AtRest,
    Digest,
    /// Why the scene was refused, or its run failed.
    Error,
}

#[derive(Clone)]
pub struct Layout {
    axes: Vec<Axis>,
    /// The heading and the content of each column after the run's number and the axes.
    results: Vec<(String, Content)>,
}

impl Layout {
    /// Creates the default columns for a sweep of `world`. Scripts may rely on their order, so add new ones last.
    pub fn new(axes: &[Axis], world: &World) -> Self {
        let (mut layout, scene) = (Self { axes: axes.into(), results: Vec::new() }, world.scene());
        for ball in 0..scene.balls.len().min(MOST_FOLLOWED) {
            for [heading, key] in OF_A_BALL {
                let heading = format!("{}.{heading}", world.name(Body::Ball(ball)));
                layout.results.push((heading, Content::Number(format!("ball.{ball}.{key}"))));
            }
        }
        layout.add_all("time at_rest energy temperature pressure momentum pair floor wall obstacle", scene);
        layout.add_all("stepped digest error compressibility lost", scene);
        if (2..=MOST_FOLLOWED).contains(&world.species_names().len()) {
            for name in world.species_names() {
                let content = Content::Number(format!("species.{name}.temperature"));
                layout.results.push((format!("temperature.{name}"), content));
            }
        }
        layout.add_all("work angular_momentum joint welds", scene);
        for joint in Kind::String.parts(scene).chain(Kind::Rod.parts(scene)).take(MOST_FOLLOWED) {
            layout.add(&(joint.prefix(scene) + "tension"), scene);
        }
        layout.add("heat", scene);
        let changed = scene.changes.iter().flat_map(|change| &change.set).map(|(key, _)| key);
        let set_keys = axes.iter().map(|axis| &axis.key).chain(changed);
        for state in world.sides() {
            let side = format!("side.{}.", state.side.name());
            if scene.side.get(state.side).is_some() || set_keys.clone().any(|key| key.starts_with(&side)) {
                layout.add_all(&format!("{side}position {side}impulse {side}work {side}heat"), scene);
            }
        }
        layout.add_all("dissipated energy_error", scene);
        for (kind, names) in [(Kind::Sink, ["count", "mass"]), (Kind::Gate, ["forward", "backward"])] {
            for part in kind.parts(scene).take(MOST_FOLLOWED) {
                names.into_iter().for_each(|name| _ = layout.add(&(part.prefix(scene) + name), scene));
            }
        }
        for state in world.obstacles().into_iter().take(MOST_FOLLOWED) {
            layout.add(&(Part::from(state.obstacle).prefix(scene) + "work"), scene);
        }
        if scene.growth != 0.0 {
            layout.add("area_fraction", scene);
        }
        layout
    }

    /// Adds the columns with these `headings`, which are separated by spaces. Most are the keys of quantities.
    fn add_all(&mut self, headings: &str, scene: &Scene) {
        for heading in headings.split(' ') {
            let content = match heading {
                "at_rest" => Content::AtRest,
                "digest" => Content::Digest,
                "error" => Content::Error,
                "pair" | "floor" | "wall" | "obstacle" | "joint" => {
                    Content::Count(format!("impacts.{heading}"))
                }
                key => {
                    self.add(key, scene).expect("every scene has the quantities of the usual columns");
                    continue;
                }
            };
            self.results.push((heading.to_owned(), content));
        }
    }

    /// Adds a column for the quantity `key`, or two for a vector, unless they exist already. Returns their headings, or
    /// `None` if the scene has no such quantity.
    pub fn add(&mut self, key: &str, scene: &Scene) -> Option<Vec<String>> {
        let add_one = |quantity: Quantity| {
            let key = quantity.key(scene);
            // If an axis has the same key, its column holds the initial value, so this one gets the prefix `end.`.
            let heading =
                if self.axes.iter().any(|axis| axis.key == key) { format!("end.{key}") } else { key.clone() };
            if self.results.iter().all(|(known, _)| *known != heading) {
                let content = if quantity.is_count() { Content::Count(key) } else { Content::Number(key) };
                self.results.push((heading.clone(), content));
            }
            heading
        };
        Some(Quantity::named(key, scene)?.components().into_iter().map(add_one).collect())
    }

    pub fn columns(&self) -> Vec<Column<'_>> {
        let mut columns = vec![Column::Count("run")];
        for axis in &self.axes {
            columns.push(if axis.is_numeric() { Column::Number(&axis.key) } else { Column::Text(&axis.key) });
        }
        columns.extend(self.results.iter().map(|(heading, content)| match content {
            Content::Number(_) => Column::Number(heading),
            Content::Count(_) => Column::Count(heading),
            Content::AtRest => Column::Flag(heading),
            Content::Digest | Content::Error => Column::Text(heading),
        }));
        columns
    }

    pub fn error_column(&self) -> usize {
        1 + self.axes.len()
            + self.results.iter().take_while(|(_, content)| *content != Content::Error).count()
    }

    /// The columns that a plot shows when `--show` is not given.
    pub fn default_plot_columns(world: &World) -> Vec<String> {
        let followed = 0..world.scene().balls.len().min(MOST_FOLLOWED);
        if followed.is_empty() {
            return vec![if world.pressure().is_some() { "pressure" } else { "energy" }.to_owned()];
        }
        followed.map(|ball| format!("{}.x", world.name(Body::Ball(ball)))).collect()
    }

    /// Builds the row of a run from the `values` of its axes, and from its final world or its error.
    pub fn row<'v>(
        &self,
        run: usize,
        values: impl Iterator<Item = &'v Value>,
        end: Result<World, Error>,
    ) -> Row {
        let mut row = vec![Cell::Count(run as u64)];
        row.extend(self.axes.iter().zip(values).map(|(axis, value)| match value.as_f64() {
            Some(number) if axis.is_numeric() => Cell::Number(number),
            _ => Cell::Text(value.as_str().map_or_else(|| value.to_string(), str::to_owned).into()),
        }));
        let contents = self.results.iter().map(|(_, content)| content);
        let end = match end {
            Ok(world) => world,
            Err(error) => {
                row.resize(row.len() + self.results.len(), Cell::Empty);
                row[self.error_column()] = Cell::Text(error.message().to_owned().into());
                return row;
            }
        };
        let quantity = |content: &Content| match content {
            Content::Number(key) | Content::Count(key) => Quantity::named(key, end.scene()),
            Content::AtRest | Content::Digest | Content::Error => None,
        };
        let numbers = Quantity::read_all(&contents.clone().map(quantity).collect::<Vec<_>>(), &end);
        row.extend(contents.zip(numbers).map(|(content, number)| match content {
            Content::Number(_) => number.map_or(Cell::Empty, Cell::Number),
            Content::Count(_) => number.map_or(Cell::Empty, |count| Cell::Count(count as u64)),
            Content::AtRest => Cell::Flag(end.is_at_rest()),
            Content::Digest => Cell::Text(digest(&end).into()),
            Content::Error => Cell::Empty,
        }));
        row
    }
}
