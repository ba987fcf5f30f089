//! The game's own links: the address of its page, and a fragment that holds a level or a replay.
//!
//! A fragment is `ochimono.FORMAT.KIND.LENGTH.DATA`. DATA is the deflated text in base 64 for URLs, and then the
//! CRC-32 of those digits in hexadecimal. LENGTH counts the letters of DATA. It tells a cut link from a damaged
//! one, and says where a link ends that mail has wrapped.

use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use url::Url;

use super::is_link;
use super::pasted::unescaped;
use crate::formats::text::MAX_BYTES;
use crate::text::words::{clip, grouped};

const FORMAT: usize = 1;

/// How a fragment starts.
const PREFIX: &str = "ochimono.";

/// The most letters of data. With its address, such a link still fits on the command line of Windows.
pub const MAX_LETTERS: usize = 30_000;

const CHECKSUM_LETTERS: usize = 8;

/// What the text in a link is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Level,
    /// A replay to race.
    Race,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Race => "race",
        }
    }
}

/// The address of a page, as a user has typed it, without any fragment.
pub fn parse_address(typed: &str) -> Result<Url, String> {
    let typed = typed.trim();
    let whole = if typed.contains("://") { typed.to_owned() } else { format!("https://{typed}") };
    let parsed = Url::parse(&whole).ok().filter(|url| ["https", "http", "file"].contains(&url.scheme()));
    let mut url = parsed.ok_or_else(|| t!("`%{address}` is not a web address", address = clip(typed, 60)))?;
    url.set_fragment(None);
    Ok(url)
}

/// A link to the page at `address` that holds `text`, or `None` if the text is too large for one.
pub fn write(address: &Url, kind: Kind, text: &str) -> Option<String> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let fragment = fragment_of(kind, text.as_bytes())?;
    Some(format!("{address}#{fragment}"))
}

fn fragment_of(kind: Kind, bytes: &[u8]) -> Option<String> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).ok()?;
    let mut data = BASE64_URL_SAFE_NO_PAD.encode(encoder.finish().ok()?);
    data += &checksum(&data);
    if data.len() > MAX_LETTERS {
        return None;
    }
    Some(format!("{PREFIX}{FORMAT}.{}.{}.{data}", kind.name(), data.len()))
}

fn checksum(digits: &str) -> String {
    let mut crc = Crc::new();
    crc.update(digits.as_bytes());
    format!("{:08x}", crc.sum())
}

/// Why [`write`] has made no link.
pub fn too_large() -> String {
    t!(
        "it is too large for a link, which holds %{limit} letters; send a file or a published page",
        limit = grouped(MAX_LETTERS as i64)
    )
}

/// Where each fragment in `text` starts. A program that wraps a link in one of its own writes `#` as `%23`.
pub(super) fn starts(text: &str) -> impl Iterator<Item = usize> {
    let places = text.match_indices(PREFIX).map(|(at, _)| at);
    places.filter(|&at| text[..at].ends_with('#') || text[..at].ends_with("%23"))
}

/// Reads the link in a pasted text. Returns `None` if the text is not a link of this kind.
pub fn read_pasted(text: &str) -> Option<Result<(Kind, String), String>> {
    if !text.contains(PREFIX) || !is_link(text) {
        return None;
    }
    let text = unescaped(text);
    let mut fragments = starts(&text).map(|at| &text[at..]);
    let first = read(fragments.next()?);
    // Markdown may have the same link twice.
    if first.is_ok() && fragments.take(2).any(|other| read(other) != first) {
        return Some(Err(t!("there is more than one link here; give one at a time").into()));
    }
    Some(first)
}

