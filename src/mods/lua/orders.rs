//! The methods of `game` for time, cards and runs, as `api.lua` describes them.

use std::sync::Arc;

use mlua::{LuaString, Table, Value};

use super::api::{ApiNatives, HookContext};
use super::fields::Fields;
use super::reads::Read;
use super::sandbox::excerpt;
use super::{Script, moves};
use crate::rules::{Card, MAX_CARDS, ModContent, Note, Offer, Order};
use crate::text::words::{clip, suggestion};

const ORDERS_PER_HOOK: usize = 100;
const CREDITS_PER_HOOK: usize = 64;

impl HookContext {
    /// Says why not, if the running hook cannot give it.
    fn order(
        &mut self,
        line: Option<usize>,
        order: impl FnOnce(&ModContent) -> Result<Order, String>,
    ) -> Option<String> {
        let order = self.rule(|| line).and_then(|board| order(&board.setup.content));
        self.order_line = line;
        if self.orders.len() == ORDERS_PER_HOOK {
            return Some(format!("one hook may set {ORDERS_PER_HOOK} timers, offers and the like"));
        }
        order.map(|order| self.orders.push(order)).err()
    }
}

pub fn add_natives(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    add_order(natives, "after", |(name, frames): (LuaString, Option<u32>)| {
        Order::Timer(excerpt(&name, 40).into(), frames)
    })?;
    add_order(natives, "speed", Order::Speed)?;
    add_order(natives, "limit", Order::Limit)?;
    add_order(natives, "next_board", |()| Order::NextBoard)?;
    add_order(natives, "last_words", |words: LuaString| Order::LastWords(excerpt(&words, 200).into()))?;
    natives.add("offer", |lua, (exchange, script, meter), (title, cards): (LuaString, Table)| {
        let order = |content: &ModContent| {
            let offer = Offer { title: excerpt(&title, 60), cards: offered(script, content, &cards)? };
            Ok(Order::Offer(Arc::new(offer)))
        };
        Ok(exchange.borrow_mut().order(meter.current_line(lua), order))
    })?;
    natives.add("cards", |_, (exchange, ..), deck: Option<LuaString>| {
        let (exchange, deck) = (exchange.borrow(), deck.map(|deck| excerpt(&deck, 40)));
        let all = exchange.board.iter().flat_map(|board| &board.setup.content.cards);
        let wanted = all.filter(|card| deck.as_ref().is_none_or(|deck| card.deck == *deck));
        Ok(wanted.map(|card| card.name.clone()).collect::<Vec<_>>())
    })?;
    natives.add("time", |_, (exchange, ..), ()| {
        let mut exchange = exchange.borrow_mut();
        exchange.log.note(Read::Time);
        Ok(exchange.frame)
    })?;
    natives.add("credit", |_, (exchange, ..), (label, points): (LuaString, i64)| {
        let notes = &mut exchange.borrow_mut().notes;
        if notes.iter().filter(|note| matches!(note, Note::Credit { .. })).count() < CREDITS_PER_HOOK {
            notes.push(Note::Credit { label: excerpt(&label, 40), points });
        }
        Ok(())
    })
}

fn add_order<A: mlua::FromLuaMulti>(
    natives: &ApiNatives<'_>,
    name: &str,
    make: impl Fn(A) -> Order + 'static,
) -> mlua::Result<()> {
    natives.add(name, move |lua, (exchange, _, meter), args: A| {
        Ok(exchange.borrow_mut().order(meter.current_line(lua), |_| Ok(make(args))))
    })
}

/// Each is the name of a declared card, or a card written out.
fn offered(script: &Script, content: &ModContent, list: &Table) -> Result<Vec<Card>, String> {
    let count = list.raw_len();
    if !(1..=MAX_CARDS).contains(&count) {
        return Err(format!("it takes a list of 1 to {MAX_CARDS} cards, not {count}"));
    }
    let card = |index: usize| match list.raw_get(index).unwrap_or(Value::Nil) {
        Value::String(name) => declared(content, &excerpt(&name, 40)),
        other => written_out(script, index, other),
    };
    (1..=count).map(card).collect()
}

fn declared(content: &ModContent, name: &str) -> Result<Card, String> {
    content.cards.iter().find(|card| card.name == name).cloned().ok_or_else(|| {
        let known: Vec<&str> = content.cards.iter().map(|card| card.name.as_str()).collect();
        let advice = match known.is_empty() {
            true => format!("declare it in `mod.cards`, or write `{{ name = \"{name}\" }}`"),
            false => clip(&suggestion(name, &known), 200),
        };
        format!("unknown card `{name}`; {advice}")
    })
}

fn written_out(script: &Script, index: usize, value: Value) -> Result<Card, String> {
    let spec = Fields::of(script, format!("cards[{index}]"), value).map_err(|problem| problem.cause)?;
    let name = spec.as_ref().and_then(|spec| spec.text("name", 40).ok()?);
    let (spec, name) = spec.zip(name).ok_or_else(|| format!("card {index} needs a `name`"))?;
    moves::card(&name, &spec).map_err(|problem| problem.cause)
}
