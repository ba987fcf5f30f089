//! What a hook can read, and the answers as lists of numbers, by which it is remembered.
//!
//! Two answers to one question must differ wherever a hook could tell them apart.

use super::effect::Write;
use super::scans::{self, RunRule};
use crate::rules::{Cell, Goal, Grid, Group, Hook, HookEvent, Link, Pos, RuleQuery, State, Step, Summary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Read {
    /// The part of its argument that is not read field by field. Every call starts with it.
    Given,
    Field(Field),
    /// `game.score`
    Total,
    /// `game.turn`
    Turn,
    /// `game:time()`
    Time,
    Square(Pos),
    /// Where the cells of one kind are.
    Kind(Cell),
    Count(Option<Cell>),
    Top,
    Runs(RunRule),
    Board,
}

impl Read {
    pub fn is_of_squares(self) -> bool {
        match self {
            Self::Given | Self::Total | Self::Turn | Self::Time => false,
            Self::Field(field) => matches!(field, Field::Cells | Field::Groups | Field::Broken),
            Self::Square(_) | Self::Kind(_) | Self::Count(_) | Self::Top | Self::Runs(_) | Self::Board => {
                true
            }
        }
    }
}

/// A field of a hook's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Score,
    Mode,
    Cells,
    Piece,
    Color,
    Size,
    Chain,
    Erased,
    Colors,
    Groups,
    /// Any of those for a line clear.
    Feat,
    Points,
    Won,
    PiecesLeft,
    Broken,
    /// Any of those of `onIncoming`.
    Tray,
}

impl Field {
    pub const NAMES: [(Self, &str); 21] = [
        (Self::Score, "score"),
        (Self::Mode, "mode"),
        (Self::Cells, "cells"),
        (Self::Piece, "piece"),
        (Self::Color, "color"),
        (Self::Size, "size"),
        (Self::Chain, "chain"),
        (Self::Erased, "erased"),
        (Self::Colors, "colors"),
        (Self::Groups, "groups"),
        (Self::Feat, "lines"),
        (Self::Feat, "spin"),
        (Self::Feat, "combo"),
        (Self::Feat, "back_to_back"),
        (Self::Points, "points"),
        (Self::Won, "won"),
        (Self::PiecesLeft, "pieces_left"),
        (Self::Broken, "broken"),
        (Self::Tray, "falling"),
        (Self::Tray, "waiting"),
        (Self::Tray, "canceled"),
    ];
}

/// What the running hook has read so far, in order.
#[derive(Default)]
pub struct ReadLog {
    pub reads: Vec<Read>,
    pub has_whole_board: bool,
}

impl ReadLog {
    pub fn note(&mut self, read: Read) {
        if !self.reads.contains(&read) {
            self.reads.push(read);
        }
    }

    /// Reads are of the board as the hook found it, which its own `writes` may have stirred up since.
    pub fn note_of_board(&mut self, read: Read, writes: &[Write]) {
        if self.has_whole_board {
            return;
        }
        let is_stirred = match read {
            Read::Square(_) => writes.iter().any(|write| !matches!(write, Write::Set(..) | Write::Amend(..))),
            _ => !writes.is_empty(),
        };
        // One long answer is quicker to look up than this many short ones.
        self.has_whole_board = is_stirred || read == Read::Board || self.reads.len() >= 40;
        self.note(if self.has_whole_board { Read::Board } else { read });
    }
}

/// Answers what a hook reads.
pub trait Source {
    fn answer(&self, read: Read, words: &mut Vec<u64>);
}

/// What a hook is called about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Event(HookEvent<'a>),
    Query(&'a RuleQuery<'a>),
    Goal(&'a Goal, Summary),
}

#[derive(Clone, Copy)]
pub struct HookCall<'a> {
    pub state: &'a State,
    pub subject: Subject<'a>,
    /// The score that its argument starts with.
    pub offered: i64,
}

impl Subject<'_> {
    pub fn hook(&self) -> Option<Hook> {
        match self {
            Self::Event(event) => Some(event.hook()),
            Self::Query(query) => Some(query.hook()),
            Self::Goal(..) => None,
        }
    }
}

