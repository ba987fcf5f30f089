//! A mod's dialogue: a box with a portrait, a name and a line.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{
    Align2, Area, FontId, Galley, Id, Painter, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::play::realtime::BoardLoop;
use crate::rules::drawing::{Portrait, Speech};
use crate::text::language::tr;
use crate::ui::device::Device;
use crate::ui::paint::{self, Expression, Field, Lettering};
use crate::ui::theme;

const MAX_WIDTH: f32 = 560.0;
const MARGIN: f32 = 6.0;
const TEXT_SIZE: f32 = 18.0;

// These sizes are in heights of the text.
const PADDING: f32 = 0.7;
const PORTRAIT: f32 = 5.5;

/// A line that has been laid out.
struct SpeechBox<'a> {
    speech: &'a Speech,
    name: Lettering,
    name_height: f32,
    text: Arc<Galley>,
    padding: f32,
    portrait_side: f32,
    size: Vec2,
}

impl<'a> SpeechBox<'a> {
    /// `footer` is the room to leave under the text.
    fn new(painter: &Painter, speech: &'a Speech, width: f32, text_size: f32, footer: f32) -> Self {
        let padding = PADDING * text_size;
        let portrait_side =
            if speech.portrait.is_some() { (PORTRAIT * text_size).min(0.26 * width) } else { 0.0 };
        let text_width = width - portrait_side - padding * if speech.portrait.is_some() { 3.0 } else { 2.0 };
        let name = Lettering::within(painter, tr(&speech.name), text_size, theme::ACCENT, text_width);
        let name_height = if speech.name.is_empty() { 0.0 } else { 1.1 * name.size().y };
        let font = FontId::proportional(text_size);
        let text = painter.layout(tr(&speech.text).to_owned(), font, theme::TEXT, text_width);
        let height = portrait_side.max(name_height + text.size().y + footer) + 2.0 * padding;
        Self { speech, name, name_height, text, padding, portrait_side, size: vec2(width, height) }
    }

    fn paint(self, painter: &Painter, rect: Rect, opacity: f32) {
        let fill = theme::CARD.gamma_multiply(opacity);
        painter.rect(rect, self.padding, fill, (2.0, theme::ACCENT), StrokeKind::Inside);
        let mut corner = rect.min + Vec2::splat(self.padding);
        if let Some(portrait) = &self.speech.portrait {
            let square = Rect::from_min_size(corner, Vec2::splat(self.portrait_side));
            match portrait {
                Portrait::Image(image) => paint::image(painter, image, square),
                Portrait::Character(id) => paint::portrait(painter, square, id, Expression::Calm, 0.0),
            }
            corner.x = square.right() + self.padding;
        }
        self.name.paint(painter, corner);
        painter.galley(corner + vec2(0.0, self.name_height), self.text, theme::TEXT);
    }
}

/// Paints a line that the game does not wait for, small and at the top of its board, behind the piece.
pub fn paint_passing(painter: &Painter, field: &Field, board_loop: &BoardLoop) {
    let Some(speech) = board_loop.speech().filter(|_| !board_loop.is_talking()) else { return };
    let text_size = (0.36 * field.unit()).round().clamp(9.0, TEXT_SIZE);
    let speech_box = SpeechBox::new(painter, speech, field.rect.width(), text_size, 0.0);
    let rect = Rect::from_min_size(field.rect.min, speech_box.size);
    speech_box.paint(painter, rect, 0.8);
    paint::piece_in_hand(&painter.with_clip_rect(rect.expand(1.0)), field, board_loop);
}

/// Shows the line that the game waits for, if there is one. A click on it means that it has been read.
pub fn show(ui: &Ui, board: usize, field: &Field, board_loop: &BoardLoop) -> Option<Response> {
    let speech = board_loop.speech().filter(|_| board_loop.is_talking())?;
    let width = MAX_WIDTH.min(ui.max_rect().width() - 2.0 * MARGIN).max(200.0);
    let area = Area::new(Id::unique(("dialogue", board))).pivot(Align2::CENTER_CENTER).fade_in(false);
    let area = area.constrain_to(ui.ctx().content_rect().shrink(MARGIN));
    let shown = area.fixed_pos(field.rect.lerp_inside(vec2(0.5, 0.4))).show(ui.ctx(), |ui| {
        let speech_box = SpeechBox::new(ui.painter(), speech, width, TEXT_SIZE, TEXT_SIZE);
        let (rect, response) = ui.allocate_exact_size(speech_box.size, Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr(&speech.text)));
        speech_box.paint(ui.painter(), rect, 1.0);
        let prompt = if Device::of(ui.ctx()).is_touch() {
            t!("Tap to go on")
        } else {
            t!("Enter: go on  ·  Esc: skip")
        };
        let corner = rect.right_bottom() - vec2(12.0, 8.0);
        ui.painter().text(corner, Align2::RIGHT_BOTTOM, prompt, FontId::proportional(12.0), theme::DIM);
        response
    });
    Some(shown.inner)
}
