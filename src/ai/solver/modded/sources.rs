//! Answers what hooks read from bitboards, in the same words as [`GridCall`] does from a grid.

use std::cell::Cell as Flag;

use super::packed_state::{PackedGroup, PackedLink, PackedState};
use super::planes::{Code, Planes, Squares, pos_of, rows_of, square};
use super::puzzle::Puzzle;
use super::quiet::Looked;
use crate::ai::bitboard::squares::Squares as _;
use crate::mods::lua::Write;
use crate::mods::lua::reads::{
    Field, GridCall, HIDDEN_CELL_WORD, Hidden, HookCall, Part, Read, Source, Subject, broken_word, cell_word,
    push_landed, push_step, run_word, seen_word,
};
use crate::rules::{Cell, LinkFacts, State, Step};

/// What a hook is called about.
#[derive(Clone, Copy)]
pub enum About<'a> {
    /// Something whose argument names no squares, so that [`GridCall`] can answer for it.
    NoSquares(&'a Subject<'a>),
    /// A piece has landed, or with no piece, garbage. Each cell has its bit and its code.
    Landed {
        cells: &'a [(u8, Code)],
        piece: Option<&'a Step>,
    },
    /// The groups that link number `chain` is about to erase.
    Found {
        groups: &'a [PackedGroup],
        chain: usize,
    },
    Group {
        group: &'a PackedGroup,
        chain: usize,
    },
    Link(&'a PackedLink<'a>),
}

/// One call of a hook in a turn on bitboards.
pub struct PackedCall<'a> {
    pub puzzle: &'a Puzzle,
    /// Its cells and its totals mean nothing, since `packed` has those.
    pub state: &'a State,
    pub packed: &'a PackedState,
    pub about: About<'a>,
    /// The score that the hook's argument starts with.
    pub offered: i64,
    /// What the mod gets stand-ins for.
    pub hidden: Hidden,
    /// The board, once the hook has changed it.
    pub written: Option<Planes>,
    /// It is raised to what each answer depends on.
    pub looked: &'a Flag<Looked>,
}

fn push_squares(squares: Squares, words: &mut Vec<u64>) {
    words.extend([squares as u64, (squares >> 64) as u64]);
}

impl Source for PackedCall<'_> {
    #[inline]
    fn answer(&self, read: Read, words: &mut Vec<u64>) {
        match (read, self.about) {
            (Read::Field(Field::Score), _) => words.push(self.offered as u64),
            (Read::Given | Read::Field(_), About::NoSquares(&subject)) => {
                let call = HookCall { state: self.state, subject, offered: self.offered };
                GridCall::new(call, self.hidden).answer(read, words);
            }
            (Read::Given, About::Found { groups, chain }) => {
                for group in groups {
                    words.extend([chain as u64, cell_word(group.color)]);
                    self.push_group_cells(group, words);
                }
            }
            (Read::Given, _) => {}
            (Read::Field(field), _) => self.push_field(field, words),
            (Read::Total, _) => words.push(self.packed.score as u64),
            (Read::Turn, _) => words.push(self.state.steps() as u64),
            (Read::Time, _) => words.push(self.state.frame.into()),
            _ => self.push_board_read(read, words),
        }
    }

    fn write(&mut self, writes: &[Write]) -> Option<()> {
        self.puzzle.write(self.written.get_or_insert(self.packed.board), writes)
    }
}

