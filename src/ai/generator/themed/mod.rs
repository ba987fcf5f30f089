//! Makes the rated puzzles: each of one theme and about one difficulty, and proved by the solver.
//!
//! Where it can, it takes a board from a game, since that looks like what a player meets. Clears seldom come up in
//! games, so they are generated, as are the puzzles under mods.
//!
//! Its functions take long and may run mods, so they are to be called from inside a job.

mod cpu_games;
mod moment;
mod own_games;
mod theme;

use std::sync::Arc;

pub use own_games::missed_chain;
pub use theme::Theme;

use super::attempts::first_puzzle;
use super::dice::Dice;
use super::{Brief, Request};
use crate::ai::solver::{Difficulty, Tally};
use crate::formats::Source;
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::mods::lua::Script;
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::rules::{Count, Filter, Goal, GoalKind, RuleSet};

/// The bundled mods of [`Theme::Mods`].
pub const THEME_MODS: [&str; 3] = ["ice", "bombs", "viruses"];

/// How many attempts one try gives the generator, where that builds backward.
const BACKWARD_ATTEMPTS: usize = 400;

/// How many it gives where the generator has to climb, which takes far longer.
const CLIMB_ATTEMPTS: usize = 10;

/// A puzzle for rated play.
pub struct ThemedPuzzle {
    pub theme: Theme,
    pub source: Source,
    /// The level, with a solution recorded.
    pub level: Level,
    pub difficulty: Difficulty,
    pub solutions: u64,
}

/// Makes one try at a puzzle. What comes of it may be easier or harder than was asked, or of another theme.
/// `mods` are those of [`THEME_MODS`].
pub fn make_themed(
    theme: Theme,
    difficulty: Difficulty,
    seed: &str,
    mods: &[Script],
    watchdog: &Arc<Watchdog>,
) -> Result<Option<ThemedPuzzle>, Failure> {
    let mut maker = Maker { theme, difficulty, seed, dice: Dice::new(seed, "theme"), watchdog };
    match theme {
        Theme::Fire | Theme::Extend | Theme::Dig | Theme::Colors => maker.blobs_from_a_game(),
        Theme::Spin => maker.spin_from_a_game(),
        Theme::AllClear => maker.all_clear(),
        Theme::PerfectClear => maker.perfect_clear(),
        Theme::Mods => maker.chain_under_a_mod(mods),
    }
}

fn config_of(level: Level, scripts: Vec<Script>) -> GameConfig {
    GameConfig { level: Arc::new(level), board: 0, seed: String::new(), scripts }
}

/// The state of one try at a puzzle.
struct Maker<'a> {
    theme: Theme,
    difficulty: Difficulty,
    seed: &'a str,
    dice: Dice,
    watchdog: &'a Arc<Watchdog>,
}

impl Maker<'_> {
    /// Picks one of the two numbers of pieces that come nearest to the difficulty.
    fn pick_piece_count(&mut self) -> usize {
        let exact = self.difficulty.0 / self.theme.difficulty_per_piece();
        let rounding = self.dice.up_to(99) as f64 / 100.0;
        ((exact + rounding) as usize).clamp(1, self.theme.max_pieces())
    }

    fn all_clear(&mut self) -> Result<Option<ThemedPuzzle>, Failure> {
        let request = self.request_to_clear(RuleSet::Tsu);
        let colors = (request.pieces + 1 + self.dice.up_to(1)).min(4);
        self.generate(Request { colors, garbage: Some(0), ..request }, BACKWARD_ATTEMPTS)
    }

    fn perfect_clear(&mut self) -> Result<Option<ThemedPuzzle>, Failure> {
        let request = self.request_to_clear(RuleSet::Tetromino);
        self.generate(request, CLIMB_ATTEMPTS)
    }

    fn request_to_clear(&mut self, rules: RuleSet) -> Request {
        let goals = vec![Goal::new(GoalKind::Clear, Count::default(), Filter::All)];
        let config = config_of(Level { rules, goals, ..Level::blank("rated") }, Vec::new());
        Request { pieces: self.pick_piece_count(), ..Request::new(config) }
    }

    fn chain_under_a_mod(&mut self, mods: &[Script]) -> Result<Option<ThemedPuzzle>, Failure> {
        let Some(script) = self.dice.pick(&Vec::from_iter(mods)) else { return Ok(None) };
        let pieces = self.pick_piece_count();
        let links = pieces + 1 + self.dice.up_to(1);
        let goals =
            vec![Goal::new(GoalKind::Chain, Count { number: links as i64, exact: false }, Filter::All)];
        let level = Level { goals, mods: vec![script.name.clone()], ..Level::blank("rated") };
        self.generate(
            Request { pieces, ..Request::new(config_of(level, vec![script.clone()])) },
            CLIMB_ATTEMPTS,
        )
    }

    fn generate(&self, request: Request, max_attempts: usize) -> Result<Option<ThemedPuzzle>, Failure> {
        let brief = Brief::load(Request { seed: self.seed.to_owned(), ..request }, self.watchdog)?;
        if brief.check().is_err() {
            return Ok(None);
        }
        let Some(board) = first_puzzle(&brief, max_attempts, 1, self.watchdog)? else { return Ok(None) };
        let line = parse_moves(&board.solution, brief.settings.width).unwrap_or_default();
        let mut level = brief.level_of(board);
        let config = config_of(level.clone(), brief.request.config.scripts);
        let (_, won) = Engine::start(&config, &line, self.watchdog)?;
        // The player may never have met the mod.
        if let Some(info) = won.mods.first() {
            level.hint = info.manifest.description.clone();
        }
        let difficulty = Difficulty::of(&won, &Tally { count: 1, complete: true, lines: vec![line] });
        Ok(Some(ThemedPuzzle {
            theme: self.theme,
            source: Source::Generator,
            level,
            difficulty,
            solutions: 1,
        }))
    }
}
