//! What the running hook has read so far.

use super::reads::{Hidden, Read};
use crate::mods::lua::hooks::effect::Write;

/// Past this many reads, a call counts as having read the whole board. One long answer is quicker to look up.
pub const MAX_SINGLE_READS: usize = 40;

/// One read of a call.
#[derive(Clone, Copy)]
pub struct Noted {
    pub read: Read,
    /// Its answer is about the board after this many of the hook's own writes.
    pub writes: usize,
    /// The mod's line that has made it, if lines are noted.
    pub line: Option<usize>,
}

pub struct ReadLog {
    /// In order.
    pub reads: Vec<Noted>,
    /// Whether [`Read::Board`] is among them, which makes other reads of the board needless.
    pub has_whole_board: bool,
    /// [`MAX_SINGLE_READS`], or fewer for a hook that is known to go past that.
    pub max_single_reads: usize,
    /// Whether [`Self::line`] is to be set before each read. That is slow, so few calls do it.
    pub notes_lines: bool,
    pub line: Option<usize>,
}

impl Default for ReadLog {
    fn default() -> Self {
        Self {
            reads: Vec::new(),
            has_whole_board: false,
            max_single_reads: MAX_SINGLE_READS,
            notes_lines: false,
            line: None,
        }
    }
}

impl ReadLog {
    /// Gets ready for another call.
    pub fn clear(&mut self) {
        self.reads.clear();
        self.has_whole_board = false;
        self.line = None;
    }

    pub fn has(&self, read: Read) -> bool {
        self.reads.iter().any(|noted| noted.read == read)
    }

    /// Notes a read of anything but the board.
    pub fn note(&mut self, read: Read) {
        if !self.has(read) {
            self.reads.push(Noted { read, writes: self.writes_seen(), line: self.line });
        }
    }

    /// Notes a read of the board, which the hook has changed by `writes` so far.
    pub fn note_of_board(&mut self, read: Read, writes: &[Write]) {
        let is_one_too_many = self.reads.len() >= self.max_single_reads;
        if self.has_whole_board || is_one_too_many {
            // The whole board has to answer this read too.
            names_that_decide(read).note_examined();
        }
        if self.has_whole_board {
            return;
        }
        let read = if is_one_too_many { Read::Board } else { read };
        self.has_whole_board = read == Read::Board;
        // Until cells have moved, a square holds what it held, or else what the hook itself has put there.
        let seen = self.writes_seen();
        let may_skip_writes =
            matches!(read, Read::Square(_)) && !writes[seen..].iter().any(|write| write.moves_cells());
        let writes = if may_skip_writes { seen } else { writes.len() };
        if !self.reads.iter().any(|noted| noted.read == read && noted.writes == writes) {
            self.reads.push(Noted { read, writes, line: self.line });
        }
    }

    /// How many of the hook's writes the last answer has taken in.
    fn writes_seen(&self) -> usize {
        self.reads.last().map_or(0, |noted| noted.writes)
    }
}

/// The names that the answer to a read depends on even while they are hidden.
fn names_that_decide(read: Read) -> Hidden {
    match read {
        Read::Kind(cell) | Read::Count(Some(cell)) => Hidden::name_of(cell),
        Read::Runs(_) => Hidden::NAMES,
        _ => Hidden::default(),
    }
}
