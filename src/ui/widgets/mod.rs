//! The parts that the screens are built from.

mod bars;
pub mod family_switch;
pub mod file_forms;
pub mod frame_clock;
pub mod job;
pub mod key_bar;
pub mod menu;

use std::sync::Arc;

use egui::{
    Align, Button, Color32, ComboBox, FocusDirection, FontId, Frame, Galley, Id, Key, Layout, Modal,
    Modifiers, Painter, Response, RichText, ScrollArea, Sense, TextFormat, Ui, Vec2, WidgetInfo,
    accesskit::Role,
};

pub use self::bars::{
    SHEET_SHARE, back_button, bar_frame, description_bar, sheet, side_panel, tabs, title_and_buttons,
    title_bar, top_bar,
};
use super::device::Device;
use super::paint::{Icon, Lettering, fit_line};
use super::theme;

/// Lays out one line of plain text, no wider than `width`. See [`fit_line`].
pub fn one_line(painter: &Painter, text: &str, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let format = |size| TextFormat::simple(FontId::new(size, font.family.clone()), color);
    fit_line(painter, text, font.size, width, &format).0
}

/// Scrolls to a widget of this column that Tab has just moved to.
pub fn follow_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    let is_inside = |response: &Response| {
        response.layer_id == ui.layer_id() && ui.min_rect().contains(response.rect.center())
    };
    if let Some(response) = focused.filter(|response| response.gained_focus() && is_inside(response)) {
        response.scroll_to_me(None);
    }
}

/// Draws a ring around the control that has the focus. Sliders and filled buttons do not show that themselves.
pub fn outline_focus(ctx: &egui::Context) {
    let focused = ctx.memory(|memory| memory.focused()).filter(|_| !ctx.text_edit_focused());
    if let Some(response) = focused.and_then(|id| ctx.read_response(id)) {
        let painter = ctx.layer_painter(response.layer_id).with_clip_rect(response.interact_rect.expand(4.0));
        painter.rect_stroke(response.rect.expand(1.0), 7, (1.5, theme::TEXT), egui::StrokeKind::Outside);
    }
}

/// Whether a slider has come to rest on a new value.
pub fn has_settled(slider: &Response) -> bool {
    slider.drag_stopped() || (slider.changed() && !slider.dragged())
}

/// A rounded box with a small title.
pub fn card<R>(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    framed(ui, theme::CARD, |ui| {
        bold(ui, &title.to_uppercase(), 13.0, theme::DIM);
        contents(ui)
    })
}

/// A card for something that is wrong.
pub fn error_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    framed(ui, Color32::from_rgb(84, 34, 68), contents)
}

/// A rounded box that is as wide as there is room for.
pub fn framed<R>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(fill).stroke((1.0, theme::RAISED)).corner_radius(12).inner_margin(11);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    ui.add_space(4.0);
    shown.inner
}

/// A box in the middle of the window. Returns whether it was dismissed, by Escape or a click outside.
pub fn dialog(ui: &Ui, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let margin = if Device::of(ui.ctx()).is_small() { 12 } else { 20 };
    let frame = Frame::popup(ui.style()).corner_radius(14).inner_margin(margin);
    let modal =
        Modal::new(Id::unique(("dialog", title))).frame(frame).backdrop_color(theme::INK.gamma_multiply(0.7));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(popup_room(ui).x.min(440.0));
        ui.spacing_mut().item_spacing.y = 10.0;
        scroll_if_small(ui, |ui| {
            bold(ui, title, 22.0, theme::TEXT);
            contents(ui);
        });
    });
    shown.should_close()
}

/// The most room that the contents of a dialog or a card can have in the window.
pub fn popup_room(ui: &Ui) -> Vec2 {
    ui.ctx().content_rect().size() - Vec2::splat(40.0)
}

/// Lets the contents of a dialog or a card scroll, in a window that may be too small for them.
pub fn scroll_if_small<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    if !Device::of(ui.ctx()).is_small() {
        return contents(ui);
    }
    let height = popup_room(ui).y;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents).inner
}

