//! A long run's command that is started again, as a cluster does when it requeues a job.
//!
//! A run repeats to the bit. So if the snapshot at `--save` is from this same run, the command goes on from there.

use std::path::Path;

use carom::World;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::options::Options;
use super::snapshot::{self, Saved};
use crate::source::Source;

/// Which run a snapshot is from, as two hashes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RunId {
    /// Of the scene or the snapshot that the run started from.
    start: String,
    /// Of all else that decides what its files hold.
    options: String,
}

impl RunId {
    /// For a run of `world`, which is from `source`. It is still the `earlier` run of that snapshot, if it has its options.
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

fn hash(parts: &[&str]) -> String {
    let mut hasher = Xxh64::new(0);
    parts.iter().for_each(|part| hasher.update(part.as_bytes()));
    format!("{:016x}", hasher.digest())
}

/// The snapshot at `path`, if it is of the run `id` at a time after `start` and up to `end`, and its files are there.
pub fn later_state(
    path: &Path,
    id: &RunId,
    options: &Options,
    [start, end]: [f64; 2],
) -> Option<(World, Saved)> {
    let source = Source::open(path).ok().filter(|source| World::is_snapshot(&source.text))?;
    let saved = snapshot::read(&source).ok().filter(|saved| saved.run.as_ref() == Some(id))?;
    let are_files_there = saved.outputs.iter().all(|output| {
        options.name_of(&output.option).is_some_and(|name| match output.content.is_series() {
            true => output.fingerprint.is_start_of(name),
            // The snapshot has the sums themselves.
            false => name.exists(),
        })
    });
    let world = World::resume(&source.text).ok()?;
    (are_files_there && start < world.time() && world.time() <= end).then_some((world, saved))
}
