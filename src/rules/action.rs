//! Actions: the moves that mods define.

use std::collections::BTreeMap;
use std::fmt;

use super::{Facing, Illegal, ModContent, Mode, Move, Pos, Settings, State, Step};

/// The most bytes in an action's name.
pub const MAX_ACTION_NAME: usize = 16;
/// The most uses that an action may be given on one board.
pub const MAX_USES: u16 = 999;

/// Words that are other moves, and so cannot name an action.
const TAKEN_NAMES: [&str; 8] = ["time", "timer", "blocked", "pick", "hn", "he", "hs", "hw"];

/// An action's name, in lower case. It has a fixed size, so that a move is `Copy` and can be read with no mod
/// at hand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActionName([u8; MAX_ACTION_NAME]);

impl ActionName {
    /// `None` unless it starts with two letters and cannot be taken for another move.
    pub fn parse(typed: &str) -> Option<Self> {
        let name = typed.trim().to_ascii_lowercase();
        let is_valid = name.as_bytes().get(..2)?.iter().all(u8::is_ascii_alphabetic)
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !TAKEN_NAMES.contains(&&*name);
        let mut bytes = [0; MAX_ACTION_NAME];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        is_valid.then_some(Self(bytes))
    }

    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(MAX_ACTION_NAME);
        std::str::from_utf8(&self.0[..length]).unwrap_or_default()
    }
}

impl fmt::Display for ActionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for ActionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// What sort of thing an action is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    #[default]
    None,
    Column,
    Cell,
}

impl crate::text::words::Named for Aim {
    const WHAT: &'static str = "target";
    const NAMES: &'static [(Self, &'static str)] =
        &[(Self::Cell, "cell"), (Self::Column, "column"), (Self::None, "none")];
}

/// Where an action is aimed. Columns and rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    None,
    Column(u8),
    Square(u8, u8),
}

impl Target {
    pub fn column(self) -> Option<usize> {
        if let Self::Column(x) | Self::Square(x, _) = self { Some(x.into()) } else { None }
    }

    pub fn row(self) -> Option<usize> {
        if let Self::Square(_, y) = self { Some(y.into()) } else { None }
    }
}

/// How often a board may use each action beside its queue.
pub type ActionUses = BTreeMap<ActionName, u16>;

/// An action as its mod declares it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActionKind {
    pub name: ActionName,
    /// Its name as the mod spells it.
    pub spelling: String,
    pub label: String,
    /// The capital letter or the digit of the key that it asks for.
    pub key: Option<char>,
    /// The arrow that plays it, in place of a key.
    pub arrow: Option<Facing>,
    pub aim: Aim,
    /// How many columns the cursor covers, from the target to the right.
    pub width: usize,
    /// How often it may be used on each board, beside the times that the queue names it. `None` is no limit.
    pub uses: Option<u16>,
    /// The place of its mod among the running ones.
    pub by: usize,
}

impl ActionKind {
    /// The target that is nearest to a square.
    pub fn target_near(&self, at: Pos, settings: &Settings) -> Target {
        let x = at.x.min(settings.width.saturating_sub(self.width)) as u8;
        match self.aim {
            Aim::None => Target::None,
            Aim::Column => Target::Column(x),
            Aim::Cell => Target::Square(x, at.y.min(settings.height - 1) as u8),
        }
    }

    /// Every target on the board, lowest, then leftmost, first.
    fn targets(&self, settings: &Settings) -> impl Iterator<Item = Target> {
        let columns = match self.aim {
            Aim::None => 1,
            Aim::Column | Aim::Cell => (settings.width + 1).saturating_sub(self.width),
        };
        let rows = if self.aim == Aim::Cell { settings.height } else { 1 };
        let squares = (0..rows).flat_map(move |y| (0..columns).map(move |x| Pos::new(x, y)));
        squares.map(move |square| self.target_near(square, settings))
    }

    fn check(&self, target: Target, settings: &Settings) -> Result<(), Illegal> {
        let square = Pos::new(target.column().unwrap_or(0), target.row().unwrap_or(0));
        let nearest = self.target_near(square, settings);
        if std::mem::discriminant(&nearest) != std::mem::discriminant(&target) {
            return Err(Illegal::WrongTarget(self.aim));
        }
        if nearest == target { Ok(()) } else { Err(Illegal::TargetOffTheBoard) }
    }
}

impl ModContent {
    pub fn action(&self, name: ActionName) -> Option<&ActionKind> {
        self.actions.iter().find(|kind| kind.name == name)
    }

    /// Sets how often each action may be used. A board that names any action gets only the uses that it
    /// names. Any other board gets what the mods declare. A puzzle has to end, so it gets one use where they
    /// declare no limit.
    pub fn allot_actions(&mut self, named: &ActionUses, queue: &[Step], mode: Mode) {
        let names_any = !named.is_empty() || queue.iter().any(|step| step.action().is_some());
        for kind in &mut self.actions {
            if names_any {
                kind.uses = Some(named.get(&kind.name).copied().unwrap_or(0));
            } else if kind.uses.is_none() && mode == Mode::Puzzle {
                kind.uses = Some(1);
            }
        }
    }
}

impl State {
    /// How often an action can still be used beside the queue. `None` is no limit.
    pub fn uses_left(&self, kind: &ActionKind) -> Option<u16> {
        let spent = self.agenda.spent.get(&kind.name).copied().unwrap_or(0);
        Some(kind.uses?.saturating_sub(spent))
    }

    /// The actions that can be played now. One that is next in the queue comes first.
    pub fn usable_actions(&self) -> Vec<&ActionKind> {
        if self.content().actions.is_empty() || self.offer().is_some() {
            return Vec::new();
        }
        let next = self.next_step();
        if let Some(Step::Garbage(_)) = next {
            return Vec::new();
        }
        let is_queued = |kind: &ActionKind| next.as_ref().and_then(Step::action) == Some(kind.name);
        let all = self.content().actions.iter();
        let mut usable: Vec<_> =
            all.filter(|kind| is_queued(kind) || self.uses_left(kind) != Some(0)).collect();
        usable.sort_by_key(|kind| !is_queued(kind));
        usable
    }

    /// A move for each target of each usable action. Only its mod can say which of them are legal.
    pub fn action_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for kind in self.usable_actions() {
            moves.extend(kind.targets(self.settings()).map(|target| Move::act(kind.name, target)));
        }
        moves
    }

    pub(super) fn check_action(&self, name: ActionName, target: Target) -> Result<(), Illegal> {
        let kind = self.content().action(name).ok_or(Illegal::UnknownAction)?;
        match self.next_step() {
            Some(Step::Garbage(_)) => return Err(Illegal::GarbageIsNext),
            Some(Step::Action(queued)) if queued == name => {}
            _ if self.uses_left(kind) == Some(0) => return Err(Illegal::NoUseLeft),
            _ => {}
        }
        kind.check(target, self.settings())
    }
}
