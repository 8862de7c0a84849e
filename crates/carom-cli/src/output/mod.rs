//! Where results go: files that are replaced whole, files that grow, and standard output.

mod destination;
mod distinct;
mod fingerprint;
mod growing;
mod sync;
mod whole;

use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use self::destination::{Destination, unwritten};
pub use self::distinct::require_distinct;
pub use self::fingerprint::Fingerprint;
pub use self::growing::GrowingFile;
pub use self::whole::OutputFile;
use crate::failure::{Failure, bad_input};

/// A file's extension in lower case, which chooses its format.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns the extension of `path`, or an error if it is not in `formats`. The error names the command-line `option`.
pub fn format_of<'a>(option: &str, path: &Path, formats: &[&'a str]) -> Result<&'a str, Failure> {
    formats.iter().copied().find(|format| *format == extension(path)).ok_or_else(|| {
        bad_input!("{option} {}: the name must end in .{}", path.display(), formats.join(" or ."))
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
