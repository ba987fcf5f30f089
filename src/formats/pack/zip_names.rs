//! Decodes the names in a zip that Windows has written in its own code page, which the zip does not record.
//!
//! Two code pages are read: the Western one that the zip format specifies, and Shift JIS. File names are too
//! short for a statistical detector, which takes `Rätsel` for Shift JIS. So a reading is used only when the
//! other one is ruled out, and otherwise the zip is refused.

use encoding_rs::SHIFT_JIS;

use crate::text::words::clip;

/// The name of one entry of a zip.
pub struct RawName {
    pub bytes: Vec<u8>,
    /// What the zip library makes of the bytes. Unless the zip says otherwise, that is the Western reading.
    pub standard: String,
}

/// Decodes all the names of one zip, which share a code page. macOS writes UTF-8 without saying so.
pub fn decode_names(names: &[RawName]) -> Result<Vec<String>, String> {
    let legacy: Vec<&RawName> = names.iter().filter(|name| str::from_utf8(&name.bytes).is_err()).collect();
    let is_japanese = !legacy.is_empty() && choose_japanese(&legacy)?;
    let decode = |name: &RawName| match str::from_utf8(&name.bytes) {
        Ok(text) => text.to_owned(),
        Err(_) if is_japanese => SHIFT_JIS.decode_without_bom_handling(&name.bytes).0.into_owned(),
        Err(_) => name.standard.clone(),
    };
    Ok(names.iter().map(decode).collect())
}

/// Whether the names are Japanese rather than Western, or why that cannot be told.
fn choose_japanese(names: &[&RawName]) -> Result<bool, String> {
    let can_be_western = names.iter().all(|name| name.standard.chars().all(is_western));
    let japanese: Option<Vec<String>> = names.iter().map(|name| japanese_reading(&name.bytes)).collect();
    let letters: Vec<char> = japanese.map(|names| names.join("/")).unwrap_or_default().chars().collect();
    // Read as Shift JIS, an accented letter and the next one become a kanji, which is left inside its word.
    let touches_word = letters.windows(2).any(|pair| {
        pair.iter().any(|letter| is_kana_or_kanji(*letter)) && pair.iter().any(char::is_ascii_lowercase)
    });
    let splits_word = letters
        .windows(3)
        .any(|three| three[0].is_ascii_alphabetic() && !three[1].is_ascii() && three[2].is_ascii_lowercase());
    let has_japanese = letters.iter().any(|letter| is_kana_or_kanji(*letter));
    if can_be_western && !has_japanese {
        return Ok(false);
    }
    let is_doubtful = if can_be_western { touches_word } else { letters.is_empty() || splits_word };
    if is_doubtful {
        return Err(t!(
            "the zip does not say how to read names such as `%{name}`; make it with `ochimono pack`, or zip it with UTF-8 names",
            name = clip(&String::from_utf8_lossy(&names[0].bytes), 80)
        ));
    }
    Ok(true)
}

fn japanese_reading(bytes: &[u8]) -> Option<String> {
    let text = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes)?;
    // Chinese and Korean names come out as half-width katakana.
    (!text.contains(|letter| matches!(letter, '\u{FF61}'..='\u{FF9F}'))).then(|| text.into_owned())
}

fn is_western(letter: char) -> bool {
    letter.is_ascii() || matches!(letter, 'À'..='ÿ')
}

fn is_kana_or_kanji(letter: char) -> bool {
    matches!(letter, '\u{3040}'..='\u{30FF}' | '\u{4E00}'..='\u{9FFF}')
}
