//! The mods panel: which mods a level has, their order and options, and what is wrong with them.

use std::path::Path;

use egui::{Button, DragValue, RichText, Slider, TextEdit, Ui};

use super::paint::Icon;
use super::screen::Go;
use super::shell::Shell;
use super::{theme, widgets};
use crate::mods::lua::Fault;
use crate::rules::level::{Level, MAX_MODS};
use crate::rules::{OptionKind, OptionSpec, OptionValue};
use crate::store::{CatalogEntry, ModCatalog, ScriptFile};
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::plain;

pub struct ModsPanel<'a> {
    pub shell: &'a mut Shell,
    pub catalog: &'a mut ModCatalog,
    pub level: &'a mut Level,
    /// Of the mods that have failed in a game.
    pub faults: &'a [Fault],
    /// Whether the level is being edited, so that a mod that only changes looks goes into it like any other.
    pub is_draft: bool,
}

/// What the user asked for, beyond changes to the level.
pub enum Request {
    /// The mods have been read again, and failed ones should have another try.
    Reload,
    Edit(ScriptFile),
}

impl Request {
    pub fn workshop(self) -> Option<Go> {
        if let Self::Edit(file) = self { Some(Go::Workshop(file)) } else { None }
    }
}

impl ModsPanel<'_> {
    pub fn show(mut self, ui: &mut Ui) -> Option<Request> {
        let mut request = None;
        let kept: Vec<_> =
            self.shell.preferences.looks.iter().filter(|name| !self.level.has_mod(name)).cloned().collect();
        for name in self.level.mods.clone().into_iter().chain(kept) {
            request = self.trouble(ui, &name).or(request);
        }
        widgets::card(ui, t!("Mods"), |ui| {
            let mut offered: Vec<_> =
                self.catalog.mods.iter().filter(|entry| is_offered(entry, self.level)).collect();
            offered.sort_by_key(|entry| entry.file.path.is_none());
            let wanted = search_field(ui);
            offered.retain(|entry| matches(entry, &wanted));
            if offered.is_empty() && !wanted.is_empty() {
                widgets::note(ui, t!("No mod has those words."), theme::DIM);
            }
            for entry in offered {
                let name = &entry.file.name;
                let is_for_everywhere = !self.is_draft
                    && !self.level.has_mod(name)
                    && (can_be_kept(entry, self.shell) || self.shell.keeps_on(name));
                let keeper = is_for_everywhere.then_some(&mut *self.shell);
                let asked = ui.push_id(name, |ui| row(ui, entry, self.level, keeper)).inner;
                request = asked.or(request.take());
            }
            self.order(ui);
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| {
                if ui
                    .button(t!("New mod"))
                    .on_hover_text(t!("Starts from a working example, in the workshop"))
                    .clicked()
                {
                    request = self.shell.report(self.shell.store.new_script()).map(|file| {
                        tick(self.level, &file.name, true);
                        Request::Edit(file)
                    });
                }
                if ui.button(t!("Scripts folder")).clicked() {
                    self.shell.report(self.shell.store.furnish_scripts());
                    self.shell.open_folder(&self.shell.store.scripts_folder());
                }
            });
        });
        if self.catalog.poll() {
            ui.ctx().request_repaint();
        }
        request.inspect(|_| self.catalog.refresh(&self.shell.store))
    }

    /// A card for one of the level's mods, if it is missing or has failed.
    fn trouble(&mut self, ui: &mut Ui, name: &str) -> Option<Request> {
        let entry = self.catalog.get(name);
        let in_game = self.faults.iter().find(|fault| plain(&fault.name) == plain(name));
        let is_halted = in_game.is_some_and(|fault| fault.halts_at.is_some());
        let (heading, cause) = match entry {
            Some(entry) => (
                if is_halted { t!("%{name} failed", name) } else { t!("%{name} stopped", name) },
                brief(in_game.map(|fault| &fault.problem).or(entry.problem())?),
            ),
            None => (
                t!("%{name} is missing", name),
                t!("Put %{name}.lua beside the level or in your scripts folder.", name),
            ),
        };
        widgets::alarm(ui, |ui| {
            widgets::bold(ui, &heading, 15.0, theme::BAD);
            ui.add(egui::Label::new(cause).selectable(true));
            if is_halted {
                widgets::note(ui, t!("That move was not played."), theme::DIM);
            }
            let buttons = ui.horizontal_wrapped(|ui| {
                let reload = ui.button(t!("Reload")).clicked();
                if ui.button(t!("Disable")).clicked() {
                    tick(self.level, name, false);
                    if self.shell.keeps_on(name) {
                        self.shell.keep_on(name, false);
                    }
                }
                reload.then_some(Request::Reload)
            });
            buttons.inner
        })
    }

    fn order(&mut self, ui: &mut Ui) {
        if self.level.mods.len() < 2 {
            return;
        }
        ui.separator();
        widgets::note(ui, t!("Each works on what the one before it left."), theme::DIM);
        for index in 0..self.level.mods.len() {
            let name = &self.level.mods[index];
            let title = self.catalog.get(name).map_or(name.as_str(), CatalogEntry::title);
            let mut earlier = false;
            widgets::split(
                ui,
                |ui| drop(ui.label(format!("{}. {title}", index + 1))),
                |ui| {
                    earlier = index > 0
                        && widgets::icon_button(ui, Icon::Up, &t!("Run %{title} earlier", title)).clicked()
                },
            );
            if earlier {
                self.level.mods.swap(index - 1, index);
            }
        }
    }
}

