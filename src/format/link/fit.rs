//! Sorts a level's parts into what any link can say, what none can, and what makes no difference.

use super::{ROWS, Shared, Site, WIDTH};
use crate::format::level::Level;
use crate::rules::puyo::{find_link, parse_moves};
use crate::rules::{Goal, GoalKind, Grid, Mode, Overrides, RuleSet, Setting};
use crate::words::Named;

/// What to write, the parts that change the game and cannot be written, and the harmless ones.
pub fn shared(
    site: Site,
    level: &Level,
    index: usize,
    from_mods: &Overrides,
) -> (Shared, Vec<String>, Vec<&'static str>) {
    let (board, settings) = (&level.boards[index], level.settings_of(index, from_mods));
    let is_puzzle = level.mode() == Mode::Puzzle;
    let mut unfit = Vec::new();
    if settings.rules != RuleSet::Tsu {
        unfit.push(format!("rules = {}", settings.rules.name()));
    }
    // A puzzle deals nothing and has no speed.
    let matters = |setting: &Setting| {
        if setting.is_size() { site != Site::Nexus } else { *setting == Setting::EraseCount || !is_puzzle }
    };
    let changed = Setting::all().filter(|&setting| settings.get(setting) != setting.default_value());
    unfit.extend(
        changed.filter(matters).map(|setting| format!("{} = {}", setting.name(), settings.get(setting))),
    );
    let grid = level.grid_of(index, from_mods);
    let mut settled = grid.clone();
    settled.settle();
    let opens_otherwise = level.opening != site.opening() && find_link(&settled, &settings, 1).is_some();
    let others = [
        (!level.mods.is_empty(), format!("mods ({})", level.mods.join(", "))),
        (is_puzzle == level.goals.is_empty(), format!("mode = {}", level.mode().name())),
        (!is_puzzle && !level.seed.is_empty(), "the seed".into()),
        (
            opens_otherwise && !board.queue.is_empty(),
            format!("opening = {}, with a group ready to pop", level.opening.name()),
        ),
    ];
    unfit.extend(others.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)));

    // A link to a puzzle should not give its answer away.
    let line = parse_moves(&board.solution, settings.width).ok().filter(|_| level.goals.is_empty());
    let harmless = [
        (!level.title.is_empty(), "title"),
        (!level.author.is_empty(), "author"),
        (!level.hint.is_empty(), "hint"),
        (line.is_none() && !board.solution.is_empty(), "solution"),
        (opens_otherwise, "opening"),
    ];
    let left_out = harmless.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)).collect();
    let moves = line.into_iter().flatten().map(Some).chain(std::iter::repeat(None));
    let (width, rows) =
        if site == Site::Nexus { (settings.width, settings.height + 1) } else { (WIDTH, ROWS) };
    let shared = Shared {
        grid: Grid::from_rows(width, rows, &grid.to_rows()),
        steps: board.queue.iter().cloned().zip(moves).collect(),
        goals: level.goals.clone(),
    };
    (shared, unfit, left_out)
}

/// The goal that counts something, and the clear. A link holds at most one of each.
pub fn main_and_clear(goals: &[Goal], unfit: &mut Vec<String>) -> (Option<Goal>, Option<Goal>) {
    let (clears, mains): (Vec<Goal>, Vec<Goal>) = goals.iter().partition(|goal| goal.kind == GoalKind::Clear);
    unfit.extend(
        mains.iter().skip(1).chain(clears.iter().skip(1)).map(|goal| format!("the further goal \"{goal}\"")),
    );
    (mains.first().copied(), clears.first().copied())
}

pub fn goal_name(goal: &Goal) -> String {
    format!("the {} goal \"{goal}\"", goal.kind.name())
}
