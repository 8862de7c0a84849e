//! Opens scenes and snapshots by name, as the command line does.

use std::fs::File;
use std::io;
use std::path::Path;

use carom::limits::{read_fill_file, read_scene};
use carom::{Scene, World, bindings};
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;

use crate::errors::{InputError, raise_with};

/// Opens a file, or the built-in scene of that name if there is no such file.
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

/// Opens a scene or a snapshot. The paths of the files that its fills read are relative to `folder`.
pub fn from_text(text: &str, folder: &Path) -> Result<World, carom::Error> {
    bindings::open(text, |name| {
        read_file(&folder.join(name), read_fill_file).map_err(|error| error.to_string())
    })
}

/// `read` is the function of [`carom::limits`] that enforces the size limit for this kind of file.
fn read_file<T>(path: &Path, read: fn(File, u64) -> io::Result<T>) -> io::Result<T> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read(file, length)
}
