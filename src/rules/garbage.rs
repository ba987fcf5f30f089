//! Garbage that a mod has had a say in.

use super::{Fall, Pos, State};

impl State {
    /// Where garbage lands that a mod wants on these squares. Rows come up into just those squares, if they
    /// are free. Blobs fall into their columns, in order.
    pub fn place_garbage(&self, wanted: &[Fall]) -> Vec<Fall> {
        let is_rows = self.family().facts().attack_rules.is_rows;
        let mut grid = self.grid.clone();
        let mut landed = Vec::new();
        for fall in wanted.iter().filter(|fall| !fall.cell.is_empty()) {
            let x = fall.to.x;
            let to = if is_rows { fall.to } else { Pos::new(x, grid.height(x)) };
            if grid.get(to).is_some_and(|there| there.is_empty()) {
                grid[to] = self.content().with_bonds(fall.cell, 0);
                let from = if is_rows { to.y } else { grid.rows() + to.y - self.grid.height(x) };
                landed.push(Fall { cell: grid[to], from, to });
            }
        }
        landed
    }
}
