//! The way to a win from where a player stands.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Limits, Line, Search};
use crate::host::{Context, Job, Task, Watchdog, all_cores};
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::labels::parse_moves;
use crate::rules::{Move, Status};

/// How a puzzle can still be won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Advice {
    /// After undoing this many moves, `line` wins.
    Way {
        undo: usize,
        line: Line,
    },
    Unsolvable,
}

/// A search for [`Advice`] that runs in the background. Dropping it stops the search.
pub struct Hint(Job<FindAdvice>);

impl Hint {
    /// Starts to search from the position that the moves in `played` lead to.
    pub fn start(config: GameConfig, played: Line) -> Self {
        Self(Job::start(FindAdvice { config, played }))
    }

    /// The advice, once it has come. It never waits.
    pub fn poll(&mut self) -> Result<Option<Advice>, Failure> {
        match self.0.poll() {
            Some(answer) => answer?,
            None => Ok(None),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct FindAdvice {
    config: GameConfig,
    played: Line,
}

impl Task for FindAdvice {
    type Answer = Result<Option<Advice>, Failure>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        context.send(find_advice(&self.config, &self.played, u64::MAX, context.watchdog()));
    }
}

/// Finds a win that takes back as few of the moves in `played` as possible.
///
/// It gives up with `None` when its searches have walked `max_moves` moves, or the job is canceled.
pub fn find_advice(
    config: &GameConfig,
    played: &[Move],
    max_moves: u64,
    watchdog: &Arc<Watchdog>,
) -> Result<Option<Advice>, Failure> {
    let moves_walked = AtomicU64::new(0);
    let gives_up = || watchdog.is_canceled() || moves_walked.fetch_add(1, Ordering::Relaxed) >= max_moves;
    // Undo skips garbage drops, which are not the player's moves.
    let after_each_undo = (0..played.len()).rev().filter(|&length| played[length] != Move::Garbage);
    for (undo, length) in std::iter::once(played.len()).chain(after_each_undo).enumerate() {
        let kept = &played[..length];
        if let Some(line) = recorded_way(config, kept, watchdog)? {
            return Ok(Some(Advice::Way { undo, line }));
        }
        let search = Search::whole(Limits::first(1)).until(&gives_up);
        search.work_on_game(config, kept, all_cores(), watchdog, &|_| ())?;
        let mut tally = search.tally();
        if let Some(line) = tally.lines.pop() {
            return Ok(Some(Advice::Way { undo, line }));
        }
        if !tally.complete {
            return Ok(None);
        }
    }
    Ok(Some(Advice::Unsolvable))
}

/// The rest of the author's own solution, if the player has kept to it and it does win. On a long
/// puzzle a search might never find it.
fn recorded_way(
    config: &GameConfig,
    played: &[Move],
    watchdog: &Arc<Watchdog>,
) -> Result<Option<Line>, Failure> {
    let (_, so_far) = Engine::start(config, played, watchdog)?;
    let solution = &config.level.boards[config.board].solution;
    let recorded = parse_moves(solution, so_far.state.settings().width).unwrap_or_default();
    let (_, solved) = Engine::start(config, &recorded, watchdog)?;
    if solved.state.status != Status::Won {
        return Ok(None);
    }
    match solved.line().strip_prefix(&so_far.line()[..]) {
        Some(rest) if !rest.is_empty() => Ok(Some(rest.to_vec())),
        _ => Ok(None),
    }
}
