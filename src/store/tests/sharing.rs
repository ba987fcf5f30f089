//! Links and published pages: what goes into them, and what a stranger's can reach.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::formats::pack::archive;
use crate::formats::page;
use crate::formats::share_link::page_link::{self, Kind};
use crate::rules::level::Level;
use crate::rules::mod_files::{ModFiles, ModSource};
use crate::rules::{Overrides, Rng, Setting};
use crate::text::Problem;

const PUZZLE: &str = "[[goal]]\nkind = 'clear'\n[[board]]\nqueue = [[4, 4]]\ncells = [[4, 4, 0, 0, 0, 0]]\n";

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn game_page() -> GamePage {
    GamePage::read(&sample("page-1.html")).unwrap()
}

fn address() -> url::Url {
    page_link::parse_address("example.org").unwrap()
}

/// Opens a link that a stranger has made of any text.
fn open_link(kind: Kind, text: &str) -> Result<Received, Problem> {
    Input::pasted(page_link::write(&address(), kind, text).unwrap()).received().unwrap()
}

fn linked_level(text: &str) -> LevelFile {
    let Ok(Received::Level(file)) = open_link(Kind::Level, text) else { panic!("no level in {text}") };
    file
}

fn levels_in(page: &[u8]) -> Vec<LevelFile> {
    match Received::of_content("page", page::content_of(page).unwrap()).unwrap() {
        Received::Level(file) => vec![file],
        Received::Pack(pack) => pack.listed().into_iter().map(|listed| listed.file.unwrap()).collect(),
        Received::Race(_) => panic!("a page holds no replay"),
    }
}

fn sources(store: &Store, file: &LevelFile) -> Vec<ModSource> {
    store.scripts_of(&file.level, &file.place).unwrap().iter().map(|script| script.source()).collect()
}

#[test]
fn every_bundled_level_comes_out_of_its_link_as_the_same_puzzle() {
    let (_folder, store) = home(&[]);
    let files: Vec<_> = store.list_levels().into_iter().map(|listed| listed.file.unwrap()).collect();
    assert!(files.len() > 100);
    for file in files {
        let written = store.level_link(&address(), &file.level, &file.place).unwrap();
        let opened = Input::pasted(written.link).level().unwrap();
        let mut wanted = Level::clone(&file.level);
        wanted.boards.iter_mut().for_each(|board| board.solution.clear());
        assert_eq!(*opened.level, wanted);
        assert_eq!((opened.level.puzzle_id(), opened.warnings), (file.level.puzzle_id(), Vec::new()));
    }
}

#[test]
fn boards_fit_the_size_that_a_mod_sets() {
    let (_folder, store) = home(&[]);
    let text = "[[board]]\ncells = [[0, 0, 0, 0], [0, 0, 0, 0]]\n[[board]]\ncells = [[1, 0, 0, 0]]";
    let file = LevelFile::parse("a", Place::Nowhere, text.as_bytes()).unwrap();
    let page = store.publish_level(&game_page(), &file.level, &file.place).unwrap();
    let small: Overrides = [(Setting::Width, 4), (Setting::Height, 4)].into();
    let level = &levels_in(&page)[0].level;
    assert_eq!([level.check_fit(0, &small), level.check_fit(1, &small)], [Ok(()), Ok(())]);
}

#[test]
fn a_published_pack_has_its_mods_and_no_trace_of_its_solutions() {
    let level = format!("# Play 3N\nmods = ['Kit', 'why?', 'ice']\n{PUZZLE}solution = '3N'");
    let (folder, store) = home(&[
        ("levels/gift/pack.toml", "author = '落ち物'\norder = ['deep/b', 'a']"),
        ("levels/gift/a.toml", &format!("title = 'A'\n{level}")),
        ("levels/gift/deep/b.toml", &format!("title = '</script>'\n{level}").replace("'why?', ", "")),
        ("levels/gift/why-.lua", "-- \"</script>\" 連鎖"),
        ("scripts/kit/init.lua", "require('lib.more')"),
        ("scripts/kit/lib/more.lua", ""),
        ("scripts/kit/lib/init.lua", ""),
        ("scripts/kit/pop.wav", "RIFF"),
    ]);
    let pack = Pack::at(&folder.path().join("levels/gift"));
    let page = store.publish_pack(&game_page(), &pack, |_| true).unwrap().unwrap();

    let zip = page::decode(page::content_of(&page).unwrap()).unwrap();
    let files = page::open_zip("", &zip).unwrap().read_all().unwrap();
    assert!(files.values().all(|bytes| !String::from_utf8_lossy(bytes).contains("3N")));

    let (friends_folder, friend) = home(&[]);
    let opened = levels_in(&page);
    assert_eq!(opened.iter().map(|file| file.level.name()).collect::<Vec<_>>(), ["</script>", "A"]);
    for (file, original) in opened.iter().zip(pack.files()) {
        assert_eq!(sources(&friend, file), sources(&store, &original.unwrap()));
        assert_eq!(file.level.author, "落ち物");
    }
    assert_eq!(Storage::list(friends_folder.path()), [] as [PathBuf; 0]);
}

