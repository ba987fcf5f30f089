//! Finds one form of a mod's cell from another: see [`super::data`].

use std::borrow::Cow;

use super::data::{BadData, value_text};
use super::linked::Sides;
use super::parts::{CellKind, Emblem, Look};
use super::{Cell, Grid, ModContent, OptionValue};

impl CellKind {
    /// The same cell with other data. `self` must be as it was declared.
    pub(super) fn in_form(&self, form: usize) -> Self {
        let shown = self.data.shown.and_then(|field| self.data.values(form).nth(field));
        let emblem = match shown.map(|(_, value)| value) {
            Some(&OptionValue::Integer(number)) => Emblem::Number(number as u16),
            Some(value) => Emblem::Mark(value_text(value).to_uppercase().chars().next().unwrap_or('?')),
            None => self.look.emblem,
        };
        let links = if self.data.links { form as Sides & 0b1111 } else { 0 };
        let id = self.id.clone() + &self.data.suffix(form);
        Self { id, form, look: Look { emblem, links, ..self.look }, ..self.clone() }
    }
}

impl ModContent {
    /// A cell of the rule set's has only the one form.
    pub fn in_form(&self, cell: Cell, form: usize) -> Cell {
        self.place_of(cell).map_or(cell, |place| self.cells[place - self.cells[place].1.form + form].0)
    }

    /// With the default for all of its data, and no links.
    pub fn base(&self, cell: Cell) -> Cell {
        self.in_form(cell, 0)
    }

    /// The board as it is known by the cells' names alone.
    pub fn bare<'a>(&self, grid: &'a Grid) -> Cow<'a, Grid> {
        let mut bare = Cow::Borrowed(grid);
        for (pos, cell) in grid.filled().take_while(|_| self.has_forms) {
            bare.to_mut()[pos] = self.base(cell);
        }
        bare
    }

    /// `cell` with one value of its data changed.
    pub fn with_value<'a>(&'a self, cell: Cell, key: &'a str, value: &'a str) -> Result<Cell, BadData<'a>> {
        let kind = self.kind(cell).ok_or(BadData::UnknownField(key))?;
        Ok(self.in_form(cell, kind.data.with(kind.form, key, value)?))
    }

    pub fn can_link(&self, cell: Cell) -> bool {
        self.kind(cell).is_some_and(|kind| kind.data.links)
    }

    pub fn links(&self, cell: Cell) -> Sides {
        self.kind(cell).map_or(0, |kind| kind.look.links)
    }

    /// One that cannot be linked stays as it is.
    pub fn with_links(&self, cell: Cell, sides: Sides) -> Cell {
        let kind = self.kind(cell).filter(|kind| kind.data.links);
        kind.map_or(cell, |kind| self.in_form(cell, kind.form & !0b1111 | usize::from(sides)))
    }

    /// With its links to the left and the right swapped.
    pub fn mirrored(&self, cell: Cell) -> Cell {
        let sides = self.links(cell);
        self.with_links(cell, sides & 0b0101 | (sides & 0b0010) << 2 | (sides & 0b1000) >> 2)
    }
}
