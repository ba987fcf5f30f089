//! What one call of a hook did. It can be done again without Lua, wherever the hook would read the same.

use std::collections::BTreeMap;

use crate::rules::{
    BoardEdit, Cell, Fall, Grid, Group, ModContent, Order, Pos, RuleAnswer, RuleQuery, Slide, State, Status,
    Step,
};

/// All that one call of a hook did to the game.
#[derive(Debug, Default)]
pub struct Effect {
    /// The score that it left, if it may differ from what was offered.
    pub points: Option<i64>,
    pub answer: Answer,
    pub writes: Vec<Write>,
    /// How it ended the game.
    pub ending: Option<Status>,
    pub tops_out: bool,
    pub orders: Vec<Order>,
}

/// A rule hook's answer to its query, or a goal's verdict.
#[derive(Debug, Default, PartialEq)]
pub enum Answer {
    #[default]
    Unchanged,
    /// The piece to deal.
    Step(Step),
    /// The groups to erase.
    Groups(Vec<Found>),
    /// The board has settled, or the goal is met.
    Yes,
    /// The action is illegal.
    No,
    /// The garbage to send.
    Amount(u32),
    Worth(i64),
    /// Where garbage is to land.
    Garbage(Vec<Fall>),
}

/// A group as a mod gave it.
#[derive(Debug, PartialEq)]
pub struct Found {
    pub color: Option<Cell>,
    pub cells: Vec<Pos>,
}

/// One change that a hook makes to the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Write {
    Set(Pos, Cell),
    /// The cell that is there takes another form.
    Amend(Pos, Cell),
    Move(Pos, Pos),
    Swap(Pos, Pos),
    /// Every cell goes up a row, and those of the last row are lost.
    Raise,
    /// Each column closes up, with its top just under this row, or on the floor if it is too tall for that.
    Float(usize),
    /// Each clump of cells of one name falls as one.
    DropClumps,
}

/// For each square that has been touched, where its present cell stood before. `None` if that cell is new.
type Origins = BTreeMap<Pos, Option<Pos>>;

impl Effect {
    /// Gives a rule hook's answer to `query`. The payment is left to the caller.
    pub fn apply(&self, state: &State, query: &mut RuleQuery<'_>) -> RuleAnswer {
        match (&self.answer, query) {
            (Answer::Step(answer), RuleQuery::NextPiece { step, .. }) => **step = answer.clone(),
            (Answer::Groups(found), RuleQuery::FindErase { groups, .. }) => {
                **groups = found.iter().map(|found| found.to_group(state)).collect();
            }
            (Answer::Yes, RuleQuery::Settle { is_done, .. }) => **is_done = true,
            (Answer::Worth(answer), RuleQuery::Worth { points }) => {
                **points = Some(points.unwrap_or(0).saturating_add(*answer));
            }
            (Answer::No, RuleQuery::Act { is_legal, .. }) => **is_legal = false,
            (Answer::Amount(answer), RuleQuery::Attack { amount, .. }) => **amount = *answer,
            (Answer::Garbage(answer), RuleQuery::PlaceGarbage { cells }) => cells.clone_from(answer),
            _ => {}
        }
        let edit = if self.writes.is_empty() { BoardEdit::default() } else { self.edit(state) };
        RuleAnswer {
            edit,
            ending: self.ending,
            tops_out: self.tops_out,
            orders: self.orders.clone(),
            ..RuleAnswer::default()
        }
    }

    /// The net effect of the writes. A square that ends as it began has not changed.
    fn edit(&self, state: &State) -> BoardEdit {
        let before = &state.grid;
        let content = state.content();
        let mut grid = before.clone();
        let mut origins = Origins::new();
        for write in &self.writes {
            write.apply_tracing(&mut grid, content, &mut origins);
        }
        for (pos, cell) in grid.cells_with_loose_bonds(content) {
            Write::Amend(pos, cell).apply_tracing(&mut grid, content, &mut origins);
        }
        if grid == *before {
            return BoardEdit::default();
        }
        let filled = origins.iter().filter(|(pos, _)| !grid[**pos].is_empty());
        let mut slides: Vec<Slide> = filled.map(|(&to, &from)| Slide { cell: grid[to], from, to }).collect();
        let mut kept: Vec<Pos> = slides.iter().filter_map(|slide| slide.from).collect();
        kept.sort_unstable();
        slides.retain(|slide| slide.from != Some(slide.to) || slide.cell != before[slide.to]);
        let is_gone = |pos: &Pos| !before[*pos].is_empty() && kept.binary_search(pos).is_err();
        BoardEdit { gone: origins.into_keys().filter(is_gone).collect(), slides }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let in_group = |found: &Found| size_of::<Found>() + 16 + size_of_val(&*found.cells);
        let answer = match &self.answer {
            Answer::Groups(all) => all.iter().map(in_group).sum(),
            Answer::Garbage(cells) => size_of_val(&**cells),
            _ => 0,
        };
        size_of::<Self>() + size_of::<Write>() * self.writes.capacity() + answer + 200 * self.orders.len()
    }
}

