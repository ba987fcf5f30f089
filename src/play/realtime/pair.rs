//! How a pair handles.

use std::collections::VecDeque;

use super::controller::{Action, Controller, Part, Way};
use super::pad::{Button, Keys};
use super::timing::{FLOOR_KICKS, QUICK_TURN, ROW, Timing};
use crate::rules::puyo::{Pair, Reach};
use crate::rules::{Facing, Move, Placement, State, Turning};

/// How far a puzzle's pair falls in a frame once it has been placed.
const DROP_SPEED: i32 = ROW * 3 / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    /// In a puzzle it waits above the board.
    Waiting,
    Dropping,
    Falling,
}

#[derive(Clone)]
pub struct PairController {
    pair: Pair,
    placement: Placement,
    reach: Reach,
    timing: &'static Timing,
    motion: Motion,
    /// Of the pivot's lower edge.
    altitude: i32,
    /// The altitude of the first row above the visible ones.
    top: i32,
    gravity: [i32; 2],
    rested: u32,
    floor_kicks: u32,
    /// Frames left for the second press of a quick turn.
    quick_turn: u32,
    drop_points: u32,
    /// How far the picture still lags behind: in columns, and in quarter turns clockwise.
    slide: f32,
    swing: f32,
}

impl PairController {
    /// `None` if there is no room for a pair.
    pub fn spawn(pair: Pair, state: &State) -> Option<Self> {
        let settings = state.settings();
        let (timing, reach) = (Timing::of(settings.rules), Reach::new(&state.grid, settings));
        let placement = Placement { column: settings.spawn_column(), facing: Facing::North };
        let motion = if state.setup.is_untimed() { Motion::Waiting } else { Motion::Falling };
        let top = settings.height as i32 * ROW;
        // In `tsu` the pivot starts within the top visible row, and sinks into view.
        let altitude = if timing.teaching || motion == Motion::Waiting { top } else { top - 1 };
        reach.allows(placement).then(|| Self {
            pair,
            placement,
            reach,
            timing,
            motion,
            altitude,
            top,
            gravity: timing.gravity(state),
            rested: 0,
            floor_kicks: 0,
            quick_turn: 0,
            drop_points: 0,
            slide: 0.0,
            swing: 0.0,
        })
    }

    /// Where to draw the pivot and the satellite, in columns and rows.
    pub(super) fn positions(&self) -> [[f32; 2]; 2] {
        let pivot = [self.placement.column as f32 + self.slide, self.altitude as f32 / ROW as f32];
        let angle = (self.placement.facing as u8 as f32 + self.swing) * std::f32::consts::FRAC_PI_2;
        [pivot, [pivot[0] + angle.sin(), pivot[1] + angle.cos()]]
    }

    /// Whether keys are ignored until a step or turn is over.
    fn is_deliberate(&self) -> bool {
        self.timing.teaching && self.motion == Motion::Falling
    }

    /// Moves the picture a frame closer to the placement.
    fn animate(&mut self) {
        let deliberate = self.is_deliberate();
        let close = |lag: f32, frames: u32| {
            let by = if deliberate { 1.0 / frames as f32 } else { (lag.abs() * 0.4).max(0.12) };
            lag - lag.clamp(-by, by)
        };
        self.slide = close(self.slide, self.timing.step);
        self.swing = close(self.swing, self.timing.turn);
    }

    fn step_teaching(&mut self, keys: &Keys) -> Option<Action> {
        if self.fall(is_hurried(keys)) {
            Some(Action::Locked)
        } else if keys.holds(Button::Right) {
            self.shift(1)
        } else if keys.holds(Button::Left) {
            self.shift(-1)
        } else if keys.holds(Button::Clockwise) || keys.holds(Button::Anticlockwise) {
            self.turn(Turning::Anticlockwise)
        } else {
            None
        }
    }

    fn step_arcade(&mut self, keys: &Keys) -> Option<Action> {
        self.quick_turn = self.quick_turn.saturating_sub(1);
        let shifted = keys.shift.and_then(|right| self.shift(right));
        let turned = keys.pressed.and_then(Button::turning).and_then(|turning| self.turn(turning));
        let turned = if keys.pressed == Some(Button::HalfTurn) { self.half_turn() } else { turned };
        if self.fall(is_hurried(keys)) { Some(Action::Locked) } else { turned.or(shifted) }
    }

