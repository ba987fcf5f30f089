//! Practice and statistics.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Measured, Times};
use crate::ai::cpu::Style;
use crate::ai::review::testing::play;
use crate::mods::game::{Game, GameConfig};
use crate::play::Statistics;
use crate::play::modes::practice::Forecaster;
use crate::store::{Activity, History, HistoryEntry, LevelFile, Place, Store};

pub(super) fn config(level: &str, seed: usize) -> Measured<GameConfig> {
    let LevelFile { level, place, .. } = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let scripts = Store::at("none").scripts_of(&level, &place)?;
    Ok(GameConfig { level, board: 0, seed: format!("review-{seed}"), scripts })
}

/// How long the chain's preview takes after each move of a game of the CPU's, from the question to the answer.
pub fn forecasts(level: &str) -> Times {
    let config = config(level, 1)?;
    let moves = play(&config, Some(Style::strongest()), 100).map_err(|failure| failure.to_string())?;
    let (mut game, mut forecaster) =
        (Game::start(config.clone()).map_err(|it| it.to_string())?, Forecaster::default());
    let time = |played| {
        let start = Instant::now();
        forecaster.follow(&config, &game.record, Some(played));
        while forecaster.is_busy() {
            forecaster.follow(&config, &game.record, Some(played));
        }
        let time = forecaster.forecasts().map(|_| start.elapsed()).ok_or("there was no answer")?;
        Ok(game.play(played).map(|()| time).map_err(|failure| failure.to_string())?)
    };
    moves.into_iter().map(time).collect()
}

/// How long it takes to read a history of `games` and add it up.
pub fn statistics(home: &Path, games: usize) -> Measured<Duration> {
    let mut history = History::new(&Store::at(home));
    for number in 0..games {
        let (level, figure) = (format!("level {}", number % 20), 20 + number % 90);
        history.add(HistoryEntry {
            title: level.clone(),
            replay: format!("2027-01-31 12.00.00 {level}.replay"),
            level,
            counts: true,
            score: 100 * figure as i64,
            chains: figure / 4,
            links: figure / 2,
            pieces: figure,
            frames: 60 * figure as u32,
            ..HistoryEntry::now(Activity::Solo)
        })?;
    }
    let start = Instant::now();
    let counted = Statistics::of(&history.read()?.entries, crate::rules::RuleSet::Tsu).games;
    (counted == games).then(|| start.elapsed()).ok_or("games are missing".into())
}
