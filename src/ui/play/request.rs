//! What the parts of the play screen ask the screen to do.

use crate::play::Command;

/// What a key or a button can ask for, apart from steering.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Game(Command),
    /// Restarts, but asks first if much would be lost.
    Restart,
    /// Shows the coach's next best move.
    NextCoachMove,
    RaceBest,
    CopyLink,
    /// Copies the result of a daily puzzle.
    CopyResult,
    NextLevel,
    Replay,
    Review,
    Share,
    Edit,
    /// Shows the next tooltip of what the mods have drawn.
    NextTip,
    ToggleMods,
    Settings,
    Back,
}
