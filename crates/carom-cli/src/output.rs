use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// A file that appears whole or not at all. Until `finish`, one of the same name is left as it was.
pub struct OutputFile {
    path: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

impl OutputFile {
    /// Fails before any work is done if the file could not be written.
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let refuse = |cause: &dyn std::fmt::Display| {
            Failure::BadInput(format!("cannot write {}: {cause}", path.display()))
        };
        // Writing through a link keeps the link.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return Err(refuse(&"it is not a regular file"));
        }
        let mut builder = tempfile::Builder::new();
        // A temporary file is private, and the finished one should be like any other.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let draft = builder.prefix(".carom").tempfile_in(folder).map_err(|error| refuse(&error.kind()))?;
        Ok(Self { path: target, draft: BufWriter::new(draft) })
    }

    /// Runs `write` on the file, and names the file in any error.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        write(&mut self.draft).map_err(|error| unwritten(&self.path, &error))
    }

    pub fn finish(self) -> Result<(), Failure> {
        let Self { path, draft } = self;
        let finish = || {
            let draft = draft.into_inner()?;
            draft.as_file().sync_all()?;
            draft.persist(&path).map(drop).map_err(io::Error::from)
        };
        finish().map_err(|error| unwritten(&path, &error))
    }

    pub fn finish_with(mut self, content: &[u8]) -> Result<(), Failure> {
        self.write(|file| file.write_all(content))?;
        self.finish()
    }
}

fn unwritten(path: &Path, error: &io::Error) -> Failure {
    Failure::RunFailed(format!("cannot write {}: {error}", path.display()))
}

/// A file's extension in lower case, which chooses its format.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Writes a result to standard output. A reader that stops early, like `head`, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(unwritten(Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}
