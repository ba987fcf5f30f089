use super::*;
use crate::mods::lua::OnDrawFault;
use crate::mods::media::tests::{svg, wav};
use crate::rules::Cell;
use crate::rules::drawing::{Element, Portrait};
use crate::rules::mod_files::ModFiles;

/// A folder mod with an image, a short sound and a long one.
fn config(main: &str) -> GameConfig {
    let files = [
        ("init.lua", main.into()),
        ("art.lua", "return {\n  red = 'lost.png',\n}".into()),
        ("art/dot.svg", svg("<circle r='5'/>")),
        ("torn.svg", "<svg".into()),
        ("pop.wav", wav(0.1)),
        ("long.wav", wav(11.0)),
    ];
    GameConfig {
        scripts: vec![Script::from_folder("kit", "kit", ModFiles::new(files))],
        ..GameConfig::of(PUZZLE, &[])
    }
}

#[test]
fn a_skin_and_a_cells_image_are_read_whatever_their_letter_case() {
    let config = config(
        "mod = { cells = { rock = { look = { image = 'art/dot.svg' } } },
         skin = { cells = { Red = './ART/dot.SVG' }, sounds = { pop = 'pop.wav' }, music = 'long.wav' } }",
    );
    let record = Game::start(config.clone()).unwrap().record;
    let (skin, content) = (config.skin(&record), record.state.content());
    assert_eq!(
        content.kind(content.find_cell("rock").unwrap()).unwrap().image.as_ref(),
        Some(&skin.cells[Cell::RED.name()])
    );
    assert!(skin.sounds.contains_key("pop") && skin.music.is_some() && skin.backdrop.is_none());
}

#[test]
fn a_bad_image_or_sound_gets_its_file_line_and_cause() {
    for (skin, wanted) in [
        (
            "backdrop = 'art/dott.svg'",
            "kit/init.lua:3: the mod's folder has no `art/dott.svg`; did you mean `art/dot.svg`?",
        ),
        ("backdrop = '../dot.svg'", "kit/init.lua:3: `../dot.svg` leads out"),
        ("backdrop = 'torn.svg'", "kit/init.lua:3: `torn.svg` cannot be used: it is damaged"),
        ("sounds = { pop = 'long.wav' }", "kit/init.lua:3: `long.wav` cannot be used: it lasts 11 seconds"),
        (
            "sounds = { popp = 'pop.wav' }",
            "kit/init.lua:3: `mod.skin.sounds.popp` is unknown; did you mean `pop`?",
        ),
        ("cells = { 'art/dot.svg' }", "kit/init.lua:3: `mod.skin.cells` holds files by name"),
        ("music = 7", "kit/init.lua:3: `mod.skin.music` must be a string"),
        ("cells = require('art')", "kit/art.lua:2: the mod's folder has no `lost.png`"),
    ] {
        let failure = Game::start(config(&format!("mod = {{\nskin = {{\n{skin} }} }}"))).err().unwrap();
        assert!(failure.to_string().starts_with(wanted), "{failure}");
    }
}

#[test]
fn a_sound_is_played_with_its_event_and_a_bad_one_leaves_the_game_going_on() {
    let source = "function onChain(game) for _ = 1, 9 do game:play('pop.wav') end end
                  function onGarbage(game) game:play('long.wav') end";
    let mut session = Session::new(config(source), Vec::new());
    session.finish();
    play(&mut session, "1N");
    let link = session.record().unwrap().turns[1]
        .events
        .iter()
        .find(|event| matches!(event, crate::rules::Event::Link(_)));
    assert_eq!(crate::play::realtime::SoundCue::played_in(link.unwrap()).count(), 4);
    play(&mut session, "--");
    let fault = session.faults()[0].problem.to_string();
    assert!(fault.starts_with("kit/init.lua:2: game:play: `long.wav` cannot be used"), "{fault}");
    assert_eq!(session.record().unwrap().state.turn, 1);
}

#[test]
fn only_a_mod_that_can_change_no_result_counts_as_looks() {
    let skin = "mod = { skin = { backdrop = 'art/dot.svg' } }";
    for (source, only_looks) in [
        (skin.to_owned(), true),
        ("function draw() end".into(), true),
        (String::new(), false),
        (format!("{skin} function onChain() end"), false),
        (format!("{skin} mod.settings = {{ erase_count = 3 }}"), false),
        (format!("{skin} mod.cells = {{ a = {{}} }}"), false),
    ] {
        assert_eq!(Game::start(config(&source)).unwrap().record.mods[0].only_looks, only_looks, "{source}");
    }
}

#[test]
fn an_image_is_drawn_put_on_a_card_and_given_as_a_portrait() {
    let config = config(
        "function beforeGame(game)
           game:talk{ text = 'Hello', portrait = 'art/dot.svg' }
           game:offer('Shop', { { name = 'dot', image = 'art/dot.svg' } })
         end
         function onPick() end
         function draw(_, canvas) canvas:image{ path = 'art/dot.svg', tip = 'A dot' } end",
    );
    let record = Game::start(config).unwrap().record;
    let image = record.state.offer().unwrap().cards[0].image.clone().unwrap();
    let portrait = Some(Portrait::Image(image.clone()));
    assert!(
        record.turns[0].notes().any(|note| matches!(note, Note::Talk(speech) if speech.portrait == portrait))
    );
    let drawn = &record.turns[0].drawing().unwrap().0[0];
    assert!(matches!(&drawn.element, Element::Picture(picture) if picture.image == Some(image)));
    assert_eq!(drawn.tip, "A dot");
}

#[test]
fn a_bad_picture_or_line_of_dialogue_gets_its_file_line_and_cause() {
    for (hook, call, wanted) in [
        ("draw", "canvas:image{ path = 'art/dots.svg' }", "did you mean `art/dot.svg`?"),
        ("draw", "canvas:image{ path = '../a.png' }", "leads out of the mod's folder"),
        ("draw", "canvas:image{ path = 'torn.svg' }", "`torn.svg` cannot be used"),
        ("draw", "canvas:image{ path = 'art/dot.svg', size = 5 }", "must be from 0.1 to 4"),
        ("onStart", "game:talk('Hello')", "with braces"),
        ("onStart", "game:talk{ name = 'A' }", "`talk.text` is missing"),
        ("onStart", "game:talk{ txet = 'A' }", "did you mean `text`?"),
        ("onStart", "game:talk{ text = 'A', portrait = 'mami' }", "did you mean `mame`?"),
        ("onStart", "game:talk{ text = 'A', portrait = 'lost.png' }", "has no `lost.png`"),
        ("onStart", "while true do game:talk{ text = 'A' } end", "may talk 16 times"),
        ("beforeGame", "game:offer('A', { { name = 'a', image = 'lost.png' } })", "has no `lost.png`"),
    ] {
        let mut config = config(&format!("function {hook}(game, canvas)\n  {call}\nend"));
        config.scripts[0].on_draw_fault = OnDrawFault::Fail;
        let problem = Game::start(config).err().unwrap().to_string();
        assert!(problem.starts_with("kit/init.lua:2: ") && problem.contains(wanted), "{problem}");
    }
}
