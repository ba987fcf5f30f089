//! One link under a learned rule, on four boards at a time.
//!
//! For each offset that any pattern has, a mask says which cells have their own color there. A pattern is
//! then a few masks put together.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64, u16x8, u16x32};

use super::board::{Board, FIXED, Planes, beside};
use super::rule::PopRule;
use crate::ai::bitboard::board::{Bitboard, COLUMNS, Plane, Squares};
use crate::ai::cpu::pairs::quad::{apart, repeated, sizes};
use crate::rules::tetromino::Offset;

/// What one link has done to a board.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub popped: i32,
    /// How many fixed cells have gone.
    pub unfixed: i32,
    /// Whether anything has fallen or been opened, without which no link can follow.
    pub has_stirred: bool,
    /// The cells that stay, and were in a group of at least two; and roughly those in one of three.
    pub in_twos: i32,
    pub in_threes: i32,
}

/// Moves squares by an offset.
struct Shift {
    /// Where each byte of a plane comes from, and the columns that have not come round the edge.
    bytes: [u8; 16],
    columns: Plane,
    up: i32,
}

impl Shift {
    fn new((right, up): Offset) -> Self {
        Self {
            bytes: std::array::from_fn(|byte| (byte as i32 - 2 * right).rem_euclid(16) as u8),
            columns: std::array::from_fn(|x| {
                u16::MAX * u16::from((0..COLUMNS as i32).contains(&(x as i32 - right)))
            }),
            up,
        }
    }

    /// Squares that leave by one side come back by the other.
    #[inline(always)]
    fn around<V: Squares>(&self, squares: V, bytes: V::ByteVector) -> V {
        let moved = squares.swizzle_dyn_within_blocks(bytes);
        if self.up >= 0 { moved << self.up as u32 } else { moved >> self.up.unsigned_abs() }
    }

    #[inline(always)]
    fn quad_around<S: Simd>(&self, squares: u16x32<S>) -> u16x32<S> {
        self.around(squares, u8x64::block_splat(u8x16::load_array(squares.simd, self.bytes)))
    }

    #[inline(always)]
    fn quad<S: Simd>(&self, squares: u16x32<S>) -> u16x32<S> {
        self.quad_around(squares) & repeated(squares.simd, self.columns)
    }

    #[inline(always)]
    fn single<S: Simd>(&self, squares: u16x8<S>) -> u16x8<S> {
        let simd = squares.simd;
        self.around(squares, u8x16::load_array(simd, self.bytes)) & u16x8::load_array(simd, self.columns)
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Mask([u16; 32]);

impl Mask {
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0)
    }
}

/// One of the offsets from a pattern's first cell.
struct Reach {
    /// The cells that have their own color at this offset.
    alike: Mask,
    there: Shift,
    back: Shift,
    /// The tests whose patterns have it.
    tests: Vec<usize>,
}

struct Test {
    /// Places in the list of reaches.
    reaches: Vec<usize>,
    colors: u8,
    anchors: Plane,
    /// The first cells of the places where its pattern has been found.
    found: Mask,
}

pub struct Physics {
    visible: Plane,
    reaches: Vec<Reach>,
    tests: Vec<Test>,
    /// The reaches by which cells are next to each other.
    joins: Vec<usize>,
    takes_group: bool,
    /// Whether the rule is groups of four, which the solver's bitboards find far sooner.
    is_usual: bool,
    blast: Vec<Shift>,
}

