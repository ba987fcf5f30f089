//! The card that stands for one level in the list.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Align2, CursorIcon, FontId, Painter, Pos2, Rect, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::thumbnail::{content_of, thumbnail};
use crate::mods::lua::Manifest;
use crate::rules::level::{Board, Level};
use crate::rules::{Goal, Mode, Overrides, Step};
use crate::store::{Best, LevelFile, ModCatalog};
use crate::text::language::tr;
use crate::text::words::{Named, clip, clock, counted, grouped};
use crate::ui::contest::name_of;
use crate::ui::mods::brief;
use crate::ui::paint::{Icon, Lettering};
use crate::ui::{theme, widgets};

/// The least width of a card and its height, in points.
pub const MIN_WIDTH: f32 = 164.0;
pub const HEIGHT: f32 = 172.0;
const PICTURE_HEIGHT: f32 = 112.0;

/// What the user wants to do with a level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    Play,
    Edit,
}

/// A level, with all that its card shows.
pub struct Card<'a> {
    pub file: &'a LevelFile,
    /// Tells how the cells of the level's mods look.
    pub catalog: &'a ModCatalog,
    pub best: Best,
    pub is_selected: bool,
}

impl Card<'_> {
    /// Shows the card in `rect`. `index` tells it apart from the other cards.
    pub fn show(&self, ui: &Ui, rect: Rect, index: usize) -> Option<Pick> {
        let name = clip(self.file.level.name(), 80);
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        let is_hovered = response.contains_pointer();
        let mods = self.catalog.declared_for(self.file);
        if mods.is_none() {
            ui.ctx().request_repaint();
        }
        self.paint(ui.painter(), rect, &name, is_hovered, mods.as_deref());
        let corner = Rect::from_min_size(rect.min + vec2(10.0, 10.0), vec2(42.0, 22.0));
        if (is_hovered || self.is_selected) && edit_button(ui, corner, index, &name) {
            return Some(Pick::Edit);
        }
        let response = response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_ui(|ui| self.show_details(ui, &mods.unwrap_or_default()));
        if response.clicked() { Some(Pick::Play) } else { None }
    }

    /// Paints the card. The picture is left out until the level's `mods` are known.
    fn paint(
        &self,
        painter: &Painter,
        rect: Rect,
        name: &str,
        is_hovered: bool,
        mods: Option<&[Arc<Manifest>]>,
    ) {
        let edge = if self.is_selected { (2.0, theme::ACCENT) } else { (1.0, theme::RAISED) };
        painter.rect(
            rect,
            12,
            if is_hovered { theme::RAISED } else { theme::CARD },
            edge,
            StrokeKind::Inside,
        );
        let picture =
            Rect::from_min_size(rect.min + vec2(6.0, 6.0), vec2(rect.width() - 12.0, PICTURE_HEIGHT));
        painter.rect_filled(picture, 8, theme::INK);
        if let Some(mods) = mods {
            thumbnail(&painter.with_clip_rect(picture), picture.shrink(4.0), &self.file.level, mods);
        }
        paint_tick(painter, picture.right_top() + vec2(-15.0, 15.0), 11.0, &self.best);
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
        let left = rect.left() + 11.0;
        let width = rect.width() - 20.0;
        Lettering::within(painter, name, 15.0, theme::TEXT, width)
            .paint(painter, pos2(left, picture.bottom() + 7.0));
        let color = if self.file.warnings.is_empty() { theme::DIM } else { theme::WARN };
        let caption = widgets::one_line(painter, &self.caption(), FontId::proportional(13.0), color, width);
        painter.galley(pos2(left, picture.bottom() + 29.0), caption, color);
    }

    /// The line under the level's name.
    fn caption(&self) -> String {
        let level = &self.file.level;
        let goal = level.goals.first().map(|goal| goal.brief());
        match level.mode() {
            _ if !self.file.warnings.is_empty() => counted(self.file.warnings.len(), "warning"),
            Mode::Puzzle => {
                let parts = [goal.or(Some(t!("No goal").into())), step_count(level)];
                parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
            }
            Mode::Versus => opponents(level),
            Mode::Endless if level.is_practice() => goal.unwrap_or(t!("At your own pace").into()),
            Mode::Endless => solo_caption(level, &self.best),
        }
    }

    pub fn show_details(&self, ui: &mut Ui, mods: &[Arc<Manifest>]) {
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
        for goal in &level.goals {
            widgets::note(ui, content.words_for(goal), theme::ACCENT);
        }
        for (lead, text) in [(t!("By"), &level.author), (t!("Mods:"), &titles.join(", "))] {
            if !text.is_empty() {
                widgets::note(ui, format!("{lead} {}", clip(text, 200)), theme::DIM);
            }
        }
        for warning in self.file.warnings.iter().take(8) {
            widgets::note(ui, brief(warning), theme::WARN);
        }
    }
}

