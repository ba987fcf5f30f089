//! What a turn did, as a score breakdown or a pop-up says it.

use crate::rules::tetromino::{Feat, Spin};
use crate::rules::{Event, Hook, Link};
use crate::text::words::{Named, counted};

impl Event {
    /// What to call this event in a score breakdown, if it belongs in one.
    pub fn label(&self) -> Option<String> {
        match self {
            Self::Link(link) => Some(link.label()),
            Self::Spin(feat, _) => Some(feat.name()),
            Self::Paid(Hook::AllClear, _) => Some(t!("All clear").into()),
            Self::Paid(Hook::Lock, payment) if payment.base != 0 => Some(t!("Drop").into()),
            Self::Paid(hook, payment) if !payment.changes.is_empty() => Some(
                match hook {
                    Hook::Act => t!("Action"),
                    Hook::Timer => t!("Timer"),
                    Hook::Pick => t!("Card"),
                    _ => hook.name(),
                }
                .into(),
            ),
            Self::Paid(..) | Self::Attack(_) | Self::Land(_) | Self::Fall(_) | Self::BoardEdit(_) => None,
        }
    }
}

impl Link {
    /// What to call this link in a score breakdown.
    pub fn label(&self) -> String {
        self.feat.map_or_else(
            || t!("Link %{chain}, %{erased} popped", chain = self.chain, erased = self.erased()),
            |feat| feat.name(),
        )
    }
}

impl Feat {
    /// Such as "Double" or "Mini T-spin single".
    pub fn name(&self) -> String {
        let lines = match self.lines {
            0 => String::new(),
            few @ 1..=4 => [t!("Single"), t!("Double"), t!("Triple"), t!("Quad")][few - 1].into(),
            many => counted(many, "line"),
        };
        let spun = lines.to_lowercase();
        let name = match self.spin {
            None => lines,
            Some(Spin::Mini) => t!("Mini T-spin %{spun}", spun),
            Some(Spin::Full) => t!("T-spin %{spun}", spun),
        };
        name.trim_end().into()
    }
}
