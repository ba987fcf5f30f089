//! The practice board: pieces that wait, and aids that say what the board would do.

mod forecast;
mod ghost;

pub use self::forecast::{Forecast, Forecaster, Outlook};
pub use self::ghost::{Fit, Ghost};
use super::playthrough::Playthrough;
use super::records::Records;
use crate::mods::game::new_seed;
use crate::rules::level::{Contest, Level, Practice};
use crate::rules::{Cell, Grid, Mode, Move, Pos};
use crate::store::{LevelFile, ReplayFile};

#[derive(Default)]
pub(super) struct Aids {
    forecaster: Forecaster,
    /// The shape that the player has picked in place of the level's own.
    shape: Option<Practice>,
    /// With the turn and the board that it was laid over.
    ghost: Option<(usize, Grid, Ghost)>,
}

impl Aids {
    pub fn is_busy(&self) -> bool {
        self.forecaster.is_busy()
    }
}

impl Playthrough {
    /// Free practice from a moment of a replay: one side's `moves` so far, on the same pieces and under the same mods.
    pub fn play_on(
        records: &Records,
        replay: &ReplayFile,
        seed: &str,
        side: usize,
        mut moves: Vec<Move>,
    ) -> Self {
        let recorded = &replay.file.level;
        let level = Level {
            boards: vec![recorded.boards[recorded.sides()[side]].clone()],
            goals: Vec::new(),
            mode: Some(Mode::Endless),
            contest: Contest::default(),
            practice: Some(recorded.practice.clone().unwrap_or_default()),
            seed: seed.to_owned(),
            ..Level::clone(recorded)
        };
        let mut playthrough = Self::new(records, LevelFile::unsaved(level), &Level::blank(""), Vec::new());
        moves.retain(|played| !matches!(played, Move::End(..)));
        playthrough.simulation.resume(0, moves);
        playthrough
    }

    pub fn is_practice(&self) -> bool {
        self.level.is_practice()
    }

    /// Practice with nothing to win, in which the player may change the board, and nothing is recorded.
    pub fn is_free_practice(&self) -> bool {
        self.is_practice() && self.level.goals.is_empty()
    }

    pub fn seed(&self) -> &str {
        self.series.seed()
    }

    /// Starts over on the pieces of this seed, or with none of a new one.
    pub fn deal_from(&mut self, seed: Option<&str>, records: &mut Records) {
        let seed = seed.map(str::trim).filter(|seed| !seed.is_empty()).map_or_else(new_seed, str::to_owned);
        self.restart_on(seed, records);
    }

    /// Says whether the board was ready for it.
    pub fn paint(&mut self, pos: Pos, cell: Cell) -> bool {
        let old = self.slot().session.record().and_then(|record| record.state.grid.get(pos));
        if !self.is_free_practice() || old.is_none_or(|old| old == cell) {
            return true;
        }
        self.simulation.skip(self.active);
        let is_played = self.simulation.interpose(self.active, Move::Paint(pos, cell));
        self.simulation.skip(self.active);
        is_played
    }

    /// In the rule set's own unit: blobs, or rows.
    pub fn drop_garbage(&mut self, count: u32) {
        if self.is_free_practice() {
            self.simulation.interpose(self.active, Move::Incoming(count));
        }
    }

    /// The board as it stands, as a puzzle of its next `pieces`.
    pub fn as_puzzle(&self, pieces: usize) -> Option<Level> {
        let state = &self.slot().session.record()?.state;
        let queue = (state.next..).take(pieces).map_while(|number| state.step(number)).collect();
        let mut level = self.level.at_position(self.active, state);
        (level.title, level.hint, level.seed) = Default::default();
        level.boards[0].queue = queue;
        level.legend = state.content().legend(level.boards[0].mod_cells().into_iter());
        Some(level)
    }

    pub fn shape(&self) -> Option<&Practice> {
        self.aids.shape.as_ref().or(self.level.practice.as_ref())
    }

    pub fn set_shape(&mut self, shape: Practice) {
        (self.aids.shape, self.aids.ghost) = (Some(shape), None);
    }

    /// The shape over the board as it last came to rest.
    pub fn ghost(&self) -> Option<&Ghost> {
        self.aids.ghost.as_ref().map(|(.., ghost)| ghost).filter(|ghost| !ghost.squares.is_empty())
    }

    /// `None` unless a piece is in hand.
    pub fn outlook(&self) -> Option<&Outlook> {
        self.aids.forecaster.outlook()
    }

    pub(super) fn tend_aids(&mut self) {
        let slot = &self.simulation.slots[self.active];
        let at_rest = slot.board_loop.as_ref().filter(|it| self.level.is_practice() && it.is_steering());
        let Some((board_loop, record)) = at_rest.zip(slot.session.record()) else {
            return self.aids.forecaster.forget();
        };
        let aim = board_loop.piece.as_ref().map(|piece| piece.as_move());
        self.aids.forecaster.follow(slot.session.config(), record, aim);
        let (turn, grid) = (record.state.turn, &record.state.grid);
        if self.aids.ghost.as_ref().is_none_or(|(known, cells, _)| (*known, cells) != (turn, grid)) {
            self.aids.ghost = self.shape().map(|shape| (turn, grid.clone(), Ghost::over(shape, record)));
        }
    }
}
