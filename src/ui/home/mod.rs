//! The screen that the window opens on.

mod entries;
mod shortcuts;

use egui::{CentralPanel, FontId, Painter, Pos2, Rect, Ui, pos2, vec2};

use self::entries::Entry;
pub use self::shortcuts::Shortcut;
use super::device::Device;
use super::paint::{self, Backdrop, Blob, Field, Lettering};
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::widgets::frame_clock::FrameClock;
use super::widgets::key_bar;
use super::widgets::menu::{self, Menu};
use super::{theme, widgets};
use crate::play::{Demonstration, Tally};
use crate::rules::Cell;

/// The room that the layout needs, in units.
const SIZE: egui::Vec2 = vec2(800.0, 560.0);

/// The height of the logo, and the room between two entries, in units.
const LOGO_HEIGHT: f32 = 96.0;
const GAP: f32 = 7.0;

/// How long the demonstration plays on after the last input, in seconds. Then the screen costs nothing.
const SECONDS_BEFORE_REST: f64 = 30.0;

/// The main menu, beside a game that plays itself.
pub struct Home {
    modes: Vec<Entry>,
    extras: Vec<Entry>,
    menu: Menu,
    /// `None` while another screen is showing, so that it costs nothing there.
    demonstration: Option<Demonstration>,
    clock: FrameClock,
    /// When the user last did anything here, by egui's clock. `None` while another screen is showing.
    last_input: Option<f64>,
}

/// Where the parts of the screen go.
struct Layout {
    /// The points in one unit. All sizes grow with the window.
    unit: f32,
    logo: Rect,
    /// The place of each mode, and then of each extra.
    entries: Vec<Rect>,
    /// `None` where there is no room for the demonstration.
    board: Option<Rect>,
}

impl Layout {
    /// The modes, the demonstration and the extras, side by side.
    fn wide(area: Rect, home: &Home) -> Self {
        let unit = (area.size() / SIZE).min_elem();
        let width = area.width().min(980.0 * unit) - 48.0 * unit;
        let room = Rect::from_center_size(area.center(), vec2(width, (SIZE.y - 32.0) * unit));
        let (left, rest) = room.split_left_right_at_x(room.left() + 282.0 * unit);
        let (board, extras) = rest.split_left_right_at_x(room.right() - 196.0 * unit);
        let (logo, modes) = left.split_top_bottom_at_y(left.top() + LOGO_HEIGHT * unit);
        let mut entries = stack(modes, 1, &home.modes, unit);
        entries.extend(stack(extras.with_min_y(modes.top()), 1, &home.extras, unit));
        Self { unit, logo, entries, board: Some(board.shrink2(vec2(22.0 * unit, 0.0))) }
    }

    /// The modes above the extras, on a phone. On its side, it has twice the columns.
    fn small(area: Rect, home: &Home) -> Self {
        let columns = if area.width() > area.height() { 2 } else { 1 };
        let lay_out = |room: Rect, unit: f32| {
            let (logo, rest) = room.split_top_bottom_at_y(room.top() + LOGO_HEIGHT * unit);
            let mut entries = stack(rest, columns, &home.modes, unit);
            let extras = rest.with_min_y(bottom_of(&entries) + 2.0 * GAP * unit);
            entries.extend(stack(extras, 2 * columns, &home.extras, unit));
            Self { unit, logo, entries, board: None }
        };
        let width = 370.0 * columns as f32;
        let measured = lay_out(Rect::from_min_size(Pos2::ZERO, vec2(width, 0.0)), 1.0);
        let size = vec2(width, bottom_of(&measured.entries));
        let unit = (area.shrink(10.0).size() / size).min_elem();
        let stretched = vec2((1.4 * unit * size.x).min(area.width() - 20.0), unit * size.y);
        lay_out(Rect::from_center_size(area.center(), stretched), unit)
    }
}

/// The place of each entry, in rows of `columns` from the top of `room`.
fn stack(room: Rect, columns: usize, entries: &[Entry], unit: f32) -> Vec<Rect> {
    let pitch = (room.width() + GAP * unit) / columns as f32;
    let mut places = Vec::new();
    let mut top = room.top();
    for row in entries.chunks(columns) {
        let height = if row.iter().all(|entry| entry.note.is_empty()) { 40.0 } else { 55.0 } * unit;
        for column in 0..row.len() {
            let corner = pos2(room.left() + column as f32 * pitch, top);
            places.push(Rect::from_min_size(corner, vec2(pitch - GAP * unit, height)));
        }
        top += height + GAP * unit;
    }
    places
}

fn bottom_of(places: &[Rect]) -> f32 {
    places.last().map_or(0.0, Rect::bottom)
}

impl Home {
    pub fn new(shell: &Shell) -> Self {
        Self {
            modes: entries::modes(shell),
            extras: entries::extras(shell),
            menu: Menu::default(),
            demonstration: None,
            clock: FrameClock::default(),
            last_input: None,
        }
    }

    /// Whether the window has the focus, and somebody has lately touched it.
    fn is_attended(&mut self, ui: &Ui) -> bool {
        let now = ui.input(|input| input.time);
        if ui.input(|input| !input.events.is_empty()) {
            self.last_input = Some(now);
        }
        let idle_seconds = now - *self.last_input.get_or_insert(now);
        ui.input(|input| input.focused) && idle_seconds < SECONDS_BEFORE_REST
    }

