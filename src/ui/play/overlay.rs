//! The card over the boards when the game is paused or over.

use egui::accesskit::Role;
use egui::{Align2, Area, Color32, Frame, Id, Rect, Sense, Ui, WidgetInfo, vec2};

use super::{Command, Play, Purpose};
use crate::language::tr;
use crate::rules::{Loss, Status};
use crate::ui::paint::Lettering;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};
use crate::words::{clock, grouped};

const WIDTH: f32 = 280.0;

struct Notice {
    title: String,
    color: Color32,
    text: String,
    /// Enter presses the first.
    buttons: Vec<(Command, &'static str)>,
}

impl Play {
    /// What Enter does when the level has ended.
    pub(super) fn way_on(&self, result: Status) -> Command {
        match (result, self.purpose) {
            _ if self.is_versus() => Command::Rematch,
            _ if self.was_shown => Command::Restart,
            _ if !self.is_puzzle() && self.purpose != Purpose::Test => Command::Restart,
            (Status::Won, Purpose::Game { has_next: true }) => Command::Next,
            (Status::Won, _) => Command::Back,
            _ => Command::Restart,
        }
    }

    pub(super) fn overlay(&self, ui: &Ui, boards: Rect, shell: &Shell) -> Option<Command> {
        let notice = match self.result() {
            Some(_) if self.is_versus() => self.match_over(),
            Some(Status::Lost(loss)) => self.lost(loss, shell),
            Some(_) if self.was_shown && self.is_puzzle() => self.shown(),
            Some(_) => self.won(),
            None if self.simulation.is_paused() => self.paused(),
            None if self.simulation.is_at_start() && self.slot().board_loop.is_some() => self.ready(),
            None => return None,
        };
        // Between two boards, the top is where the next pieces are.
        let pivot = if self.is_versus() && self.result().is_none() {
            Align2::CENTER_BOTTOM
        } else {
            Align2::CENTER_TOP
        };
        let area = Area::new(Id::unique(("notice", &notice.title)))
            .pivot(pivot)
            .fixed_pos(pivot.pos_in_rect(&boards.with_max_y(boards.bottom() - 0.2 * boards.height())));
        area.show(ui.ctx(), |ui| notice.show(ui)).inner
    }

    fn back(&self) -> (Command, &'static str) {
        (Command::Back, if self.purpose == Purpose::Test { t!("Keep editing") } else { t!("All levels") })
    }

    pub(super) fn score(&self) -> i64 {
        self.board_loops().map(|board_loop| board_loop.state.score).max().unwrap_or(0)
    }

    fn ready(&self) -> Notice {
        let buttons = vec![(Command::Start, t!("Start")), self.back()];
        Notice {
            title: t!("Ready?").into(),
            color: theme::ACCENT,
            text: t!("Press Enter or Space.").into(),
            buttons,
        }
    }

    fn match_over(&self) -> Notice {
        let (wins, champion) = (self.wins(), self.champion().unwrap_or(0));
        let (title, color) = match self.players()[..] {
            [only] if only == champion => (t!("You win!").into(), theme::GOOD),
            [_] => (t!("You lose").into(), theme::BAD),
            _ => (t!("%{name} wins!", name = self.name_of(champion)), theme::ACCENT),
        };
        let text = format!("{}  {} : {}  {}", self.name_of(0), wins[0], wins[1], self.name_of(1));
        Notice { title, color, text, buttons: vec![(Command::Rematch, t!("Rematch")), self.back()] }
    }

    fn paused(&self) -> Notice {
        let fault = self.simulation.slots.iter().find_map(|slot| slot.session.faults().last());
        Notice {
            title: t!("Paused").into(),
            color: theme::TEXT,
            text: match fault {
                Some(fault) if fault.halts_at.is_some() => {
                    t!("A mod has failed, so that move was not played.").into()
                }
                Some(_) => t!("A mod has stopped. The game goes on without it.").into(),
                None => String::new(),
            },
            buttons: vec![(Command::Pause, t!("Resume")), (Command::Restart, t!("Start over")), self.back()],
        }
    }

    fn shown(&self) -> Notice {
        let buttons =
            vec![(Command::Restart, t!("Try it")), (Command::ShowSolution, t!("Again")), self.back()];
        Notice {
            title: t!("That is how").into(),
            color: theme::ACCENT,
            text: t!("Play it yourself to solve the level.").into(),
            buttons,
        }
    }

