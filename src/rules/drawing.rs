//! What mods describe on and beside the board. No rule reads it.

use super::assets::Image;
use super::parts::Paint;
use super::{Cell, Move, Pos, Target};
use crate::text::words::Named;

/// The whole picture after a turn, from the back to the front.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing(pub Vec<Drawn>);

/// One part of a drawing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub element: Element,
    pub color: Paint,
    /// What its tooltip says. It is empty if there is none.
    pub tip: String,
}

/// A thing that a mod can draw. A place given as two floats is a column and a row from 0. With no place, the
/// thing stands beside the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Element {
    Mark {
        at: Pos,
        sign: Option<Sign>,
        text: String,
    },
    Highlight {
        at: Pos,
        size: [usize; 2],
        pulses: bool,
        covers: bool,
    },
    /// A line between two squares, which follows their cells.
    Line {
        ends: [Pos; 2],
    },
    /// A line between any two points.
    Stroke {
        ends: [[f32; 2]; 2],
    },
    Text {
        at: Option<[f32; 2]>,
        text: String,
        size: f32,
    },
    Bar {
        at: Option<[f32; 2]>,
        width: f32,
        label: String,
        value: f64,
        max: f64,
    },
    Picture(Picture),
}

/// A mod's image on or beside the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// `None` if a replay has left its file out.
    pub image: Option<Image>,
    pub path: String,
    pub at: Option<[f32; 2]>,
    /// Its longer side, in squares.
    pub size: f32,
    /// A few letters in its corner.
    pub text: String,
    /// Whether it lies behind the cells.
    pub is_behind: bool,
    /// The label of the points at which it fires.
    pub credit: Option<String>,
}

/// What the player is about to do, which a mod may draw.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aiming {
    /// The name of the action that is being aimed, as its mod spells it, and its target.
    pub cursor: Option<(String, Target)>,
    pub piece: Option<PieceInHand>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceInHand {
    /// The move that it would make if it went straight down.
    pub played: Move,
    /// Its cells, each with its column and row. It may be above the board.
    pub cells: Vec<([i32; 2], Cell)>,
}

/// One line of a dialogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speech {
    /// Who speaks. It is empty for a narrator.
    pub name: String,
    pub text: String,
    pub portrait: Option<Portrait>,
}

/// The face beside a line of a dialogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Portrait {
    Image(Image),
    /// The id of one of the ladder's opponents.
    Character(String),
}

impl Element {
    pub fn is_beside_the_board(&self) -> bool {
        matches!(
            self,
            Self::Text { at: None, .. }
                | Self::Bar { at: None, .. }
                | Self::Picture(Picture { at: None, .. })
        )
    }

    /// The squares whose cells the element follows when they move.
    pub fn anchors(&mut self) -> &mut [Pos] {
        match self {
            Self::Mark { at, .. } => std::slice::from_mut(at),
            Self::Line { ends } => ends,
            Self::Highlight { .. }
            | Self::Stroke { .. }
            | Self::Text { .. }
            | Self::Bar { .. }
            | Self::Picture(_) => &mut [],
        }
    }
}

/// The shape of a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    Ring,
    Dot,
    Cross,
    Star,
    Frame,
}

impl Named for Sign {
    const WHAT: &'static str = "shape";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Ring, "ring"),
        (Self::Dot, "dot"),
        (Self::Cross, "cross"),
        (Self::Star, "star"),
        (Self::Frame, "frame"),
    ];
}
