//! One board of a simulation: its game, the loop that animates it, and whoever steers it.

use std::collections::VecDeque;
use std::time::Duration;

use super::board_loop::BoardLoop;
use super::cursor::Cursor;
use super::driver::{Driver, Input, Player, Role, Tick};
use super::key_tally::KeyTally;
use super::pad::{Button, Keys, Pad};
use super::timing::{FRAMES_PER_SECOND, Handling, PUZZLE_REPEAT, Timing};
use crate::formats::replay::KeyCounts;
use crate::mods::game::{GameConfig, Record, Session, Update};
use crate::rules::drawing::Aiming;
use crate::rules::{Event, Loss, Move, OpponentNews, RuleSet, State, Status, Target, Turn};

/// For how many frames of a chain an aimed action waits. After that it is dropped, since its cells have moved on.
const REQUEST_FRAMES: u32 = 20;

/// An action or a pick that the player has asked for.
pub(super) struct Request {
    pub played: Move,
    frames_left: u32,
}

pub struct PlayerSlot {
    pub session: Session,
    /// `None` until the game has started, and if it cannot start.
    pub board_loop: Option<BoardLoop>,
    pub(super) driver: Box<dyn Driver>,
    pub(super) pad: Pad,
    /// Whether someone is there to play. Until then, a board that is ready for a move stands still.
    pub is_attended: bool,
    /// Whether [`super::Simulation::start`] has been called.
    pub(super) is_started: bool,
    /// The frames of play so far. Moves are recorded, and timers fire, by this clock.
    pub clock: u32,
    pub(super) request: Option<Request>,
    /// The [`Move::Paint`]s that wait for their turn.
    pub(super) strokes: VecDeque<Move>,
    pub(super) cursor: Cursor,
    /// The hand that the mods were last asked to draw in this position.
    pub(super) drawn_hand: Option<Aiming>,
    /// What the mods have yet to hear of the other board of a match.
    pub(super) opponent_news: Option<OpponentNews>,
    /// `None` unless a person has steered tetrominoes here from the first piece on.
    pub key_tally: Option<KeyTally>,
}

impl PlayerSlot {
    pub(super) fn new(config: GameConfig, driver: Box<dyn Driver>) -> Self {
        let waits_for_a_key = driver.role() == Role::Player && waits_for_a_key(&config);
        let counts_keys =
            driver.role() == Role::Player && config.level.rules_of(config.board) == RuleSet::Tetromino;
        Self {
            session: Session::new(config, Vec::new()),
            board_loop: None,
            driver,
            pad: Pad::default(),
            is_attended: !waits_for_a_key,
            is_started: false,
            clock: 0,
            request: None,
            strokes: VecDeque::new(),
            cursor: Cursor::default(),
            drawn_hand: None,
            opponent_news: None,
            key_tally: counts_keys.then(KeyTally::default),
        }
    }

    /// Whether a person steers this board.
    pub fn is_player(&self) -> bool {
        self.driver.role() == Role::Player
    }

    /// Whether the CPU steers this board.
    pub fn is_cpu(&self) -> bool {
        self.driver.role() == Role::Cpu
    }

    /// Whether this board plays a list of moves, such as a replay or a solution.
    pub fn is_replayed(&self) -> bool {
        self.driver.role() == Role::Replay
    }

    /// The move that a replayed board is about to make.
    pub fn next_recorded_move(&self) -> Option<Move> {
        self.driver.recorded_move(self.board_loop.as_ref()?)
    }

    /// Notes that the game has been changed by hand. The CPU thinks again, and a replay hands over to the player.
    pub(super) fn interrupt(&mut self) {
        if self.is_replayed() {
            self.driver = Box::new(Player);
        }
        self.driver.forget_plan();
        self.strokes.clear();
    }

    pub fn set_button(&mut self, button: Button, is_down: bool) {
        // The key that starts a game must not throw its first piece away.
        let is_ignored = button == Button::Drop && !self.is_attended;
        self.pad.set(button, is_down && !is_ignored);
        self.is_attended |= is_down;
    }

    /// Presses a button and lets it go.
    pub fn tap(&mut self, button: Button) {
        self.set_button(button, true);
        self.set_button(button, false);
    }

    /// Makes an action or a pick as soon as the board is ready for one.
    pub fn request(&mut self, played: Move) {
        if self.next_recorded_move().is_some() || self.is_cpu() {
            return;
        }
        self.driver = Box::new(Player);
        self.request = Some(Request { played, frames_left: REQUEST_FRAMES });
        self.is_attended = true;
    }

    /// The frames that are left of a game with a time limit.
    pub fn time_left(&self) -> Option<u32> {
        let seconds = self.board_loop.as_ref()?.state.settings().time_limit as u32;
        if seconds == 0 || self.is_untimed() {
            return None;
        }
        Some((seconds * FRAMES_PER_SECOND).saturating_sub(self.clock))
    }

