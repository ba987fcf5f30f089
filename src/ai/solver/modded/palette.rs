//! The code of each cell on [`Planes`], and what its declaration says of it.

use super::planes::{Code, Planes, bit_of, pos_of, square};
use crate::mods::lua::reads::cell_word;
use crate::rules::{Cell, Fall, Filter, Grid, ModContent, State};

/// What a pop beside a cell makes of it, with `None` for a cell that has no code.
pub struct Breaking {
    pub code: Code,
    pub after_one_hit: Option<Code>,
    pub after_more: Option<Code>,
    /// The same two as cells.
    pub into: [Cell; 2],
}

pub struct Palette {
    /// By code.
    cells: [Cell; 64],
    /// In the order of their [`cell_word`]s.
    pub kinds: Vec<(Cell, Code)>,
    /// The color of the groups of each class, from 1.
    colors: Vec<Cell>,
    pub fixed: Vec<Code>,
    pub breaking: Vec<Breaking>,
    /// The cells that have links, with their sides.
    pub linked: Vec<(Code, u8)>,
    /// The cells that have links or data, with the codes of their bases.
    forms: Vec<(Code, Code)>,
}

impl Palette {
    /// There are codes for only so many cells, so those on the board and in the queue come first.
    pub fn new(state: &State) -> Self {
        let content = state.content();
        let mut palette = Self {
            cells: [Cell::EMPTY; 64],
            kinds: Vec::new(),
            colors: vec![Cell::EMPTY],
            fixed: Vec::new(),
            breaking: Vec::new(),
            linked: Vec::new(),
            forms: Vec::new(),
        };
        let queued = state.setup.queue.iter().flat_map(|step| step.cells());
        let mut forms: Vec<Cell> = content.cells.iter().map(|(cell, _)| *cell).collect();
        forms.sort_by_key(|&cell| content.links(cell).count_ones());
        let present = state.grid.filled().map(|(_, cell)| cell).chain(queued);
        for cell in present.chain(content.all_cells()).chain(forms) {
            // Where the base gets no code, none is left for its forms.
            palette.add(content.base(cell), content);
            palette.add(cell, content);
        }
        palette.kinds.sort_unstable_by_key(|&(cell, _)| cell_word(cell));
        for &(cell, code) in &palette.kinds {
            palette.fixed.extend((!content.falls(cell)).then_some(code));
            palette.linked.extend(Some((code, content.links(cell))).filter(|(_, sides)| *sides != 0));
            let base = palette.code(content.base(cell)).filter(|&base| base != code);
            palette.forms.extend(base.map(|base| (code, base)));
            if let [Some(one), Some(more)] = [1, 2].map(|hits| content.broken(cell, hits)) {
                let (after_one_hit, after_more) = (palette.code(one), palette.code(more));
                palette.breaking.push(Breaking { code, after_one_hit, after_more, into: [one, more] });
            }
        }
        palette
    }

    fn add(&mut self, cell: Cell, content: &ModContent) {
        let color = content.joins(cell).unwrap_or_default();
        let class = self.colors.iter().position(|&known| known == color).unwrap_or(self.colors.len());
        let free = (class..64).step_by(8).find(|&code| code > 0 && self.cells[code].is_empty());
        if let Some(code) = free.filter(|_| class < 8 && self.code(cell).is_none()) {
            self.colors.extend((class == self.colors.len()).then_some(color));
            self.cells[code] = cell;
            self.kinds.push((cell, code as Code));
        }
    }

    pub fn code(&self, cell: Cell) -> Option<Code> {
        let known = self.kinds.iter().find(|(known, _)| *known == cell).map(|&(_, code)| code);
        known.or(cell.is_empty().then_some(0))
    }

    pub fn cell(&self, code: Code) -> Cell {
        self.cells[usize::from(code) % 64]
    }

    /// Empty for a cell that joins no group.
    pub fn color(&self, code: Code) -> Cell {
        self.colors[usize::from(code & 7)]
    }

    /// What goals take it for.
    pub fn counts_as(&self, code: Code) -> Cell {
        if code & 7 == 0 { self.cell(code) } else { self.color(code) }
    }

    pub fn passing(&self, filter: Filter) -> Vec<Code> {
        self.kinds.iter().map(|&(_, code)| code).filter(|&code| filter.passes(self.counts_as(code))).collect()
    }

    /// The board as it is known by the cells' names alone.
    pub fn bare(&self, mut board: Planes) -> Planes {
        self.forms.iter().for_each(|&(code, base)| board.put(board.cells(code), base));
        board
    }

    pub fn pack(&self, grid: &Grid) -> Option<Planes> {
        let mut planes = Planes::default();
        for (pos, cell) in grid.filled() {
            planes.add(square(pos), self.code(cell)?);
        }
        Some(planes)
    }

    pub fn unpack(&self, planes: &Planes, width: usize, rows: usize) -> Grid {
        let mut grid = Grid::new(width, rows);
        for &(cell, code) in &self.kinds {
            let mut left = planes.cells(code);
            while left != 0 {
                grid[pos_of(left.trailing_zeros() as u8)] = cell;
                left &= left - 1;
            }
        }
        grid
    }

    /// A landed cell's bit and code.
    pub fn landed(&self, fall: &Fall) -> Option<(u8, Code)> {
        Some((bit_of(fall.to), self.code(fall.cell)?))
    }
}
