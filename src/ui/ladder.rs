//! The ladder: eight opponents, each of whom opens the way to the next.

use egui::{CentralPanel, Color32, Painter, Rect, RichText, Ui, Vec2, vec2};

use super::device::Device;
use super::paint::{self, Backdrop, Expression, Lettering};
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::widgets::key_bar;
use super::widgets::menu::{self, Menu};
use super::{theme, widgets};
use crate::play::Rung;
use crate::store::Section;
use crate::text::language::tr;

/// The screen on which the player chooses an opponent.
pub struct Ladder {
    menu: Menu,
}

impl Ladder {
    pub fn new(shell: &Shell) -> Self {
        let rungs = shell.campaign.ladder(&shell.records.progress);
        let selected = rungs.iter().position(|rung| !rung.is_beaten).unwrap_or(0);
        Self { menu: Menu { selected, ..Menu::default() } }
    }
}

impl Screen for Ladder {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let campaign = shell.campaign.clone();
        let mut wants_others = false;
        let rungs = campaign.ladder(&shell.records.progress);
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Versus"), |ui| {
            wants_others = ui.button(t!("Other matches")).clicked();
        });
        wants_others |= shell.has_keys && ui.input(|input| input.key_pressed(egui::Key::O));
        let hints = [
            ("Left Up Down Right", t!("Choose")),
            ("Enter", t!("Challenge")),
            ("O", t!("Two players, and other matches")),
            ("Esc", t!("Back")),
        ];
        key_bar::bar(ui, &hints);
        widgets::description_bar(ui, 112.0, |ui| describe(ui, &rungs, self.menu.selected));
        let shown = CentralPanel::no_frame().show(ui, |ui| {
            let across = match Device::of(ui.ctx()) {
                device if device.is_narrow => 3,
                device if device.is_small() => rungs.len(),
                _ => 4,
            };
            let places = places(ui.max_rect().shrink(14.0), rungs.len(), across);
            let items: Vec<_> = rungs.iter().map(|rung| tr(&rung.opponent.name)).zip(places).collect();
            let chosen = self.menu.interact(ui, shell, &items);
            for (index, (rung, &(_, rect))) in rungs.iter().zip(&items).enumerate() {
                paint_rung(ui.painter(), rung, index, rect, index == self.menu.selected);
            }
            chosen
        });
        match shown.inner.map(|index| &rungs[index]) {
            Some(rung) if rung.is_open => Some(Navigation::Play(rung.file.clone())),
            _ if wants_others => Some(Navigation::Browse(Section::Versus)),
            _ if is_leaving => Some(Navigation::Back),
            _ => None,
        }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Versus
    }

    /// After a win, selects the next opponent.
    fn reload(&mut self, shell: &mut Shell) {
        shell.read_levels();
        let rungs = shell.campaign.ladder(&shell.records.progress);
        let last = shell.last_opened.take();
        if let Some(at) = rungs.iter().position(|rung| Some(&rung.file.place) == last.as_ref()) {
            self.menu.selected = at + usize::from(rungs[at].is_beaten);
        }
    }
}

/// The tiles of `count` opponents, row by row, in the middle of `room`.
fn places(room: Rect, count: usize, across: usize) -> impl Iterator<Item = Rect> {
    let grid = vec2(across as f32, count.div_ceil(across) as f32);
    let width = (room.width() / grid.x).min(room.height() / grid.y / 1.08).min(270.0);
    let pitch = vec2(width, 1.08 * width);
    let corner = room.center() - pitch * grid / 2.0;
    (0..count).map(move |index| {
        let at = vec2((index % across) as f32, (index / across) as f32);
        Rect::from_min_size(corner + pitch * at, pitch).shrink(7.0)
    })
}

fn paint_rung(painter: &Painter, rung: &Rung<'_>, index: usize, rect: Rect, is_selected: bool) {
    let id = &rung.opponent.id;
    let unit = rect.width() / 8.0;
    let color = paint::portrait_color(id);
    menu::tile(painter, rect, color, is_selected);
    let (picture, plate) = rect.shrink(0.4 * unit).split_top_bottom_at_y(rect.bottom() - 1.9 * unit);
    let expression = match (rung.is_beaten, is_selected && rung.is_open) {
        (true, false) => Expression::Lost,
        (_, true) => Expression::Pleased,
        (false, false) => Expression::Calm,
    };
    paint::spotlight(painter, picture, unit, color, 0.0);
    paint::portrait(painter, picture.shrink(0.15 * unit), id, expression, 0.0);
    if !rung.is_open {
        painter.rect_filled(picture.expand(2.0), 0.3 * unit, Color32::from_black_alpha(190));
    }
    let name = format!("{}  {}", index + 1, tr(&rung.opponent.name));
    let name_color = if rung.is_open { theme::TEXT } else { theme::DIM };
    let name_center = plate.center() + 0.15 * unit * Vec2::DOWN;
    Lettering::new(painter, &name, unit, name_color).paint_fitted(painter, name_center, plate.width());
    if rung.is_beaten {
        paint::star(painter, picture.right_top() + unit * vec2(-0.8, 0.8), 0.6 * unit, true);
    }
}

fn describe(ui: &mut Ui, rungs: &[Rung<'_>], selected: usize) {
    let Some(rung) = rungs.get(selected) else { return };
    widgets::bold(ui, tr(&rung.opponent.name), 22.0, paint::portrait_color(&rung.opponent.id));
    ui.label(tr(&rung.opponent.description));
    match selected.checked_sub(1).filter(|_| !rung.is_open) {
        Some(below) => {
            let words = t!("Beat %{name} first.", name = tr(&rungs[below].opponent.name));
            ui.label(RichText::new(words).color(theme::WARN))
        }
        None => ui.weak(&rung.file.level.hint),
    };
}
