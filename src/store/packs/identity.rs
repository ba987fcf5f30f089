//! Tells an update of a pack from a stranger's pack that has the same id.
//!
//! An id is the name of the author's folder unless they chose one, and many folders are called `puzzles`. An
//! update deletes the installed pack, so the two must have more in common than their id.

use std::collections::HashSet;

use super::Pack;
use crate::formats::pack::compare_versions;
use crate::text::words::normalize_name;

impl Pack {
    /// Whether this is another version of `installed`, which has the same id.
    pub(super) fn is_version_of(&self, installed: &Self) -> bool {
        let same_title = agree(&self.info.title, &installed.info.title) == Some(true);
        let same_author = agree(&self.info.author, &installed.info.author);
        if same_author == Some(false) {
            // A pack may gain an author, or change hands.
            return same_title && self.shares_levels_with(installed);
        }
        // A title that only repeats the id may also be the folder's name.
        let has_own_title = normalize_name(&self.info.title) != normalize_name(&self.id());
        let is_named_alike = same_title || same_author == Some(true);
        (same_title && has_own_title)
            || (is_named_alike && self.has_other_version_than(installed))
            || self.shares_levels_with(installed)
    }

    fn has_other_version_than(&self, other: &Self) -> bool {
        let both_have_one = !self.info.version.is_empty() && !other.info.version.is_empty();
        both_have_one && compare_versions(&self.info.version, &other.info.version).is_ne()
    }

    /// Whether half of the smaller pack's puzzles are in both, or both list the same files under the same titles.
    fn shares_levels_with(&self, other: &Self) -> bool {
        let ours = Outline::of(self);
        let theirs = Outline::of(other);
        let shared = ours.puzzle_ids.intersection(&theirs.puzzle_ids).count();
        let smaller = ours.puzzle_ids.len().min(theirs.puzzle_ids.len());
        let has_titles = ours.titles.iter().any(|title| !title.is_empty());
        let has_same_list = has_titles && ours.titles == theirs.titles && self.levels == other.levels;
        (shared > 0 && 2 * shared >= smaller) || has_same_list
    }
}

/// Whether two texts are the same, or `None` if one of them is missing.
fn agree(one: &str, other: &str) -> Option<bool> {
    if one.is_empty() || other.is_empty() { None } else { Some(normalize_name(one) == normalize_name(other)) }
}

/// What is compared of a pack's levels.
#[derive(Default)]
struct Outline {
    puzzle_ids: HashSet<String>,
    titles: Vec<String>,
}

impl Outline {
    fn of(pack: &Pack) -> Self {
        let mut outline = Self::default();
        for file in pack.levels.iter().filter_map(|path| pack.level(path).ok()) {
            outline.puzzle_ids.insert(file.level.puzzle_id());
            outline.titles.push(file.level.title.clone());
        }
        outline
    }
}
