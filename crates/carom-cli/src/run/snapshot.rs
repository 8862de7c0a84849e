//! The keys `outputs` and `run` of a snapshot, which hold what the run's files need to go on, and which run it is.
//!
//! They are in the snapshot so that one rename saves all. The engine passes over them.

use std::io::{self, Write};

use carom::World;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh64::xxh64;

use super::content::Content;
use super::rerun::RunId;
use crate::failure::Failure;
use crate::output::{Fingerprint, OutputFile};
use crate::source::Source;

/// As text these take about 2 GB, which leaves room for the world in the largest snapshot that can be read.
const MOST_VECTORS: usize = 50_000_000;

/// What a snapshot holds beside its world.
#[derive(Default)]
pub struct Saved {
    pub outputs: Vec<SavedOutput>,
    /// Only a run with `--save-every` has one.
    pub run: Option<RunId>,
}

/// One output file, as it was when the snapshot was saved.
#[derive(Serialize, Deserialize)]
pub struct SavedOutput {
    pub option: String,
    /// Without its folder, so that a run's files can be moved together.
    pub file_name: String,
    pub settings: String,
    /// Of the file without its footer.
    pub fingerprint: Fingerprint,
    /// In Base64.
    pub footer: String,
    /// The times of its first and latest samples.
    pub sampled: Option<[f64; 2]>,
    /// Whether its one sample is of the run's end, which a longer run would not have had.
    pub is_end_only: bool,
    pub content: Content,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(borrow)]
    outputs: Option<&'a RawValue>,
    #[serde(default)]
    outputs_checksum: String,
    run: Option<RunId>,
}

/// Refuses `contents` that would make a snapshot too large to resume.
pub fn require_room<'a>(contents: impl Iterator<Item = &'a Content>) -> Result<(), Failure> {
    let vectors = |content: &Content| match content {
        Content::TimeCorrelation(correlation) => correlation.capacity(),
        _ => 0,
    };
    if contents.map(vectors).sum::<usize>() > MOST_VECTORS {
        let cause = "the samples that --msd and --vacf keep of so many balls would not fit in a snapshot";
        return Err(Failure::BadInput(format!("--save: {cause}; lower --lags")));
    }
    Ok(())
}

/// Writes the snapshot of `world`, with the `outputs` and the `run` if there are any.
pub fn write(
    mut file: OutputFile,
    world: &World,
    outputs: &[SavedOutput],
    run: Option<&RunId>,
) -> Result<(), Failure> {
    file.write(|out| {
        if outputs.is_empty() && run.is_none() {
            return world.write_snapshot(out);
        }
        world.write_snapshot(LeftOpen { out, held: Vec::new() })?;
        if let Some(run) = run {
            write!(out, r#","run":{}"#, serde_json::to_string(run)?)?;
        }
        let outputs = serde_json::to_string(outputs)?;
        writeln!(out, r#","outputs_checksum":"{}","outputs":{outputs}}}"#, checksum(&outputs))
    })?;
    file.finish()
}

/// Passes on a snapshot without the brace and the line break that end it.
struct LeftOpen<'a> {
    out: &'a mut dyn Write,
    held: Vec<u8>,
}

impl Write for LeftOpen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend(bytes);
        let passed = self.held.len().saturating_sub("}\n".len());
        self.out.write_all(self.held.drain(..passed).as_slice())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// `source` is a snapshot.
pub fn read(source: &Source) -> Result<Saved, Failure> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Failure::BadInput(format!("{}: the snapshot is damaged: {cause}", source.origin))
    };
    let envelope: Envelope = serde_json::from_str(&source.text).map_err(|error| damaged(&error))?;
    let outputs = match envelope.outputs.map(RawValue::get) {
        None => Ok(Vec::new()),
        Some(outputs) if checksum(outputs) == envelope.outputs_checksum => {
            serde_json::from_str(outputs).map_err(|error| damaged(&error))
        }
        Some(_) => Err(damaged(&"it has changed since it was saved")),
    };
    Ok(Saved { outputs: outputs?, run: envelope.run })
}

fn checksum(text: &str) -> String {
    format!("{:016x}", xxh64(text.as_bytes(), 0))
}
