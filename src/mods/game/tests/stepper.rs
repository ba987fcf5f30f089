use super::*;

const COUNTER: &str = "local n = 0 function onLock(_, piece) n = n + 1 piece.score = n end";

fn start(mods: &[&str]) -> (Stepper, Position) {
    Stepper::start(&GameConfig::of("settings = { erase_count = 2 }", mods), &[], &Arc::default()).unwrap()
}

fn after(stepper: &mut Stepper, position: &Position, moves: &str) -> Position {
    let play = |position: Position, played| stepper.play(&position, played).unwrap().0;
    parse_moves(moves, 6).unwrap().into_iter().fold(position.clone(), play)
}

#[test]
fn lines_that_leave_the_mods_alike_meet_and_run_no_lua_again() {
    let (mut stepper, root) =
        start(&["local t = { 0 } function onLock() t = { t[1] + 1 } for _ = 1, 2000 do end end"]);
    let (one, work) = (after(&mut stepper, &root, "1N 2N"), stepper.instructions());
    let other = after(&mut stepper, &root, "5N 6N");
    assert_eq!((one.mod_state(), stepper.instructions()), (other.mod_state(), work));
    assert!(work >= 3000 && one.mod_state() != root.mod_state());
}

#[test]
fn a_position_outlives_all_that_the_stepper_has_had_to_forget() {
    let hoarder = format!("{COUNTER} function onTurnEnd() hoard = ('x'):rep(300000) .. n end");
    let (mut stepper, root) = start(&[&hoarder]);
    stepper.memory_bytes = 0;
    let early = after(&mut stepper, &root, "1N 2N");
    let first_state = early.mod_state().unwrap();
    let late = after(&mut stepper, &early, "3N 4N 5N 6N 1N 2N 3N 4N");
    assert!(stepper.memo(first_state).is_none() && stepper.slowness().is_none());
    assert_eq!(after(&mut stepper, &early, "3N 4N 5N 6N 1N 2N 3N 4N").state.score, late.state.score);
}

#[test]
fn a_mod_that_cannot_be_captured_is_played_again_and_says_why() {
    for (source, cause) in [
        (STATEFUL, "it keeps a coroutine"),
        ("local t = {} function onLock(game, piece) t[game.turn * 2] = 1 piece.score = #t end", "has holes"),
        (
            "local at function onLock(_, piece) at, piece.score = next({ 1, 2, 3, 4 }, at) end",
            "goes on with `next`",
        ),
        ("function onLock() for _ = 1, 6e6 do end end", "near to the limit"),
        ("big = {} for i = 1, 2e5 do big[i] = i end", "over 100,000 values"),
    ] {
        let (mut stepper, root) = start(&[source]);
        let fork = after(&mut stepper, &root, "1N");
        after(&mut stepper, &fork, "6N");
        let run = session("settings = { erase_count = 2 }", &[source], "1N 2N");
        assert_eq!(after(&mut stepper, &fork, "2N").state.score, standing(&run).1, "{source}");
        let said = stepper.slowness().unwrap().to_string();
        assert!(said.starts_with("a.lua: looking ahead is slow") && said.contains(cause), "{said}");
    }
}

#[test]
fn a_fault_in_one_line_spoils_no_other() {
    for keeps in ["", "co = coroutine.create(print)"] {
        let source =
            format!("{COUNTER} {keeps}\nfunction onTurnEnd(game) while game:get(6, 1) do n = 99 end end");
        let (mut stepper, root) = start(&[&source]);
        let fork = after(&mut stepper, &root, "1N");
        let failure = stepper.play(&fork, parse_moves("6N", 6).unwrap()[0]).err().unwrap().to_string();
        assert!(failure.starts_with("a.lua:2: it ran over 10 million"), "{failure}");
        let run = session("settings = { erase_count = 2 }", &[&source], "1N 3N");
        assert_eq!(after(&mut stepper, &fork, "3N").state.score, standing(&run).1);
        assert_eq!(stepper.slowness().is_some(), !keeps.is_empty());
    }
}

#[test]
fn other_boards_and_other_dice_go_with_the_same_variables() {
    for keeps in ["", "co = coroutine.create(print)"] {
        let dice = format!(
            "{keeps} n = 0 function onLock(_, piece) n = n + 1 piece.score = n * 1e9 + math.random(1e8) end"
        );
        let (mut stepper, root) = start(&[&dice]);
        let moved = after(&mut stepper, &root, "1N").with_state(root.state.clone());
        let starts = [moved.clone(), stepper.reseed(&moved, 1).unwrap(), stepper.reseed(&moved, 2).unwrap()];
        let [own, one, two] = starts.map(|position| after(&mut stepper, &position, "1N").state.score);
        assert!(own != one && one != two && [own, one, two].map(|score| score / 1_000_000_000) == [2; 3]);
        let opened = stepper.open(root.state.setup.clone()).unwrap().0;
        assert_eq!(
            after(&mut stepper, &opened, "1N").state.score,
            after(&mut stepper, &root, "1N").state.score
        );
    }
}
