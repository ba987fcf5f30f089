//! A run is saved, resumed and ended, whatever happens to its mods, its pack or the disk.

use std::fs;

use super::*;
use crate::play::modes::RunNotice;
use crate::rules::Move;

const RUN: &str = "mode = 'endless'\nmods = ['charms']\noptions.charms.targets = 10
    [[board]]\nqueue = [[4, 4], [4, 4], [4, 4], [4, 4], [4, 4], [4, 4], [4, 4], [4, 4]]
    cells = [[4, 4, 4, 0, 0, 1]]";

/// A run under the mod `rule`, which lies beside the level.
const RUN_OF_RULE: &str = "mode = 'endless'\nmods = ['rule']\n[[board]]\nqueue = [[1, 2], [3, 4], [1, 2]]";
const GENTLE_RULE: &str = "mod = { run = true }";
const DEADLY_RULE: &str = "mod = { run = true } function afterTurn(game) game:lose('No') end";

impl Player {
    /// Picks the last card, which leaves the shop of Charms.
    fn pick_last(&mut self) {
        let cards = self.record().state.offer().unwrap().cards.len();
        self.slot().pick(cards - 1);
        self.until(|play| !play.game.slot().is_picking());
    }

    /// In a run that has two pieces and a pick behind it.
    fn in_run() -> Self {
        let mut player = Self::of(RUN);
        player.place("1N");
        player.until(|play| play.game.slot().is_picking());
        player.pick_last();
        player.place("6N");
        player
    }

    /// Opens a level in which a run has been left, and waits until its moves have been played again.
    fn resume(home: &Rc<TempDir>, file: &LevelFile, mods: &[&str]) -> Self {
        let mut player = Self::open(home.clone(), file.clone(), mods);
        player.until(|play| play.run().is_just_resumed(&play.game));
        player
    }

    /// Another running copy, or a later start of this one, on the same level.
    fn other_copy(&self) -> Self {
        Self::resume(&self.home, &self.play.game.file, &[])
    }

    fn moves(&self) -> Vec<Move> {
        self.record().moves()
    }

    fn has_saved_run(&self) -> bool {
        let game = &self.play.game;
        let key = self.records.progress.key(&game.file).unwrap();
        Records::new(&self.records.store).runs.find(&key, game.place()).unwrap().is_some()
    }

    fn games_in_history(&self) -> usize {
        self.records.history.read().unwrap().entries.len()
    }

    /// Drops the pairs where they come in, until they pile up to the top.
    fn lose(&mut self) -> Outcome {
        self.play.game.simulation.set_paused(false);
        while self.play.outcome().is_none() {
            let can_act = |play: &Playthrough| {
                let slot = play.game.slot();
                slot.is_talking() || slot.is_picking() || play.game.board_loops().any(BoardLoop::is_steering)
            };
            self.until(|play| play.outcome().is_some() || can_act(play));
            if self.slot().is_talking() {
                self.slot().skip_dialogue();
            } else if self.slot().is_picking() {
                self.pick_last();
            } else if self.play.outcome().is_none() {
                self.place("3N");
            }
        }
        self.outcome()
    }
}

#[test]
fn a_run_that_is_left_goes_on_where_it_was_and_ends_as_one_replay() {
    let mut left = Player::in_run();
    left.update(Command::Leave);

    let mut player = left.other_copy();
    assert!(player.play.game.simulation.is_paused());
    assert_eq!((player.moves(), player.record().state.score), (left.moves(), left.record().state.score));
    player.lose();
    player.assert_replay_holds();
    assert_eq!((player.replays(), player.best().score), (1, player.record().state.score));
    assert!(!player.has_saved_run());
}

#[test]
fn a_resumed_run_does_not_have_itself_to_beat() {
    let mut left = Player::in_run();
    left.update(Command::Leave);
    assert!(left.record().state.score > 0);
    assert_eq!(left.other_copy().play.game.to_beat(), Best::default());
}

#[test]
fn a_crash_loses_no_board_of_a_run_and_a_restart_gives_it_up() {
    let mut crashed = Player::of(RUN);
    crashed.place("1N");
    crashed.until(|play| play.game.slot().is_picking());

    let mut player = crashed.other_copy();
    assert_eq!(player.moves(), crashed.moves());
    player.update(Command::Restart);
    assert!(!player.has_saved_run());
}

#[test]
fn a_mod_that_is_ticked_applies_only_to_the_next_run() {
    let mut player = Player::in_run();
    let moves = player.moves();
    player.tick("swap");
    player.frame();
    assert_eq!(player.play.run().notice(&player.play.game), Some(RunNotice::KeepsItsMods));
    player.update(Command::Leave);

    let mut player = Player::resume(&player.home, &player.play.game.file, &["ice"]);
    assert_eq!((player.moves(), player.record().mods.len()), (moves, 1));
    assert_eq!(player.lose().credit, Credit::Full);
    player.update(Command::Restart);
    assert_eq!(player.play.game.running_level().mods, ["charms", "ice"]);
}

#[test]
fn trying_other_mods_leaves_the_saved_run_as_it_was() {
    let mut player = Player::in_run();
    let moves = player.moves();
    player.play.game.mods.is_traced = true;
    player.tick("double-score");
    player.until(|play| play.game.record().is_some_and(|record| record.mods.len() == 2));
    assert_eq!(player.lose().credit, Credit::Altered);
    player.update(Command::Restart);
    player.update(Command::Leave);

    assert_eq!((player.other_copy().moves(), player.games_in_history()), (moves, 0));
}