/// Paints the badge of a level that has been solved. That of a win with a hint is hollow.
pub fn paint_tick(painter: &Painter, center: Pos2, radius: f32, best: &Best) {
    if best.solved {
        let (fill, tick) = if best.hinted { (theme::INK, theme::WARN) } else { (theme::GOOD, theme::INK) };
        painter.circle(center, radius, fill, (1.5, tick));
        Icon::Tick.paint(painter, center, radius + 1.0, tick);
    }
}

/// Shows the small Edit button, and returns whether it was clicked.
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

/// How many pieces a puzzle has, or else how many actions, in words. `None` if only its mods know.
fn step_count(level: &Level) -> Option<String> {
    let Board { queue, held, actions, .. } = &level.boards[0];
    let steps = || queue.iter().chain(held);
    let pieces = steps().filter(|step| step.is_piece()).count();
    if pieces > 0 {
        let has_modded_piece = steps().any(|step| matches!(step, Step::Modded(_)));
        return Some(counted(
            pieces,
            if has_modded_piece { "piece" } else { level.rules_of(0).labels().piece },
        ));
    }
    let free_actions: usize = actions.values().map(|&uses| usize::from(uses)).sum();
    let moves = free_actions + steps().filter_map(Step::action).count();
    (moves > 0).then(|| counted(moves, "move"))
}

/// Who plays a versus level.
fn opponents(level: &Level) -> String {
    let [left, right] = [0, 1].map(|side| name_of(level.contest, side));
    match level.contest.cpu {
        [0, 0] => t!("Player against player").into(),
        [0, _] => t!("Against %{name}", name = right),
        [_, 0] => t!("Against %{name}", name = left),
        _ => t!("%{left} against %{right}", left, right),
    }
}

/// The player's record in a timed level with no opponent, or until there is one, what kind of game it is.
fn solo_caption(level: &Level, best: &Best) -> String {
    let settings = level.settings_of(0, &Overrides::new());
    let score = grouped(best.score);
    match (best.frames, best.chain) {
        (Some(frames), _) if level.is_time_trial(&settings) => t!("Best %{time}", time = clock(frames)),
        _ if best.score == 0 => {
            let goal = level.goals.first().filter(|goal| goal.modded.is_none());
            let detail = goal.map_or(level.rules.name().into(), Goal::brief);
            format!("{} · {detail}", level.kind_label(&settings))
        }
        (Some(frames), _) => t!("Best %{frames} · %{score}", frames = clock(frames), score),
        (None, 0 | 1) => t!("Best %{score}", score),
        (None, chain) => t!("Best %{score} · chain %{chain}", chain, score),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Input;

    #[test]
    fn a_puzzle_is_described_by_the_steps_that_it_has() {
        for (name, steps) in [
            ("basics/06-think-ahead", "2 pairs"),
            ("swap/01-close-the-gap", "1 move"),
            ("spinner/01-upside-down", "1 pair"),
            ("columns/01-on-the-slant", "1 piece"),
        ] {
            let file = Input::find(name.as_ref()).unwrap().level().unwrap();
            assert_eq!(step_count(&file.level).as_deref(), Some(steps), "{name}");
        }
    }
}
