//! The finesse trainer's panel: how the session goes, and the keys that a piece with a fault needed.

use egui::{Painter, Response, Ui};

use super::{ModeContext, ModeUi, View};
use crate::play::LiveGame;
use crate::play::modes::{Practice, Puzzle, Trainer};
use crate::play::realtime::{Button, FinesseFault, KeyTally, Press};
use crate::ui::device::Device;
use crate::ui::input::bindings::{Action, Player};
use crate::ui::paint::{Backdrop, Field};
use crate::ui::play::cards::Card;
use crate::ui::play::input::KeyHints;
use crate::ui::play::{Request, mark, panels};
use crate::ui::widgets::key_bar::{self, Hint};
use crate::ui::{theme, widgets};

impl ModeUi for Trainer {
    fn ending_card(&self, view: &View<'_>) -> Option<Card> {
        Puzzle.ending_card(view)
    }

    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint> {
        let mut all = hints.steering_keys(Player::Main);
        all.push(hints.action(Action::Undo, t!("Undo")));
        all.push(hints.action(Action::Restart, t!("Restart")));
        all.push(KeyHints::back());
        all
    }

    fn left_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        panels::cut_short_card(ui, context.game);
        context.actions_card(ui);
        let game = &*context.game;
        let is_free = Practice::is_free(game);
        if !is_free {
            panels::goal_card(ui, game);
        }
        widgets::card(ui, t!("Finesse"), |ui| {
            if is_free {
                panels::level_notes(ui, game);
            }
            for (name, value) in game.slot().key_tally.iter().flat_map(session_figures) {
                widgets::value_row(ui, name, &value, theme::TEXT);
            }
        });
        let fault = Self::fault_to_mend(game)?;
        widgets::error_card(ui, |ui| {
            widgets::bold(ui, t!("Once more"), 18.0, theme::WARN);
            ui.label(fault_words(fault));
            let hints = KeyHints { game, steering: context.steering };
            for (button, effect) in steps(fault) {
                if Device::of(ui.ctx()).is_touch() {
                    ui.label(effect);
                } else {
                    key_bar::hint(ui, &hints.buttons(Player::Main, &[button], effect).0, effect);
                }
            }
        });
        None
    }

    fn summary(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        let game = &*context.game;
        panels::goal_lines(ui, game);
        let figures = session_figures(game.slot().key_tally.as_ref()?);
        widgets::note(ui, figures.map(|(name, value)| format!("{name} {value}")).join("   "), theme::TEXT);
        match Self::fault_to_mend(game) {
            Some(fault) => {
                let effects: Vec<&str> = steps(fault).map(|(_, effect)| effect).collect();
                ui.colored_label(theme::WARN, format!("{} {}", fault_words(fault), effects.join(" · ")));
            }
            None => panels::level_notes(ui, game),
        }
        None
    }

    fn shows_points(&self) -> bool {
        false
    }

    /// Outlines the place of the piece that is being tried again.
    fn paint_marks(&self, painter: &Painter, field: &Field, game: &LiveGame) {
        let steering = game.slot().board_loop.as_ref().filter(|board_loop| board_loop.is_steering());
        if let Some((board_loop, fault)) = steering.zip(Self::fault_to_mend(game)) {
            mark(painter, field, &board_loop.state, fault.played);
        }
    }

    fn backdrop(&self, _: &LiveGame) -> Backdrop {
        Backdrop::Practice
    }

    /// Finesse is about keys, so the pointer steers no piece here. It still aims a mod's action.
    fn take_pointer(&mut self, _: &Field, _: &Response, game: &mut LiveGame) -> bool {
        game.slot().aimed().is_none()
    }
}

fn session_figures(tally: &KeyTally) -> [(&'static str, String); 3] {
    [
        (t!("With no fault"), format!("{} / {}", tally.clean_pieces, tally.judged_pieces)),
        (t!("In a row"), tally.streak.to_string()),
        (t!("Most in a row"), tally.best_streak.to_string()),
    ]
}

fn fault_words(fault: &FinesseFault) -> String {
    t!(
        "Moves and turns: you used %{used}, and it needs %{needed}.",
        used = fault.finesse.presses,
        needed = fault.finesse.shortest.len()
    )
}

/// Each button of the shortest way, down to the drop, with what to do with it.
fn steps(fault: &FinesseFault) -> impl Iterator<Item = (Button, &'static str)> {
    let step = |&press: &Press| match press {
        Press::Slide(Button::Left) => (Button::Left, t!("Slide left to the wall (DAS)")),
        Press::Slide(button) => (button, t!("Slide right to the wall (DAS)")),
        Press::Tap(Button::Left) => (Button::Left, t!("Tap left")),
        Press::Tap(Button::Right) => (Button::Right, t!("Tap right")),
        Press::Tap(Button::Clockwise) => (Button::Clockwise, t!("Turn right")),
        Press::Tap(button) => (button, t!("Turn left")),
    };
    fault.finesse.shortest.iter().map(step).chain([(Button::Drop, t!("Drop"))])
}
