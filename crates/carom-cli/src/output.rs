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
        Ok(Self { path: target, draft: BufWriter::with_capacity(1 << 16, draft) })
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

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// Refuses outputs that would replace each other or one of the `inputs`.
pub fn require_distinct<'a>(
    inputs: &[PathBuf],
    outputs: impl Iterator<Item = &'a Path>,
) -> Result<(), Failure> {
    let identity = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let mut used: Vec<_> = inputs.iter().map(|input| identity(input)).collect();
    for output in outputs {
        if used.contains(&identity(output)) {
            let output = output.display();
            return Err(Failure::BadInput(format!(
                "{output}: this run already uses that file; choose another name"
            )));
        }
        used.push(identity(output));
    }
    Ok(())
}

pub fn unwritten(path: &Path, error: &dyn std::fmt::Display) -> Failure {
    Failure::RunFailed(format!("cannot write {}: {error}", path.display()))
}

/// A file's extension in lower case, which chooses its format.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The one of `formats` that `path`, the value of `option`, ends in.
pub fn format_of<'a>(option: &str, path: &Path, formats: &[&'a str]) -> Result<&'a str, Failure> {
    formats.iter().copied().find(|format| *format == extension(path)).ok_or_else(|| {
        Failure::BadInput(format!(
            "{option} {}: the name must end in .{}",
            path.display(),
            formats.join(" or .")
        ))
    })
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
