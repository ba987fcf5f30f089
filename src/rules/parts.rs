//! What a mod declares: cells, pieces and goals. Each has an id such as `bombs.bomb`.

use std::sync::Arc;

use super::bonds::Sides;
use super::data::CellData;
use super::tetromino::{Offset, OwnTurns, PieceShape, Rotation};
use super::{ActionKind, Card, Cell, OptionSpec};
use crate::rules::assets::Image;
use crate::text::words::Named;

/// The last part of an id, which is all that Lua needs to say.
pub fn short_name(id: &str) -> &str {
    id.rsplit('.').next().unwrap_or(id)
}

/// The first part of an id, which is the name of its mod.
pub fn owner_of(id: &str) -> &str {
    id.rsplit_once('.').map_or("", |(owner, _)| owner)
}

/// All that one mod declares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parts {
    pub cells: Vec<CellKind>,
    pub pieces: Vec<PieceKind>,
    pub goals: Vec<GoalSpec>,
    /// Whether a piece stays as it locked until cells next settle.
    pub lands_whole: bool,
    pub actions: Vec<ActionKind>,
    pub cards: Vec<Card>,
    /// Whether the queue ends where the level's own does, in any mode.
    pub deals_no_pieces: bool,
    /// Whether the game goes on over many boards.
    pub is_run: bool,
}

/// A mod's cell, in one of its forms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellKind {
    pub id: String,
    /// The letter that stands for it in boards drawn as text.
    pub letter: char,
    pub look: Look,
    /// A picture that is drawn in place of the look's figure and face.
    pub image: Option<Image>,
    /// How some values of its data change its look and its image. A later one goes over an earlier one.
    pub looks: Arc<[DataLook]>,
    pub falls: bool,
    pub joins: Joins,
    /// The name of what an erase beside it turns it into, which may be `empty`.
    pub breaks: Option<String>,
    pub data: Arc<CellData>,
    /// The number of the form, which says what values its data has. Form 0 has the defaults.
    pub form: usize,
}

/// What is different about a cell's look while one field of its data has one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataLook {
    pub field: usize,
    /// The index of the value among those of the field.
    pub digit: usize,
    pub change: LookChange,
}

/// The parts of a look that a mod has given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LookChange {
    pub figure: Option<Figure>,
    pub paint: Option<Paint>,
    pub emblem: Option<Emblem>,
    pub image: Option<Image>,
}

impl LookChange {
    pub fn apply_to(&self, kind: &mut CellKind) {
        let look = &mut kind.look;
        look.figure = self.figure.unwrap_or(look.figure);
        look.paint = self.paint.unwrap_or(look.paint);
        look.emblem = self.emblem.unwrap_or(look.emblem);
        kind.image = self.image.clone().or(kind.image.take());
    }
}

/// Which groups a mod's cell joins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Joins {
    Nothing,
    ItsOwnKind,
    Color(Cell),
}

/// How a mod's cell is painted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub figure: Figure,
    pub paint: Paint,
    /// What it shows in its middle.
    pub emblem: Emblem,
    /// The sides on which it has bonds.
    pub links: Sides,
}

/// The outline of a mod's cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figure {
    Round,
    Spiky,
    Gem,
    Cube,
    Bomb,
    Block,
}

impl Named for Figure {
    const WHAT: &'static str = "shape";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Round, "round"),
        (Self::Spiky, "spiky"),
        (Self::Gem, "gem"),
        (Self::Cube, "cube"),
        (Self::Bomb, "bomb"),
        (Self::Block, "block"),
    ];
}

/// A color: that of one of the rule set's cells, or any other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Paint {
    Like(Cell),
    Rgb([u8; 3]),
}

/// What a cell shows in its middle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Emblem {
    Face,
    Mark(char),
    Number(u32),
    Holds(Cell),
}

impl Look {
    /// The look of a cell whose mod is missing.
    pub const UNKNOWN: Self =
        Self { figure: Figure::Cube, paint: Paint::Like(Cell::HARD), emblem: Emblem::Mark('?'), links: 0 };
}

/// A mod's piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceKind {
    pub id: String,
    /// Its squares as offsets from its pivot, in reading order.
    pub squares: Vec<Offset>,
    /// The name of the cell that it is made of, unless each step gives its own.
    pub cell: Option<String>,
    pub rotation: Rotation,
    /// Its own shapes and kicks, if it has any.
    pub turns: Option<OwnTurns>,
}

impl PieceKind {
    /// How it moves, if it is made of `cell`.
    pub fn shape(&self, cell: Cell) -> PieceShape {
        PieceShape::new(&self.squares, self.rotation, cell).with_turns(self.turns)
    }
}

/// A mod's goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalSpec {
    pub id: String,
    /// The goal in words, with `{count}` and the names of its parameters in braces.
    pub label: String,
    /// The usual number, for a goal whose test counts something.
    pub count: Option<i64>,
    pub params: Vec<OptionSpec>,
}
