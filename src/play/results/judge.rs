//! Decides how a game has ended, and saves that, as soon as its last turn is resolved. Animation only shows it.

use super::outcome::{Credit, Figures, MIN_PIECES_FOR_RATES, Outcome};
use super::records::{Records, UnsavedReplay};
use super::splits::Splits;
use crate::play::live_game::LiveGame;
use crate::play::modes::ModeRules;
use crate::play::realtime::PlayerSlot;
use crate::rules::{Status, write_moves};
use crate::store::{Activity, Best, HistoryEntry};
use crate::text::Problem;
use crate::text::words::{Named, clip};

/// One try at a level, from its start to its ending or to a restart.
#[derive(Default)]
pub(in crate::play) struct Attempt {
    /// The player's bests when the attempt began.
    pub to_beat: Best,
    /// Whether the solution or a move of the coach has been shown.
    pub was_shown: bool,
    /// How the attempt has ended. An undo or a change of mods can take that back.
    pub outcome: Option<Outcome>,
    /// What `outcome` was judged from. While this stays the same, there is nothing new to judge.
    judged: Option<Standings>,
}

impl Attempt {
    pub fn new(to_beat: Best) -> Self {
        Self { to_beat, ..Self::default() }
    }

    /// Has the game judged again, even if its endings and scores turn out the same.
    pub fn forget_standings(&mut self) {
        self.judged = None;
    }
}

#[derive(PartialEq)]
struct Standings {
    /// The ending of the whole game. At a time limit, both boards of a match end before it has a winner.
    status: Option<Status>,
    /// Each board's ending and score.
    boards: Vec<(Option<Status>, i64)>,
}

fn score_of(slot: &PlayerSlot) -> i64 {
    slot.session.record().map_or(0, |record| record.state.score)
}

/// The board with the highest score, or the first of several.
pub(in crate::play) fn highest_scoring_board(game: &LiveGame) -> usize {
    let slots = &game.simulation.slots;
    (0..slots.len()).rev().max_by_key(|&board| score_of(&slots[board])).unwrap_or(0)
}

/// The text of a replay of a game that has a single round.
pub(in crate::play) fn solo_replay(game: &LiveGame) -> Result<String, Problem> {
    game.simulation.replay_text(game.simulation.round_record().into_iter().collect())
}

/// Brings the attempt's outcome up to date, and records it if it is new.
pub(in crate::play) fn judge(mode: &mut dyn ModeRules, game: &mut LiveGame, records: &mut Records) {
    if game.is_resolving() {
        return;
    }
    let status = mode.status(game, PlayerSlot::ending);
    let boards =
        game.simulation.slots.iter().map(|slot| (slot.ending().or(status), score_of(slot))).collect();
    let standings = Some(Standings { status, boards });
    if game.attempt.judged == standings {
        return;
    }
    game.attempt.judged = standings;
    if game.is_play_test && game.level.mode().has_fixed_queue() {
        note_solutions(game, records);
    }

    let had_ended = game.attempt.outcome.take().is_some();
    let Some(status) = status else { return };
    let outcome = outcome_of(status, mode, game, records);
    game.attempt.outcome = Some(outcome.clone());
    record_best(outcome.achieved, game, records);
    // A finished game that is only scored again, under changed mods, is not another game.
    if !had_ended {
        record_game(&outcome, mode, game, records);
        mode.on_ending(&outcome, game, records);
    }
}

/// Keeps the score of a game that is given up before its end.
pub(in crate::play) fn record_unfinished(mode: &dyn ModeRules, game: &mut LiveGame, records: &mut Records) {
    if game.attempt.outcome.is_none() {
        let achieved = achievement(Status::Playing, mode.credit(game, records), mode, game, records);
        record_best(achieved, game, records);
    }
}

/// Adds `achieved` to the player's bests for the game's level.
pub(in crate::play) fn record_best(achieved: Best, game: &mut LiveGame, records: &mut Records) {
    if achieved != Best::default() && !game.is_play_test {
        game.report(records.progress.record(&game.file, achieved));
    }
}

