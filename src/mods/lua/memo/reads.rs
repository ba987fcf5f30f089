//! What a hook can read. Each answer is a list of numbers, called words, by which a call is remembered.
//!
//! Two answers to one question must differ wherever a hook could tell them apart.

use crate::mods::lua::api::scans::{self, RunRule};
use crate::mods::lua::hooks::effect::Write;
pub use crate::mods::lua::hooks::{HookCall, Subject};
pub use crate::mods::lua::sandbox::stand_ins::{Hidden, Part};
use crate::rules::{Cell, Grid, Group, HookEvent, Link, Pos, RuleQuery, State, Step, Summary};

/// The word for a cell whose name is hidden. It sorts after every [`cell_word`].
pub const HIDDEN_CELL_WORD: u64 = u64::MAX;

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
    /// What is on a square, as far as its name is not hidden.
    Square(Pos),
    /// Where the cells of one kind are.
    Kind(Cell),
    /// `game:count()`
    Count(Option<Cell>),
    /// `game:top()`
    Top,
    /// `game:runs()`
    Runs(RunRule),
    /// The same for every square.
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

/// Answers what one call of a hook reads.
pub trait Source {
    /// Appends the answer to `words`.
    fn answer(&self, read: Read, words: &mut Vec<u64>);

    /// Makes the hook's own changes to the board that further reads of the board are about. `None` if it cannot.
    fn write(&mut self, writes: &[Write]) -> Option<()>;
}

/// One call of a hook in a turn on a grid.
pub struct GridCall<'a> {
    state: &'a State,
    subject: Subject<'a>,
    offered: i64,
    hidden: Hidden,
    /// The board, once the hook has changed it.
    written: Option<Grid>,
}

impl Source for GridCall<'_> {
    fn answer(&self, read: Read, words: &mut Vec<u64>) {
        let state = self.state;
        let grid = self.written.as_ref().unwrap_or(&state.grid);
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
            Read::Square(pos) => words.push(seen_word(grid[pos], self.hidden)),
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
            Read::Board => {
                push_labeled(
                    grid,
                    grid.filled().map(|(pos, cell)| (seen_word(cell, self.hidden), pos)),
                    words,
                );
            }
        }
    }

    fn write(&mut self, writes: &[Write]) -> Option<()> {
        let grid = self.written.get_or_insert_with(|| self.state.grid.clone());
        writes.iter().for_each(|write| write.apply(grid, self.state.content(), |_, _| ()));
        Some(())
    }
}

impl<'a> GridCall<'a> {
    #[inline]
    pub fn new(HookCall { state, subject, offered }: HookCall<'a>, hidden: Hidden) -> Self {
        Self { state, subject, offered, hidden, written: None }
    }

    /// Appends the squares of a group, and then what is on them, unless that is hidden.
    fn push_group_cells(&self, group: &Group, words: &mut Vec<u64>) {
        let grid = &self.state.grid;
        push_squares(grid, group.cells.iter().copied(), words);
        if !self.hidden.has(Part::GroupNames) {
            push_labeled(grid, group.cells.iter().map(|&pos| (cell_word(grid[pos]), pos)), words);
        }
    }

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
                    self.push_group_cells(group, words);
                }
            }
            RuleQuery::PlaceGarbage { cells } => {
                push_landed(cells.iter().map(|fall| (fall.to, fall.cell)), Hidden::default(), words);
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
                push_landed(cells.iter().map(|fall| (fall.to, fall.cell)), self.hidden, words);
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
            Field::Cells => self.push_group_cells(group, words),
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
                    self.push_group_cells(group, words);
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

/// What a hook can tell of a cell of the board.
#[inline]
pub fn seen_word(cell: Cell, hidden: Hidden) -> u64 {
    if hidden.has_name_of(cell) { HIDDEN_CELL_WORD } else { cell_word(cell) }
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

/// Appends a number for each cell that has landed, with its square, as far as those are not hidden.
#[inline]
pub fn push_landed(cells: impl Iterator<Item = (Pos, Cell)>, hidden: Hidden, words: &mut Vec<u64>) {
    let seen = |part: Part, word: u64| if hidden.has(part) { 0 } else { word };
    for (index, (pos, cell)) in cells.enumerate() {
        let [column, row] = Part::of_landed(index == 0);
        let square = seen(column, pos.x as u64) << 48 | seen(row, pos.y as u64) << 32;
        words.push(square | seen(Part::LandedNames, cell_word(cell)));
    }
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
