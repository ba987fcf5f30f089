//! The games that have been kept, newest first.

use std::path::PathBuf;

use egui::accesskit::Role;
use egui::{
    Align2, Button, CentralPanel, FontId, Key, Painter, Rect, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2,
};

use crate::play::ReplaySummary;
use crate::rules::State;
use crate::store::files;
use crate::text::Problem;
use crate::text::words::Named;
use crate::ui::device::Device;
use crate::ui::input::keys;
use crate::ui::mods::brief;
use crate::ui::paint::{Backdrop, Field, Lettering};
use crate::ui::screen::{Navigation, Screen};
use crate::ui::shell::{Shell, open_label};
use crate::ui::widgets::{key_bar, menu};
use crate::ui::{theme, widgets};

const ROW_HEIGHT: f32 = 92.0;
const MAX_WIDTH: f32 = 720.0;

/// How many rows Page Up and Page Down move.
const PAGE_ROWS: isize = 5;

/// How many of the newest replays stay when the old ones are deleted.
const RECENT_REPLAYS: usize = 20;

pub struct ReplayList {
    /// Each replay's path and summary. A summary is read when its row first comes into sight.
    rows: Vec<(PathBuf, Option<Result<ReplaySummary, Problem>>)>,
    selected: usize,
    /// Whether the next frame scrolls to the selected row.
    scrolls_to_selected: bool,
    /// Whether the user is being asked which replays to delete.
    is_deleting: bool,
}

impl ReplayList {
    pub fn new(shell: &Shell) -> Self {
        let rows = shell.store.list_replays().into_iter().map(|path| (path, None)).collect();
        Self { rows, selected: 0, scrolls_to_selected: false, is_deleting: false }
    }

    /// Moves the selection. Returns whether the selected replay is to be watched.
    fn take_keys(&mut self, ui: &Ui) -> bool {
        for stroke in keys::presses(ui.ctx()) {
            let step = match stroke.key {
                Key::ArrowUp => -1,
                Key::ArrowDown => 1,
                Key::PageUp => -PAGE_ROWS,
                Key::PageDown => PAGE_ROWS,
                Key::Enter | Key::Space if !stroke.repeat => return true,
                Key::Delete if !self.rows.is_empty() => {
                    self.is_deleting = true;
                    return false;
                }
                _ => continue,
            };
            self.selected = self.selected.saturating_add_signed(step).min(self.rows.len().saturating_sub(1));
            self.scrolls_to_selected = true;
        }
        false
    }

    /// Asks which replays to delete, and deletes them.
    fn ask_to_delete(&mut self, ui: &Ui, shell: &mut Shell) {
        let name = self.rows.get(self.selected).map(|(path, _)| files::stem(path)).unwrap_or_default();
        let text = t!("The selected replay is “%{name}”. Your ticks and your history stay.", name);
        let mut answers = vec![(t!("Delete this one"), self.selected..self.selected + 1)];
        if self.rows.len() > RECENT_REPLAYS {
            answers.push((t!("Delete all but the newest 20"), RECENT_REPLAYS..self.rows.len()));
        }
        let Some(answer) = widgets::ask(ui, t!("Delete replays?"), &text, answers) else { return };
        self.is_deleting = false;
        for (path, _) in answer.and_then(|rows| self.rows.get(rows)).unwrap_or_default() {
            shell.report(files::remove(path));
        }
        self.reload(shell);
    }

    fn summary(&mut self, index: usize, shell: &Shell) -> Option<&mut Result<ReplaySummary, Problem>> {
        let (path, summary) = self.rows.get_mut(index)?;
        Some(summary.get_or_insert_with(|| ReplaySummary::read(&shell.store, path)))
    }

    /// Shows one row. Returns whether it was clicked.
    fn row(&mut self, ui: &mut Ui, shell: &Shell, index: usize) -> bool {
        let (_, strip) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let rect =
            Rect::from_center_size(strip.center(), vec2(MAX_WIDTH.min(strip.width() - 24.0), ROW_HEIGHT));
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK);
        menu::tile(ui.painter(), rect, theme::ACCENT, index == self.selected || response.hovered());
        let label = match self.summary(index, shell) {
            Some(Ok(summary)) => {
                if summary.poll() {
                    ui.ctx().request_repaint();
                }
                paint_summary(ui.painter(), rect.shrink(8.0), summary);
                format!("{}: {}", summary.replay.file.level.name(), summary.result().0)
            }
            Some(Err(problem)) => {
                let text = ui.painter().layout(
                    brief(problem),
                    FontId::proportional(14.0),
                    theme::BAD,
                    rect.width() - 40.0,
                );
                ui.painter().with_clip_rect(rect).galley(rect.min + vec2(16.0, 16.0), text, theme::BAD);
                brief(problem)
            }
            None => String::new(),
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        response.clicked()
    }

