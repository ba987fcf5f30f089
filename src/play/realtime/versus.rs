//! One round of a match: what passes between its two boards, and who wins it.

use super::board_loop::BoardLoop;
use super::slot::{Driver, PlayerSlot};
use crate::ai::cpu::{Observation, Rival};
use crate::rules::{Exchange, Loss, Move, Status, Tray};

/// The frames before a round, and the last of them, which say "Go".
pub const COUNTDOWN: u32 = 90;
pub const GO: u32 = 30;

/// The frames of each of its three numbers.
pub const BEAT: u32 = (COUNTDOWN - GO) / 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// For the word to start.
    Waiting,
    /// With this many frames left.
    Countdown(u32),
    Playing,
    /// With no winner it is a draw.
    Over {
        winner: Option<usize>,
        frames: u32,
    },
}

pub struct Round {
    pub stage: Stage,
    /// `None` until both boards have started.
    exchange: Option<Exchange>,
    /// The frames since each side last sent something.
    pub since_attack: [u32; 2],
    /// Whether the first board to run out of time ends it, as in a replay of format 1.
    pub(super) cuts_off: bool,
}

impl Round {
    pub fn new(stage: Stage) -> Self {
        Self { stage, exchange: None, since_attack: [u32::MAX; 2], cuts_off: false }
    }

    pub fn tray(&self, side: usize) -> Tray {
        self.exchange.as_ref().map(|exchange| exchange.trays[side]).unwrap_or_default()
    }

    /// After both boards have had their frame, so that neither side comes first.
    pub(super) fn step(&mut self, slots: &mut [PlayerSlot]) {
        self.since_attack = self.since_attack.map(|frames| frames.saturating_add(1));
        self.stage = match self.stage {
            Stage::Waiting => Stage::Waiting,
            Stage::Countdown(0) => Stage::Playing,
            Stage::Countdown(frames) => Stage::Countdown(frames - 1),
            Stage::Over { winner, frames } => Stage::Over { winner, frames: frames.saturating_add(1) },
            Stage::Playing => {
                self.trade(slots);
                (0..2).for_each(|side| self.brief(slots, side));
                verdict(slots, self.cuts_off)
                    .map_or(Stage::Playing, |winner| Stage::Over { winner, frames: 0 })
            }
        };
    }

    fn trade(&mut self, slots: &mut [PlayerSlot]) {
        let [
            PlayerSlot { board_loop: Some(left), session: first, .. },
            PlayerSlot { board_loop: Some(right), session: second, .. },
        ] = slots
        else {
            return;
        };
        let mut board_loops = [left, right];
        let exchange = self
            .exchange
            .get_or_insert_with(|| Exchange::new([0, 1].map(|side| *board_loops[side].state.settings())));
        for (side, board_loop) in
            board_loops.iter_mut().enumerate().filter(|(_, board_loop)| board_loop.attack > 0)
        {
            exchange.attack(side, std::mem::take(&mut board_loop.attack));
            self.since_attack[side] = 0;
        }
        let saved_up = exchange.trays.map(|tray| tray.gauge);
        let is_due = [0, 1].map(|side| {
            let last = [&first, &second][side].record().and_then(|record| record.turns.last());
            last.filter(|_| board_loops[side].has_just_rested()).is_some_and(|turn| {
                exchange.rest(side, turn.links().next().is_some())
                    && matches!(turn.played, Some(Move::Place { .. } | Move::Act { .. }))
            })
        });
        for side in (0..2).filter(|&side| exchange.trays[side].gauge < saved_up[side]) {
            self.since_attack[side] = 0;
        }
        for side in (0..2).filter(|&side| is_due[side]) {
            let mut mods = [&first, &second][side].record().into_iter().flat_map(|record| &record.mods);
            let played = match mods.any(|info| info.hears_incoming) {
                true => exchange.take_news(side).map(Move::Tray),
                false => Some(exchange.take(side)).filter(|&count| count > 0).map(Move::Incoming),
            };
            if let Some(played) = played {
                board_loops[side].fix(played);
            }
        }
    }

    /// Shows a CPU that has a new piece in hand what a player would see.
    fn brief(&self, slots: &mut [PlayerSlot], side: usize) {
        let Driver::Cpu(cpu) = &slots[side].driver else { return };
        let observation =
            cpu.is_idle().then(|| self.observation(slots, side, cpu.frames_a_piece())).flatten();
        let PlayerSlot { driver, session, .. } = &mut slots[side];
        if let (Driver::Cpu(cpu), Some(observation)) = (driver, observation) {
            cpu.think(session, observation);
        }
    }

    /// What a side that has a piece in hand can see. `frames_a_piece` is how fast it plays.
    pub fn observation(&self, slots: &[PlayerSlot], side: usize, frames_a_piece: u32) -> Option<Observation> {
        let (slot, other) = (&slots[side], slots[1 - side].board_loop.as_ref()?);
        let own = slot.board_loop.as_ref().filter(|board_loop| board_loop.is_ready())?;
        Some(Observation {
            target: own.state.settings().target(slot.clock),
            rival: Some(self.rival(side, own, other, frames_a_piece)),
            ..Observation::of(&own.state, &format!("{} {side}", slot.session.config().seed))
        })
    }

    fn rival(&self, side: usize, own: &BoardLoop, other: &BoardLoop, frames_a_piece: u32) -> Rival {
        let (tray, theirs, settings) = (self.tray(side), self.tray(1 - side), *other.state.settings());
        let (rest, frames) = other.rest_of_chain();
        let (rest, (times, over)) =
            (rest.saturating_add(theirs.gauge), settings.exchange_rate(own.state.settings()));
        let row = own.state.settings().garbage_a_row();
        Rival {
            grid: other.outcome().grid.clone(),
            settings,
            owes: theirs.waiting().saturating_sub(rest),
            incoming: tray
                .waiting()
                .saturating_add(rest.saturating_sub(theirs.waiting()).saturating_mul(times) / over),
            pieces_left: 1 + if tray.ready > row { 0 } else { (frames / frames_a_piece) as usize },
            gauge: tray.gauge,
        }
    }
}

/// `Some` once the round is over, with its winner if it has one.
fn verdict(slots: &[PlayerSlot], cuts_off: bool) -> Option<Option<usize>> {
    let results = [slots[0].result(), slots[1].result()];
    let is_time_up = results.contains(&Some(Status::Lost(Loss::OutOfTime)));
    let standing = |side: usize| match results[side] {
        _ if is_time_up => slots[side].board_loop.as_ref().map_or(0, BoardLoop::score_so_far),
        Some(Status::Won) => 1,
        Some(_) => -1,
        None => 0,
    };
    // When the time is up the score decides, so a chain that is under way is played out.
    let is_over = if is_time_up && !cuts_off { !results.contains(&None) } else { results != [None; 2] };
    is_over.then(|| (0..2).find(|&side| standing(side) > standing(1 - side)))
}
