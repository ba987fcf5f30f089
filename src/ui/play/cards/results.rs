//! The words, figures and buttons from which each mode builds its result card.

use super::Figure;
use crate::play::{Credit, Outcome};
use crate::rules::{Loss, State, Status};
use crate::text::language::tr;
use crate::text::words::{clock, grouped, hundredths};
use crate::ui::play::Request;
use crate::ui::play::modes::View;

/// A card's title for a game that was lost in this way.
pub fn loss_title(loss: Loss, view: &View<'_>) -> &'static str {
    match loss {
        Loss::OutOfPieces if view.last_state().is_some_and(State::has_other_moves) => t!("Out of moves"),
        Loss::OutOfPieces => t!("Out of pieces"),
        Loss::OutOfTime => t!("Time!"),
        Loss::ByMod => t!("Lost"),
        Loss::ToppedOut => t!("No room left"),
        Loss::BlockedOut => t!("Block out"),
        Loss::LockedOut => t!("Lock out"),
        Loss::PushedOut => t!("Top out"),
    }
}

/// A sentence on why a game was lost.
pub fn loss_cause(loss: Loss) -> &'static str {
    match loss {
        Loss::OutOfPieces => t!("The goal was not met."),
        Loss::OutOfTime => t!("The time is up."),
        Loss::ByMod => t!("A mod has ended the game."),
        Loss::ToppedOut => t!("The marked cell is filled."),
        Loss::BlockedOut => t!("The next piece has no room to come in."),
        Loss::LockedOut => t!("A piece locked above the board."),
        Loss::PushedOut => t!("Garbage pushed the stack off the board."),
    }
}

/// How near the game came to its goal, or nothing.
pub fn near_miss(outcome: &Outcome) -> String {
    outcome.near_miss.map(|near_miss| near_miss.to_string()).unwrap_or_default()
}

/// A sentence on why the game counts for less than usual, or nothing.
pub fn credit_remark(outcome: &Outcome) -> &'static str {
    match outcome.credit {
        Credit::Shown => t!("Played with the coach, so it is not recorded."),
        Credit::Altered => t!("The mods were changed, so it is not recorded."),
        Credit::WinOnly => t!("A score under added mods is not recorded."),
        Credit::Full if outcome.achieved.hinted => t!("Solved with a hint"),
        Credit::Full => "",
    }
}

/// A card's text: why the game ended, and then the `remark`. A mod's own last words stand in for `cause`.
pub fn closing_words(cause: &str, remark: &str, view: &View<'_>) -> String {
    let last_words = view.last_state().and_then(|state| state.agenda.last_words.as_deref());
    let cause = match last_words {
        Some(words) => tr(words),
        None => cause,
    };
    format!("{cause}\n{remark}").trim().to_owned()
}

/// A figure beside the player's best, which is 0 while there is none. `achieved` is what counts of `value`.
fn compared(name: &'static str, [value, achieved, best]: [i64; 3], written: fn(i64) -> String) -> Figure {
    Figure {
        name,
        value: written(value),
        best: if best > 0 { Some(written(best)) } else { None },
        is_new_best: achieved > best.max(0),
    }
}

/// The rows that every result has: the score, the lines or the longest chain, and the boards of a run.
pub fn score_figures(outcome: &Outcome, view: &View<'_>) -> Vec<Figure> {
    let Outcome { figures, achieved, to_beat, .. } = outcome;
    let mut rows = vec![compared(t!("Score"), [figures.score, achieved.score, to_beat.score], grouped)];
    let Some(state) = view.last_state() else { return rows };
    if state.settings().rules.facts().attack_rules.is_rows {
        rows.push(Figure::plain(t!("Lines"), grouped(figures.lines as i64)));
    } else {
        let chains = [figures.chain, achieved.chain, to_beat.chain].map(|links| links as i64);
        rows.push(compared(t!("Longest chain"), chains, grouped));
    }
    if state.content().is_run {
        let boards = state.agenda.boards_done + usize::from(outcome.status == Status::Won);
        rows.push(Figure::plain(t!("Boards cleared"), grouped(boards as i64)));
    }
    rows
}

pub fn time_figure(outcome: &Outcome) -> Figure {
    let best = outcome.to_beat.frames;
    Figure {
        name: t!("Time"),
        value: clock(outcome.figures.frames),
        best: best.map(clock),
        is_new_best: outcome.achieved.frames.is_some_and(|frames| best.is_none_or(|best| frames < best)),
    }
}

pub fn pace_figure(outcome: &Outcome, view: &View<'_>) -> Figure {
    let has_no_pieces = view.last_state().is_some_and(|state| state.content().deals_no_pieces);
    let name = if has_no_pieces { t!("Moves a second") } else { t!("Pieces a second") };
    let paces = [outcome.figures.pace(), outcome.achieved.pace, outcome.to_beat.pace];
    compared(name, paces.map(i64::from), hundredths)
}

pub fn attack_figure(outcome: &Outcome) -> Figure {
    let attacks = [outcome.figures.attack(), outcome.achieved.attack, outcome.to_beat.attack];
    compared(t!("Attack a minute"), attacks.map(i64::from), hundredths)
}

/// The buttons that watch and review the game, if it has a replay.
pub fn replay_buttons(outcome: &Outcome) -> Vec<(Request, &'static str)> {
    match outcome.replay {
        Some(_) => vec![(Request::Replay, t!("Replay")), (Request::Review, t!("Review"))],
        None => Vec::new(),
    }
}

/// Adds Share and the way back. If the player `is_done` with the level, the way back comes first.
pub fn add_last_buttons(buttons: &mut Vec<(Request, &'static str)>, is_done: bool, view: &View<'_>) {
    buttons.push((Request::Share, t!("Share")));
    buttons.insert(if is_done { 0 } else { buttons.len() }, view.way_back());
}
