//! The play screen on a touch screen: a summary and buttons around the boards, and a sheet with all the rest.

mod buttons;
mod pad;

use egui::{Frame, Margin, Panel, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use self::buttons::Buttons;
use self::pad::{Change, GAP, Pad, PadButton};
use super::Request;
use super::input::Steering;
use super::modes::{self, ModeContext};
use super::panels::{self, ActionButton};
use crate::play::{LiveGame, Playthrough};
use crate::ui::input::bindings::{Action, Player};
use crate::ui::input::keys::Stroke;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

const STEERING_HEIGHT: f32 = 64.0;
const COMMAND_HEIGHT: f32 = 44.0;

/// The width of the column for each thumb, where the screen lies on its side.
const COLUMN_WIDTH: f32 = 230.0;

/// The summary scrolls if it would take more than this share of an upright screen.
const MAX_SUMMARY_SHARE: f32 = 0.22;

/// The part of the play screen that stands in for the keys and the side panels.
#[derive(Default)]
pub struct TouchControls {
    pad: Pad,
    /// The width of the summary, and the most height that it has had at that width.
    /// It does not shrink again, so that the boards keep their size from move to move.
    summary_size: Vec2,
}

/// What the controls show and change.
pub struct TouchContext<'a> {
    pub playthrough: &'a mut Playthrough,
    pub steering: &'a Steering,
    pub shell: &'a mut Shell,
    /// Whether a card lies over the boards.
    pub has_card: bool,
}

impl TouchControls {
    /// The keys that the buttons have pressed and released since the last frame.
    ///
    /// A mod's action may have no key, so its button acts on `game` here.
    pub fn strokes(
        &mut self,
        ui: &Ui,
        steering: &Steering,
        game: &mut LiveGame,
        has_card: bool,
    ) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for (action, change) in self.pad.take_changes(ui) {
            match action {
                Action::OfMod(name) if change == Change::Press && !has_card => {
                    ActionButton::press(name, &mut game.simulation.slots[steering.board_for(Player::Main)]);
                }
                Action::OfMod(_) => {}
                _ => strokes.extend(steering.bindings.stroke_of(action).map(|stroke| Stroke {
                    pressed: change != Change::Release,
                    repeat: change == Change::Repeat,
                    ..stroke
                })),
            }
        }
        strokes
    }

    /// Shows the summary and the buttons: above and below the boards, or on each side of them.
    pub fn show(&mut self, ui: &mut Ui, mut context: TouchContext<'_>) -> Option<Request> {
        let Buttons { thumbs: [mut left, right], commands, actions } =
            Buttons::of(context.playthrough, context.steering);
        let room = ui.available_size();
        if room.x < room.y.max(2.5 * COLUMN_WIDTH) {
            left.extend(right);
            let rows: Vec<_> = actions.chunks(4).chain(commands.chunks(5)).collect();
            self.show_buttons(ui, "buttons", &rows, &left, Some(context.playthrough));
            let panel = Panel::top("summary").frame(Frame::new().inner_margin(Margin::symmetric(8, 4)));
            let max_height = MAX_SUMMARY_SHARE * room.y;
            return plain(panel).show(ui, |ui| self.show_summary(ui, max_height, &mut context)).inner;
        }
        let column = |panel: Panel| plain(panel).exact_size(COLUMN_WIDTH).frame(Frame::new());
        let rows: Vec<_> = actions.chunks(3).chain(commands.chunks(3)).collect();
        column(Panel::right("right thumb")).show(ui, |ui| {
            let is_steering = !modes::ui_of(&context.playthrough.mode).has_touch_tool();
            self.show_buttons(ui, "right buttons", &rows, if is_steering { &right } else { &[] }, None);
        });
        let shown = column(Panel::left("left thumb")).show(ui, |ui| {
            self.show_buttons(ui, "left buttons", &[], &left, Some(context.playthrough));
            let max_height = ui.available_height() - 32.0;
            Frame::new().inner_margin(8).show(ui, |ui| self.show_summary(ui, max_height, &mut context)).inner
        });
        shown.inner
    }

    /// Shows `rows` of small buttons at the bottom, and under them the large ones that steer.
    /// If the mode of `tool_owner` has a tool in hand, that takes the place of the large ones.
    fn show_buttons(
        &mut self,
        ui: &mut Ui,
        name: &str,
        rows: &[&[PadButton]],
        steering: &[PadButton],
        tool_owner: Option<&mut Playthrough>,
    ) {
        let height = rows.len() as f32 * (COMMAND_HEIGHT + GAP) + STEERING_HEIGHT + 14.0;
        let frame = Frame::new().inner_margin(Margin { left: 8, right: 8, top: 4, bottom: 10 });
        plain(Panel::bottom(name)).exact_size(height).frame(frame).show(ui, |ui| {
            let mut room = ui.max_rect();
            for row in rows {
                self.pad.row(ui, Rect::from_min_size(room.min, vec2(room.width(), COMMAND_HEIGHT)), row);
                room.min.y += COMMAND_HEIGHT + GAP;
            }
            match tool_owner.filter(|owner| modes::ui_of(&owner.mode).has_touch_tool()) {
                Some(Playthrough { mode, game, .. }) => {
                    modes::ui_of_mut(mode)
                        .touch_tool(&mut ui.new_child(UiBuilder::new().max_rect(room)), game);
                }
                None => self.pad.row(ui, room, steering),
            }
        });
    }

    fn show_summary(
        &mut self,
        ui: &mut Ui,
        max_height: f32,
        context: &mut TouchContext<'_>,
    ) -> Option<Request> {
        if self.summary_size.x != ui.available_width() {
            self.summary_size = vec2(ui.available_width(), 0.0);
        }
        let fill = if self.summary_size.y > 1.0 { theme::CARD } else { egui::Color32::TRANSPARENT };
        let frame = Frame::new().fill(fill).corner_radius(10).inner_margin(Margin::symmetric(10, 6));
        let area = ScrollArea::vertical().max_height(max_height).min_scrolled_height(max_height);
        let shown = frame.show(ui, |ui| {
            area.auto_shrink([false, true]).show(ui, |ui| {
                ui.set_min_height(self.summary_size.y.min(max_height));
                ui.spacing_mut().item_spacing = vec2(8.0, 2.0);
                ui.spacing_mut().interact_size.y = 0.0;
                summary(ui, context)
            })
        });
        self.summary_size.y = self.summary_size.y.max(shown.inner.content_size.y);
        shown.inner.inner
    }
}

fn plain(panel: Panel) -> Panel {
    panel.resizable(false).show_separator_line(false)
}

/// What is wrong with the game, what the mode has to say, and the hint that has been asked for.
fn summary(ui: &mut Ui, context: &mut TouchContext<'_>) -> Option<Request> {
    let help = panels::help::words(context.playthrough);
    let Playthrough { game, mode, .. } = context.playthrough;
    if game.has_mod_trouble() {
        widgets::note(ui, t!("A mod has failed. Tap More to see why."), theme::BAD);
    } else if game.has_unfair_mods() {
        widgets::note(ui, t!("The mods are not the level's own, so a win will not count."), theme::WARN);
    }
    let TouchContext { steering, has_card, .. } = *context;
    let request = modes::ui_of_mut(mode)
        .summary(ui, &mut ModeContext { game, shell: context.shell, steering, has_card });
    if let Some((words, color)) = help {
        ui.colored_label(color, words);
    }
    request
}
