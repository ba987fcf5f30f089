//! The ladder: eight opponents, weakest first. The player may challenge any of them, with either family's pieces.

mod lines;

use egui::{CentralPanel, Painter, Rect, Ui, Vec2, vec2};

pub use self::lines::{Moment, line_of};
use super::device::Device;
use super::paint::{self, Backdrop, Expression, Lettering};
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::widgets::menu::{self, Menu};
use super::widgets::{family_switch, key_bar};
use super::{theme, widgets};
use crate::play::{MatchRecord, Rung, Statistics};
use crate::rules::RuleSet;
use crate::store::{HistoryEntry, Section};
use crate::text::language::tr;

/// The screen on which the player chooses an opponent.
pub struct Ladder {
    menu: Menu,
    /// The family whose pieces the player has.
    family: RuleSet,
    /// The player's record against each opponent, with those pieces.
    records: Vec<MatchRecord>,
}

impl Ladder {
    /// Opens on the family that the player has played last, at the first opponent that is not beaten.
    pub fn new(shell: &Shell) -> Self {
        let history = read_history(shell);
        let family = Statistics::last_family(&history);
        let rungs = shell.campaign.ladder_of(family, &shell.records.progress);
        let selected = rungs.iter().position(|rung| !rung.is_beaten).unwrap_or(0);
        let mut ladder = Self { menu: Menu { selected, is_described: true }, family, records: Vec::new() };
        ladder.look_up_records(&history, shell);
        ladder
    }

    fn look_up_records(&mut self, history: &[HistoryEntry], shell: &Shell) {
        let progress = &shell.records.progress;
        let rungs = shell.campaign.ladder_of(self.family, progress);
        self.records = rungs.iter().map(|rung| MatchRecord::of(history, rung.file, progress)).collect();
    }

    fn record(&self, rung: usize) -> MatchRecord {
        self.records.get(rung).copied().unwrap_or_default()
    }
}

fn read_history(shell: &Shell) -> Vec<HistoryEntry> {
    shell.records.history.read().unwrap_or_default().entries
}

/// A record in words.
pub fn record_words(MatchRecord { wins, losses }: MatchRecord) -> String {
    t!("%{wins} won, %{losses} lost", wins, losses)
}

impl Screen for Ladder {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let campaign = shell.campaign.clone();
        let mut wants_others = false;
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Versus"), |ui| {
            wants_others = ui.button(t!("Other matches")).clicked();
        });
        wants_others |= shell.has_keys && ui.input(|input| input.key_pressed(egui::Key::O));
        if family_switch::bar(ui, shell.has_keys, t!("You play"), &mut self.family) {
            self.look_up_records(&read_history(shell), shell);
        }
        let rungs = campaign.ladder_of(self.family, &shell.records.progress);
        let hints = [
            ("Left Up Down Right", t!("Choose")),
            ("Enter", t!("Challenge")),
            family_switch::hint(),
            ("O", t!("Two players, and other matches")),
            ("Esc", t!("Back")),
        ];
        key_bar::bar(ui, &hints);
        widgets::description_bar(ui, 112.0, |ui| {
            if let Some(rung) = rungs.get(self.menu.selected) {
                describe(ui, rung, self.record(self.menu.selected));
            }
        });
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
                paint_record(ui.painter(), self.record(index), rect);
            }
            chosen
        });
        match shown.inner.map(|index| &rungs[index]) {
            Some(rung) => Some(Navigation::Play(rung.file.clone())),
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
        self.look_up_records(&read_history(shell), shell);
        let rungs = shell.campaign.ladder_of(self.family, &shell.records.progress);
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
    let expression = match (rung.is_beaten, is_selected) {
        (true, false) => Expression::Lost,
        (_, true) => Expression::Pleased,
        (false, false) => Expression::Calm,
    };
    paint::spotlight(painter, picture, unit, color, 0.0);
    paint::portrait(painter, picture.shrink(0.15 * unit), id, expression, 0.0);
    let name = format!("{}  {}", index + 1, tr(&rung.opponent.name));
    let name_center = plate.center() + 0.15 * unit * Vec2::DOWN;
    Lettering::new(painter, &name, unit, theme::TEXT).paint_fitted(painter, name_center, plate.width());
    if rung.is_beaten {
        paint::star(painter, picture.right_top() + unit * vec2(-0.8, 0.8), 0.6 * unit, true);
    }
}

/// Paints the wins and the losses in a corner of an opponent's tile, once there are any.
fn paint_record(painter: &Painter, record: MatchRecord, tile: Rect) {
    if record == MatchRecord::default() {
        return;
    }
    let unit = tile.width() / 8.0;
    let text = format!("{} : {}", record.wins, record.losses);
    let letters = Lettering::new(painter, &text, (0.6 * unit).max(11.0), theme::TEXT);
    let plate = Rect::from_min_size(tile.min + Vec2::splat(0.6 * unit), letters.size() + vec2(10.0, 2.0));
    painter.rect_filled(plate, 6, theme::INK.gamma_multiply(0.8));
    letters.paint(painter, plate.min + vec2(5.0, 1.0));
}

fn describe(ui: &mut Ui, rung: &Rung<'_>, record: MatchRecord) {
    let color = paint::portrait_color(&rung.opponent.id);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        let name = |ui: &mut Ui| drop(widgets::bold(ui, tr(&rung.opponent.name), 22.0, color));
        widgets::split(ui, name, |ui| drop(ui.label(record_words(record))));
    });
    ui.label(tr(&rung.opponent.description));
    ui.weak(&rung.file.level.hint);
}
