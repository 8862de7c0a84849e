pub(crate) mod place;

use std::fmt;

use self::place::Place;

/// Whether an [`Error`] was caused by bad input or by a failed run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A scene, a snapshot or an argument is not valid.
    BadInput,
    /// The engine could not go on. The world keeps its last good state.
    RunFailed,
}

/// What went wrong, where, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    place: Option<Place>,
}

impl Error {
    pub(crate) fn bad_input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::BadInput, message: message.into(), line: None, place: None }
    }

    pub(crate) fn run_failed(message: String) -> Self {
        Self { kind: ErrorKind::RunFailed, ..Self::bad_input(message) }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub(crate) fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// Whether bad input or a failed run caused the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The error message, without the line number.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line number in the scene's text, counted from 1, if the scene came from text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The value of the scene that is at fault, as a JSON pointer such as `/ball/0/radius`, if there is one.
    pub fn pointer(&self) -> Option<String> {
        self.place.as_ref().map(Place::pointer)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// Something that the engine did on its own and that a user should know of. The run goes on.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning(pub(crate) String);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
