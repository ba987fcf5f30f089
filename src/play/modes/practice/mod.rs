//! The practice board: pieces that wait, and aids that say what the board would do.

mod brush;
mod forecast;
mod ghost;

pub use self::brush::Brush;
pub use self::forecast::{Forecast, Forecaster, Forecasts};
pub use self::ghost::{Fit, Ghost, Outline, Square};
use super::{BoardEnding, ModeRules, Puzzle};
use crate::mods::game::new_seed;
use crate::play::aids::{CoachedShape, Coaching};
use crate::play::live_game::LiveGame;
use crate::play::results::{Outcome, Records, solo_replay};
use crate::rules::level::{Level, MatchSettings, Practice as Shape};
use crate::rules::{Grid, Mode, Move, Status};
use crate::store::{Activity, LevelFile, ReplayFile};
use crate::text::Problem;

/// The mode of a level with a `[practice]` table.
///
/// With a goal it is a lesson, which is won and recorded like a puzzle.
/// With none it is free practice, in which the player may change the board and nothing is recorded.
pub struct Practice {
    /// How many of the next pieces are shown.
    pub previews: usize,
    /// Whether the chain that the board holds is shown.
    pub shows_chain: bool,
    pub brush: Brush,
    forecaster: Forecaster,
    /// The shape that the player has picked in place of the level's own.
    picked_shape: Option<Shape>,
    ghost: Option<LaidGhost>,
}

/// A ghost, and the position that it was laid over.
struct LaidGhost {
    turn: usize,
    grid: Grid,
    ghost: Ghost,
}

impl Default for Practice {
    fn default() -> Self {
        Self {
            previews: 4,
            shows_chain: true,
            brush: Brush::default(),
            forecaster: Forecaster::default(),
            picked_shape: None,
            ghost: None,
        }
    }
}

impl Practice {
    /// A game of free practice in which one side of a replay has made these `moves`.
    /// It has the same pieces and the same mods.
    pub(in crate::play) fn game_from_replay(
        records: &Records,
        replay: &ReplayFile,
        seed: &str,
        side: usize,
        mut moves: Vec<Move>,
    ) -> LiveGame {
        let round = replay.rounds.iter().find(|round| round.seed == seed).unwrap_or(&replay.rounds[0]);
        let recorded = &replay.file.level;
        let level = Level {
            boards: vec![recorded.boards[recorded.sides()[side]].clone()],
            goals: Vec::new(),
            mode: Some(Mode::Endless),
            contest: MatchSettings::default(),
            practice: Some(recorded.practice.clone().unwrap_or_default()),
            seed: seed.to_owned(),
            ..Level::clone(recorded)
        };
        let mut game = LiveGame::of_replay(records, LevelFile::unsaved(level), round);
        moves.retain(|played| !matches!(played, Move::End(..)));
        game.simulation.resume(0, moves);
        game
    }

    /// Whether the game is free practice, and not a lesson.
    pub fn is_free(game: &LiveGame) -> bool {
        game.level.goals.is_empty()
    }

    /// Starts over on the pieces of `seed`. A blank one stands for a new seed.
    pub fn deal_from(seed: &str, game: &mut LiveGame, records: &Records) {
        match seed.trim() {
            "" => game.restart_with_seed(&new_seed(), records),
            seed => game.restart_with_seed(seed, records),
        }
    }

    /// Drops garbage on the board. `count` is in the rule set's own unit: blobs or rows.
    pub fn drop_garbage(count: u32, game: &mut LiveGame) {
        if Self::is_free(game) {
            game.simulation.insert_move(game.active, Move::Incoming(count));
        }
    }

    /// The board as it stands, as a puzzle of the piece in hand and the pieces that are shown.
    pub fn as_puzzle(&self, game: &LiveGame) -> Option<Level> {
        let state = &game.record()?.state;
        let mut level = game.level.at_position(game.active, state);
        level.title.clear();
        level.hint.clear();
        level.seed.clear();
        level.boards[0].queue =
            (state.next..).take(1 + self.previews).map_while(|step| state.step(step)).collect();
        level.legend = state.content().legend(level.boards[0].mod_cells().into_iter());
        Some(level)
    }

    /// The shape that the player is building.
    pub fn shape<'a>(&'a self, game: &'a LiveGame) -> Option<&'a Shape> {
        self.picked_shape.as_ref().or(game.level.practice.as_ref())
    }

    pub fn set_shape(&mut self, shape: Shape) {
        self.picked_shape = Some(shape);
        self.ghost = None;
    }

    /// The shape, laid over the board as that last came to rest.
    pub fn ghost(&self) -> Option<&Ghost> {
        let ghost = &self.ghost.as_ref()?.ghost;
        if ghost.squares.is_empty() { None } else { Some(ghost) }
    }

    /// What the board would do. It is `None` unless a piece is in hand.
    pub fn forecasts(&self) -> Option<&Forecasts> {
        self.forecaster.forecasts()
    }

    /// Brings the forecast and the ghost up to date.
    fn update_aids(&mut self, game: &LiveGame) {
        let slot = game.slot();
        let steering = slot.board_loop.as_ref().filter(|board_loop| board_loop.is_steering());
        let (Some(board_loop), Some(record)) = (steering, game.record()) else {
            return self.forecaster.forget();
        };
        let aim = board_loop.piece.as_ref().map(|piece| piece.as_move());
        self.forecaster.follow(slot.session.config(), record, aim);

        let state = &record.state;
        let is_current = |laid: &LaidGhost| laid.turn == state.turn && laid.grid == state.grid;
        if !self.ghost.as_ref().is_some_and(is_current) {
            let ghost = self.shape(game).map(|shape| Ghost::over(shape, record));
            self.ghost = ghost.map(|ghost| LaidGhost { turn: state.turn, grid: state.grid.clone(), ghost });
        }
    }
}

impl ModeRules for Practice {
    fn status(&self, game: &LiveGame, ending: BoardEnding) -> Option<Status> {
        Puzzle.status(game, ending)
    }

    fn activity(&self, game: &LiveGame) -> Option<Activity> {
        if Self::is_free(game) { None } else { Puzzle.activity(game) }
    }

    fn result_label(&self, game: &LiveGame, outcome: &Outcome) -> String {
        Puzzle.result_label(game, outcome)
    }

    fn replay_text(&self, game: &LiveGame) -> Option<Result<String, Problem>> {
        if Self::is_free(game) { None } else { Some(solo_replay(game)) }
    }

    /// A lesson with a fixed queue has the solver's hints instead.
    fn coaching(&self, game: &LiveGame) -> Option<Coaching> {
        if game.level.mode().has_fixed_queue() { None } else { Some(Coaching { moves: 3, is_a_hint: true }) }
    }

    fn coached_shape<'a>(&'a self, game: &'a LiveGame) -> Option<CoachedShape<'a>> {
        Some(CoachedShape { shape: self.shape(game)?, previews: self.previews })
    }

    fn is_busy(&self) -> bool {
        self.forecaster.is_busy()
    }

    fn advance(&mut self, _: f64, game: &mut LiveGame, _: &mut Records) {
        self.update_aids(game);
    }

    /// Practice starts over on the same pieces.
    fn restart(&mut self, game: &mut LiveGame, records: &mut Records) {
        let seed = game.seed().to_owned();
        game.restart_with_seed(&seed, records);
    }
}
