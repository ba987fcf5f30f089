//! The cards that a mod offers, in front of the board that has to pick one.

use egui::accesskit::Role;
use egui::{
    Align2, Area, Color32, FontId, Frame, Id, Painter, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind,
    Ui, Vec2, WidgetInfo, vec2,
};

use crate::rules::{Card, Offer};
use crate::text::language::{tr, tr_parts};
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::{theme, widgets};

const MIN_WIDTH: f32 = 220.0;
const MAX_WIDTH: f32 = 400.0;
const PADDING: f32 = 10.0;

/// The room between the cards and their frame.
const MARGIN: f32 = 12.0;

/// The width of the round emblem on each card.
const MEDAL: f32 = 44.0;

/// Shows `offer` with the card at index `selected` lit. Returns each card's response.
pub fn show(ui: &Ui, board: usize, field: &Field, offer: &Offer, selected: usize) -> Vec<Response> {
    let width = (field.rect.width() - 2.0 * MARGIN).clamp(MIN_WIDTH, MAX_WIDTH);
    let width = width.min(widgets::popup_room(ui).x);
    let height = ui.max_rect().height() - 90.0;
    let cards = |ui: &mut Ui| {
        let numbered = offer.cards.iter().enumerate();
        numbered.map(|(index, card)| show_card(ui, card, index, index == selected)).collect()
    };
    let contents = |ui: &mut Ui| {
        ui.set_width(width);
        ui.vertical_centered(|ui| widgets::bold(ui, &tr_parts(&offer.title), 24.0, theme::ACCENT));
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, cards).inner
    };
    let frame = Frame::popup(ui.style()).corner_radius(16).inner_margin(MARGIN).stroke((2.0, theme::ACCENT));
    // Cards that are wider than the board reach out to its right, so that a mod's panel on its left stays in sight.
    let overhang = (width + 2.0 * MARGIN - field.rect.width()).max(0.0) / 2.0;
    let center = field.rect.center() + overhang * Vec2::X;
    let area = Area::new(Id::unique(("offer", board))).pivot(Align2::CENTER_CENTER).fixed_pos(center);
    area.show(ui.ctx(), |ui| frame.show(ui, contents).inner).inner
}

fn show_card(ui: &mut Ui, card: &Card, index: usize, is_selected: bool) -> Response {
    let label = &tr_parts(&card.label);
    let text_width = ui.available_width() - MEDAL - 3.0 * PADDING;
    let name = Lettering::within(ui.painter(), label, 19.0, theme::TEXT, text_width - 14.0);
    let font = FontId::proportional(14.0);
    let text = ui.painter().layout(tr(&card.text).to_owned(), font, theme::DIM, text_width);
    let words_height = name.size().y + if card.text.is_empty() { 0.0 } else { text.size().y };

    let size = vec2(ui.available_width(), words_height.max(MEDAL) + 2.0 * PADDING);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    if is_selected && ui.input(|input| !input.keys_down.is_empty()) {
        response.scroll_to_me(None);
    }

    let painter = ui.painter();
    let color = match card.color {
        Some([red, green, blue]) => Color32::from_rgb(red, green, blue),
        None => theme::RIM,
    };
    let fill = theme::INK.lerp_to_gamma(color, if is_selected { 0.3 } else { 0.1 });
    let rim = if is_selected { (3.0, theme::ACCENT) } else { (1.0, theme::RAISED) };
    painter.rect(rect, 12, fill, rim, StrokeKind::Inside);
    let mark = card.mark.or(label.chars().next());
    let center = rect.left_center() + vec2(PADDING + MEDAL / 2.0, 0.0);
    match &card.image {
        Some(image) => {
            paint::image(painter, image, Rect::from_center_size(center, Vec2::splat(MEDAL + PADDING)))
        }
        None => paint_medal(painter, center, color, mark),
    }

    let corner = rect.left_center() + vec2(MEDAL + 2.0 * PADDING, -words_height / 2.0);
    name.paint(painter, corner);
    painter.galley(corner + name.size().y * Vec2::Y, text, theme::DIM);
    let number_corner = rect.right_top() + vec2(-PADDING, 0.7 * PADDING);
    painter.text(number_corner, Align2::RIGHT_TOP, index + 1, FontId::proportional(13.0), theme::DIM);
    response
}

fn paint_medal(painter: &Painter, center: Pos2, color: Color32, mark: Option<char>) {
    painter.circle(center, MEDAL / 2.0 - 1.0, color, (2.0, color.lerp_to_gamma(Color32::WHITE, 0.5)));
    let mark = mark.map(String::from).unwrap_or_default();
    Lettering::new(painter, &mark, 0.58 * MEDAL, Color32::WHITE).paint_outlined(painter, center, 1.0);
}
