//! Rated puzzles, made ahead on one thread and kept on the disk, so that the next is there at once.

use std::cell::Cell;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::standing::{difficulty_at, rating_of};
use crate::ai::generator::{THEME_MODS, Theme, ThemedPuzzle, make_themed, missed_chain};
use crate::formats::{Source, level};
use crate::host::Watchdog;
use crate::mods::game::{GameConfig, new_seed};
use crate::mods::lua::Supervised;
use crate::rules::level::Level;
use crate::rules::{Mode, Overrides};
use crate::store::{Input, Place, RatedPuzzle, Stock, Store, files};
use crate::text::words::Named;

/// For each wish it keeps so many puzzles, within so many points of its rating.
const SPARE: usize = 2;
const NEAR: u32 = 100;

/// It serves none that is further off until it has made so many tries at a better one.
const TOLERABLE: u32 = 200;
const TRIES_TO_WAIT_FOR: usize = 8;

/// After so many tries it gives up on a wish, since some ratings are rare in some themes.
const TRIES: usize = 12;

/// Of one theme, within [`NEAR`] of each other; and in all.
const MOST_ALIKE: usize = 6;
const MOST_STOCKED: usize = 400;

/// In points of rating: how much further off a puzzle may be for suiting the wish before, and for being from the player's own game.
const ORDER_COUNTS: u32 = 30;
const OWN_COUNTS: u32 = 150;

const NEWEST_REPLAYS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wish {
    pub theme: Theme,
    pub rating: i32,
}

impl Wish {
    /// The nearest that its theme can meet.
    fn within_reach(self) -> Self {
        let [easiest, hardest] = self.theme.range().map(rating_of);
        Self { rating: self.rating.clamp(easiest, hardest), ..self }
    }

    /// `None` for a puzzle of another theme.
    fn distance(self, puzzle: &RatedPuzzle) -> Option<u32> {
        (puzzle.theme == self.theme.name()).then(|| puzzle.rating.abs_diff(self.rating))
    }
}

#[derive(Default)]
struct Shared {
    stock: Stock,
    /// Each with the tries that it has had.
    wishes: Vec<(Wish, usize)>,
    is_working: bool,
}

impl Shared {
    fn count_near(&self, wish: Wish) -> usize {
        self.stock
            .puzzles
            .iter()
            .filter(|puzzle| wish.distance(puzzle).is_some_and(|off| off <= NEAR))
            .count()
    }

    /// The wish that is worst served, with a try counted against it.
    fn next_wish(&mut self) -> Option<Wish> {
        let needs = self.wishes.iter().map(|&(wish, tries)| (self.count_near(wish), tries)).enumerate();
        let open = needs.filter(|&(_, (stocked, tries))| stocked < SPARE && tries < TRIES);
        let (index, _) = open.min_by_key(|&(_, need)| need)?;
        self.wishes[index].1 += 1;
        Some(self.wishes[index].0)
    }

