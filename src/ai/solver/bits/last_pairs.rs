//! Plays the last two pairs on many boards at once, to find the few lines that could win.
//!
//! Each step works on a whole list: it lands a pair, plays one link, or finds where the last pair may pop
//! something. Boards that drop out are left out as the others are written back, so the vectors stay full and
//! no branch depends on one board.

use fearless_simd::prelude::*;

use super::Puzzle;
use super::chain_filter::Verdicts;
use super::pool::{Boards, Pool, Row, Tags};
use crate::ai::bitboard::board::{COLUMNS, Stored};
use crate::ai::bitboard::field::{PLACE_COUNT, Piece, Places};
use crate::ai::bitboard::lanes::{Lanes, MAX_LANES, NUMBERS, Picks, first_lanes, lane_numbers};

/// The usual width of a board. Such boards get code of their own, which leaves out the other columns.
const USUAL_WIDTH: usize = 6;

/// Room for the places of one pair on every start. A board has fewer than [`PLACE_COUNT`] of either.
const SLOTS: usize = (PLACE_COUNT + 1) * MAX_LANES;

/// Room for few enough chains to stay in the first-level cache.
const CHAIN_SLOTS: usize = 9 * MAX_LANES;

/// For each place of one pair, some places of the next: their low halves, and their high halves.
pub type NextPlaces = [[u16; PLACE_COUNT]; 2];

/// What to try on a board that has two pairs to come.
#[derive(Clone, Copy, Default)]
pub struct Start {
    pub places: Places,
    /// Those of `places` of which `last_places` says nothing.
    pub unbounded: Places,
    pub last_places: NextPlaces,
}

/// Which of the two pairs is being played.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    BeforeLast,
    Last,
}

/// The lists of one thread. They are kept from count to count for their memory.
pub struct LastPairs {
    stage: Stage,
    starts: [Start; PLACE_COUNT],
    /// The boards on which nothing pops: the starts, and from [`MAX_LANES`] on, those with one pair to come.
    boards: Pool<SLOTS>,
    /// The placements to make on one vector of boards: the lane in the low byte, and the place in the high one.
    landings: Row<SLOTS>,
    landings_len: usize,
    /// The places that each of those placements leaves the last pair.
    last_places: [Row<SLOTS>; 2],
    /// The boards whose chains are going on.
    chains: Pool<CHAIN_SLOTS>,
    /// How many links each of those still needs.
    links: Row<CHAIN_SLOTS>,
    /// The [`Tags::name`] of each chain that has passed the filter.
    pub passed: Vec<u16>,
}

#[inline(always)]
fn count<S: Simd>(lanes: S::mask16s) -> usize {
    lanes.to_bitmask().count_ones() as usize
}

