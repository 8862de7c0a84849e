use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use carom::{Scene, World};

use crate::failure::{Failure, tell};

/// The largest file read, in bytes: room for a snapshot of the most balls that a scene may have.
const LARGEST_FILE: u64 = 4 << 30;
/// The largest scene, which takes far more memory to read for each byte than a snapshot does.
const LARGEST_SCENE: u64 = 64 << 20;

/// The text that a SCENE argument stands for.
pub struct Source {
    /// What messages call it.
    pub origin: String,
    pub text: String,
}

impl Source {
    /// A file wins over a built-in scene of the same name.
    pub fn open(scene: &Path) -> Result<Self, Failure> {
        let name = scene.to_string_lossy();
        let (origin, text) = match Scene::built_in_source(&name) {
            _ if name == "-" => ("standard input".to_owned(), read(io::stdin())),
            Some(text) if !scene.is_file() => (name.into_owned(), Ok(text.to_owned())),
            _ => (name.into_owned(), File::open(scene).and_then(read)),
        };
        let cause = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => {
                "there is no such file, and `carom scenes` lists no such scene".to_owned()
            }
            io::ErrorKind::InvalidData => "this is not UTF-8 text; save it as UTF-8".to_owned(),
            _ => error.to_string(),
        };
        let text = text.map_err(|error| Failure::BadInput(format!("{origin}: {}", cause(error))))?;
        Ok(Self { origin, text })
    }

    /// The world as the scene or the snapshot has it.
    pub fn world(&self) -> Result<World, Failure> {
        let world = if World::is_snapshot(&self.text) {
            World::resume(&self.text)
        } else {
            World::from_text(&self.text)
        };
        let mut world = world.map_err(|error| self.failure(&error))?;
        self.warn(&mut world);
        Ok(world)
    }

    /// The world with nothing in the hand, since no one is there to let go.
    pub fn released_world(&self) -> Result<World, Failure> {
        let mut world = self.world()?;
        world.release().map_err(|error| self.failure(&error))?;
        Ok(world)
    }

    pub fn failure(&self, error: &carom::Error) -> Failure {
        Failure::in_scene(&self.origin, error)
    }

    pub fn warn(&self, world: &mut World) {
        for warning in world.take_warnings() {
            tell(format_args!("warning: {}: {warning}", self.origin));
        }
    }
}

fn read(mut source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.by_ref().take(LARGEST_SCENE + 1).read_to_end(&mut bytes)?;
    let is_snapshot = World::is_snapshot(&String::from_utf8_lossy(&bytes[..bytes.len().min(64)]));
    let limit = if is_snapshot { LARGEST_FILE } else { LARGEST_SCENE };
    if bytes.len() as u64 > LARGEST_SCENE {
        source.take(limit - LARGEST_SCENE).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("the file is over the limit of {} MiB", limit >> 20)));
    }
    String::from_utf8(bytes).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}
