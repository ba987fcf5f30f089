//! What a hook can read. Each answer is a list of numbers, called words, by which a call is remembered.
//!
//! Two answers to one question must differ wherever a hook could tell them apart.

use crate::mods::lua::api::scans::{self, RunRule};
use crate::mods::lua::hooks::effect::Write;
pub use crate::mods::lua::hooks::{HookCall, Subject};
use crate::rules::{Cell, Grid, Group, HookEvent, Link, Pos, RuleQuery, Step, Summary};

/// Past this many reads, a call counts as having read the whole board. One long answer is quicker to look up.
const MAX_SINGLE_READS: usize = 40;

/// A question that a hook asks about the game.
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
    /// `game:count()`
    Count(Option<Cell>),
    /// `game:top()`
    Top,
    /// `game:runs()`
    Runs(RunRule),
    /// Every square.
    Board,
}

impl Read {
    /// Whether the answer depends on which squares hold what.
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
    /// Any of the fields that describe a line clear.
    Feat,
    Points,
    Won,
    PiecesLeft,
    Broken,
    /// Any of the fields of `onIncoming`.
    Tray,
}

impl Field {
    /// What Lua calls each. A mod that reads a field that is missing here is never remembered.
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
    /// Whether [`Read::Board`] is among them, which makes other reads of the board needless.
    pub has_whole_board: bool,
}

impl ReadLog {
    pub fn note(&mut self, read: Read) {
        if !self.reads.contains(&read) {
            self.reads.push(read);
        }
    }

    /// Notes a read of the board. Answers are about the board as the hook found it, so a read that the hook's
    /// own `writes` may have affected counts as one of the whole board.
    pub fn note_of_board(&mut self, read: Read, writes: &[Write]) {
        if self.has_whole_board {
            return;
        }
        let is_affected = match read {
            Read::Square(_) => writes.iter().any(|write| !matches!(write, Write::Set(..) | Write::Amend(..))),
            _ => !writes.is_empty(),
        };
        self.has_whole_board = is_affected || read == Read::Board || self.reads.len() >= MAX_SINGLE_READS;
        self.note(if self.has_whole_board { Read::Board } else { read });
    }

    /// Notes what decides the `name` of each cell in the groups that a hook has had in hand. Those names are
    /// plain fields, so no read of one is noticed.
    pub fn note_names_in_groups(&mut self, call: &HookCall<'_>) {
        let has_read = |field| self.reads.contains(&Read::Field(field));
        let groups = match call.subject {
            Subject::Event(HookEvent::Erase { group, .. }) if has_read(Field::Cells) => {
                std::slice::from_ref(group)
            }
            Subject::Event(HookEvent::Chain { link }) if has_read(Field::Groups) => &link.groups[..],
            Subject::Query(RuleQuery::FindErase { groups, .. }) => &groups[..],
            _ => return,
        };
        for &pos in groups.iter().flat_map(|group| &group.cells) {
            self.note_of_board(Read::Square(pos), &[]);
        }
    }
}

/// Answers what a hook reads.
pub trait Source {
    /// Appends the answer to `words`.
    fn answer(&self, read: Read, words: &mut Vec<u64>);
}

