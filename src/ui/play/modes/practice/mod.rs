//! What practice adds to the play screen: its panels, its keys, its brush and its marks on the board.

mod cards;
mod input;
mod marks;

use egui::{Painter, Response, ScrollArea, Ui};

use super::{ModeContext, ModeUi, View};
use crate::play::LiveGame;
use crate::play::modes::{Practice, Puzzle};
use crate::rules::level::{Level, Practice as Shape};
use crate::ui::input::keys::Stroke;
use crate::ui::paint::{Backdrop, Field};
use crate::ui::play::cards::Card;
use crate::ui::play::input::KeyHints;
use crate::ui::play::{Request, panels};
use crate::ui::widgets::key_bar::Hint;

impl ModeUi for Practice {
    fn ending_card(&self, view: &View<'_>) -> Option<Card> {
        Puzzle.ending_card(view)
    }

    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint> {
        if self.brush.cell.is_some() { input::brush_hints(hints) } else { input::play_hints(hints) }
    }

    fn left_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        panels::cut_short_card(ui, context.game);
        context.actions_card(ui);
        if !Self::is_free(context.game) {
            panels::goal_card(ui, context.game);
        }
        cards::shape_card(ui, self, context);
        cards::chain_card(ui, self);
        None
    }

    fn summary(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        cards::summary(ui, self, context);
        None
    }

    fn has_touch_tool(&self) -> bool {
        self.brush.cell.is_some()
    }

    fn touch_tool(&mut self, ui: &mut Ui, game: &LiveGame) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let swatches = |ui: &mut Ui| cards::swatches(ui, 44.0, &mut self.brush, game);
        ScrollArea::horizontal().show(ui, |ui| ui.horizontal_centered(swatches));
    }

    fn has_right_panel(&self) -> bool {
        true
    }

    fn right_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) {
        cards::pieces_card(ui, self, context);
        if Self::is_free(context.game) {
            cards::board_card(ui, &mut self.brush, context.game);
        }
    }

    fn paint_marks(&self, painter: &Painter, field: &Field, game: &LiveGame) {
        marks::paint(painter, field, self, game);
    }

    fn backdrop(&self, _: &LiveGame) -> Backdrop {
        Backdrop::Practice
    }

    fn take_key(&mut self, stroke: Stroke, context: &mut ModeContext<'_>) -> bool {
        input::brush_key(&mut self.brush, stroke, context) || input::tool_key(self, stroke, context)
    }

    fn take_pointer(&mut self, field: &Field, response: &Response, game: &mut LiveGame) -> bool {
        input::brush_pointer(&mut self.brush, field, response, game)
    }

    fn position_to_edit(&self, game: &LiveGame) -> Option<Level> {
        if Self::is_free(game) { self.as_puzzle(game) } else { None }
    }
}

/// The shapes that suit the active board's rules, each with its title.
fn shapes<'a>(context: &'a ModeContext<'_>) -> Vec<(&'a str, &'a Shape)> {
    context.shell.campaign.shapes(context.game.level.rules_of(context.game.active))
}

/// How much garbage fills one row, in the rule set's own unit.
fn garbage_a_row(game: &LiveGame) -> u32 {
    game.record().map_or(1, |record| record.state.settings().garbage_a_row())
}
