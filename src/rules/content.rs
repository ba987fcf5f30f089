//! The cells, pieces and goals that a game's mods add, under the numbers that its level gives them.

use std::collections::BTreeMap;

use super::data::split_form;
use super::parts::{CellKind, GoalSpec, Joins, Look, Parts, PieceKind, short_name};
use super::tetromino::{PieceShape, Shape};
use super::{ActionKind, Card, Cell, Goal, Grid, RuleSet, Step};
use crate::text::words::{Named, plain};

/// The id of each mod's cell that a level has a number for.
pub type Legend = BTreeMap<Cell, String>;

#[derive(Clone, Debug, PartialEq)]
pub struct ModContent {
    rules: RuleSet,
    /// In the mods' order, each in all of its forms.
    pub cells: Vec<(Cell, CellKind)>,
    /// Where each is in `cells`, by its number.
    places: Vec<Option<u16>>,
    pub has_forms: bool,
    pub has_links: bool,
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
    exact.or_else(|| items.iter().find(|item| plain(name(item)) == plain(typed)))
}

impl ModContent {
    /// Of a game with no mods.
    pub fn plain(rules: RuleSet) -> Self {
        Self {
            rules,
            cells: Vec::new(),
            places: Vec::new(),
            has_forms: false,
            has_links: false,
            pieces: Vec::new(),
            goals: Vec::new(),
            lands_whole: false,
            actions: Vec::new(),
            cards: Vec::new(),
            deals_no_pieces: false,
            is_run: false,
        }
    }

