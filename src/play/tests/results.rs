use super::*;
use crate::rules::Status;

const RACE: &str = "rules = 'tetromino'\nmode = 'endless'\nsettings = { speed_up = 0, time_limit = 2 }
goal = [{ kind = 'total_lines', at_least = 2 }]
board = [{ queue = ['I', 'I'], cells = [[8, 8, 8, 0, 0, 0, 0, 8, 8, 8], [8, 8, 8, 0, 0, 0, 0, 8, 8, 8]] }]";

#[test]
fn leaving_during_the_winning_chain_keeps_the_win_and_its_replay() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.place("1N");
    assert!(sitting.game.outcome().is_none(), "the chain is still popping");
    sitting.update(Command::Leave);
    assert_eq!(sitting.best(), Best { solved: true, score: 360, chain: 2, ..Best::default() });
    assert_eq!(sitting.replays(), 1);
}

#[test]
fn undoing_during_the_winning_chain_keeps_the_win() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.place("1N");
    sitting.update(Command::Undo);
    sitting.place("6N");
    assert_ne!(sitting.outcome().status, Status::Won);
    assert!(sitting.best().solved);
}

#[test]
fn skipping_shows_the_result_at_once() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.place("1N");
    sitting.update(Command::Skip);
    sitting.game.advance(2.0 / 60.0, &mut sitting.records);
    assert_eq!(sitting.game.outcome().unwrap().figures.score, 360);
}

#[test]
fn a_lost_puzzle_says_how_near_it_came() {
    let miss = |goal: &str| {
        let board = "board = [{ queue = [[4, 4]], cells = [[4, 4, 0, 0, 0, 1]] }]";
        let mut sitting = Sitting::of(&format!("goal = [{{ {goal} }}]\n{board}"));
        sitting.place("3N");
        sitting.outcome().near_miss.unwrap().to_string()
    };
    assert_eq!(miss("kind = 'chain', at_least = 6"), "1 of 6 links");
    assert_eq!(miss("kind = 'clear'"), "1 left to clear");
    assert_eq!(miss("kind = 'group_size', at_least = 5"), "4 of 5 blobs");
    assert_eq!(miss("kind = 'score', exactly = 10"), "40, where it must be exactly 10");
}

#[test]
fn a_failed_race_is_no_best_and_a_finished_one_is() {
    let mut sitting = Sitting::of(RACE);
    sitting.update(Command::Start);
    sitting.place("5N");
    let failed = sitting.outcome();
    assert!(failed.figures.score > 0 && !failed.is_new_best);
    assert_eq!(sitting.best(), Best::default());

    sitting.update(Command::Retry);
    sitting.place("5N 5N");
    let finished = sitting.outcome();
    assert!(finished.is_new_best);
    assert_eq!(sitting.best().frames, Some(finished.figures.frames));
}

#[test]
fn an_endless_game_that_is_left_keeps_its_score() {
    let mut sitting = Sitting::of("board = [{ queue = [[4, 4]], cells = [[4, 4, 0, 0, 0, 1]] }]");
    sitting.place("3N");
    sitting.update(Command::Leave);
    assert_eq!((sitting.best().score, sitting.replays()), (40, 0));
}

#[test]
fn an_added_mod_costs_the_score_and_one_that_changes_rules_the_win() {
    let best_under = |name| {
        let mut sitting = Sitting::open(TempDir::new().unwrap(), bundled(KNOCK_ON), &[name]);
        sitting.place("1N");
        (sitting.outcome().credit, sitting.best())
    };
    assert_eq!(best_under("double-score"), (Credit::WinOnly, Best { solved: true, ..Best::default() }));
    assert_eq!(best_under("ice"), (Credit::Altered, Best::default()));
}

#[test]
fn a_replay_is_summed_up_with_its_board_result_and_date() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.place("1N");
    let store = &sitting.records.store;
    let mut summary = ReplaySummary::read(store, &store.list_replays()[0]).unwrap();
    while summary.poll() {}
    assert_eq!(summary.result(), ("Solved".into(), true));
    assert_eq!(summary.picture().unwrap().turn, 0);
    assert!(summary.played_at.is_some());
}

#[test]
fn a_finished_game_goes_into_the_history_once_with_its_replay() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.place("1N");
    sitting.outcome();
    sitting.update(Command::Leave);
    let entries = sitting.records.history.read().unwrap().entries;
    let [entry] = &entries[..] else { panic!("{entries:?}") };
    assert_eq!((&*entry.level, entry.won, entry.score, entry.links), (KNOCK_ON, true, 360, 2));
    assert_eq!(sitting.records.store.replay_named(&entry.replay), sitting.records.store.list_replays().pop());
}
