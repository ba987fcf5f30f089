//! All that is fixed during a search on bitboards, and the changes to a board that depend on it.

use std::sync::Arc;

use super::palette::Palette;
use super::planes::{COLUMNS, Planes, ROWS, Squares, rectangle, square};
use crate::ai::bitboard::squares::Squares as _;
use crate::mods::lua::Write;
use crate::rules::{Cell, Filter, Goal, Hook, Measure, ModContent, Mode, RuleSet, State, Status};
use crate::text::words::Named;

pub struct Puzzle {
    pub palette: Palette,
    /// Every square, hidden ones included.
    pub squares: Squares,
    pub visible: Squares,
    pub erase_count: usize,
    /// Whether a goal counts the cells that have been removed.
    pub counts_removed: bool,
    /// Whether a pair of one color has to be tried both ways round.
    pub mods_hear_locks: bool,
    /// The filters of the goals that measure one link, each once.
    pub link_filters: Vec<Filter>,
    /// The goals that mods test.
    pub mod_goals: Vec<Goal>,
    content: Arc<ModContent>,
    /// What each goal of clearing wants cleared, and how many such cells it lets stay.
    to_clear: Vec<(Filter, usize)>,
}

impl Puzzle {
    /// `None` if the game does not fit on bitboards.
    pub fn new(root: &State, listens_to: impl Fn(Hook) -> bool) -> Option<Self> {
        let settings = root.settings();
        let fits = matches!(settings.rules, RuleSet::Classic | RuleSet::Tsu)
            && root.setup.mode == Mode::Puzzle
            && root.status == Status::Playing
            && settings.width <= COLUMNS
            && settings.rows() <= ROWS
            && !settings.hold;
        if !fits {
            return None;
        }
        let goals_of_clearing =
            root.setup.goals.iter().filter(|goal| goal.kind.measure() == Measure::CellsLeft);
        let measures_a_link = |filter: &Filter| {
            root.setup
                .goals
                .iter()
                .any(|goal| goal.kind.measure() == Measure::OneLink && goal.filter == *filter)
        };
        Some(Self {
            link_filters: Filter::all().filter(measures_a_link).collect(),
            palette: Palette::new(root),
            squares: rectangle(settings.width, settings.rows()),
            visible: rectangle(settings.width, settings.height),
            erase_count: settings.erase_count,
            counts_removed: root.setup.measures(Measure::CellsRemoved),
            mods_hear_locks: listens_to(Hook::Lock),
            mod_goals: root.setup.goals.iter().filter(|goal| goal.modded.is_some()).cloned().collect(),
            content: root.setup.content.clone(),
            to_clear: goals_of_clearing.map(|goal| (goal.filter, goal.may_leave())).collect(),
        })
    }

    /// Whether `board` meets a goal of clearing. It then matters where a piece lands, even if nothing pops.
    #[inline]
    pub fn is_cleared_already(&self, board: &Planes) -> bool {
        let left = |filter| self.palette.passing(board, filter).count_ones() as usize;
        self.to_clear.iter().any(|&(filter, may_leave)| left(filter) <= may_leave)
    }

    /// `before` without the `popped` cells, and with those beside them broken. `None` if a cell then has no
    /// code.
    #[inline]
    pub fn after_popping(&self, before: Planes, popped: Squares) -> Option<Planes> {
        let hit = popped.neighbors() & self.visible & !popped;
        let mut board = before;
        board.clear(popped);
        for breaking in &self.palette.breaking {
            let broken = before.cells(breaking.code) & hit;
            if broken != 0 {
                let hit_twice = popped.neighbors_of_two();
                let [after_one_hit, after_more] = breaking.becomes_codes;
                board.put(broken & !hit_twice, after_one_hit?);
                board.put(broken & hit_twice, after_more?);
            }
        }
        self.palette.cut_loose_bonds(&mut board, &self.content)?;
        Some(board)
    }

    /// `board` after all the changes of one hook. `None` if a cell then has no code.
    pub fn after_hook(&self, mut board: Planes, writes: &[Write]) -> Option<Planes> {
        self.write(&mut board, writes)?;
        self.palette.cut_loose_bonds(&mut board, &self.content)?;
        Some(board)
    }

    /// Makes changes as the hook that makes them sees them, with no bond cut. `None` if a cell has no code.
    pub fn write(&self, board: &mut Planes, writes: &[Write]) -> Option<()> {
        // A hook that turns the board over mostly moves and empties squares that are empty.
        let mut filled = board.filled();
        for write in writes {
            match *write {
                Write::Set(pos, Cell::EMPTY) | Write::Move(pos, _) if filled & square(pos) == 0 => continue,
                Write::Set(pos, cell) | Write::Amend(pos, cell) => {
                    board.put(square(pos), self.palette.code(cell)?);
                }
                Write::Move(from, to) => {
                    let code = board.code_in(square(from));
                    board.clear(square(from));
                    board.put(square(to), code);
                }
                Write::Swap(one, other) if filled & (square(one) | square(other)) == 0 => continue,
                Write::Swap(one, other) => board.swap(square(one) | square(other)),
                Write::Raise => board.raise(self.squares),
                Write::Float(surface) => board.float(surface),
                Write::DropClumps => self.palette.drop_clumps(board),
            }
            filled = board.filled();
        }
        Some(())
    }
}