#[test]
fn a_run_goes_on_under_its_own_mod_and_level_after_its_pack_is_updated() {
    let home = Rc::new(TempDir::new().unwrap());
    let install = |version: u8, rule: &str, level: &str| {
        let folder = home.path().join(format!("packs/gift/{version}"));
        drop(fs::remove_dir_all(home.path().join("packs")));
        files::write(&folder.join("rule.lua"), rule.as_bytes()).unwrap();
        write_level(&folder.join("run.toml"), level)
    };
    let mut left = Player::open(home.clone(), install(1, GENTLE_RULE, RUN_OF_RULE), &[]);
    left.place("1N 2N");
    left.update(Command::Leave);

    let other_level = RUN_OF_RULE.replace("[1, 2]", "[5, 5]");
    for (version, level) in [(2, RUN_OF_RULE), (3, &other_level)] {
        let mut player = Player::resume(&home, &install(version, DEADLY_RULE, level), &[]);
        assert_eq!(player.record().state.grid, left.record().state.grid);
        player.update(Command::Leave);
        assert_eq!((player.has_saved_run(), player.games_in_history()), (true, 0));
    }
}

#[test]
fn a_strangers_pack_with_the_same_id_does_not_take_over_a_run() {
    let home = Rc::new(TempDir::new().unwrap());
    let open = |slot: &str, level: &str| {
        let folder = home.path().join(format!("packs/{slot}/1"));
        files::write(&folder.join("rule.lua"), GENTLE_RULE.as_bytes()).unwrap();
        Player::open(home.clone(), write_level(&folder.join("run.toml"), level), &[])
    };
    let mut left = open("gift", RUN_OF_RULE);
    left.place("1N 2N");
    left.update(Command::Leave);
    let strangers = open("gift.2", &RUN_OF_RULE.replace("[1, 2]", "[5, 5]"));
    assert_eq!((left.has_saved_run(), strangers.has_saved_run()), (true, false));
}

#[test]
fn a_second_copy_neither_rolls_a_run_back_nor_revives_it() {
    let mut first = Player::in_run();
    first.update(Command::Leave);
    let mut stale = [first.other_copy(), first.other_copy(), first.other_copy()];
    first.place("5N");
    first.update(Command::Leave);

    stale[0].update(Command::Leave);
    stale[1].update(Command::Restart);
    assert_eq!(first.other_copy().moves(), first.moves());

    first.lose();
    stale[2].update(Command::Leave);
    assert!(!first.has_saved_run());
}

#[test]
fn a_run_that_the_disk_refused_is_saved_once_there_is_room() {
    let mut player = Player::of(RUN);
    let obstacle = player.home.path().join("runs.toml");
    fs::create_dir(&obstacle).unwrap();
    player.place("1N");
    player.until(|play| play.game.slot().is_picking());

    fs::remove_dir(&obstacle).unwrap();
    (0..301).for_each(|_| player.frame());
    assert_eq!(player.other_copy().moves(), player.moves());
}

/// A data folder with the runs and the progress that are kept as a sample of format 1.
fn home_with_format_1_run() -> Rc<TempDir> {
    let home = TempDir::new().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-0.2.0");
    for name in ["runs.toml", "progress.toml"] {
        fs::copy(sample.join(name), home.path().join(name)).unwrap();
    }
    Rc::new(home)
}

#[test]
fn a_run_in_format_1_goes_on_and_does_not_have_itself_to_beat() {
    let mut player = Player::resume(&home_with_format_1_run(), &bundled("charms/01-a-stroll"), &[]);
    assert_eq!((player.moves().len(), player.record().state.score), (6, 62));
    assert_eq!((player.best().score, player.play.game.to_beat().score), (62, 0));
    player.update(Command::Leave);
    assert_eq!(player.other_copy().lose().credit, Credit::Full);
    assert!(!player.has_saved_run());
}

#[test]
fn a_run_of_release_0_2_0_keeps_the_charms_that_it_began_with() {
    let home = home_with_format_1_run();
    let mut player = Player::resume(&home, &bundled("charms/01-a-stroll"), &[]);
    player.update(Command::Leave);
    let mut again = player.other_copy();
    for resumed in [&player, &again] {
        let script = &resumed.play.game.running_scripts()[0];
        assert!(script.text.contains("Take a charm") && script.files.find("shop.lua").is_none());
    }

    again.update(Command::Restart);
    again.until(|play| play.game.running_scripts()[0].files.find("shop.lua").is_some());
}

#[test]
fn a_run_in_format_1_that_its_changed_mod_would_end_is_kept_and_is_no_loss() {
    let home = home_with_format_1_run();
    let path = home.path().join("runs.toml");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(r#"["charms"]"#, r#"["rule"]"#)).unwrap();
    files::write(&home.path().join("scripts/rule.lua"), DEADLY_RULE.as_bytes()).unwrap();

    let mut player = Player::open(home, bundled("charms/01-a-stroll"), &[]);
    player.until(|play| play.run().notice(&play.game) == Some(RunNotice::Unplayable));
    player.update(Command::Leave);
    assert_eq!((player.has_saved_run(), player.games_in_history()), (true, 0));
}
