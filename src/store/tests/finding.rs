//! Levels and mods are found and listed.

use super::*;

#[test]
fn a_broken_level_is_listed_with_its_cause_and_hides_no_other() {
    let (_folder, store) = home(&[
        ("levels/a.toml", "title = "),
        ("levels/b.TOML", "\nmods = ['doubel-score']"),
        ("levels/c.toml", "[[board]]\ncells = [[1, 2, 3]]"),
        ("levels/d.toml", "title = 'Fine'"),
        ("levels/.#d.toml", "an editor's lock file"),
        ("levels/a pack/e.toml", ""),
    ]);
    let listed = store.list_levels();
    let problems: Vec<String> =
        listed.iter().flat_map(|entry| &entry.problem).map(ToString::to_string).collect();
    assert_eq!(problems.len(), 3);
    assert!(problems[0].starts_with("a.toml:1: "));
    assert_eq!(problems[1], "b.TOML:2: the mod `doubel-score` is missing; did you mean `double-score`?");
    assert!(problems[2].starts_with("c.toml:2: each row has 3 cells"));
    let packs: Vec<&str> = listed[3..6].iter().map(|entry| entry.pack.as_str()).collect();
    assert_eq!(packs, ["My levels", "a pack", "First pops"]);
}

#[test]
fn a_mod_is_looked_up_beside_the_level_then_among_the_users_then_the_bundled() {
    let level = "mods = ['A', 'b', 'double-score']";
    let (folder, store) = home(&[
        ("here/level.toml", level),
        ("here/a.lua", "-- beside"),
        ("scripts/a.lua", "-- hidden"),
        ("scripts/b.lua", "-- own"),
    ]);
    let file = Input::read(&folder.path().join("here/level.toml")).unwrap().level().unwrap();
    let scripts = store.scripts_of(&file.level, &file.place).unwrap();
    assert_eq!(
        [&*scripts[0].text, &*scripts[1].text, &scripts[2].file],
        ["-- beside", "-- own", "double-score.lua"]
    );
}

#[test]
fn a_bundled_level_gets_the_bundled_mod_whatever_the_user_has_made_of_it() {
    let (_folder, store) = home(&[]);
    let bundled = store.find_script("double-score", &Place::Nowhere).unwrap();
    files::write(&store.own_script("double-score"), b"-- mine").unwrap();

    let level = LevelFile::parse("a", Place::Nowhere, b"mods = ['double-score']").unwrap().level;
    let text = |place| store.scripts_of(&level, &place).unwrap()[0].text.clone();
    assert_eq!(&*text(Place::Nowhere), "-- mine");
    assert_eq!(text(Place::Bundled("a".into())), bundled.read().unwrap().text);
}

#[test]
fn no_name_reaches_outside_the_folders() {
    let (folder, store) = home(&[("secret.lua", ""), ("scripts/inner/deep.lua", "")]);
    let absolute = folder.path().join("secret").display().to_string();
    for name in ["../secret", "..\\secret", "inner/deep", "..", &absolute] {
        assert!(store.find_script(name, &Place::Nowhere).is_err(), "{name}");
    }
}

#[test]
fn a_listed_level_gets_the_looks_of_its_own_mods() {
    let cell = |name: &str| format!("mod = {{ cells = {{ {name} = {{}} }} }}");
    let (_folder, store) = home(&[
        ("levels/a/beside.toml", "mods = ['m']"),
        ("levels/a/m.lua", &cell("beside")),
        ("levels/b/carried.toml", &format!("mods = ['m']\n[scripts]\nm = '{}'", cell("carried"))),
        ("levels/c/own.toml", "mods = ['m']"),
        ("scripts/m.lua", &cell("own")),
    ]);
    let catalog = ModCatalog::new(&store, &Place::Nowhere, Vec::new());
    let cells = store.list_levels().into_iter().take(3).map(|listed| {
        let mods =
            std::iter::repeat_with(|| catalog.declared_for(listed.file.as_ref().unwrap())).flatten().next();
        mods.unwrap()[0].parts.cells[0].id.clone()
    });
    assert_eq!(cells.collect::<Vec<_>>(), ["m.beside", "m.carried", "m.own"]);
}
