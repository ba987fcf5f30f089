//! The modes of play. Each is a type that owns its state, and says what is allowed and what counts.
//!
//! To add a mode, implement [`ModeRules`] in a new file here, and add it to [`GameMode`].
//! The compiler then points to `ui/play/modes`, where each mode has its part of the screen.

mod endless;
pub mod practice;
mod puzzle;
pub mod rated;
mod run;
mod trainer;
pub mod versus;

pub use self::endless::{Endless, RecordedOpponent, Split};
pub use self::practice::Practice;
pub use self::puzzle::Puzzle;
pub use self::rated::{Rated, Training};
pub use self::run::{Run, RunNotice};
pub use self::trainer::Trainer;
pub use self::versus::Versus;
use super::aids::{CoachedShape, Coaching};
use super::live_game::LiveGame;
use super::playthrough::Command;
use super::results::{Credit, Figures, NearMiss, Outcome, Records, highest_scoring_board, solo_replay};
use crate::play::realtime::PlayerSlot;
use crate::rules::{Mode, Status};
use crate::store::{Activity, Best};
use crate::text::Problem;

/// The mode of a playthrough, with its state.
pub enum GameMode {
    Puzzle(Puzzle),
    Endless(Box<Endless>),
    Run(Box<Run>),
    Versus(Box<Versus>),
    Practice(Box<Practice>),
    Trainer(Trainer),
    Rated(Box<Rated>),
}

impl GameMode {
    /// The mode that a level's file asks for.
    pub(super) fn of_level(game: &LiveGame) -> Self {
        match game.level.mode() {
            Mode::Versus => Self::Versus(Box::new(Versus::new(game))),
            _ if game.level.trains_finesse() => Self::Trainer(Trainer),
            _ if game.level.is_practice() => Self::Practice(Box::default()),
            Mode::Puzzle => Self::Puzzle(Puzzle),
            Mode::Endless => Self::Endless(Box::default()),
        }
    }

    /// Switches between an endless game and a run. Only the mods can say which it is, once they have loaded.
    pub(super) fn follow_mods(&mut self, game: &LiveGame, records: &Records) {
        match self {
            Self::Endless(_) if Run::suits(game, records) => *self = Self::Run(Box::default()),
            Self::Run(run) if !run.has_begun() && !game.is_resolving() && !Run::suits(game, records) => {
                *self = Self::Endless(Box::default());
            }
            _ => {}
        }
    }

    pub fn rules(&self) -> &dyn ModeRules {
        match self {
            Self::Puzzle(mode) => mode,
            Self::Endless(mode) => &**mode,
            Self::Run(mode) => &**mode,
            Self::Versus(mode) => &**mode,
            Self::Trainer(mode) => mode,
            Self::Practice(mode) => &**mode,
            Self::Rated(mode) => &**mode,
        }
    }

    pub(super) fn rules_mut(&mut self) -> &mut dyn ModeRules {
        match self {
            Self::Puzzle(mode) => mode,
            Self::Endless(mode) => &mut **mode,
            Self::Run(mode) => &mut **mode,
            Self::Versus(mode) => &mut **mode,
            Self::Trainer(mode) => mode,
            Self::Practice(mode) => &mut **mode,
            Self::Rated(mode) => &mut **mode,
        }
    }
}

/// Reads how one board has ended: either as soon as that is decided, or once it has been shown.
pub type BoardEnding = fn(&PlayerSlot) -> Option<Status>;

/// What a mode allows, how its game ends, and what counts for the player.
pub trait ModeRules {
    /// How the whole game has ended, or `None` while it goes on.
    fn status(&self, game: &LiveGame, ending: BoardEnding) -> Option<Status>;

    /// How a finished game is filed in the history. With `None`, it leaves no history, best or replay file.
    fn activity(&self, game: &LiveGame) -> Option<Activity>;

    /// A few words on the result, for the name of the replay's file.
    fn result_label(&self, game: &LiveGame, outcome: &Outcome) -> String;

    /// Whether a game that ends with `status` can improve the player's bests.
    fn counts_for_bests(&self, _: &LiveGame, status: Status) -> bool {
        status == Status::Won
    }

    /// Whether the result belongs to the player, and not to two players or to none.
    fn has_one_player(&self, _: &LiveGame) -> bool {
        true
    }

    /// How much the attempt counts.
    fn credit(&self, game: &LiveGame, records: &Records) -> Credit {
        game.credit(&records.store)
    }

    /// Whether `achieved` beats the one best that the mode is played for.
    fn is_new_best(&self, _: &LiveGame, _achieved: Best) -> bool {
        false
    }

    /// The board that the result is about.
    fn main_board(&self, game: &LiveGame) -> usize {
        highest_scoring_board(game)
    }

    /// What the main board has done.
    fn figures(&self, game: &LiveGame) -> Figures {
        Figures::of(&game.simulation.slots[self.main_board(game)])
    }

    /// How near a lost game came to its goal.
    fn near_miss(&self, game: &LiveGame) -> Option<NearMiss> {
        NearMiss::of_lost_board(game)
    }

    /// The text of the game's replay, or `None` if the mode has no replays.
    fn replay_text(&self, game: &LiveGame) -> Option<Result<String, Problem>> {
        Some(solo_replay(game))
    }

    /// Whether the replay is worth a file.
    fn keeps_replay(&self, _: &LiveGame) -> bool {
        true
    }

    /// How the coach works, or `None` if the mode has no coach.
    fn coaching(&self, _: &LiveGame) -> Option<Coaching> {
        None
    }

    /// The shape that the coach is to build, with how many of the next pieces the player sees.
    fn coached_shape<'a>(&'a self, _: &'a LiveGame) -> Option<CoachedShape<'a>> {
        None
    }

    /// Whether the player may give this command now.
    fn allows(&self, _: Command) -> bool {
        true
    }

    /// Whether leaving now would cost the player a game that is under way.
    fn has_game_to_lose(&self, game: &LiveGame) -> bool {
        game.attempt.outcome.is_none() && game.has_moves()
    }

    /// Whether a restart would throw so much away that the player should be asked first.
    fn is_long_game(&self, _: &LiveGame) -> bool {
        false
    }

    /// Whether the cosmetic mods can change now, without disturbing the game.
    fn can_change_looks(&self, _: &LiveGame) -> bool {
        true
    }

    /// Whether the mode awaits an answer from the background.
    fn is_busy(&self) -> bool {
        false
    }

    /// Called in each frame, after the boards have moved and the game has been judged.
    fn advance(&mut self, _seconds: f64, _: &mut LiveGame, _: &mut Records) {}

    /// Called once when an attempt ends, after it has been recorded.
    fn on_ending(&mut self, _: &Outcome, _: &mut LiveGame, _: &mut Records) {}

    /// Called before each command that the mode allows.
    fn before_command(&mut self, _: Command, _: &mut LiveGame, _: &mut Records) {}

    /// Gives up the attempt, and begins another.
    fn restart(&mut self, game: &mut LiveGame, records: &mut Records) {
        game.restart(records);
    }

    /// Passes a change of the chosen mods on to the boards.
    fn apply_mods(&mut self, game: &mut LiveGame) {
        game.rescore();
    }

    /// Called when the player leaves, after the game has been judged for the last time.
    fn leave(&mut self, _: &mut LiveGame, _: &mut Records) {}
}
