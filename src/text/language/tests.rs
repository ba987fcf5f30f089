use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::*;
use crate::ai::cpu::Opponent;
use crate::mods::game::inspect;
use crate::rules::{Cell, Mode};
use crate::store::{Pack, Place, Store, files};
use crate::text::words::{Named, counted};

fn sources(folder: &str, extension: &str) -> Vec<String> {
    let paths = files::list(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), extension, 9);
    let is_shown = |path: &Path| {
        !path
            .iter()
            .any(|part| ["cli", "language", "tests", "tests.rs"].iter().any(|skipped| part == *skipped))
    };
    let shown = paths.iter().filter(|path| is_shown(path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap()));
    shown.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// The first string literal after each `opening` that starts a word.
fn literals(source: &str, opening: &str) -> Vec<String> {
    let starts = source
        .match_indices(opening)
        .filter(|&(at, _)| !source[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'));
    let literal = |(at, _)| {
        let rest: &str = &source[at..];
        let quote = rest.find('"').filter(|&quote| !rest[..quote].contains(';'))?;
        serde_json::Deserializer::from_str(&rest[quote..]).into_iter::<String>().next()?.ok()
    };
    starts.filter_map(literal).collect()
}

fn texts_of(pack: &Pack) -> Vec<String> {
    let levels = pack.levels.iter().map(|path| pack.level(path).unwrap().level);
    let texts = levels.flat_map(|level| [level.title.clone(), level.hint.clone()]);
    let all = texts.chain([pack.info.title.clone(), pack.info.description.clone()]);
    all.filter(|text| !text.is_empty()).collect()
}

/// Every English text that the window can show.
fn wanted() -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    for source in sources("src", "rs") {
        texts.extend(
            ["t!(", "text!(", "const WHAT", "failed(\""]
                .into_iter()
                .flat_map(|opening| literals(&source, opening)),
        );
        let nouns = literals(&source.replace("fn counted(", ""), "counted(").into_iter();
        texts.extend(
            nouns
                .filter(|noun| noun.chars().all(char::is_lowercase))
                .map(|noun| format!("%{{count}} {noun}")),
        );
    }
    texts.extend(
        Mode::names()
            .into_iter()
            .chain(Cell::BLOBS[1..].iter().map(|cell| cell.name()))
            .map(|name| name.replace('_', " ")),
    );
    texts.extend(Opponent::all().iter().flat_map(|it| [it.name.clone(), it.description.clone()]));
    let store = Store::at("none");
    for pack in Pack::bundled() {
        let untranslated = |text: &String| pack.info.translation("ja", text).is_none();
        texts.extend(texts_of(pack).into_iter().filter(untranslated));
    }
    for file in store.list_scripts(&Place::Nowhere) {
        let manifest = inspect(file.read().unwrap()).unwrap().manifest;
        texts.extend(
            manifest
                .options
                .into_iter()
                .map(|option| option.label)
                .chain([manifest.title, manifest.description]),
        );
        texts.extend(manifest.parts.actions.into_iter().map(|action| action.label));
        texts.extend(manifest.parts.cards.into_iter().flat_map(|card| [card.label, card.text]));
        texts.extend(manifest.parts.goals.into_iter().map(|goal| goal.label));
    }
    texts
}

fn japanese() -> BTreeMap<String, String> {
    sources("locales", "toml")
        .iter()
        .flat_map(|text| toml::from_str::<BTreeMap<String, String>>(text).unwrap())
        .collect()
}

#[test]
fn no_text_is_missing() {
    let (wanted, japanese) = (wanted(), japanese());
    assert!(wanted.len() > 800, "only {} texts were found", wanted.len());
    assert_eq!(wanted.iter().filter(|text| !japanese.contains_key(*text)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_translation_is_of_a_text_that_is_used_and_has_its_values() {
    // `s` is an English plural's ending.
    let values = |text: &str| {
        text.split("%{")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0.to_owned()))
            .filter(|name| name != "s")
            .collect::<BTreeSet<_>>()
    };
    let wanted = wanted();
    let code = [sources("src", "rs"), sources("src", "lua"), sources("scripts", "lua")];
    let code = code.concat().concat().to_lowercase();
    for (english, japanese) in japanese() {
        assert_eq!(values(&english), values(&japanese), "{english}");
        assert!(
            wanted.contains(&english)
                || code.contains(english.trim_start_matches("%{count} ").to_lowercase().as_str()),
            "{english}"
        );
    }
}

#[test]
fn a_bundled_pack_translates_only_what_its_files_say() {
    for pack in Pack::bundled() {
        let sources: String =
            pack.levels.iter().map(|path| format!("{:?}", pack.level(path).unwrap().level)).collect();
        for text in pack.info.translations.values().flat_map(BTreeMap::keys) {
            assert!(texts_of(pack).contains(text) || sources.contains(&format!("{text:?}")), "{text}");
        }
    }
}

#[test]
fn a_systems_tag_picks_the_language_and_values_stay_as_they_are() {
    assert!(set("ja_JP.UTF-8") && !set("JA-jp"));
    assert_eq!([t!("Board %{number}", number = "%{number}"), counted(2, "link")], ["盤面%{number}", "2連鎖"]);
    assert_eq!(tr_parts("Charms · $3"), "お守り · $3");
    assert!(set("fr-FR"));
    assert_eq!([t!("Board %{number}", number = 2), counted(2, "link")], ["Board 2", "2 links"]);
}
