//! The code of each cell on [`Planes`], and what its declaration says of it.

use super::packed_state::Removed;
use super::planes::{CLASSES, CODES, Code, Planes, Squares, class_of_code, pos_of, square};
use crate::mods::lua::reads::cell_word;
use crate::rules::{Cell, Filter, Grid, ModContent, State, Step};
use crate::text::words::Named;

/// A kind of cell that changes when cells beside it pop.
pub struct Breaking {
    pub code: Code,
    /// What it becomes after one hit, and after more.
    pub becomes: [Cell; 2],
    /// The codes of those two cells, if they have any.
    pub becomes_codes: [Option<Code>; 2],
}

pub struct Palette {
    /// By code.
    cells: [Cell; CODES],
    /// Each cell that has a code, in the order of their [`cell_word`]s.
    pub kinds: Vec<(Cell, Code)>,
    /// The color of the groups of each class. That of class 0 is empty.
    colors: Vec<Cell>,
    /// The cells that do not fall.
    pub fixed: Vec<Code>,
    pub breaking: Vec<Breaking>,
    /// The cells that have bonds, each with a bit for each bonded side.
    pub bonded: Vec<(Code, u8)>,
    /// The cells that have bonds or data, each with the code of its base form.
    forms: Vec<(Code, Code)>,
    /// The cells that pass each filter of goals.
    by_filter: Vec<(Filter, Vec<Code>)>,
}

impl Palette {
    /// There are codes for only so many cells, so those on the board and in the queue come first.
    pub fn new(state: &State) -> Self {
        let content = state.content();
        let mut palette = Self {
            cells: [Cell::EMPTY; CODES],
            kinds: Vec::new(),
            colors: vec![Cell::EMPTY],
            fixed: Vec::new(),
            breaking: Vec::new(),
            bonded: Vec::new(),
            forms: Vec::new(),
            by_filter: Vec::new(),
        };
        let on_board = state.grid.filled().map(|(_, cell)| cell);
        let queued = state.setup.queue.iter().flat_map(Step::cells);
        let mut forms: Vec<Cell> = content.cells.iter().map(|(cell, _)| *cell).collect();
        forms.sort_by_key(|&cell| content.bonds(cell).count_ones());
        for cell in on_board.chain(queued).chain(content.all_cells()).chain(forms) {
            // Where the base form gets no code, none is left for the other forms.
            palette.give_code(content.base(cell), content);
            palette.give_code(cell, content);
        }
        palette.kinds.sort_unstable_by_key(|&(cell, _)| cell_word(cell));
        for (cell, code) in palette.kinds.clone() {
            palette.describe(cell, code, content);
        }
        for filter in Filter::all() {
            let codes = palette.kinds.iter().map(|&(_, code)| code);
            let passing = codes.filter(|&code| filter.passes(palette.counts_as(code))).collect();
            palette.by_filter.push((filter, passing));
        }
        palette
    }

    /// Gives a cell the first free code of its class, if it has none yet and there is one.
    fn give_code(&mut self, cell: Cell, content: &ModContent) {
        let color = content.joins(cell).unwrap_or_default();
        let class = self.colors.iter().position(|&known| known == color).unwrap_or(self.colors.len());
        if class >= CLASSES || self.code(cell).is_some() {
            return;
        }
        let mut codes = (class..CODES).step_by(CLASSES);
        let Some(code) = codes.find(|&code| code > 0 && self.cells[code].is_empty()) else { return };
        if class == self.colors.len() {
            self.colors.push(color);
        }
        self.cells[code] = cell;
        self.kinds.push((cell, code as Code));
    }

    /// Adds a cell to each list that it belongs in.
    fn describe(&mut self, cell: Cell, code: Code, content: &ModContent) {
        if !content.falls(cell) {
            self.fixed.push(code);
        }
        if content.bonds(cell) != 0 {
            self.bonded.push((code, content.bonds(cell)));
        }
        if let Some(base) = self.code(content.base(cell))
            && base != code
        {
            self.forms.push((code, base));
        }
        if let [Some(after_one_hit), Some(after_more)] = [1, 2].map(|hits| content.broken(cell, hits)) {
            let becomes = [after_one_hit, after_more];
            let becomes_codes = becomes.map(|cell| self.code(cell));
            self.breaking.push(Breaking { code, becomes, becomes_codes });
        }
    }

    /// An empty square has the code 0.
    pub fn code(&self, cell: Cell) -> Option<Code> {
        if cell.is_empty() {
            return Some(0);
        }
        self.kinds.iter().find(|(known, _)| *known == cell).map(|&(_, code)| code)
    }

    pub fn cell(&self, code: Code) -> Cell {
        self.cells[usize::from(code) % CODES]
    }

    /// The color of the groups that a cell joins. It is empty for a cell that joins none.
    pub fn color(&self, code: Code) -> Cell {
        self.colors[class_of_code(code)]
    }

    /// What goals take a cell for.
    fn counts_as(&self, code: Code) -> Cell {
        if class_of_code(code) == 0 { self.cell(code) } else { self.color(code) }
    }

    /// The squares of `board` that a goal with this filter counts.
    #[inline]
    pub fn passing(&self, board: &Planes, filter: Filter) -> Squares {
        match self.by_filter.iter().find(|(known, _)| *known == filter) {
            _ if filter == Filter::All => board.filled(),
            Some((_, codes)) => board.any_of(codes),
            None => 0,
        }
    }

    /// Adds the cells of `board` to `counts`. `None` if a count overflows.
    pub fn count_kinds(&self, board: &Planes, counts: &mut Removed) -> Option<()> {
        for &(_, code) in &self.kinds {
            let count = &mut counts[self.counts_as(code).index() % Cell::FIRST_MODDED.index()];
            *count = count.checked_add(board.cells(code).count_ones() as u16)?;
        }
        Some(())
    }

    /// Whether any cell has data, and so more than one form.
    pub fn has_forms(&self) -> bool {
        !self.forms.is_empty()
    }

    /// The board with each cell in its base form, as hooks see it that ask by a cell's name.
    pub fn without_forms(&self, mut board: Planes) -> Planes {
        for &(code, base) in &self.forms {
            board.put(board.cells(code), base);
        }
        board
    }

    /// `None` if the grid has a cell with no code.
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
            let mut squares = planes.cells(code);
            while squares != 0 {
                grid[pos_of(squares.trailing_zeros() as u8)] = cell;
                squares &= squares - 1;
            }
        }
        grid
    }
}
