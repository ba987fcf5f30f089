//! Puzzles from the chains that the player has missed.

use std::sync::Arc;

use super::moment::Moment;
use super::{Source, ThemedPuzzle};
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::{GoalKind, Mode, Move, Setting, State};

/// A chain was missed if no chain within so many moves came within so many links of it.
const GRACE_MOVES: usize = 12;
const GRACE_LINKS: i64 = 1;

const SHORTEST: i64 = 3;

/// A game of hours is read no further.
const MOST_MOVES: usize = 300;

/// The longest chain that the pieces in sight allowed, of those that these moves let go.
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
    let (mut states, mut links) = (vec![start.state], Vec::new());
    for &played in moves.iter().take(MOST_MOVES + GRACE_MOVES) {
        let (state, turn) = engine.play(played)?;
        states.push(state);
        links.push(turn.links().count() as i64);
    }
    let (mut longest, mut missed) = (SHORTEST - 1, None);
    let choices = moves.iter().zip(&states).enumerate().take(MOST_MOVES);
    for (index, (_, state)) in choices.filter(|(_, (played, _))| matches!(played, Move::Place { .. })) {
        let fired = links[index..].iter().take(GRACE_MOVES).max().copied().unwrap_or(0);
        let floor = longest.max(fired + GRACE_LINKS);
        let in_sight =
            (state.next..=state.next + state.family().facts().previews).map_while(|at| state.step(at));
        let queue: Vec<_> = in_sight.take_while(|step| step.is_piece()).collect();
        let most = Moment::new(state, queue.clone(), watchdog).most(GoalKind::Chain, floor)?;
        for pieces in (1..=queue.len()).filter(|_| most > floor) {
            if let Some(puzzle) = Moment::new(state, queue[..pieces].to_vec(), watchdog).pose_chain(most)? {
                (longest, missed) = (most, Some(ThemedPuzzle { source: Source::OwnGame, ..puzzle }));
            }
        }
    }
    Ok(missed)
}

fn has_usual_chains(state: &State) -> bool {
    let settings = state.settings();
    let is_usual = |setting| settings.get(setting) == settings.rules.default_of(setting);
    settings.rules.facts().goals.contains(&GoalKind::Chain)
        && [Setting::Width, Setting::Height, Setting::EraseCount].into_iter().all(is_usual)
}
