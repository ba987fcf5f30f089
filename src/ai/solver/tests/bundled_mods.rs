//! Holds the solver to the oracle under each bundled rule mod.

use std::collections::BTreeSet;

use super::random_mods::check_against_the_oracle;
use crate::ai::solver::{Limits, Solver, Verdict};
use crate::mods::game::{Game, GameConfig};
use crate::rules::labels::parse_moves;
use crate::rules::{Move, NoMods, Rng, State};
use crate::store::{Place, Store};

/// What to make small levels of, for one mod.
struct Sample {
    name: &'static str,
    /// The level's other keys.
    keys: &'static str,
    cells: &'static [u16],
    steps: &'static [&'static str],
    goals: &'static [&'static str],
}

const PAIRS: &[&str] = &["[1, 1]", "[1, 2]", "[2, 2]"];
const CHAINS: &[&str] = &[
    "kind = 'chain', at_least = 1",
    "kind = 'total_count', at_least = 6",
    "kind = 'clear', color = 'green'",
];
const ROWS: &[&str] = &["kind = 'total_lines', at_least = 2", "kind = 'score', at_least = 300"];

const SAMPLES: [Sample; 11] = [
    Sample {
        name: "capsules",
        keys: "legend = { 10 = 'capsules.green_germ', 11 = 'capsules.green_half:right', 12 = 'capsules.blue_half:left' }",
        cells: &[0, 1, 10, 10, 11, 12],
        steps: &["[1, 1]", "[1, 2]"],
        goals: &["kind = 'capsules.cure'", "kind = 'chain', at_least = 1"],
    },
    Sample {
        name: "crash-gems",
        keys: "legend = { 10 = 'crash-gems.green_crash', 11 = 'crash-gems.green_timer:turns=2' }",
        cells: &[1, 1, 2, 11],
        steps: &["[1, 2]", "[2, 10]"],
        goals: CHAINS,
    },
    Sample {
        name: "water",
        keys: "options.water.depth = 3",
        cells: &[0, 1, 1, 2],
        steps: PAIRS,
        goals: CHAINS,
    },
    Sample {
        name: "bombs",
        keys: "legend = { 10 = 'bombs.bomb' }",
        cells: &[1, 2, 2, 6, 10],
        steps: &["[2, 2]", "[10, 1]"],
        goals: CHAINS,
    },
    Sample {
        name: "ice",
        keys: "legend = { 10 = 'ice.green_ice' }",
        cells: &[1, 2, 2, 2, 10],
        steps: &["[2, 2]", "[10, 2]"],
        goals: CHAINS,
    },
    Sample {
        name: "viruses",
        keys: "legend = { 10 = 'viruses.green_virus' }",
        cells: &[0, 1, 1, 2, 10],
        steps: &["[1, 1]", "[1, 2]"],
        goals: &["kind = 'viruses.cure'", "kind = 'chain', at_least = 1"],
    },
    Sample {
        name: "columns",
        keys: "",
        cells: &[1, 2, 3, 4],
        steps: &[
            "{ piece = 'columns.triple', cells = [1, 2, 2] }",
            "{ piece = 'columns.triple', cells = [1, 2, 3] }",
        ],
        goals: CHAINS,
    },
    Sample {
        name: "rising-floor",
        keys: "options.rising-floor.every = 1",
        cells: &[1, 2],
        steps: PAIRS,
        goals: CHAINS,
    },
    Sample {
        name: "fever",
        keys: "options.fever.gauge = 1",
        cells: &[1, 2],
        steps: PAIRS,
        goals: &["kind = 'chain', at_least = 2"],
    },
    Sample {
        name: "cascade",
        keys: "rules = 'tetromino'\nsettings.hold = false",
        cells: &[0, 0, 1, 2, 8],
        steps: &["'O'", "'I'", "'S'"],
        goals: &["kind = 'cascade.cascade'", ROWS[0], ROWS[1]],
    },
    Sample {
        name: "pentominoes",
        keys: "rules = 'tetromino'",
        cells: &[0, 8, 8],
        steps: &["'pentominoes.X'", "'pentominoes.I5'", "'O'"],
        goals: ROWS,
    },
];

fn config_of(sample: &Sample, seed: u32) -> GameConfig {
    let mut rng = Rng::stream(&seed.to_string(), sample.name);
    let mut pick = |count: usize| rng.up_to(count as u64 - 1) as usize;
    let cells = [(); 2].map(|()| [(); 4].map(|()| sample.cells[pick(sample.cells.len())]));
    let queue = [(); 2].map(|()| sample.steps[pick(sample.steps.len())]).join(", ");
    let name = sample.name;
    let keys = sample.keys;
    let goal = sample.goals[pick(sample.goals.len())];
    let level = format!(
        "mods = ['{name}']\nopening = 'wait'\nsettings.width = 4\nsettings.height = 6\n{keys}
        goal = {{ {goal} }}\nboard = [{{ queue = [{queue}], cells = {cells:?} }}]"
    );
    let config = GameConfig::of(&level, &[]);
    GameConfig {
        scripts: Store::at("none").scripts_of(&config.level, &Place::Bundled(String::new())).unwrap(),
        ..config
    }
}

/// Every token that can be played, whatever [`State::moves`] says, as solutions write it.
fn legal_tokens(state: &State) -> BTreeSet<String> {
    let mut tokens = String::new();
    for column in 1..=4 {
        for facing in ['N', 'E', 'S', 'W'] {
            for row in ["", "1", "2", "3", "4", "5", "6", "7", "8"] {
                tokens += &format!("{column}{facing}{row} h{column}{facing}{row} ");
            }
        }
    }
    let usual = |played: Move| state.apply(played, &mut NoMods).ok()?.1.usual;
    let legal = parse_moves(&tokens, 4).unwrap().into_iter().filter_map(usual);
    // A hold that brings the same piece is not listed.
    let is_listed = |played: &Move| !played.finesse().hold || state.step_played(true) != state.next_step();
    legal.filter(is_listed).map(Move::long_token).collect()
}

#[test]
fn every_bundled_rule_mod_is_solved_as_it_is_played() {
    for sample in &SAMPLES {
        let mut solutions = 0;
        for seed in 0..4 {
            let config = config_of(sample, seed);
            let case = format!("{}, seed {seed}", sample.name);
            let state = Game::start(config.clone()).unwrap().record.state;
            assert_eq!(
                legal_tokens(&state),
                state.moves().into_iter().map(Move::long_token).collect(),
                "{case}"
            );
            solutions += check_against_the_oracle(&config, &case).unwrap();
        }
        assert!(solutions > 0, "no {} level was solvable, so little was shown", sample.name);
    }
}

#[test]
fn a_puzzle_with_no_goal_is_searched_only_if_a_mod_can_win_it() {
    let level = "mode = 'puzzle'\nboard = [{ queue = [[1, 1]] }]";
    let solve = |script| Solver::start(&GameConfig::of(level, &[script]), Limits::all(0), 1).wait();
    let wins = "function afterTurn(game) if game:get(6, 2) then game:win() end end";
    assert_eq!(solve(wins).unwrap().verdict(), Verdict::Unique);
    assert!(solve("").unwrap_err().to_string().ends_with("it has no goal"));
}
