//! Under the source: the console, the score before and after a save, and each call of a hook.

use egui::{Grid, Label, RichText, ScrollArea, Ui};

use crate::mods::game::{Record, Session};
use crate::play::realtime::PlayerSlot;
use crate::rules::{Call, Note, Turn};
use crate::text::Problem;
use crate::text::words::{grouped, signed};
use crate::ui::play::log;
use crate::ui::{theme, widgets};

const ROWS_SHOWN: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Console,
    Scores,
    Log,
}

#[derive(Default)]
pub struct Reports {
    tab: Tab,
    /// Whether the user has picked the tab, which then stays.
    is_picked: bool,
    /// Each turn's move and points before the game was last played again.
    before: Vec<(String, i64)>,
}

fn turns(record: &Record) -> Vec<(String, i64)> {
    let name = |number: usize, turn: &Turn| {
        turn.played.map_or(t!("Opening").into(), |played| {
            t!("Move %{number}: %{token}", number, token = played.token(record.state.settings()))
        })
    };
    record.turns.iter().enumerate().map(|(number, turn)| (name(number, turn), turn.points())).collect()
}

impl Reports {
    /// A game in which a mod has failed is nothing to compare with.
    pub fn remember(&mut self, session: &Session) {
        if let Some(record) = session.record().filter(|_| session.faults().is_empty() && !session.is_busy()) {
            self.before = turns(record);
        }
    }

    pub fn offer(&mut self, tab: Tab) {
        self.tab = if self.is_picked { self.tab } else { tab };
    }

    pub fn show(&mut self, ui: &mut Ui, slot: &PlayerSlot, warnings: &[Problem]) {
        widgets::framed(ui, theme::CARD, |ui| {
            ui.horizontal(|ui| {
                for (tab, name) in [
                    (Tab::Console, t!("Console")),
                    (Tab::Scores, t!("Old and new score")),
                    (Tab::Log, t!("Event log")),
                ] {
                    self.is_picked |= ui.selectable_value(&mut self.tab, tab, name).clicked();
                }
            });
            ui.spacing_mut().item_spacing.y = 2.0;
            let area = ScrollArea::vertical()
                .id_salt(self.tab as u8)
                .max_height(ui.available_height() - 4.0)
                .min_scrolled_height(0.0);
            area.auto_shrink(false).stick_to_bottom(true).show(ui, |ui| match self.tab {
                Tab::Console => log::show_lines(ui, &log::console_lines(warnings, slot)),
                Tab::Scores => {
                    scores(ui, &self.before, &slot.session.record().map(turns).unwrap_or_default())
                }
                Tab::Log => calls(ui, slot),
            });
        });
    }
}

fn scores(ui: &mut Ui, old: &[(String, i64)], new: &[(String, i64)]) {
    // After an undo and another move, the old game is no longer this one.
    let shared = old.iter().zip(new).take_while(|(old, new)| old.0 == new.0).count();
    let old = if shared < old.len().min(new.len()) { &old[..shared] } else { old };
    let points = |turns: &[(String, i64)], number: usize| turns.get(number).map(|(_, points)| *points);
    let total = |turns: &[(String, i64)]| {
        Some(turns.iter().fold(0_i64, |sum, (_, points)| sum.saturating_add(*points)))
    };
    let longer = if old.len() > new.len() { old } else { new };
    ui.spacing_mut().interact_size.y = 0.0;
    Grid::new("scores").min_col_width(90.0).show(ui, |ui| {
        ["", t!("Before"), t!("After"), t!("Change")].into_iter().for_each(|heading| drop(ui.weak(heading)));
        ui.end_row();
        for (number, (name, _)) in longer.iter().enumerate().skip(longer.len().saturating_sub(ROWS_SHOWN)) {
            score_row(ui, name, points(old, number), points(new, number));
        }
        score_row(ui, t!("Total"), total(old), total(new));
    });
}

fn score_row(ui: &mut Ui, name: &str, old: Option<i64>, new: Option<i64>) {
    ui.label(name);
    ui.weak(old.map(grouped).unwrap_or_default());
    ui.label(new.map_or(t!("not played").into(), grouped));
    if let Some(change) = new.zip(old).map(|(new, old)| new.saturating_sub(old)).filter(|&change| change != 0)
    {
        ui.colored_label(if change > 0 { theme::GOOD } else { theme::BAD }, signed(change));
    }
    ui.end_row();
}

fn calls(ui: &mut Ui, slot: &PlayerSlot) {
    let events = log::shown(slot)
        .rev()
        .flat_map(|(number, events)| events.iter().rev().map(move |event| (number, event)));
    let notes = events.flat_map(|(number, event)| {
        event.notes().collect::<Vec<_>>().into_iter().rev().map(move |note| (number, note))
    });
    let calls = notes
        .filter_map(|(number, note)| if let Note::Call(call) = note { Some((number, call)) } else { None });
    let latest: Vec<(usize, &Call)> = calls.take(ROWS_SHOWN).collect();
    if latest.is_empty() {
        widgets::note(
            ui,
            t!("Each call of a hook appears here, with what it was given and what it changed."),
            theme::DIM,
        );
    }
    for turn in latest.chunk_by(|a, b| a.0 == b.0).rev() {
        widgets::note(
            ui,
            if turn[0].0 == 0 { t!("Opening").into() } else { t!("Move %{turn}", turn = turn[0].0) },
            theme::ACCENT,
        );
        for (_, Call { hook, given, changes }) in turn.iter().rev() {
            ui.add(
                Label::new(RichText::new(format!("{hook} {given}")).monospace().color(theme::DIM)).truncate(),
            );
            for change in changes {
                ui.add(
                    Label::new(RichText::new(format!("    {change}")).monospace().color(theme::GOOD))
                        .truncate(),
                );
            }
        }
    }
}
