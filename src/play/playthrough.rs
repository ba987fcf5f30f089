//! One level as the player plays it: every attempt at it, until the player leaves.

use super::aids::{Coach, Hints};
use super::live_game::{Effect, LiveGame};
use super::modes::{Endless, GameMode, ModeRules, Practice, Rated, Run, Training};
use super::results::{Outcome, Records, judge};
use crate::play::realtime::PlayerSlot;
use crate::rules::Move;
use crate::rules::level::Level;
use crate::store::{CosmeticMods, LevelFile, ReplayFile, ScriptFile, Store};

/// What a player can ask for, apart from steering a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Start,
    Undo,
    Redo,
    /// Begins a new attempt, which waits for [`Command::Start`].
    Restart,
    /// Begins a new attempt, and starts it at once.
    Retry,
    /// Pauses the game, or resumes it.
    Pause,
    /// Shows the end of a puzzle's turn at once.
    Skip,
    /// Asks for a hint. Each hint about one position tells more than the one before it.
    Hint,
    /// Turns the coach on or off.
    ToggleCoach,
    ShowSolution,
    /// Goes on to the next rated puzzle.
    NextPuzzle,
    /// Counts the rated puzzle as missed, and goes on to the next.
    SkipPuzzle,
    /// Goes back to the puzzle with this index, of a streak or a rush that is over.
    RevisitPuzzle(usize),
    /// Says that the level is being opened in the editor, which lists its solutions.
    OpenEditor,
    /// Ends the playthrough. A move that [`LiveGame::is_resolving`] does not count.
    Leave,
}

/// A game and its mode. It takes commands and the passing of time, and saves the results.
pub struct Playthrough {
    pub game: LiveGame,
    pub mode: GameMode,
    /// Only a puzzle with a goal has hints.
    pub hints: Option<Hints>,
    /// The coach, if the mode has one.
    pub coach: Option<Coach>,
}

impl Playthrough {
    /// Plays a level with the mods that are ticked in `picks`, and then the `extra` ones.
    /// If the player has left a run in this level, that run goes on.
    pub fn new(records: &Records, file: LevelFile, picks: &Level, extra: Vec<ScriptFile>) -> Self {
        let mut game = LiveGame::new(records, file, picks, extra);
        let mode = match Run::resume(&mut game, records) {
            Some(run) => GameMode::Run(Box::new(run)),
            None => GameMode::of_level(&game),
        };
        Self::of(game, mode)
    }

    /// Tries out the editor's draft. Nothing is recorded.
    pub fn play_test(store: &Store, file: LevelFile) -> Self {
        let game = LiveGame::play_test(store, file);
        let mode = GameMode::of_level(&game);
        Self::of(game, mode)
    }

    /// Plays rated puzzles, starting with the `first` that `training` has drawn.
    pub fn rated(records: &Records, first: LevelFile, training: Training) -> Self {
        Self::of(LiveGame::as_designed(records, first), GameMode::Rated(Box::new(Rated::new(training))))
    }

    /// Races the recorded game of one board, on its pieces and under its mods.
    pub fn race(records: &Records, replay: &ReplayFile) -> Self {
        let (game, endless) = Endless::racing(records, replay);
        Self::of(game, GameMode::Endless(Box::new(endless)))
    }

    /// Practices from a moment of a replay, after these `moves` of one side.
    pub fn play_on(
        records: &Records,
        replay: &ReplayFile,
        seed: &str,
        side: usize,
        moves: Vec<Move>,
    ) -> Self {
        let game = Practice::game_from_replay(records, replay, seed, side, moves);
        Self::of(game, GameMode::Practice(Box::default()))
    }

    fn of(game: LiveGame, mode: GameMode) -> Self {
        let coach = mode.rules().coaching(&game).map(Coach::new);
        Self { hints: Hints::for_level(&game.level), coach, game, mode }
    }

    /// What the mode allows, and what counts in it.
    pub fn rules(&self) -> &dyn ModeRules {
        self.mode.rules()
    }

