//! From a [`Level`] to TOML, by changing only what differs from the text that it came from.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::FORMAT;
use super::patch::{self, entry, set};
use super::read::read;
use super::steps::{numbers, step_value};
use crate::formats::text::{decode_any_size, encode_like};
use crate::rules::level::{Board, Level};
use crate::rules::{Cell, Count, Filter, Goal, Mode, OptionValue, Overrides, Settings, Step};
use crate::text::Problem;
use crate::text::words::Named;

/// Longer queues are written one step to a line.
const STEPS_ON_ONE_LINE: usize = 8;

/// The text of a new file. `from_mods` sizes the boards whose level leaves that to a mod.
pub fn write(level: &Level, from_mods: &Overrides) -> String {
    new_document(level, from_mods).to_string()
}

/// Like [`write`], but with no empty rows. So it fits whatever size the level's mods give to a board.
pub fn write_compact(level: &Level) -> String {
    let mut document = new_document(level, &Overrides::new());
    let tables = document.get_mut("board").and_then(Item::as_array_of_tables_mut);
    for (table, board) in tables.into_iter().flat_map(|tables| tables.iter_mut()).zip(&level.boards) {
        let Some(Item::Value(Value::Array(rows))) = table.remove("cells") else { continue };
        let empty_rows = rows.len() - board.cells.occupied().len();
        if empty_rows < rows.len() {
            table.insert("cells", Item::Value(rows.into_iter().skip(empty_rows).collect()));
        }
    }
    document.to_string()
}

fn new_document(level: &Level, from_mods: &Overrides) -> DocumentMut {
    let mut document = DocumentMut::new();
    set(document.as_table_mut(), "format", Some(FORMAT.into()));
    patch_level(&mut document, None, level, from_mods);
    document
}

/// The file `original`, changed to say `level`. Its comments, unknown keys, byte-order mark and
/// line ends stay, and if it already says `level`, so does every byte.
pub fn rewrite(original: &[u8], level: &Level, from_mods: &Overrides) -> Result<Vec<u8>, Problem> {
    let file = &level.origin.file;
    let old_text = decode_any_size(file, original)?;
    let (old, _warnings) = read(file, &old_text)?;
    if old == *level {
        return Ok(original.to_vec());
    }
    Ok(encode_like(original, &patched(&old_text, &old, level, from_mods)?))
}

/// `old_text`, which says `old`, changed to say `new`.
pub fn patched(old_text: &str, old: &Level, new: &Level, from_mods: &Overrides) -> Result<String, Problem> {
    let document = old_text.parse();
    let mut document: DocumentMut = document.map_err(|error| Problem::in_file(&new.origin.file, error))?;
    if document.contains_key("format") {
        set(document.as_table_mut(), "format", Some(FORMAT.into()));
    }
    patch_level(&mut document, Some(old), new, from_mods);
    let mut text = document.to_string();
    patch::rescue_comments(old_text, &mut text);
    Ok(text)
}

/// A key and its value, or `None` where the default goes without saying.
type Field = (&'static str, Option<Value>);

/// Sets the fields that differ between `old` and `new`, or all of them in a new table.
fn patch_fields<T>(table: &mut Table, old: Option<&T>, new: &T, fields: fn(&T) -> Vec<Field>) {
    let printed = |value: &Option<Value>| value.as_ref().map(Value::to_string);
    let old = old.map(fields);
    for (index, (key, value)) in fields(new).into_iter().enumerate() {
        if old.as_ref().is_none_or(|old| printed(&old[index].1) != printed(&value)) {
            set(table, key, value);
        }
    }
}

/// The value of a text, which is left out if it is empty.
fn text(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| text.into())
}

