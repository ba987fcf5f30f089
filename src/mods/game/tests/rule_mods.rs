use super::*;
use crate::rules::{Event, Loss, Pos, Step, write_moves};

const TWO_PAIRS: &str = "mode = 'puzzle'\nboard = [{ queue = [[4, 2], [1, 1]] }]";

pub(super) fn played(level: &str, mods: &[&str], moves: &str) -> Record {
    let mut game = Game::start(GameConfig::of(level, mods)).unwrap();
    game.play_text(moves).unwrap();
    game.record
}

pub(super) fn drawn(record: &Record) -> String {
    record.state.content().drawing(&record.state.grid).trim().replace('\n', " ")
}

#[test]
fn find_erase_may_add_drop_or_replace_groups_and_the_next_mod_sees_them() {
    let level = "board = [{ queue = [[4, 4]], cells = [[4, 4, 6, 1, 2, 5]] }]";
    let drop = "function findErase(_, groups) groups[1] = nil end";
    let add = "function findErase(_, groups) if groups[1] then groups[2] = { cells = { { x = 5, y = 1 }, { x = 5, y = 2 } } } end end";
    let replace = "function findErase(game, groups) if #groups == 2 then return { { cells = game:cells('yellow') } } end return {} end";
    assert_eq!(drawn(&played(level, &[drop], "1N")), "R..... R..... RROGBY");
    assert_eq!(drawn(&played(level, &[add], "1N")), "...G.Y");
    assert_eq!(drawn(&played(level, &[add, replace], "1N")), "R..... R..... RROGB.");
    // Five cells in two colors.
    assert_eq!(played(level, &[add], "1N").state.score, 10 * 5 * 3);
}

#[test]
fn clumps_of_one_name_fall_whole_even_when_they_hook_into_each_other() {
    let settled = |cells: &str| {
        let level = format!("settings.erase_count = 12\nboard = [{{ queue = [[5, 5]], cells = {cells} }}]");
        drawn(&played(&level, &["function settle(game) game:drop_clumps() return true end"], "6N"))
    };
    let ledge = "[[4, 4, 2, 0, 0, 0], [0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0]]";
    assert_eq!(settled(ledge), "RR...Y G.B..Y");
    let hooks = "[[0, 2, 2, 0, 0, 0], [4, 4, 2, 0, 0, 0], [4, 2, 2, 0, 0, 0], [4, 4, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0]]";
    assert_eq!(settled(hooks), ".BB... RRB... RBB..Y RR...Y");
}

#[test]
fn settle_may_take_the_place_of_gravity() {
    let level = "board = [{ queue = [[4, 4]], cells = [[0, 2, 0, 0, 0, 0], [4, 4, 0, 0, 0, 1]] }]";
    let leftward = "function settle(game, after)
        for _, c in ipairs(after.chain > 0 and game:cells() or {}) do game:move(c.x, c.y, 1, c.y) end
        return true end";
    let record = played(level, &[leftward], "34");
    assert_eq!(drawn(&record), "B..... G.....");
    let Some(Event::BoardEdit(edit)) = record.turns[1].events.last() else { panic!("{:?}", record.turns[1]) };
    let ways: Vec<_> = edit.slides.iter().map(|slide| (slide.from, slide.to)).collect();
    assert_eq!(ways, [(Some(Pos::new(5, 0)), Pos::new(0, 0)), (Some(Pos::new(1, 1)), Pos::new(0, 1))]);
    assert_eq!(drawn(&played(level, &[&leftward.replace("return true", "")], "34")), "B..... G.....");
    assert_eq!(drawn(&played(level, &["function settle() return true end"], "34")), ".B.... .....G");
}

#[test]
fn what_after_turn_sets_falls_and_goes_on_with_the_chain() {
    let level = "goal = { kind = 'chain', exactly = 2 }\nboard = [{ queue = [[4, 4]], cells = [[4, 4, 0, 2, 2, 2]] }]";
    let record =
        played(level, &["function afterTurn(game, turn) game:set(6, 9, 'Blue') turn.score = 7 end"], "1N");
    assert_eq!((record.state.status, record.state.score), (Status::Won, 40 + 7 + 320 + 2100));
}

