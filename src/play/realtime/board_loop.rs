//! One board's loop, whose states are the twelve modes of the teaching game.

mod asides;

use std::collections::VecDeque;

use self::asides::Interrupted;
use super::block::BlockController;
use super::controller::{Action, Controller};
use super::pad::{Button, Keys};
use super::pair::PairController;
use super::scene::Scene;
use super::sound_cue::SoundCue;
use super::timing::Timing;
use crate::mods::game::Record;
use crate::rules::{Event, Hand, Loss, Move, State, Status, Step};

/// One of these runs in each frame, so every change of phase costs a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Only under mods: it waits for an action or a pick.
    EmptyHanded,
    /// Waits for the rules and the mods to resolve the whole turn.
    Resolving,
    /// Also where a won game ends.
    GameOver,
    /// The closing picture.
    EndScreen,
}

/// How many presses made during a puzzle's chain carry over to the next pair.
const TYPE_AHEAD: usize = 8;

/// The frames at which a move that is being shown is aimed, and dropped.
const ACTING: [u32; 2] = [14, 44];

/// About how long the cells over a link take to fall.
const FALL_FRAMES: u32 = 16;

pub struct BoardLoop {
    timing: &'static Timing,
    pub phase: Phase,
    /// Frames spent in the phase.
    pub frames: u32,
    /// How long the cells that are falling take to land.
    flight_frames: u32,
    /// When the board was last at rest.
    was_in_danger: bool,
    pub scene: Scene,
    /// The game as it stood when the board was last at rest.
    pub state: State,
    /// What it will be once `unplayed` has been shown.
    coming: Option<State>,
    unplayed: VecDeque<Event>,
    pub piece: Option<Box<dyn Controller>>,
    /// The move that [`Phase::Resolving`] waits on.
    wanted: Option<Move>,
    /// From an action, a pick or a timer until the board can be played again.
    interrupted: Option<Interrupted>,
    typed_ahead: Vec<(Option<isize>, Option<Button>)>,
    /// Whether the piece may lock by itself. In a replay the record says when it does.
    pub may_lock: bool,
    /// What the links that have been shown send, until the match takes it.
    pub attack: u32,
    /// Since the simulation last took them.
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
            coming: None,
            unplayed: VecDeque::new(),
            piece: None,
            wanted: None,
            interrupted: None,
            typed_ahead: Vec::new(),
            may_lock: true,
            attack: 0,
            cues: Vec::new(),
        }
    }

    /// Plays a new game's opening.
    pub fn open(record: &Record) -> Self {
        let mut board_loop =
            Self::new(Phase::Start, Scene::before(record), State::new(record.state.setup.clone()));
        board_loop.queue_last_turn(record);
        board_loop
    }

    /// Goes straight to the end of the record.
    pub fn resume(record: &Record) -> Self {
        let mut board_loop = Self::new(Phase::Spawn, Scene::after(record), record.state.clone());
        board_loop.bring_next_step();
        board_loop
    }

    /// Takes on a record that was played again. If only its points differ, the pair stays in hand.
    pub fn follow(&mut self, record: &Record) {
        let (old, new) = (&self.state, &record.state);
        let same_place = (old.turn, &old.grid, old.settings(), old.status)
            == (new.turn, &new.grid, new.settings(), new.status);
        // A mod that has been changed may deal other pieces, or give them other shapes.
        let same_pieces = (&old.hand(), &old.dealt, &old.content().pieces)
            == (&new.hand(), &new.dealt, &new.content().pieces);
        if same_place
            && same_pieces
            && self.coming.is_none()
            && !old.has_other_moves()
            && !new.has_other_moves()
        {
            (self.scene, self.state) = (Scene::after(record), new.clone());
        } else {
            *self = Self::resume(record);
        }
    }

    pub fn wanted(&self) -> Option<Move> {
        self.wanted
    }

    /// The held piece and the first step of the preview, as they are to be shown.
    pub fn hand(&self) -> Hand {
        let placed = self.wanted.filter(|played| !played.is_aside());
        let (state, played) = (&self.state, placed.or_else(|| Some(self.piece.as_ref()?.as_move())));
        let left =
            played.and_then(|played| state.hand().play(state, played.finesse().hold)).map(|(_, left)| left);
        let coming = self.coming.as_ref().filter(|_| self.interrupted.is_none() || self.piece.is_none());
        coming.map(|coming| coming.hand()).or(left).unwrap_or_else(|| state.hand())
    }

    /// A step of the preview, by its number.
    pub fn upcoming(&self, number: usize) -> Option<Step> {
        self.outcome().step(number)
    }

    /// Locks a move, as if the player had just made it.
    pub fn fix(&mut self, played: Move) {
        self.wanted = Some(played);
        self.interrupt(played);
        self.enter(Phase::Resolving);
    }

    /// The wanted move is now the record's last.
    pub fn queue_last_turn(&mut self, record: &Record) {
        self.unplayed =
            record.turns.last().map(|turn| turn.events.iter().cloned().collect()).unwrap_or_default();
        (self.coming, self.wanted) = (Some(record.state.clone()), None);
        self.skip_if_quiet();
    }

    /// How many of the last turn's events have not been shown yet.
    pub fn unplayed(&self) -> usize {
        self.unplayed.len()
    }

    /// The score as far as the last turn has been played out.
    pub fn score_so_far(&self) -> i64 {
        self.unplayed.iter().map(Event::points).fold(self.outcome().score, i64::saturating_sub)
    }

    /// What the rest of the chain will send, and about how many frames it has left.
    pub fn rest_of_chain(&self) -> (u32, u32) {
        let links = self.unplayed.iter().filter(|event| matches!(event, Event::Link(_))).count() as u32;
        let attack = self.unplayed.iter().map(Event::attack).fold(0, u32::saturating_add);
        (attack, links * (self.timing.pop + self.timing.bounce + FALL_FRAMES))
    }

    /// The game as it will be when the board is next at rest.
    pub fn outcome(&self) -> &State {
        self.coming.as_ref().unwrap_or(&self.state)
    }

    /// Whether a turn has been played out in this very frame, and the game goes on.
    pub fn has_just_rested(&self) -> bool {
        self.phase == Phase::Spawn && self.frames == 0 && self.state.status == Status::Playing
    }

    /// How the game ended, once that has been shown. A pair with no room to come in ends it too.
    pub fn result(&self) -> Option<Status> {
        let status = if self.state.status == Status::Playing {
            Status::Lost(self.state.family().blockage(&self.state).unwrap_or(Loss::ToppedOut))
        } else {
            self.state.status
        };
        matches!(self.phase, Phase::GameOver | Phase::EndScreen).then_some(status)
    }

    pub fn is_steering(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Moving | Phase::Rotating)
    }

    /// Whether a turn has been resolved, and is still being shown.
    pub fn is_playing_out(&self) -> bool {
        self.coming.is_some()
    }

    /// Whether the game waits for the player, or is over.
    pub fn is_waiting(&self) -> bool {
        self.result().is_some()
            || self.is_empty_handed() && (self.is_untimed() || self.is_choosing())
            || self.phase == Phase::Playing && self.piece.as_ref().is_some_and(|piece| piece.is_still())
    }

    /// A frame in which the game stands still, but pop-ups and the like run their course.
    pub fn idle(&mut self) {
        self.scene.tick();
    }

    pub fn step(&mut self, keys: &Keys) {
        self.scene.tick();
        self.frames = self.frames.saturating_add(1);
        self.remember_early_keys(keys);
        match self.phase {
            Phase::Start => self.enter(Phase::CheckFall),
            Phase::CheckFall => self.check_fall(),
            Phase::Fall => self.fall(),
            Phase::CheckErase => self.check_erase(),
            Phase::Erasing if self.frames > self.timing.pop => {
                self.cues.extend(self.scene.finish_pop().as_ref().and_then(SoundCue::of_burst));
                self.enter(Phase::CheckFall);
            }
            Phase::Spawn
                if self.is_untimed() || self.interrupted.is_some() || self.frames >= self.timing.entry =>
            {
                self.bring_next_step()
            }
            Phase::Playing | Phase::Moving | Phase::Rotating => self.steer(keys),
            Phase::Resolving if self.wanted.is_none() => self.enter(Phase::CheckFall),
            Phase::GameOver => {
                self.cues.push(if self.state.status == Status::Won { SoundCue::Win } else { SoundCue::Lose });
                self.enter(Phase::EndScreen);
            }
            Phase::Erasing | Phase::Spawn | Phase::EmptyHanded | Phase::Resolving | Phase::EndScreen => {}
        }
    }

    /// A frame of a puzzle in which the piece makes `played` by itself, slowly enough to follow.
    pub fn act_out(&mut self, played: Move) {
        let mut keys = Keys::default();
        if played.is_aside() && self.is_ready() && self.frames >= ACTING[1] {
            return self.fix(played);
        } else if played.is_aside() {
            return self.step(&keys);
        }
        if let Some(piece) = self.piece.as_mut().filter(|_| self.phase == Phase::Playing) {
            if self.frames == ACTING[0] {
                piece.go_to(played);
            }
            keys.pressed = (self.frames >= ACTING[1] && piece.is_still()).then_some(Button::Drop);
        }
        self.step(&keys);
        self.wanted = self.wanted.map(|_| played);
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.frames) = (phase, 0);
    }

    fn begin(&mut self, event: Event) {
        self.attack = self.attack.saturating_add(event.attack());
        self.cues.extend(SoundCue::of(&event).into_iter().chain(SoundCue::played_in(&event)));
        self.scene.begin(event);
    }

    fn is_untimed(&self) -> bool {
        self.state.setup.is_untimed()
    }

    /// Shows the events that take no time, up to the next that does.
    fn pay(&mut self) {
        while let Some(event) = self.unplayed.pop_front_if(|event| event.leaves_the_board_alone()) {
            self.begin(event);
        }
    }

    fn check_fall(&mut self) {
        self.piece = self.piece.take().filter(|_| self.interrupted.is_some());
        // Points that come before a fall, such as those of `onStart`.
        if self.unplayed.iter().any(|event| !event.leaves_the_board_alone()) {
            self.pay();
        }
        match self
            .unplayed
            .pop_front_if(|event| matches!(event, Event::Land(_) | Event::Fall(_) | Event::BoardEdit(_)))
        {
            Some(event) => {
                let flights = self.timing.flights(&event);
                self.flight_frames = flights.iter().map(|flight| flight.frames).max().unwrap_or(1);
                self.begin(event);
                self.enter(Phase::Fall);
            }
            None => self.enter(Phase::CheckErase),
        }
    }

    fn fall(&mut self) {
        self.scene.fall();
        let bounce = if self.interrupted.is_some() { 0 } else { self.timing.bounce };
        if self.frames >= self.flight_frames + bounce {
            self.enter(Phase::CheckErase);
        }
    }

    fn check_erase(&mut self) {
        self.pay();
        if let Some(link) = self.unplayed.pop_front_if(|event| matches!(event, Event::Link(_))) {
            self.begin(link);
            self.enter(Phase::Erasing);
        } else if !self.unplayed.is_empty() {
            self.enter(Phase::CheckFall);
        } else {
            let state = self.coming.take().unwrap_or_else(|| self.state.clone());
            self.rest_in(state);
            let is_in_danger = self.is_in_danger();
            self.cues.extend((is_in_danger && !self.was_in_danger).then_some(SoundCue::Danger));
            self.was_in_danger = is_in_danger;
            self.enter(Phase::Spawn);
        }
    }

    fn bring_next_step(&mut self) {
        self.interrupted = None;
        let kept = self.piece.take();
        match self.state.next_step() {
            _ if self.state.status != Status::Playing => self.enter(Phase::GameOver),
            _ if self.state.offer().is_some() => self.enter(Phase::EmptyHanded),
            Some(Step::Action(_)) | None => self.enter(Phase::EmptyHanded),
            Some(Step::Garbage(_)) => self.fix(Move::Garbage),
            Some(_) => {
                self.piece = kept.or_else(|| spawn(&self.state));
                let Some(piece) = &mut self.piece else { return self.enter(Phase::GameOver) };
                for (shift, pressed) in self.typed_ahead.drain(..) {
                    piece.aim_with(shift, pressed);
                }
                self.enter(Phase::Playing);
            }
        }
    }

    /// Aiming may run ahead of a puzzle's animations. Dropping may not, so nothing is placed unseen.
    fn remember_early_keys(&mut self, keys: &Keys) {
        let aims = keys.pressed.is_some_and(|button| !matches!(button, Button::Down | Button::Drop));
        let in_hand = self.is_steering()
            && self.piece.as_ref().is_some_and(|piece| !self.is_untimed() || piece.can_be_aimed());
        if aims
            && (self.is_untimed() || self.timing.keeps_early_keys)
            && !in_hand
            && !self.is_empty_handed()
            && self.typed_ahead.len() < TYPE_AHEAD
        {
            self.typed_ahead.push((keys.shift, keys.pressed));
        }
    }

    fn steer(&mut self, keys: &Keys) {
        let Some(piece) = &mut self.piece else { return };
        let action = piece.step(keys, self.phase != Phase::Playing);
        let played = piece.as_move();
        self.cues.extend(match action {
            Some(Action::Shifted) => Some(SoundCue::Shift),
            Some(Action::Turned) => Some(SoundCue::Turn),
            _ => None,
        });
        match (action, self.phase) {
            (Some(Action::Locked), _) if self.may_lock => self.fix(played),
            (Some(Action::Locked), _) => {}
            (Some(Action::Shifted), _) => self.enter(Phase::Moving),
            (Some(Action::Turned), _) => self.enter(Phase::Rotating),
            (None, Phase::Moving) if self.frames >= self.timing.step => self.enter(Phase::Playing),
            (None, Phase::Rotating) if self.frames >= self.timing.turn => self.enter(Phase::Playing),
            (None, _) => {}
        }
    }
}

/// `None` if there is no room for the next piece, or it is not one.
fn spawn(state: &State) -> Option<Box<dyn Controller>> {
    Some(match state.next_step()? {
        Step::Pair(pair) => Box::new(PairController::spawn(pair, state)?),
        step => Box::new(BlockController::spawn(state.shape_of(&step)?, state)?),
    })
}
