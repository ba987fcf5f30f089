//! What stands around a review's boards: its words, and its plot.

use egui::{Button, ProgressBar, Ui, vec2};
use egui_plot::{PlotPoints, Points, VLine};

use super::{Command, ReviewScreen};
use crate::ai::review::JudgedMove;
use crate::text::words::counted;
use crate::ui::{chart, theme, widgets};

impl ReviewScreen {
    /// The verdict on the selected move, and the list of the worst mistakes.
    pub(super) fn moments(&self, ui: &mut Ui) -> Option<Command> {
        let review = &self.review;
        let mut command = self.verdict(ui);
        widgets::card(ui, t!("Key moments"), |ui| {
            for (judged, blame) in review.moments() {
                let words = format!("{}\n{}", t!("Move %{number}", number = judged.number), blame.mistake);
                let button = Button::selectable(self.selected == Some(judged.number - 1), words);
                if ui.add(button.wrap().min_size(vec2(ui.available_width(), 0.0))).clicked() {
                    command = Some(Command::Select(judged.number - 1));
                }
            }
            if !review.is_done() {
                let share = review.moves.len() as f32 / review.total.max(1) as f32;
                ui.add(ProgressBar::new(share).show_percentage());
            } else if review.moments().is_empty() && review.failure.is_none() {
                ui.colored_label(theme::GOOD, t!("No move was clearly worse than the CPU's."));
            }
            if let Some(failure) = &review.failure {
                let moves = counted(review.moves.len(), "move");
                widgets::note(ui, t!("Reviewed for only %{moves}: %{failure}", moves, failure), theme::WARN);
            }
        });
        command
    }

    fn verdict(&self, ui: &mut Ui) -> Option<Command> {
        let judged = self.review.moves.get(self.selected?)?;
        let title = t!("Move %{number} of %{total}", number = judged.number, total = self.review.total);
        widgets::card(ui, &title, |ui| {
            let Some(blame) = &judged.blame else {
                ui.label(t!("Nothing was clearly better."));
                return None;
            };
            ui.colored_label(theme::ACCENT, blame.mistake.to_string());
            let buttons = ui.horizontal_wrapped(|ui| {
                let mut command = None;
                if ui.button(t!("Watch both")).clicked() {
                    command = Some(Command::Watch);
                }
                if blame.puzzle.is_some() && widgets::primary(ui, t!("Try it")).clicked() {
                    command = Some(Command::Retry);
                }
                command
            });
            buttons.inner
        })
    }

    /// A plot of how the board stood after each move. Clicking on it selects a move.
    pub(super) fn plot(&self, ui: &mut Ui) -> Option<Command> {
        let review = &self.review;
        let place = |judged: &JudgedMove| [judged.number as f64, f64::from(judged.standing)];
        let height = (0.13 * ui.ctx().content_rect().height()).max(76.0);
        widgets::framed(ui, theme::CARD, |ui| {
            let mistakes = counted(review.blamed().count(), "mistake");
            widgets::value_row(ui, review.measure.label(), &mistakes, theme::DIM);
            let plot =
                chart::fixed("standing", height).include_y(0.0).include_y(2.0).label_formatter(|_| None);
            let plot = plot.y_grid_spacer(egui_plot::uniform_grid_spacer(|_| [2.0, 4.0, 8.0]));
            let plot = plot.include_x(1.0).include_x(review.total as f64).show_axes([false, true]);
            let shown = plot.show(ui, |plot| {
                let standings = review.moves.iter().map(|judged| f64::from(judged.standing));
                chart::curve(plot, "standing", standings, theme::ACCENT);
                let blamed: PlotPoints<'_> = review.blamed().map(|(judged, _)| place(judged)).collect();
                plot.points(Points::new("mistakes", blamed).color(theme::BAD).radius(4.5));
                plot.vline(VLine::new("selected", self.shown() as f64 + 1.0).color(theme::TEXT));
            });
            let point = shown.response.interact_pointer_pos()?;
            Some(Command::Select(chart::index_at(shown.transform.value_from_position(point).x)))
        })
    }
}
