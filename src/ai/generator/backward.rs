//! Builds a planned chain backward: each link is pushed into the board that it is to leave. That is how people
//! build too, so every cell has a part to play.
//!
//! The daily puzzles depend on the order in which this draws its random numbers.

use super::Brief;
use super::dice::Dice;
use super::draft::{Draft, count_cells, push_in, take_top_color};
use super::plan::{Plan, PlannedLink};
use crate::ai::solver::Line;
use crate::rules::puyo::{Pair, find_groups};
use crate::rules::{Cell, Facing, Grid, Link, ModContent, Placement, Pos, Settings, Step};

/// How often one insertion is tried before the attempt is given up.
const TRIES: usize = 60;

/// Builds a board and a queue whose line sets off the planned chain. Returns `None` if this attempt has failed.
pub fn build(brief: &Brief, plan: &Plan, dice: &mut Dice) -> Option<Draft> {
    let Brief { request, settings, .. } = brief;
    // Left to itself, a chain that is built backward grows into a tower.
    let level_height = (plan.chain_cells() + plan.spare_garbage).div_ceil(settings.width);
    let wanted_height = request.height.unwrap_or(level_height + level_height / 4);
    let ceiling = (wanted_height + 1 + dice.up_to(1)).min(settings.height);
    let mut builder = Builder { settings, ceiling, floors: vec![0; settings.width], dice };

    let mut grid = builder.leftovers(brief, plan)?;
    builder.floors = (0..grid.width()).map(|x| grid.height(x).saturating_sub(1)).collect();
    for link in plan.links.iter().rev() {
        grid = match builder.before_link(&grid, link, &plan.palette) {
            Some(before) => before,
            None => builder.before_large_link(&grid, &plan.palette)?,
        };
    }
    let mut queue = Vec::new();
    let mut line = Line::new();
    for _ in 0..request.pieces {
        let (pair, placement) = builder.lift_pair(&mut grid)?;
        queue.insert(0, Step::Pair(pair));
        line.insert(0, placement.into());
    }
    let has_height = request.height.is_none_or(|height| height == grid.stack_height());
    let has_garbage = request.garbage.is_none_or(|garbage| garbage == count_cells(&grid, Cell::is_garbage));
    if has_height && has_garbage && !grid.is_empty() { Some(Draft { grid, queue, line }) } else { None }
}

struct Builder<'a> {
    settings: &'a Settings,
    /// The height that no column may pass.
    ceiling: usize,
    /// The lowest row of each column that new cells may take. A buried chain could not be set off.
    floors: Vec<usize>,
    dice: &'a mut Dice,
}

