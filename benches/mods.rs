//! The cost of the bundled rule mods: `cargo bench --features bench --bench mods`.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;

use ochimono::bench::{modded_verdict, reloads, report, turns};

const CHAIN_MODS: [&str; 9] =
    ["bombs", "ice", "viruses", "columns", "rising-floor", "fever", "capsules", "water", "spinner"];
const TETROMINO_MODS: [&str; 2] = ["cascade", "pentominoes"];

/// Each mod with a goal that few lines meet, its own cell if it has one, and the number of pairs.
const PUZZLES: [(&str, &str, &str, usize); 15] = [
    ("double-score", "kind = 'score', at_least = 9000", "", 5),
    ("high-wire", "kind = 'score', at_least = 5000", "", 5),
    ("hot-streak", "kind = 'score', at_least = 5000", "", 5),
    ("jackpot", "kind = 'score', at_least = 2200", "", 5),
    ("payback", "kind = 'score', at_least = 4500", "", 5),
    ("wanted", "kind = 'score', at_least = 5000", "", 5),
    ("ice", "kind = 'chain', at_least = 6", "red_ice", 5),
    ("bombs", "kind = 'chain', at_least = 2", "bomb", 4),
    ("viruses", "kind = 'total_count', at_least = 8", "green_virus", 4),
    ("columns", "kind = 'chain', at_least = 5", "", 4),
    ("rising-floor", "kind = 'chain', at_least = 4", "", 4),
    ("fever", "kind = 'chain', at_least = 4", "", 4),
    ("capsules", "kind = 'chain', at_least = 1", "", 4),
    ("water", "kind = 'chain', at_least = 4", "", 4),
    ("crash-gems", "kind = 'total_count', at_least = 3", "green_crash", 4),
];

/// The same for the tetromino rules, with the queue.
const STACKS: [(&str, &str, &[&str]); 2] = [
    ("cascade", "kind = 'cascade.cascade', at_least = 3", &["T", "L", "S", "J"]),
    (
        "pentominoes",
        "kind = 'total_lines', at_least = 3",
        &["pentominoes.P", "pentominoes.U", "pentominoes.V", "pentominoes.T5"],
    ),
];

/// Small mods of the kinds that could slow a search, each with the number of pairs.
const KINDS: [(&str, usize, &str); 6] = [
    (
        "coroutine",
        4,
        "local column = coroutine.wrap(function() while true do for x = 1, 6 do coroutine.yield(x) end end end)
         function afterTurn(game) if game:get(column(), 4) then game:lose() end end",
    ),
    (
        "holes",
        4,
        "local used = {} function onLock(_, lock) used[lock.cells[1].x] = true end
         function afterTurn(game) if used[1] and #used > 1 then game:lose() end end",
    ),
    (
        "all-cells",
        4,
        "function afterTurn(game) local tilt = 0
         for _, cell in ipairs(game:cells()) do tilt = tilt + cell.x - 3.5 end
         if math.abs(tilt) > 8 then game:lose() end end",
    ),
    (
        "all-names",
        4,
        "function afterTurn(game) local tilt = 0
         for _, cell in ipairs(game:cells()) do tilt = tilt + (cell.x - 3.5) * #cell.name end
         if math.abs(tilt) > 40 then game:lose() end end",
    ),
    (
        "history",
        5,
        "local log = {} function onLock(_, lock) log[#log + 1] = lock.cells[1].x end
         function afterTurn(game) if #log > 1 and log[#log] == log[#log - 1] then game:lose() end end",
    ),
    ("swapping", 5, "function afterTurn(game) game:swap(1, 1, 6, 1) end"),
];

fn puzzle_of_a_kind(name: &str, pairs: usize) -> String {
    let queue = &[[4, 1], [2, 4], [1, 2], [5, 4], [1, 5]][..pairs];
    let cells = [[0, 2, 0, 0, 5, 0], [4, 1, 2, 0, 1, 5], [4, 4, 1, 2, 2, 5]];
    format!(
        "mods = ['{name}']
goal = {{ kind = 'chain', at_least = 3 }}
board = [{{ queue = {queue:?}, cells = {cells:?} }}]"
    )
}

fn puzzle(name: &str, goal: &str, cell: &str, pairs: usize) -> String {
    let queue = &[[1, 2], [3, 4], [2, 4], [3, 1], [4, 1]][..pairs];
    let (odd, legend) =
        if cell.is_empty() { (6, String::new()) } else { (10, format!("10 = '{name}.{cell}'")) };
    let cells = [
        [0, 3, 0, 0, 0, 0],
        [2, 3, 0, 0, 4, 0],
        [1, 1, 2, odd, 4, 3],
        [4, odd, 2, 3, 1, 3],
        [4, 4, 1, 3, 1, odd],
    ];
    format!(
        "mods = ['{name}']
legend = {{ {legend} }}
goal = {{ {goal} }}
        board = [{{ queue = {queue:?}, cells = {cells:?} }}]"
    )
}

fn stack(name: &str, goal: &str, queue: &[&str]) -> String {
    let cells = [3..7, 3..7, 4..7, 4..6]
        .map(|gap| (0..10).map(|x| 8 * u8::from(!gap.contains(&x))).collect::<Vec<_>>());
    format!(
        "mods = ['{name}']
rules = 'tetromino'
settings.hold = false
goal = {{ {goal} }}
        board = [{{ queue = {queue:?}, cells = {cells:?} }}]"
    )
}

/// Tests and annotations have a second dot in their names.
fn bundled_mods() -> std::io::Result<BTreeSet<String>> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts"))?.flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().replace(".lua", ""));
    Ok(names.filter(|name| !name.contains('.')).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let level = |name: &str| {
        format!(
            "mods = ['{name}']\nrules = '{}'\n",
            if TETROMINO_MODS.contains(&name) { "tetromino" } else { "tsu" }
        )
    };
    for name in bundled_mods()? {
        report(&format!("turn: {name}"), turns(home.path(), &level(&name), 5000)?);
    }
    for name in CHAIN_MODS.into_iter().chain(TETROMINO_MODS) {
        let pack = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("levels").join(name))?;
        let verdict =
            |file: std::fs::DirEntry| modded_verdict(home.path(), &std::fs::read_to_string(file.path())?);
        report(
            &format!("verdict: its {name} levels"),
            pack.flatten()
                .filter(|file| file.file_name() != "pack.toml")
                .map(verdict)
                .collect::<Result<_, _>>()?,
        );
    }
    let puzzles = PUZZLES.map(|(name, goal, cell, pairs)| (name, pairs, puzzle(name, goal, cell, pairs)));
    let stacks = STACKS.map(|(name, goal, queue)| (name, queue.len(), stack(name, goal, queue)));
    for (name, pieces, level) in puzzles.into_iter().chain(stacks) {
        report(&format!("verdict: {pieces} pieces, {name}"), vec![modded_verdict(home.path(), &level)?]);
    }
    let scripts = home.path().join("scripts");
    std::fs::create_dir_all(&scripts)?;
    for (name, pairs, source) in KINDS {
        std::fs::write(scripts.join(format!("{name}.lua")), source)?;
        let time = modded_verdict(home.path(), &puzzle_of_a_kind(name, pairs))?;
        report(&format!("verdict: {pairs} pairs, {name}"), vec![time]);
    }
    let long_game = level("columns") + "settings = { colors = 3, height = 24 }";
    report("save to board: columns, 500 moves", reloads(home.path(), &long_game, 500, 20)?);
    Ok(())
}
