//! The options that mods declare, and the values that a level gives them.

use std::collections::BTreeMap;
use std::fmt;

use crate::text::words::normalize_name;

/// The value of an option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OptionValue {
    Switch(bool),
    Integer(i64),
    /// A finite number.
    Number(f64),
    Text(String),
}

/// One mod's options, by name.
pub type OptionValues = BTreeMap<String, OptionValue>;

impl OptionValue {
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Number(number) => Some(number),
            Self::Switch(_) | Self::Text(_) => None,
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
        }
    }
}

/// An option of a mod, or a parameter of one of its goals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OptionSpec {
    pub name: String,
    pub label: String,
    pub kind: OptionKind,
    pub default: OptionValue,
}

impl OptionSpec {
    /// The value that `given` has for this option, if it is one that it can take, or else its default.
    pub fn value_in(&self, given: &OptionValues) -> OptionValue {
        let found = given.iter().find(|(name, _)| normalize_name(name) == normalize_name(&self.name));
        found.and_then(|(_, value)| self.kind.fitted(value)).unwrap_or_else(|| self.default.clone())
    }
}

/// The values that an option can take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OptionKind {
    Switch,
    /// A number in a range, either end of which may be infinite.
    Number {
        whole: bool,
        min: f64,
        max: f64,
    },
    Text,
    Choice(Vec<String>),
}

impl OptionKind {
    /// `value` as the mod should see it, if it is one that the option can take.
    pub fn fitted(&self, value: &OptionValue) -> Option<OptionValue> {
        match (self, value) {
            (Self::Switch, OptionValue::Switch(_)) | (Self::Text, OptionValue::Text(_)) => {
                Some(value.clone())
            }
            (Self::Choice(choices), OptionValue::Text(text)) => {
                let exact = choices.iter().find(|choice| *choice == text);
                let found = exact
                    .or_else(|| choices.iter().find(|choice| normalize_name(choice) == normalize_name(text)));
                found.cloned().map(OptionValue::Text)
            }
            (&Self::Number { whole, min, max }, _) => {
                let number = value.as_number().filter(|number| (min..=max).contains(number))?;
                match value {
                    _ if !whole => Some(OptionValue::Number(number)),
                    OptionValue::Integer(_) => Some(value.clone()),
                    _ if number.fract() == 0.0 => Some(OptionValue::Integer(number as i64)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
