//! Goals in plain words.

use std::fmt;

use crate::rules::parts::short_name;
use crate::rules::{Count, Filter, Goal, GoalKind};
use crate::text::language::tr;
use crate::text::words::{Named, capitalized, clip, counted, grouped};

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = grouped(self.number);
        f.write_str(&if self.exact {
            t!("exactly %{number}", number)
        } else {
            t!("at least %{number}", number)
        })
    }
}

impl GoalKind {
    /// The kind's name in the editor's list, and the goal that picking it starts with.
    pub fn first_choice(self) -> (&'static str, Goal) {
        let (name, first_number) = match self {
            Self::Clear => (t!("Clear the board"), 0),
            Self::Score => (t!("Score"), 1000),
            Self::Chain => (t!("Chain length"), 2),
            Self::ColorsAtOnce => (t!("Colors at once"), 2),
            Self::CountAtOnce => (t!("Blobs at once"), 8),
            Self::GroupsAtOnce => (t!("Groups at once"), 2),
            Self::GroupSize => (t!("Size of one group"), 6),
            Self::TotalColors => (t!("Colors in total"), 3),
            Self::TotalCount => (t!("Blobs in total"), 12),
            Self::LinesAtOnce => (t!("Lines at once"), 4),
            Self::TotalLines => (t!("Lines in total"), 4),
            Self::TSpin => (t!("T-spin"), 2),
            Self::Combo => (t!("Combo"), 2),
            Self::Modded => ("", 0),
        };
        let count = Count { number: first_number, exact: false };
        (name, Goal::new(self, count, Filter::All))
    }
}

impl Goal {
    /// The goal in two or three words, for a list.
    pub fn brief(&self) -> String {
        let number = grouped(self.count.number);
        match self.kind {
            GoalKind::Clear if self.filter == Filter::AnyColor => t!("Clear colors").into(),
            GoalKind::Clear => t!("Clear %{filter}", filter = tr(self.filter.name())),
            GoalKind::Score => t!("Score %{number}", number),
            GoalKind::Chain => t!("Chain of %{number}", number),
            GoalKind::ColorsAtOnce | GoalKind::TotalColors => t!("%{number} colors", number),
            GoalKind::CountAtOnce | GoalKind::TotalCount => t!("Pop %{number}", number),
            GoalKind::GroupsAtOnce => t!("%{number} groups", number),
            GoalKind::GroupSize => t!("Group of %{number}", number),
            GoalKind::LinesAtOnce => t!("%{number} at once", number),
            GoalKind::TotalLines => counted(self.count.number.max(0) as usize, "line"),
            GoalKind::TSpin => t!("T-spin of %{number}", number),
            GoalKind::Combo => t!("Combo of %{number}", number),
            GoalKind::Modded => tr(&capitalized(&short_name(self.kind_name()).replace('_', " "))).to_owned(),
        }
    }
}

/// The goal in plain words.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.count;
        let s = if count.number == 1 { "" } else { "s" };
        let sort = match self.filter {
            Filter::All => String::new(),
            Filter::AnyColor => t!("colored ").to_owned(),
            filter => t!("%{color} ", color = tr(filter.name())),
        };
        let words = match self.kind {
            GoalKind::Clear if self.filter == Filter::All => t!("Clear the whole board").into(),
            GoalKind::Clear if self.filter == Filter::Garbage => t!("Clear all the garbage").into(),
            GoalKind::Clear => t!("Clear every %{sort}blob", sort),
            GoalKind::Score => t!("Score %{count} point%{s}", count, s),
            GoalKind::Chain => t!("Make a chain of %{count} link%{s}", count, s),
            GoalKind::ColorsAtOnce => t!("Pop %{count} color%{s} at once", count, s),
            GoalKind::CountAtOnce => t!("Pop %{count} %{sort}blob%{s} at once", count, sort, s),
            GoalKind::GroupsAtOnce => {
                t!("Pop %{count} %{sort}group%{s} at once", count, sort, s)
            }
            GoalKind::GroupSize => {
                t!("Pop one group of %{count} %{sort}blob%{s}", count, sort, s)
            }
            GoalKind::TotalColors => t!("Pop %{count} color%{s} in total", count, s),
            GoalKind::TotalCount => t!("Pop %{count} %{sort}blob%{s} in total", count, sort, s),
            GoalKind::LinesAtOnce => t!("Clear %{count} line%{s} at once", count, s),
            GoalKind::TotalLines => t!("Clear %{count} line%{s}", count, s),
            GoalKind::TSpin => t!("Make a T-spin that clears %{count} line%{s}", count, s),
            GoalKind::Combo => t!("Make a combo of %{count}", count),
            GoalKind::Modded => t!("Meet the goal %{kind}", kind = clip(self.kind_name(), 80)),
        };
        f.write_str(&words)
    }
}
