//! The daily puzzles of a month, with the streak and a result to copy.

use egui::{Align2, CentralPanel, Context, FontId, Key, Painter, Panel, Rect, Ui, vec2};
use jiff::Span;
use jiff::civil::Date;

use super::paint::{self, Backdrop, Lettering};
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::widgets::key_bar;
use super::widgets::menu::{self, Menu};
use super::{theme, widgets};
use crate::host::clock::today;
use crate::play::{PendingDaily, SolvedDays, daily_result};
use crate::store::{Best, Place};
use crate::text::language::tr;

const WEEKDAYS: [&str; 7] =
    [text!("Mon"), text!("Tue"), text!("Wed"), text!("Thu"), text!("Fri"), text!("Sat"), text!("Sun")];

/// The screen on which the player chooses a day.
pub struct Calendar {
    selected: Date,
}

/// The screen that waits for a day's puzzle, and then opens it. It closes when the player comes back to it.
struct DailyLoader {
    /// `None` once the puzzle has been opened.
    pending: Option<PendingDaily>,
}

impl Screen for DailyLoader {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let Some(pending) = &self.pending else { return Some(Navigation::Back) };
        if let Some(made) = pending.poll() {
            self.pending = None;
            return Some(shell.report(made).map_or(Navigation::Back, Navigation::Play));
        }
        ui.ctx().request_repaint_after_secs(0.02);
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Making a puzzle…"), |_| {});
        is_leaving.then_some(Navigation::Back)
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Puzzles
    }

    fn reload(&mut self, _: &mut Shell) {}
}

/// The way to the puzzle of this day.
pub fn play_daily(date: Date) -> Navigation {
    Navigation::open(DailyLoader { pending: Some(PendingDaily::start(date)) })
}

/// Copies what to tell a friend about a solved day.
pub fn copy_daily_result(ctx: &Context, shell: &mut Shell, date: Date) {
    if let Some(text) = daily_result(&shell.records.progress, date, today()) {
        ctx.copy_text(text);
        shell.show_notice(t!("Copied your result. It gives nothing away."));
    }
}

impl Calendar {
    pub fn new() -> Self {
        Self { selected: today() }
    }

    /// Moves the selection by this many months, but never past today.
    fn turn_months(&mut self, months: i32) {
        self.selected = self.selected.saturating_add(Span::new().months(months)).min(today());
    }

    /// The streak, and the selected day. Returns whether the player has chosen to play that day.
    fn summary(&self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let progress = &shell.records.progress;
        let days = SolvedDays::of(progress);
        let best = progress.best_at(&Place::daily(self.selected));
        widgets::card(ui, t!("Days in a row"), |ui| {
            widgets::bold(ui, &days.streak(today()).to_string(), 44.0, theme::ACCENT);
            widgets::value_row(ui, t!("Longest run"), &days.longest_streak().to_string(), theme::TEXT);
            widgets::value_row(ui, t!("Days solved"), &days.count().to_string(), theme::TEXT);
            widgets::note(ui, t!("Solve a day that you missed, and the gap closes."), theme::DIM);
        });
        widgets::card(ui, &self.selected.to_string(), |ui| {
            ui.label(match best {
                Best { solved: false, .. } => t!("Not solved yet"),
                Best { hinted: true, .. } => t!("Solved with a hint"),
                _ => t!("Solved"),
            });
            let is_chosen = widgets::primary(ui, t!("Play this day")).clicked();
            let is_pressed = shell.has_keys && ui.input(|input| input.key_pressed(Key::C));
            if ui.add_enabled(best.solved, egui::Button::new(t!("Copy result"))).clicked() || is_pressed {
                copy_daily_result(ui.ctx(), shell, self.selected);
            }
            is_chosen
        })
    }

    /// The days of the selected month. Returns whether the player has chosen to play one.
    fn month(&mut self, ui: &Ui, shell: &Shell) -> bool {
        let first = self.selected.first_of_month();
        let today = today();
        let days: Vec<Date> =
            first.series(Span::new().days(1)).take(first.days_in_month() as usize).collect();
        let room = ui.max_rect().shrink(12.0);
        let pitch = (room.width() / 7.0).min(room.height() / 6.5).min(120.0);
        let corner = room.center() - pitch * vec2(3.5, 2.75);
        let place = |day: &Date| {
            let at = (first.weekday().to_monday_zero_offset() + day.day() - 1) as usize;
            Rect::from_min_size(corner + pitch * vec2((at % 7) as f32, (at / 7) as f32), vec2(pitch, pitch))
                .shrink(3.0)
        };
        let names: Vec<String> = days.iter().filter(|&&day| day <= today).map(Date::to_string).collect();
        let items: Vec<_> = names.iter().map(String::as_str).zip(days.iter().map(place)).collect();
        let mut menu = Menu { selected: self.selected.day() as usize - 1, is_described: true };
        let chosen = menu.interact(ui, shell, &items);
        self.selected = days[menu.selected];
        for (column, name) in WEEKDAYS.into_iter().enumerate() {
            let at = corner + pitch * vec2(column as f32 + 0.5, -0.2);
            let font = FontId::proportional((0.2 * pitch).max(13.0));
            ui.painter().text(at, Align2::CENTER_CENTER, tr(name), font, theme::TEXT);
        }
        for day in &days {
            let best = shell.records.progress.best_at(&Place::daily(*day));
            paint_day(ui.painter(), place(day), *day, today, best, *day == self.selected);
        }
        chosen.is_some()
    }
}

fn paint_day(painter: &Painter, rect: Rect, day: Date, today: Date, best: Best, is_selected: bool) {
    let mut painter = painter.clone();
    let side = rect.width();
    painter.set_opacity(if day > today { 0.4 } else { 1.0 });
    menu::tile(&painter, rect, if best.solved { theme::GOOD } else { theme::ACCENT }, is_selected);
    let color = if day == today { theme::ACCENT } else { theme::TEXT };
    Lettering::new(&painter, &day.day().to_string(), (0.27 * side).max(15.0), color)
        .paint(&painter, rect.min + side * vec2(0.12, 0.08));
    if best.solved {
        paint::star(&painter, rect.max - side * vec2(0.32, 0.32), 0.21 * side, !best.hinted);
    }
}

impl Screen for Calendar {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let pressed = |key| i32::from(shell.has_keys && ui.input(|input| input.key_pressed(key)));
        let mut months = pressed(Key::PageDown) - pressed(Key::PageUp);
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Daily puzzle"), |ui| {
            let has_next = self.selected.last_of_month() < today();
            months += i32::from(ui.add_enabled(has_next, egui::Button::new(t!("Next month"))).clicked());
            ui.label(self.selected.strftime("%Y-%m").to_string());
            months -= i32::from(ui.button(t!("Previous month")).clicked());
        });
        self.turn_months(months);
        let hints = [
            ("Left Up Down Right", t!("Choose")),
            ("Enter", t!("Play this day")),
            ("PageUp PageDown", t!("Month")),
            ("C", t!("Copy result")),
            ("Esc", t!("Back")),
        ];
        key_bar::bar(ui, &hints);
        let mut is_chosen = false;
        widgets::side_panel(ui, Panel::left("streak"), [210.0, 0.22, 330.0], |ui| {
            is_chosen = self.summary(ui, shell)
        });
        is_chosen |= CentralPanel::no_frame().show(ui, |ui| self.month(ui, shell)).inner;
        if is_chosen { Some(play_daily(self.selected)) } else { is_leaving.then_some(Navigation::Back) }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Puzzles
    }
}
