use super::*;
use crate::store::KeptLooks;

const MARKS: &str = "function draw(game, canvas) canvas:mark{ x = 1, y = 1 } end";

impl Sitting {
    /// Keeps the bundled skin on, and a mod of the player's own.
    fn wear(&mut self, source: &str) -> KeptLooks {
        let store = &self.records.store;
        files::write(&store.scripts_folder().join("mine.lua"), source.as_bytes()).unwrap();
        let looks = KeptLooks::default().read_again(store, &["orchard".into(), "mine".into()]);
        self.game.wear(&looks);
        looks
    }
}

#[test]
fn kept_looks_run_in_the_game_but_cost_no_record_and_stay_out_of_its_replay() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.wear(MARKS);
    sitting.place("1N");
    let (outcome, session) = (sitting.outcome(), &sitting.game.slot().session);
    assert!(session.skin().backdrop.is_some() && session.record().unwrap().turns[1].drawing().is_some());
    assert_eq!((sitting.best().solved, sitting.best().score), (true, 360));
    assert!(!outcome.replay.unwrap().contains("orchard"));
}

#[test]
fn a_kept_mod_that_fails_costs_no_record_either() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.wear("function draw() error('no') end");
    sitting.place("1N");
    assert!(sitting.outcome().replay.is_some());
    assert_eq!(sitting.best().score, 360);
}

#[test]
fn a_kept_mod_that_has_gained_a_hook_is_left_off() {
    let mut sitting = Sitting::at(KNOCK_ON);
    let looks = sitting.wear(&format!("{MARKS} function onChain(_, link) link.score = 9999 end"));
    sitting.place("1N");
    assert!(looks.problem.unwrap().cause.contains("more than looks"));
    assert_eq!(sitting.outcome().figures.score, 360);
}

#[test]
fn a_skin_that_is_added_to_one_game_costs_no_record() {
    let mut sitting = Sitting::open(TempDir::new().unwrap(), bundled(KNOCK_ON), &["orchard"]);
    sitting.place("1N");
    sitting.outcome();
    assert_eq!(sitting.best().score, 360);
}

#[test]
fn a_match_goes_the_same_with_looks_as_without() {
    let replay = |wears: bool| {
        let mut sitting =
            Sitting::of("mode = 'versus'\nseed = 'a'\ncpu = [1, 1]\nfirst_to = 1\nsettings.height = 6");
        if wears {
            sitting.wear(MARKS);
        }
        sitting.update(Command::Start);
        sitting.outcome().replay.unwrap()
    };
    assert_eq!(replay(true), replay(false));
}
