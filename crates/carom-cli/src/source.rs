//! Opens the scene or the snapshot that a command names.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use carom::limits::{read_fill_file, read_scene};
use carom::{Scene, World};

use crate::failure::{Failure, bad_input, tell};

/// The text of the scene or snapshot that a SCENE argument names.
pub struct Source {
    /// The name of the source in messages. For a file, that is its path.
    pub origin: String,
    pub text: String,
}

impl Source {
    /// Reads a file, standard input or a built-in scene. A file wins over a built-in scene of the same name.
    pub fn open(scene: &Path) -> Result<Self, Failure> {
        let name = scene.to_string_lossy();
        let (origin, text) = match Scene::built_in_source(&name) {
            _ if name == "-" => ("standard input".to_owned(), read_scene(io::stdin(), 0)),
            Some(text) if !scene.is_file() => (name.into_owned(), Ok(text.to_owned())),
            _ => (name.into_owned(), read_file(scene, read_scene)),
        };
        let cause = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => {
                "there is no such file, and `carom scenes` lists no such scene".to_owned()
            }
            _ => error.to_string(),
        };
        let text = text.map_err(|error| bad_input!("{origin}: {}", cause(error)))?;
        if text.trim_start_matches('\u{feff}').trim().is_empty() {
            return Err(bad_input!(
                "{origin}: this is empty; `carom scenes NAME` prints a scene to start from"
            ));
        }
        Ok(Self { origin, text })
    }

    /// Creates the world from the scene, or resumes it from the snapshot. Prints any warnings.
    pub fn world(&self) -> Result<World, Failure> {
        let world = if World::is_snapshot(&self.text) {
            World::resume(&self.text)
        } else {
            World::from_text_with_bytes(&self.text, |name| self.read_fill_file(name))
        };
        let mut world = world.map_err(|error| self.failure(&error))?;
        self.warn(&mut world);
        Ok(world)
    }

    /// Resolves the file `name` relative to the scene's folder.
    fn beside(&self, name: &str) -> PathBuf {
        Path::new(&self.origin).with_file_name("").join(name)
    }

    fn read_fill_file(&self, name: &str) -> Result<Vec<u8>, String> {
        let path = self.beside(name);
        if !path.is_file() {
            return Err(format!("there is no file {path:?}; a relative name starts from the scene's folder"));
        }
        read_file(&path, read_fill_file).map_err(|error| error.to_string())
    }

    /// The files that `world`'s scene was read from. A snapshot has none, and may be saved over.
    pub fn scene_files(&self, world: &World) -> Vec<PathBuf> {
        if World::is_snapshot(&self.text) {
            return Vec::new();
        }
        let tables = world.scene().fills.iter().filter_map(|fill| Some(self.beside(fill.file.as_ref()?)));
        tables.chain([PathBuf::from(&self.origin)]).filter(|path| path.is_file()).collect()
    }

    /// Creates the world and releases any held ball, since the command line has no user to let go of it.
    pub fn released_world(&self) -> Result<World, Failure> {
        let mut world = self.world()?;
        world.release().map_err(|error| self.failure(&error))?;
        Ok(world)
    }

    /// Converts an engine error about this scene into a failure. The message starts with `file:line:`, for editors.
    pub fn failure(&self, error: &carom::Error) -> Failure {
        let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
        let message = format!("{}{line}: {}", self.origin, error.message());
        match error.kind() {
            carom::ErrorKind::BadInput => Failure::BadInput(message),
            _ => Failure::RunFailed(message),
        }
    }

    pub fn warn(&self, world: &mut World) {
        for warning in world.take_warnings() {
            tell(format_args!("warning: {}: {warning}", self.origin));
        }
    }
}

fn read_file<T>(path: &Path, read: fn(File, u64) -> io::Result<T>) -> io::Result<T> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read(file, length)
}
