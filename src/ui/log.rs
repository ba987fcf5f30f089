//! Where the points came from, and what the mods printed.

use egui::{Frame, Label, RichText, ScrollArea, Ui};

use crate::mods::game::Record;
use crate::play::realtime::PlayerSlot;
use crate::rules::{Event, Note};
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::{grouped, signed};
use crate::ui::mods::brief;
use crate::ui::{theme, widgets};

/// How many of the latest turns the points list shows.
const TURNS_SHOWN: usize = 3;

/// How many of the latest lines the console shows.
const LINES_SHOWN: usize = 200;

/// Each turn's number and events, as far as the board has shown them.
pub fn shown(slot: &PlayerSlot) -> impl DoubleEndedIterator<Item = (usize, &[Event])> {
    let turns = slot.session.record().map_or(&[][..], |record| &record.turns);
    let unplayed = slot.board_loop.as_ref().map_or(0, |board_loop| board_loop.unplayed());
    turns.iter().enumerate().map(move |(number, turn)| {
        let held_back = if number + 1 == turns.len() { unplayed } else { 0 };
        (number, &turn.events[..turn.events.len().saturating_sub(held_back)])
    })
}

/// Whether a mod is there only to score, or has changed any points so far.
pub fn has_scoring_mod(slot: &PlayerSlot) -> bool {
    let Some(record) = slot.session.record() else { return false };
    let mut mods = record.mods.iter().filter(|info| !info.only_looks).peekable();
    let is_changed = |event: &Event| !event.changes().is_empty();
    mods.peek().is_some()
        && (mods.any(|info| !info.changes_rules)
            || shown(slot).any(|(_, events)| events.iter().any(is_changed)))
}

/// The card that lists where the points of the latest turns came from.
pub fn breakdown(ui: &mut Ui, slot: &PlayerSlot) {
    let Some(record) = slot.session.record() else { return };
    let is_notable =
        |event: &Event| matches!(event, Event::Link(_) | Event::Spin(..)) || !event.changes().is_empty();
    let turns: Vec<_> =
        shown(slot).rev().filter(|(_, events)| events.iter().any(is_notable)).take(TURNS_SHOWN).collect();
    if turns.is_empty() {
        return;
    }
    widgets::card(ui, t!("Points"), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (number, events) in turns {
            ui.add_space(3.0);
            let heading = if number == 0 { t!("Opening").to_owned() } else { t!("Move %{number}", number) };
            widgets::note(ui, heading, theme::ACCENT);
            for event in events {
                payment(ui, record, event);
            }
        }
    });
}

/// What one event has paid, and the share of the rules and of each mod in that.
fn payment(ui: &mut Ui, record: &Record, event: &Event) {
    let Some(label) = event.label() else { return };
    widgets::value_row(ui, &label, &grouped(event.points()), theme::TEXT);
    let changes = event.changes();
    let credits = event.credits();
    if changes.is_empty() && credits.is_empty() {
        return;
    }
    ui.scope(|ui| {
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        // Mods that account for every point by name need no other lines.
        let credited = credits.iter().map(|(_, points)| *points).fold(0, i64::saturating_add);
        if credits.is_empty() || credited != event.points() {
            widgets::value_row(
                ui,
                &format!("    {}", t!("Rules")),
                &grouped(event.base_points()),
                theme::DIM,
            );
            for change in changes {
                let name = format!("    {}", tr(&record.mods[change.by].manifest.title));
                widgets::value_row(ui, &name, &signed(change.added), theme::GOOD);
            }
        }
        for (label, points) in credits {
            widgets::value_row(ui, &format!("    {}", tr(label)), &signed(points), theme::ACCENT);
        }
    });
}

/// The card with what the mods have printed, and the warnings about the level.
pub fn console(ui: &mut Ui, level_warnings: &[Problem], slot: &PlayerSlot) {
    let lines = console_lines(level_warnings, slot);
    if lines.is_empty() && slot.session.config().scripts.iter().all(|script| script.is_overlay) {
        return;
    }
    widgets::card(ui, t!("Console"), |ui| {
        Frame::new().fill(theme::INK).corner_radius(6).inner_margin(6).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let area = ScrollArea::vertical().id_salt("console").max_height(200.0).min_scrolled_height(120.0);
            area.auto_shrink([false, true]).stick_to_bottom(true).show(ui, |ui| {
                show_lines(ui, &lines);
            });
        });
    });
}

pub fn show_lines(ui: &mut Ui, lines: &[Note]) {
    if lines.is_empty() {
        widgets::note(ui, t!("What mods print appears here."), theme::DIM);
    }
    for note in lines {
        let (text, color) = match note {
            Note::Print { by, text } => (format!("{by}: {text}"), theme::TEXT),
            Note::Warn(text) => (text.clone(), theme::WARN),
            Note::Say(_)
            | Note::Talk(_)
            | Note::Play(_)
            | Note::Show { .. }
            | Note::Credit { .. }
            | Note::Call(_) => {
                continue;
            }
        };
        ui.add(Label::new(RichText::new(text).monospace().color(color)).wrap().selectable(true));
    }
}

/// The latest lines of the console, oldest first. A mod's warnings about its file are beside its name instead.
pub fn console_lines(level_warnings: &[Problem], slot: &PlayerSlot) -> Vec<Note> {
    let session = &slot.session;
    let loading = session.record().into_iter().flat_map(|record| &record.mods).flat_map(|info| &info.console);
    let failing = session.faults().iter().flat_map(|fault| &fault.console);
    let mut lines: Vec<Note> = failing.rev().take(LINES_SHOWN).cloned().collect();
    for event in shown(slot).rev().flat_map(|(_, events)| events.iter().rev()) {
        if lines.len() >= LINES_SHOWN {
            break;
        }
        let start = lines.len();
        lines.extend(event.notes().filter(|note| note.is_for_console()).cloned());
        lines[start..].reverse();
    }
    lines.extend(loading.rev().take(LINES_SHOWN).cloned());
    lines.extend(level_warnings.iter().take(LINES_SHOWN).rev().map(|warning| Note::Warn(brief(warning))));
    lines.truncate(LINES_SHOWN);
    lines.reverse();
    lines
}
