//! Every place where a player can lock a piece, tucks and spins included.
//!
//! It floods sets of pivot positions, a word for each column and facing, so that all the rows of
//! a column move at once.

use super::piece::{LAST_KICK, Outline, Piece};
use super::score::Spin;
use super::well::{MAX_WIDTH, Well};
use crate::rules::{Facing, Turning};

/// A set of positions of a piece's pivot: for each facing and each column, a bit for each row.
type Pivots = [[u64; MAX_WIDTH]; 4];

/// `rows` moved up, or down if `by` is negative.
fn raised(rows: u64, by: i32) -> u64 {
    if by >= 0 { rows << by } else { rows >> -by }
}

/// `rows`, and all that they can fall to through `free`.
fn fallen(mut rows: u64, mut free: u64) -> u64 {
    for by in [1, 2, 4, 8, 16, 32] {
        rows |= free & (rows >> by);
        free &= free >> by;
    }
    rows
}

/// A search for all the positions that one piece can reach.
struct Flood<'a, S> {
    well: &'a Well,
    shape: S,
    /// Where the piece fits.
    free: Pivots,
    /// Where the piece can get to, as far as is known.
    reached: Pivots,
    /// The reached positions that have not been moved on from yet.
    fresh: Pivots,
    /// The positions that a turn reaches with any kick but the last, and those that it reaches with the last.
    turned_into: [Pivots; 2],
}

impl Well {
    /// Calls `found` once for each set of cells and spin that `shape` can lock with.
    pub fn each_lock<S: Outline>(&self, shape: S, mut found: impl FnMut(Piece<S>, Option<Spin>)) {
        let Some(start) = self.spawn(shape) else { return };
        let mut flood = Flood::new(self, start);
        while Facing::ALL.into_iter().fold(false, |moved, facing| flood.spread(facing) | moved) {}
        let resting = flood.resting();
        for facing in Facing::ALL {
            for (x, &(mut rows)) in resting[facing as usize][..self.width].iter().enumerate() {
                while rows != 0 {
                    let piece = Piece { shape, facing, x: x as i32, y: rows.trailing_zeros() as i32 };
                    let is_start = (facing, piece.x, piece.y) == (start.facing, start.x, start.y);
                    for spin in flood.spins(piece, is_start) {
                        found(piece, spin);
                    }
                    rows &= rows - 1;
                }
            }
        }
    }
}

impl<'a, S: Outline> Flood<'a, S> {
    fn new(well: &'a Well, start: Piece<S>) -> Self {
        let none = [[0; MAX_WIDTH]; 4];
        let mut flood =
            Self { well, shape: start.shape, free: none, reached: none, fresh: none, turned_into: [none; 2] };
        // With room over the stack for any turn, everything up there can be reached.
        let sky = well.top() + 2;
        let is_open = start.shape.tetromino().is_some() && well.width >= 4 && sky + 2 <= start.y as u32;
        for facing in Facing::ALL {
            let free = &mut flood.free[facing as usize][..well.width];
            free.fill(u64::MAX);
            for (right, up) in start.shape.squares(facing) {
                for (x, rows) in (0..).zip(&mut *free) {
                    *rows &= raised(well.column(x + right), -up);
                }
            }
            for x in 0..well.width {
                flood.reach(facing, x, if is_open { u64::MAX << sky } else { 0 });
            }
        }
        flood.reach(start.facing, start.x as usize, 1 << start.y);
        flood
    }

    /// Adds those of `rows` in which the piece fits, and all that it can fall to from them.
    fn reach(&mut self, facing: Facing, x: usize, rows: u64) {
        let facing = facing as usize;
        let Some(&free) = self.free[facing].get(x) else { return };
        let new = rows & free & !self.reached[facing][x];
        if new != 0 {
            let new = fallen(new, free) & !self.reached[facing][x];
            self.reached[facing][x] |= new;
            self.fresh[facing][x] |= new;
        }
    }

    /// Shifts and turns from all that is fresh in one facing, and says whether anything was.
    fn spread(&mut self, facing: Facing) -> bool {
        let width = self.well.width;
        if self.fresh[facing as usize][..width].iter().all(|&rows| rows == 0) {
            return false;
        }
        let mut moving = [0; MAX_WIDTH];
        for (x, moving) in moving[..width].iter_mut().enumerate() {
            *moving = std::mem::take(&mut self.fresh[facing as usize][x]);
            if *moving != 0 {
                self.reach(facing, x.wrapping_sub(1), *moving);
                self.reach(facing, x + 1, *moving);
            }
        }
        for turning in [Turning::Clockwise, Turning::Anticlockwise] {
            self.turn(facing, turning, moving);
        }
        true
    }

    /// Turns from these rows of each column. Each kick is tried where those before it were blocked.
    fn turn(&mut self, from: Facing, turning: Turning, mut blocked: [u64; MAX_WIDTH]) {
        let to = self.shape.turned(from, turning);
        for (kick, (right, up)) in self.shape.kicks(from, turning).enumerate() {
            let mut still_blocked = 0;
            for (x, rows) in blocked[..self.well.width].iter_mut().enumerate() {
                let to_x = x.wrapping_add_signed(right as isize);
                let turned = raised(*rows, up) & self.free[to as usize].get(to_x).unwrap_or(&0);
                if turned != 0 {
                    self.turned_into[usize::from(kick == LAST_KICK)][to as usize][to_x] |= turned;
                    self.reach(to, to_x, turned);
                    *rows &= !raised(turned, -up);
                }
                still_blocked |= *rows;
            }
            if still_blocked == 0 {
                break;
            }
        }
    }

    /// The reached places that rest on something, each in its usual facing.
    fn resting(&self) -> Pivots {
        let mut resting = [[0; MAX_WIDTH]; 4];
        for facing in Facing::ALL {
            let (usual, (right, up)) = self.shape.usual(facing);
            for x in 0..self.well.width {
                let rows = self.reached[facing as usize][x] & !(self.free[facing as usize][x] << 1);
                if rows != 0 {
                    resting[usual as usize][x.wrapping_add_signed(right as isize)] |= raised(rows, up);
                }
            }
        }
        resting
    }

    /// The spins that a resting piece can have, by the last thing that it did.
    fn spins(&self, piece: Piece<S>, is_start: bool) -> impl Iterator<Item = Option<Spin>> + use<S> {
        let has = |pivots: &Pivots, piece: Piece<S>| {
            pivots[piece.facing as usize].get(piece.x as usize).is_some_and(|rows| rows >> piece.y & 1 == 1)
        };
        // Whether it can lock with no spin, with a mini and with a full one.
        let mut ways = [true, false, false];
        if self.well.spin(piece, 0).is_some() {
            ways[0] = is_start
                || [(0, 1), (-1, 0), (1, 0)].into_iter().any(|by| has(&self.reached, piece.moved(by)));
            for (kick, turned_into) in [0, LAST_KICK].into_iter().zip(&self.turned_into) {
                ways[if self.well.spin(piece, kick) == Some(Spin::Mini) { 1 } else { 2 }] |=
                    has(turned_into, piece);
            }
        }
        [None, Some(Spin::Mini), Some(Spin::Full)]
            .into_iter()
            .zip(ways)
            .filter_map(|(spin, is_way)| is_way.then_some(spin))
    }
}