/// The button that folds the panel away or brings it back, with how many mods are on. Says whether it was pressed.
pub fn toggle(ui: &mut Ui, is_shown: bool, count: usize) -> bool {
    let name = if count > 0 { format!("{} ({count})", t!("Mods")) } else { t!("Mods").into() };
    ui.add(Button::new(name).selected(is_shown)).clicked()
}

/// The problem without its file's folder, for a narrow panel.
pub fn brief(problem: &Problem) -> String {
    let file = Path::new(&problem.file).file_name().unwrap_or_default().to_string_lossy();
    Problem::new(file, problem.line, &problem.cause).to_string()
}

pub fn tick(level: &mut Level, name: &str, on: bool) {
    level.mods.retain(|other| plain(other) != plain(name));
    if on && level.mods.len() < MAX_MODS {
        level.mods.push(name.to_owned());
    }
}

/// A mod for other rules, or one that has yet to say, is left out. The player's picks are a level with no board, and suit all.
fn is_offered(entry: &CatalogEntry, level: &Level) -> bool {
    let suits = |board| entry.manifest().is_none_or(|manifest| manifest.suits(level.rules_of(board)));
    level.has_mod(&entry.file.name) || entry.info.is_some() && (0..level.boards.len()).all(suits)
}

/// Every screen must be able to find it, and one with options needs a level to hold them.
pub fn can_be_kept(entry: &CatalogEntry, shell: &Shell) -> bool {
    let is_everywhere =
        entry.file.path.as_ref().is_none_or(|path| path.starts_with(shell.store.scripts_folder()));
    entry.only_looks()
        && is_everywhere
        && !entry.file.is_carried()
        && entry.manifest().is_some_and(|it| it.options.is_empty())
}

/// The words that have been typed in it, in lowercase.
fn search_field(ui: &mut Ui) -> Vec<String> {
    let id = ui.scope_id().with("search");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = TextEdit::singleline(&mut typed)
        .hint_text(RichText::new(t!("Search")).italics())
        .margin(egui::vec2(6.0, 4.0));
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(t!("Search the mods"));
    let words = typed.split_whitespace().map(str::to_lowercase).collect();
    ui.data_mut(|data| data.insert_temp(id, typed));
    words
}

fn matches(entry: &CatalogEntry, words: &[String]) -> bool {
    let description = entry.manifest().map_or("", |manifest| tr(&manifest.description));
    words.iter().all(|word| {
        [&entry.file.name, entry.title(), description].iter().any(|it| it.to_lowercase().contains(word))
    })
}

