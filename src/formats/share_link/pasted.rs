//! Finds the link in a text as it comes out of chat or mail.

use std::ops::Range;

use super::read::HOSTS;
use super::{fumen, page_link};
use crate::text::words::clip;

/// Programs that wrap a line do so at this width or more.
const NARROWEST_WRAP: usize = 60;
/// A fumen has breaks of its own, which come sooner.
const NARROWEST_FUMEN_WRAP: usize = 40;

/// What programs add to a link to see where it travels, beside `utm_…` and `…clid`.
const TRACKING_KEYS: [&str; 14] = [
    "s", "t", "si", "ref", "ref_src", "ref_url", "igsh", "igshid", "mibextid", "mc_cid", "mc_eid", "_ga",
    "_gl", "usp",
];

/// Whether a key of a query is one that programs add to track a link.
pub fn is_tracking(key: &str) -> bool {
    key.starts_with("utm_") || key.ends_with("clid") || TRACKING_KEYS.contains(&key)
}

/// Undoes what typography, HTML and Markdown do to a link.
pub fn unescaped(text: &str) -> String {
    let invisible = ['\u{AD}', '\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{FEFF}'];
    text.replace(invisible, "").replace(['‾', '～', '〜'], "~").replace("&amp;", "&").replace("\\_", "_")
}

/// Japanese has no spaces, so its letters end a link too. Wide digits and Latin letters are a slip inside one.
fn ends_a_link(c: char) -> bool {
    let is_wide_latin = matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ');
    c.is_whitespace() || "<>\"`|*«»".contains(c) || (c >= '\u{2000}' && !is_wide_latin)
}

/// The place of each word of `text`, which is each stretch that could be a link.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    // A Markdown link is `[words](address)`.
    text.split(ends_a_link).flat_map(|word| word.split("](")).filter(|word| !word.is_empty()).map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

/// Where in `word` a link starts that is to a known site, or leads to one.
fn start_of_link(word: &str) -> Option<usize> {
    let lower = word.to_ascii_lowercase();
    let host = HOSTS.iter().filter_map(|host| lower.find(host.name)).min();
    if let Some(fragment) = page_link::starts(word).next() {
        // The game's own page may be at any address.
        return Some(word[..fragment].find("://").map_or(fragment, |scheme| scheme + "://".len()));
    }
    let at = host.filter(|_| lower.contains('/')).or_else(|| fumen::find_start(word))?;
    let address = lower[..at].rfind(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c));
    let address = address.map_or(0, |before| lower.ceil_char_boundary(before + 1));
    Some(lower[..at].find("://").map_or(address, |scheme| scheme + "://".len()))
}

/// The place of each link to a known site in `text`, without its scheme.
fn links(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    words(text).filter_map(|word| Some(word.start + start_of_link(&text[word.clone()])?..word.end))
}

/// The first word, if it is a link to any site at all.
fn leading_address(text: &str) -> Option<Range<usize>> {
    let word = words(text).next()?;
    let start = clip(&text[word.clone()], 8).to_ascii_lowercase();
    let scheme = ["http://", "https://"].into_iter().find(|scheme| start.starts_with(scheme))?;
    Some(word.start + scheme.len()..word.end)
}

/// Whether a line looks like TOML or source code. Such a file may cite a link, and is not one for that.
fn is_source(line: &str) -> bool {
    let line = line.trim_start();
    let plain_words = || line.split_whitespace().filter(|word| !word.contains(['&', '/', '?']));
    let is_row = !line.contains(char::is_alphabetic) && line.matches([',', ' ', '\t']).count() >= 3;
    ["# ", "#http", "//", "/*", "[["].iter().any(|mark| line.starts_with(mark))
        || (is_row && line.contains(|c: char| c.is_ascii_digit()))
        || line.split_once('=').is_some_and(|(key, _)| !key.is_empty() && key.chars().all(is_in_a_key))
        || plain_words().any(|word| word == "=" || word.contains('{'))
}

fn is_in_a_key(c: char) -> bool {
    c.is_ascii_alphanumeric() || " \t_\"".contains(c)
}

/// Whether `text` is meant as a link, good or bad.
pub fn is_link(text: &str) -> bool {
    let text = unescaped(text);
    let leads = |link: Range<usize>| {
        let before = text[..link.start].trim_start();
        !before.starts_with('/') && !before.contains([' ', '\t', '\n', '=', '#'])
    };
    leading_address(&text).is_some_and(leads)
        || links(&text).next().is_some_and(|link| leads(link) || !text.lines().any(is_source))
}

/// A link that was found in a text.
pub struct Found<T> {
    pub link: T,
    /// A word just after the link, which was taken to be no part of it.
    pub ignored_word: Option<String>,
}

