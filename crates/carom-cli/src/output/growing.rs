//! A file that grows from one save of a run to the next.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use super::destination::Destination;
use super::fingerprint::common_length;
use super::sync::sync;
use super::whole::OutputFile;
use crate::failure::Failure;

/// The next part of a file. The part is written to a draft until `finish`, so the file never holds half a part.
pub enum GrowingFile {
    First(OutputFile),
    Later(Addition),
}

/// A part that is added to an existing file.
pub struct Addition {
    destination: Destination,
    /// The byte offset at which the new part starts.
    start: u64,
    /// What followed the earlier parts, such as Parquet's index. The new part replaces it.
    footer: Vec<u8>,
    draft: BufWriter<File>,
}

impl GrowingFile {
    /// Starts a part that will follow the first `start` bytes of an existing file, and replace its `footer`.
    pub fn after(destination: Destination, start: u64, footer: Vec<u8>) -> Result<Self, Failure> {
        // This draft has no name, so a killed run leaves nothing behind.
        let draft =
            tempfile::tempfile_in(destination.folder()).map_err(|error| destination.failure(&error))?;
        let draft = BufWriter::with_capacity(1 << 16, draft);
        Ok(Self::Later(Addition { destination, start, footer, draft }))
    }

    /// Writes this part to the file and returns the part's end offset. `is_last` marks the run's last part.
    /// The `header` replaces the file's first bytes. Most formats have none that changes.
    pub fn finish(self, header: &[u8], is_last: bool) -> Result<u64, Failure> {
        match self {
            Self::First(mut file) => {
                let length = file.seek(0)?;
                file.seek(-(length as i64))?;
                file.finish_with(header).map(|()| length)
            }
            Self::Later(mut addition) => {
                let end =
                    addition.append(is_last).and_then(|end| addition.write_header(header).map(|()| end));
                end.map_err(|error| addition.destination.failure(&error))
            }
        }
    }
}

impl Addition {
    fn write_header(&self, header: &[u8]) -> io::Result<()> {
        if header.is_empty() {
            return Ok(());
        }
        let mut file = File::options().write(true).open(&self.destination.path)?;
        file.write_all(header)?;
        sync(&file)
    }

    fn append(&mut self, is_last: bool) -> io::Result<u64> {
        self.draft.flush()?;
        let (destination, start, footer, mut draft) =
            (&self.destination, self.start, &self.footer, self.draft.get_ref());
        let mut file = File::options().read(true).write(true).open(&destination.path)?;
        let (end, old_end) = (start + draft.stream_position()?, file.metadata()?.len());
        if old_end < start {
            return Err(io::Error::other("something else has shortened it"));
        }
        let mut agrees_up_to = |bytes: &mut dyn Read| {
            file.seek(SeekFrom::Start(start))?;
            common_length(&file, bytes).map(|length| start + length)
        };
        // The file may be ahead of the snapshot, if the run was killed between writing the two or an older snapshot was
        // resumed. Runs repeat bit for bit, so the extra bytes usually equal the new part.
        draft.rewind()?;
        let agreed = agrees_up_to(&mut draft)?;
        if agreed == end && (!is_last || old_end == end) {
            return sync(&file).map(|()| end);
        }
        if agreed < old_end && agrees_up_to(&mut &footer[..])? < old_end {
            destination.back_up("has rows from after this snapshot that this run did not repeat")?;
        }
        draft.rewind()?;
        overwrite_from(&mut file, start, draft).inspect_err(|_| {
            // On a full disk, leave the earlier parts readable. The first error is the one to report.
            let _ = overwrite_from(&mut file, start, &footer[..]);
        })?;
        Ok(end)
    }
}

fn overwrite_from(file: &mut File, start: u64, mut bytes: impl Read) -> io::Result<()> {
    file.set_len(start)?;
    file.seek(SeekFrom::Start(start))?;
    io::copy(&mut bytes, file)?;
    sync(file)
}

impl Write for GrowingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::First(file) => Write::write(file, bytes),
            Self::Later(addition) => addition.draft.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::First(file) => file.flush(),
            Self::Later(addition) => addition.draft.flush(),
        }
    }
}
