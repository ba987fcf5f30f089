//! How a pair moves under the keys: in a puzzle, under the `classic` rules and under `tsu`.

use std::collections::VecDeque;

use super::controller::{Action, Controller, Part, Way};
use super::pad::{Button, Keys};
use super::timing::{Gravity, ROW, Timing};
use crate::rules::puyo::{Pair, Reach};
use crate::rules::{Facing, Move, Placement, State, Turning};

/// How far a puzzle's pair falls in a frame once it has been placed.
const DROP_SPEED: i32 = ROW * 3 / 2;

/// After this many floor kicks a pair locks when it next rests, so it cannot be kept up for ever.
const MAX_FLOOR_KICKS: u32 = 8;

/// The most frames between the two presses of a quick turn.
const QUICK_TURN_FRAMES: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Motion {
    /// In an untimed game, the pair waits above the board.
    Waiting,
    /// It has been placed from there, and is on its way down.
    Dropping,
    /// In a timed game, it falls by itself.
    Falling,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PairController {
    pair: Pair,
    placement: Placement,
    reach: Reach,
    timing: &'static Timing,
    lock_delay: u32,
    motion: Motion,
    /// The height of the pivot's lower edge, in units of which a [`ROW`] has many.
    altitude: i32,
    /// The altitude of the first row above the visible ones.
    top: i32,
    gravity: Gravity,
    /// The frames that it has rested on the stack. It locks after enough of them.
    rested: u32,
    floor_kicks: u32,
    /// The frames that are left for the second press of a quick turn.
    quick_turn: u32,
    drop_points: u32,
    /// How many columns the picture still lags behind.
    slide: f32,
    /// How many quarter turns clockwise the picture still lags behind.
    swing: f32,
}

impl PairController {
    /// `None` if there is no room for a pair.
    pub fn spawn(pair: Pair, state: &State) -> Option<Self> {
        let settings = state.settings();
        let timing = Timing::of(settings.rules);
        let reach = Reach::new(&state.grid, settings);
        let placement = Placement { column: settings.spawn_column(), facing: Facing::North };
        let motion = if state.setup.is_untimed() { Motion::Waiting } else { Motion::Falling };
        let top = settings.height as i32 * ROW;
        // In `tsu` the pivot starts within the top visible row, and sinks into view.
        let altitude = if timing.teaching || motion == Motion::Waiting { top } else { top - 1 };
        if !reach.allows(placement) {
            return None;
        }
        Some(Self {
            pair,
            placement,
            reach,
            timing,
            lock_delay: settings.lock_delay as u32,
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
        let is_deliberate = self.is_deliberate();
        let catch_up = |lag: f32, frames: u32| {
            let by = if is_deliberate { 1.0 / frames as f32 } else { (lag.abs() * 0.4).max(0.12) };
            lag - lag.clamp(-by, by)
        };
        self.slide = catch_up(self.slide, self.timing.step);
        self.swing = catch_up(self.swing, self.timing.turn);
    }

    /// One frame under `classic`, which reads held keys and takes one of them at a time.
    fn step_teaching(&mut self, keys: &Keys) -> Option<Action> {
        if self.fall(wants_soft_drop(keys)) {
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

    /// One frame under `tsu`, which can shift, turn and fall at once.
    fn step_arcade(&mut self, keys: &Keys) -> Option<Action> {
        self.quick_turn = self.quick_turn.saturating_sub(1);
        let shifted = keys.shift.and_then(|right| self.shift(right));
        let turned = match keys.pressed {
            Some(Button::HalfTurn) => self.half_turn(),
            pressed => pressed.and_then(Button::turning).and_then(|turning| self.turn(turning)),
        };
        if self.fall(wants_soft_drop(keys)) { Some(Action::Locked) } else { turned.or(shifted) }
    }

    /// Falls for a frame. Returns whether it is time to lock.
    fn fall(&mut self, is_soft_drop: bool) -> bool {
        let row = |altitude: i32| (altitude as u32).div_ceil(ROW as u32);
        let lower = (self.altitude - self.gravity.speed(is_soft_drop)).max(self.floor(self.placement));
        if is_soft_drop {
            self.drop_points += row(self.altitude) - row(lower);
        }
        // Under `classic` each rest starts the count again. Under `tsu` all of a pair's rests add up.
        if lower < self.altitude && self.timing.teaching {
            self.rested = 0;
        }
        self.altitude = lower;
        self.rested += u32::from(self.is_resting());
        let locks_at_once = self.floor_kicks >= MAX_FLOOR_KICKS || (is_soft_drop && !self.timing.teaching);
        self.is_resting() && (self.rested > self.lock_delay || locks_at_once)
    }

    /// The altitude at which the pair would rest in `placement`.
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

    /// Makes two quarter turns. Between two walls, they are the two presses of a quick turn.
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

    /// Lifts the pair, if it must, so that the satellite can turn under the pivot. This is the floor kick.
    fn make_room_below(&mut self, to: Placement) -> Option<()> {
        if !self.reach.allows(to) {
            return None;
        }
        let mut needed = self.floor(to);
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

    /// Fails if that would lift a pair that has used up its floor kicks.
    fn move_to_altitude(&mut self, altitude: i32) -> Option<()> {
        if altitude > self.altitude {
            if self.floor_kicks == MAX_FLOOR_KICKS {
                return None;
            }
            self.floor_kicks += 1;
        }
        self.altitude = altitude;
        Some(())
    }

    /// When both sides are blocked, a second press of a turn key makes the two halves change places.
    fn try_quick_turn(&mut self, turning: Turning) -> Option<()> {
        let to = self.placement.turned(turning).turned(turning);
        let altitude = self.altitude + self.placement.facing.offset().1 as i32 * ROW;
        if self.timing.teaching || !self.reach.allows(to) || altitude >= self.top + ROW {
            return None;
        }
        if std::mem::take(&mut self.quick_turn) == 0 {
            self.quick_turn = QUICK_TURN_FRAMES + 1;
            return None;
        }
        self.move_to_altitude(altitude)?;
        self.move_to(to, 2.0 * quarters(turning));
        Some(())
    }
}

// A waiting pair jumps over placements that are not legal, so that it can get to every legal one.
impl PairController {
    fn shift_waiting(&mut self, right: isize) -> Option<Action> {
        let open_columns = self.reach.open_columns().len() as isize;
        let mut along = (1..open_columns).map(|distance| self.placement.shifted(distance * right));
        let to = along.find(|&to| self.reach.allows(to))?;
        self.move_to(to, 0.0);
        Some(Action::Shifted)
    }

    /// Turns by `min_quarters`, or by as many more as it takes to find room.
    fn turn_waiting(&mut self, turning: Turning, min_quarters: u8) -> Option<Action> {
        let mut turned = self.placement;
        for count in 1..4 {
            turned = turned.turned(turning);
            let with_room = [turned, turned.kicked()].into_iter().find(|&to| self.reach.allows(to));
            if let Some(to) = with_room.filter(|_| count >= min_quarters) {
                self.move_to(to, f32::from(count) * quarters(turning));
                return Some(Action::Turned);
            }
        }
        None
    }
}

impl Controller for PairController {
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
        self.reach = Reach::new(&state.grid, state.settings());
        self.gravity = self.timing.gravity(state);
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
            // During a shift or a turn, keys are ignored. The pair falls and rests, but does not lock yet.
            Motion::Falling if self.timing.teaching && is_busy => {
                self.fall(false);
                None
            }
            Motion::Falling if self.timing.teaching => self.step_teaching(keys),
            Motion::Falling => self.step_arcade(keys),
        }
    }

    fn aim_with(&mut self, shift: Option<isize>, pressed: Option<Button>) -> Option<Action> {
        let shifted = shift.and_then(|right| self.shift_waiting(right));
        let turned = match pressed {
            Some(Button::HalfTurn) => self.turn_waiting(Turning::Clockwise, 2),
            _ => pressed.and_then(Button::turning).and_then(|turning| self.turn_waiting(turning, 1)),
        };
        if matches!(pressed, Some(Button::Down | Button::Drop)) {
            self.motion = Motion::Dropping;
        }
        turned.or(shifted)
    }

    fn go_to(&mut self, played: Move) {
        if let Move::Place { placement, .. } = played {
            let clockwise = (placement.facing as i8 - self.placement.facing as i8).rem_euclid(4);
            let shortest = if clockwise == 3 { -1 } else { clockwise };
            self.move_to(placement, shortest.into());
        }
    }

    fn way_to(&self, played: Move) -> Option<Way> {
        let Move::Place { placement: goal, .. } = played else { return None };
        let pose = |piece: &Self| (piece.placement, piece.altitude, piece.quick_turn > 0);
        let mut seen = vec![pose(self)];
        // A breadth-first search. Each pair in the queue comes with the first button on the way to it.
        let mut queue = VecDeque::from([(self.clone(), None)]);
        // Turns come first, since a pair beside a high column may have no room for one.
        let buttons = [Button::Clockwise, Button::Anticlockwise, Button::Left, Button::Right];
        // `classic` has no clockwise turn.
        let buttons = if self.timing.teaching { &buttons[1..] } else { &buttons[..] };
        while let Some((piece, first)) = queue.pop_front() {
            if self.pair.usual(piece.placement) == goal {
                return Some(first.map_or(Way::Finish(Button::Down), Way::Tap));
            }
            for &button in buttons {
                let mut next = piece.clone();
                if let Some(right) = button.direction() {
                    next.shift(right);
                } else if let Some(turning) = button.turning() {
                    next.turn(turning);
                }
                if !seen.contains(&pose(&next)) {
                    seen.push(pose(&next));
                    queue.push_back((next, first.or(Some(button))));
                }
            }
        }
        None
    }

    fn aim_at(&mut self, column: usize) {
        if self.motion != Motion::Waiting {
            return;
        }
        let facing_alike = self.reach.placements().filter(|to| to.facing == self.placement.facing);
        if let Some(to) = facing_alike.min_by_key(|to| to.column.abs_diff(column)) {
            self.move_to(to, 0.0);
        }
    }
}

/// Pairs have no hard drop. Its key drops softly, since a player who comes from the puzzles will try it.
fn wants_soft_drop(keys: &Keys) -> bool {
    keys.holds(Button::Down) || keys.holds(Button::Drop)
}

/// One turn, in quarter turns clockwise.
fn quarters(turning: Turning) -> f32 {
    if turning == Turning::Clockwise { 1.0 } else { -1.0 }
}