impl Physics {
    pub fn new(rule: &PopRule, visible: Plane) -> Self {
        let mut offsets = Vec::new();
        let mut place = |offset: &Offset| {
            offsets.iter().position(|known| known == offset).unwrap_or_else(|| {
                offsets.push(*offset);
                offsets.len() - 1
            })
        };
        let mut tests: Vec<Test> = (rule.patterns.iter())
            .map(|it| Test {
                reaches: it.cells[1..].iter().map(&mut place).collect(),
                colors: it.colors,
                anchors: it.anchors,
                found: Mask::default(),
            })
            .collect();
        tests.sort_by_key(|test| test.colors);
        let joins = rule.joins().iter().map(place).collect();
        let reach = |(place, (right, up)): (usize, Offset)| Reach {
            alike: Mask::default(),
            there: Shift::new((right, up)),
            back: Shift::new((-right, -up)),
            tests: (0..tests.len()).filter(|&test| tests[test].reaches.contains(&place)).collect(),
        };
        Self {
            visible,
            reaches: offsets.into_iter().enumerate().map(reach).collect(),
            tests,
            joins,
            takes_group: rule.takes_group,
            is_usual: rule.is_groups_of_four(),
            blast: rule.blast.iter().copied().map(Shift::new).collect(),
        }
    }

    /// Roughly the instructions that a link takes.
    pub fn cost(&self) -> usize {
        let for_patterns: usize = self.tests.iter().map(|test| 2 + 2 * test.reaches.len()).sum();
        300 + if self.is_usual { 0 } else { 14 * self.reaches.len() + for_patterns }
    }

    /// The squares that are next to `cells` under the rule.
    #[inline(always)]
    pub fn near<S: Simd>(&self, cells: u16x8<S>) -> u16x8<S> {
        let mut near = cells;
        for &join in &self.joins {
            near |= self.reaches[join].there.single(cells) | self.reaches[join].back.single(cells);
        }
        near
    }

    /// The cells of a board that would pop at once, before any blast.
    pub fn popping(&mut self, planes: &Planes) -> Plane {
        dispatch!(Level::new(), simd => self.popping_of_one(simd, planes))
    }

    #[inline(always)]
    fn popping_of_one<S: Simd>(&mut self, simd: S, planes: &Planes) -> Plane {
        apart(self.find(simd, load(simd, &[*planes; 4])))[0]
    }

    /// Plays the next link on each board, and says in `links` what it did.
    pub fn play_link(&mut self, level: Level, boards: &mut Vec<Planes>, links: &mut Vec<Link>) {
        let count = boards.len();
        boards.resize(count.next_multiple_of(4), Planes::default());
        links.resize(boards.len(), Link::default());
        dispatch!(level, simd => self.play_quads(simd, boards.as_chunks_mut().0, links.as_chunks_mut().0));
        boards.truncate(count);
    }

