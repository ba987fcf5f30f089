//! Practice, reviews and statistics.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Measured, Times};
use crate::ai::cpu::Style;
use crate::ai::review::testing::{Games, review};
use crate::mods::game::{Game, GameConfig};
use crate::play::Statistics;
use crate::play::modes::practice::Forecaster;
use crate::store::{Activity, History, HistoryEntry, LevelFile, Place, Store};

fn config(level: &str, seed: usize) -> Measured<GameConfig> {
    let LevelFile { level, place, .. } = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let scripts = Store::at("none").scripts_of(&level, &place)?;
    Ok(GameConfig { level, board: 0, seed: format!("review-{seed}"), scripts })
}

/// The first `count` seeds' games that have room for a ruinous move.
fn games(level: &str, length: usize, count: usize) -> impl Iterator<Item = Measured<(GameConfig, Games)>> {
    let play = move |seed| {
        let config = config(level, seed)?;
        let games =
            Games::play(&config, Style::strongest(), length).map_err(|failure| failure.to_string())?;
        Ok(games.map(|games| (config, games)))
    };
    (1..=10 * count).map(play).filter_map(Measured::transpose).take(count)
}

/// What the review makes of games of the strongest CPU.
#[derive(Debug, Default)]
pub struct Findings {
    /// How many were played.
    pub games: usize,
    /// Those in which the planted move is among the key moments.
    pub named: usize,
    /// The moves of the same games without it.
    pub clean_moves: usize,
    /// Those of them that are blamed all the same.
    pub blamed: usize,
}

/// Reviews `count` games of `length` moves, each with and without one ruinous move.
pub fn planted_mistakes(level: &str, length: usize, count: usize) -> Measured<Findings> {
    games(level, length, count).try_fold(Findings::default(), |mut findings, games| {
        let (config, Games { clean, planted, number }) = games?;
        findings.games += 1;
        let moments = review(&config, &planted);
        findings.named += usize::from(moments.moments().iter().any(|(judged, _)| judged.number == number));
        findings.clean_moves += clean.len();
        findings.blamed += review(&config, &clean).blamed().count();
        Ok(findings)
    })
}

/// How long the review of each of `count` games of 100 moves takes.
pub fn reviews(level: &str, count: usize) -> Times {
    let time = |games: Measured<(GameConfig, Games)>| {
        let ((config, games), start) = (games?, Instant::now());
        let judged = review(&config, &games.planted).moves.len();
        (judged == 100).then(|| start.elapsed()).ok_or("the game was cut short".into())
    };
    games(level, 100, count).map(time).collect()
}

/// How long the chain's preview takes after each move of a game of the CPU's, from the question to the answer.
pub fn forecasts(level: &str) -> Times {
    let (config, Games { clean, .. }) = games(level, 100, 1).next().ok_or("no game was played")??;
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
    clean.into_iter().map(time).collect()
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