fn level_fields(level: &Level) -> Vec<Field> {
    let contest = level.contest;
    let side = |side: usize| contest.opponent(side).map_or(i64::from(contest.cpu[side]).into(), Value::from);
    let is_versus = level.mode() == Mode::Versus;
    vec![
        ("title", text(&level.title)),
        ("author", text(&level.author)),
        ("hint", text(&level.hint)),
        ("rules", text(level.rules.name())),
        ("mode", level.mode.map(|mode| mode.name().into())),
        ("cpu", is_versus.then(|| Value::from_iter([side(0), side(1)]))),
        ("first_to", is_versus.then(|| i64::from(contest.first_to).into())),
        ("seed", text(&level.seed)),
        ("opening", (level.opening != Default::default()).then(|| level.opening.name().into())),
    ]
}

fn goal_fields(goal: &Goal) -> Vec<Field> {
    let counts = if goal.modded.is_some() { goal.count != Count::default() } else { goal.kind.counts() };
    let number = |exact| (counts && goal.count.exact == exact).then(|| goal.count.number.into());
    vec![
        ("kind", text(goal.kind_name())),
        ("exactly", number(true)),
        ("at_least", number(false)),
        ("color", (goal.filter != Filter::All).then(|| goal.filter.name().into())),
    ]
}

fn board_fields(board: &Board) -> Vec<Field> {
    let uses: InlineTable =
        board.actions.iter().map(|(name, &uses)| (name.as_str(), i64::from(uses))).collect();
    vec![
        ("rules", board.rules.map(|rules| rules.name().into())),
        ("held", board.held.as_ref().map(step_value)),
        ("actions", (!uses.is_empty()).then(|| uses.into())),
        ("solution", text(&board.solution)),
    ]
}

/// Changes the document from `old` to `new`. With no `old`, the document is empty.
fn patch_level(top: &mut Table, old: Option<&Level>, new: &Level, from_mods: &Overrides) {
    patch_fields(top, old, new, level_fields);
    let fresh = Level { boards: Vec::new(), ..Level::blank("") };
    let old = old.unwrap_or(&fresh);
    if old.mods != new.mods {
        patch::list(top, "mods", (&old.mods, &new.mods), false, |name| name.into());
    }
    patch_settings(top, &old.settings, &new.settings, toml_edit::table);
    patch_options(top, old, new);
    super::practice::patch(top, old.practice.as_ref(), new.practice.as_ref());
    patch_map(top, ("legend", toml_edit::table), (&old.legend, &new.legend), |table, cell| {
        set(table, &cell.number().to_string(), new.legend.get(cell).map(Value::from));
    });
    if old.goals != new.goals {
        patch::tables(top, "goal", (&old.goals, &new.goals), |table, before, index| {
            patch_goal(table, before, &new.goals[index]);
        });
    }
    let size = |level: &Level, index: usize| {
        let settings = (index < level.boards.len()).then(|| level.settings_of(index, from_mods));
        settings.map(|settings| (settings.width, settings.height, settings.rows()))
    };
    let resized = (0..new.boards.len()).any(|index| size(old, index) != size(new, index));
    if resized || old.boards != new.boards {
        patch::tables(top, "board", (&old.boards, &new.boards), |table, before, index| {
            let board = &new.boards[index];
            let settings = new.settings_of(index, from_mods);
            patch_board(table, before, board);
            if resized
                || before
                    .is_none_or(|before| before.cells != board.cells || before.settings != board.settings)
            {
                patch_cells(table, before, board, &settings);
            }
        });
    }
    patch_map(top, ("scripts", toml_edit::table), (&old.scripts, &new.scripts), |table, name| {
        super::carried::patch(table, name, new.scripts.get(name));
    });
}

fn patch_goal(table: &mut Table, old: Option<&Goal>, new: &Goal) {
    // A key that the old kind ignored must not come to life under the new one.
    let old = old.filter(|old| old.kind_name() == new.kind_name());
    let was_of_a_mod = table.get("kind").and_then(Item::as_str).is_some_and(|kind| kind.contains('.'));
    if old.is_none() && (was_of_a_mod || new.modded.is_some()) {
        table.clear();
    }
    patch_fields(table, old, new, goal_fields);
    let params = |goal: &Goal| goal.modded.as_ref().map(|modded| modded.params.clone()).unwrap_or_default();
    let old = old.map(params).unwrap_or_default();
    let new = params(new);
    for key in old.keys().chain(new.keys()).filter(|key| old.get(*key) != new.get(*key)) {
        set(table, key, new.get(key).map(option_value));
    }
}

