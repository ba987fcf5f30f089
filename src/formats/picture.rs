//! A PNG that carries a level: the level's TOML, mods included, in a text chunk.

use std::io::Cursor;

use png::text_metadata::ITXtChunk;

use super::level::MAX_LEVEL_BYTES;
use crate::text::Problem;

/// The name of the text chunk that holds the level.
const KEYWORD: &str = "ochimono-level";

/// Whether the bytes are a PNG, or one of the kinds that chat programs turn those into.
pub fn is_picture(bytes: &[u8]) -> bool {
    let is_webp = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP");
    is_webp
        || is_png(bytes)
        || [&b"\xff\xd8\xff"[..], b"GIF87a", b"GIF89a"].iter().any(|it| bytes.starts_with(it))
}

fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// A PNG of `rgb`, which has three bytes a pixel, row by row, with the text of a level inside if one is given.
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
    let problem = |cause: &str| Problem::in_file(file, cause);
    let no_level = t!(
        "this picture carries no level; chat programs and screenshots drop it, so ask for the PNG as a file"
    );
    if !is_png(bytes) {
        return Err(problem(no_level));
    }
    let damaged = |error| problem(&t!("the picture is damaged: %{error}", error));
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
    let mut text = level_text(reader.info());
    if text.is_none() {
        // Programs that shrink a PNG may move its text behind the pixels.
        reader.finish().map_err(damaged)?;
        text = level_text(reader.info());
    }
    let unreadable = t!("the level in the picture is damaged, or over the size limit of 32 MiB");
    text.ok_or_else(|| problem(no_level))?.map_err(|_| problem(unreadable))
}

/// The text of our chunk, if there is one. An image editor may have saved it as any of PNG's three kinds.
fn level_text(info: &png::Info<'_>) -> Option<Result<String, png::DecodingError>> {
    if let Some(mut chunk) = info.utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD).cloned() {
        return Some(chunk.decompress_text_with_limit(MAX_LEVEL_BYTES).and_then(|()| chunk.get_text()));
    }
    if let Some(mut chunk) = info.compressed_latin1_text.iter().find(|it| it.keyword == KEYWORD).cloned() {
        let text = chunk.decompress_text_with_limit(MAX_LEVEL_BYTES).and_then(|()| chunk.get_text());
        return Some(text.map(restore_utf8));
    }
    let chunk = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD)?;
    Some(Ok(restore_utf8(chunk.text.clone())))
}

/// Some editors copy our UTF-8 into a Latin-1 chunk byte for byte, and others convert it.
fn restore_utf8(latin_1: String) -> String {
    String::from_utf8(latin_1.chars().map(|letter| letter as u8).collect()).unwrap_or(latin_1)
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
    fn a_chunk_that_an_image_editor_has_saved_as_another_kind_is_found() {
        let level = "title = '連鎖 é'";
        // Such a program copies the bytes, although these kinds of chunk are meant for Latin-1.
        let as_latin_1: String = level.bytes().map(char::from).collect();
        for (text, wanted) in [(&*as_latin_1, level), ("title = 'é'", "title = 'é'")] {
            for is_compressed in [true, false] {
                let mut bytes = Vec::new();
                let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
                match is_compressed {
                    true => encoder.add_ztxt_chunk(KEYWORD.into(), text.into()).unwrap(),
                    false => encoder.add_text_chunk(KEYWORD.into(), text.into()).unwrap(),
                }
                encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
                assert_eq!(level_in("a.png", &bytes).unwrap(), wanted);
            }
        }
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
        let bytes = carrying(Some(&" ".repeat(MAX_LEVEL_BYTES + 1)));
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
