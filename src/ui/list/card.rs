//! One level of the list.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Align2, CursorIcon, FontId, Painter, Rect, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::mods::lua::Manifest;
use crate::rules::level::{Level, Practice};
use crate::rules::{Cell, Grid, ModContent, Mode, Overrides, Pos, Settings, Step};
use crate::store::{Best, LevelFile, ModCatalog};
use crate::text::language::tr;
use crate::text::words::{Named, clip, clock, grouped};
use crate::ui::contest::name_of;
use crate::ui::mods::brief;
use crate::ui::paint::{Field, Icon, Lettering};
use crate::ui::{theme, widgets};

pub const LEAST_WIDTH: f32 = 164.0;
pub const HEIGHT: f32 = 172.0;
const PICTURE_HEIGHT: f32 = 112.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    Play,
    Edit,
}

pub struct Card<'a> {
    pub file: &'a LevelFile,
    /// For the looks of its mods' cells.
    pub catalog: &'a ModCatalog,
    pub best: Best,
    pub selected: bool,
}

impl Card<'_> {
    pub fn show(&self, ui: &Ui, rect: Rect, index: usize) -> Option<Pick> {
        let name = clip(self.file.level.name(), 80);
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        let lit = response.contains_pointer();
        let mods = self.catalog.declared_for(self.file);
        if mods.is_none() {
            ui.ctx().request_repaint();
        }
        self.paint(ui.painter(), rect, &name, lit, mods.as_deref());
        let corner = Rect::from_min_size(rect.min + vec2(10.0, 10.0), vec2(42.0, 22.0));
        if (lit || self.selected) && edit_button(ui, corner, index, &name) {
            return Some(Pick::Edit);
        }
        let response = response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_ui(|ui| self.details(ui, &mods.unwrap_or_default()));
        response.clicked().then_some(Pick::Play)
    }

    /// The picture waits for `mods`, which give their cells their looks.
    fn paint(&self, painter: &Painter, rect: Rect, name: &str, lit: bool, mods: Option<&[Arc<Manifest>]>) {
        let edge = if self.selected { (2.0, theme::ACCENT) } else { (1.0, theme::RAISED) };
        painter.rect(rect, 12, if lit { theme::RAISED } else { theme::CARD }, edge, StrokeKind::Inside);
        let picture =
            Rect::from_min_size(rect.min + vec2(6.0, 6.0), vec2(rect.width() - 12.0, PICTURE_HEIGHT));
        painter.rect_filled(picture, 8, theme::INK);
        if let Some(mods) = mods {
            thumbnail(&painter.with_clip_rect(picture), picture.shrink(4.0), &self.file.level, mods);
        }
        if self.best.solved {
            let center = picture.right_top() + vec2(-15.0, 15.0);
            // A win with a hint is a hollow badge.
            let (fill, tick) =
                if self.best.hinted { (theme::INK, theme::WARN) } else { (theme::GOOD, theme::INK) };
            painter.circle(center, 11.0, fill, (1.5, tick));
            Icon::Tick.paint(painter, center, 12.0, tick);
        }
        if self.best.score > 0 && self.file.level.mode() == Mode::Puzzle {
            let place = picture.right_top() + vec2(-31.0, 15.0);
            painter.text(
                place,
                Align2::RIGHT_CENTER,
                grouped(self.best.score),
                FontId::proportional(12.0),
                theme::DIM,
            );
        }
        let (left, width) = (rect.left() + 11.0, rect.width() - 20.0);
        Lettering::within(painter, name, 15.0, theme::TEXT, width)
            .paint(painter, pos2(left, picture.bottom() + 7.0));
        let color = if self.file.warnings.is_empty() { theme::DIM } else { theme::WARN };
        let caption = widgets::one_line(painter, &self.caption(), FontId::proportional(13.0), color, width);
        painter.galley(pos2(left, picture.bottom() + 29.0), caption, color);
    }

    fn caption(&self) -> String {
        let level = &self.file.level;
        match (level.mode(), self.best.score) {
            _ if !self.file.warnings.is_empty() => {
                crate::text::words::counted(self.file.warnings.len(), "warning")
            }
            (Mode::Endless, _) if level.is_practice() => {
                level.goals.first().map_or(t!("At your own pace").into(), |goal| goal.brief())
            }
            (Mode::Puzzle, _) => {
                let pieces = level.boards[0].queue.iter().filter(|step| step.is_piece()).count();
                let goal = level.goals.first().map_or(t!("No goal").into(), |goal| goal.brief());
                let has_own = level.boards[0].queue.iter().any(|step| matches!(step, Step::Modded(_)));
                format!(
                    "{goal} · {}",
                    crate::text::words::counted(
                        pieces,
                        if has_own { "piece" } else { level.rules_of(0).labels().piece }
                    )
                )
            }
            (Mode::Versus, _) => match level.contest.cpu {
                [0, 0] => t!("Player against player").into(),
                [0, _] => t!("Against %{name}", name = name_of(level.contest, 1)),
                [_, 0] => t!("Against %{name}", name = name_of(level.contest, 0)),
                _ => {
                    let [left, right] = [0, 1].map(|side| name_of(level.contest, side));
                    t!("%{left} against %{right}", left, right)
                }
            },
            (Mode::Endless, 0) => t!("Endless · %{rules} rules", rules = level.rules.name()),
            (Mode::Endless, score) => match (self.best.frames, self.best.chain) {
                (Some(frames), _) => {
                    t!("Best %{frames} · %{score}", frames = clock(frames), score = grouped(score))
                }
                (None, 0 | 1) => t!("Best %{score}", score = grouped(score)),
                (None, chain) => t!("Best %{score} · chain %{chain}", chain, score = grouped(score)),
            },
        }
    }

    fn details(&self, ui: &mut Ui, mods: &[Arc<Manifest>]) {
        let level = &self.file.level;
        ui.label(clip(level.name(), 200));
        if self.best.solved {
            widgets::note(
                ui,
                if self.best.hinted { t!("Solved with a hint") } else { t!("Solved") },
                theme::GOOD,
            );
        }
        let content = content_of(level, 0, mods);
        let titles: Vec<&str> = mods.iter().map(|manifest| tr(&manifest.title)).collect();
        level.goals.iter().for_each(|goal| drop(widgets::note(ui, content.words_for(goal), theme::ACCENT)));
        for (lead, text) in [(t!("By"), &level.author), (t!("Mods:"), &titles.join(", "))] {
            if !text.is_empty() {
                widgets::note(ui, format!("{lead} {}", clip(text, 200)), theme::DIM);
            }
        }
        self.file
            .warnings
            .iter()
            .take(8)
            .for_each(|warning| drop(widgets::note(ui, brief(warning), theme::WARN)));
    }
}

