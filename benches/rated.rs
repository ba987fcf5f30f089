//! The supply of rated puzzles: `cargo bench --features bench --bench rated`.

use std::time::Duration;

use ochimono::bench::{Measured, first_puzzles, report, simulated_player, theme_names, themed_yield};

fn main() -> Measured<()> {
    report("first puzzle of a first start: the mix", first_puzzles(None, 21)?);
    for theme in theme_names() {
        report(&format!("first puzzle of a first start: {theme}"), first_puzzles(Some(theme), 11)?);
    }
    for strength in [1000, 1400, 1800] {
        let (waits, share, rating) = simulated_player(strength, 70, Duration::from_millis(200))?;
        report(&format!("next puzzle, for a player of {strength}"), waits);
        println!("  rated {rating} after 30 puzzles, and then solves {:.0}%", 100.0 * share);
    }
    for theme in theme_names() {
        for difficulty in [5.0, 10.0, 15.0, 24.0] {
            let (time, made) = themed_yield(theme, difficulty, 6)?;
            println!("6 tries at {theme} of difficulty {difficulty}: {time:.0?}, giving {made:.0?}");
        }
    }
    Ok(())
}
