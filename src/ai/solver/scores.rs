//! What each of a puzzle's solutions scores under its mods.

use crate::ai::Trials;
use crate::ai::solver::Line;
use crate::mods::game::{Engine, GameConfig};

/// Plays each line in a game of its own.
pub fn find_scores(config: GameConfig, lines: Vec<Line>) -> Trials<(Line, i64)> {
    Trials::start(lines.len(), 1, move |index, watchdog| {
        // A mod that fails in a line leaves it with no score. Watching the line tells why.
        let played = Engine::start(&config, &lines[index], watchdog).ok();
        Ok(played.map(|(_, record)| (lines[index].clone(), record.state.score)))
    })
}
