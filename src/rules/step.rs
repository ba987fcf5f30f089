//! The steps of a queue, and the moves that play them.

use std::sync::Arc;

use super::puyo::Pair;
use super::tetromino::{Shape, Spin};
use super::{ActionName, Cell, Loss, OpponentNews, Pos, Target, TrayNews};

/// One entry of a queue.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    Pair(Pair),
    Tetromino(Shape),
    Modded(Arc<ModPiece>),
    /// How much garbage each column gets.
    Garbage(Vec<u8>),
    /// A step that has to be played as this action of a mod.
    Action(ActionName),
}

/// A mod's piece, or a tetromino of other cells than its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ModPiece {
    pub id: String,
    /// Its cells in reading order. It is empty if the piece is made of the cell that it is declared with.
    pub cells: Vec<Cell>,
}

impl Step {
    pub fn modded(id: &str, cells: Vec<Cell>) -> Self {
        Self::Modded(Arc::new(ModPiece { id: id.to_owned(), cells }))
    }

    pub fn shape(&self) -> Option<Shape> {
        if let Self::Tetromino(shape) = *self { Some(shape) } else { None }
    }

    pub fn action(&self) -> Option<ActionName> {
        if let Self::Action(name) = *self { Some(name) } else { None }
    }

    /// The cells that the step itself names.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Pair(pair) => vec![pair.pivot, pair.satellite],
            Self::Modded(piece) => piece.cells.clone(),
            Self::Tetromino(_) | Self::Garbage(_) | Self::Action(_) => Vec::new(),
        }
    }

    pub fn uses_mods(&self) -> bool {
        matches!(self, Self::Modded(_) | Self::Action(_)) || self.cells().iter().any(|cell| cell.is_modded())
    }

    /// The step that does the same on a mirrored board.
    pub fn mirrored(&self) -> Self {
        match self {
            Self::Pair(_) | Self::Modded(_) | Self::Action(_) => self.clone(),
            Self::Tetromino(shape) => Self::Tetromino(shape.mirrored()),
            Self::Garbage(counts) => Self::Garbage(counts.iter().rev().copied().collect()),
        }
    }

    pub fn is_piece(&self) -> bool {
        !matches!(self, Self::Garbage(_) | Self::Action(_))
    }
}

/// How a piece is turned. It comes in facing north, which for a pair is with the satellite on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    North,
    East,
    South,
    West,
}

/// The two ways to turn a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Clockwise,
    Anticlockwise,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn turned(self, turning: Turning) -> Self {
        let quarters = if turning == Turning::Clockwise { 1 } else { 3 };
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// Columns right and rows up from the pivot to the satellite.
    pub fn offset(self) -> (isize, isize) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }
}

/// The column and the facing in which a piece is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// The pivot's column, from 0.
    pub column: usize,
    pub facing: Facing,
}

impl Placement {
    /// The column of a pair's satellite. Past the left wall, this wraps to a column that no board has.
    pub fn satellite_column(self) -> usize {
        self.column.wrapping_add_signed(self.facing.offset().0)
    }

    pub fn shifted(self, right: isize) -> Self {
        Self { column: self.column.wrapping_add_signed(right), ..self }
    }

    pub fn turned(self, turning: Turning) -> Self {
        Self { facing: self.facing.turned(turning), ..self }
    }

    /// The placement one column away from whatever blocks the satellite.
    pub fn kicked(self) -> Self {
        self.shifted(-self.facing.offset().0)
    }
}

/// What is done with one step of the queue, or between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Places the next piece.
    Place {
        placement: Placement,
        finesse: PlacementDetails,
        drop_points: u32,
        /// The frame at which it locked, outside a puzzle.
        frame: u32,
    },
    /// A garbage drop, which leaves nothing to choose.
    Garbage,
    /// This much of an opponent's garbage. It comes between two steps of the queue.
    Incoming(u32),
    /// Takes the place of `Incoming` on a board whose mods have `onIncoming`. It comes whenever there is
    /// news, even if nothing falls.
    Tray(TrayNews),
    /// In practice, the player changes one square by hand. It comes between two steps of the queue.
    Paint(Pos, Cell),
    /// The game ends at this frame with no piece placed, as only real time can bring about.
    End(Loss, u32),
    /// A mod's action. It plays the next step only if that names it.
    Act { action: ActionName, target: Target, frame: u32 },
    /// Takes the card at this place, from 0, of those on offer.
    Pick { card: u8, frame: u32 },
    /// The first of the mods' timers fires at this frame.
    Timer(u32),
    /// The other board of a match has changed, and the mods that have `onOpponent` hear of it.
    Opponent(OpponentNews),
}

/// What a move does beyond dropping the next piece straight down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacementDetails {
    /// The piece is swapped with the held one first.
    pub hold: bool,
    /// The pivot's row, from 0, for a piece that goes under an overhang.
    pub row: Option<u8>,
    pub spin: Option<Spin>,
}

impl Move {
    pub fn place(placement: Placement, finesse: PlacementDetails) -> Self {
        Self::Place { placement, finesse, drop_points: 0, frame: 0 }
    }

    pub fn act(action: ActionName, target: Target) -> Self {
        Self::Act { action, target, frame: 0 }
    }

    pub fn pick(card: usize) -> Self {
        Self::Pick { card: card.try_into().unwrap_or(u8::MAX), frame: 0 }
    }

    /// Whether this is one of the moves that only mods bring about.
    pub fn is_mod_move(self) -> bool {
        matches!(self, Self::Act { .. } | Self::Pick { .. } | Self::Timer(_) | Self::Opponent(_))
    }

    /// The same move, made at another time.
    pub fn at(mut self, now: u32) -> Self {
        if let Self::Place { frame, .. }
        | Self::End(_, frame)
        | Self::Act { frame, .. }
        | Self::Pick { frame, .. }
        | Self::Opponent(OpponentNews { frame, .. })
        | Self::Timer(frame) = &mut self
        {
            *frame = now;
        }
        self
    }

    pub fn with_drop_points(mut self, points: u32) -> Self {
        if let Self::Place { drop_points, .. } = &mut self {
            *drop_points = points;
        }
        self
    }

    /// The frame at which the move was made. `None` for garbage and for paint.
    pub fn frame(self) -> Option<u32> {
        if let Self::Place { frame, .. }
        | Self::End(_, frame)
        | Self::Act { frame, .. }
        | Self::Pick { frame, .. }
        | Self::Opponent(OpponentNews { frame, .. })
        | Self::Timer(frame) = self
        {
            Some(frame)
        } else {
            None
        }
    }

    pub fn finesse(self) -> PlacementDetails {
        match self {
            Self::Place { finesse, .. } => finesse,
            _ => PlacementDetails::default(),
        }
    }
}

impl From<Placement> for Move {
    fn from(placement: Placement) -> Self {
        Self::place(placement, PlacementDetails::default())
    }
}
