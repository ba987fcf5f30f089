//! The solver and the generator: `cargo bench --features bench --bench solve`.

use std::time::{Duration, Instant};

use ochimono::bench::{Measured, generated, report, resolves, search, verdict};
use serde_json::Value;

fn cases(lines: &str) -> Measured<Vec<Value>> {
    Ok(lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn chain_goal(links: usize) -> String {
    format!("[[goal]]\nkind = 'chain'\nexactly = {links}")
}

fn main() -> Measured<()> {
    let chains = cases(include_str!("../tests/data/chains.jsonl"))?;
    let boards: Vec<Vec<String>> =
        chains.iter().map(|case| serde_json::from_value(case["board"].clone())).collect::<Result<_, _>>()?;
    report(
        "resolve and score a board",
        resolves(&boards, chains.iter().filter_map(|case| case["score"].as_i64()).sum())?,
    );

    let twenty = |seed: usize| {
        let start = Instant::now();
        generated(&chain_goal(5), 3, 20, &seed.to_string()).map(|_| start.elapsed())
    };
    report("generate twenty 5-chains of 3 pairs", (0..11).map(twenty).collect::<Measured<_>>()?);

    for (pieces, links, count) in [(4, 6, 50), (6, 8, 10)] {
        let puzzles = generated(&chain_goal(links), pieces, count, "bench")?;
        report(
            &format!("verdict: {links}-chains of {pieces} pairs"),
            puzzles.iter().map(|level| verdict(level)).collect::<Measured<_>>()?,
        );
    }
    heavy_puzzles()
}

fn heavy_puzzles() -> Measured<()> {
    let puzzles = cases(include_str!("../tests/data/puzzles.jsonl"))?;
    for case in puzzles.iter().filter(|case| case["heavy"] == true) {
        let link = case["url"].as_str().ok_or("a puzzle has no link")?;
        let mut best = [Duration::MAX; 2];
        for threads in [1, 2].repeat(5) {
            let (time, count) = search(link, u64::MAX, threads)?;
            assert_eq!(case["count"], count);
            best[threads - 1] = best[threads - 1].min(time);
        }
        let (goal, gain) = (&link[link.len() - 3..], best[0].div_duration_f64(best[1]));
        println!(
            "heavy puzzle {goal}: one thread {:9.2?}, two {:9.2?}, {gain:.2} times as fast",
            best[0], best[1]
        );
    }
    Ok(())
}
