//! Cells that are bonded to their neighbors, and so fall as one. A bond holds only while both cells have it.

use super::{Cell, Facing, Fall, Grid, ModContent, Pos};

/// A bit for each side of a square, in the order of [`Facing::ALL`].
pub type Sides = u8;

pub(super) const UP: Sides = 0b0001;
pub(super) const RIGHT: Sides = 0b0010;
pub(super) const DOWN: Sides = 0b0100;
pub(super) const LEFT: Sides = 0b1000;
pub(super) const ALL_SIDES: Sides = UP | RIGHT | DOWN | LEFT;

/// A square beside another. It may be off the board.
struct Neighbor {
    pos: Pos,
    /// The side of the other square that it is on.
    side: Sides,
    /// Its own side that faces the other square.
    back: Sides,
}

/// The squares on these sides of `pos`.
fn neighbors(pos: Pos, sides: Sides) -> impl Iterator<Item = Neighbor> {
    let facings = Facing::ALL.into_iter().filter(move |&facing| sides >> facing as u8 & 1 == 1);
    facings.map(move |facing| {
        let (right, up) = facing.offset();
        let pos = Pos::new(pos.x.wrapping_add_signed(right), pos.y.wrapping_add_signed(up));
        Neighbor { pos, side: 1 << facing as u8, back: 1 << (facing as u8 ^ 2) }
    })
}

impl Grid {
    /// The sides on which the cell at `pos` has a bond to a cell that has one back.
    fn sound_bonds(&self, pos: Pos, content: &ModContent) -> Sides {
        let is_bonded_back =
            |other: &Neighbor| self.get(other.pos).is_some_and(|cell| content.bonds(cell) & other.back != 0);
        neighbors(pos, content.bonds(self[pos])).filter(is_bonded_back).map(|other| other.side).sum()
    }

    /// Each cell that has a bond to no partner, as it is without that bond.
    pub fn cells_with_loose_bonds(&self, content: &ModContent) -> Vec<(Pos, Cell)> {
        if !content.has_bonds {
            return Vec::new();
        }
        let cut =
            self.filled().map(|(pos, cell)| (pos, content.with_bonds(cell, self.sound_bonds(pos, content))));
        cut.filter(|&(pos, cell)| self[pos] != cell).collect()
    }

    /// Lets the cells that `may_fall` do so, each no further than those that it is bonded to. Returns a fall
    /// for every cell, even one that stays, with the lowest of each column first.
    pub(super) fn settle_bonded(
        &mut self,
        content: &ModContent,
        may_fall: impl Fn(Pos, Cell) -> bool,
    ) -> Vec<Fall> {
        let falls = self.rigid_falls(may_fall, |pos| self.sound_bonds(pos, content));
        for fall in &falls {
            fall.apply_to(self);
        }
        falls
    }

    /// The cells that move if each also holds on to its neighbors of the same name, lowest of each column
    /// first.
    pub fn clump_falls(&self, content: &ModContent) -> Vec<Fall> {
        let held_sides = |pos: Pos| {
            let base = content.base(self[pos]);
            let is_alike =
                |other: &Neighbor| self.get(other.pos).is_some_and(|cell| content.base(cell) == base);
            let alike: Sides = neighbors(pos, ALL_SIDES).filter(is_alike).map(|other| other.side).sum();
            alike | self.sound_bonds(pos, content)
        };
        let mut falls = self.rigid_falls(|_, _| true, held_sides);
        falls.retain(Fall::moves);
        falls
    }

    /// Where every cell comes to rest, if it holds on to its neighbors on its `held_sides`.
    fn rigid_falls(
        &self,
        may_fall: impl Fn(Pos, Cell) -> bool,
        held_sides: impl Fn(Pos) -> Sides,
    ) -> Vec<Fall> {
        let width = self.width();
        let index_of = |pos: Pos| pos.y * width + pos.x;
        let mut cells: Vec<_> = self.filled().map(|(pos, cell)| (pos, cell, held_sides(pos))).collect();
        cells.sort_by_key(|(pos, ..)| pos.x);
        // Every drop starts too long and is cut down, so clumps that hook into each other fall too.
        let mut drops = vec![0; width * self.rows()];
        for &(pos, cell, _) in &cells {
            if may_fall(pos, cell) {
                drops[index_of(pos)] = pos.y;
            }
        }
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            let mut floors = vec![0; width];
            for &(pos, _, sides) in &cells {
                let own_drop = drops[index_of(pos)].min(pos.y - floors[pos.x]);
                let partner_drops = neighbors(pos, sides).map(|other| drops[index_of(other.pos)]);
                let drop = partner_drops.fold(own_drop, usize::min);
                has_changed |= drops[index_of(pos)] != drop;
                drops[index_of(pos)] = drop;
                floors[pos.x] = pos.y - drop + 1;
            }
        }
        let fall = |(pos, cell, _): (Pos, Cell, Sides)| Fall {
            cell,
            from: pos.y,
            to: Pos::new(pos.x, pos.y - drops[index_of(pos)]),
        };
        cells.into_iter().map(fall).collect()
    }
}

/// Bonds the cells of a piece that has locked, wherever two that can have bonds touch.
pub(super) fn bond_together(cells: &mut [Fall], content: &ModContent) {
    let bonding: Vec<Pos> =
        cells.iter().filter(|fall| content.can_bond(fall.cell)).map(|fall| fall.to).collect();
    if bonding.is_empty() {
        return;
    }
    for fall in cells {
        let touching = neighbors(fall.to, ALL_SIDES).filter(|other| bonding.contains(&other.pos));
        fall.cell = content.with_bonds(fall.cell, touching.map(|other| other.side).sum());
    }
}

/// Lets the cells of a piece fall on from where it has locked, bonded ones together. Any that end above the
/// last row are lost.
pub(super) fn drop_piece(board: &Grid, content: &ModContent, cells: &[Fall]) -> Vec<Fall> {
    let rows = cells.iter().map(|fall| fall.to.y + 1).fold(board.rows(), usize::max);
    let mut tall_board = Grid::new(board.width(), rows);
    for (pos, _) in board.filled() {
        tall_board[pos] = Cell::GARBAGE;
    }
    for fall in cells {
        tall_board[fall.to] = fall.cell;
    }
    let is_of_the_piece = |pos: Pos| cells.iter().any(|fall| fall.to == pos);
    let may_fall = |pos, cell| is_of_the_piece(pos) && content.falls(cell) && !content.lands_whole;
    let mut falls = tall_board.settle_bonded(content, may_fall);
    falls.retain(|fall| is_of_the_piece(fall.start()) && fall.to.y < board.rows());
    for fall in falls.iter_mut().filter(|fall| fall.to.y + 1 == board.rows()) {
        fall.cell = content.with_bonds(fall.cell, content.bonds(fall.cell) & !UP);
    }
    falls.sort_by_key(|fall| (fall.from, fall.to.x));
    falls
}
