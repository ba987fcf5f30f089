//! What stands around the boards: the bars, the column of cards beside them, the right panel and a phone's sheet.

use egui::{Panel, Rect, ScrollArea, Ui, UiBuilder};

use super::input::{KeyHints, Steering};
use super::modes::{self, ModeContext, ModeUi};
use super::top_bar::{self, TopBar};
use super::touch::{TouchContext, TouchControls};
use super::workshop::WorkshopPane;
use super::{Request, panels};
use crate::play::Playthrough;
use crate::ui::shell::Shell;
use crate::ui::widgets::key_bar;
use crate::ui::{log, widgets};

/// The part of the play screen that arranges the cards of the mode, and those that the player has asked for.
#[derive(Default)]
pub struct Layout {
    pub top_bar: TopBar,
    pub touch: TouchControls,
    /// Whether More is open. On a touch screen it is a sheet, in place of the summary and the buttons.
    pub shows_more: bool,
    /// The most height that the column's cards have had. It does not shrink, so that they stay where they are.
    column_height: f32,
}

/// What the cards show and change, in one frame.
pub struct Parts<'a> {
    pub playthrough: &'a mut Playthrough,
    pub steering: &'a Steering,
    pub workshop: &'a mut WorkshopPane,
    pub shell: &'a mut Shell,
    pub requests: &'a mut Vec<Request>,
    /// Whether the card of a game that nobody steers is showing.
    pub has_card: bool,
}

/// Whether the game has anything to show in the column beside its boards.
pub fn has_column(playthrough: &Playthrough) -> bool {
    modes::ui_of(&playthrough.mode).has_left_panel(&playthrough.game) || playthrough.game.has_unfair_mods()
}

impl Layout {
    /// The top bar, the key bar and the right panel, for a keyboard and a pointer.
    pub fn show_bars(&mut self, ui: &mut Ui, parts: &mut Parts<'_>) {
        let shows_mods = parts.shows_mods();
        let playthrough = &*parts.playthrough;
        parts.requests.extend(top_bar::show(
            ui,
            &playthrough.game,
            &mut self.shows_more,
            |ui, shows_more| {
                let from_mods = if shows_mods && !shows_more {
                    top_bar::mods_button(ui, playthrough, true)
                } else {
                    None
                };
                top_bar::game_buttons(ui, playthrough).or(from_mods)
            },
        ));
        let hints = KeyHints { game: &playthrough.game, steering: parts.steering };
        key_bar::bar(ui, &parts.mode().key_hints(&hints));
        if !(self.shows_more || shows_mods || parts.mode().has_right_panel()) {
            return;
        }
        widgets::side_panel(ui, Panel::right("play right"), [220.0, 0.225, 340.0], |ui| {
            if self.shows_more {
                let buttons = |ui: &mut Ui| self.top_bar.more_buttons(ui, parts.playthrough, shows_mods);
                parts.requests.extend(ui.vertical_centered_justified(buttons).inner);
                ui.add_space(4.0);
            }
            parts.right_cards(ui);
            if self.shows_more {
                parts.details(ui, !log::has_scoring_mod(parts.playthrough.game.slot()));
            }
        });
    }

    /// The cards beside the boards. They begin at `boards_top`, unless they need more of the `column`.
    pub fn show_column(&mut self, ui: &mut Ui, column: Rect, boards_top: f32, parts: &mut Parts<'_>) {
        let top = boards_top.min(column.bottom() - self.column_height).max(column.top());
        let mut ui = ui.new_child(UiBuilder::new().max_rect(column.with_min_y(top)));
        let shown = ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
            parts.left_cards(ui);
            if log::has_scoring_mod(parts.playthrough.game.slot()) {
                parts.points(ui);
            }
            widgets::follow_focus(ui);
        });
        if shown.content_size.y > self.column_height {
            self.column_height = shown.content_size.y;
            ui.ctx().request_repaint();
        }
    }

    /// The top bar and the touch controls, or in their place one sheet with all the buttons and cards.
    pub fn show_for_touch(&mut self, ui: &mut Ui, parts: &mut Parts<'_>) {
        parts.requests.extend(top_bar::show(ui, &parts.playthrough.game, &mut self.shows_more, |_, _| None));
        if !self.shows_more {
            return self.show_touch_controls(ui, parts);
        }
        parts.playthrough.game.simulation.lose_focus();
        let earlier_requests = parts.requests.len();
        widgets::side_panel(ui, Panel::right("play sheet"), [340.0, 0.4, 420.0], |ui| {
            ui.horizontal_wrapped(|ui| {
                let shows_mods = parts.shows_mods();
                parts.requests.extend(self.top_bar.more_buttons(ui, parts.playthrough, shows_mods));
                parts.requests.extend(top_bar::game_buttons(ui, parts.playthrough));
            });
            parts.right_cards(ui);
            parts.left_cards(ui);
            parts.details(ui, true);
        });
        self.shows_more =
            parts.requests[earlier_requests..].iter().all(|asked| *asked == Request::ToggleMods);
    }

    pub fn show_touch_controls(&mut self, ui: &mut Ui, parts: &mut Parts<'_>) {
        let Parts { steering, has_card, .. } = *parts;
        let context = TouchContext { playthrough: parts.playthrough, steering, shell: parts.shell, has_card };
        parts.requests.extend(self.touch.show(ui, context));
    }
}

impl Parts<'_> {
    fn mode(&self) -> &dyn ModeUi {
        modes::ui_of(&self.playthrough.mode)
    }

    /// Lets the mode's part of the screen change the game.
    pub fn with_mode<T>(&mut self, act: impl FnOnce(&mut dyn ModeUi, &mut ModeContext<'_>) -> T) -> T {
        let Self { steering, has_card, .. } = *self;
        let Playthrough { game, mode, .. } = &mut *self.playthrough;
        act(modes::ui_of_mut(mode), &mut ModeContext { game, shell: self.shell, steering, has_card })
    }

    fn shows_mods(&self) -> bool {
        self.shell.shows_mods || self.playthrough.game.has_mod_trouble()
    }

    fn left_cards(&mut self, ui: &mut Ui) {
        if panels::mods::unfair_mods_card(ui, &mut self.playthrough.game, self.shell) {
            self.workshop.apply_mods(self.playthrough);
        }
        if self.mode().has_left_panel(&self.playthrough.game) {
            let request = self.with_mode(|mode, context| mode.left_panel(ui, context));
            self.requests.extend(request);
        }
        self.requests.extend(panels::help::show(ui, self.playthrough));
    }

    fn right_cards(&mut self, ui: &mut Ui) {
        if self.shows_mods() {
            self.workshop.mods_panel(ui, self.playthrough, self.shell);
            let game = &self.playthrough.game;
            log::console(ui, &game.file.warnings, game.slot());
        } else {
            self.with_mode(|mode, context| mode.right_panel(ui, context));
        }
    }

    fn details(&self, ui: &mut Ui, with_points: bool) {
        panels::details_card(ui, &self.playthrough.game);
        if with_points {
            self.points(ui);
        }
    }

    fn points(&self, ui: &mut Ui) {
        if self.mode().shows_points() {
            log::breakdown(ui, self.playthrough.game.slot());
        }
    }
}
