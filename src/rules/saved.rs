//! What a mod keeps from game to game in `game.saved`: a tree of plain values.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The most values in one mod's saved data, with those of its inner tables.
pub const MAX_SAVED_VALUES: usize = 2000;
/// The most bytes in all of its strings and keys.
pub const MAX_SAVED_TEXT_BYTES: usize = 16 << 10;
/// How deeply its tables may nest, counting `game.saved` itself.
pub const MAX_SAVED_DEPTH: usize = 8;

/// The saved tables of several mods.
pub type SavedData = BTreeMap<String, SavedTable>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedTable(pub Arc<BTreeMap<SavedKey, SavedValue>>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SavedKey {
    Index(i64),
    Name(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SavedValue {
    Switch(bool),
    Integer(i64),
    /// A finite number.
    Number(f64),
    Text(String),
    Table(SavedTable),
}

/// No number is NaN.
impl Eq for SavedValue {}

/// A limit that saved data is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedExcess {
    Values,
    Text,
    Depth,
}

/// What has been counted of one mod's saved data, to hold it to the limits.
#[derive(Default)]
pub struct SavedSize {
    values: usize,
    text_bytes: usize,
}

impl SavedSize {
    /// Counts one entry of a table that is `depth` deep, from 1.
    pub fn add(&mut self, depth: usize, text_bytes: usize) -> Result<(), SavedExcess> {
        self.values += 1;
        self.text_bytes += text_bytes;
        if self.values > MAX_SAVED_VALUES {
            Err(SavedExcess::Values)
        } else if self.text_bytes > MAX_SAVED_TEXT_BYTES {
            Err(SavedExcess::Text)
        } else if depth > MAX_SAVED_DEPTH {
            Err(SavedExcess::Depth)
        } else {
            Ok(())
        }
    }

    fn add_table(&mut self, table: &SavedTable, depth: usize) -> Result<(), SavedExcess> {
        for (key, value) in table.0.iter() {
            let key_bytes = if let SavedKey::Name(name) = key { name.len() } else { 0 };
            let value_bytes = if let SavedValue::Text(text) = value { text.len() } else { 0 };
            self.add(depth, key_bytes + value_bytes)?;
            if let SavedValue::Table(inner) = value {
                self.add_table(inner, depth + 1)?;
            }
        }
        Ok(())
    }
}

impl FromIterator<(SavedKey, SavedValue)> for SavedTable {
    fn from_iter<I: IntoIterator<Item = (SavedKey, SavedValue)>>(entries: I) -> Self {
        Self(Arc::new(entries.into_iter().collect()))
    }
}

impl SavedTable {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails if it is past a limit.
    pub fn check_size(&self) -> Result<(), SavedExcess> {
        SavedSize::default().add_table(self, 1)
    }

    /// Joins the changes that two games have each made to `base`. If the two do not fit in the limits together,
    /// the result is `ours`.
    pub fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let merged = merge_tables(base, ours, theirs);
        if merged.check_size().is_ok() { merged } else { ours.clone() }
    }
}

fn merge_tables(base: &SavedTable, ours: &SavedTable, theirs: &SavedTable) -> SavedTable {
    let keys: BTreeSet<&SavedKey> = ours.0.keys().chain(theirs.0.keys()).collect();
    let entry = |key: &SavedKey| {
        let value = merge_values(base.0.get(key), ours.0.get(key), theirs.0.get(key))?;
        Some((key.clone(), value))
    };
    keys.into_iter().filter_map(entry).collect()
}

/// Where both games have changed a value, the greater progress stays: the larger number, and `true`.
fn merge_values(
    base: Option<&SavedValue>,
    ours: Option<&SavedValue>,
    theirs: Option<&SavedValue>,
) -> Option<SavedValue> {
    let progress = |value: &SavedValue| match *value {
        SavedValue::Switch(on) => Some(f64::from(on)),
        SavedValue::Integer(number) => Some(number as f64),
        SavedValue::Number(number) => Some(number),
        SavedValue::Text(_) | SavedValue::Table(_) => None,
    };
    match (ours, theirs) {
        _ if theirs == base => ours.cloned(),
        _ if ours == base => theirs.cloned(),
        (Some(SavedValue::Table(ours)), Some(SavedValue::Table(theirs))) => {
            let base = if let Some(SavedValue::Table(base)) = base { base } else { &SavedTable::default() };
            Some(SavedValue::Table(merge_tables(base, ours, theirs)))
        }
        (Some(ours), Some(theirs)) if progress(theirs) > progress(ours) => Some(theirs.clone()),
        _ => ours.or(theirs).cloned(),
    }
}
