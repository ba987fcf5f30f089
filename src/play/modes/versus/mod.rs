//! A match: two boards that attack each other, round after round.

mod series;

use std::sync::Arc;

pub use self::series::Series;
use super::{BoardEnding, Endless, ModeRules};
use crate::mods::game::seed_for;
use crate::play::live_game::LiveGame;
use crate::play::realtime::Stage;
use crate::play::results::{Credit, Figures, MatchRecord, NearMiss, Outcome, Records};
use crate::rules::level::MatchSettings;
use crate::rules::{Loss, Status};
use crate::store::Activity;
use crate::text::Problem;

/// The frames from the end of one round to the start of the next.
const FRAMES_BETWEEN_ROUNDS: u32 = 170;

/// The mode of a level that two sides play against each other.
pub struct Versus {
    series: Series,
    /// The player's record on this level, once it has been looked up.
    record: Option<MatchRecord>,
}

impl Versus {
    pub(super) fn new(game: &LiveGame) -> Self {
        Self { series: Series::new(&game.level, game.seed().to_owned()), record: None }
    }

    /// The sides that people play, as opposed to the CPU.
    pub fn players(game: &LiveGame) -> Vec<usize> {
        game.level.players()
    }

    /// The side of the only person who plays, if there is just one.
    pub fn lone_player(game: &LiveGame) -> Option<usize> {
        game.level.lone_player()
    }

    /// Whether a round has just ended, and its ending is still being shown.
    pub fn is_between_rounds(game: &LiveGame) -> bool {
        matches!(game.simulation.stage(), Some(Stage::Over { frames, .. }) if frames <= FRAMES_BETWEEN_ROUNDS)
    }

    /// The rounds that each side has won.
    pub fn wins(&self, game: &LiveGame) -> [usize; 2] {
        self.series.wins(&game.simulation)
    }

    /// The matches that the player has won and lost here, if this one is on the level's own terms.
    pub fn record(&self, game: &LiveGame) -> Option<MatchRecord> {
        self.record.filter(|_| Self::has_own_opponents(game) && self.has_one_player(game))
    }

    fn has_own_opponents(game: &LiveGame) -> bool {
        game.level.contest == game.file.level.contest
    }

    fn look_up_record(&mut self, game: &LiveGame, records: &Records) {
        let history = records.history.read().unwrap_or_default().entries;
        self.record = Some(MatchRecord::of(&history, &game.file, &records.progress));
    }

    /// Starts the match again between other players.
    pub fn set_contest(&mut self, contest: MatchSettings, game: &mut LiveGame, records: &mut Records) {
        Arc::make_mut(&mut game.level).contest = contest;
        self.restart(game, records);
    }

    fn champion(&self, game: &LiveGame) -> Option<usize> {
        self.series.champion(&game.simulation)
    }
}

impl ModeRules for Versus {
    /// A match is lost only by a lone player. With two players or none, somebody has won it.
    fn status(&self, game: &LiveGame, _: BoardEnding) -> Option<Status> {
        let champion = self.champion(game)?;
        let is_lost = Self::lone_player(game).is_some_and(|side| side != champion);
        Some(if is_lost { Status::Lost(Loss::ToppedOut) } else { Status::Won })
    }

    fn activity(&self, _: &LiveGame) -> Option<Activity> {
        Some(Activity::Versus)
    }

    fn result_label(&self, game: &LiveGame, _: &Outcome) -> String {
        let [left, right] = self.wins(game);
        format!("{left}-{right}")
    }

    fn counts_for_bests(&self, game: &LiveGame, _: Status) -> bool {
        self.has_one_player(game)
    }

    fn has_one_player(&self, game: &LiveGame) -> bool {
        Self::lone_player(game).is_some()
    }

    fn credit(&self, game: &LiveGame, records: &Records) -> Credit {
        if Self::has_own_opponents(game) { game.credit(&records.store) } else { Credit::Altered }
    }

    fn main_board(&self, game: &LiveGame) -> usize {
        Self::lone_player(game).or(self.champion(game)).unwrap_or(0)
    }

    fn figures(&self, game: &LiveGame) -> Figures {
        self.series.figures(&game.simulation, self.main_board(game))
    }

    fn near_miss(&self, _: &LiveGame) -> Option<NearMiss> {
        None
    }

    fn replay_text(&self, game: &LiveGame) -> Option<Result<String, Problem>> {
        Some(self.series.replay_text(&game.simulation))
    }

    fn has_game_to_lose(&self, game: &LiveGame) -> bool {
        game.attempt.outcome.is_none() && !game.simulation.is_at_start()
    }

    fn is_long_game(&self, game: &LiveGame) -> bool {
        game.attempt.outcome.is_none() && (self.series.round_number() > 1 || Endless::has_many_pieces(game))
    }

    /// A match that is under way takes up new looks in its next round.
    fn can_change_looks(&self, game: &LiveGame) -> bool {
        game.simulation.is_at_start()
    }

    fn advance(&mut self, _: f64, game: &mut LiveGame, records: &mut Records) {
        if self.record.is_none() {
            self.look_up_record(game, records);
        }
        let is_round_done = game.simulation.is_over() && !Self::is_between_rounds(game);
        if is_round_done && self.champion(game).is_none() {
            game.renew_saved_data(records);
            let scripts = game.scripts();
            self.series.go_on(&mut game.simulation, &game.level, &scripts);
        }
    }

    fn on_ending(&mut self, _: &Outcome, game: &mut LiveGame, records: &mut Records) {
        self.look_up_record(game, records);
    }

    fn restart(&mut self, game: &mut LiveGame, records: &mut Records) {
        game.restart_with_seed(&seed_for(&game.level), records);
        *self = Self { record: self.record, ..Self::new(game) };
    }

    /// Garbage that has been sent cannot be scored again, so the match starts over on the same pieces.
    fn apply_mods(&mut self, game: &mut LiveGame) {
        self.series = Series::new(&game.level, self.series.seed().to_owned());
        game.simulation = self.series.deal(&game.level, &game.scripts());
    }
}
