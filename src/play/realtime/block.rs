//! How a tetromino or a mod's piece handles: gravity, lock delay, hold and the two drops.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::controller::{Action, Controller, Part, Way};
use super::pad::{Button, Keys};
use super::timing::{ROW, Timing};
use crate::rules::tetromino::{Piece, PieceShape, Spin, Well};
use crate::rules::{Loss, Move, State, Turning};

/// How many shifts and turns may start the lock delay again.
const RESETS: u32 = 15;

/// In a puzzle, the frames before a held Down goes on from its first row.
const DOWN_DELAY: u32 = 12;

/// The frames for each shift or turn of a move that is being shown.
const SHOWN_FRAMES: usize = 7;

/// A place, with the spin that a lock there would have.
type Pose = (Piece<PieceShape>, Option<Spin>);

#[derive(Clone)]
pub struct BlockController {
    well: Well,
    pose: Pose,
    /// The shape that a hold would bring, if one is allowed.
    other: Option<PieceShape>,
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

fn bottom(piece: Piece<PieceShape>) -> i32 {
    piece.squares().map(|(_, y)| y).min().unwrap_or(0)
}

impl BlockController {
    pub fn spawn(shape: PieceShape, state: &State) -> Option<Self> {
        let (well, timing) = (Well::new(&state.grid, state.settings()), Timing::of(state.settings().rules));
        let piece = well.spawn(shape)?;
        let other = match state.hand().play(state, true) {
            Some((other, hand)) if hand.held.is_some() => state.shape_of(&other),
            _ => None,
        };
        Some(Self {
            well,
            pose: (piece, None),
            other,
            has_held: false,
            gravity: (!state.setup.is_untimed()).then(|| timing.gravity(state)),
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

    /// Two quarter turns either way, so it reaches no place that they do not, and no puzzle gains a solution.
    fn half_turned(&self) -> Option<Pose> {
        let twice = |turning| self.turned(self.turned(self.pose, turning)?, turning);
        twice(Turning::Clockwise).or_else(|| twice(Turning::Anticlockwise))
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

    /// The fewest shifts, turns and falls from here to over the place of a move, each with its button.
    /// A fall is of one row, or with `to_floor` as far as it goes.
    fn path_to(&self, played: Move, to_floor: bool) -> Option<Vec<(Button, Pose)>> {
        let Move::Place { placement, finesse, .. } = played else { return None };
        let place = |piece: Piece<PieceShape>| (piece.facing, piece.x, piece.y);
        let goal = place(self.well.place(self.pose.0.shape, placement, finesse.row).usual());
        let mut seen = FxHashSet::from_iter([(place(self.pose.0), self.pose.1)]);
        // Each with the button that led to it, and from which of them.
        let mut poses = vec![(self.pose, None)];
        for at in 0.. {
            let pose = poses.get(at)?.0;
            let landed = self.well.dropped(pose.0);
            let rests = place(landed) == place(pose.0);
            if place(landed.usual()) == goal && pose.1.filter(|_| rests) == finesse.spin {
                let back =
                    std::iter::successors(Some(poses[at]), |&(_, way)| way.map(|(_, from)| poses[from]));
                let mut path: Vec<_> = back.filter_map(|(pose, way)| Some((way?.0, pose))).collect();
                path.reverse();
                return Some(path);
            }
            let steps = [
                (Button::Clockwise, self.turned(pose, Turning::Clockwise)),
                (Button::Anticlockwise, self.turned(pose, Turning::Anticlockwise)),
                (Button::Left, self.moved(pose, (-1, 0))),
                (Button::Right, self.moved(pose, (1, 0))),
                (
                    Button::Down,
                    if to_floor && !rests { Some((landed, None)) } else { self.moved(pose, (0, -1)) },
                ),
            ];
            for (button, next) in steps {
                let new = next.filter(|next| seen.insert((place(next.0), next.1)));
                poses.extend(new.map(|next| (next, Some((button, at)))));
            }
        }
        None
    }
}

impl Controller for BlockController {
    fn boxed_clone(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn as_move(&self) -> Move {
        // A hard drop of no rows keeps the spin.
        let spin = self.pose.1.filter(|_| self.is_resting());
        let played = self.well.move_to(self.well.dropped(self.pose.0), spin, self.has_held);
        if self.is_blocked {
            Move::End(Loss::BlockedOut, 0)
        } else {
            played.with_drop_points(self.drop_points)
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

    fn refit(&mut self, state: &State) -> bool {
        self.well = Well::new(&state.grid, state.settings());
        self.gravity = self.gravity.map(|_| Timing::of(state.settings().rules).gravity(state));
        let mut raised =
            (0..state.grid.rows() as i32).filter_map(|rows| self.well.moved(self.pose.0, (0, rows)));
        let Some(piece) = raised.next() else { return false };
        self.pose = (piece, self.pose.1.filter(|_| piece.y == self.pose.0.y));
        true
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
        let gravity = [gravity[0], keys.handling.soft_speed(gravity)];
        if self.is_blocked || self.fall(gravity, is_soft) { Some(Action::Locked) } else { action }
    }

    fn aim_with(&mut self, shift: Option<isize>, pressed: Option<Button>) -> Option<Action> {
        if pressed == Some(Button::Hold) {
            self.hold();
        }
        let turned = match pressed {
            Some(Button::HalfTurn) => self.half_turned(),
            _ => pressed.and_then(Button::turning).and_then(|turning| self.turned(self.pose, turning)),
        };
        let turned = self.take(turned);
        let (far, right) = shift.map_or((0, 0), |by| (by.unsigned_abs(), by.signum() as i32));
        let way = std::iter::successors(Some(self.pose), |&pose| self.moved(pose, (right, 0)));
        let shifted = self.take(way.skip(1).take(far).last());
        turned.map(|()| Action::Turned).or(shifted.map(|()| Action::Shifted))
    }

    fn aim_at(&mut self, column: usize) {
        self.aim_with(Some(column as isize - self.pose.0.x as isize), None);
    }

    fn go_to(&mut self, played: Move) {
        if played.finesse().hold != self.has_held {
            self.hold();
        }
        let (path, mut pose) = (self.path_to(played, false).unwrap_or_default(), self.pose);
        for (button, next) in path {
            let frames = if button == Button::Down { 1 } else { SHOWN_FRAMES };
            self.path.extend(std::iter::repeat_n(std::mem::replace(&mut pose, next), frames));
        }
        self.path.extend([pose; SHOWN_FRAMES]);
    }

    fn way_to(&self, played: Move) -> Option<Way> {
        if played.finesse().hold != self.has_held {
            return self.other.map(|_| Way::Tap(Button::Hold));
        }
        Some(match self.path_to(played, true)?.first() {
            None => Way::Finish(Button::Drop),
            Some((Button::Down, _)) => Way::Sink,
            Some(&(button, _)) => Way::Tap(button),
        })
    }
}
