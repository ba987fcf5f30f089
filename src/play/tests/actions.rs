//! Games of actions, timers and cards as they are played, left, hinted at and played again.

use super::*;
use crate::mods::game::Record;
use crate::play::realtime::{PlayerSlot, verify};
use crate::rules::{Move, Pos, Status};

const SWAPS: &str = "mods = ['swap']\ngoal = { kind = 'clear' }
    [[board]]\nactions = { swap = 1 }\ncells = [[4, 4, 0, 4, 0, 0]]";

impl Player {
    pub(super) fn slot(&mut self) -> &mut PlayerSlot {
        &mut self.play.game.simulation.slots[0]
    }

    pub(super) fn record(&self) -> &Record {
        self.play.game.record().unwrap()
    }

    pub(super) fn assert_replay_holds(&mut self) {
        let replay = Input::pasted(self.outcome().replay.unwrap()).replay().unwrap();
        let scripts = self.records.store.scripts_of(&replay.file.level, &replay.file.place).unwrap();
        assert_eq!(verify(&replay.file.level, &scripts, &replay.rounds[0]), Ok(None));
    }
}

#[test]
fn timers_end_a_game_that_nobody_plays_and_its_replay_holds() {
    let mut player = Player::of("mods = ['swap']\noptions.swap.seconds = 1\n[[board]]");
    player.until(|play| play.game.simulation.is_at_start());
    assert_eq!(player.slot().aimed().unwrap().0.label, "Swap");
    player.update(Command::Start);
    player.assert_replay_holds();
    assert!(player.record().moves().iter().all(|played| matches!(played, Move::Timer(_))));
    assert_eq!(player.record().state.turn, 8);
}

#[test]
fn a_hint_leads_to_the_action_and_a_declined_one_costs_nothing() {
    let mut player = Player::of(SWAPS);
    player.until(|play| play.game.board_loops().any(BoardLoop::is_empty_handed));
    player.slot().point_at(Pos::new(0, 5));
    player.slot().act();
    player.until(|play| play.game.board_loops().any(|board_loop| board_loop.scene.popups().count() > 0));

    (0..2).for_each(|_| player.update(Command::Hint));
    player.until(|play| play.clue() == Some((0, Clue::Aim(2))));
    player.slot().move_cursor([2, -5]);
    player.slot().act();
    assert_eq!(player.outcome().status, Status::Won);
    player.assert_replay_holds();
}

#[test]
fn the_solution_of_a_puzzle_of_actions_is_played_out() {
    let mut player = Player::of(SWAPS);
    player.until(|play| play.game.board_loops().any(BoardLoop::is_empty_handed));
    player.update(Command::ShowSolution);
    let outcome = player.outcome();
    assert_eq!((outcome.status, outcome.credit), (Status::Won, Credit::Shown));
}

#[test]
fn two_cpus_play_a_match_of_swaps_whose_replay_holds() {
    let level = "mode = 'versus'\ncpu = [3, 2]\nfirst_to = 1\nseed = 'a'\nmods = ['swap']
        settings.time_limit = 8\n[[board]]";
    let mut player = Player::of(level);
    player.update(Command::Start);
    player.assert_replay_holds();
    assert!(player.record().state.best_chain > 0);
}