    /// Falls for a frame, and says whether it is time to lock.
    fn fall(&mut self, soft: bool) -> bool {
        let row = |altitude: i32| (altitude as u32).div_ceil(ROW as u32);
        let lower = (self.altitude - self.gravity[usize::from(soft)]).max(self.floor(self.placement));
        if soft {
            self.drop_points += row(self.altitude) - row(lower);
        }
        // `tsu` has one allowance for all of a pair's rests.
        if lower < self.altitude && self.timing.teaching {
            self.rested = 0;
        }
        self.altitude = lower;
        self.rested += u32::from(self.is_resting());
        let forced = self.floor_kicks >= FLOOR_KICKS || soft && !self.timing.teaching;
        self.is_resting() && (self.rested > self.timing.lock || forced)
    }

    fn floor(&self, placement: Placement) -> i32 {
        self.reach.resting_row(placement) as i32 * ROW
    }

    fn is_resting(&self) -> bool {
        self.altitude <= self.floor(self.placement)
    }

    fn fits(&self, placement: Placement) -> bool {
        self.reach.allows(placement) && self.altitude >= self.floor(placement)
    }

    fn move_to(&mut self, to: Placement, quarter_turns: f32) {
        self.slide += self.placement.column as f32 - to.column as f32;
        self.swing -= quarter_turns;
        self.placement = to;
    }

    fn shift(&mut self, right: isize) -> Option<Action> {
        let to = Some(self.placement.shifted(right)).filter(|&to| self.fits(to))?;
        self.move_to(to, 0.0);
        Some(Action::Shifted)
    }

    fn turn(&mut self, turning: Turning) -> Option<Action> {
        let to = self.placement.turned(turning);
        if to.facing == Facing::South {
            self.make_room_below(to)?;
        }
        match [to, to.kicked()].into_iter().find(|&to| self.fits(to)) {
            Some(to) => self.move_to(to, quarters(turning)),
            None => self.try_quick_turn(turning)?,
        }
        Some(Action::Turned)
    }

    /// Two quarter turns, or between two walls the two presses of a quick turn.
    fn half_turn(&mut self) -> Option<Action> {
        let goal = self.placement.facing.turned(Turning::Clockwise).turned(Turning::Clockwise);
        let twice = |turning| {
            let mut piece = Self { quick_turn: 0, ..self.clone() };
            piece.turn(turning);
            piece.turn(turning);
            Some(piece).filter(|piece| piece.placement.facing == goal)
        };
        *self = twice(Turning::Clockwise).or_else(|| twice(Turning::Anticlockwise))?;
        Some(Action::Turned)
    }

    /// The floor kick.
    fn make_room_below(&mut self, to: Placement) -> Option<()> {
        let mut needed = self.reach.allows(to).then(|| self.floor(to))?;
        if self.timing.teaching {
            // The teaching game also clears the corner that the satellite swings through.
            let corner = self.reach.height(self.placement.satellite_column()) as i32 + 1;
            needed = needed.max((corner * ROW).min(self.top));
        }
        if self.altitude < needed {
            self.move_to_altitude(needed)?;
            if self.timing.teaching {
                self.rested = 0;
            }
        }
        Some(())
    }

    /// A pair can be lifted only so often, or turning could keep it in the air for ever.
    fn move_to_altitude(&mut self, altitude: i32) -> Option<()> {
        if altitude > self.altitude {
            self.floor_kicks = Some(self.floor_kicks + 1).filter(|&kicks| kicks <= FLOOR_KICKS)?;
        }
        self.altitude = altitude;
        Some(())
    }

    /// Hemmed in on both sides, a second press makes the halves change places.
    fn try_quick_turn(&mut self, turning: Turning) -> Option<()> {
        let to = self.placement.turned(turning).turned(turning);
        let altitude = self.altitude + self.placement.facing.offset().1 as i32 * ROW;
        if self.timing.teaching || !self.reach.allows(to) || altitude >= self.top + ROW {
            return None;
        }
        if std::mem::take(&mut self.quick_turn) == 0 {
            self.quick_turn = QUICK_TURN + 1;
            return None;
        }
        self.move_to_altitude(altitude)?;
        self.move_to(to, 2.0 * quarters(turning));
        Some(())
    }
}