    /// What the player has pressed so far. An untimed game has no counts, since it has undo and the pointer.
    pub fn key_counts(&self) -> Option<KeyCounts> {
        Some(self.key_tally.as_ref().filter(|_| !self.is_untimed())?.counts)
    }

    /// The player's keys for the next step. `steps_after` more steps follow in the same frame of the window.
    pub(super) fn read_pad(&mut self, steps_after: usize, chosen: Handling) -> Keys {
        let config = self.session.config();
        let timing = Timing::of(config.level.rules_of(config.board));
        let mut handling = if timing.has_own_handling { chosen } else { Handling::default() };
        if self.is_untimed() && !config.level.trains_finesse() {
            handling.repeat = PUZZLE_REPEAT;
        }
        self.pad.step(steps_after, handling)
    }

    /// Plays one frame.
    pub(super) fn step(&mut self, keys: Keys, is_unseen: bool) {
        let is_unattended = self.is_unattended();
        let is_out_of_time = self.time_left() == Some(0);
        let is_player = self.is_player();
        let Some(board) = &mut self.board_loop else { return };
        board.scene.dialogue.holds_game = is_player && !board.state.setup.mode.has_rival();
        if is_unattended || board.is_talking() {
            return board.idle();
        }
        if !is_out_of_time && is_clock_running(board, self.clock) {
            self.clock += 1;
        }

        let tick = Tick { clock: self.clock, keys, is_unseen };
        let input = if is_out_of_time && board.is_ready() {
            Input::Commit(Move::End(Loss::OutOfTime, 0))
        } else {
            self.driver.steer(board, &tick)
        };
        board.may_lock = board.is_untimed() || self.driver.lets_pieces_lock();
        match input {
            Input::Keys(keys) => {
                board.step(&keys);
                let is_fault = self.key_tally.as_mut().is_some_and(|tally| tally.watch(&keys, board));
                if is_fault && self.session.config().level.trains_finesse() {
                    board.give_piece_back();
                }
            }
            Input::Commit(played) => board.commit_move(played),
            Input::Demonstrate(played) => board.demonstrate(played),
        }
        self.play_mod_move(&tick);
    }

    /// Ends a frame with an action or a pick, or else with a timer that is due, or with news of the opponent.
    fn play_mod_move(&mut self, tick: &Tick) {
        self.drop_stale_request();
        // A replay has its timers and its news among its moves.
        let is_live = !self.is_replayed();
        let Some(board) = self.board_loop.as_mut().filter(|board| board.is_ready() && !board.is_talking())
        else {
            return;
        };
        if let Some(request) = self.request.take() {
            board.commit_move(request.played);
        } else if let Some(played) = self.driver.mod_move(board, tick) {
            board.commit_move(played);
        } else if is_live && board.state.has_timer_due(self.clock) {
            board.commit_move(Move::Timer(0));
        } else if let Some(news) = self.opponent_news.take_if(|_| is_live && !board.is_choosing()) {
            board.commit_move(Move::Opponent(news));
        }
    }

    /// Drops a request when the game is over, or when a chain has outlasted its aim.
    fn drop_stale_request(&mut self) {
        let (Some(board), Some(request)) = (&self.board_loop, &mut self.request) else { return };
        let is_aimed = matches!(request.played, Move::Act { target, .. } if target != Target::None);
        if board.result().is_some() || request.frames_left == 0 {
            self.request = None;
        } else if is_aimed && board.is_showing_chain() {
            request.frames_left -= 1;
        }
    }

    /// The frame that a move is recorded with.
    fn frame_of(&self, played: Move) -> u32 {
        if self.is_untimed() {
            return 0;
        }
        // Mods can read the time, so a lone board's replay keeps its recorded frames even if it runs late.
        let is_lone_replay = self.is_replayed() && self.session.config().level.is_timed_solo();
        match played.frame() {
            Some(recorded) if is_lone_replay && (recorded > 0 || played.is_mod_move()) => recorded,
            _ => self.clock,
        }
    }

    /// Sends the loop's move to the session, and takes in an answer that comes within `max_wait`.
    ///
    /// Returns whether the game has refused a move that it cannot go on without.
    pub(super) fn sync(&mut self, max_wait: Duration) -> bool {
        self.paint_next_stroke();
        if let Some(played) = self.board_loop.as_ref().and_then(BoardLoop::wanted) {
            self.session.play(played.at(self.frame_of(played)));
        }
        let Some(update) = self.session.poll(max_wait) else { return false };
        self.update_board_loop(update);
        self.drawn_hand = None;

        let last_turn = self.session.record().and_then(|record| record.turns.last());
        let played_turn = last_turn.filter(|_| update == Update::Played);
        if update != Update::Declined && !played_turn.is_some_and(is_quiet_background_move) {
            self.driver.forget_plan();
        }
        if let Some(turn) = played_turn {
            self.cursor.rise_with_stack(turn, self.request.as_mut());
            if let (Some(tally), Some(Move::Place { .. })) = (&mut self.key_tally, turn.played) {
                tally.count_piece();
            }
        }
        update == Update::Refused || (update == Update::Declined && self.is_replayed())
    }

