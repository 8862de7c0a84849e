//! Records one output file of a run. A recorder lasts until the next save, or until the run ends.

use std::io::Write;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use carom::summary::ImpactSummary;
use carom::table::{Cell, ball_rows, contact_row, impact_rows, passage_row};
use carom::{Impact, Passage, World};
use serde::Serialize;

use super::content::Content;
use super::gsd::Gsd;
use super::options::{Options, Request};
use super::snapshot::SavedOutput;
use super::{dump, xyz};
use crate::failure::{Failure, tell};
use crate::interrupt::Interrupt;
use crate::output::{Destination, Fingerprint, GrowingFile, OutputFile, extension};
use crate::table::{self, Table};

pub struct Recorder {
    option: &'static str,
    destination: Destination,
    settings: String,
    pub content: Content,
    /// The times of the first and latest samples.
    sampled: Option<[f64; 2]>,
    /// Whether the only sample is of the run's end.
    is_end_only: bool,
    /// The existing file, if its only sample is the final state of a shorter run. The first new sample replaces it.
    superseded: Option<SavedOutput>,
    /// The time between samples, if there is more than one.
    every: Option<f64>,
    target: Target,
    /// Working memory for a line of JSON, which is written in many small pieces.
    line: Vec<u8>,
}

/// Where a recorder's rows go.
enum Target {
    Rows(Table<GrowingFile>),
    /// JSON lines, XYZ or a LAMMPS dump.
    Text(GrowingFile),
    Gsd(Gsd<GrowingFile>),
    /// A summary table, which is written only at a save or at the end. `backs_up` is passed to `OutputFile::at`.
    Totals {
        backs_up: bool,
    },
}

impl Target {
    /// Creates the target for a file that gains rows. It appends to the `saved` rows, or starts a new file if none.
    fn series(
        destination: &Destination,
        content: &Content,
        saved: Option<&SavedOutput>,
        backs_up: bool,
    ) -> Result<Self, Failure> {
        let (length, footer) = saved.map_or((0, ""), |saved| (saved.fingerprint.length, &*saved.footer));
        let footer = BASE64_STANDARD.decode(footer).map_err(|error| destination.failure(&error))?;
        let file = match saved {
            Some(_) => GrowingFile::after(destination.clone(), length, footer.clone())?,
            None => GrowingFile::First(OutputFile::at(destination.clone(), backs_up)?),
        };
        let format = extension(&destination.name);
        if table::FORMATS.contains(&&*format) {
            Table::after(&destination.name, file, &content.columns(), length, &footer).map(Self::Rows)
        } else if format == "gsd" {
            Gsd::after(file, length, footer).map(Self::Gsd).map_err(|error| destination.failure(&error))
        } else {
            Ok(Self::Text(file))
        }
    }
}

impl Recorder {
    /// Opens a recorder. It continues the file if `saved` matches the file and the `options`, and otherwise starts
    /// anew. With `keeps_earlier_files`, a file whose content would be lost is backed up first.
    pub fn open(
        Request { option, name, content, settings }: Request,
        mut saved: Option<SavedOutput>,
        options: &Options,
        keeps_earlier_files: bool,
    ) -> Result<Self, Failure> {
        let destination = Destination::new(name)?;
        let path = &destination.path;
        let is_untouched = saved.as_ref().is_some_and(|saved| saved.fingerprint.is_all_of(path));
        let superseded = saved.take_if(|saved| saved.is_end_only);
        let superseded = if is_untouched { superseded } else { None };
        let backs_up = keeps_earlier_files && superseded.is_none();
        let saved = saved.filter(|saved| {
            let is_this_file = if content.is_series() {
                saved.fingerprint.is_start_of(path)
            } else {
                // The sums are restored from the snapshot, so the file may safely come from a later save.
                is_untouched || (path.exists() && file_name(&destination) == saved.file_name)
            };
            let starts_later = saved.sampled.zip(options.from).is_some_and(|([first, _], from)| from > first);
            let is_sampled_alike = !content.is_sampled() || (options.every.is_some() && !starts_later);
            is_this_file && is_sampled_alike && saved.settings == settings
        });

        let target = if content.is_series() {
            Target::series(&destination, &content, saved.as_ref(), backs_up)?
        } else {
            Target::Totals { backs_up: backs_up && !(is_untouched && saved.is_some()) }
        };
        let (content, sampled) = saved.map_or((content, None), |saved| (saved.content, saved.sampled));
        Ok(Self {
            option,
            destination,
            settings,
            content,
            sampled,
            is_end_only: false,
            superseded,
            every: options.every,
            target,
            line: Vec::new(),
        })
    }

    pub fn lacks_samples(&self) -> bool {
        self.content.is_sampled() && self.sampled.is_none()
    }

    pub fn record_impact(&mut self, world: &World, impact: &Impact) -> Result<(), Failure> {
        let Content::Events(count) = &mut self.content else { return Ok(()) };
        let rows = impact_rows(world, impact, count.add(impact));
        self.record_event(rows, || ImpactSummary::of(world, impact))
    }

    pub fn record_passage(&mut self, passage: &Passage) -> Result<(), Failure> {
        let Content::Passages = self.content else { return Ok(()) };
        self.record_event(std::iter::once(passage_row(passage)), || passage)
    }

