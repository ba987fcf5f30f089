//! The settings' first tab: language, sound and appearance.

use egui::{Sense, Slider, Ui, vec2};

use crate::play::realtime::SoundCue;
use crate::rules::Cell;
use crate::store::ModCatalog;
use crate::text::language;
use crate::text::words::Named;
use crate::ui::mods::can_be_kept;
use crate::ui::paint::{self, Blob};
use crate::ui::shell::Shell;
use crate::ui::theme::{self, Palette};
use crate::ui::widgets;

/// Shows the tab. `catalog` holds the mods that may be offered as skins.
pub fn show(ui: &mut Ui, shell: &mut Shell, catalog: &mut ModCatalog) {
    let preferences = &mut *shell.preferences;
    let languages = [(String::new(), t!("As the system"))].into_iter().chain(language::offered());
    widgets::field(ui, t!("Language"), |ui| {
        widgets::choice(ui, t!("Language"), &mut preferences.language, languages)
    });
    let effects_slider =
        ui.add(Slider::new(&mut preferences.volume, 0..=100).step_by(5.0).text(t!("Sounds")));
    ui.add(Slider::new(&mut preferences.music_volume, 0..=100).step_by(5.0).text(t!("Music")));
    ui.checkbox(&mut preferences.muted, t!("Mute (F9)"));
    ui.checkbox(&mut preferences.full_screen, t!("Full screen (F11)"));
    ui.checkbox(&mut preferences.reduced_motion, t!("Reduced motion"));
    ui.checkbox(&mut preferences.high_contrast, t!("High contrast"));
    let mut palette = theme::looks().palette;
    let palettes = Palette::NAMES.iter().map(|&(palette, _)| (palette, palette.label()));
    widgets::field(ui, t!("Palette"), |ui| widgets::choice(ui, t!("Palette"), &mut palette, palettes));
    if palette != theme::looks().palette {
        preferences.palette = palette.name().to_owned();
    }
    skin_boxes(ui, shell, catalog);
    color_sample(ui);
    if widgets::has_settled(&effects_slider) {
        shell.sound([SoundCue::Pop(5)]);
    }
}

/// Shows a checkbox for each cosmetic mod that can stay on in every game.
fn skin_boxes(ui: &mut Ui, shell: &mut Shell, catalog: &mut ModCatalog) {
    if catalog.poll() {
        ui.ctx().request_repaint();
    }
    widgets::field(ui, t!("Skins"), |ui| {
        let boxes = ui.horizontal_wrapped(|ui| {
            for entry in &catalog.mods {
                let mut on = shell.keeps_on(&entry.file.name);
                if (on || can_be_kept(entry, shell)) && ui.checkbox(&mut on, entry.title()).changed() {
                    shell.keep_on(&entry.file.name, on);
                }
            }
        });
        boxes.response
    });
}

/// Shows one blob of each color in the palette.
fn color_sample(ui: &mut Ui) {
    const CELL: f32 = 34.0;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), CELL + 4.0), Sense::hover());
    let blob = |(index, cell): (usize, Cell)| {
        Blob::new(cell, rect.center() + vec2((index as f32 - 2.0) * (CELL + 8.0), 0.0), CELL)
    };
    paint::blobs(ui.painter(), &Cell::COLORS.into_iter().enumerate().map(blob).collect::<Vec<_>>());
}