    /// Makes the next stroke, if the board can take it. It does not wait for the animation of the one before.
    fn paint_next_stroke(&mut self) {
        let Some(board) = &mut self.board_loop else { return };
        let Some(&stroke) = self.strokes.front().filter(|_| !self.session.is_busy()) else { return };
        board.skip_animation();
        if board.result().is_some() {
            self.strokes.clear();
        } else if board.is_waiting() {
            board.commit_move(stroke);
            self.strokes.pop_front();
        }
    }

    fn update_board_loop(&mut self, update: Update) {
        let Some(record) = self.session.record() else {
            self.board_loop = None;
            return;
        };
        match (&mut self.board_loop, update) {
            (Some(board), Update::Declined) => board.take_back(),
            (Some(board), Update::Played) => board.queue_last_turn(record),
            (Some(board), Update::Replayed) => board.follow(record),
            (None, _) if is_at_opening(record) => {
                if self.is_player() && !self.is_started && runs_on_timers_alone(&record.state) {
                    self.is_attended = false;
                }
                self.board_loop = Some(BoardLoop::open(record));
            }
            _ => self.board_loop = Some(BoardLoop::resume(record)),
        }
    }

    /// Whether the game has started, and the session has answered every move.
    pub(super) fn is_in_sync(&self) -> bool {
        self.board_loop.is_some() && !self.session.is_busy()
    }

    pub(super) fn is_untimed(&self) -> bool {
        self.session.config().level.is_untimed()
    }

    /// Whether the game stands still until a player comes.
    pub fn is_unattended(&self) -> bool {
        !self.is_attended && self.board_loop.as_ref().is_some_and(BoardLoop::is_ready)
    }

    /// Whether the game changes as time passes.
    pub(super) fn is_running(&self) -> bool {
        let is_moving = self.board_loop.as_ref().is_some_and(|board| !board.is_waiting());
        let has_moves_to_make =
            self.next_recorded_move().is_some() || self.request.is_some() || !self.strokes.is_empty();
        (is_moving && !self.is_unattended() && !self.is_talking()) || has_moves_to_make
    }

    /// Whether its driver has made all of its moves, and the board has come to rest.
    pub(super) fn is_played_out(&self) -> bool {
        let Some(board) = &self.board_loop else { return false };
        let is_at_rest = board.result().is_some() || board.is_ready();
        is_at_rest && self.driver.is_finished(board)
    }

    /// How its game ends. This is known as soon as the last turn is resolved.
    pub fn ending(&self) -> Option<Status> {
        let status = self.session.record()?.state.status;
        (status != Status::Playing).then_some(status)
    }

    /// How its game has ended, once the last turn has been shown.
    pub fn result(&self) -> Option<Status> {
        self.board_loop.as_ref()?.result()
    }
}

/// Whether a player's first piece stands still until a key is pressed for its board.
fn waits_for_a_key(config: &GameConfig) -> bool {
    let level = &config.level;
    level.is_timed_solo()
        && (level.boards.len() > 1 || Timing::of(level.rules_of(config.board)).waits_to_start)
}

/// Whether a solo game has timers and no pieces. It waits for the player, who would otherwise be caught unready.
fn runs_on_timers_alone(state: &State) -> bool {
    let mode = state.setup.mode;
    let is_open_ended = !mode.has_fixed_queue() && !mode.has_rival();
    is_open_ended && state.settings().deals_no_pieces && !state.agenda.timers.is_empty()
}

fn is_at_opening(record: &Record) -> bool {
    record.turns.len() == 1
}

/// A lone board's clock starts with its first piece. Every clock stops at the move that ends the game.
fn is_clock_running(board: &BoardLoop, clock: u32) -> bool {
    let has_begun = clock > 0 || board.is_ready() || board.state.setup.mode.has_rival();
    has_begun && board.outcome().status == Status::Playing && !board.is_clock_stopped_for_cards()
}

/// Whether a turn is a timer or news of the opponent, and has left the board as it was.
fn is_quiet_background_move(turn: &Turn) -> bool {
    matches!(turn.played, Some(Move::Timer(_) | Move::Opponent(_)))
        && turn.events.iter().all(Event::leaves_the_board_alone)
}
