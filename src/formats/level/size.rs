//! How large a level's file may be. The mods that it carries have limits of their own.

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::formats::text::{MAX_BYTES, decode_any_size};
use crate::rules::mod_files::{MAX_FILE_BYTES, is_lua};
use crate::text::Problem;
use crate::text::words::{clip, normalize_name};

/// The largest level, with the mods that it carries. It has room for a mod's folder at its limit, in base 64.
pub const MAX_LEVEL_BYTES: usize = 32 << 20;

/// The text of a level's file, unless it is too large or is not text.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    check_whole_size(file, bytes.len())?;
    let text = decode_any_size(file, bytes)?;
    if text.len() > MAX_BYTES {
        check_parts(file, &text)?;
    }
    Ok(text)
}

fn check_whole_size(file: &str, bytes: usize) -> Result<(), Problem> {
    if bytes > MAX_LEVEL_BYTES {
        return Err(Problem::in_file(file, t!("the level with its mods is over the size limit of 32 MiB")));
    }
    Ok(())
}

/// Refuses a large text unless its mods' files are what makes it large, and each is within its own limit.
fn check_parts(file: &str, text: &str) -> Result<(), Problem> {
    let too_large = || Problem::in_file(file, t!("the file is over the size limit of 1 MiB"));
    // Parsing takes many times the text's size in memory, except for strings. So this is counted first.
    if text.len() - string_bytes(text) > MAX_BYTES {
        return Err(too_large());
    }
    let top = DeTable::parse(text).map_err(|_| too_large())?;
    let mut carried = 0;
    for (key, scripts) in top.get_ref() {
        if normalize_name(key.get_ref()) != "scripts" {
            continue;
        }
        for (name, source) in entries(scripts.get_ref()) {
            carried +=
                carried_bytes(&format!("{name}.lua"), source).map_err(|it| Problem::in_file(file, it))?;
        }
    }
    if text.len() - carried > MAX_BYTES { Err(too_large()) } else { Ok(()) }
}

fn string_bytes(text: &str) -> usize {
    use TokenKind::{BasicString, LiteralString, MlBasicString, MlLiteralString};
    let tokens = toml_parser::Source::new(text).lex();
    let strings = tokens.filter(|token| {
        matches!(token.kind(), BasicString | LiteralString | MlBasicString | MlLiteralString)
    });
    strings.map(|token| token.span().len()).sum()
}

type Entry<'a> = (&'a str, &'a toml::Spanned<DeValue<'a>>);

fn entries<'a>(value: &'a DeValue<'a>) -> impl Iterator<Item = Entry<'a>> {
    value.as_table().into_iter().flatten().map(|(key, value)| (&**key.get_ref(), value))
}

/// How much of the text a mod, or the file at `path` in one, takes up.
fn carried_bytes(path: &str, value: &toml::Spanned<DeValue<'_>>) -> Result<usize, String> {
    let Some(text) = value.get_ref().as_str() else {
        let inner =
            |(key, value): Entry<'_>| carried_bytes(if key.contains('.') { key } else { path }, value);
        return entries(value.get_ref()).map(inner).sum();
    };
    // Base 64 takes four letters for three bytes, and may have line breaks.
    let limit = if is_lua(path) { MAX_BYTES } else { MAX_FILE_BYTES * 3 / 2 };
    if text.len() > limit {
        let limit = if is_lua(path) { MAX_BYTES } else { MAX_FILE_BYTES } >> 20;
        return Err(t!(
            "`%{path}` is over the limit of %{limit} MiB for one file",
            path = clip(path, 80),
            limit
        ));
    }
    Ok(value.span().len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::level::{read, write};
    use crate::rules::Overrides;
    use crate::rules::level::Level;
    use crate::rules::mod_files::{ModFiles, ModSource};

    fn carrying(files: &[(&str, usize)]) -> Level {
        let files = ModFiles::new(files.iter().map(|&(path, size)| (path, vec![b' '; size])));
        Level { scripts: [("kit".into(), ModSource::Folder(files))].into(), ..Level::blank("a.toml") }
    }

    #[test]
    fn a_level_has_room_for_a_mod_with_songs() {
        let level = carrying(&[("init.lua", 10), ("a.ogg", 955_000), ("b.mp3", 1_200_000)]);
        let text = write(&level, &Overrides::new());
        assert_eq!(read("a.toml", &decode("a.toml", text.as_bytes()).unwrap()).unwrap().0, level);
    }

    #[test]
    fn each_part_keeps_its_own_limit() {
        let over = " ".repeat(MAX_BYTES + 1);
        for (text, cause) in [
            (format!("title = '{over}'"), "limit of 1 MiB"),
            (format!("# {over}"), "limit of 1 MiB"),
            (format!("scripts.kit = '{over}'"), "`kit.lua` is over the limit of 1 MiB"),
            (write(&carrying(&[("init.lua", MAX_BYTES + 1)]), &Overrides::new()), "`init.lua` is over"),
            (" ".repeat(MAX_LEVEL_BYTES + 1), "limit of 32 MiB"),
        ] {
            let found = decode("a.toml", text.as_bytes()).unwrap_err().cause;
            assert!(found.contains(cause), "{found}");
        }
    }
}
