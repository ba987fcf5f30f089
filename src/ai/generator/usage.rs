//! Follows each cell through a line of play, to see which have no part in it.

use rustc_hash::FxHashMap;

use crate::rules::{Event, Grid, Pos, Turn};

pub struct Usage {
    /// Pieces of which no square goes or changes.
    pub idle_pieces: u64,
    /// Squares of pieces that stay to the end.
    pub idle_squares: u64,
    pub idle_mod_cells: u64,
}

/// The cells that have stayed so far: each with the turn that it came in, or `None` if it is a mod's cell
/// of the starting board.
type Stayers = FxHashMap<Pos, Option<usize>>;

impl Usage {
    pub fn of(start: &Grid, turns: &[Turn]) -> Self {
        let mut stayers: Stayers =
            start.filled().filter(|(_, cell)| cell.is_modded()).map(|(pos, _)| (pos, None)).collect();
        let mut sizes = vec![0; turns.len()];
        for (number, turn) in turns.iter().enumerate() {
            for event in &turn.events {
                match event {
                    Event::Land(cells) => {
                        sizes[number] += cells.len();
                        stayers.extend(cells.iter().map(|cell| (cell.to, Some(number))));
                    }
                    Event::Fall(falls) => shift(
                        &mut stayers,
                        falls.iter().map(|fall| (Pos::new(fall.to.x, fall.from), fall.to)),
                    ),
                    Event::BoardEdit(edit) => {
                        stayers.retain(|pos, _| !edit.gone.contains(pos));
                        shift(
                            &mut stayers,
                            edit.slides.iter().filter_map(|slide| Some((slide.from?, slide.to))),
                        );
                    }
                    Event::Link(link) => {
                        for (pos, _) in link.removed().chain(link.cracked.iter().copied()) {
                            stayers.remove(&pos);
                        }
                    }
                    _ => {}
                }
            }
        }
        let left = |origin: Option<usize>| stayers.values().filter(|other| **other == origin).count();
        Self {
            idle_pieces: (0..turns.len()).filter(|&number| left(Some(number)) == sizes[number]).count()
                as u64,
            idle_squares: (stayers.len() - left(None)) as u64,
            idle_mod_cells: left(None) as u64,
        }
    }
}

fn shift(stayers: &mut Stayers, moves: impl Iterator<Item = (Pos, Pos)>) {
    let moved: Vec<_> = moves.filter_map(|(from, to)| Some((to, stayers.remove(&from)?))).collect();
    stayers.extend(moved);
}
