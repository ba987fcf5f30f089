use super::*;

#[test]
fn a_picture_from_the_editor_is_played_by_dropping_it() {
    let mut window = Window::new();
    let file = Input::find(Path::new("basics/03-knock-on")).unwrap().level().unwrap();
    let ctx = window.harness.ctx.clone();
    let edit = crate::ui::screen::Navigation::edit(crate::editor::LevelDocument::open(file));
    window.harness.state_mut().as_mut().unwrap().go(&ctx, edit);
    window.click("Share");
    window.click("Picture or GIF");
    window.until("the preview", |window| {
        !window.harness.get_by_label("Copy image").accesskit_node().is_disabled()
    });
    window.harness.get_by_label("Copy image").click();
    window.harness.step();
    let commands = &window.harness.output().platform_output.commands;
    assert!(commands.iter().any(|command| matches!(command, egui::OutputCommand::CopyImage(_))));
    window.click("Save as PNG");
    window.wait_for("Knock-on.png");

    let mut friend = Window::new();
    friend.drop_file(&window.path("pictures/Knock-on.png"));
    friend.play(&KNOCK_ON);
    friend.wait_for_score(360);
}

#[test]
fn a_result_and_its_replay_can_be_shared() {
    let mut window = Window::new();
    window.click("Knock-on");
    window.play(&KNOCK_ON);
    window.click("Share");
    window.wait_for("GIF of the solution");
    window.press(&[Key::Escape]);
    window.click("Replay");
    window.wait_for("Edit this position");
    window.press(&[Key::S]);
    window.wait_for("GIF of this part");
}

#[test]
fn the_part_that_a_result_offers_ends_with_the_game_however_long_the_card_has_stood() {
    let mut window = Window::with(&[("levels/a.toml", "title = 'Brief'\nsettings = { time_limit = 1 }")]);
    window.click("Brief");
    window.wait_for("Share");
    window.harness.run_steps(150);
    window.click("Share");
    window.wait_for("To 0:03");
}

#[test]
fn a_saved_picture_has_the_solution_only_if_that_is_ticked() {
    let mut window = Window::new();
    window.click("Knock-on");
    window.play(&KNOCK_ON);
    window.click("Share");
    window.wait_for("Save as PNG");
    let save = |window: &mut Window, name: &str| {
        window.until("the preview", |window| {
            !window.harness.get_by_label("Save as PNG").accesskit_node().is_disabled()
        });
        window.click("Save as PNG");
        window.wait_for(name);
        let file = Input::find(&window.path(&format!("pictures/{name}"))).unwrap().level().unwrap();
        file.level.boards[0].solution.clone()
    };
    assert_eq!(save(&mut window, "Knock-on.png"), "");
    window.click("Include the solution in the PNG");
    assert_eq!(save(&mut window, "Knock-on-2.png"), "1N");
}
