//! Plays one link under a learned rule, on four boards at a time.
//!
//! For each offset that any pattern has, a mask says which cells have their own color at that offset. A pattern
//! is then found by putting a few masks together. Groups, garbage and falling come from `ai::bitboard`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8, u16x32};

use super::board::{Board, Planes};
use super::rule::PopRule;
use super::shift::Shift;
use crate::ai::bitboard::board::{Bitboard, Plane};
use crate::ai::bitboard::four::{apart, boards_with, has_board, repeated, sizes};
use crate::ai::bitboard::squares::Squares;
use crate::rules::tetromino::Offset;

/// What one link has done to a board.
#[derive(Clone, Copy, Default)]
pub struct LinkOutcome {
    /// How many cells have popped.
    pub popped: i32,
    /// How many fixed cells have gone or come loose.
    pub unfixed: i32,
    /// Whether anything has fallen or been opened. If not, no link can follow.
    pub may_go_on: bool,
    /// How many of the cells that stay were in a group of at least two.
    pub in_twos: i32,
    /// Roughly how many of them were in a group of at least three.
    pub in_threes: i32,
}

/// A plane of each of four boards, in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Mask([u16; 32]);

impl Mask {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0)
    }
}

/// An offset from the first cell of some patterns.
struct PatternOffset {
    forward: Shift,
    back: Shift,
    /// The indices of the patterns that have it.
    patterns: Vec<usize>,
    /// On the boards that were searched last, the cells that have their own color at this offset.
    alike: Mask,
}

/// A pattern of the rule, prepared for searching.
struct PreparedPattern {
    /// The indices of its offsets.
    offsets: Vec<usize>,
    colors: u8,
    anchors: Plane,
    /// On the boards that were searched last, its first cell wherever it was found.
    found: Mask,
}

/// A learned rule, prepared for playing chains.
pub struct Physics {
    visible: Plane,
    offsets: Vec<PatternOffset>,
    /// Sorted by their colors.
    patterns: Vec<PreparedPattern>,
    /// The indices of the offsets at which two cells are next to each other.
    joins: Vec<usize>,
    takes_group: bool,
    /// If so, the bitboards find the groups, which is far quicker than searching for patterns.
    is_groups_of_four: bool,
    blast: Vec<Shift>,
}

impl Physics {
    pub fn new(rule: &PopRule, visible: Plane) -> Self {
        let mut offsets = Vec::new();
        let mut index_of = |offset: &Offset| {
            offsets.iter().position(|known| known == offset).unwrap_or_else(|| {
                offsets.push(*offset);
                offsets.len() - 1
            })
        };
        let mut patterns = Vec::new();
        for pattern in &rule.patterns {
            patterns.push(PreparedPattern {
                offsets: pattern.cells[1..].iter().map(&mut index_of).collect(),
                colors: pattern.colors,
                anchors: pattern.anchors,
                found: Mask::default(),
            });
        }
        patterns.sort_by_key(|pattern| pattern.colors);
        let joins = rule.joins().iter().map(index_of).collect();
        let prepare = |(index, (right, up)): (usize, Offset)| PatternOffset {
            forward: Shift::new((right, up)),
            back: Shift::new((-right, -up)),
            patterns: (0..patterns.len())
                .filter(|&pattern| patterns[pattern].offsets.contains(&index))
                .collect(),
            alike: Mask::default(),
        };
        Self {
            visible,
            offsets: offsets.into_iter().enumerate().map(prepare).collect(),
            patterns,
            joins,
            takes_group: rule.takes_group,
            is_groups_of_four: rule.is_groups_of_four(),
            blast: rule.blast.iter().copied().map(Shift::new).collect(),
        }
    }

    /// Roughly how many instructions a link takes.
    pub fn cost(&self) -> usize {
        const FOR_ANY_RULE: usize = 300;
        if self.is_groups_of_four {
            return FOR_ANY_RULE;
        }
        let for_patterns: usize = self.patterns.iter().map(|pattern| 2 + 2 * pattern.offsets.len()).sum();
        FOR_ANY_RULE + 14 * self.offsets.len() + for_patterns
    }

