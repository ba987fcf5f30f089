//! Games to review, and a check of the review's advice by playing on, for its tests and benchmarks.

use std::sync::Arc;

use super::standing::{Measure, holes};
use crate::ai::cpu::{Cpu, GameMods, Observation, Opponent, Style, is_lost};
use crate::formats::replay::{Round, Side};
use crate::mods::game::{Failure, GameConfig, Stepper};
use crate::play::Review;
use crate::rules::{Move, NoMods, PlacementDetails, Rng, Setup, State, Status};

/// How many pieces are played after a move, to see what comes of it.
const PIECES_PLAYED_ON: usize = 9;

/// The result of a lost game of blocks. It is worse than any stack.
const LOST_STACK: i64 = -100;

/// A game of at most `length` moves, by the CPU or else by dropping each piece at random.
pub fn play(config: &GameConfig, style: Option<&'static Style>, length: usize) -> Result<Vec<Move>, Failure> {
    let (mut stepper, mut position) = Stepper::start(config, &[], &Arc::default())?;
    let mut cpu = style.map(Cpu::new);
    let mut dice = Rng::stream(&config.seed, "random play");
    let mut moves = Vec::new();
    while moves.len() < length && position.state.status == Status::Playing {
        let choices = if let Some(cpu) = &mut cpu {
            cpu.think(&Observation::of(&position.state, &config.seed), GameMods::of(&mut stepper, &position))
        } else {
            let mut drops = position.state.moves();
            drops.retain(|played| played.finesse() == PlacementDetails::default());
            dice.shuffle(&mut drops);
            drops
        };
        let Some(&played) = choices.first() else { break };
        (position, _) = stepper.play(&position, played)?;
        moves.push(played);
    }
    Ok(moves)
}

/// The finished review of a game that was played alone.
pub fn review(config: &GameConfig, moves: &[Move]) -> Review {
    let sides =
        vec![Side { moves: moves.to_vec(), score: 0, status: Status::Playing.name().into(), keys: None }];
    let round =
        Round { seed: config.seed.clone(), winner: None, sides, saved: Default::default(), cuts_off: false };
    Review::start(&config.level, &config.scripts, &round, 0).finished(|_| ())
}

/// The sum of the results when three CPUs each play on after `played`, over so many fresh queues.
///
/// None of them is one of the review's own styles, and the result is not the review's figure. With pairs it is
/// the longest chain that was set off. With blocks it is the rows sent, less the stack's height and holes.
pub fn played_on(before: &State, played: Move, queues: usize) -> i64 {
    let fox = Opponent::find("kagami").map(|opponent| &opponent.style);
    let styles = [Style::of_strength(2), Style::of_strength(3), fox];
    let seen = Observation::of(before, "").game;
    let mut sum = 0;
    for (index, style) in styles.into_iter().flatten().enumerate() {
        for queue in 0..queues {
            let seed = format!("fresh {} {index} {queue}", before.turn);
            let dealer = seen.family().dealer(seen.settings(), &seed);
            let setup = Arc::new(Setup { dealer, ..Setup::clone(&seen.setup) });
            sum += play_on(State { setup, best_chain: 0, ..seen.clone() }, played, style, &seed);
        }
    }
    sum
}

fn play_on(mut state: State, first: Move, style: &'static Style, seed: &str) -> i64 {
    let measure = Measure::of(state.settings().rules);
    if measure == Measure::Chain {
        // A CPU sets off what it has when it sees the queue end.
        state.agenda.steps_left = Some(1 + PIECES_PLAYED_ON);
    }
    let mut cpu = Cpu::new(style);
    let mut rows_sent = 0;
    for piece in 0..=PIECES_PLAYED_ON {
        let ranked = if piece == 0 { vec![first] } else { cpu.think(&Observation::of(&state, seed), None) };
        let Some((after, turn)) = ranked.first().and_then(|&played| state.apply(played, &mut NoMods).ok())
        else {
            break;
        };
        rows_sent += turn.links().filter_map(|link| link.feat).map(|feat| feat.attack(false)).sum::<u32>();
        state = after;
        if state.status != Status::Playing {
            break;
        }
    }
    match (measure, is_lost(&state)) {
        (Measure::Chain, true) => 0,
        (Measure::Chain, false) => state.best_chain as i64,
        (Measure::Room, true) => LOST_STACK,
        (Measure::Room, false) => i64::from(rows_sent) - (state.grid.stack_height() + holes(&state)) as i64,
    }
}
