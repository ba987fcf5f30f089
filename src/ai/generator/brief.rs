//! A request together with what its mods declare, and the requests that can be refused at once.

use std::sync::Arc;

use super::effect::Effect;
use super::{MAX_PIECES, Request};
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, Stepper};
use crate::rules::level::{Board, Level, Rows};
use crate::rules::parts::PieceKind;
use crate::rules::{ActionName, ActionUses, Cell, Filter, Goal, GoalKind, MAX_USES, ModContent, Settings};
use crate::text::words::{counted, suggestion};

/// A goal's number above this is refused in the same way, and cannot overflow a count of cells.
const MAX_GOAL_NUMBER: i64 = 100_000;

/// All that the generator works from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Brief {
    /// The request, with its board emptied.
    pub request: Request,
    /// The settings of the request's board, under its mods.
    pub settings: Settings,
    pub content: Arc<ModContent>,
    /// Whether any of the mods changes the rules.
    pub changes_rules: bool,
    /// What the request's actions do, at each of their targets.
    pub(super) effects: Vec<Effect>,
}

impl Brief {
    /// Loads the request's mods, to see what they declare. It needs a thread that may run mods.
    pub(super) fn load(mut request: Request, watchdog: &Arc<Watchdog>) -> Result<Self, Failure> {
        let config = &mut request.config;
        let board = &mut Arc::make_mut(&mut config.level).boards[config.board];
        board.cells = Rows::default();
        board.queue.clear();
        board.held = None;
        board.solution.clear();
        let (_, record) = Engine::start(config, &[], watchdog)?;
        let content = record.state.content();
        if !request.is_plain {
            request.replace_pieces(content);
        }
        // With an action to spare, a puzzle hardly ever has just one solution.
        let mut uses: ActionUses = content.actions.iter().map(|action| (action.name, 0)).collect();
        let asked_for: Vec<ActionName> =
            uses.keys().copied().filter(|name| request.actions.contains_key(name)).collect();
        if request.pieces == 0 {
            uses.extend(asked_for.iter().map(|name| (*name, request.actions[name].min(MAX_USES))));
        }
        let config = &mut request.config;
        Arc::make_mut(&mut config.level).boards[config.board].actions = uses;

        let mut effects = Vec::new();
        for action in asked_for {
            let (mut stepper, start) = Stepper::start(config, &[], watchdog)?;
            effects.extend(Effect::of_each_target(&mut stepper, &start, action)?);
        }
        Ok(Self {
            effects,
            request,
            settings: *record.state.settings(),
            content: record.state.setup.content.clone(),
            changes_rules: record.mods.iter().any(|info| info.changes_rules),
        })
    }

    /// The request's level, with a generated board as its only one.
    pub fn level_of(&self, board: Board) -> Level {
        let mut level = Level { boards: vec![board], ..Level::clone(&self.request.config.level) };
        level.extend_legend(&self.content);
        level
    }

