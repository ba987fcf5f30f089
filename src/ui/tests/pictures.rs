//! Sharing a board as a picture or a GIF.

use super::*;
use crate::editor::LevelDocument;
use crate::ui::screen::Navigation;

#[test]
fn a_picture_from_the_editor_is_played_by_dropping_it() {
    let mut window = Window::new();
    let file = Input::find(Path::new("basics/03-knock-on")).unwrap().level().unwrap();
    window.navigate(Navigation::edit(LevelDocument::open(file)));
    window.click("Share");
    window.click("Picture or GIF");
    window.until("the preview", |window| window.is_enabled("Copy image"));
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
    window.solve_think_ahead();
    window.click("Share");
    window.wait_for("GIF of the solution");
    window.press(&[Key::Escape]);
    window.click("Replay");
    window.wait_for("Edit this position");
    window.press(&[Key::S]);
    window.wait_for("GIF of this part");
}

#[test]
fn a_gif_from_the_result_card_leaves_out_the_time_after_the_game() {
    let mut window = Window::with(&[("levels/a.toml", "title = 'Brief'\nsettings = { time_limit = 1 }")]);
    window.click("Brief");
    window.wait_for("Share");
    // The result card stands for five seconds.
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
    let solution_in_saved_png = |window: &mut Window, name: &str| {
        window.until("the preview", |window| window.is_enabled("Save as PNG"));
        window.click("Save as PNG");
        window.wait_for(name);
        let file = Input::find(&window.path(&format!("pictures/{name}"))).unwrap().level().unwrap();
        file.level.boards[0].solution.clone()
    };
    assert_eq!(solution_in_saved_png(&mut window, "Knock-on.png"), "");
    window.click("Include the solution in the PNG");
    assert_eq!(solution_in_saved_png(&mut window, "Knock-on-2.png"), "1N");
}
