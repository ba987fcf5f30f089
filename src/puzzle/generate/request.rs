//! What the generator is asked for, and what it can tell at once is impossible.

use crate::game::GameConfig;
use crate::rules::{Cell, Filter, Goal, GoalKind, RuleSet, Settings};
use crate::words::{Named, counted};

pub const MAX_PIECES: usize = 10;

pub fn can_generate(rules: RuleSet) -> bool {
    rules.facts().goals.contains(&GoalKind::Chain)
}

#[derive(Clone)]
pub struct Request {
    /// The level that gives the rules, goals and mods. Its cells and queue are ignored.
    pub config: GameConfig,
    /// Of the game's board, under its mods.
    pub settings: Settings,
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
    pub(super) fn goals(&self) -> &[Goal] {
        &self.config.level.goals
    }

    /// The colors that the goals name.
    pub(super) fn named_colors(&self) -> Vec<Cell> {
        let is_named = |color: &Cell| self.goals().iter().any(|goal| goal.filter == Filter::Color(*color));
        Cell::COLORS.into_iter().filter(is_named).collect()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let Settings { width, height, .. } = self.settings;
        if !can_generate(self.settings.rules) {
            return Err(t!(
                "the generator builds chains, which the `%{rules}` rules do not have",
                rules = self.settings.rules.name()
            ));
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
        self.goals()
            .iter()
            .try_for_each(|goal| self.check_goal(goal).map_err(|cause| format!("\"{goal}\" {cause}")))
    }

    fn check_goal(&self, goal: &Goal) -> Result<(), String> {
        let Settings { width, erase_count, .. } = self.settings;
        let number = goal.count.number.clamp(0, 100_000) as usize;
        let of_garbage = goal.filter == Filter::Garbage;
        let cells = match goal.kind {
            GoalKind::Modded => return Err(t!("is a mod's goal, which the generator cannot plan for").into()),
            _ if !goal.suits(self.settings.rules) => return Err(t!("is a goal of other rules").into()),
            GoalKind::Clear if of_garbage && self.garbage == Some(0) => {
                return Err(t!("needs some garbage").into());
            }
            GoalKind::Clear => return Ok(()),
            _ if number == 0 => return Err(t!("needs a number of 1 or more").into()),
            GoalKind::Score => return Ok(()),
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
}
