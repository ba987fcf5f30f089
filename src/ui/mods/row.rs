//! One mod in the mods panel: its checkbox, its Edit button, and its options while it is on.

use egui::{Button, RichText, Ui};

use super::{brief, option_control, tick};
use crate::mods::lua::ModInfo;
use crate::rules::level::Level;
use crate::store::CatalogEntry;
use crate::text::language::tr;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// Where a mod's checkbox turns it on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Level,
    /// In the player's preferences. The level is left as it is.
    Everywhere,
}

/// Shows the row, and returns whether its Edit button was pressed.
pub fn show(ui: &mut Ui, shell: &mut Shell, level: &mut Level, entry: &CatalogEntry, scope: Scope) -> bool {
    let name = &entry.file.name;
    let was_on = match scope {
        Scope::Level => level.has_mod(name),
        Scope::Everywhere => shell.keeps_on(name),
    };
    let mut is_on = was_on;
    let mut is_edited = false;
    widgets::split(ui, |ui| checkbox(ui, entry, &mut is_on), |ui| is_edited = edit_button(ui, entry));
    if is_on != was_on {
        match scope {
            Scope::Level => tick(level, name, is_on),
            Scope::Everywhere => shell.keep_on(name, is_on),
        }
    }
    if is_on && let Some(Ok(info)) = &entry.info {
        if let Some(description) = description(entry) {
            widgets::note(ui, description, theme::DIM);
        }
        if scope == Scope::Everywhere {
            let note = t!("It only changes looks, so it stays on everywhere and costs no record.");
            widgets::note(ui, note, theme::GOOD);
        }
        warnings_and_options(ui, level, name, info);
    }
    is_edited
}

fn description(entry: &CatalogEntry) -> Option<&str> {
    Some(tr(&entry.manifest()?.description)).filter(|text| !text.is_empty())
}

/// While the mod is off, its tooltip says what is wrong with it, or else what it does.
fn checkbox(ui: &mut Ui, entry: &CatalogEntry, is_on: &mut bool) {
    let color = if entry.problem().is_some() { theme::BAD } else { theme::TEXT };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    let response = ui.checkbox(is_on, RichText::new(entry.title()).color(color));
    if *is_on {
        return;
    }
    if let Some(problem) = entry.problem() {
        response.on_hover_text(brief(problem));
    } else if let Some(description) = description(entry) {
        response.on_hover_text(description);
    }
}

fn edit_button(ui: &mut Ui, entry: &CatalogEntry) -> bool {
    let tooltip = match &entry.file.path {
        Some(path) => path.display().to_string(),
        None => t!("Opens it in the workshop. Saving makes a copy in your scripts folder").to_owned(),
    };
    let button = Button::new(RichText::new(t!("Edit")).small().weak()).frame_when_inactive(false);
    ui.add(button)
        .on_hover_text(tooltip)
        .accessible_name(t!("Edit %{title}", title = entry.title()))
        .clicked()
}

fn warnings_and_options(ui: &mut Ui, level: &mut Level, mod_name: &str, info: &ModInfo) {
    for warning in &info.warnings {
        widgets::note(ui, brief(warning), theme::WARN);
    }
    for spec in &info.manifest.options {
        let old_value = spec.value_in(&level.options_of(mod_name));
        let mut value = old_value.clone();
        option_control(ui, spec, &mut value);
        if value != old_value {
            level.set_option(mod_name, &spec.name, value);
        }
    }
}
