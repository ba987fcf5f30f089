//! One board of a level, as it starts.

use crate::rules::{ActionUses, Cell, Grid, Overrides, RuleSet, Settings, Step};

/// One player's starting board and queue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// `None` means the level's.
    pub rules: Option<RuleSet>,
    pub settings: Overrides,
    pub cells: Rows,
    pub queue: Vec<Step>,
    pub held: Option<Step>,
    /// The actions that may be played between any two steps.
    pub actions: ActionUses,
    /// One winning line in move notation, or nothing.
    pub solution: String,
}

impl Board {
    /// The counts of each garbage drop in the queue.
    pub fn drops(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        self.queue.iter_mut().filter_map(|step| match step {
            Step::Garbage(counts) => Some(counts),
            _ => None,
        })
    }

    /// Cuts or pads each garbage drop to a new width.
    pub fn fit_drops(&mut self, width: usize) {
        self.drops().for_each(|counts| counts.resize(width, 0));
    }
}

/// Rows of one length, top first. Empty rows on top make no difference.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rows(pub Vec<Vec<Cell>>);

impl Rows {
    /// The rows from the highest cell down.
    pub fn occupied(&self) -> &[Vec<Cell>] {
        let blank = self.0.iter().take_while(|row| row.iter().all(|cell| cell.is_empty())).count();
        &self.0[blank..]
    }

    /// Every visible row, and any hidden ones that are occupied.
    pub fn padded(&self, settings: &Settings) -> Vec<Vec<Cell>> {
        let rows = self.occupied();
        let width = rows.first().map_or(settings.width, Vec::len);
        Grid::from_rows(width, settings.height.max(rows.len()), rows).to_rows()
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        self.occupied() == other.occupied()
    }
}
