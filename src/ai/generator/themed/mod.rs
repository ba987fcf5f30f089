//! Puzzles of one theme and about one difficulty, each proved by the solver.
//!
//! Where it can, it takes a board from a game, since that looks like what a player meets. Clears
//! seldom come up in games, so they are generated, as are the puzzles under mods.

mod cpu_games;
mod moment;
mod own_games;
mod theme;

use std::sync::Arc;
use std::time::Duration;

pub use own_games::missed_chain;
pub use theme::Theme;

use super::{Generator, Request};
use crate::ai::solver::{Difficulty, Tally};
use crate::formats::Source;
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::mods::lua::Script;
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::rules::{Count, Filter, Goal, GoalKind, Rng, RuleSet};

/// The bundled mods of [`Theme::Mods`].
pub const THEME_MODS: [&str; 3] = ["ice", "bombs", "viruses"];

/// How many of the generator's attempts one of these is worth: where it builds backwards, and where it has to mutate and test.
const BUILDS: usize = 400;
const CLIMBS: usize = 10;

pub struct ThemedPuzzle {
    pub theme: Theme,
    pub source: Source,
    /// With a solution recorded.
    pub level: Level,
    pub difficulty: Difficulty,
}

/// One try at a puzzle. What comes of it may be easier or harder than was asked, or of another theme.
pub fn make_themed(
    theme: Theme,
    difficulty: Difficulty,
    seed: &str,
    mods: &[Script],
    watchdog: &Arc<Watchdog>,
) -> Result<Option<ThemedPuzzle>, Failure> {
    let mut attempt = Attempt { difficulty, seed, dice: Rng::stream(seed, "theme"), watchdog };
    match theme {
        Theme::Fire | Theme::Extend | Theme::Dig | Theme::Colors => attempt.blobs_from_a_game(theme),
        Theme::Spin => attempt.spin_from_a_game(),
        Theme::AllClear => attempt.clear(theme, RuleSet::Tsu),
        Theme::PerfectClear => attempt.clear(theme, RuleSet::Tetromino),
        Theme::Mods => attempt.chain_under(mods),
    }
}

fn config_of(level: Level, scripts: Vec<Script>) -> GameConfig {
    GameConfig { level: Arc::new(level), board: 0, seed: String::new(), scripts }
}

struct Attempt<'a> {
    difficulty: Difficulty,
    seed: &'a str,
    dice: Rng,
    watchdog: &'a Arc<Watchdog>,
}

impl Attempt<'_> {
    /// One of the two numbers that are nearest to giving the difficulty.
    fn pieces(&mut self, theme: Theme) -> usize {
        let share = self.dice.up_to(99) as f64 / 100.0;
        ((self.difficulty.0 / theme.difficulty_a_piece() + share) as usize).clamp(1, theme.most_pieces())
    }

    fn clear(&mut self, theme: Theme, rules: RuleSet) -> Result<Option<ThemedPuzzle>, Failure> {
        let goals = vec![Goal::new(GoalKind::Clear, Count::default(), Filter::All)];
        let usual = Request::new(config_of(Level { rules, goals, ..Level::blank("rated") }, Vec::new()))?;
        let request = Request { pieces: self.pieces(theme), ..usual };
        if request.has_blobs() {
            let colors = (request.pieces + 1 + self.dice.up_to(1) as usize).min(4);
            self.generated(theme, Request { colors, garbage: Some(0), ..request }, BUILDS)
        } else {
            self.generated(theme, request, CLIMBS)
        }
    }

    fn chain_under(&mut self, mods: &[Script]) -> Result<Option<ThemedPuzzle>, Failure> {
        let Some(script) = mods.get(self.dice.up_to(mods.len().saturating_sub(1) as u64) as usize) else {
            return Ok(None);
        };
        let pieces = self.pieces(Theme::Mods);
        let number = (pieces + 1) as i64 + self.dice.up_to(1) as i64;
        let goals = vec![Goal::new(GoalKind::Chain, Count { number, exact: false }, Filter::All)];
        let level = Level { goals, mods: vec![script.name.clone()], ..Level::blank("rated") };
        let request = Request { pieces, ..Request::new(config_of(level, vec![script.clone()]))? };
        self.generated(Theme::Mods, request, CLIMBS)
    }

    fn generated(
        &self,
        theme: Theme,
        request: Request,
        tries: usize,
    ) -> Result<Option<ThemedPuzzle>, Failure> {
        let request = Request { seed: self.seed.to_owned(), ..request };
        let Ok(mut generator) = Generator::start(request.clone(), 1) else { return Ok(None) };
        let board = loop {
            match generator.poll()? {
                Some(board) => break board,
                None if generator.attempts() >= tries || self.watchdog.is_canceled() => return Ok(None),
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        drop(generator);
        let line = parse_moves(&board.solution, request.settings.width).unwrap_or_default();
        let mut level = request.level_of(board);
        let (_, won) =
            Engine::start(&config_of(level.clone(), request.config.scripts), &line, self.watchdog)?;
        // The player may never have met the mod.
        level.hint = won.mods.first().map(|info| info.manifest.description.clone()).unwrap_or_default();
        let difficulty = Difficulty::of(&won, &Tally { count: 1, complete: true, lines: vec![line] });
        Ok(Some(ThemedPuzzle { theme, source: Source::Generator, level, difficulty }))
    }
}
