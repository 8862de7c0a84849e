//! The `--events` file.

use std::io;
use std::path::Path;

use carom::summary::ImpactSummary;

use crate::failure::Failure;
use crate::output::{OutputFile, extension};

const COLUMNS: &str = "impact,time,kind,a,b,x,y,nx,ny,normal_speed,impulse,restitution,approaching,\
    a_vx_before,a_vy_before,a_vx_after,a_vy_after,b_vx_before,b_vy_before,b_vx_after,b_vy_after";

pub struct EventLog {
    file: OutputFile,
    is_csv: bool,
    impacts: u64,
}

impl EventLog {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let is_csv = match extension(path).as_str() {
            "csv" => true,
            "jsonl" => false,
            _ => {
                return Err(Failure::BadInput(format!(
                    "--events {}: the name must end in .jsonl or .csv",
                    path.display()
                )));
            }
        };
        let mut file = OutputFile::create(path)?;
        if is_csv {
            file.write(|out| writeln!(out, "{COLUMNS}"))?;
        }
        Ok(Self { file, is_csv, impacts: 0 })
    }

    pub fn write(&mut self, impact: &ImpactSummary) -> Result<(), Failure> {
        self.impacts += 1;
        self.file.write(|out| {
            if self.is_csv {
                return out.write_all(&rows(self.impacts, impact)?);
            }
            serde_json::to_writer(&mut *out, impact)?;
            writeln!(out)
        })
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.file.finish()
    }
}

/// One row for each contact. A fixed body's velocities are zero.
fn rows(number: u64, impact: &ImpactSummary) -> io::Result<Vec<u8>> {
    let mut rows = csv::WriterBuilder::new().has_headers(false).buffer_capacity(512).from_writer(Vec::new());
    for contact in &impact.contacts {
        let velocities = contact.between.each_ref().map(|name| {
            impact
                .balls
                .iter()
                .find(|ball| ball.name == *name)
                .map_or([[0.0; 2]; 2], |ball| [ball.before, ball.after])
        });
        let names = contact.between.each_ref().map(|name| spreadsheet_text(name));
        let numbers =
            (contact.point, contact.normal, contact.normal_speed, contact.impulse, impact.restitution);
        rows.serialize((number, impact.time, contact.kind, names, numbers, contact.approaching, velocities))?;
    }
    rows.into_inner().map_err(|error| error.into_error())
}

/// `text`, with an apostrophe before it if a spreadsheet would otherwise run it as a formula.
fn spreadsheet_text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}
