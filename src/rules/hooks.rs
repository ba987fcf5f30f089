//! Where mods meet the rules.

use std::convert::Infallible;

use super::{
    ActionKind, BoardEdit, Fall, Goal, Group, Link, Mode, Offer, OpponentNews, Order, Payment, State, Status,
    Step, Target, TrayNews,
};
use crate::text::words::Named;

/// The most links in a chain. Only a mod that keeps adding cells can make a chain that long.
pub const MAX_LINKS: usize = 1000;

/// The mods of a game, as a turn sees them. A mod is named by its place among them, from 0.
pub trait Hooks {
    type Error;

    /// Calls every mod's hook for an event. Each may change the points that are about to be paid.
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

    /// Whether a mod's goal holds after a turn. What the mod says meanwhile goes into the payment.
    fn meets(&mut self, _: &State, _: &Goal, _: Summary, _: &mut Payment) -> Result<bool, Self::Error> {
        Ok(false)
    }

    /// Fails because a chain has passed [`MAX_LINKS`].
    fn stop_chain(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Fails because a mod's order has passed a limit.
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

/// The hooks of a game with no mods.
pub struct NoMods;

impl Hooks for NoMods {
    type Error = Infallible;

    fn fire(&mut self, _: &State, _: HookEvent<'_>, _: &mut Payment) -> Result<(), Infallible> {
        Ok(())
    }
}

/// The functions that a mod may define, for the rules to call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hook {
    Start,
    Lock,
    Garbage,
    Erase,
    Chain,
    AllClear,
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
    Opponent,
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
        (Self::AllClear, "onZenkeshi"),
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
        (Self::Opponent, "onOpponent"),
        (Self::Worth, "worth"),
    ];
}

impl Hook {
    /// Whether the hook may change more than the score.
    pub fn is_rule(self) -> bool {
        use Hook::*;
        match self {
            BeforeGame | NextPiece | FindErase | Settle | AfterTurn | Attack | PlaceGarbage => true,
            Act | Timer | Pick | Opponent => true,
            Start | Lock | Garbage | Erase | Chain | AllClear | TurnEnd | End | Incoming | Worth => false,
        }
    }
}

/// What a turn has done so far: its links, the cells of their groups, and its points.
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
    AllClear { chain: usize },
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
            Self::AllClear { .. } => Hook::AllClear,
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
    /// A piece has come into sight. Steps are numbered from 0.
    NextPiece {
        number: usize,
        step: &'a mut Step,
    },
    /// Which groups go. `chain` is the number that their link would have.
    FindErase {
        chain: usize,
        groups: &'a mut Vec<Group>,
    },
    /// The board is about to fall. `chain` is the number of the link that has just gone, or 0.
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
    /// `by` is the place of the mod that has set the timer.
    Timer {
        by: usize,
        name: &'a str,
    },
    Pick {
        offer: &'a Offer,
        card: usize,
    },
    Opponent(OpponentNews),
    /// Asked for the CPU, between two turns. The hook may change nothing.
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
            Self::Opponent(_) => Hook::Opponent,
            Self::Worth { .. } => Hook::Worth,
        }
    }
}

/// What a rule hook did beside answering.
#[derive(Debug, Default)]
pub struct RuleAnswer {
    /// What it did to the board.
    pub edit: BoardEdit,
    pub payment: Payment,
    /// How the game is to end with this turn.
    pub ending: Option<Status>,
    /// Whether the game is lost, unless this turn wins it.
    pub tops_out: bool,
    pub orders: Vec<Order>,
}
