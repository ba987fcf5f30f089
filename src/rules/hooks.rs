//! Where mods meet the rules.

use std::convert::Infallible;

use super::{
    ActionKind, BoardEdit, Fall, Goal, Group, Link, Mode, Offer, Order, Payment, State, Status, Step, Target,
    TrayNews,
};
use crate::text::words::Named;

/// Only a mod can make a chain go on for longer.
pub const MAX_LINKS: usize = 1000;

/// Whatever has a say in a turn as it is played.
pub trait Hooks {
    type Error;

    /// Called as something happens, with the points that it is about to pay.
    fn fire(
        &mut self,
        state: &State,
        hook_event: HookEvent<'_>,
        payment: &mut Payment,
    ) -> Result<(), Self::Error>;

    /// The place of the first mod, from this one on, that has a rule hook.
    fn next_with(&self, _hook: Hook, _from: usize) -> Option<usize> {
        None
    }

    /// Calls one mod's rule hook.
    fn rule(
        &mut self,
        _by: usize,
        _state: &State,
        _ask: &mut RuleQuery<'_>,
    ) -> Result<RuleAnswer, Self::Error> {
        Ok(RuleAnswer::default())
    }

    /// Whether a mod's goal holds after a turn.
    fn meets(&mut self, _: &State, _: &Goal, _: Summary, _: &mut Payment) -> Result<bool, Self::Error> {
        Ok(false)
    }

    /// Called when a chain has passed [`MAX_LINKS`].
    fn stop_chain(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Called when a mod's order has passed a limit.
    fn refuse(&mut self, _by: usize, _: Overflow) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// What a game has too many of.
#[derive(Clone, Copy, Debug)]
pub enum Overflow {
    Timers,
    Offers,
}

/// The rule set as it stands.
pub struct NoMods;

impl Hooks for NoMods {
    type Error = Infallible;

    fn fire(&mut self, _: &State, _: HookEvent<'_>, _: &mut Payment) -> Result<(), Infallible> {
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
    Incoming,
    BeforeGame,
    NextPiece,
    FindErase,
    Settle,
    AfterTurn,
    Attack,
    PlaceGarbage,
    Act,
    Timer,
    Pick,
    Worth,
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
        (Self::Incoming, "onIncoming"),
        (Self::BeforeGame, "beforeGame"),
        (Self::NextPiece, "nextPiece"),
        (Self::FindErase, "findErase"),
        (Self::Settle, "settle"),
        (Self::AfterTurn, "afterTurn"),
        (Self::Attack, "attack"),
        (Self::PlaceGarbage, "placeGarbage"),
        (Self::Act, "act"),
        (Self::Timer, "onTimer"),
        (Self::Pick, "onPick"),
        (Self::Worth, "worth"),
    ];
}

impl Hook {
    pub fn is_rule(self) -> bool {
        matches!(
            self,
            Self::BeforeGame
                | Self::NextPiece
                | Self::FindErase
                | Self::Settle
                | Self::AfterTurn
                | Self::Attack
                | Self::PlaceGarbage
                | Self::Act
                | Self::Timer
                | Self::Pick
        )
    }
}

/// What a turn has done so far.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub chain: usize,
    pub erased: usize,
    pub points: i64,
}

/// What an event hook is told.
#[derive(Clone, Copy, Debug)]
pub enum HookEvent<'a> {
    Start { mode: Mode },
    Lock { cells: &'a [Fall], piece: &'a Step },
    Garbage { cells: &'a [Fall] },
    Erase { group: &'a Group, chain: usize },
    Chain { link: &'a Link },
    Zenkeshi { chain: usize },
    TurnEnd(Summary),
    End { won: bool, pieces_left: usize },
    Incoming(TrayNews),
}

impl HookEvent<'_> {
    pub fn hook(&self) -> Hook {
        match self {
            Self::Start { .. } => Hook::Start,
            Self::Lock { .. } => Hook::Lock,
            Self::Garbage { .. } => Hook::Garbage,
            Self::Erase { .. } => Hook::Erase,
            Self::Chain { .. } => Hook::Chain,
            Self::Zenkeshi { .. } => Hook::Zenkeshi,
            Self::TurnEnd(_) => Hook::TurnEnd,
            Self::End { .. } => Hook::End,
            Self::Incoming(_) => Hook::Incoming,
        }
    }
}

/// What a rule hook is asked. Each mod gets the answer as the one before it left it.
#[derive(Debug)]
pub enum RuleQuery<'a> {
    BeforeGame,
    /// Steps are numbered from 0.
    NextPiece {
        number: usize,
        step: &'a mut Step,
    },
    /// `chain` is the number that the link would have.
    FindErase {
        chain: usize,
        groups: &'a mut Vec<Group>,
    },
    /// `chain` is the link that has just gone, or 0.
    Settle {
        chain: usize,
        is_done: &'a mut bool,
    },
    AfterTurn(Summary),
    /// `amount` is the garbage that `link` is about to send.
    Attack {
        link: &'a Link,
        amount: &'a mut u32,
    },
    /// The garbage that is about to land.
    PlaceGarbage {
        cells: &'a mut Vec<Fall>,
    },
    Act {
        kind: &'a ActionKind,
        target: Target,
        is_legal: &'a mut bool,
    },
    /// `by` is the place of the mod that has set it.
    Timer {
        by: usize,
        name: &'a str,
    },
    Pick {
        offer: &'a Offer,
        card: usize,
    },
    /// For the CPU, between two turns. It may change nothing.
    Worth {
        points: &'a mut Option<i64>,
    },
}

impl RuleQuery<'_> {
    pub fn hook(&self) -> Hook {
        match self {
            Self::BeforeGame => Hook::BeforeGame,
            Self::NextPiece { .. } => Hook::NextPiece,
            Self::FindErase { .. } => Hook::FindErase,
            Self::Settle { .. } => Hook::Settle,
            Self::AfterTurn(_) => Hook::AfterTurn,
            Self::Attack { .. } => Hook::Attack,
            Self::PlaceGarbage { .. } => Hook::PlaceGarbage,
            Self::Act { .. } => Hook::Act,
            Self::Timer { .. } => Hook::Timer,
            Self::Pick { .. } => Hook::Pick,
            Self::Worth { .. } => Hook::Worth,
        }
    }

    /// Whether the mod at this place is asked. An action or a timer concerns only its own.
    pub fn is_for(&self, place: usize) -> bool {
        match self {
            Self::Act { kind, .. } => kind.by == place,
            Self::Timer { by, .. } => *by == place,
            _ => true,
        }
    }
}

/// What a rule hook did beside answering.
#[derive(Debug, Default)]
pub struct RuleAnswer {
    pub edit: BoardEdit,
    pub payment: Payment,
    /// How the game is to end with this turn.
    pub ending: Option<Status>,
    /// Whether it is lost, unless this turn wins it.
    pub tops_out: bool,
    pub orders: Vec<Order>,
}
