//! How fast and how cleanly tetrominoes are being played: pieces a second, keys, finesse and splits.

use egui::{Color32, RichText, Ui};

use crate::play::modes::Split;
use crate::play::{Figures, LiveGame};
use crate::text::words::{clock, counted, grouped, hundredths, seconds_apart};
use crate::ui::{theme, widgets};

/// The name and the value of each figure about the keys. There are none if the keys were not counted.
pub fn key_figures(figures: Figures) -> Vec<(&'static str, String)> {
    let Some((keys, keys_a_piece)) = figures.keys.zip(figures.keys_a_piece()) else { return Vec::new() };
    vec![(t!("Keys a piece"), hundredths(keys_a_piece)), (t!("Finesse faults"), grouped(keys.faults.into()))]
}

/// The pace of a board and then its [`key_figures`].
pub fn speed_figures(figures: Figures) -> Vec<(&'static str, String)> {
    let mut rows = key_figures(figures);
    rows.insert(0, (t!("Pieces a second"), hundredths(figures.pace().into())));
    rows
}

/// Shows the active board's figures, if its keys are counted.
pub fn speed_card(ui: &mut Ui, game: &LiveGame) {
    let figures = Figures::of(game.slot());
    if figures.keys.is_none() {
        return;
    }
    widgets::card(ui, t!("Speed"), |ui| {
        widgets::value_row(ui, t!("Pieces"), &grouped(figures.pieces as i64), theme::TEXT);
        for (name, value) in speed_figures(figures) {
            widgets::value_row(ui, name, &value, theme::TEXT);
        }
    });
}

/// A split's time and its color: the player's own with its difference, or until then the one to beat.
fn split_words(split: Split) -> (String, Color32) {
    match (split.frames, split.frames_behind()) {
        (Some(frames), Some(behind)) => {
            let color = if behind > 0 { theme::BAD } else { theme::GOOD };
            (format!("{}  {}", seconds_apart(behind), clock(frames)), color)
        }
        (Some(frames), None) => (clock(frames), theme::TEXT),
        (None, _) => (split.to_beat.map_or("-".into(), clock), theme::DIM),
    }
}

pub fn splits_card(ui: &mut Ui, title: &str, splits: &[Split]) {
    widgets::card(ui, title, |ui| {
        for &split in splits {
            let (words, color) = split_words(split);
            widgets::value_row(ui, &counted(split.lines, "line"), &words, color);
        }
    });
}

/// The figures and the last split in as few lines as will hold them, for a touch screen.
pub fn speed_line(ui: &mut Ui, game: &LiveGame, splits: &[Split]) {
    let figures = Figures::of(game.slot());
    if figures.keys.is_none() {
        return;
    }
    let figure = |ui: &mut Ui, name: &str, value: &str, color| {
        ui.add(egui::Label::new(RichText::new(format!("{name} {value}")).small().color(color)).extend());
    };
    ui.horizontal_wrapped(|ui| {
        for (name, value) in speed_figures(figures) {
            figure(ui, name, &value, theme::TEXT);
        }
    });
    // Before the first split, its line shows the time to beat. So the board never has to make room for it.
    if let Some(&split) = splits.iter().rfind(|split| split.frames.is_some()).or(splits.first()) {
        let (words, color) = split_words(split);
        figure(ui, &counted(split.lines, "line"), &words, color);
    }
}
