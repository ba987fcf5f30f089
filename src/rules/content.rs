//! The cells, pieces and goals that a game's mods add, under the numbers that its level gives them.

use std::collections::BTreeMap;

use super::data::split_form;
use super::parts::{CellKind, GoalSpec, Joins, Look, Parts, PieceKind, short_name};
use super::step::ModPiece;
use super::tetromino::{PieceShape, Shape};
use super::{ActionKind, Card, Cell, Goal, Grid, RuleSet, Step};
use crate::text::words::{Named, normalize_name};

/// The id of each mod's cell that a level has a number for.
pub type Legend = BTreeMap<Cell, String>;

/// All that the mods of one game declare.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModContent {
    rules: RuleSet,
    /// The mods' cells in the mods' order, each in all of its forms.
    pub cells: Vec<(Cell, CellKind)>,
    /// The index in `cells` of each cell, by its number.
    places: Vec<Option<u16>>,
    /// Whether any cell carries data.
    pub has_forms: bool,
    /// Whether any cell can have bonds.
    pub has_bonds: bool,
    pub pieces: Vec<PieceKind>,
    pub goals: Vec<GoalSpec>,
    pub lands_whole: bool,
    pub actions: Vec<ActionKind>,
    pub cards: Vec<Card>,
    pub deals_no_pieces: bool,
    pub is_run: bool,
}

/// Why a step is no rigid piece.
pub enum NoShape<'a> {
    NotRigid,
    UnknownPiece(&'a str),
    UnknownCell(&'a str),
    CellCount { id: &'a str, squares: usize, cells: usize },
}

/// The item with this name, or else with another spelling of it.
pub fn named<'a, T>(items: &'a [T], typed: &str, name: impl Fn(&T) -> &str) -> Option<&'a T> {
    let exact = items.iter().find(|item| name(item) == typed);
    exact.or_else(|| items.iter().find(|item| normalize_name(name(item)) == normalize_name(typed)))
}

