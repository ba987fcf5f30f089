//! A shape that is laid over the board as an outline, and how well the player's cells fit it.
//!
//! With pairs, the squares of one letter are one link, in the order of the alphabet. Any coloring is right
//! that makes as many links. With tetrominoes, a letter only suggests a piece.

use std::collections::BTreeMap;

use crate::mods::game::Record;
use crate::rules::level::Practice;
use crate::rules::{Cell, Grid, Move, NoMods, Pos, Settings, State, Turn};

/// After this many tries, the search for a coloring assumes that there is one.
const MAX_COLORING_TRIES: usize = 400;

/// How far a shape has been built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// This many squares are still to be filled.
    Open(usize),
    Complete,
    /// The shape can no longer be finished.
    Spoiled,
}

/// One square of a ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub pos: Pos,
    /// The cell that belongs there, unless the player can still choose it.
    pub cell: Option<Cell>,
    /// With pairs, the link that the square is part of, from 1.
    pub link: Option<usize>,
    /// Whether the square holds a cell that cannot be right.
    pub is_wrong: bool,
}

/// What is left of a shape at some point of a game: each square, with its letter.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline(pub Vec<(Pos, char)>);

impl Outline {
    /// The shape, without the rows that the game has cleared. An all clear starts it afresh.
    pub fn after(shape: &Practice, record: &Record) -> Self {
        let mut outline = Self(shape.squares());
        outline.0.retain(|(pos, _)| record.state.grid.get(*pos).is_some());
        let first_turn = record.turns.iter().rposition(Turn::all_clear).map_or(0, |turn| turn + 1);
        for turn in &record.turns[first_turn..] {
            outline.remove_cleared_rows(turn, record.state.settings());
        }
        outline
    }

    pub fn remove_cleared_rows(&mut self, turn: &Turn, settings: &Settings) {
        if !settings.rules.facts().attack_rules.is_rows {
            return;
        }
        for row in
            turn.links().flat_map(|link| link.groups.iter().rev()).filter_map(|it| it.row(settings.width))
        {
            self.0.retain(|(pos, _)| pos.y != row);
            for (pos, _) in self.0.iter_mut().filter(|(pos, _)| pos.y > row) {
                pos.y -= 1;
            }
        }
    }
}

/// A shape, compared with one position.
#[derive(Clone, Debug)]
pub struct Ghost {
    /// With tetrominoes, these include the filled squares outside the shape.
    pub squares: Vec<Square>,
    pub fit: Fit,
}

impl Ghost {
    pub fn over(shape: &Practice, record: &Record) -> Self {
        Self::of(&Outline::after(shape, record), &record.state)
    }

    pub fn of(Outline(letters): &Outline, state: &State) -> Self {
        let clears_rows = state.settings().rules.facts().attack_rules.is_rows;
        let (squares, can_work) =
            if clears_rows { block_squares(letters, &state.grid) } else { blob_squares(letters, state) };

        let unfilled = squares.iter().filter(|square| state.grid[square.pos].is_empty()).count();
        let has_links = squares.iter().any(|square| square.link.is_some());
        let fit = match unfilled {
            0 if can_work || !has_links => Fit::Complete,
            _ if !can_work => Fit::Spoiled,
            _ => Fit::Open(unfilled),
        };
        Self { squares, fit }
    }
}

/// The squares of a shape of tetrominoes, and whether the board has nothing outside them.
fn block_squares(letters: &[(Pos, char)], grid: &Grid) -> (Vec<Square>, bool) {
    let mut squares = Vec::new();
    for &(pos, letter) in letters {
        let cell = Cell::BLOCKS[1..].iter().copied().find(|cell| cell.letter() == letter);
        squares.push(Square { pos, cell, link: None, is_wrong: false });
    }
    // A cell above all the unfilled squares is not in their way.
    let highest_unfilled =
        letters.iter().filter(|(pos, _)| grid[*pos].is_empty()).map(|(pos, _)| pos.y).max();
    for (pos, _) in grid.filled() {
        let is_in_shape = letters.iter().any(|(own, _)| *own == pos);
        if !is_in_shape && Some(pos.y) <= highest_unfilled {
            squares.push(Square { pos, cell: None, link: None, is_wrong: true });
        }
    }
    let has_no_strays = squares.len() == letters.len();
    (squares, has_no_strays)
}

/// The squares of a shape of blobs, and whether some coloring of the empty ones makes the whole chain.
fn blob_squares(letters: &[(Pos, char)], state: &State) -> (Vec<Square>, bool) {
    let mut by_letter = BTreeMap::<char, Vec<Pos>>::new();
    for &(pos, letter) in letters {
        by_letter.entry(letter).or_default().push(pos);
    }
    let links: Vec<Vec<Pos>> = by_letter.into_values().collect();

    let mut squares = Vec::new();
    let mut finished_grid = state.grid.clone();
    let mut uncolored_links = Vec::new();
    for (link, number) in links.iter().zip(1..) {
        let color = commonest_color(&state.grid, link);
        for &pos in link {
            let is_wrong = !state.grid[pos].is_empty() && Some(state.grid[pos]) != color;
            squares.push(Square { pos, cell: color, link: Some(number), is_wrong });
        }
        match color {
            Some(color) => fill(&mut finished_grid, link, color),
            None => uncolored_links.push(&link[..]),
        }
    }
    let mut search = ColoringSearch { state, squares: links.concat(), links: links.len(), tries: 0 };
    let has_wrong_cell = squares.iter().any(|square| square.is_wrong);
    let can_work = !has_wrong_cell && search.any_works(&mut finished_grid, &uncolored_links);
    (squares, can_work)
}

fn commonest_color(grid: &Grid, squares: &[Pos]) -> Option<Cell> {
    let count = |color: &Cell| squares.iter().filter(|&&pos| grid[pos] == *color).count();
    Cell::COLORS.into_iter().filter(|color| count(color) > 0).max_by_key(count)
}

fn fill(grid: &mut Grid, squares: &[Pos], cell: Cell) {
    for &pos in squares {
        grid[pos] = cell;
    }
}

/// Looks for colors with which a shape makes its whole chain.
struct ColoringSearch<'a> {
    state: &'a State,
    /// All the squares of the shape.
    squares: Vec<Pos>,
    /// The links that the chain must have.
    links: usize,
    tries: usize,
}

impl ColoringSearch<'_> {
    /// Colors the `uncolored` links of `grid` in every way, and plays each way out.
    fn any_works(&mut self, grid: &mut Grid, uncolored: &[&[Pos]]) -> bool {
        self.tries += 1;
        let Some((link, rest)) = uncolored.split_first() else { return self.makes_chain(grid) };
        let works = Cell::COLORS[..self.state.settings().colors].iter().any(|&color| {
            fill(grid, link, color);
            !self.touches_own_color(grid, link, color)
                && (self.tries > MAX_COLORING_TRIES || self.any_works(grid, rest))
        });
        fill(grid, link, Cell::EMPTY);
        works
    }

    /// Two links of one color that touch would be cleared as one.
    fn touches_own_color(&self, grid: &Grid, link: &[Pos], color: Cell) -> bool {
        let mut neighbors = link.iter().flat_map(|&pos| grid.neighbors(pos));
        neighbors.any(|pos| grid[pos] == color && self.squares.contains(&pos) && !link.contains(&pos))
    }

    fn makes_chain(&self, grid: &Grid) -> bool {
        let built = State { grid: grid.clone(), ..self.state.clone() };
        let played = built.apply(Move::Incoming(0), &mut NoMods);
        played.is_ok_and(|(_, turn)| turn.links().count() >= self.links)
    }
}
