//! Reads and writes two extra keys of a snapshot: `outputs`, the state of the output files, and `run`, the run's id.
//!
//! These keys are in the snapshot's own file so that one rename saves everything. The engine ignores them.

use carom::World;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::content::Content;
use super::identity::{RunId, hash};
use crate::failure::{Failure, bad_input};
use crate::output::{Fingerprint, OutputFile};
use crate::source::Source;

/// The most vectors that `--msd` and `--vacf` may keep. As text they take about 2 GB, which leaves room for the world in
/// the largest snapshot that can be read.
const MOST_VECTORS: usize = 50_000_000;

/// What a snapshot holds beside its world.
#[derive(Default)]
pub struct Saved {
    pub outputs: Vec<SavedOutput>,
    /// The run's id. Only a run with `--save-every` has one.
    pub run: Option<RunId>,
}

/// One output file, as it was when the snapshot was saved.
#[derive(Serialize, Deserialize)]
pub struct SavedOutput {
    pub option: String,
    /// The file's name without its folder, so that a run's files can be moved together.
    pub file_name: String,
    pub settings: String,
    /// The fingerprint of the file without its footer.
    pub fingerprint: Fingerprint,
    /// The bytes that end the file, such as Parquet's index, in Base64.
    pub footer: String,
    /// The times of the file's first and latest samples.
    pub sampled: Option<[f64; 2]>,
    /// Whether the file's only sample is the run's final state. A longer run would not have taken that sample.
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
        return Err(bad_input!("--save: {cause}; lower --lags"));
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
    file.write(|out| world.write_snapshot(out))?;
    if outputs.is_empty() && run.is_none() {
        return file.finish();
    }
    // The extra keys overwrite the closing brace and line break of the world's snapshot.
    file.seek(-("}\n".len() as i64))?;
    file.write(|out| {
        if let Some(run) = run {
            write!(out, r#","run":{}"#, serde_json::to_string(run)?)?;
        }
        let outputs = serde_json::to_string(outputs)?;
        writeln!(out, r#","outputs_checksum":"{}","outputs":{outputs}}}"#, hash(&[&outputs]))
    })?;
    file.finish()
}

/// Reads the output files' state and the run's id from the snapshot in `source`.
pub fn read(source: &Source) -> Result<Saved, Failure> {
    let damaged =
        |cause: &dyn std::fmt::Display| bad_input!("{}: the snapshot is damaged: {cause}", source.origin);
    let envelope: Envelope = serde_json::from_str(&source.text).map_err(|error| damaged(&error))?;
    let outputs = match envelope.outputs.map(RawValue::get) {
        None => Vec::new(),
        Some(outputs) if hash(&[outputs]) == envelope.outputs_checksum => {
            serde_json::from_str(outputs).map_err(|error| damaged(&error))?
        }
        Some(_) => return Err(damaged(&"it has changed since it was saved")),
    };
    Ok(Saved { outputs, run: envelope.run })
}
