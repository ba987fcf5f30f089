//! The bar above the boards that says whether the puzzle can be solved.

use egui::{Color32, Frame, Margin, Panel, Ui};

use crate::ai::solver::Verdict;
use crate::editor::{Analysis, LevelDocument};
use crate::ui::device::Device;
use crate::ui::{theme, widgets};

/// Shows the verdict of `analysis`, which is about `board`.
pub fn show(ui: &mut Ui, analysis: &mut Analysis, document: &LevelDocument, board: usize) {
    let is_blank = document.grid(board).is_empty() && document.level().boards[board].queue.len() <= 1;
    let (text, color) = verdict(analysis, is_blank);
    let sides = if Device::of(ui.ctx()).is_small() { 8 } else { 0 };
    let panel = Panel::top("verdict")
        .exact_size(ui.spacing().interact_size.y + 18.0)
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::new().inner_margin(Margin { top: 10, ..Margin::symmetric(sides, 0) }));
    let frame = Frame::new()
        .fill(theme::CARD)
        .stroke((1.5, color))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(12, 2));
    let heading = |ui: &mut Ui| {
        widgets::bold(ui, &text, 17.0, color);
    };
    panel.show(ui, |ui| {
        frame.show(ui, |ui| widgets::split(ui, heading, |ui| details(ui, analysis)));
    });
}

fn verdict(analysis: &Analysis, is_blank: bool) -> (String, Color32) {
    if analysis.failure.is_some() {
        return (t!("Cannot be searched").to_owned(), theme::BAD);
    }
    let tally = &analysis.tally;
    match tally.verdict() {
        Verdict::Unknown if analysis.progress().is_some() => (t!("Still searching").to_owned(), theme::DIM),
        Verdict::Unsolvable if is_blank => (t!("Drag on the board to paint").to_owned(), theme::DIM),
        Verdict::Unsolvable => (tally.to_string(), theme::BAD),
        Verdict::Unique => (tally.to_string(), theme::GOOD),
        Verdict::Multiple => (tally.to_string(), theme::WARN),
        _ => (tally.to_string(), theme::DIM),
    }
}

/// The right end of the bar: the progress of the search, or the difficulty once that is known.
fn details(ui: &mut Ui, analysis: &mut Analysis) {
    if analysis.is_out_of_time() && ui.button(t!("Search longer")).clicked() {
        analysis.search_longer();
        ui.ctx().request_repaint();
    }
    if let Some(share) = analysis.progress() {
        ui.weak(format!("{:.0}%", (100.0 * share).floor()));
    } else if let Some(difficulty) = analysis.difficulty {
        ui.weak(t!("Difficulty %{difficulty}", difficulty));
    }
}
