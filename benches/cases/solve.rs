//! The solver and the generator.

use std::time::{Duration, Instant};

use super::{Measured, Times};
use crate::ai::generator::{Generator, Request};
use crate::ai::solver::{Limits, Solver, resolver};
use crate::editor::Analysis;
use crate::formats::level;
use crate::host::all_cores;
use crate::mods::game::GameConfig;
use crate::mods::lua::Script;
use crate::rules::{Cell, Grid, Overrides, RuleSet, Settings, Step};
use crate::store::{Input, Place, Store};
use crate::text::Problem;

/// Of a level or a link.
fn config(text: &str) -> Measured<GameConfig> {
    Ok(GameConfig {
        level: Input::pasted(text.into()).level()?.level,
        board: 0,
        seed: String::new(),
        scripts: Vec::new(),
    })
}

/// The mean time to resolve and score a board drawn in letters, for each of many passes over them all.
pub fn resolves(boards: &[Vec<String>], total_score: i64) -> Times {
    let cell = |letter| Cell::BLOBS.into_iter().find(|cell| cell.letter() == letter).unwrap_or_default();
    let grid = |rows: &Vec<String>| {
        Grid::from_rows(6, 13, &rows.iter().map(|row| row.chars().map(cell).collect()).collect::<Vec<_>>())
    };
    let mut resolve = resolver(&boards.iter().map(grid).collect::<Vec<_>>());
    let pass = |_| {
        let start = Instant::now();
        (resolve() == total_score)
            .then(|| start.elapsed() / boards.len() as u32)
            .ok_or("a score is wrong".into())
    };
    (0..5000).map(pass).collect()
}

/// How long a whole search takes, and its count.
pub fn search(level: &str, limit: u64, threads: usize) -> Measured<(Duration, u64)> {
    let (config, start) = (config(level)?, Instant::now());
    let tally = Solver::start(&config, Limits { stop_after: limit, list: 20 }, threads)
        .wait()
        .map_err(|failure| failure.to_string())?;
    Ok((start.elapsed(), tally.count))
}

/// The first pieces that a seed deals under the `tetromino` rules, as letters.
pub fn dealt(seed: &str, count: usize) -> String {
    let dealer = RuleSet::Tetromino.family().dealer(&Settings::new(RuleSet::Tetromino, &[]), seed);
    (0..count)
        .filter_map(|number| {
            if let Step::Tetromino(shape) = dealer.step(number) { Some(shape.cell().letter()) } else { None }
        })
        .collect()
}

/// How long the editor waits for its verdict.
pub fn verdict(level: &str) -> Measured<Duration> {
    let (config, start) = (config(level)?, Instant::now());
    let mut analysis = Analysis::start(&config).ok_or("it is not a puzzle")?;
    while analysis.poll() && analysis.progress().is_some() {
        std::thread::sleep(Duration::from_micros(100));
    }
    Ok(start.elapsed())
}

fn bundled(store: &Store, name: &str) -> Result<Script, Problem> {
    store.find_script(name, &Place::Nowhere).map_err(|cause| Problem::in_file(name, cause))?.read()
}

/// New puzzles with the rules, mods and goals of `level`, as TOML.
pub fn generated(level: &str, pieces: usize, count: usize, seed: &str) -> Measured<Vec<String>> {
    let (mut config, store) = (config(level)?, Store::at("none"));
    for name in &config.level.mods {
        config.scripts.push(bundled(&store, name).map_err(|problem| problem.to_string())?);
    }
    let mut generator =
        Generator::start(Request { pieces, seed: seed.into(), ..Request::new(config) }, all_cores());
    let brief = generator.wait_for_brief()?;
    let mut made = Vec::new();
    while made.len() < count {
        if let Some(board) = generator.wait_for_report(Duration::from_millis(20))? {
            made.push(level::write(&brief.level_of(board), &Overrides::new()));
        }
    }
    Ok(made)
}
