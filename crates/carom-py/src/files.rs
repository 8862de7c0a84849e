//! Scenes and snapshots by name, as the command line opens them.

use std::fs::File;
use std::io;
use std::path::Path;

use carom::limits::{read_csv, read_scene};
use carom::{Scene, World};
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;

use crate::{InputError, raise_with};

/// A file wins over a built-in scene of the same name.
pub fn open(path: &Path) -> PyResult<World> {
    let name = path.to_string_lossy();
    let text = match Scene::built_in_source(&name) {
        Some(text) if !path.is_file() => text.to_owned(),
        _ => read_file(path, read_scene).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => PyFileNotFoundError::new_err(format!(
                "{name}: there is no such file, and carom.built_in_scenes() lists no such scene"
            )),
            io::ErrorKind::InvalidData => InputError::new_err(format!("{name}: {error}")),
            kind => io::Error::new(kind, format!("{name}: {error}")).into(),
        })?,
    };
    from_text(&text, &path.with_file_name("")).map_err(|error| {
        let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
        raise_with(&error, format!("{name}{line}: {}", error.message()))
    })
}

/// The names of the files of a scene's fills start from `folder`.
pub fn from_text(text: &str, folder: &Path) -> Result<World, carom::Error> {
    if World::is_snapshot(text) {
        return World::resume(text);
    }
    World::from_text_with(text, |name| {
        read_file(&folder.join(name), read_csv).map_err(|error| error.to_string())
    })
}

fn read_file(path: &Path, read: fn(File, u64) -> io::Result<String>) -> io::Result<String> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read(file, length)
}
