//! The cost of the bundled rule mods: `cargo bench --features bench --bench mods`.

use std::error::Error;
use std::path::Path;

use ochimono::bench::{modded_verdict, reloads, report, turns};

const CHAIN_MODS: [&str; 6] = ["bombs", "ice", "viruses", "columns", "rising-floor", "fever"];
const TETROMINO_MODS: [&str; 2] = ["cascade", "pentominoes"];

/// A tall board on which no three pairs meet the goal, so that every line is played to its end.
const THREE_PAIRS: &str = "goal = { kind = 'chain', at_least = 19 }
[[board]]
queue = [[1, 2], [3, 4], [2, 4]]
cells = [
  [1, 2, 3, 4, 1, 2], [3, 4, 1, 2, 3, 4], [3, 4, 1, 2, 3, 4], [1, 2, 3, 4, 1, 2],
  [1, 2, 3, 4, 1, 2], [3, 4, 1, 2, 3, 4], [3, 4, 1, 2, 3, 4], [1, 2, 3, 4, 1, 2],
]";

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let level = |name: &str| {
        format!(
            "mods = ['{name}']\nrules = '{}'\n",
            if CHAIN_MODS.contains(&name) { "tsu" } else { "tetromino" }
        )
    };
    for name in CHAIN_MODS.into_iter().chain(TETROMINO_MODS) {
        report(&format!("turn: {name}"), turns(home.path(), &level(name), 5000)?);
        let pack = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("levels").join(name))?;
        let verdict =
            |file: std::fs::DirEntry| modded_verdict(home.path(), &std::fs::read_to_string(file.path())?);
        report(
            &format!("verdict: its {name} levels"),
            pack.flatten().map(verdict).collect::<Result<_, _>>()?,
        );
    }
    for name in CHAIN_MODS {
        report(
            &format!("verdict: three pairs, {name}"),
            vec![modded_verdict(home.path(), &(level(name) + THREE_PAIRS))?],
        );
    }
    let long_game = level("columns") + "settings = { colors = 3, height = 24 }";
    report("save to board: columns, 500 moves", reloads(home.path(), &long_game, 500, 20)?);
    Ok(())
}
