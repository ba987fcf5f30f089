use super::*;
use crate::rules::Cell;

impl Player {
    fn hint(&mut self) -> Clue {
        self.until(|play| play.game.slot().board_loop.is_some());
        self.update(Command::Hint);
        self.play.advance(0.0, &mut self.records);
        self.until(|play| play.clue().is_some_and(|(_, clue)| clue != Clue::Searching));
        self.play.clue().unwrap().1
    }
}

#[test]
fn hints_give_the_idea_then_the_column_then_the_move() {
    let mut player = Player::at(KNOCK_ON);
    assert_eq!(player.hint(), Clue::Idea { quiet_moves: 0, trigger: Trigger::Color(Cell::GREEN) });
    assert_eq!(player.hint(), Clue::Column(0));
    assert_eq!(player.hint(), Clue::Move(parse_moves("1N", 6).unwrap()[0]));
}

#[test]
fn a_hint_after_a_wrong_move_says_how_far_to_undo() {
    let mut player = Player::at(KNOCK_ON);
    player.place("6N");
    assert_eq!(player.hint(), Clue::Undo(1));
}

#[test]
fn a_win_after_a_small_hint_can_be_made_clean_on_another_day() {
    let mut player = Player::at(KNOCK_ON);
    player.hint();
    player.place("1N");
    assert!(player.best().hinted);
    let mut player = player.again();
    player.place("1N");
    assert!(!player.best().hinted);
}

#[test]
fn a_solution_that_was_shown_never_earns_a_clean_tick() {
    let mut player = Player::at(KNOCK_ON);
    player.until(|play| play.game.slot().board_loop.is_some());
    player.update(Command::ShowSolution);
    assert_eq!(player.outcome().credit, Credit::Shown);
    assert_eq!((player.best().solved, player.replays()), (false, 0));

    let mut player = player.again();
    player.place("1N");
    assert!(player.best().solved && player.best().hinted);
}
