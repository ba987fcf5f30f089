//! Games of actions, timers and cards as they are played, left, hinted at and played again.

use super::*;
use crate::mods::game::Record;
use crate::play::realtime::{PlayerSlot, verify};
use crate::rules::{Move, Pos, Status};

const RUN: &str = "mode = 'endless'\nmods = ['charms']\noptions.charms.targets = 10
    [[board]]\nqueue = [[4, 4], [4, 4], [4, 4], [4, 4], [4, 4], [4, 4], [4, 4], [4, 4]]
    cells = [[4, 4, 4, 0, 0, 1]]";

const SWAPS: &str = "mods = ['swap']\ngoal = { kind = 'clear' }
    [[board]]\nactions = { swap = 1 }\ncells = [[4, 4, 0, 4, 0, 0]]";

impl Sitting {
    fn slot(&mut self) -> &mut PlayerSlot {
        &mut self.game.simulation.slots[0]
    }

    fn record(&self) -> &Record {
        self.game.slot().session.record().unwrap()
    }

    fn has_saved_run(&self) -> bool {
        self.records.store.saved_run(&self.records.progress.key(&self.game.file).unwrap()).unwrap().is_some()
    }

    fn pick(&mut self, card: usize) {
        self.until(|game| game.slot().is_picking());
        self.slot().pick(card);
        self.until(|game| !game.slot().is_picking());
    }

    fn assert_replay_holds(&mut self) {
        let replay = Input::pasted(self.outcome().replay.unwrap()).replay().unwrap();
        let scripts = self.records.store.scripts_of(&replay.file.level, &replay.file.place).unwrap();
        assert_eq!(verify(&replay.file.level, &scripts, &replay.rounds[0]), Ok(None));
    }
}

#[test]
fn a_run_that_is_left_goes_on_where_it_was_and_ends_as_one_replay() {
    let mut sitting = Sitting::of(RUN);
    sitting.place("1N");
    sitting.pick(1);
    sitting.place("6N");
    let (moves, score) = (sitting.record().moves(), sitting.record().state.score);

    let mut sitting = sitting.again();
    sitting.until(Playthrough::is_resumed);
    assert!(sitting.game.simulation.is_paused());
    assert_eq!((sitting.record().moves(), sitting.record().state.score), (moves, score));

    sitting.update(Command::Pause);
    // The pairs pile up where they come in.
    while sitting.game.outcome().is_none() {
        sitting.until(|game| game.outcome().is_some() || game.slot().is_picking());
        sitting.slot().pick(0);
        sitting.game.advance(1.0 / 60.0, &mut sitting.records);
    }
    sitting.assert_replay_holds();
    assert_eq!((sitting.replays(), sitting.best().score), (1, sitting.record().state.score));
    assert!(!sitting.has_saved_run());
}

#[test]
fn a_crash_loses_no_board_of_a_run_and_a_restart_forgets_it() {
    let mut sitting = Sitting::of(RUN);
    sitting.place("1N");
    sitting.until(|game| game.slot().is_picking());

    let mut sitting = Sitting::open(sitting.home, sitting.game.file, &[]);
    sitting.until(|game| game.slot().is_picking());
    sitting.update(Command::Restart);
    assert!(!sitting.has_saved_run());
}

#[test]
fn timers_end_a_game_that_nobody_plays_and_its_replay_holds() {
    let mut sitting = Sitting::of("mods = ['swap']\noptions.swap.seconds = 1\n[[board]]");
    sitting.until(|game| game.simulation.is_at_start());
    assert_eq!(sitting.slot().aimed().unwrap().0.label, "Swap");
    sitting.update(Command::Start);
    sitting.assert_replay_holds();
    assert!(sitting.record().moves().iter().all(|played| matches!(played, Move::Timer(_))));
    assert_eq!(sitting.record().state.turn, 8);
}

#[test]
fn a_hint_leads_to_the_action_and_a_declined_one_costs_nothing() {
    let mut sitting = Sitting::of(SWAPS);
    sitting.until(|game| game.board_loops().any(BoardLoop::is_empty_handed));
    sitting.slot().point_at(Pos::new(0, 5));
    sitting.slot().act();
    sitting.until(|game| game.board_loops().any(|board_loop| board_loop.scene.popups().count() > 0));

    (0..2).for_each(|_| sitting.update(Command::Hint));
    sitting.until(|game| game.clue() == Some((0, Clue::Aim(2))));
    sitting.slot().move_cursor([2, -5]);
    sitting.slot().act();
    assert_eq!(sitting.outcome().status, Status::Won);
    sitting.assert_replay_holds();
}

#[test]
fn the_solution_of_a_puzzle_of_actions_is_played_out() {
    let mut sitting = Sitting::of(SWAPS);
    sitting.until(|game| game.board_loops().any(BoardLoop::is_empty_handed));
    sitting.update(Command::ShowSolution);
    let outcome = sitting.outcome();
    assert_eq!((outcome.status, outcome.credit), (Status::Won, Credit::Shown));
}

#[test]
fn two_cpus_play_a_match_of_swaps_whose_replay_holds() {
    let level = "mode = 'versus'\ncpu = [3, 2]\nfirst_to = 1\nseed = 'a'\nmods = ['swap']
        settings.time_limit = 8\n[[board]]";
    let mut sitting = Sitting::of(level);
    sitting.update(Command::Start);
    sitting.assert_replay_holds();
    assert!(sitting.record().state.best_chain > 0);
}
