mod editing;
mod files;
mod preview;
mod tools;

use super::LevelDocument;
use crate::formats::array::{self, Numbering};
use crate::rules::RuleSet;
use crate::rules::level::Level;
use crate::store::{LevelFile, Place};

const STAIRS: &str = "# Mine.\n[[goal]]\nkind = 'clear'\n[[board]]
queue = [[4, 4], { garbage = [1, 0, 0, 0, 0, 2] }]
cells = [[0, 2, 0, 0, 0, 0], [0, 4, 2, 0, 0, 0], [0, 4, 2, 2, 0, 0]]\n";

fn stairs() -> LevelDocument {
    LevelDocument::open(LevelFile::parse("a.toml", Place::Bundled("a".into()), STAIRS.as_bytes()).unwrap())
}

fn imported(source: &str) -> Level {
    array::import("a", source, RuleSet::Classic, Numbering::Standard).unwrap()
}
