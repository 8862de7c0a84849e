//! The `--events` file.

use std::path::Path;

use carom::summary::ImpactSummary;
use carom::table::{IMPACT_COLUMNS, impact_rows};
use carom::{Impact, World};

use crate::failure::Failure;
use crate::output::{OutputFile, format_of};
use crate::table::Table;

pub enum EventLog {
    Lines(OutputFile),
    Table { table: Table, impacts: u64 },
}

impl EventLog {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        Ok(match format_of("--events", path, &["jsonl", "csv", "parquet"])? {
            "jsonl" => Self::Lines(OutputFile::create(path)?),
            _ => Self::Table { table: Table::create("--events", path, IMPACT_COLUMNS)?, impacts: 0 },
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
                impact_rows(world, impact, *impacts).try_for_each(|row| table.push(row))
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
