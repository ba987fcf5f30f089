use super::*;

const TRIPLE: &str =
    "function onChain(game, link)\n  print('link', link.chain)\n  link.score = link.score * 3\nend\n";

#[test]
fn a_ticked_script_changes_the_score_and_saving_it_rescores_the_game() {
    let mut window = Window::with(&[("scripts/triple.lua", TRIPLE)]);
    window.click("triple");
    window.click("Knock-on");
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    window.wait_for_score(1080);
    assert!(window.shows("triple: link\t2") && window.shows("+640"));

    window.write("scripts/triple.lua", &TRIPLE.replace("* 3", "* 10"));
    window.wait_for_score(3600);
    window.click("triple");
    window.wait_for_score(360);
}

#[test]
fn options_and_the_order_of_mods_rescore_the_game() {
    let plus = "mod = { options = { on = true } }\nfunction onChain(game, link) if game.options.on then link.score = link.score + 1 end end";
    let mut window = Window::with(&[("scripts/plus.lua", plus)]);
    window.click("Knock-on");
    window.play(&KNOCK_ON);
    window.wait_for("Solved!");
    window.click("Double score");
    window.click("plus");
    window.wait_for_score(722);
    window.click("Run plus earlier");
    window.wait_for_score(724);
    window.harness.get_by_role_and_label(egui::accesskit::Role::Slider, "Factor").set_value_accesskit(5.0);
    window.wait_for_score(1810);
    window.click("On");
    window.wait_for_score(1800);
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
    window.wait_for_score(720);

    window.click("Reload");
    window.wait_for("triple stopped");
    window.click("Disable");
    window.until("the card to go", |window| !window.shows("triple stopped"));
    window.wait_for_score(720);
}

#[test]
fn a_runaway_mod_is_stopped_and_works_again_once_it_is_mended() {
    let mut window = Window::with(&[("scripts/triple.lua", "function onChain()\n  while true do end\nend")]);
    window.click("triple");
    window.click("Knock-on");
    window.play(&KNOCK_ON);
    window.wait_for("triple.lua:2:");
    window.write("scripts/triple.lua", TRIPLE);
    window.until("the card to go", |window| !window.shows("triple stopped"));
    window.play(&KNOCK_ON);
    window.wait_for_score(1080);
}

#[test]
fn a_misspelt_hook_is_given_its_right_name() {
    let mut window = Window::with(&[("scripts/slip.lua", "\nfunction onZenkesi() end")]);
    window.click("slip");
    window
        .wait_for("slip.lua:2: `onZenkesi` is not a hook, so it is never called; did you mean `onZenkeshi`?");
}
