//! Games of the CPU with one ruinous move planted in them, for the review's tests and benchmarks.

use std::sync::Arc;

use super::standing::Outcome;
use crate::ai::cpu::{Cpu, GameMods, Observation, Style, is_lost};
use crate::formats::replay::{Round, Side};
use crate::mods::game::{Failure, GameConfig, Position, Stepper};
use crate::play::Review;
use crate::rules::{Move, Rng, Status};

/// A ruinous move leaves the board this many links, or rows and holes, short of the CPU's own move.
const RUIN: i32 = 4;

/// The search for a ruinous move starts at a random turn between these two.
const EARLIEST_START: usize = 12;
const LATEST_START: usize = 26;

/// Two games that are the same up to the planted move.
pub struct Games {
    pub clean: Vec<Move>,
    pub planted: Vec<Move>,
    /// The planted move's number, from 1.
    pub number: usize,
}

impl Games {
    /// Plays two games of `length` moves. Returns `None` if no move would have been ruinous.
    pub fn play(config: &GameConfig, style: &'static Style, length: usize) -> Result<Option<Self>, Failure> {
        let (stepper, start) = Stepper::start(config, &[], &Arc::default())?;
        Ok(Player { seed: &config.seed, stepper, cpu: Cpu::new(style), length }.play_both(start))
    }
}

/// The finished review of a game that was played alone.
pub fn review(config: &GameConfig, moves: &[Move]) -> Review {
    let sides =
        vec![Side { moves: moves.to_vec(), score: 0, status: Status::Playing.name().into(), keys: None }];
    let round =
        Round { seed: config.seed.clone(), winner: None, sides, saved: Default::default(), cuts_off: false };
    Review::start(&config.level, &config.scripts, &round, 0).finished(|_| ())
}

/// Each move of a game, with the position before it.
type Game = Vec<(Position, Move)>;

fn moves_of(game: &[(Position, Move)]) -> Vec<Move> {
    game.iter().map(|(_, played)| *played).collect()
}

struct Player<'a> {
    seed: &'a str,
    stepper: Stepper,
    cpu: Cpu,
    length: usize,
}

impl Player<'_> {
    fn play_both(&mut self, start: Position) -> Option<Games> {
        let clean = self.play_on(start);
        let delay = Rng::stream(self.seed, "plant").up_to((LATEST_START - EARLIEST_START) as u64) as usize;
        let mut turns = clean.iter().enumerate().skip(EARLIEST_START + delay);
        let (turn, ruin) =
            turns.find_map(|(turn, (position, own))| Some((turn, self.ruin(position, *own)?)))?;
        let mut planted = moves_of(&clean[..turn]);
        planted.push(ruin.played);
        planted.extend(moves_of(&self.play_on(ruin.after)));
        Some(Games { clean: moves_of(&clean), planted, number: turn + 1 })
    }

    fn play_on(&mut self, mut position: Position) -> Game {
        let mut game = Game::new();
        while position.state.turn < self.length {
            let observation = Observation::of(&position.state, self.seed);
            let ranked = self.cpu.think(&observation, GameMods::of(&mut self.stepper, &position));
            let Some(&played) = ranked.first() else { break };
            let Ok((after, _)) = self.stepper.play(&position, played) else { break };
            game.push((position, played));
            position = after;
        }
        game
    }

    /// The move that leaves the worst board without losing, if that is ruinous beside the CPU's `own`. It is
    /// found by playing all moves, and by asking no CPU.
    fn ruin(&mut self, position: &Position, own: Move) -> Option<Outcome> {
        let mut outcome = |played| {
            let (after, turn) = self.stepper.play(position, played).ok()?;
            if is_lost(&after.state) { None } else { Some(Outcome::of(&mut self.stepper, after, turn)) }
        };
        let worth = |outcome: &Outcome| match outcome.links_fired() {
            links @ 2.. => outcome.standing.max(links as i32),
            _ => outcome.standing,
        };
        let own = outcome(own)?;
        let worst = position.state.moves().into_iter().filter_map(outcome).min_by_key(worth)?;
        if worth(&worst) + RUIN <= worth(&own) { Some(worst) } else { None }
    }
}
