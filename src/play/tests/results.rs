use super::*;
use crate::rules::Status;
use crate::text::language;

const THINK_AHEAD: &str = "basics/06-think-ahead";

const RACE: &str = "rules = 'tetromino'\nmode = 'endless'\nsettings = { speed_up = 0, time_limit = 2 }
goal = [{ kind = 'total_lines', at_least = 2 }]
board = [{ queue = ['I', 'I'], cells = [[8, 8, 8, 0, 0, 0, 0, 8, 8, 8], [8, 8, 8, 0, 0, 0, 0, 8, 8, 8]] }]";

#[test]
fn leaving_during_the_winning_chain_keeps_the_win() {
    let mut player = Player::at(KNOCK_ON);
    player.place("1N");
    assert!(player.play.outcome().is_none(), "the chain is still popping");
    player.update(Command::Leave);
    assert_eq!(player.best(), Best { solved: true, score: 360, chain: 2, ..Best::default() });
}

#[test]
fn a_puzzle_of_one_move_goes_into_the_history_with_no_replay() {
    let mut player = Player::at(KNOCK_ON);
    player.place("1N");
    assert_eq!((player.replays(), player.records.history.read().unwrap().entries.len()), (0, 1));
}

#[test]
fn a_replay_of_a_bundled_level_has_its_title_in_the_language_of_whoever_watches() {
    let watched = |level: &str, [played_in, watched_in]: [&str; 2]| {
        language::set(played_in);
        let mut player = Player::at(THINK_AHEAD);
        player.place("3N 4N");
        let replay = player.outcome().replay.unwrap().replace("Think ahead", level);
        language::set(watched_in);
        Input::pasted(replay).replay().unwrap().file.level.title.clone()
    };
    assert_eq!(watched("Think ahead", ["en", "ja"]), bundled(THINK_AHEAD).level.title);
    assert_eq!(watched("Think ahead", ["ja", "en"]), "Think ahead");
    assert_eq!(watched("Daily puzzle, 2027-01-04", ["en", "ja"]), "今日のパズル 2027-01-04");
    assert_eq!(watched("Sprint", ["en", "ja"]), "Sprint", "it is not that level");
}

#[test]
fn undoing_during_the_winning_chain_keeps_the_win() {
    let mut player = Player::at(KNOCK_ON);
    player.place("1N");
    player.update(Command::Undo);
    player.place("6N");
    assert_ne!(player.outcome().status, Status::Won);
    assert!(player.best().solved);
}

#[test]
fn skipping_shows_the_result_at_once() {
    let mut player = Player::at(KNOCK_ON);
    player.place("1N");
    player.update(Command::Skip);
    player.play.advance(2.0 / 60.0, &mut player.records);
    assert_eq!(player.play.outcome().unwrap().figures.score, 360);
}

#[test]
fn a_lost_puzzle_says_how_near_it_came() {
    let miss = |goal: &str| {
        let board = "board = [{ queue = [[4, 4]], cells = [[4, 4, 0, 0, 0, 1]] }]";
        let mut player = Player::of(&format!("goal = [{{ {goal} }}]\n{board}"));
        player.place("3N");
        player.outcome().near_miss.unwrap().to_string()
    };
    assert_eq!(miss("kind = 'chain', at_least = 6"), "1 of 6 links");
    assert_eq!(miss("kind = 'clear'"), "1 left to clear");
    assert_eq!(miss("kind = 'group_size', at_least = 5"), "4 of 5 blobs");
    assert_eq!(miss("kind = 'score', exactly = 10"), "40, where it must be exactly 10");
}

#[test]
fn a_failed_race_is_no_best_and_a_finished_one_is() {
    let mut player = Player::of(RACE);
    player.update(Command::Start);
    player.place("5N");
    let failed = player.outcome();
    assert!(failed.figures.score > 0 && !failed.is_new_best);
    assert_eq!(player.best(), Best::default());

    player.update(Command::Retry);
    player.place("5N 5N");
    let finished = player.outcome();
    assert!(finished.is_new_best);
    assert_eq!(player.best().frames, Some(finished.figures.frames));
}

#[test]
fn an_endless_game_that_is_left_keeps_its_score() {
    let mut player = Player::of("board = [{ queue = [[4, 4]], cells = [[4, 4, 0, 0, 0, 1]] }]");
    player.place("3N");
    player.update(Command::Leave);
    assert_eq!((player.best().score, player.replays()), (40, 0));
}

#[test]
fn an_added_mod_costs_the_score_and_one_that_changes_rules_the_win() {
    let best_under = |name| {
        let mut player = Player::open(TempDir::new().unwrap(), bundled(KNOCK_ON), &[name]);
        player.place("1N");
        (player.outcome().credit, player.best())
    };
    assert_eq!(best_under("double-score"), (Credit::WinOnly, Best { solved: true, ..Best::default() }));
    assert_eq!(best_under("ice"), (Credit::Altered, Best::default()));
}

#[test]
fn a_replay_is_summed_up_with_its_board_result_and_date() {
    let mut player = Player::at(THINK_AHEAD);
    player.place("3N 4N");
    let store = &player.records.store;
    let mut summary = ReplaySummary::read(store, &store.list_replays()[0]).unwrap();
    while summary.poll() {}
    assert_eq!(summary.result(), ("Solved".into(), true));
    assert_eq!(summary.picture().unwrap().turn, 0);
    assert!(summary.played_at.is_some());
}

#[test]
fn a_finished_game_goes_into_the_history_once_with_its_replay() {
    let mut player = Player::at(THINK_AHEAD);
    player.place("3N 4N");
    player.outcome();
    player.update(Command::Leave);
    let entries = player.records.history.read().unwrap().entries;
    let [entry] = &entries[..] else { panic!("{entries:?}") };
    assert_eq!((&*entry.level, entry.won, entry.score, entry.links), (THINK_AHEAD, true, 2980, 2));
    assert_eq!(player.records.store.replay_named(&entry.replay), player.records.store.list_replays().pop());
}

#[test]
fn race_best_never_opens_the_replay_of_another_level_with_the_same_title() {
    let level = |cells| {
        format!(
            "title = 'Same'\nsettings.time_limit = 2\nboard = [{{ queue = [[4, 4]], cells = [{cells}] }}]"
        )
    };
    let finish = |player: &mut Player| {
        player.update(Command::Start);
        player.place("3N");
        player.outcome();
        player.play.endless().replay_to_race().unwrap().rounds[0].sides[0].score
    };
    let mut first = Player::of(&level("[4, 4, 0, 4, 4, 1]"));
    let higher_score = finish(&mut first);
    // The same game once more, in a line that names its level only by title.
    let mut old_line = first.records.history.read().unwrap().entries.remove(0);
    old_line.level = "Same".into();
    first.records.history.add(old_line).unwrap();

    let other = write_level(&first.home.path().join("levels/other.toml"), &level("[4, 4, 0, 0, 0, 1]"));
    let mut second = Player::open(first.home.clone(), other, &[]);
    let raced_score = finish(&mut second);
    assert_eq!(raced_score, second.outcome().figures.score);
    assert!(raced_score < higher_score);
}
