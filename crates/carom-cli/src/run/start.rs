//! Where a run starts: at its scene or snapshot, or at its own last save.

use std::path::Path;

use carom::World;

use super::Arguments;
use super::identity::RunId;
use super::options::Options;
use super::snapshot::{self, Saved, SavedOutput};
use crate::failure::{Failure, tell};
use crate::source::Source;

/// The state that a run starts from, and what it does with the files of earlier runs.
pub struct Start {
    pub world: World,
    /// The time at which the run ends, in simulated seconds.
    pub end: f64,
    pub outputs: Vec<SavedOutput>,
    pub id: Option<RunId>,
    /// Whether an existing output file is backed up if this run would lose some of its content.
    pub keeps_earlier_files: bool,
    /// Whether an existing file at `--save` is backed up before the first save replaces it.
    pub keeps_earlier_snapshot: bool,
}

impl Start {
    /// Chooses where the run starts: at `world`, which was made from `source`, or at a later save of the same run.
    pub fn new(arguments: &Arguments, source: &Source, mut world: World) -> Result<Self, Failure> {
        let is_resumed = World::is_snapshot(&source.text);
        let saved = if is_resumed { snapshot::read(source)? } else { Saved::default() };
        let end = arguments.until.unwrap_or(world.time() + world.scene().usual_duration());
        let (mut outputs, mut id, mut keeps_earlier_snapshot) = (saved.outputs, None, false);
        if let (Some(save), Some(_)) = (&arguments.save, arguments.save_every) {
            // Look for an earlier attempt at this run, whose results the first save would otherwise overwrite.
            let id = id.insert(RunId::new(source, &world, &arguments.outputs, saved.run));
            if !same_file::is_same_file(save, &arguments.scene).unwrap_or(false) {
                match later_state(save, id, &arguments.outputs, [world.time(), end]) {
                    Some((later, saved)) => {
                        let (name, time) = (save.display(), later.time());
                        tell(format_args!(
                            "warning: {name} has this same run at t = {time} s, so it goes on from there; \
                             to start anew, remove that file"
                        ));
                        (world, outputs) = (later, saved.outputs);
                    }
                    None => keeps_earlier_snapshot = true,
                }
            }
        }
        let keeps_earlier_files = is_resumed || id.is_some();
        Ok(Self { world, end, outputs, id, keeps_earlier_files, keeps_earlier_snapshot })
    }
}

/// Loads the snapshot at `path`, if it belongs to run `id`, its time is in (`start`, `end`], and its files are intact.
fn later_state(path: &Path, id: &RunId, options: &Options, [start, end]: [f64; 2]) -> Option<(World, Saved)> {
    let source = Source::open(path).ok().filter(|source| World::is_snapshot(&source.text))?;
    let saved = snapshot::read(&source).ok().filter(|saved| saved.run.as_ref() == Some(id))?;
    let are_files_there = saved.outputs.iter().all(|output| match options.name_of(&output.option) {
        Some(name) if output.content.is_series() => output.fingerprint.is_start_of(name),
        // A summary table only has to exist, since its sums are restored from the snapshot.
        Some(name) => name.exists(),
        None => false,
    });
    let world = World::resume(&source.text).ok()?;
    if are_files_there && start < world.time() && world.time() <= end { Some((world, saved)) } else { None }
}