/// Sets or removes each entry that differs, in the table under `key`.
fn patch_map<K: Ord, V: PartialEq>(
    parent: &mut dyn TableLike,
    (key, make): (&str, fn() -> Item),
    (old, new): (&BTreeMap<K, V>, &BTreeMap<K, V>),
    mut patch: impl FnMut(&mut dyn TableLike, &K),
) {
    if old == new {
        return;
    }
    let Some(table) = entry(parent, key, make).as_table_like_mut() else { return };
    let keys: BTreeSet<&K> = old.keys().chain(new.keys()).collect();
    keys.into_iter().filter(|key| old.get(key) != new.get(key)).for_each(|key| patch(table, key));
    if table.is_empty() {
        set(parent, key, None);
    }
}

fn patch_settings(parent: &mut Table, old: &Overrides, new: &Overrides, make: fn() -> Item) {
    patch_map(parent, ("settings", make), (old, new), |table, setting| {
        let to_value =
            |&value: &usize| if setting.is_switch() { (value == 1).into() } else { (value as i64).into() };
        set(table, setting.name(), new.get(setting).map(to_value));
    });
}

fn patch_options(top: &mut Table, old: &Level, new: &Level) {
    let without_heading = || {
        let mut table = Table::new();
        table.set_implicit(true);
        Item::Table(table)
    };
    patch_map(top, ("options", without_heading), (&old.options, &new.options), |of_mods, name| {
        let old = old.options_of(name);
        let new = new.options_of(name);
        patch_map(of_mods, (name, toml_edit::table), (&old, &new), |table, option| {
            set(table, option, new.get(option).map(option_value));
        });
    });
}

fn patch_board(table: &mut Table, old: Option<&Board>, new: &Board) {
    let fresh = Board::default();
    let Board { settings, queue, .. } = old.unwrap_or(&fresh);
    patch_settings(table, settings, &new.settings, || toml_edit::value(InlineTable::new()));
    if *queue != new.queue {
        let is_long = |step: &Step| matches!(step, Step::Modded(piece) if !piece.cells.is_empty());
        let is_tall = new.queue.len() > STEPS_ON_ONE_LINE || new.queue.iter().any(is_long);
        patch::list(table, "queue", (queue, &new.queue), is_tall, step_value);
    }
    patch_fields(table, old, new, board_fields);
}

fn patch_cells(table: &mut Table, old: Option<&Board>, new: &Board, settings: &Settings) {
    let row_value = |row: &Vec<Cell>| numbers(row.iter().map(|cell| cell.number()));
    let rows = new.cells.padded(settings);
    // Rows are matched from the floor up, so that each keeps its comment.
    let mut old_rows = old.map(|old| old.cells.0.clone()).unwrap_or_default();
    old_rows.reverse();
    old_rows.resize(rows.len(), Vec::new());
    old_rows.reverse();
    if let Some(array) = entry(table, "cells", || toml_edit::value(numbers([]))).as_array_mut() {
        patch::align_end(array, rows.len(), &numbers([]));
    }
    patch::list(table, "cells", (&old_rows, &rows), true, row_value);
    if let (None, Some(mut key)) = (old, table.key_mut("cells")) {
        key.leaf_decor_mut().set_prefix(format!("# {}\n", settings.rules.facts().legend()));
    }
}

fn option_value(value: &OptionValue) -> Value {
    match value {
        OptionValue::Switch(on) => (*on).into(),
        OptionValue::Integer(number) => (*number).into(),
        OptionValue::Number(number) => (*number).into(),
        OptionValue::Text(text) => text.into(),
    }
}
