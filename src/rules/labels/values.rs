//! Why a setting, an option or a mod's saved data cannot have a value.

use crate::rules::saved::{MAX_SAVED_DEPTH, MAX_SAVED_TEXT_BYTES, MAX_SAVED_VALUES, SavedExcess};
use crate::rules::{OptionKind, OptionValue, Setting};
use crate::text::words::{Named, clip};

impl SavedExcess {
    /// What is wrong with the data, to follow its name.
    pub fn label(self) -> String {
        match self {
            Self::Values => t!("has over %{most} values", most = MAX_SAVED_VALUES),
            Self::Text => t!("has over %{most} KiB of text", most = MAX_SAVED_TEXT_BYTES >> 10),
            Self::Depth => t!("has tables that are over %{most} deep", most = MAX_SAVED_DEPTH),
        }
    }
}

impl Setting {
    /// `value` if it is in range, or else why not.
    pub fn accept(self, value: i64) -> Result<usize, String> {
        let range = self.range();
        usize::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            t!(
                "`%{name}` is %{value}, but must be from %{least} to %{most}",
                value,
                least,
                most,
                name = self.name()
            )
        })
    }
}

impl OptionKind {
    /// `value` as the mod should see it, or else what it has to be.
    pub fn accept(&self, value: &OptionValue) -> Result<OptionValue, String> {
        self.fitted(value).ok_or_else(|| {
            t!(
                "must be %{wanted}, not %{value}",
                wanted = self.describe(),
                value = clip(&value.to_string(), 40)
            )
        })
    }

    /// The values that it takes, in words.
    fn describe(&self) -> String {
        match *self {
            Self::Switch => t!("true or false").into(),
            Self::Text => t!("text").into(),
            Self::Choice(ref choices) => t!("one of %{choices}", choices = choices.join(", ")),
            Self::Number { whole, min, max } => {
                let end = |word: &str, at: f64| {
                    if at.is_finite() { format!(" {word} {at}") } else { String::new() }
                };
                t!(
                    "a %{whole}number%{min}%{max}",
                    whole = if whole { t!("whole ") } else { "" },
                    min = end(t!("from"), min),
                    max = end(t!("up to"), max)
                )
            }
        }
    }
}
