//! The `--events` file.

use std::path::Path;

use carom::summary::ImpactSummary;
use carom::{Body, Impact, ImpactKind, World};

use crate::failure::Failure;
use crate::output::{OutputFile, format_of};
use crate::table::Column::{self, Count, Flag, Number, Text};
use crate::table::{Cell, Table};

#[rustfmt::skip]
const COLUMNS: [Column; 21] = [
    Count("impact"), Number("time"), Text("kind"), Text("a"), Text("b"),
    Number("x"), Number("y"), Number("nx"), Number("ny"),
    Number("normal_speed"), Number("impulse"), Number("restitution"), Flag("approaching"),
    Number("a_vx_before"), Number("a_vy_before"), Number("a_vx_after"), Number("a_vy_after"),
    Number("b_vx_before"), Number("b_vy_before"), Number("b_vx_after"), Number("b_vy_after"),
];

pub enum EventLog {
    Lines(OutputFile),
    Table { table: Table, impacts: u64 },
}

impl EventLog {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        Ok(match format_of("--events", path, &["jsonl", "csv", "parquet"])? {
            "jsonl" => Self::Lines(OutputFile::create(path)?),
            _ => Self::Table { table: Table::create("--events", path, &COLUMNS)?, impacts: 0 },
        })
    }

    pub fn write(&mut self, world: &World, impact: &Impact) -> Result<(), Failure> {
        match self {
            Self::Lines(file) => file.write(|out| {
                serde_json::to_writer(&mut *out, &ImpactSummary::of(world, impact))?;
                writeln!(out)
            }),
            Self::Table { table, impacts } => {
                *impacts += 1;
                write_rows(table, *impacts, world, impact)
            }
        }
    }

    pub fn finish(self) -> Result<(), Failure> {
        match self {
            Self::Lines(file) => file.finish(),
            Self::Table { table, .. } => table.finish(),
        }
    }
}

/// One row for each contact. A fixed body's velocities are zero.
fn write_rows(table: &mut Table, number: u64, world: &World, impact: &Impact) -> Result<(), Failure> {
    let velocities = |body: Body| {
        let place = impact.balls.binary_search_by_key(&body, |ball| Body::Ball(ball.ball));
        place.map_or([[0.0; 2]; 2], |place| [impact.balls[place].before, impact.balls[place].after])
    };
    impact.contacts.iter().try_for_each(|contact| {
        let bodies = [Body::Ball(contact.ball), contact.other];
        let [a, b] = bodies.map(|body| world.name(body));
        let kind = serde_json::to_value(ImpactKind::of(contact.other)).unwrap_or_default();
        let names = [kind.as_str().unwrap_or_default(), &a, &b].map(Cell::Text);
        let ([x, y], [nx, ny]) = (contact.point, contact.normal);
        let numbers = [x, y, nx, ny, contact.normal_speed, contact.impulse, impact.restitution];
        let row = [Cell::Count(number), Cell::Number(impact.time)]
            .into_iter()
            .chain(names)
            .chain(numbers.map(Cell::Number))
            .chain([Cell::Flag(contact.is_approaching)])
            .chain(bodies.into_iter().flat_map(velocities).flatten().map(Cell::Number));
        table.push(row)
    })
}
