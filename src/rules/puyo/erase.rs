//! What pops.

use crate::rules::{Cell, Grid, Group, ModContent, Pos, Settings};

/// Groups that are large enough, in the order of their lowest, then leftmost, cells.
pub fn find_groups(grid: &Grid, settings: &Settings, content: &ModContent) -> Vec<Group> {
    // The hidden row falls, but never joins a group.
    let visible = |pos: &Pos| pos.y < settings.height;
    let mut unseen = grid.clone();
    let mut groups = Vec::new();
    let mut cells = Vec::new();
    for (start, cell) in grid.filled().filter(|(pos, _)| visible(pos)) {
        let Some(color) = content.joins(cell) else { continue };
        if std::mem::take(&mut unseen[start]).is_empty() {
            continue;
        }
        cells.clear();
        cells.push(start);
        let mut spread = 0;
        while let Some(&from) = cells.get(spread) {
            spread += 1;
            for pos in grid.neighbors(from).filter(visible) {
                if content.joins(unseen[pos]) == Some(color) {
                    unseen[pos] = Cell::EMPTY;
                    cells.push(pos);
                }
            }
        }
        if cells.len() >= settings.erase_count {
            cells.sort_unstable();
            groups.push(Group::new(color, cells.clone()));
        }
    }
    groups
}
