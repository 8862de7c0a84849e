//! Resolves an output's name to a file, and replaces or backs up that file safely.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::sync::{is_unsupported, sync};
use crate::failure::{Failure, bad_input, tell};

/// The longest chain of symbolic links that is followed, as on Linux.
const MOST_LINKS: usize = 40;

/// A regular file that can be written, whether it exists yet or not.
#[derive(Clone)]
pub struct Destination {
    /// The name as the user wrote it.
    pub name: PathBuf,
    /// The absolute path with every link resolved, so that writing through a link keeps the link.
    pub path: PathBuf,
}

impl Destination {
    /// Resolves `name`. Fails now if the file cannot be written, so that no work is done in vain.
    pub fn new(name: &Path) -> Result<Self, Failure> {
        let check = || {
            let destination = Self { name: name.to_owned(), path: resolve(name)? };
            match fs::metadata(&destination.path) {
                Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a regular file")),
                Ok(found) if found.permissions().readonly() => {
                    return Err(io::Error::other("it is read-only"));
                }
                Ok(_) => drop(File::options().append(true).open(&destination.path)?),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
            destination.draft().map(|_| destination)
        };
        check().map_err(|error| bad_input!("cannot write {}: {error}", name.display()))
    }

    pub fn failure(&self, error: &dyn Display) -> Failure {
        unwritten(&self.name, error)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().expect("a resolved path ends in a file's name")
    }

    /// Creates a draft: a hidden file with this file's folder and permissions, to be renamed over it once written.
    pub fn draft(&self) -> io::Result<NamedTempFile> {
        let (mut builder, existing) = (tempfile::Builder::new(), fs::metadata(&self.path).ok());
        // By default only its owner can read a temporary file. A new output should get the usual permissions.
        #[cfg(unix)]
        if existing.is_none() {
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let draft = builder.prefix(".carom").tempfile_in(self.folder()).map_err(|error| error.kind())?;
        match existing.map(|existing| draft.as_file().set_permissions(existing.permissions())) {
            Some(Err(error)) if !is_unsupported(&error) => Err(error),
            _ => Ok(draft),
        }
    }

    /// Syncs `draft` to the disk and renames it to this file, so that the result survives a power cut.
    pub fn replace_with(&self, draft: NamedTempFile) -> io::Result<()> {
        sync(draft.as_file())?;
        draft.persist(&self.path)?;
        // Not every system can sync a folder, and the file is whole either way.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Copies the file, say `t.csv`, to `t.1.csv` or the next free number. Warns, with `problem` as the reason.
    pub fn back_up(&self, problem: &str) -> io::Result<()> {
        let mut copy = self.draft()?;
        io::copy(&mut File::open(&self.path)?, copy.as_file_mut())?;
        let ending = self.path.extension().map(|extension| format!(".{}", extension.to_string_lossy()));
        let ending = ending.unwrap_or_default();
        let mut names = (1u64..).map(|number| self.path.with_extension(format!("{number}{ending}")));
        let path = names.find(|path| path.symlink_metadata().is_err()).expect("some number is free");
        tell(format_args!("warning: {} {problem}; it is kept as {}", self.name.display(), path.display()));
        Self { name: path.clone(), path }.replace_with(copy)
    }
}

/// Returns the absolute path of `name`, with all symbolic links resolved. Only the file's folder has to exist.
fn resolve(name: &Path) -> io::Result<PathBuf> {
    let mut path = name.to_owned();
    for _ in 0..MOST_LINKS {
        // `file_name` overlooks a final `/` or `/.`.
        let is_last =
            |file: &&std::ffi::OsStr| path.as_os_str().as_encoded_bytes().ends_with(file.as_encoded_bytes());
        let file = path.file_name().filter(is_last);
        let file = file.ok_or_else(|| io::Error::other("that is a folder's name; add a file's"))?;
        let folder = Path::new(".").join(&path).with_file_name("").canonicalize()?;
        match folder.join(file).read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(file)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

pub fn unwritten(name: &Path, error: &dyn Display) -> Failure {
    Failure::RunFailed(format!("cannot write {}: {error}", name.display()))
}
