//! New puzzles, each with one solution, which uses every piece.
//!
//! Where the plain rules for blobs hold, an attempt plans a chain and builds it backwards ([`build`]).
//! Everywhere else it changes a sketch and plays it under the mods, again and again ([`climb`]).

mod build;
mod climb;
mod daily;
mod draft;
mod heap;
mod judge;
mod plan;
mod request;
mod stack;
mod themed;
mod usage;

use std::collections::HashSet;
use std::sync::Arc;

pub use daily::{daily, today};
use draft::Draft;
use judge::Need;
pub use request::{MAX_PIECES, Request};
pub use themed::{THEME_MODS, Theme, ThemedPuzzle, make_themed, missed_chain};

use crate::ai::Trials;
use crate::ai::solver::job::solve_here;
use crate::ai::solver::{Limits, Verdict};
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::level::{Board, Rows};
use crate::rules::{Cell, Grid, Rng, Status, Step, write_moves};

#[derive(Clone, Copy)]
enum Method {
    Build,
    Climb(Need),
}

impl Method {
    /// Those to try, the first last. Released seeds depend on building wherever that worked.
    fn all_for(request: &Request) -> Vec<Self> {
        let has_mod_cells = request.mod_cells().next().is_some();
        let can_build = request.has_blobs()
            && !has_mod_cells
            && request.mod_pieces().is_empty()
            && request.goals().iter().all(|goal| goal.modded.is_none());
        let methods = [
            (Self::Climb(Need::Loose), has_mod_cells),
            (Self::Climb(Need::Strict), request.changes_rules || !can_build),
            (Self::Build, can_build),
        ];
        methods.into_iter().filter_map(|(method, suits)| suits.then_some(method)).collect()
    }

    /// After this many attempts in a row have failed, the next method takes over.
    fn patience(self) -> usize {
        match self {
            Self::Build => 3000,
            Self::Climb(_) => 150,
        }
    }

    fn start(self, request: &Arc<Request>, threads: usize) -> Trials<Board> {
        let request = request.clone();
        Trials::start(usize::MAX, threads, move |number, watchdog| {
            let dice = Dice(Rng::stream(&request.seed, &format!("puzzle {number}")));
            let draft = match self {
                Self::Build => built(&request, dice, watchdog),
                Self::Climb(need) if request.has_blobs() => {
                    climb::attempt::<heap::Heap>(&request, need, dice, watchdog)
                }
                Self::Climb(need) => climb::attempt::<stack::Stack>(&request, need, dice, watchdog),
            };
            Ok(draft?.map(|draft| board_of(&request, &draft)))
        })
    }
}

/// An endless supply of different puzzles. Attempts are numbered and seeded by their number, so
/// the threads make no difference to what comes out. Dropping it stops them.
pub struct Generator {
    request: Arc<Request>,
    threads: usize,
    /// The last is at work.
    methods: Vec<Method>,
    attempts: Trials<Board>,
    /// Those of the methods that have been given up.
    earlier_attempts: usize,
    /// How many attempts this method had made at its last find.
    last_find: usize,
    seen: HashSet<Vec<u16>>,
}

impl Generator {
    /// Fails with the reason if no puzzle can meet the request.
    pub fn start(request: Request, threads: usize) -> Result<Self, String> {
        request.check()?;
        let (methods, request) = (Method::all_for(&request), Arc::new(request));
        let attempts = methods[methods.len() - 1].start(&request, threads);
        Ok(Self {
            request,
            threads,
            methods,
            attempts,
            earlier_attempts: 0,
            last_find: 0,
            seen: HashSet::new(),
        })
    }

    pub fn attempts(&self) -> usize {
        self.earlier_attempts + self.attempts.progress().0
    }

    /// The next puzzle with its solution recorded, if it is ready. It never waits.
    /// [`Request::level_of`] makes a level of it.
    pub fn poll(&mut self) -> Result<Option<Board>, Failure> {
        loop {
            let (find, made) = (self.attempts.poll(), self.attempts.progress().0);
            // What comes after the limit is dropped, or it would depend on when this is called.
            if let [.., next, current] = *self.methods
                && made - self.last_find > current.patience()
            {
                self.methods.pop();
                self.attempts = next.start(&self.request, self.threads);
                (self.earlier_attempts, self.last_find) = (self.earlier_attempts + made, 0);
                continue;
            }
            let Some(board) = find? else { return Ok(None) };
            self.last_find = made;
            if self.seen.insert(likeness(&board)) {
                return Ok(Some(board));
            }
        }
    }
}

fn board_of(request: &Request, draft: &Draft) -> Board {
    Board {
        cells: Rows(draft.grid.to_rows()),
        queue: draft.queue.clone(),
        solution: write_moves(&draft.line, &request.settings),
        ..request.config.level.boards[request.config.board].clone()
    }
}

/// A chain that is built backwards, if the solver finds no other solution.
fn built(request: &Request, mut dice: Dice, watchdog: &Arc<Watchdog>) -> Result<Option<Draft>, Failure> {
    let plan = plan::draw(request, &mut dice);
    let Some(draft) = build::build(request, &plan, &mut dice) else { return Ok(None) };
    let level = Arc::new(request.level_of(board_of(request, &draft)));
    let config = GameConfig { level, board: 0, ..request.config.clone() };
    let (_, planned) = Engine::start(&config, &draft.line, watchdog)?;
    if planned.state.status != Status::Won || planned.state.turn < request.pieces {
        return Ok(None);
    }
    let tally = solve_here(&config, &[], Limits { stop_after: 2, list: 0 }, watchdog)?;
    Ok((tally.verdict() == Verdict::Unique).then(|| Draft { line: planned.line(), ..draft }))
}

/// The same for boards that are recolorings or mirror images of each other.
pub(super) fn likeness(board: &Board) -> Vec<u16> {
    let rows = board.cells.occupied();
    let grid = Grid::from_rows(rows.first().map_or(1, Vec::len), rows.len(), rows);
    let by_first_use = |grid: &Grid, queue: &[Step]| {
        let mut colors = Vec::new();
        let mut name = |cell: Cell| {
            if cell.is_color() && !colors.contains(&cell) {
                colors.push(cell);
            }
            colors.iter().position(|&color| color == cell).map_or(cell.number(), |index| index as u16 + 1)
        };
        let mut names: Vec<u16> = grid.to_rows().concat().into_iter().map(&mut name).collect();
        for step in queue {
            let mut cells: Vec<u16> = step.cells().into_iter().map(&mut name).collect();
            match step {
                Step::Pair(_) => cells.sort_unstable(),
                Step::Tetromino(shape) => cells.push(shape.cell().number()),
                Step::Modded(piece) => cells.extend(piece.id.encode_utf16()),
                _ => {}
            }
            names.extend(cells);
        }
        names
    };
    let mirrored: Vec<Step> = board.queue.iter().map(Step::mirrored).collect();
    by_first_use(&grid, &board.queue).min(by_first_use(&grid.mirrored(), &mirrored))
}

struct Dice(Rng);

impl Dice {
    /// From 0 to `most`, both included.
    fn up_to(&mut self, most: usize) -> usize {
        self.0.up_to(most as u64) as usize
    }

    fn one_in(&mut self, sides: usize) -> bool {
        self.up_to(sides - 1) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.up_to(items.len().saturating_sub(1))).copied()
    }
}
