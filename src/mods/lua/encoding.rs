//! Reads a Lua file's bytes as text.
//!
//! Bytes that are not UTF-8 are an error in code and in strings, where a player would see them garbled.
//! In a comment they do no harm and get only a warning, since old libraries often have some there.

use std::ops::Range;

use crate::formats::text::{Lines, decode, decode_exactly};
use crate::text::Problem;

/// What decoding puts in place of bytes that it cannot read.
const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// The text of a mod's main file or of one of its modules. `file` is what messages call it.
pub fn decode_lua(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let not_utf8 = match decode_exactly(file, bytes) {
        Ok(text) => return Ok(text),
        Err(problem) => problem,
    };
    let text = decode(file, bytes)?;
    match unreadable_line(&text, false) {
        Some(line) => Err(Problem { line: Some(line), ..not_utf8 }),
        None => Ok(text),
    }
}

/// The first line with a comment that could not be read whole.
pub fn unreadable_comment_line(text: &str) -> Option<usize> {
    if text.contains(UNREADABLE) { unreadable_line(text, true) } else { None }
}

/// The line of the first unreadable character that is in a comment, or else of the first that is outside one.
fn unreadable_line(text: &str, in_comment: bool) -> Option<usize> {
    let comments = comments(text.as_bytes());
    let is_in_comment = |at: usize| {
        let next = comments.partition_point(|comment| comment.end <= at);
        comments.get(next).is_some_and(|comment| comment.contains(&at))
    };
    let (at, _) = text.match_indices(UNREADABLE).find(|&(at, _)| is_in_comment(at) == in_comment)?;
    Some(Lines::new(text).at(at))
}

/// Where the comments of a Lua source are, in order.
fn comments(source: &[u8]) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    let mut at = 0;
    while at < source.len() {
        at += match &source[at..] {
            [b'-', b'-', rest @ ..] => {
                let length = 2 + long_bracket_length(rest).unwrap_or_else(|| line_length(rest));
                comments.push(at..at + length);
                length
            }
            quoted @ [b'"' | b'\'', ..] => quoted_length(quoted),
            rest => long_bracket_length(rest).unwrap_or(1),
        };
    }
    comments
}

fn line_length(text: &[u8]) -> usize {
    text.iter().take_while(|byte| !b"\r\n".contains(byte)).count()
}

/// The length of the quoted string that `text` starts with.
fn quoted_length(text: &[u8]) -> usize {
    let quote = text[0];
    let mut at = 1;
    while at < text.len() && text[at] != quote {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// The length of the `[==[ ... ]==]` that `text` starts with, if it does.
fn long_bracket_length(text: &[u8]) -> Option<usize> {
    let level = text.strip_prefix(b"[")?.iter().take_while(|&&byte| byte == b'=').count();
    let inside = text[1 + level..].strip_prefix(b"[")?;
    let closing = [&b"]"[..], &text[1..=level], b"]"].concat();
    match inside.windows(closing.len()).position(|end| end == closing) {
        Some(length) => Some(length + 2 * closing.len()),
        None => Some(text.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_not_utf8_are_refused_with_their_line_unless_they_are_in_a_comment() {
        let comments: &[u8] = b"-- \x82\xea\n--[=[\n]] \xe9 ]=] a = 1\n";
        let text = decode_lua("a.lua", comments).unwrap();
        assert_eq!(unreadable_comment_line(&text), Some(1));
        for code in [&b"say('\x82\xea')"[..], b"say('\\' -- \xe9')", b"say[[ -- \xe9]]", b"caf\xe9 = 1"] {
            let problem = decode_lua("a.lua", &[comments, code].concat()).unwrap_err();
            assert_eq!(problem.to_string(), "a.lua:4: this is not UTF-8 text; save the file as UTF-8");
        }
    }

    #[test]
    fn a_utf8_file_may_hold_the_replacement_character() {
        let text = "bad = '\u{FFFD}'";
        assert_eq!(decode_lua("a.lua", text.as_bytes()).as_deref(), Ok(text));
        assert_eq!(unreadable_comment_line(text), None);
    }
}
