//! The generator under mods and for tetrominoes: `cargo bench --features bench --bench generate`.

use std::time::Instant;

use ochimono::bench::{Measured, generated, report};

/// The rules, the mod and the goal.
const CASES: [(&str, &str, &str); 18] = [
    ("tsu", "bombs", "kind = 'chain', exactly = 4"),
    ("tsu", "ice", "kind = 'chain', exactly = 4"),
    ("tsu", "viruses", "kind = 'viruses.cure'"),
    ("tsu", "columns", "kind = 'chain', exactly = 4"),
    ("tsu", "rising-floor", "kind = 'chain', exactly = 4"),
    ("tsu", "fever", "kind = 'chain', exactly = 4"),
    ("tsu", "water", "kind = 'chain', exactly = 4"),
    ("tsu", "spinner", "kind = 'chain', exactly = 4"),
    ("tsu", "capsules", "kind = 'chain', exactly = 3"),
    ("tsu", "crash-gems", "kind = 'chain', exactly = 3"),
    ("tsu", "swap", "kind = 'clear'"),
    ("tsu", "swap", "kind = 'chain', exactly = 4"),
    ("tsu", "payback", "kind = 'chain', exactly = 4"),
    ("tetromino", "cascade", "kind = 'cascade.cascade', at_least = 2"),
    ("tetromino", "pentominoes", "kind = 'clear'"),
    ("tetromino", "", "kind = 'clear'"),
    ("tetromino", "", "kind = 't_spin', exactly = 2"),
    ("tetromino", "", "kind = 'total_lines', exactly = 4"),
];

fn main() -> Measured<()> {
    println!("Twenty puzzles of three steps");
    for (rules, name, goal) in CASES {
        let mods = if name.is_empty() { String::new() } else { format!("mods = ['{name}']") };
        let level = format!("rules = '{rules}'\n{mods}\ngoal = [{{ {goal} }}]");
        let twenty = |seed: usize| {
            let start = Instant::now();
            generated(&level, 3, 20, &seed.to_string()).map(|_| start.elapsed())
        };
        report(&format!("{name} {goal}"), (0..3).map(twenty).collect::<Measured<_>>()?);
    }
    Ok(())
}
