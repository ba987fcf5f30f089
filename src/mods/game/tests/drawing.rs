use super::*;
use crate::mods::lua::OnDrawFault;
use crate::rules::Pos;
use crate::rules::drawing::Element;
use crate::rules::mod_files::ModFiles;

const PAIRS: &str = "mode = 'puzzle'\nboard = [{ queue = [[4, 2], [1, 1], [2, 2], [3, 3]] }]";

fn drawing_mod(body: &str) -> String {
    format!("mod = {{}}\nfunction draw(game, canvas)\n{body}\nend")
}

fn picture(record: &Record) -> Vec<Element> {
    record
        .turns
        .last()
        .unwrap()
        .drawing()
        .map_or(Vec::new(), |drawing| drawing.0.iter().map(|it| it.element.clone()).collect())
}

fn warnings(record: &Record) -> Vec<String> {
    let notes = record.loading_notes().chain(record.turns.iter().flat_map(Turn::notes).cloned());
    notes.filter_map(|note| if let Note::Warn(text) = note { Some(text) } else { None }).collect()
}

#[test]
fn the_picture_is_the_same_in_play_after_undo_and_after_a_reload() {
    let source = drawing_mod("canvas:mark{ x = 1, y = math.max(1, game:top()), text = locks }")
        + " locks = 0 function onLock() locks = locks + 1 end";
    let mark = |y, text: &str| [Element::Mark { at: Pos::new(0, y), sign: None, text: text.into() }];
    let mut session = session(PAIRS, &[&source], "");
    assert_eq!(picture(session.record().unwrap()), mark(0, "0"));
    play(&mut session, "1N");
    play(&mut session, "1N");
    assert_eq!(picture(session.record().unwrap()), mark(3, "2"));
    undo(&mut session);
    assert_eq!(picture(session.record().unwrap()), mark(1, "1"));
    session.set_config(GameConfig::of(PAIRS, &[&source.replace("+ 1", "+ 5")]));
    session.finish();
    assert_eq!(picture(session.record().unwrap()), mark(1, "5"));
}

#[test]
fn a_line_joins_two_squares_or_any_two_points() {
    let source =
        drawing_mod("for _, x in ipairs({ 2, 0.5 }) do canvas:line{ x = x, y = 1, to_x = 3, to_y = 2 } end");
    let wanted = [
        Element::Line { ends: [Pos::new(1, 0), Pos::new(2, 1)] },
        Element::Stroke { ends: [[-0.5, 0.0], [2.0, 1.0]] },
    ];
    assert_eq!(picture(session(PAIRS, &[&source], "").record().unwrap()), wanted);
}

#[test]
fn drawing_leaves_no_trace_in_the_mod() {
    let scoring = "
        local count, list, sort = 0, { 1, { deep = 2 } }, table.sort
        function onLock(game, piece)
          count = count + 1
          piece.score = count + 10 * #list + 100 * list[2].deep + (new or 0) + math.random(1000)
          if getmetatable(list) then piece.score = 0 end
        end";
    let meddling = "count, new, list[3], list[2].deep = 50, 7, 1, nil math.random() setmetatable(list, {})";
    let [plain, harmless, meddled] =
        [None, Some("sort({ 2, 1 }) for _ in pairs(list) do end"), Some(meddling)].map(|body| {
            let source = format!("{scoring}\n{}", body.map(drawing_mod).unwrap_or_default());
            let mut game = Game::start(GameConfig::of(PAIRS, &[&source])).unwrap();
            game.play_text("1N 2N 3N").unwrap();
            (game.record.state.score, warnings(&game.record))
        });
    assert_eq!(harmless, plain);
    assert_eq!((meddled.0, meddled.1.len()), (plain.0, 1));
    assert!(meddled.1[0].starts_with("a.lua:9: `draw` may only draw"), "{meddled:?}");
}

#[test]
fn a_bad_call_or_a_flood_is_reported_with_its_line_and_the_game_goes_on() {
    for (call, wanted) in [
        ("canvas:mark{ x = 7, y = 1 }", "`mark.x` is 7, but must be from 1 to 6"),
        ("canvas:mark{ x = 1.5, y = 1 }", "`mark.x` must be a whole number"),
        ("canvas:mark{ x = 1 }", "`mark.y` is missing"),
        ("canvas:mark{ x = 1, y = 1, colr = 'red' }", "`mark.colr` is unknown; did you mean `color`?"),
        ("canvas:mark{ x = 1, y = 1, shape = 'rign' }", "unknown shape `rign`; did you mean `ring`?"),
        ("canvas:highlight{ x = 5, width = 3 }", "`highlight.width` is 3, but must be from 1 to 2"),
        ("canvas:text{ text = 'a', color = '#12' }", "`text.color` is `#12`, which is not a color"),
        ("canvas:bar{ value = 0 / 0 }", "`bar.value` must be a finite number"),
        ("canvas.line{ x = 1 }", "write `canvas:line{ ... }`"),
        ("game:set(1, 1, 'red')", "game:set: only a rule hook"),
        ("while true do canvas:mark{ x = 1, y = 1 } end", "`draw` has drawn over 500 things"),
        ("for i = 1, 33 do canvas:text{ text = i } end", "`draw` has put over 32 things beside"),
    ] {
        let mut game = Game::start(GameConfig::of(
            PAIRS,
            &[&drawing_mod(&format!("if game.turn > 0 then\n{call} end"))],
        ))
        .unwrap();
        game.play_text("1N 2N").unwrap();
        let said = warnings(&game.record);
        assert!(said.len() == 1 && said[0].starts_with(&format!("a.lua:4: {wanted}")), "{call}\n{said:?}");
        assert_eq!(picture(&game.record), []);
    }
}

