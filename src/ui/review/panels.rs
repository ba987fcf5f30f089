//! What stands around a review's boards: its words, and its plot.

use egui::{Button, Color32, ProgressBar, Ui, vec2};
use egui_plot::{PlotPoints, Points, VLine};

use super::{Answer, Command, ReviewScreen};
use crate::ai::review::{Blame, JudgedMove};
use crate::play::{MoveSearch, Steer, Verdict};
use crate::rules::Turning;
use crate::text::words::counted;
use crate::ui::device::Device;
use crate::ui::paint::Icon;
use crate::ui::{chart, theme, widgets};

impl ReviewScreen {
    /// The cards beside the boards. A small window shows only the first, so a search for a move goes there.
    pub(super) fn cards(&self, ui: &mut Ui) -> Option<Command> {
        if !(Device::of(ui.ctx()).is_small() && matches!(self.answer, Answer::Sought(_))) {
            self.summary(ui);
        }
        let command = self.selected_move(ui);
        self.moments(ui).or(command)
    }

    /// The progress, and then the accuracy and what to work on.
    fn summary(&self, ui: &mut Ui) {
        let review = &self.review;
        widgets::framed(ui, theme::CARD, |ui| {
            if !review.is_done() {
                ui.add(
                    ProgressBar::new(review.judged() as f32 / review.total.max(1) as f32).show_percentage(),
                );
                return;
            }
            match review.accuracy() {
                Ok(accuracy) => {
                    widgets::bold(
                        ui,
                        &t!("Accuracy %{accuracy}", accuracy = accuracy.round()),
                        22.0,
                        theme::TEXT,
                    );
                }
                Err(missing) => drop(ui.colored_label(theme::DIM, missing.reason())),
            }
            if let Some(advice) = review.advice() {
                ui.colored_label(theme::GOOD, advice);
            }
            if let Some(pace) = review.pace() {
                ui.label(pace.sentences().join(" "));
            }
            if let Some(failure) = &review.failure {
                let moves = counted(review.moves.len(), "move");
                widgets::note(ui, t!("Reviewed for only %{moves}: %{failure}", moves, failure), theme::WARN);
            }
        });
    }

    /// The worst mistakes, and the longest pause of a race.
    fn moments(&self, ui: &mut Ui) -> Option<Command> {
        let moments = self.moment_list();
        if moments.is_empty() {
            return None;
        }
        widgets::card(ui, t!("Key moments"), |ui| {
            let mut command = None;
            for (number, sentence) in moments {
                let words = format!("{}\n{sentence}", t!("Move %{number}", number));
                let button = Button::selectable(self.selected == Some(number - 1), words);
                if ui.add(button.wrap().min_size(vec2(ui.available_width(), 0.0))).clicked() {
                    command = Some(Command::Select(number - 1));
                }
            }
            command
        })
    }

    /// The number of each key moment's move, and a sentence about it.
    pub(super) fn moment_list(&self) -> Vec<(usize, String)> {
        let mistakes = self.review.moments().into_iter();
        let mut moments: Vec<_> =
            mistakes.map(|(judged, blame)| (judged.number, blame.mistake.to_string())).collect();
        if let Some(number) = self.review.pace().and_then(|pace| pace.longest_pause) {
            moments.push((number, t!("This was your longest pause.").into()));
        }
        moments
    }

    fn selected_move(&self, ui: &mut Ui) -> Option<Command> {
        let judged = self.review.moves.get(self.selected?)?;
        let title = t!("Move %{number} of %{total}", number = judged.number, total = self.review.total);
        widgets::card(ui, &title, |ui| {
            match &judged.blame {
                Some(blame) => drop(ui.colored_label(theme::ACCENT, blame.mistake.to_string())),
                None if judged.grade.is_some() => drop(ui.label(t!("Nothing was clearly better."))),
                None => drop(ui.colored_label(theme::DIM, t!("This move has no grade."))),
            }
            if let Some(pace) = self.review.pace() {
                ui.colored_label(theme::DIM, pace.sentence_about(judged));
            }
            self.answer_controls(ui, judged, judged.blame.as_ref()?)
        })
    }

