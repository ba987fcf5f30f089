//! The methods of `game` for timers, cards and runs. Each gives an [`Order`], which the transition follows.

use std::sync::Arc;

use mlua::{FromLuaMulti, Lua, LuaString, Table, Value};

use super::{ApiNatives, Shared};
use crate::mods::lua::Script;
use crate::mods::lua::manifest::{Fields, read_card};
use crate::mods::lua::sandbox::excerpt;
use crate::rules::{Card, MAX_CARDS, ModContent, Offer, Order};
use crate::text::words::{clip, suggestion};

const MAX_ORDERS_PER_HOOK: usize = 100;

impl Shared {
    /// Adds the order that `make` makes, or else says why the running hook cannot give it.
    fn give_order(
        &self,
        lua: &Lua,
        make: impl FnOnce(&ModContent) -> Result<Order, String>,
    ) -> Option<String> {
        let line = self.meter.current_line(lua);
        let mut context = self.context.borrow_mut();
        let order = context.board_to_change(|| line).and_then(|board| make(&board.setup.content));
        context.order_line = line;
        if context.orders.len() == MAX_ORDERS_PER_HOOK {
            return Some(format!("one hook may set {MAX_ORDERS_PER_HOOK} timers, offers and the like"));
        }
        order.map(|order| context.orders.push(order)).err()
    }
}

pub fn add_natives(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    add_order(natives, "after", |(name, frames): (LuaString, Option<u32>)| {
        Order::Timer(excerpt(&name, 40).into(), frames)
    })?;
    add_order(natives, "speed", Order::Speed)?;
    add_order(natives, "send", Order::Send)?;
    add_order(natives, "limit", Order::Limit)?;
    add_order(natives, "next_board", |()| Order::NextBoard)?;
    add_order(natives, "last_words", |words: LuaString| Order::LastWords(excerpt(&words, 200).into()))?;
    natives.add("offer", |lua, shared, (title, list): (LuaString, Table)| {
        Ok(shared.give_order(lua, |content| {
            let cards = offered_cards(&shared.script, content, &list)?;
            Ok(Order::Offer(Arc::new(Offer { title: excerpt(&title, 60), cards })))
        }))
    })?;
    natives.add("cards", |_, shared, deck: Option<LuaString>| {
        let deck = deck.map(|deck| excerpt(&deck, 40));
        let context = shared.context.borrow();
        let all = context.board.iter().flat_map(|board| &board.setup.content.cards);
        let wanted = all.filter(|card| deck.as_ref().is_none_or(|deck| card.deck == *deck));
        Ok(wanted.map(|card| card.name.clone()).collect::<Vec<_>>())
    })
}

/// Adds a function whose arguments always make an order.
fn add_order<A: FromLuaMulti>(
    natives: &ApiNatives<'_>,
    name: &str,
    make: impl Fn(A) -> Order + 'static,
) -> mlua::Result<()> {
    natives.add(name, move |lua, shared, arguments: A| Ok(shared.give_order(lua, |_| Ok(make(arguments)))))
}

/// Reads a list in which each item is the name of a declared card, or a card that is written out.
fn offered_cards(script: &Script, content: &ModContent, list: &Table) -> Result<Vec<Card>, String> {
    let count = list.raw_len();
    if !(1..=MAX_CARDS).contains(&count) {
        return Err(format!("it takes a list of 1 to {MAX_CARDS} cards, not {count}"));
    }
    let card = |index: usize| match list.raw_get(index).unwrap_or(Value::Nil) {
        Value::String(name) => declared_card(content, &excerpt(&name, 40)),
        other => written_out_card(script, index, other),
    };
    (1..=count).map(card).collect()
}

fn declared_card(content: &ModContent, name: &str) -> Result<Card, String> {
    if let Some(card) = content.cards.iter().find(|card| card.name == name) {
        return Ok(card.clone());
    }
    let known: Vec<&str> = content.cards.iter().map(|card| card.name.as_str()).collect();
    let advice = match known.is_empty() {
        true => format!("declare it in `mod.cards`, or write `{{ name = \"{name}\" }}`"),
        false => clip(&suggestion(name, &known), 200),
    };
    Err(format!("unknown card `{name}`; {advice}"))
}

fn written_out_card(script: &Script, index: usize, value: Value) -> Result<Card, String> {
    let needs_a_name = || format!("card {index} needs a `name`");
    let fields = Fields::of(script, format!("cards[{index}]"), value).map_err(|problem| problem.cause)?;
    let fields = fields.ok_or_else(needs_a_name)?;
    let Ok(Some(name)) = fields.text("name", 40) else { return Err(needs_a_name()) };
    read_card(&name, &fields).map_err(|problem| problem.cause)
}