/// Pays for each piece by all that a mod can keep from one hook to the next.
const KEEPER: &str = "
    local ticket = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
    local words, holes, walked, at = ('a bb ccc dddd e f g h'):gmatch('%a+'), { 1, 2, 3, 4 }, { a = 1, c = 1 }, nil
    thread = coroutine.create(print)
    function onLock(game, piece)
      at = next(walked, at)
      walked.b, holes[2], holes[4] = 1, nil, nil
      local seen = table.concat({
        game.colors[1], tostring(game.options.x), require('state').flash, tostring({}), string.own or '', ticket(),
        words(), tostring(at), coroutine.status(thread), tostring(game.own), USES_LENGTH and #holes or 0,
      }, ' ')
      for i = 1, #seen do piece.score = (piece.score * 31 + seen:byte(i)) % 1000003 end
    end
    function HOOK(game)
      BODY
    end";

/// Ways to try to change a later hook.
const MEDDLINGS: [&str; 14] = [
    "table.sort(game.colors)",
    "game.options.x = 1",
    "require('state').flash = 1",
    "tostring({})",
    "string.own = 'x'",
    "rawset(game, 'own', 1)",
    "getmetatable(game).__index.own = 1",
    "ticket()",
    "words()",
    "coroutine.close(thread)",
    "next(walked) new_global = 1",
    "for i = 5, 40 do holes[i] = i end",
    "game.options.x = 1 error('halfway')",
    "hoard = {} for i = 1, 1e9 do hoard[i] = ('x'):rep(1e6) .. i end",
];

fn keeper(hook: &str, body: &str) -> GameConfig {
    let main = KEEPER.replace("HOOK", hook).replace("BODY", body);
    let main = main.replace("USES_LENGTH", if body.contains("holes") { "true" } else { "false" });
    let files = ModFiles::new([("init.lua", main.as_str()), ("state.lua", "return { flash = 0 }")]);
    GameConfig { scripts: vec![Script::from_folder("kit", "kit", files)], ..GameConfig::of(PAIRS, &[]) }
}

fn score_of(config: GameConfig) -> i64 {
    let mut game = Game::start(config).unwrap();
    game.play_text("1N 2N 3N").unwrap();
    game.record.state.score
}

#[test]
fn nothing_that_draw_does_reaches_another_hook() {
    for body in MEDDLINGS {
        assert_eq!(score_of(keeper("draw", body)), score_of(keeper("unused", body)), "{body}");
    }
}

#[test]
fn nothing_that_worth_does_reaches_another_hook() {
    for body in MEDDLINGS {
        let (mut stepper, mut position) =
            Stepper::start(&keeper("worth", body), &[], &Arc::default()).unwrap();
        for played in parse_moves("1N 2N 3N", 6).unwrap() {
            assert_eq!(stepper.worth(&position), None);
            position = stepper.play(&position, played).unwrap().0;
        }
        assert_eq!(position.state.score, score_of(keeper("unused", body)), "{body}");
    }
}

#[test]
fn a_mod_keeps_scoring_when_its_draw_never_ends() {
    for (body, cause) in [
        ("while true do end", "over 10 million instructions"),
        ("string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')", "too long"),
    ] {
        let source = drawing_mod(&format!("if game.turn == 1 then {body} end"))
            + " function onLock(_, piece) piece.score = 5 end";
        let mut session = session(PAIRS, &[&source], "");
        assert_eq!(play(&mut session, "1N"), Some(Update::Played));
        assert_eq!(play(&mut session, "2N"), Some(Update::Played));
        assert_eq!((standing(&session), session.faults()), ((2, 10), &[][..]));
        let said = warnings(session.record().unwrap());
        assert!(said.len() == 1 && said[0].starts_with("a.lua:3: ") && said[0].contains(cause), "{said:?}");
    }
}

#[test]
fn a_fault_in_draw_fails_a_mod_that_is_being_checked() {
    let mut config = GameConfig::of(PAIRS, &[&drawing_mod("error('no')")]);
    config.scripts[0].on_draw_fault = OnDrawFault::Fail;
    assert_eq!(Game::start(config).err().unwrap().to_string(), "a.lua:3: no");
}
