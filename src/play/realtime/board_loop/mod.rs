//! One board's loop. It steers the piece, and then animates the turn that the rules have resolved.
//!
//! Its phases are the modes of the teaching game that the `classic` rules come from.

mod danger;
mod mod_moves;
mod phases;

use std::collections::VecDeque;

use self::mod_moves::Interrupted;
use super::controller::{Controller, SteeredPiece};
use super::pad::Keys;
use super::scene::Scene;
use super::sound_cue::SoundCue;
use super::timing::Timing;
use crate::mods::game::Record;
use crate::rules::{Event, Hand, Move, State, Status, Step};

/// What a board is doing. One phase runs in each frame, so every change of phase costs a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Start,
    CheckFall,
    Fall,
    CheckErase,
    Erasing,
    Spawn,
    Playing,
    Moving,
    Rotating,
    /// There is no piece to steer, and the board waits for a mod's action or a pick.
    EmptyHanded,
    /// The board waits for the rules and the mods to resolve a move.
    Resolving,
    /// The frame in which a game ends, whether it is won or lost.
    GameOver,
    /// The closing picture.
    EndScreen,
}

/// About how many frames the cells above a link take to fall.
const FALL_FRAMES: u32 = 16;

#[derive(Clone, Serialize, Deserialize)]
pub struct BoardLoop {
    timing: &'static Timing,
    pub phase: Phase,
    /// The frames since the phase began.
    pub frames: u32,
    /// How many frames the cells that are falling take to land.
    flight_frames: u32,
    /// Whether the board was in danger when it was last at rest.
    was_in_danger: bool,
    pub scene: Scene,
    /// The game as it stood when the board was last at rest.
    pub state: State,
    /// The game after the turn that is being animated.
    next_state: Option<State>,
    /// Whether anything pops in that turn.
    turn_has_links: bool,
    /// The events of that turn that have not been shown yet.
    unplayed: VecDeque<Event>,
    pub piece: Option<SteeredPiece>,
    /// The move that [`Phase::Resolving`] waits for.
    wanted: Option<Move>,
    /// Set from an action, a pick or a timer until the board can be played again.
    interrupted: Option<Interrupted>,
    /// The keys that were pressed before the next piece came.
    early_keys: Vec<Keys>,
    /// Whether a piece that has landed locks by itself.
    pub(super) may_lock: bool,
    /// The garbage that has been shown being sent, and that the round has not taken yet.
    attack: u32,
    /// The sounds since the simulation last took them.
    pub(super) cues: Vec<SoundCue>,
}

impl BoardLoop {
    fn new(phase: Phase, scene: Scene, state: State) -> Self {
        Self {
            timing: Timing::of(state.settings().rules),
            phase,
            frames: 0,
            flight_frames: 0,
            was_in_danger: false,
            scene,
            state,
            next_state: None,
            turn_has_links: false,
            unplayed: VecDeque::new(),
            piece: None,
            wanted: None,
            interrupted: None,
            early_keys: Vec::new(),
            may_lock: true,
            attack: 0,
            cues: Vec::new(),
        }
    }

    /// A loop that starts by animating a new game's opening.
    pub fn open(record: &Record) -> Self {
        let start = State::new(record.state.setup.clone());
        let mut board_loop = Self::new(Phase::Start, Scene::before(record), start);
        board_loop.queue_last_turn(record);
        board_loop
    }

    /// A loop that starts at the end of the record, with no animation.
    pub fn resume(record: &Record) -> Self {
        let mut board_loop = Self::new(Phase::Spawn, Scene::after(record), record.state.clone());
        board_loop.bring_next_step();
        board_loop
    }

    /// Takes on a record that has been played again. If only its points differ, the piece stays where it is.
    pub fn follow(&mut self, record: &Record) {
        let is_same_turn = self.outcome().turn == record.state.turn;
        let dialogue = std::mem::take(&mut self.scene.dialogue);
        if self.next_state.is_none() && differ_only_in_points(&self.state, &record.state) {
            self.scene = Scene::after(record);
            self.state = record.state.clone();
        } else {
            *self = Self::resume(record);
        }
        if is_same_turn {
            self.scene.dialogue = dialogue;
        }
    }

    /// Makes a move. The board then waits for [`Self::queue_last_turn`] or [`Self::take_back`].
    pub fn commit_move(&mut self, played: Move) {
        self.wanted = Some(played);
        self.interrupted = played.is_mod_move().then(|| Interrupted::at(self));
        self.enter(Phase::Resolving);
    }

    /// The move that has been made and not yet resolved.
    pub fn wanted(&self) -> Option<Move> {
        self.wanted
    }

    /// Starts to animate the record's last turn, which is that of the move that was made.
    pub fn queue_last_turn(&mut self, record: &Record) {
        let Some(turn) = record.turns.last() else { return };
        self.unplayed = turn.events.iter().cloned().collect();
        self.turn_has_links = turn.links().next().is_some();
        self.next_state = Some(record.state.clone());
        self.wanted = None;
        self.skip_if_quiet();
    }

