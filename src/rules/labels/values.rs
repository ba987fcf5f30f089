//! Why a setting or an option cannot have a value.

use crate::rules::{OptionKind, OptionValue, Setting};
use crate::text::words::{Named, clip};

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
