//! Which graphs there are, and the curves of each.
//!
//! Every row of the table of quantities has a graph, with a curve for each ball, group, side, joint or machine that is followed.
//! A few more graphs put related quantities together.

use carom::World;
use carom_draw::kit::{Rank, ball_name, shortened};
use carom_draw::numbers::heading;
use carom_draw::quantity::{Quantity, Row, Scope, Subject, TABLE};
use carom_draw::{Ink, Words};

use super::record::Record;

/// The colours of curves that do not belong to a ball.
const INKS: [Ink; 5] = [Ink::Component, Ink::Axis, Ink::Velocity, Ink::Impulse, Ink::Text];

/// A curve of the whole world: the key of its name after `graph.` in the catalogue, its colour, and its row.
type Total = (&'static str, Ink, &'static str);
/// A named graph: its name, its curves of the whole world, and any table row that gives a curve for each subject.
type Named = (&'static str, &'static [Total], Option<(Scope, &'static str)>);

const ENERGIES: &[Total] = &[
    ("total", Ink::Text, "total_energy"),
    ("kinetic", Ink::Velocity, "kinetic_with_pistons"),
    ("potential", Ink::Component, "gravitational"),
    ("rotational", Ink::Axis, "rotational"),
    ("spring", Ink::Spring, "spring_energy"),
    ("thermal", Ink::Hot, "thermal"),
];
const WORK_AND_HEAT: &[Total] = &[
    ("energy_change", Ink::Text, "energy_change"),
    ("work_in", Ink::Component, "work"),
    ("heat_in", Ink::Hot, "heat"),
];
const ANGULAR_MOMENTA: &[Total] = &[
    ("about_origin", Ink::Text, "angular_momentum"),
    ("about_centre", Ink::Component, "angular_momentum.centre"),
    ("of_spin", Ink::Axis, "angular_momentum.spin"),
];

/// The graphs that have a title of their own, under `graph.` in the catalogue. Links hold their names.
const NAMED: [Named; 18] = [
    ("energy", ENERGIES, None),
    ("work", WORK_AND_HEAT, None),
    ("temperature", &[("kt", Ink::Hot, "temperature")], Some((Scope::Group, "temperature"))),
    ("kelvin", &[("t", Ink::Hot, "kelvin")], Some((Scope::Group, "kelvin"))),
    ("momentum", &[("along_x", Ink::Component, "momentum.x"), ("along_y", Ink::Axis, "momentum.y")], None),
    ("angular_momentum", ANGULAR_MOMENTA, None),
    ("px", &[("total", Ink::Text, "momentum.x")], Some((Scope::Ball, "momentum.x"))),
    ("py", &[("total", Ink::Text, "momentum.y")], Some((Scope::Ball, "momentum.y"))),
    ("kinetic_energy", &[("total", Ink::Text, "kinetic_with_pistons")], Some((Scope::Ball, "kinetic"))),
    ("x", &[], Some((Scope::Ball, "position.x"))),
    ("y", &[], Some((Scope::Ball, "position.y"))),
    ("vx", &[], Some((Scope::Ball, "velocity.x"))),
    ("vy", &[], Some((Scope::Ball, "velocity.y"))),
    ("ax", &[], Some((Scope::Ball, "acceleration.x"))),
    ("ay", &[], Some((Scope::Ball, "acceleration.y"))),
    ("speed", &[], Some((Scope::Ball, "speed"))),
    ("angle", &[], Some((Scope::Ball, "angle"))),
    ("tension", &[], Some((Scope::Joint, "tension"))),
];

/// One of the graphs that can be chosen.
pub struct GraphKind {
    pub name: String,
    totals: &'static [Total],
    /// The table row that gives one curve for each subject in the scope. The world's scope also includes each group.
    each: Option<(Scope, &'static Row)>,
    pub is_named: bool,
}

pub struct Curve {
    /// Identifies the curve within its graph, in any language. Links store this key.
    pub key: String,
    pub name: String,
    pub ink: Ink,
    pub quantity: Quantity,
    /// The index of its value in a sample.
    pub column: usize,
}

impl Curve {
    /// The graph's title and the curve's name, such as "Speed (m/s): A". The name is left out if the title repeats it.
    pub fn title(&self, of_graph: &str) -> String {
        let is_repeat = of_graph == heading(&self.name, self.quantity.unit());
        if is_repeat { of_graph.to_owned() } else { format!("{of_graph}: {}", self.name) }
    }
}

impl GraphKind {
    /// The named graphs, and then one such as `ball.height` for each row and kind of subject that those leave out.
    pub fn all() -> impl Iterator<Item = Self> {
        let named = NAMED.into_iter().map(|(name, totals, each)| {
            let each = each.and_then(|(scope, row)| Some((scope, Row::named(row, scope)?)));
            Self { name: name.to_owned(), totals, each, is_named: true }
        });
        let scopes = [
            Scope::Ball,
            Scope::Joint,
            Scope::World,
            Scope::Centre,
            Scope::Side,
            Scope::Obstacle,
            Scope::Sink,
            Scope::Gate,
        ];
        let of_rows = scopes.into_iter().flat_map(|scope| {
            // A named graph with a curve for each group has the world's curve among its totals.
            let as_named = if scope == Scope::World { Scope::Group } else { scope };
            let is_named = move |row: &Row| NAMED.iter().any(|each| each.2 == Some((as_named, row.name)));
            let rows = TABLE.iter().filter(move |row| row.scopes.contains(&scope) && !is_named(row));
            rows.map(move |row| {
                let name = format!("{}.{}", scope.name(), row.name);
                Self { name, totals: &[], each: Some((scope, row)), is_named: false }
            })
        });
        named.chain(of_rows)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name == name)
    }

    /// Whether its curves depend on which ball is followed.
    pub fn follows_ball(&self) -> bool {
        matches!(self.each, Some((Scope::Ball | Scope::Joint, _)))
    }

    /// Whether its curves need the forces on the balls.
    pub fn needs_forces(&self) -> bool {
        self.each.is_some_and(|(_, row)| row.needs_forces())
    }

    pub fn title(&self, words: &Words) -> String {
        match self.each {
            Some((scope, row)) if !self.is_named => {
                let each = words.find(&format!("graph.each_{}", scope.name())).unwrap_or_default();
                heading(&scope.label(row.name, each, words), row.unit.symbol())
            }
            _ => words.get(&format!("graph.{}", self.name)).to_owned(),
        }
    }

    /// The graph's curves in `record`. A named graph leaves out optional curves that have been zero up to `now`.
    pub fn curves(&self, record: &Record, world: &World, now: Rank, words: &Words) -> Vec<Curve> {
        let has_occurred = |curve: &Curve| {
            let mut past = record.samples().take_while(|sample| sample.rank <= now);
            past.any(|sample| sample.value(curve.column) != 0.0)
        };
        let mut curves = Vec::new();
        for &(key, ink, row) in self.totals {
            let Some(curve) = curves_of(record, &[Scope::World], row, world, words).pop() else { continue };
            let has_gravity = world.scene().gravity != [0.0; 2];
            let is_optional = matches!(key, "rotational" | "of_spin" | "spring" | "thermal")
                || key == "potential" && !has_gravity;
            if !is_optional || has_occurred(&curve) {
                // Beside the energy of springs, "potential" would not say which is meant.
                let has_rival = key == "potential" && !world.scene().springs.is_empty();
                let name = words.say(&format!("graph.{}", if has_rival { row } else { key }), &[]);
                curves.push(Curve { key: key.to_owned(), name, ink, ..curve });
            }
        }
        if let Some((scope, row)) = self.each {
            let scopes = if scope == Scope::World { &[scope, Scope::Group][..] } else { &[scope] };
            curves.extend(curves_of(record, scopes, row.name, world, words));
        }
        if self.name == "work" {
            let mut sides = curves_of(record, &[Scope::Side], "heat", world, words);
            sides.retain(has_occurred);
            // The heat of a single side would only repeat the total.
            if sides.len() > 1 {
                for (side, &ink) in sides.into_iter().zip(&INKS[1..]) {
                    let name = words.say("graph.heat_of", &[("name", &side.name)]);
                    curves.push(Curve { name, ink, ..side });
                }
            }
        }
        curves
    }
}

/// A curve of the table's `row` for each subject of these kinds that `record` follows.
fn curves_of(record: &Record, scopes: &[Scope], row: &str, world: &World, words: &Words) -> Vec<Curve> {
    let (scene, mut curves) = (world.scene(), Vec::new());
    for (column, &quantity) in record.quantities.iter().enumerate() {
        let Quantity::Measured(subject, _) = quantity else { continue };
        if !quantity.is(row) || !scopes.contains(&subject.scope()) {
            continue;
        }
        let (mut key, mut ink) = (curves.len().to_string(), INKS[curves.len() % INKS.len()]);
        let name = match subject {
            Subject::Ball(ball) => {
                (key, ink) = (ball.to_string(), record.ink_of(ball));
                shortened(&ball_name(world, ball, words))
            }
            Subject::Side(part) => {
                key = part.side().map_or(key, |side| side.name().to_owned());
                subject.name(scene, words)
            }
            Subject::Joint(_) | Subject::Machine(_) => subject.name(scene, words),
            Subject::World | Subject::Centre | Subject::Fill(_) | Subject::Species(_) => {
                quantity.label(scene, words)
            }
        };
        curves.push(Curve { key, name, ink, quantity, column });
    }
    curves
}
