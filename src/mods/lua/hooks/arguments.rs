//! Builds the Lua table that each hook is given after `game`.

use mlua::{IntoLua, Lua, Table};

use super::Subject;
use crate::mods::lua::api::scans::Run;
use crate::mods::lua::sandbox::stand_ins::{Hidden, Part};
use crate::rules::drawing::{Aiming, PieceInHand};
use crate::rules::parts::short_name;
use crate::rules::{
    Breakage, Fall, Group, HookEvent, Link, ModContent, Pos, RuleQuery, State, Step, Summary,
};
use crate::text::words::Named;

/// A Lua table with these fields.
macro_rules! record {
    ($lua:expr, { $($key:ident: $value:expr),* $(,)? }) => {{
        let table = $lua.create_table_with_capacity(0, [$(stringify!($key)),*].len())?;
        $(table.raw_set(stringify!($key), $value)?;)*
        table
    }};
}

/// The fields of a hook's argument, other than its `score`.
pub fn fields(lua: &Lua, state: &State, subject: Subject<'_>, hidden: Hidden) -> mlua::Result<Table> {
    let tables = Tables { lua, content: state.content(), hidden };
    match subject {
        Subject::Event(event) => tables.event(state, event),
        Subject::Query(query) => tables.query(state, query),
        Subject::Goal(_, turn) => tables.summary(turn),
    }
}

/// What `game:runs` returns.
pub fn runs(lua: &Lua, content: &ModContent, runs: &[Run]) -> mlua::Result<Table> {
    let tables = Tables { lua, content, hidden: Hidden::default() };
    tables.list(runs, |run| {
        let name = content.name(run.cell);
        Ok(record!(lua, { name: name, cells: tables.list(&run.squares, |&pos| tables.named_cell(pos, name))? }))
    })
}

/// The third argument of `draw`.
pub fn hand(lua: &Lua, state: &State, Aiming { cursor, piece }: &Aiming) -> mlua::Result<Table> {
    let tables = Tables { lua, content: state.content(), hidden: Hidden::default() };
    let hand = lua.create_table()?;
    if let Some((action, target)) = cursor {
        let [x, y] = [target.column(), target.row()].map(|at| at.map(|at| at + 1));
        hand.raw_set("cursor", record!(lua, { action: action.as_str(), x: x, y: y }))?;
    }
    if let Some(PieceInHand { played, cells }) = piece
        && let Some(step) = state.step_played(played.finesse().hold)
    {
        let name = |cell| tables.content.name(cell);
        let cells = tables
            .list(cells, |&([x, y], cell)| Ok(record!(lua, { x: x + 1, y: y + 1, name: name(cell) })))?;
        let landing = state.landing(*played).unwrap_or_default();
        let landing = tables.list(&landing, |fall| tables.named_cell(fall.to, name(fall.cell)))?;
        hand.raw_set("piece", record!(lua, { name: piece_name(&step), cells: cells, landing: landing }))?;
    }
    Ok(hand)
}

/// What Lua calls a step of the queue.
pub fn piece_name(step: &Step) -> &str {
    match step {
        Step::Pair(_) => "pair",
        Step::Tetromino(shape) => shape.name(),
        Step::Modded(piece) => short_name(&piece.id),
        Step::Garbage(_) => "garbage",
        Step::Action(name) => name.as_str(),
    }
}

/// Makes Lua tables of the rules' values.
struct Tables<'a> {
    lua: &'a Lua,
    content: &'a ModContent,
    hidden: Hidden,
}

