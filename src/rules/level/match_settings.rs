//! Who plays a versus level, and for how long.

use crate::text::words::{clip, normalize_name, suggestion};

pub const MAX_STRENGTH: u8 = 4;
pub const MAX_WINS: u8 = 99;

/// The ids that a level may give in place of a strength.
const OPPONENTS: [&str; 8] = ["mame", "chiku", "kaku", "sora", "tsurara", "kagami", "yagura", "ikazuchi"];

/// The players of a versus level, and the length of its match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSettings {
    /// For each side: 0 for a player, a strength, or above those one of the ladder's opponents.
    pub cpu: [u8; 2],
    /// How many rounds win the match.
    pub first_to: u8,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self { cpu: [0, 2], first_to: 2 }
    }
}

impl MatchSettings {
    /// The id of the ladder's opponent who plays this side, if one does.
    pub fn opponent(&self, side: usize) -> Option<&'static str> {
        Self::opponent_id(*self.cpu.get(side)?)
    }

    /// The opponent that an entry of `cpu` stands for.
    pub fn opponent_id(cpu: u8) -> Option<&'static str> {
        OPPONENTS.get(usize::from(cpu.checked_sub(MAX_STRENGTH + 1)?)).copied()
    }

    /// The entry of `cpu` for an opponent's id, as it was typed.
    pub fn opponent_number(typed: &str) -> Result<u8, String> {
        let found = (MAX_STRENGTH + 1..).zip(OPPONENTS).find(|(_, id)| *id == normalize_name(typed));
        found.map(|(number, _)| number).ok_or_else(|| {
            let hint = suggestion(typed, &OPPONENTS);
            t!("unknown opponent `%{typed}`; %{hint}", hint, typed = clip(typed, 40))
        })
    }
}
