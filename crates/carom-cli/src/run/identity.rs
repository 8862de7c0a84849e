//! Recognises a long run whose command is started again, as a cluster does when it requeues a job.
//!
//! A run repeats to the bit. So if the snapshot at `--save` is from this same run, the command goes on from there.

use carom::World;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::options::Options;
use crate::source::Source;

/// Which run a snapshot is from, as two hashes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RunId {
    /// The hash of the scene or the snapshot that the run started from.
    start: String,
    /// The hash of all else that decides what the run's files hold.
    options: String,
}

impl RunId {
    /// The id of a run of `world`, which is from `source`. A snapshot's run keeps its `earlier` id if no option changed.
    pub fn new(source: &Source, world: &World, options: &Options, earlier: Option<Self>) -> Self {
        let options = hash(&[env!("CARGO_PKG_VERSION"), &options.describe()]);
        earlier.filter(|earlier| earlier.options == options).unwrap_or_else(|| {
            // The scene has the rows of the files that the text only names.
            let scene =
                serde_json::to_string(world.scene()).expect("a scene has only lists, numbers and text");
            Self { start: hash(&[&source.text, &scene]), options }
        })
    }
}

/// A hash of the texts one after another, in hexadecimal.
pub fn hash(parts: &[&str]) -> String {
    let mut hasher = Xxh64::new(0);
    parts.iter().for_each(|part| hasher.update(part.as_bytes()));
    format!("{:016x}", hasher.digest())
}