#[test]
fn next_piece_is_asked_once_for_each_piece_before_it_is_shown() {
    let source = "local n = 0 function nextPiece(_, piece) n = n + 1 assert(piece.number == n) piece.cells[2] = 'garbage' end";
    let record = played("", &[source], "1N 2N");
    let garbled =
        |number| matches!(record.state.step(number), Some(Step::Pair(pair)) if pair.satellite.is_garbage());
    assert_eq!([2, 3, 4, 5].map(garbled), [true, true, true, false]);
    assert!(drawn(&record).starts_with("OO...."));
}

#[test]
fn a_mod_ends_the_game_when_the_turn_is_over() {
    let lose = played(TWO_PAIRS, &["function afterTurn(game) game:lose() end"], "1N");
    assert_eq!(lose.state.status, Status::Lost(Loss::ByMod));
    let win =
        played(TWO_PAIRS, &["function findErase(game) if game.turn == 2 then game:win() end end"], "1N 1N");
    assert_eq!(win.state.status, Status::Won);
}

#[test]
fn a_cell_joins_its_own_kind_or_breaks_as_it_was_declared() {
    let source =
        "mod = { cells = { star = { joins = true }, crate = { breaks = true }, egg = { breaks = 'star' } } }";
    let level = "legend = { 10 = 'a.star', 500 = 'A.Crate', 12 = 'a.egg' }
        goal = { kind = 'total_count', exactly = 5 }
        board = [{ queue = [[10, 10]], cells = [[500, 10, 10, 12, 500, 0]] }]";
    let record = played(level, &[source], "2N");
    assert_eq!((drawn(&record).as_str(), record.state.status), ("...sc.", Status::Won));
}

#[test]
fn a_piece_of_any_shape_breaks_up_under_the_chain_rules() {
    let source = "mod = { pieces = { hook = { shape = { '#.', '##' } } } }";
    let level = "mode = 'puzzle'\nboard = [{ queue = [{ piece = 'a.hook', cells = [1, 2, 4] }], cells = [[0, 6, 0, 0, 0, 0]] }]";
    let record = played(level, &[source], "2E");
    assert_eq!(drawn(&record), ".B.... .R.... .OG...");
    assert_eq!(write_moves(&record.line(), record.state.settings()), "2E");
    assert_eq!(played(level, &[source], "").state.moves().len(), 4 * 5);
}

#[test]
fn a_tetromino_may_be_made_of_other_cells() {
    let source = "function nextPiece(_, piece) piece.cells = { 'gray', 'I', 'O', 'S' } end";
    let record = played("rules = 'tetromino'\nboard = [{ queue = ['T'] }]", &[source], "2N");
    assert_eq!(drawn(&record), ".#........ IOS.......");
}

#[test]
fn a_row_that_a_mod_keeps_is_no_line_clear() {
    let level = "rules = 'tetromino'\nboard = [{ queue = ['I'], cells = [[8, 8, 8, 8, 8, 8, 0, 0, 0, 0]] }]";
    let record = played(level, &["function findErase() return {} end"], "8N");
    assert_eq!((record.state.score, record.state.family_state.streak().lines), (0, 0));
}

#[test]
fn a_goal_has_parameters_and_a_label() {
    let source =
        "mod = { goals = { pile = { label = 'pile {count} in column {x}', count = 2, params = { x = 1 },
        test = function(game, _, params) return game:get(params.x, 4) and 4 or 0 end } } }";
    let level = |keys: &str| format!("goal = {{ kind = 'a.pile'{keys} }}\n{TWO_PAIRS}");
    let record = played(&level(", X = 3, exactly = 4"), &[source], "3N 3N");
    assert_eq!(record.state.status, Status::Won);
    assert_eq!(record.state.content().words_for(&record.state.setup.goals[0]), "Pile exactly 4 in column 3");
    assert_eq!(played(&level(""), &[source], "3N 3N").state.status, Status::Lost(Loss::OutOfPieces));
    assert_eq!(played(&level(""), &[source], "1N 1N").state.status, Status::Won);
}

