//! Names that a file can have on every system.

use icu_normalizer::ComposingNormalizerBorrowed;
use sanitize_filename::{Options, sanitize_with_options};

use super::words::normalize_name;

/// The name that a file or a folder gets in a pack.
///
/// Letters are composed, because macOS takes their marks off, as in か and ゛. What Windows refuses is changed:
/// `why?.lua` becomes `why-.lua`, and `aux.png` becomes `aux-.png`.
pub fn portable_name(name: &str) -> String {
    let name = ComposingNormalizerBorrowed::new_nfc().normalize(name);
    let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
    let is_reserved = stem.chars().all(char::is_alphanumeric) && sanitize(stem) == "-";
    if is_reserved { sanitize(&format!("{stem}-{extensions}")) } else { sanitize(&name) }
}

fn sanitize(name: &str) -> String {
    sanitize_with_options(name, Options { windows: true, truncate: false, replacement: "-" })
}

/// The form in which paths with `/` between their parts are compared, so that a file is still found by its own
/// name after a pack has given it its [`portable_name`].
pub fn portable_key(path: &str) -> String {
    let parts: Vec<String> = path.trim().split(['/', '\\']).map(portable_name).collect();
    normalize_name(&parts.join("/"))
}
