//! Takes puzzles from games that the CPU plays for the purpose.

use super::moment::Moment;
use super::{Maker, Theme, ThemedPuzzle, config_of};
use crate::ai::cpu::{Cpu, Observation, Style};
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::level::Level;
use crate::rules::{GoalKind, Move, NoMods, RuleSet, State, Status, Step, Turn};

/// How many moments of one game of blobs are tried.
const MOMENTS_PER_GAME: usize = 8;

/// Within this many pieces, the CPU nearly always makes a few spins.
const SPIN_GAME_LENGTH: usize = 50;

/// One move of a game, with the position before it and the piece that it played.
struct PlayedMove {
    before: State,
    step: Step,
    turn: Turn,
}

impl PlayedMove {
    /// Lets the CPU play one move. Returns it with the position after it, unless the game is over.
    fn by_cpu(cpu: &mut Cpu, before: State, seed: &str) -> Option<(Self, State)> {
        let played = *cpu.think(&Observation::of(&before, seed), None).first()?;
        let (step, _) = before.hand().play(&before, played.finesse().hold)?;
        let (after, turn) = before.apply(played, &mut NoMods).ok()?;
        Some((Self { before, step, turn }, after))
    }

    fn is_spin(&self) -> bool {
        self.turn.links().filter_map(|link| link.feat).any(|feat| feat.spin.is_some())
    }
}

fn steps_of(moves: &[PlayedMove]) -> Vec<Step> {
    moves.iter().map(|played| played.step.clone()).collect()
}

impl Maker<'_> {
    /// Lets the CPU play up to `length` moves from an empty board.
    fn cpu_game(&self, rules: RuleSet, length: usize) -> Result<Vec<PlayedMove>, Failure> {
        let level = Level { rules, ..Level::blank("rated") };
        let config = GameConfig { seed: self.seed.to_owned(), ..config_of(level, Vec::new()) };
        let (_, start) = Engine::start(&config, &[], self.watchdog)?;
        let mut state = start.state;
        let mut cpu = Cpu::new(Style::puzzle_maker());
        let mut game = Vec::new();
        while game.len() < length && !self.watchdog.is_canceled() {
            let Some((played, after)) = PlayedMove::by_cpu(&mut cpu, state, self.seed) else { break };
            game.push(played);
            state = after;
        }
        Ok(game)
    }

    /// Makes a puzzle of one of the themes for blobs. A harder one comes later in its game, where the chain is longer.
    pub(super) fn blobs_from_a_game(&mut self) -> Result<Option<ThemedPuzzle>, Failure> {
        let pieces = self.pick_piece_count();
        let first_turn = 3 + self.difficulty.0.clamp(0.0, 16.0) as usize / 2 + self.dice.up_to(4);
        let game = self.cpu_game(RuleSet::Tsu, first_turn + MOMENTS_PER_GAME + pieces)?;
        let min_links = if self.difficulty.0 < 6.0 { 2 } else { 3 };
        let min_colors = if pieces > 2 { 3 } else { 2 };
        let mut of_another_theme = None;
        for moves in game.windows(pieces).skip(first_turn) {
            let Some(state) = self.board_for_theme(&moves[0].before) else { continue };
            let moment = Moment::new(&state, steps_of(moves), self.watchdog);
            let puzzle = match self.theme {
                Theme::Colors => moment.puzzle(Theme::Colors, GoalKind::ColorsAtOnce, min_colors)?,
                _ => moment.chain_puzzle(min_links)?,
            };
            if puzzle.as_ref().is_some_and(|puzzle| puzzle.theme == self.theme) {
                return Ok(puzzle);
            }
            of_another_theme = of_another_theme.or(puzzle);
        }
        Ok(of_another_theme)
    }

    /// The board as it is, or for digging, the board after an attack. Returns `None` if the attack ends the game.
    fn board_for_theme(&mut self, state: &State) -> Option<State> {
        if self.theme != Theme::Dig {
            return Some(state.clone());
        }
        let attack = Move::Incoming(6 + self.dice.up_to(6) as u32);
        let (after, _) = state.apply(attack, &mut NoMods).ok()?;
        if after.status == Status::Playing { Some(after) } else { None }
    }

    /// Makes a puzzle of the pieces that led up to one of the CPU's own spins.
    pub(super) fn spin_from_a_game(&mut self) -> Result<Option<ThemedPuzzle>, Failure> {
        let pieces = self.pick_piece_count();
        let game = self.cpu_game(RuleSet::Tetromino, SPIN_GAME_LENGTH)?;
        for moves in game.windows(pieces).filter(|moves| moves[pieces - 1].is_spin()) {
            let moment = Moment::new(&moves[0].before, steps_of(moves), self.watchdog);
            if let Some(puzzle) = moment.puzzle(Theme::Spin, GoalKind::TSpin, 1)? {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }
}
