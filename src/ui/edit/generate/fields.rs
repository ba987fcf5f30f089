//! The fields in which the user says what kind of puzzle to generate.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{DragValue, TextEdit, Ui};

use crate::ai::generator::{MAX_PIECES, Request};
use crate::rules::{Cell, ModContent, Setting, Settings};
use crate::text::language::tr;
use crate::ui::edit::board_card::labeled_row;
use crate::ui::edit::goals;
use crate::ui::widgets;

/// The value that an optional number starts with when its box is ticked.
const FIRST_VALUE: usize = 6;

pub fn show(ui: &mut Ui, request: &mut Request, settings: &Settings, content: &ModContent) {
    let facts = settings.rules.facts();
    goals::show(ui, &mut Arc::make_mut(&mut request.config.level).goals, facts, content);
    ui.separator();
    if request.pieces > 0 || !content.deals_no_pieces {
        number(ui, t!("Pieces"), &mut request.pieces, usize::from(request.actions.is_empty())..=MAX_PIECES);
    }
    for action in &content.actions {
        let mut uses = request.actions.remove(&action.name).unwrap_or(0).into();
        let is_the_only_move = request.steps() == 0;
        number(
            ui,
            &t!("Uses of %{name}", name = tr(&action.label)),
            &mut uses,
            usize::from(is_the_only_move)..=MAX_PIECES,
        );
        if uses > 0 {
            request.actions.insert(action.name, uses as u16);
        }
    }
    if facts.uses(Setting::Colors) {
        number(ui, t!("Colors"), &mut request.colors, 1..=Cell::COLORS.len());
        optional_number(ui, t!("Garbage"), &mut request.garbage, 0..=settings.width * settings.height);
    }
    optional_number(ui, t!("Height"), &mut request.height, 1..=settings.height);
    if !content.cells.is_empty() || !content.pieces.is_empty() {
        let mut uses_mod_parts = !request.is_plain;
        ui.checkbox(&mut uses_mod_parts, t!("The mods' cells and pieces"));
        request.is_plain = !uses_mod_parts;
    }
    labeled_row(ui, t!("Seed"), |ui| {
        ui.add(TextEdit::singleline(&mut request.seed).desired_width(130.0))
            .accessible_name(t!("Puzzle seed"));
    });
}

fn number(ui: &mut Ui, name: &str, value: &mut usize, range: RangeInclusive<usize>) {
    labeled_row(ui, name, |ui| {
        ui.add(DragValue::new(value).range(range).speed(0.05)).accessible_name(name);
    });
}

/// A number that is left to chance until its box is ticked.
fn optional_number(ui: &mut Ui, name: &str, value: &mut Option<usize>, range: RangeInclusive<usize>) {
    let first_value = FIRST_VALUE.min(*range.end());
    let mut is_set = value.is_some();
    let checkbox = |ui: &mut Ui| {
        ui.checkbox(&mut is_set, name);
    };
    widgets::split(ui, checkbox, |ui| {
        if let Some(value) = value {
            ui.add(DragValue::new(value).range(range).speed(0.08))
                .accessible_name(t!("%{name} amount", name));
        } else {
            ui.weak(t!("any"));
        }
    });
    if is_set {
        value.get_or_insert(first_value);
    } else {
        *value = None;
    }
}
