//! Levels that are made from another: its cells alone, its board without goals, or a later position.

use super::{Board, Level, MAX_QUEUE, MatchSettings, Rows};
use crate::rules::{Mode, Overrides, RuleSet, Setting, State, Step};
use crate::text::words::Named;

impl Level {
    /// One board's cells at their size, in a level that says nothing else.
    pub fn cells_only(&self, board: usize, from_mods: &Overrides) -> Self {
        let settings = self.settings_of(board, from_mods);
        let usual = RuleSet::default();
        let sizes = Setting::all().filter(|&setting| {
            setting.is_size() && settings.get(setting) != settings.rules.default_of(setting)
        });
        Self {
            rules: if usual.is_like(settings.rules) { usual } else { settings.rules },
            settings: sizes.map(|setting| (setting, settings.get(setting))).collect(),
            boards: vec![Board { cells: self.boards[board].cells.clone(), ..Board::default() }],
            legend: self.legend.clone(),
            ..Self::blank(&self.origin.file)
        }
    }

    /// The same board and queue, to be played freely.
    pub fn without_goals(&self) -> Self {
        let boards =
            self.boards.iter().map(|board| Board { solution: String::new(), ..board.clone() }).collect();
        Self { goals: Vec::new(), mode: None, boards, ..self.clone() }
    }

    /// The first board and its queue, with a hundred more pieces that wait for the player, and no goal.
    pub fn for_practice(&self) -> Self {
        let settings = self.settings_of(0, &Overrides::new());
        let mut board = self.boards[0].clone();
        let dealer = settings.family().dealer(&settings, "practice");
        board.queue.extend((0..100).map(|number| dealer.step(number)));
        board.solution.clear();
        Self {
            rules: settings.rules,
            mode: Some(Mode::Puzzle),
            boards: vec![board],
            ..Self::blank("Practice")
        }
    }

    /// One board as it stands in a game, with the pieces that are left, or in an endless game those in sight.
    pub fn at_position(&self, board: usize, state: &State) -> Self {
        let ahead = if self.mode() == Mode::Puzzle { MAX_QUEUE } else { 1 + state.settings().previews };
        let queue: Vec<Step> = (state.next..).take(ahead).map_while(|number| state.step(number)).collect();
        let uses = state.content().actions.iter();
        let board = Board {
            cells: Rows(state.grid.to_rows()),
            queue,
            held: state.hand().held,
            actions: uses.filter_map(|kind| Some((kind.name, state.uses_left(kind)?))).collect(),
            solution: String::new(),
            ..self.boards[board].clone()
        };
        let legend = state.content().legend(board.mod_cells().into_iter());
        let goals = if self.mode() == Mode::Puzzle {
            self.goals.clone()
        } else {
            vec![state.family().facts().starter.0.clone()]
        };
        Self {
            boards: vec![board],
            legend,
            goals,
            mode: None,
            contest: MatchSettings::default(),
            practice: None,
            ..self.clone()
        }
    }
}