    fn add(&mut self, ThemedPuzzle { theme, source, level, difficulty }: ThemedPuzzle) {
        let (rating, level) = (rating_of(difficulty), level::write(&level, &Overrides::new()));
        let has_room = source == Source::OwnGame || self.count_near(Wish { theme, rating }) < MOST_ALIKE;
        let puzzles = &mut self.stock.puzzles;
        if has_room && puzzles.iter().all(|puzzle| puzzle.level != level) {
            puzzles.push(RatedPuzzle { theme: theme.name().into(), rating, source, level });
            puzzles.drain(..puzzles.len().saturating_sub(MOST_STOCKED));
        }
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Its thread ends when there is nothing to make, or when this is dropped.
pub struct Supply {
    store: Store,
    shared: Arc<Mutex<Shared>>,
    worker: Cell<Option<Supervised<()>>>,
}

impl Supply {
    /// A stock that cannot be read is no loss to speak of: it is made again.
    pub fn open(store: &Store) -> Self {
        let shared = Shared { stock: store.read_stock().unwrap_or_default(), ..Shared::default() };
        Self { store: store.clone(), shared: Arc::new(Mutex::new(shared)), worker: None.into() }
    }

    /// Works toward these wishes from now on, the first first.
    pub fn prepare(&self, wishes: impl IntoIterator<Item = Wish>) {
        let mut shared = lock(&self.shared);
        shared.wishes = wishes.into_iter().map(|wish| (wish.within_reach(), 0)).collect();
        if !std::mem::replace(&mut shared.is_working, true) {
            let (store, shared) = (self.store.clone(), self.shared.clone());
            self.worker.set(Some(Supervised::spawn(move |watchdog, _| work(&store, &shared, &watchdog))));
        }
    }

    pub fn is_working(&self) -> bool {
        lock(&self.shared).is_working
    }

    /// The puzzle that best suits any of the wishes, unless a better one is worth a wait. It never waits itself.
    pub fn take(&self, wishes: &[Wish], is_stale: impl Fn(&RatedPuzzle) -> bool) -> Option<RatedPuzzle> {
        let mut shared = lock(&self.shared);
        shared.stock.puzzles.retain(|puzzle| !is_stale(puzzle));
        let is_wished = |other: &Wish| wishes.iter().any(|wish| wish.within_reach() == *other);
        let tries: usize =
            shared.wishes.iter().filter(|(wish, _)| is_wished(wish)).map(|(_, tries)| tries).sum();
        let may_improve = shared.is_working && tries < TRIES_TO_WAIT_FOR;
        let cost = |puzzle: &RatedPuzzle| {
            let (order, wish) = (0..).zip(wishes).find(|(_, wish)| wish.distance(puzzle).is_some())?;
            let own = if puzzle.source == Source::OwnGame { 0 } else { OWN_COUNTS };
            let cost = wish.distance(puzzle)?.saturating_add(order * ORDER_COUNTS + own);
            (wish.within_reach().distance(puzzle)? <= TOLERABLE || !may_improve).then_some(cost)
        };
        let costs =
            shared.stock.puzzles.iter().enumerate().filter_map(|(at, puzzle)| Some((cost(puzzle)?, at)));
        let (_, best) = costs.min()?;
        Some(shared.stock.puzzles.remove(best))
    }
}

fn work(store: &Store, shared: &Mutex<Shared>, watchdog: &Arc<Watchdog>) {
    let wanted = Level { mods: THEME_MODS.map(String::from).into(), ..Level::blank("rated") };
    let mods = store.scripts_of(&wanted, &Place::Bundled(String::new())).unwrap_or_default();
    let mut replays = store.list_replays();
    replays.truncate(NEWEST_REPLAYS);
    lock(shared).stock.searched.retain(|name| replays.iter().any(|path| files::stem(path) == *name));
    while !watchdog.is_canceled() {
        let wish = lock(shared).next_wish();
        let made = if let Some(Wish { theme, rating }) = wish {
            make_themed(theme, difficulty_at(rating), &new_seed(), &mods, watchdog).ok().flatten()
        } else if let Some(path) = replays.pop() {
            search_replay(&path, shared, watchdog)
        } else if rest(store, shared) {
            return;
        } else {
            continue;
        };
        // A search that was cut short proves nothing.
        made.into_iter().filter(|_| !watchdog.is_canceled()).for_each(|made| lock(shared).add(made));
    }
}

/// Saves the stock, and says whether there is still nothing to make.
fn rest(store: &Store, shared: &Mutex<Shared>) -> bool {
    let (stock, wishes) = {
        let shared = lock(shared);
        (shared.stock.clone(), shared.wishes.clone())
    };
    // On a full or read-only disk, the puzzles are made again next time.
    drop(store.save_stock(stock));
    let mut shared = lock(shared);
    shared.is_working = shared.wishes != wishes;
    !shared.is_working
}

/// For a chain that a player has missed in it, unless that has been done before.
fn search_replay(path: &Path, shared: &Mutex<Shared>, watchdog: &Arc<Watchdog>) -> Option<ThemedPuzzle> {
    let name = files::stem(path);
    if lock(shared).stock.searched.contains(&name) {
        return None;
    }
    lock(shared).stock.searched.push(name);
    let replay = Input::read(path).ok()?.replay().ok()?;
    let level = &replay.file.level;
    let side =
        if level.mode() == Mode::Versus { level.contest.cpu.iter().position(|&cpu| cpu == 0)? } else { 0 };
    let board = *level.sides().get(side)?;
    replay.rounds.iter().find_map(|round| {
        let config =
            GameConfig { level: level.clone(), board, seed: round.seed.clone(), scripts: Vec::new() };
        missed_chain(&config, &round.sides.get(side)?.moves, watchdog).ok().flatten()
    })
}
