//! Garbage that a mod has had a say in.

use super::{Fall, Pos, State};

impl State {
    /// Where garbage lands that a mod wants on these squares. Rows come up into just those, if they are
    /// free. Blobs fall into their columns, in order.
    pub fn place_garbage(&self, wanted: &[Fall]) -> Vec<Fall> {
        let (mut grid, is_rows) = (self.grid.clone(), self.family().facts().attack_rules.is_rows);
        let land = |&Fall { cell, to: pos, .. }: &Fall| {
            let to = if is_rows { pos } else { Pos::new(pos.x, grid.height(pos.x)) };
            grid.get(to).filter(|there| there.is_empty() && !cell.is_empty())?;
            grid[to] = self.content().with_links(cell, 0);
            let from = if is_rows { to.y } else { grid.rows() + to.y - self.grid.height(to.x) };
            Some(Fall { cell: grid[to], from, to })
        };
        wanted.iter().filter_map(land).collect()
    }
}
