use super::*;
use crate::mods::media::tests::{svg, wav};
use crate::rules::Cell;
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
