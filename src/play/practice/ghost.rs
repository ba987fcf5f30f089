//! A shape laid over the board, and how what has been built fits it.
//!
//! With pairs, the squares of one letter are one link, in the alphabet's order, and any coloring is right that
//! makes as many links. With tetrominoes a letter only suggests a piece.

use std::collections::BTreeMap;

use crate::mods::game::Record;
use crate::rules::level::Practice;
use crate::rules::{Cell, Grid, Move, NoMods, Pos, State, Turn};

/// The search for a coloring gives the board the benefit of the doubt after this many.
const MOST_TRIES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// This many squares are still to fill.
    Open(usize),
    Complete,
    /// It can no longer be finished.
    Spoiled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub pos: Pos,
    /// What belongs there, unless that is still open.
    pub cell: Option<Cell>,
    /// From 1, with pairs.
    pub link: Option<usize>,
    /// Whether it holds what cannot be right.
    pub is_wrong: bool,
}

#[derive(Clone, Debug)]
pub struct Ghost {
    /// With tetrominoes, those outside the shape that are filled too.
    pub squares: Vec<Square>,
    pub fit: Fit,
}

impl Ghost {
    pub fn over(shape: &Practice, record: &Record) -> Self {
        let (state, mut squares) = (&record.state, shape.squares());
        squares.retain(|(pos, _)| state.grid.get(*pos).is_some());
        let (squares, works) = match state.settings().rules.facts().attack_rules.is_rows {
            true => of_blocks(squares, record),
            false => of_blobs(&squares, state),
        };
        let fit = match squares.iter().filter(|square| state.grid[square.pos].is_empty()).count() {
            0 if works || !squares.iter().any(|square| square.link.is_some()) => Fit::Complete,
            _ if !works => Fit::Spoiled,
            left => Fit::Open(left),
        };
        Self { squares, fit }
    }
}

/// The squares, and whether nothing lies outside them.
fn of_blocks(mut letters: Vec<(Pos, char)>, record: &Record) -> (Vec<Square>, bool) {
    let (grid, width) = (&record.state.grid, record.state.settings().width);
    // An empty board starts the shape afresh, and a row that goes takes the shape's row with it.
    let since = record.turns.iter().rposition(Turn::all_clear).map_or(0, |turn| turn + 1);
    for link in record.turns[since..].iter().flat_map(Turn::links) {
        for row in link.groups.iter().rev().filter_map(|group| group.row(width)) {
            letters.retain(|(pos, _)| pos.y != row);
            letters.iter_mut().filter(|(pos, _)| pos.y > row).for_each(|(pos, _)| pos.y -= 1);
        }
    }
    let square = |pos, cell, is_wrong| Square { pos, cell, link: None, is_wrong };
    let piece = |letter: char| Cell::BLOCKS[1..].iter().copied().find(|cell| cell.letter() == letter);
    let mut squares: Vec<_> =
        letters.iter().map(|&(pos, letter)| square(pos, piece(letter), false)).collect();
    let top = letters.iter().filter(|(pos, _)| grid[*pos].is_empty()).map(|(pos, _)| pos.y).max();
    let strays =
        grid.filled().filter(|(pos, _)| Some(pos.y) <= top && letters.iter().all(|(own, _)| own != pos));
    squares.extend(strays.map(|(pos, _)| square(pos, None, true)));
    let works = squares.len() == letters.len();
    (squares, works)
}

/// The squares, and whether some coloring of the empty ones makes the whole chain.
fn of_blobs(letters: &[(Pos, char)], state: &State) -> (Vec<Square>, bool) {
    let mut by_letter = BTreeMap::<char, Vec<Pos>>::new();
    letters.iter().for_each(|&(pos, letter)| by_letter.entry(letter).or_default().push(pos));
    let (links, mut squares): (Vec<Vec<Pos>>, Vec<Square>) = (by_letter.into_values().collect(), Vec::new());
    let (mut grid, mut open) = (state.grid.clone(), Vec::new());
    for (own, link) in links.iter().zip(1..) {
        let count = |color: &Cell| own.iter().filter(|&&pos| state.grid[pos] == *color).count();
        let cell = Cell::COLORS.into_iter().filter(|color| count(color) > 0).max_by_key(count);
        let is_wrong = |pos| !state.grid[pos].is_empty() && Some(state.grid[pos]) != cell;
        squares.extend(own.iter().map(|&pos| Square {
            pos,
            cell,
            link: Some(link),
            is_wrong: is_wrong(pos),
        }));
        match cell {
            Some(color) => own.iter().for_each(|&pos| grid[pos] = color),
            None => open.push(&own[..]),
        }
    }
    let mut search = Colorings { state, squares: links.concat(), links: links.len(), tries: 0 };
    let works = squares.iter().all(|square| !square.is_wrong) && search.any_works(&mut grid, &open);
    (squares, works)
}

struct Colorings<'a> {
    state: &'a State,
    squares: Vec<Pos>,
    links: usize,
    tries: usize,
}

impl Colorings<'_> {
    /// Colors the `open` links of `grid` in every way, and plays each out.
    fn any_works(&mut self, grid: &mut Grid, open: &[&[Pos]]) -> bool {
        self.tries += 1;
        let Some((own, rest)) = open.split_first() else {
            let built = State { grid: grid.clone(), ..self.state.clone() };
            let played = built.apply(Move::Incoming(0), &mut NoMods);
            return played.is_ok_and(|(_, turn)| turn.links().count() >= self.links);
        };
        let works = Cell::COLORS[..self.state.settings().colors].iter().any(|&color| {
            own.iter().for_each(|&pos| grid[pos] = color);
            // Two links of one color that touch would go as one.
            let is_like = |pos: &Pos| grid[*pos] == color && self.squares.contains(pos) && !own.contains(pos);
            let touches = own.iter().flat_map(|&pos| grid.neighbors(pos)).any(|pos| is_like(&pos));
            !touches && (self.tries > MOST_TRIES || self.any_works(grid, rest))
        });
        own.iter().for_each(|&pos| grid[pos] = Cell::EMPTY);
        works
    }
}
