//! `tetromino`: seven shapes, full rows, and spins.

mod piece;
mod reach;
mod score;
#[cfg(test)]
mod tests;
mod well;

use std::sync::Arc;

pub use piece::{Piece, Shape};
pub use score::{Feat, Spin, Streak};
pub use well::Well;

use super::{
    Arrival, Cell, Count, Dealer, Event, Facts, Fall, Family, Filter, Goal, GoalKind, Grid, Group, Hand,
    Illegal, Link, Loss, Move, Payment, Pos, Rng, Setting, Settings, Setup, State, Step,
};
use crate::words::Named;

pub struct Tetromino;

static FACTS: Facts = Facts {
    piece: "piece",
    all_clear: "perfect clear",
    cells: &Cell::BLOCKS,
    garbage: Cell::GRAY,
    goals: &[
        GoalKind::Clear,
        GoalKind::Score,
        GoalKind::LinesAtOnce,
        GoalKind::TotalLines,
        GoalKind::TSpin,
        GoalKind::Combo,
    ],
    filters: &[Filter::All, Filter::Garbage],
    settings: &[
        (Setting::Hold, "Hold is allowed"),
        (Setting::Level, "First level"),
        (Setting::SpeedUp, "Lines for each level"),
        (Setting::Speed, "Speed, in percent"),
        (Setting::TimeLimit, "Time limit, in seconds"),
    ],
    defaults: &[(Setting::Width, 10), (Setting::Height, 20), (Setting::SpeedUp, 10), (Setting::Hold, 1)],
    starter: (
        Goal { kind: GoalKind::Clear, count: Count { number: 0, exact: false }, filter: Filter::All },
        Step::Tetromino(Shape::T),
    ),
    tally: ("Lines", |state| state.streak.lines),
    previews: 5,
    has_death_cell: false,
    has_two_column_tokens: false,
};

/// One of each shape, shuffled, and then another such bag.
#[derive(Debug)]
struct Bags(Rng);

impl Dealer for Bags {
    fn step(&self, number: usize) -> Step {
        let mut bag: Vec<Shape> = Shape::all().collect();
        let mut rng = self.0.skipped((number - number % bag.len()) as u64);
        for last in (1..bag.len()).rev() {
            bag.swap(last, rng.up_to(last as u64) as usize);
        }
        Step::Tetromino(bag[number % bag.len()])
    }
}

/// The shapes that can be played from `hand`, each with whether it takes a hold, and the hand that
/// it leaves. A hold that brings the same shape gives nothing new.
pub fn choices(hand: Hand, setup: &Setup) -> impl Iterator<Item = (Shape, bool, Hand)> + use<> {
    let choice = |hold| match hand.play(setup, hold)? {
        (Step::Tetromino(shape), left) => Some((shape, hold, left)),
        _ => None,
    };
    let next = choice(false);
    next.into_iter().chain(choice(true).filter(|held| Some(held.0) != next.map(|next| next.0)))
}

fn full_rows(grid: &Grid) -> impl Iterator<Item = usize> + '_ {
    (0..grid.rows()).filter(|&y| (0..grid.width()).all(|x| !grid[Pos::new(x, y)].is_empty()))
}

/// The stack rises by the largest count, and each column is filled from the floor by its own.
fn rise(grid: &Grid, counts: &[u8]) -> Arrival {
    let by = usize::from(counts.iter().copied().max().unwrap_or(0));
    let mut arrival = Arrival { lifted: Vec::new(), cells: Vec::new(), usual: Move::Garbage, loss: None };
    if grid.filled().last().map_or(0, |(pos, _)| pos.y + 1) + by > grid.rows() {
        return Arrival { loss: Some(Loss::PushedOut), ..arrival };
    }
    arrival.lifted = grid
        .filled()
        .map(|(pos, cell)| Fall { cell, from: pos.y, to: Pos::new(pos.x, pos.y + by) })
        .collect();
    // Each cell must be out of the way before the one under it comes.
    arrival.lifted.reverse();
    for (x, &count) in counts.iter().enumerate() {
        arrival.cells.extend((0..count.into()).map(|y| Fall {
            cell: Cell::GRAY,
            from: y,
            to: Pos::new(x, y),
        }));
    }
    arrival
}

impl Family for Tetromino {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn dealer(&self, _: &Settings, seed: &str) -> Arc<dyn Dealer> {
        Arc::new(Bags(Rng::stream(seed, "queue")))
    }

