//! Keeps a command from writing over one of its own files.
//!
//! Comparing names is not enough: a file may have hard links, and many file systems ignore case or accent encoding.

use std::fs::File;
use std::path::{Path, PathBuf};

use same_file::is_same_file;

use super::destination::Destination;
use crate::failure::{Failure, bad_input};

/// Refuses outputs that would replace each other or one of the `inputs`.
pub fn require_distinct<'a>(
    inputs: &[PathBuf],
    outputs: impl Iterator<Item = &'a Path>,
) -> Result<(), Failure> {
    let mut earlier: Vec<Destination> = Vec::new();
    for output in outputs {
        let destination = Destination::new(output)?;
        let is_input = inputs.iter().any(|input| is_same_file(input, &destination.path).unwrap_or(false));
        if is_input || earlier.iter().any(|other| are_one_file(other, &destination)) {
            let name = output.display();
            return Err(bad_input!("{name}: this run already uses that file; choose another name"));
        }
        earlier.push(destination);
    }
    Ok(())
}

fn are_one_file(a: &Destination, b: &Destination) -> bool {
    if a.path.exists() || b.path.exists() {
        return is_same_file(&a.path, &b.path).unwrap_or(false);
    }
    // Neither file exists yet. Create `a` in a scratch folder on the same file system, and see if `b`'s name finds it.
    let finds_the_other = || {
        let scratch = tempfile::Builder::new().prefix(".carom").tempdir_in(a.folder()).ok()?;
        File::create(scratch.path().join(a.path.file_name()?)).ok()?;
        Some(scratch.path().join(b.path.file_name()?).exists())
    };
    a.path == b.path
        || (is_same_file(a.folder(), b.folder()).unwrap_or(false) && finds_the_other() == Some(true))
}