impl Source for HookCall<'_> {
    fn answer(&self, read: Read, words: &mut Vec<u64>) {
        let (state, grid) = (self.state, &self.state.grid);
        let content = state.content();
        let of_kind = |wanted: Cell| {
            grid.filled().filter(move |(_, cell)| content.base(*cell) == wanted).map(|(pos, _)| pos)
        };
        match read {
            Read::Given => self.given(words),
            Read::Field(Field::Score) => words.push(self.offered as u64),
            Read::Field(field) => self.field(field, words),
            Read::Total => words.push(state.score as u64),
            Read::Turn => words.push(state.steps() as u64),
            Read::Time => words.push(state.frame.into()),
            Read::Square(pos) => words.push(cell_word(grid[pos])),
            Read::Kind(cell) => push_squares(grid, of_kind(cell), words),
            Read::Count(cell) => words.push(scans::count(&content.bare(grid), cell) as u64),
            Read::Top => words.push(scans::top(grid) as u64),
            Read::Runs(rule) => {
                let runs = rule.find(&content.bare(grid), state.settings().height);
                let squares = runs
                    .iter()
                    .flat_map(|run| run.squares.iter().map(|&pos| (run_word(run.direction, run.cell), pos)));
                push_labeled(grid, squares, words);
            }
            Read::Board => push_labeled(grid, grid.filled().map(|(pos, cell)| (cell_word(cell), pos)), words),
        }
    }
}

impl HookCall<'_> {
    fn given(&self, words: &mut Vec<u64>) {
        let Subject::Query(query) = self.subject else { return };
        match query {
            RuleQuery::NextPiece { number, step } => {
                push_dealt(*number, step, self.state.setup.queue.len(), words)
            }
            RuleQuery::FindErase { chain, groups } => {
                for group in groups.iter() {
                    words.extend([*chain as u64, cell_word(group.color)]);
                    push_squares(&self.state.grid, group.cells.iter().copied(), words);
                }
            }
            RuleQuery::PlaceGarbage { cells } => {
                words.extend(cells.iter().map(|fall| landed_word(fall.to, fall.cell)));
            }
            RuleQuery::Settle { chain, .. } => words.push(*chain as u64),
            RuleQuery::Attack { link, amount } => {
                words.extend([link.chain as u64, link.points() as u64, u64::from(**amount)]);
            }
            RuleQuery::Act { kind, target, .. } => {
                push_text(&kind.spelling, words);
                words.extend([target.column(), target.row()].into_iter().flatten().map(|at| at as u64));
            }
            RuleQuery::Timer { name, .. } => push_text(name, words),
            RuleQuery::Pick { offer, card } => {
                push_text(&offer.title, words);
                push_text(&offer.cards[*card].name, words);
                push_text(&offer.cards[*card].label, words);
                words.push(*card as u64);
            }
            RuleQuery::BeforeGame | RuleQuery::AfterTurn(_) | RuleQuery::Worth { .. } => {}
        }
    }

    fn field(&self, field: Field, words: &mut Vec<u64>) {
        use HookEvent::{Chain, End, Erase, Garbage, Incoming, Lock, TurnEnd, Zenkeshi};
        use Subject::{Event, Goal, Query};
        match (self.subject, field) {
            (_, Field::Mode) => words.push(self.state.setup.mode as u64),
            (Event(Lock { cells, .. } | Garbage { cells }), Field::Cells) => {
                words.extend(cells.iter().map(|fall| landed_word(fall.to, fall.cell)));
            }
            (Event(Lock { piece, .. }), Field::Piece) => push_step(piece, words),
            (Event(Erase { chain, .. } | Zenkeshi { chain }), Field::Chain) => words.push(chain as u64),
            (Event(Erase { group, .. }), _) => self.group_field(group, field, words),
            (Event(Chain { link }), _) => self.link_field(link, field, words),
            (Event(TurnEnd(turn)) | Query(&RuleQuery::AfterTurn(turn)) | Goal(_, turn), _) => {
                push_of_turn(turn, field, words);
            }
            (Event(Incoming(news)), Field::Tray) => {
                words.extend([news.falling, news.waiting, news.canceled].map(u64::from));
            }
            (Event(End { won, .. }), Field::Won) => words.push(won.into()),
            (Event(End { pieces_left, .. }), Field::PiecesLeft) => words.push(pieces_left as u64),
            _ => {}
        }
    }

    fn group_field(&self, group: &Group, field: Field, words: &mut Vec<u64>) {
        match field {
            Field::Color => words.push(cell_word(group.color)),
            Field::Size => words.push(group.cells.len() as u64),
            Field::Cells => push_squares(&self.state.grid, group.cells.iter().copied(), words),
            _ => {}
        }
    }

    fn link_field(&self, link: &Link, field: Field, words: &mut Vec<u64>) {
        match field {
            Field::Chain => words.push(link.chain as u64),
            Field::Erased => words.push(link.erased() as u64),
            Field::Colors => words.push(link.colors() as u64),
            Field::Groups => {
                for group in &link.groups {
                    words.extend([link.chain as u64, cell_word(group.color), group.payment.points as u64]);
                    push_squares(&self.state.grid, group.cells.iter().copied(), words);
                }
            }
            Field::Broken => {
                let squares = link.broken.iter().map(|it| (broken_word(it.cell, it.into), it.pos));
                push_labeled(&self.state.grid, squares, words);
            }
            Field::Feat => words.extend(link.feat.into_iter().flat_map(|feat| {
                let spin = feat.spin.map_or(0, |spin| 1 + spin as u64);
                [feat.lines as u64, spin, feat.combo as u64, feat.back_to_back.into()]
            })),
            _ => {}
        }
    }
}

