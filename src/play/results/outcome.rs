//! How a game has turned out.

use super::near_miss::NearMiss;
use crate::formats::replay::{KeyCounts, Side};
use crate::mods::game::Record;
use crate::play::realtime::{FRAMES_PER_SECOND, PlayerSlot};
use crate::rules::{Move, Status};
use crate::store::Best;

/// A game with fewer pieces is too short for its pace and its attack to mean anything.
pub(super) const MIN_PIECES_FOR_RATES: usize = 20;

/// The result of a finished attempt.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// A match has the status of its lone player. With two players or none, it is won.
    pub status: Status,
    pub figures: Figures,
    pub credit: Credit,
    /// The player's bests before this game.
    pub to_beat: Best,
    /// What this game puts toward the player's bests.
    pub achieved: Best,
    /// Whether it is the best time of a time trial, or the best score of another endless game.
    pub is_new_best: bool,
    pub near_miss: Option<NearMiss>,
    /// The text of the game's replay, if it has one.
    pub replay: Option<String>,
}

impl Outcome {
    pub fn is_won(&self) -> bool {
        self.status == Status::Won
    }
}

/// How much of a game counts for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    Full,
    /// A win counts, but its score does not. Added mods changed only the score, and the goal is not a score.
    WinOnly,
    /// Nothing counts, since the mods, options or opponents were not the level's own.
    Altered,
    /// Nothing counts, since the solution or the coach's moves were shown.
    Shown,
}

impl Credit {
    /// Whether a win with this credit solves the level.
    pub fn counts_as_win(self) -> bool {
        matches!(self, Self::Full | Self::WinOnly)
    }
}

/// What one board has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub score: i64,
    /// The links of the longest chain.
    pub chain: usize,
    /// The turns that have cleared anything.
    pub chains: usize,
    /// The links of all chains together.
    pub links: usize,
    pub lines: usize,
    pub pieces: usize,
    /// The garbage that has been sent.
    pub sent: u64,
    pub frames: u32,
    /// Only a person's timed game of tetrominoes has these.
    pub keys: Option<KeyCounts>,
}

impl Figures {
    /// The figures of a board. They hold all of its last turn, however much of that has been shown.
    pub fn of(slot: &PlayerSlot) -> Self {
        let Some(Record { state, turns, .. }) = slot.session.record() else { return Self::default() };
        let chain_lengths = turns[1..].iter().map(|turn| turn.links().count());
        Self {
            score: state.score,
            chain: state.best_chain,
            chains: chain_lengths.clone().filter(|&links| links > 0).count(),
            links: chain_lengths.sum(),
            lines: state.family_state.streak().lines,
            pieces: state.steps(),
            sent: state.attacks.sent,
            frames: slot.clock,
            keys: slot.key_counts(),
        }
    }

    /// The figures of two rounds together.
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
            keys: self.keys.into_iter().chain(other.keys).reduce(KeyCounts::plus),
        }
    }

    /// The pieces, the time and the keys of a recorded board. The rest is known only by playing it again.
    pub fn of_recorded(side: &Side) -> Self {
        Self {
            pieces: side.moves.iter().filter(|played| matches!(played, Move::Place { .. })).count(),
            frames: side.moves.iter().rev().find_map(|played| played.frame()).unwrap_or(0),
            keys: side.keys,
            ..Self::default()
        }
    }

    /// Keys a piece, in hundredths.
    pub fn keys_a_piece(self) -> Option<i64> {
        Some((100 * i64::from(self.keys?.presses)).checked_div(self.pieces as i64).unwrap_or(0))
    }

    /// Pieces a second, in hundredths.
    pub fn pace(self) -> u32 {
        self.rate(self.pieces as u64, 1)
    }

    /// Garbage sent a minute, in hundredths.
    pub fn attack(self) -> u32 {
        self.rate(self.sent, 60)
    }

    /// How much of `count` falls in each span of so many `seconds`, in hundredths.
    fn rate(self, count: u64, seconds: u64) -> u32 {
        let scaled = count.saturating_mul(100 * seconds * u64::from(FRAMES_PER_SECOND));
        let rate = scaled.checked_div(self.frames.into()).unwrap_or(0);
        rate.try_into().unwrap_or(u32::MAX)
    }
}
