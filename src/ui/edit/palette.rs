//! What the pointer does on a board, and with which cell.

use egui::accesskit::Role;
use egui::{Align2, Button, FontId, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::Editor;
use crate::rules::parts::owner_of;
use crate::rules::{Cell, ModContent};
use crate::text::language::tr;
use crate::ui::paint::{self, Blob, Icon};
use crate::ui::{theme, widgets};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Paint,
    Fill,
    Select,
}

/// The key that steps through the mods' cells.
const MODS_KEY: u16 = 9;

impl Editor {
    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.selection.take_if(|_| tool != Tool::Select);
    }

    /// The mods' cell after the brush, or before it, going round.
    pub(super) fn next_mod_cell(&self, is_backward: bool) -> Option<Cell> {
        let content = self.document.content(self.board);
        let mut cells: Vec<Cell> = content.declared().map(|(cell, _)| *cell).collect();
        if is_backward {
            cells.reverse();
        }
        cells.iter().skip_while(|&&cell| cell != content.base(self.brush)).nth(1).or(cells.first()).copied()
    }

    pub(super) fn palette(&mut self, ui: &mut Ui) {
        let (cells, content) =
            (self.document.level().rules_of(self.board).facts().cells, self.document.content(self.board));
        let (across, next) = (cells.len().div_ceil(2), self.next_mod_cell(false));
        widgets::card(ui, t!("Brush"), |ui| {
            self.tool_buttons(ui);
            let side = ((ui.available_width() + 6.0) / across as f32 - 6.0).floor();
            let mut swatches = |ui: &mut Ui, cells: &[Cell]| {
                let key = |cell: Cell| {
                    if cell.is_modded() {
                        (Some(cell) == next).then_some(MODS_KEY)
                    } else {
                        Some(cell.number())
                    }
                };
                for row in cells.chunks(across) {
                    ui.horizontal(|ui| {
                        row.iter().for_each(|&it| swatch(ui, side, it, key(it), &content, &mut self.brush))
                    });
                }
            };
            swatches(ui, &[&cells[1..], &cells[..1]].concat());
            let declared: Vec<_> =
                content.declared().map(|(cell, kind)| (owner_of(&kind.id), *cell)).collect();
            for group in declared.chunk_by(|one, other| one.0 == other.0) {
                widgets::note(
                    ui,
                    self.catalog.get(group[0].0).map_or(group[0].0, |entry| entry.title()),
                    theme::DIM,
                );
                swatches(ui, &group.iter().map(|(_, cell)| *cell).collect::<Vec<_>>());
            }
            if self.brush.is_modded() {
                ui.colored_label(theme::ACCENT, name_of(self.brush, &content));
            }
            super::cell_data::fields(ui, &content, &mut self.brush);
        });
    }

    fn tool_buttons(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 7.0);
            for (tool, name, key) in [
                (Tool::Paint, t!("Paint"), "B"),
                (Tool::Fill, t!("Fill"), "F"),
                (Tool::Select, t!("Select"), "S"),
            ] {
                if ui.add(Button::selectable(self.tool == tool, name)).on_hover_text(key).clicked() {
                    self.take_tool(tool);
                }
            }
        });
    }
}

fn name_of(cell: Cell, content: &ModContent) -> String {
    if cell.is_empty() {
        t!("eraser").to_owned()
    } else {
        tr(&content.name(cell).replace('_', " ")).to_owned()
    }
}

/// `key` is the digit that picks it, if one does.
pub fn swatch(ui: &mut Ui, side: f32, cell: Cell, key: Option<u16>, content: &ModContent, brush: &mut Cell) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let cell = if content.base(*brush) == cell { *brush } else { cell };
    let name = name_of(cell, content);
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
    if let Some(key) = key {
        painter.text(
            rect.min + vec2(4.0, 2.0),
            Align2::LEFT_TOP,
            key,
            FontId::proportional(12.0),
            theme::TEXT,
        );
    }
    if response.on_hover_text(name).clicked() {
        *brush = cell;
    }
}
