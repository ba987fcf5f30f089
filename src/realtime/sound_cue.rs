//! What there is to hear in a game.

use crate::rules::{Event, Hook};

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
    Ready,
    Go,
    Win,
    Lose,
}

impl SoundCue {
    pub fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Land(falls) if falls.first()?.cell.is_garbage() => Self::Garbage,
            Event::Land(_) => Self::Land,
            Event::Link(link) => match link.feat {
                Some(feat) if feat.lines >= 4 || feat.spin.is_some() => Self::Feat,
                feat => Self::Pop(link.chain + feat.map_or(0, |feat| feat.combo)),
            },
            Event::Paid(Hook::Zenkeshi, _) => Self::AllClear,
            _ => return None,
        })
    }
}
