//! A level's boards side by side, stepping at 60 Hz whatever the display does.

use std::sync::Arc;
use std::time::Duration;

use super::lane::Lane;
use super::pad::{Button, Keys, Pad};
use super::timing::{PUZZLE_REPEAT, REPEAT, Timing};
use crate::format::level::Level;
use crate::game::{Recipe, Session, Update};
use crate::rules::{Loss, Mode, Move, Status};
use crate::script::Script;

const STEPS_PER_SECOND: f64 = 60.0;

/// A frame this long is a computer that slept. The game pauses, rather than race to catch up.
const LONGEST_FRAME: f64 = 2.0;

/// How long a frame waits for the mods' thread. Nearly every turn is back well within it.
const PATIENCE: Duration = Duration::from_millis(5);

/// One board, with its game and its keys.
pub struct Seat {
    pub session: Session,
    /// `None` until the game has started, and if it cannot.
    pub lane: Option<Lane>,
    pad: Pad,
    /// Beside other boards, a pair does not fall until someone has touched this board's keys.
    pub attended: bool,
    /// The frames that have been played.
    pub clock: u32,
    /// A line of play from the start, which the board makes by itself.
    line: Vec<Move>,
}

impl Seat {
    fn new(recipe: Recipe, line: Vec<Move>) -> Self {
        let waits =
            recipe.level.boards.len() > 1 || Timing::of(recipe.level.rules_of(recipe.board)).waits_to_start;
        let attended = !waits || recipe.level.mode() == Mode::Puzzle;
        Self {
            session: Session::new(recipe, Vec::new()),
            lane: None,
            pad: Pad::default(),
            attended,
            clock: 0,
            line,
        }
    }

    /// The move that the board is about to make by itself.
    pub fn next_in_line(&self) -> Option<Move> {
        let lane = self.lane.as_ref().filter(|lane| lane.result().is_none())?;
        self.line.get(lane.state.turn).copied()
    }

    pub fn set_button(&mut self, button: Button, down: bool) {
        // The key that starts a game should not throw its first piece away.
        self.pad.set(button, down && (self.attended || button != Button::Drop));
        self.attended |= down;
    }

    pub fn tap(&mut self, button: Button) {
        self.set_button(button, true);
        self.set_button(button, false);
    }

    /// The frames that are left of a game with a time limit.
    pub fn time_left(&self) -> Option<u32> {
        let limit = self.lane.as_ref()?.state.settings().time_limit as u32 * STEPS_PER_SECOND as u32;
        (limit > 0 && !self.is_puzzle()).then(|| limit.saturating_sub(self.clock))
    }

    /// One frame of play. The clock stops at the lock that ends the game, and a turn that has begun is played out.
    fn step(&mut self, keys: &Keys) {
        let (is_over, is_late) = (
            self.session.record().is_none_or(|record| record.state.status != Status::Playing),
            self.time_left() == Some(0),
        );
        let Some(lane) = &mut self.lane else { return };
        self.clock += u32::from(!is_over && !is_late && (self.clock > 0 || lane.is_steering()));
        if is_late && lane.is_steering() { lane.fix(Move::End(Loss::OutOfTime)) } else { lane.step(keys) }
    }

    /// Sends the lane's move and takes in the answer. Says whether a mod refused the move.
    fn exchange(&mut self, patience: Duration) -> bool {
        if let Some(played) = self.lane.as_ref().and_then(Lane::wanted) {
            self.session.play(played);
        }
        let Some(update) = self.session.poll(patience) else { return false };
        match (self.session.record(), &mut self.lane, update) {
            (None, ..) => self.lane = None,
            (Some(record), None, _) if record.turns.len() == 1 => self.lane = Some(Lane::open(record)),
            (Some(record), Some(lane), Update::Played) => lane.queue_last_turn(record),
            (Some(record), Some(lane), Update::Replayed) => lane.follow(record),
            (Some(record), ..) => self.lane = Some(Lane::resume(record)),
        }
        update == Update::Refused
    }

    fn is_puzzle(&self) -> bool {
        self.session.recipe().level.mode() == Mode::Puzzle
    }

    /// Whether the game is held up for want of a player.
    pub fn is_unattended(&self) -> bool {
        !self.attended && self.lane.as_ref().is_some_and(Lane::is_steering)
    }

    /// Whether time passing changes the game.
    fn is_running(&self) -> bool {
        self.lane.as_ref().is_some_and(|lane| !lane.is_waiting()) && !self.is_unattended()
            || self.next_in_line().is_some()
    }
}

pub struct Table {
    pub seats: Vec<Seat>,
    paused: bool,
    /// Steps that are due, but less than one between frames.
    owed: f64,
    pub(super) patience: Duration,
    /// The frames before a held key repeats and between its repeats, where the player sets them.
    pub handling: (u32, u32),
}

