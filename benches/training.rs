//! Practice and statistics: `cargo bench --features bench --bench training`.

use ochimono::bench::{Measured, forecasts, report, statistics};

const LEVELS: [(&str, &str); 2] = [("tsu", "rules = 'tsu'"), ("tetromino", "rules = 'tetromino'")];

fn main() -> Measured<()> {
    for (name, level) in LEVELS.into_iter().chain([("tsu with Bombs", "rules = 'tsu'\nmods = ['bombs']")]) {
        report(&format!("chain preview: {name}"), forecasts(level)?);
    }
    let open = |_| statistics(tempfile::tempdir()?.path(), 10_000);
    report("statistics over 10,000 games", (0..3).map(open).collect::<Measured<_>>()?);
    Ok(())
}
