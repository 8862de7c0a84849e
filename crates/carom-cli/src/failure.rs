//! How a command fails, and how it says so.

use std::fmt::Display;
use std::io::Write;

/// Why a command ends early, which decides its exit status.
#[derive(Debug)]
pub enum Failure {
    BadInput(String),
    RunFailed(String),
    Interrupted(String),
}

/// A [`Failure::BadInput`] whose message is formatted as by `format!`.
macro_rules! bad_input {
    ($($message:tt)+) => { $crate::failure::Failure::BadInput(format!($($message)+)) };
}
pub(crate) use bad_input;

impl Failure {
    /// Converts a `problem` that `carom-lab` found in the file `origin` into a bad-input failure.
    pub fn in_file(origin: &str, problem: &carom_lab::Problem) -> Self {
        bad_input!("{origin}: {}", problem.say(&carom_lab::english()))
    }

    /// Prints the message, and returns the exit status.
    pub fn report(self) -> u8 {
        let (status, message) = match self {
            Self::BadInput(message) => (2, message),
            Self::RunFailed(message) => (1, message),
            Self::Interrupted(message) => (130, message),
        };
        tell(format_args!("error: {message}"));
        status
    }
}

/// Writes a line to standard error. If that is closed, there is nowhere left to complain.
pub fn tell(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}
