//! Reads a list of share links as levels.

use crate::formats::share_link;
use crate::store::{Input, LevelFile};
use crate::text::Problem;

/// The level of each line that has a share link, or why it cannot be read. All other lines are ignored.
pub fn levels_in_share_links(text: &str) -> Vec<Result<LevelFile, Problem>> {
    let mut levels = Vec::new();
    for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        if !line.contains("://") && !share_link::is_link(line) {
            continue;
        }
        levels.push(
            level_in(line).map_err(|problem| Problem::new(t!("Pasted text"), Some(index + 1), problem.cause)),
        );
    }
    levels
}

fn level_in(link: &str) -> Result<LevelFile, Problem> {
    if share_link::is_link(link) {
        return Input::pasted(link.to_owned()).level();
    }
    let (level, warnings) = share_link::read(share_link::FILE, link)?;
    Ok(LevelFile { warnings, ..LevelFile::unsaved(level) })
}