    /// Writes an event's `rows` to a table, or its `summary` as a line of JSON.
    fn record_event<'a, S: Serialize>(
        &mut self,
        mut rows: impl Iterator<Item = impl IntoIterator<Item = Cell<'a>>>,
        summary: impl FnOnce() -> S,
    ) -> Result<(), Failure> {
        match &mut self.target {
            Target::Rows(table) => rows.try_for_each(|row| table.push(row)),
            Target::Text(file) => {
                self.line.clear();
                serde_json::to_writer(&mut self.line, &summary())
                    .expect("an event has only numbers and text");
                self.line.push(b'\n');
                file.write_all(&self.line).map_err(|error| self.destination.failure(&error))
            }
            Target::Gsd(_) | Target::Totals { .. } => unreachable!("events are rows or text"),
        }
    }

    /// Takes a sample, unless the file already has one for this time. A slow sample is abandoned on an interrupt, and
    /// is taken when the run is resumed.
    pub fn sample(&mut self, world: &Arc<World>, interrupt: &Interrupt) -> Result<(), Failure> {
        let time = world.time();
        if !self.content.is_sampled() || self.sampled.is_some_and(|[_, latest]| latest >= time) {
            return Ok(());
        }
        let measure = |content: &mut Content, world: &World| {
            let outcome = content.measure_mut().map_or(Ok(()), |measure| measure.sample(world));
            outcome.map_err(|error| Failure::RunFailed(error.to_string()))
        };
        if self.content.is_slow() {
            let (mut content, world) = (self.content.clone(), world.clone());
            match interrupt.wait_for(move || measure(&mut content, &world).map(|()| content)) {
                Some(content) => self.content = content?,
                None => return Ok(()),
            }
        } else {
            measure(&mut self.content, world)?;
        }
        self.sampled = Some([self.sampled.map_or(time, |[first, _]| first), time]);
        self.write_sample(world)
    }

    /// Adds the latest sample to a file that gains rows.
    fn write_sample(&mut self, world: &World) -> Result<(), Failure> {
        // The formats of other programs count time in whole steps. Here a step is the time between samples.
        let step = self.every.map_or(0, |every| (world.time() / every).round() as u64);
        let is_dump = dump::FORMATS.contains(&&*extension(&self.destination.name));
        let written = match &mut self.target {
            Target::Rows(table) => return push_rows(table, &self.content, world),
            Target::Text(file) if is_dump => dump::write_frame(file, world, step),
            Target::Text(file) => xyz::write_frame(file, world),
            Target::Gsd(gsd) => gsd.write_frame(world, step),
            Target::Totals { .. } => Ok(()),
        };
        written.map_err(|error| self.destination.failure(&error))
    }

    /// Samples the run's end, if the file has no sample yet.
    pub fn sample_end(&mut self, world: &Arc<World>, interrupt: &Interrupt) -> Result<(), Failure> {
        if self.lacks_samples() {
            self.is_end_only = true;
            self.sample(world, interrupt)?;
        }
        Ok(())
    }

    /// Updates the file, and returns the state needed to continue it. A file that still lacks samples is not written.
    pub fn close(self, world: &World, is_last: bool) -> Result<Option<SavedOutput>, Failure> {
        let name = &self.destination.name;
        let warn = |warning: &str| {
            if is_last {
                tell(format_args!("warning: {} {warning}", name.display()));
            }
        };
        if self.lacks_samples() {
            warn("is not written, since its first sample was cut short");
            return Ok(self.superseded);
        } else if let Content::Events(count) = &self.content
            && let Some(warning) = count.warning(world)
        {
            warn(&warning);
        }
        let mut header = Vec::new();
        let (file, mut footer) = match self.target {
            Target::Rows(table) => table.finish()?,
            Target::Text(file) => (file, Vec::new()),
            Target::Gsd(gsd) => {
                let (file, index, new_header) =
                    gsd.finish().map_err(|error| self.destination.failure(&error))?;
                header = new_header;
                (file, index)
            }
            Target::Totals { backs_up } => {
                let file = GrowingFile::First(OutputFile::at(self.destination.clone(), backs_up)?);
                let mut table = Table::new(name, file, &self.content.columns())?;
                let mut rows = self.content.measure().into_iter().flat_map(|measure| measure.rows());
                rows.try_for_each(|row| table.push(row))?;
                table.finish()?
            }
        };
        if self.is_end_only || !self.content.is_series() {
            // Nothing will be appended to this file, so its fingerprint includes the footer.
            footer.clear();
        }
        let length = file.finish(&header, is_last)? - footer.len() as u64;
        Ok(Some(SavedOutput {
            option: self.option.to_owned(),
            file_name: file_name(&self.destination),
            settings: self.settings,
            fingerprint: Fingerprint::of(&self.destination.path, header.len() as u64, length)
                .map_err(|error| self.destination.failure(&error))?,
            footer: BASE64_STANDARD.encode(footer),
            sampled: self.sampled,
            is_end_only: self.is_end_only,
            content: self.content,
        }))
    }
}

fn push_rows(table: &mut Table<GrowingFile>, content: &Content, world: &World) -> Result<(), Failure> {
    if let Some(measure) = content.measure() {
        measure.rows().into_iter().try_for_each(|row| table.push(row))
    } else if let &Content::Contacts { gap } = content {
        let contacts = world.contacts(gap).map_err(|error| Failure::RunFailed(error.to_string()))?;
        contacts.into_iter().try_for_each(|contact| table.push(contact_row(world, contact)))
    } else {
        ball_rows(world).try_for_each(|row| table.push(row))
    }
}

fn file_name(destination: &Destination) -> String {
    destination.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
