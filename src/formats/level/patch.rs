//! Small changes to a TOML document that leave its comments and layout alone.

use std::collections::HashMap;

use toml_edit::{Array, ArrayOfTables, Item, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;

use crate::text::words::normalize_name;

/// `key` as the table already spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(key, _)| key);
    keys.find(|found| normalize_name(found) == normalize_name(key)).unwrap_or(key).to_owned()
}

/// The item under `key`, which `make` supplies if there is none.
pub fn entry<'a>(table: &'a mut dyn TableLike, key: &str, make: impl FnOnce() -> Item) -> &'a mut Item {
    table.entry(&spelling(table, key)).or_insert_with(make)
}

/// Gives `key` a new value in its old place, or removes it.
pub fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut value)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, Some(value)) => drop(table.insert(&key, Item::Value(value))),
        (_, None) => drop(table.remove(&key)),
    }
}

/// For each item of `new`, the item of `old` that it continues. Items that are equal at either
/// end are matched first, so that removing one does not shift the others' comments.
fn continuations<T: PartialEq>(old: &[T], new: &[T]) -> impl Iterator<Item = Option<usize>> + use<T> {
    let old_len = old.len();
    let new_len = new.len();
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    (0..new_len).map(move |index| match new_len - index {
        from_end if from_end <= tail => Some(old_len - from_end),
        _ => (index < old_len - tail).then_some(index),
    })
}

/// Turns the `[[key]]` tables that say `old` into ones that say `new`. `patch` gets each table
/// with what it says now, if it is not a new one.
pub fn tables<T: PartialEq>(
    parent: &mut Table,
    key: &str,
    (old, new): (&[T], &[T]),
    mut patch: impl FnMut(&mut Table, Option<&T>, usize),
) {
    let key = spelling(parent, key);
    let item = parent.get(&key).cloned().unwrap_or_default();
    let existing: Vec<Table> = match item.into_array_of_tables() {
        Ok(tables) => tables.into_iter().collect(),
        Err(item) => item.into_table().into_iter().collect(),
    };
    let patched = continuations(old, new).enumerate().map(|(index, from)| {
        let kept = from.and_then(|from| Some((existing.get(from)?.clone(), &old[from])));
        let (mut table, old_item) = match kept {
            Some((table, old_item)) => (table, Some(old_item)),
            None => (Table::new(), None),
        };
        table.set_dotted(false);
        table.set_implicit(false);
        patch(&mut table, old_item, index);
        table
    });
    parent.insert(&key, Item::ArrayOfTables(patched.collect::<ArrayOfTables>()));
}

/// Turns the array under `key` that says `old` into one that says `new`. An array laid out one
/// item to a line stays so; any other is written afresh, on one line unless `is_tall`.
pub fn list<T: PartialEq>(
    table: &mut dyn TableLike,
    key: &str,
    (old, new): (&[T], &[T]),
    is_tall: bool,
    to_value: impl Fn(&T) -> Value,
) {
    let existing = table.get(&spelling(table, key)).and_then(Item::as_array);
    let existing = existing
        .filter(|array| array.len() == old.len() && array.iter().all(|item| line_start(item).is_some()));
    let indent = existing.and_then(|array| line_start(array.iter().last()?));
    let Some(indent) = indent.or(is_tall.then_some("\n  ")) else {
        let array = (!new.is_empty()).then(|| new.iter().map(to_value).collect());
        return set(table, key, array);
    };
    let mut array = Array::new();
    for (item, from) in new.iter().zip(continuations(old, new)) {
        let value = match from.and_then(|from| Some((existing?.get(from)?, &old[from]))) {
            Some((value, old_item)) if old_item == item => value.clone(),
            Some((value, _)) => {
                let mut changed = to_value(item);
                *changed.decor_mut() = value.decor().clone();
                changed
            }
            None => to_value(item).decorated(indent, ""),
        };
        array.push_formatted(value);
    }
    let kept = existing.filter(|array| !array.is_empty());
    array.set_trailing(kept.map_or_else(|| "\n".into(), |array| array.trailing().clone()));
    array.set_trailing_comma(kept.is_none_or(Array::trailing_comma));
    set(table, key, Some(array.into()));
}

/// Makes a one-to-a-line array `len` long by adding or removing items at its start.
pub fn align_end(array: &mut Array, len: usize, filler: &Value) {
    let Some(indent) = array.iter().last().and_then(line_start).map(str::to_owned) else {
        return;
    };
    while array.len() > len {
        array.remove(0);
    }
    while array.len() < len {
        array.insert_formatted(0, filler.clone().decorated(&indent, ""));
    }
}

/// The line break and indentation before a value that starts its line.
fn line_start(value: &Value) -> Option<&str> {
    let prefix = value.decor().prefix()?.as_str()?;
    prefix.rfind('\n').map(|at| &prefix[at..])
}

/// Adds to the end of `new` each comment of `old` that went away with what it stood beside.
pub fn rescue_comments(old: &str, new: &mut String) {
    let mut kept = HashMap::new();
    for comment in comments(new) {
        *kept.entry(comment).or_insert(0_isize) += 1;
    }
    let lost = comments(old).filter(|comment| {
        let left = kept.entry(comment).or_default();
        *left -= 1;
        *left < 0
    });
    let lost: String = lost.flat_map(|comment| ["\n", comment]).collect();
    if !lost.is_empty() {
        *new += &lost;
        new.push('\n');
    }
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| &text[token.span().start()..token.span().end()])
}
