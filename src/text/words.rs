//! Names as people type them, and numbers as people read them.

use crate::text::language::tr;

/// The form in which typed names are compared: `" Erase-Count"` is `erase_count`.
pub fn normalize_name(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_").replace("colour", "color")
}

/// The known name that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = normalize_name(typed);
    known
        .into_iter()
        // Also keeps a huge key from costing a huge comparison.
        .filter(|name| name.len().abs_diff(typed.len()) <= 3)
        .map(|name| (strsim::osa_distance(&typed, &normalize_name(name)), name))
        .filter(|(distance, name)| *distance <= name.len().div_ceil(3).min(3))
        // A name that was left unfinished is the likelier slip.
        .min_by_key(|(distance, name)| (*distance, !name.starts_with(&typed)))
        .map(|(_, name)| name)
}

/// The end of a message about an unknown name: the nearest known one, or else all of them.
pub fn suggestion(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(name) => t!("did you mean `%{name}`?", name),
        None => t!("expected one of: %{known}", known = known.join(", ")),
    }
}

/// A closed set of values, each with the name that files use for it.
pub trait Named: Copy + PartialEq + 'static {
    /// What a value is called in messages.
    const WHAT: &'static str;
    const NAMES: &'static [(Self, &'static str)];

    fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.iter().map(|(value, _)| *value)
    }

    fn names() -> Vec<&'static str> {
        Self::NAMES.iter().map(|(_, name)| *name).collect()
    }

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(value, _)| *value == self).map_or("", |(_, name)| name)
    }

    /// The value that a person means by `typed`, or a message with the nearest name.
    fn parse(typed: &str) -> Result<Self, String> {
        let wanted = normalize_name(typed);
        Self::all().find(|value| normalize_name(value.name()) == wanted).ok_or_else(|| {
            let hint = suggestion(typed, &Self::names());
            t!("unknown %{what} `%{typed}`; %{hint}", hint, what = tr(Self::WHAT), typed = clip(typed, 40))
        })
    }
}

/// `text`, cut to `limit` characters with an ellipsis if it is longer.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `10460` as `10,460`.
pub fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number of hundredths as a decimal: `105` as `1.05`.
pub fn hundredths(rate: i64) -> String {
    format!("{}.{:02}", grouped(rate / 100), rate % 100)
}

/// `320` as `+320`.
pub fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { "" } else { "+" }, grouped(number))
}

/// `text` with a capital first letter.
pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Sixtieths of a second as `1:05.50`.
pub fn clock(frames: u32) -> String {
    format!("{}:{:02}.{:02}", frames / 3600, frames / 60 % 60, frames % 60 * 100 / 60)
}

/// A difference in sixtieths of a second as `+1.50` or `-0.25`.
pub fn seconds_apart(frames: i64) -> String {
    format!("{}{}", if frames < 0 { "-" } else { "+" }, hundredths(frames.abs() * 100 / 60))
}

/// A number with its noun, in the current language: `1 link`, `2 links`.
pub fn counted(count: usize, noun: &str) -> String {
    let english = format!("%{{count}} {noun}");
    let pattern = tr(&english);
    let plural = if count != 1 && pattern == english { "s" } else { "" };
    rust_i18n::replace_patterns(pattern, &["count"], &[count.to_string()]) + plural
}

/// Advice for a line that does not parse, if a word processor or an input method has been at it.
pub fn lookalike_advice(line: &str) -> String {
    let in_ascii = |mark: char| match mark {
        '\u{A0}' | '\u{3000}' => Some(' '),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        // The full-width forms of ASCII.
        '！'..='～' => char::from_u32(u32::from(mark) - 0xFEE0),
        _ => None,
    };
    let advice = |mark: char| {
        let code = format!("U+{:04X}", u32::from(mark));
        Some(t!(
            "; this line has `%{mark}` (%{code}), which is not a plain `%{plain}`",
            mark,
            code,
            plain = in_ascii(mark)?
        ))
    };
    line.chars().find_map(advice).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_finds_its_name_and_another_word_does_not() {
        let keys = ["title", "rules", "mode", "mods"];
        assert_eq!(nearest("titel", keys), Some("title"));
        assert_eq!(nearest("RULE", keys), Some("rules"));
        assert_eq!(nearest("move", ["mode", "moves"]), Some("moves"));
        assert_eq!(nearest("difficulty", keys), None);
    }

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!(grouped(0), "0");
        assert_eq!(grouped(-100_460), "-100,460");
        assert_eq!(signed(1000), "+1,000");
        assert_eq!(grouped(i64::MIN), "-9,223,372,036,854,775,808");
    }
}
