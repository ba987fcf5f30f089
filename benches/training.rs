//! Practice, reviews and statistics: `cargo bench --features bench --bench training`.
//!
//! With `-- GAMES` it also holds the review to that many games with a planted mistake, which takes minutes.

use ochimono::bench::{Findings, Measured, forecasts, planted_mistakes, report, reviews, statistics};

const LEVELS: [(&str, &str); 2] = [("tsu", "rules = 'tsu'"), ("tetromino", "rules = 'tetromino'")];

fn main() -> Measured<()> {
    if let Some(count) = std::env::args().find_map(|arg| arg.parse().ok()) {
        for (name, level) in LEVELS {
            let Findings { games, named, clean_moves, blamed } = planted_mistakes(level, 32, count)?;
            println!(
                "{name}: named in {named} of {games} games; {blamed} of {clean_moves} clean moves blamed"
            );
        }
    }
    for (name, level) in LEVELS {
        report(&format!("review of 100 moves: {name}"), reviews(level, 3)?);
    }
    for (name, level) in LEVELS.into_iter().chain([("tsu with Bombs", "rules = 'tsu'\nmods = ['bombs']")]) {
        report(&format!("chain preview: {name}"), forecasts(level)?);
    }
    let open = |_| statistics(tempfile::tempdir()?.path(), 10_000);
    report("statistics over 10,000 games", (0..3).map(open).collect::<Measured<_>>()?);
    Ok(())
}
