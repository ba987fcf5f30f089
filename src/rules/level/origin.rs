//! The file that a level was read from, for messages.

use std::collections::HashMap;
use std::sync::Arc;

use crate::text::Problem;

/// Where a level's parts stand in its file. It makes no difference to what the level is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Origin {
    pub file: String,
    /// Lines by dotted path, such as `board.0.queue.2`.
    pub lines: Arc<HashMap<String, usize>>,
}

impl Origin {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), lines: Arc::default() }
    }

    /// A problem at the line of the part with this dotted path.
    pub fn problem(&self, path: &str, cause: impl std::fmt::Display) -> Problem {
        Problem::new(&self.file, self.lines.get(path).copied(), cause)
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
