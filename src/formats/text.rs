//! From a file's bytes to text, and from a place in that text to its line.

use crate::text::Problem;

/// The largest script or source file that is read, and the largest level without the mods that it carries.
pub const MAX_BYTES: usize = 1 << 20;

/// The largest replay. It carries its level and up to 32 mods, each of which may have [`MAX_BYTES`].
pub const MAX_REPLAY_BYTES: usize = 64 << 20;

/// Refuses a file that is larger than [`MAX_BYTES`].
pub fn check_size(file: &str, bytes: &[u8]) -> Result<(), Problem> {
    if bytes.len() > MAX_BYTES {
        return Err(Problem::in_file(file, t!("the file is over the size limit of 1 MiB")));
    }
    Ok(())
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and ends every line with LF.
///
/// Bytes that are neither become U+FFFD, so a comment in a legacy encoding does no harm.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    check_size(file, bytes).map(|()| decode_noting_damage(bytes).0)
}

/// Like [`decode`], for a file that will be saved again and so must be read without loss.
pub fn decode_exactly(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    check_size(file, bytes)?;
    decode_any_size(file, bytes)
}

/// Like [`decode_exactly`], for a kind of file that has a limit of its own.
pub fn decode_any_size(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    match decode_noting_damage(bytes) {
        (text, false) => Ok(text),
        (text, true) => {
            let line = text.find('\u{FFFD}').map(|at| Lines::new(&text).at(at));
            Err(Problem::new(file, line, t!("this is not UTF-8 text; save the file as UTF-8")))
        }
    }
}

/// `text` as UTF-8, with the line ends of `original`, and a byte-order mark if that has one.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let mark = if encoding_rs::Encoding::for_bom(original).is_some() { "\u{FEFF}" } else { "" };
    let end = if original.contains(&b'\r') { "\r\n" } else { "\n" };
    format!("{mark}{}", text.replace("\r\n", "\n").replace('\n', end)).into_bytes()
}

/// The text, and whether any of the bytes were not text.
fn decode_noting_damage(bytes: &[u8]) -> (String, bool) {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    (text.replace("\r\n", "\n"), damaged)
}

/// Where each line of a text ends.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    /// The line, from 1, that holds this byte.
    pub fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}

/// The length that most rows have, so that the odd one out gets the blame. `usual` wins a tie.
pub fn common_length(lengths: impl Iterator<Item = usize>, usual: usize) -> usize {
    let mut counts = std::collections::BTreeMap::new();
    for length in lengths {
        *counts.entry(length).or_insert(0_usize) += 1;
    }
    let most = counts.into_iter().max_by_key(|&(length, count)| (count, length == usual));
    most.map_or(usual, |(length, _)| length)
}

/// The text as it must be written between the tags of an HTML element.
pub fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
