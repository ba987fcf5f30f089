//! Finds a small puzzle's solutions by playing every list of moves, with nothing merged, pruned or
//! remembered.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::ai::solver::{Line, Tally};
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::{Facing, Move, NoMods, Placement, PlacementDetails, State, Status, Step};

/// A line of play.
#[derive(Clone, Default)]
struct Path {
    line: Line,
    /// What a player sees of each move. Lines that look the same are one solution.
    look: Vec<String>,
}

impl Path {
    fn push(&mut self, from: &State, played: Move) {
        self.line.push(played);
        self.look.push(look_of(from, played));
    }

    fn pop(&mut self) {
        self.line.pop();
        self.look.pop();
    }
}

/// The result of playing every line of one puzzle.
#[derive(Default)]
pub struct Oracle {
    /// Every spelling of every solution.
    wins: Vec<Path>,
}

impl Oracle {
    pub fn without_mods(root: &State) -> Self {
        let mut oracle = Self::default();
        oracle.explore_without_mods(root, &mut Path::default());
        oracle
    }

    /// Each line is played as a player would play it, by freshly loaded mods that draw after every move.
    pub fn with_mods(config: &GameConfig) -> Self {
        let mut oracle = Self::default();
        if let Ok((engine, record)) = Engine::start(config, &[], &Arc::default()) {
            oracle.explore_with_mods(config, &record.state, engine, &mut Path::default());
        }
        oracle
    }

    fn explore_without_mods(&mut self, state: &State, path: &mut Path) {
        if state.status == Status::Won {
            self.wins.push(path.clone());
        }
        for played in spellings(state, false) {
            path.push(state, played);
            self.explore_without_mods(&state.apply(played, &mut NoMods).unwrap().0, path);
            path.pop();
        }
    }

    /// `engine` has played the moves of `path`, which lead to `state`.
    fn explore_with_mods(&mut self, config: &GameConfig, state: &State, engine: Engine, path: &mut Path) {
        if state.status == Status::Won {
            self.wins.push(path.clone());
        }
        // Only `onLock` is given the two halves of a pair in order.
        let turns_pairs = config.scripts.iter().any(|script| script.text.contains("onLock"));
        let mut unused_engine = Some(engine);
        for played in spellings(state, turns_pairs) {
            let mut engine =
                unused_engine.take().unwrap_or_else(|| play_afresh(config, &path.line).unwrap().0);
            path.push(state, played);
            match engine.play(played) {
                Ok((next, _)) => self.explore_with_mods(config, &next, engine, path),
                Err(Failure::Move(cause)) => assert!(matches!(played, Move::Act { .. }), "{cause}"),
                // A line in which a mod fails is no solution.
                Err(_) => {}
            }
            path.pop();
        }
    }

    /// How many different solutions there are.
    pub fn count(&self) -> u64 {
        self.wins.iter().map(|win| &win.look).collect::<BTreeSet<_>>().len() as u64
    }

    /// Every line that wins, in the order of [`State::moves`].
    pub fn winning_lines(&self) -> Vec<Line> {
        self.wins.iter().map(|win| win.line.clone()).collect()
    }

    /// Asserts that a search that lists all it finds has found each solution once, in a spelling that wins.
    pub fn assert_listed(&self, tally: &Tally, case: &str) {
        let look_of_line = |line: &Line| match self.wins.iter().find(|win| win.line == *line) {
            Some(win) => &win.look,
            None => panic!("{line:?} does not win in {case}"),
        };
        let different = tally.lines.iter().map(look_of_line).collect::<BTreeSet<_>>().len();
        self.assert_counted(tally, case);
        assert_eq!([tally.lines.len(), different], [tally.count as usize; 2], "{case}");
    }

    pub fn assert_counted(&self, tally: &Tally, case: &str) {
        assert_eq!((tally.count, tally.complete), (self.count(), true), "{case}");
    }
}

/// Loads the mods, and plays `line` move by move.
pub fn play_afresh(config: &GameConfig, line: &[Move]) -> Result<(Engine, Status), Failure> {
    let (mut engine, record) = Engine::start(config, &[], &Arc::default())?;
    let mut status = record.state.status;
    for &played in line {
        status = engine.play(played)?.0.status;
    }
    Ok((engine, status))
}

/// The moves of `state`, each in every legal spelling that puts the same piece on the same squares.
fn spellings(state: &State, turns_pairs: bool) -> Vec<Move> {
    let mut moves = state.moves();
    let can_hold_for_the_same =
        state.step(state.next).is_some() && state.step_played(true) == state.next_step();
    let can_turn = turns_pairs && is_double(state.next_step());
    for played in moves.clone() {
        let Move::Place { placement, finesse, .. } = played else { continue };
        if can_hold_for_the_same {
            moves.push(Move::place(placement, PlacementDetails { hold: true, ..finesse }));
        }
        if can_turn && state.landing(turned_round(placement).into()).is_ok() {
            moves.push(turned_round(placement).into());
        }
    }
    moves
}

fn is_double(step: Option<Step>) -> bool {
    matches!(step, Some(Step::Pair(pair)) if pair.pivot == pair.satellite)
}

/// The placement with the pivot and the satellite in each other's places.
fn turned_round(placement: Placement) -> Placement {
    Placement {
        column: placement.satellite_column(),
        facing: Facing::ALL[(placement.facing as usize + 2) % 4],
    }
}

fn look_of(state: &State, played: Move) -> String {
    let Move::Place { mut placement, finesse, .. } = played else { return played.long_token() };
    let step = state.step_played(finesse.hold);
    if is_double(step.clone()) && matches!(placement.facing, Facing::South | Facing::West) {
        placement = turned_round(placement);
    }
    format!("{step:?} {}", Move::place(placement, PlacementDetails { hold: false, ..finesse }).long_token())
}
