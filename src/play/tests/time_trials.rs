//! Races for lines, with their keys and splits, and the dig race.

use super::*;
use crate::formats::replay::KeyCounts;
use crate::play::realtime::Button::{self, Drop, Left, Right};
use crate::play::results::Splits;
use crate::rules::Pos;

/// Each of its four pieces clears a line.
const FOUR_LINES: &str = "title = 'Four'\nrules = 'tetromino'\nmode = 'endless'
settings = { width = 4, speed_up = 0 }
goal = { kind = 'total_lines', at_least = 4 }
board = [{ queue = ['I', 'I', 'I', 'I'] }]";

impl Player {
    /// Plays [`FOUR_LINES`] anew, with these buttons before each drop. Returns its splits.
    fn race(&mut self, buttons: &[Button]) -> [modes::Split; 4] {
        self.update(Command::Restart);
        self.play.game.simulation.slots[0].is_attended = true;
        for _ in 0..4 {
            self.until(|play| play.game.board_loops().any(BoardLoop::is_steering) && !play.is_busy());
            for &button in buttons.iter().chain(&[Drop]) {
                self.play.game.simulation.slots[0].tap(button);
                self.frame();
            }
            self.until(|play| !play.game.board_loops().any(BoardLoop::is_steering));
        }
        self.outcome();
        self.play.endless().splits(&self.play.game).unwrap()
    }
}

#[test]
fn a_race_keeps_its_keys_and_is_listed_by_its_time() {
    let mut player = Player::of(FOUR_LINES);
    player.race(&[Left, Right]);
    let figures = player.outcome().figures;
    assert_eq!(figures.keys, Some(KeyCounts { presses: 12, faults: 8 }));
    let entry = player.records.history.read().unwrap().entries.remove(0);
    assert_eq!((entry.keys, entry.finesse_faults), (Some(12), Some(8)));
    let store = &player.records.store;
    let summary = ReplaySummary::read(store, &store.list_replays()[0]).unwrap();
    assert_eq!(summary.replay.rounds[0].sides[0].keys, figures.keys);
    assert_eq!(summary.result(), (crate::text::words::clock(figures.frames), true));
}

#[test]
fn splits_are_against_the_best_game_even_after_its_replay_is_deleted() {
    let mut player = Player::of(FOUR_LINES);
    let best = player.race(&[]);
    assert_eq!(best.map(|split| split.to_beat), [None; 4]);
    assert_eq!(best[3].frames, player.best().frames);
    player.records.store.list_replays().iter().for_each(|path| files::remove(path).unwrap());
    for _ in 0..2 {
        let slower = player.race(&[Left, Right]);
        assert_eq!(slower.map(|split| split.to_beat), best.map(|split| split.frames));
        assert!(slower.iter().all(|split| split.frames_behind() > Some(0)));
    }
}

#[test]
fn a_best_from_before_splits_were_kept_gets_them_from_its_replay() {
    let mut player = Player::of(FOUR_LINES);
    let best = player.race(&[]);
    let path = player.home.path().join("history.jsonl");
    let line = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, format!("{}}}", line.split_once(",\"keys\"").unwrap().0)).unwrap();
    assert_eq!(player.again().race(&[]).map(|split| split.to_beat), best.map(|split| split.frames));
}

#[test]
fn the_stored_samples_keep_their_keys_and_splits() {
    let replay =
        Input::pasted(include_str!("../../../tests/data/key-counts.replay").into()).replay().unwrap();
    let round = &replay.rounds[0];
    assert_eq!(round.sides[0].keys, Some(KeyCounts { presses: 25, faults: 3 }));
    assert_eq!(realtime::verify(&replay.file.level, &[], round), Ok(None));

    let home = TempDir::new().unwrap();
    let line = include_bytes!("../../../tests/data/key-counts.jsonl");
    files::write(&home.path().join("history.jsonl"), line).unwrap();
    let entry = Records::new(&Store::at(home.path())).history.read().unwrap().entries.remove(0);
    assert_eq!((entry.keys, entry.finesse_faults), (Some(25), Some(3)));
    assert_eq!(Splits::from_text(&entry.splits), Some(Splits([269, 269, 734, 734].map(Some))));
}

#[test]
fn a_dig_race_is_won_when_its_last_row_has_come_up_and_gone() {
    let level = include_str!("../../../levels/endless/dig-race.toml");
    let mut player =
        Player::of(&format!("{level}\n[options.dig]\nrows = 2\nshown = 1\n[[board]]\nqueue = ['I', 'I']"));
    player.play.game.simulation.slots[0].is_attended = true;
    for _ in 0..2 {
        player.until(|play| play.game.board_loops().any(BoardLoop::is_steering));
        let grid = &player.play.game.record().unwrap().state.grid;
        let hole = (0..10).find(|&x| grid[Pos::new(x, 0)].is_empty()).unwrap();
        player.place(&format!("{}E", hole + 1));
    }
    let outcome = player.outcome();
    assert!(outcome.is_won() && outcome.is_new_best);
    assert_eq!(player.best().frames, Some(outcome.figures.frames));
}