impl Builder<'_> {
    /// The board that the chain leaves: heaps of garbage, and small clusters that make up the requested height.
    fn leftovers(&mut self, brief: &Brief, plan: &Plan) -> Option<Grid> {
        let Settings { width, erase_count, .. } = *self.settings;
        let mut filler_cells = 0;
        if let Some(height) = brief.request.height {
            let empty_squares = width + self.dice.up_to(3 * width);
            let wanted_cells = (height * width).saturating_sub(empty_squares) + 2 * brief.request.pieces;
            if !plan.spare_colors.is_empty() && erase_count > 1 {
                filler_cells = wanted_cells.saturating_sub(plan.chain_cells() + plan.spare_garbage);
            }
        }
        let mut grid = Grid::new(width, self.settings.rows());
        for _ in 0..plan.spare_garbage {
            grid = self.retry(|builder| builder.with_low_cluster(&grid, Cell::GARBAGE, 1))?;
        }
        while filler_cells > 0 {
            let almost_popping = (erase_count - 1 - self.dice.up_to(1)).max(1);
            let size = filler_cells.min(almost_popping);
            grid = self.retry(|builder| {
                let color = builder.dice.pick(&plan.spare_colors)?;
                builder.with_low_cluster(&grid, color, size).filter(|grid| builder.is_stable(grid))
            })?;
            filler_cells -= size;
        }
        Some(grid)
    }

    /// Like [`Self::with_cluster`], but it fails if the cluster makes the board steeper.
    fn with_low_cluster(&mut self, grid: &Grid, cell: Cell, size: usize) -> Option<Grid> {
        let lowest = (0..grid.width()).map(|x| grid.height(x)).min()?;
        let max_height = grid.stack_height().max(lowest + size.min(2) + 1);
        self.with_cluster(grid, cell, size).filter(|grid| grid.stack_height() <= max_height)
    }

    /// Finds a board whose next link is `link`, and leaves `after`.
    fn before_link(&mut self, after: &Grid, link: &PlannedLink, palette: &[Cell]) -> Option<Grid> {
        let mut grid = after.clone();
        for (index, group) in link.groups.iter().enumerate() {
            grid = self.retry(|builder| {
                let color = group.color.or_else(|| builder.dice.pick(palette))?;
                let grid = builder.with_cluster(&grid, color, group.size);
                grid.filter(|grid| builder.groups_that_leave(grid, after) == Some(index + 1))
            })?;
        }
        for _ in 0..link.garbage {
            grid = self.retry(|builder| {
                let grid = builder.with_cluster(&grid, Cell::GARBAGE, 1);
                grid.filter(|grid| builder.groups_that_leave(grid, after) == Some(link.groups.len()))
            })?;
        }
        Some(grid)
    }

    /// Finds a board whose next link leaves `after`, where `after` is about to pop many cells. One group seldom
    /// holds all of those apart, so this drives in several as wedges, each where it holds most apart.
    fn before_large_link(&mut self, after: &Grid, palette: &[Cell]) -> Option<Grid> {
        // It joins nothing, so the wedges' color can be chosen last.
        const WEDGE: Cell = Cell::HARD;
        let settings = self.settings;
        let popping_cells = |grid: &Grid| next_link(grid, settings).map_or(0, |link| link.erased());
        if popping_cells(after) < 2 * settings.erase_count {
            return None;
        }
        let mut grid = after.clone();
        while popping_cells(&grid) > 0 {
            let tries = (0..TRIES).filter_map(|_| self.with_cluster(&grid, WEDGE, settings.erase_count));
            let best = tries.min_by_key(popping_cells)?;
            if popping_cells(&best) >= popping_cells(&grid) {
                return None;
            }
            grid = best;
        }
        let wedges: Vec<Pos> = grid.filled().filter(|(_, cell)| *cell == WEDGE).map(|(pos, _)| pos).collect();
        for &color in palette {
            for &pos in &wedges {
                grid[pos] = color;
            }
            if self.groups_that_leave(&grid, after).is_some() {
                return Some(grid);
            }
        }
        None
    }

    /// Pushes `size` joined cells into the board at random: an upright run in each of a few neighboring columns.
    fn with_cluster(&mut self, grid: &Grid, cell: Cell, size: usize) -> Option<Grid> {
        let columns = size.div_ceil(4) + self.dice.up_to(1) + self.dice.up_to(1);
        let columns = columns.min(size).min(grid.width());
        let mut run_lengths = vec![1; columns];
        for _ in columns..size {
            run_lengths[self.dice.up_to(columns - 1)] += 1;
        }
        let first_column = self.dice.up_to(grid.width() - columns);
        let mut grid = grid.clone();
        // Each run must share a row with the one before it.
        let mut previous_rows = 0..grid.rows();
        for (x, length) in (first_column..).zip(run_lengths) {
            let height = grid.height(x);
            if height + length > self.ceiling {
                return None;
            }
            let lowest_start = (previous_rows.start + 1).saturating_sub(length).max(self.floors[x]);
            let highest_start = height.min(previous_rows.end - 1);
            let start = lowest_start + self.dice.up_to(highest_start.checked_sub(lowest_start)?);
            push_in(&mut grid, Pos::new(x, start), cell, length)?;
            previous_rows = start..start + length;
        }
        Some(grid)
    }

    /// Takes a pair off the top of the board, so that nothing is ready to pop.
    fn lift_pair(&mut self, grid: &mut Grid) -> Option<(Pair, Placement)> {
        let (lifted, pair, placement) = self.retry(|builder| {
            let column = builder.dice.up_to(grid.width() - 1);
            let placement = Placement { column, facing: builder.dice.pick(&Facing::ALL)? };
            let mut lifted = grid.clone();
            let mut take = |x: usize| take_top_color(&mut lifted, x);
            // The upper half comes off first.
            let pair = match placement.facing {
                Facing::North => Pair { satellite: take(column)?, pivot: take(column)? },
                _ => Pair { pivot: take(column)?, satellite: take(placement.satellite_column())? },
            };
            if builder.is_stable(&lifted) { Some((lifted, pair, placement)) } else { None }
        })?;
        *grid = lifted;
        Some((pair, placement))
    }

    fn retry<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        (0..TRIES).find_map(|_| attempt(self))
    }

    /// Whether nothing pops on the board.
    fn is_stable(&self, grid: &Grid) -> bool {
        next_link(grid, self.settings).is_none()
    }

    /// How many groups pop in the board's next link, if that link leaves `after`.
    fn groups_that_leave(&self, grid: &Grid, after: &Grid) -> Option<usize> {
        let link = next_link(grid, self.settings)?;
        if left_by(&link, grid, self.settings) == *after { Some(link.groups.len()) } else { None }
    }
}

/// What the rules pop next on a board, with no mods.
///
/// This and [`left_by`] take one link by the rules' own steps, where a turn would play the whole chain. See
/// docs/performance.md for what that gains. A test below holds them to the transition.
fn next_link(grid: &Grid, settings: &Settings) -> Option<Link> {
    let content = &ModContent::plain(settings.rules);
    let groups = find_groups(grid, settings, content);
    if groups.is_empty() { None } else { Some(Link::new(1, groups, grid, settings, content)) }
}

/// The board that a link leaves, once it has fallen.
fn left_by(link: &Link, grid: &Grid, settings: &Settings) -> Grid {
    let mut grid = grid.clone();
    link.apply_to(&mut grid);
    grid.settle(&ModContent::plain(settings.rules));
    grid
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{any_grid, seeded, setup};
    use crate::rules::{RuleSet, Setup};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn link_by_link_a_chain_is_that_of_the_transition(
            mut grid in any_grid(),
            erase_count in 2_usize..=5,
            rules in prop::sample::select(&[RuleSet::Classic, RuleSet::Tsu]),
        ) {
            let settings = Settings { erase_count, ..Settings::new(rules, &[]) };
            grid = Grid::from_rows(settings.width, settings.rows(), &grid.to_rows());
            let (end, turn) = Setup { settings, grid: grid.clone(), ..setup(rules, "") }.resolve();

            for played in turn.links() {
                let link = next_link(&grid, &settings).unwrap();
                prop_assert_eq!(link.groups.len(), played.groups.len());
                prop_assert!(link.removed().eq(played.removed()));
                grid = left_by(&link, &grid, &settings);
            }

            prop_assert_eq!(next_link(&grid, &settings), None);
            prop_assert_eq!(grid, end.grid);
        }
    }
}
