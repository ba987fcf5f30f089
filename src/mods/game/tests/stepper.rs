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

/// Asserts that lines which fork and meet again score as they do in play, and that the mod has been captured.
fn assert_captured_as_played(level: &str, source: &str) {
    let (mut stepper, root) =
        Stepper::start(&GameConfig::of(level, &[source]), &[], &Arc::default()).unwrap();
    for line in ["1N 2N 3N 4N 1N", "1S 6N 3N", "1N 2N 6N 5N", "3N 1N 2N 4N 1N", "1N 2N 3N 4N 2N"] {
        let score = after(&mut stepper, &root, line).state.score;
        assert_eq!(score, standing(&session(level, &[source], line)).1, "{line} under {source}");
    }
    assert_eq!(stepper.slowness(), None, "{source}");
}

#[test]
fn coroutines_iterators_and_tables_with_holes_are_captured() {
    for source in [
        STATEFUL,
        "local t = {} function onLock(_, piece) t[piece.cells[1].x] = 1 piece.score = #t end",
        "local t = { 1, 2, 3, 4, 5, 6 } function onLock(_, piece) t[7 - piece.cells[1].x] = nil piece.score = #t end",
        "local kept = {} function onLock(_, piece) kept = { #kept > 1 and 1 or 2, {} } piece.score = kept[1] end",
        "local digit = ('31415'):gmatch('.') function onLock(_, piece) piece.score = digit() * piece.cells[1].x end",
        // The collector runs often, while variables that closures share are on the stack and off it.
        "local add local co = coroutine.wrap(function()
           while true do
             local kept = { 0 }
             add = function(x) kept = { kept[1] + x, ('x'):rep(90000) } end
             for _ = 1, 2 do coroutine.yield(kept[1]) end
           end
         end) co()
         function onLock(_, piece) add(piece.cells[1].x) piece.score = co() end",
    ] {
        assert_captured_as_played("", source);
    }
}

#[test]
fn whatever_a_mod_does_with_a_stand_in_has_the_outcome_of_play() {
    let level = "mode = 'puzzle'\nboard = [{ queue = [[4, 1], [2, 4], [1, 2], [5, 4], [1, 5]] }]";
    for test in [
        "name == 'red'",
        "name == game:get(1, 2)",
        "({ red = true })[name]",
        "type(name) == 'string'",
        "rawequal(name, 'red')",
        "pcall(function() return #name + #name:upper() end)",
        "pcall(function() return name < 'h' end)",
        "pcall(table.concat, { name })",
        "x == 1",
        "x == 300 - 299.0",
        "x == piece.cells[2].x",
        "math.tointeger(x)",
        "pcall(function() for _ = 1, x do end end)",
        "pcall(function() return '1' + x .. x end)",
        "pcall(function() game.saved.x = x end)",
    ] {
        let source = format!(
            "function onLock(game, piece) local name, x = game:get(1, 1), piece.cells[1].x
             piece.score = {test} and 100 or 1 end"
        );
        assert_captured_as_played(level, &source);
    }
}

#[test]
fn what_no_hook_looks_at_does_not_keep_lines_apart() {
    let (mut stepper, root) = start(&["function onLock(_, piece) last = piece.cells end
        function onTurnEnd(_, turn) turn.score = last[1].y end"]);
    let [one, other, higher] = ["1N", "5N", "1S"].map(|line| after(&mut stepper, &root, line).mod_state());
    assert!(one == other && one != higher);
}

#[test]
fn the_line_that_costs_most_is_named_with_what_to_call_instead() {
    for (source, note) in [
        (
            "function onLock() end\nfunction afterTurn(game)\nlocal top = game:top()
             for _, cell in ipairs(game:cells()) do top = top + #cell.name end end",
            "a.lua:4: looking ahead is slow in `afterTurn`, because it reads so many squares",
        ),
        (
            "local log = ''\nfunction onLock(_, piece) log = log .. piece.cells[1].x .. piece.cells[2].y end
             function afterTurn() end",
            "a.lua:2: looking ahead is slow in `onLock`, because it gives the mod's variables new values",
        ),
    ] {
        let (mut stepper, root) = start(&[source]);
        let mut positions = vec![root];
        for index in 0..70 {
            let position = positions[index].clone();
            positions.extend(position.state.moves().iter().map(|&it| stepper.play(&position, it).unwrap().0));
        }
        let said = stepper.costliest_line().unwrap().to_string();
        assert!(said.starts_with(note), "{said}");
    }
}

#[test]
fn a_mod_that_cannot_be_captured_is_played_again_and_says_why() {
    for (source, start_of_note, cause) in [
        (
            "co = coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = print })
               for i = 1, 9 do coroutine.yield(i) end end)
             function onLock(_, piece) piece.score = co() end",
            "a.lua:3: looking ahead is slow in `onLock`",
            "a `<close>` variable",
        ),
        (
            "local at function onLock(_, piece)
at, piece.score = next({ 1, 2, 3, 4 }, at) end",
            "a.lua:2: looking ahead is slow in `onLock`",
            "goes on with `next`",
        ),
        (
            "function onLock() for _ = 1, 6e6 do end end",
            "a.lua:1: looking ahead is slow in `onLock`",
            "near to the limit",
        ),
        (
            "big = {} for i = 1, 2e5 do big[i] = i end",
            "a.lua: looking ahead is slow under",
            "over 100,000 values",
        ),
    ] {
        let (mut stepper, root) = start(&[source]);
        let fork = after(&mut stepper, &root, "1N");
        after(&mut stepper, &fork, "6N");
        let run = session("settings = { erase_count = 2 }", &[source], "1N 2N");
        assert_eq!(after(&mut stepper, &fork, "2N").state.score, standing(&run).1, "{source}");
        let said = stepper.slowness().unwrap().to_string();
        assert!(said.starts_with(start_of_note) && said.contains(cause), "{said}");
    }
}

#[test]
fn a_fault_in_one_line_spoils_no_other() {
    for keeps in ["", "main = coroutine.running()"] {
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
    for keeps in ["", "main = coroutine.running()"] {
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
