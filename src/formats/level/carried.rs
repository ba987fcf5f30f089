//! The mods that a level carries: a file as its text, and a folder as a table of its files.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use toml_edit::{InlineTable, Item, Table, TableLike, Value};

use super::node::Node;
use super::patch::{entry, set};
use crate::rules::level::MAX_MODS;
use crate::rules::mod_files::{MAIN_FILE, MAX_FILES, ModFiles, ModSource, belongs, is_text};
use crate::text::Problem;
use crate::text::words::clip;

pub fn read(node: Node<'_>) -> Result<BTreeMap<String, ModSource>, Problem> {
    let entries = node.table()?.entries;
    if entries.len() > MAX_MODS {
        return Err(node.problem(t!(
            "`scripts` has %{count} mods; the limit is %{max_mods}",
            max_mods = MAX_MODS,
            count = entries.len()
        )));
    }
    let source = |node: Node<'_>| match node.is_table() {
        true => folder(node).map(ModSource::Folder),
        false => node.text().map(|text| ModSource::File(text.into())),
    };
    entries.into_iter().map(|entry| Ok((entry.key.to_owned(), source(entry)?))).collect()
}

fn folder(node: Node<'_>) -> Result<ModFiles, Problem> {
    let entries = node.table()?.entries;
    if entries.len() > MAX_FILES {
        return Err(node.problem(t!("a mod's folder may hold %{max_files} files", max_files = MAX_FILES)));
    }
    let files = entries.into_iter().map(|entry| Ok((entry.key, file(entry)?)));
    let files = ModFiles::new(files.collect::<Result<Vec<_>, Problem>>()?);
    match files.find(MAIN_FILE) {
        Some(_) => Ok(files),
        None => Err(node.problem(t!("the mod's folder has no `%{path}`", path = MAIN_FILE))),
    }
}

fn file(node: Node<'_>) -> Result<Vec<u8>, Problem> {
    let path = clip(node.key, 80);
    if !belongs(node.key) {
        return Err(
            node.problem(t!("`%{path}` is not the path of a mod's file, as `lib/count.lua` is", path))
        );
    } else if !node.is_table() {
        return node.text().map(String::into_bytes);
    }
    let digits = node.table()?.read("base64", Node::text)?;
    let bytes =
        digits.and_then(|digits| BASE64_STANDARD.decode(digits.split_whitespace().collect::<String>()).ok());
    bytes.ok_or_else(|| {
        node.problem(t!("`%{path}` must be text, or a table with its bytes in `base64`", path))
    })
}

/// Sets or removes the mod with this name.
pub fn patch(scripts: &mut dyn TableLike, name: &str, source: Option<&ModSource>) {
    match source {
        None => set(scripts, name, None),
        Some(ModSource::File(text)) => set(scripts, name, Some(Value::from(&**text))),
        Some(ModSource::Folder(files)) => {
            let files = files.iter().map(|(path, bytes)| (path, file_value(path, bytes)));
            *entry(scripts, name, Item::default) = Item::Table(files.collect::<Table>());
        }
    }
}

fn file_value(path: &str, bytes: &[u8]) -> Value {
    match std::str::from_utf8(bytes) {
        Ok(text) if is_text(path) => text.into(),
        _ => InlineTable::from_iter([("base64", BASE64_STANDARD.encode(bytes))]).into(),
    }
}