impl Controller for PairController {
    fn boxed_clone(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn as_move(&self) -> Move {
        Move::from(self.placement).with_drop_points(self.drop_points)
    }

    fn parts(&self) -> Vec<Part> {
        let [pivot, satellite] = self.positions();
        vec![
            Part { cell: self.pair.satellite, at: satellite, is_marked: false },
            Part { cell: self.pair.pivot, at: pivot, is_marked: true },
        ]
    }

    fn can_be_aimed(&self) -> bool {
        self.motion == Motion::Waiting
    }

    fn is_still(&self) -> bool {
        self.can_be_aimed()
    }

    fn refit(&mut self, state: &State) -> bool {
        (self.reach, self.gravity) = (Reach::new(&state.grid, state.settings()), self.timing.gravity(state));
        let has_room = self.reach.allows(self.placement);
        if has_room {
            self.altitude = self.altitude.max(self.floor(self.placement));
        }
        has_room
    }

    fn is_easing(&self) -> bool {
        self.slide != 0.0 || self.swing != 0.0
    }

    fn step(&mut self, keys: &Keys, is_busy: bool) -> Option<Action> {
        self.animate();
        match self.motion {
            Motion::Waiting => self.aim_with(keys.shift, keys.pressed),
            Motion::Dropping => {
                self.altitude = (self.altitude - DROP_SPEED).max(self.floor(self.placement));
                self.is_resting().then_some(Action::Locked)
            }
            // Keys are ignored: it falls, and the lock count runs, but locking waits.
            Motion::Falling if self.timing.teaching && is_busy => {
                self.fall(false);
                None
            }
            Motion::Falling if self.timing.teaching => self.step_teaching(keys),
            Motion::Falling => self.step_arcade(keys),
        }
    }

    /// A waiting pair skips what is not legal, so that it can get to every legal placement.
    fn aim_with(&mut self, shift: Option<isize>, pressed: Option<Button>) -> Option<Action> {
        let mut action = None;
        let open = self.reach.open_columns().len() as isize;
        let along = shift.into_iter().flat_map(|right| (1..open).map(move |far| far * right));
        if let Some(to) = along.map(|by| self.placement.shifted(by)).find(|&to| self.reach.allows(to)) {
            self.move_to(to, 0.0);
            action = Some(Action::Shifted);
        }
        let is_half = pressed == Some(Button::HalfTurn);
        if let Some(turning) = pressed.and_then(Button::turning).or(is_half.then_some(Turning::Clockwise)) {
            let turns = std::iter::successors(Some(self.placement), |from| Some(from.turned(turning)))
                .zip(0_u8..4)
                .skip(1 + usize::from(is_half));
            let mut tries = turns.flat_map(|(to, turns)| [(to, turns), (to.kicked(), turns)]);
            let (to, turns) = tries.find(|&(to, _)| self.reach.allows(to))?;
            self.move_to(to, f32::from(turns) * quarters(turning));
            action = Some(Action::Turned);
        }
        if matches!(pressed, Some(Button::Down | Button::Drop)) {
            self.motion = Motion::Dropping;
        }
        action
    }

    fn go_to(&mut self, played: Move) {
        if let Move::Place { placement, .. } = played {
            let quarters = (placement.facing as i8 - self.placement.facing as i8 + 5) % 4 - 1;
            self.move_to(placement, quarters.into());
        }
    }

    fn way_to(&self, played: Move) -> Option<Way> {
        let Move::Place { placement: goal, .. } = played else { return None };
        let pose = |piece: &Self| (piece.placement, piece.altitude, piece.quick_turn > 0);
        let (mut seen, mut queue) = (vec![pose(self)], VecDeque::from([(self.clone(), None)]));
        // Turns come first, since a pair beside a high column may have no room for one.
        let buttons = [Button::Clockwise, Button::Anticlockwise, Button::Left, Button::Right];
        while let Some((piece, first)) = queue.pop_front() {
            if self.pair.usual(piece.placement) == goal {
                return Some(first.map_or(Way::Finish(Button::Down), Way::Tap));
            }
            for &button in &buttons[usize::from(self.timing.teaching)..] {
                let (mut next, keys) = (piece.clone(), Keys::of(button));
                keys.shift.and_then(|right| next.shift(right));
                button.turning().and_then(|turning| next.turn(turning));
                if !seen.contains(&pose(&next)) {
                    seen.push(pose(&next));
                    queue.push_back((next, first.or(Some(button))));
                }
            }
        }
        None
    }

    fn aim_at(&mut self, column: usize) {
        let same_way = self.reach.placements().filter(|to| to.facing == self.placement.facing);
        if let (Motion::Waiting, Some(to)) =
            (self.motion, same_way.min_by_key(|to| to.column.abs_diff(column)))
        {
            self.move_to(to, 0.0);
        }
    }
}

/// These rules have no hard drop, but whoever comes from the puzzles will try its key.
fn is_hurried(keys: &Keys) -> bool {
    keys.holds(Button::Down) || keys.holds(Button::Drop)
}

fn quarters(turning: Turning) -> f32 {
    if turning == Turning::Clockwise { 1.0 } else { -1.0 }
}