#[test]
fn a_pack_with_a_broken_level_or_a_missing_mod_is_not_published() {
    for (text, cause) in [("solution = '3N", "a.toml:1"), ("mods = ['absent']", "`absent` is missing")] {
        let (folder, store) = home(&[("gift/a.toml", text)]);
        let published = store.publish_pack(&game_page(), &Pack::at(&folder.path().join("gift")), |_| true);
        assert!(published.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn large_art_goes_in_a_page_and_is_left_out_of_a_link() {
    let (_folder, store) = home(&[]);
    let mut rng = Rng::stream("noise", "song");
    let noise: Vec<u8> = (0..8000).flat_map(|_| rng.draw().to_le_bytes()).collect();
    let level_with = |path: &str, bytes: &[u8]| Level {
        mods: vec!["kit".into()],
        scripts: [("kit".into(), ModSource::Folder(ModFiles::new([("init.lua", &b""[..]), (path, bytes)])))]
            .into(),
        ..Level::blank("a")
    };
    let level = level_with("song.ogg", &noise);
    let page = store.publish_level(&game_page(), &level, &Place::Nowhere).unwrap();
    assert_eq!(levels_in(&page)[0].level.scripts, level.scripts);

    let written = store.level_link(&address(), &level, &Place::Nowhere).unwrap();
    assert_eq!(written.left_out, ["images and sounds"]);
    let opened = Input::pasted(written.link).level().unwrap();
    assert!(
        matches!(&opened.level.scripts["kit"], ModSource::Folder(files) if files.is_left_out("song.ogg"))
    );

    let long = level_with("long.lua", BASE64_STANDARD.encode(noise).as_bytes());
    assert!(
        store.level_link(&address(), &long, &Place::Nowhere).err().unwrap().contains("too large for a link")
    );
}

#[test]
fn nothing_from_a_stranger_can_name_one_of_the_players_scripts() {
    let level = format!("mods = ['secret']\n{PUZZLE}");
    let (folder, store) =
        home(&[("scripts/secret.lua", ""), ("scripts/ice.lua", "-- mine"), ("packs/p/1/a.toml", &level)]);
    let race = "format = 3\nlevel = \"mods = ['ice']\"\n[[round]]\nseed = ''\n\
        [[round.board]]\nstatus = 'lost'\nscore = 0\nmoves = ''";
    let page_of = |names: &[&str]| {
        let files = names.iter().map(|name| (name.to_string(), level.clone().into_bytes())).collect();
        Received::of_content("page", &BASE64_STANDARD.encode(archive::write("", &files).unwrap()))
    };
    let opened = [
        open_link(Kind::Level, &level),
        open_link(Kind::Race, race),
        page_of(&["a.toml"]),
        page_of(&["a.toml", "b.toml"]),
    ];
    for received in opened {
        assert!(received.err().unwrap().cause.contains("did not come with it"));
    }
    let installed = Input::read(&folder.path().join("packs/p/1/a.toml")).unwrap().level().unwrap();
    assert!(
        store
            .scripts_of(&installed.level, &installed.place)
            .err()
            .unwrap()
            .cause
            .contains("ask the pack's author")
    );

    let icy = linked_level("mods = ['ice']");
    assert_eq!(sources(&store, &icy), sources(&home(&[]).1, &icy));
}

#[test]
fn a_link_cannot_stand_in_for_a_mod_that_the_player_has_ticked() {
    assert!(linked_level("scripts.greed = '-- theirs'").level.scripts.is_empty());
}

#[test]
fn a_links_progress_is_its_own() {
    let with_mod = |code: &str| format!("mods = ['greed']\nscripts.greed = '{code}'\n{PUZZLE}");
    let (folder, store) = home(&[("levels/mine.toml", &with_mod("-- a"))]);
    let mine = Input::read(&folder.path().join("levels/mine.toml")).unwrap().level().unwrap();
    let mut progress = Progress::new(&store);
    progress.record(&linked_level(&with_mod("-- a")), Best { solved: true, ..Best::default() }).unwrap();

    let retitled = linked_level(&format!("title = 'Again'\n{}", with_mod("-- a")));
    let files = [retitled, mine, linked_level(&with_mod("-- b"))];
    assert_eq!(files.map(|file| progress.best(&file).solved), [true, false, false]);
}

#[test]
fn a_link_cannot_play_a_puzzles_answer_to_the_player() {
    let solved = fs::read_to_string(sample("release-0.1.0/replays/puzzle-tsu.replay")).unwrap();
    assert!(open_link(Kind::Race, &solved).err().unwrap().cause.contains("only an endless game"));
}

#[test]
fn the_stored_links_and_pages_open() {
    let read = |name| Input::read(&sample(name)).unwrap();
    let level = read("level-link-1.txt").level().unwrap().level;
    assert_eq!((level.name(), level.scripts.len()), ("A short fair", 1));
    let rounds = |name| read(name).replay().unwrap().rounds;
    assert_eq!(rounds("race-link-1.txt"), rounds("release-0.1.0/replays/endless-tsu.replay"));
    for (name, levels) in [("page-1.html", 1), ("pack-page-1.html", 2)] {
        let files = levels_in(&read(name).bytes);
        assert_eq!((files.len(), files[0].level.scripts.len()), (levels, 1));
    }
}