    fn answer_controls(&self, ui: &mut Ui, judged: &JudgedMove, blame: &Blame) -> Option<Command> {
        let mut command = None;
        match &self.answer {
            Answer::Hidden => {}
            Answer::Sought(search) => command = search_controls(ui, search),
            Answer::Shown | Answer::Watched(_) => {
                if let Some(advice) = blame.hold_advice(judged.played) {
                    ui.colored_label(theme::GOOD, advice);
                }
            }
        }
        ui.horizontal_wrapped(|ui| {
            if let Some((label, main)) = self.main_action()
                && widgets::primary(ui, label).clicked()
            {
                command = Some(main);
            }
            if let Some((label, other)) = self.other_action()
                && ui.button(label).clicked()
            {
                command = Some(other);
            }
        });
        command
    }

    /// A plot of how the board stood after each move, or in a race of each move's time. A click selects a move.
    pub(super) fn plot(&self, ui: &mut Ui) -> Option<Command> {
        let review = &self.review;
        let is_race = review.pace().is_some();
        let title = if is_race { t!("Seconds for each piece") } else { review.measure.label() };
        let value = |judged: &JudgedMove| {
            if is_race { f64::from(judged.frames) / 60.0 } else { f64::from(judged.standing) }
        };
        let grid_steps = if is_race { [1.0, 2.0, 4.0] } else { [2.0, 4.0, 8.0] };
        let height = (0.11 * ui.ctx().content_rect().height()).max(60.0);
        widgets::framed(ui, theme::CARD, |ui| {
            let mistakes = counted(review.blamed().count(), "mistake");
            widgets::value_row(ui, title, &mistakes, theme::DIM);
            let plot = chart::fixed("standing", height).include_y(0.0).include_y(grid_steps[0]);
            let plot = plot.label_formatter(|_| None);
            let plot = plot.y_grid_spacer(egui_plot::uniform_grid_spacer(move |_| grid_steps));
            let plot = plot.include_x(1.0).include_x(review.total as f64).show_axes([false, true]);
            let shown = plot.show(ui, |plot| {
                chart::curve(plot, "standing", review.moves.iter().map(value), theme::ACCENT);
                let blamed: PlotPoints<'_> =
                    review.blamed().map(|(judged, _)| [judged.number as f64, value(judged)]).collect();
                plot.points(Points::new("mistakes", blamed).color(theme::BAD).radius(4.5));
                plot.vline(VLine::new("selected", self.shown() as f64 + 1.0).color(theme::TEXT));
            });
            let point = shown.response.interact_pointer_pos()?;
            Some(Command::Select(chart::index_at(shown.transform.value_from_position(point).x)))
        })
    }
}

/// The buttons that move the piece, and the verdict on its place.
fn search_controls(ui: &mut Ui, search: &MoveSearch) -> Option<Command> {
    let mut buttons = vec![
        (Icon::Left, t!("Left"), Steer::Left),
        (Icon::Right, t!("Right"), Steer::Right),
        (Icon::Clockwise, t!("Turn"), Steer::Turn(Turning::Clockwise)),
    ];
    if search.can_tuck() {
        buttons.push((Icon::Down, t!("Tuck or spin"), Steer::Lower));
    }
    let mut steer = None;
    ui.horizontal_wrapped(|ui| {
        for (icon, name, own) in buttons {
            if widgets::icon_button(ui, icon, name).clicked() {
                steer = Some(own);
            }
        }
        if search.can_hold() && ui.button(t!("Hold")).clicked() {
            steer = Some(Steer::Hold);
        }
    });
    let (words, color) = verdict_words(search);
    ui.colored_label(color, words);
    steer.map(Command::Steer)
}

fn verdict_words(search: &MoveSearch) -> (String, Color32) {
    match &search.verdict {
        None if search.is_checking() => (t!("Searching…").into(), theme::DIM),
        None => (t!("Move the piece to a better place, and check it.").into(), theme::TEXT),
        Some(Verdict::Found) => (t!("Yes, that is the move!").into(), theme::GOOD),
        Some(Verdict::Good) => (t!("Yes, that is a good move too.").into(), theme::GOOD),
        Some(Verdict::Fair) => (t!("That is no mistake, but there is a stronger move.").into(), theme::WARN),
        Some(Verdict::Mistake(mistake)) => (t!("Not yet. %{mistake}", mistake), theme::BAD),
        Some(Verdict::Failed(cause)) => (cause.clone(), theme::BAD),
    }
}
