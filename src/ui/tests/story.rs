//! A mod's dialogue and tooltips, by key, by pointer and by touch.

use super::actions::{PLUCK, playing};
use super::touch::UPRIGHT;
use super::*;

const STORY: &str = "
    function onStart(game)
      for i = 1, 4 do game:talk{ name = 'Mame', portrait = 'mame', text = 'Line ' .. i } end
    end
    function afterTurn(game) game:talk{ text = 'The end' } game:win() end";

const TIPS: &str = "
    function draw(game, canvas)
      canvas:text{ text = 'Luck', tip = 'It is beside the board' }
      canvas:mark{ x = 5, y = 6, tip = 'It is a ring' }
    end";

#[test]
fn a_dialogue_is_read_by_key_or_click_and_comes_before_the_result() {
    let mut window = playing(&[("scripts/kit.lua", &format!("{PLUCK} {STORY}"))]);
    window.wait_for("Line 1");
    window.press(&[Key::Space]);
    window.click("Line 2");
    window.wait_for("Line 3");
    window.press(&[Key::Escape]);
    assert_eq!((window.shows("Line"), window.board_loop().unwrap().outcome().turn), (false, 0));
    window.play(&[Key::Space]);
    window.wait_for("The end");
    assert!(!window.shows("Solved!"));
    window.press(&[Key::Enter]);
    window.wait_for("Solved!");
}

#[test]
fn tooltips_come_up_by_key_by_pointer_and_by_a_tap() {
    let mut window = playing(&[("scripts/kit.lua", &format!("{PLUCK} {TIPS}"))]);
    let shown = |window: &Window| ["It is beside", "It is a ring"].map(|text| window.shows(text));
    for wanted in [[true, false], [false, true], [false, false]] {
        window.press(&[Key::I]);
        assert_eq!(shown(&window), wanted);
    }
    window.press(&[Key::I, Key::ArrowLeft]);
    assert_eq!(shown(&window), [false, false], "any other key puts it away");
    window.send(Event::PointerMoved(window.square(5, 6)));
    assert_eq!(shown(&window), [false, true]);
    window.send(Event::PointerGone);

    let mut window = window.resized(UPRIGHT);
    for (row, wanted) in [(6, [false, true]), (2, [false, false])] {
        window.tap_at(window.square(5, row));
        window.harness.run_steps(3);
        assert_eq!(shown(&window), wanted);
    }
}
