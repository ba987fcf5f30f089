//! The goal pickers.

use std::sync::Arc;

use egui::{Button, DragValue, Ui};

use crate::rules::level::MAX_GOALS;
use crate::rules::parts::GoalSpec;
use crate::rules::{Count, Facts, Filter, Goal, GoalKind, ModContent, ModGoal, OptionValues};
use crate::text::language::tr;
use crate::text::words::{Named, plain};
use crate::ui::mods::option;
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};

/// Its name in the picker, and a likely number to start from.
fn about(kind: GoalKind) -> (&'static str, i64) {
    match kind {
        GoalKind::Clear => (t!("Clear the board"), 0),
        GoalKind::Score => (t!("Score"), 1000),
        GoalKind::Chain => (t!("Chain length"), 2),
        GoalKind::ColorsAtOnce => (t!("Colors at once"), 2),
        GoalKind::CountAtOnce => (t!("Blobs at once"), 8),
        GoalKind::GroupsAtOnce => (t!("Groups at once"), 2),
        GoalKind::GroupSize => (t!("Size of one group"), 6),
        GoalKind::TotalColors => (t!("Colors in total"), 3),
        GoalKind::TotalCount => (t!("Blobs in total"), 12),
        GoalKind::LinesAtOnce => (t!("Lines at once"), 4),
        GoalKind::TotalLines => (t!("Lines in total"), 4),
        GoalKind::TSpin => (t!("T-spin"), 2),
        GoalKind::Combo => (t!("Combo"), 2),
        GoalKind::Modded => ("", 0),
    }
}

fn starter(kind: GoalKind) -> Goal {
    Goal::new(kind, Count { number: about(kind).1, exact: false }, Filter::All)
}

fn of_mod(spec: &GoalSpec) -> Goal {
    let count = Count { number: spec.count.unwrap_or(0), exact: false };
    Goal::of_mod(ModGoal { id: spec.id.clone(), params: OptionValues::new() }, count)
}

/// Each kind of goal as it starts, with its name in the picker. One whose mod is missing stays on offer.
fn offers(current: &Goal, facts: &Facts, content: &ModContent) -> Vec<(Goal, String)> {
    let own = facts.goals.iter().map(|&kind| (starter(kind), about(kind).0.to_owned()));
    let missing = (current.modded.is_some() && content.goal_spec(current).is_none()).then(|| current.clone());
    let of_mods = content.goals.iter().map(of_mod).chain(missing).map(|goal| (goal.clone(), goal.brief()));
    own.chain(of_mods).collect()
}

fn parameters(ui: &mut Ui, goal: &mut Goal, spec: &GoalSpec) {
    let Some(modded) = goal.modded.as_mut().map(Arc::make_mut) else { return };
    for param in &spec.params {
        let mut value = param.value_in(&modded.params);
        option(ui, param, &mut value);
        if value != param.value_in(&modded.params) {
            modded.params.retain(|name, _| plain(name) != plain(&param.name));
            modded.params.insert(param.name.clone(), value);
        }
    }
}

pub fn show(ui: &mut Ui, goals: &mut Vec<Goal>, facts: &Facts, content: &ModContent) {
    let mut index = 0;
    goals.retain_mut(|goal| {
        index += 1;
        ui.push_id(index, |ui| picker(ui, goal, index, facts, content)).inner
    });
    if ui.add_enabled(goals.len() < MAX_GOALS, Button::new(t!("Add a goal"))).clicked() {
        goals.push(if goals.is_empty() { facts.starter.0.clone() } else { starter(GoalKind::Clear) });
    }
}

/// Says whether the goal stays.
fn picker(ui: &mut Ui, goal: &mut Goal, number: usize, facts: &Facts, content: &ModContent) -> bool {
    let offers = offers(goal, facts, content);
    let was = offers.iter().position(|(offer, _)| plain(offer.kind_name()) == plain(goal.kind_name()));
    let (mut picked, mut removed) = (was, false);
    widgets::split(
        ui,
        |ui| {
            drop(widgets::choice(
                ui,
                &t!("Goal %{number}", number),
                &mut picked,
                offers.iter().enumerate().map(|(index, (_, name))| (Some(index), name)),
            ))
        },
        |ui| removed = widgets::icon_button(ui, Icon::Cross, &t!("Remove goal %{number}", number)).clicked(),
    );
    if let Some(index) = picked.filter(|_| picked != was) {
        *goal = offers[index].0.clone();
    }
    let (kind, spec) = (goal.kind, content.goal_spec(goal));
    ui.horizontal(|ui| {
        if spec.map_or(kind.counts() && kind != GoalKind::Modded, |spec| spec.count.is_some()) {
            ui.allocate_ui([104.0, ui.spacing().interact_size.y].into(), |ui| {
                let bounds = [(false, t!("at least")), (true, t!("exactly"))];
                widgets::choice(ui, &t!("Goal %{number} bound", number), &mut goal.count.exact, bounds);
            });
            let speed = if kind == GoalKind::Score { 10.0 } else { 0.08 };
            let count =
                DragValue::new(&mut goal.count.number).range(0..=i64::MAX).clamp_existing_to_range(false);
            ui.add(count.speed(speed)).accessible_name(t!("Goal %{number} number", number));
        }
        if kind.filters() {
            let name =
                |filter: Filter| if filter == Filter::AnyColor { t!("any color") } else { tr(filter.name()) };
            widgets::choice(
                ui,
                &t!("Goal %{number} color", number),
                &mut goal.filter,
                facts.filters.iter().copied().map(|filter| (filter, name(filter))),
            );
        }
    });
    if let Some(spec) = spec {
        parameters(ui, goal, spec);
    }
    widgets::note(ui, content.words_for(goal), theme::ACCENT);
    !removed
}
