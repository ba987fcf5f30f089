//! A dialogue holds a lone player's game, and no other.

use super::*;

fn talking(level: &str) -> Player {
    let source = "function onStart(game) game:talk{ text = 'One' } game:talk{ text = 'Two' } end
        function afterTurn(game) game:talk{ text = 'Well done' } game:win() end";
    Player::of(&format!("mods = ['story']\n{level}\n[scripts]\nstory = {source:?}"))
}

fn line(play: &Playthrough) -> Option<&str> {
    Some(&play.game.board_loops().next()?.speech()?.text)
}

#[test]
fn the_clock_waits_for_the_reader_and_a_line_may_follow_the_win() {
    let mut player = talking("mode = 'endless'");
    player.until(|play| line(play) == Some("One"));
    let clock = player.slot().clock;
    player.slot().read_on();
    (0..600).for_each(|_| player.frame());
    assert_eq!((line(&player.play), player.play.game.slot().clock), (Some("One"), clock));
    player.slot().read_on();
    assert_eq!(line(&player.play), Some("Two"));
    player.slot().read_on();
    player.place("1N");
    player.assert_replay_holds();
    assert_eq!((line(&player.play), player.record().moves().len()), (Some("Well done"), 1));
}

#[test]
fn in_a_match_the_lines_pass_while_the_game_goes_on() {
    let mut player = talking("mode = 'versus'\ncpu = [0, 0]");
    player.update(Command::Start);
    player.until(|play| line(play) == Some("Two"));
    assert!(player.slot().clock > 90 && !player.slot().is_talking());
}
