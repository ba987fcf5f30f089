use super::*;
use crate::rules::Cell;

impl Sitting {
    fn hint(&mut self) -> Clue {
        self.until(|game| game.slot().board_loop.is_some());
        self.update(Command::Hint);
        self.game.advance(0.0, &mut self.records);
        self.until(|game| game.clue().is_some_and(|(_, clue)| clue != Clue::Searching));
        self.game.clue().unwrap().1
    }
}

#[test]
fn hints_give_the_idea_then_the_column_then_the_move() {
    let mut sitting = Sitting::at(KNOCK_ON);
    assert_eq!(sitting.hint(), Clue::Idea { quiet_moves: 0, trigger: Trigger::Color(Cell::GREEN) });
    assert_eq!(sitting.hint(), Clue::Column(0));
    assert_eq!(sitting.hint(), Clue::Move(parse_moves("1N", 6).unwrap()[0]));
}

#[test]
fn a_hint_after_a_wrong_move_says_how_far_to_undo() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.place("6N");
    assert_eq!(sitting.hint(), Clue::Undo(1));
}

#[test]
fn a_win_after_a_small_hint_can_be_made_clean_on_another_day() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.hint();
    sitting.place("1N");
    assert!(sitting.best().hinted);
    let mut sitting = sitting.again();
    sitting.place("1N");
    assert!(!sitting.best().hinted);
}

#[test]
fn a_solution_that_was_shown_never_earns_a_clean_tick() {
    let mut sitting = Sitting::at(KNOCK_ON);
    sitting.until(|game| game.slot().board_loop.is_some());
    sitting.update(Command::ShowSolution);
    assert_eq!(sitting.outcome().credit, Credit::Shown);
    assert_eq!((sitting.best().solved, sitting.replays()), (false, 0));

    let mut sitting = sitting.again();
    sitting.place("1N");
    assert!(sitting.best().solved && sitting.best().hinted);
}
