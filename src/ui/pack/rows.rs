//! A pack's levels, one to a row, which can be dragged into order.

use egui::accesskit::Role;
use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Layout, Painter, Rect, ScrollArea, Sense, StrokeKind, Ui,
    UiBuilder, WidgetInfo, pos2, vec2,
};

use super::{PackScreen, Request};
use crate::ai::solver::Verdict;
use crate::editor::pack::{Entry, Standing};
use crate::text::words::clip;
use crate::ui::list::thumbnail;
use crate::ui::mods::brief;
use crate::ui::paint::Lettering;
use crate::ui::{theme, widgets};

const HEIGHT: f32 = 76.0;
const GAP: f32 = 6.0;
const PITCH: f32 = HEIGHT + GAP;

/// Points that the list scrolls in a frame while a row is dragged past its end.
const DRAG_SCROLL: f32 = 12.0;

/// In a few words, with their color.
pub(super) fn verdict(entry: &Entry) -> (String, Color32) {
    let Some(finding) = entry.finding() else { return (t!("Still searching").into(), theme::DIM) };
    let stale = finding.stale_notes().next().filter(|_| !finding.is_faulty());
    let (words, color) = match (finding.standing, entry.rating()) {
        _ if stale.is_some() => return (stale.unwrap_or_default(), theme::WARN),
        (Standing::Broken, _) => {
            return (finding.problem.as_ref().map(brief).unwrap_or_default(), theme::BAD);
        }
        (Standing::Solvable, Some(rating)) if rating.tally.verdict() == Verdict::Unique => {
            return (rating.tally.to_string(), theme::GOOD);
        }
        (Standing::Solvable, Some(rating)) if rating.tally.count > 1 => {
            return (rating.tally.to_string(), theme::TEXT);
        }
        (Standing::Solvable, _) => (t!("Solvable"), theme::TEXT),
        (Standing::NoPuzzle, _) => (t!("Not a puzzle"), theme::DIM),
        (Standing::Unknown, _) => (t!("No solution was found in time"), theme::WARN),
        (Standing::LostSolution, _) => (t!("Its recorded solution no longer wins."), theme::BAD),
        (Standing::Unsolvable, _) => (t!("It cannot be won"), theme::BAD),
    };
    (words.into(), color)
}

