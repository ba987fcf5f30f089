//! The level's texts, rules and settings.

use egui::{CollapsingHeader, DragValue, RichText, TextEdit, Ui, vec2};

use crate::rules::level::Level;
use crate::rules::{Mode, Opening, RuleSet, Setting, Settings};
use crate::text::language::tr;
use crate::text::words::Named;
use crate::ui::widgets::{self, field};
use crate::ui::{contest, theme};

fn text(ui: &mut Ui, name: &str, edit: TextEdit<'_>) {
    // Named, so that it keeps the keyboard when a card comes or goes above it.
    field(ui, name, |ui| {
        ui.add(edit.id(egui::Id::unique(("level", name))).margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY))
    });
}

fn hint(text: &str) -> RichText {
    RichText::new(text).italics()
}

/// Returns the rules that are picked for the board.
pub fn about(ui: &mut Ui, level: &mut Level, board: usize) -> RuleSet {
    widgets::card(ui, t!("Level"), |ui| {
        text(ui, t!("Title"), TextEdit::singleline(&mut level.title).hint_text(hint(t!("Untitled"))));
        text(
            ui,
            t!("Hint"),
            TextEdit::multiline(&mut level.hint).desired_rows(1).hint_text(hint(t!("Shown beside the goal"))),
        );
        let mut rules = level.rules_of(board);
        field(ui, t!("Rules"), |ui| {
            widgets::choice(ui, t!("Rules"), &mut rules, RuleSet::all().map(|rules| (rules, rules.name())))
        });
        let (before, mut mode) = (level.mode(), level.mode());
        field(ui, t!("Mode"), |ui| {
            widgets::choice(ui, t!("Mode"), &mut mode, Mode::all().map(|mode| (mode, tr(mode.name()))))
        });
        // A puzzle's goal would end each round at once.
        level.goals.retain(|_| mode != Mode::Versus || before == mode);
        level.set_mode(mode);
        rules
    })
}

/// Returns the setting that was changed, if one was.
pub fn more(ui: &mut Ui, level: &mut Level, settings: &Settings) -> Option<(Setting, usize)> {
    let mut changed = None;
    let contents = |ui: &mut Ui| {
        text(ui, t!("Author"), TextEdit::singleline(&mut level.author));
        text(ui, t!("Seed"), TextEdit::singleline(&mut level.seed).hint_text(hint(t!("New for each game"))));
        let openings = [(Opening::Resolve, t!("clears at once")), (Opening::Wait, t!("waits for a move"))];
        field(ui, t!("Start"), |ui| widgets::choice(ui, t!("Start"), &mut level.opening, openings));
        changed = numbers(ui, settings, settings.rules.labels().settings);
    };
    widgets::framed(ui, theme::CARD, |ui| {
        CollapsingHeader::new(t!("More settings")).show_unindented(ui, contents)
    });
    changed
}

/// Returns the setting that was changed, if one was.
pub fn versus(ui: &mut Ui, level: &mut Level, board: usize, settings: &Settings) -> Option<(Setting, usize)> {
    widgets::card(ui, t!("Versus"), |ui| {
        contest::show(ui, &mut level.contest);
        let words = match level.boards.len() {
            1 => t!("Both sides play this board. Add a second to give one a handicap.").to_owned(),
            _ => t!(
                "Rules, size, speed and attack are for board %{number} alone. Click the other to set its own.",
                number = board + 1
            ),
        };
        widgets::note(ui, words, theme::DIM);
        numbers(
            ui,
            settings,
            &[
                (Setting::Speed, t!("Speed, in percent")),
                (Setting::Attack, t!("Attack, in percent")),
                (Setting::MarginTime, t!("Margin time, in seconds")),
            ],
        )
    })
}

fn numbers(ui: &mut Ui, settings: &Settings, offered: &[(Setting, &str)]) -> Option<(Setting, usize)> {
    let mut changed = None;
    for (setting, name) in offered.iter().map(|&(setting, name)| (setting, tr(name))) {
        let mut value = settings.get(setting);
        widgets::split(
            ui,
            |ui| drop(ui.colored_label(theme::DIM, name)),
            |ui| drop(control(ui, setting, &mut value).accessible_name(name)),
        );
        changed = changed.or((value != settings.get(setting)).then_some((setting, value)));
    }
    changed
}

fn control(ui: &mut Ui, setting: Setting, value: &mut usize) -> egui::Response {
    if !setting.is_switch() {
        let speed = (*setting.range().end() as f32).sqrt() / 50.0;
        return ui.add(DragValue::new(value).range(setting.range()).speed(speed));
    }
    let mut is_on = *value == 1;
    let response = ui.add(egui::Checkbox::without_text(&mut is_on));
    *value = is_on.into();
    response
}