    fn plays(&self, step: &Step) -> bool {
        matches!(step, Step::Tetromino(_) | Step::Garbage(_))
    }

    fn piece_of(&self, cell: Cell) -> Option<Step> {
        Shape::all().find(|shape| shape.cell() == cell).map(Step::Tetromino)
    }

    fn moves(&self, state: &State) -> Vec<Move> {
        let (well, mut moves) = (Well::new(&state.grid, state.settings()), Vec::new());
        for (shape, hold, _) in choices(state.hand, &state.setup) {
            well.each_lock(shape, |piece, spin| moves.push(well.move_to(piece, spin, hold)));
        }
        moves
    }

    fn arrive(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        let (shape, placement, finesse) = match (step, played) {
            (Step::Garbage(counts), _) => return Ok(rise(&state.grid, counts)),
            (Step::Tetromino(shape), Move::Place { placement, finesse, .. }) => (*shape, placement, finesse),
            _ => return Err(Illegal::OutOfReach),
        };
        let well = Well::new(&state.grid, state.settings());
        let piece = well.place(shape, placement, finesse.row).usual();
        if piece.cells().iter().any(|&(x, y)| !(0..well.width as i32).contains(&x) || y < 0) {
            return Err(Illegal::OffTheBoard);
        }
        let mut spins = Vec::new();
        well.each_lock(shape, |found, spin| spins.extend((found == piece).then_some(spin)));
        if !spins.contains(&finesse.spin) {
            return Err(if spins.is_empty() { Illegal::OutOfReach } else { Illegal::WrongSpin });
        }
        let mut cells = piece.cells().map(|(x, y)| Pos::new(x as usize, y as usize));
        cells.sort();
        Ok(Arrival {
            lifted: Vec::new(),
            loss: (cells[0].y >= well.height).then_some(Loss::LockedOut),
            cells: cells.map(|to| Fall { cell: shape.cell(), from: to.y, to }).into(),
            usual: well.move_to(
                piece,
                finesse.spin,
                finesse.hold && state.next_step().as_ref() != Some(step),
            ),
        })
    }

    fn judge(&self, state: &mut State, played: Option<Move>) -> Option<Event> {
        let (settings, lines) = (*state.settings(), full_rows(&state.grid).count());
        let mut streak = state.streak;
        state.feat = streak.lock(lines, played.and_then(|played| played.finesse().spin), &settings);
        // The opening adds to no total, and garbage does not end a combo.
        if played.is_some_and(|played| played != Move::Garbage || lines > 0) {
            state.streak = streak;
        }
        (lines == 0 && state.feat.spin.is_some())
            .then(|| Event::Spin(state.feat, Payment::of(state.feat.points())))
    }

    fn find_link(&self, state: &State, chain: usize) -> Option<(Link, i64)> {
        let row = |y| Group {
            color: Cell::EMPTY,
            cells: (0..state.grid.width()).map(|x| Pos::new(x, y)).collect(),
            payment: Payment::default(),
        };
        let groups =
            Some(full_rows(&state.grid).map(row).collect::<Vec<_>>()).filter(|groups| !groups.is_empty())?;
        let link = Link {
            chain,
            groups,
            garbage: Vec::new(),
            cracked: Vec::new(),
            feat: Some(state.feat),
            payment: Payment::default(),
        };
        Some((link, state.feat.points()))
    }

    /// Rows move down whole, and loose cells fall no further.
    fn settle(&self, grid: &mut Grid, link: Option<&Link>) -> Vec<Fall> {
        let cleared_under =
            |y: usize| link.map_or(0, |link| link.groups.iter().filter(|row| row.cells[0].y < y).count());
        let falls = grid.filled().map(|(pos, cell)| Fall {
            cell,
            from: pos.y,
            to: Pos::new(pos.x, pos.y - cleared_under(pos.y)),
        });
        let falls: Vec<Fall> = falls.filter(|fall| fall.from != fall.to.y).collect();
        falls.iter().for_each(|fall| fall.apply_to(grid));
        falls
    }

    fn all_clear_score(&self, state: &State) -> i64 {
        state.feat.perfect_clear_points()
    }

    fn blockage(&self, state: &State) -> Option<Loss> {
        let Step::Tetromino(shape) = state.next_step()? else { return None };
        Well::new(&state.grid, state.settings()).spawn(shape).is_none().then_some(Loss::BlockedOut)
    }

    fn level(&self, state: &State) -> usize {
        state.streak.level(state.settings())
    }
}