impl Found {
    /// If the mod gave it no color, it has the one that all of its cells join, if there is one.
    fn to_group(&self, state: &State) -> Group {
        let shared = || {
            let filled = self.cells.iter().map(|&pos| state.grid[pos]).filter(|cell| !cell.is_empty());
            let colors = filled.map(|cell| state.content().joins(cell));
            colors.reduce(|a, b| a.filter(|_| a == b)).flatten().unwrap_or_default()
        };
        Group::new(self.color.unwrap_or_else(shared), self.cells.clone())
    }
}

impl Write {
    /// Whether it may bring a cell from one square to another.
    pub fn moves_cells(self) -> bool {
        !matches!(self, Self::Set(..) | Self::Amend(..))
    }

    /// Makes the change, and updates `origins`.
    fn apply_tracing(self, grid: &mut Grid, content: &ModContent, origins: &mut Origins) {
        if let Self::Swap(one, other) = self {
            let [first, second] = [one, other].map(|pos| origins.get(&pos).copied().unwrap_or(Some(pos)));
            origins.extend([(one, second), (other, first)]);
            return self.apply(grid, content, |_, _| ());
        }
        self.apply(grid, content, |from, to| {
            let origin = from.and_then(|from| origins.insert(from, None).unwrap_or(Some(from)));
            origins.insert(to, origin);
        });
    }

    /// Makes the change. For each square that gets another cell, it calls `changed` with the square that the
    /// cell has come from, if any, and with that square.
    pub fn apply(self, grid: &mut Grid, content: &ModContent, mut changed: impl FnMut(Option<Pos>, Pos)) {
        let mut put = |grid: &mut Grid, from: Option<Pos>, to: Pos, cell: Cell| {
            if let Some(from) = from {
                grid[from] = Cell::EMPTY;
            }
            grid[to] = cell;
            changed(from, to);
        };
        match self {
            Self::Set(pos, cell) if grid[pos] != cell => put(grid, None, pos, cell),
            Self::Move(from, to) if !grid[from].is_empty() => put(grid, Some(from), to, grid[from]),
            Self::Amend(pos, cell) => put(grid, Some(pos), pos, cell),
            Self::Set(..) | Self::Move(..) => {}
            Self::Float(surface) => {
                for (from, to) in floating_moves(grid, surface) {
                    put(grid, Some(from), to, grid[from]);
                }
            }
            Self::DropClumps => {
                for fall in grid.clump_falls(content) {
                    put(grid, Some(fall.start()), fall.to, fall.cell);
                }
            }
            Self::Swap(one, other) => {
                let [first, second] = [grid[one], grid[other]];
                put(grid, None, one, second);
                put(grid, None, other, first);
            }
            Self::Raise => {
                for (pos, cell) in grid.filled().collect::<Vec<_>>().into_iter().rev() {
                    if pos.y + 1 < grid.rows() {
                        put(grid, Some(pos), Pos::new(pos.x, pos.y + 1), cell);
                    } else {
                        put(grid, None, pos, Cell::EMPTY);
                    }
                }
            }
        }
    }
}

/// From where and to where cells move for [`Write::Float`], in an order in which each finds its square free.
fn floating_moves(grid: &Grid, surface: usize) -> Vec<(Pos, Pos)> {
    let mut moves = Vec::new();
    for x in 0..grid.width() {
        let cells = (0..grid.rows()).map(|y| Pos::new(x, y)).filter(|&pos| !grid[pos].is_empty());
        let lowest = surface.saturating_sub(cells.clone().count());
        let all: Vec<_> = cells.zip(lowest..).map(|(from, y)| (from, Pos::new(x, y))).collect();
        moves.extend(all.iter().filter(|(from, to)| to < from));
        moves.extend(all.iter().rev().filter(|(from, to)| to > from));
    }
    moves
}
