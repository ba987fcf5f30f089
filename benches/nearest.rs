//! The nearest result against the verdict: `cargo bench --features bench --bench nearest`.

use ochimono::bench::{Measured, nearest};

const PAIRS: &str = "board = [{ queue = [[1, 2], [3, 4], [2, 4], [3, 1], [4, 1]], cells = [
    [0, 3, 0, 0, 0, 0], [2, 3, 0, 0, 4, 0], [1, 1, 2, 6, 4, 3], [4, 6, 2, 3, 1, 3], [4, 4, 1, 3, 1, 6]] }]";

const BLOCKS: &str =
    "rules = 'tetromino'\nsettings.hold = false\nboard = [{ queue = ['T', 'L', 'S', 'J'], cells = [
    [8, 8, 8, 0, 0, 0, 0, 8, 8, 8], [8, 8, 8, 0, 0, 0, 0, 8, 8, 8], [8, 8, 8, 8, 0, 0, 0, 8, 8, 8],
    [8, 8, 8, 8, 0, 0, 8, 8, 8, 8]] }]";

/// A board, its mod and the kind of its goal.
const PUZZLES: [(&str, &str, &str); 13] = [
    (PAIRS, "", "chain"),
    (PAIRS, "", "score"),
    (PAIRS, "", "count_at_once"),
    (PAIRS, "", "clear"),
    (PAIRS, "double-score", "score"),
    (PAIRS, "hot-streak", "score"),
    (PAIRS, "ice", "chain"),
    (PAIRS, "ice", "clear"),
    (BLOCKS, "", "total_lines"),
    (BLOCKS, "", "score"),
    (BLOCKS, "", "clear"),
    (BLOCKS, "cascade", "total_lines"),
    (BLOCKS, "cascade", "cascade.cascade"),
];

fn main() -> Measured<()> {
    for (board, name, kind) in PUZZLES {
        let mods = if name.is_empty() { String::new() } else { format!("mods = ['{name}']") };
        let number = if kind == "clear" { "" } else { ", at_least = 1" };
        let level = format!("{mods}\ngoal = {{ kind = '{kind}'{number} }}\n{board}");
        let family = if board == PAIRS { "pairs" } else { "tetrominoes" };
        // A goal of clearing has no number to raise.
        for above in [1, 2].into_iter().take(if kind == "clear" { 1 } else { 2 }) {
            let [verdict, proof] = nearest(&level, above)?;
            let case = format!("{family} {name} {kind}, {above} out of reach");
            let ratio = proof.div_duration_f64(verdict);
            println!("{case:<56} verdict {verdict:9.2?}   nearest {proof:9.2?}   {ratio:.1} times");
        }
    }
    Ok(())
}
