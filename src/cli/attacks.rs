//! How a side of a match has attacked, for `ochimono match`.

use std::ops::Add;

use crate::mods::game::Record;
use crate::rules::{Event, Move};

#[derive(Clone, Copy, Default)]
pub struct Attacks {
    /// The moves that have sent garbage, and how much.
    count: u64,
    sent: u64,
    /// How much of that was sent while a row or more was on its way to this side.
    countered: u64,
    all_clears: u64,
}

impl Attacks {
    /// Of both sides of one round. An attack is on its way from the lock that sets it off.
    pub fn of(records: [&Record; 2]) -> [Self; 2] {
        let mut turns = Vec::new();
        for (side, record) in records.into_iter().enumerate() {
            let mut frame = 0;
            for turn in &record.turns {
                frame = turn.played.and_then(Move::frame).unwrap_or(frame);
                turns.push((frame, side, turn));
            }
        }
        turns.sort_by_key(|&(frame, ..)| frame);
        let (mut all, mut owed) = ([Self::default(); 2], [0_u64; 2]);
        for (_, side, turn) in turns {
            let [own, other] = [side, 1 - side].map(|side| records[side].state.settings());
            let sent: u64 = turn.events.iter().map(Event::attack).map(u64::from).sum();
            let countered = if owed[side] >= own.garbage_a_row().into() { sent } else { 0 };
            all[side] = all[side]
                + Self { count: (sent > 0).into(), sent, countered, all_clears: turn.all_clear().into() };
            let landed = if let Some(Move::Incoming(count)) = turn.played { count.into() } else { 0 };
            let (times, over) = own.exchange_rate(other);
            owed[1 - side] += sent.saturating_sub(owed[side]) * u64::from(times) / u64::from(over);
            owed[side] = owed[side].saturating_sub(sent + landed);
        }
        all
    }

    /// One line, for `games` that have taken `frames` in all.
    pub fn describe(self, games: usize, frames: u64) -> String {
        format!(
            "{:.1} a minute, of {:.1} garbage each; {}% of it in counters; {:.2} all clears a game",
            self.count as f64 * 3600.0 / frames.max(1) as f64,
            self.sent as f64 / self.count.max(1) as f64,
            100 * self.countered / self.sent.max(1),
            self.all_clears as f64 / games.max(1) as f64,
        )
    }
}

impl Add for Attacks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sent: self.sent + other.sent,
            countered: self.countered + other.countered,
            all_clears: self.all_clears + other.all_clears,
        }
    }
}