    /// Shows the rows that are in sight. Returns whether one was clicked, which selects it.
    fn rows(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if std::mem::take(&mut self.scrolls_to_selected) {
            let pitch = ROW_HEIGHT + ui.spacing().item_spacing.y;
            let middle = (self.selected as f32 + 0.5) * pitch;
            area = area.vertical_scroll_offset((middle - ui.available_height() / 2.0).max(0.0));
        }
        let mut is_clicked = false;
        area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, rows| {
            for index in rows {
                if self.row(ui, shell, index) {
                    self.selected = index;
                    is_clicked = true;
                }
            }
        });
        is_clicked
    }
}

impl Screen for ReplayList {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Replays"), |ui| {
            if ui.button(open_label(t!("Replays folder"))).clicked() {
                shell.open_folder(&shell.store.replays_folder());
            }
            self.is_deleting |= ui.add_enabled(!self.rows.is_empty(), Button::new(t!("Delete"))).clicked();
        });
        if self.is_deleting {
            self.ask_to_delete(ui, shell);
        }
        key_bar::bar(
            ui,
            &[("Up Down", t!("Choose")), ("Enter", t!("Watch")), ("Del", t!("Delete")), ("Esc", t!("Back"))],
        );
        let mut is_chosen = shell.has_keys && self.take_keys(ui);
        CentralPanel::no_frame().show(ui, |ui| {
            ui.add_space(10.0);
            if self.rows.is_empty() {
                ui.centered_and_justified(|ui| ui.heading(t!("Every game that you finish is kept here.")));
            } else {
                is_chosen |= self.rows(ui, shell);
            }
        });
        if !is_chosen {
            return is_leaving.then_some(Navigation::Back);
        }
        let replay = match self.summary(self.selected, shell)? {
            Ok(summary) => Ok(summary.replay.clone()),
            Err(problem) => Err(problem.clone()),
        };
        shell.report(replay).map(Navigation::Watch)
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Home
    }

    fn reload(&mut self, shell: &mut Shell) {
        if !self.rows.iter().map(|(path, _)| path).eq(&shell.store.list_replays()) {
            *self = Self::new(shell);
        }
    }
}

fn paint_summary(painter: &Painter, rect: Rect, summary: &ReplaySummary) {
    let (picture, words) = rect.split_left_right_at_x(rect.left() + 88.0);
    painter.rect_filled(picture, 8, theme::INK);
    if let Some(state) = summary.picture() {
        paint_board(painter, picture.shrink(3.0), state);
    }
    let level = &summary.replay.file.level;
    let left = words.left() + 14.0;
    let (result, is_won) = summary.result();
    let result_color = if is_won { theme::GOOD } else { theme::WARN };
    let date = summary.played_at.map(|time| time.strftime("%Y-%m-%d  %H:%M").to_string()).unwrap_or_default();
    if Device::of(painter.ctx()).is_narrow {
        let lines =
            [(level.name(), 18.0, theme::TEXT), (&result, 16.0, result_color), (&date, 13.0, theme::DIM)];
        for (index, (text, size, color)) in lines.into_iter().enumerate() {
            let line = Lettering::within(painter, text, size, color, words.right() - left);
            line.paint(painter, pos2(left, words.top() + 3.0 + 26.0 * index as f32));
        }
        return;
    }
    Lettering::within(painter, level.name(), 20.0, theme::TEXT, words.width() - 220.0)
        .paint(painter, pos2(left, words.top() + 10.0));
    let mode = format!("{} · {}", level.kind_label(&summary.settings()), level.rules.name());
    let small =
        |at, anchor, text: String| painter.text(at, anchor, text, FontId::proportional(14.0), theme::DIM);
    small(pos2(left, words.bottom() - 12.0), Align2::LEFT_BOTTOM, mode);
    small(words.right_bottom() - vec2(8.0, 12.0), Align2::RIGHT_BOTTOM, date);
    let result = Lettering::within(painter, &result, 20.0, result_color, 190.0);
    result.paint(painter, words.right_top() + vec2(-8.0 - result.size().x, 10.0));
}

/// Paints a small picture of a board, as far up as it is filled.
fn paint_board(painter: &Painter, rect: Rect, state: &State) {
    let width = state.grid.width();
    let rows = state.grid.stack_height().max(4);
    let cell = (rect.size() / vec2(width as f32, rows as f32)).min_elem();
    let corner = rect.center_bottom() - vec2(cell * width as f32 / 2.0, 0.0);
    Field::new(corner, cell, width, rows).paint_grid(painter, &state.grid, state.content());
}
