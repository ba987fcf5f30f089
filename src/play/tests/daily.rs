use jiff::civil::{Date, date};

use super::*;
use crate::store::Place;

fn day(number: i8) -> Date {
    date(2027, 1, number)
}

fn solved(home: &TempDir, days: &[Date]) -> Progress {
    let mut progress = Progress::new(&Store::at(home.path()));
    for &day in days {
        progress.record_at(&Place::daily(day), Best { solved: true, ..Best::default() }).unwrap();
    }
    progress
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    let days = SolvedDays::of(&solved(&TempDir::new().unwrap(), &[1, 2, 3, 4, 6, 7].map(day)));
    assert_eq!([7, 8, 9].map(|today| days.streak(day(today))), [2, 2, 0]);
    assert_eq!((days.longest_streak(), days.count()), (4, 6));
}

#[test]
fn a_wrong_clock_breaks_no_streak() {
    let days = SolvedDays::of(&solved(&TempDir::new().unwrap(), &[day(5), day(6), day(7), Date::MAX]));
    assert_eq!([day(7), day(6), day(1), Date::MIN].map(|today| days.streak(today)), [3; 4]);
}

#[test]
fn the_result_tells_the_tries_and_the_streak_and_no_move() {
    let home = TempDir::new().unwrap();
    solved(&home, &[day(3)]);
    let pending = PendingDaily::start(day(4));
    let file = loop {
        match pending.poll() {
            Some(file) => break file.unwrap(),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    };
    let mut player = Player::open(home, file, &[]);
    let result = |player: &Player| daily_result(&player.records.progress, day(4), day(4));
    player.place("6N 6N");
    player.outcome();
    assert_eq!(result(&player), None);

    let mut player = player.again();
    player.place(&player.play.game.level.boards[0].solution.clone());
    player.outcome();
    assert_eq!(
        result(&player).unwrap(),
        "Ochimono daily puzzle, 2027-01-04\n🟥🟩 Solved on try 2\n2 days in a row"
    );
}
