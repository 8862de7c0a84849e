//! Recognises a long run whose command is started again, as a cluster does when it requeues a job.
//!
//! Runs repeat bit for bit. So if the snapshot at `--save` is from this same run, the command resumes from it.

use carom::World;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::options::Options;
use crate::source::Source;

/// Identifies the run that a snapshot belongs to.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RunId {
    /// The hash of the scene or the snapshot that the run started from.
    start: String,
    /// The hash of Carom's version and of the options that affect the output files.
    options: String,
}

impl RunId {
    /// Creates the id of a run of `world` from `source`. A resumed run keeps its `earlier` id if no option changed.
    pub fn new(source: &Source, world: &World, options: &Options, earlier: Option<Self>) -> Self {
        let options = hash(&[env!("CARGO_PKG_VERSION"), &options.describe()]);
        earlier.filter(|earlier| earlier.options == options).unwrap_or_else(|| {
            // Hash the scene too: it includes the rows of the fills' files, while the text has only their names.
            let scene =
                serde_json::to_string(world.scene()).expect("a scene has only lists, numbers and text");
            Self { start: hash(&[&source.text, &scene]), options }
        })
    }
}

/// Returns the hash of the concatenated `parts`, in hexadecimal.
pub fn hash(parts: &[&str]) -> String {
    let mut hasher = Xxh64::new(0);
    parts.iter().for_each(|part| hasher.update(part.as_bytes()));
    format!("{:016x}", hasher.digest())
}
