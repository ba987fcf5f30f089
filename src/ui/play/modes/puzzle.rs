//! A puzzle's result card and keys.

use super::{ModeUi, View};
use crate::play::modes::{ModeRules, Puzzle};
use crate::play::{Command, Credit, Outcome};
use crate::rules::{Loss, Status};
use crate::ui::input::bindings::Action;
use crate::ui::play::Request;
use crate::ui::play::cards::{Card, results};
use crate::ui::play::input::KeyHints;
use crate::ui::theme;
use crate::ui::widgets::key_bar::Hint;

impl ModeUi for Puzzle {
    fn ending_card(&self, view: &View<'_>) -> Option<Card> {
        let outcome = view.outcome?;
        Some(match outcome.status {
            _ if outcome.credit == Credit::Shown => solution_card(view),
            Status::Lost(loss) => lost_card(loss, outcome, view),
            _ => solved_card(outcome, view),
        })
    }

    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint> {
        hints.solo([
            hints.action(Action::Undo, t!("Undo")),
            hints.action(Action::Redo, t!("Redo")),
            hints.action(Action::Hint, t!("Hint")),
        ])
    }

    fn offers_share_link(&self) -> bool {
        true
    }
}

fn solution_card(view: &View<'_>) -> Card {
    Card {
        title: t!("That is how").into(),
        color: theme::ACCENT,
        text: t!("Play it yourself to solve the level.").into(),
        buttons: vec![
            (Request::Game(Command::Restart), t!("Try it")),
            (Request::Game(Command::ShowSolution), t!("Again")),
            view.way_back(),
        ],
        ..Card::default()
    }
}

fn lost_card(loss: Loss, outcome: &Outcome, view: &View<'_>) -> Card {
    let mut buttons = Vec::new();
    if view.game.slot().session.can_undo() {
        buttons.push((Request::Game(Command::Undo), t!("Undo")));
    }
    buttons.push((Request::Game(Command::Restart), t!("Retry")));
    if Puzzle.keeps_replay(view.game) {
        buttons.extend(results::replay_buttons(outcome));
    }
    results::add_last_buttons(&mut buttons, false, view);
    let cause = if outcome.near_miss.is_some() { "" } else { results::loss_cause(loss) };
    Card {
        title: results::loss_title(loss, view).into(),
        color: theme::WARN,
        lead: results::near_miss(outcome),
        text: results::closing_words(cause, "", view),
        buttons,
        ..Card::default()
    }
}

fn solved_card(outcome: &Outcome, view: &View<'_>) -> Card {
    let game = view.game;
    let mut buttons = Vec::new();
    if view.has_next_level {
        buttons.push((Request::NextLevel, t!("Next level")));
    }
    buttons.push((Request::Game(Command::Restart), t!("Retry")));
    if game.place().day().is_some() && outcome.achieved.solved {
        buttons.push((Request::CopyResult, t!("Copy result")));
    }
    if outcome.replay.is_some() && Puzzle.keeps_replay(game) {
        buttons.push((Request::Replay, t!("Replay")));
    }
    results::add_last_buttons(&mut buttons, !view.has_next_level, view);
    let remark = if game.is_play_test && outcome.credit.counts_as_win() {
        t!("Recorded as the level's solution.")
    } else {
        results::credit_remark(outcome)
    };
    Card {
        title: t!("Solved!").into(),
        color: theme::GOOD,
        text: results::closing_words("", remark, view),
        figures: results::score_figures(outcome, view),
        buttons,
        ..Card::default()
    }
}
