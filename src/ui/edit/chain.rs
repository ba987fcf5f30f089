//! What the draft would do: its chain link by link, whether its solution wins, and what is wrong with it.

use egui::{Button, Ui};

use super::Editor;
use crate::editor::Verdict;
use crate::rules::Mode;
use crate::rules::level::Level;
use crate::text::words::{clip, counted, grouped};
use crate::ui::mods::brief;
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};

const WARNINGS_SHOWN: usize = 8;

impl Editor {
    /// The board as painted comes before the first link, and the board at rest after the last.
    pub(super) fn step_chain(&mut self, by: isize) {
        let links = self.preview.as_ref().map_or(0, |preview| preview.chain.links.len());
        let place = self.link.map_or(0, |link| link + 1).saturating_add_signed(by).min(links + 1);
        self.link = place.checked_sub(1).filter(|_| links > 0);
        self.watching.take_if(|_| self.link.is_some());
    }

    pub(super) fn chain_card(&mut self, ui: &mut Ui) {
        let Some(chain) = self.preview.as_ref().map(|preview| &preview.chain) else { return };
        let mut step = 0;
        widgets::card(ui, if chain.from_solution { t!("The solution's chain") } else { t!("Chain") }, |ui| {
            let Some((_, total)) = chain.end.as_ref().filter(|_| !chain.links.is_empty()) else {
                widgets::note(
                    ui,
                    t!(
                        "Nothing clears yet. Paint something that does, or record a solution, to step through it."
                    ),
                    theme::DIM,
                );
                return;
            };
            widgets::split(
                ui,
                |ui| drop(ui.label(counted(chain.links.len(), "link"))),
                |ui| {
                    step += isize::from(widgets::icon_button(ui, Icon::Right, t!("Next link")).clicked());
                    step -= isize::from(widgets::icon_button(ui, Icon::Left, t!("Previous link")).clicked());
                },
            );
            let links = chain.links.iter().map(|(_, link)| {
                (
                    link.feat.map_or(
                        t!("%{chain}.  %{erased} popped", chain = link.chain, erased = link.erased()),
                        |feat| feat.name(),
                    ),
                    link.points(),
                )
            });
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, (name, points)) in links.chain([(t!("Final score").to_owned(), *total)]).enumerate() {
                let row = Button::selectable(self.link == Some(index), name).right_text(grouped(points));
                if ui.add(row.truncate().min_size([ui.available_width(), 0.0].into())).clicked() {
                    self.link = Some(index).filter(|_| self.link != Some(index));
                }
            }
        });
        self.step_chain(step);
    }

    pub(super) fn solution(&self, ui: &mut Ui, level: &mut Level) {
        if level.mode() != Mode::Puzzle {
            return;
        }
        ui.separator();
        let board = &mut level.boards[self.board];
        if board.solution.trim().is_empty() {
            let advice = if board.queue.is_empty() && board.actions.is_empty() {
                t!("Add a piece to the queue.")
            } else {
                t!("Win a play-test, or keep a solution below, to record it.")
            };
            widgets::note(ui, advice, theme::DIM);
            return;
        }
        let (words, color) = match self.preview.as_ref().and_then(|preview| preview.verdict) {
            Some(Verdict::Wins) => (t!("The solution wins"), theme::GOOD),
            Some(Verdict::Fails) => (t!("The solution no longer wins"), theme::WARN),
            None => (t!("Checking the solution"), theme::DIM),
        };
        let moves = clip(&board.solution, 120);
        widgets::split(
            ui,
            |ui| drop(ui.colored_label(color, words)),
            |ui| {
                if widgets::icon_button(ui, Icon::Cross, t!("Forget the solution")).clicked() {
                    board.solution.clear();
                }
            },
        );
        ui.monospace(moves);
    }

    pub(super) fn problems(&self, ui: &mut Ui) {
        let problem = self.preview.as_ref().and_then(|preview| preview.problem());
        let warnings = self.document.warnings();
        if problem.is_none() && warnings.is_empty() {
            return;
        }
        widgets::alarm(ui, |ui| {
            if let Some(problem) = problem {
                ui.colored_label(theme::BAD, brief(problem));
            }
            warnings
                .iter()
                .take(WARNINGS_SHOWN)
                .for_each(|warning| drop(widgets::note(ui, brief(warning), theme::WARN)));
        });
    }
}