impl PackedCall<'_> {
    fn push_board_read(&self, read: Read, words: &mut Vec<u64>) {
        let is_of_the_outline = match read {
            Read::Top | Read::Count(None) => true,
            Read::Square(_) | Read::Board => self.hidden.has_every_name(),
            _ => false,
        };
        let looked = if is_of_the_outline { Looked::AtOutline } else { Looked::AtCells };
        looked.note_in(self.looked);
        let palette = &self.puzzle.palette;
        let mut board = self.written.as_ref().unwrap_or(&self.packed.board);
        let is_by_name = matches!(read, Read::Kind(_) | Read::Count(_) | Read::Runs(_));
        let without_forms;
        if is_by_name && palette.has_forms() {
            without_forms = palette.without_forms(*board);
            board = &without_forms;
        }
        let squares_of = |cell: Cell| match palette.code(cell) {
            Some(code @ 1..) => board.cells(code),
            _ => 0,
        };
        match read {
            Read::Square(pos) => words.push(seen_word(palette.cell(board.code_in(square(pos))), self.hidden)),
            Read::Kind(cell) => push_squares(squares_of(cell), words),
            Read::Count(Some(cell)) => words.push(squares_of(cell).count_ones().into()),
            Read::Count(None) => words.push(board.filled().count_ones().into()),
            Read::Top => words.push((u16::BITS - rows_of(board.filled()).leading_zeros()).into()),
            Read::Runs(rule) => {
                // Across, up, and the two slants. Each stride is written out, since shifting by a constant is much quicker.
                let visible = self.puzzle.visible;
                let mut runs =
                    [board.runs(visible, 16, rule.least), board.runs(visible, 1, rule.least), 0, 0];
                if rule.directions().len() > 2 {
                    runs[2] = board.runs(visible, 17, rule.least);
                    runs[3] = board.runs(visible, 15, rule.least);
                }
                for (direction, squares) in runs.into_iter().enumerate() {
                    self.push_by_kind(board, squares, |cell| run_word(direction, cell), words);
                }
            }
            Read::Board => {
                let hidden_kinds = palette.kinds.iter().filter(|&&(cell, _)| self.hidden.has_name_of(cell));
                let hidden = hidden_kinds.fold(0, |all, &(_, code)| all | board.cells(code));
                self.push_by_kind(board, board.filled() & !hidden, cell_word, words);
                if hidden != 0 {
                    words.push(HIDDEN_CELL_WORD);
                    push_squares(hidden, words);
                }
            }
            Read::Given | Read::Field(_) | Read::Total | Read::Turn | Read::Time => {}
        }
    }

    /// For each kind of cell among `squares`, pushes its label and then its squares.
    fn push_by_kind(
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

    /// Pushes the squares of a group, and then what is on them, unless that is hidden.
    #[inline]
    fn push_group_cells(&self, group: &PackedGroup, words: &mut Vec<u64>) {
        push_squares(group.squares, words);
        if !self.hidden.has(Part::GroupNames) {
            self.push_by_kind(&self.packed.board, group.squares, cell_word, words);
        }
    }

    fn push_field(&self, field: Field, words: &mut Vec<u64>) {
        match (self.about, field) {
            (_, Field::Mode) => words.push(self.state.setup.mode as u64),
            (About::Landed { cells, .. }, Field::Cells) => {
                Looked::AtOutline.note_in(self.looked);
                let landed = cells.iter().map(|&(bit, code)| (pos_of(bit), self.puzzle.palette.cell(code)));
                push_landed(landed, self.hidden, words);
            }
            (About::Landed { piece: Some(piece), .. }, Field::Piece) => push_step(piece, words),
            (About::Group { chain, .. }, Field::Chain) => words.push(chain as u64),
            (About::Group { group, .. }, Field::Color) => words.push(cell_word(group.color)),
            (About::Group { group, .. }, Field::Size) => words.push(group.size() as u64),
            (About::Group { group, .. }, Field::Cells) => self.push_group_cells(group, words),
            (About::Link(link), _) => self.push_link_field(link, field, words),
            _ => {}
        }
    }

    fn push_link_field(&self, link: &PackedLink<'_>, field: Field, words: &mut Vec<u64>) {
        match field {
            Field::Chain => words.push(link.chain as u64),
            Field::Erased => words.push(link.groups.iter().map(PackedGroup::size).sum::<usize>() as u64),
            Field::Colors => words.push(link.count_colors() as u64),
            Field::Broken => self.push_broken(&link.groups, words),
            Field::Groups => {
                for group in &link.groups {
                    words.extend([link.chain as u64, cell_word(group.color), group.points as u64]);
                    self.push_group_cells(group, words);
                }
            }
            _ => {}
        }
    }

    /// Pushes the cells beside `groups` that break, by what they are and what they become.
    fn push_broken(&self, groups: &[PackedGroup], words: &mut Vec<u64>) {
        let popped = groups.iter().fold(0, |all, group| all | group.squares);
        let hit = popped.neighbors() & self.puzzle.visible & !popped;
        for breaking in &self.puzzle.palette.breaking {
            let cell = self.puzzle.palette.cell(breaking.code);
            let [after_one_hit, after_more] = breaking.becomes;
            let broken = self.packed.board.cells(breaking.code) & hit;
            let only_cracked =
                if after_one_hit == after_more { 0 } else { broken & !popped.neighbors_of_two() };
            for (into, squares) in [(after_more, broken & !only_cracked), (after_one_hit, only_cracked)] {
                if squares != 0 {
                    words.push(broken_word(cell, into));
                    push_squares(squares, words);
                }
            }
        }
    }
}
