//! Reviews: how fast they are, whom they blame, and whether their advice is true.

use std::time::Instant;

use super::training::config;
use super::{Measured, Times};
use crate::ai::cpu::{Opponent, Style};
use crate::ai::review::testing::{play, played_on, review};

/// The length of the games whose advice is checked.
const MOVES: usize = 30;

/// What the review makes of one player's games.
#[derive(Debug, Default)]
pub struct Findings {
    /// The accuracy of each game.
    pub accuracies: Vec<f64>,
    /// How many moves the games have.
    pub moves: usize,
    /// How many of those are blamed.
    pub blamed: usize,
    /// In how many of those the better move has done better, when CPUs played on after each.
    pub confirmed: usize,
}

/// Reviews games of a `player`: a strength, an opponent of the ladder, or else random play. Three CPUs play on
/// after each blamed move and after its better move, each over so many fresh `queues`.
pub fn findings(level: &str, player: &str, games: usize, queues: usize) -> Measured<Findings> {
    let strength = player.parse().ok().and_then(Style::of_strength);
    let style = strength.or(Opponent::find(player).map(|opponent| &opponent.style));
    let mut findings = Findings::default();
    for seed in 1..=games {
        let config = config(level, seed)?;
        let review = review(&config, &play(&config, style, MOVES).map_err(|failure| failure.to_string())?);
        findings.accuracies.extend(review.accuracy().ok());
        findings.moves += review.moves.len();
        for (judged, blame) in review.blamed() {
            let [own, better] =
                [judged.played, blame.best].map(|first| played_on(&judged.before, first, queues));
            findings.blamed += 1;
            findings.confirmed += usize::from(better > own);
        }
    }
    Ok(findings)
}

/// How long the review of each of `count` games of 100 moves takes. They are a weak CPU's, with many mistakes.
pub fn reviews(level: &str, count: usize) -> Times {
    let mut times = Vec::new();
    for seed in 1..=10 * count {
        let config = config(level, seed)?;
        let moves = play(&config, Style::of_strength(1), 100).map_err(|failure| failure.to_string())?;
        if moves.len() < 100 {
            continue;
        }
        let start = Instant::now();
        if review(&config, &moves).moves.len() < 100 {
            return Err("the review was cut short".into());
        }
        times.push(start.elapsed());
        if times.len() == count {
            return Ok(times);
        }
    }
    Err("too few games lasted".into())
}
