//! What hooks are given, as Lua tables.

use mlua::{Lua, Table};

use crate::rules::parts::short_name;
use crate::rules::{Fall, Group, HookEvent, ModContent, Pos, RuleQuery, State, Step, Summary};
use crate::words::Named;

/// A table with these fields.
macro_rules! record {
    ($lua:expr, { $($key:ident: $value:expr),* $(,)? }) => {{
        let table = $lua.create_table()?;
        $(table.raw_set(stringify!($key), $value)?;)*
        table
    }};
}

/// An event hook's second argument, but for its `score`.
pub fn event(lua: &Lua, content: &ModContent, hook_event: HookEvent<'_>) -> mlua::Result<Table> {
    Ok(match hook_event {
        HookEvent::Start { mode } => record!(lua, { mode: mode.name() }),
        HookEvent::Lock { cells } | HookEvent::Garbage { cells } => {
            record!(lua, { cells: list(lua, cells, |lua, fall| landed(lua, content, fall))? })
        }
        HookEvent::Erase { group: erased, chain } => group(lua, content, erased, chain)?,
        HookEvent::Chain { link } => {
            let paid = |lua: &Lua, erased: &Group| {
                let table = group(lua, content, erased, link.chain)?;
                table.raw_set("score", erased.payment.points).map(|()| table)
            };
            let groups = list(lua, &link.groups, paid)?;
            let table = record!(lua, { chain: link.chain, erased: link.erased(), colors: link.colors(), groups: groups });
            if let Some(feat) = link.feat {
                table.raw_set("lines", feat.lines)?;
                table.raw_set("spin", feat.spin.map(|spin| spin.name()))?;
                table.raw_set("combo", feat.combo)?;
                table.raw_set("back_to_back", feat.back_to_back)?;
            }
            table
        }
        HookEvent::Zenkeshi { chain } => record!(lua, { chain: chain }),
        HookEvent::TurnEnd(so_far) => summary(lua, so_far)?,
        HookEvent::End { won, pieces_left } => record!(lua, { won: won, pieces_left: pieces_left }),
    })
}

fn list<T>(
    lua: &Lua,
    items: &[T],
    to_table: impl Fn(&Lua, &T) -> mlua::Result<Table>,
) -> mlua::Result<Table> {
    let list = lua.create_table_with_capacity(items.len(), 0)?;
    items.iter().try_for_each(|item| list.raw_push(to_table(lua, item)?))?;
    Ok(list)
}

fn position(lua: &Lua, pos: &Pos) -> mlua::Result<Table> {
    Ok(record!(lua, { x: pos.x + 1, y: pos.y + 1 }))
}

fn landed(lua: &Lua, content: &ModContent, fall: &Fall) -> mlua::Result<Table> {
    let table = position(lua, &fall.to)?;
    table.raw_set("color", content.name(fall.cell)).map(|()| table)
}

fn group(lua: &Lua, content: &ModContent, group: &Group, chain: usize) -> mlua::Result<Table> {
    let cells = list(lua, &group.cells, position)?;
    let color = (!group.color.is_empty()).then(|| content.name(group.color));
    Ok(record!(lua, { color: color, size: group.cells.len(), cells: cells, chain: chain }))
}

pub fn summary(lua: &Lua, Summary { chain, erased, points }: Summary) -> mlua::Result<Table> {
    Ok(record!(lua, { chain: chain, erased: erased, points: points }))
}

/// A rule hook's second argument.
pub fn question(lua: &Lua, state: &State, query: &RuleQuery<'_>) -> mlua::Result<Table> {
    let content = state.content();
    Ok(match *query {
        RuleQuery::BeforeGame => record!(lua, { mode: state.setup.mode.name() }),
        RuleQuery::NextPiece { number, ref step } => {
            let names: Vec<&str> = step.cells().into_iter().map(|cell| content.name(cell)).collect();
            let (cells, random) =
                (Some(names).filter(|names| !names.is_empty()), number >= state.setup.queue.len());
            record!(lua, { name: piece_name(step), cells: cells, number: number + 1, random: random })
        }
        RuleQuery::FindErase { chain, ref groups } => {
            list(lua, groups, |lua, found| group(lua, content, found, chain))?
        }
        RuleQuery::Settle { chain, .. } => record!(lua, { chain: chain }),
        RuleQuery::AfterTurn(so_far) => summary(lua, so_far)?,
        RuleQuery::Attack { link, ref amount } => {
            record!(lua, { amount: **amount, chain: link.chain, points: link.points() })
        }
    })
}

pub fn piece_name(step: &Step) -> &str {
    match step {
        Step::Pair(_) => "pair",
        Step::Tetromino(shape) => shape.name(),
        Step::Modded(piece) => short_name(&piece.id),
        Step::Garbage(_) => "garbage",
    }
}
