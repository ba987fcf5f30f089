//! The tabs under the code: the console, the score before and after a save, each call of a hook, and the help.

use egui::{Color32, Grid, Label, RichText, ScrollArea, Ui};

use super::help::Help;
use crate::editor::lua::reference::Entry;
use crate::mods::game::{Record, Session};
use crate::play::realtime::PlayerSlot;
use crate::rules::{Call, Note};
use crate::text::Problem;
use crate::text::words::{grouped, signed};
use crate::ui::device::Device;
use crate::ui::{log, theme, widgets};

/// A tab shows only this many of its newest rows.
const MAX_ROWS: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Console,
    Scores,
    Calls,
    Help,
}

/// The card that holds the tabs.
#[derive(Default)]
pub struct Reports {
    tab: Tab,
    /// Whether the user has picked a tab. From then on, only the user changes it.
    is_tab_picked: bool,
    /// The turns of the game before it was last played again.
    old_turns: Vec<TurnScore>,
    help: Help,
}

/// The points of one turn.
struct TurnScore {
    /// The turn's number and move.
    label: String,
    points: i64,
}

impl Reports {
    /// Keeps the game's score for the comparison, unless a mod has failed in that game.
    pub fn remember_score(&mut self, session: &Session) {
        if session.faults().is_empty()
            && !session.is_busy()
            && let Some(record) = session.record()
        {
            self.old_turns = turn_scores(record);
        }
    }

    /// Goes to the tab that compares the scores, unless the user has picked a tab.
    pub fn suggest_scores(&mut self) {
        if !self.is_tab_picked {
            self.tab = Tab::Scores;
        }
    }

    /// Goes to the help on `topic`, or to its index.
    pub fn show_help(&mut self, topic: Option<&'static Entry>) {
        self.tab = Tab::Help;
        self.help.open(topic);
    }

    /// The share of the panel's height that the open tab needs.
    pub fn share_of_height(&self) -> f32 {
        if self.tab == Tab::Help { 0.42 } else { 0.3 }
    }

    /// Shows the reports on the game in `slot`. The console starts with the mod's `warnings`.
    ///
    /// Returns a hook that the user wants to add from the help.
    pub fn show(&mut self, ui: &mut Ui, slot: &PlayerSlot, warnings: &[Problem]) -> Option<&'static Entry> {
        widgets::framed(ui, theme::CARD, |ui| {
            ui.horizontal_wrapped(|ui| self.tab_buttons(ui));
            ui.spacing_mut().item_spacing.y = 2.0;
            let area = ScrollArea::vertical()
                .id_salt(self.tab as u8)
                .max_height(ui.available_height() - 4.0)
                .min_scrolled_height(0.0)
                .auto_shrink(false)
                .stick_to_bottom(true);
            match self.tab {
                Tab::Help => return self.help.show(ui),
                Tab::Console => area.show(ui, |ui| log::show_lines(ui, &log::console_lines(warnings, slot))),
                Tab::Scores => {
                    let new_turns = slot.session.record().map(turn_scores).unwrap_or_default();
                    area.show(ui, |ui| score_table(ui, &self.old_turns, &new_turns))
                }
                Tab::Calls => area.show(ui, |ui| call_list(ui, slot)),
            };
            None
        })
    }

    fn tab_buttons(&mut self, ui: &mut Ui) {
        let tabs = [
            (Tab::Console, t!("Console")),
            (Tab::Scores, t!("Old and new score")),
            (Tab::Calls, t!("Event log")),
            (Tab::Help, t!("Help")),
        ];
        for (tab, name) in tabs {
            if ui.selectable_value(&mut self.tab, tab, name).clicked() {
                self.is_tab_picked |= tab != Tab::Help;
            }
        }
    }
}

fn turn_scores(record: &Record) -> Vec<TurnScore> {
    let mut scores = Vec::new();
    for (number, turn) in record.turns.iter().enumerate() {
        let label = match turn.played {
            Some(played) => {
                t!("Move %{number}: %{token}", number, token = played.token(record.state.settings()))
            }
            None => t!("Opening").to_owned(),
        };
        scores.push(TurnScore { label, points: turn.points() });
    }
    scores
}

fn score_table(ui: &mut Ui, mut old: &[TurnScore], new: &[TurnScore]) {
    // After an undo and another move, the rest of the old game cannot be compared with this one.
    if let Some(first_difference) = old.iter().zip(new).position(|(old, new)| old.label != new.label) {
        old = &old[..first_difference];
    }
    let points_at = |turns: &[TurnScore], number: usize| turns.get(number).map(|turn| turn.points);
    let total = |turns: &[TurnScore]| turns.iter().map(|turn| turn.points).fold(0, i64::saturating_add);
    let longer = if old.len() > new.len() { old } else { new };
    ui.spacing_mut().interact_size.y = 0.0;
    let column_width = if Device::of(ui.ctx()).is_narrow { 56.0 } else { 90.0 };
    Grid::new("scores").min_col_width(column_width).show(ui, |ui| {
        for heading in ["", t!("Before"), t!("After"), t!("Change")] {
            ui.weak(heading);
        }
        ui.end_row();
        for (number, turn) in longer.iter().enumerate().skip(longer.len().saturating_sub(MAX_ROWS)) {
            score_row(ui, &turn.label, points_at(old, number), points_at(new, number));
        }
        score_row(ui, t!("Total"), Some(total(old)), Some(total(new)));
    });
}

fn score_row(ui: &mut Ui, label: &str, old: Option<i64>, new: Option<i64>) {
    ui.label(label);
    ui.weak(old.map(grouped).unwrap_or_default());
    match new {
        Some(points) => ui.label(grouped(points)),
        None => ui.label(t!("not played")),
    };
    if let (Some(old), Some(new)) = (old, new)
        && old != new
    {
        let color = if new > old { theme::GOOD } else { theme::BAD };
        ui.colored_label(color, signed(new.saturating_sub(old)));
    }
    ui.end_row();
}

/// The newest calls of hooks, oldest first, each with the number of its turn.
fn newest_calls(slot: &PlayerSlot) -> Vec<(usize, &Call)> {
    let mut calls = Vec::new();
    for (turn, events) in log::shown(slot).rev() {
        let notes: Vec<&Note> = events.iter().flat_map(|event| event.notes()).collect();
        for note in notes.into_iter().rev() {
            if let Note::Call(call) = note {
                calls.push((turn, call));
            }
        }
        if calls.len() >= MAX_ROWS {
            break;
        }
    }
    calls.truncate(MAX_ROWS);
    calls.reverse();
    calls
}

fn call_list(ui: &mut Ui, slot: &PlayerSlot) {
    let calls = newest_calls(slot);
    if calls.is_empty() {
        let text = t!("Each call of a hook appears here, with what it was given and what it changed.");
        widgets::note(ui, text, theme::DIM);
    }
    let mut last_turn = None;
    for (turn, call) in calls {
        if last_turn != Some(turn) {
            let heading = if turn == 0 { t!("Opening").to_owned() } else { t!("Move %{turn}", turn) };
            widgets::note(ui, heading, theme::ACCENT);
            last_turn = Some(turn);
        }
        code_line(ui, format!("{} {}", call.hook, call.given), theme::DIM);
        for change in &call.changes {
            code_line(ui, format!("    {change}"), theme::GOOD);
        }
    }
}

fn code_line(ui: &mut Ui, text: String, color: Color32) {
    ui.add(Label::new(RichText::new(text).monospace().color(color)).truncate());
}
