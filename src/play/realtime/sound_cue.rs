//! What there is to hear in a game.

use crate::mods::media::Sound;
use crate::rules::{Event, Hook, Link, Note};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SoundCue {
    Shift,
    Turn,
    Land,
    Garbage,
    /// A link has gone. The number is its place in the chain, or in a combo of line clears.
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
    /// A mod's own sound.
    Own(Sound),
}

impl SoundCue {
    /// The name by which a skin replaces it. `None` for a mod's own sound.
    pub fn name(&self) -> Option<&'static str> {
        Some(match self {
            Self::Shift => "shift",
            Self::Turn => "turn",
            Self::Land => "land",
            Self::Garbage => "garbage",
            Self::Pop(_) => "pop",
            Self::Feat => "feat",
            Self::AllClear => "all_clear",
            Self::Danger => "danger",
            Self::Select => "select",
            Self::Confirm => "confirm",
            Self::Count | Self::Ready => "count",
            Self::Go => "go",
            Self::Win => "win",
            Self::Lose => "lose",
            Self::Own(_) => return None,
        })
    }

    /// The sounds that mods have played in an event.
    pub fn played_in(event: &Event) -> impl Iterator<Item = Self> {
        event.notes().filter_map(Note::sound).cloned().map(Self::Own)
    }

    /// The sound of a link as it bursts. `None` for rows, which are heard earlier, as they light up.
    pub fn of_burst(link: &Link) -> Option<Self> {
        link.feat.is_none().then_some(Self::Pop(link.chain))
    }

    /// The sound of an event as it begins.
    pub fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Land(falls) if falls.first()?.cell.is_garbage() => Self::Garbage,
            Event::Land(_) => Self::Land,
            Event::Link(link) => match link.feat? {
                feat if feat.lines >= 4 || feat.spin.is_some() => Self::Feat,
                feat => Self::Pop(link.chain + feat.combo),
            },
            Event::Paid(Hook::AllClear, _) => Self::AllClear,
            _ => return None,
        })
    }
}
