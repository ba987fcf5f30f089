//! The editor's tools. Each is one undoable edit.

use super::Document;
use crate::formats::array::{self, Language, Numbering};
use crate::rules::level::{Board, Level, MAX_BOARDS, Rows};
use crate::rules::{Cell, Grid, Mode, Overrides, Pos, RuleSet, Setting, Settings, Step};

impl Document {
    pub fn edit_grid(&mut self, board: usize, change: impl FnOnce(&mut Grid)) {
        let mut grid = self.grid(board);
        change(&mut grid);
        self.edit(|level| level.boards[board].cells = Rows(grid.to_rows()));
    }

    /// Paints every cell on the way, so that a fast drag leaves no gaps.
    pub fn paint_line(&mut self, board: usize, [from, to]: [Pos; 2], cell: Cell) {
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).max(1);
        let along = |a: usize, b: usize, step: usize| (a * (steps - step) + b * step + steps / 2) / steps;
        self.edit_grid(board, |grid| {
            for pos in (0..=steps).map(|step| Pos::new(along(from.x, to.x, step), along(from.y, to.y, step)))
            {
                if grid.get(pos).is_some() {
                    grid[pos] = cell;
                }
            }
        });
    }

    pub fn shift(&mut self, board: usize, right: isize, up: isize) {
        self.edit_grid(board, |grid| *grid = grid.shifted(right, up));
    }

    pub fn settle(&mut self, board: usize) {
        let content = self.content(board);
        self.edit_grid(board, |grid| drop(grid.settle(&content)));
    }

    pub fn clear(&mut self, board: usize) {
        self.edit(|level| level.boards[board].cells = Rows::default());
    }

    pub fn mirror(&mut self, board: usize) {
        let flipped = self.mirror_of(board);
        self.edit(|level| {
            level.boards[board] = Board { solution: level.boards[board].solution.clone(), ..flipped }
        });
    }

    /// Makes the second board a mirror of the first, adding it if need be.
    pub fn mirror_first_to_second(&mut self) {
        let flipped = self.mirror_of(0);
        self.edit(|level| {
            level.boards.resize(level.boards.len().max(2), Board::default());
            level.boards[1] = flipped;
        });
    }

    fn mirror_of(&self, index: usize) -> Board {
        let mut board = self.level().boards[index].clone();
        let content = self.content(index);
        board.cells = Rows(self.grid(index).mirrored().to_rows());
        board.cells.0.iter_mut().flatten().for_each(|cell| *cell = content.mirrored(*cell));
        board.solution.clear();
        board.queue = board.queue.iter().map(Step::mirrored).collect();
        board.held = board.held.as_ref().map(Step::mirrored);
        board
    }

    /// An empty board with the first one's queue.
    pub fn add_board(&mut self) {
        self.edit(|level| {
            if level.boards.len() < MAX_BOARDS {
                level.boards.push(Board {
                    cells: Rows::default(),
                    solution: String::new(),
                    ..level.boards[0].clone()
                });
            }
        });
    }

    pub fn remove_board(&mut self, board: usize) {
        self.edit(|level| {
            if level.boards.len() > 1 {
                level.boards.remove(board);
            }
        });
    }

    /// Changes the level's rules, or the board's if it has its own. Boards that come under another
    /// family keep the numbers of their cells, and start again with their queues and goals.
    pub fn set_rules(&mut self, board: usize, rules: RuleSet) {
        let (before, from_mods) = (self.level().clone(), self.from_mods.clone());
        self.edit(|level| {
            if has_two_sides(level) {
                level.boards[board].rules = Some(rules);
            }
            *level.boards[board].rules.as_mut().unwrap_or(&mut level.rules) = rules;
            let old = before.rules_of(board);
            if old.is_like(rules) {
                return;
            }
            let (goal, step) = rules.facts().starter.clone();
            let recast = |cell: &Cell| {
                let same_number = rules
                    .facts()
                    .cell(cell.number().into())
                    .filter(|new| !new.is_garbage() && !cell.is_garbage());
                same_number.or(cell.is_modded().then_some(*cell))
            };
            let recast = |row: &Vec<Cell>| {
                row.iter().map(|cell| recast(cell).unwrap_or(rules.facts().garbage)).collect()
            };
            let in_use: Vec<RuleSet> = (0..level.boards.len()).map(|board| level.rules_of(board)).collect();
            level.settings.retain(|&setting, _| in_use.iter().any(|rules| rules.facts().uses(setting)));
            for index in (0..level.boards.len())
                .filter(|&index| !before.rules_of(index).is_like(level.rules_of(index)))
                .collect::<Vec<_>>()
            {
                let (settings, old) = (level.settings_of(index, &from_mods), &before.boards[index]);
                let rows: Vec<Vec<Cell>> = old.cells.0.iter().map(recast).collect();
                let cells = Rows(Grid::from_rows(settings.width, settings.rows(), &rows).to_rows());
                let queue = old.queue.iter().take(1).map(|_| step.clone()).collect();
                level.boards[index] = Board {
                    cells,
                    queue,
                    held: None,
                    solution: String::new(),
                    ..level.boards[index].clone()
                };
            }
            level.goals.retain(|goal| goal.suits(rules));
            level.goals.extend((level.goals.is_empty() && !before.goals.is_empty()).then_some(goal));
        });
    }

    /// Changes the level's setting, or the board's if it has its own.
    pub fn set_setting(&mut self, board: usize, setting: Setting, value: usize) {
        let inherited =
            Settings::new(self.level().rules_of(board), &[&self.level().mode_settings(), &self.from_mods])
                .get(setting);
        self.edit(|level| {
            if has_two_sides(level) && ![Setting::TimeLimit, Setting::MarginTime].contains(&setting) {
                let own = &mut level.boards[board].settings;
                own.insert(setting, value);
                own.retain(|&other, _| {
                    other != setting || value != level.settings.get(&setting).copied().unwrap_or(inherited)
                });
            } else if let Some(own) = level.boards[board].settings.get_mut(&setting) {
                *own = value;
            } else if value == inherited {
                level.settings.remove(&setting);
            } else {
                level.settings.insert(setting, value);
            }
        });
    }

    /// Puts the cells of `source` on the boards from `first` on, or from the first board if there
    /// are several, and sizes each to hold them. Queues and goals stay.
    pub fn paste_boards(&mut self, first: usize, source: &Level) {
        let first = if source.boards.len() == 1 { first } else { 0 };
        let from_mods = self.from_mods.clone();
        self.edit(|level| {
            level.boards.resize(level.boards.len().max(source.boards.len()), Board::default());
            for (index, pasted) in (first..).zip(&source.boards) {
                let wanted = source.settings_of(index - first, &Overrides::new());
                paste_board(level, index, &pasted.cells, wanted.width, &from_mods);
            }
        });
    }

    pub fn as_array(
        &self,
        boards: std::ops::Range<usize>,
        language: Language,
        numbering: Numbering,
    ) -> String {
        let rows = |board: usize| self.level().boards[board].cells.padded(&self.settings(board));
        array::export(&boards.map(rows).collect::<Vec<_>>(), language, numbering)
    }
}

/// In such a level, what is changed for one board is its handicap.
fn has_two_sides(level: &Level) -> bool {
    level.mode() == Mode::Versus && level.boards.len() > 1
}

fn paste_board(level: &mut Level, index: usize, cells: &Rows, width: usize, from_mods: &Overrides) {
    let now = level.settings_of(index, from_mods);
    let height = now.height.max(cells.0.len().saturating_sub(now.rules.hidden_rows()));
    let alone = level.boards.len() == 1;
    let board = &mut level.boards[index];
    for (setting, value) in
        [(Setting::Width, width), (Setting::Height, height.min(*Setting::Height.range().end()))]
    {
        if now.get(setting) != value {
            let own = !alone || board.settings.contains_key(&setting);
            if own { &mut board.settings } else { &mut level.settings }.insert(setting, value);
        }
    }
    board.cells = cells.clone();
    board.fit_drops(width);
}
