//! One round of a match: the garbage that passes between its two boards, and who wins.

use super::board_loop::BoardLoop;
use super::slot::PlayerSlot;
use crate::ai::cpu::{Observation, OpponentView};
use crate::rules::{Exchange, Loss, Move, OpponentNews, Status, Tray};

/// The frames of the countdown before play.
pub const COUNTDOWN_FRAMES: u32 = 90;

/// How many of the countdown's last frames say "Go".
pub const GO_FRAMES: u32 = 30;

/// The frames of each of the countdown's three numbers.
pub const BEAT_FRAMES: u32 = (COUNTDOWN_FRAMES - GO_FRAMES) / 3;

/// The fewest frames between two pieces of news for one side. Mods that score on news would otherwise answer each
/// other in every frame.
const NEWS_FRAMES: u32 = 30;

const SIDES: [usize; 2] = [0, 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The round has not been started.
    Waiting,
    /// This many frames are left before play.
    Countdown(u32),
    Playing,
    /// The round was decided `frames` ago. With no winner it is a draw.
    Over {
        winner: Option<usize>,
        frames: u32,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub stage: Stage,
    /// `None` until play begins.
    exchange: Option<Exchange>,
    /// The frames since each side last sent garbage.
    pub since_attack: [u32; 2],
    /// The last news that each side's mods have been sent of the other side.
    last_news: [Option<OpponentNews>; 2],
    /// The frames until each side may be sent news again.
    until_news: [u32; 2],
    /// Whether the first board to run out of time ends the round, as in a replay of format 1.
    pub(super) ends_at_first_timeout: bool,
}

impl Round {
    pub(super) fn new() -> Self {
        Self {
            stage: Stage::Waiting,
            exchange: None,
            since_attack: [u32::MAX; 2],
            last_news: [None; 2],
            until_news: [0; 2],
            ends_at_first_timeout: false,
        }
    }

    /// The garbage that is on its way to `side`.
    pub fn tray(&self, side: usize) -> Tray {
        self.exchange.as_ref().map(|exchange| exchange.trays[side]).unwrap_or_default()
    }

    /// Ends a frame. Both boards have had theirs by now, so neither side comes first.
    pub(super) fn step(&mut self, slots: &mut [PlayerSlot]) {
        self.since_attack = self.since_attack.map(|frames| frames.saturating_add(1));
        self.stage = match self.stage {
            Stage::Waiting => Stage::Waiting,
            Stage::Countdown(0) => Stage::Playing,
            Stage::Countdown(frames) => Stage::Countdown(frames - 1),
            Stage::Playing => {
                self.exchange_garbage(slots);
                SIDES.into_iter().for_each(|side| self.send_news(slots, side));
                self.judge(slots)
            }
            Stage::Over { winner, frames } => Stage::Over { winner, frames: frames.saturating_add(1) },
        };
    }

    fn exchange_garbage(&mut self, slots: &mut [PlayerSlot]) {
        let [Some(left), Some(right)] = SIDES.map(|side| slots[side].board_loop.as_ref()) else { return };
        let exchange = self
            .exchange
            .get_or_insert_with(|| Exchange::new([*left.state.settings(), *right.state.settings()]));

        for side in SIDES {
            let attack = slots[side].board_loop.as_mut().map_or(0, BoardLoop::take_attack);
            if attack > 0 {
                exchange.attack(side, attack);
                self.since_attack[side] = 0;
            }
        }

        let gauges_before = exchange.trays.map(|tray| tray.gauge);
        let is_garbage_due = SIDES.map(|side| end_turn(exchange, side, &slots[side]));
        for side in SIDES {
            if exchange.trays[side].gauge < gauges_before[side] {
                self.since_attack[side] = 0;
            }
        }

        for side in SIDES {
            if is_garbage_due[side] {
                drop_garbage(exchange, side, &mut slots[side]);
            }
        }
    }

    /// Tells a side how the other board stood when it was last at rest, if that is new and a mod listens.
    fn send_news(&mut self, slots: &mut [PlayerSlot], side: usize) {
        let Some(record) = slots[side].session.record() else { return };
        self.until_news[side] = self.until_news[side].saturating_sub(1);
        if self.until_news[side] > 0 || !record.mods.iter().any(|info| info.watches_opponent) {
            return;
        }
        let other = slots[1 - side].board_loop.as_ref();
        let news = other.map(|other| OpponentNews::of(&other.state, self.tray(1 - side)));
        if news != self.last_news[side] {
            self.last_news[side] = news;
            self.until_news[side] = NEWS_FRAMES;
            slots[side].opponent_news = news;
        }
    }

    /// The stage that a frame of play leads to.
    fn judge(&self, slots: &[PlayerSlot]) -> Stage {
        let results = SIDES.map(|side| slots[side].result());
        let is_time_up = results.contains(&Some(Status::Lost(Loss::OutOfTime)));
        // When the time is up the score decides, so a chain that is under way is played out.
        let is_over = if is_time_up && !self.ends_at_first_timeout {
            results.iter().all(Option::is_some)
        } else {
            results.iter().any(Option::is_some)
        };
        if !is_over {
            return Stage::Playing;
        }
        let standing = |side: usize| match results[side] {
            _ if is_time_up => slots[side].board_loop.as_ref().map_or(0, BoardLoop::score_so_far),
            Some(Status::Won) => 1,
            Some(_) => -1,
            None => 0,
        };
        let winner = SIDES.into_iter().find(|&side| standing(side) > standing(1 - side));
        Stage::Over { winner, frames: 0 }
    }

    /// What `side` can see, if it has a move to choose. `frames_a_piece` is how fast it plays.
    pub fn observation(&self, slots: &[PlayerSlot], side: usize, frames_a_piece: u32) -> Option<Observation> {
        let slot = &slots[side];
        let own = slot.board_loop.as_ref().filter(|board_loop| board_loop.is_ready())?;
        let other = slots[1 - side].board_loop.as_ref()?;
        Some(Observation {
            target: own.state.settings().target(slot.clock),
            rival: Some(self.rival(side, own, other, frames_a_piece)),
            ..Observation::of(&own.state, &format!("{} {side}", slot.session.config().seed))
        })
    }

    /// What `side` can tell of the other board, and of the attack that it is making.
    fn rival(&self, side: usize, own: &BoardLoop, other: &BoardLoop, frames_a_piece: u32) -> OpponentView {
        let own_tray = self.tray(side);
        let other_tray = self.tray(1 - side);
        let settings = *other.state.settings();

        let still_to_send = other.attack_to_come().saturating_add(other_tray.gauge);
        let after_canceling = still_to_send.saturating_sub(other_tray.waiting());
        let (numerator, denominator) = settings.exchange_rate(own.state.settings());
        let crossing = after_canceling.saturating_mul(numerator) / denominator;

        let falls_next = own_tray.ready > own.state.settings().garbage_a_row();
        let spare_pieces = if falls_next { 0 } else { other.chain_frames_left() / frames_a_piece };
        OpponentView {
            grid: other.outcome().grid.clone(),
            settings,
            owes: other_tray.waiting().saturating_sub(still_to_send),
            incoming: own_tray.waiting().saturating_add(crossing),
            pieces_left: 1 + spare_pieces as usize,
            gauge: own_tray.gauge,
        }
    }
}

/// Tells the exchange if a side's turn has ended in this frame. Returns whether garbage may now fall on that side.
fn end_turn(exchange: &mut Exchange, side: usize, slot: &PlayerSlot) -> bool {
    if !slot.board_loop.as_ref().is_some_and(BoardLoop::has_just_rested) {
        return false;
    }
    let Some(turn) = slot.session.record().and_then(|record| record.turns.last()) else { return false };
    let may_fall = exchange.rest(side, turn.links().next().is_some());
    may_fall && matches!(turn.played, Some(Move::Place { .. } | Move::Act { .. }))
}

fn drop_garbage(exchange: &mut Exchange, side: usize, slot: &mut PlayerSlot) {
    let (Some(record), Some(board_loop)) = (slot.session.record(), &mut slot.board_loop) else { return };
    if record.mods.iter().any(|info| info.hears_incoming) {
        if let Some(news) = exchange.take_news(side) {
            board_loop.commit_move(Move::Tray(news));
        }
    } else if let count @ 1.. = exchange.take(side) {
        board_loop.commit_move(Move::Incoming(count));
    }
}
