//! Builds a planned chain backwards: each link is pushed into the board that it is to leave.
//! That is how people build too, so every cell has a part to play.

use super::draft::{Draft, tallest};
use super::plan::{Link, Plan};
use super::{Dice, Request};
use crate::ai::solver::Line;
use crate::rules::puyo::{Pair, find_groups};
use crate::rules::{self, Cell, Event, Facing, Grid, ModContent, Placement, Pos, Settings, Step};

/// How often one insertion is tried before the attempt is given up.
const TRIES: usize = 60;

pub fn build(request: &Request, plan: &Plan, dice: &mut Dice) -> Option<Draft> {
    // Left to itself, a chain built backwards grows into a tower.
    let even = (plan.chain_cells() + plan.spare_garbage).div_ceil(request.settings.width);
    let ceiling = request.height.map_or(even + 1 + even / 4, |height| height + 1) + dice.up_to(1);
    let mut builder = Builder {
        settings: &request.settings,
        ceiling: ceiling.min(request.settings.height),
        floors: vec![0; request.settings.width],
        dice,
    };
    let mut grid = builder.ground(request, plan)?;
    builder.floors = (0..grid.width()).map(|x| grid.height(x).saturating_sub(1)).collect();
    for link in plan.links.iter().rev() {
        grid = builder
            .before_link(&grid, link, &plan.palette)
            .or_else(|| builder.wedged(&grid, &plan.palette))?;
    }
    let (mut queue, mut line) = (Vec::new(), Line::new());
    for _ in 0..request.pieces {
        let (pair, placement) = builder.lift(&mut grid)?;
        queue.insert(0, Step::Pair(pair));
        line.insert(0, placement.into());
    }
    let is_as_asked = request.height.is_none_or(|height| height == tallest(&grid))
        && request
            .garbage
            .is_none_or(|garbage| garbage == grid.filled().filter(|(_, cell)| cell.is_garbage()).count());
    (is_as_asked && !grid.is_empty()).then_some(Draft { grid, queue, line })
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
    /// What the chain leaves: heaps of garbage, and small clusters to make up the height.
    fn ground(&mut self, request: &Request, plan: &Plan) -> Option<Grid> {
        let Settings { width, erase_count, .. } = *self.settings;
        let mut grid = Grid::new(width, self.settings.rows());
        let wanted = request
            .height
            .map_or(0, |height| (height * width).saturating_sub(self.dice.up_to(3 * width) + width));
        let mut clusters =
            (wanted + 2 * request.pieces).saturating_sub(plan.chain_cells() + plan.spare_garbage);
        if request.height.is_none() || plan.spare_colors.is_empty() || erase_count == 1 {
            clusters = 0;
        }
        for _ in 0..plan.spare_garbage {
            grid = self.retry(|builder| builder.heaped(&grid, Cell::GARBAGE, 1))?;
        }
        while clusters > 0 {
            let size = clusters.min(erase_count - 1 - self.dice.up_to(1).min(erase_count - 2));
            grid = self.retry(|builder| {
                let color = builder.dice.pick(&plan.spare_colors)?;
                builder.heaped(&grid, color, size).filter(|grid| builder.is_stable(grid))
            })?;
            clusters -= size;
        }
        Some(grid)
    }

    /// The grid with more cells in it, if they do not make it steeper than it was.
    fn heaped(&mut self, grid: &Grid, cell: Cell, size: usize) -> Option<Grid> {
        let lowest = (0..grid.width()).map(|x| grid.height(x)).min()?;
        self.inserted(grid, cell, size)
            .filter(|heaped| tallest(heaped) <= tallest(grid).max(lowest + size.min(2) + 1))
    }

    /// A board whose next link is `link`, and leaves `after`.
    fn before_link(&mut self, after: &Grid, link: &Link, palette: &[Cell]) -> Option<Grid> {
        let mut grid = after.clone();
        for (index, group) in link.groups.iter().enumerate() {
            grid = self.retry(|builder| {
                let color = group.color.or_else(|| builder.dice.pick(palette))?;
                builder
                    .inserted(&grid, color, group.size)
                    .filter(|grid| builder.pops_to(grid, after) == Some(index + 1))
            })?;
        }
        for _ in 0..link.garbage {
            let groups = link.groups.len();
            grid = self.retry(|builder| {
                builder
                    .inserted(&grid, Cell::GARBAGE, 1)
                    .filter(|grid| builder.pops_to(grid, after) == Some(groups))
            })?;
        }
        Some(grid)
    }

    fn retry<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        (0..TRIES).find_map(|_| attempt(self))
    }

    fn is_stable(&self, grid: &Grid) -> bool {
        find_link(grid, self.settings).is_none()
    }

    /// How many groups pop next, if they leave `after`.
    fn pops_to(&self, grid: &Grid, after: &Grid) -> Option<usize> {
        let link = find_link(grid, self.settings)?;
        let (groups, mut grid) = (link.groups.len(), grid.clone());
        Event::Link(link).apply_to(&mut grid);
        grid.settle(&ModContent::plain(self.settings.rules));
        (grid == *after).then_some(groups)
    }

    /// One group seldom breaks up a large link. This drives in several, each where it breaks most.
    fn wedged(&mut self, after: &Grid, palette: &[Cell]) -> Option<Grid> {
        // It joins nothing, so the wedges' color can be chosen last.
        const WEDGE: Cell = Cell::HARD;
        let settings = self.settings;
        let popping = |grid: &Grid| find_link(grid, settings).map_or(0, |link| link.erased());
        let mut grid = Some(after.clone()).filter(|after| popping(after) >= 2 * settings.erase_count)?;
        while popping(&grid) > 0 {
            let wedged = (0..TRIES).filter_map(|_| self.inserted(&grid, WEDGE, settings.erase_count));
            grid = wedged.min_by_key(popping).filter(|wedged| popping(wedged) < popping(&grid))?;
        }
        let wedges: Vec<Pos> = grid.filled().filter(|(_, cell)| *cell == WEDGE).map(|(pos, _)| pos).collect();
        palette.iter().find_map(|&color| {
            wedges.iter().for_each(|&pos| grid[pos] = color);
            self.pops_to(&grid, after).map(|_| grid.clone())
        })
    }

    /// Pushes `size` joined cells in at random: a run in each of some columns, touching the next run.
    fn inserted(&mut self, grid: &Grid, cell: Cell, size: usize) -> Option<Grid> {
        let spread = (size.div_ceil(4) + self.dice.up_to(1) + self.dice.up_to(1)).min(size).min(grid.width());
        let mut runs = vec![1; spread];
        (spread..size).for_each(|_| runs[self.dice.up_to(spread - 1)] += 1);
        let left = self.dice.up_to(grid.width() - spread);
        let mut grid = grid.clone();
        let mut beside = 0..grid.rows();
        for (x, run) in (left..).zip(runs) {
            let height = grid.height(x);
            let (lowest, highest) =
                ((beside.start + 1).saturating_sub(run).max(self.floors[x]), height.min(beside.end - 1));
            if height + run > self.ceiling {
                return None;
            }
            let bottom = lowest + self.dice.up_to(highest.checked_sub(lowest)?);
            (bottom..height).rev().for_each(|y| grid[Pos::new(x, y + run)] = grid[Pos::new(x, y)]);
            beside = bottom..bottom + run;
            beside.clone().for_each(|y| grid[Pos::new(x, y)] = cell);
        }
        Some(grid)
    }

    /// Takes a pair off the top, so that nothing is ready to pop.
    fn lift(&mut self, grid: &mut Grid) -> Option<(Pair, Placement)> {
        let (lifted, pair, placement) = self.retry(|builder| {
            let placement = Placement {
                column: builder.dice.up_to(grid.width() - 1),
                facing: builder.dice.pick(&Facing::ALL)?,
            };
            let mut lifted = grid.clone();
            let mut take = |x: usize| {
                let y = (x < lifted.width()).then(|| lifted.height(x))?.checked_sub(1)?;
                Some(std::mem::take(&mut lifted[Pos::new(x, y)])).filter(|cell| cell.is_color())
            };
            let pair = match placement.facing {
                Facing::North => Pair { satellite: take(placement.column)?, pivot: take(placement.column)? },
                _ => Pair { pivot: take(placement.column)?, satellite: take(placement.satellite_column())? },
            };
            builder.is_stable(&lifted).then_some((lifted, pair, placement))
        })?;
        *grid = lifted;
        Some((pair, placement))
    }
}

fn find_link(grid: &Grid, settings: &Settings) -> Option<rules::Link> {
    let content = &ModContent::plain(settings.rules);
    let groups = find_groups(grid, settings, content);
    (!groups.is_empty()).then(|| rules::Link::new(1, groups, grid, settings, content))
}
