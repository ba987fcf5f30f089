//! Finds one form of a mod's cell from another: see [`super::data`].

use std::borrow::Cow;

use super::bonds::{ALL_SIDES, LEFT, RIGHT, Sides};
use super::data::{BadData, value_text};
use super::parts::{CellKind, Emblem, Look};
use super::{Cell, Grid, ModContent, OptionValue};

impl CellKind {
    /// The same cell with other data. `self` must be as it was declared.
    pub(super) fn in_form(&self, form: usize) -> Self {
        let shown = self.data.shown.and_then(|field| self.data.values(form).nth(field));
        let emblem = match shown.map(|(_, value)| value) {
            Some(&OptionValue::Integer(number)) => Emblem::Number(number as u32),
            Some(value) => Emblem::Mark(value_text(value).to_uppercase().chars().next().unwrap_or('?')),
            None => self.look.emblem,
        };
        let links = if self.data.links { form as Sides & ALL_SIDES } else { 0 };
        let id = self.id.clone() + &self.data.suffix(form);
        let mut kind = Self { id, form, look: Look { emblem, links, ..self.look }, ..self.clone() };
        for look in self.looks.iter().filter(|look| self.data.digit(form, look.field) == look.digit) {
            look.change.apply_to(&mut kind);
        }
        kind
    }
}

impl ModContent {
    /// The same cell in the form with this number. A cell of the rule set has only one form.
    pub fn in_form(&self, cell: Cell, form: usize) -> Cell {
        let Some(place) = self.place_of(cell) else { return cell };
        let (_, kind) = &self.cells[place];
        let (other_form, _) = self.cells[place - kind.form + form];
        other_form
    }

    /// The same cell with the default for all of its data, and no bonds.
    pub fn base(&self, cell: Cell) -> Cell {
        self.in_form(cell, 0)
    }

    /// A copy of the board in which every cell has its default data and no bonds, so that cells of one name
    /// are equal.
    pub fn bare<'a>(&self, grid: &'a Grid) -> Cow<'a, Grid> {
        if !self.has_forms {
            return Cow::Borrowed(grid);
        }
        let mut bare = grid.clone();
        for (pos, cell) in grid.filled() {
            bare[pos] = self.base(cell);
        }
        Cow::Owned(bare)
    }

    /// `cell` with one value of its data changed.
    pub fn with_value<'a>(&'a self, cell: Cell, key: &'a str, value: &'a str) -> Result<Cell, BadData<'a>> {
        let kind = self.kind(cell).ok_or(BadData::UnknownField(key))?;
        Ok(self.in_form(cell, kind.data.with(kind.form, key, value)?))
    }

    /// Whether a cell can have bonds.
    pub fn can_bond(&self, cell: Cell) -> bool {
        self.kind(cell).is_some_and(|kind| kind.data.links)
    }

    /// The sides on which a cell has bonds.
    pub fn bonds(&self, cell: Cell) -> Sides {
        self.kind(cell).map_or(0, |kind| kind.look.links)
    }

    /// The same cell with bonds on just these sides. A cell that cannot have bonds stays as it is.
    pub fn with_bonds(&self, cell: Cell, sides: Sides) -> Cell {
        match self.kind(cell) {
            Some(kind) if kind.data.links => {
                self.in_form(cell, kind.form & !usize::from(ALL_SIDES) | usize::from(sides))
            }
            _ => cell,
        }
    }

    /// The same cell with its bonds to the left and the right swapped.
    pub fn mirrored(&self, cell: Cell) -> Cell {
        let sides = self.bonds(cell);
        self.with_bonds(cell, sides & !(LEFT | RIGHT) | (sides & RIGHT) << 2 | (sides & LEFT) >> 2)
    }
}
