//! Cells that are linked to their neighbors, and so fall as one. A link holds only while both cells have it.

use super::{Cell, Facing, Fall, Grid, ModContent, Pos};

/// A bit for each side, in the order of [`Facing::ALL`].
pub type Sides = u8;

/// The squares on these sides of `pos`, each with the bit of its side and that of the side which faces back.
fn beside(pos: Pos, sides: Sides) -> impl Iterator<Item = (Pos, Sides, Sides)> {
    Facing::ALL.into_iter().filter(move |&side| sides >> side as u8 & 1 == 1).map(move |side| {
        let (right, up) = side.offset();
        let other = Pos::new(pos.x.wrapping_add_signed(right), pos.y.wrapping_add_signed(up));
        (other, 1 << side as u8, 1 << (side as u8 ^ 2))
    })
}

impl Grid {
    /// The sides by which the cell at `pos` is linked to one that is linked back.
    fn sound_links(&self, pos: Pos, content: &ModContent) -> Sides {
        let is_sound = |&(other, _, back): &(Pos, Sides, Sides)| {
            self.get(other).is_some_and(|cell| content.links(cell) & back != 0)
        };
        beside(pos, content.links(self[pos])).filter(is_sound).map(|(_, side, _)| side).sum()
    }

    /// Each cell that has lost a partner, as it is without that link.
    pub fn parted(&self, content: &ModContent) -> Vec<(Pos, Cell)> {
        let linked = self.filled().take_while(|_| content.has_links);
        let kept = linked.map(|(pos, cell)| (pos, content.with_links(cell, self.sound_links(pos, content))));
        kept.filter(|&(pos, cell)| self[pos] != cell).collect()
    }

    /// Lets the cells that `may_fall` do so, each no further than those that it is linked to. Returns every
    /// cell, lowest of each column first.
    pub(super) fn settle_linked(
        &mut self,
        content: &ModContent,
        may_fall: impl Fn(Pos, Cell) -> bool,
    ) -> Vec<Fall> {
        let falls = self.rigid_falls(may_fall, |pos| self.sound_links(pos, content));
        falls.iter().for_each(|fall| fall.apply_to(self));
        falls
    }

    /// The cells that move if each also holds on to the neighbors of its name, lowest of each column first.
    pub fn clump_falls(&self, content: &ModContent) -> Vec<Fall> {
        let holds = |pos: Pos| {
            let name = Some(content.base(self[pos]));
            let alike =
                beside(pos, 0b1111).filter(|&(other, ..)| self.get(other).map(|it| content.base(it)) == name);
            alike.fold(self.sound_links(pos, content), |sides, (_, side, _)| sides | side)
        };
        let mut falls = self.rigid_falls(|_, _| true, holds);
        falls.retain(|fall| fall.from != fall.to.y);
        falls
    }

    /// Where every cell comes to rest, if it `holds` on to its neighbors on some sides.
    fn rigid_falls(&self, may_fall: impl Fn(Pos, Cell) -> bool, holds: impl Fn(Pos) -> Sides) -> Vec<Fall> {
        let width = self.width();
        let mut cells: Vec<_> = self.filled().map(|(pos, cell)| (pos, cell, holds(pos))).collect();
        cells.sort_by_key(|(pos, ..)| pos.x);
        let (place, mut drops) = (|pos: Pos| pos.y * width + pos.x, vec![0; width * self.rows()]);
        cells.iter().filter(|cell| may_fall(cell.0, cell.1)).for_each(|&(pos, ..)| drops[place(pos)] = pos.y);
        // Every drop starts too long and is cut down, so clumps that hook into each other fall too.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let mut floors = vec![0; width];
            for &(pos, _, sides) in &cells {
                let partners = beside(pos, sides).map(|(other, ..)| drops[place(other)]);
                let drop = partners.fold(drops[place(pos)].min(pos.y - floors[pos.x]), usize::min);
                has_changed |= std::mem::replace(&mut drops[place(pos)], drop) != drop;
                floors[pos.x] = pos.y - drop + 1;
            }
        }
        let fall = |(pos, cell, _): (Pos, Cell, Sides)| Fall {
            cell,
            from: pos.y,
            to: Pos::new(pos.x, pos.y - drops[place(pos)]),
        };
        cells.into_iter().map(fall).collect()
    }
}

/// Links the cells of a piece that has locked to each other, wherever two that can be linked touch.
pub(super) fn link_up(cells: &mut [Fall], content: &ModContent) {
    let linking = cells.iter().filter(|fall| content.can_link(fall.cell));
    let squares: Vec<Pos> = linking.map(|fall| fall.to).collect();
    for fall in cells.iter_mut().take_while(|_| !squares.is_empty()) {
        let touching = beside(fall.to, 0b1111).filter(|(other, ..)| squares.contains(other));
        fall.cell = content.with_links(fall.cell, touching.map(|(_, side, _)| side).sum());
    }
}

/// Lets the cells of a piece fall on from where it has locked, linked ones together. Any that end above
/// the last row are lost.
pub(super) fn drop_piece(board: &Grid, content: &ModContent, cells: &[Fall]) -> Vec<Fall> {
    let rows = cells.iter().map(|fall| fall.to.y + 1).fold(board.rows(), usize::max);
    let mut tall = Grid::new(board.width(), rows);
    board.filled().for_each(|(pos, _)| tall[pos] = Cell::GARBAGE);
    cells.iter().for_each(|fall| tall[fall.to] = fall.cell);
    let is_new = |pos: Pos| cells.iter().any(|fall| fall.to == pos);
    let may_fall = |pos, cell| is_new(pos) && content.falls(cell) && !content.lands_whole;
    let mut falls = tall.settle_linked(content, may_fall);
    falls.retain(|fall| is_new(Pos::new(fall.to.x, fall.from)) && fall.to.y < board.rows());
    for fall in falls.iter_mut().filter(|fall| fall.to.y + 1 == board.rows()) {
        fall.cell = content.with_links(fall.cell, content.links(fall.cell) & !1);
    }
    falls.sort_by_key(|fall| (fall.from, fall.to.x));
    falls
}
