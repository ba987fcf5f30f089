//! What is promised of the bundled puzzles.

use std::collections::HashSet;

use super::*;
use crate::ai::generator::likeness;
use crate::ai::solver::difficulty::bits_of_choice;
use crate::formats::level::write;
use crate::rules::{Mode, Overrides, RuleSet};
use crate::store::{LevelFile, Store};

/// Each with its pack, its number of solutions and what a pack is ordered by: the odds against a guess, plus
/// the links. Lessons of one length differ in these more than in their [`Difficulty`].
fn solved() -> Vec<(String, LevelFile, u64, f64)> {
    let store = Store::at("none");
    let files = store.list_levels().into_iter().map(|listed| (listed.pack, listed.file.unwrap()));
    let measure = |(pack, file): (String, LevelFile)| {
        let scripts = store.scripts_of(&file.level, &file.place).unwrap();
        let config = GameConfig { level: file.level.clone(), board: 0, seed: String::new(), scripts };
        let tally = solve(&config, 2).unwrap();
        assert!(tally.complete && tally.count > 0, "{}", file.level.name());
        let won = Engine::start(&config, &tally.lines[0], &Arc::default()).unwrap().1;
        let odds = (bits_of_choice(&won) - (tally.count as f64).log2()).max(0.0);
        (pack, file, tally.count, odds + won.state.best_chain as f64)
    };
    files.filter(|(_, file)| file.level.mode() == Mode::Puzzle).map(measure).collect()
}

#[test]
fn every_puzzle_is_solvable_new_and_harder_than_the_last() {
    let all = solved();
    let is_campaign = |file: &LevelFile| file.level.mods.is_empty() && file.level.rules == RuleSet::Tsu;
    for pair in all.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let ((.., before), (_, file, _, after)) = (&pair[0], &pair[1]);
        // Two tetromino or mod puzzles of one piece often measure the same.
        let is_harder = if is_campaign(file) { after > before } else { after.round() >= before.round() };
        assert!(is_harder, "{}: {after} after {before}", file.level.name());
    }
    let mut seen = HashSet::new();
    assert!(
        all.iter()
            .all(|(_, file, ..)| seen.insert((likeness(&file.level.boards[0]), file.level.mods.clone())))
    );

    let campaign: Vec<_> = all.iter().filter(|(_, file, ..)| is_campaign(file)).collect();
    let later = campaign.iter().filter(|(pack, ..)| *pack != campaign[0].0);
    let loose: Vec<&str> =
        later.filter(|(_, _, count, _)| *count > 1).map(|(_, file, ..)| file.level.name()).collect();
    assert!(campaign.len() >= 80);
    assert_eq!(loose, ["Stairs", "Dig out", "Hard nuts", "Before the rain"]);
}

#[test]
fn each_day_has_its_own_puzzle_which_never_changes() {
    let week = jiff::civil::date(2027, 1, 4).series(jiff::Span::new().days(1)).take(7);
    let levels: Vec<_> = week.map(|date| daily(date).unwrap()).collect();
    assert_eq!(levels.iter().map(|level| likeness(&level.boards[0])).collect::<HashSet<_>>().len(), 7);
    let sample = include_str!("../../../tests/data/level-1.toml").replace("\r\n", "\n");
    assert_eq!(write(&levels[0], &Overrides::new()), sample);
}
