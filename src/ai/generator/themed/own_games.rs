//! Takes puzzles from the chains that the player has missed.

use std::sync::Arc;

use super::ThemedPuzzle;
use super::moment::Moment;
use crate::formats::Source;
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::{GoalKind, Mode, Move, Setting, State, Step};

/// A chain was not missed if the player fired one nearly as long within this many moves.
const GRACE_MOVES: usize = 12;

/// How many links shorter a chain may be, and still be nearly as long.
const GRACE_LINKS: i64 = 1;

/// A shorter chain makes no puzzle.
const MIN_LINKS: i64 = 3;

/// A game of hours is read no further than this.
const MAX_MOVES: usize = 300;

/// Finds the longest chain that the pieces in sight allowed and that these moves let go, and makes a puzzle of it.
pub fn missed_chain(
    config: &GameConfig,
    moves: &[Move],
    watchdog: &Arc<Watchdog>,
) -> Result<Option<ThemedPuzzle>, Failure> {
    if !config.level.mods.is_empty() || config.level.mode() == Mode::Puzzle {
        return Ok(None);
    }
    let (mut engine, start) = Engine::start(config, &[], watchdog)?;
    if !has_usual_chains(&start.state) {
        return Ok(None);
    }
    // For each move, the position before it and the links that it set off.
    let mut states = vec![start.state];
    let mut links = Vec::new();
    for &played in moves.iter().take(MAX_MOVES + GRACE_MOVES) {
        let (state, turn) = engine.play(played)?;
        states.push(state);
        links.push(turn.links().count() as i64);
    }

    let mut missed = None;
    let mut longest_missed = MIN_LINKS - 1;
    for (index, played) in moves.iter().enumerate().take(MAX_MOVES) {
        if !matches!(played, Move::Place { .. }) {
            continue;
        }
        let fired_soon = links[index..].iter().take(GRACE_MOVES).max().copied().unwrap_or(0);
        let to_beat = longest_missed.max(fired_soon + GRACE_LINKS);
        let queue = pieces_in_sight(&states[index]);
        let moment = Moment::new(&states[index], queue.clone(), watchdog);
        let possible = moment.best_number(GoalKind::Chain, to_beat)?;
        if possible == to_beat {
            continue;
        }
        for pieces in 1..=queue.len() {
            if let Some(puzzle) = moment.with_queue(&queue[..pieces]).chain_puzzle(possible)? {
                longest_missed = possible;
                missed = Some(ThemedPuzzle { source: Source::OwnGame, ..puzzle });
            }
        }
    }
    Ok(missed)
}

/// The piece in hand and those of the preview.
fn pieces_in_sight(state: &State) -> Vec<Step> {
    let numbers = state.next..=state.next + state.settings().previews;
    numbers.map_while(|number| state.step(number)).take_while(Step::is_piece).collect()
}

/// Whether a game has blobs, on a board of the usual size, that pop at the usual count.
fn has_usual_chains(state: &State) -> bool {
    let settings = state.settings();
    let is_usual = |setting| settings.get(setting) == settings.rules.default_of(setting);
    settings.rules.facts().goals.contains(&GoalKind::Chain)
        && [Setting::Width, Setting::Height, Setting::EraseCount].into_iter().all(is_usual)
}