    /// What the user might try when no puzzle comes.
    pub fn advice(&self) -> &'static str {
        if self.changes_rules {
            t!("these mods may not allow this goal; try another number, or fewer pieces")
        } else if self.has_blobs() {
            t!("a harder goal, fewer pieces or some garbage make one solution likelier")
        } else {
            t!("try another number in the goal, or fewer pieces")
        }
    }

    /// Whether the rules are those for blobs, and not those for tetrominoes.
    pub(super) fn has_blobs(&self) -> bool {
        self.settings.rules.facts().goals.contains(&GoalKind::Chain)
    }

    /// The mods' cells that a puzzle may have.
    pub(super) fn mod_cells(&self) -> Vec<Cell> {
        if self.request.is_plain {
            Vec::new()
        } else {
            self.content.cells.iter().map(|(cell, _)| *cell).collect()
        }
    }

    /// The mods' pieces that a puzzle may have.
    pub(super) fn mod_pieces(&self) -> &[PieceKind] {
        if self.request.is_plain { &[] } else { &self.content.pieces }
    }

    /// The request's actions, each as often as it is played.
    pub(super) fn actions(&self) -> Vec<ActionName> {
        let each_use = |(&name, &uses): (&ActionName, &u16)| std::iter::repeat_n(name, uses.into());
        self.request.actions.iter().flat_map(each_use).collect()
    }

    /// The colors to use, starting with those that the goals name.
    pub(super) fn palette(&self) -> Vec<Cell> {
        let named = self.named_colors();
        let others = Cell::COLORS.into_iter().filter(|color| !named.contains(color));
        named.iter().copied().chain(others).take(self.request.colors).collect()
    }

    pub(super) fn goals(&self) -> &[Goal] {
        &self.request.config.level.goals
    }

    /// The first goal of this kind.
    pub(super) fn goal(&self, kind: GoalKind) -> Option<&Goal> {
        self.goals().iter().find(|goal| goal.kind == kind)
    }

    /// The colors that the goals name.
    fn named_colors(&self) -> Vec<Cell> {
        let is_named = |color: &Cell| self.goals().iter().any(|goal| goal.filter == Filter::Color(*color));
        Cell::COLORS.into_iter().filter(is_named).collect()
    }

    /// Fails with the reason if it is plain that no puzzle can meet the request.
    pub(super) fn check(&self) -> Result<(), String> {
        let Request { pieces, colors, garbage, height, .. } = self.request;
        if garbage.is_some() && !self.has_blobs() {
            return Err(t!("`garbage` is for blobs; under these rules, give a `height`").into());
        }
        let height = height.unwrap_or(self.settings.height);
        if self.content.is_run {
            return Err(t!("these mods make a run, which has no end to solve for").into());
        }
        self.check_actions()?;
        let needs_a_piece = self.request.actions.is_empty() || !self.has_blobs();
        check_range("pieces", pieces, needs_a_piece.into(), MAX_PIECES)?;
        check_range("colors", colors, self.named_colors().len().max(1), Cell::COLORS.len())?;
        check_range("height", height, 1, self.settings.height)?;
        check_range("garbage", garbage.unwrap_or(0), 0, self.settings.width * height)?;
        if self.goals().is_empty() {
            return Err(t!("a puzzle needs a goal").into());
        }
        for goal in self.goals() {
            self.check_goal(goal).map_err(|cause| format!("\"{}\" {cause}", self.content.words_for(goal)))?;
        }
        Ok(())
    }

    fn check_actions(&self) -> Result<(), String> {
        let known: Vec<&str> = self.content.actions.iter().map(|action| action.name.as_str()).collect();
        for (name, &uses) in &self.request.actions {
            let name = name.as_str();
            if known.is_empty() {
                return Err(t!("`%{name}` is no action: no mod that is on has any", name));
            }
            if !known.contains(&name) {
                return Err(t!("`%{name}` is no action: %{advice}", name, advice = suggestion(name, &known)));
            }
            check_range(name, uses.into(), 1, MAX_PIECES)?;
        }
        let steps = self.request.steps();
        if steps > MAX_PIECES && !self.request.actions.is_empty() {
            return Err(t!(
                "the pieces and actions are %{steps} steps, and the most is %{most}",
                steps,
                most = MAX_PIECES
            ));
        }
        Ok(())
    }

    fn check_goal(&self, goal: &Goal) -> Result<(), String> {
        let number = goal.count.number.clamp(0, MAX_GOAL_NUMBER) as usize;
        match goal.kind {
            GoalKind::Modded => Ok(()),
            _ if !goal.suits(self.settings.rules) => Err(t!("is a goal of other rules").into()),
            GoalKind::Clear if goal.filter == Filter::Garbage && self.request.garbage == Some(0) => {
                Err(t!("needs some garbage").into())
            }
            GoalKind::Clear => Ok(()),
            GoalKind::TSpin | GoalKind::Combo if number == 0 => Ok(()),
            _ if number == 0 => Err(t!("needs a number of 1 or more").into()),
            GoalKind::Score => Ok(()),
            _ if self.has_blobs() => self.check_room(goal, self.cells_needed(goal, number)?),
            _ => self.check_lines(goal.kind, number),
        }
    }

    /// The fewest cells that must pop to meet a goal about blobs. Fails if no number of cells would.
    fn cells_needed(&self, goal: &Goal, number: usize) -> Result<usize, String> {
        let Request { colors, garbage, .. } = self.request;
        // A mod may pop groups of any size.
        let erase_count = if self.changes_rules { 1 } else { self.settings.erase_count };
        let is_about_garbage = goal.filter == Filter::Garbage;
        match goal.kind {
            GoalKind::GroupSize | GoalKind::GroupsAtOnce if is_about_garbage => {
                Err(t!("cannot be met: garbage forms no groups").into())
            }
            GoalKind::ColorsAtOnce | GoalKind::TotalColors if number > colors => {
                Err(t!("cannot be met with %{count}", count = counted(colors, "color")))
            }
            GoalKind::Chain if number > 1 && colors == 1 && garbage == Some(0) => {
                Err(t!("cannot be met with one color and no garbage").into())
            }
            GoalKind::Chain | GoalKind::ColorsAtOnce | GoalKind::GroupsAtOnce | GoalKind::TotalColors => {
                Ok(number * erase_count)
            }
            _ if is_about_garbage && garbage.is_some_and(|garbage| garbage < number) => {
                Err(t!("needs more garbage").into())
            }
            _ if !is_about_garbage && goal.count.exact && number < erase_count => {
                Err(t!("cannot be met: a group pops at %{erase_count}", erase_count))
            }
            _ => Ok(number),
        }
    }

    /// Checks that the board and the pairs can hold the `cells` that a goal needs.
    fn check_room(&self, goal: &Goal, cells: usize) -> Result<(), String> {
        let Request { pieces, garbage, height, .. } = self.request;
        let counts_cells = matches!(goal.kind, GoalKind::CountAtOnce | GoalKind::TotalCount);
        let counts_garbage = counts_cells && goal.filter.passes(Cell::GARBAGE);
        let useless_cells = if counts_garbage { 0 } else { garbage.unwrap_or(0) };
        let room = self.settings.width * height.unwrap_or(self.settings.height) + 2 * pieces - useless_cells;
        if cells > room {
            return Err(t!(
                "takes %{cells} cells, but the board and the pieces have room for %{room}",
                cells,
                room
            ));
        }
        Ok(())
    }

    /// Checks that the pieces can clear enough for a goal about lines.
    fn check_lines(&self, kind: GoalKind, number: usize) -> Result<(), String> {
        let pieces = self.request.pieces;
        let most = match kind {
            _ if self.changes_rules => self.settings.height + pieces,
            GoalKind::TSpin => 3,
            GoalKind::LinesAtOnce => 4,
            GoalKind::Combo => pieces - 1,
            _ => 4 * pieces,
        };
        if number > most {
            return Err(t!(
                "cannot be met: the most is %{most} with %{pieces}",
                most,
                pieces = counted(pieces, "piece")
            ));
        }
        Ok(())
    }
}

fn check_range(name: &str, value: usize, least: usize, most: usize) -> Result<(), String> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(t!("`%{name}` is %{value}, but must be from %{least} to %{most}", name, value, least, most))
}
