//! Why a call of a hook could not be remembered, and what is learned from that.

use std::cell::RefCell;
use std::rc::Rc;

use super::profile::Profile;
use super::reads::Hidden;
use crate::mods::lua::{Fault, Script};
use crate::rules::Hook;
use crate::text::Problem;
use crate::text::words::Named;

/// Why a mod's calls cannot be remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It has looked at these parts, for which it had stand-ins.
    Examined(Hidden),
    /// It has taken the length of a table with holes, whose layout was not captured.
    Holes,
    /// It has failed, and may do so in play too.
    Fault,
    /// It keeps an object whose insides cannot be read.
    Unreadable,
    LargeState,
    OldWalk,
    NearBudget,
    Other,
}

impl Obstacle {
    /// What the mod does and what it can do instead, in words for its author.
    fn cause(self) -> &'static str {
        match self {
            Self::Unreadable => t!(
                "it keeps a caught error, the main coroutine or a coroutine with a `<close>` variable; keep plain values instead"
            ),
            Self::LargeState => {
                t!("it keeps over 100,000 values; work them out when they are needed instead")
            }
            Self::OldWalk => {
                t!(
                    "it goes on with `next` from where an earlier hook stopped; keep an index into a list instead"
                )
            }
            Self::NearBudget => t!("it comes near to the limit of instructions in one turn"),
            Self::Examined(_) | Self::Holes | Self::Fault | Self::Other => {
                t!("it looks into the workings of the sandbox")
            }
        }
    }
}

impl From<mlua::Error> for Obstacle {
    /// Reading and writing a mod's state fail only for lack of memory.
    fn from(_: mlua::Error) -> Self {
        Self::LargeState
    }
}

impl From<Fault> for Obstacle {
    fn from(_: Fault) -> Self {
        Self::Fault
    }
}

/// A line of one of a game's mods, in a call of one of its functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The mod's index.
    pub by: usize,
    /// The name of the hook that was called. `None` outside a call.
    pub function: Option<&'static str>,
    pub line: Option<usize>,
}

impl Place {
    pub fn in_mod(by: usize) -> Self {
        Self { by, function: None, line: None }
    }

    /// In a hook, or with `None` in the test of a goal.
    pub fn in_call(by: usize, hook: Option<Hook>, line: Option<usize>) -> Self {
        Self { by, function: Some(hook.map_or("test", Hook::name)), line }
    }

    /// Tells the mod's author that looking ahead is slow here.
    pub fn slow_because(self, cause: &str, scripts: &[Script]) -> Problem {
        let text = match self.function {
            Some(hook) => t!("looking ahead is slow in `%{hook}`, because %{cause}", hook, cause),
            None => t!("looking ahead is slow under this mod, because %{cause}", cause),
        };
        scripts[self.by].problem(self.line, text)
    }
}

/// Why a turn cannot be played by a memo, which must not be used again.
#[derive(Clone, Copy, Debug)]
pub struct Blocked {
    pub place: Place,
    pub obstacle: Obstacle,
}

impl Blocked {
    pub fn by(by: usize, obstacle: Obstacle) -> Self {
        Self { place: Place::in_mod(by), obstacle }
    }

    pub fn problem(self, scripts: &[Script]) -> Problem {
        self.place.slow_because(self.obstacle.cause(), scripts)
    }
}

/// What has been learned of a game's mods. It outlasts each memo.
///
/// A memo starts by taking a mod to look at as little as possible. So two of its states are equal if they
/// differ only in what no call has looked at *so far*. When a call does, the memo is replaced by one that
/// knows better, and no state of the old one is ever equal to one of the new.
pub struct Lessons {
    /// For each mod, what it has never looked at.
    pub(super) hidden: Vec<Hidden>,
    /// Whether the layout of each table is a part of the state.
    pub(super) keeps_layouts: bool,
    pub(super) profile: Rc<RefCell<Profile>>,
}

impl Lessons {
    pub fn new(mod_count: usize) -> Self {
        Self { hidden: vec![Hidden::ALL; mod_count], keeps_layouts: false, profile: Rc::default() }
    }

    /// Returns whether a new memo will get past what has blocked the last one.
    pub fn learn(&mut self, blocked: Blocked) -> bool {
        match blocked.obstacle {
            Obstacle::Examined(parts) => {
                let hidden = &mut self.hidden[blocked.place.by];
                *hidden = hidden.without(parts);
                true
            }
            Obstacle::Holes => self.keep_layouts(),
            _ => false,
        }
    }

    /// Makes the layout of each table a part of the states of a new memo. Returns false if it was so already.
    pub fn keep_layouts(&mut self) -> bool {
        !std::mem::replace(&mut self.keeps_layouts, true)
    }

    /// About how long all the calls that have run Lua took, in Lua instructions.
    pub fn lua_cost(&self) -> u64 {
        self.profile.borrow().total()
    }

    /// The line that is to blame for most of [`Self::lua_cost`], with what to do instead.
    pub fn costliest_line(&self, scripts: &[Script]) -> Option<Problem> {
        let (place, advice) = self.profile.borrow().costliest()?;
        Some(place.slow_because(advice, scripts))
    }
}
