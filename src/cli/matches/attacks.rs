//! How one side of a match has attacked.

use std::ops::AddAssign;

use crate::mods::game::Record;
use crate::play::realtime::FRAMES_PER_SECOND;
use crate::rules::{Event, Move, Turn};

#[derive(Clone, Copy, Default)]
pub struct Attacks {
    /// How many moves have sent garbage.
    count: u64,
    sent: u64,
    /// How much of the garbage was sent while a row or more was on its way to this side.
    countered: u64,
    all_clears: u64,
}

impl Attacks {
    /// The attacks of both sides in one round. An attack counts as on its way from the lock that sets it off.
    pub fn of(records: [&Record; 2]) -> [Self; 2] {
        let mut totals = [Self::default(); 2];
        let mut on_its_way = [0_u64; 2];
        for (side, turn) in turns_in_order(records) {
            let settings = records[side].state.settings();
            let sent: u64 = turn.events.iter().map(Event::attack).map(u64::from).sum();
            let is_threatened = on_its_way[side] >= settings.garbage_a_row().into();
            totals[side] += Self {
                count: (sent > 0).into(),
                sent,
                countered: if is_threatened { sent } else { 0 },
                all_clears: turn.all_clear().into(),
            };

            let landed = if let Some(Move::Incoming(count)) = turn.played { count.into() } else { 0 };
            let (numerator, denominator) = settings.exchange_rate(records[1 - side].state.settings());
            let after_canceling = sent.saturating_sub(on_its_way[side]);
            on_its_way[1 - side] += after_canceling * u64::from(numerator) / u64::from(denominator);
            on_its_way[side] = on_its_way[side].saturating_sub(sent + landed);
        }
        totals
    }

    /// One line of text, for `games` that have taken `frames` in all.
    pub fn describe(self, games: usize, frames: u64) -> String {
        let minutes = frames.max(1) as f64 / f64::from(60 * FRAMES_PER_SECOND);
        format!(
            "{:.1} a minute, of {:.1} garbage each; {}% of it in counters; {:.2} all clears a game",
            self.count as f64 / minutes,
            self.sent as f64 / self.count.max(1) as f64,
            100 * self.countered / self.sent.max(1),
            self.all_clears as f64 / games.max(1) as f64,
        )
    }
}

/// The turns of both sides, each with its side, in the order of time.
fn turns_in_order(records: [&Record; 2]) -> impl Iterator<Item = (usize, &Turn)> {
    let mut turns = Vec::new();
    for (side, record) in records.into_iter().enumerate() {
        let mut frame = 0;
        for turn in &record.turns {
            // Garbage has no frame, and takes that of the move before it.
            frame = turn.played.and_then(Move::frame).unwrap_or(frame);
            turns.push((frame, side, turn));
        }
    }
    turns.sort_by_key(|&(frame, ..)| frame);
    turns.into_iter().map(|(_, side, turn)| (side, turn))
}

impl AddAssign for Attacks {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.sent += other.sent;
        self.countered += other.countered;
        self.all_clears += other.all_clears;
    }
}