impl Tables<'_> {
    fn event(&self, state: &State, event: HookEvent<'_>) -> mlua::Result<Table> {
        let lua = self.lua;
        Ok(match event {
            HookEvent::Start { mode } => record!(lua, { mode: mode.name() }),
            HookEvent::Lock { cells, piece } => {
                record!(lua, { cells: self.landed(cells)?, piece: self.piece(piece)? })
            }
            HookEvent::Garbage { cells } => record!(lua, { cells: self.landed(cells)? }),
            HookEvent::Erase { group, chain } => self.group(state, group, chain)?,
            HookEvent::Chain { link } => self.link(state, link)?,
            HookEvent::Incoming(news) => {
                record!(lua, { falling: news.falling, waiting: news.waiting, canceled: news.canceled })
            }
            HookEvent::AllClear { chain } => record!(lua, { chain: chain }),
            HookEvent::TurnEnd(turn) => self.summary(turn)?,
            HookEvent::End { won, pieces_left } => record!(lua, { won: won, pieces_left: pieces_left }),
        })
    }

    fn query(&self, state: &State, query: &RuleQuery<'_>) -> mlua::Result<Table> {
        let lua = self.lua;
        Ok(match *query {
            RuleQuery::BeforeGame => record!(lua, { mode: state.setup.mode.name() }),
            RuleQuery::NextPiece { number, ref step } => {
                let table = self.piece(step)?;
                table.raw_set("number", number + 1)?;
                table.raw_set("random", number >= state.setup.queue.len())?;
                table
            }
            RuleQuery::FindErase { chain, ref groups } => {
                self.list(groups, |group| self.group(state, group, chain))?
            }
            RuleQuery::PlaceGarbage { ref cells } => {
                self.list(cells, |fall| self.named_cell(fall.to, self.content.form_name(fall.cell)))?
            }
            RuleQuery::Settle { chain, .. } => record!(lua, { chain: chain }),
            RuleQuery::AfterTurn(turn) => self.summary(turn)?,
            RuleQuery::Attack { link, ref amount } => {
                record!(lua, { amount: **amount, chain: link.chain, points: link.points() })
            }
            RuleQuery::Act { kind, target, .. } => record!(lua, {
                name: kind.spelling.as_str(),
                x: target.column().map(|x| x + 1),
                y: target.row().map(|y| y + 1),
            }),
            RuleQuery::Worth { .. } => lua.create_table()?,
            RuleQuery::Opponent(news) => record!(lua, {
                points: news.score,
                top: news.top,
                count: news.cells,
                garbage: news.garbage,
                waiting: news.waiting,
                chain: news.chain,
            }),
            RuleQuery::Timer { name, .. } => record!(lua, { name: name }),
            RuleQuery::Pick { offer, card } => record!(lua, {
                name: offer.cards[card].name.as_str(),
                label: offer.cards[card].label.as_str(),
                number: card + 1,
                title: offer.title.as_str(),
            }),
        })
    }

    fn list<T>(&self, items: &[T], to_table: impl Fn(&T) -> mlua::Result<Table>) -> mlua::Result<Table> {
        let list = self.lua.create_table_with_capacity(items.len(), 0)?;
        for item in items {
            list.raw_push(to_table(item)?)?;
        }
        Ok(list)
    }

    fn named_cell(&self, pos: Pos, name: impl IntoLua) -> mlua::Result<Table> {
        Ok(record!(self.lua, { x: pos.x + 1, y: pos.y + 1, name: name }))
    }

    fn landed(&self, falls: &[Fall]) -> mlua::Result<Table> {
        self.list(falls, |fall| {
            let [column, row] = Part::of_landed(std::ptr::eq(fall, &falls[0]));
            let x = self.hidden.show(column, fall.to.x + 1);
            let y = self.hidden.show(row, fall.to.y + 1);
            let name = self.hidden.show(Part::LandedNames, self.content.name(fall.cell));
            Ok(record!(self.lua, { x: x, y: y, name: name, color: name }))
        })
    }

    fn breakage(&self, breakage: &Breakage) -> mlua::Result<Table> {
        let table = self.named_cell(breakage.pos, self.content.name(breakage.cell))?;
        if !breakage.into.is_empty() {
            table.raw_set("into", self.content.name(breakage.into))?;
        }
        Ok(table)
    }

    fn group(&self, state: &State, group: &Group, chain: usize) -> mlua::Result<Table> {
        let name_at = |pos: Pos| self.hidden.show(Part::GroupNames, self.content.name(state.grid[pos]));
        let cells = self.list(&group.cells, |&pos| self.named_cell(pos, name_at(pos)))?;
        let color = if group.color.is_empty() { None } else { Some(self.content.name(group.color)) };
        Ok(record!(self.lua, { color: color, size: group.cells.len(), cells: cells, chain: chain }))
    }

    fn link(&self, state: &State, link: &Link) -> mlua::Result<Table> {
        let groups = self.list(&link.groups, |group| {
            let table = self.group(state, group, link.chain)?;
            table.raw_set("score", group.payment.points)?;
            Ok(table)
        })?;
        let table = record!(self.lua, {
            chain: link.chain,
            erased: link.erased(),
            colors: link.colors(),
            groups: groups,
            broken: self.list(&link.broken, |breakage| self.breakage(breakage))?,
        });
        if let Some(feat) = link.feat {
            table.raw_set("lines", feat.lines)?;
            table.raw_set("spin", feat.spin.map(|spin| spin.name()))?;
            table.raw_set("combo", feat.combo)?;
            table.raw_set("back_to_back", feat.back_to_back)?;
        }
        Ok(table)
    }

    fn piece(&self, step: &Step) -> mlua::Result<Table> {
        let names: Vec<&str> = step.cells().into_iter().map(|cell| self.content.form_name(cell)).collect();
        let cells = if names.is_empty() { None } else { Some(names) };
        Ok(record!(self.lua, { name: piece_name(step), cells: cells }))
    }

    fn summary(&self, turn: Summary) -> mlua::Result<Table> {
        Ok(record!(self.lua, { chain: turn.chain, erased: turn.erased, points: turn.points }))
    }
}
