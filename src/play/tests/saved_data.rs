//! What mods keep in `game.saved`, from one game to the next.

use super::*;
use crate::play::realtime::verify;

/// Each piece pays how many have ever been played.
const COUNTER: &str = "function onLock(game, piece)
      game.saved.locks = (game.saved.locks or 0) + 1
      piece.score = game.saved.locks
    end";

const PUZZLE: &str = "mode = 'puzzle'\nmods = ['count']\n[[board]]\nqueue = [[1, 2], [3, 4]]";

fn with_mod(source: &str, level: &str) -> Player {
    let home = TempDir::new().unwrap();
    files::write(&home.path().join("scripts/count.lua"), source.as_bytes()).unwrap();
    let file = write_level(&home.path().join("levels/mine.toml"), level);
    Player::open(home, file, &[])
}

/// What the first piece pays in another running copy.
fn first_score(home: &Rc<TempDir>, file: &LevelFile) -> i64 {
    let mut player = Player::open(home.clone(), file.clone(), &[]);
    player.place("1N");
    player.record().state.score
}

#[test]
fn it_lasts_over_a_restart_and_a_new_start_and_an_undo_takes_it_back() {
    let mut player = with_mod(COUNTER, PUZZLE);
    player.place("1N 2N");
    player.update(Command::Undo);
    player.until(|play| !play.game.is_resolving());
    player.update(Command::Restart);
    player.place("1N");
    assert_eq!(player.record().state.score, 2);

    let mut player = player.again();
    player.place("1N 2N");
    assert_eq!(player.record().state.score, 3 + 4);
    player.assert_replay_holds();
}

#[test]
fn a_resumed_run_starts_from_what_it_began_with_and_counts_nothing_twice() {
    let source = format!("mod = {{ run = true }} {COUNTER}");
    let mut player = with_mod(&source, "mode = 'endless'\nmods = ['count']\n[[board]]");
    player.place("1N");
    player.update(Command::Restart);
    player.place("1N 2N");
    let mut player = player.again();
    player.until(|play| play.run().is_just_resumed(&play.game));
    assert_eq!(player.record().state.score, 2 + 3);
    player.update(Command::Restart);
    player.place("1N");
    assert_eq!(player.record().state.score, 4);
}

#[test]
fn each_round_of_a_match_starts_from_what_the_last_one_left() {
    let level = "mode = 'versus'\ncpu = [0, 1]\nmods = ['count']\n[[board]]";
    let source = "function beforeGame(game, start)
          game.saved.rounds = (game.saved.rounds or 0) + 1
          start.score = game.saved.rounds
          if game.side == 2 then game:lose() end
        end";
    let mut player = with_mod(source, level);
    player.update(Command::Start);
    let replay = Input::pasted(player.outcome().replay.unwrap()).replay().unwrap();
    let scores: Vec<i64> = replay.rounds.iter().map(|round| round.sides[0].score).collect();
    assert_eq!(scores, [1, 2]);
    let scripts = player.records.store.scripts_of(&replay.file.level, &replay.file.place).unwrap();
    assert_eq!(verify(&replay.file.level, &scripts, &replay.rounds[1]), Ok(None));
}

#[test]
fn a_mod_of_the_same_name_from_anywhere_else_has_data_of_its_own() {
    let mut player = with_mod(COUNTER, PUZZLE);
    player.place("1N 2N");
    player.update(Command::Leave);
    let home = &player.home;
    let beside_its_mod = |folder: &str| {
        files::write(&home.path().join(folder).join("count.lua"), COUNTER.as_bytes()).unwrap();
        write_level(&home.path().join(folder).join("a.toml"), PUZZLE)
    };
    let carrying = |comment: &str| {
        let text = format!("{PUZZLE}\n[scripts]\ncount = {:?}", format!("{COUNTER} -- {comment}"));
        Input::pasted(text).level().unwrap()
    };
    let strangers = [
        beside_its_mod("packs/gift-1/1"),
        beside_its_mod("packs/gift-2/1"),
        beside_its_mod("levels/other"),
        carrying("one"),
        carrying("two"),
    ];
    for file in &strangers {
        let mut stranger = Player::open(home.clone(), file.clone(), &[]);
        stranger.place("1N");
        assert_eq!(stranger.record().state.score, 1, "{:?}", file.place);
        stranger.update(Command::Leave);
    }
    let updated_pack = beside_its_mod("packs/gift-1/2");
    assert_eq!(first_score(home, &updated_pack), 2);
    assert_eq!(first_score(home, &player.play.game.file), 3);
}

#[test]
fn two_running_copies_both_keep_their_unlocks() {
    let source =
        "function onStart(game, start) for _ in pairs(game.saved) do start.score = start.score + 1 end end
        function onLock(game, piece) game.saved[piece.cells[1].x] = true end";
    let mut one = with_mod(source, PUZZLE);
    let mut other = Player::open(one.home.clone(), one.play.game.file.clone(), &[]);
    one.place("1N");
    other.place("5N");
    other.update(Command::Leave);
    one.update(Command::Leave);
    assert_eq!(first_score(&one.home, &one.play.game.file), 2);
}

#[test]
fn a_play_test_starts_empty_and_keeps_nothing() {
    let mut player = with_mod(COUNTER, PUZZLE);
    player.place("1N");
    player.update(Command::Leave);
    let file = player.play.game.file.clone();
    player.play = Playthrough::play_test(&player.records.store, file.clone());
    player.place("1N 2N");
    assert_eq!(player.record().state.score, 1 + 2);
    player.update(Command::Leave);
    assert_eq!(first_score(&player.home, &file), 2);
}
