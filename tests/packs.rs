//! `ochimono pack`, `check` and `install`, as an author and a friend use them.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod common;

use std::time::Duration;

use common::Desk;

const GREED: &str = "function onChain(_, link) link.score = 1000 end";
const GREEDY: &str = "mods = ['greed']\n[[goal]]\nkind = 'score'\nat_least = 900\n\
    [[board]]\nqueue = [[4, 4]]\nsolution = '3N'\ncells = [[4, 4, 0, 0, 0, 2]]\n";

#[test]
fn a_pack_is_checked_under_its_own_mods_and_nothing_is_installed() {
    let desk = Desk::with(&[("gift/one.toml", GREEDY), ("home/scripts/greed.lua", GREED)]);
    assert_eq!(desk.text(&["pack", "gift"]), "gift.ochipack: 1 level\n");
    desk.write("home/scripts/greed.lua", b"error('not this one')");
    let report = desk.text(&["check", "gift.ochipack"]).replace('\\', "/");
    assert!(report.contains("gift.ochipack/one.toml: ok, and its solution wins"), "{report}");
    assert!(!desk.path("home/packs").exists());
}

#[test]
fn faults_are_listed_and_stop_the_export_unless_it_is_forced() {
    let stale = format!("{GREEDY}[scripts]\ngreed = '{GREED} -- old'");
    let desk = Desk::with(&[
        ("gift/lost.toml", &GREEDY.replace("3N", "5N")),
        ("gift/hopeless.toml", &GREEDY.replace("900", "90000").replace("3N", "")),
        ("gift/unproven.toml", &GREEDY.replace("3N", "")),
        ("gift/stale.toml", &stale),
        ("gift/lonely.toml", "mods = ['nobody']"),
        ("home/scripts/greed.lua", GREED),
    ]);
    let outcome = desk.call(&["pack", "gift", "-o", "a.ochipack"]);
    let wanted = [
        "lost.toml:7: the solution does not win",
        "hopeless.toml: it cannot be won",
        "stale.toml: its copy of the mod `greed` differs",
        "lonely.toml:1: the mod `nobody` is missing",
        "3 levels with faults",
    ];
    assert!(wanted.iter().all(|words| outcome.err.contains(words)), "{}", outcome.err);
    assert_eq!((outcome.status, desk.path("a.ochipack").exists()), (1, false));
    desk.text(&["pack", "gift", "-o", "a.ochipack", "--force"]);
    let checked = desk.call(&["check", "a.ochipack"]);
    assert!(checked.status == 1 && checked.out.ends_with("2 with faults\n"), "{checked:?}");
}

#[test]
fn a_damaged_pack_is_refused_by_name() {
    let desk = Desk::with(&[("bad.ochipack", "PK but no more")]);
    let checked = desk.call(&["check", "bad.ochipack"]);
    assert!(checked.status == 1 && checked.err.contains("bad.ochipack: this is not a pack"), "{checked:?}");
    desk.refuses(&["install", "bad.ochipack"], &["bad.ochipack", "damaged"]);
    assert_eq!(desk.call(&["check", "none.ochipack"]).status, 2);
}

#[test]
fn a_mod_installs_if_it_loads_and_replaces_another_only_when_forced() {
    let desk = Desk::with(&[
        ("glow/init.lua", "function onChain(_, link) link.score = 5 end"),
        ("glow.lua", "function onChain(_, link) link.score = 7 end"),
        ("broken.lua", "\nfunction ("),
    ]);
    let play = || desk.text(&["run", "basics/03-knock-on", "--moves", "1N", "--mod", "Glow"]);
    desk.text(&["install", "glow"]);
    desk.text(&["install", "glow"]);
    desk.refuses(&["install", "glow.lua"], &["different mod `glow`", "--force"]);
    assert!(play().contains("Score: 10 "));
    desk.text(&["install", "glow.lua", "--force"]);
    assert!(play().contains("Score: 14 ") && desk.path("home/scripts/.trash/1/glow/init.lua").exists());
    desk.refuses(&["install", "broken.lua"], &["broken.lua:2:"]);
    assert!(!desk.path("home/scripts/broken.lua").exists());
}

/// Version `version` of a pack whose every level says which version it is of.
fn numbered_pack(desk: &Desk, version: usize) -> String {
    desk.write("gift/pack.toml", format!("version = {version}").as_bytes());
    (0..100).for_each(|number| {
        desk.write(&format!("gift/{number}.toml"), format!("title = '{version}'").as_bytes())
    });
    let name = format!("{version}.ochipack");
    desk.text(&["pack", "gift", "-o", &name]);
    name
}

/// What the levels of the one installed pack say.
fn installed_titles(desk: &Desk) -> Vec<String> {
    let entries = |folder| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    let home = entries(desk.path("home/packs")).find(|it| !it.file_name().to_str().unwrap().starts_with('.'));
    let current =
        entries(home.unwrap().path()).max_by_key(|it| it.file_name().to_str().unwrap().parse::<u32>().ok());
    let folder = current.unwrap().path();
    (0..100).map(|number| std::fs::read_to_string(folder.join(format!("{number}.toml"))).unwrap()).collect()
}

#[test]
fn an_update_that_is_killed_leaves_the_old_pack_or_the_new_one() {
    let desk = Desk::with(&[]);
    let versions = [1, 2].map(|version| numbered_pack(&desk, version));
    assert_eq!(desk.text(&["install", &versions[1]]), "gift: installed, 100 levels\n");
    desk.refuses(&["install", &versions[0]], &["later version 2"]);
    for round in 0..24 {
        let mut command = desk.command(&["install", "--force", &versions[round % 2]]);
        let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(2 * round as u64));
        child.kill().and_then(|()| child.wait()).unwrap();
        let titles = installed_titles(&desk);
        assert!(titles[0].starts_with("title") && titles.iter().all(|title| *title == titles[0]));
    }
    assert_eq!(desk.text(&["install", &versions[1]]), "gift: updated, 100 levels\n");
}