impl ModContent {
    /// The content of a game with no mods.
    pub fn plain(rules: RuleSet) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Gathers what the mods declare. Cells that the legend lacks get its lowest free numbers.
    pub fn new<'a>(rules: RuleSet, legend: &Legend, mods: impl IntoIterator<Item = &'a Parts>) -> Self {
        let numbers = Cell::MOD_NUMBERS.filter_map(|number| Cell::modded(number.into()));
        let mut free = numbers.filter(|cell| !legend.contains_key(cell));
        let mut content = Self::plain(rules);
        let mut seen = Vec::new();
        for (by, parts) in mods.into_iter().enumerate() {
            // A level may run one mod twice.
            if seen.contains(&parts) {
                continue;
            }
            seen.push(parts);
            for kind in &parts.cells {
                content.add_cell(kind, legend, &mut free);
            }
            content.pieces.extend(parts.pieces.iter().cloned());
            content.goals.extend(parts.goals.iter().cloned());
            content.lands_whole |= parts.lands_whole;
            content.actions.extend(parts.actions.iter().map(|kind| ActionKind { by, ..kind.clone() }));
            content.cards.extend(parts.cards.iter().cloned());
            content.deals_no_pieces |= parts.deals_no_pieces;
            content.is_run |= parts.is_run;
        }
        content
    }

    /// Adds a cell in all of its forms. It is left out if the free numbers have run out.
    fn add_cell(&mut self, kind: &CellKind, legend: &Legend, free: &mut impl Iterator<Item = Cell>) {
        let mut listed = BTreeMap::new();
        for (&cell, written) in legend {
            let (id, suffix) = split_form(written);
            if normalize_name(id) == normalize_name(&kind.id)
                && let Ok(form) = kind.data.parse(suffix)
            {
                listed.insert(form, cell);
            }
        }
        let number_form = |form| listed.get(&form).copied().or_else(|| free.next());
        let forms: Option<Vec<Cell>> = (0..kind.data.form_count()).map(number_form).collect();
        for (form, cell) in forms.unwrap_or_default().into_iter().enumerate() {
            let number = usize::from(cell.number());
            self.places.resize(self.places.len().max(number + 1), None);
            self.places[number].get_or_insert(self.cells.len() as u16);
            self.cells.push((cell, kind.in_form(form)));
        }
        self.has_forms |= !kind.data.fields.is_empty();
        self.has_bonds |= kind.data.links;
    }

    /// The index of a mod's cell in [`Self::cells`].
    pub(super) fn place_of(&self, cell: Cell) -> Option<usize> {
        if !cell.is_modded() {
            return None;
        }
        let place = (*self.places.get(usize::from(cell.number()))?)?;
        Some(place.into())
    }

    /// The declaration of a mod's cell.
    pub fn kind(&self, cell: Cell) -> Option<&CellKind> {
        self.place_of(cell).map(|place| &self.cells[place].1)
    }

    /// The mods' cells as they were declared, without their other forms.
    pub fn declared(&self) -> impl Iterator<Item = &(Cell, CellKind)> {
        self.cells.iter().filter(|(_, kind)| kind.form == 0)
    }

    /// A legend of the cells as they were declared, and of the other forms among `used`.
    pub fn legend(&self, used: impl Iterator<Item = Cell>) -> Legend {
        let cells = self.declared().map(|(cell, _)| *cell).chain(used);
        cells.filter_map(|cell| Some((cell, self.kind(cell)?.id.clone()))).collect()
    }

    /// A cell's name, without its data.
    pub fn name(&self, cell: Cell) -> &str {
        self.form_name(self.base(cell))
    }

    /// A cell's name, with any data that is not the default.
    pub fn form_name(&self, cell: Cell) -> &str {
        self.kind(cell).map_or(cell.name(), |kind| short_name(&kind.id))
    }

    pub fn letter(&self, cell: Cell) -> char {
        self.kind(cell).map_or(cell.letter(), |kind| kind.letter)
    }

    /// How a mod's cell is painted. `None` for a cell of the rule set.
    pub fn look(&self, cell: Cell) -> Option<Look> {
        match self.kind(cell) {
            Some(kind) => Some(kind.look),
            None if cell.is_modded() => Some(Look::UNKNOWN),
            None => None,
        }
    }

    /// The rule set's cells from the empty one on, and then the mods'.
    pub fn all_cells(&self) -> Vec<Cell> {
        self.rules.facts().cells.iter().copied().chain(self.declared().map(|(cell, _)| *cell)).collect()
    }

    /// The cell with this name or id, which may have the suffix of a form.
    pub fn find_cell(&self, typed: &str) -> Option<Cell> {
        if let (name, suffix) = split_form(typed)
            && !suffix.is_empty()
        {
            let cell = self.find_cell(name)?;
            return Some(self.in_form(cell, self.kind(cell)?.data.parse(suffix).ok()?));
        }
        let cells = self.all_cells();
        let by_id = || named(&self.cells, typed, |(_, kind)| &kind.id).map(|(cell, _)| *cell);
        let exact = cells.iter().find(|&&cell| self.name(cell) == typed);
        let found = exact
            .or_else(|| cells.iter().find(|&&cell| normalize_name(self.name(cell)) == normalize_name(typed)));
        found.copied().or_else(by_id)
    }

    pub fn falls(&self, cell: Cell) -> bool {
        self.kind(cell).is_none_or(|kind| kind.falls)
    }

    /// The color of the groups that a cell joins, if it joins any.
    pub fn joins(&self, cell: Cell) -> Option<Cell> {
        match self.kind(cell).map(|kind| kind.joins) {
            None => cell.is_color().then_some(cell),
            Some(Joins::Nothing) => None,
            Some(Joins::ItsOwnKind) => Some(self.base(cell)),
            Some(Joins::Color(color)) => Some(color),
        }
    }

    /// The cell that goals take this cell for.
    pub fn counts_as(&self, cell: Cell) -> Cell {
        self.joins(cell).unwrap_or(cell)
    }

    /// What a cell becomes when this many cells beside it are erased, if that changes it.
    pub fn broken(&self, cell: Cell, hits: usize) -> Option<Cell> {
        match cell {
            Cell::HARD if hits == 1 => Some(Cell::GARBAGE),
            Cell::HARD | Cell::GARBAGE => Some(Cell::EMPTY),
            _ => self.find_cell(self.kind(cell)?.breaks.as_ref()?),
        }
    }

    /// A board as text, with a letter for each cell.
    pub fn drawing(&self, grid: &Grid) -> String {
        grid.drawn(|cell| self.letter(cell))
    }

    /// The mod's piece with this id or name.
    pub fn piece(&self, typed: &str) -> Option<&PieceKind> {
        named(&self.pieces, typed, |kind| if typed.contains('.') { &kind.id } else { short_name(&kind.id) })
    }

    /// How a tetromino or a mod's piece moves.
    pub fn find_shape<'a>(&'a self, step: &'a Step) -> Result<PieceShape, NoShape<'a>> {
        let piece = match step {
            Step::Tetromino(shape) => return Ok(PieceShape::from(*shape)),
            Step::Modded(piece) => piece,
            Step::Pair(_) | Step::Garbage(_) | Step::Action(_) => return Err(NoShape::NotRigid),
        };
        let tetromino = Shape::all().find(|shape| shape.name().eq_ignore_ascii_case(piece.id.trim()));
        let shape = match tetromino {
            Some(shape) if self.rules.facts().cells.contains(&shape.cell()) => PieceShape::from(shape),
            _ => self.declared_shape(piece)?,
        };
        shape.made_of(&piece.cells).ok_or(NoShape::CellCount {
            id: &piece.id,
            squares: shape.size(),
            cells: piece.cells.len(),
        })
    }

    /// The shape that a mod declares for a piece, made of its declared cell unless the piece has cells of its
    /// own.
    fn declared_shape<'a>(&'a self, piece: &'a ModPiece) -> Result<PieceShape, NoShape<'a>> {
        let kind = self.piece(&piece.id).ok_or(NoShape::UnknownPiece(&piece.id))?;
        let cell = match &kind.cell {
            Some(name) if piece.cells.is_empty() => self.find_cell(name).ok_or(NoShape::UnknownCell(name))?,
            _ => Cell::EMPTY,
        };
        Ok(kind.shape(cell))
    }

    /// The declaration of a mod's goal.
    pub fn goal_spec(&self, goal: &Goal) -> Option<&GoalSpec> {
        named(&self.goals, &goal.modded.as_ref()?.id, |spec| &spec.id)
    }
}
