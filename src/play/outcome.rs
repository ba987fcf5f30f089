//! How a game has turned out.

use super::near_miss::NearMiss;
use crate::mods::game::Record;
use crate::play::realtime::{FRAMES_A_SECOND, PlayerSlot};
use crate::rules::Status;
use crate::store::Best;

/// What one board has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub score: i64,
    /// The longest.
    pub chain: usize,
    /// The turns that have cleared anything, and their links in all.
    pub chains: usize,
    pub links: usize,
    pub lines: usize,
    pub pieces: usize,
    /// Garbage.
    pub sent: u64,
    pub frames: u32,
}

impl Figures {
    /// With the last turn whole, however much of it has been shown.
    pub fn of(slot: &PlayerSlot) -> Self {
        let Some(Record { state, turns, .. }) = slot.session.record() else { return Self::default() };
        let chains = turns[1..].iter().map(|turn| turn.links().count()).filter(|&links| links > 0);
        Self {
            score: state.score,
            chain: state.best_chain,
            chains: chains.clone().count(),
            links: chains.sum(),
            lines: state.family_state.streak().lines,
            pieces: state.steps(),
            sent: state.attacks.sent,
            frames: slot.clock,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            score: self.score.saturating_add(other.score),
            chain: self.chain.max(other.chain),
            chains: self.chains + other.chains,
            links: self.links + other.links,
            lines: self.lines + other.lines,
            pieces: self.pieces + other.pieces,
            sent: self.sent.saturating_add(other.sent),
            frames: self.frames.saturating_add(other.frames),
        }
    }

    /// Pieces a second, in hundredths.
    pub fn pace(self) -> u32 {
        self.in_seconds(100, self.pieces as u64)
    }

    /// Garbage sent a minute, in hundredths.
    pub fn attack(self) -> u32 {
        self.in_seconds(6000, self.sent)
    }

    fn in_seconds(self, seconds: u64, count: u64) -> u32 {
        let scaled = count.saturating_mul(seconds * u64::from(FRAMES_A_SECOND));
        scaled.checked_div(self.frames.into()).map_or(0, |rate| rate.try_into().unwrap_or(u32::MAX))
    }
}

/// How much of a game counts for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    Full,
    /// Added mods changed only the score, and the goal is not a score.
    WinOnly,
    /// Other mods, options or opponents than the level's own.
    Altered,
    /// The solution or the CPU's moves were shown.
    Shown,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// Of a match, as the lone player has it. With none or two, it is won.
    pub status: Status,
    pub figures: Figures,
    pub credit: Credit,
    /// As it stood before this game.
    pub to_beat: Best,
    /// What this game has put up against it.
    pub achieved: Best,
    /// Whether it is the best time of a race, or the best score of another game against the clock.
    pub is_new_best: bool,
    pub near_miss: Option<NearMiss>,
    /// The text of its replay, unless it would not play the same way again.
    pub replay: Option<String>,
}
