//! One row of the pack screen: a level's picture, title, verdict and buttons.

use egui::accesskit::Role;
use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Layout, Painter, Rect, Response, RichText, Sense, StrokeKind,
    Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use super::request::LevelRequest;
use crate::ai::solver::Verdict;
use crate::editor::pack::{CheckStatus, Entry};
use crate::store::{LevelFile, ModCatalog};
use crate::text::words::clip;
use crate::ui::device::Device;
use crate::ui::list::thumbnail;
use crate::ui::mods::brief;
use crate::ui::paint::Lettering;
use crate::ui::{theme, widgets};

pub const ROW_HEIGHT: f32 = 76.0;

/// A row that has taken its place and its input, and is not painted yet.
pub struct Row<'a> {
    pub response: Response,
    number: usize,
    name: String,
    entry: &'a Entry,
}

impl<'a> Row<'a> {
    pub fn new(ui: &Ui, rect: Rect, index: usize, entry: &'a Entry, is_selected: bool) -> Self {
        let number = index + 1;
        let name = clip(&entry.name(), 80);
        // A finger that drags any other row scrolls the list.
        let can_be_dragged = is_selected || !Device::of(ui.ctx()).is_touch();
        let sense = if can_be_dragged { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
        let response = ui.interact(rect, ui.scope_id().with(index), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{number}. {name}")));
        Self { response, number, name, entry }
    }

    /// Paints the row. Only the selected row has buttons.
    pub fn show(self, ui: &mut Ui, catalog: &ModCatalog, is_selected: bool) -> Option<LevelRequest> {
        let rect = self.response.rect;
        let edge = if is_selected { (2.0, theme::ACCENT) } else { (1.0, theme::RAISED) };
        ui.painter().rect(rect, 12, theme::CARD, edge, StrokeKind::Inside);
        let number_center = rect.left_center() + vec2(20.0, 0.0);
        ui.painter().text(
            number_center,
            Align2::CENTER_CENTER,
            self.number,
            FontId::proportional(13.0),
            theme::DIM,
        );
        let frame = Rect::from_min_size(rect.min + vec2(38.0, 6.0), vec2(86.0, ROW_HEIGHT - 12.0));
        paint_picture(ui.painter(), frame, self.entry.file.as_ref().ok(), catalog);

        let text_area = Rect::from_min_max(rect.min + vec2(134.0, 8.0), rect.max - vec2(10.0, 8.0));
        let mut request = None;
        let mut name_width = text_area.width();
        if is_selected {
            let place = UiBuilder::new()
                .id_salt("row buttons")
                .max_rect(text_area.with_max_y(text_area.top() + 28.0));
            let mut button_ui = ui.new_child(place.layout(Layout::right_to_left(Align::Center)));
            request = if Device::of(ui.ctx()).is_touch() {
                menu(&mut button_ui, self.entry)
            } else {
                buttons(&mut button_ui, self.entry)
            };
            name_width -= button_ui.min_rect().width() + 8.0;
        }
        let name = Lettering::within(ui.painter(), &self.name, 17.0, theme::TEXT, name_width);
        name.paint(ui.painter(), text_area.min + vec2(0.0, 3.0));
        paint_footer(ui.painter(), text_area, self.entry);

        let mut response = self.response.on_hover_cursor(CursorIcon::Grab);
        if response.hovered()
            && let Some(finding) = self.entry.finding()
        {
            // The row may have had to cut these short.
            for text in finding.problem.iter().map(ToString::to_string).chain(finding.stale_notes()) {
                response = response.on_hover_text(text);
            }
        }
        request.or(response.double_clicked().then_some(LevelRequest::Edit))
    }
}

/// Paints a small picture of a level in `frame`, once its mods have been loaded.
pub fn paint_picture(painter: &Painter, frame: Rect, file: Option<&LevelFile>, catalog: &ModCatalog) {
    painter.rect_filled(frame, 8, theme::INK);
    let Some(file) = file else { return };
    match catalog.declared_for(file) {
        Some(mods) => thumbnail(&painter.with_clip_rect(frame), frame.shrink(4.0), &file.level, &mods),
        None => painter.ctx().request_repaint(),
    }
}

/// What the checks have found of a level, in a few words, and the color for them.
pub fn verdict(entry: &Entry) -> (String, Color32) {
    let Some(finding) = entry.finding() else { return (t!("Still searching").to_owned(), theme::DIM) };
    if !finding.is_faulty()
        && let Some(note) = finding.stale_notes().next()
    {
        return (note, theme::WARN);
    }
    match finding.status {
        CheckStatus::NoPuzzle => (t!("Not a puzzle").to_owned(), theme::DIM),
        CheckStatus::Solvable => match entry.rating().map(|rating| &rating.tally) {
            Some(tally) if tally.verdict() == Verdict::Unique => (tally.to_string(), theme::GOOD),
            Some(tally) if tally.count > 1 => (tally.to_string(), theme::TEXT),
            _ => (t!("Solvable").to_owned(), theme::TEXT),
        },
        CheckStatus::Wasteful => {
            (finding.problem.map(|problem| problem.cause).unwrap_or_default(), theme::WARN)
        }
        CheckStatus::Unknown => (t!("No solution was found in time").to_owned(), theme::WARN),
        CheckStatus::LostSolution => (t!("Its recorded solution no longer wins.").to_owned(), theme::BAD),
        CheckStatus::Unsolvable => (t!("It cannot be won").to_owned(), theme::BAD),
        CheckStatus::Broken => (finding.problem.as_ref().map(brief).unwrap_or_default(), theme::BAD),
    }
}

/// Paints the verdict and the difficulty along the bottom of `rect`.
fn paint_footer(painter: &Painter, rect: Rect, entry: &Entry) {
    let font = FontId::proportional(14.0);
    let difficulty = match entry.rating() {
        Some(rating) => t!("Difficulty %{difficulty}", difficulty = rating.difficulty),
        None => String::new(),
    };
    let difficulty_rect =
        painter.text(rect.right_bottom(), Align2::RIGHT_BOTTOM, difficulty, font.clone(), theme::DIM);
    let (text, color) = verdict(entry);
    let line = widgets::one_line(painter, &text, font, color, rect.width() - difficulty_rect.width() - 10.0);
    painter.galley(pos2(rect.left(), rect.bottom() - line.size().y), line, color);
}

/// What can be done with a level, with the most useful last.
fn offered(entry: &Entry) -> Vec<(&'static str, LevelRequest)> {
    let mut offered = vec![(t!("Remove"), LevelRequest::Remove)];
    if entry.file.is_ok() {
        offered.push((t!("Duplicate"), LevelRequest::Duplicate));
        offered.push((t!("Rename"), LevelRequest::Rename));
        offered.push((t!("Edit"), LevelRequest::Edit));
    } else {
        offered.push((t!("Open as text"), LevelRequest::Edit));
    }
    if entry.finding().is_some_and(|finding| finding.can_be_mended()) {
        offered.push((t!("Mend"), LevelRequest::Mend));
    }
    offered
}

/// A touch screen has room for only one button, which opens a menu. It also has what Enter does.
fn menu(ui: &mut Ui, entry: &Entry) -> Option<LevelRequest> {
    let mut offered = offered(entry);
    if entry.file.is_ok() {
        offered.push((t!("Play"), LevelRequest::Play));
    }
    let mut pressed = None;
    ui.menu_button(t!("More"), |ui| {
        for (name, request) in offered.into_iter().rev() {
            if ui.button(name).clicked() {
                pressed = Some(request);
            }
        }
    });
    pressed
}

/// Adds the buttons from right to left, and returns the one that was pressed.
fn buttons(ui: &mut Ui, entry: &Entry) -> Option<LevelRequest> {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let mut pressed = None;
    for (name, request) in offered(entry) {
        if ui.button(RichText::new(name).small()).clicked() {
            pressed = Some(request);
        }
    }
    pressed
}
