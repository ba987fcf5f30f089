//! Games of the CPU with one ruinous move planted in them, to hold the review to.

use std::sync::Arc;

use super::Review;
use super::standing::{Outcome, is_lost};
use crate::ai::cpu::{Cpu, CpuStepper, Observation, Style};
use crate::formats::replay::{Round, Side};
use crate::mods::game::{Failure, GameConfig, Position, Stepper};
use crate::mods::lua::Supervised;
use crate::rules::{Move, Rng, Status};

/// A ruinous move leaves the board this many links, or rows and holes, short of the CPU's own.
const RUIN: i32 = 4;

/// The first and the last turn from which it looks for one.
const TURNS: [usize; 2] = [12, 26];

/// Two games that are the same up to the planted move.
pub struct Games {
    pub clean: Vec<Move>,
    pub planted: Vec<Move>,
    /// The planted move's number, from 1.
    pub number: usize,
}

impl Games {
    /// Of `length` moves each. `None` if no move would have been ruinous.
    pub fn play(config: &GameConfig, style: &'static Style, length: usize) -> Result<Option<Self>, Failure> {
        let config = config.clone();
        let thread = Supervised::spawn(move |watchdog, results| {
            let started = Stepper::start(&config, &[], &watchdog);
            drop(results.send(started.map(|(stepper, start)| {
                Player { config: &config, stepper, cpu: Cpu::new(style), length }.play_both(start)
            })));
        });
        thread.wait()?
    }
}

/// The finished review of a game that was played alone.
pub fn review(config: &GameConfig, moves: &[Move]) -> Review {
    let sides = vec![Side { moves: moves.to_vec(), score: 0, status: Status::Playing.name().into() }];
    let round = Round { seed: config.seed.clone(), winner: None, sides, cuts_off: false };
    Review::start(&Arc::clone(&config.level), &config.scripts, &round, 0).finished(|_| ())
}

struct Player<'a> {
    config: &'a GameConfig,
    stepper: Stepper,
    cpu: Cpu,
    length: usize,
}

impl Player<'_> {
    fn play_both(&mut self, start: Position) -> Option<Games> {
        let clean = self.play_on(start);
        let first =
            TURNS[0] + Rng::stream(&self.config.seed, "plant").up_to((TURNS[1] - TURNS[0]) as u64) as usize;
        let mut later = clean.iter().enumerate().skip(first);
        let (turn, ruin) =
            later.find_map(|(turn, (position, own))| Some((turn, self.ruin(position, *own)?)))?;
        let moves = |game: &[(Position, Move)]| game.iter().map(|(_, played)| *played).collect::<Vec<_>>();
        let planted = [moves(&clean[..turn]), vec![ruin.played], moves(&self.play_on(ruin.after))].concat();
        Some(Games { clean: moves(&clean), planted, number: turn + 1 })
    }

    /// Each move, with the position before it.
    fn play_on(&mut self, mut position: Position) -> Vec<(Position, Move)> {
        let (mut game, has_mods) = (Vec::new(), !self.config.scripts.is_empty());
        while position.state.turn < self.length {
            let observation = Observation::of(&position.state, &self.config.seed);
            let mut mods = CpuStepper::new(&mut self.stepper, &position);
            let Some(&played) = self.cpu.think(&observation, has_mods.then_some(&mut mods)).first() else {
                break;
            };
            let Ok((after, _)) = self.stepper.play(&position, played) else { break };
            game.push((std::mem::replace(&mut position, after), played));
        }
        game
    }

    /// The move that leaves the worst board without losing, found by playing them all and asking no CPU.
    fn ruin(&mut self, position: &Position, own: Move) -> Option<Outcome> {
        let mut outcome = |played| {
            let (after, turn) =
                self.stepper.play(position, played).ok().filter(|(it, _)| !is_lost(&it.state))?;
            Some(Outcome::of(&mut self.stepper, after, turn))
        };
        let worth = |outcome: &Outcome| match outcome.fired() {
            links @ 2.. => outcome.standing.max(links as i32),
            _ => outcome.standing,
        };
        let own = outcome(own)?;
        let worst = position.state.moves().into_iter().filter_map(outcome).min_by_key(worth)?;
        (worth(&worst) + RUIN <= worth(&own)).then_some(worst)
    }
}