    #[inline(always)]
    fn play_quads<S: Simd>(&mut self, simd: S, quads: &mut [[Planes; 4]], links: &mut [[Link; 4]]) {
        let visible = repeated(simd, self.visible);
        for (quad, links) in quads.iter_mut().zip(links) {
            let mut board = load(simd, quad);
            let popping = self.find(simd, board);
            let (in_twos, in_threes) = self.count_joins(board, !popping);
            let (mut popped, mut unfixed, mut stirred) = ([0; 4], [0; 4], 0);
            if !popping.is_none() {
                let (popping, fixed) = (self.with_blasts(board, popping), board.0[FIXED]);
                stirred = board.erase(popping, visible).columns();
                popped = sizes(popping);
                unfixed = if fixed.is_none() { unfixed } else { sizes(fixed ^ board.0[FIXED]) };
                for (plane, squares) in board.0.into_iter().enumerate() {
                    quad.iter_mut().zip(apart(squares)).for_each(|(planes, squares)| planes[plane] = squares);
                }
            }
            *links = std::array::from_fn(|at| Link {
                popped: popped[at],
                unfixed: unfixed[at],
                has_stirred: stirred >> (at * COLUMNS) & 0xFF != 0,
                in_twos: in_twos[at],
                in_threes: in_threes[at],
            });
        }
    }

    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, board: Board<u16x32<S>>) -> u16x32<S> {
        let (visible, open) = (repeated(simd, self.visible), board.unsealed());
        if self.is_usual {
            return open.joins(visible).in_fours();
        }
        let colored = open.filled() & !open.garbage() & visible;
        let [a, b, c] = [open.0[0] & colored, open.0[1] & colored, open.0[2] & colored];
        for Reach { alike, back, .. } in &mut self.reaches {
            let differ = (a ^ back.quad_around(a)) | (b ^ back.quad_around(b)) | (c ^ back.quad_around(c));
            *alike = Mask(*(colored & !differ & repeated(simd, back.columns)));
        }
        let (mut popping, mut colors, mut starts) = (u16x32::splat(simd, 0), 0, colored);
        for test in &mut self.tests {
            if test.colors != colors {
                (colors, starts) = (test.colors, of_colors(Bitboard([a, b, c]), test.colors));
            }
            let mut firsts = starts & repeated(simd, test.anchors);
            for &reach in &test.reaches {
                firsts &= self.reaches[reach].alike.get(simd);
            }
            test.found = Mask(*firsts);
            popping |= firsts;
        }
        if popping.is_none() {
            return popping;
        }
        for reach in &self.reaches {
            let mut firsts = u16x32::splat(simd, 0);
            for &test in &reach.tests {
                firsts |= self.tests[test].found.get(simd);
            }
            popping |= reach.there.quad_around(firsts);
        }
        let mut is_growing = self.takes_group;
        while is_growing {
            let grown = popping | open.joins(visible).beside(popping);
            is_growing = !(grown ^ std::mem::replace(&mut popping, grown)).is_none();
        }
        popping
    }

    /// Among `squares` of the boards that [`Self::find`] has just seen.
    #[inline(always)]
    fn count_joins<S: Simd>(&self, board: Board<u16x32<S>>, squares: u16x32<S>) -> ([i32; 4], [i32; 4]) {
        let simd = squares.simd;
        if self.is_usual {
            let joins = board.unsealed().joins(repeated(simd, self.visible));
            return (sizes(joins.in_twos() & squares), sizes(joins.in_threes() & squares));
        }
        let (mut once, mut twice) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
        for &join in &self.joins {
            let lower = self.reaches[join].alike.get(simd);
            let upper = self.reaches[join].there.quad_around(lower);
            twice |= (lower & upper) | (once & (lower | upper));
            once |= lower | upper;
        }
        (sizes(once & squares), sizes(twice & squares).map(|middles| 3 * middles))
    }

    /// `popping`, the bombs beside it, and all that their blasts take, through other bombs too.
    #[inline(always)]
    fn with_blasts<S: Simd>(&self, board: Board<u16x32<S>>, mut popping: u16x32<S>) -> u16x32<S> {
        let exposed = board.filled() & repeated(popping.simd, self.visible);
        let mut lit = board.bombs() & exposed & beside(popping);
        while !lit.is_none() {
            let mut blasted = lit;
            for shift in &self.blast {
                blasted |= shift.quad(lit) & exposed;
            }
            lit = board.bombs() & blasted & !(popping | lit);
            popping |= blasted;
        }
        popping
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, quad: &[Planes; 4]) -> Board<u16x32<S>> {
    let mut board = Board([u16x32::splat(simd, 0); 5]);
    for (plane, squares) in board.0.iter_mut().enumerate() {
        let [a, b, c, d] = [&quad[0][plane], &quad[1][plane], &quad[2][plane], &quad[3][plane]];
        let low = u16x8::load_array_ref(simd, a).combine(u16x8::load_array_ref(simd, b));
        *squares = low.combine(u16x8::load_array_ref(simd, c).combine(u16x8::load_array_ref(simd, d)));
    }
    board
}

#[inline(always)]
fn of_colors<V: Squares>(board: Bitboard<V>, colors: u8) -> V {
    let mut cells = board.filled();
    for (bit, of_color) in board.colors().into_iter().enumerate() {
        cells &= !(of_color & u16::from(colors >> bit & 1).wrapping_sub(1));
    }
    cells
}
