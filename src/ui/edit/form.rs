//! The cards for a level's texts, rules and settings.

use egui::{Checkbox, CollapsingHeader, DragValue, Id, Response, RichText, TextEdit, Ui, vec2};

use crate::rules::level::Level;
use crate::rules::{Mode, Opening, RuleSet, Setting, Settings};
use crate::text::language::tr;
use crate::text::words::Named;
use crate::ui::widgets::{self, field};
use crate::ui::{contest, theme};

/// A setting that the user has changed, and its new value.
pub type ChangedSetting = (Setting, usize);

/// Shows the title, the hint, the rules and the mode. Returns the rules that are picked for `board`.
pub fn level_card(ui: &mut Ui, level: &mut Level, board: usize) -> RuleSet {
    widgets::card(ui, t!("Level"), |ui| {
        let title = TextEdit::singleline(&mut level.title).hint_text(placeholder(t!("Untitled")));
        text_field(ui, t!("Title"), title);
        let hint = TextEdit::multiline(&mut level.hint).desired_rows(1);
        text_field(ui, t!("Hint"), hint.hint_text(placeholder(t!("Shown beside the goal"))));

        let mut rules = level.rules_of(board);
        choice_field(ui, t!("Rules"), &mut rules, RuleSet::all().map(|rules| (rules, rules.name())));

        let mut mode = level.mode();
        choice_field(ui, t!("Mode"), &mut mode, Mode::all().map(|mode| (mode, tr(mode.name()))));
        if mode == Mode::Versus && level.mode() != Mode::Versus {
            // A puzzle's goal would end each round at once.
            level.goals.clear();
        }
        level.set_mode(mode);
        rules
    })
}

/// Shows the folded card with the author, the seed, the opening and the rule set's own settings.
pub fn more_settings(ui: &mut Ui, level: &mut Level, settings: &Settings) -> Option<ChangedSetting> {
    let mut changed = None;
    let contents = |ui: &mut Ui| {
        text_field(ui, t!("Author"), TextEdit::singleline(&mut level.author));
        let seed = TextEdit::singleline(&mut level.seed).hint_text(placeholder(t!("New for each game")));
        text_field(ui, t!("Seed"), seed);
        let openings = [(Opening::Resolve, t!("clears at once")), (Opening::Wait, t!("waits for a move"))];
        choice_field(ui, t!("Start"), &mut level.opening, openings);
        changed = setting_rows(ui, settings, settings.rules.labels().settings);
    };
    widgets::framed(ui, theme::CARD, |ui| {
        CollapsingHeader::new(t!("More settings")).show_unindented(ui, contents);
    });
    changed
}

/// Shows the rules of a match, and the handicaps of `board`.
pub fn versus_card(
    ui: &mut Ui,
    level: &mut Level,
    board: usize,
    settings: &Settings,
) -> Option<ChangedSetting> {
    widgets::card(ui, t!("Versus"), |ui| {
        contest::show(ui, &mut level.contest);
        let advice = match level.boards.len() {
            1 => t!("Both sides play this board. Add a second to give one a handicap.").to_owned(),
            _ => t!(
                "Rules, size, speed and attack are for board %{number} alone. Click the other to set its own.",
                number = board + 1
            ),
        };
        widgets::note(ui, advice, theme::DIM);
        let offered = [
            (Setting::Speed, t!("Speed, in percent")),
            (Setting::Attack, t!("Attack, in percent")),
            (Setting::MarginTime, t!("Margin time, in seconds")),
        ];
        setting_rows(ui, settings, &offered)
    })
}

fn text_field(ui: &mut Ui, name: &str, edit: TextEdit<'_>) {
    // With an id of its own, it keeps the keyboard when a card comes or goes above it.
    let edit = edit.id(Id::unique(("level", name))).margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY);
    field(ui, name, |ui| ui.add(edit));
}

fn choice_field<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, &'static str)>,
) {
    field(ui, name, |ui| widgets::choice(ui, name, value, choices));
}

/// The text that an empty field shows.
fn placeholder(text: &str) -> RichText {
    RichText::new(text).italics()
}

/// Shows a row for each of the `offered` settings, which come with their names.
fn setting_rows(ui: &mut Ui, settings: &Settings, offered: &[(Setting, &str)]) -> Option<ChangedSetting> {
    let mut changed = None;
    for &(setting, name) in offered {
        let name = tr(name);
        let mut value = settings.get(setting);
        let label = |ui: &mut Ui| {
            ui.colored_label(theme::DIM, name);
        };
        widgets::split(ui, label, |ui| {
            setting_control(ui, setting, &mut value).accessible_name(name);
        });
        if changed.is_none() && value != settings.get(setting) {
            changed = Some((setting, value));
        }
    }
    changed
}

fn setting_control(ui: &mut Ui, setting: Setting, value: &mut usize) -> Response {
    if !setting.is_switch() {
        let speed = (*setting.range().end() as f32).sqrt() / 50.0;
        return ui.add(DragValue::new(value).range(setting.range()).speed(speed));
    }
    let mut is_on = *value == 1;
    let response = ui.add(Checkbox::without_text(&mut is_on));
    *value = is_on.into();
    response
}
