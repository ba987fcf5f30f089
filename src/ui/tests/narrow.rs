//! Every screen and dialog fits the width of a phone, in each language.

use egui::accesskit::Role;

use super::touch::UPRIGHT;
use super::*;
use crate::editor::LevelDocument;
use crate::store::Section;
use crate::text::language::{self, tr};
use crate::ui::screen::Navigation;

const PUZZLE: &str = "title = 'A title that is much too long for the top bar of a phone'
    author = 'Somebody with a name that is much too long for one line of a phone'
    goal = { kind = 'clear' }
    board = [{ queue = [[4, 4]], cells = [[4, 4, 0, 0, 0, 0]], solution = '3N' }]";

/// Calls `tour` with a phone that shows the home screen, once in each language.
fn in_each_language(tour: fn(&mut Window)) {
    for (code, _) in language::offered() {
        let settings = format!("language = '{code}'");
        let files = [("settings.toml", &*settings), ("levels/gift/a.toml", PUZZLE)];
        let mut window = Window::with(&files).with_system_fonts().resized(UPRIGHT);
        window.navigate(Navigation::Back);
        window.assert_fits("the home screen");
        tour(&mut window);
    }
}

impl Window {
    /// Taps each of these, by its English label, and checks what that shows.
    #[track_caller]
    fn visit(&mut self, labels: &[&str]) {
        for label in labels {
            self.touch(&[tr(label)]);
            self.assert_fits(label);
        }
    }

    #[track_caller]
    fn assert_fits(&mut self, screen: &str) {
        self.harness.run_steps(4);
        let mut outside = Vec::new();
        for node in self.harness.query_all_by(|node| node.role() != Role::TextRun) {
            let node = node.accesskit_node();
            let (Some(bounds), Some(label)) = (node.bounding_box(), node.label().or(node.value())) else {
                continue;
            };
            let is_outside = bounds.x0 < -0.5 || bounds.x1 > f64::from(UPRIGHT.x) + 0.5;
            // A mod's code scrolls sideways.
            if is_outside && label != tr("Source") {
                outside.push((label, bounds.x0, bounds.x1));
            }
        }
        assert_eq!(outside, [], "outside the window after {screen}, in {}", language::code());
        self.assert_nothing_is_cut(screen);
    }
}

#[test]
fn the_menus_and_the_settings_fit() {
    in_each_language(|window| {
        window.visit(&["Learn", "Packs", "Mods", "Back"]);
        window.visit(&["Rated", "Back", "Daily puzzle", "Back"]);
        window.visit(&["Versus", "Other matches", "Back", "Back"]);
        window.visit(&["Settings", "Keys", "Handling", "Sharing", "Done"]);
    });
}

#[test]
fn a_game_and_the_screens_about_it_fit() {
    in_each_language(|window| {
        window.play_bundled("basics/06-think-ahead");
        window.wait_for_pair();
        window.visit(&["More", "Mods", "More", "Drop"]);
        window.wait_for_pair();
        window.visit(&["Left", "Left", "Drop", "Review", "Back"]);
        window.visit(&["Share", "Close", "Replay", "Back", "Leave"]);
        window.visit(&["Replays", "Back", "Statistics", "Back"]);
    });
}

#[test]
fn each_kind_of_game_fits() {
    in_each_language(|window| {
        for level in [
            "lines/05-not-yet",
            "practice/04-gtr",
            "endless/sprint",
            "practice/10-finesse",
            "versus/03-block-battle",
            "charms/01-a-stroll",
        ] {
            window.play_bundled(level);
            window.assert_fits(level);
            window.visit(&["More"]);
        }
    });
}

#[test]
fn the_editor_and_the_workshop_fit() {
    in_each_language(|window| {
        window.navigate(Navigation::edit(LevelDocument::blank()));
        window.visit(&["Select", "Generate a puzzle", "Cancel", "Queue", "Add garbage", "Share", "Share"]);
        window.visit(&["File", "Save as", "Cancel", "File", "Open", "Cancel", "Back", "Cancel"]);
        window.visit(&["Level", "New mod", "Change the score", "Old and new score", "Game", "Code"]);
        window.visit(&["Help", "onChain", "File", "Rename the mod", "Cancel", "What does my mod do?"]);
        window.until("the first games", |window| window.shows(tr("With it")));
        window.assert_fits("the comparison");
    });
}

#[test]
fn a_pack_and_its_offer_fit() {
    in_each_language(|window| {
        window.navigate(Navigation::Browse(Section::Own));
        window.touch(&[&format!("{}: gift", tr("Edit pack"))]);
        window.visit(&["More", "Rename", "Cancel", "List of links", "Cancel"]);
        window.visit(&["Export", "Save file"]);
        let exported = window.path("exports/gift.ochipack");
        window.until("the export", |_| exported.is_file());
        window.drop_file(&exported);
        window.until("the offer", |window| window.harness.query_by_label(tr("Install")).is_some());
        window.assert_fits("the offer");
        window.visit(&["Install"]);
    });
}
