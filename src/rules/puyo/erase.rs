//! What pops.

use std::collections::BTreeMap;

use crate::rules::{Cell, Grid, Group, Link, Payment, Pos, Settings};

/// The next link of a chain, not yet paid for, or `None` if nothing pops.
pub fn find_link(grid: &Grid, settings: &Settings, chain: usize) -> Option<Link> {
    let groups = find_groups(grid, settings);
    if groups.is_empty() {
        return None;
    }
    let mut link = Link {
        chain,
        groups,
        garbage: Vec::new(),
        cracked: Vec::new(),
        feat: None,
        payment: Payment::default(),
    };
    for (pos, hits) in garbage_hits(grid, settings, &link.groups) {
        if grid[pos] == Cell::HARD && hits == 1 {
            link.cracked.push(pos);
        } else {
            link.garbage.push((pos, grid[pos]));
        }
    }
    Some(link)
}

/// Groups that are large enough, in the order of their lowest, then leftmost, cells.
fn find_groups(grid: &Grid, settings: &Settings) -> Vec<Group> {
    // The hidden row falls, but never joins a group.
    let visible = |pos: &Pos| pos.y < settings.height;
    let mut unseen = grid.clone();
    let mut groups = Vec::new();
    let mut cells = Vec::new();
    for (start, color) in grid.filled().filter(|(pos, cell)| visible(pos) && cell.is_color()) {
        if std::mem::take(&mut unseen[start]).is_empty() {
            continue;
        }
        cells.clear();
        cells.push(start);
        let mut spread = 0;
        while let Some(&from) = cells.get(spread) {
            spread += 1;
            for pos in grid.neighbors(from).filter(visible) {
                if unseen[pos] == color {
                    unseen[pos] = Cell::EMPTY;
                    cells.push(pos);
                }
            }
        }
        if cells.len() >= settings.erase_count {
            cells.sort_unstable();
            groups.push(Group { color, cells: cells.clone(), payment: Payment::default() });
        }
    }
    groups
}

/// Each visible garbage cell beside a popping one, with how many pop beside it.
fn garbage_hits(grid: &Grid, settings: &Settings, groups: &[Group]) -> BTreeMap<Pos, usize> {
    let mut hits = BTreeMap::new();
    let beside = groups.iter().flat_map(|group| &group.cells).flat_map(|&pos| grid.neighbors(pos));
    for pos in beside.filter(|&pos| pos.y < settings.height && grid[pos].is_garbage()) {
        *hits.entry(pos).or_default() += 1;
    }
    hits
}
