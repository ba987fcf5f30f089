//! One side of a simulation: its game, its loop, and whoever steers it.

use std::time::Duration;

use super::board_loop::BoardLoop;
use super::cpu_input::{CpuInput, rehearse};
use super::pad::{Button, Keys, Pad};
use super::timing::{FRAMES_A_SECOND, Handling, PUZZLE_REPEAT, Timing};
use crate::game::{GameConfig, Session, Update};
use crate::rules::{Loss, Mode, Move, Status};

pub enum Driver {
    Player,
    Cpu(CpuInput),
    /// Every move from the start. A puzzle's are made slowly enough to follow, and others each at its frame.
    Line(Vec<Move>),
}

pub struct PlayerSlot {
    pub session: Session,
    /// `None` until the game has started, and if it cannot.
    pub board_loop: Option<BoardLoop>,
    pub driver: Driver,
    pub(super) pad: Pad,
    /// Beside other boards, a pair does not fall until someone has touched this board's keys.
    pub attended: bool,
    /// The frames that have been played.
    pub clock: u32,
}

impl PlayerSlot {
    pub(super) fn new(config: GameConfig, driver: Driver) -> Self {
        let waits =
            config.level.boards.len() > 1 || Timing::of(config.level.rules_of(config.board)).waits_to_start;
        let attended = !waits
            || config.level.is_practice()
            || config.level.mode() != Mode::Endless
            || !matches!(driver, Driver::Player);
        Self {
            session: Session::new(config, Vec::new()),
            board_loop: None,
            driver,
            pad: Pad::default(),
            attended,
            clock: 0,
        }
    }

    /// The move that the board is about to make by itself.
    pub fn next_in_line(&self) -> Option<Move> {
        let board_loop = self.board_loop.as_ref().filter(|board_loop| board_loop.result().is_none())?;
        if let Driver::Line(line) = &self.driver { line.get(board_loop.state.turn).copied() } else { None }
    }

    /// The game has been changed by hand, so a line or a plan no longer holds.
    pub(super) fn interrupt(&mut self) {
        match &mut self.driver {
            Driver::Cpu(cpu) => cpu.forget(),
            driver => *driver = Driver::Player,
        }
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
        let limit = self.board_loop.as_ref()?.state.settings().time_limit as u32 * FRAMES_A_SECOND;
        (limit > 0 && !self.is_puzzle()).then(|| limit.saturating_sub(self.clock))
    }

    /// The player's keys for the next step, when `later` more follow in the same frame of the window.
    pub(super) fn read_pad(&mut self, later: usize, handling: Handling) -> Keys {
        let GameConfig { level, board, .. } = self.session.config();
        let own =
            if Timing::of(level.rules_of(*board)).has_own_handling { handling } else { Handling::default() };
        self.pad.step(later, if self.is_puzzle() { Handling { repeat: PUZZLE_REPEAT, ..own } } else { own })
    }

    /// One frame of play. The clock stops at the lock that ends the game, and a turn that has begun is played out.
    pub(super) fn step(&mut self, pressed: Keys, is_unseen: bool) {
        let is_over = self.session.record().is_none_or(|record| record.state.status != Status::Playing);
        let (is_late, is_unattended, next) =
            (self.time_left() == Some(0), self.is_unattended(), self.next_in_line());
        let Some(board_loop) = &mut self.board_loop else { return };
        let (mode, is_untimed) = (board_loop.state.setup.mode, board_loop.state.setup.is_untimed());
        match next {
            Some(played) if is_untimed => return board_loop.act_out(played),
            _ if is_unattended => return board_loop.idle(),
            _ => {}
        }
        self.clock += u32::from(
            !is_over && !is_late && (self.clock > 0 || board_loop.is_steering() || mode == Mode::Versus),
        );
        board_loop.may_lock = is_untimed || !matches!(self.driver, Driver::Line(_));
        let piece = board_loop.piece.as_deref().filter(|_| board_loop.is_steering());
        let due = next.and_then(|played| Some((played, played.frame()?.saturating_sub(self.clock))));
        let keys = match (&mut self.driver, piece, due) {
            (_, Some(_), _) if is_late => return board_loop.fix(Move::End(Loss::OutOfTime, 0)),
            (_, Some(_), Some((played, 0))) => return board_loop.fix(played),
            (_, Some(piece), Some((played, frames))) if !is_unseen => rehearse(piece, played, frames),
            (Driver::Cpu(cpu), Some(piece), _) => cpu.steer(piece),
            (Driver::Player, ..) => pressed,
            _ => Keys::default(),
        };
        board_loop.step(&keys);
    }

    /// Sends the loop's move and takes in the answer. Says whether a mod refused the move.
    pub(super) fn exchange(&mut self, patience: Duration) -> bool {
        if let Some(played) = self.board_loop.as_ref().and_then(BoardLoop::wanted) {
            self.session.play(played.at(if self.is_puzzle() { 0 } else { self.clock }));
        }
        let Some(update) = self.session.poll(patience) else { return false };
        match (self.session.record(), &mut self.board_loop, update) {
            (None, ..) => self.board_loop = None,
            (Some(record), None, _) if record.turns.len() == 1 => {
                self.board_loop = Some(BoardLoop::open(record))
            }
            (Some(record), Some(board_loop), Update::Played) => board_loop.queue_last_turn(record),
            (Some(record), Some(board_loop), Update::Replayed) => board_loop.follow(record),
            (Some(record), ..) => self.board_loop = Some(BoardLoop::resume(record)),
        }
        if let Driver::Cpu(cpu) = &mut self.driver {
            cpu.forget();
        }
        update == Update::Refused
    }

    pub(super) fn is_puzzle(&self) -> bool {
        self.session.config().level.is_untimed()
    }

    /// Whether the game is held up for want of a player.
    pub fn is_unattended(&self) -> bool {
        !self.attended && self.board_loop.as_ref().is_some_and(BoardLoop::is_steering)
    }

    /// Whether time passing changes the game.
    pub(super) fn is_running(&self) -> bool {
        self.board_loop.as_ref().is_some_and(|board_loop| !board_loop.is_waiting()) && !self.is_unattended()
            || self.next_in_line().is_some()
    }

    /// How its game ends, from the moment that the last turn is resolved.
    pub fn ending(&self) -> Option<Status> {
        let status = self.session.record()?.state.status;
        Some(status).filter(|&status| status != Status::Playing).or(self.result())
    }

    /// How its game has ended, once that has been shown.
    pub fn result(&self) -> Option<Status> {
        self.board_loop.as_ref()?.result()
    }
}
