//! The screen that the window opens on.

mod entries;

use egui::{CentralPanel, FontId, Painter, Pos2, Rect, Ui, pos2, vec2};

use self::entries::Entry;
use super::frame_clock::FrameClock;
use super::menu::{self, Menu};
use super::paint::{self, Backdrop, Blob, Field, Lettering};
use super::screen::{Go, Screen};
use super::shell::Shell;
use super::shortcuts::Shortcut;
use super::{keys, theme, widgets};
use crate::play::{Demonstration, Tally};
use crate::rules::Cell;

/// The least room that it is laid out for, in units.
const SIZE: egui::Vec2 = vec2(800.0, 560.0);

pub struct Home {
    modes: Vec<Entry>,
    extras: Vec<Entry>,
    menu: Menu,
    /// `None` while another screen is showing, so that it costs nothing there.
    demonstration: Option<Demonstration>,
    clock: FrameClock,
}

/// Where everything goes.
struct Layout {
    unit: f32,
    logo: Rect,
    modes: Rect,
    board: Rect,
    extras: Rect,
}

impl Layout {
    fn of(area: Rect) -> Self {
        let unit = (area.size() / SIZE).min_elem();
        let width = area.width().min(980.0 * unit) - 48.0 * unit;
        let room = Rect::from_center_size(area.center(), vec2(width, (SIZE.y - 32.0) * unit));
        let (left, rest) = room.split_left_right_at_x(room.left() + 282.0 * unit);
        let (board, extras) = rest.split_left_right_at_x(room.right() - 196.0 * unit);
        let (logo, modes) = left.split_top_bottom_at_y(left.top() + 96.0 * unit);
        Self {
            unit,
            logo,
            modes,
            board: board.shrink2(vec2(22.0 * unit, 0.0)),
            extras: extras.with_min_y(modes.top()),
        }
    }

    /// The place of each entry in a column, from its top.
    fn stack(&self, column: Rect, entries: &[Entry]) -> Vec<Rect> {
        let place = |top: &mut f32, entry: &Entry| {
            let height = if entry.note.is_empty() { 40.0 } else { 55.0 } * self.unit;
            let top = std::mem::replace(top, *top + height + 7.0 * self.unit);
            Some(Rect::from_x_y_ranges(column.x_range(), top..=top + height))
        };
        entries.iter().scan(column.top(), place).collect()
    }
}

impl Home {
    pub fn new(shell: &Shell) -> Self {
        Self {
            modes: entries::modes(shell),
            extras: entries::extras(shell),
            menu: Menu::default(),
            demonstration: None,
            clock: FrameClock::default(),
        }
    }

    fn play_on(&mut self, ui: &Ui, layout: &Layout) {
        let demonstration = self.demonstration.get_or_insert_with(Demonstration::new);
        let is_watched = ui.input(|input| input.focused) && !theme::looks().is_calm;
        demonstration.advance(if is_watched { self.clock.elapsed(ui.ctx()) } else { 0.0 });
        self.clock.plan(ui.ctx(), is_watched || demonstration.board().is_none());
        let Some(board_loop) = demonstration.board() else { return };
        let (settings, room) = (board_loop.state.settings(), layout.board);
        let size = vec2(settings.width as f32, settings.height as f32);
        let cell = (room.size() / (size + vec2(0.0, 2.0))).min_elem().floor();
        let corner = pos2(room.center().x - cell * size.x / 2.0, room.bottom() - 4.0 * layout.unit);
        let field = Field::new(corner, cell, settings.width, settings.height);
        paint::live(ui.painter(), &field, board_loop, theme::RIM);
    }
}

impl Screen for Home {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let hints = [
            ("Left Up Down Right", t!("Choose")),
            ("Enter", t!("Open")),
            ("D", t!("Daily puzzle")),
            ("N", t!("New level")),
            ("Ctrl+V", t!("Paste a link or array")),
        ];
        keys::bar(ui, &hints);
        let shown = CentralPanel::no_frame().show(ui, |ui| {
            let layout = Layout::of(ui.max_rect());
            self.play_on(ui, &layout);
            logo(ui.painter(), layout.logo, layout.unit);
            let places = [layout.stack(layout.modes, &self.modes), layout.stack(layout.extras, &self.extras)];
            let entries: Vec<_> = self.modes.iter().chain(&self.extras).zip(places.concat()).collect();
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
        (self.modes, self.extras) = (entries::modes(shell), entries::extras(shell));
    }

    fn wait(&mut self, ctx: &egui::Context, shell: &mut Shell) {
        self.demonstration.take_if(|_| shell.has_keys);
        self.clock.plan(ctx, false);
    }
}

fn logo(painter: &Painter, rect: Rect, unit: f32) {
    let name = Lettering::new(painter, "Ochimono", 58.0 * unit, theme::ACCENT);
    name.paint_fitted(painter, rect.center() + vec2(0.0, 8.0 * unit), rect.width());
    let blob = |(at, (cell, lift)): (usize, (Cell, f32))| {
        let place = rect.center_top() + unit * vec2(27.0 * (at as f32 - 2.0), 12.0 - lift);
        Blob::new(cell, place, 24.0 * unit)
    };
    let row: Vec<_> = Cell::COLORS.into_iter().zip([0.0, 5.0, 8.0, 5.0, 0.0]).enumerate().map(blob).collect();
    paint::blobs(painter, &row);
}

fn paint_entry(painter: &Painter, entry: &Entry, rect: Rect, unit: f32, is_selected: bool) {
    let color = paint::color_of(entry.blob);
    menu::tile(painter, rect, color, is_selected);
    let size = rect.height() * if is_selected { 0.72 } else { 0.6 };
    paint::blobs(painter, &[Blob::new(entry.blob, rect.left_center() + vec2(28.0 * unit, 0.0), size)]);
    let (left, right) = (rect.left() + 56.0 * unit, rect.right() - 12.0 * unit);
    let is_plain = entry.note.is_empty();
    let title = Lettering::within(painter, entry.title, 20.0 * unit, theme::TEXT, right - left);
    let middle = rect.center().y - if is_plain { 0.0 } else { 9.0 * unit };
    title.paint(painter, pos2(left, middle - title.size().y / 2.0));
    let font = FontId::proportional(12.5 * unit);
    let note = widgets::one_line(painter, &entry.note, font, theme::DIM, right - left);
    painter.galley(pos2(left, rect.center().y + 4.0 * unit), note, theme::DIM);
    if let Some(tally) = entry.tally {
        paint_tally(painter, tally, pos2(right, middle), unit, color);
    }
}

/// A bar with its figures, which ends at `end`.
fn paint_tally(painter: &Painter, Tally { solved, of }: Tally, end: Pos2, unit: f32, color: egui::Color32) {
    let bar = Rect::from_min_size(end + unit * vec2(-56.0, 4.0), unit * vec2(56.0, 5.0));
    let share = solved as f32 / of.max(1) as f32;
    painter.rect_filled(bar, 3, theme::INK);
    painter.rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 3, color);
    let font = FontId::proportional(12.0 * unit);
    painter.text(bar.right_top(), egui::Align2::RIGHT_BOTTOM, format!("{solved}/{of}"), font, theme::TEXT);
}