impl LastPairs {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            stage: Stage::BeforeLast,
            starts: Default::default(),
            boards: Pool::EMPTY,
            landings: Row::EMPTY,
            landings_len: 0,
            last_places: [Row::EMPTY; 2],
            chains: Pool::EMPTY,
            links: Row::EMPTY,
            passed: Vec::new(),
        })
    }

    pub fn clear(&mut self) {
        self.boards.len = 0;
    }

    /// Adds a board that has two pairs to come, and must have `cells` removed. The caller says what to try on it.
    #[inline(always)]
    pub fn add_start(&mut self, board: &Stored, name: u16, cells: u16) -> &mut Start {
        let start = &mut self.starts[self.boards.len % PLACE_COUNT];
        self.boards.push(board, Tags { name, cells, last_places: [0; 2] });
        start
    }

    /// Adds a board that has one pair to come. That must be after [`Self::play_before_last`].
    #[inline(always)]
    pub fn add_last(&mut self, board: &Stored, name: u16, cells: u16, places: Places) {
        self.boards.push(board, Tags { name, cells, last_places: [places as u16, (places >> 16) as u16] });
    }

    /// Plays `piece` on the starts. The boards of chains that pass the filter are left to the caller.
    #[inline(always)]
    pub fn play_before_last<S: Simd>(&mut self, simd: S, puzzle: &Puzzle, piece: &Piece) {
        self.stage = Stage::BeforeLast;
        let starts = std::mem::replace(&mut self.boards.len, MAX_LANES);
        for first in (0..starts).step_by(S::u16s::LEN) {
            self.landings_len = 0;
            for start in first..starts.min(first + S::u16s::LEN) {
                self.list_places_of_start(simd, start, (start - first) as u16);
            }
            self.land_all(simd, puzzle, piece, first);
        }
        self.play_links_down_to(simd, puzzle, 0);
    }

    /// Plays `piece` wherever it may pop something, on the boards that have one pair to come.
    #[inline(always)]
    pub fn play_last<S: Simd>(&mut self, simd: S, puzzle: &Puzzle, piece: &Piece) {
        self.stage = Stage::Last;
        for first in (MAX_LANES..self.boards.len).step_by(S::u16s::LEN) {
            if puzzle.field.width <= USUAL_WIDTH {
                self.list_firing_places::<S, USUAL_WIDTH>(simd, puzzle, piece, first);
            } else {
                self.list_firing_places::<S, COLUMNS>(simd, puzzle, piece, first);
            }
            self.land_all(simd, puzzle, piece, first);
        }
        self.play_links_down_to(simd, puzzle, 0);
    }

    #[inline(always)]
    fn list_places_of_start<S: Simd>(&mut self, simd: S, start: usize, lane: u16) {
        let start = &self.starts[start % PLACE_COUNT];
        let anywhere = S::u16s::splat(simd, u16::MAX);
        for first in (0..PLACE_COUNT).step_by(S::u16s::LEN) {
            let listed = S::mask16s::from_bitmask(simd, (start.places >> first).into());
            let unbounded = S::mask16s::from_bitmask(simd, (start.unbounded >> first).into());
            let picks = Picks::to_front(simd, listed);
            let places = S::u16s::from_slice(simd, &NUMBERS[first..][..S::u16s::LEN]);
            self.landings.store::<S>(self.landings_len, picks.from(places << 8) | lane);
            for half in 0..2 {
                let last_places =
                    S::u16s::from_slice(simd, &start.last_places[half][first..][..S::u16s::LEN]);
                let last_places = picks.from(unbounded.select(anywhere, last_places));
                self.last_places[half].store::<S>(self.landings_len, last_places);
            }
            self.landings_len += count::<S>(listed);
        }
    }

    /// Lists the placements of the last pair on the vector of boards that begins at the slot `first`.
    #[inline(never)]
    fn list_firing_places<S: Simd, const WIDTH: usize>(
        &mut self,
        simd: S,
        puzzle: &Puzzle,
        piece: &Piece,
        first: usize,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let Boards { board, tags } = self.boards.load::<S, WIDTH>(simd, first);
                let firing = puzzle.field.firing_in_lanes(simd, board, piece);
                let none = S::u16s::splat(simd, 0);
                let present = first_lanes(simd, self.boards.len - first);
                let mut low = present.select(firing[0] & tags.last_places[0], none);
                let mut high = present.select(firing[1] & tags.last_places[1], none);
                let mut len = 0;
                // Each round lists the lowest place of every board that has one left.
                loop {
                    let listed = (low | high).simd_ne(0);
                    if listed.all_false() {
                        break;
                    }
                    let is_high = low.simd_eq(0);
                    let half = is_high.select(high, low);
                    let in_half = ((half - 1) & !half).count_ones();
                    let place = is_high.select(in_half + u16::BITS as u16, in_half);
                    self.landings.store::<S>(len, (place << 8 | lane_numbers(simd)).compress(listed));
                    len += count::<S>(listed);
                    high = is_high.select(high & (high - 1), high);
                    low &= low - 1;
                }
                self.landings_len = len;
            },
        );
    }

    /// Makes the listed placements, on the vector of boards that begins at the slot `first`.
    #[inline(always)]
    fn land_all<S: Simd>(&mut self, simd: S, puzzle: &Puzzle, piece: &Piece, first: usize) {
        for landing in (0..self.landings_len).step_by(S::u16s::LEN) {
            self.play_links_down_to(simd, puzzle, CHAIN_SLOTS - 2 * MAX_LANES);
            if puzzle.field.width <= USUAL_WIDTH {
                self.land::<S, USUAL_WIDTH>(simd, puzzle, piece, first, landing);
            } else {
                self.land::<S, COLUMNS>(simd, puzzle, piece, first, landing);
            }
        }
    }

    /// Makes one vector of the listed placements, from the one with the index `landing` on.
    #[inline(never)]
    fn land<S: Simd, const WIDTH: usize>(
        &mut self,
        simd: S,
        puzzle: &Puzzle,
        piece: &Piece,
        first: usize,
        landing: usize,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let filter = &puzzle.goals.chain_filter;
                let landings = self.landings.load(simd, landing);
                let place = landings >> 8;
                let picks = Picks::of_numbers(landings & 0xFF);
                let Boards { board, tags } = self.boards.load::<S, WIDTH>(simd, first).picked(picks);
                let board = puzzle.field.land_in_lanes(simd, board, piece, place);
                let tags = Tags {
                    name: tags.name << PLACE_COUNT.ilog2() | place,
                    cells: tags.cells.max(filter.peak),
                    last_places: [
                        self.last_places[0].load(simd, landing),
                        self.last_places[1].load(simd, landing),
                    ],
                };
                let boards = Boards { board, tags };
                let left = self.landings_len - landing;
                let links = S::u16s::splat(simd, filter.links);
                if self.stage == Stage::BeforeLast {
                    return self.keep(simd, puzzle, boards, links, [first_lanes(simd, left); 2]);
                }
                // The few that pop nothing after all drop out at their first link.
                self.links.store::<S>(self.chains.len, links);
                self.chains.extend(boards, left.min(S::u16s::LEN));
            },
        );
    }

    /// Plays links until no more than `most` chains are going on.
    #[inline(always)]
    fn play_links_down_to<S: Simd>(&mut self, simd: S, puzzle: &Puzzle, most: usize) {
        while self.chains.len > most {
            if puzzle.field.width <= USUAL_WIDTH {
                self.play_link::<S, USUAL_WIDTH>(simd, puzzle);
            } else {
                self.play_link::<S, COLUMNS>(simd, puzzle);
            }
        }
    }

    /// Plays the next link of every chain.
    #[inline(never)]
    fn play_link<S: Simd, const WIDTH: usize>(&mut self, simd: S, puzzle: &Puzzle) {
        simd.vectorize(
            #[inline(always)]
            || {
                let filter = &puzzle.goals.chain_filter;
                let visible = Lanes::of_rows(simd, puzzle.field.visible[0]);
                let len = std::mem::take(&mut self.chains.len);
                for first in (0..len).step_by(S::u16s::LEN) {
                    let Boards { mut board, mut tags } = self.chains.load::<S, WIDTH>(simd, first);
                    let mut links = self.links.load(simd, first);
                    let counted = filter.count(board);
                    board.erase(board.joins(visible).in_fours(), visible, puzzle.physics.has_hard);
                    board.settle_lanes();

                    let Verdicts { passed, may_pass, may_pass_next } =
                        filter.test_link(counted, board, &mut links, &mut tags.cells);
                    let present = first_lanes(simd, len - first);
                    if (passed & present).any_true() {
                        self.note_passed(tags.name.as_slice(), (passed & present).to_bitmask());
                    }
                    let open = present & !passed;
                    let may_win = if self.stage == Stage::Last { may_pass } else { may_pass | may_pass_next };
                    self.keep(
                        simd,
                        puzzle,
                        Boards { board, tags },
                        links,
                        [open & may_win, open & may_pass_next],
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn note_passed(&mut self, names: &[u16], mut lanes: u64) {
        while lanes != 0 {
            self.passed.push(names[lanes.trailing_zeros() as usize]);
            lanes &= lanes - 1;
        }
    }

    /// Keeps the boards of `if_popping` on which something pops. Before the last pair, it also keeps those of
    /// `if_quiet` on which nothing does.
    #[inline(always)]
    fn keep<S: Simd, const WIDTH: usize>(
        &mut self,
        simd: S,
        puzzle: &Puzzle,
        boards: Boards<S, WIDTH>,
        links: S::u16s,
        [if_popping, if_quiet]: [S::mask16s; 2],
    ) {
        let popping = boards.board.joins(Lanes::of_rows(simd, puzzle.field.visible[0])).seeds(4).boards();
        let going_on = if_popping & popping;
        let picks = Picks::to_front(simd, going_on);
        self.links.store::<S>(self.chains.len, picks.from(links));
        self.chains.extend(boards.picked(picks), count::<S>(going_on));
        if self.stage == Stage::BeforeLast {
            let [low, high] = boards.tags.last_places;
            let waiting = if_quiet & !popping & (low | high).simd_ne(0);
            self.boards.extend(boards.picked(Picks::to_front(simd, waiting)), count::<S>(waiting));
        }
    }
}
