//! Why a file could not be opened or saved.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// The result of opening or saving.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A file, a place in it and a cause. It prints as `cave.tmx:12:3: layer "Ground": ...`.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    path: PathBuf,
    place: Option<(usize, usize)>,
    cause: String,
}

impl Error {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self(Box::new(Details { path: path.into(), place: None, cause: cause.to_string() }))
    }

    /// An error at the place that follows `before`, which is the start of the file.
    pub(crate) fn after(path: &Path, before: &[u8], cause: impl Display) -> Self {
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let column = String::from_utf8_lossy(&before[line_start..]).chars().count() + 1;
        Self::at(path, (line, column), cause)
    }

    pub(crate) fn at(path: &Path, place: (usize, usize), cause: impl Display) -> Self {
        Self(Box::new(Details { path: path.into(), place: Some(place), cause: cause.to_string() }))
    }

    /// Names what the fault lies in, such as a layer.
    pub(crate) fn within(mut self, subject: impl Display) -> Self {
        self.0.cause = format!("{subject}: {}", self.0.cause);
        self
    }

    /// The file at fault, which may be one that the opened file refers to.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The line and column, counted from 1, if the fault has a place.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.0.place
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path().display())?;
        if let Some((line, column)) = self.place() {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.cause())
    }
}

// `main` and `unwrap` print this form, so it is the readable one too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
