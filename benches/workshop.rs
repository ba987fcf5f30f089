//! A script of 5,000 lines, and a mod's comparison: `cargo bench --features bench --bench workshop`.

use ochimono::bench::{Measured, comparison, completions, report, typing_frames};

/// Ten lines, with a `#` where each copy gets its own number.
const FUNCTION: &str = r#"-- What the groups of a link pay under rule #.
function rule_#(game, link)
  local total_# = game.options.bonus * link.chain
  for _, group in ipairs(link.groups) do
    if group.color == "red" and game:get(1, #) then
      total_# = total_# + math.floor(group.size * 1.5)
    end
  end
  return { points = total_#, label = "Rule #" }
end
"#;

const TYPED: &str =
    "function onErase(game, group)\nif group.size > 4 then\ngame:say(group.color)\nend\nend\n";

fn main() -> Measured<()> {
    let script: String = (0..500).map(|number| FUNCTION.replace('#', &number.to_string())).collect();
    report("completion: a member of `game`", completions(&script, "function act(game) game:")?);
    report("completion: a cell's name", completions(&script, "function act(game) game:count('")?);
    report("completion: one of 1,000 names", completions(&script, "function act(game) ru")?);
    report("frame: typing at line 5,000", typing_frames(&script, &TYPED.repeat(5))?);
    let mods = [("hot-streak", "tsu"), ("hot-streak", "tetromino"), ("crash-gems", "tsu"), ("charms", "tsu")];
    for (name, rules) in mods {
        for threads in [2, 1] {
            let time = comparison(name, rules, threads)?;
            println!("20 seeds, twice each: {name}, {rules}, {threads} at once: {time:.2?}");
        }
    }
    Ok(())
}
