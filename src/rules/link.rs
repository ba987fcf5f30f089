//! One round of erasing: the groups that go, and what they take with them.

use std::collections::BTreeMap;

use super::event::total;
use super::tetromino::Feat;
use super::{Cell, Grid, LinkFacts, ModContent, Payment, Pos, Settings};

/// Cells that are erased together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// It is the empty cell for a full row, or for a mod's group of several colors.
    pub color: Cell,
    /// Its squares, lowest, then leftmost, first.
    pub cells: Vec<Pos>,
    /// What the mods have paid for it.
    pub payment: Payment,
}

impl Group {
    pub fn new(color: Cell, cells: Vec<Pos>) -> Self {
        Self { color, cells, payment: Payment::default() }
    }

    /// The row that the group fills, if it is exactly one whole row.
    pub fn row(&self, width: usize) -> Option<usize> {
        let first = self.cells.first()?;
        let last = self.cells.last()?;
        (self.cells.len() == width && first.y == last.y).then_some(first.y)
    }

    /// Puts a mod's groups in order. A cell stays in the first that names it, and empty squares in none.
    pub fn tidy(groups: &mut Vec<Self>, grid: &Grid) {
        let mut unclaimed = grid.clone();
        groups.retain_mut(|group| {
            group.cells.retain(|&pos| !std::mem::take(&mut unclaimed[pos]).is_empty());
            group.cells.sort_unstable();
            !group.cells.is_empty()
        });
        groups.sort_by_key(|group| group.cells[0]);
    }
}

/// A cell that an erase beside it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakage {
    pub pos: Pos,
    pub cell: Cell,
    /// What it becomes, which is the empty cell if it goes.
    pub into: Cell,
}

/// One step of a chain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// 1 for the first link of a chain.
    pub chain: usize,
    pub groups: Vec<Group>,
    /// Every cell that leaves the board, garbage included, as goals count it.
    gone: Vec<(Pos, Cell)>,
    /// What the cells beside the groups turn into if they stay, such as hard garbage into ordinary.
    pub cracked: Vec<(Pos, Cell)>,
    /// Every cell beside the groups that changes or goes. Lowest, then leftmost, first.
    pub broken: Vec<Breakage>,
    /// What becomes of the cells that lose a bond, because its partner goes.
    unbonded: Vec<(Pos, Cell)>,
    /// For a link of whole rows.
    pub feat: Option<Feat>,
    /// The link's own points, beside its groups'.
    pub payment: Payment,
}

impl Link {
    /// The link that erases `groups` from `grid`. Nothing has been paid for it yet.
    pub fn new(
        chain: usize,
        groups: Vec<Group>,
        grid: &Grid,
        settings: &Settings,
        content: &ModContent,
    ) -> Self {
        let counted = |pos: Pos| (pos, content.counts_as(grid[pos]));
        let mut gone: Vec<_> = groups.iter().flat_map(|group| &group.cells).copied().map(counted).collect();
        let mut broken = Vec::new();
        let mut cracked = Vec::new();
        for (pos, hits) in hits(grid, settings, &gone) {
            let Some(into) = content.broken(grid[pos], hits) else { continue };
            broken.push(Breakage { pos, cell: grid[pos], into });
            if into.is_empty() {
                gone.push(counted(pos));
            } else {
                cracked.push((pos, into));
            }
        }
        let payment = Payment::default();
        let mut link =
            Self { chain, groups, gone, cracked, broken, unbonded: Vec::new(), feat: None, payment };
        if content.has_bonds {
            let mut after = grid.clone();
            link.apply_to(&mut after);
            link.unbonded = after.cells_with_loose_bonds(content);
        }
        link
    }

    pub fn apply_to(&self, grid: &mut Grid) {
        for &(pos, _) in &self.gone {
            grid[pos] = Cell::EMPTY;
        }
        for &(pos, cell) in self.cracked.iter().chain(&self.unbonded) {
            grid[pos] = cell;
        }
    }

    /// How many cells its groups have.
    pub fn erased(&self) -> usize {
        self.groups.iter().map(|group| group.cells.len()).sum()
    }

    /// How many different colors its groups have.
    pub fn colors(&self) -> usize {
        self.count_colors()
    }

    /// Every cell that leaves the board, garbage included, as goals count it.
    pub fn removed(&self) -> impl Iterator<Item = (Pos, Cell)> + '_ {
        self.gone.iter().copied()
    }

    /// The link's points and its groups' together.
    pub fn points(&self) -> i64 {
        total(self.groups.iter().map(|group| group.payment.points).chain([self.payment.points]))
    }
}

/// Each visible cell that stays and may break, with how many cells go beside it.
fn hits(grid: &Grid, settings: &Settings, going: &[(Pos, Cell)]) -> BTreeMap<Pos, usize> {
    let mut hits = BTreeMap::new();
    let may_break =
        |pos: &Pos| pos.y < settings.height && (grid[*pos].is_garbage() || grid[*pos].is_modded());
    for pos in going.iter().flat_map(|&(pos, _)| grid.neighbors(pos)).filter(may_break) {
        *hits.entry(pos).or_default() += 1;
    }
    for (pos, _) in going {
        hits.remove(pos);
    }
    hits
}
