//! `ochimono publish`, `link`, `export` and `import`, as an author and a friend use them.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod common;

use common::{Desk, ROOT};

const GAME: &str = "<!DOCTYPE html>\n<title>Ochimono</title>\n\
    <script id=\"ochimono-content\" type=\"application/octet-stream\"></script>\n<script>start()</script>\n";
const GREED: &str = "-- \"</script>\" 連鎖\nfunction onChain(_, link) link.score = 1000 end";
const GREEDY: &str = "title = '</script>\"連鎖\" & co'\nmods = ['greed']\n[[goal]]\nkind = 'score'\nat_least = 900\n\
    [[board]]\nqueue = [[4, 4]]\nsolution = '3N'\ncells = [[4, 4, 0, 0, 0, 2]]\n";

fn author() -> Desk {
    Desk::with(&[("game.html", GAME), ("gift/one.toml", GREEDY), ("home/scripts/greed.lua", GREED)])
}

#[track_caller]
fn assert_plays_and_has_no_solution(friend: &Desk, input: &str) {
    let board = &friend.json(&["run", input, "--moves", "3N"])["boards"][0];
    assert_eq!((board["status"].as_str(), board["score"].as_i64()), (Some("won"), Some(1000)));
    let level = friend.text(&["convert", input]);
    assert!(level.contains("</script>\"連鎖\" & co") && !level.contains("solution"), "{level}");
}

#[test]
fn a_published_level_plays_on_a_computer_without_its_mod() {
    let desk = author();
    assert_eq!(
        desk.text(&["publish", "gift/one.toml", "-o", "a.html", "--runtime", "game.html"]),
        "a.html: 1 level\n"
    );
    let page = desk.read("a.html");
    assert!(page.contains("<title>&lt;/script&gt;\"連鎖\" &amp; co</title>"), "{page}");
    assert_eq!(page.matches('<').count(), GAME.matches('<').count());
    assert_plays_and_has_no_solution(&Desk::with(&[("a.html", &page)]), "a.html");
}

#[test]
fn a_pack_is_published_alike_from_its_folder_its_file_and_any_page() {
    let desk = author();
    desk.text(&["pack", "gift"]);
    desk.text(&["publish", "gift/one.toml", "-o", "level.html", "--runtime", "game.html"]);
    let page = desk.text(&["publish", "gift", "-o", "-", "--runtime", "game.html"]);
    assert_eq!(desk.text(&["publish", "gift.ochipack", "-o", "-", "--runtime", "level.html"]), page);
    assert!(page.contains("<title>gift</title>"), "{page}");
}

#[test]
fn publishing_says_what_it_lacks_and_replaces_only_a_published_page() {
    let desk = author();
    desk.write("mine.html", b"<title>Mine</title>");
    let publish = |output, runtime| ["publish", "gift", "-o", output, "--runtime", runtime];
    desk.refuses(&publish("a.html", "mine.html"), &["mine.html: this is not a page of Ochimono"]);
    desk.refuses(&publish("mine.html", "game.html"), &["not a published page"]);
    desk.refuses(&publish("game.html", "game.html"), &["not a published page"]);
    desk.text(&publish("a.html", "game.html"));
    desk.text(&publish("a.html", "a.html"));
}

#[test]
fn the_page_beside_the_program_is_the_default() {
    let desk = author();
    let program = desk.path(&format!("bin/ochimono{}", std::env::consts::EXE_SUFFIX));
    std::fs::create_dir(desk.path("bin")).unwrap();
    let built = env!("CARGO_BIN_EXE_ochimono");
    std::fs::hard_link(built, &program).or_else(|_| std::fs::copy(built, &program).map(drop)).unwrap();
    let publish = || {
        let mut command = std::process::Command::new(&program);
        command.args(["publish", "basics/03-knock-on", "-o", "-"]).env("OCHIMONO_HOME", desk.path("home"));
        common::Outcome::of(command.output().unwrap())
    };
    let refusal = publish();
    assert!(
        refusal.status == 2 && refusal.err.lines().count() == 1 && refusal.err.contains("web/build"),
        "{refusal:?}"
    );
    desk.write("bin/ochimono.html", GAME.as_bytes());
    assert!(publish().out.contains("<title>Knock-on</title>"));
}

#[test]
fn a_link_is_made_for_the_users_address_and_opens_anywhere() {
    let desk = author();
    desk.refuses(&["link", "gift/one.toml"], &["settings", "--address"]);
    desk.write("home/settings.toml", b"format = 1\npage_address = 'example.org/play'");
    let link = desk.text(&["link", "gift/one.toml"]);
    assert!(link.starts_with("https://example.org/play#ochimono.1.level."), "{link}");
    let friend = Desk::with(&[]);
    assert_plays_and_has_no_solution(&friend, link.trim());
    friend.refuses(&["run", &link[..link.len() - 20]], &["cut short"]);
}

#[test]
fn a_race_verifies_from_its_link_under_both_families() {
    let desk = Desk::with(&[]);
    let replay = |name| format!("{ROOT}/tests/data/release-0.1.0/replays/{name}.replay");
    for name in ["endless-tsu", "endless-tetromino"] {
        let link = desk.text(&["link", &replay(name), "--address", "example.org"]);
        assert!(desk.text(&["replay", link.trim()]).ends_with("it plays as recorded\n"), "{name}");
    }
    desk.refuses(&["link", &replay("versus-tsu"), "--address", "example.org"], &["send the replay's file"]);
}

#[test]
fn data_moves_to_another_computer_and_replaces_nothing() {
    let old = author();
    assert_eq!(
        old.text(&["export", "-o", "a.ochidata"]),
        "a.ochidata: 0 levels, 1 mod, 0 packs and 0 replays\n"
    );
    old.refuses(&["export", "-o", "game.html"], &["game.html: the file exists"]);
    let new = Desk::with(&[("home/scripts/greed.lua", "-- mine")]);
    let outcome = new.call(&["import", old.path("a.ochidata").to_str().unwrap()]);
    assert!(outcome.status == 0 && outcome.err.contains("now scripts/greed-2.lua"), "{outcome:?}");
    assert_eq!(
        [new.read("home/scripts/greed.lua"), new.read("home/scripts/greed-2.lua")],
        ["-- mine", GREED]
    );
    old.refuses(&["import", "game.html"], &["not an export of a player's data"]);
}
