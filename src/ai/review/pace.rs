//! Where the time of a race went.

use super::{JudgedMove, Measure};
use crate::text::words::{clock, hundredths};

/// A move is a pause if it takes twice as long as usual, and at least this many frames longer.
const MIN_PAUSE_FRAMES: u32 = 30;

/// Pauses are the thing to work on only if they take this many hundredths of the race.
const MIN_PAUSED_PERCENT: u64 = 10;

const CELLS_PER_PIECE: usize = 4;

/// The times of a race, in frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    moves: usize,
    total: u32,
    /// What the middle move took.
    usual: u32,
    /// What the pauses took beyond the usual time.
    paused: u32,
    /// What it took to play the pieces that are still on the board at the end, and so cleared no line.
    unused: u32,
    /// The number of the slowest move, if that was a pause.
    pub longest_pause: Option<usize>,
}

impl Pace {
    /// Returns `None` if the moves have no times.
    pub fn of(moves: &[JudgedMove], measure: Measure) -> Option<Self> {
        let mut times: Vec<u32> = moves.iter().map(|judged| judged.frames).collect();
        times.sort_unstable();
        let usual = times.get(times.len() / 2).copied().filter(|&frames| frames > 0)?;
        let pauses = || {
            moves.iter().filter(|judged| judged.frames.saturating_sub(usual) >= usual.max(MIN_PAUSE_FRAMES))
        };
        let pieces_left =
            if measure == Measure::Room { moves.last()?.cells_left / CELLS_PER_PIECE } else { 0 };
        Some(Self {
            moves: moves.len(),
            total: times.into_iter().fold(0, u32::saturating_add),
            usual,
            paused: pauses().map(|judged| judged.frames - usual).fold(0, u32::saturating_add),
            unused: usual.saturating_mul(pieces_left as u32),
            longest_pause: pauses().max_by_key(|judged| judged.frames).map(|judged| judged.number),
        })
    }

    /// Whether pauses cost much time, and more than poor stacking did.
    pub(super) fn is_spoiled_by_pauses(&self) -> bool {
        self.paused > self.unused
            && 100 * u64::from(self.paused) >= MIN_PAUSED_PERCENT * u64::from(self.total)
    }

    /// The time of the whole race, and what it was lost to.
    pub fn sentences(&self) -> Vec<String> {
        let rate = hundredths(100 * 60 * self.moves as i64 / i64::from(self.total));
        let mut sentences = vec![t!("%{time}, at %{rate} pieces a second.", time = clock(self.total), rate)];
        if self.paused > 0 {
            sentences.push(t!("Pauses cost %{seconds} s.", seconds = seconds(self.paused)));
        }
        if self.unused > 0 {
            sentences
                .push(t!("The pieces left on the board cost %{seconds} s.", seconds = seconds(self.unused)));
        }
        sentences
    }

    /// What one move took, beside the usual time.
    pub fn sentence_about(&self, judged: &JudgedMove) -> String {
        t!(
            "It took %{seconds} s. Your usual move took %{usual} s.",
            seconds = seconds(judged.frames),
            usual = seconds(self.usual)
        )
    }
}

fn seconds(frames: u32) -> String {
    format!("{:.1}", f64::from(frames) / 60.0)
}
