//! Edits of a level's rule set and settings.

use crate::editor::LevelDocument;
use crate::rules::level::{Level, Rows};
use crate::rules::{Cell, Grid, Mode, Overrides, RuleSet, Setting, Settings};

/// Changes the level's rule set, or the board's if it has its own.
///
/// Boards that come under another family keep the numbers of their cells, and get a new queue and new goals.
pub fn set_rules(document: &mut LevelDocument, board: usize, rules: RuleSet) {
    let before = document.level().clone();
    let mod_settings = document.mod_settings.clone();
    document.edit(|level| {
        if has_two_sides(level) || level.boards[board].rules.is_some() {
            level.boards[board].rules = Some(rules);
        } else {
            level.rules = rules;
        }
        if before.rules_of(board).is_like(rules) {
            return;
        }
        let in_use: Vec<RuleSet> = (0..level.boards.len()).map(|index| level.rules_of(index)).collect();
        level.settings.retain(|&setting, _| in_use.iter().any(|rules| rules.facts().uses(setting)));
        for (index, new_rules) in in_use.into_iter().enumerate() {
            if !before.rules_of(index).is_like(new_rules) {
                convert_board(level, index, &mod_settings);
            }
        }
        level.goals.retain(|goal| goal.suits(rules));
        if level.goals.is_empty() && !before.goals.is_empty() {
            let (starter_goal, _) = rules.facts().starter.clone();
            level.goals.push(starter_goal);
        }
    });
}

/// Makes a board fit the family that it has just come under.
fn convert_board(level: &mut Level, index: usize, mod_settings: &Overrides) {
    let settings = level.settings_of(index, mod_settings);
    let board = &mut level.boards[index];
    for cell in board.cells.0.iter_mut().flatten() {
        *cell = converted_cell(*cell, settings.rules);
    }
    board.cells = Rows(Grid::from_rows(settings.width, settings.rows(), &board.cells.0).to_rows());
    if !board.queue.is_empty() {
        let (_, starter_step) = settings.rules.facts().starter.clone();
        board.queue = vec![starter_step];
    }
    board.held = None;
    board.solution.clear();
}

/// The cell of `rules` that has the same number. A mod's cell stays as it is, and any other becomes garbage.
fn converted_cell(cell: Cell, rules: RuleSet) -> Cell {
    match rules.facts().cell(cell.number().into()) {
        Some(same_number) if !same_number.is_garbage() && !cell.is_garbage() => same_number,
        _ if cell.is_modded() => cell,
        _ => rules.facts().garbage,
    }
}

/// Changes the level's setting, or the board's if it has its own. A value that is the default is not written.
pub fn set_setting(document: &mut LevelDocument, board: usize, setting: Setting, value: usize) {
    let level = document.level();
    let defaults = Settings::new(level.rules_of(board), &[&level.mode_settings(), &document.mod_settings]);
    let default = defaults.get(setting);
    let is_for_both_sides = matches!(setting, Setting::TimeLimit | Setting::MarginTime);
    document.edit(|level| {
        if has_two_sides(level) && !is_for_both_sides {
            let of_level = level.settings.get(&setting).copied().unwrap_or(default);
            set_or_inherit(&mut level.boards[board].settings, setting, value, of_level);
        } else if let Some(of_board) = level.boards[board].settings.get_mut(&setting) {
            *of_board = value;
        } else {
            set_or_inherit(&mut level.settings, setting, value, default);
        }
    });
}

fn set_or_inherit(settings: &mut Overrides, setting: Setting, value: usize, inherited: usize) {
    if value == inherited {
        settings.remove(&setting);
    } else {
        settings.insert(setting, value);
    }
}

/// Whether it is a versus level with a board for each side. A change to one of them is then that side's handicap.
fn has_two_sides(level: &Level) -> bool {
    level.mode() == Mode::Versus && level.boards.len() > 1
}
