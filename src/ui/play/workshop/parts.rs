//! The files of a mod that is a folder, above the source.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::mods::lua::Script;
use crate::rules::mod_files::{MAIN_FILE, is_text};
use crate::text::Problem;
use crate::ui::theme;

/// The path of the file that a problem is in, unless the mod is a single file.
pub fn part_with<'a>(script: &'a Script, problem: &Problem) -> Option<&'a str> {
    let (folder, rest) = script.file.rsplit_once(MAIN_FILE)?;
    script.files.find(problem.file.strip_prefix(folder)?.strip_suffix(rest)?)
}

/// Returns the one that has been clicked. Images and sounds are listed, but cannot be opened here.
pub fn show(ui: &mut Ui, script: &Script, open: &str, failing: Option<&str>) -> Option<String> {
    let mut paths: Vec<&str> = script.files.iter().map(|(path, _)| path).collect();
    paths.sort_by_key(|path| (!path.eq_ignore_ascii_case(MAIN_FILE), !is_text(path)));
    let mut clicked = None;
    ScrollArea::vertical().id_salt("parts").max_height(66.0).min_scrolled_height(0.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for path in paths {
                let name = RichText::new(path).monospace();
                let name = if failing == Some(path) { name.color(theme::BAD) } else { name };
                if ui.add_enabled(is_text(path), Button::selectable(path == open, name)).clicked()
                    && path != open
                {
                    clicked = Some(path.to_owned());
                }
            }
        });
    });
    clicked
}