    /// Cells that the legend lacks get its lowest free numbers.
    pub fn new<'a>(rules: RuleSet, legend: &Legend, mods: impl IntoIterator<Item = &'a Parts>) -> Self {
        let numbers = Cell::MOD_NUMBERS.filter_map(|number| Cell::modded(number.into()));
        let mut free = numbers.filter(|cell| !legend.contains_key(cell));
        let (mut content, mut seen) = (Self::plain(rules), Vec::new());
        // A level may run one mod twice.
        for (by, parts) in mods.into_iter().enumerate() {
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

    /// It is left out if the numbers have run out.
    fn add_cell(&mut self, kind: &CellKind, legend: &Legend, free: &mut impl Iterator<Item = Cell>) {
        let listed = legend.iter().filter_map(|(cell, id)| {
            let (id, suffix) = split_form(id);
            Some((kind.data.parse(suffix).ok().filter(|_| plain(id) == plain(&kind.id))?, *cell))
        });
        let listed: BTreeMap<usize, Cell> = listed.collect();
        let numbers =
            (0..kind.data.form_count()).map(|form| listed.get(&form).copied().or_else(|| free.next()));
        for (form, cell) in numbers.collect::<Option<Vec<_>>>().into_iter().flatten().enumerate() {
            let number = usize::from(cell.number());
            self.places.resize(self.places.len().max(number + 1), None);
            self.places[number].get_or_insert(self.cells.len() as u16);
            self.cells.push((cell, kind.in_form(form)));
        }
        self.has_forms |= !kind.data.fields.is_empty();
        self.has_links |= kind.data.links;
    }

    pub(super) fn place_of(&self, cell: Cell) -> Option<usize> {
        let number = cell.is_modded().then(|| usize::from(cell.number()))?;
        self.places.get(number).copied().flatten().map(usize::from)
    }

    pub fn kind(&self, cell: Cell) -> Option<&CellKind> {
        self.place_of(cell).map(|place| &self.cells[place].1)
    }

    /// The mods' cells as they were declared, without their other forms.
    pub fn declared(&self) -> impl Iterator<Item = &(Cell, CellKind)> {
        self.cells.iter().filter(|(_, kind)| kind.form == 0)
    }

    /// Those that were declared, and the other forms among `used`.
    pub fn legend(&self, used: impl Iterator<Item = Cell>) -> Legend {
        let cells = self.declared().map(|(cell, _)| *cell).chain(used);
        cells.filter_map(|cell| Some((cell, self.kind(cell)?.id.clone()))).collect()
    }

    /// Whatever its data.
    pub fn name(&self, cell: Cell) -> &str {
        self.form_name(self.base(cell))
    }

    /// With the data that is not the default.
    pub fn form_name(&self, cell: Cell) -> &str {
        self.kind(cell).map_or(cell.name(), |kind| short_name(&kind.id))
    }

    pub fn letter(&self, cell: Cell) -> char {
        self.kind(cell).map_or(cell.letter(), |kind| kind.letter)
    }

    pub fn look(&self, cell: Cell) -> Option<Look> {
        cell.is_modded().then(|| self.kind(cell).map_or(Look::UNKNOWN, |kind| kind.look))
    }

    /// The rule set's cells from the empty one on, and then the mods'.
    pub fn all_cells(&self) -> Vec<Cell> {
        self.rules.facts().cells.iter().copied().chain(self.declared().map(|(cell, _)| *cell)).collect()
    }

    /// By its name or its id, or those of one of its forms.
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
        let found = exact.or_else(|| cells.iter().find(|&&cell| plain(self.name(cell)) == plain(typed)));
        found.copied().or_else(by_id)
    }

    pub fn falls(&self, cell: Cell) -> bool {
        self.kind(cell).is_none_or(|kind| kind.falls)
    }

    /// The color of the groups that it joins, if it joins any.
    pub fn joins(&self, cell: Cell) -> Option<Cell> {
        match self.kind(cell).map(|kind| kind.joins) {
            None => cell.is_color().then_some(cell),
            Some(Joins::Nothing) => None,
            Some(Joins::ItsOwnKind) => Some(self.base(cell)),
            Some(Joins::Color(color)) => Some(color),
        }
    }

    /// What goals take it for.
    pub fn counts_as(&self, cell: Cell) -> Cell {
        self.joins(cell).unwrap_or(cell)
    }

    /// What it becomes when this many cells beside it are erased, if that changes it.
    pub fn broken(&self, cell: Cell, hits: usize) -> Option<Cell> {
        match cell {
            Cell::HARD if hits == 1 => Some(Cell::GARBAGE),
            Cell::HARD | Cell::GARBAGE => Some(Cell::EMPTY),
            _ => self.find_cell(self.kind(cell)?.breaks.as_ref()?),
        }
    }

    pub fn drawing(&self, grid: &Grid) -> String {
        grid.drawn(|cell| self.letter(cell))
    }

    /// By its id or its name.
    pub fn piece(&self, typed: &str) -> Option<&PieceKind> {
        named(&self.pieces, typed, |kind| if typed.contains('.') { &kind.id } else { short_name(&kind.id) })
    }

    /// A tetromino or a mod's piece as it moves.
    pub fn find_shape<'a>(&'a self, step: &'a Step) -> Result<PieceShape, NoShape<'a>> {
        let piece = match step {
            Step::Tetromino(shape) => return Ok(PieceShape::from(*shape)),
            Step::Modded(piece) => piece,
            Step::Pair(_) | Step::Garbage(_) | Step::Action(_) => return Err(NoShape::NotRigid),
        };
        let own = Shape::all().find(|shape| shape.name().eq_ignore_ascii_case(piece.id.trim()));
        let shape = match (
            own.filter(|shape| self.rules.facts().cells.contains(&shape.cell())),
            self.piece(&piece.id),
        ) {
            (Some(shape), _) => PieceShape::from(shape),
            (None, Some(kind)) => {
                let own = kind.cell.as_ref().filter(|_| piece.cells.is_empty());
                let cell =
                    own.map(|name| self.find_cell(name).ok_or(NoShape::UnknownCell(name))).transpose()?;
                let shape = PieceShape::new(&kind.squares, kind.rotation, cell.unwrap_or_default());
                kind.kicks.as_ref().map_or(shape, |kicks| shape.with_kicks(kicks))
            }
            (None, None) => return Err(NoShape::UnknownPiece(&piece.id)),
        };
        shape.made_of(&piece.cells).ok_or(NoShape::CellCount {
            id: &piece.id,
            squares: shape.size(),
            cells: piece.cells.len(),
        })
    }

    pub fn goal_spec(&self, goal: &Goal) -> Option<&GoalSpec> {
        named(&self.goals, &goal.modded.as_ref()?.id, |spec| &spec.id)
    }
}