fn edit_button(ui: &Ui, rect: Rect, index: usize, name: &str) -> bool {
    let response = ui.interact(rect, ui.scope_id().with((index, "edit")), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, t!("Edit %{name}", name)));
    let look = ui.style().interact(&response);
    ui.painter().rect(rect, 6, look.bg_fill, look.bg_stroke, StrokeKind::Inside);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        t!("Edit"),
        FontId::proportional(13.0),
        theme::TEXT,
    );
    response.clicked()
}

fn content_of(level: &Level, board: usize, mods: &[Arc<Manifest>]) -> ModContent {
    ModContent::new(level.rules_of(board), &level.legend, mods.iter().map(|manifest| &manifest.parts))
}

/// The occupied rows of the first two boards.
pub fn thumbnail(painter: &Painter, rect: Rect, level: &Level, mods: &[Arc<Manifest>]) {
    let grids: Vec<Grid> = level.sides().into_iter().take(2).map(|board| picture_of(level, board)).collect();
    let columns = grids.iter().map(|grid| grid.width() + 1).sum::<usize>() - 1;
    let rows = grids.iter().map(Grid::rows).max().unwrap_or(0);
    let cell = (rect.size() / vec2(columns as f32, rows as f32)).min_elem().min(24.0);
    let mut corner = rect.center_bottom() - vec2(cell * columns as f32 / 2.0, 0.0);
    for (board, grid) in level.sides().into_iter().zip(&grids) {
        Field::new(corner, cell, grid.width(), grid.rows()).paint_grid(
            painter,
            grid,
            &content_of(level, board, mods),
        );
        corner.x += cell * (grid.width() + 1) as f32;
    }
}

/// An endless level that starts empty is shown as its ghost, or as a heap of the colors that it deals.
fn picture_of(level: &Level, board: usize) -> Grid {
    let (rows, settings) =
        (level.boards[board].cells.occupied(), level.settings_of(board, &Overrides::new()));
    if level.mode() == Mode::Puzzle || level.boards.iter().any(|board| !board.cells.occupied().is_empty()) {
        return Grid::from_rows(rows.first().map_or(settings.width, Vec::len), rows.len(), rows);
    }
    if let Some(shape) = level.practice.as_ref().filter(|shape| !shape.ghost.is_empty()) {
        return colored_in(shape, &settings);
    }
    let (dealer, mut heap) =
        (settings.family().dealer(&settings, level.name()), Grid::new(settings.width, 4));
    for x in 0..settings.width {
        for y in 0..(2 * x + 1).abs_diff(settings.width).div_ceil(2).clamp(1, 3) + x % 2 {
            heap[Pos::new(x, y)] = match dealer.step(4 * x + y) {
                Step::Pair(pair) => pair.pivot,
                Step::Tetromino(shape) => shape.cell(),
                Step::Garbage(_) | Step::Modded(_) | Step::Action(_) => settings.rules.facts().garbage,
            };
        }
    }
    heap
}

fn colored_in(shape: &Practice, settings: &Settings) -> Grid {
    let facts = settings.rules.facts();
    let cell = |letter: char| match facts.attack_rules.is_rows {
        true => facts.cells.iter().copied().find(|cell| cell.letter() == letter).unwrap_or(facts.garbage),
        false => Cell::COLORS[letter as usize % Cell::COLORS.len()],
    };
    let row = |row: &String| {
        row.chars().map(|letter| if letter == '.' { Cell::EMPTY } else { cell(letter) }).collect()
    };
    Grid::from_rows(settings.width, shape.ghost.len(), &shape.ghost.iter().map(row).collect::<Vec<_>>())
}
