//! Ticking mods, and what the window shows when one fails.

use super::*;

const TRIPLE: &str =
    "function onChain(game, link)\n  print('link', link.chain)\n  link.score = link.score * 3\nend\n";

#[test]
fn a_ticked_script_changes_the_score_and_saving_it_rescores_the_game() {
    let mut window = Window::with(&[("scripts/triple.lua", TRIPLE)]);
    window.click("triple");
    window.solve_knock_on();
    window.wait_for_score(360 * 3);
    assert!(window.shows("triple: link\t2"));
    assert!(window.shows("+640"));

    window.write("scripts/triple.lua", &TRIPLE.replace("* 3", "* 10"));
    window.wait_for_score(360 * 10);
    window.click("triple");
    window.wait_for_score(360);
}

#[test]
fn options_and_the_order_of_mods_rescore_the_game() {
    let plus = "mod = { options = { on = true } }
        function onChain(game, link)
          if game.options.on then link.score = link.score + 1 end
        end";
    let mut window = Window::with(&[("scripts/plus.lua", plus)]);
    window.solve_knock_on();
    window.click("Double score");
    window.click("plus");
    window.wait_for_score(360 * 2 + 2);
    window.click("Run plus earlier");
    window.wait_for_score((360 + 2) * 2);
    window.harness.get_by_role_and_label(egui::accesskit::Role::Slider, "Factor").set_value_accesskit(5.0);
    window.wait_for_score((360 + 2) * 5);
    window.click("On");
    window.wait_for_score(360 * 5);
}

#[test]
fn a_failing_mod_is_named_and_the_game_goes_on_with_the_others() {
    let mut window = Window::with(&[("scripts/triple.lua", &TRIPLE.replace("* 3", "* nothing"))]);
    window.click("triple");
    window.click("Double score");
    window.click("Knock-on");
    window.play(&KNOCK_ON);
    window.wait_for("triple stopped");
    assert!(window.shows("triple.lua:3: attempt to perform arithmetic on a nil value"));
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    window.wait_for_score(360 * 2);

    window.click("Reload");
    window.wait_for("triple stopped");
    window.click("Disable");
    window.wait_until_gone("triple stopped");
    window.wait_for_score(360 * 2);
}

#[test]
fn a_runaway_mod_is_stopped_and_works_again_once_it_is_mended() {
    let mut window = Window::with(&[("scripts/triple.lua", "function onChain()\n  while true do end\nend")]);
    window.click("triple");
    window.click("Knock-on");
    window.play(&KNOCK_ON);
    window.wait_for("triple.lua:2:");
    window.write("scripts/triple.lua", TRIPLE);
    window.wait_until_gone("triple stopped");
    window.play(&KNOCK_ON);
    window.wait_for_score(360 * 3);
}

#[test]
fn a_misspelled_hook_gets_a_warning_with_the_right_name() {
    let mut window = Window::with(&[("scripts/slip.lua", "\nfunction onZenkesi() end")]);
    window.click("slip");
    window
        .wait_for("slip.lua:2: `onZenkesi` is not a hook, so it is never called; did you mean `onZenkeshi`?");
}
