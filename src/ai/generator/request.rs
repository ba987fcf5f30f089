//! What the generator is asked for, and what it can tell at once is impossible.

use std::sync::Arc;

use crate::mods::game::{Failure, Game, GameConfig};
use crate::rules::level::{Board, Level, Rows};
use crate::rules::parts::PieceKind;
use crate::rules::{Cell, Filter, Goal, GoalKind, ModContent, Settings};
use crate::text::words::counted;

pub const MAX_PIECES: usize = 10;

#[derive(Clone)]
pub struct Request {
    /// The level that gives the rules, goals and mods. Its board is empty.
    pub config: GameConfig,
    /// Of the game's board, under its mods.
    pub settings: Settings,
    pub content: Arc<ModContent>,
    /// Whether any of the mods does.
    pub changes_rules: bool,
    /// Leaves out the mods' cells and pieces.
    pub is_plain: bool,
    pub pieces: usize,
    /// The most colors to use.
    pub colors: usize,
    /// Garbage cells on the board. `None` leaves it to chance.
    pub garbage: Option<usize>,
    /// Of the tallest column. `None` leaves it to chance.
    pub height: Option<usize>,
    pub seed: String,
}

impl Request {
    /// For puzzles of two pieces under a game's rules, goals and mods. It loads the mods, to see what they declare.
    pub fn new(mut config: GameConfig) -> Result<Self, Failure> {
        let board = &mut Arc::make_mut(&mut config.level).boards[config.board];
        (board.cells, board.queue, board.held, board.solution) =
            (Rows::default(), Vec::new(), None, String::new());
        let record = Game::start(config.clone())?.record;
        // With an action to spare, a puzzle hardly ever has just one solution.
        Arc::make_mut(&mut config.level).boards[config.board].actions =
            record.state.content().actions.iter().map(|kind| (kind.name, 0)).collect();
        Ok(Self {
            config,
            settings: *record.state.settings(),
            content: record.state.setup.content.clone(),
            changes_rules: record.mods.iter().any(|info| info.changes_rules),
            is_plain: false,
            pieces: 2,
            colors: 4,
            garbage: None,
            height: None,
            seed: String::new(),
        })
    }

    /// The level whose one board is a generated one.
    pub fn level_of(&self, board: Board) -> Level {
        let mut level = Level { boards: vec![board], ..Level::clone(&self.config.level) };
        level.extend_legend(&self.content);
        level
    }

    /// Whether `colors` and `garbage` have an effect.
    pub fn has_blobs(&self) -> bool {
        self.settings.rules.facts().goals.contains(&GoalKind::Chain)
    }

