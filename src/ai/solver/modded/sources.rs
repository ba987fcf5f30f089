//! Answers what hooks read from bitboards, in the same words as `script::reads` does from a [`State`].
//!
//! [`State`]: crate::rules::State

use std::cell::Cell as Flag;

use super::landings::Landing;
use super::planes::{Planes, Squares, beside, pos_of, rows_of, square};
use super::puzzle::Puzzle;
use super::spot::{Group, colors_in};
use crate::mods::lua::reads::{
    Field, Read, Source, broken_word, cell_word, landed_word, push_dealt, push_of_turn, push_step, run_word,
};
use crate::rules::{Cell, Step, Summary};

/// How many bits apart the squares of a run are, in the order of its directions.
const RUN_STEPS: [u32; 4] = [16, 1, 17, 15];

/// What a hook is called about.
#[derive(Clone, Copy)]
pub enum About<'a> {
    Landed(Landing<'a>, &'a Step),
    Found { groups: &'a [Group], chain: usize },
    Group { group: &'a Group, chain: usize },
    Link { groups: &'a [Group], chain: usize },
    AllClear { chain: usize },
    Settling { chain: usize },
    Dealt { number: usize, step: &'a Step },
    Turn(Summary),
    End { won: bool },
}

pub struct Call<'a> {
    pub puzzle: &'a Puzzle,
    pub board: &'a Planes,
    pub score: i64,
    /// The number of the step after the one that is being played.
    pub next: usize,
    pub about: About<'a>,
    pub offered: i64,
    /// Set when an answer depends on where the piece has landed.
    pub has_looked: &'a Flag<bool>,
}

fn push_squares(squares: Squares, words: &mut Vec<u64>) {
    words.extend([squares as u64, (squares >> 64) as u64]);
}

impl Source for Call<'_> {
    #[inline]
    fn answer(&self, read: Read, words: &mut Vec<u64>) {
        match read {
            Read::Given => self.given(words),
            Read::Field(Field::Score) => words.push(self.offered as u64),
            Read::Field(field) => self.field(field, words),
            Read::Total => words.push(self.score as u64),
            Read::Turn => words.push(self.puzzle.steps_at(self.next) as u64),
            Read::Time => words.push(self.puzzle.root.frame.into()),
            _ => {
                self.has_looked.set(true);
                self.look(read, words);
            }
        }
    }
}

impl Call<'_> {
    fn look(&self, read: Read, words: &mut Vec<u64>) {
        let palette = &self.puzzle.palette;
        let is_by_name = matches!(read, Read::Kind(_) | Read::Count(_) | Read::Runs(_));
        let board = &if is_by_name { palette.bare(*self.board) } else { *self.board };
        let of_kind =
            |cell: Cell| palette.code(cell).filter(|&code| code > 0).map_or(0, |code| board.cells(code));
        match read {
            Read::Square(pos) => words.push(cell_word(palette.cell(board.code_in(square(pos))))),
            Read::Kind(cell) => push_squares(of_kind(cell), words),
            Read::Count(cell) => words.push(cell.map_or(board.filled(), of_kind).count_ones().into()),
            Read::Top => words.push((u16::BITS - rows_of(board.filled()).leading_zeros()).into()),
            Read::Runs(rule) => {
                for (direction, &apart) in RUN_STEPS[..rule.directions().len()].iter().enumerate() {
                    let squares = board.runs(self.puzzle.visible, apart, rule.least);
                    self.by_kind(board, squares, |cell| run_word(direction, cell), words);
                }
            }
            Read::Board => self.by_kind(board, board.filled(), cell_word, words),
            Read::Given | Read::Field(_) | Read::Total | Read::Turn | Read::Time => {}
        }
    }

    fn by_kind(
        &self,
        board: &Planes,
        mut squares: Squares,
        label: impl Fn(Cell) -> u64,
        words: &mut Vec<u64>,
    ) {
        for &(cell, code) in &self.puzzle.palette.kinds {
            if squares == 0 {
                return;
            }
            let found = squares & board.cells(code);
            if found != 0 {
                words.push(label(cell));
                push_squares(found, words);
                squares ^= found;
            }
        }
    }

    fn broken(&self, groups: &[Group], words: &mut Vec<u64>) {
        let popped = groups.iter().fold(0, |all, group| all | group.squares);
        let (hit, hit_twice) = beside(popped);
        for breaking in &self.puzzle.palette.breaking {
            let (cell, [one, more]) = (self.puzzle.palette.cell(breaking.code), breaking.into);
            let cells = self.board.cells(breaking.code) & hit & self.puzzle.visible & !popped;
            let once = if one == more { 0 } else { cells & !hit_twice };
            for (into, squares) in [(more, cells & !once), (one, once)].into_iter().filter(|it| it.1 != 0) {
                words.push(broken_word(cell, into));
                push_squares(squares, words);
            }
        }
    }

    fn given(&self, words: &mut Vec<u64>) {
        match self.about {
            About::Dealt { number, step } => {
                push_dealt(number, step, self.puzzle.root.setup.queue.len(), words)
            }
            About::Found { groups, chain } => {
                for group in groups {
                    words.extend([chain as u64, cell_word(group.color)]);
                    push_squares(group.squares, words);
                }
            }
            About::Settling { chain } => words.push(chain as u64),
            _ => {}
        }
    }

    fn field(&self, field: Field, words: &mut Vec<u64>) {
        use About::{AllClear, End, Landed, Link, Turn};
        match (self.about, field) {
            (_, Field::Mode) => words.push(self.puzzle.root.setup.mode as u64),
            (Landed(landing, _), Field::Cells) => {
                self.has_looked.set(true);
                let word = |&(bit, code): &(u8, u8)| landed_word(pos_of(bit), self.puzzle.palette.cell(code));
                words.extend(landing.cells.iter().map(word));
            }
            (Landed(_, step), Field::Piece) if step.is_piece() => push_step(step, words),
            (About::Group { chain, .. } | Link { chain, .. } | AllClear { chain }, Field::Chain) => {
                words.push(chain as u64);
            }
            (About::Group { group, .. }, Field::Color) => words.push(cell_word(group.color)),
            (About::Group { group, .. }, Field::Size) => words.push(group.size() as u64),
            (About::Group { group, .. }, Field::Cells) => push_squares(group.squares, words),
            (Link { groups, .. }, Field::Erased) => {
                words.push(groups.iter().map(Group::size).sum::<usize>() as u64)
            }
            (Link { groups, .. }, Field::Colors) => words.push(colors_in(groups) as u64),
            (Link { groups, .. }, Field::Broken) => self.broken(groups, words),
            (Link { groups, chain }, Field::Groups) => {
                for group in groups {
                    words.extend([chain as u64, cell_word(group.color), group.points as u64]);
                    push_squares(group.squares, words);
                }
            }
            (Turn(turn), _) => push_of_turn(turn, field, words),
            (End { won }, Field::Won) => words.push(won.into()),
            (End { .. }, Field::PiecesLeft) => {
                let left = self.puzzle.root.setup.queue.iter().skip(self.next);
                words.push(left.filter(|step| step.is_piece()).count() as u64);
            }
            _ => {}
        }
    }
}
