//! The lines of dialogue that wait to be read. No rule depends on them, and reading one is no move.

use std::collections::VecDeque;

use super::board_loop::BoardLoop;
use super::slot::PlayerSlot;
use crate::rules::drawing::Speech;

/// The most lines that may wait. Past this, the oldest are dropped.
const MAX_WAITING: usize = 256;

/// A line that nobody waits for stays this long, and a little longer for each of its letters.
const PASSING_FRAMES: u32 = 90;
const FRAMES_PER_LETTER: u32 = 3;

/// For this long, a dialogue in a timed game ignores keys, which may have been meant for a piece.
const GRACE_FRAMES: u32 = 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Dialogue {
    lines: VecDeque<Speech>,
    /// Whether the game stands still until each line has been read. If not, the lines pass by themselves.
    pub holds_game: bool,
    /// How long the first line has been shown. If the game is held, how long any line has.
    frames: u32,
}

impl Dialogue {
    pub(super) fn add(&mut self, speech: &Speech) {
        if self.lines.len() == MAX_WAITING {
            self.lines.pop_front();
        }
        if self.lines.is_empty() {
            self.frames = 0;
        }
        self.lines.push_back(speech.clone());
    }

    /// Whether it changes as time passes.
    pub(super) fn is_moving(&self) -> bool {
        !self.lines.is_empty() && (!self.holds_game || self.frames < GRACE_FRAMES)
    }
}

impl BoardLoop {
    /// The line of dialogue to show. One that holds the game waits until the board has come to rest.
    pub fn speech(&self) -> Option<&Speech> {
        let dialogue = &self.scene.dialogue;
        let is_at_rest = self.is_ready() || self.result().is_some();
        dialogue.lines.front().filter(|_| is_at_rest || !dialogue.holds_game)
    }

    /// Whether the game waits for the player to read a line.
    pub fn is_talking(&self) -> bool {
        self.scene.dialogue.holds_game && self.speech().is_some()
    }

    /// Lets a frame pass for the line that is shown.
    pub(super) fn tick_dialogue(&mut self) {
        let Some(letters) = self.speech().map(|speech| speech.text.chars().count() as u32) else { return };
        let dialogue = &mut self.scene.dialogue;
        dialogue.frames = dialogue.frames.saturating_add(1);
        if !dialogue.holds_game && dialogue.frames >= PASSING_FRAMES + FRAMES_PER_LETTER * letters {
            dialogue.lines.pop_front();
            dialogue.frames = 0;
        }
    }
}

impl PlayerSlot {
    /// Whether the game waits for the player to read a line.
    pub fn is_talking(&self) -> bool {
        self.board_loop.as_ref().is_some_and(BoardLoop::is_talking)
    }

    /// Goes on to the next line, or after the last one, with the game.
    pub fn read_on(&mut self) {
        let Some(board) = self.board_loop.as_mut().filter(|board| board.is_talking()) else { return };
        if board.is_untimed() || board.scene.dialogue.frames >= GRACE_FRAMES {
            board.scene.dialogue.lines.pop_front();
        }
    }

    /// Passes over all the lines that wait.
    pub fn skip_dialogue(&mut self) {
        if let Some(board) = &mut self.board_loop {
            board.scene.dialogue.lines.clear();
        }
    }
}
