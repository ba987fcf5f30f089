//! The background task that makes rated puzzles.

use std::path::Path;

use super::ratings::{difficulty_at, rating_of};
use crate::ai::generator::{THEME_MODS, Theme, ThemedPuzzle, make_themed, missed_chain};
use crate::formats::level;
use crate::host::{Context, Task};
use crate::mods::game::{GameConfig, new_seed};
use crate::mods::lua::Script;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::store::{Input, Place, RatedPuzzle, Store, files};
use crate::text::words::Named;

/// Two puzzles of one theme are alike if their ratings are within this many points.
pub(super) const NEAR: u32 = 100;

/// How many puzzles are kept ready of each wanted kind.
const SPARE_PUZZLES: usize = 2;

/// After this many tries a kind is given up, since some ratings are rare in some themes.
const MAX_TRIES: usize = 12;

/// How many of the player's newest replays are searched for missed chains.
const REPLAYS_SEARCHED: usize = 20;

/// A theme and a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PuzzleKind {
    pub theme: Theme,
    pub rating: i32,
}

impl PuzzleKind {
    /// The kind of this puzzle, or `None` if its theme is not known.
    pub fn of(puzzle: &RatedPuzzle) -> Option<Self> {
        let theme = Theme::all().find(|theme| theme.name() == puzzle.theme)?;
        Some(Self { theme, rating: puzzle.rating })
    }

    /// The same kind, with the nearest rating that its theme's puzzles can have.
    pub fn within_reach(self) -> Self {
        let [easiest, hardest] = self.theme.range().map(rating_of);
        Self { rating: self.rating.clamp(easiest, hardest), ..self }
    }

    pub fn is_near(self, other: Self) -> bool {
        self.theme == other.theme && self.rating.abs_diff(other.rating) <= NEAR
    }
}

/// Makes puzzles until there are enough of each wanted kind, and then searches the player's replays.
#[derive(Serialize, Deserialize)]
pub(super) struct MakePuzzles {
    pub store: Store,
    /// The kinds to make. The most urgent comes first.
    pub wanted: Vec<PuzzleKind>,
    /// The kind of each puzzle that is in stock.
    pub stocked: Vec<PuzzleKind>,
    /// The names of the replays that have been searched before.
    pub searched: Vec<String>,
}

/// What [`MakePuzzles`] reports.
#[derive(Serialize, Deserialize)]
pub(super) enum Made {
    /// One try at making this kind is over. It may have given a puzzle.
    Tried(PuzzleKind, Option<RatedPuzzle>),
    /// The names of the replays that are worth searching. Others can be forgotten.
    RecentReplays(Vec<String>),
    /// The replay of this name has been searched. It may have given a puzzle.
    Searched(String, Option<RatedPuzzle>),
}

impl Task for MakePuzzles {
    type Answer = Made;
    type State = ();
    const USES_FILES: bool = true;

    fn run(mut self, (): &mut (), context: &Context<Made>) {
        self.make_wanted(&theme_mods(&self.store), context);
        self.search_replays(context);
    }
}

impl MakePuzzles {
    fn make_wanted(&mut self, mods: &[Script], context: &Context<Made>) {
        let mut tries = vec![0; self.wanted.len()];
        while !context.is_canceled()
            && let Some(index) = self.scarcest_kind(&tries)
        {
            tries[index] += 1;
            let kind = self.wanted[index];
            let made =
                make_themed(kind.theme, difficulty_at(kind.rating), &new_seed(), mods, context.watchdog());
            let puzzle = made.ok().flatten().map(stored_form);
            self.stocked.extend(puzzle.as_ref().and_then(PuzzleKind::of));
            context.send(Made::Tried(kind, puzzle));
        }
    }

    /// The index of the wanted kind with the fewest puzzles and then the fewest tries, among those that need more.
    fn scarcest_kind(&self, tries: &[usize]) -> Option<usize> {
        let in_stock =
            |index: usize| self.stocked.iter().filter(|other| other.is_near(self.wanted[index])).count();
        (0..self.wanted.len())
            .filter(|&index| in_stock(index) < SPARE_PUZZLES && tries[index] < MAX_TRIES)
            .min_by_key(|&index| (in_stock(index), tries[index]))
    }

    fn search_replays(&self, context: &Context<Made>) {
        if context.is_canceled() {
            return;
        }
        let mut replays = self.store.list_replays();
        replays.truncate(REPLAYS_SEARCHED);
        context.send(Made::RecentReplays(replays.iter().map(|path| files::stem(path)).collect()));
        for path in replays.iter().rev().take_while(|_| !context.is_canceled()) {
            let name = files::stem(path);
            if !self.searched.contains(&name) {
                context.send(Made::Searched(name, find_missed_chain(path, context).map(stored_form)));
            }
        }
    }
}

fn theme_mods(store: &Store) -> Vec<Script> {
    let level = Level { mods: THEME_MODS.map(String::from).into(), ..Level::blank("rated") };
    store.scripts_of(&level, &Place::Bundled(String::new())).unwrap_or_default()
}

fn stored_form(puzzle: ThemedPuzzle) -> RatedPuzzle {
    RatedPuzzle {
        theme: puzzle.theme.name().into(),
        rating: rating_of(puzzle.difficulty),
        source: puzzle.source,
        solutions: Some(puzzle.solutions),
        level: level::write(&puzzle.level, &Overrides::new()),
    }
}

/// A puzzle made of a chain that the player missed in this replay.
fn find_missed_chain(path: &Path, context: &Context<Made>) -> Option<ThemedPuzzle> {
    let replay = Input::read(path).ok()?.replay().ok()?;
    let level = &replay.file.level;
    let players_side = *level.players().first()?;
    let board = *level.sides().get(players_side)?;
    replay.rounds.iter().find_map(|round| {
        let config =
            GameConfig { level: level.clone(), board, seed: round.seed.clone(), scripts: Vec::new() };
        let moves = &round.sides.get(players_side)?.moves;
        missed_chain(&config, moves, context.watchdog()).ok().flatten()
    })
}
