//! A match: its rounds, and who plays them.

use std::sync::Arc;

use egui::Ui;

use super::Play;
use crate::language::tr;
use crate::realtime::Stage;
use crate::ui::shell::Shell;
use crate::ui::{contest, theme, widgets};
use crate::words::clip;

/// The frames from the end of a round to the next.
const INTERVAL: u32 = 170;

impl Play {
    pub(super) fn is_versus(&self) -> bool {
        self.simulation.round.is_some()
    }

    pub(super) fn wins(&self) -> [usize; 2] {
        contest::wins(&self.rounds, &self.simulation)
    }

    pub(super) fn champion(&self) -> Option<usize> {
        self.wins().iter().position(|&wins| wins >= self.level.contest.first_to.into())
    }

    /// The sides that are played from the keyboard.
    pub(super) fn players(&self) -> Vec<usize> {
        (0..2).filter(|&side| self.level.contest.cpu[side] == 0).collect()
    }

    pub(super) fn name_of(&self, side: usize) -> String {
        contest::name_of(self.level.contest, side)
    }

    pub(super) fn is_between_rounds(&self) -> bool {
        matches!(self.simulation.stage(), Some(Stage::Over { frames, .. }) if frames <= INTERVAL)
    }

    pub(super) fn tend_match(&mut self) {
        if self.simulation.is_over()
            && self.is_versus()
            && !self.is_between_rounds()
            && self.champion().is_none()
        {
            self.rounds.extend(self.simulation.round_record());
            self.deal_round();
            self.simulation.start();
        }
    }

    pub(super) fn match_card(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut contest = self.level.contest;
        widgets::card(ui, t!("Match"), |ui| {
            contest::show(ui, &mut contest);
            for goal in &self.level.goals {
                let words = self
                    .board_loops()
                    .next()
                    .map_or(goal.to_string(), |board_loop| board_loop.state.content().words_for(goal));
                widgets::note(ui, t!("Also wins a round: %{words}", words), theme::ACCENT);
            }
            if !self.level.hint.trim().is_empty() {
                ui.weak(clip(self.level.hint.trim(), 2000));
            }
            for (side, board_loop) in self.board_loops().enumerate() {
                for (label, value) in &board_loop.scene.panel {
                    widgets::figure(
                        ui,
                        &format!("{}: {}", self.name_of(side), tr(label)),
                        tr(value),
                        theme::GOOD,
                    );
                }
            }
        });
        if contest != self.level.contest {
            Arc::make_mut(&mut self.level).contest = contest;
            self.restart(shell);
        }
    }
}
