//! The cards that a mod offers, over the board that has to pick one.

use egui::accesskit::Role;
use egui::{
    Align2, Area, Color32, FontId, Frame, Id, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};

use crate::play::realtime::PlayerSlot;
use crate::rules::Card;
use crate::text::language::tr;
use crate::ui::paint::{Field, Lettering};
use crate::ui::{theme, widgets};

/// The least and the most.
const WIDTH: [f32; 2] = [250.0, 400.0];
const PADDING: f32 = 10.0;
const MEDAL: f32 = 44.0;

/// Returns each card's response.
pub fn show(ui: &Ui, board: usize, field: &Field, slot: &PlayerSlot) -> Vec<Response> {
    let Some((offer, selected)) = slot.cards() else { return Vec::new() };
    let width = (field.rect.width() + 2.0 * field.unit()).clamp(WIDTH[0], WIDTH[1]);
    let area =
        Area::new(Id::unique(("offer", board))).pivot(Align2::CENTER_CENTER).fixed_pos(field.rect.center());
    let frame = Frame::popup(ui.style()).corner_radius(16).inner_margin(12).stroke((2.0, theme::ACCENT));
    let height = ui.max_rect().height() - 90.0;
    let contents = |ui: &mut Ui| {
        ui.set_width(width);
        ui.vertical_centered(|ui| widgets::bold(ui, tr(&offer.title), 24.0, theme::ACCENT));
        let cards = |ui: &mut Ui| {
            let each = offer.cards.iter().enumerate();
            each.map(|(index, card)| show_card(ui, card, index, index == selected)).collect()
        };
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, cards).inner
    };
    area.show(ui.ctx(), |ui| frame.show(ui, contents).inner).inner
}

fn show_card(ui: &mut Ui, card: &Card, index: usize, is_selected: bool) -> Response {
    let color = card.color.map_or(theme::RIM, |[red, green, blue]| Color32::from_rgb(red, green, blue));
    let (label, room) = (tr(&card.label), ui.available_width() - MEDAL - 3.0 * PADDING);
    let name = Lettering::within(ui.painter(), label, 19.0, theme::TEXT, room - 14.0);
    let text = ui.painter().layout(tr(&card.text).to_owned(), FontId::proportional(14.0), theme::DIM, room);
    let words = name.size().y + if card.text.is_empty() { 0.0 } else { text.size().y };
    let size = vec2(ui.available_width(), words.max(MEDAL) + 2.0 * PADDING);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    if is_selected && ui.input(|input| !input.keys_down.is_empty()) {
        response.scroll_to_me(None);
    }

    let painter = ui.painter();
    let (light, rim) = if is_selected { (0.3, (3.0, theme::ACCENT)) } else { (0.1, (1.0, theme::RAISED)) };
    painter.rect(rect, 12, theme::INK.lerp_to_gamma(color, light), rim, StrokeKind::Inside);
    let medal = rect.left_center() + vec2(PADDING + MEDAL / 2.0, 0.0);
    painter.circle(medal, MEDAL / 2.0 - 1.0, color, (2.0, color.lerp_to_gamma(Color32::WHITE, 0.5)));
    let mark = card.mark.or_else(|| label.chars().next()).map(String::from).unwrap_or_default();
    Lettering::new(painter, &mark, 0.58 * MEDAL, Color32::WHITE).paint_outlined(painter, medal, 1.0);
    let corner = rect.left_center() + vec2(MEDAL + 2.0 * PADDING, -words / 2.0);
    name.paint(painter, corner);
    painter.galley(corner + name.size().y * Vec2::Y, text, theme::DIM);
    let number = rect.right_top() + vec2(-PADDING, 0.7 * PADDING);
    painter.text(number, Align2::RIGHT_TOP, index + 1, FontId::proportional(13.0), theme::DIM);
    response
}
