//! The language of the window's texts. Each is written in English, and looked up by that in `locales/`.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The translations. They are in a module of their own, since the macro makes public functions.
#[allow(dead_code, unused_imports, unused_macros, reason = "only its lookup is used")]
mod catalog {
    rust_i18n::i18n!("locales");
}

/// The code of each language, and its name for itself. The command line always speaks the first.
const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("ja", "日本語")];

#[cfg(not(test))]
static CURRENT: AtomicUsize = AtomicUsize::new(0);

#[cfg(test)]
thread_local! {
    /// Tests run side by side, each in a language of its own.
    static CURRENT: AtomicUsize = const { AtomicUsize::new(0) };
}

/// Gives access to the index of the current language in [`LANGUAGES`].
fn with_current<T>(use_it: impl FnOnce(&AtomicUsize) -> T) -> T {
    #[cfg(test)]
    return CURRENT.with(use_it);
    #[cfg(not(test))]
    use_it(&CURRENT)
}

/// The code and the name of each language that the player can choose.
pub fn offered() -> impl Iterator<Item = (String, &'static str)> {
    LANGUAGES.into_iter().map(|(code, name)| (code.to_owned(), name))
}

/// Chooses the language by a tag such as `ja-JP`, and says whether it has changed. An unknown tag means English.
pub fn set(tag: &str) -> bool {
    let code = tag.split(['-', '_', '.']).next().unwrap_or_default();
    let index = LANGUAGES.iter().position(|(known, _)| known.eq_ignore_ascii_case(code)).unwrap_or(0);
    with_current(|current| current.swap(index, Ordering::Relaxed)) != index
}

/// The code of the current language, such as `ja`.
pub fn code() -> &'static str {
    LANGUAGES[with_current(|current| current.load(Ordering::Relaxed))].0
}

/// `english` in the current language, or as it is if that does not have it.
pub fn tr(english: &str) -> &str {
    in_language(code(), english)
}

/// `english` in each language that the player can choose.
pub fn in_every_language(english: &str) -> impl Iterator<Item = &str> {
    LANGUAGES.into_iter().map(move |(code, _)| in_language(code, english))
}

fn in_language<'a>(code: &str, english: &'a str) -> &'a str {
    // The first look-up builds the catalog, which would be a fifth of a short command's time.
    if code == LANGUAGES[0].0 {
        return english;
    }
    match catalog::_rust_i18n_try_translate(code, english) {
        Some(Cow::Borrowed(text)) => text,
        _ => english,
    }
}

/// A mod's text in the current language. Each part between ` · ` is looked up alone, as in `Pebble · $3`.
pub fn tr_parts(english: &str) -> String {
    match tr(english) {
        whole if whole != english => whole.to_owned(),
        _ => english.split(" · ").map(tr).collect::<Vec<_>>().join(" · "),
    }
}

/// A text in the current language: `t!("Save")` is a `&str`, and `t!("Board %{number}", number = 2)` a `String`.
macro_rules! t {
    ($english:literal) => {
        $crate::text::language::tr($english)
    };
    ($english:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        rust_i18n::replace_patterns(t!($english), &[$(stringify!($name)),+], &[$(t!(@value $name $($value)?)),+])
    };
    (@value $name:ident) => {
        ToString::to_string(&$name)
    };
    (@value $name:ident $value:expr) => {
        ToString::to_string(&$value)
    };
}

/// Marks a text in a constant, which goes through [`tr`] where it is shown.
macro_rules! text {
    ($english:literal) => {
        $english
    };
}

#[cfg(test)]
mod tests;
