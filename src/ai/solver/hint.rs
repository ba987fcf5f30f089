//! The way to a win from where a player stands.

use std::sync::Arc;

use super::job::solve_here;
use crate::ai::Trials;
use crate::ai::solver::{Limits, Line};
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::labels::parse_moves;
use crate::rules::{Move, Status};

#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// After undoing this many moves, `line` wins.
    Way {
        undo: usize,
        line: Line,
    },
    Unsolvable,
}

pub struct Hint(Trials<Advice>);

impl Hint {
    pub fn start(config: GameConfig, played: Line) -> Self {
        // Undo skips garbage drops, which are not the player's moves.
        let chosen = (0..played.len()).rev().filter(|&index| played[index] != Move::Garbage);
        let points: Vec<usize> = [played.len()].into_iter().chain(chosen).collect();
        Self(Trials::start(points.len(), 1, move |undo, watchdog| {
            let played = &played[..points[undo]];
            let line = match recorded_way(&config, played, watchdog)? {
                Some(line) => Some(line),
                None => solve_here(&config, played, Limits::first(1), watchdog)?.lines.pop(),
            };
            Ok(line.map(|line| Advice::Way { undo, line }))
        }))
    }

    pub fn poll(&mut self) -> Result<Option<Advice>, Failure> {
        Ok(self.0.poll()?.or(self.0.is_done().then_some(Advice::Unsolvable)))
    }
}

/// The rest of the author's own solution, if the player has kept to it and it does win. On a long
/// puzzle a search might never find it.
fn recorded_way(
    config: &GameConfig,
    played: &[Move],
    watchdog: &Arc<Watchdog>,
) -> Result<Option<Line>, Failure> {
    let (_, so_far) = Engine::start(config, played, watchdog)?;
    let recorded = parse_moves(&config.level.boards[config.board].solution, so_far.state.settings().width);
    let (_, solved) = Engine::start(config, &recorded.unwrap_or_default(), watchdog)?;
    let rest = solved.line().strip_prefix(&so_far.line()[..]).map(<[Move]>::to_vec);
    Ok(rest.filter(|rest| !rest.is_empty() && solved.state.status == Status::Won))
}