    /// `cells`, and the squares that are next to them under the rule.
    #[inline(always)]
    pub fn near<S: Simd>(&self, cells: u16x8<S>) -> u16x8<S> {
        let mut near = cells;
        for &join in &self.joins {
            let PatternOffset { forward, back, .. } = &self.offsets[join];
            near |= forward.on_one(cells) | back.on_one(cells);
        }
        near
    }

    /// The cells of a board that would pop at once, without what bombs would take.
    pub fn popping(&mut self, planes: &Planes) -> Plane {
        dispatch!(Level::new(), simd => self.popping_on_one(simd, planes))
    }

    #[inline(always)]
    fn popping_on_one<S: Simd>(&mut self, simd: S, planes: &Planes) -> Plane {
        apart(self.find_popping(simd, load_four(simd, &[*planes; 4])))[0]
    }

    /// Plays the next link on each board, and puts what it did at the same index of `outcomes`.
    pub fn play_link(
        &mut self,
        simd_level: Level,
        boards: &mut Vec<Planes>,
        outcomes: &mut Vec<LinkOutcome>,
    ) {
        let count = boards.len();
        boards.resize(count.next_multiple_of(4), Planes::default());
        outcomes.resize(boards.len(), LinkOutcome::default());
        dispatch!(simd_level, simd => self.play_in_fours(simd, boards.as_chunks_mut().0, outcomes.as_chunks_mut().0));
        boards.truncate(count);
    }

    #[inline(always)]
    fn play_in_fours<S: Simd>(
        &mut self,
        simd: S,
        boards: &mut [[Planes; 4]],
        outcomes: &mut [[LinkOutcome; 4]],
    ) {
        let visible = repeated(simd, self.visible);
        for (four_boards, four_outcomes) in boards.iter_mut().zip(outcomes) {
            let mut board = load_four(simd, four_boards);
            let popping = self.find_popping(simd, board);
            let (in_twos, in_threes) = self.count_grouped(board, !popping);
            let mut popped = [0; 4];
            let mut unfixed = [0; 4];
            let mut going_on = 0;
            if !popping.is_none() {
                let popping = self.with_blasts(board, popping);
                let fixed_before = board.fixed();
                going_on = boards_with(board.erase(popping, visible));
                popped = sizes(popping);
                if !fixed_before.is_none() {
                    unfixed = sizes(fixed_before ^ board.fixed());
                }
                store_four(board, four_boards);
            }
            *four_outcomes = std::array::from_fn(|index| LinkOutcome {
                popped: popped[index],
                unfixed: unfixed[index],
                may_go_on: has_board(going_on, index),
                in_twos: in_twos[index],
                in_threes: in_threes[index],
            });
        }
    }

    /// The cells that the patterns pop. It leaves the masks of the offsets and the patterns set for `board`.
    #[inline(always)]
    fn find_popping<S: Simd>(&mut self, simd: S, board: Board<u16x32<S>>) -> u16x32<S> {
        let visible = repeated(simd, self.visible);
        let unsealed = board.unsealed();
        if self.is_groups_of_four {
            return unsealed.joins(visible).in_fours();
        }
        let colored = unsealed.filled() & !unsealed.garbage() & visible;
        let [a, b, c] = [unsealed.0[0] & colored, unsealed.0[1] & colored, unsealed.0[2] & colored];
        for PatternOffset { alike, back, .. } in &mut self.offsets {
            let differs = (a ^ back.wrapping(a)) | (b ^ back.wrapping(b)) | (c ^ back.wrapping(c));
            *alike = Mask(*(colored & !differs & repeated(simd, back.unwrapped_columns)));
        }
        let mut popping = self.find_first_cells(simd, Bitboard([a, b, c]));
        if popping.is_none() {
            return popping;
        }
        for offset in &self.offsets {
            let mut first_cells = u16x32::splat(simd, 0);
            for &pattern in &offset.patterns {
                first_cells |= self.patterns[pattern].found.load(simd);
            }
            popping |= offset.forward.wrapping(first_cells);
        }
        if self.takes_group { unsealed.joins(visible).whole_groups(popping) } else { popping }
    }

