//! What is promised of the bundled puzzles and the daily ones.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::*;
use crate::ai::generator::canonical_key;
use crate::ai::solver::difficulty::bits_of_choice;
use crate::formats::level::{read, write};
use crate::rules::{Mode, Overrides, RuleSet};
use crate::store::Store;

/// A bundled puzzle that has been solved.
struct Puzzle {
    pack: String,
    level: Arc<Level>,
    solutions: u64,
    /// What a pack is ordered by: log₂ of the odds against a guess, plus the links. Lessons of one length differ
    /// in this more than in their [`Difficulty`].
    hardness: f64,
}

impl Puzzle {
    /// The campaign is the puzzles under `tsu` with no mods.
    fn is_in_campaign(&self) -> bool {
        self.level.mods.is_empty() && self.level.rules == RuleSet::Tsu
    }
}

/// Every bundled puzzle, in the order of the level list.
static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let store = Store::at("none");
    let mut puzzles = Vec::new();
    for listed in store.list_levels() {
        let file = listed.file.unwrap();
        if file.level.mode() != Mode::Puzzle {
            continue;
        }
        let scripts = store.scripts_of(&file.level, &file.place).unwrap();
        let config = GameConfig { level: file.level.clone(), board: 0, seed: String::new(), scripts };
        let tally = solve(&config, 2).unwrap();
        assert!(tally.complete && tally.count > 0, "{} is not solvable", file.level.name());
        let (_, won) = Engine::start(&config, &tally.lines[0], &Arc::default()).unwrap();
        let odds = (bits_of_choice(&won) - (tally.count as f64).log2()).max(0.0);
        let hardness = odds + won.state.best_chain as f64;
        puzzles.push(Puzzle { pack: listed.pack, level: file.level, solutions: tally.count, hardness });
    }
    puzzles
});

/// Describes each puzzle that does not follow the one before it in its pack as `is_in_order` asks.
fn out_of_order(is_in_order: impl Fn(&Puzzle, &Puzzle) -> bool) -> Vec<String> {
    let mut faults = Vec::new();
    for (before, after) in PUZZLES.iter().zip(&PUZZLES[1..]) {
        if before.pack == after.pack && !is_in_order(before, after) {
            faults.push(format!("{}: {} after {}", after.level.name(), after.hardness, before.hardness));
        }
    }
    faults
}

#[test]
fn no_bundled_puzzle_is_easier_than_the_one_before_it() {
    assert_eq!(out_of_order(|before, after| after.hardness >= before.hardness), [""; 0]);
}

#[test]
fn each_puzzle_of_the_campaign_is_harder_than_the_one_before_it() {
    assert!(PUZZLES.iter().filter(|puzzle| puzzle.is_in_campaign()).count() >= 80);
    assert_eq!(
        out_of_order(|before, after| !after.is_in_campaign() || after.hardness > before.hardness),
        [""; 0]
    );
}

#[test]
fn after_its_first_pack_each_puzzle_of_the_campaign_has_one_solution() {
    let campaign: Vec<_> = PUZZLES.iter().filter(|puzzle| puzzle.is_in_campaign()).collect();
    let later = campaign.iter().filter(|puzzle| puzzle.pack != campaign[0].pack);
    let with_several: Vec<_> =
        later.filter(|puzzle| puzzle.solutions > 1).map(|puzzle| puzzle.level.name()).collect();
    assert_eq!(with_several, [""; 0]);
}

#[test]
fn no_bundled_puzzle_is_a_recoloring_or_a_mirror_image_of_another() {
    let mut seen = HashSet::new();
    for Puzzle { level, .. } in PUZZLES.iter() {
        assert!(seen.insert((canonical_key(&level.boards[0]), &level.mods)), "{}", level.name());
    }
}

#[test]
fn each_day_has_its_own_puzzle_which_never_changes() {
    let week = jiff::civil::date(2027, 1, 4).series(jiff::Span::new().days(1)).take(7);
    let levels: Vec<_> = week.map(|date| daily(date).unwrap()).collect();
    let different: HashSet<_> = levels.iter().map(|level| canonical_key(&level.boards[0])).collect();
    assert_eq!(different.len(), 7);
    let (monday, _) = read("monday", include_str!("../../../tests/data/level-1.toml")).unwrap();
    assert_eq!(write(&levels[0], &Overrides::new()), write(&monday, &Overrides::new()));
}