/// With a `keeper`, its box turns it on everywhere and leaves the level alone.
fn row(ui: &mut Ui, entry: &CatalogEntry, level: &mut Level, keeper: Option<&mut Shell>) -> Option<Request> {
    let (name, title) = (&entry.file.name, entry.title());
    let description =
        entry.manifest().map(|manifest| tr(&manifest.description)).filter(|text| !text.is_empty());
    let is_kept = keeper.as_ref().is_some_and(|shell| shell.keeps_on(name));
    let (mut on, mut edit) = (level.has_mod(name) || is_kept, false);
    let color = if entry.problem().is_some() { theme::BAD } else { theme::TEXT };
    let checkbox = |ui: &mut Ui| {
        let response = ui.checkbox(&mut on, RichText::new(title).color(color));
        match keeper {
            _ if !response.changed() => {}
            Some(shell) => shell.keep_on(name, on),
            None => tick(level, name, on),
        }
        if let Some(about) = entry.problem().map(brief).or(description.map(str::to_owned)).filter(|_| !on) {
            response.on_hover_text(about);
        }
    };
    widgets::split(ui, checkbox, |ui| {
        let path = entry.file.path.as_ref().map(|path| path.display().to_string());
        let button = ui.add(Button::new(RichText::new(t!("Edit")).small().weak()).frame_when_inactive(false));
        let button = button.on_hover_text(path.unwrap_or_else(|| {
            t!("Opens it in the workshop. Saving makes a copy in your scripts folder").into()
        }));
        edit = button.accessible_name(t!("Edit %{title}", title)).clicked();
    });
    if let Some(Ok(info)) = entry.info.as_ref().filter(|_| on) {
        if let Some(description) = description {
            widgets::note(ui, description, theme::DIM);
        }
        if is_kept {
            widgets::note(
                ui,
                t!("It only changes looks, so it stays on everywhere and costs no record."),
                theme::GOOD,
            );
        }
        info.warnings.iter().for_each(|warning| drop(widgets::note(ui, brief(warning), theme::WARN)));
        for spec in &info.manifest.options {
            let before = spec.value_in(&level.options_of(name));
            let mut value = before.clone();
            option(ui, spec, &mut value);
            if value != before {
                level.set_option(name, &spec.name, value);
            }
        }
    }
    edit.then(|| Request::Edit(entry.file.clone()))
}

pub fn option(ui: &mut Ui, spec: &OptionSpec, value: &mut OptionValue) {
    if let OptionValue::Switch(on) = value {
        ui.indent(&spec.name, |ui| ui.checkbox(on, tr(&spec.label)));
        return;
    }
    widgets::note(ui, tr(&spec.label), theme::TEXT);
    let control = match (&spec.kind, value) {
        (OptionKind::Choice(choices), OptionValue::Text(text)) => {
            widgets::choice(ui, &spec.name, text, choices.iter().map(|choice| (choice.clone(), choice)))
        }
        (_, OptionValue::Text(text)) => ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)),
        (&OptionKind::Number { min, max, .. }, OptionValue::Integer(whole)) => {
            number(ui, tr(&spec.label), whole, [min, max])
        }
        (&OptionKind::Number { min, max, .. }, OptionValue::Number(real)) => {
            number(ui, tr(&spec.label), real, [min, max])
        }
        _ => return,
    };
    control.accessible_name(tr(&spec.label));
}

/// A slider if the option has both its ends.
fn number<N: egui::emath::Numeric>(ui: &mut Ui, name: &str, value: &mut N, ends: [f64; 2]) -> egui::Response {
    let [least, most] = ends.map(|end| N::from_f64(end.clamp(f64::MIN, f64::MAX)));
    let row = ui.horizontal(|ui| {
        if (ends[1] - ends[0]).is_finite() {
            ui.spacing_mut().slider_width = ui.available_width() - 66.0;
            let slider =
                Slider::new(value, least..=most).show_value(false).clamping(egui::SliderClamping::Edits);
            ui.add(slider).accessible_name(name);
        }
        ui.add(DragValue::new(value).range(least..=most).speed(if N::INTEGRAL { 0.2 } else { 0.02 }))
    });
    row.inner
}