    /// Searches for each pattern among the `colored` cells, and returns the first cell of every find.
    #[inline(always)]
    fn find_first_cells<S: Simd>(&mut self, simd: S, colored: Bitboard<u16x32<S>>) -> u16x32<S> {
        let mut all_found = u16x32::splat(simd, 0);
        let mut colors = 0;
        let mut cells_of_colors = colored.filled();
        for pattern in &mut self.patterns {
            if pattern.colors != colors {
                colors = pattern.colors;
                cells_of_colors = of_colors(colored, colors);
            }
            let mut found = cells_of_colors & repeated(simd, pattern.anchors);
            for &offset in &pattern.offsets {
                found &= self.offsets[offset].alike.load(simd);
            }
            pattern.found = Mask(*found);
            all_found |= found;
        }
        all_found
    }

    /// Counts the `squares` that are in groups of at least two, and of at least three. `board` must be the one
    /// that [`Self::find_popping`] has just seen.
    #[inline(always)]
    fn count_grouped<S: Simd>(&self, board: Board<u16x32<S>>, squares: u16x32<S>) -> ([i32; 4], [i32; 4]) {
        let simd = squares.simd;
        if self.is_groups_of_four {
            let joins = board.unsealed().joins(repeated(simd, self.visible));
            return (sizes(joins.in_twos() & squares), sizes(joins.in_threes() & squares));
        }
        let mut joined_once = u16x32::splat(simd, 0);
        let mut joined_twice = u16x32::splat(simd, 0);
        for &join in &self.joins {
            let lower = self.offsets[join].alike.load(simd);
            let upper = self.offsets[join].forward.wrapping(lower);
            joined_twice |= (lower & upper) | (joined_once & (lower | upper));
            joined_once |= lower | upper;
        }
        // Each cell with two joins is taken for the middle of a group of three.
        (sizes(joined_once & squares), sizes(joined_twice & squares).map(|middles| 3 * middles))
    }

    /// `popping`, the bombs beside it, and all that their blasts take, through other bombs too.
    #[inline(always)]
    fn with_blasts<S: Simd>(&self, board: Board<u16x32<S>>, mut popping: u16x32<S>) -> u16x32<S> {
        let exposed = board.filled() & repeated(popping.simd, self.visible);
        let mut lit = board.bombs() & exposed & popping.neighbors();
        while !lit.is_none() {
            let mut blasted = lit;
            for shift in &self.blast {
                blasted |= shift.on_four(lit) & exposed;
            }
            lit = board.bombs() & blasted & !(popping | lit);
            popping |= blasted;
        }
        popping
    }
}

#[inline(always)]
fn load_four<S: Simd>(simd: S, [first, second, third, fourth]: &[Planes; 4]) -> Board<u16x32<S>> {
    let mut board = Board([u16x32::splat(simd, 0); 5]);
    for (plane, squares) in board.0.iter_mut().enumerate() {
        let low =
            u16x8::load_array_ref(simd, &first[plane]).combine(u16x8::load_array_ref(simd, &second[plane]));
        let high =
            u16x8::load_array_ref(simd, &third[plane]).combine(u16x8::load_array_ref(simd, &fourth[plane]));
        *squares = low.combine(high);
    }
    board
}

#[inline(always)]
fn store_four<S: Simd>(board: Board<u16x32<S>>, boards: &mut [Planes; 4]) {
    for (plane, squares) in board.0.into_iter().enumerate() {
        for (planes, squares) in boards.iter_mut().zip(apart(squares)) {
            planes[plane] = squares;
        }
    }
}

/// The cells of a board without garbage that have one of these `colors`, given as a bit for each.
#[inline(always)]
fn of_colors<S: Simd>(board: Bitboard<u16x32<S>>, colors: u8) -> u16x32<S> {
    let mut cells = board.filled();
    for (bit, of_color) in board.colors().into_iter().enumerate() {
        let all_if_unwanted = u16::from(colors >> bit & 1).wrapping_sub(1);
        cells &= !(of_color & all_if_unwanted);
    }
    cells
}
