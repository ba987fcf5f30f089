//! What the methods of one mod's `game` read and write.

use std::collections::BTreeSet;

use super::board::BoardCopy;
use crate::mods::lua::memo::ReadLog;
use crate::mods::lua::sandbox::stand_ins::Hidden;
use crate::rules::saved::SavedTable;
use crate::rules::{Hook, Note, Order, Status};
use crate::text::words::Named;

/// The state of the running hook, and the little that lasts from one hook to the next.
#[derive(Default)]
pub struct HookContext {
    /// `None` until there is a game.
    pub board: Option<BoardCopy>,
    /// What the mod gets stand-ins for. It is set before there is a game.
    pub hidden: Hidden,
    pub is_rule_hook: bool,
    /// The line where the running hook starts.
    pub hook_line: Option<usize>,
    /// The frame at which the move that is being played was made.
    pub frame: u32,
    /// How the running hook has ended the game.
    pub ending: Option<Status>,
    /// Whether the running hook has called `game:top_out`.
    pub tops_out: bool,
    /// The line where the running hook first changed the board, or where it ended the game.
    pub ruling_line: Option<usize>,
    /// The timers, offers and the like that the running hook has asked for.
    pub orders: Vec<Order>,
    /// The line of the last order.
    pub order_line: Option<usize>,
    /// `game.saved`, as the last hook has left it.
    pub saved: SavedTable,
    /// Whether any hook has used `game.saved`. Until one has, it cannot have changed.
    pub has_reached_saved: bool,
    /// The line where the running hook last used `game.saved`, or else where it starts.
    pub saved_line: Option<usize>,
    /// What the running hook has said, shown and printed.
    pub notes: Vec<Note>,
    /// What the running hook has read.
    pub log: ReadLog,
    /// How many lines the mod has printed in this turn.
    pub prints: usize,
    /// The labels that the mod is showing on the side panel.
    pub labels: BTreeSet<String>,
    /// The warnings that the mod has been given in this game.
    pub warned: BTreeSet<String>,
}

impl HookContext {
    /// Forgets all that the mod has done. The board is kept, since Lua's copy of it is kept too.
    pub fn rewind(&mut self) {
        *self = Self { board: self.board.take(), ..Self::default() };
    }

    /// The board, if the running hook may change the game. `line` finds the line that asks to.
    pub fn board_to_change(
        &mut self,
        line: impl FnOnce() -> Option<usize>,
    ) -> Result<&mut BoardCopy, String> {
        self.ruling_line = self.ruling_line.or_else(line);
        match &mut self.board {
            Some(board) if self.is_rule_hook => Ok(board),
            _ => {
                let rule_hooks: Vec<&str> =
                    Hook::all().filter(|hook| hook.is_rule()).map(Hook::name).collect();
                let (last, others) = rule_hooks.split_last().unwrap_or((&"", &[]));
                Err(format!("only a rule hook may do this: {} or {last}", others.join(", ")))
            }
        }
    }
}
