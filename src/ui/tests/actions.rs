//! Mods' actions and cards by key and by pointer, and folders in the workshop.

use super::*;
use crate::store::ScriptFile;
use crate::ui::screen::Navigation;

/// A mod with one action, which removes a cell.
pub const PLUCK: &str = "mod = { actions = { pluck = { target = 'cell', key = 'Q' } } }
    function act(game, action) game:set(action.x, action.y, nil) end";

/// It is won by removing the blue cell at column 1, row 2.
const LEVEL: &str = "title = 'Mine'\nmods = ['kit']\ngoal = { kind = 'clear', color = 'red' }
    [[board]]\nqueue = [[1, 1]]\nactions = { pluck = 1 }
    cells = [[4, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0], [4, 4, 4, 0, 0, 0]]";

/// A window that plays [`LEVEL`], with these files in its data folder.
pub fn playing(files: &[(&str, &str)]) -> Window {
    let mut window = Window::with(&[files, &[("levels/mine.toml", LEVEL)]].concat());
    let file = Input::read(&window.path("levels/mine.toml")).unwrap().level().unwrap();
    window.navigate(Navigation::Play(file));
    window.wait_for_pair();
    window.harness.run_steps(2);
    window
}

#[test]
fn an_action_is_aimed_with_the_arrows_after_its_key() {
    let mut window = playing(&[("scripts/kit.lua", PLUCK)]);
    window.press(&[Key::Q, Key::ArrowLeft, Key::ArrowLeft, Key::ArrowUp, Key::Space]);
    window.wait_for("Solved!");
}

#[test]
fn an_action_is_played_with_its_button_and_a_click() {
    let mut window = playing(&[("scripts/kit.lua", PLUCK)]);
    window.harness.get_by_label_contains("Pluck").click();
    window.harness.run_steps(2);
    window.drag(PointerButton::Primary, &[window.square(1, 2)]);
    window.wait_for("Solved!");
}

#[test]
fn an_actions_key_can_be_changed_in_the_settings() {
    let mut window = playing(&[("scripts/kit.lua", PLUCK)]);
    for label in ["More", "Settings", "Keys", "Main player: Pluck"] {
        window.click(label);
    }
    window.press(&[Key::J]);
    window.click("Done");
    window.harness.run_steps(5);
    window.press(&[Key::J, Key::ArrowLeft, Key::ArrowLeft, Key::ArrowUp, Key::J]);
    window.wait_for("Solved!");
    assert!(window.read("settings.toml").contains("action_pluck = [\"@J\"]"));
}

#[test]
fn an_action_on_an_arrow_takes_that_arrow_from_the_piece() {
    let source = "mod = { actions = { pluck = { key = 'up' } } } function act(game) game:set(1, 2, nil) end";
    let mut window = playing(&[("scripts/kit.lua", source)]);
    window.press(&[Key::X, Key::ArrowLeft]);
    assert_eq!(window.board_loop().unwrap().outcome().turn, 0);
    window.press(&[Key::ArrowUp]);
    window.wait_for("Solved!");
}

#[test]
fn a_card_is_picked_by_the_arrows_or_by_a_click() {
    let cards = "        function afterTurn(game)
          for _ = 1, 2 do game:offer('Prize', { { name = 'small' }, { name = 'big' } }) end
        end
        function onPick(_, pick) pick.score = pick.name == 'big' and 100 or 1 end";
    let mut window = playing(&[("scripts/kit.lua", &format!("{PLUCK} {cards}"))]);
    window.play(&[Key::Space]);
    window.wait_for("Prize");
    window.press(&[Key::ArrowDown, Key::Enter]);
    window.wait_for_score(100);
    window.click("Small");
    window.wait_for_score(101);
}

#[test]
fn saving_a_module_of_a_folder_mod_scores_the_game_again() {
    let main = format!("{PLUCK} function onStart(_, start) start.score = require('lib.prize') end");
    let mut window = playing(&[("scripts/kit/init.lua", &main), ("scripts/kit/lib/prize.lua", "return 1")]);
    window.navigate(Navigation::Workshop(ScriptFile::at(&window.path("scripts/kit"))));
    window.click("lib/prize.lua");
    let mut save = |text: &str| {
        window.harness.get_by_label("Source").click();
        window.harness.run_steps(2);
        window.control(Key::A);
        window.send(Event::Text(text.into()));
        window.control(Key::S);
    };
    save("return 7");
    // A save that fails to load leaves the score of the one before it.
    save("return +");
    window.wait_for("lib/prize.lua  Line 1");
    window.wait_for_score(7);
}