    fn won(&self) -> Notice {
        let mut buttons = vec![(Command::Restart, t!("Retry")), self.back()];
        match self.way_on(Status::Won) {
            Command::Next => buttons.insert(0, (Command::Next, t!("Next level"))),
            Command::Restart => {}
            _ => buttons.reverse(),
        }
        let text = match self.purpose {
            _ if self.was_shown => t!("Played with the coach, so it is not recorded.").into(),
            _ if !self.counts => t!("The mods were changed, so it is not recorded.").into(),
            Purpose::Test if self.is_puzzle() => t!("Recorded as the level's solution.").into(),
            _ if !self.is_puzzle() => {
                t!(
                    "%{score} points in %{time}",
                    score = grouped(self.score()),
                    time = clock(self.slot().clock)
                )
            }
            _ => t!("%{score} points", score = grouped(self.score())),
        };
        Notice {
            title: if self.is_puzzle() { t!("Solved!") } else { t!("Finished!") }.into(),
            color: theme::GOOD,
            text,
            buttons,
        }
    }

    fn lost(&self, loss: Loss, shell: &Shell) -> Notice {
        let mut buttons = vec![(Command::Restart, t!("Retry")), self.back()];
        let (title, cause) = match loss {
            Loss::OutOfPieces => (t!("Out of pieces"), t!("The goal was not met.")),
            Loss::OutOfTime => (t!("Time!"), t!("The time is up.")),
            Loss::ByMod => (t!("Lost"), t!("A mod has ended the game.")),
            Loss::ToppedOut => (t!("No room left"), t!("The marked cell is filled.")),
            Loss::BlockedOut => (t!("Block out"), t!("The next piece has no room to come in.")),
            Loss::LockedOut => (t!("Lock out"), t!("A piece locked above the board.")),
            Loss::PushedOut => (t!("Top out"), t!("Garbage pushed the stack off the board.")),
        };
        if self.is_puzzle() {
            if self.slot().session.can_undo() {
                buttons.insert(1, (Command::Undo, t!("Take back")));
            }
            return Notice { title: title.into(), color: theme::BAD, text: cause.into(), buttons };
        }
        let rules = self.level.rules_of(self.active);
        let (name, tally) = (rules.labels().tally, rules.facts().tally);
        let most = self.board_loops().map(|board_loop| tally(&board_loop.state)).max().unwrap_or(0);
        let text = t!(
            "%{score} points, %{name} %{most}",
            most,
            score = grouped(self.score()),
            name = tr(name).to_lowercase()
        );
        let is_best = self.score() > self.to_beat && shell.progress.best(self.place()).score == self.score();
        let (title, color) = if is_best { (t!("New best!"), theme::ACCENT) } else { (title, theme::BAD) };
        Notice { title: title.into(), color, text, buttons }
    }
}

impl Notice {
    fn show(&self, ui: &mut Ui) -> Option<Command> {
        let frame = Frame::popup(ui.style()).corner_radius(16).inner_margin(14).stroke((2.0, self.color));
        let shown = frame.show(ui, |ui| {
            ui.set_width(WIDTH);
            let (rect, heading) = ui.allocate_exact_size(vec2(WIDTH, 42.0), Sense::hover());
            heading.widget_info(|| WidgetInfo::labeled(Role::Label, true, &self.title));
            Lettering::new(ui.painter(), &self.title, 34.0, self.color).paint_fitted(
                ui.painter(),
                rect.center(),
                WIDTH,
            );
            if !self.text.is_empty() {
                ui.vertical_centered(|ui| ui.label(&self.text));
            }
            ui.add_space(2.0);
            ui.spacing_mut().button_padding = vec2(2.0, 7.0);
            ui.columns(self.buttons.len(), |columns| {
                let pressed = columns.iter_mut().zip(&self.buttons).enumerate().map(
                    |(index, (ui, &(command, name)))| {
                        let button = ui.vertical_centered_justified(|ui| {
                            if index == 0 { widgets::primary(ui, name) } else { ui.button(name) }
                        });
                        button.inner.clicked().then_some(command)
                    },
                );
                pressed.fold(None, Option::or)
            })
        });
        shown.inner
    }
}
