//! How a tetromino or a mod's piece handles: gravity, lock delay, hold and the two drops.

use std::collections::{HashMap, VecDeque};

use super::controller::{Action, Controller, Part};
use super::pad::{Button, Keys};
use super::timing::{ROW, Timing};
use crate::rules::tetromino::{Form, Piece, Spin, Well};
use crate::rules::{Loss, Mode, Move, State, Turning};

/// How many shifts and turns may start the lock delay again.
const RESETS: u32 = 15;

/// In a puzzle, the frames before a held Down goes on from its first row.
const DOWN_DELAY: u32 = 12;

/// The frames for each shift or turn of a move that is being shown.
const SHOWN_FRAMES: usize = 7;

/// A place, with the spin that a lock there would have.
type Pose = (Piece<Form>, Option<Spin>);

pub struct BlockController {
    well: Well,
    pose: Pose,
    /// The shape that a hold would bring, if one is allowed.
    other: Option<Form>,
    has_held: bool,
    /// By itself and with Down held. `None` in a puzzle, where it waits.
    gravity: Option<[i32; 2]>,
    /// The part of a row that it has fallen.
    sunk: i32,
    lock_delay: u32,
    rested: u32,
    /// The lowest row that it has been on, and the resets since it first touched down there.
    lowest: i32,
    resets: Option<u32>,
    down_for: u32,
    drop_points: u32,
    /// Whether the piece out of hold had no room.
    is_blocked: bool,
    /// A pose for each frame of a move that is being shown.
    path: VecDeque<Pose>,
}

fn bottom(piece: Piece<Form>) -> i32 {
    piece.squares().map(|(_, y)| y).min().unwrap_or(0)
}

impl BlockController {
    pub fn spawn(shape: Form, state: &State) -> Option<Self> {
        let (well, timing) = (Well::new(&state.grid, state.settings()), Timing::of(state.settings().rules));
        let piece = well.spawn(shape)?;
        let other = match state.hand.play(state, true) {
            Some((other, hand)) if hand.held.is_some() => state.form_of(&other),
            _ => None,
        };
        Some(Self {
            well,
            pose: (piece, None),
            other,
            has_held: false,
            gravity: (state.setup.mode != Mode::Puzzle).then(|| timing.gravity(state)),
            sunk: 0,
            lock_delay: timing.lock,
            rested: 0,
            lowest: bottom(piece),
            resets: None,
            down_for: 0,
            drop_points: 0,
            is_blocked: false,
            path: VecDeque::new(),
        })
    }

    /// Once for each piece. A puzzle, where nothing is gained by time, lets the player swap back.
    fn hold(&mut self) {
        let Some(other) = self.other else { return };
        match self.well.spawn(other) {
            Some(piece) => {
                self.other = self.can_be_aimed().then_some(self.pose.0.shape);
                (self.pose, self.has_held) = ((piece, None), !self.has_held);
                (self.sunk, self.rested, self.lowest, self.resets) = (0, 0, bottom(piece), None);
            }
            None => self.is_blocked = !self.can_be_aimed(),
        }
    }

    fn is_resting(&self) -> bool {
        self.well.moved(self.pose.0, (0, -1)).is_none()
    }

    fn moved(&self, (piece, _): Pose, by: (i32, i32)) -> Option<Pose> {
        Some((self.well.moved(piece, by)?, None))
    }

    fn turned(&self, (piece, _): Pose, turning: Turning) -> Option<Pose> {
        let (piece, kick) = self.well.turned(piece, turning)?;
        Some((piece, self.well.spin(piece, kick)))
    }

    /// Takes a shift or a turn, if it succeeded.
    fn take(&mut self, pose: Option<Pose>) -> Option<()> {
        self.pose = pose?;
        if let Some(resets) = self.resets.as_mut().filter(|resets| **resets < RESETS) {
            (*resets, self.rested) = (*resets + 1, 0);
        }
        self.note_depth();
        Some(())
    }

    fn note_depth(&mut self) {
        if bottom(self.pose.0) < self.lowest {
            (self.lowest, self.resets, self.rested) = (bottom(self.pose.0), None, 0);
        }
    }

    fn sink(&mut self, rows: i32, points_a_row: u32) {
        for _ in 0..rows {
            let Some(lower) = self.moved(self.pose, (0, -1)) else { break };
            (self.pose, self.drop_points) = (lower, self.drop_points + points_a_row);
        }
        self.note_depth();
    }

