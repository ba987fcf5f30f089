//! The mods that a level carries in `[scripts]`: a file as its text, and a folder as a table of its files.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use toml_edit::{InlineTable, Item, Table, TableLike, Value};

use super::node::Node;
use super::patch::{entry, set};
use crate::rules::level::MAX_MODS;
use crate::rules::mod_files::{
    Digest, MAIN_FILE, MAX_FILES, ModFile, ModFiles, ModSource, belongs, is_media, is_text,
};
use crate::text::Problem;
use crate::text::words::clip;

/// Reads the `scripts` table.
pub fn read(node: Node<'_>) -> Result<BTreeMap<String, ModSource>, Problem> {
    let entries = node.table()?.entries;
    if entries.len() > MAX_MODS {
        return Err(node.problem(t!(
            "`scripts` has %{count} mods; the limit is %{max_mods}",
            max_mods = MAX_MODS,
            count = entries.len()
        )));
    }
    let mut mods = BTreeMap::new();
    for entry in entries {
        let source = if entry.is_table() {
            ModSource::Folder(read_folder(entry)?)
        } else {
            ModSource::File(entry.text()?.into())
        };
        mods.insert(entry.key.to_owned(), source);
    }
    Ok(mods)
}

fn read_folder(node: Node<'_>) -> Result<ModFiles, Problem> {
    let entries = node.table()?.entries;
    if entries.len() > MAX_FILES {
        return Err(node.problem(t!("a mod's folder may hold %{max_files} files", max_files = MAX_FILES)));
    }
    let files = entries.into_iter().map(|entry| Ok((entry.key.to_owned(), read_file(entry)?)));
    let files: ModFiles = files.collect::<Result<_, Problem>>()?;
    if files.find(MAIN_FILE).is_none() {
        return Err(node.problem(t!("the mod's folder has no `%{path}`", path = MAIN_FILE)));
    }
    Ok(files)
}

/// A file is its text, `{ base64 = "…" }`, or for an image or a sound `{ left_out = "DIGEST" }`.
fn read_file(node: Node<'_>) -> Result<ModFile, Problem> {
    let path = clip(node.key, 80);
    if !belongs(node.key) {
        let cause = t!("`%{path}` is not the path of a mod's file, as `lib/count.lua` is", path);
        return Err(node.problem(cause));
    }
    if !node.is_table() {
        return Ok(ModFile::Present(node.text()?.into_bytes().into()));
    }
    let mut table = node.table()?;
    if let Some(mut digits) = table.read("base64", Node::text)? {
        digits.retain(|letter| !letter.is_whitespace());
        if let Ok(bytes) = BASE64_STANDARD.decode(digits) {
            return Ok(ModFile::Present(bytes.into()));
        }
    }
    if let Some(digest) = table.read("left_out", Node::text)?.as_deref().and_then(Digest::parse)
        && is_media(node.key)
    {
        return Ok(ModFile::LeftOut(digest));
    }
    Err(node.problem(t!("`%{path}` must be text, or a table with its bytes in `base64`", path)))
}

/// Sets or removes the mod with this name in the `scripts` table.
pub fn patch(scripts: &mut dyn TableLike, name: &str, source: Option<&ModSource>) {
    match source {
        None => set(scripts, name, None),
        Some(ModSource::File(text)) => set(scripts, name, Some(Value::from(&**text))),
        Some(ModSource::Folder(files)) => {
            let values = files.entries().filter_map(|(path, file)| Some((path, file_value(path, file)?)));
            *entry(scripts, name, Item::default) = Item::Table(values.collect::<Table>());
        }
    }
}

fn file_value(path: &str, file: &ModFile) -> Option<Value> {
    let table = |key, text: String| Some(InlineTable::from_iter([(key, text)]).into());
    match file {
        ModFile::Present(bytes) => match std::str::from_utf8(bytes) {
            Ok(text) if is_text(path) => Some(text.into()),
            _ => table("base64", BASE64_STANDARD.encode(bytes)),
        },
        ModFile::LeftOut(digest) => table("left_out", digest.to_string()),
        ModFile::Unusable(_) => None,
    }
}
