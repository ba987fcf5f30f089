//! The stock of rated puzzles.

use std::time::{Duration, Instant};

use super::{Measured, Times};
use crate::ai::generator::{THEME_MODS, Theme, make_themed};
use crate::ai::solver::Difficulty;
use crate::play::Records;
use crate::play::modes::rated::{Drill, StockKeeper, Training};
use crate::rules::Rng;
use crate::store::{Place, Store};
use crate::text::words::Named;

fn draw(training: &mut Training) -> Duration {
    let start = Instant::now();
    while training.draw().is_none() {
        std::thread::sleep(Duration::from_micros(200));
    }
    start.elapsed()
}

/// From an empty data folder to the first puzzle, of the mix or of the theme with this name.
pub fn first_puzzles(theme: Option<&str>, count: usize) -> Times {
    let first = |_| {
        let (home, start) = (tempfile::tempdir()?, Instant::now());
        let records = Records::new(&Store::at(home.path()));
        let drill = Drill::Rated(theme.map(Theme::parse).transpose()?);
        draw(&mut Training::new(drill, StockKeeper::open(&records.store), &records));
        Ok(start.elapsed())
    };
    (0..count).map(first).collect()
}

/// A player of this strength, who thinks for `thought` over each of `count` puzzles of the mix.
/// Returns each wait for the next, the share that they solve after the first 30, and their rating at that point.
pub fn simulated_player(
    strength: i32,
    count: usize,
    thought: Duration,
) -> Measured<(Vec<Duration>, f64, i32)> {
    let (home, mut dice) = (tempfile::tempdir()?, Rng::stream("bench", "player"));
    let mut records = Records::new(&Store::at(home.path()));
    let mut training = Training::new(Drill::Rated(None), StockKeeper::open(&records.store), &records);
    let (mut waits, mut wins) = (Vec::new(), Vec::new());
    while wins.len() < count {
        waits.push(draw(&mut training));
        std::thread::sleep(thought);
        let rating = training.served.as_ref().ok_or("nothing is served")?.puzzle.rating;
        let chance = 1.0 / (1.0 + 10_f64.powf(f64::from(rating - strength) / 400.0));
        let solved = (dice.up_to(9999) as f64) < 10_000.0 * chance;
        training.decide(solved, &mut records).map_err(|problem| problem.to_string())?;
        wins.extend((training.ratings.overall_history.len() > wins.len()).then_some(solved));
    }
    let later = wins.get(30..).ok_or("too few puzzles")?;
    let share = later.iter().filter(|&&solved| solved).count() as f64 / later.len() as f64;
    Ok((waits.split_off(1), share, training.ratings.overall_history[29]))
}

pub fn theme_names() -> Vec<&'static str> {
    Theme::names()
}

/// The time of `count` tries at a theme and a difficulty, and the difficulties of the puzzles that they give.
pub fn themed_yield(theme: &str, difficulty: f64, count: usize) -> Measured<(Duration, Vec<f64>)> {
    let (theme, store, mut mods, mut made) =
        (Theme::parse(theme)?, Store::at("none"), Vec::new(), Vec::new());
    for name in THEME_MODS {
        mods.push(store.find_script(name, &Place::Nowhere)?.read().map_err(|problem| problem.to_string())?);
    }
    let start = Instant::now();
    for seed in 0..count {
        let puzzle =
            make_themed(theme, Difficulty(difficulty), &seed.to_string(), &mods, &Default::default());
        let puzzle = puzzle.map_err(|failure| failure.to_string())?;
        made.extend(puzzle.filter(|puzzle| puzzle.theme == theme).map(|puzzle| puzzle.difficulty.0));
    }
    Ok((start.elapsed(), made))
}