impl Table {
    pub fn new(level: &Arc<Level>, seed: &str, scripts: &[Script]) -> Self {
        let seat = |board| {
            let recipe =
                Recipe { level: level.clone(), board, seed: seed.to_owned(), scripts: scripts.to_vec() };
            Seat::new(recipe, Vec::new())
        };
        Self::of((0..level.boards.len()).map(seat).collect())
    }

    /// One board, which plays `line` by itself.
    pub fn showing(recipe: Recipe, line: Vec<Move>) -> Self {
        Self::of(vec![Seat::new(recipe, line)])
    }

    fn of(seats: Vec<Seat>) -> Self {
        // Starting half a step in keeps a 60 Hz display's jitter from doubling and skipping steps.
        Self { seats, paused: false, owed: 0.5, patience: PATIENCE, handling: REPEAT }
    }

    /// Starts a board again, to play `line` by itself.
    pub fn show(&mut self, board: usize, line: Vec<Move>) {
        self.seats[board] = Seat::new(self.seats[board].session.recipe().clone(), line);
    }

    /// Rescores every board under other mods or options.
    pub fn set_mods(&mut self, level: &Arc<Level>, scripts: &[Script]) {
        for Seat { session, line, .. } in &mut self.seats {
            line.clear();
            let recipe =
                Recipe { level: level.clone(), scripts: scripts.to_vec(), ..session.recipe().clone() };
            session.set_recipe(recipe);
        }
    }

    pub fn undo(&mut self, board: usize) {
        let seat = &mut self.seats[board];
        seat.line.clear();
        seat.session.undo();
        seat.exchange(self.patience);
    }

    pub fn redo(&mut self, board: usize) {
        let seat = &mut self.seats[board];
        if let (Some(played), Some(record)) = (seat.session.redo_move(), seat.session.record()) {
            seat.lane.insert(Lane::resume(record)).fix(played);
            seat.exchange(self.patience);
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// A game that is waiting or over has nothing to pause.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused && (self.paused || self.is_running());
        // Keys that are let go meanwhile would otherwise stay down.
        self.seats.iter_mut().for_each(|seat| seat.pad = Pad::default());
    }

    /// A puzzle plays its chain out, since nothing in it can go wrong unseen.
    pub fn lose_focus(&mut self) {
        let is_endless = self.seats.iter().any(|seat| !seat.is_puzzle());
        self.set_paused(self.paused || is_endless);
    }

    /// Whether time passing changes any board's game.
    pub fn is_running(&self) -> bool {
        self.seats.iter().any(Seat::is_running)
    }

    /// Whether anything will change without the player.
    pub fn is_in_motion(&self) -> bool {
        let moves = |seat: &Seat| {
            seat.is_running()
                || !seat.pad.is_idle()
                || seat.lane.as_ref().is_some_and(|lane| !lane.scene.is_still())
        };
        self.seats.iter().any(|seat| seat.session.is_busy() || !self.paused && moves(seat))
    }

    /// Runs every step that falls due in this much time.
    pub fn advance(&mut self, seconds: f64) {
        if seconds > LONGEST_FRAME {
            self.set_paused(true);
        }
        (0..self.seats.len()).for_each(|board| self.exchange(board));
        self.owed += seconds.clamp(0.0, LONGEST_FRAME) * STEPS_PER_SECOND;
        let steps = self.owed as usize;
        self.owed = self.owed.fract();
        for later in (0..steps).rev() {
            (0..self.seats.len()).for_each(|board| self.step(board, later));
        }
    }

    fn step(&mut self, board: usize, later: usize) {
        let seat = &mut self.seats[board];
        let has_own =
            Timing::of(seat.session.recipe().level.rules_of(seat.session.recipe().board)).has_own_handling;
        let repeat = if seat.is_puzzle() {
            PUZZLE_REPEAT
        } else if has_own {
            self.handling
        } else {
            REPEAT
        };
        let (keys, unattended) = (seat.pad.step(later, repeat), seat.is_unattended());
        match (seat.next_in_line(), &mut seat.lane) {
            (_, None) => {}
            _ if self.paused => {}
            (Some(played), Some(lane)) => lane.act_out(played),
            (None, Some(lane)) if unattended => lane.idle(),
            (None, Some(_)) => seat.step(&keys),
        }
        // A turn that is already late is waited for once a frame, not once a step.
        if !seat.session.is_busy() {
            self.exchange(board);
        }
    }

    fn exchange(&mut self, board: usize) {
        // The player needs time to read why their move did not count.
        if self.seats[board].exchange(self.patience) && self.seats[board].is_running() {
            self.set_paused(true);
        }
    }
}
