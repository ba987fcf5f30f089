//! The cost of actions and runs: `cargo bench --features bench --bench actions`.

use std::error::Error;

use ochimono::bench::{modded_verdict, reloads_in_a_run, report, turns};

/// No color is ever too few to pop, and nearly every swap is legal, so little can be skipped.
const CROWDED: &str = "
    mods = ['swap']
    goal = { kind = 'chain', at_least = 3 }
    [[board]]
    actions = { swap = 4 }
    cells = [[0, 3, 1, 0, 2, 0], [2, 1, 4, 3, 4, 1], [1, 4, 2, 1, 3, 2], [4, 3, 3, 2, 1, 4]]";

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    report("turn: swap", turns(home.path(), "mods = ['swap']", 5000)?);
    report("turn: charms", turns(home.path(), "mods = ['charms']\noptions.charms.targets = 10", 5000)?);
    let hardest = include_str!("../levels/swap/08-last-word.toml");
    for (name, level) in [("9 cells", hardest), ("21 cells", CROWDED)] {
        let times = (0..5).map(|_| modded_verdict(home.path(), level)).collect::<Result<_, _>>()?;
        report(&format!("verdict: 4 swaps, {name}"), times);
    }
    report("save to board: charms, 80 moves", reloads_in_a_run(home.path(), "mods = ['charms']", 80, 20)?);
    Ok(())
}
