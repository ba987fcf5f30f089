//! What each of a puzzle's solutions scores under its mods.

use std::sync::Arc;

use super::Line;
use crate::ai::trials::{TrialResult, TrialSet, Trials};
use crate::host::Watchdog;
use crate::mods::game::{Engine, GameConfig};

/// Plays each line in a game of its own, and finds its score.
pub fn find_scores(config: GameConfig, lines: Vec<Line>) -> Trials<(Line, i64)> {
    Trials::start(FindScores { config, lines }, 1)
}

#[derive(Serialize, Deserialize)]
struct FindScores {
    config: GameConfig,
    lines: Vec<Line>,
}

impl TrialSet for FindScores {
    type Find = (Line, i64);

    fn count(&self) -> usize {
        self.lines.len()
    }

    fn run(&self, number: usize, watchdog: &Arc<Watchdog>) -> TrialResult<(Line, i64)> {
        let line = &self.lines[number];
        match Engine::start(&self.config, line, watchdog) {
            Ok((_, record)) => Ok(Some((line.clone(), record.state.score))),
            // A line in which a mod fails has no score. Watching the line shows the error.
            Err(_) => Ok(None),
        }
    }
}
