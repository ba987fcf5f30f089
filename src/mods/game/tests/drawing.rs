use super::*;
use crate::rules::Pos;
use crate::rules::drawing::Element;

const PAIRS: &str = "mode = 'puzzle'\nboard = [{ queue = [[4, 2], [1, 1], [2, 2], [3, 3]] }]";

fn drawing_mod(body: &str) -> String {
    format!("mod = {{ api = 2 }}\nfunction draw(game, canvas)\n{body}\nend")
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
fn an_older_mods_own_function_called_draw_is_left_alone() {
    let start = |source: &str| Game::start(GameConfig::of(PAIRS, &[source])).unwrap().record;
    assert_eq!(warnings(&start("function draw() error('no') end")), [""; 0]);
    let forgetful = start("function draw(game, canvas) canvas:text{ text = 1 } end");
    assert!(picture(&forgetful).is_empty() && warnings(&forgetful)[0].contains("`api = 2`"));
}

#[test]
fn a_bad_call_or_a_flood_names_its_line_and_its_turn_is_not_applied() {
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
        ("for i = 1, 17 do canvas:text{ text = i } end", "`draw` has put over 16 things beside"),
    ] {
        let mut game = Game::start(GameConfig::of(
            PAIRS,
            &[&drawing_mod(&format!("if game.turn > 0 then\n{call} end"))],
        ))
        .unwrap();
        let said = game.play_text("1N").unwrap_err().to_string();
        assert!(said.starts_with(&format!("a.lua:4: {wanted}")), "{call}\n{said}");
        assert_eq!(game.record.state.turn, 0);
    }
}

#[test]
fn the_game_goes_on_without_a_mod_whose_drawing_fails() {
    let mut session = session(PAIRS, &[&drawing_mod("canvas:mark{ x = 1 + 9 * game.turn, y = 1 }")], "");
    assert_eq!(play(&mut session, "1N"), Some(Update::Refused));
    assert_eq!((play(&mut session, "1N"), session.faults().len()), (Some(Update::Played), 1));
    assert_eq!(picture(session.record().unwrap()), []);
}