    /// The held piece and the start of the preview, as they are to be shown.
    pub fn hand(&self) -> Hand {
        let keeps_piece = self.interrupted.is_some() && self.piece.is_some();
        if let Some(next_state) = self.next_state.as_ref().filter(|_| !keeps_piece) {
            return next_state.hand();
        }
        let placement = match self.wanted {
            Some(played) if !played.is_mod_move() => Some(played),
            _ => self.piece.as_ref().map(|piece| piece.as_move()),
        };
        let hand = self.state.hand();
        match placement.and_then(|played| hand.play(&self.state, played.finesse().hold)) {
            Some((_, hand_after)) => hand_after,
            None => hand,
        }
    }

    /// The step of the queue with this number, for the preview.
    pub fn upcoming(&self, number: usize) -> Option<Step> {
        self.outcome().step(number)
    }

    /// How many of the last turn's events have not been shown yet.
    pub fn unplayed(&self) -> usize {
        self.unplayed.len()
    }

    /// The score, as far as the last turn has been shown.
    pub(super) fn score_so_far(&self) -> i64 {
        self.unplayed.iter().map(Event::points).fold(self.outcome().score, i64::saturating_sub)
    }

    /// Takes the garbage that has been sent since the last call.
    pub(super) fn take_attack(&mut self) -> u32 {
        std::mem::take(&mut self.attack)
    }

    /// The garbage that the rest of the chain will send.
    pub(super) fn attack_to_come(&self) -> u32 {
        self.unplayed.iter().map(Event::attack).fold(0, u32::saturating_add)
    }

    /// About how many frames the rest of the chain will take.
    pub fn chain_frames_left(&self) -> u32 {
        let links = self.unplayed.iter().filter(|event| matches!(event, Event::Link(_))).count();
        links as u32 * (self.timing.pop + self.timing.bounce + FALL_FRAMES)
    }

    /// The game as it will be when the board is next at rest.
    pub fn outcome(&self) -> &State {
        self.next_state.as_ref().unwrap_or(&self.state)
    }

    /// Whether a turn's animation has ended in this very frame, and the game goes on.
    pub(super) fn has_just_rested(&self) -> bool {
        self.phase == Phase::Spawn && self.frames == 0 && self.state.status == Status::Playing
    }

    /// How the game has ended, once its last turn has been shown.
    pub fn result(&self) -> Option<Status> {
        matches!(self.phase, Phase::GameOver | Phase::EndScreen).then_some(self.state.status)
    }

    /// Whether there is a piece in the player's hands.
    pub fn is_steering(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Moving | Phase::Rotating)
    }

    /// The piece, while it is in the player's hands.
    pub(super) fn steered_piece(&self) -> Option<&dyn Controller> {
        self.piece.as_deref().filter(|_| self.is_steering())
    }

    /// Whether a move can be made now.
    pub fn is_ready(&self) -> bool {
        let is_dropped = self.is_untimed() && self.piece.as_ref().is_some_and(|piece| !piece.can_be_aimed());
        self.is_empty_handed() || (self.is_steering() && !is_dropped)
    }

    /// Whether a turn has been resolved, and is still being animated.
    pub fn is_animating_turn(&self) -> bool {
        self.next_state.is_some()
    }

    /// Whether a move's turn is being animated, and something pops in it.
    pub fn is_showing_chain(&self) -> bool {
        self.turn_has_links && self.outcome().turn > self.state.turn
    }

    /// Whether the game will stay as it is until the player acts, or is over.
    pub fn is_waiting(&self) -> bool {
        match self.phase {
            Phase::GameOver | Phase::EndScreen => true,
            Phase::EmptyHanded => self.is_untimed() || self.is_choosing(),
            Phase::Playing => self.piece.as_ref().is_some_and(|piece| piece.is_still()),
            _ => false,
        }
    }

    /// Whether its picture changes even if the game does not.
    pub(super) fn is_animated(&self) -> bool {
        !self.scene.is_still() || self.piece.as_ref().is_some_and(|piece| piece.is_easing())
    }

    pub(super) fn is_untimed(&self) -> bool {
        self.state.setup.is_untimed()
    }
}

fn differ_only_in_points(old: &State, new: &State) -> bool {
    let is_same_position = old.turn == new.turn
        && old.grid == new.grid
        && old.settings() == new.settings()
        && old.status == new.status;
    // A mod that has been changed may deal other pieces, or give them other shapes.
    let has_same_pieces =
        old.hand() == new.hand() && old.dealt == new.dealt && old.content().pieces == new.content().pieces;
    is_same_position && has_same_pieces && !old.has_other_moves() && !new.has_other_moves()
}