impl PackScreen {
    pub(super) fn rows(&mut self, ui: &mut Ui) -> Option<Request> {
        let count = self.draft.entries.len();
        if count == 0 {
            widgets::framed(ui, theme::CARD, |ui| {
                widgets::bold(ui, t!("No levels yet"), 24.0, theme::ACCENT);
                ui.label(t!(
                    "Add some on the left, paste a list of links, or drop levels and pictures here."
                ));
            });
            return None;
        }
        let shown = ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, view| {
            ui.add_space(GAP);
            let (_, all) = ui.allocate_space(vec2(ui.available_width() - 8.0, PITCH * count as f32));
            let rect_of = |index: usize| {
                Rect::from_min_size(all.min + vec2(0.0, PITCH * index as f32), vec2(all.width(), HEIGHT))
            };
            if std::mem::take(&mut self.reveals) {
                ui.scroll_to_rect(rect_of(self.selected), None);
            }
            let in_view = (view.top() / PITCH) as usize..count.min((view.bottom() / PITCH) as usize + 1);
            let request =
                in_view.fold(None, |request, index| self.row(ui, rect_of(index), index).or(request));
            self.drag(ui, all).or(request)
        });
        shown.inner
    }

    fn row(&mut self, ui: &mut Ui, rect: Rect, index: usize) -> Option<Request> {
        let name = clip(&self.draft.entries[index].name(), 80);
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{}. {name}", index + 1)));
        if response.clicked() || response.drag_started() {
            (self.selected, self.is_dragging) = (index, response.drag_started());
        }
        let (entry, is_selected) = (&self.draft.entries[index], index == self.selected);
        let edge = if is_selected { (2.0, theme::ACCENT) } else { (1.0, theme::RAISED) };
        ui.painter().rect(rect, 12, theme::CARD, edge, StrokeKind::Inside);
        self.picture(ui, rect, index);
        let text = Rect::from_min_max(rect.min + vec2(134.0, 8.0), rect.max - vec2(10.0, 8.0));
        let (request, taken) = if is_selected { buttons(ui, text, entry) } else { (None, 0.0) };
        Lettering::within(ui.painter(), &name, 17.0, theme::TEXT, text.width() - taken)
            .paint(ui.painter(), text.min + vec2(0.0, 3.0));
        footer(ui.painter(), text, entry);
        let mut response = response.on_hover_cursor(CursorIcon::Grab);
        if let Some(finding) = entry.finding().filter(|_| response.hovered()) {
            // In full, since the row may have had to cut them short.
            for trouble in finding.problem.iter().map(ToString::to_string).chain(finding.stale_notes()) {
                response = response.on_hover_text(trouble);
            }
        }
        request.or(response.double_clicked().then_some(Request::Edit))
    }

    fn picture(&self, ui: &Ui, row: Rect, index: usize) {
        let (painter, frame) =
            (ui.painter(), Rect::from_min_size(row.min + vec2(38.0, 6.0), vec2(86.0, HEIGHT - 12.0)));
        let number = row.left_center() + vec2(20.0, 0.0);
        painter.text(number, Align2::CENTER_CENTER, index + 1, FontId::proportional(13.0), theme::DIM);
        painter.rect_filled(frame, 8, theme::INK);
        let Ok(file) = &self.draft.entries[index].file else { return };
        match self.catalog.declared_for(file) {
            Some(mods) => thumbnail(&painter.with_clip_rect(frame), frame.shrink(4.0), &file.level, &mods),
            None => ui.ctx().request_repaint(),
        }
    }

    /// Shows where the dragged row would go. `all` holds every row.
    fn drag(&mut self, ui: &Ui, all: Rect) -> Option<Request> {
        let (pointer, is_down) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.any_down()));
        let was_dragging = self.is_dragging;
        self.is_dragging &= is_down;
        let y = pointer.filter(|_| was_dragging)?.y;
        let to = (((y - all.top()) / PITCH) as usize).min(self.draft.entries.len() - 1);
        let past = f32::from(y < ui.clip_rect().top()) - f32::from(y > ui.clip_rect().bottom());
        ui.scroll_with_delta_animation(vec2(0.0, past * DRAG_SCROLL), egui::style::ScrollAnimation::none());
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        ui.ctx().request_repaint();
        if to == self.selected {
            return None;
        }
        let gap = all.top() + PITCH * (to + usize::from(to > self.selected)) as f32 - GAP / 2.0;
        ui.painter().hline(all.x_range(), gap, (4.0, theme::ACCENT));
        (!is_down).then_some(Request::MoveTo(to))
    }
}

/// The verdict and the difficulty, along the bottom of `rect`.
fn footer(painter: &Painter, rect: Rect, entry: &Entry) {
    let (font, (words, color)) = (FontId::proportional(14.0), verdict(entry));
    let difficulty = entry.rating().map(|it| t!("Difficulty %{difficulty}", difficulty = it.difficulty));
    let taken = painter.text(
        rect.right_bottom(),
        Align2::RIGHT_BOTTOM,
        difficulty.unwrap_or_default(),
        font.clone(),
        theme::DIM,
    );
    let line = widgets::one_line(painter, &words, font, color, rect.width() - taken.width() - 10.0);
    painter.galley(pos2(rect.left(), rect.bottom() - line.size().y), line, color);
}

/// At the top right of `rect`. Returns what was pressed, and the width that they take.
fn buttons(ui: &mut Ui, rect: Rect, entry: &Entry) -> (Option<Request>, f32) {
    let place = UiBuilder::new().id_salt("row buttons").max_rect(rect.with_max_y(rect.top() + 28.0));
    let ui = &mut ui.new_child(place.layout(Layout::right_to_left(Align::Center)));
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 6.0);
    let (is_read, can_mend) = (entry.file.is_ok(), entry.finding().is_some_and(|it| it.can_be_mended()));
    let offered = [
        (t!("Remove"), Request::Remove, true),
        (t!("Duplicate"), Request::Duplicate, is_read),
        (t!("Rename"), Request::Rename, is_read),
        (if is_read { t!("Edit") } else { t!("Open as text") }, Request::Edit, true),
        (t!("Mend"), Request::Mend, can_mend),
    ];
    let mut pressed = None;
    for (name, request, _) in offered.into_iter().filter(|(.., is_offered)| *is_offered) {
        pressed = ui.button(egui::RichText::new(name).small()).clicked().then_some(request).or(pressed);
    }
    (pressed, ui.min_rect().width() + 8.0)
}
