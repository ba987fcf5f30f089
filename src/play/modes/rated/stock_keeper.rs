//! Keeps rated puzzles in stock. They are made ahead and kept on the disk, so that the next is there at once.

use super::maker::{Made, MakePuzzles, NEAR, PuzzleKind};
use crate::formats::Source;
use crate::host::Job;
use crate::store::{RatedPuzzle, Stock, Store, StoredFile};
use crate::text::words::Named;

/// A puzzle that is easier than wanted by more than this is served only if no better one comes soon.
/// The same holds for one that is harder by more than [`NEAR`].
const MAX_TOO_EASY: u32 = 200;

/// How many tries at a better puzzle are worth waiting for.
const TRIES_TO_WAIT_FOR: usize = 8;

/// The most puzzles that are kept of one theme and of about one rating.
const MAX_ALIKE: usize = 6;

const MAX_STOCKED: usize = 400;

/// In choosing a puzzle, each place further down the list of wanted kinds counts as this many points of distance.
const LATER_KIND_PENALTY: u32 = 30;

/// In choosing a puzzle, not being from the player's own game counts as this many points of distance.
const NOT_OWN_GAME_PENALTY: u32 = 150;

/// In choosing a puzzle, perhaps having many solutions counts as this many points of distance.
const LOOSE_PENALTY: u32 = 300;

/// Hands out puzzles from the [`Stock`], and runs the job that refills it.
/// Dropping it stops the job and saves the stock.
pub struct StockKeeper {
    store: Store,
    stock: StoredFile<Stock>,
    job: Option<Job<MakePuzzles>>,
    /// The kind that each try was for, since the wanted kinds were last set.
    tries: Vec<PuzzleKind>,
}

impl StockKeeper {
    /// A stock that cannot be read is simply made again.
    pub fn open(store: &Store) -> Self {
        let mut stock = store.stock();
        drop(stock.load());
        Self { store: store.clone(), stock, job: None, tries: Vec::new() }
    }

    /// Has these kinds made from now on. The most urgent comes first.
    pub(super) fn prepare(&mut self, wanted: impl IntoIterator<Item = PuzzleKind>) {
        self.take_answers();
        self.tries.clear();
        let request = MakePuzzles {
            store: self.store.clone(),
            wanted: wanted.into_iter().map(PuzzleKind::within_reach).collect(),
            stocked: stocked_kinds(&self.stock.puzzles).collect(),
            searched: self.stock.searched.clone(),
        };
        self.job = Some(Job::start(request));
    }

    /// Takes in the puzzles that have been made, and saves the stock when the job has finished.
    pub fn poll(&mut self) {
        let was_working = self.is_working();
        self.take_answers();
        if was_working && !self.is_working() {
            self.save();
        }
    }

    pub(super) fn is_working(&self) -> bool {
        self.job.as_ref().is_some_and(|job| !job.is_done())
    }

    fn take_answers(&mut self) {
        while let Some(answer) = self.job.as_ref().and_then(Job::poll) {
            match answer {
                Ok(Made::Tried(kind, puzzle)) => {
                    self.tries.push(kind);
                    self.add(puzzle);
                }
                Ok(Made::RecentReplays(names)) => self.stock.searched.retain(|name| names.contains(name)),
                Ok(Made::Searched(name, puzzle)) => {
                    self.stock.searched.push(name);
                    self.add(puzzle);
                }
                // The next call of `prepare` starts a new job.
                Err(_) => self.job = None,
            }
        }
    }

    /// Stocks a puzzle, unless it is there already or there are enough like it.
    fn add(&mut self, puzzle: Option<RatedPuzzle>) {
        let Some(puzzle) = puzzle else { return };
        let Some(kind) = PuzzleKind::of(&puzzle) else { return };
        let puzzles = &mut self.stock.puzzles;
        let alike = stocked_kinds(puzzles).filter(|other| other.is_near(kind)).count();
        let has_room = alike < MAX_ALIKE || puzzle.source == Source::OwnGame;
        if has_room && puzzles.iter().all(|other| other.level != puzzle.level) {
            puzzles.push(puzzle);
            puzzles.drain(..puzzles.len().saturating_sub(MAX_STOCKED));
        }
    }

    /// Takes out the puzzle that best suits any of the wanted kinds.
    /// Returns `None` if there is none, or if a better one is about to be made. It never waits.
    pub(super) fn take(
        &mut self,
        wanted: &[PuzzleKind],
        is_used: impl Fn(&RatedPuzzle) -> bool,
    ) -> Option<RatedPuzzle> {
        self.take_answers();
        self.stock.puzzles.retain(|puzzle| !is_used(puzzle));
        let is_wanted = |tried: &&PuzzleKind| wanted.iter().any(|kind| kind.within_reach() == **tried);
        let may_improve =
            self.is_working() && self.tries.iter().filter(is_wanted).count() < TRIES_TO_WAIT_FOR;

        let puzzles = self.stock.puzzles.iter().enumerate();
        let costs = puzzles.filter_map(|(index, puzzle)| Some((cost(puzzle, wanted, may_improve)?, index)));
        let (_, best) = costs.min()?;
        Some(self.stock.puzzles.remove(best))
    }

    /// Keeps a puzzle that is now on the board, so that leaving is no way around it.
    pub(super) fn keep_shown(&mut self, puzzle: &RatedPuzzle) {
        self.stock.shown.push(puzzle.clone());
        self.save();
    }

    /// The puzzles that have been shown and not yet tried, oldest first.
    pub(super) fn shown(&mut self, is_used: impl Fn(&RatedPuzzle) -> bool) -> &[RatedPuzzle] {
        self.stock.shown.retain(|puzzle| !is_used(puzzle));
        &self.stock.shown
    }

    fn save(&mut self) {
        // On a full or read-only disk, the puzzles are made again next time.
        drop(self.stock.save());
    }
}

impl Drop for StockKeeper {
    fn drop(&mut self) {
        self.take_answers();
        self.save();
    }
}

/// Whether an earlier release has made the puzzle, with no tight limit on its solutions.
/// The player's own missed chains are worth serving anyway.
fn may_be_loose(puzzle: &RatedPuzzle) -> bool {
    puzzle.source == Source::CpuGame && puzzle.solutions.is_none()
}

/// The kinds of the puzzles that need no others made in their place.
fn stocked_kinds(puzzles: &[RatedPuzzle]) -> impl Iterator<Item = PuzzleKind> {
    puzzles.iter().filter(|puzzle| !may_be_loose(puzzle)).filter_map(PuzzleKind::of)
}

/// How badly a puzzle suits the first wanted kind of its theme, in points of rating. `None` if it must not be served.
fn cost(puzzle: &RatedPuzzle, wanted: &[PuzzleKind], may_improve: bool) -> Option<u32> {
    let place = wanted.iter().position(|kind| kind.theme.name() == puzzle.theme)?;
    let kind = wanted[place];
    let in_reach = kind.within_reach().rating;
    let max_distance = if puzzle.rating > in_reach { NEAR } else { MAX_TOO_EASY };
    if may_improve && (puzzle.rating.abs_diff(in_reach) > max_distance || may_be_loose(puzzle)) {
        return None;
    }
    let source_penalty = match puzzle.source {
        Source::OwnGame => 0,
        _ if may_be_loose(puzzle) => NOT_OWN_GAME_PENALTY + LOOSE_PENALTY,
        _ => NOT_OWN_GAME_PENALTY,
    };
    let penalties = place as u32 * LATER_KIND_PENALTY + source_penalty;
    Some(puzzle.rating.abs_diff(kind.rating).saturating_add(penalties))
}
