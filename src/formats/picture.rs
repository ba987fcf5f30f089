//! A PNG that carries a level: the level's TOML, mods included, in a text chunk.

use std::io::Cursor;

use png::text_metadata::ITXtChunk;

use super::text::MAX_BYTES;
use crate::text::Problem;

const KEYWORD: &str = "ochimono-level";

/// Whether it is a PNG, or one of the kinds that chat programs turn those into.
pub fn is_picture(bytes: &[u8]) -> bool {
    let is_webp = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP");
    is_webp
        || is_png(bytes)
        || [&b"\xff\xd8\xff"[..], b"GIF87a", b"GIF89a"].iter().any(|it| bytes.starts_with(it))
}

fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// `rgb` has three bytes a pixel, row by row.
pub fn write(
    [width, height]: [usize; 2],
    rgb: &[u8],
    level: Option<&str>,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    if let Some(level) = level {
        let mut chunk = ITXtChunk::new(KEYWORD, level);
        chunk.compressed = true;
        writer.write_text_chunk(&chunk)?;
    }
    writer.write_image_data(rgb)?;
    writer.finish()?;
    Ok(bytes)
}

/// The text of the level that a picture carries.
pub fn level_in(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let damaged = |error| Problem::in_file(file, t!("the picture is damaged: %{error}", error));
    let found = if is_png(bytes) { find_chunk(bytes).map_err(damaged)? } else { None };
    let mut chunk = found.ok_or_else(|| {
        let cause = t!(
            "this picture carries no level; chat programs and screenshots drop it, so ask for the PNG as a file"
        );
        Problem::in_file(file, cause)
    })?;
    let unreadable = t!("the level in the picture is damaged, or over the size limit of 1 MiB");
    let text = chunk.decompress_text_with_limit(MAX_BYTES).and_then(|()| chunk.get_text());
    text.map_err(|_| Problem::in_file(file, unreadable))
}

fn find_chunk(bytes: &[u8]) -> Result<Option<ITXtChunk>, png::DecodingError> {
    let ours = |info: &png::Info| info.utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD).cloned();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    if ours(reader.info()).is_none() {
        // Programs that shrink a PNG may move its text behind the pixels.
        reader.finish()?;
    }
    Ok(ours(reader.info()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn carrying(level: Option<&str>) -> Vec<u8> {
        write([1, 1], &[0; 3], level).unwrap()
    }

    #[test]
    fn a_level_comes_back_as_it_went_in() {
        let level = "title = '連鎖\0'\r\n";
        assert_eq!(level_in("a.png", &carrying(Some(level))).unwrap(), level);
    }

    #[test]
    fn a_chunk_behind_the_pixels_is_found() {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
        writer.write_image_data(&[0]).unwrap();
        writer.write_text_chunk(&ITXtChunk::new(KEYWORD, "late")).unwrap();
        writer.finish().unwrap();
        assert_eq!(level_in("a.png", &bytes).unwrap(), "late");
    }

    #[test]
    fn a_picture_that_has_lost_its_level_says_so() {
        for bytes in [&carrying(None)[..], b"\xff\xd8\xff\xe0", b"GIF89a", b"RIFF1234WEBP"] {
            assert!(is_picture(bytes));
            assert!(level_in("a", bytes).unwrap_err().cause.contains("carries no level"));
        }
    }

    #[test]
    fn a_level_that_unpacks_past_the_limit_is_refused() {
        let bytes = carrying(Some(&" ".repeat(MAX_BYTES + 1)));
        assert!(level_in("a.png", &bytes).unwrap_err().cause.contains("size limit"));
    }

    #[test]
    fn a_damaged_picture_never_gives_another_level() {
        let whole = carrying(Some("title = 'Whole'"));
        for at in 4..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x55;
            for bytes in [&whole[..at], &flipped] {
                assert!(level_in("a.png", bytes).ok().is_none_or(|text| text == "title = 'Whole'"));
            }
        }
    }
}