/// Finds the one link in `text`, and gives it to `read` without its scheme.
pub fn read_link<T>(text: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<Found<T>, String> {
    let text = unescaped(text);
    let link = links(&text).next().or_else(|| leading_address(&text)).ok_or(t!("there is no link here"))?;
    let first = &text[link.clone()];
    if links(&text).any(|other| without_end_punctuation(&text[other]) != without_end_punctuation(first)) {
        return Err(t!("there is more than one link here; give one at a time").into());
    }
    // Dots are empty cells in a Pon2 field.
    if text[link.end..].starts_with('…') || (first.ends_with("...") && !first.contains("field=")) {
        return Err(t!("it is cut short with dots; open it, and copy the whole address").into());
    }
    // A dot or a bracket at the end may be a digit, so it is dropped only if the link makes no sense with it.
    let read =
        |link: &str| read(link).or_else(|cause| read(without_end_punctuation(link)).map_err(|_| cause));
    let WhatFollows { parts, next } = what_follows(&text, link);
    let whole = format!("{first}{}", parts.concat());
    let next_word = next.as_ref().map(|next| clip(next.word, 20));
    let wrapped = next.filter(|next| next.may_be_wrapped);
    let with_next_word = wrapped.and_then(|next| read(&format!("{whole}{}", next.word)).ok());
    match (read(&whole), with_next_word) {
        (Ok(_), Some(_)) => Err(t!(
            "`%{word}` may be the rest of the link or a word after it; join it to the link, or remove it",
            word = next_word.unwrap_or_default()
        )),
        (Ok(link), None) => Ok(Found { link, ignored_word: next_word }),
        (Err(_), Some(link)) => Ok(Found { link, ignored_word: None }),
        (Err(cause), None) => {
            // The last part may have been a word after all.
            let Some((last, rest)) = parts.split_last() else { return Err(cause) };
            let link = read(&format!("{first}{}", rest.concat())).map_err(|_| cause)?;
            Ok(Found { link, ignored_word: Some(clip(last, 20)) })
        }
    }
}

fn without_end_punctuation(link: &str) -> &str {
    link.trim_end_matches(|c| ".,;:!?')]}_~".contains(c))
}

/// What follows a link, and could belong to it.
struct WhatFollows<'a> {
    /// The rest of a link that was wrapped.
    parts: Vec<&'a str>,
    /// The first word after those, if it stands close to them.
    next: Option<NextWord<'a>>,
}

struct NextWord<'a> {
    word: &'a str,
    /// Whether it stands where a program may have wrapped the link's line.
    may_be_wrapped: bool,
}

/// Looks at the words after `link`, to find where a wrapped link ends.
fn what_follows(text: &str, link: Range<usize>) -> WhatFollows<'_> {
    let is_fumen = fumen::find_start(&text[link.clone()]).is_some();
    // Angle brackets are mail's way to say how far a link goes.
    let is_bracketed =
        text[..link.start].rsplit(char::is_whitespace).next().is_some_and(|before| before.contains('<'))
            && text[link.end..].contains('>');
    let line_start = text[..link.start].rfind('\n').map_or(0, |at| at + 1);
    let mut parts = Vec::new();
    let mut end = link.end;
    // How long the line before the next word is.
    let mut width = link.end - line_start;
    for word in words(text).skip_while(|word| word.start < link.end) {
        let gap = &text[end..word.start];
        let part = &text[word.clone()];
        let breaks = gap.matches('\n').count();
        // A quoted mail starts each line with `>`.
        let is_blank = gap
            .split('\n')
            .enumerate()
            .all(|(line, gap)| gap.chars().all(|c| c.is_whitespace() || (c == '>' && line > 0)));
        if !is_blank || breaks > 1 || !part.is_ascii() {
            break;
        }
        let may_be_wrapped =
            if is_fumen { width >= NARROWEST_FUMEN_WRAP } else { breaks == 1 && width >= NARROWEST_WRAP };
        let has_separators = part.contains("__") || (part.contains('&') && part.contains('='));
        if !(is_bracketed || has_separators || (may_be_wrapped && !is_like_a_word(part))) {
            return WhatFollows { parts, next: Some(NextWord { word: part, may_be_wrapped }) };
        }
        parts.push(part);
        end = word.end;
        width = gap.len() + part.len();
    }
    WhatFollows { parts, next: None }
}

/// Whether `part` is more like a word than like a piece of a link: `nice`, `Thanks!`, `GG` or `2024`, but not `o1qG`.
fn is_like_a_word(part: &str) -> bool {
    let word = without_end_punctuation(part).replace(['\'', '-'], "");
    let all = |is: fn(&u8) -> bool, from: usize| word.as_bytes().iter().skip(from).all(is);
    all(u8::is_ascii_lowercase, 1) || all(u8::is_ascii_uppercase, 0) || all(u8::is_ascii_digit, 0)
}
