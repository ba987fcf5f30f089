//! What there is to hear in a game.

use crate::rules::{Event, Hook, Link};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundCue {
    Shift,
    Turn,
    Land,
    Garbage,
    /// With the number of its link, or of its clear in a combo.
    Pop(usize),
    /// Four lines, or a spin.
    Feat,
    AllClear,
    /// The pile has come near the top.
    Danger,
    /// A menu's cursor has moved.
    Select,
    Confirm,
    /// One beat of a countdown.
    Count,
    Ready,
    Go,
    Win,
    Lose,
}

impl SoundCue {
    /// As a link bursts. Rows are heard earlier, as they light up.
    pub fn of_burst(link: &Link) -> Option<Self> {
        link.feat.is_none().then_some(Self::Pop(link.chain))
    }

    /// As an event begins.
    pub fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Land(falls) if falls.first()?.cell.is_garbage() => Self::Garbage,
            Event::Land(_) => Self::Land,
            Event::Link(link) => match link.feat? {
                feat if feat.lines >= 4 || feat.spin.is_some() => Self::Feat,
                feat => Self::Pop(link.chain + feat.combo),
            },
            Event::Paid(Hook::Zenkeshi, _) => Self::AllClear,
            _ => return None,
        })
    }
}
