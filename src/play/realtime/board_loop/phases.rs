//! What a board does in one frame of each phase. Replays depend on how many frames each of them takes.

use super::{BoardLoop, Phase};
use crate::play::realtime::block::BlockController;
use crate::play::realtime::controller::{Action, SteeredPiece};
use crate::play::realtime::pad::{Button, Keys};
use crate::play::realtime::pair::PairController;
use crate::play::realtime::sound_cue::SoundCue;
use crate::rules::{Event, Move, State, Status, Step};

/// How many presses that are made between two pieces count for the next.
const MAX_EARLY_KEYS: usize = 8;

/// The frame of its turn in which a demonstrated move is aimed.
const DEMONSTRATION_AIM_FRAME: u32 = 14;

/// The first frame of its turn in which a demonstrated move may be made.
const DEMONSTRATION_DROP_FRAME: u32 = 44;

impl BoardLoop {
    /// Passes a frame in which the game stands still, and only pop-ups and other effects go on.
    pub fn idle(&mut self) {
        self.scene.tick();
        self.tick_dialogue();
    }

    /// Plays one frame.
    pub fn step(&mut self, keys: &Keys) {
        self.scene.tick();
        self.tick_dialogue();
        self.frames = self.frames.saturating_add(1);
        self.remember_early_keys(keys);
        match self.phase {
            Phase::Start => self.enter(Phase::CheckFall),
            Phase::CheckFall => self.check_fall(),
            Phase::Fall => self.fall(),
            Phase::CheckErase => self.check_erase(),
            Phase::Erasing => self.erase(),
            Phase::Spawn => self.wait_for_next_step(),
            Phase::Playing | Phase::Moving | Phase::Rotating => self.steer(keys),
            Phase::Resolving if self.wanted.is_none() => self.enter(Phase::CheckFall),
            Phase::GameOver => {
                let is_won = self.state.status == Status::Won;
                self.cues.push(if is_won { SoundCue::Win } else { SoundCue::Lose });
                self.enter(Phase::EndScreen);
            }
            Phase::EmptyHanded | Phase::Resolving | Phase::EndScreen => {}
        }
    }

    /// Plays one frame of an untimed game, in which the board makes `played` by itself, slowly enough to follow.
    pub fn demonstrate(&mut self, played: Move) {
        let is_time = self.frames >= DEMONSTRATION_DROP_FRAME;
        let mut keys = Keys::default();
        if played.is_mod_move() {
            return if is_time && self.is_ready() { self.commit_move(played) } else { self.step(&keys) };
        }
        if let (Phase::Playing, Some(piece)) = (self.phase, &mut self.piece) {
            if self.frames == DEMONSTRATION_AIM_FRAME {
                piece.go_to(played);
            }
            if is_time && piece.is_still() {
                keys.pressed = Some(Button::Drop);
            }
        }
        self.step(&keys);
        if self.wanted.is_some() {
            self.wanted = Some(played);
        }
    }

    /// Ends the animation of an untimed game's turn at once, in silence.
    pub fn skip_animation(&mut self) {
        while self.is_untimed() && self.is_animating_turn() {
            self.step(&Keys::default());
            self.cues.clear();
        }
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.frames = 0;
    }

    fn begin_event(&mut self, event: Event) {
        self.attack = self.attack.saturating_add(event.attack());
        self.cues.extend(SoundCue::of(&event));
        self.cues.extend(SoundCue::played_in(&event));
        self.scene.begin(event);
    }

    /// Shows the events that take no time, such as points, up to the next one that does.
    pub(super) fn show_instant_events(&mut self) {
        while let Some(event) = self.unplayed.pop_front_if(|event| event.leaves_the_board_alone()) {
            self.begin_event(event);
        }
    }

    fn check_fall(&mut self) {
        if self.interrupted.is_none() {
            self.piece = None;
        }
        // Some points come before a fall, such as those of `onStart`.
        if !self.unplayed.iter().all(Event::leaves_the_board_alone) {
            self.show_instant_events();
        }
        let moves_cells =
            |event: &mut Event| matches!(event, Event::Land(_) | Event::Fall(_) | Event::BoardEdit(_));
        let Some(event) = self.unplayed.pop_front_if(moves_cells) else {
            return self.enter(Phase::CheckErase);
        };
        let flights = self.timing.flights(&event);
        self.flight_frames = flights.iter().map(|flight| flight.frames).max().unwrap_or(1);
        self.begin_event(event);
        self.enter(Phase::Fall);
    }

