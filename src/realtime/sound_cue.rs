//! What there is to hear in a game.

use super::board_loop::BoardLoop;
use crate::rules::{Event, Hook, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "the menus do not sound yet")]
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

impl BoardLoop {
    /// Whether the pile is near the top, in a game that goes on. A puzzle is never in a hurry.
    #[allow(dead_code, reason = "the screens do not ask yet")]
    pub fn is_in_danger(&self) -> bool {
        let (grid, settings) = (&self.scene.grid, self.state.settings());
        let is_near_top = |x: usize| 4 * grid.height(x) >= 3 * settings.height;
        let is_high = if settings.rules.facts().has_death_cell {
            // Towers at the sides are how chains are built, and do no harm.
            is_near_top(settings.spawn_column())
        } else {
            (0..grid.width()).any(is_near_top)
        };
        is_high && self.state.setup.mode != Mode::Puzzle && self.result().is_none()
    }
}