    /// Lets this much time pass.
    pub fn advance(&mut self, seconds: f64, records: &mut Records) -> Vec<Effect> {
        self.game.advance(seconds);
        self.mode.follow_mods(&self.game, records);
        let rules = self.mode.rules_mut();
        judge(rules, &mut self.game, records);
        self.game.keep_saved_data(seconds, records);
        rules.advance(seconds, &mut self.game, records);
        if let Some(hints) = &mut self.hints {
            hints.update(&mut self.game, records);
        }
        if let Some(coach) = &mut self.coach {
            coach.update(&mut self.game, self.mode.rules());
        }
        self.game.take_effects()
    }

    /// Carries out a command, unless the mode forbids it.
    pub fn update(&mut self, command: Command, records: &mut Records) -> Vec<Effect> {
        if self.rules().allows(command) {
            self.mode.rules_mut().before_command(command, &mut self.game, records);
            self.handle_command(command, records);
        }
        self.game.take_effects()
    }

    fn handle_command(&mut self, command: Command, records: &mut Records) {
        let board = self.game.active;
        let simulation = &mut self.game.simulation;
        match command {
            Command::Start => simulation.start(),
            Command::Undo => simulation.undo(board),
            Command::Redo => simulation.redo(board),
            Command::Pause => simulation.set_paused(!simulation.is_paused()),
            Command::Skip => simulation.skip(board),
            Command::Restart => self.restart(records),
            Command::Retry => {
                self.restart(records);
                self.game.simulation.start();
            }
            Command::Hint => {
                if let Some(hints) = &mut self.hints {
                    hints.ask_for_hint(&mut self.game);
                }
            }
            Command::ShowSolution => {
                if let Some(hints) = &mut self.hints {
                    hints.ask_for_solution(&self.game);
                }
            }
            Command::ToggleCoach => {
                if let Some(coach) = &mut self.coach {
                    coach.toggle();
                }
            }
            Command::Leave => self.leave(records),
            // These mean something only to a mode, which has already been told.
            Command::NextPuzzle | Command::SkipPuzzle | Command::RevisitPuzzle(_) | Command::OpenEditor => {}
        }
    }

    fn restart(&mut self, records: &mut Records) {
        self.game.write_saved_data(records);
        if let Some(hints) = &mut self.hints {
            hints.clear();
        }
        self.mode.rules_mut().restart(&mut self.game, records);
    }

    fn leave(&mut self, records: &mut Records) {
        self.game.simulation.advance(0.0);
        self.mode.follow_mods(&self.game, records);
        let rules = self.mode.rules_mut();
        judge(rules, &mut self.game, records);
        self.game.write_saved_data(records);
        rules.leave(&mut self.game, records);
    }

    /// Passes a change of [`LiveGame::level`] or of a mod's file on to the game.
    /// In most modes, the moves so far are played again under the new mods.
    pub fn apply_mods(&mut self) {
        self.game.attempt.forget_standings();
        self.mode.rules_mut().apply_mods(&mut self.game);
    }

    /// Sets the mods that run beside the game only for their looks.
    pub fn set_cosmetic_mods(&mut self, looks: &CosmeticMods) {
        let has_changed = self.game.mods.set_cosmetic(looks.scripts_for(&self.game.level));
        if has_changed && self.rules().can_change_looks(&self.game) {
            self.apply_mods();
        }
    }

    /// How the game has ended, once its last turn has been shown.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.rules().status(&self.game, PlayerSlot::result)?;
        self.game.attempt.outcome.as_ref()
    }

    /// The board that the result is about.
    pub fn main_board(&self) -> usize {
        self.rules().main_board(&self.game)
    }

    /// Whether the player may ask for a hint now.
    pub fn offers_hints(&self) -> bool {
        self.hints.is_some() && self.rules().allows(Command::Hint)
    }

    /// Whether leaving now would cost the player a game that is under way.
    pub fn has_game_to_lose(&self) -> bool {
        self.rules().has_game_to_lose(&self.game)
    }

    /// Whether an answer is awaited from the background, such as a hint or the coach's move.
    pub fn is_busy(&self) -> bool {
        self.game.mods.is_busy()
            || self.rules().is_busy()
            || self.hints.as_ref().is_some_and(Hints::is_busy)
            || self.coach.as_ref().is_some_and(Coach::is_busy)
    }
}