#[test]
fn a_move_that_a_reload_makes_illegal_stops_the_game_until_it_is_legal_again() {
    let wall = "function beforeGame(game) for y = 1, 13 do game:set(5, y, 'garbage') end end";
    let mut session = session(TWO_PAIRS, &[""], "1N 6N");
    session.set_config(GameConfig::of(TWO_PAIRS, &[wall]));
    session.finish();
    let record = session.record().unwrap();
    assert_eq!(
        (record.state.turn, record.cut_short.as_deref()),
        (1, Some("move 2 (6N): the pair cannot reach that place"))
    );
    session.set_config(GameConfig::of(TWO_PAIRS, &[""]));
    session.finish();
    assert_eq!(session.record().map(|record| (record.state.turn, &record.cut_short)), Some((2, &None)));
}

/// Does anything that the API allows, by dice, and keeps state.
const UNRULY: &str = "
    mod = { cells = { rock = { falls = false, breaks = 'red' } }, pieces = { bar = { shape = { '###' } } } }
    local calls, names = 0, { 'red', 'blue', 'rock', 'garbage' }
    local function meddle(game)
      calls = calls + 1
      local x, y = math.random(game.width), math.random(4)
      if calls % 3 == 0 then game:set(x, y, names[math.random(5)]) end
      if calls % 4 == 0 then game:move(x, y, math.random(game.width), math.random(5)) end
    end
    beforeGame, afterTurn = meddle, meddle
    function settle(game) meddle(game) return calls % 5 == 0 end
    function findErase(game, groups) if calls % 7 == 0 then meddle(game) groups[#groups + 1] = { cells = game:cells('blue') } end end
    function nextPiece(game) meddle(game) if calls % 2 == 0 then return { name = 'bar', cells = { 'red', 'rock', 'red' } } end end";

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn events_undo_and_replay_all_agree_under_rule_hooks(seed in 0..1000_u32, picks in prop::collection::vec(0..100_usize, 12)) {
        let config = GameConfig::of(&format!("seed = '{seed}'"), &[UNRULY]);
        let (mut straight, mut wandering) = (Game::start(config.clone()).unwrap(), Session::new(config, Vec::new()));
        wandering.finish();
        for pick in picks {
            let moves = straight.record.state.moves();
            let Some(&chosen) = moves.get(pick % moves.len().max(1)) else { break };
            straight.play(chosen).unwrap();
            wandering.play(moves[0]);
            wandering.finish();
            undo(&mut wandering);
            wandering.play(chosen);
            wandering.finish();
        }
        let record = &straight.record;
        prop_assert_eq!(&wandering.record().unwrap().turns, &record.turns);
        let mut shown = record.state.setup.grid.clone();
        record.turns.iter().flat_map(|turn| &turn.events).for_each(|event| event.apply_to(&mut shown));
        prop_assert_eq!(&shown, &record.state.grid);
    }
}

#[test]
fn a_pair_splits_before_settle_unless_it_lands_whole() {
    let level = "board = [{ queue = [[4, 2]], cells = [[1, 0, 0, 0, 0, 0]] }]";
    let (no_gravity, whole) = ("function settle() return true end", "mod = { lands_whole = true }");
    assert_eq!(drawn(&played(level, &[no_gravity], "12")), "R..... GB....");
    assert_eq!(drawn(&played(level, &[no_gravity, whole], "12")), "RB.... G.....");
    assert_eq!(drawn(&played(level, &[whole], "12")), "R..... GB....");
}

#[test]
fn on_lock_is_told_the_whole_piece() {
    let hook = "function onLock(_, lock) lock.score = #lock.piece.cells[2] end";
    assert_eq!(played(TWO_PAIRS, &[hook], "1N").state.score, 4);
}

#[test]
fn the_host_counts_cells_finds_runs_and_raises_the_board() {
    let level = "opening = 'wait'\nboard = [{ cells = [[0, 0, 4, 0, 0, 0], [0, 4, 2, 0, 0, 0], [4, 1, 1, 1, 1, 0]] }]";
    let source = "function beforeGame(game)
        local runs = game:runs(3, true)
        assert(#game:runs(3) == 1 and #runs == 2 and runs[1].name == 'red' and runs[1].cells[3].y == 3 and #runs[2].cells == 4)
        assert(game:count() == 8 and game:count('Red') == 3 and game:top() == 3)
        for _ = 1, game.rows - 2 do game:raise() end
        assert(game:top() == game.rows and #game:runs(2, true) == 1)
      end";
    assert_eq!(drawn(&played(level, &[source], "")), ".RB... RGGGG.");
}
