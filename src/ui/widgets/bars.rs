//! The bars and the panels at the edges of a screen, and what becomes of them in a narrow window.

use std::panic::Location;

use egui::{Align, Button, Frame, Key, Layout, Margin, Panel, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::{bold, follow_focus, framed, split};
use crate::ui::device::Device;
use crate::ui::input::keys;
use crate::ui::theme;

/// In a narrow window, buttons that would leave a title less room than this get a line of their own.
const MIN_TITLE_WIDTH: f32 = 140.0;

/// The share of the window's height that a sheet usually takes.
pub const SHEET_SHARE: f32 = 0.38;

/// The ground of a bar.
pub fn bar_frame(across: i8, down: i8) -> Frame {
    Frame::new().fill(theme::INK.gamma_multiply(0.55)).inner_margin(Margin::symmetric(across, down))
}

/// The bar at the top of a screen. In a narrow window it has as many lines as it needs.
pub fn top_bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let panel = Panel::top("top bar").resizable(false).show_separator_line(false);
    if Device::of(ui.ctx()).is_narrow {
        panel.frame(bar_frame(8, 4)).show(ui, |ui| ui.horizontal_wrapped(contents));
    } else {
        panel.exact_size(48.0).frame(bar_frame(12, 0)).show(ui, |ui| ui.horizontal_centered(contents));
    }
}

/// Fills the rest of a [`top_bar`] with a title, and with `buttons` from its right end.
pub fn title_and_buttons(ui: &mut Ui, title: impl FnOnce(&mut Ui), buttons: impl FnOnce(&mut Ui)) {
    if !Device::of(ui.ctx()).is_narrow {
        return split(ui, title, buttons);
    }
    // The buttons' width is known only from the last frame.
    let id = ui.scope_id().with("buttons' width");
    let last_width: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut width = 0.0;
    let measured_buttons = |ui: &mut Ui| {
        buttons(ui);
        width = ui.min_rect().width().round();
    };
    if last_width + MIN_TITLE_WIDTH <= ui.available_size_before_wrap().x {
        split(ui, title, measured_buttons);
    } else {
        split(ui, title, |_| {});
        ui.end_row();
        let line = vec2(ui.max_rect().width(), ui.spacing().interact_size.y);
        let layout = Layout::right_to_left(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout(line, layout, measured_buttons);
    }
    if width != last_width {
        ui.data_mut(|data| data.insert_temp(id, width));
        ui.ctx().request_repaint();
    }
}

/// Shows a Back button. Returns whether it was clicked, or Escape was pressed while the screen `has_keys`.
pub fn back_button(ui: &mut Ui, has_keys: bool) -> bool {
    let is_escape = keys::presses(ui.ctx()).any(|stroke| stroke.key == Key::Escape && !stroke.repeat);
    ui.button(t!("Back")).clicked() || (has_keys && is_escape)
}

/// A top bar with a Back button, and `buttons` from its right end. Returns whether the user wants to go back.
pub fn title_bar(ui: &mut Ui, has_keys: bool, title: &str, buttons: impl FnOnce(&mut Ui)) -> bool {
    let mut is_leaving = false;
    top_bar(ui, |ui| {
        is_leaving = back_button(ui, has_keys);
        ui.add_space(8.0);
        title_and_buttons(ui, |ui| drop(bold(ui, title, 20.0, theme::TEXT)), buttons);
    });
    is_leaving
}

/// A column of cards at one side, as wide as `share` of the window, but between `min` and `max` points.
///
/// In an upright window it is a [`sheet`].
#[track_caller]
pub fn side_panel(ui: &mut Ui, panel: Panel, [min, share, max]: [f32; 3], contents: impl FnOnce(&mut Ui)) {
    if Device::of(ui.ctx()).is_upright {
        return sheet(ui, SHEET_SHARE, contents);
    }
    let width = (ui.ctx().content_rect().width() * share).clamp(min, max).round();
    show_scrolling(ui, panel.exact_size(width).frame(Frame::new().inner_margin(10)), contents);
}

/// A column of cards across the bottom of the window, with this `share` of its height. Each caller's sheet scrolls on its own.
#[track_caller]
pub fn sheet<R>(ui: &mut Ui, share: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let height = (share * ui.ctx().content_rect().height()).round();
    show_scrolling(ui, Panel::bottom(Location::caller()).exact_size(height).frame(bar_frame(8, 8)), contents)
}

fn show_scrolling<R>(ui: &mut Ui, panel: Panel, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let column = |ui: &mut Ui| {
        let result = contents(ui);
        follow_focus(ui);
        result
    };
    let panel = panel.resizable(false).show_separator_line(false);
    panel.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, column).inner).inner
}

/// A card at the bottom that describes the selected item of a menu, in a bar of this `height`.
/// In a narrow window its words need more lines, so the bar is higher.
pub fn description_bar(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let height = if Device::of(ui.ctx()).is_narrow { height + 44.0 } else { height };
    let panel = Panel::bottom("description").exact_size(height).show_separator_line(false);
    panel.resizable(false).frame(Frame::new()).show(ui, |ui| {
        let bar = ui.max_rect();
        let room = Rect::from_center_size(bar.center(), vec2((bar.width() - 16.0).min(740.0), bar.height()));
        framed(&mut ui.new_child(UiBuilder::new().max_rect(room)), theme::CARD, contents);
    });
}

/// A bar at the bottom that opens one of a small screen's panels. A tap on the open tab closes it.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, open: &mut Option<T>, tabs: &[(T, &str)]) {
    let panel = Panel::bottom("tabs").exact_size(48.0).resizable(false).show_separator_line(false);
    panel.frame(bar_frame(8, 4)).show(ui, |ui| {
        ui.columns(tabs.len(), |columns| {
            for (ui, &(tab, name)) in columns.iter_mut().zip(tabs) {
                let is_open = *open == Some(tab);
                if ui.add_sized(ui.available_size(), Button::new(name).selected(is_open)).clicked() {
                    *open = if is_open { None } else { Some(tab) };
                }
            }
        });
    });
}
