//! The order of the versions of a pack. Authors write them freely, as `1.10`, `v2`, `1.0-rc1` or a date.

use std::cmp::Ordering;

use semver::Prerelease;

/// After a version's numbers, these words mark a pre-release even without a hyphen.
const PRERELEASE_WORDS: [&str; 5] = ["alpha", "beta", "dev", "pre", "rc"];

/// Compares the numbers of two versions, and then their pre-release labels as Semantic Versioning does.
/// So `1.10` is after `1.9`, `v2` equals `2.0`, and `1.0` is after `1.0-rc1`.
pub fn compare_versions(one: &str, other: &str) -> Ordering {
    sort_key(one).cmp(&sort_key(other))
}

fn sort_key(version: &str) -> (Vec<u64>, Prerelease) {
    let version = version.to_lowercase();
    let (release, label) = split_off_label(version.trim_start_matches(|c: char| !c.is_ascii_digit()));
    let digit_runs = release.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let mut numbers: Vec<u64> = digit_runs.map(|digits| digits.parse().unwrap_or(u64::MAX)).collect();
    while numbers.last() == Some(&0) {
        numbers.pop();
    }
    (numbers, prerelease(label))
}

/// Splits `1.0-rc1` into `1.0-` and `rc1`. The label is empty unless the version is a pre-release.
fn split_off_label(version: &str) -> (&str, &str) {
    let first_letter = version.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(version.len());
    let (release, label) = version.split_at(first_letter);
    let is_prerelease = release.ends_with('-') || PRERELEASE_WORDS.iter().any(|word| label.starts_with(word));
    if is_prerelease { (release, label) } else { (version, "") }
}

/// Makes each word and each number an identifier of its own, so that `rc10` is after `rc9`.
fn prerelease(label: &str) -> Prerelease {
    let mut identifiers = Vec::new();
    for word in label.split(|c: char| !c.is_ascii_alphanumeric()) {
        for run in word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let run = String::from_utf8_lossy(run);
            // An identifier may have no leading zero.
            identifiers.push(run.parse::<u64>().map_or(run.to_string(), |number| number.to_string()));
        }
    }
    Prerelease::new(&identifiers.join(".")).unwrap_or_default()
}
