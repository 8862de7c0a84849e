//! Where a run starts: at its scene or snapshot, or at its own last save.

use carom::World;

use super::rerun::{RunId, later_state};
use super::snapshot::{self, Saved, SavedOutput};
use super::{Arguments, DEFAULT_SECONDS};
use crate::failure::{Failure, tell};
use crate::source::Source;

/// The state that a run starts from, and what it finds in its way.
pub struct Start {
    pub world: World,
    /// The time at which the run ends.
    pub end: f64,
    pub outputs: Vec<SavedOutput>,
    pub id: Option<RunId>,
    /// Whether an earlier file that the run would not repeat is kept under another name, and likewise a snapshot.
    pub keeps_earlier_files: bool,
    pub keeps_earlier_snapshot: bool,
}

impl Start {
    /// `world` is that of `source`.
    pub fn new(arguments: &Arguments, source: &Source, world: World) -> Result<Self, Failure> {
        let is_resumed = World::is_snapshot(&source.text);
        let saved = if is_resumed { snapshot::read(source)? } else { Saved::default() };
        let end = arguments.until.unwrap_or(world.time() + DEFAULT_SECONDS);
        let mut start = Self {
            world,
            end,
            outputs: saved.outputs,
            id: None,
            keeps_earlier_files: is_resumed,
            keeps_earlier_snapshot: false,
        };
        let Some(save) = arguments.save.as_deref().filter(|_| arguments.save_every.is_some()) else {
            return Ok(start);
        };
        // The first save of a long run would replace the later results of any run before it.
        let id = RunId::new(source, &start.world, &arguments.outputs, saved.run);
        start.keeps_earlier_files = true;
        if !same_file::is_same_file(save, &arguments.scene).unwrap_or(false) {
            match later_state(save, &id, &arguments.outputs, [start.world.time(), end]) {
                Some((world, saved)) => {
                    let (name, time) = (save.display(), world.time());
                    tell(format_args!(
                        "warning: {name} has this same run at t = {time} s, so it goes on from there; \
                         to start anew, remove that file"
                    ));
                    (start.world, start.outputs) = (world, saved.outputs);
                }
                None => start.keeps_earlier_snapshot = true,
            }
        }
        Ok(Self { id: Some(id), ..start })
    }
}
