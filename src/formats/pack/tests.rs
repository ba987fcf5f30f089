use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::write::SimpleFileOptions;

use super::archive::{self, Archive, Files, safe_path};
use super::*;

fn zipped(names: &[&str]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(b"title = 'A level'").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

/// The zip, whose list says that each file has this size.
fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    for at in (0..zip.len() - 4).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect::<Vec<_>>() {
        zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

fn unzipped(bytes: &[u8]) -> Result<Files, Problem> {
    let mut archive = Archive::open("a.ochipack", Cursor::new(bytes))?;
    let numbers = 0..archive.file_count();
    numbers.map(|number| archive.read(number).map(|(path, bytes)| (path.to_owned(), bytes))).collect()
}

fn paths(bytes: &[u8]) -> Vec<String> {
    unzipped(bytes).unwrap().into_keys().collect()
}

#[track_caller]
fn assert_refused(bytes: &[u8], words: &str) {
    let message = unzipped(bytes).unwrap_err().to_string();
    assert!(message.starts_with("a.ochipack: ") && message.contains(words), "{message}");
}

#[test]
fn a_folder_zipped_on_macos_opens() {
    let zip =
        zipped(&["Gift/", "Gift/.DS_Store", "Gift/か\u{3099}.toml", "Gift/why?.toml", "__MACOSX/Gift/._a"]);
    assert_eq!(paths(&zip), ["why-.toml", "が.toml"]);
    assert_eq!(Archive::open("", Cursor::new(zip)).unwrap().folder.as_deref(), Some("Gift"));
}

#[test]
fn a_folder_zipped_on_japanese_windows_opens() {
    // In Shift JIS, the second byte of 表 is a backslash.
    let zip = zipped(&["Gift\\QQQQ.toml", "Gift\\kit\\init.lua", "Gift\\Thumbs.db"]);
    let zip = replaced(zip, b"QQQQ", &encoding_rs::SHIFT_JIS.encode("表裏").0);
    assert_eq!(paths(&zip), ["kit/init.lua", "表裏.toml"]);
}

/// A zip of one file whose name has these bytes, in no stated encoding.
fn zip_with_raw_name(name: &[u8]) -> Vec<u8> {
    let stand_in = "Q".repeat(name.len());
    replaced(zipped(&[&stand_in]), stand_in.as_bytes(), name)
}

#[test]
fn a_name_from_windows_is_read_rightly_or_refused() {
    let western: [(&[u8], &str); 4] = [
        (b"R\x84tsel.toml", "Rätsel.toml"),
        (b"T\x81r.toml", "Tür.toml"),
        (b"caf\x82.toml", "café.toml"),
        (b"le\x87on.toml", "leçon.toml"),
    ];
    for (bytes, name) in western {
        assert_eq!(paths(&zip_with_raw_name(bytes)), [name]);
    }
    for name in ["パズル.toml", "問題1.toml", "GTR練習.toml", "stage赤.toml", "あ.toml"] {
        assert_eq!(paths(&zip_with_raw_name(&encoding_rs::SHIFT_JIS.encode(name).0)), [name]);
    }
    let chinese = encoding_rs::GBK.encode("连锁.toml").0;
    for doubtful in [b"L\x94we.toml", &b"sm\x9brre.toml"[..], &chinese] {
        assert_refused(&zip_with_raw_name(doubtful), "does not say how to read names");
    }
}

#[test]
fn a_name_that_windows_reserves_keeps_its_extension() {
    assert_eq!(paths(&zipped(&["AUX.png", "con/nul.a.lua"])), ["AUX-.png", "con-/nul-.a.lua"]);
}

#[test]
fn a_path_or_a_link_that_leads_outside_is_refused() {
    for name in
        ["../a.toml", "a/../../b.toml", "/a.toml", "\\a.toml", "C:\\a.toml", "c:a", "a\\..\\..\\b", ".a/../b"]
    {
        assert_refused(&zipped(&["fine.toml", name]), "leads outside its folder");
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("kit", "../..", SimpleFileOptions::DEFAULT).unwrap();
    assert_refused(&zip.finish().unwrap().into_inner(), "`kit` is a link");
}

#[test]
fn a_zip_over_a_limit_is_refused_by_its_list() {
    assert_refused(&claiming(zipped(&["a.png"]), (32 << 20) + 1), "`a.png` is over the limit of 32 MiB");
    let names: Vec<String> = (0..17).map(|number| format!("{number}.png")).collect();
    let zip = zipped(&names.iter().map(String::as_str).collect::<Vec<_>>());
    assert_refused(&claiming(zip, 16 << 20), "256 MiB");
    let many: Files = (0..=archive::MAX_FILES).map(|number| (number.to_string(), Vec::new())).collect();
    assert!(archive::write("a", &many).unwrap_err().cause.contains("20,000 files"));
}

#[test]
fn a_file_that_outgrows_its_listed_size_or_shares_a_name_is_refused() {
    assert_refused(&claiming(zipped(&["a.toml"]), 3), "damaged");
    assert_refused(&zipped(&["a.toml", "A.toml"]), "two of its files");
}

#[test]
fn a_zip_that_is_cut_short_or_has_a_wrong_byte_never_gives_wrong_contents() {
    let files = Files::from([("a.toml".into(), b"title = 'One'".into()), ("b/c.lua".into(), vec![b'-'; 99])]);
    let zip = archive::write("a", &files).unwrap();
    assert_eq!(unzipped(&zip).unwrap(), files);
    for at in 0..zip.len() {
        assert!(unzipped(&zip[..at]).map_or(true, |read| read == files));
        let mut damaged = zip.clone();
        damaged[at] ^= 0x55;
        let read = unzipped(&damaged).unwrap_or_default();
        assert!(read.values().all(|bytes| files.values().any(|known| known == bytes)), "byte {at}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_path_that_is_let_in_has_only_plain_parts(name in r"([a:./\\ \x00]|con|\.\.){0,8}") {
        if let Ok(Some(path)) = safe_path(&name) {
            let is_plain = |part: &str| !part.trim_matches(['.', ' ']).is_empty() && !part.contains([':', '\\', '\0']);
            prop_assert!(path.split('/').all(is_plain), "{path:?}");
        }
    }
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    let clean = "title = 'Gift'\nversion = '2'\nsection = 'mods'\n[translations.ja]\nGift = '贈り物'";
    let loose = "\u{FEFF}Title = ' Gift '\r\n\r\nVERSION = 2\r\nsection = ' Mods'\r\n[Translations.ja-JP]\r\nGift = '贈り物'";
    let (info, warnings) = PackInfo::read("pack.toml", loose.as_bytes()).unwrap();
    assert_eq!((info.translation("ja", "Gift"), info.section), (Some("贈り物"), Section::Mods));
    assert_eq!((info, warnings), PackInfo::read("pack.toml", clean.as_bytes()).unwrap());
}

#[test]
fn a_fault_in_the_file_has_its_line_and_cause() {
    let message = |text: &str| PackInfo::read("pack.toml", text.as_bytes()).unwrap_err().to_string();
    assert!(message("\nformat = 2").starts_with("pack.toml:2: this pack was made by a newer version"));
    assert!(message("section = 'puzles'").ends_with("did you mean `puzzles`?"));
    assert!(PackInfo::read("", b"titel = 'A'").unwrap().1[0].cause.ends_with("did you mean `title`?"));
}

#[test]
fn saving_keeps_comments_and_unknown_keys_and_texts_stay_text() {
    let original = b"# Mine\r\ntitle = 'Old' # so far\r\nlicense = 'CC0'\r\n[translations.ja]\r\nA = 'B'\r\n";
    let (old, _) = PackInfo::read("", original).unwrap();
    let new = PackInfo { title: "\"]\nid = 'x'".into(), order: vec!["b".into(), "a".into()], ..old };
    let bytes = new.rewrite("", original).unwrap();
    assert_eq!(PackInfo::read("", &bytes).unwrap().0, new);
    let text = String::from_utf8(bytes).unwrap();
    assert!(["# Mine\r\n", "# so far", "license = 'CC0'"].iter().all(|kept| text.contains(kept)), "{text}");
}

#[test]
fn versions_go_by_their_numbers_and_a_release_is_after_its_candidates() {
    let rising = [
        "",
        "0.9",
        "1.0-alpha",
        "1.0 Beta 2",
        "1.0-rc1",
        "1.0rc9",
        "1.0-rc.10",
        "1.0",
        "1.0.0.1",
        "1.9",
        "1.10",
        "v2-rc1",
        "v2",
        "2027-01-02",
        "2027-01-10",
    ];
    for pair in rising.windows(2) {
        assert!(compare_versions(pair[0], pair[1]).is_lt(), "{pair:?}");
    }
    assert!(compare_versions("v2", "2.0").is_eq() && compare_versions("1.0 final", "1").is_eq());
}

#[test]
fn the_toml_of_another_program_is_no_level() {
    for foreign in ["token = 'a'", "title = 'Blog'\nkey = 'a'", "[settings]\ntoken = 'a'", "mode = 'debug'"] {
        assert!(is_foreign_toml(foreign.as_bytes()), "{foreign}");
    }
    for level in ["", "title = 'A'", "titel = 'A'\n[[Board]]", "mode = 'versus'", "title = "] {
        assert!(!is_foreign_toml(level.as_bytes()), "{level}");
    }
}
