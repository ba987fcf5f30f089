//! What a mod's action does to a board, as far as one trial shows, and a guess at how to take it back.
//!
//! The guess only steers a sketch. Its line is then played under the mods.

use std::sync::Arc;

use super::draft::push_in;
use crate::mods::game::{Failure, Position, Stepper};
use crate::rules::{
    ActionName, BoardEdit, Cell, Event, Grid, Move, Pos, RuleSet, Setup, State, Status, Step,
};

/// One action at one target, with the change that it has made in its trial.
#[derive(Clone, Serialize, Deserialize)]
pub struct Effect {
    pub action: ActionName,
    pub played: Move,
    /// It is empty if the trial has shown nothing.
    edit: BoardEdit,
}

impl Effect {
    /// Tries an action at each of its targets: on a full board, and if that shows nothing, on an empty one.
    pub fn of_each_target(
        stepper: &mut Stepper,
        start: &Position,
        action: ActionName,
    ) -> Result<Vec<Self>, Failure> {
        let setup = Setup { queue: vec![Step::Action(action)], ..Setup::clone(&start.state.setup) };
        let (opened, _) = stepper.open(Arc::new(setup))?;
        let settings = opened.state.settings();
        let empty = Grid::new(settings.width, settings.rows());
        let boards = [checkered(&opened.state), empty]
            .map(|grid| opened.with_state(State { grid, status: Status::Playing, ..opened.state.clone() }));

        let is_the_action =
            |played: &Move| matches!(*played, Move::Act { action: name, .. } if name == action);
        let mut effects = Vec::new();
        for played in boards[0].state.action_moves().into_iter().filter(is_the_action) {
            let mut edit = first_edit(stepper, &boards[0], played)?;
            if edit.is_empty() {
                edit = first_edit(stepper, &boards[1], played)?;
            }
            effects.push(Self { action, played, edit });
        }
        Ok(effects)
    }

    /// Whether its trial has shown what it does.
    pub fn is_known(&self) -> bool {
        !self.edit.is_empty()
    }

    /// Whether it is aimed at no square, or at one that is not high above the cells of `grid`.
    pub fn is_near(&self, grid: &Grid) -> bool {
        let Move::Act { target, .. } = self.played else { return false };
        target.row().is_none_or(|y| y <= grid.stack_height())
    }

    /// Whether the action may bring a cell to this square, or let one fall there.
    pub fn may_fill(&self, square: Pos) -> bool {
        let BoardEdit { gone, slides } = &self.edit;
        let is_in_its_column = gone.iter().any(|pos| pos.x == square.x);
        !self.is_known() || is_in_its_column || slides.iter().any(|slide| slide.to == square)
    }

    /// Takes the action back. What it has removed or replaced comes back as `filler`. Nothing falls yet.
    pub fn undo(&self, grid: &mut Grid, filler: Cell) -> Option<()> {
        let after = grid.clone();
        let BoardEdit { gone, slides } = &self.edit;
        for slide in slides {
            let was_replaced = gone.contains(&slide.to) && !after[slide.to].is_empty();
            grid[slide.to] = if was_replaced { filler } else { Cell::EMPTY };
        }
        for slide in slides {
            if let Some(from) = slide.from {
                grid[from] = after[slide.to];
            }
        }
        let removed = gone.iter().filter(|&&pos| slides.iter().all(|slide| slide.to != pos));
        for (index, &Pos { x, y }) in removed.enumerate() {
            // The trial's board was full. On a lower one, the action may well have taken the top of the column.
            let top = after.height(x);
            if y <= top || index == 0 {
                push_in(grid, Pos::new(x, y.min(top)), filler, 1)?;
            }
        }
        Some(())
    }

    /// Takes the action back, if it has moved just one cell, and that cell has fallen to the top of its new column.
    /// `choice` may be any number, and picks the cell.
    pub fn undo_drop(&self, grid: &mut Grid, choice: usize) -> Option<()> {
        let slide = self.edit.slides.get(choice.checked_rem(self.edit.slides.len())?)?;
        let top = Pos::new(slide.to.x, grid.height(slide.to.x).checked_sub(1)?);
        let from = slide
            .from
            .filter(|from| top.y <= slide.to.y && from.x != top.x && from.y <= grid.height(from.x))?;
        let cell = std::mem::take(&mut grid[top]);
        push_in(grid, from, cell, 1)
    }

    /// Whether it moves so few cells that [`Self::undo_drop`] may apply.
    pub fn is_small(&self) -> bool {
        self.edit.slides.len() <= 2
    }
}

/// A board whose visible squares are all filled, and on which no two neighbors are alike.
fn checkered(state: &State) -> Grid {
    let settings = state.settings();
    let cells = if settings.rules == RuleSet::Tetromino { &Cell::BLOCKS[1..6] } else { &Cell::COLORS };
    let mut grid = Grid::new(settings.width, settings.rows());
    for y in 0..settings.height {
        for x in 0..settings.width {
            grid[Pos::new(x, y)] = cells[(x + 2 * y) % cells.len()];
        }
    }
    grid
}

/// The change that an action makes before anything falls. It is empty if the mod declines the action.
fn first_edit(stepper: &mut Stepper, position: &Position, played: Move) -> Result<BoardEdit, Failure> {
    let events = match stepper.play(position, played) {
        Err(Failure::Move(_)) => Vec::new(),
        outcome => outcome?.1.events,
    };
    let edit = |event| if let Event::BoardEdit(edit) = event { Some(edit) } else { None };
    Ok(events.into_iter().find_map(edit).unwrap_or_default())
}
