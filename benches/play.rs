//! The cost of a frame, an undo, a long list and a live match: `cargo bench --features bench`.

use std::error::Error;

use ochimono::bench::{chain_frames, listing, live_match, marked_frames, report, sprint_steps, undos};

const MODS: &str = "mods = ['hot-streak', 'wanted', 'high-wire']\n";

/// A mark on each square of a board of 10 by 20: every shape, and numbers.
const MARKS: &str = "
    local SHAPES = { 'ring', 'dot', 'cross', 'star', 'frame' }
    function draw(game, canvas)
      for at = 0, 199 do
        local shape = SHAPES[at % 6 + 1]
        canvas:mark{ x = at % 10 + 1, y = at // 10 + 1, shape = shape, text = not shape and at or nil }
      end
    end";

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let twins = format!("{MODS}{}", include_str!("../levels/demo/twin-chains.toml"));
    for (name, level) in [("two boards, 5 links", twins), ("full board, 19 links", longest_chain()?)] {
        for scale in [1.0, 2.0] {
            report(&format!("frame: {name}, {scale}x DPI"), chain_frames(home.path(), &level, scale)?);
        }
    }
    let skinned = longest_chain()?.replace("'wanted'", "'wanted', 'orchard'");
    report("frame: full board, 19 links, with a skin", chain_frames(home.path(), &skinned, 1.0)?);
    std::fs::create_dir_all(home.path().join("scripts"))?;
    std::fs::write(home.path().join("scripts/marks.lua"), MARKS)?;
    let level = format!(
        "mods = ['marks']\nrules = 'tetromino'\nmode = 'puzzle'\nboard = [{{ queue = ['T'], cells = {:?} }}]",
        [[1, 2, 3, 4, 5, 6, 7, 1, 2, 0]; 10]
    );
    report("frame: 200 marks over 90 blocks", marked_frames(home.path(), &level, 200)?);

    for (name, counts_keys) in [("without", false), ("with", true)] {
        let [steering, locking] = sprint_steps(counts_keys, 200)?;
        report(&format!("Sprint {name} finesse: a step that steers"), steering);
        report(&format!("Sprint {name} finesse: a step that locks"), locking);
    }

    // Every second move pops a group and clears the board, so every hook is at work.
    let level = format!("{MODS}mode = 'puzzle'\n[[board]]\nqueue = [{}]", "[4, 4],".repeat(1000));
    report("undo at move 1,000", undos(home.path(), &level, &"3N ".repeat(1000), 50)?);

    for rules in ["tsu", "tetromino"] {
        let (played, dropped) =
            live_match(home.path(), &format!("mode = 'versus'\ncpu = [4, 4]\nrules = '{rules}'"), 30.0)?;
        println!("live match: {rules}, {played} steps played, {dropped} dropped");
    }
    for number in 0..5000 {
        let pack = home.path().join(format!("levels/pack-{}", number / 1000));
        std::fs::create_dir_all(&pack)?;
        let levels = [
            include_str!("../levels/expert/05-double-figures.toml"),
            include_str!("../levels/bombs/02-powder-trail.toml"),
        ];
        std::fs::write(pack.join(format!("{number}.toml")), levels[number % 2])?;
    }
    let (opening, frames) = listing(home.path())?;
    report("open a list of 5,000 levels", vec![opening]);
    report("frame: scrolling through it", frames);
    Ok(())
}

/// The longest of the reference chains, as a level.
fn longest_chain() -> Result<String, Box<dyn Error>> {
    let cases =
        include_str!("../tests/data/chains.jsonl").lines().map(serde_json::from_str::<serde_json::Value>);
    let case = cases.flatten().find(|case| case["chain"] == 19).ok_or("no chain has 19 links")?;
    let rows: Vec<String> = serde_json::from_value(case["board"].clone())?;
    let numbers = |row: &String| row.chars().filter_map(|letter| ".GBPRYO".find(letter)).collect::<Vec<_>>();
    Ok(format!("{MODS}[[board]]\ncells = {:?}", rows.iter().map(numbers).collect::<Vec<_>>()))
}
