//! The goal pickers.

use egui::{Button, DragValue, Ui};

use crate::format::level::MAX_GOALS;
use crate::rules::{Count, Facts, Filter, Goal, GoalKind};
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};
use crate::words::Named;

/// Its name in the picker, and a likely number to start from.
fn about(kind: GoalKind) -> (&'static str, i64) {
    match kind {
        GoalKind::Clear => ("Clear the board", 0),
        GoalKind::Score => ("Score", 1000),
        GoalKind::Chain => ("Chain length", 2),
        GoalKind::ColorsAtOnce => ("Colors at once", 2),
        GoalKind::CountAtOnce => ("Blobs at once", 8),
        GoalKind::GroupsAtOnce => ("Groups at once", 2),
        GoalKind::GroupSize => ("Size of one group", 6),
        GoalKind::TotalColors => ("Colors in total", 3),
        GoalKind::TotalCount => ("Blobs in total", 12),
        GoalKind::LinesAtOnce => ("Lines at once", 4),
        GoalKind::TotalLines => ("Lines in total", 4),
        GoalKind::TSpin => ("T-spin", 2),
        GoalKind::Combo => ("Combo", 2),
    }
}

fn starter(kind: GoalKind) -> Goal {
    Goal::new(kind, Count { number: about(kind).1, exact: false }, Filter::All)
}

pub fn show(ui: &mut Ui, goals: &mut Vec<Goal>, facts: &Facts) {
    let mut index = 0;
    goals.retain_mut(|goal| {
        index += 1;
        ui.push_id(index, |ui| picker(ui, goal, index, facts)).inner
    });
    if ui.add_enabled(goals.len() < MAX_GOALS, Button::new("Add a goal")).clicked() {
        goals.push(if goals.is_empty() { facts.starter.0 } else { starter(GoalKind::Clear) });
    }
}

/// Says whether the goal stays.
fn picker(ui: &mut Ui, goal: &mut Goal, number: usize, facts: &Facts) -> bool {
    let (mut kind, mut removed) = (goal.kind, false);
    widgets::split(
        ui,
        |ui| {
            drop(widgets::choice(
                ui,
                &format!("Goal {number}"),
                &mut kind,
                facts.goals.iter().copied().map(|kind| (kind, about(kind).0)),
            ))
        },
        |ui| removed = widgets::icon_button(ui, Icon::Cross, &format!("Remove goal {number}")).clicked(),
    );
    if kind != goal.kind {
        *goal = starter(kind);
    }
    ui.horizontal(|ui| {
        if kind.counts() {
            ui.allocate_ui([104.0, ui.spacing().interact_size.y].into(), |ui| {
                let bounds = [(false, "at least"), (true, "exactly")];
                widgets::choice(ui, &format!("Goal {number} bound"), &mut goal.count.exact, bounds);
            });
            let speed = if kind == GoalKind::Score { 10.0 } else { 0.08 };
            let count =
                DragValue::new(&mut goal.count.number).range(0..=i64::MAX).clamp_existing_to_range(false);
            ui.add(count.speed(speed)).accessible_name(format!("Goal {number} number"));
        }
        if kind.filters() {
            let name = |filter: Filter| if filter == Filter::AnyColor { "any color" } else { filter.name() };
            widgets::choice(
                ui,
                &format!("Goal {number} color"),
                &mut goal.filter,
                facts.filters.iter().copied().map(|filter| (filter, name(filter))),
            );
        }
    });
    widgets::note(ui, goal.to_string(), theme::ACCENT);
    !removed
}
