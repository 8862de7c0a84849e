//! Flushes files to the disk so that they survive a power cut, as far as the file system allows.

use std::fs::File;
use std::io::{self, ErrorKind};

/// Flushes `file` to the disk. An error means that data was lost. A file system that cannot sync is not an error.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => match plain_sync(file) {
            Err(error) if is_unsupported(&error) => Ok(()),
            outcome => outcome,
        },
        outcome => outcome,
    }
}

/// Whether `error` means that the file system does not support the operation. File systems differ in their codes.
pub fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// A plain `fsync`. On a Mac, `sync_all` also asks the drive to empty its cache, which a network share refuses.
#[cfg(unix)]
#[allow(unsafe_code)]
fn plain_sync(file: &File) -> io::Result<()> {
    // SAFETY: `file` keeps the descriptor open, and the call touches no memory.
    let status = unsafe { libc::fsync(std::os::fd::AsRawFd::as_raw_fd(file)) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(unix))]
fn plain_sync(_: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::fd::OwnedFd;

    use super::*;

    #[test]
    fn file_that_cannot_be_synced_is_no_failure() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(OwnedFd::from(writer));
        assert!(pipe.sync_all().is_err());
        sync(&pipe).unwrap();
    }

    #[test]
    fn lost_data_is_a_failure() {
        for code in [libc::EIO, libc::ENOSPC, libc::EDQUOT] {
            assert!(!is_unsupported(&io::Error::from_raw_os_error(code)));
        }
    }
}
