use super::*;
use crate::store::CosmeticMods;

const MARKS: &str = "function draw(game, canvas) canvas:mark{ x = 1, y = 1 } end";

impl Player {
    /// Keeps the bundled skin on, and a mod of the player's own.
    fn wear(&mut self, source: &str) -> CosmeticMods {
        let store = &self.records.store;
        files::write(&store.scripts_folder().join("mine.lua"), source.as_bytes()).unwrap();
        let looks = CosmeticMods::default().read_again(store, &["orchard".into(), "mine".into()]);
        self.play.set_cosmetic_mods(&looks);
        looks
    }
}

#[test]
fn kept_looks_run_in_the_game_but_cost_no_record_and_stay_out_of_its_replay() {
    let mut player = Player::at(KNOCK_ON);
    player.wear(MARKS);
    player.place("1N");
    let outcome = player.outcome();
    let session = &player.play.game.slot().session;
    assert!(session.skin().backdrop.is_some() && session.record().unwrap().turns[1].drawing().is_some());
    assert_eq!((player.best().solved, player.best().score), (true, 360));
    assert!(!outcome.replay.unwrap().contains("orchard"));
}

#[test]
fn a_kept_mod_that_fails_costs_no_record_either() {
    let mut player = Player::at(KNOCK_ON);
    player.wear("function draw() error('no') end");
    player.place("1N");
    assert!(player.outcome().replay.is_some());
    assert_eq!(player.best().score, 360);
}

#[test]
fn a_kept_mod_that_has_gained_a_hook_is_left_off() {
    let mut player = Player::at(KNOCK_ON);
    let looks = player.wear(&format!("{MARKS} function onChain(_, link) link.score = 9999 end"));
    player.place("1N");
    assert!(looks.problem.unwrap().cause.contains("more than looks"));
    assert_eq!(player.outcome().figures.score, 360);
}

#[test]
fn a_skin_that_is_added_to_one_game_costs_no_record() {
    let mut player = Player::open(TempDir::new().unwrap(), bundled(KNOCK_ON), &["orchard"]);
    player.place("1N");
    player.outcome();
    assert_eq!(player.best().score, 360);
}

#[test]
fn a_match_goes_the_same_with_looks_as_without() {
    let replay = |wears: bool| {
        let mut player =
            Player::of("mode = 'versus'\nseed = 'a'\ncpu = [1, 1]\nfirst_to = 1\nsettings.height = 6");
        if wears {
            player.wear(MARKS);
        }
        player.update(Command::Start);
        player.outcome().replay.unwrap()
    };
    assert_eq!(replay(true), replay(false));
}
