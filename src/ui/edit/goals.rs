//! The controls that pick a level's goals.

use std::sync::Arc;

use egui::{Button, DragValue, Ui, vec2};

use crate::rules::level::MAX_GOALS;
use crate::rules::parts::GoalSpec;
use crate::rules::{Count, Facts, Filter, Goal, GoalKind, ModContent, ModGoal, OptionValues};
use crate::text::language::tr;
use crate::text::words::{Named, normalize_name};
use crate::ui::mods::option_control;
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};

/// A kind of goal in the drop-down list.
struct Choice {
    name: String,
    /// The goal that picking it starts with.
    goal: Goal,
}

impl Choice {
    fn of_kind(kind: GoalKind) -> Self {
        let (name, goal) = kind.first_choice();
        Self { name: name.to_owned(), goal }
    }

    fn of_mod(spec: &GoalSpec) -> Self {
        let count = Count { number: spec.count.unwrap_or(0), exact: false };
        Self::of_goal(Goal::of_mod(ModGoal { id: spec.id.clone(), params: OptionValues::new() }, count))
    }

    fn of_goal(goal: Goal) -> Self {
        Self { name: goal.brief(), goal }
    }

    /// The rule set's kinds, then the mods'. The `current` goal stays in the list even if its mod is missing.
    fn all(current: &Goal, facts: &Facts, content: &ModContent) -> Vec<Self> {
        let mut choices: Vec<Self> = facts.goals.iter().copied().map(Self::of_kind).collect();
        choices.extend(content.goals.iter().map(Self::of_mod));
        if current.modded.is_some() && content.goal_spec(current).is_none() {
            choices.push(Self::of_goal(current.clone()));
        }
        choices
    }
}

/// Shows the controls of each goal, and a button that adds one.
pub fn show(ui: &mut Ui, goals: &mut Vec<Goal>, facts: &Facts, content: &ModContent) {
    let mut removed = None;
    for (index, goal) in goals.iter_mut().enumerate() {
        let number = index + 1;
        ui.push_id(number, |ui| {
            if kind_row(ui, goal, number, &Choice::all(goal, facts, content)) {
                removed = Some(index);
            }
            details(ui, goal, number, facts, content);
        });
    }
    if let Some(index) = removed {
        goals.remove(index);
    }
    if ui.add_enabled(goals.len() < MAX_GOALS, Button::new(t!("Add a goal"))).clicked() {
        let (starter_goal, _) = facts.starter.clone();
        goals.push(if goals.is_empty() { starter_goal } else { Choice::of_kind(GoalKind::Clear).goal });
    }
}

/// Shows the list of kinds. Returns whether the goal is to be removed.
fn kind_row(ui: &mut Ui, goal: &mut Goal, number: usize, choices: &[Choice]) -> bool {
    let current = choices
        .iter()
        .position(|choice| normalize_name(choice.goal.kind_name()) == normalize_name(goal.kind_name()));
    let mut picked = current;
    let mut is_removed = false;
    let list = |ui: &mut Ui| {
        let names = choices.iter().enumerate().map(|(index, choice)| (Some(index), &choice.name));
        widgets::choice(ui, &t!("Goal %{number}", number), &mut picked, names);
    };
    widgets::split(ui, list, |ui| {
        is_removed = widgets::icon_button(ui, Icon::Cross, &t!("Remove goal %{number}", number)).clicked();
    });
    if picked != current
        && let Some(index) = picked
    {
        *goal = choices[index].goal.clone();
    }
    is_removed
}

/// Shows the goal's count, color and parameters, as far as it has them, and then the goal in words.
fn details(ui: &mut Ui, goal: &mut Goal, number: usize, facts: &Facts, content: &ModContent) {
    let spec = content.goal_spec(goal);
    let has_count = match spec {
        Some(spec) => spec.count.is_some(),
        None => goal.kind.counts() && goal.kind != GoalKind::Modded,
    };
    ui.horizontal(|ui| {
        if has_count {
            count_controls(ui, goal, number);
        }
        if goal.kind.filters() {
            let filters = facts.filters.iter().map(|&filter| (filter, filter_name(filter)));
            widgets::choice(ui, &t!("Goal %{number} color", number), &mut goal.filter, filters);
        }
    });
    if let Some(spec) = spec {
        parameter_controls(ui, goal, spec);
    }
    widgets::note(ui, content.words_for(goal), theme::ACCENT);
}

fn count_controls(ui: &mut Ui, goal: &mut Goal, number: usize) {
    ui.allocate_ui(vec2(104.0, ui.spacing().interact_size.y), |ui| {
        let bounds = [(false, t!("at least")), (true, t!("exactly"))];
        widgets::choice(ui, &t!("Goal %{number} bound", number), &mut goal.count.exact, bounds);
    });
    let speed = if goal.kind == GoalKind::Score { 10.0 } else { 0.08 };
    let count = DragValue::new(&mut goal.count.number).range(0..=i64::MAX).clamp_existing_to_range(false);
    ui.add(count.speed(speed)).accessible_name(t!("Goal %{number} number", number));
}

fn filter_name(filter: Filter) -> &'static str {
    if filter == Filter::AnyColor { t!("any color") } else { tr(filter.name()) }
}

/// Shows a control for each parameter of a mod's goal.
fn parameter_controls(ui: &mut Ui, goal: &mut Goal, spec: &GoalSpec) {
    let Some(modded) = goal.modded.as_mut().map(Arc::make_mut) else { return };
    for param in &spec.params {
        let mut value = param.value_in(&modded.params);
        option_control(ui, param, &mut value);
        if value != param.value_in(&modded.params) {
            modded.params.retain(|name, _| normalize_name(name) != normalize_name(&param.name));
            modded.params.insert(param.name.clone(), value);
        }
    }
}
