//! Holds the solver equal to playing every list of moves afresh, under each bundled rule mod.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::rules::testing::seeded;
use crate::rules::{Move, Rng, State};
use crate::store::{Place, Store};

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
    let (name, keys, goal) = (sample.name, sample.keys, sample.goals[pick(sample.goals.len())]);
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

/// Every token that can be played, whatever the move generator says, in one of its spellings.
fn tokens(state: &State) -> Vec<Move> {
    let places = (1..=4).flat_map(|column| "NESW".chars().map(move |facing| format!("{column}{facing}")));
    let rows = || (1..=8).map(|row| row.to_string()).chain([String::new()]);
    let all = places
        .flat_map(|place| rows().map(move |row| format!("{place}{row} h{place}{row} ")))
        .collect::<String>();
    let usual = |played: Move| state.apply(played, &mut crate::rules::NoMods).ok()?.1.usual;
    let legal = parse_moves(&all, 4)
        .unwrap()
        .into_iter()
        .filter_map(|played| Some((usual(played)?.token(state.settings()), played)));
    legal.collect::<BTreeMap<_, _>>().into_values().collect()
}

/// Each line is played as `run` plays it, in a game of its own.
fn by_running(config: &GameConfig, line: &[Move], wins: &mut BTreeSet<String>) {
    let record = Engine::start(config, line, &Arc::default()).unwrap().1;
    if record.state.status == Status::Won {
        wins.insert(write_moves(&record.line(), record.state.settings()));
    }
    tokens(&record.state)
        .into_iter()
        .for_each(|played| by_running(config, &[line, &[played]].concat(), wins));
}

#[test]
fn solve_finds_just_the_lines_that_win_when_they_are_run() {
    for sample in &SAMPLES {
        let solvable = std::cell::Cell::new(0);
        proptest!(seeded(5), |(seed in 0..10_000_u32)| {
            let (config, mut wins) = (config_of(sample, seed), BTreeSet::new());
            by_running(&config, &[], &mut wins);
            let settings = *Game::start(config.clone()).unwrap().record.state.settings();
            let tally = solve(&config, 2).unwrap();
            let found: BTreeSet<String> = tally.lines.iter().map(|line| write_moves(line, &settings)).collect();
            prop_assert_eq!((tally.count as usize, tally.complete, &found), (wins.len(), true, &wins), "{}", sample.name);
            solvable.set(solvable.get() + usize::from(!wins.is_empty()));
        });
        assert!(solvable.get() > 0, "no {} level was solvable, so little was shown", sample.name);
    }
}

#[test]
fn a_puzzle_with_no_goal_is_searched_only_if_a_mod_can_win_it() {
    let level = "mode = 'puzzle'\nboard = [{ queue = [[1, 1]] }]";
    let wins = "function afterTurn(game) if game:get(6, 2) then game:win() end end";
    assert_eq!(solve(&GameConfig::of(level, &[wins]), 1).unwrap().verdict(), Verdict::Unique);
    assert!(solve(&GameConfig::of(level, &[""]), 1).unwrap_err().to_string().ends_with("it has no goal"));
}