/// What a fragment holds. Whatever follows the end of its data is ignored.
pub fn read(fragment: &str) -> Result<(Kind, String), String> {
    let cut_short = || t!("it is cut short; ask for the whole of it").to_owned();
    let damaged = || t!("it is damaged; ask for it again").to_owned();
    // Mail wraps long lines, and starts quoted ones with `>`.
    let joined = fragment.chars().filter(|&letter| !letter.is_whitespace() && letter != '>');
    let fragment: String = joined.take(2 * MAX_LETTERS).collect();
    let Some(rest) = fragment.strip_prefix(PREFIX) else {
        if PREFIX.starts_with(&fragment) {
            return Err(cut_short());
        }
        return Err(t!("what follows `#` in the address is not a puzzle, or it is damaged").into());
    };
    let parts: Vec<&str> = rest.splitn(4, '.').collect();
    if parts[0].parse().is_ok_and(|format: usize| format > FORMAT) {
        return Err(t!("it was made by a newer version of Ochimono").into());
    }
    let [format, kind, length, data] = parts[..] else { return Err(cut_short()) };
    let kind = [Kind::Level, Kind::Race].into_iter().find(|known| known.name() == kind);
    let (Ok(FORMAT), Some(kind), Ok(length)) = (format.parse(), kind, length.parse::<usize>()) else {
        return Err(damaged());
    };
    if length > MAX_LETTERS {
        return Err(t!(
            "the link is over the limit of %{limit} letters",
            limit = grouped(MAX_LETTERS as i64)
        ));
    }
    if data.len() < length {
        return Err(cut_short());
    }
    let deflated = data.get(..length).and_then(checked_bytes).ok_or_else(damaged)?;
    let mut bytes = Vec::new();
    let mut limited = DeflateDecoder::new(&deflated[..]).take(MAX_BYTES as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > MAX_BYTES {
        return Err(t!("what it holds is over the size limit of 1 MiB").into());
    }
    Ok((kind, String::from_utf8(bytes).map_err(|_| damaged())?))
}

/// The bytes that `data` stands for, if its checksum is right.
fn checked_bytes(data: &str) -> Option<Vec<u8>> {
    let (digits, given) = data.split_at_checked(data.len().checked_sub(CHECKSUM_LETTERS)?)?;
    if checksum(digits) != given {
        return None;
    }
    BASE64_URL_SAFE_NO_PAD.decode(digits).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    const TEXT: &str = "title = \"</script> '連鎖' #1\"\n[[board]]\nqueue = [[4, 4], [1, 2], [3, 3]]\n";

    fn link_of(text: &str) -> Option<String> {
        write(&parse_address(" example.org/play/#old ").unwrap(), Kind::Level, text)
    }

    fn fragment() -> String {
        fragment_of(Kind::Level, TEXT.as_bytes()).unwrap()
    }

    #[test]
    fn a_link_is_read_as_it_comes_out_of_chat_and_mail() {
        let link = link_of(TEXT).unwrap();
        assert!(link.starts_with("https://example.org/play/#ochimono.1.level."), "{link}");
        let (start, end) = link.split_at(70);
        for pasted in [
            format!("\u{FEFF}{link}\r\n"),
            format!("Try this ({link}). It is hard"),
            link.replace("https://", ""),
            format!("解いて{link}ね"),
            format!("[{link}]({link})"),
            format!("> {start}\r\n> {end}\r\n> Thanks"),
            format!("https://mail.example/?to={}&s=1", link.replace('#', "%23")),
            link.replace("https://example.org", "file:///C:/My%20games"),
        ] {
            assert_eq!(read_pasted(&pasted), Some(Ok((Kind::Level, TEXT.into()))), "{pasted}");
        }
        let two = format!("{link}\n{}", link_of("").unwrap());
        assert!(read_pasted(&two).unwrap().unwrap_err().contains("more than one"));
        for comment in [format!("# From {link}"), format!("#{link}"), "#ochimono.toml".into()] {
            assert_eq!(read_pasted(&format!("{comment}\ntitle = 'A'")), None, "{comment}");
        }
    }

    #[test]
    fn every_cut_is_called_a_cut() {
        let whole = fragment();
        for end in 0..whole.len() {
            assert!(read(&whole[..end]).unwrap_err().contains("cut short"), "{end}");
        }
    }

    #[test]
    fn every_changed_letter_is_refused() {
        let whole = fragment();
        for at in 0..whole.len() {
            for letter in ["A", "7", ".", "連"].into_iter().filter(|letter| *letter != &whole[at..=at]) {
                let changed = [&whole[..at], letter, &whole[at + 1..]].concat();
                assert!(read(&changed).is_err(), "{changed}");
            }
        }
    }

    #[test]
    fn each_limit_has_its_message() {
        let bomb = fragment_of(Kind::Level, &vec![b' '; 16 * MAX_BYTES]).unwrap();
        for (fragment, cause) in [
            (bomb, "limit of 1 MiB"),
            (format!("ochimono.1.level.30001.{}", "A".repeat(30_001)), "limit of 30,000 letters"),
            ("ochimono.2.anything".into(), "newer version"),
        ] {
            assert!(read(&fragment).unwrap_err().contains(cause), "{cause}");
        }
        let mut rng = Rng::stream("noise", "link");
        let noise: String = (0..4000).map(|_| format!("{:x}", rng.draw())).collect();
        assert_eq!([link_of(&noise), link_of(&" ".repeat(MAX_BYTES + 1))], [None, None]);
    }

    #[test]
    fn only_the_address_of_a_page_is_taken() {
        for typed in ["", "javascript:alert(1)", "ftp://example.org", "two words"] {
            assert!(parse_address(typed).is_err(), "{typed}");
        }
    }
}
