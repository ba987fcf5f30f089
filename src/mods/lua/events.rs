//! What hooks are given, as Lua tables.

use mlua::{Lua, Table};

use super::reads::Subject;
use super::scans::Run;
use crate::rules::parts::short_name;
use crate::rules::{Breakage, Fall, Group, HookEvent, ModContent, Pos, RuleQuery, State, Step, Summary};
use crate::text::words::Named;

/// A table with these fields.
macro_rules! record {
    ($lua:expr, { $($key:ident: $value:expr),* $(,)? }) => {{
        let table = $lua.create_table_with_capacity(0, [$(stringify!($key)),*].len())?;
        $(table.raw_set(stringify!($key), $value)?;)*
        table
    }};
}

/// A hook's second argument, but for its `score`. `version` is the mod's `api`.
pub fn fields(lua: &Lua, state: &State, subject: Subject<'_>, version: i64) -> mlua::Result<Table> {
    match subject {
        Subject::Event(hook_event) => event(lua, state.content(), hook_event, version),
        Subject::Query(query) => question(lua, state, query),
        Subject::Goal(_, turn) => summary(lua, turn),
    }
}

/// What `game:runs` returns.
pub fn runs(lua: &Lua, content: &ModContent, runs: &[Run]) -> mlua::Result<Table> {
    list(lua, runs, |lua, run| {
        Ok(record!(lua, { name: content.name(run.cell), cells: list(lua, &run.squares, position)? }))
    })
}

fn event(lua: &Lua, content: &ModContent, hook_event: HookEvent<'_>, version: i64) -> mlua::Result<Table> {
    Ok(match hook_event {
        HookEvent::Start { mode } => record!(lua, { mode: mode.name() }),
        HookEvent::Lock { cells, piece: step } if version >= 2 => {
            let cells = list(lua, cells, |lua, fall| landed(lua, content, fall))?;
            record!(lua, { cells: cells, piece: piece(lua, content, step)? })
        }
        HookEvent::Lock { cells, .. } | HookEvent::Garbage { cells } => {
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
            if version >= 2 {
                table.raw_set("broken", list(lua, &link.broken, |lua, it| breakage(lua, content, it))?)?;
            }
            if let Some(feat) = link.feat {
                table.raw_set("lines", feat.lines)?;
                table.raw_set("spin", feat.spin.map(|spin| spin.name()))?;
                table.raw_set("combo", feat.combo)?;
                table.raw_set("back_to_back", feat.back_to_back)?;
            }
            table
        }
        HookEvent::Incoming(news) => {
            record!(lua, { falling: news.falling, waiting: news.waiting, canceled: news.canceled })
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

fn filled(lua: &Lua, pos: Pos, name: &str) -> mlua::Result<Table> {
    Ok(record!(lua, { x: pos.x + 1, y: pos.y + 1, name: name }))
}

fn breakage(
    lua: &Lua,
    content: &ModContent,
    &Breakage { pos, cell, into }: &Breakage,
) -> mlua::Result<Table> {
    let table = filled(lua, pos, content.name(cell))?;
    table.raw_set("into", (!into.is_empty()).then(|| content.name(into))).map(|()| table)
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

fn piece(lua: &Lua, content: &ModContent, step: &Step) -> mlua::Result<Table> {
    let names: Vec<&str> = step.cells().into_iter().map(|cell| content.form_name(cell)).collect();
    Ok(record!(lua, { name: piece_name(step), cells: Some(names).filter(|names| !names.is_empty()) }))
}

fn summary(lua: &Lua, Summary { chain, erased, points }: Summary) -> mlua::Result<Table> {
    Ok(record!(lua, { chain: chain, erased: erased, points: points }))
}

fn question(lua: &Lua, state: &State, query: &RuleQuery<'_>) -> mlua::Result<Table> {
    let content = state.content();
    Ok(match *query {
        RuleQuery::BeforeGame => record!(lua, { mode: state.setup.mode.name() }),
        RuleQuery::NextPiece { number, ref step } => {
            let table = piece(lua, content, step)?;
            table.raw_set("number", number + 1)?;
            table.raw_set("random", number >= state.setup.queue.len())?;
            table
        }
        RuleQuery::FindErase { chain, ref groups } => {
            list(lua, groups, |lua, found| group(lua, content, found, chain))?
        }
        RuleQuery::PlaceGarbage { ref cells } => {
            list(lua, cells, |lua, fall| filled(lua, fall.to, content.form_name(fall.cell)))?
        }
        RuleQuery::Settle { chain, .. } => record!(lua, { chain: chain }),
        RuleQuery::AfterTurn(so_far) => summary(lua, so_far)?,
        RuleQuery::Attack { link, ref amount } => {
            record!(lua, { amount: **amount, chain: link.chain, points: link.points() })
        }
        RuleQuery::Act { kind, target, .. } => {
            let [x, y] = [target.column(), target.row()].map(|at| at.map(|at| at + 1));
            record!(lua, { name: kind.spelling.as_str(), x: x, y: y })
        }
        RuleQuery::Worth { .. } => lua.create_table()?,
        RuleQuery::Timer { name, .. } => record!(lua, { name: name }),
        RuleQuery::Pick { offer, card } => {
            record!(lua, { name: offer.cards[card].name.as_str(), label: offer.cards[card].label.as_str(), number: card + 1, title: offer.title.as_str() })
        }
    })
}

pub fn piece_name(step: &Step) -> &str {
    match step {
        Step::Pair(_) => "pair",
        Step::Tetromino(shape) => shape.name(),
        Step::Modded(piece) => short_name(&piece.id),
        Step::Garbage(_) => "garbage",
        Step::Action(name) => name.as_str(),
    }
}
