//! Follows each cell through a line of play, to see which cells have no part in it.

use rustc_hash::FxHashMap;

use crate::rules::{Event, Grid, Pos, Turn};

/// What a line of play has left untouched.
pub struct Usage {
    /// How many pieces have no square that goes or changes.
    pub idle_pieces: u64,
    /// How many squares of pieces stay to the end.
    pub idle_squares: u64,
    /// How many of the mods' cells on the starting board stay to the end.
    pub idle_mod_cells: u64,
}

/// Where a followed cell has come from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// It is a mod's cell of the starting board.
    Board,
    /// It has landed in the turn with this index.
    Turn(usize),
}

/// The followed cells that have neither gone nor changed, by where they are now.
struct Untouched(FxHashMap<Pos, Origin>);

impl Usage {
    pub fn of(start: &Grid, turns: &[Turn]) -> Self {
        let mod_cells = start.filled().filter(|(_, cell)| cell.is_modded());
        let mut untouched = Untouched(mod_cells.map(|(pos, _)| (pos, Origin::Board)).collect());
        let mut piece_sizes = vec![0; turns.len()];
        for (index, turn) in turns.iter().enumerate() {
            for event in &turn.events {
                if let Event::Land(cells) = event {
                    piece_sizes[index] += cells.len();
                }
                untouched.follow(event, index);
            }
        }
        let is_idle = |&index: &usize| {
            piece_sizes[index] > 0 && untouched.count(Origin::Turn(index)) == piece_sizes[index]
        };
        let idle_mod_cells = untouched.count(Origin::Board);
        Self {
            idle_pieces: (0..turns.len()).filter(is_idle).count() as u64,
            idle_squares: (untouched.0.len() - idle_mod_cells) as u64,
            idle_mod_cells: idle_mod_cells as u64,
        }
    }
}

impl Untouched {
    fn follow(&mut self, event: &Event, turn_index: usize) {
        match event {
            Event::Land(cells) => self.0.extend(cells.iter().map(|cell| (cell.to, Origin::Turn(turn_index)))),
            Event::Fall(falls) => self.move_all(falls.iter().map(|fall| (fall.start(), fall.to))),
            Event::BoardEdit(edit) => {
                self.0.retain(|pos, _| !edit.gone.contains(pos));
                self.move_all(edit.slides.iter().filter_map(|slide| Some((slide.from?, slide.to))));
            }
            Event::Link(link) => {
                for (pos, _) in link.removed().chain(link.cracked.iter().copied()) {
                    self.0.remove(&pos);
                }
            }
            _ => {}
        }
    }

    /// Moves cells all at once, each from one square to another.
    fn move_all(&mut self, moves: impl Iterator<Item = (Pos, Pos)>) {
        let moved: Vec<_> = moves.filter_map(|(from, to)| Some((to, self.0.remove(&from)?))).collect();
        self.0.extend(moved);
    }

    fn count(&self, origin: Origin) -> usize {
        self.0.values().filter(|&&other| other == origin).count()
    }
}
