//! The list of files above the code, for a mod that is a folder.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::mods::lua::Script;
use crate::rules::mod_files::{MAIN_FILE, is_text};
use crate::text::Problem;
use crate::ui::theme;

/// The path within the mod's folder of the file that `problem` is in.
pub fn file_of<'a>(script: &'a Script, problem: &Problem) -> Option<&'a str> {
    // Messages name each file of the mod as they name its main file, with the same text around the path.
    let (prefix, suffix) = script.file.rsplit_once(MAIN_FILE)?;
    let path = problem.file.strip_prefix(prefix)?.strip_suffix(suffix)?;
    script.files.find(path)
}

/// Lists the mod's files, and returns the path of the one that was clicked. Only text files can be clicked.
pub fn show(ui: &mut Ui, script: &Script, open: &str, failing: Option<&str>) -> Option<String> {
    let mut paths: Vec<&str> = script.files.iter().map(|(path, _)| path).collect();
    paths.sort_by_key(|path| (!path.eq_ignore_ascii_case(MAIN_FILE), !is_text(path)));
    let mut clicked = None;
    ScrollArea::vertical().id_salt("files").max_height(66.0).min_scrolled_height(0.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for path in paths {
                let mut name = RichText::new(path).monospace();
                if failing == Some(path) {
                    name = name.color(theme::BAD);
                }
                let button = ui.add_enabled(is_text(path), Button::selectable(path == open, name));
                if button.clicked() && path != open {
                    clicked = Some(path.to_owned());
                }
            }
        });
    });
    clicked
}