    /// What to try when nothing comes of it.
    pub fn advice(&self) -> &'static str {
        if self.changes_rules {
            t!("these mods may not allow this goal; try another number, or fewer pieces")
        } else if self.has_blobs() {
            t!("a harder goal, fewer pieces or some garbage make one solution likelier")
        } else {
            t!("try another number in the goal, or fewer pieces")
        }
    }

    pub(super) fn mod_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.content.cells.iter().map(|(cell, _)| *cell).filter(|_| !self.is_plain)
    }

    pub(super) fn mod_pieces(&self) -> &[PieceKind] {
        if self.is_plain { &[] } else { &self.content.pieces }
    }

    /// The colors to use, first those that the goals name.
    pub(super) fn palette(&self) -> Vec<Cell> {
        let named = self.named_colors();
        let others = Cell::COLORS.into_iter().filter(|color| !named.contains(color));
        named.iter().copied().chain(others).take(self.colors).collect()
    }

    pub(super) fn goals(&self) -> &[Goal] {
        &self.config.level.goals
    }

    /// The colors that the goals name.
    fn named_colors(&self) -> Vec<Cell> {
        let is_named = |color: &Cell| self.goals().iter().any(|goal| goal.filter == Filter::Color(*color));
        Cell::COLORS.into_iter().filter(is_named).collect()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let Settings { width, height, .. } = self.settings;
        if self.garbage.is_some() && !self.has_blobs() {
            return Err(t!("`garbage` is for blobs; under these rules, give a `height`").into());
        }
        let limits = [
            ("pieces", self.pieces, 1, MAX_PIECES),
            ("colors", self.colors, self.named_colors().len().max(1), Cell::COLORS.len()),
            ("height", self.height.unwrap_or(height), 1, height),
            ("garbage", self.garbage.unwrap_or(0), 0, width * self.height.unwrap_or(height).min(height)),
        ];
        if let Some((name, value, least, most)) =
            limits.iter().find(|(_, value, least, most)| !(least..=most).contains(&value))
        {
            return Err(t!(
                "`%{name}` is %{value}, but must be from %{least} to %{most}",
                name,
                value,
                least,
                most
            ));
        }
        if self.goals().is_empty() {
            return Err(t!("a puzzle needs a goal").into());
        }
        self.goals().iter().try_for_each(|goal| {
            self.check_goal(goal).map_err(|cause| format!("\"{}\" {cause}", self.content.words_for(goal)))
        })
    }

    fn check_goal(&self, goal: &Goal) -> Result<(), String> {
        let width = self.settings.width;
        // A mod may pop any number.
        let erase_count = if self.changes_rules { 1 } else { self.settings.erase_count };
        let number = goal.count.number.clamp(0, 100_000) as usize;
        let of_garbage = goal.filter == Filter::Garbage;
        let cells = match goal.kind {
            GoalKind::Modded => return Ok(()),
            _ if !goal.suits(self.settings.rules) => return Err(t!("is a goal of other rules").into()),
            GoalKind::Clear if of_garbage && self.garbage == Some(0) => {
                return Err(t!("needs some garbage").into());
            }
            GoalKind::Clear => return Ok(()),
            GoalKind::TSpin | GoalKind::Combo if number == 0 => return Ok(()),
            _ if number == 0 => return Err(t!("needs a number of 1 or more").into()),
            GoalKind::Score => return Ok(()),
            _ if !self.has_blobs() => return self.check_lines(goal.kind, number),
            GoalKind::GroupSize | GoalKind::GroupsAtOnce if of_garbage => {
                return Err(t!("cannot be met: garbage forms no groups").into());
            }
            GoalKind::ColorsAtOnce | GoalKind::TotalColors if number > self.colors => {
                return Err(t!("cannot be met with %{count}", count = counted(self.colors, "color")));
            }
            GoalKind::Chain if number > 1 && self.colors == 1 && self.garbage == Some(0) => {
                return Err(t!("cannot be met with one color and no garbage").into());
            }
            GoalKind::Chain | GoalKind::ColorsAtOnce | GoalKind::GroupsAtOnce | GoalKind::TotalColors => {
                number * erase_count
            }
            _ if of_garbage && self.garbage.is_some_and(|garbage| garbage < number) => {
                return Err(t!("needs more garbage").into());
            }
            _ if !of_garbage && goal.count.exact && number < erase_count => {
                return Err(t!("cannot be met: a group pops at %{erase_count}", erase_count));
            }
            _ => number,
        };
        let counts_garbage = matches!(goal.kind, GoalKind::CountAtOnce | GoalKind::TotalCount)
            && goal.filter.passes(Cell::GARBAGE);
        let garbage = if counts_garbage { 0 } else { self.garbage.unwrap_or(0) };
        let room = width * self.height.unwrap_or(self.settings.height) + 2 * self.pieces - garbage;
        if cells > room {
            return Err(t!(
                "takes %{cells} cells, but the board and the pieces have room for %{room}",
                cells,
                room
            ));
        }
        Ok(())
    }

    /// Of a goal about rows.
    fn check_lines(&self, kind: GoalKind, number: usize) -> Result<(), String> {
        let most = match kind {
            _ if self.changes_rules => self.settings.height + self.pieces,
            GoalKind::TSpin => 3,
            GoalKind::LinesAtOnce => 4,
            GoalKind::Combo => self.pieces - 1,
            _ => 4 * self.pieces,
        };
        if number > most {
            return Err(t!(
                "cannot be met: the most is %{most} with %{pieces}",
                most,
                pieces = counted(self.pieces, "piece")
            ));
        }
        Ok(())
    }
}
