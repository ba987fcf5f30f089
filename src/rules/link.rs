//! One round of erasing: the groups that go, and what they take with them.

use std::collections::BTreeMap;

use super::event::total;
use super::tetromino::Feat;
use super::{Cell, Grid, ModContent, Payment, Pos, Settings};

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// Empty for a full row, or a mod's group of several colors.
    pub color: Cell,
    /// Lowest, then leftmost, first.
    pub cells: Vec<Pos>,
    pub payment: Payment,
}

impl Group {
    pub fn new(color: Cell, cells: Vec<Pos>) -> Self {
        Self { color, cells, payment: Payment::default() }
    }

    /// The row that it fills, if it is just that.
    pub fn row(&self, width: usize) -> Option<usize> {
        let (first, last) = (self.cells.first()?, self.cells.last()?);
        (self.cells.len() == width && first.y == last.y).then_some(first.y)
    }

    /// Puts a mod's groups in order. A cell stays in the first that names it, and empty squares in none.
    pub fn tidy(groups: &mut Vec<Self>, grid: &Grid) {
        let mut left = grid.clone();
        groups.retain_mut(|group| {
            group.cells.retain(|&pos| !std::mem::take(&mut left[pos]).is_empty());
            group.cells.sort_unstable();
            !group.cells.is_empty()
        });
        groups.sort_by_key(|group| group.cells[0]);
    }
}

/// A cell that an erase beside it has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breakage {
    pub pos: Pos,
    pub cell: Cell,
    /// Empty if it has gone.
    pub into: Cell,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// 1 for the first link of a chain.
    pub chain: usize,
    pub groups: Vec<Group>,
    /// Every cell that leaves the board, garbage included, as goals count it.
    gone: Vec<(Pos, Cell)>,
    /// What cells beside the groups turn into, such as hard garbage into ordinary.
    pub cracked: Vec<(Pos, Cell)>,
    /// Those, and the cells beside the groups that go. Lowest, then leftmost, first.
    pub broken: Vec<Breakage>,
    /// What linked cells are left as, whose partners have gone.
    parted: Vec<(Pos, Cell)>,
    /// For a link of whole rows.
    pub feat: Option<Feat>,
    /// The link's own points, beside its groups'.
    pub payment: Payment,
}

impl Link {
    /// Not yet paid for.
    pub fn new(
        chain: usize,
        groups: Vec<Group>,
        grid: &Grid,
        settings: &Settings,
        content: &ModContent,
    ) -> Self {
        let counted = |pos: Pos| (pos, content.counts_as(grid[pos]));
        let mut gone: Vec<_> = groups.iter().flat_map(|group| &group.cells).copied().map(counted).collect();
        let breakage =
            |(pos, hits)| Some(Breakage { pos, cell: grid[pos], into: content.broken(grid[pos], hits)? });
        let broken: Vec<_> = hits(grid, settings, &gone).into_iter().filter_map(breakage).collect();
        gone.extend(broken.iter().filter(|it| it.into.is_empty()).map(|it| counted(it.pos)));
        let cracked = broken.iter().filter(|it| !it.into.is_empty()).map(|it| (it.pos, it.into)).collect();
        let (parted, payment) = (Vec::new(), Payment::default());
        let mut link = Self { chain, groups, gone, cracked, broken, parted, feat: None, payment };
        if content.has_links {
            let mut after = grid.clone();
            link.apply_to(&mut after);
            link.parted = after.parted(content);
        }
        link
    }

    pub fn apply_to(&self, grid: &mut Grid) {
        self.removed().for_each(|(pos, _)| grid[pos] = Cell::EMPTY);
        self.cracked.iter().chain(&self.parted).for_each(|&(pos, cell)| grid[pos] = cell);
    }

    /// How many cells its groups have.
    pub fn erased(&self) -> usize {
        self.groups.iter().map(|group| group.cells.len()).sum()
    }

    pub fn colors(&self) -> usize {
        let popped = |color: &&Cell| self.groups.iter().any(|group| group.color == **color);
        Cell::COLORS.iter().filter(popped).count()
    }

    pub fn removed(&self) -> impl Iterator<Item = (Pos, Cell)> + '_ {
        self.gone.iter().copied()
    }

    /// The link's points and its groups' together.
    pub fn points(&self) -> i64 {
        total(self.groups.iter().map(|group| group.payment.points).chain([self.payment.points]))
    }
}

/// Each visible cell that is not a color and stays, with how many go beside it.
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
