//! Plays the mods of old replays as they were recorded.
//!
//! In a replay of format 1 or 2, a mod that does not say `api = 2` had a smaller API. It was free to use the
//! later names for ends of its own, so they are hidden from it and not read from it. The lists here never
//! change: they describe a stored format.

use mlua::{Table, Value};

use super::Script;
use crate::rules::Hook;

/// Whether this mod had the smaller API. `mod_table` is its global `mod`.
pub fn applies(script: &Script, mod_table: &Value) -> bool {
    let declared_api = || mod_table.as_table()?.raw_get::<f64>("api").ok();
    script.is_from_old_replay() && !declared_api().is_some_and(|api| api >= 2.0)
}

/// Whether that API had this hook. A new hook is never one of these, and neither is `draw`.
pub fn has_hook(hook: Hook) -> bool {
    use Hook::*;
    let events = [Start, Lock, Garbage, Erase, Chain, AllClear, TurnEnd, End];
    let rules = [BeforeGame, NextPiece, FindErase, Settle, AfterTurn, Attack, Act];
    events.contains(&hook) || rules.contains(&hook)
}

/// Whether that API lacked this key of the table at `path`, such as `mod.cells.rock`.
pub fn lacks_key(path: &str, key: &str) -> bool {
    let path: Vec<&str> = path.split('.').collect();
    matches!(
        (&path[..], key),
        (["mod"], "cards" | "run" | "skin")
            | (["mod", "cells", _], "data" | "links" | "shows")
            | (["mod", "cells", _, "look"], "image")
            | (["mod", "pieces", _], "kicks")
    )
}

/// Whether no mod of an old replay could have this key of the table at `path`, whatever its `api`.
pub fn is_newer_key(path: &str, key: &str) -> bool {
    let is_card = path.starts_with("mod.cards.") || path.starts_with("cards[");
    let path: Vec<&str> = path.split('.').collect();
    (is_card && key == "image")
        || matches!((&path[..], key), (["mod", "cells", _], "looks") | (["mod", "pieces", _], "shapes"))
}

/// Removes the fields that this hook's argument lacked.
pub fn remove_newer_fields(hook: Hook, fields: &Table) -> mlua::Result<()> {
    match hook {
        Hook::Lock => fields.raw_set("piece", Value::Nil),
        Hook::Chain => fields.raw_set("broken", Value::Nil),
        _ => Ok(()),
    }
}
