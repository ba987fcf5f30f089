//! Calls of hooks in words, for the workshop's log.

use mlua::{IntoLua, Lua, Table, Value};

use super::events::piece_name;
use super::keys;
use super::sandbox::excerpt;
use crate::rules::{BoardEdit, ModContent, Note, Order, Payment, Pos, RuleQuery, Status};
use crate::text::language::tr;
use crate::text::words::{clip, counted, grouped};

const ITEMS_SHOWN: usize = 8;

fn some(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(ITEMS_SHOWN);
    let shown = items.take(ITEMS_SHOWN).chain((more > 0).then(|| t!("%{more} more", more)));
    shown.collect::<Vec<_>>().join(", ")
}

/// One of the host's own tables, which have no cycles.
pub fn table(lua: &Lua, table: &Table) -> String {
    let field = |key: keys::Key| {
        let label = key.text().map(|name| format!("{name} = ")).unwrap_or_default();
        match key.into_lua(lua).and_then(|key| table.raw_get(key)).unwrap_or(Value::Nil) {
            Value::Table(inner) => label + &self::table(lua, &inner),
            Value::String(text) => format!("{label}\"{}\"", excerpt(&text, 40)),
            other => label + &other.to_string().unwrap_or_default(),
        }
    };
    format!("{{{}}}", some(keys::sorted(table).unwrap_or_default().0.into_iter().map(field)))
}

fn square(pos: &Pos) -> String {
    format!("({}, {})", pos.x + 1, pos.y + 1)
}

/// The answer to a rule hook as it stands, to be compared before and after.
pub fn answer(content: &ModContent, query: &RuleQuery<'_>) -> String {
    match query {
        RuleQuery::NextPiece { step, .. } => {
            let cells: String = step.cells().into_iter().flat_map(|cell| [" ", content.name(cell)]).collect();
            t!("deals %{step}%{cells}", cells, step = piece_name(step))
        }
        RuleQuery::FindErase { groups, .. } => {
            let each = groups.iter().map(|group| format!(" [{}]", some(group.cells.iter().map(square))));
            t!("erases %{count}%{each}", count = counted(groups.len(), "group"), each = some(each))
        }
        RuleQuery::PlaceGarbage { cells } => {
            let each = cells.iter().map(|fall| {
                t!("%{cell} at %{to}", cell = content.form_name(fall.cell), to = square(&fall.to))
            });
            t!("places %{cells}", cells = some(each))
        }
        RuleQuery::Attack { amount, .. } => t!("sends %{amount}", amount),
        RuleQuery::Settle { is_done: true, .. } => t!("turns the rule set's gravity off").into(),
        _ => String::new(),
    }
}

pub fn edit(content: &ModContent, BoardEdit { gone, slides }: &BoardEdit) -> Vec<String> {
    let placed = slides.iter().filter(|slide| slide.from.is_none_or(|from| from == slide.to));
    let placed: Vec<_> = placed
        .map(|slide| t!("%{cell} at %{to}", cell = content.form_name(slide.cell), to = square(&slide.to)))
        .collect();
    let moved = slides.iter().filter_map(|slide| {
        Some(t!(
            "%{from} to %{to}",
            from = square(&slide.from.filter(|&from| from != slide.to)?),
            to = square(&slide.to)
        ))
    });
    let parts = [
        (t!("removes"), gone.iter().map(square).collect()),
        (t!("sets"), placed),
        (t!("moves"), moved.collect()),
    ];
    let told = parts.into_iter().filter(|(_, items)| !items.is_empty());
    told.map(|(verb, items)| format!("{verb} {}", some(items.into_iter()))).collect()
}

pub fn order(order: &Order) -> Option<String> {
    Some(match order {
        Order::Timer(name, Some(frames)) => t!("sets the timer `%{name}` to %{frames} frames", name, frames),
        Order::Timer(name, None) => t!("stops the timer `%{name}`", name),
        Order::Speed(percent) => t!("sets the speed to %{percent}%", percent),
        Order::Offer(offer) => {
            t!("offers %{cards}", cards = some(offer.cards.iter().map(|card| card.name.clone())))
        }
        Order::Limit(Some(steps)) => t!("ends the queue after %{steps} more", steps),
        Order::Limit(None) => t!("lets the queue go on").into(),
        Order::NextBoard => t!("starts the next board").into(),
        Order::LastWords(_) => return None,
    })
}

pub fn ending(status: Status) -> String {
    t!("ends the game as %{status}", status = tr(status.name()))
}

/// What one hook did to a payment that had `offered` points.
pub fn payment(offered: i64, Payment { points, notes, .. }: &Payment) -> Vec<String> {
    let score = (*points != offered).then(|| {
        t!("score %{offered} becomes %{points}", offered = grouped(offered), points = grouped(*points))
    });
    let said = notes.iter().filter_map(|note| match note {
        Note::Say(text) => Some(t!("says \"%{text}\"", text)),
        Note::Play(_) => Some(t!("plays a sound").into()),
        Note::Show { label, value } => {
            Some(t!("shows %{label}: %{value}", label, value = value.as_deref().unwrap_or(t!("nothing"))))
        }
        Note::Print { text, .. } => Some(t!("prints %{text}", text = clip(text, 80))),
        Note::Credit { .. } | Note::Warn(_) | Note::Call(_) => None,
    });
    score.into_iter().chain(said).take(ITEMS_SHOWN).collect()
}
