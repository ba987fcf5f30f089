//! An answer that has been seen anywhere makes a later win one with a hint.

use super::*;
use crate::formats::share_link::{self, Site};
use crate::rules::Overrides;

fn is_win_hinted(home: Rc<TempDir>) -> bool {
    let mut player = Player::open(home, bundled(KNOCK_ON), &[]);
    player.place("1N");
    assert!(player.best().solved);
    player.best().hinted
}

#[test]
fn the_answer_to_a_replays_level_counts_for_the_level_itself() {
    let mut player = Player::open(TempDir::new().unwrap(), bundled(KNOCK_ON), &["double-score"]);
    player.place("6N");
    let replay = Input::pasted(player.outcome().replay.unwrap()).replay().unwrap();
    player.records.note_answer_seen(&replay.file.level);
    assert!(is_win_hinted(player.home));
}

#[test]
fn the_solution_of_a_pasted_share_link_counts_for_the_level_itself() {
    let level = bundled(KNOCK_ON).level;
    let written = share_link::write_any(Site::all_for(level.rules), &level, 0, &Overrides::new()).unwrap();
    let pasted = Input::pasted(written.link).level().unwrap();
    let mut player = Player::open(TempDir::new().unwrap(), pasted, &[]);
    player.until(|play| play.game.record().is_some());
    player.update(Command::ShowSolution);
    player.outcome();
    assert!(is_win_hinted(player.home));
}

#[test]
fn the_answer_to_another_puzzle_costs_nothing() {
    let mut player = Player::at("basics/01-first-pop");
    player.records.note_answer_seen(&player.play.game.file.level);
    assert!(!is_win_hinted(player.home));
}
