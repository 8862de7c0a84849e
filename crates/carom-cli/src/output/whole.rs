//! A file that is replaced in one step.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::destination::Destination;
use super::fingerprint::common_length;
use crate::failure::Failure;
use crate::interrupt::Interrupt;

/// A file that appears whole or not at all. Until `finish`, an earlier file of the same name is left as it was.
pub struct OutputFile {
    destination: Destination,
    draft: BufWriter<NamedTempFile>,
    backs_up: bool,
}

impl OutputFile {
    /// Starts the file. This fails before any work is done if the file could not be written.
    pub fn create(name: &Path) -> Result<Self, Failure> {
        Self::at(Destination::new(name)?, false)
    }

    /// Starts the file. With `backs_up`, an existing file is backed up unless the new file begins with all its bytes.
    pub fn at(destination: Destination, backs_up: bool) -> Result<Self, Failure> {
        let draft = destination.draft().map_err(|error| destination.failure(&error))?;
        Ok(Self { destination, draft: BufWriter::with_capacity(1 << 16, draft), backs_up })
    }

    /// Starts a command's only output, which is useless unless whole. A signal removes the draft and ends the program.
    pub fn create_or_exit_on_signal(name: &Path) -> Result<Self, Failure> {
        let (interrupt, file) = (Interrupt::catch(), Self::create(name)?);
        interrupt.exit_discarding(file.draft.get_ref().path());
        Ok(file)
    }

    /// Runs `write` on the draft, and names the file in any error.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        write(&mut self.draft).map_err(|error| self.destination.failure(&error))
    }

    /// Moves the write position by `offset` bytes, and returns the new position.
    pub fn seek(&mut self, offset: i64) -> Result<u64, Failure> {
        self.draft.seek(SeekFrom::Current(offset)).map_err(|error| self.destination.failure(&error))
    }

    pub fn finish(self) -> Result<(), Failure> {
        let Self { destination, draft, backs_up } = self;
        let finish = || {
            let draft = draft.into_inner()?;
            if backs_up && destination.path.exists() {
                let earlier = File::open(&destination.path)?;
                if common_length(&earlier, draft.reopen()?)? < earlier.metadata()?.len() {
                    destination.back_up("is not what this run has written so far with these options")?;
                }
            }
            destination.replace_with(draft)
        };
        finish().map_err(|error| destination.failure(&error))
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
