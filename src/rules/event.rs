//! The record of a turn, in the order that things happened.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::drawing::{Drawing, Speech};
use super::tetromino::Feat;
use super::{Cell, Grid, Group, Hook, Link, Move, Pos};
use crate::rules::assets::Sound;

/// Everything that one move, or the opening, did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// The move that was played. `None` for the opening.
    pub played: Option<Move>,
    /// The same move as solutions write it.
    pub usual: Option<Move>,
    pub events: Vec<Event>,
}

impl Turn {
    pub fn links(&self) -> impl DoubleEndedIterator<Item = &Link> {
        self.events.iter().filter_map(|event| match event {
            Event::Link(link) => Some(link),
            _ => None,
        })
    }

    pub fn all_clear(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Paid(Hook::AllClear, _)))
    }

    pub fn points(&self) -> i64 {
        total(self.events.iter().map(Event::points))
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.events.iter().flat_map(Event::notes)
    }

    /// What the mods drew after the turn. When turns are played again in a row, only the last has a drawing.
    pub fn drawing(&self) -> Option<&Drawing> {
        self.events.last()?.drawing()
    }
}

/// One thing that happened in a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// New cells came onto the board.
    Land(Vec<Fall>),
    /// Cells of the board fell.
    Fall(Vec<Fall>),
    /// A mod changed the board.
    BoardEdit(BoardEdit),
    /// Groups were erased.
    Link(Link),
    /// The garbage that the link before it sends.
    Attack(u32),
    /// A spin that cleared nothing.
    Spin(Feat, Payment),
    /// Points outside a link: an all clear, a drop, or what a mod paid in that hook.
    Paid(Hook, Payment),
}

impl Event {
    /// Makes this event's change to the board.
    pub fn apply_to(&self, grid: &mut Grid) {
        match self {
            Self::Land(falls) => falls.iter().for_each(|fall| grid[fall.to] = fall.cell),
            Self::Fall(falls) => falls.iter().for_each(|fall| fall.apply_to(grid)),
            Self::BoardEdit(edit) => edit.apply_to(grid),
            Self::Link(link) => link.apply_to(grid),
            Self::Attack(_) | Self::Spin(..) | Self::Paid(..) => {}
        }
    }

    pub fn leaves_the_board_alone(&self) -> bool {
        matches!(self, Self::Attack(_) | Self::Spin(..) | Self::Paid(..))
    }

    /// The garbage that this event sends.
    pub fn attack(&self) -> u32 {
        if let Self::Attack(amount) = *self { amount } else { 0 }
    }

    fn payments(&self) -> impl Iterator<Item = &Payment> {
        let (groups, own): (&[Group], _) = match self {
            Self::Link(link) => (&link.groups, Some(&link.payment)),
            Self::Spin(_, payment) | Self::Paid(_, payment) => (&[], Some(payment)),
            Self::Attack(_) | Self::Land(_) | Self::Fall(_) | Self::BoardEdit(_) => (&[], None),
        };
        groups.iter().map(|group| &group.payment).chain(own)
    }

    pub fn points(&self) -> i64 {
        total(self.payments().map(|payment| payment.points))
    }

    /// The points that the rule set alone would have paid.
    pub fn base_points(&self) -> i64 {
        total(self.payments().map(|payment| payment.base))
    }

    /// What each mod added in all, in the mods' order. With the base, they sum to the points.
    pub fn changes(&self) -> Vec<Change> {
        let mut added = BTreeMap::new();
        for change in self.payments().flat_map(|payment| &payment.changes) {
            let sum = added.entry(change.by).or_insert(0_i64);
            *sum = sum.saturating_add(change.added);
        }
        added.into_iter().map(|(by, added)| Change { by, added }).collect()
    }

    /// The sum of the points under each label that the mods have given them, in the order in which the labels
    /// came.
    pub fn credits(&self) -> Vec<(&str, i64)> {
        let mut sums: Vec<(&str, i64)> = Vec::new();
        for note in self.notes() {
            let Note::Credit { label, points } = note else { continue };
            match sums.iter_mut().find(|(known, _)| *known == label.as_str()) {
                Some((_, sum)) => *sum = sum.saturating_add(*points),
                None => sums.push((label, *points)),
            }
        }
        sums
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.payments().flat_map(|payment| &payment.notes)
    }

    pub fn drawing(&self) -> Option<&Drawing> {
        self.payments().find_map(|payment| payment.drawing.as_deref())
    }
}

/// A sum of points. It saturates, since mods can pay enough to overflow.
pub(super) fn total(points: impl Iterator<Item = i64>) -> i64 {
    points.fold(0, i64::saturating_add)
}

/// One cell's way down its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fall {
    pub cell: Cell,
    /// The row that it left. For a new cell this may be above the board.
    pub from: usize,
    pub to: Pos,
}

impl Fall {
    /// The square that the cell falls from.
    pub fn start(&self) -> Pos {
        Pos::new(self.to.x, self.from)
    }

    /// Whether the cell leaves its row.
    pub fn moves(&self) -> bool {
        self.from != self.to.y
    }

    /// Moves a cell that is on the board.
    pub fn apply_to(&self, grid: &mut Grid) {
        grid[self.start()] = Cell::EMPTY;
        grid[self.to] = self.cell;
    }
}

/// What one hook did to the board, all at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BoardEdit {
    /// Cells that were removed or replaced.
    pub gone: Vec<Pos>,
    pub slides: Vec<Slide>,
}

/// A cell that a mod has moved, or has made if it has no `from`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    pub cell: Cell,
    pub from: Option<Pos>,
    pub to: Pos,
}

impl BoardEdit {
    pub fn is_empty(&self) -> bool {
        self.gone.is_empty() && self.slides.is_empty()
    }

    fn apply_to(&self, grid: &mut Grid) {
        let left = self.slides.iter().filter_map(|slide| slide.from);
        for pos in left.chain(self.gone.iter().copied()) {
            grid[pos] = Cell::EMPTY;
        }
        for slide in &self.slides {
            grid[slide.to] = slide.cell;
        }
    }
}

/// Points on their way through the mods.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Payment {
    /// What the rule set offered.
    pub base: i64,
    /// What was paid.
    pub points: i64,
    /// What each mod did to the points.
    pub changes: Vec<Change>,
    pub notes: Vec<Note>,
    /// The picture that all the mods have drawn, which comes with the last event of a turn.
    pub drawing: Option<Arc<Drawing>>,
}

impl Payment {
    pub fn of(base: i64) -> Self {
        Self { base, points: base, ..Self::default() }
    }
}

/// The points that one mod has added to a payment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// The mod's place among the running ones.
    pub by: usize,
    pub added: i64,
}

/// Something that a mod has said, shown or played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    /// A pop-up on the board.
    Say(String),
    /// A line of a dialogue.
    Talk(Speech),
    Play(Sound),
    /// A line on the side panel. With no value, the line is removed.
    Show {
        label: String,
        value: Option<String>,
    },
    /// A part of what the hook has added to the score, by name.
    Credit {
        label: String,
        points: i64,
    },
    /// A line on the console.
    Print {
        by: String,
        text: String,
    },
    /// A likely mistake in the mod, for the console.
    Warn(String),
    /// An entry in the workshop's log.
    Call(Call),
}

/// One call of a hook, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    pub hook: String,
    pub given: String,
    pub changes: Vec<String>,
}

impl Note {
    pub fn sound(&self) -> Option<&Sound> {
        if let Self::Play(sound) = self { Some(sound) } else { None }
    }

    pub fn is_for_console(&self) -> bool {
        matches!(self, Self::Print { .. } | Self::Warn(_))
    }
}
