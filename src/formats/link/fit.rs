//! Sorts a level's parts into what any link can say, what none can, and what makes no difference.

use std::sync::Arc;

use super::{Shared, Site};
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::rules::{
    Goal, GoalKind, Grid, ModContent, Mode, NoMods, Opening, Overrides, Setting, Settings, Setup, State, Step,
};
use crate::text::words::Named;

/// What to write, the parts that change the game and cannot be written, and the harmless ones.
pub fn shared(
    site: Site,
    level: &Level,
    index: usize,
    from_mods: &Overrides,
) -> (Shared, Vec<String>, Vec<&'static str>) {
    let (board, settings) = (&level.boards[index], level.settings_of(index, from_mods));
    let (is_puzzle, usual) = (level.mode() == Mode::Puzzle, Settings::new(site.rules(), &[]));
    let opens_otherwise = level.opening != site.opening()
        && erases_at_once(level.setup(index, from_mods, ModContent::plain(settings.rules), "").ok());
    let mut unfit = unfit_settings(site, &settings, is_puzzle);
    let others = [
        (!level.mods.is_empty(), t!("mods (%{mods})", mods = level.mods.join(", "))),
        (
            is_puzzle == level.goals.is_empty() || level.mode() == Mode::Versus,
            format!("mode = {}", level.mode().name()),
        ),
        (!is_puzzle && !level.seed.is_empty(), t!("the seed").into()),
        (
            opens_otherwise && !board.queue.is_empty(),
            t!("opening = %{opening}, with cells ready to go", opening = level.opening.name()),
        ),
    ];
    unfit.extend(others.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)));

    // A link to a puzzle should not give its answer away.
    let holds_moves = level.goals.is_empty() && site != Site::Fumen;
    let line = parse_moves(&board.solution, settings.width).ok().filter(|_| holds_moves);
    let harmless = [
        (!level.title.is_empty(), t!("title")),
        (!level.author.is_empty(), t!("author")),
        (!level.hint.is_empty() && site != Site::Fumen, t!("hint")),
        (line.is_none() && !board.solution.is_empty(), t!("solution")),
        (opens_otherwise, t!("opening")),
    ];
    let left_out = harmless.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)).collect();
    let moves = line.into_iter().flatten().map(Some).chain(std::iter::repeat(None));
    let size = if site == Site::Nexus { Settings { rules: usual.rules, ..settings } } else { usual };
    let grid = Grid::from_rows(size.width, size.rows(), &board.cells.0);
    let held = board.held.as_ref().and_then(Step::shape);
    let shared = Shared::new(grid, board.queue.iter().cloned().zip(moves).collect(), level.goals.clone());
    (Shared { held, comment: level.hint.clone(), ..shared }, unfit, left_out)
}

fn unfit_settings(site: Site, settings: &Settings, is_puzzle: bool) -> Vec<String> {
    let matters = |setting: &Setting| match setting {
        Setting::Width | Setting::Height => site != Site::Nexus,
        // A puzzle deals nothing and has no clock.
        Setting::Colors | Setting::Speed | Setting::SpeedUp | Setting::TimeLimit => !is_puzzle,
        Setting::EraseCount | Setting::Level | Setting::Hold => true,
        Setting::Attack | Setting::MarginTime => false,
    };
    let changed = Setting::all().filter(|&setting| settings.get(setting) != site.rules().default_of(setting));
    let name = |setting: Setting| match settings.get(setting) {
        value if setting.is_switch() => format!("{} = {}", setting.name(), value == 1),
        value => format!("{} = {value}", setting.name()),
    };
    let rules = (settings.rules != site.rules()).then(|| format!("rules = {}", settings.rules.name()));
    rules.into_iter().chain(changed.filter(matters).map(name)).collect()
}

/// Whether it makes a difference that the opening waits.
fn erases_at_once(setup: Option<Setup>) -> bool {
    setup.is_some_and(|setup| {
        let Ok((_, opening)) =
            State::open(Arc::new(Setup { opening: Opening::Resolve, ..setup }), &mut NoMods);
        opening.links().next().is_some()
    })
}

/// The goal that counts something, and the clear. A link holds at most one of each.
pub fn main_and_clear<'a>(
    goals: &'a [Goal],
    unfit: &mut Vec<String>,
) -> (Option<&'a Goal>, Option<&'a Goal>) {
    let (clears, mains): (Vec<&Goal>, Vec<&Goal>) =
        goals.iter().partition(|goal| goal.kind == GoalKind::Clear);
    unfit.extend(
        mains
            .iter()
            .skip(1)
            .chain(clears.iter().skip(1))
            .map(|goal| t!("the further goal \"%{goal}\"", goal)),
    );
    (mains.first().copied(), clears.first().copied())
}

pub fn goal_name(goal: &Goal) -> String {
    t!("the %{kind} goal \"%{goal}\"", goal, kind = goal.kind_name())
}
