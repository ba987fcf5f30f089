//! One side of a simulation: its game, its loop, and whoever steers it.

use std::time::Duration;

use super::board_loop::BoardLoop;
use super::cpu_input::{CpuInput, rehearse};
use super::cursor::Cursor;
use super::pad::{Button, Keys, Pad};
use super::timing::{FRAMES_A_SECOND, Handling, PUZZLE_REPEAT, Timing};
use crate::mods::game::{GameConfig, Session, Update};
use crate::rules::{Event, Loss, Mode, Move, Status, Turn};

/// How long an action that was asked for in the middle of a turn waits for its end.
const REQUEST_FRAMES: u32 = 20;

/// How long a replay shows the cards before one is picked.
const CARD_FRAMES: u32 = 70;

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
    /// Whether the word to start has been given.
    pub(super) is_started: bool,
    /// The frames that have been played.
    pub clock: u32,
    /// An action or a pick that has been asked for, and the frames until it lapses.
    request: Option<(Move, u32)>,
    pub(super) cursor: Cursor,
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
            is_started: false,
            clock: 0,
            request: None,
            cursor: Cursor::default(),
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

    /// Makes an action or a pick as soon as the board is ready for one, if that is soon.
    pub fn request(&mut self, played: Move) {
        if self.next_in_line().is_some() || matches!(self.driver, Driver::Cpu(_)) {
            return;
        }
        self.driver = Driver::Player;
        (self.request, self.attended) = (Some((played, REQUEST_FRAMES)), true);
    }

    /// The frames that are left of a game with a time limit.
    pub fn time_left(&self) -> Option<u32> {
        let limit = self.board_loop.as_ref()?.state.settings().time_limit as u32 * FRAMES_A_SECOND;
        (limit > 0 && !self.is_untimed()).then(|| limit.saturating_sub(self.clock))
    }

    /// The player's keys for the next step, when `later` more follow in the same frame of the window.
    pub(super) fn read_pad(&mut self, later: usize, handling: Handling) -> Keys {
        let GameConfig { level, board, .. } = self.session.config();
        let own =
            if Timing::of(level.rules_of(*board)).has_own_handling { handling } else { Handling::default() };
        self.pad.step(later, if self.is_untimed() { Handling { repeat: PUZZLE_REPEAT, ..own } } else { own })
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
        // Only an opponent does not wait while cards are read.
        let is_reading = board_loop.is_choosing() && mode != Mode::Versus;
        let has_begun = self.clock > 0 || board_loop.is_ready() || mode == Mode::Versus;
        self.clock += u32::from(!is_over && !is_late && !is_reading && has_begun);
        board_loop.may_lock = is_untimed || !matches!(self.driver, Driver::Line(_));
        let piece = board_loop.piece.as_deref().filter(|_| board_loop.is_steering());
        let with_wait = |played: Move| Some((played, played.frame()?.saturating_sub(self.clock)));
        let (due, is_ready) = (next.and_then(with_wait), board_loop.is_ready());
        let placement = match &self.driver {
            Driver::Line(line) => {
                line.iter().skip(board_loop.state.turn).find(|played| !played.is_aside()).copied()
            }
            _ => None,
        };
        let placement = placement.and_then(with_wait);
        let keys = match (&mut self.driver, piece, due) {
            _ if is_late && is_ready => return board_loop.fix(Move::End(Loss::OutOfTime, 0)),
            (.., Some(_)) if is_reading && !is_unseen && board_loop.frames < CARD_FRAMES => Keys::default(),
            (.., Some((played, frames))) if is_ready && (frames == 0 || is_reading) => {
                return board_loop.fix(played);
            }
            (_, Some(piece), Some(_)) if !is_unseen => {
                placement.map_or(Keys::default(), |(played, frames)| rehearse(piece, played, frames))
            }
            (Driver::Cpu(cpu), Some(piece), _) => cpu.steer(piece),
            (Driver::Cpu(cpu), None, _) if is_ready => {
                cpu.idle();
                Keys::default()
            }
            (Driver::Player, ..) => pressed,
            _ => Keys::default(),
        };
        board_loop.step(&keys);
        self.step_aside();
    }

    /// Makes the move that was asked for, or else that of a timer. A line has both in it already.
    fn step_aside(&mut self) {
        self.request = self.request.and_then(|(played, frames)| Some((played, frames.checked_sub(1)?)));
        let is_live = !matches!(self.driver, Driver::Line(_));
        let Some(board_loop) = self.board_loop.as_mut().filter(|it| is_live && it.is_ready()) else { return };
        let timer = board_loop.state.has_timer_due(self.clock).then_some(Move::Timer(0));
        let chosen = match &mut self.driver {
            Driver::Cpu(cpu) => cpu.aside(),
            _ => self.request.take().map(|(played, _)| played),
        };
        if let Some(played) = chosen.or(timer) {
            board_loop.fix(played);
        }
    }

    /// The frame that a move is recorded with. A lone board's replay may run late, and mods can read the time.
    fn frame_of(&self, played: Move) -> u32 {
        match (self.session.config().level.mode(), &self.driver, played.frame()) {
            _ if self.is_untimed() => 0,
            (Mode::Endless, Driver::Line(_), Some(recorded)) if recorded > 0 || played.is_aside() => recorded,
            _ => self.clock,
        }
    }

    /// Sends the loop's move and takes in the answer. Says whether a mod refused the move.
    pub(super) fn exchange(&mut self, patience: Duration) -> bool {
        if let Some(played) = self.board_loop.as_ref().and_then(BoardLoop::wanted) {
            self.session.play(played.at(self.frame_of(played)));
        }
        let Some(update) = self.session.poll(patience) else { return false };
        match (self.session.record(), &mut self.board_loop, update) {
            (None, ..) => self.board_loop = None,
            (_, Some(board_loop), Update::Declined) => board_loop.take_back(),
            (Some(record), None, _) if record.turns.len() == 1 => {
                // With no piece to come in gently, a mod's timers would catch the player unready.
                let is_sudden = record.state.settings().deals_no_pieces
                    && record.state.setup.mode == Mode::Endless
                    && !record.state.agenda.timers.is_empty();
                self.attended &= self.is_started || !is_sudden || !matches!(self.driver, Driver::Player);
                self.board_loop = Some(BoardLoop::open(record))
            }
            (Some(record), Some(board_loop), Update::Played) => board_loop.queue_last_turn(record),
            (Some(record), Some(board_loop), Update::Replayed) => board_loop.follow(record),
            (Some(record), ..) => self.board_loop = Some(BoardLoop::resume(record)),
        }
        // A timer that has changed nothing leaves a plan good, and so does a declined action.
        let is_tick = |turn: &Turn| {
            matches!(turn.played, Some(Move::Timer(_)))
                && turn.events.iter().all(Event::leaves_the_board_alone)
        };
        let has_ticked = update == Update::Played
            && self.session.record().and_then(|it| it.turns.last()).is_some_and(is_tick);
        if let (Driver::Cpu(cpu), false) = (&mut self.driver, has_ticked || update == Update::Declined) {
            cpu.forget();
        }
        update == Update::Refused || update == Update::Declined && matches!(self.driver, Driver::Line(_))
    }

    pub(super) fn is_untimed(&self) -> bool {
        self.session.config().level.is_untimed()
    }

    /// Whether the game is held up for want of a player.
    pub fn is_unattended(&self) -> bool {
        !self.attended && self.board_loop.as_ref().is_some_and(BoardLoop::is_ready)
    }

    /// Whether time passing changes the game.
    pub(super) fn is_running(&self) -> bool {
        self.board_loop.as_ref().is_some_and(|board_loop| !board_loop.is_waiting()) && !self.is_unattended()
            || self.next_in_line().is_some()
            || self.request.is_some()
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
