use super::*;
use crate::rules::Status;
use crate::rules::level::MatchSettings;

/// The first board's opening sends more than the second can hold.
const LOPSIDED: &str = "mode = 'versus'\ncpu = [0, 1]\nfirst_to = 2
settings = { height = 4, speed = 2000 }
board = [{ cells = [[4, 4, 4, 4, 4, 4], [1, 1, 1, 1, 1, 1]], settings.attack = 1000, settings.speed = 10 }, {}]";

#[test]
fn a_match_is_played_round_by_round_and_kept_as_one_replay() {
    let mut player = Player::of(LOPSIDED);
    player.update(Command::Start);
    let outcome = player.outcome();
    assert_eq!((outcome.status, player.play.versus().wins(&player.play.game)), (Status::Won, [2, 0]));
    assert!(player.best().solved);
    assert_eq!(player.play.versus().record(&player.play.game), Some(MatchRecord { wins: 1, losses: 0 }));
    let saved = player.records.store.list_replays();
    assert_eq!((saved.len(), Input::read(&saved[0]).unwrap().replay().unwrap().rounds.len()), (1, 2));
}

#[test]
fn a_win_on_other_terms_than_the_levels_does_not_count() {
    let mut player = Player::of(LOPSIDED);
    let GameMode::Versus(versus) = &mut player.play.mode else { panic!("it is not a match") };
    versus.set_contest(
        MatchSettings { cpu: [0, 1], first_to: 1 },
        &mut player.play.game,
        &mut player.records,
    );
    player.update(Command::Start);
    assert_eq!(player.outcome().credit, Credit::Altered);
    assert!(!player.best().solved);
}

#[test]
fn the_player_loses_when_the_other_side_wins() {
    let mut player = Player::of(&LOPSIDED.replace("[0, 1]", "[1, 0]"));
    player.update(Command::Start);
    assert_ne!(player.outcome().status, Status::Won);
    assert!(!player.best().solved);
    assert_eq!(player.play.versus().record(&player.play.game), Some(MatchRecord { wins: 0, losses: 1 }));
}

#[test]
fn the_demonstration_opens_with_a_chain() {
    let mut demonstration = Demonstration::new();
    let has_scored = |it: &Demonstration| it.board().is_some_and(|board| board.scene.score > 0);
    for _ in 0..100_000 {
        if !has_scored(&demonstration) {
            demonstration.advance(0.1);
        }
    }
    assert!(has_scored(&demonstration));
}