/// A dialog with a button for each answer, of which Enter presses the first.
///
/// Returns `None` while it is open, and `Some(None)` if it is canceled.
pub fn ask<T>(
    ui: &Ui,
    title: &str,
    text: &str,
    answers: impl IntoIterator<Item = (&'static str, T)>,
) -> Option<Option<T>> {
    let mut given = None;
    let is_dismissed = dialog(ui, title, |ui| {
        ui.label(text);
        ui.horizontal_wrapped(|ui| {
            for (index, (name, answer)) in answers.into_iter().enumerate() {
                let is_chosen = if index == 0 { default_button(ui, name) } else { ui.button(name).clicked() };
                if is_chosen {
                    given = Some(Some(answer));
                }
            }
            if ui.button(t!("Cancel")).clicked() {
                given = Some(None);
            }
        });
    });
    if given.is_none() && is_dismissed { Some(None) } else { given }
}

/// A dialog's main button, which Enter presses unless another button has the focus.
pub fn default_button(ui: &mut Ui, text: &str) -> bool {
    let takes_enter = ui.memory(|memory| memory.focused().is_none()) || ui.ctx().text_edit_focused();
    primary(ui, text).clicked()
        || (takes_enter && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)))
}

/// One line of bold text.
pub fn bold(ui: &mut Ui, text: &str, size: f32, color: Color32) -> Response {
    let letters = Lettering::within(ui.painter(), text, size, color, ui.available_width());
    let (rect, response) = ui.allocate_exact_size(letters.size(), Sense::hover());
    letters.paint(ui.painter(), rect.min);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response
}

/// Small text that wraps.
pub fn note(ui: &mut Ui, text: impl Into<String>, color: Color32) -> Response {
    ui.add(egui::Label::new(RichText::new(text).small().color(color)).wrap())
}

/// A button in the accent color, for the main thing to do.
pub fn primary(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).color(Color32::BLACK)).fill(theme::ACCENT))
}

/// A square button with an icon. `name` is its tooltip, and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let side = ui.spacing().interact_size.y;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let look = ui.style().interact(&response);
    ui.painter().rect(rect, look.corner_radius, look.bg_fill, look.bg_stroke, egui::StrokeKind::Inside);
    icon.paint(ui.painter(), rect.center(), 0.4 * side, theme::TEXT);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// One line, with `right` laid out from its right end and `left` in what remains.
pub fn split(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
        });
    });
}

/// Lays `contents` out side by side, or one below the other in a narrow window.
pub fn side_by_side(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if Device::of(ui.ctx()).is_narrow {
        ui.vertical(contents);
    } else {
        ui.horizontal_top(contents);
    }
}

/// A name on the left, and its value on the right.
pub fn value_row(ui: &mut Ui, name: &str, value: &str, color: Color32) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        split(ui, |ui| drop(ui.colored_label(color, name)), |ui| drop(ui.colored_label(color, value)));
    });
}

/// A drop-down list of `choices`, each with its label.
pub fn choice<T: PartialEq, S: AsRef<str>>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, S)>,
) -> Response {
    let choices: Vec<(T, S)> = choices.into_iter().collect();
    let chosen = match choices.iter().find(|(choice, _)| choice == value) {
        Some((_, label)) => label.as_ref(),
        None => "",
    };
    let combo =
        ComboBox::from_id_salt(name).selected_text(chosen.to_owned()).width(ui.available_width()).truncate();
    let is_by_key = ui.input(|input| !input.pointer.any_released());
    let shown = combo.show_ui(ui, |ui| {
        let options = choices
            .into_iter()
            .map(|(choice, label)| (choice == *value, ui.selectable_value(value, choice, label.as_ref())));
        let options: Vec<(bool, Response)> = options.collect();
        is_by_key && move_in_list(ui, &options)
    });
    if shown.inner == Some(true) {
        shown.response.request_focus();
    }
    shown.response.accessible_name(name)
}

/// Lets keys move through an open drop-down list and close it, which egui does not do.
///
/// Each option comes with whether it is the chosen one. Returns whether a key has closed the list.
fn move_in_list(ui: &Ui, options: &[(bool, Response)]) -> bool {
    let pressed = |key| ui.input(|input| input.key_pressed(key));
    if options.iter().any(|(_, option)| option.clicked()) || pressed(Key::Tab) || pressed(Key::Escape) {
        ui.close();
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        return true;
    }
    let focused = options.iter().position(|(_, option)| option.has_focus());
    let chosen = options.iter().position(|(is_chosen, _)| *is_chosen);
    let index = focused.or(chosen).unwrap_or(0);
    let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
    if step != 0 {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        if let Some((_, option)) = options.get(index.saturating_add_signed(step)) {
            option.request_focus();
            option.scroll_to_me(None);
        }
    }
    false
}

/// A control with its name in front.
pub fn field(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> Response) {
    ui.horizontal(|ui| {
        let room = Vec2::new(58.0, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(room);
            ui.weak(name)
        });
        control(ui).labelled_by(label.inner.id);
    });
}
