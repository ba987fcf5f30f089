//! Links, published pages, and moving the player's data.

use egui::Key::{Enter, Escape, F10, L, Space};

use super::*;
use crate::formats::page;
use crate::formats::share_link::page_link::{self, Kind};
use crate::play::GameMode;
use crate::ui::play::Play;

const ADDRESS: (&str, &str) = ("settings.toml", "format = 1\npage_address = 'example.org'");

const GREEDY: &str = "title = '</script>連鎖'\nauthor = 'A \"stranger\"'\nmods = ['greed']
    scripts.greed = 'function onChain(_, link) link.score = 777 end'
    [[goal]]\nkind = 'clear'\n[[board]]\nqueue = [[4, 4]]\ncells = [[4, 4, 0, 0, 0, 0]]";

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn greedy_link() -> String {
    page_link::write(&page_link::parse_address("example.org").unwrap(), Kind::Level, GREEDY).unwrap()
}

/// As a browser opens the page `pack-page-1.html`, with this fragment.
fn start_of_page(fragment: &str) -> Start {
    let html = std::fs::read(sample("pack-page-1.html")).unwrap();
    Start::of_page(page::content_of(&html).unwrap(), fragment).unwrap()
}

impl Window {
    /// The files in the data folder, except for locks and replays.
    fn stored_files(&self) -> Vec<String> {
        let paths = crate::host::Storage::walk(self.home.path(), 9, |folder| !folder.ends_with("replays"));
        let names = paths
            .filter(|entry| !entry.is_folder)
            .map(|entry| entry.path.file_name().unwrap().display().to_string());
        names.filter(|name| !name.ends_with(".lock")).collect()
    }
}

#[test]
fn a_fragment_goes_before_the_content_and_takes_keys_at_once() {
    let mut window = Window::start(Arc::new(TempDir::new().unwrap()), |ctx, store| {
        let start = start_of_page(greedy_link().split_once('#').unwrap().1);
        App::new(ctx, store, start)
    });
    window.wait_for("By A \"stranger\"");
    assert_eq!(window.stored_files(), [""; 0]);
    window.play(&[Space]);
    window.wait_for("Solved!");
    assert_eq!(window.stored_files(), ["history.jsonl", "progress.toml"]);
    window.click_in_more("Open in the editor");
    assert_eq!(window.draft().title, "</script>連鎖");
    assert!(matches!(Start::of_page("\n", ""), Ok(Start::Home)));
}

#[test]
fn a_published_pack_opens_on_its_levels_and_is_not_installed() {
    let mut window = Window::start(Arc::new(TempDir::new().unwrap()), |ctx, store| {
        let start = start_of_page("");
        App::new(ctx, store, start)
    });
    window.click("Red four");
    window.play(&[Space]);
    window.wait_for("Next level");
    window.press(&[Escape]);
    window.wait_for("1 of 2 solved");
    assert_eq!(window.stored_files(), ["history.jsonl", "progress.toml"]);
    assert!(!window.reopened().shows("Red four"));
}

#[test]
fn a_new_fragment_is_played_and_never_added_to_the_open_pack() {
    let mut window = Window::with(&[("levels/gift/mine.toml", "title = 'Mine'")]);
    window.click("Edit pack: gift");
    let ctx = window.harness.ctx.clone();
    let app = window.harness.state_mut().as_mut().unwrap();
    app.open_fragment(&ctx, greedy_link().split_once('#').unwrap().1);
    window.wait_for_pair();
    assert_eq!(window.stored_files(), ["mine.toml"]);

    window.press(&[Escape]);
    window.send(Event::Paste(greedy_link()));
    assert_eq!(window.saved_level("levels/gift/script-連鎖.toml").scripts.len(), 1);
}

#[test]
fn a_links_mod_leaves_the_players_mod_of_that_name_alone() {
    let mut window = Window::with(&[("scripts/greed.lua", "-- mine")]);
    window.send(Event::Paste(format!("Try {}!", greedy_link())));
    window.play(&[Space]);
    window.wait_for_score(777 + 2100);
    window.click("Edit greed");
    window.harness.get_by_role_and_label(egui::accesskit::Role::MultilineTextInput, "Source").click();
    window.harness.run_steps(2);
    window.send(Event::Text(" ".into()));
    window.control(Key::S);
    window.wait_for("Overwrite it");
    assert_eq!(window.read("scripts/greed.lua"), "-- mine");
}

#[test]
fn the_play_screen_and_the_editor_copy_links_for_the_users_address() {
    let mut window = Window::with(&[ADDRESS]);
    window.click("Knock-on");
    window.wait_for_pair();
    window.click("More");
    let link = window.copied_by("Copy link");
    window.click("Open in the editor");
    window.click("Share");
    assert_eq!(window.copied_by("Ochimono"), link);

    let mut friend = Window::at_home();
    friend.send(Event::Paste(link[..link.len() - 9].into()));
    friend.wait_for("cut short");
    friend.send(Event::Paste(link));
    friend.play(&KNOCK_ON);
    friend.wait_for("Solved!");
    assert!(!friend.best(Place::Bundled("basics/03-knock-on".into())).solved);
}

#[test]
fn the_editor_says_how_to_get_a_page_to_publish_from() {
    let mut window = Window::new();
    for button in ["New level", "Share", "Publish as a web page"] {
        window.click(button);
    }
    window.wait_for("web/build");
}

#[test]
fn a_replays_link_starts_a_race() {
    let mut window = Window::new();
    window.drop_file(&sample("release-0.1.0/replays/endless-tetromino.replay"));
    window.press(&[L]);
    window.wait_for("set the address");
    window.press(&[F10]);
    window.click("Sharing");
    window.type_into("Address of the game's page", "example.org");
    window.click("Done");
    let link = window.copied_by("Copy link");

    let mut friend = Window::at_home();
    friend.send(Event::Paste(link));
    let mode = &friend.app().screen::<Play>().unwrap().playthrough.mode;
    assert!(matches!(mode, GameMode::Endless(endless) if endless.opponent().is_some()));
}

#[test]
fn data_is_exported_from_the_settings_and_imported_only_after_a_question() {
    let mut window = Window::with(&[("levels/mine.toml", "title = 'From afar'")]);
    window.press(&[F10]);
    for button in ["Sharing", "Export my data", "Save file"] {
        window.click(button);
    }
    let file = window.path("exports/ochimono.ochidata");

    let mut other = Window::with(&[("levels/mine.toml", "title = 'From here'")]);
    other.drop_file(&file);
    other.wait_for("It holds 1 level, 0 mods");
    other.press(&[Escape]);
    assert_eq!(other.stored_files(), ["mine.toml"]);
    other.drop_file(&file);
    other.press(&[Enter]);
    other.wait_for("it is now levels/mine-2.toml");
    other.click("Done");
    assert!(other.shows("From afar") && other.shows("From here"));
}
