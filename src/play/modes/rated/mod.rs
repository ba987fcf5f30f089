//! Rated puzzles: the player's rating, a stock of puzzles that suit it, and the ways to play them.
//!
//! Each puzzle counts once: at its first ending, or as soon as the player takes any help.

mod attempt;
mod maker;
mod ratings;
mod stock_keeper;
mod themes;
mod training;

#[cfg(test)]
pub use self::attempt::RatedAttempt;
pub use self::attempt::Stake;
pub use self::ratings::PlayerRatings;
pub use self::stock_keeper::StockKeeper;
pub use self::training::{Drill, Served, Training};
use super::{BoardEnding, ModeRules, Puzzle};
use crate::play::live_game::LiveGame;
use crate::play::playthrough::Command;
use crate::play::realtime::BoardLoop;
use crate::play::results::{Outcome, Records};
use crate::rules::Status;
use crate::store::Activity;
use crate::text::Problem;

/// The seconds for which a rush shows how a puzzle went. Its clock stands still meanwhile.
const RUSH_PAUSE_SECONDS: f64 = 0.6;

/// The mode in which one rated puzzle follows another.
pub struct Rated {
    pub training: Training,
    /// The seconds until the next puzzle is due, once it has been asked for.
    next_in: Option<f64>,
    /// Whether a puzzle of a challenge that is over is being tried again.
    is_revisiting: bool,
}

impl Rated {
    pub(in crate::play) fn new(training: Training) -> Self {
        Self { training, next_in: None, is_revisiting: false }
    }

    /// Whether the next puzzle has been asked for, and has not come yet.
    pub fn awaits_puzzle(&self) -> bool {
        self.next_in.is_some()
    }

    /// Whether the clock of a rush is running.
    pub fn is_clock_running(&self) -> bool {
        self.training.drill == Drill::Rush && self.training.is_at_stake()
    }

    /// Whether a challenge is over, and none of its puzzles is being tried again.
    pub fn is_at_results(&self) -> bool {
        self.training.is_over() && !self.is_revisiting
    }

    /// Tries one of [`Training::played`] again, once a challenge is over.
    pub fn revisit(&mut self, index: usize, game: &mut LiveGame, records: &Records) {
        if let Some(file) = self.training.revisit(index) {
            self.is_revisiting = true;
            game.replace_with(LiveGame::as_designed(records, file));
        }
    }

    /// Counts the puzzle on the board, unless it has been counted already.
    fn decide(&mut self, is_solved: bool, game: &mut LiveGame, records: &mut Records) {
        game.report(self.training.decide(is_solved, records));
    }

    /// Asks for the next puzzle. After a challenge, that leads back to its results, and from there to a new one.
    fn ask_for_next(&mut self) {
        if self.training.is_at_stake() || std::mem::take(&mut self.is_revisiting) {
            return;
        }
        if self.training.is_over() {
            self.training.start_again();
        }
        self.next_in = Some(0.0);
    }

    /// Runs the clock of a rush, and asks for its next puzzle once a result has been shown.
    fn advance_rush(&mut self, seconds: f64, game: &LiveGame) {
        let is_result_shown = game.slot().result().is_some();
        if self.is_clock_running() {
            if game.board_loops().any(BoardLoop::is_steering) {
                self.training.spend(seconds);
            }
        } else if is_result_shown && !self.training.is_over() {
            self.next_in.get_or_insert(RUSH_PAUSE_SECONDS);
        }
    }
}

impl ModeRules for Rated {
    fn status(&self, game: &LiveGame, ending: BoardEnding) -> Option<Status> {
        Puzzle.status(game, ending)
    }

    /// A rated puzzle is not a level with bests. [`Training::decide`] writes its line of the history.
    fn activity(&self, _: &LiveGame) -> Option<Activity> {
        None
    }

    fn result_label(&self, game: &LiveGame, outcome: &Outcome) -> String {
        Puzzle.result_label(game, outcome)
    }

    fn replay_text(&self, _: &LiveGame) -> Option<Result<String, Problem>> {
        None
    }

    /// In a streak or a rush, nothing is taken back and no help is given.
    fn allows(&self, command: Command) -> bool {
        let is_forbidden = is_help(command) || takes_moves_back(command);
        !(is_forbidden && self.training.is_challenge_on())
    }

    fn has_game_to_lose(&self, game: &LiveGame) -> bool {
        self.training.is_challenge_on() || self.training.is_at_stake() && game.has_moves()
    }

    fn is_busy(&self) -> bool {
        self.awaits_puzzle()
    }

    fn advance(&mut self, seconds: f64, game: &mut LiveGame, records: &mut Records) {
        // Under other rules the player could try the puzzle out, and then go back to its own.
        if self.training.is_at_stake() && game.has_unfair_mods() {
            self.decide(false, game, records);
        }
        if self.training.drill == Drill::Rush {
            self.advance_rush(seconds, game);
        }
        self.training.poll_stock();
        let Some(next_in) = &mut self.next_in else { return };
        *next_in -= seconds;
        if *next_in <= 0.0
            && let Some(file) = self.training.draw()
        {
            self.next_in = None;
            game.replace_with(LiveGame::as_designed(records, file));
        }
    }

    fn on_ending(&mut self, outcome: &Outcome, game: &mut LiveGame, records: &mut Records) {
        self.decide(outcome.is_won() && outcome.credit.counts_as_win(), game, records);
    }

    fn before_command(&mut self, command: Command, game: &mut LiveGame, records: &mut Records) {
        match command {
            Command::NextPuzzle => self.ask_for_next(),
            Command::SkipPuzzle if self.training.is_at_stake() => {
                self.decide(false, game, records);
                if !self.training.is_over() {
                    self.ask_for_next();
                }
            }
            Command::RevisitPuzzle(index) => self.revisit(index, game, records),
            _ if !is_help(command) && !takes_moves_back(command) => {}
            _ if self.training.is_over() => self.is_revisiting = true,
            _ if is_help(command) || game.has_moves() => self.decide(false, game, records),
            _ => {}
        }
    }

    /// A puzzle that is left half played is missed. One that is left untouched is served again.
    fn leave(&mut self, game: &mut LiveGame, records: &mut Records) {
        if game.has_moves() {
            self.decide(false, game, records);
        }
    }
}

fn is_help(command: Command) -> bool {
    matches!(command, Command::Hint | Command::ShowSolution | Command::OpenEditor)
}

fn takes_moves_back(command: Command) -> bool {
    matches!(command, Command::Undo | Command::Restart | Command::Retry)
}
