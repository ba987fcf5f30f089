//! Says whether a level can be searched, and chooses the quickest model that is exact for it.

use std::sync::Arc;

use super::Search;
use super::bits::Bits;
use super::cache::for_this_host;
use super::modded::{self, Rehearsal};
use super::plain::Plain;
use super::stack::Stack;
use super::twins::TwinsMerged;
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig, Position, Stepper};
use crate::rules::level::Level;
use crate::rules::{Hook, Measure, Mode, Move, RuleSet, State, Status};
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::Named;

/// The memory in which all threads of a search remember what the mods have done.
const MOD_MEMORY_BYTES: usize = for_this_host(160 << 20);

const NO_GOAL: &str = text!("it has no goal");

/// Fails unless the level is a puzzle. One with no goal passes if it has mods, since they may have a way to
/// win.
pub fn check_searchable(GameConfig { level, scripts, .. }: &GameConfig) -> Result<(), Problem> {
    let is_puzzle = level.mode() == Mode::Puzzle;
    if level.goals.is_empty() && (!is_puzzle || scripts.is_empty()) {
        return Err(nothing_to_solve(level, tr(NO_GOAL)));
    }
    if !is_puzzle {
        let cause = t!("its queue goes on at random; only a level with `mode = \"puzzle\"` has an end");
        return Err(nothing_to_solve(level, cause));
    }
    Ok(())
}

fn nothing_to_solve(level: &Level, cause: &str) -> Problem {
    Problem::in_file(&level.origin.file, t!("there is nothing to solve: %{cause}", cause))
}

/// How much a search has to do with a game's mods.
#[derive(Clone, Copy, PartialEq)]
enum ModRole {
    /// No hook is called after the opening.
    Silent,
    /// Their hooks change only a score that decides nothing. But a hook may fail, and a line in which one
    /// does is no solution.
    Listening,
    /// They can change which lines win.
    Deciding,
}

impl ModRole {
    fn in_game(state: &State, listens_to: impl Fn(Hook) -> bool) -> Self {
        let is_called_in_turns = |hook: &Hook| !matches!(hook, Hook::Start | Hook::BeforeGame | Hook::Worth);
        let hooks: Vec<Hook> =
            Hook::all().filter(is_called_in_turns).filter(|&hook| listens_to(hook)).collect();
        // `onEnd` pays after the goals have been tested.
        let pays_in_time = hooks.iter().any(|&hook| hook != Hook::End);
        let is_deciding = hooks.iter().any(|hook| hook.is_rule())
            || pays_in_time && state.setup.measures(Measure::Score)
            || state.setup.measures(Measure::ByMod)
            || state.content().lands_whole
            || state.content().deals_no_pieces
            || state.has_other_moves();
        if is_deciding {
            Self::Deciding
        } else if hooks.is_empty() {
            Self::Silent
        } else {
            Self::Listening
        }
    }
}

impl Search<'_> {
    /// Does the share of one of `threads` threads in a search of a game, from where the moves in `played`
    /// lead.
    ///
    /// `on_slowness` is told once if a mod makes the search slow.
    pub fn work_on_game(
        &self,
        config: &GameConfig,
        played: &[Move],
        threads: usize,
        watchdog: &Arc<Watchdog>,
        on_slowness: &dyn Fn(&Problem),
    ) -> Result<(), Failure> {
        let (engine, record) = Engine::start(config, played, watchdog)?;
        let state = &record.state;
        let role = ModRole::in_game(state, |hook| engine.listens_to(hook));
        if role != ModRole::Deciding && config.level.goals.is_empty() && state.status != Status::Won {
            return Err(Failure::Level(nothing_to_solve(&config.level, tr(NO_GOAL))));
        }
        if role == ModRole::Silent && state.is_standard() {
            return self.work_without_mods(state, None);
        }
        let (mut stepper, root) = Stepper::around(engine, config, played, watchdog)?;
        stepper.memory_bytes = MOD_MEMORY_BYTES / threads;
        self.work_with_stepper(&mut stepper, &root, on_slowness)
    }

    /// Does one thread's share of a search from any position of a stepper.
    pub fn work_with_stepper(
        &self,
        stepper: &mut Stepper,
        root: &Position,
        on_slowness: &dyn Fn(&Problem),
    ) -> Result<(), Failure> {
        let state = &root.state;
        match ModRole::in_game(state, |hook| stepper.listens_to(hook)) {
            _ if state.status != Status::Playing => self.work_without_mods(state, None),
            ModRole::Silent if state.is_standard() => self.work_without_mods(state, None),
            ModRole::Listening if state.is_standard() => {
                self.work_without_mods(state, Some(Rehearsal::new(stepper, root, on_slowness)))
            }
            _ => modded::work(self, stepper, root, on_slowness),
        }
    }

    /// Does one thread's share of a search by the rule set alone.
    pub fn work_without_mods(&self, root: &State, rehearsal: Option<Rehearsal<'_>>) -> Result<(), Failure> {
        if root.status == Status::Won {
            self.count_win_at_root();
            return Ok(());
        }
        if root.settings().rules == RuleSet::Tetromino {
            if let Some(stack) = Stack::new(root) {
                return self.work(TwinsMerged(stack), rehearsal);
            }
        } else if let Some(bits) = Bits::new(root, fearless_simd::Level::new()) {
            return self.work(bits.within(self.budget.clone()), rehearsal);
        }
        self.work(TwinsMerged(Plain::new(root)), rehearsal)
    }
}
