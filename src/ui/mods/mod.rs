//! The mods panel: which mods a level has, their order and options, and what is wrong with them.

mod options;
mod row;
mod search;

use std::path::Path;

use egui::{Button, Label, Ui};

pub use self::options::option_control;
use self::row::Scope;
use super::paint::Icon;
use super::screen::Navigation;
use super::shell::{Shell, open_label};
use super::{theme, widgets};
use crate::mods::lua::Fault;
use crate::rules::level::{Level, MAX_MODS};
use crate::store::{CatalogEntry, ModCatalog, ScriptFile, Starter};
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::normalize_name;

/// The panel, for one frame. It changes the mods and the options of `level` in place.
pub struct ModsPanel<'a> {
    pub shell: &'a mut Shell,
    pub catalog: &'a mut ModCatalog,
    pub level: &'a mut Level,
    /// The mods that have failed in a game.
    pub faults: &'a [Fault],
    /// Whether the level is being edited. If it is, a mod that only changes looks goes into it like any other.
    pub is_draft: bool,
}

/// What the user has asked for, beyond changes to the level. With either, the mods have been read again.
#[allow(clippy::large_enum_variant, reason = "one is made for each press")]
pub enum Request {
    /// Give the mods that have failed another try.
    Reload,
    /// Open this mod in the workshop.
    Edit(ScriptFile),
}

impl Request {
    /// The way to the workshop, if that is what was asked for.
    pub fn workshop(self) -> Option<Navigation> {
        match self {
            Self::Edit(file) => Some(Navigation::Workshop(file)),
            Self::Reload => None,
        }
    }
}

impl ModsPanel<'_> {
    pub fn show(mut self, ui: &mut Ui) -> Option<Request> {
        let mut request = None;
        for name in self.mods_that_are_on() {
            request = self.trouble_card(ui, &name).or(request);
        }
        widgets::card(ui, t!("Mods"), |ui| {
            ui.horizontal_wrapped(|ui| request = self.top_buttons(ui).or(request.take()));
            request = self.mod_rows(ui).or(request.take());
            self.order_rows(ui);
        });
        if self.catalog.poll() {
            ui.ctx().request_repaint();
        }
        if request.is_some() {
            self.catalog.refresh(&self.shell.store);
        }
        request
    }

    /// The level's mods, and then those that the player keeps on everywhere.
    fn mods_that_are_on(&self) -> Vec<String> {
        let everywhere = self.shell.preferences.looks.iter().filter(|name| !self.level.has_mod(name));
        self.level.mods.iter().chain(everywhere).cloned().collect()
    }

    /// Shows a card for a mod that is on, if it is missing or has failed.
    fn trouble_card(&mut self, ui: &mut Ui, name: &str) -> Option<Request> {
        let fault = self.faults.iter().find(|fault| normalize_name(&fault.name) == normalize_name(name));
        let has_halted_game = fault.is_some_and(|fault| fault.halts_at.is_some());
        let (heading, cause) = match self.catalog.get(name) {
            Some(entry) => {
                let problem = fault.map(|fault| &fault.problem).or(entry.problem())?;
                let heading =
                    if has_halted_game { t!("%{name} failed", name) } else { t!("%{name} stopped", name) };
                (heading, brief(problem))
            }
            None => {
                let advice = t!("Put %{name}.lua beside the level or in your scripts folder.", name);
                (t!("%{name} is missing", name), advice)
            }
        };
        let mut request = None;
        widgets::error_card(ui, |ui| {
            widgets::bold(ui, &heading, 15.0, theme::BAD);
            ui.add(Label::new(cause).selectable(true));
            if has_halted_game {
                widgets::note(ui, t!("That move was not played."), theme::DIM);
            }
            ui.horizontal_wrapped(|ui| {
                if ui.button(t!("Reload")).clicked() {
                    request = Some(Request::Reload);
                }
                if ui.button(t!("Disable")).clicked() {
                    self.disable(name);
                }
            });
        });
        request
    }

    fn disable(&mut self, name: &str) {
        tick(self.level, name, false);
        if self.shell.keeps_on(name) {
            self.shell.keep_on(name, false);
        }
    }

    /// Shows the search field, and a row for each mod that it finds. The user's own mods come first.
    fn mod_rows(&mut self, ui: &mut Ui) -> Option<Request> {
        let words = search::field(ui);
        let mut entries: Vec<&CatalogEntry> = self.catalog.mods.iter().collect();
        entries.retain(|entry| is_offered(entry, self.level) && search::matches(entry, &words));
        entries.sort_by_key(|entry| entry.file.path.is_none());
        if entries.is_empty() && !words.is_empty() {
            widgets::note(ui, t!("No mod has those words."), theme::DIM);
        }
        let mut request = None;
        for entry in entries {
            let name = &entry.file.name;
            let can_be_everywhere = can_be_kept(entry, self.shell) || self.shell.keeps_on(name);
            let scope = if can_be_everywhere && !self.is_draft && !self.level.has_mod(name) {
                Scope::Everywhere
            } else {
                Scope::Level
            };
            if ui.push_id(name, |ui| row::show(ui, self.shell, self.level, entry, scope)).inner {
                request = Some(Request::Edit(entry.file.clone()));
            }
        }
        request
    }

    /// Lists the level's mods in the order in which they run, with buttons that change it.
    fn order_rows(&mut self, ui: &mut Ui) {
        if self.level.mods.len() < 2 {
            return;
        }
        ui.separator();
        widgets::note(ui, t!("Each works on what the one before it left."), theme::DIM);
        let mut moved_up = None;
        for (index, name) in self.level.mods.iter().enumerate() {
            let title = self.catalog.get(name).map_or(name.as_str(), CatalogEntry::title);
            let label = |ui: &mut Ui| {
                ui.label(format!("{}. {title}", index + 1));
            };
            widgets::split(ui, label, |ui| {
                if index > 0
                    && widgets::icon_button(ui, Icon::Up, &t!("Run %{title} earlier", title)).clicked()
                {
                    moved_up = Some(index);
                }
            });
        }
        if let Some(index) = moved_up {
            self.level.mods.swap(index - 1, index);
        }
    }

    fn top_buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        let mut request = None;
        if let Some(starter) = starter_menu(ui, t!("New mod"))
            && let Some(file) = self.shell.report(self.shell.store.new_script(starter))
        {
            tick(self.level, &file.name, true);
            request = Some(Request::Edit(file));
        }
        if ui.button(open_label(t!("Scripts folder"))).clicked() {
            self.shell.report(self.shell.store.install_language_server_files());
            self.shell.open_folder(&self.shell.store.scripts_folder());
        }
        request
    }
}