impl Source for HookCall<'_> {
    fn answer(&self, read: Read, words: &mut Vec<u64>) {
        let state = self.state;
        let grid = &state.grid;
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
            Read::Top => words.push(grid.stack_height() as u64),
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
    /// The answer to [`Read::Given`].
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
            RuleQuery::Opponent(news) => {
                words.extend([news.score as u64, news.top.into(), news.waiting.into()]);
                words.extend([news.cells, news.garbage, news.chain].map(u64::from));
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

    /// The answer to [`Read::Field`].
    fn field(&self, field: Field, words: &mut Vec<u64>) {
        match self.subject {
            _ if field == Field::Mode => words.push(self.state.setup.mode as u64),
            Subject::Event(event) => self.event_field(event, field, words),
            Subject::Query(&RuleQuery::AfterTurn(turn)) | Subject::Goal(_, turn) => {
                push_of_turn(turn, field, words);
            }
            // The rest is in `Read::Given`.
            Subject::Query(_) => {}
        }
    }

    /// Each event is named here, so that the compiler asks for the fields of a new one.
    fn event_field(&self, event: HookEvent<'_>, field: Field, words: &mut Vec<u64>) {
        use HookEvent::{AllClear, Chain, End, Erase, Garbage, Incoming, Lock, Start, TurnEnd};
        match (event, field) {
            (Lock { cells, .. } | Garbage { cells }, Field::Cells) => {
                words.extend(cells.iter().map(|fall| landed_word(fall.to, fall.cell)));
            }
            (Lock { piece, .. }, Field::Piece) => push_step(piece, words),
            (Erase { chain, .. } | AllClear { chain }, Field::Chain) => words.push(chain as u64),
            (Erase { group, .. }, _) => self.group_field(group, field, words),
            (Chain { link }, _) => self.link_field(link, field, words),
            (TurnEnd(turn), _) => push_of_turn(turn, field, words),
            (Incoming(news), Field::Tray) => {
                words.extend([news.falling, news.waiting, news.canceled].map(u64::from));
            }
            (End { won, .. }, Field::Won) => words.push(won.into()),
            (End { pieces_left, .. }, Field::PiecesLeft) => words.push(pieces_left as u64),
            (Start { .. } | Lock { .. } | Garbage { .. } | AllClear { .. } | Incoming(_) | End { .. }, _) => {
            }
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
            Field::Feat => {
                if let Some(feat) = link.feat {
                    let spin = feat.spin.map_or(0, |spin| 1 + spin as u64);
                    words.extend([feat.lines as u64, spin, feat.combo as u64, feat.back_to_back.into()]);
                }
            }
            _ => {}
        }
    }
}

fn push_text(text: &str, words: &mut Vec<u64>) {
    words.push(text.len() as u64);
    for chunk in text.as_bytes().chunks(8) {
        words.push(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
}

/// A number that is different for each cell.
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

/// Appends a field of a turn's summary.
pub fn push_of_turn(turn: Summary, field: Field, words: &mut Vec<u64>) {
    match field {
        Field::Chain => words.push(turn.chain as u64),
        Field::Erased => words.push(turn.erased as u64),
        Field::Points => words.push(turn.points as u64),
        _ => {}
    }
}

/// A number for a cell that has landed on a square.
pub fn landed_word(pos: Pos, cell: Cell) -> u64 {
    (pos.x as u64) << 48 | (pos.y as u64) << 32 | cell_word(cell)
}

/// Appends the argument of `nextPiece`. `written` is the number of steps that the level itself names.
pub fn push_dealt(number: usize, step: &Step, written: usize, words: &mut Vec<u64>) {
    words.extend([number as u64, (number >= written).into()]);
    push_step(step, words);
}

/// Appends a step of the queue.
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

/// Appends a set of squares, as one bit for each square of the board.
fn push_squares(grid: &Grid, squares: impl Iterator<Item = Pos>, words: &mut Vec<u64>) {
    let (bit_of, size) = layout(grid);
    let start = words.len();
    words.resize(start + size, 0);
    for bit in squares.map(bit_of) {
        words[start + bit / 64] |= 1 << (bit % 64);
    }
}

/// Appends each label that has any squares, lowest first, each followed by the set of its squares.
fn push_labeled(grid: &Grid, squares: impl Iterator<Item = (u64, Pos)>, words: &mut Vec<u64>) {
    let (bit_of, size) = layout(grid);
    let start = words.len();
    for (label, pos) in squares {
        let lower = words[start..].iter().step_by(1 + size).take_while(|&&known| known < label).count();
        let at = start + lower * (1 + size);
        if words.get(at) != Some(&label) {
            words.splice(at..at, std::iter::once(label).chain(std::iter::repeat_n(0, size)));
        }
        words[at + 1 + bit_of(pos) / 64] |= 1 << (bit_of(pos) % 64);
    }
}
