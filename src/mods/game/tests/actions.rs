//! The moves that mods bring about: actions, timers and picks, and the boards of a run.

use super::*;
use crate::rules::Loss;

pub const PLUCK: &str = "
    mod = { actions = { pluck = { target = 'cell', key = 'Q' } } }
    local tries = 0
    function act(game, action)
      tries = tries + math.random(1, 1)
      if not game:get(action.x, action.y) then return false end
      game:set(action.x, action.y, nil)
      action.score = tries
    end
    function draw() end";

const HEAP: &str = "cells = [[4, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0], [4, 4, 4, 0, 0, 1]]";

fn puzzle(board: &str) -> String {
    format!("[[goal]]\nkind = 'clear'\ncolor = 'red'\n[[board]]\n{board}\n{HEAP}")
}

fn played(level: &str, mods: &[&str], moves: &str) -> Result<Record, String> {
    let game = Game::start(GameConfig::of(level, mods))
        .and_then(|mut game| game.play_text(moves).map(|()| game.record));
    game.map_err(|failure| failure.to_string())
}

fn state(session: &Session) -> &State {
    &session.record().unwrap().state
}

#[test]
fn a_declined_action_leaves_no_trace_in_the_mod_or_in_its_picture() {
    let draws = "function draw(_, canvas) canvas:text{ text = tries } end";
    let mut session = session(&puzzle("actions = { pluck = 3 }"), &[&format!("{PLUCK} {draws}")], "");
    assert_eq!(play(&mut session, "pluck:5,5"), Some(Update::Declined));
    play(&mut session, "pluck:6,1");
    assert_eq!((state(&session).score, state(&session).turn), (1, 1));
    let picture = format!("{:?}", session.record().unwrap().turns[1].drawing());
    assert!(picture.contains("text: \"1\""), "{picture}");
}

#[test]
fn an_action_beside_the_queue_keeps_the_piece_and_is_used_up() {
    let level = puzzle("queue = [[1, 1]]\nactions = { pluck = 1 }");
    assert_eq!(played(&level, &[PLUCK], "pluck:6,1").unwrap().state.next, 0);
    assert!(played(&level, &[PLUCK], "pluck:6,1 pluck:1,2").unwrap_err().contains("no use left"));
    assert_eq!(played(&level, &[PLUCK], "6N pluck:1,2").unwrap().state.status, Status::Won);
    assert_eq!(
        played(&level, &[PLUCK], "6N pluck:6,1").unwrap().state.status,
        Status::Lost(Loss::OutOfPieces)
    );
}

#[test]
fn a_queued_action_comes_in_its_turn_under_either_family() {
    let level = "rules = 'tetromino'\nmode = 'puzzle'\n[[board]]\nqueue = ['O', { action = 'pluck' }, 'O']";
    assert!(played(level, &[PLUCK], "pluck:1,1").unwrap_err().contains("no use left"));
    assert!(played(level, &[PLUCK], "1N 1N").unwrap_err().contains("the action `pluck`"));
    assert_eq!(played(level, &[PLUCK], "1N pluck:1,1 5N").unwrap().state.grid.filled().count(), 7);
}

#[test]
fn undo_takes_back_an_action_with_the_timers_that_followed_it() {
    let ticks = "function beforeGame(game) game:after(10) end
        function onTimer(game, timer) timer.score = game:time() game:after(10) end";
    let mut session =
        session(&format!("[[board]]\n{HEAP}"), &[PLUCK, ticks], "timer pluck:6,1@15 timer timer");
    assert_eq!(state(&session).score, 10 + 1 + 20 + 30);
    undo(&mut session);
    assert_eq!((state(&session).score, state(&session).turn), (10, 1));
}

const RUN: &str = "
    mod = { run = true, cards = { ten = { deck = 'd' }, one = { deck = 'd' } } }
    local prize, boards = 0, 0
    function beforeGame(game) game:limit(2) end
    function onPick(_, pick) prize = prize + (pick.name == 'ten' and 10 or 1) end
    function afterTurn(game, turn)
      turn.score = prize
      if turn.chain == 0 then return end
      boards = boards + 1
      if boards == 2 then return game:win('Well done') end
      game:offer('Prize', game:cards('d'))
      game:next_board()
    end";

const RUN_LEVEL: &str = "[[board]]\nqueue = [[4, 4], [4, 4]]\ncells = [[4, 4, 0, 0, 0, 1]]";

#[test]
fn a_run_carries_its_state_over_a_pick_to_the_next_board() {
    assert!(played(RUN_LEVEL, &[RUN], "1N 1N").unwrap_err().contains("pick:1"));
    assert!(played(RUN_LEVEL, &[RUN], "1N pick:3").unwrap_err().contains("fewer cards"));
    let end = played(RUN_LEVEL, &[RUN], "1N pick:2 1N").unwrap().state;
    assert_eq!(
        (end.score, end.status, end.agenda.last_words.as_deref()),
        (90, Status::Won, Some("Well done"))
    );
    assert_eq!(played(RUN_LEVEL, &[RUN], "6N 4N").unwrap().state.status, Status::Lost(Loss::OutOfPieces));
}

#[test]
fn a_bad_order_names_its_line_and_the_turn_is_not_played() {
    for (order, cause) in [
        ("game:after(0)", "frames from 1"),
        ("game:after(0 / 0)", "frames from 1"),
        ("for i = 1, 33 do game:after(5, 't' .. i) end", "32 timers"),
        ("for i = 1, 1e9 do game:after(5) end", "one hook may set 100"),
        ("game:offer('Pick', {})", "1 to 8 cards, not 0"),
        ("game:offer('Pick', { 'ace' })", "unknown card `ace`"),
        ("game:offer('Pick', { { label = 'A' } })", "needs a `name`"),
        ("for i = 1, 17 do game:offer('Pick', { { name = 'a' } }) end", "16 offers"),
        ("game:next_board()", "`run = true`"),
        ("game:speed(-1)", "from 0 to 2000"),
    ] {
        let text =
            format!("function onTimer() end function onPick() end\nfunction afterTurn(game)\n{order}\nend");
        let mut session = session("[[board]]", &[&text], "");
        assert_eq!(play(&mut session, "1N"), Some(Update::Refused), "{order}");
        let problem = &session.faults()[0].problem;
        assert!(problem.line == Some(3) && problem.cause.contains(cause), "{order}: {problem}");
        assert_eq!((state(&session).turn, state(&session).status), (0, Status::Playing));
    }
}
