//! The one shape that every error and warning takes: file, line and cause.

use std::fmt;

/// Something wrong with a user's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl Problem {
    pub fn new(file: impl fmt::Display, line: Option<usize>, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), line, cause: cause.to_string() }
    }

    /// A problem with the file as a whole.
    pub fn in_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::new(file, None, cause)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Problem {}
