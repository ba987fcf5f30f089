//! The game as one HTML page, and the level or the pack that a published page holds.
//!
//! The content is a zip in base 64, inside one element of the page. A pack's zip is like its `.ochipack` file.
//! A level's zip has no `pack.toml`, and its one level carries its mods.

use std::io::Cursor;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::pack::archive::Archive;
use super::text::escape_html;
use crate::text::Problem;
use crate::text::words::clip;

/// The most that a page may hold, whether zipped or unpacked.
pub const MAX_CONTENT_BYTES: usize = 32 << 20;

const CONTENT_TAGS: [&str; 2] =
    [r#"<script id="ochimono-content" type="application/octet-stream">"#, "</script>"];
const TITLE_TAGS: [&str; 2] = ["<title>", "</title>"];

/// The place of the text in the first element that has these tags.
fn text_between(page: &str, [opening, closing]: [&str; 2]) -> Option<Range<usize>> {
    let start = page.find(opening)? + opening.len();
    Some(start..start + page[start..].find(closing)?)
}

/// The text of the content element, or `None` if the bytes are not a page of the game.
pub fn content_of(bytes: &[u8]) -> Option<&str> {
    let page = std::str::from_utf8(bytes).ok()?;
    // A level or a mod may quote the element.
    if !page.trim_start_matches('\u{FEFF}').trim_start().starts_with('<') {
        return None;
    }
    Some(&page[text_between(page, CONTENT_TAGS)?])
}

/// A copy of `page` with this title and this content, in place of any that it has.
pub fn publish(page: &str, title: &str, zip: &[u8]) -> Result<String, String> {
    let title = escape_html(&clip(title, 200).replace(char::is_control, " "));
    let mut page = page.to_owned();
    for (tags, text) in [(TITLE_TAGS, title), (CONTENT_TAGS, BASE64_STANDARD.encode(zip))] {
        let place = text_between(&page, tags).ok_or(t!("this is not a page of Ochimono"))?;
        page.replace_range(place, &text);
    }
    Ok(page)
}

/// Opens the zip of a page, unless it is over the limit. `file` is what messages call it.
pub fn open_zip<'a>(file: &str, zip: &'a [u8]) -> Result<Archive<Cursor<&'a [u8]>>, Problem> {
    let archive = Archive::open_as(t!("a published page"), file, Cursor::new(zip))?;
    check_size(zip.len().max(archive.total_bytes as usize)).map_err(|cause| Problem::in_file(file, cause))?;
    Ok(archive)
}

/// The zip that the text of the content element stands for.
pub fn decode(content: &str) -> Result<Vec<u8>, String> {
    let digits: Vec<u8> = content.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    check_size((digits.len() / 4 * 3).saturating_sub(2))?;
    BASE64_STANDARD.decode(digits).map_err(|_| t!("the page is damaged; ask for it again").into())
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MAX_CONTENT_BYTES {
        let limit = MAX_CONTENT_BYTES >> 20;
        return Err(t!("the levels and their mods are over the limit of %{limit} MiB for a page", limit));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn empty_page() -> String {
        format!("<!DOCTYPE html><title>Ochimono</title>{}<script>start()</script>", CONTENT_TAGS.concat())
    }

    #[test]
    fn a_title_stays_text_and_a_published_page_can_be_published_from() {
        let title = format!("</title>{}alert(\"連鎖\")</script>&\0", CONTENT_TAGS[0]);
        let first = publish(&empty_page(), &title, b"</script>").unwrap();
        assert_eq!(first.matches('<').count(), empty_page().matches('<').count());
        assert!(first.contains("alert(\"連鎖\")&lt;/script&gt;&amp; </title>"), "{first}");
        assert_eq!(decode(content_of(first.as_bytes()).unwrap()).unwrap(), b"</script>");
        assert_eq!(publish(&first, "B", b"b"), publish(&empty_page(), "B", b"b"));
    }

    #[test]
    fn other_pages_and_too_much_content_are_refused() {
        assert!(publish("<title>Mine</title>", "A", b"a").unwrap_err().contains("not a page of"));
        let halves = ["a", "b"].map(|name| (name.to_owned(), vec![0; MAX_CONTENT_BYTES / 2 + 1]));
        let bomb = crate::formats::pack::archive::write("", &halves.into()).unwrap();
        assert!(open_zip("", &bomb).err().unwrap().cause.contains("32 MiB"));
        assert!(decode(&"AAAA".repeat(MAX_CONTENT_BYTES / 3 + 2)).unwrap_err().contains("32 MiB"));
        assert!(decode("UEs*").unwrap_err().contains("damaged"));
        assert_eq!(content_of(format!("hint = '{}'", empty_page()).as_bytes()), None);
    }
}