fn outcome_of(status: Status, mode: &dyn ModeRules, game: &mut LiveGame, records: &Records) -> Outcome {
    let credit = mode.credit(game, records);
    let achieved = achievement(status, credit, mode, game, records);
    Outcome {
        status,
        figures: mode.figures(game),
        credit,
        to_beat: game.attempt.to_beat,
        achieved,
        is_new_best: mode.is_new_best(game, achieved),
        near_miss: mode.near_miss(game),
        replay: replay_of(mode, game),
    }
}

/// What a game puts toward the player's bests. Its `status` is `Playing` if it is given up.
fn achievement(
    status: Status,
    credit: Credit,
    mode: &dyn ModeRules,
    game: &LiveGame,
    records: &Records,
) -> Best {
    let mut best = Best::default();
    if game.is_play_test || mode.activity(game).is_none() || !mode.counts_for_bests(game, status) {
        return best;
    }
    let is_won = status == Status::Won;
    best.solved = is_won && credit.counts_as_win();
    best.hinted = best.solved && (game.was_hinted || records.has_seen_answer(&game.file));

    // An added mod can pay anything, and a chain at the opening is not the player's work.
    let figures = mode.figures(game);
    if credit != Credit::Full || figures.pieces == 0 {
        return best;
    }
    best.score = figures.score;
    best.chain = figures.chain;
    if game.is_untimed() {
        return best;
    }
    if is_won {
        best.frames = Some(figures.frames);
    }
    if status != Status::Playing && figures.pieces >= MIN_PIECES_FOR_RATES {
        best.pace = figures.pace();
        best.attack = figures.attack();
    }
    best
}

/// The text of the game's replay. A play-test, a shown solution and a game in which a mod failed have none.
fn replay_of(mode: &dyn ModeRules, game: &mut LiveGame) -> Option<String> {
    let is_shown_solution = game.simulation.slots.iter().any(PlayerSlot::is_replayed);
    if game.is_play_test || game.is_flawed() || is_shown_solution {
        return None;
    }
    let text = mode.replay_text(game)?;
    game.report(text)
}

/// Saves a finished game's replay, and its line of the history.
fn record_game(outcome: &Outcome, mode: &dyn ModeRules, game: &mut LiveGame, records: &mut Records) {
    let Some(activity) = mode.activity(game).filter(|_| !game.is_play_test) else { return };
    let title = format!("{} ({})", clip(game.level.name(), 40), mode.result_label(game, outcome));
    let replay =
        outcome.replay.clone().filter(|_| mode.keeps_replay(game)).map(|text| UnsavedReplay { title, text });
    let entry = history_entry(activity, outcome, mode, game, records);
    game.report(records.add_game(entry, replay));
}

fn history_entry(
    activity: Activity,
    outcome: &Outcome,
    mode: &dyn ModeRules,
    game: &LiveGame,
    records: &Records,
) -> HistoryEntry {
    let Figures { score, chain, chains, links, lines, pieces, sent, frames, keys } = outcome.figures;
    let record = game.simulation.slots[mode.main_board(game)].session.record();
    let splits = record.filter(|_| activity == Activity::Race).and_then(Splits::of);
    let level = game.running_level();
    let title = clip(game.level.name(), 80);
    let level_key = records.progress.key(&game.file);
    HistoryEntry {
        counts: level_key.is_some() && mode.has_one_player(game) && outcome.credit == Credit::Full,
        level: level_key.unwrap_or_else(|| title.clone()),
        title,
        rules: level.rules_of(level.sides()[mode.main_board(game)]).name().into(),
        won: outcome.is_won(),
        best_chain: chain,
        score,
        chains,
        links,
        lines,
        pieces,
        sent,
        frames,
        keys: keys.map(|keys| keys.presses),
        finesse_faults: keys.map(|keys| keys.faults),
        splits: splits.unwrap_or_default().to_text(),
        ..HistoryEntry::now(activity)
    }
}

/// Gives the editor's draft the solution of each board that a play-test has won fairly.
fn note_solutions(game: &mut LiveGame, records: &Records) {
    if !game.credit(&records.store).counts_as_win() {
        return;
    }
    for (board, slot) in game.simulation.slots.iter().enumerate() {
        if let Some(record) = slot.session.record()
            && record.state.status == Status::Won
        {
            let moves = write_moves(&record.line(), record.state.settings());
            game.amendments.push(Box::new(move |level| level.boards[board].solution = moves));
        }
    }
}
