//! None of the game's own texts is cut short, in any language.

use egui::Shape;

use super::*;
use crate::store::Section;
use crate::text::language;
use crate::ui::picture::system_fonts;
use crate::ui::screen::Navigation;

/// The words by which the tests' own overlong titles and names are known.
const OVERLONG: &str = "much too long";

fn collect_texts<'a>(shape: &'a Shape, galleys: &mut Vec<&'a egui::Galley>) {
    match shape {
        Shape::Text(text) => galleys.push(&text.galley),
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect_texts(shape, galleys)),
        _ => {}
    }
}

impl Window {
    /// Gives Japanese letters their real widths, on a system that has a font for them.
    pub(super) fn with_system_fonts(self) -> Self {
        system_fonts::add_to(&self.harness.ctx);
        self
    }

    fn painted_texts(&self) -> Vec<&egui::Galley> {
        let mut galleys = Vec::new();
        for clipped in &self.harness.output().shapes {
            collect_texts(&clipped.shape, &mut galleys);
        }
        galleys
    }

    #[track_caller]
    pub(super) fn assert_nothing_is_cut(&self, screen: &str) {
        let cut = self.painted_texts().into_iter().filter(|galley| galley.elided).map(|galley| galley.text());
        let mut cut: Vec<&str> = cut.filter(|text| !text.contains(OVERLONG)).collect();
        cut.dedup();
        assert!(cut.is_empty(), "cut short after {screen}, in {}: {cut:?}", language::code());
    }
}

#[test]
fn each_bundled_level_fits_its_card() {
    for (code, _) in language::offered() {
        let window = Window::with(&[("settings.toml", &format!("language = '{code}'"))]).with_system_fonts();
        // The cards are at their narrowest, and all are in sight.
        let mut window = window.resized(vec2(356.0, 12_000.0));
        for section in [Section::Learn, Section::Puzzles, Section::Practice, Section::Solo, Section::Versus] {
            window.navigate(Navigation::Browse(section));
            window.harness.run_steps(2);
            window.assert_nothing_is_cut("the list");
        }
    }
}

#[test]
fn the_menus_and_the_games_fit_the_smallest_desktop_window() {
    for (code, _) in language::offered() {
        let window = Window::with(&[("settings.toml", &format!("language = '{code}'"))]).with_system_fonts();
        let mut window = window.resized(vec2(800.0, 600.0));
        window.navigate(Navigation::Back);
        for screen in ["Rated", "Daily puzzle", "Versus", "Puzzles", "Statistics"] {
            window.click(language::tr(screen));
            window.assert_nothing_is_cut(screen);
            window.press(&[Key::Escape]);
            window.assert_nothing_is_cut("the home screen");
        }
        for level in ["swap/01-close-the-gap", "practice/04-gtr", "endless/sprint", "charms/01-a-stroll"] {
            window.play_bundled(level);
            window.click(language::tr("More"));
            window.assert_nothing_is_cut(level);
        }
    }
}
