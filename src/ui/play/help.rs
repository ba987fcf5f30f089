//! Hints and the coach, in words beside the board and as marks on it.

use egui::{Color32, Painter, Ui};

use super::Play;
use crate::play::{Clue, Command, Trigger};
use crate::rules::{Move, Pos, State};
use crate::text::language::tr;
use crate::text::words::counted;
use crate::ui::paint::{Blob, Field, blobs};
use crate::ui::{stage, theme, widgets};

fn idea(quiet_moves: usize, trigger: Trigger) -> String {
    let when = match quiet_moves {
        0 => t!("This move sets it off.").into(),
        _ => t!("Build first: play %{count} with nothing cleared.", count = counted(quiet_moves, "move")),
    };
    let what = match trigger {
        Trigger::Color(color) => t!("The first to pop is %{color}.", color = tr(color.name())),
        Trigger::Rows { count, is_spin: true } => {
            t!("A spin then clears %{count}.", count = counted(count, "line"))
        }
        Trigger::Rows { count, .. } => t!("The first clear is of %{count}.", count = counted(count, "line")),
        Trigger::Other if quiet_moves == 0 => String::new(),
        Trigger::Other => return t!("Think of where each piece must end up.").into(),
    };
    format!("{when} {what}")
}

fn instruction(played: Move) -> &'static str {
    match (played.finesse().hold, played.finesse().spin.is_some()) {
        (false, false) => t!("Put it in the marked place."),
        (false, true) => t!("Turn it into the marked place."),
        (true, false) => t!("Swap with the hold, then put it in the marked place."),
        (true, true) => t!("Swap with the hold, then turn it into the marked place."),
    }
}

fn words(clue: Clue) -> (String, Color32) {
    match clue {
        Clue::Searching => (t!("Searching…").into(), theme::DIM),
        Clue::Idea { quiet_moves, trigger } => (idea(quiet_moves, trigger), theme::GOOD),
        Clue::Column(x) | Clue::Aim(x) => {
            (t!("Some of the next piece goes in column %{number}.", number = x + 1), theme::GOOD)
        }
        Clue::Move(played) => (instruction(played).into(), theme::GOOD),
        Clue::Undo(moves) => {
            (t!("No solution from here; undo %{count}.", count = counted(moves, "move")), theme::WARN)
        }
        Clue::Unsolvable => (t!("This puzzle has no solution.").into(), theme::BAD),
        Clue::Failed(cause) => (cause, theme::BAD),
    }
}

impl Play {
    pub(super) fn help_card(&self, ui: &mut Ui) -> Option<Command> {
        if !self.game.offers_help() {
            return None;
        }
        let clue = self.game.clue().map(|(_, clue)| clue);
        let hint = match clue {
            Some(Clue::Idea { .. }) => t!("Which column?"),
            Some(Clue::Column(_) | Clue::Aim(_)) => t!("Which move?"),
            _ => t!("Hint"),
        };
        widgets::card(ui, t!("Stuck?"), |ui| {
            let buttons = ui.horizontal_wrapped(|ui| {
                let offers = [(hint, Command::Hint), (t!("Show solution"), Command::ShowSolution)];
                offers
                    .into_iter()
                    .filter(|(name, _)| ui.button(*name).clicked())
                    .fold(None, |_, it| Some(it.1))
            });
            if let Some((words, color)) =
                clue.map(|clue| self.aside_words(&clue).unwrap_or_else(|| words(clue)))
            {
                ui.colored_label(color, words);
            }
            buttons.inner
        })
    }

    pub(super) fn coach_card(&mut self, ui: &mut Ui) -> Option<Command> {
        if !self.game.offers_coach() {
            return None;
        }
        widgets::card(ui, t!("Coach"), |ui| {
            let is_toggled = ui.checkbox(&mut self.game.is_coached(), t!("Show the CPU's move")).changed();
            match self.game.advice().len() {
                0 => self.practice.candidate = 0,
                1 => {}
                count => drop(ui.horizontal(|ui| {
                    for (rank, name) in [t!("1st"), t!("2nd"), t!("3rd")].into_iter().enumerate().take(count)
                    {
                        ui.selectable_value(&mut self.practice.candidate, rank, name);
                    }
                })),
            }
            if self.advice().is_some_and(|played| played.finesse().hold) {
                ui.colored_label(theme::ACCENT, t!("Swap with the hold first."));
            }
            if let Some((words, color)) =
                self.advice().and_then(|played| self.aside_words(&Clue::Move(played)))
            {
                ui.colored_label(color, words);
            }
            if self.game.was_shown() {
                widgets::note(ui, t!("A coached game sets no best score."), theme::DIM);
            }
            is_toggled.then_some(Command::Coach)
        })
    }

    fn advice(&self) -> Option<Move> {
        self.game.advice().get(self.practice.candidate).copied()
    }

    /// Marks where the hint or the coach says that the piece goes.
    pub(super) fn paint_help(&self, painter: &Painter, board: usize, field: &Field) {
        let board_loop = self.game.simulation.slots[board].board_loop.as_ref();
        let Some(state) = board_loop
            .filter(|it| it.is_steering() || it.is_empty_handed())
            .map(|board_loop| &board_loop.state)
        else {
            return;
        };
        let advice = self.advice().map(|played| (self.game.active, Clue::Move(played)));
        match self.game.clue().or(advice).filter(|(about, _)| *about == board) {
            Some((_, Clue::Move(played))) => mark(painter, field, state, played),
            Some((_, Clue::Column(x) | Clue::Aim(x))) => {
                let column = field.square(Pos::new(x, 0)).with_min_y(field.rect.top());
                let fill = theme::ACCENT.gamma_multiply(0.16);
                painter.rect(column, 0.2 * field.cell, fill, (2.0, theme::ACCENT), egui::StrokeKind::Inside);
            }
            _ => {}
        }
    }
}

/// Outlines where a move would land.
pub fn mark(painter: &Painter, field: &Field, state: &State, played: Move) {
    if let Move::Act { action, target, .. } = played
        && let Some(rect) =
            state.content().action(action).and_then(|kind| stage::cursor::covered(field, kind, target))
    {
        let fill = theme::ACCENT.gamma_multiply(0.25);
        painter.rect(rect, 0.2 * field.cell, fill, (3.0, theme::ACCENT), egui::StrokeKind::Outside);
    }
    for fall in state.landing(played).unwrap_or_default() {
        blobs(painter, &[Blob::of(state.content(), fall.cell, field.center(fall.to), 0.6 * field.cell)]);
        field.outline(painter, fall.to, theme::ACCENT);
    }
}
