//! Hints, and the solution played out, for a player who is stuck.

use egui::{Button, Context, Painter, Ui};

use super::{Command, Play};
use crate::game::GameConfig;
use crate::puzzle::{Advice, Hint};
use crate::realtime::PlayerSlot;
use crate::rules::{Move, State, Status};
use crate::search::Line;
use crate::ui::paint::{Blob, Field, blobs};
use crate::ui::{theme, widgets};
use crate::words::counted;

/// A question about one position, which lapses when the position changes.
pub struct Help {
    board: usize,
    position: (GameConfig, Line),
    /// Whether the whole solution is to be played, rather than one move marked.
    is_whole: bool,
    search: Option<Hint>,
    answer: Option<Result<Advice, String>>,
}

fn position(slot: &PlayerSlot) -> Option<(GameConfig, Line)> {
    Some((slot.session.config().clone(), slot.session.record()?.moves()))
}

fn instruction(line: &Line) -> String {
    let finesse = line.first().map(|played| played.finesse()).unwrap_or_default();
    let words = match (finesse.hold, finesse.spin.is_some()) {
        (false, false) => t!("Put it in the marked place."),
        (false, true) => t!("Turn it into the marked place."),
        (true, false) => t!("Swap with the hold, then put it in the marked place."),
        (true, true) => t!("Swap with the hold, then turn it into the marked place."),
    };
    words.into()
}

impl Play {
    pub(super) fn offers_help(&self) -> bool {
        self.is_puzzle() && !self.level.goals.is_empty()
    }

    pub(super) fn ask_for_help(&mut self, is_whole: bool) {
        self.was_hinted = true;
        let is_won = self.slot().session.record().is_some_and(|record| record.state.status == Status::Won);
        self.help = position(self.slot()).filter(|_| is_whole || !is_won).map(|position| {
            let played = if is_whole { Line::new() } else { position.1.clone() };
            let search = Some(Hint::start(position.0.clone(), played));
            Help { board: self.active, position, is_whole, search, answer: None }
        });
    }

    pub(super) fn tend_help(&mut self, ctx: &Context) {
        self.help
            .take_if(|help| position(&self.simulation.slots[help.board]).as_ref() != Some(&help.position));
        let Some(help) = &mut self.help else { return };
        let Some(search) = &mut help.search else { return };
        help.answer = search.poll().map_err(|failure| failure.to_string()).transpose();
        help.search.take_if(|_| help.answer.is_some());
        ctx.request_repaint_after_secs(0.05);
        if let (true, Some(Ok(Advice::Way { line, .. }))) = (help.is_whole, &help.answer) {
            self.simulation.show(help.board, line.clone());
            (self.help, self.was_shown) = (None, true);
        }
    }

    pub(super) fn help_card(&self, ui: &mut Ui) -> Option<Command> {
        if !self.offers_help() {
            return None;
        }
        widgets::card(ui, t!("Stuck?"), |ui| {
            let buttons = ui.horizontal_wrapped(|ui| {
                let offers = [(t!("Hint"), Command::Hint), (t!("Show solution"), Command::ShowSolution)];
                offers
                    .into_iter()
                    .filter(|(name, _)| ui.add(Button::new(*name)).clicked())
                    .fold(None, |_, (_, command)| Some(command))
            });
            let (words, color) = match self.help.as_ref().map(|help| &help.answer) {
                None => return buttons.inner,
                Some(None) => (t!("Searching…").into(), theme::DIM),
                Some(Some(Ok(Advice::Way { undo: 0, line }))) => (instruction(line), theme::GOOD),
                Some(Some(Ok(Advice::Way { undo, .. }))) => {
                    (t!("No solution from here; undo %{count}.", count = counted(*undo, "move")), theme::WARN)
                }
                Some(Some(Ok(Advice::Unsolvable))) => (t!("This puzzle has no solution.").into(), theme::BAD),
                Some(Some(Err(cause))) => (cause.clone(), theme::BAD),
            };
            ui.colored_label(color, words);
            buttons.inner
        })
    }

    /// Marks where the hint says that the piece goes.
    pub(super) fn paint_hint(&self, painter: &Painter, board: usize, field: &Field) {
        let Some(Help { answer: Some(Ok(Advice::Way { undo: 0, line })), .. }) =
            self.help.as_ref().filter(|help| help.board == board)
        else {
            return;
        };
        let board_loop =
            self.simulation.slots[board].board_loop.as_ref().filter(|board_loop| board_loop.is_steering());
        let played = line.iter().find(|played| **played != Move::Garbage);
        if let Some((board_loop, &played)) = board_loop.zip(played) {
            mark(painter, field, &board_loop.state, played);
        }
    }
}

/// Outlines where a move would land.
pub fn mark(painter: &Painter, field: &Field, state: &State, played: Move) {
    for fall in state.landing(played).unwrap_or_default() {
        blobs(painter, &[Blob::of(state.content(), fall.cell, field.center(fall.to), 0.6 * field.cell)]);
        field.outline(painter, fall.to, theme::ACCENT);
    }
}