    fn show_demonstration(&mut self, ui: &Ui, layout: &Layout) {
        let Some(room) = layout.board else { return };
        let is_watched = self.is_attended(ui) && !theme::looks().has_reduced_motion;
        let demonstration = self.demonstration.get_or_insert_with(Demonstration::new);
        demonstration.advance(if is_watched { self.clock.elapsed(ui.ctx()) } else { 0.0 });
        self.clock.plan(ui.ctx(), is_watched || demonstration.board().is_none());
        let Some(board_loop) = demonstration.board() else { return };
        let settings = board_loop.state.settings();
        let size = vec2(settings.width as f32, settings.height as f32);
        let cell = (room.size() / (size + vec2(0.0, 2.0))).min_elem().floor();
        let corner = pos2(room.center().x - cell * size.x / 2.0, room.bottom() - 4.0 * layout.unit);
        let field = Field::new(corner, cell, settings.width, settings.height);
        paint::live_board(ui.painter(), &field, board_loop, theme::RIM);
    }
}

impl Screen for Home {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let hints = [
            ("Left Up Down Right", t!("Choose")),
            ("Enter", t!("Open")),
            ("D", t!("Daily puzzle")),
            ("N", t!("New level")),
            ("Ctrl+V", t!("Paste a link or array")),
        ];
        key_bar::bar(ui, &hints);
        let shown = CentralPanel::no_frame().show(ui, |ui| {
            let lay_out = if Device::of(ui.ctx()).is_small() { Layout::small } else { Layout::wide };
            let layout = lay_out(ui.max_rect(), self);
            self.show_demonstration(ui, &layout);
            paint_logo(ui.painter(), layout.logo, layout.unit);
            let entries: Vec<_> = self.modes.iter().chain(&self.extras).zip(layout.entries).collect();
            let items: Vec<_> = entries.iter().map(|(entry, rect)| (entry.title, *rect)).collect();
            let chosen = self.menu.interact(ui, shell, &items);
            for (index, (entry, rect)) in entries.iter().enumerate() {
                paint_entry(ui.painter(), entry, *rect, layout.unit, index == self.menu.selected);
            }
            chosen.map(|index| entries[index].0.destination)
        });
        match shown.inner {
            Some(destination) => destination.go(shell),
            None => Shortcut::pressed(ui.ctx(), shell)?.go(shell),
        }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Home
    }

    fn reload(&mut self, shell: &mut Shell) {
        shell.read_levels();
        self.modes = entries::modes(shell);
        self.extras = entries::extras(shell);
    }

    fn while_covered(&mut self, ctx: &egui::Context, shell: &mut Shell) {
        // Under a dialog the board is still in sight.
        if shell.has_keys {
            self.demonstration = None;
        }
        self.last_input = None;
        self.clock.plan(ctx, false);
    }
}

fn paint_logo(painter: &Painter, rect: Rect, unit: f32) {
    let name = Lettering::new(painter, "Ochimono", 58.0 * unit, theme::ACCENT);
    name.paint_fitted(painter, rect.center() + vec2(0.0, 8.0 * unit), rect.width());
    let mut row = Vec::new();
    for (index, lift) in [0.0, 5.0, 8.0, 5.0, 0.0].into_iter().enumerate() {
        let center = rect.center_top() + unit * vec2(27.0 * (index as f32 - 2.0), 12.0 - lift);
        row.push(Blob::new(Cell::COLORS[index], center, 24.0 * unit));
    }
    paint::blobs(painter, &row);
}

fn paint_entry(painter: &Painter, entry: &Entry, rect: Rect, unit: f32, is_selected: bool) {
    let color = paint::color_of(entry.blob);
    menu::tile(painter, rect, color, is_selected);
    let size = rect.height() * if is_selected { 0.72 } else { 0.6 };
    paint::blobs(painter, &[Blob::new(entry.blob, rect.left_center() + vec2(28.0 * unit, 0.0), size)]);
    let left = rect.left() + 56.0 * unit;
    let right = rect.right() - 12.0 * unit;
    let title = Lettering::within(painter, entry.title, 20.0 * unit, theme::TEXT, right - left);
    let middle = rect.center().y - if entry.note.is_empty() { 0.0 } else { 9.0 * unit };
    title.paint(painter, pos2(left, middle - title.size().y / 2.0));
    let font = FontId::proportional(12.5 * unit);
    let note = widgets::one_line(painter, &entry.note, font, theme::DIM, right - left);
    painter.galley(pos2(left, rect.center().y + 4.0 * unit), note, theme::DIM);
    if let Some(tally) = entry.tally {
        paint_tally(painter, tally, pos2(right, middle), unit, color);
    }
}

/// Paints a progress bar with its figures. `end` is at its right.
fn paint_tally(painter: &Painter, Tally { solved, of }: Tally, end: Pos2, unit: f32, color: egui::Color32) {
    let bar = Rect::from_min_size(end + unit * vec2(-56.0, 4.0), unit * vec2(56.0, 5.0));
    let share = solved as f32 / of.max(1) as f32;
    painter.rect_filled(bar, 3, theme::INK);
    painter.rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 3, color);
    let font = FontId::proportional(12.0 * unit);
    painter.text(bar.right_top(), egui::Align2::RIGHT_BOTTOM, format!("{solved}/{of}"), font, theme::TEXT);
}
