//! The choice between blobs and tetrominoes, for a screen that shows one family at a time.

use egui::{Button, Key, Panel, Ui};

use super::bar_frame;
use crate::rules::RuleSet;
use crate::ui::input::keys;

/// The switch's entry in the key bar.
pub fn hint() -> (&'static str, &'static str) {
    ("F", t!("Blobs or tetrominoes"))
}

/// Shows the switch across the top, after a `label`. Returns whether it has changed `family`.
pub fn bar(ui: &mut Ui, has_keys: bool, label: &str, family: &mut RuleSet) -> bool {
    let before = *family;
    let [blobs, blocks] = RuleSet::FAMILIES;
    if has_keys && keys::presses(ui.ctx()).any(|stroke| stroke.key == Key::F && !stroke.repeat) {
        *family = if before == blobs { blocks } else { blobs };
    }
    let panel = Panel::top("family").resizable(false).show_separator_line(false);
    panel.frame(bar_frame(12, 4)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.weak(label);
            for (choice, name) in [(blobs, t!("Blobs")), (blocks, t!("Tetrominoes"))] {
                if ui.add(Button::new(name).selected(*family == choice)).clicked() {
                    *family = choice;
                }
            }
        });
    });
    if *family != before {
        ui.ctx().request_repaint();
    }
    *family != before
}