    fn fall(&mut self) {
        self.scene.fall();
        let bounce = if self.interrupted.is_some() { 0 } else { self.timing.bounce };
        if self.frames >= self.flight_frames + bounce {
            self.enter(Phase::CheckErase);
        }
    }

    fn check_erase(&mut self) {
        self.show_instant_events();
        if let Some(link) = self.unplayed.pop_front_if(|event| matches!(event, Event::Link(_))) {
            self.begin_event(link);
            self.enter(Phase::Erasing);
        } else if self.unplayed.is_empty() {
            self.end_turn();
        } else {
            self.enter(Phase::CheckFall);
        }
    }

    fn erase(&mut self) {
        if self.frames <= self.timing.pop {
            return;
        }
        if let Some(link) = self.scene.finish_pop() {
            self.cues.extend(SoundCue::of_burst(&link));
        }
        self.enter(Phase::CheckFall);
    }

    fn end_turn(&mut self) {
        if let Some(state) = self.next_state.take() {
            self.rest_in(state);
        }
        let is_in_danger = self.is_in_danger();
        if is_in_danger && !self.was_in_danger {
            self.cues.push(SoundCue::Danger);
        }
        self.was_in_danger = is_in_danger;
        self.enter(Phase::Spawn);
    }

    fn wait_for_next_step(&mut self) {
        if self.is_untimed() || self.interrupted.is_some() || self.frames >= self.timing.entry {
            self.bring_next_step();
        }
    }

    pub(super) fn bring_next_step(&mut self) {
        self.interrupted = None;
        let kept_piece = self.piece.take();
        match self.state.next_step() {
            _ if self.state.status != Status::Playing => self.enter(Phase::GameOver),
            _ if self.state.offer().is_some() => self.enter(Phase::EmptyHanded),
            Some(Step::Action(_)) | None => self.enter(Phase::EmptyHanded),
            Some(Step::Garbage(_)) => self.commit_move(Move::Garbage),
            Some(_) => {
                self.piece = kept_piece.or_else(|| spawn(&self.state));
                let Some(piece) = &mut self.piece else { return self.enter(Phase::EmptyHanded) };
                for keys in self.early_keys.drain(..) {
                    piece.aim_with(keys.shift, keys.pressed);
                }
                self.enter(Phase::Playing);
            }
        }
    }

    /// Takes back the piece that has just locked, before the rules have seen it. One that came from the hold does so again.
    pub(in crate::play::realtime) fn give_piece_back(&mut self) {
        let has_held = self.wanted.take().is_some_and(|played| played.finesse().hold);
        self.piece = None;
        self.bring_next_step();
        if let Some(piece) = self.piece.as_mut().filter(|_| has_held) {
            piece.aim_with(None, Some(Button::Hold));
        }
        self.cues.push(SoundCue::Danger);
    }

    /// Lets aiming run ahead of the animation. Dropping may not, so that nothing is placed unseen.
    fn remember_early_keys(&mut self, keys: &Keys) {
        let is_aiming = keys.pressed.is_some_and(|button| !matches!(button, Button::Down | Button::Drop));
        let keeps_early_keys = self.is_untimed() || self.timing.keeps_early_keys;
        if is_aiming && keeps_early_keys && !self.is_ready() && self.early_keys.len() < MAX_EARLY_KEYS {
            self.early_keys.push(*keys);
        }
    }

    fn steer(&mut self, keys: &Keys) {
        let Some(piece) = &mut self.piece else { return };
        let is_busy = self.phase != Phase::Playing;
        match (piece.step(keys, is_busy), self.phase) {
            (Some(Action::Locked), _) if self.may_lock => {
                let played = piece.as_move();
                self.commit_move(played);
            }
            (Some(Action::Shifted), _) => {
                self.cues.push(SoundCue::Shift);
                self.enter(Phase::Moving);
            }
            (Some(Action::Turned), _) => {
                self.cues.push(SoundCue::Turn);
                self.enter(Phase::Rotating);
            }
            (None, Phase::Moving) if self.frames >= self.timing.step => self.enter(Phase::Playing),
            (None, Phase::Rotating) if self.frames >= self.timing.turn => self.enter(Phase::Playing),
            _ => {}
        }
    }
}

/// The controller of the next piece. The rules end a game whose piece has no room, so one that goes on has room.
fn spawn(state: &State) -> Option<SteeredPiece> {
    Some(match state.next_step()? {
        Step::Pair(pair) => SteeredPiece::Pair(Box::new(PairController::spawn(pair, state)?)),
        step => SteeredPiece::Block(Box::new(BlockController::spawn(state.shape_of(&step)?, state)?)),
    })
}