fn push_text(text: &str, words: &mut Vec<u64>) {
    words.push(text.len() as u64);
    words.extend(
        text.as_bytes()
            .chunks(8)
            .map(|chunk| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
    );
}

pub fn cell_word(cell: Cell) -> u64 {
    u64::from(cell.number()) << 1 | u64::from(cell.is_block())
}

/// The label of the squares of all runs of one cell in one direction.
pub fn run_word(direction: usize, cell: Cell) -> u64 {
    (direction as u64) << 32 | cell_word(cell)
}

/// The label of the squares where one cell is broken into another.
pub fn broken_word(cell: Cell, into: Cell) -> u64 {
    cell_word(cell) << 32 | cell_word(into)
}

pub fn push_of_turn(turn: Summary, field: Field, words: &mut Vec<u64>) {
    match field {
        Field::Chain => words.push(turn.chain as u64),
        Field::Erased => words.push(turn.erased as u64),
        Field::Points => words.push(turn.points as u64),
        _ => {}
    }
}

pub fn landed_word(pos: Pos, cell: Cell) -> u64 {
    (pos.x as u64) << 48 | (pos.y as u64) << 32 | cell_word(cell)
}

/// `written` is the number of steps that the level itself names.
pub fn push_dealt(number: usize, step: &Step, written: usize, words: &mut Vec<u64>) {
    words.extend([number as u64, (number >= written).into()]);
    push_step(step, words);
}

pub fn push_step(step: &Step, words: &mut Vec<u64>) {
    match step {
        Step::Pair(pair) => words.extend([0, cell_word(pair.pivot), cell_word(pair.satellite)]),
        Step::Tetromino(shape) => words.extend([1, *shape as u64]),
        Step::Modded(piece) => {
            words.extend([2, piece.cells.len() as u64]);
            words.extend(piece.cells.iter().copied().map(cell_word).chain(piece.id.bytes().map(u64::from)));
        }
        Step::Garbage(_) | Step::Action(_) => words.push(3),
    }
}

/// The bit of a square in a set of them, and the words that a set takes. A board of up to 8 columns
/// and 16 rows has 16 bits for each column, in two words.
fn layout(grid: &Grid) -> (impl Fn(Pos) -> usize + use<>, usize) {
    let rows = grid.rows().max(16);
    (move |pos: Pos| pos.x * rows + pos.y, (grid.width() * rows).div_ceil(64).max(2))
}

fn push_squares(grid: &Grid, squares: impl Iterator<Item = Pos>, words: &mut Vec<u64>) {
    let ((bit_of, size), start) = (layout(grid), words.len());
    words.resize(start + size, 0);
    squares.map(bit_of).for_each(|bit| words[start + bit / 64] |= 1 << (bit % 64));
}

/// Each label that has any squares, lowest first, and then the set of them.
fn push_labeled(grid: &Grid, squares: impl Iterator<Item = (u64, Pos)>, words: &mut Vec<u64>) {
    let ((bit_of, size), start) = (layout(grid), words.len());
    for (label, pos) in squares {
        let lower = words[start..].iter().step_by(1 + size).take_while(|&&known| known < label).count();
        let at = start + lower * (1 + size);
        if words.get(at) != Some(&label) {
            words.splice(at..at, std::iter::once(label).chain(std::iter::repeat_n(0, size)));
        }
        words[at + 1 + bit_of(pos) / 64] |= 1 << (bit_of(pos) % 64);
    }
}