/// A button that lists the starting points of a new mod. Returns the one that was chosen.
pub fn starter_menu(ui: &mut Ui, name: &str) -> Option<Starter> {
    let menu = ui.menu_button(name, |ui| {
        let mut chosen = None;
        for starter in Starter::ALL {
            if ui.button(tr(starter.title)).clicked() {
                chosen = Some(starter);
            }
        }
        chosen
    });
    menu.response.on_hover_text(t!("Starts from a working example, in the workshop"));
    menu.inner.flatten()
}

/// The button that shows or hides the panel, with the `count` of mods that are on. Returns whether it was pressed.
pub fn toggle(ui: &mut Ui, is_shown: bool, count: usize) -> bool {
    ui.add(Button::new(label(count)).selected(is_shown)).clicked()
}

/// The name of the mods panel, with the number of mods that are on.
pub fn label(count: usize) -> String {
    if count > 0 { format!("{} ({count})", t!("Mods")) } else { t!("Mods").to_owned() }
}

/// A problem as text, without the folder of its file, for a narrow panel.
pub fn brief(problem: &Problem) -> String {
    let file = Path::new(&problem.file).file_name().unwrap_or_default().to_string_lossy();
    Problem::new(file, problem.line, &problem.cause).to_string()
}

/// Turns a mod on or off in a level. A mod that is turned on runs last.
pub fn tick(level: &mut Level, name: &str, is_on: bool) {
    level.mods.retain(|other| normalize_name(other) != normalize_name(name));
    if is_on && level.mods.len() < MAX_MODS {
        level.mods.push(name.to_owned());
    }
}

/// Puts the mod `new` in the place of `old` in a level, with the same options. With no `new`, `old` is turned off.
pub fn replace_mod(level: &mut Level, old: &str, new: Option<&str>) {
    let Some(new) = new else { return tick(level, old, false) };
    for (option, value) in level.options_of(old) {
        level.set_option(new, &option, value);
    }
    for name in level.mods.iter_mut().filter(|name| normalize_name(name) == normalize_name(old)) {
        new.clone_into(name);
    }
}

/// Whether a mod can be kept on everywhere. It must only change looks, be found from every level, and have no
/// options, since only a level can hold those.
pub fn can_be_kept(entry: &CatalogEntry, shell: &Shell) -> bool {
    let is_found_everywhere = match &entry.file.path {
        Some(path) => path.starts_with(shell.store.scripts_folder()),
        None => !entry.file.is_carried(),
    };
    let has_no_options = entry.manifest().is_some_and(|manifest| manifest.options.is_empty());
    entry.only_looks() && is_found_everywhere && has_no_options
}

/// Whether the panel lists a mod. One that is off is listed once it has been loaded, unless it is for other rules.
fn is_offered(entry: &CatalogEntry, level: &Level) -> bool {
    let suits = |board| entry.manifest().is_none_or(|manifest| manifest.suits(level.rules_of(board)));
    // The mods that a player picks for all levels are held by a level with no board, which every mod suits.
    let suits_all_boards = (0..level.boards.len()).all(suits);
    level.has_mod(&entry.file.name) || entry.info.is_some() && suits_all_boards
}
