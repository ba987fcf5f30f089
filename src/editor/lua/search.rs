//! Finds and replaces plain text.

use std::ops::Range;

/// Each place of `wanted` in `text`. Letter case counts only if `wanted` has a capital letter.
pub fn find_all(text: &str, wanted: &str) -> Vec<Range<usize>> {
    let places_in = |text: &str| text.match_indices(wanted).map(|(at, _)| at..at + wanted.len()).collect();
    if wanted.is_empty() {
        Vec::new()
    } else if wanted.contains(|letter: char| letter.is_ascii_uppercase()) {
        places_in(text)
    } else {
        places_in(&text.to_ascii_lowercase())
    }
}

/// `text` with `new` in each of `places`, which are in order.
pub fn replaced(text: &str, places: &[Range<usize>], new: &str) -> String {
    let mut result = String::new();
    let mut kept_from = 0;
    for place in places {
        result.push_str(&text[kept_from..place.start]);
        result.push_str(new);
        kept_from = place.end;
    }
    result + &text[kept_from..]
}
