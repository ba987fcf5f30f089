//! Reviews: `cargo bench --features bench --bench review`. It takes about two minutes.

use ochimono::bench::{Findings, Measured, findings, report, reviews};

/// Each rule set, and over how many fresh queues each CPU plays on. Chains depend more on luck than stacks do.
const RULES: [(&str, usize); 2] = [("tsu", 16), ("tetromino", 5)];

const PLAYERS: [&str; 5] = ["random", "1", "3", "yagura", "4"];
const GAMES: usize = 8;

fn main() -> Measured<()> {
    for level in ["rules = 'tsu'", "rules = 'tetromino'", "mods = ['ice']"] {
        report(&format!("review of 100 moves: {level}"), reviews(level, 3)?);
    }
    for (rules, queues) in RULES {
        for player in PLAYERS {
            let Findings { accuracies, moves, blamed, confirmed } =
                findings(&format!("rules = '{rules}'"), player, GAMES, queues)?;
            let accuracy = accuracies.iter().sum::<f64>() / accuracies.len() as f64;
            println!(
                "{rules}, {player}: accuracy {accuracy:.0}; {blamed} of {moves} moves blamed; \
                 the better move did better in {confirmed} of those"
            );
        }
    }
    Ok(())
}
