//! The bar above the boards that says whether the puzzle can be solved.

use egui::{Color32, Frame, Margin, Panel, Ui};

use super::request::Request;
use crate::ai::solver::{Shortest, Verdict};
use crate::editor::{Analysis, LevelDocument};
use crate::ui::device::Device;
use crate::ui::{theme, widgets};

/// In a narrower bar, the difficulty gives way to a remark on the verdict.
const ROOM_FOR_DIFFICULTY: f32 = 620.0;

/// Shows the verdict of `analysis`, which is about `board`.
pub fn show(ui: &mut Ui, analysis: &mut Analysis, document: &LevelDocument, board: usize) -> Option<Request> {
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
    let mut request = None;
    let right_end = |ui: &mut Ui| {
        details(ui, analysis);
        request = if is_blank { None } else { watch_button(ui, analysis) };
    };
    panel.show(ui, |ui| {
        frame.show(ui, |ui| widgets::split(ui, heading, right_end));
    });
    request
}

fn verdict(analysis: &Analysis, is_blank: bool) -> (String, Color32) {
    if analysis.failure.is_some() {
        return (t!("Cannot be searched").to_owned(), theme::BAD);
    }
    let tally = &analysis.tally;
    let remark = match (&analysis.advice.nearest, analysis.advice.shortest.as_ref().and_then(Shortest::waste))
    {
        (Some(nearest), _) => Some((t!("%{tally}: %{nearest}", tally, nearest), theme::BAD)),
        (_, Some(waste)) if tally.count == 1 => {
            Some((t!("%{tally}, with %{waste}", tally, waste), theme::WARN))
        }
        (_, Some(waste)) => Some((t!("%{tally}, one with %{waste}", tally, waste), theme::WARN)),
        (None, None) => None,
    };
    if let Some(remark) = remark.filter(|_| !is_blank) {
        return remark;
    }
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
    let has_remark = analysis.advice.telling_line().is_some();
    if let Some(share) = analysis.progress() {
        ui.weak(format!("{:.0}%", (100.0 * share).floor()));
    } else if let Some(difficulty) =
        analysis.difficulty().filter(|_| ui.available_width() >= ROOM_FOR_DIFFICULTY || !has_remark)
    {
        ui.weak(t!("Difficulty %{difficulty}", difficulty));
    }
}

/// The button that plays the line that the verdict speaks of.
fn watch_button(ui: &mut Ui, analysis: &Analysis) -> Option<Request> {
    let (line, moves) = analysis.advice.telling_line()?;
    let button = ui.button(t!("Watch")).on_hover_text(moves);
    button.clicked().then(|| Request::Watch(line.clone()))
}
