//! What a mod does to the game: the CPU plays the same seeds with it and without it.

mod game;
#[cfg(test)]
mod tests;

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::game::{Chain, ChainKind, Income, PIECES, PlayedGame};
use super::trials::{TrialResult, TrialSet, Trials};
use crate::host::Watchdog;
use crate::mods::game::GameConfig;
use crate::mods::lua::Script;
use crate::rules::level::{Board, Level};
use crate::rules::{Mode, RuleSet};
use crate::text::words::normalize_name;

/// How many seeds are played. Each is played twice.
pub const SEEDS: usize = 20;

/// Endless games from an empty board, which differ only in one mod.
#[derive(Clone, Serialize, Deserialize)]
pub struct Experiment {
    level: Level,
    scripts: Vec<Script>,
    mod_name: String,
}

/// The two games of one seed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GamePair {
    pub without: PlayedGame,
    pub with: PlayedGame,
}

impl Experiment {
    /// Tries `mod_name`, which is one of `scripts`, under the rules, settings and options of one board of `level`.
    pub fn new(level: &Level, board: usize, scripts: &[Script], mod_name: &str) -> Self {
        let settings = level.boards.get(board).map(|board| board.settings.clone()).unwrap_or_default();
        let level = Level {
            rules: level.rules_of(board),
            mode: Some(Mode::Endless),
            options: level.options.clone(),
            settings: level.settings.clone(),
            boards: vec![Board { settings, ..Board::default() }],
            ..Level::blank(level.name())
        };
        let untraced = |script: &Script| Script { is_traced: false, ..script.clone() };
        let scripts = scripts.iter().filter(|script| script.is_of_the_game()).map(untraced).collect();
        Self { level, scripts, mod_name: mod_name.to_owned() }
    }

    pub fn rules(&self) -> RuleSet {
        self.level.rules
    }

    /// The same under any rule set. The level's settings may not suit another, so that gets its usual ones.
    pub fn under(&self, rules: RuleSet) -> Self {
        let mut other = self.clone();
        if rules != self.rules() {
            other.level.rules = rules;
            other.level.settings.clear();
            other.level.boards = vec![Board::default()];
        }
        other
    }

    /// Starts to play. The pairs come in the order of their seeds, which are always the same.
    pub fn start(self, threads: usize) -> Trials<GamePair> {
        Trials::start(self, threads)
    }

    fn is_tried(&self, script: &Script) -> bool {
        normalize_name(&script.name) == normalize_name(&self.mod_name)
    }

    fn config(&self, number: usize, has_mod: bool) -> GameConfig {
        let scripts: Vec<Script> =
            self.scripts.iter().filter(|script| has_mod || !self.is_tried(script)).cloned().collect();
        let mods = scripts.iter().map(|script| script.name.clone()).collect();
        let level = Arc::new(Level { mods, ..self.level.clone() });
        GameConfig { level, board: 0, seed: format!("compare-{}", number + 1), scripts }
    }
}

impl TrialSet for Experiment {
    type Find = GamePair;

    fn count(&self) -> usize {
        SEEDS
    }

    fn run(&self, number: usize, watchdog: &Arc<Watchdog>) -> TrialResult<GamePair> {
        let tried = self.scripts.iter().position(|script| self.is_tried(script));
        let with = PlayedGame::by_cpu(&self.config(number, true), tried, watchdog)?;
        let without = PlayedGame::by_cpu(&self.config(number, false), None, watchdog)?;
        Ok(Some(GamePair { without, with }))
    }
}

/// How often the CPU fired one kind of chain, and what that paid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: usize,
    pub points: i64,
}

impl Tally {
    fn add(&mut self, points: i64) {
        self.count += 1;
        self.points = self.points.saturating_add(points);
    }

    pub fn mean(self) -> Option<i64> {
        self.points.checked_div(self.count as i64)
    }
}

/// The pairs that have been played so far. Where it gives two figures, the first is without the mod.
#[derive(Default)]
pub struct Impact {
    pub pairs: Vec<GamePair>,
}

impl Impact {
    fn sides(&self) -> [Vec<&PlayedGame>; 2] {
        let (without, with) = self.pairs.iter().map(|pair| (&pair.without, &pair.with)).unzip();
        [without, with]
    }

    pub fn median_scores(&self) -> [i64; 2] {
        self.sides().map(|mut games| {
            games.sort_by_key(|game| game.score);
            let score_at = |index: usize| games.get(index).map_or(0, |game| game.score);
            score_at(games.len().saturating_sub(1) / 2).midpoint(score_at(games.len() / 2))
        })
    }

    /// In how many pairs the mod gave the lower score, and in how many the higher.
    pub fn lower_and_higher(&self) -> [usize; 2] {
        let is_ordered = |pair: &GamePair, order| pair.with.score.cmp(&pair.without.score) == order;
        [Ordering::Less, Ordering::Greater]
            .map(|order| self.pairs.iter().filter(|it| is_ordered(it, order)).count())
    }

    pub fn games_lost(&self) -> [usize; 2] {
        self.sides().map(|games| games.into_iter().filter(|game| game.is_lost).count())
    }

    /// What each source has paid in all the games with the mod, most first.
    pub fn income(&self) -> Vec<(Income, Tally)> {
        let mut sums: Vec<(Income, Tally)> = Vec::new();
        for (source, points) in self.pairs.iter().flat_map(|pair| &pair.with.income) {
            match sums.iter_mut().find(|(known, _)| known == source) {
                Some((_, tally)) => tally.add(*points),
                None => sums.push((*source, Tally { count: 1, points: *points })),
            }
        }
        sums.sort_by_key(|(_, tally)| Reverse(tally.points));
        sums
    }

    /// Each kind of chain that was fired. The first is the one that pays best with the mod.
    pub fn chain_kinds(&self) -> Vec<(ChainKind, [Tally; 2])> {
        let mut tallies: BTreeMap<ChainKind, [Tally; 2]> = BTreeMap::new();
        for (side, games) in self.sides().into_iter().enumerate() {
            for &(kind, points) in games.into_iter().flat_map(|game| &game.chains) {
                tallies.entry(kind).or_default()[side].add(points);
            }
        }
        let mut kinds = Vec::from_iter(tallies);
        kinds.sort_by_key(|(_, [_, with])| Reverse(with.mean()));
        kinds
    }

    /// The best chain of each game with the mod, best first.
    pub fn best_chains(&self) -> Vec<&Chain> {
        let mut chains: Vec<&Chain> = self.pairs.iter().filter_map(|pair| pair.with.best.as_ref()).collect();
        chains.sort_by_key(|chain| Reverse(chain.points));
        chains
    }
}
