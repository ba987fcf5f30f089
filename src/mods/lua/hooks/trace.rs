//! Describes calls of hooks in words, for the workshop's log.

use mlua::{IntoLua, Lua, Table, Value};

use super::Subject;
use super::arguments::piece_name;
use crate::mods::lua::sandbox::{Sandbox, excerpt, keys};
use crate::rules::parts::short_name;
use crate::rules::{BoardEdit, Call, Cell, ModContent, Note, Order, Payment, Pos, RuleAnswer, RuleQuery};
use crate::text::language::tr;
use crate::text::words::{Named, clip, counted, grouped};

const MAX_ITEMS_SHOWN: usize = 8;

/// The start of a log entry: which function is called, and with what.
pub fn call(sandbox: &Sandbox, subject: Subject<'_>, fields: &Table) -> Call {
    let function = match subject {
        Subject::Event(event) => event.hook().name().to_owned(),
        Subject::Query(query) => query.hook().name().to_owned(),
        Subject::Goal(goal, _) => format!("goal {}", short_name(goal.kind_name())),
    };
    let hook = format!("{}: {function}", sandbox.script.name);
    Call { hook, given: table(&sandbox.lua, fields), changes: Vec::new() }
}

/// The answer to a rule hook's query as it stands. The caller compares it before and after the hook.
pub fn answer(content: &ModContent, query: &RuleQuery<'_>) -> String {
    match query {
        RuleQuery::NextPiece { step, .. } => {
            let cells: String = step.cells().into_iter().flat_map(|cell| [" ", content.name(cell)]).collect();
            t!("deals %{step}%{cells}", cells, step = piece_name(step))
        }
        RuleQuery::FindErase { groups, .. } => {
            let each = groups.iter().map(|group| format!(" [{}]", first_few(group.cells.iter().map(square))));
            t!("erases %{count}%{each}", count = counted(groups.len(), "group"), each = first_few(each))
        }
        RuleQuery::PlaceGarbage { cells } => {
            let each = cells.iter().map(|fall| cell_at(content, fall.cell, &fall.to));
            t!("places %{cells}", cells = first_few(each))
        }
        RuleQuery::Attack { amount, .. } => t!("sends %{amount}", amount),
        RuleQuery::Settle { is_done: true, .. } => t!("turns the rule set's gravity off").into(),
        _ => String::new(),
    }
}

/// What a rule hook has done besides answering and paying.
pub fn ruling(content: &ModContent, answer: &RuleAnswer) -> Vec<String> {
    let mut changes = board_edit(content, &answer.edit);
    changes.extend(answer.orders.iter().filter_map(order));
    if let Some(status) = answer.ending {
        changes.push(t!("ends the game as %{status}", status = tr(status.name())));
    }
    if answer.tops_out {
        changes.push(t!("tops the board out").into());
    }
    changes
}

/// What one hook has done to a payment that had `offered` points.
pub fn payment(offered: i64, payment: &Payment) -> Vec<String> {
    let mut changes = Vec::new();
    if payment.points != offered {
        let points = grouped(payment.points);
        changes.push(t!("score %{offered} becomes %{points}", offered = grouped(offered), points));
    }
    changes.extend(payment.notes.iter().filter_map(note));
    changes.truncate(MAX_ITEMS_SHOWN);
    changes
}

/// Joins the first items, and counts the rest.
fn first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MAX_ITEMS_SHOWN);
    let mut shown: Vec<String> = items.take(MAX_ITEMS_SHOWN).collect();
    if more > 0 {
        shown.push(t!("%{more} more", more));
    }
    shown.join(", ")
}

/// Writes out one of the host's own tables, which have no cycles. The tables in it come after its plain values.
fn table(lua: &Lua, fields: &Table) -> String {
    let entry = |key: keys::Key| {
        let label = key.text().map(|name| format!("{name} = ")).unwrap_or_default();
        (label, key.into_lua(lua).and_then(|key| fields.raw_get(key)).unwrap_or(Value::Nil))
    };
    let mut entries: Vec<_> = keys::sorted(fields).unwrap_or_default().keys.into_iter().map(entry).collect();
    entries.sort_by_key(|(_, value)| value.is_table());
    let written = entries.into_iter().map(|(label, value)| match value {
        Value::Table(inner) => label + &table(lua, &inner),
        Value::String(text) => format!("{label}\"{}\"", excerpt(&text, 40)),
        other => label + &other.to_string().unwrap_or_default(),
    });
    let parts =
        if fields.raw_len() > 0 { first_few(written) } else { written.collect::<Vec<_>>().join(", ") };
    format!("{{{parts}}}")
}

fn square(pos: &Pos) -> String {
    format!("({}, {})", pos.x + 1, pos.y + 1)
}

fn cell_at(content: &ModContent, cell: Cell, pos: &Pos) -> String {
    t!("%{cell} at %{to}", cell = content.form_name(cell), to = square(pos))
}

fn board_edit(content: &ModContent, edit: &BoardEdit) -> Vec<String> {
    let removed: Vec<String> = edit.gone.iter().map(square).collect();
    let mut set = Vec::new();
    let mut moved = Vec::new();
    for slide in &edit.slides {
        match slide.from {
            Some(from) if from != slide.to => {
                moved.push(t!("%{from} to %{to}", from = square(&from), to = square(&slide.to)));
            }
            _ => set.push(cell_at(content, slide.cell, &slide.to)),
        }
    }
    let mut changes = Vec::new();
    for (verb, items) in [(t!("removes"), removed), (t!("sets"), set), (t!("moves"), moved)] {
        if !items.is_empty() {
            changes.push(format!("{verb} {}", first_few(items.into_iter())));
        }
    }
    changes
}

fn order(order: &Order) -> Option<String> {
    Some(match order {
        Order::Timer(name, Some(frames)) => t!("sets the timer `%{name}` to %{frames} frames", name, frames),
        Order::Timer(name, None) => t!("stops the timer `%{name}`", name),
        Order::Speed(percent) => t!("sets the speed to %{percent}%", percent),
        Order::Offer(offer) => {
            t!("offers %{cards}", cards = first_few(offer.cards.iter().map(|card| card.name.clone())))
        }
        Order::Limit(Some(steps)) => t!("ends the queue after %{steps} more", steps),
        Order::Limit(None) => t!("lets the queue go on").into(),
        Order::Send(amount) => t!("sends %{amount}", amount),
        Order::NextBoard => t!("starts the next board").into(),
        Order::LastWords(_) => return None,
    })
}

fn note(note: &Note) -> Option<String> {
    Some(match note {
        Note::Say(text) => t!("says \"%{text}\"", text),
        Note::Talk(speech) => t!("says \"%{text}\"", text = clip(&speech.text, 80)),
        Note::Play(_) => t!("plays a sound").into(),
        Note::Show { label, value } => {
            t!("shows %{label}: %{value}", label, value = value.as_deref().unwrap_or(t!("nothing")))
        }
        Note::Print { text, .. } => t!("prints %{text}", text = clip(text, 80)),
        Note::Credit { .. } | Note::Warn(_) | Note::Call(_) => return None,
    })
}
