//! The palette, and the tools that work on a whole board.

use egui::accesskit::Role;
use egui::{Align2, Button, DragValue, FontId, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::Editor;
use super::dialogs::Dialog;
use super::generate::GenerateForm;
use crate::editor::Document;
use crate::format::level::MAX_BOARDS;
use crate::language::tr;
use crate::rules::{Cell, ModContent, Mode, Setting};
use crate::ui::paint::{self, Blob, Icon};
use crate::ui::{theme, widgets};

/// An edit of the board with this index.
type Tool = fn(&mut Document, usize);

impl Editor {
    pub(super) fn palette(&mut self, ui: &mut Ui) {
        let (cells, content) =
            (self.document.level().rules_of(self.board).facts().cells, self.document.content(self.board));
        let (across, of_mods) = (cells.len().div_ceil(2), &content.all_cells()[cells.len()..]);
        widgets::card(ui, t!("Brush"), |ui| {
            let side = ((ui.available_width() + 6.0) / across as f32 - 6.0).floor();
            for row in [&cells[1..], &cells[..1]].concat().chunks(across).chain(of_mods.chunks(across)) {
                ui.horizontal(|ui| {
                    row.iter().for_each(|&cell| swatch(ui, side, cell, &content, &mut self.brush))
                });
            }
            super::cell_data::fields(ui, &content, &mut self.brush);
        });
    }

    pub(super) fn tools(&mut self, ui: &mut Ui) {
        let (board, count) = (self.board, self.document.level().boards.len());
        let heading = if count > 1 {
            t!("Board %{number} of %{count}", count, number = board + 1)
        } else {
            t!("Board").into()
        };
        widgets::card(ui, &heading, |ui| {
            let document = &mut self.document;
            widgets::split(ui, |ui| drop(ui.label(t!("Shift"))), |ui| shift_buttons(ui, document, board));
            for (name, setting) in [(t!("Width"), Setting::Width), (t!("Height"), Setting::Height)] {
                widgets::split(
                    ui,
                    |ui| drop(ui.label(name)),
                    |ui| stepper(ui, name, document, board, setting),
                );
            }
            ui.spacing_mut().button_padding.x = 8.0;
            ui.horizontal_wrapped(|ui| {
                let tools: [(&str, Tool); 3] = [
                    (t!("Mirror"), Document::mirror),
                    (t!("Settle"), Document::settle),
                    (t!("Clear"), Document::clear),
                ];
                tools
                    .into_iter()
                    .filter(|(name, _)| ui.button(*name).clicked())
                    .for_each(|(_, tool)| tool(document, board));
                if let Some(preview) =
                    self.preview.as_ref().filter(|_| ui.button(t!("Generate a puzzle")).clicked())
                {
                    let form = GenerateForm::new(
                        preview.config.clone(),
                        document.settings(board),
                        document.content(board),
                    );
                    self.dialog = Some(Dialog::Generate(Box::new(form)));
                }
            });
            ui.separator();
            ui.horizontal_wrapped(|ui| self.board_buttons(ui, count));
        });
    }

    fn board_buttons(&mut self, ui: &mut Ui, count: usize) {
        let mirror = ui.button(t!("Second board: mirror of first"));
        if mirror.on_hover_text(t!("Adds the second board, or replaces it")).clicked() {
            self.document.mirror_first_to_second();
        }
        let most = if self.document.level().mode() == Mode::Versus { 2 } else { MAX_BOARDS };
        if ui.add_enabled(count < most, Button::new(t!("Add board"))).clicked() {
            self.document.add_board();
            self.board = count;
        }
        if count > 1
            && ui.button(t!("Remove")).on_hover_text(t!("Removes the board with the yellow rim")).clicked()
        {
            self.document.remove_board(self.board);
            self.board = self.board.min(count - 2);
        }
    }
}

pub fn swatch(ui: &mut Ui, side: f32, cell: Cell, content: &ModContent, brush: &mut Cell) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let cell = if content.base(*brush) == cell { *brush } else { cell };
    let name = if cell.is_empty() {
        t!("eraser").to_owned()
    } else {
        tr(&content.name(cell).replace('_', " ")).to_owned()
    };
    response.widget_info(|| {
        WidgetInfo::selected(Role::RadioButton, true, cell == *brush, t!("Brush: %{name}", name))
    });
    let (painter, look) = (ui.painter(), ui.style().interact(&response));
    let edge = if cell == *brush { egui::Stroke::new(2.0, theme::ACCENT) } else { look.bg_stroke };
    painter.rect(rect, 8, theme::INK, edge, StrokeKind::Inside);
    let center = rect.center() + vec2(2.0, 2.0);
    if cell.is_empty() {
        Icon::Cross.paint(painter, center, 0.36 * side, theme::DIM);
    } else {
        paint::blobs(painter, &[Blob::of(content, cell, center, 0.66 * side)]);
    }
    painter.text(
        rect.min + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        cell.number().min(9),
        FontId::proportional(12.0),
        theme::TEXT,
    );
    if response.on_hover_text(name).clicked() {
        *brush = cell;
    }
}

/// From the right.
fn shift_buttons(ui: &mut Ui, document: &mut Document, board: usize) {
    for (icon, name, right, up) in [
        (Icon::Right, t!("right"), 1, 0),
        (Icon::Down, t!("down"), 0, -1),
        (Icon::Up, t!("up"), 0, 1),
        (Icon::Left, t!("left"), -1, 0),
    ] {
        if widgets::icon_button(ui, icon, &t!("Shift %{name}", name)).clicked() {
            document.shift(board, right, up);
        }
    }
}

/// From the right.
fn stepper(ui: &mut Ui, name: &str, document: &mut Document, board: usize, setting: Setting) {
    let (before, range) = (document.settings(board).get(setting), setting.range());
    let mut value = before;
    value += usize::from(widgets::icon_button(ui, Icon::Plus, &format!("{name} + 1")).clicked());
    ui.add_sized([58.0, 26.0], DragValue::new(&mut value).range(range.clone()).speed(0.08))
        .accessible_name(name);
    value -= usize::from(widgets::icon_button(ui, Icon::Minus, &format!("{name} - 1")).clicked());
    if value != before && range.contains(&value) {
        document.set_setting(board, setting, value);
    }
}
