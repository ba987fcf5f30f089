//! The swatches from which the brush is picked.

use egui::accesskit::Role;
use egui::{Align2, FontId, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::cell_data;
use super::neighbors::Direction;
use crate::rules::parts::owner_of;
use crate::rules::{Cell, ModContent};
use crate::store::ModCatalog;
use crate::text::language::tr;
use crate::ui::device::Device;
use crate::ui::paint::{self, Blob, Icon};
use crate::ui::{theme, widgets};

/// The digit whose key steps through the mods' cells.
const MOD_CELL_KEY: u16 = 9;

/// The room between two swatches.
const GAP: f32 = 6.0;

/// Shows the rule set's `own_cells`, then each mod's cells, then the data of the brush.
pub fn show(ui: &mut Ui, brush: &mut Cell, own_cells: &[Cell], content: &ModContent, catalog: &ModCatalog) {
    let rows = if Device::of(ui.ctx()).is_upright { 1 } else { 2 };
    let per_row = own_cells.len().div_ceil(rows);
    let side = ((ui.available_width() + GAP) / per_row as f32 - GAP).floor();
    let next_mod_cell = next_mod_cell(content, *brush, Direction::Next);
    let is_touch = Device::of(ui.ctx()).is_touch();
    let key_of = |cell: Cell| match cell.is_modded() {
        _ if is_touch => None,
        true if Some(cell) == next_mod_cell => Some(MOD_CELL_KEY),
        true => None,
        false => Some(cell.number()),
    };
    let mut swatches = |ui: &mut Ui, cells: &[Cell]| {
        for row in cells.chunks(per_row) {
            ui.horizontal(|ui| {
                for &cell in row {
                    swatch(ui, side, cell, key_of(cell), content, brush);
                }
            });
        }
    };

    // The eraser is the first cell, but its key comes last on the keyboard.
    let mut in_key_order = own_cells.to_vec();
    in_key_order.rotate_left(1);
    swatches(ui, &in_key_order);

    for (mod_name, cells) in cells_by_mod(content) {
        let title = catalog.get(mod_name).map_or(mod_name, |entry| entry.title());
        widgets::note(ui, title, theme::DIM);
        swatches(ui, &cells);
    }
    if brush.is_modded() {
        ui.colored_label(theme::ACCENT, name_of(*brush, content));
    }
    cell_data::show(ui, content, brush);
}

/// The name of each mod that declares cells, with those cells.
fn cells_by_mod(content: &ModContent) -> Vec<(&str, Vec<Cell>)> {
    let mut groups: Vec<(&str, Vec<Cell>)> = Vec::new();
    for (cell, kind) in content.declared() {
        let mod_name = owner_of(&kind.id);
        match groups.last_mut() {
            Some((last_name, cells)) if *last_name == mod_name => cells.push(*cell),
            _ => groups.push((mod_name, vec![*cell])),
        }
    }
    groups
}

/// The mod's cell that comes after or before `brush`. After the last one comes the first.
pub fn next_mod_cell(content: &ModContent, brush: Cell, direction: Direction) -> Option<Cell> {
    let mut cells: Vec<Cell> = content.declared().map(|(cell, _)| *cell).collect();
    if direction == Direction::Previous {
        cells.reverse();
    }
    next_after(&cells, &content.base(brush)).copied()
}

/// The item that follows `current`. It is the first item if `current` is the last, or is not there.
pub fn next_after<'a, T: PartialEq>(items: &'a [T], current: &T) -> Option<&'a T> {
    let following = items.iter().skip_while(|&item| item != current).nth(1);
    following.or(items.first())
}

fn name_of(cell: Cell, content: &ModContent) -> String {
    if cell.is_empty() {
        t!("eraser").to_owned()
    } else {
        tr(&content.name(cell).replace('_', " ")).to_owned()
    }
}

/// A square button that makes `cell` the brush. `key` is the digit that does the same, if there is one.
pub fn swatch(ui: &mut Ui, side: f32, cell: Cell, key: Option<u16>, content: &ModContent, brush: &mut Cell) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    // The brush's own swatch shows it with its data.
    let cell = if content.base(*brush) == cell { *brush } else { cell };
    let is_brush = cell == *brush;
    let name = name_of(cell, content);
    response
        .widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_brush, t!("Brush: %{name}", name)));

    let painter = ui.painter();
    let edge =
        if is_brush { Stroke::new(2.0, theme::ACCENT) } else { ui.style().interact(&response).bg_stroke };
    painter.rect(rect, 8, theme::INK, edge, StrokeKind::Inside);
    let center = rect.center() + vec2(2.0, 2.0);
    if cell.is_empty() {
        Icon::Cross.paint(painter, center, 0.36 * side, theme::DIM);
    } else {
        paint::blobs(painter, &[Blob::of(content, cell, center, 0.66 * side)]);
    }
    if let Some(key) = key {
        let corner = rect.min + vec2(4.0, 2.0);
        painter.text(corner, Align2::LEFT_TOP, key, FontId::proportional(12.0), theme::TEXT);
    }
    if response.on_hover_text(name).clicked() {
        *brush = cell;
    }
}
