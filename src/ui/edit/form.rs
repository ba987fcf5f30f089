//! The level's texts, rules and settings.

use egui::{Align, CollapsingHeader, DragValue, Layout, RichText, TextEdit, Ui, vec2};

use crate::format::level::Level;
use crate::rules::{Mode, Opening, RuleSet, Setting, Settings};
use crate::ui::{theme, widgets};
use crate::words::Named;

/// A control with its name in front.
fn field(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> egui::Response) {
    ui.horizontal(|ui| {
        let room = vec2(58.0, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(room);
            ui.weak(name)
        });
        control(ui).labelled_by(label.inner.id);
    });
}

fn text(ui: &mut Ui, name: &str, edit: TextEdit<'_>) {
    // Named, so that it keeps the keyboard when a card comes or goes above it.
    field(ui, name, |ui| {
        ui.add(edit.id(egui::Id::unique(("level", name))).margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY))
    });
}

fn hint(text: &str) -> RichText {
    RichText::new(text).color(theme::RIM)
}

/// Returns the rules that are picked for the board.
pub fn about(ui: &mut Ui, level: &mut Level, board: usize) -> RuleSet {
    widgets::card(ui, "Level", |ui| {
        text(ui, "Title", TextEdit::singleline(&mut level.title).hint_text(hint("Untitled")));
        text(
            ui,
            "Hint",
            TextEdit::multiline(&mut level.hint).desired_rows(1).hint_text(hint("Shown beside the goal")),
        );
        let mut rules = level.rules_of(board);
        field(ui, "Rules", |ui| {
            widgets::choice(ui, "Rules", &mut rules, RuleSet::all().map(|rules| (rules, rules.name())))
        });
        let mut mode = level.mode();
        field(ui, "Mode", |ui| {
            widgets::choice(ui, "Mode", &mut mode, Mode::all().map(|mode| (mode, mode.name())))
        });
        level.set_mode(mode);
        rules
    })
}

/// Returns the setting that was changed, if one was.
pub fn more(ui: &mut Ui, level: &mut Level, settings: &Settings) -> Option<(Setting, usize)> {
    let mut changed = None;
    let contents = |ui: &mut Ui| {
        text(ui, "Author", TextEdit::singleline(&mut level.author));
        text(ui, "Seed", TextEdit::singleline(&mut level.seed).hint_text(hint("New for each game")));
        let openings = [(Opening::Resolve, "clears at once"), (Opening::Wait, "waits for a move")];
        field(ui, "Start", |ui| widgets::choice(ui, "Start", &mut level.opening, openings));
        for &(setting, name) in settings.rules.facts().settings {
            let mut value = settings.get(setting);
            let speed = (*setting.range().end() as f32).sqrt() / 50.0;
            widgets::split(
                ui,
                |ui| drop(ui.colored_label(theme::DIM, name)),
                |ui| {
                    let mut is_on = value == 1;
                    match setting.is_switch() {
                        true if ui
                            .add(egui::Checkbox::without_text(&mut is_on))
                            .accessible_name(name)
                            .changed() =>
                        {
                            value = is_on.into()
                        }
                        true => {}
                        false => drop(
                            ui.add(DragValue::new(&mut value).range(setting.range()).speed(speed))
                                .accessible_name(name),
                        ),
                    }
                },
            );
            changed = changed.or((value != settings.get(setting)).then_some((setting, value)));
        }
    };
    widgets::framed(ui, theme::CARD, |ui| {
        CollapsingHeader::new("More settings").show_unindented(ui, contents)
    });
    changed
}