    /// Falls for a frame, and says whether it is time to lock.
    fn fall(&mut self, gravity: [i32; 2], is_soft: bool) -> bool {
        self.sunk += gravity[usize::from(is_soft)];
        self.sink(self.sunk / ROW, is_soft.into());
        self.sunk %= ROW;
        if !self.is_resting() {
            return false;
        }
        (self.sunk, self.rested) = (0, self.rested + 1);
        *self.resets.get_or_insert(0) >= RESETS || self.rested >= self.lock_delay
    }

    /// The fewest shifts, turns and falls from here to a lock.
    fn path_to(&self, goal: Pose) -> Option<Vec<Pose>> {
        let mut came_from = HashMap::from([(self.pose, None)]);
        let mut queue = VecDeque::from([self.pose]);
        while let Some(pose) = queue.pop_front() {
            let landed = self.well.dropped(pose.0);
            if (landed.usual(), pose.1.filter(|_| landed == pose.0)) == goal {
                let mut path: Vec<Pose> = std::iter::successors(Some(pose), |pose| came_from[pose]).collect();
                path.reverse();
                return Some(path);
            }
            let turns =
                [Turning::Clockwise, Turning::Anticlockwise].map(|turning| self.turned(pose, turning));
            for next in
                turns.into_iter().chain([(-1, 0), (1, 0), (0, -1)].map(|by| self.moved(pose, by))).flatten()
            {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(pose)
                });
            }
        }
        None
    }
}

impl Controller for BlockController {
    fn as_move(&self) -> Move {
        // A hard drop of no rows keeps the spin.
        let spin = self.pose.1.filter(|_| self.is_resting());
        match self.well.move_to(self.well.dropped(self.pose.0), spin, self.has_held) {
            _ if self.is_blocked => Move::End(Loss::BlockedOut),
            Move::Place { placement, finesse, .. } => {
                Move::Place { placement, finesse, drop_points: self.drop_points }
            }
            other => other,
        }
    }

    fn parts(&self) -> Vec<Part> {
        let (piece, spin) = self.pose;
        piece
            .parts()
            .map(|((x, y), cell)| Part { cell, at: [x as f32, y as f32], is_marked: spin.is_some() })
            .collect()
    }

    fn can_be_aimed(&self) -> bool {
        self.gravity.is_none()
    }

    fn is_still(&self) -> bool {
        self.can_be_aimed() && self.path.is_empty()
    }

    fn step(&mut self, keys: &Keys, _: bool) -> Option<Action> {
        if let Some(pose) = self.path.pop_front() {
            self.pose = pose;
            return None;
        }
        let action = self.aim_with(keys.shift, keys.pressed);
        if keys.pressed == Some(Button::Drop) {
            self.sink(self.pose.0.y + 1, 2);
            return Some(Action::Locked);
        }
        let is_soft = keys.holds(Button::Down);
        self.down_for =
            if is_soft && keys.pressed != Some(Button::Down) { self.down_for + 1 } else { is_soft.into() };
        let Some(gravity) = self.gravity else {
            self.sink((self.down_for == 1 || self.down_for > DOWN_DELAY).into(), 0);
            return action;
        };
        if self.is_blocked || self.fall(gravity, is_soft) { Some(Action::Locked) } else { action }
    }

    fn aim_with(&mut self, shift: Option<isize>, pressed: Option<Button>) -> Option<Action> {
        if pressed == Some(Button::Hold) {
            self.hold();
        }
        let turned =
            pressed.and_then(Button::turning).and_then(|turning| self.take(self.turned(self.pose, turning)));
        let (far, right) = shift.map_or((0, 0), |by| (by.unsigned_abs(), by.signum() as i32));
        let way = std::iter::successors(Some(self.pose), |&pose| self.moved(pose, (right, 0)));
        let shifted = self.take(way.skip(1).take(far).last());
        turned.map(|()| Action::Turned).or(shifted.map(|()| Action::Shifted))
    }

    fn aim_at(&mut self, column: usize) {
        self.aim_with(Some(column as isize - self.pose.0.x as isize), None);
    }

    fn go_to(&mut self, played: Move) {
        let Move::Place { placement, finesse, .. } = played else { return };
        if finesse.hold != self.has_held {
            self.hold();
        }
        let goal = (self.well.place(self.pose.0.shape, placement, finesse.row).usual(), finesse.spin);
        let path = self.path_to(goal).unwrap_or_default();
        for (index, &pose) in path.iter().enumerate() {
            let is_falling = path.get(index + 1).is_some_and(|next| next.0 == pose.0.moved((0, -1)));
            self.path.extend(std::iter::repeat_n(pose, if is_falling { 1 } else { SHOWN_FRAMES }));
        }
    }
}
