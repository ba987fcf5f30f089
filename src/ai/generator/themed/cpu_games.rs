//! Puzzles from games that the CPU plays for the purpose.

use std::sync::Arc;

use super::moment::Moment;
use super::{Attempt, Theme, ThemedPuzzle};
use crate::ai::cpu::{Cpu, Observation, Style};
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::level::Level;
use crate::rules::{GoalKind, Move, NoMods, RuleSet, State, Status, Step, Turn};

/// Of one game of blobs, how many moments are tried.
const MOMENTS: usize = 8;

/// The pieces within which the CPU nearly always makes a few spins.
const SPIN_GAME: usize = 50;

/// One move, with the position before it and the piece that it played.
struct Played {
    before: State,
    step: Step,
    turn: Turn,
}

impl Attempt<'_> {
    fn cpu_game(&self, rules: RuleSet, moves: usize) -> Result<Vec<Played>, Failure> {
        let level = Arc::new(Level { rules, ..Level::blank("rated") });
        let config = GameConfig { level, board: 0, seed: self.seed.to_owned(), scripts: Vec::new() };
        let mut state = Engine::start(&config, &[], self.watchdog)?.1.state;
        let mut cpu = Cpu::new(Style::puzzle_maker());
        let play = || {
            let played = *cpu.think(&Observation::of(&state, self.seed), None).first()?;
            let (step, _) = state.hand().play(&state, played.finesse().hold)?;
            let (after, turn) = state.apply(played, &mut NoMods).ok()?;
            Some(Played { before: std::mem::replace(&mut state, after), step, turn })
        };
        Ok(std::iter::from_fn(play).take(moves).take_while(|_| !self.watchdog.is_canceled()).collect())
    }

    /// Under the themes of blobs. A harder one comes later in its game, where the chain is longer.
    pub(super) fn blobs_from_a_game(&mut self, theme: Theme) -> Result<Option<ThemedPuzzle>, Failure> {
        let pieces = self.pieces(theme);
        let first = 3 + self.difficulty.0.clamp(0.0, 16.0) as usize / 2 + self.dice.up_to(4) as usize;
        let game = self.cpu_game(RuleSet::Tsu, first + MOMENTS + pieces)?;
        let least = if self.difficulty.0 < 6.0 { 2 } else { 3 };
        let mut other = None;
        for ahead in game.windows(pieces).skip(first) {
            let Some(state) = self.board_for(theme, &ahead[0].before) else { continue };
            let moment = Moment::new(&state, steps(ahead), self.watchdog);
            let posed = match theme {
                Theme::Colors => moment.pose(theme, GoalKind::ColorsAtOnce, 2 + i64::from(pieces > 2))?,
                _ => moment.pose_chain(least)?,
            };
            match posed {
                Some(puzzle) if puzzle.theme == theme => return Ok(Some(puzzle)),
                posed => other = other.or(posed),
            }
        }
        Ok(other)
    }

    /// For digging, the board after an attack.
    fn board_for(&mut self, theme: Theme, state: &State) -> Option<State> {
        if theme != Theme::Dig {
            return Some(state.clone());
        }
        let garbage = Move::Incoming(6 + self.dice.up_to(6) as u32);
        Some(state.apply(garbage, &mut NoMods).ok()?.0).filter(|after| after.status == Status::Playing)
    }

    /// The pieces that led up to one of the CPU's own spins.
    pub(super) fn spin_from_a_game(&mut self) -> Result<Option<ThemedPuzzle>, Failure> {
        let (pieces, game) = (self.pieces(Theme::Spin), self.cpu_game(RuleSet::Tetromino, SPIN_GAME)?);
        let is_spin =
            |played: &Played| played.turn.links().any(|link| link.feat.is_some_and(|it| it.spin.is_some()));
        for ahead in game.windows(pieces).filter(|ahead| ahead.last().is_some_and(is_spin)) {
            let moment = Moment::new(&ahead[0].before, steps(ahead), self.watchdog);
            if let Some(puzzle) = moment.pose(Theme::Spin, GoalKind::TSpin, 1)? {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }
}

fn steps(moves: &[Played]) -> Vec<Step> {
    moves.iter().map(|played| played.step.clone()).collect()
}
