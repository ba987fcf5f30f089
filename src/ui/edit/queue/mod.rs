//! The panel under the boards, in which the queue of the active board is edited.

mod add_buttons;
mod repaint;
mod tiles;

use egui::{Frame, Margin, Panel, RichText, ScrollArea, Ui, Vec2, vec2};

use crate::editor::LevelDocument;
use crate::rules::level::Board;
use crate::rules::{Cell, ModContent, Settings};
use crate::text::language::tr;
use crate::ui::device::Device;
use crate::ui::{theme, widgets};

/// The side of one cell of a piece.
const CELL_SIZE: f32 = 28.0;

/// The room that a tile has around its piece.
const TILE_PADDING: Vec2 = vec2(10.0, 14.0);

/// Shows the queue, the held piece and the actions of a board, and edits them.
pub fn show(ui: &mut Ui, document: &mut LevelDocument, board_index: usize, brush: Cell) {
    let mut board = document.level().boards[board_index].clone();
    let settings = document.settings(board_index);
    let content = document.content(board_index);
    let device = Device::of(ui.ctx());
    let mut panel = Panel::bottom("queue").resizable(false).show_separator_line(false);
    if !device.is_narrow {
        panel = panel.exact_size(ui.spacing().interact_size.y + 106.0);
    }
    let sides = if device.is_small() { 8 } else { 0 };
    panel.frame(Frame::new().inner_margin(Margin::symmetric(sides, 0))).show(ui, |ui| {
        widgets::framed(ui, theme::CARD, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut added = None;
            let buttons = |ui: &mut Ui| added = add_buttons::show(ui, &mut board, brush, &settings, &content);
            if device.is_narrow {
                ui.horizontal_wrapped(buttons);
                advice(ui);
            } else {
                widgets::split(ui, heading, buttons);
            }
            ScrollArea::horizontal().auto_shrink([false, true]).stick_to_right(true).show(ui, |ui| {
                ui.horizontal(|ui| tile_row(ui, &mut board, brush, &settings, &content));
            });
            board.queue.extend(added);
        });
    });
    if board != document.level().boards[board_index] {
        document.edit(|level| level.boards[board_index] = board);
    }
}

fn heading(ui: &mut Ui) {
    widgets::bold(ui, t!("QUEUE"), 13.0, theme::DIM);
    if ui.available_width() > 120.0 {
        advice(ui);
    }
}

fn advice(ui: &mut Ui) {
    let words = if Device::of(ui.ctx()).is_touch() {
        t!("Tap to paint, drag to move, hold to remove")
    } else {
        t!("Click to paint, drag to move, right-click to remove")
    };
    ui.label(RichText::new(words).small().weak());
}

fn tile_row(ui: &mut Ui, board: &mut Board, brush: Cell, settings: &Settings, content: &ModContent) {
    if settings.hold {
        tiles::held_piece(ui, &mut board.held, brush, content);
    }
    for (name, uses) in &board.actions {
        let label = match content.action(*name) {
            Some(action) => tr(&action.label),
            None => name.as_str(),
        };
        widgets::bold(ui, &format!("{label} × {uses}"), 18.0, theme::ACCENT);
    }
    if !board.queue.is_empty() {
        tiles::steps(ui, &mut board.queue, brush, content);
    } else if board.actions.is_empty() {
        ui.set_height(2.0 * CELL_SIZE + TILE_PADDING.y);
        ui.weak(t!("Empty. Only a puzzle needs a queue."));
    }
}
