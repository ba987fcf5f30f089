//! What counting keys and judging finesse add to a frame.

use std::time::{Duration, Instant};

use super::Measured;
use crate::play::Figures;
use crate::play::realtime::Button::{self, Anticlockwise, Clockwise, Drop, Left, Right};
use crate::play::realtime::{BoardLoop, Simulation};
use crate::store::{LevelFile, Place};

/// Places all over the board, among them those that take the longest search.
const KEYS: [&[Button]; 5] = [
    &[Left, Left, Left, Drop],
    &[Right, Right, Right, Clockwise, Clockwise, Drop],
    &[Anticlockwise, Left, Drop],
    &[Right, Clockwise, Drop],
    &[Clockwise, Clockwise, Left, Left, Drop],
];

/// Plays Sprints with a key in every frame. Returns the loop's time in each frame that steers a piece, and in
/// each that locks one.
pub fn sprint_steps(counts_keys: bool, games: usize) -> Measured<[Vec<Duration>; 2]> {
    let text = include_bytes!("../../levels/endless/sprint.toml");
    let level = LevelFile::parse("bench", Place::Nowhere, text)?.level;
    let mut times = [Vec::new(), Vec::new()];
    for seed in 0..games {
        let mut simulation = Simulation::new(&level, &seed.to_string(), &[]);
        simulation.max_wait = Duration::ZERO;
        simulation.slots[0].is_attended = true;
        simulation.slots[0].key_tally.take_if(|_| !counts_keys);
        let mut keys = KEYS.into_iter().flatten().cycle();
        while !simulation.is_over() {
            simulation.wait_for_jobs().map_err(|failure| failure.to_string())?;
            let is_steering = simulation.slots[0].board_loop.as_ref().is_some_and(BoardLoop::is_steering);
            let button = if is_steering { keys.next() } else { None };
            if let Some(&button) = button {
                simulation.slots[0].tap(button);
            }
            let start = Instant::now();
            simulation.advance(1.0 / 60.0);
            if let Some(&button) = button {
                times[usize::from(button == Drop)].push(start.elapsed());
            }
        }
        if Figures::of(&simulation.slots[0]).keys.is_some_and(|keys| keys.faults > 0) != counts_keys {
            return Err("the faults were not counted as asked".into());
        }
    }
    Ok(times)
}
