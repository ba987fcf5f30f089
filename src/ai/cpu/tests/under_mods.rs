//! What the CPU does under mods that move or recolor the board, and with their actions.

use std::sync::{Arc, LazyLock};

use crate::ai::cpu::{Cpu, GameMods, Observation, Style};
use crate::mods::game::{GameConfig, Stepper};
use crate::rules::{Move, State, Status, Turn};

macro_rules! sample_mod {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/data/cpu-mods/", $name, ".lua"))
    };
}

/// The strongest style, with a smaller search.
static QUICK: LazyLock<Style> =
    LazyLock::new(|| Style { width: 6, depth: 4, guesses: 1, ..Style::strongest().clone() });

const ENDLESS_BLOBS: &str = "mode = 'endless'\nrules = 'tsu'";
const ENDLESS_BLOCKS: &str = "mode = 'endless'\nrules = 'tetromino'";

struct PlayedGame {
    cpu: Cpu,
    state: State,
    turns: Vec<Turn>,
}

impl PlayedGame {
    fn of(style: &'static Style, level: &str, source: &str, moves: usize) -> Self {
        let config = GameConfig::of(level, &[source]);
        let (mut stepper, mut now) = Stepper::start(&config, &[], &Arc::default()).unwrap();
        let mut cpu = Cpu::new(style);
        let mut turns = Vec::new();
        while turns.len() < moves && now.state.status == Status::Playing {
            let best = cpu.think(&Observation::of(&now.state, ""), GameMods::of(&mut stepper, &now))[0];
            let (after, turn) = stepper.play(&now, best).unwrap();
            now = after;
            turns.push(turn);
        }
        Self { cpu, state: now.state, turns }
    }

    /// The indices of the turns that were actions.
    fn actions(&self) -> Vec<usize> {
        let is_action = |&index: &usize| matches!(self.turns[index].played, Some(Move::Act { .. }));
        (0..self.turns.len()).filter(is_action).collect()
    }
}

#[test]
fn it_notices_just_the_mods_that_its_model_is_wrong_about() {
    let notices = |level, source| PlayedGame::of(&QUICK, level, source, 4).cpu.has_wrong_model();
    for level in [ENDLESS_BLOBS, ENDLESS_BLOCKS] {
        assert!(notices(level, sample_mod!("sideways")), "{level}");
        assert!(notices(level, sample_mod!("conveyor")), "{level}");
        assert!(!notices(level, sample_mod!("booster")), "{level}");
        assert!(!notices(level, "function afterTurn(game) game:swap(1, 1, 1, 1) end"), "{level}");
    }
    assert!(notices(ENDLESS_BLOBS, sample_mod!("seasons")));
    assert!(notices(ENDLESS_BLOBS, sample_mod!("drizzle")));
    assert!(!notices(ENDLESS_BLOBS, sample_mod!("three-in-a-line")));
}

#[test]
fn it_survives_and_builds_chains_on_a_board_that_moves() {
    for (source, links) in
        [(sample_mod!("sideways"), 5), (sample_mod!("conveyor"), 5), (sample_mod!("vandal"), 4)]
    {
        // More blobs than the board has room for.
        let state = PlayedGame::of(&QUICK, ENDLESS_BLOBS, source, 45).state;
        assert!(
            state.status == Status::Playing && state.best_chain >= links,
            "{}: {source}",
            state.best_chain
        );
    }
}

#[test]
fn it_builds_chains_where_only_three_side_by_side_pop() {
    static STYLE: LazyLock<Style> =
        LazyLock::new(|| Style { width: 12, depth: 5, enough: 12_000, ..QUICK.clone() });
    let state = PlayedGame::of(&STYLE, ENDLESS_BLOBS, sample_mod!("three-in-a-row"), 35).state;
    assert!(state.best_chain >= 7, "{}", state.best_chain);
}

#[test]
fn it_clears_lines_on_a_board_that_moves() {
    let state = PlayedGame::of(&QUICK, ENDLESS_BLOCKS, sample_mod!("carousel"), 30).state;
    assert!(state.family_state.streak().lines >= 6, "{}", state.grid);
}

#[test]
fn it_keeps_a_booster_for_a_chain() {
    let game = PlayedGame::of(Style::of_strength(3).unwrap(), ENDLESS_BLOBS, sample_mod!("booster"), 30);
    let boosted: Vec<usize> =
        game.actions().iter().map(|index| game.turns[index + 1].links().count()).collect();
    assert!(!boosted.is_empty() && boosted.iter().all(|&links| links >= 2), "{boosted:?}");
}

#[test]
fn it_waits_with_a_limited_action_while_its_pay_rises() {
    for level in [ENDLESS_BLOBS, ENDLESS_BLOCKS] {
        let game = PlayedGame::of(Style::of_strength(3).unwrap(), level, sample_mod!("cash-in"), 30);
        let pay: Vec<i64> = game.actions().iter().map(|&index| game.turns[index].points()).collect();
        assert!(pay.len() == 3 && pay.iter().all(|&points| points >= 1000), "{level}: {pay:?}");
    }
}

#[test]
fn it_leaves_alone_an_action_that_pays_less_than_a_piece() {
    let penny = "mod = { actions = { tap = {} } }\nfunction act(_, action) action.score = 5 end";
    for level in [ENDLESS_BLOBS, ENDLESS_BLOCKS] {
        assert_eq!(PlayedGame::of(&QUICK, level, penny, 5).actions(), [0; 0], "{level}");
    }
}

#[test]
fn it_plays_an_action_if_every_placement_loses() {
    let needs_a_gap = "mod = { actions = { dig = {} } }
        function beforeGame(game) game:set(1, 1, 'garbage') end
        function act(game) game:set(1, 1, nil) end
        function afterTurn(game) if game:get(1, 1) == 'garbage' then game:lose() end end";
    let game = PlayedGame::of(&QUICK, ENDLESS_BLOBS, needs_a_gap, 3);
    assert_eq!((game.actions(), game.state.status), (vec![0], Status::Playing));
}
