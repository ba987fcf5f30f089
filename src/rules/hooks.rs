//! Where mods meet the rules.

use std::convert::Infallible;

use super::{Fall, Group, Link, Mode, Payment, State};
use crate::words::Named;

/// Whatever may change the points of a turn as it is played.
pub trait Hooks {
    type Error;

    /// Called as something happens, with the points that it is about to pay.
    fn fire(&mut self, state: &State, cue: Cue<'_>, payment: &mut Payment) -> Result<(), Self::Error>;
}

/// The rule set as it stands.
pub struct NoMods;

impl Hooks for NoMods {
    type Error = Infallible;

    fn fire(&mut self, _: &State, _: Cue<'_>, _: &mut Payment) -> Result<(), Infallible> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Start,
    Lock,
    Garbage,
    Erase,
    Chain,
    Zenkeshi,
    TurnEnd,
    End,
}

impl Named for Hook {
    const WHAT: &'static str = "hook";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Start, "onStart"),
        (Self::Lock, "onLock"),
        (Self::Garbage, "onGarbage"),
        (Self::Erase, "onErase"),
        (Self::Chain, "onChain"),
        (Self::Zenkeshi, "onZenkeshi"),
        (Self::TurnEnd, "onTurnEnd"),
        (Self::End, "onEnd"),
    ];
}

/// What a hook is told.
#[derive(Clone, Copy, Debug)]
pub enum Cue<'a> {
    Start { mode: Mode },
    Lock { cells: &'a [Fall] },
    Garbage { cells: &'a [Fall] },
    Erase { group: &'a Group, chain: usize },
    Chain { link: &'a Link },
    Zenkeshi { chain: usize },
    TurnEnd { chain: usize, erased: usize, points: i64 },
    End { won: bool, pieces_left: usize },
}

impl Cue<'_> {
    pub fn hook(&self) -> Hook {
        match self {
            Self::Start { .. } => Hook::Start,
            Self::Lock { .. } => Hook::Lock,
            Self::Garbage { .. } => Hook::Garbage,
            Self::Erase { .. } => Hook::Erase,
            Self::Chain { .. } => Hook::Chain,
            Self::Zenkeshi { .. } => Hook::Zenkeshi,
            Self::TurnEnd { .. } => Hook::TurnEnd,
            Self::End { .. } => Hook::End,
        }
    }
}
