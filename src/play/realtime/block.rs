//! How a tetromino or a mod's piece moves under the keys: gravity, lock delay, hold and the two drops.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::controller::{Action, Controller, Part, Way};
use super::finesse::{Finesse, presses_of};
use super::pad::{Button, Keys};
use super::timing::{Gravity, ROW, Timing};
use crate::rules::tetromino::{Piece, PieceShape, Spin, Well};
use crate::rules::{Facing, Loss, Move, Settings, State, Turning};

/// How many shifts and turns may start the lock delay again.
const MAX_RESETS: u32 = 15;

/// In an untimed game, a held Down sinks one row, and goes on after this many frames.
const DOWN_DELAY: u32 = 12;

/// The frames for each shift or turn of a move that is being demonstrated.
const DEMONSTRATION_FRAMES: usize = 7;

const SOFT_DROP_POINTS_PER_ROW: u32 = 1;
const HARD_DROP_POINTS_PER_ROW: u32 = 2;

const DOWNWARD: (i32, i32) = (0, -1);

/// Where a piece is, and the spin that a lock there would have.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Pose {
    piece: Piece<PieceShape>,
    spin: Option<Spin>,
}

impl Pose {
    fn without_spin(piece: Piece<PieceShape>) -> Self {
        Self { piece, spin: None }
    }

    fn bottom_row(self) -> i32 {
        self.piece.squares().map(|(_, y)| y).min().unwrap_or(0)
    }
}

fn place_of(piece: Piece<PieceShape>) -> (Facing, i32, i32) {
    (piece.facing, piece.x, piece.y)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BlockController {
    well: Well,
    pose: Pose,
    /// The shape that a hold would bring, if one is allowed.
    hold_shape: Option<PieceShape>,
    has_held: bool,
    /// `None` in an untimed game, where the piece waits.
    gravity: Option<Gravity>,
    /// The part of a [`ROW`] that it has fallen.
    sunk: i32,
    lock_delay: u32,
    /// The frames that it has rested on the stack. It locks after `lock_delay` of them.
    rested: u32,
    /// The lowest row that it has been on.
    lowest_row: i32,
    /// How often the lock delay has started again. `None` until it has touched down on its lowest row.
    resets: Option<u32>,
    /// For how many frames Down has been held.
    down_frames: u32,
    drop_points: u32,
    /// The shifts and turns that have been pressed for this piece. `None` once it has been steered on the stack,
    /// as in a tuck, a spin or a very fast game, where finesse does not apply.
    presses: Option<u32>,
    /// Whether the piece that came out of hold had no room.
    is_blocked: bool,
    /// A pose for each frame of a move that is being demonstrated.
    demonstration: VecDeque<Pose>,
}

impl BlockController {
    /// `None` if there is no room for the piece.
    pub fn spawn(shape: PieceShape, state: &State) -> Option<Self> {
        let well = Well::new(&state.grid, state.settings());
        let timing = Timing::of(state.settings().rules);
        let pose = Pose::without_spin(well.spawn(shape)?);
        let hold_shape = match state.hand().play(state, true) {
            Some((step, hand)) if hand.held.is_some() => state.shape_of(&step),
            _ => None,
        };
        Some(Self {
            well,
            pose,
            hold_shape,
            has_held: false,
            gravity: if state.setup.is_untimed() { None } else { Some(timing.gravity(state)) },
            sunk: 0,
            lock_delay: state.settings().lock_delay as u32,
            rested: 0,
            lowest_row: pose.bottom_row(),
            resets: None,
            down_frames: 0,
            drop_points: 0,
            presses: Some(0),
            is_blocked: false,
            demonstration: VecDeque::new(),
        })
    }

    /// A piece can be held once. An untimed game lets the player swap back, since nothing is gained by time there.
    fn hold(&mut self) {
        let Some(shape) = self.hold_shape else { return };
        let Some(piece) = self.well.spawn(shape) else {
            self.is_blocked = !self.can_be_aimed();
            return;
        };
        self.hold_shape = self.can_be_aimed().then_some(self.pose.piece.shape);
        self.has_held = !self.has_held;
        self.pose = Pose::without_spin(piece);
        self.sunk = 0;
        self.presses = Some(0);
        self.restart_lock_delay();
    }

    fn count_press(&mut self, button: Button) {
        let count = presses_of(button);
        if count > 0 {
            self.presses = self.presses.filter(|_| !self.is_resting()).map(|presses| presses + count);
        }
    }

    fn is_resting(&self) -> bool {
        self.moved(self.pose, DOWNWARD).is_none()
    }

    fn moved(&self, pose: Pose, by: (i32, i32)) -> Option<Pose> {
        self.well.moved(pose.piece, by).map(Pose::without_spin)
    }

    /// The pose after as many of these columns to the right as there is room for. `None` if there is none.
    fn shifted(&self, right: isize) -> Option<Pose> {
        let one_column = (right.signum() as i32, 0);
        let way = std::iter::successors(Some(self.pose), |&pose| self.moved(pose, one_column));
        way.skip(1).take(right.unsigned_abs()).last()
    }

    fn turned(&self, pose: Pose, turning: Turning) -> Option<Pose> {
        let (piece, kick) = self.well.turned(pose.piece, turning)?;
        Some(Pose { piece, spin: self.well.spin(piece, kick) })
    }

    /// A half turn is two quarter turns either way. So it reaches no new place, and no puzzle gains a solution.
    fn half_turned(&self) -> Option<Pose> {
        let twice = |turning| self.turned(self.turned(self.pose, turning)?, turning);
        twice(Turning::Clockwise).or_else(|| twice(Turning::Anticlockwise))
    }

    /// Takes the pose that a shift or a turn has led to.
    fn move_to(&mut self, pose: Pose) {
        self.pose = pose;
        if let Some(resets) = self.resets.as_mut().filter(|resets| **resets < MAX_RESETS) {
            *resets += 1;
            self.rested = 0;
        }
        self.note_depth();
    }

    /// A piece that is lower than ever gets its whole lock delay back.
    fn note_depth(&mut self) {
        if self.pose.bottom_row() < self.lowest_row {
            self.restart_lock_delay();
        }
    }

    fn restart_lock_delay(&mut self) {
        self.lowest_row = self.pose.bottom_row();
        self.resets = None;
        self.rested = 0;
    }

    fn sink(&mut self, rows: i32, points_per_row: u32) {
        for _ in 0..rows {
            let Some(lower) = self.moved(self.pose, DOWNWARD) else { break };
            self.pose = lower;
            self.drop_points += points_per_row;
        }
        self.note_depth();
    }

    /// Falls for a frame. Returns whether it is time to lock.
    fn fall(&mut self, gravity: Gravity, is_soft_drop: bool) -> bool {
        self.sunk += gravity.speed(is_soft_drop);
        self.sink(self.sunk / ROW, if is_soft_drop { SOFT_DROP_POINTS_PER_ROW } else { 0 });
        self.sunk %= ROW;
        if !self.is_resting() {
            return false;
        }
        self.sunk = 0;
        self.rested += 1;
        let resets = *self.resets.get_or_insert(0);
        resets >= MAX_RESETS || self.rested >= self.lock_delay
    }

    /// Lets Down lower a piece that does not fall by itself.
    fn sink_by_hand(&mut self, keys: &Keys) {
        if !keys.holds(Button::Down) || keys.pressed == Some(Button::Down) {
            self.down_frames = 0;
        }
        if keys.holds(Button::Down) {
            self.down_frames += 1;
        }
        if self.down_frames == 1 || self.down_frames > DOWN_DELAY {
            self.sink(1, 0);
        }
    }

    /// The fewest shifts, turns and falls from here to above the place of a move, each with its button.
    ///
    /// A fall is one row long, or with `falls_to_floor` as long as it can be.
    fn path_to(&self, played: Move, falls_to_floor: bool) -> Option<Vec<(Button, Pose)>> {
        let Move::Place { placement, finesse, .. } = played else { return None };
        let goal = place_of(self.well.place(self.pose.piece.shape, placement, finesse.row).usual());
        let key = |pose: Pose| (place_of(pose.piece), pose.spin);
        let mut seen = FxHashSet::from_iter([key(self.pose)]);
        let mut nodes = vec![SearchNode { pose: self.pose, came_by: None }];
        for index in 0.. {
            let pose = nodes.get(index)?.pose;
            let landed = self.well.dropped(pose.piece);
            let is_resting = place_of(landed) == place_of(pose.piece);
            let spin = if is_resting { pose.spin } else { None };
            if place_of(landed.usual()) == goal && spin == finesse.spin {
                return Some(path_to_node(&nodes, index));
            }
            let lower = match falls_to_floor && !is_resting {
                true => Some(Pose::without_spin(landed)),
                false => self.moved(pose, DOWNWARD),
            };
            let neighbors = [
                (Button::Clockwise, self.turned(pose, Turning::Clockwise)),
                (Button::Anticlockwise, self.turned(pose, Turning::Anticlockwise)),
                (Button::Left, self.moved(pose, (-1, 0))),
                (Button::Right, self.moved(pose, (1, 0))),
                (Button::Down, lower),
            ];
            for (button, neighbor) in neighbors {
                if let Some(pose) = neighbor.filter(|&pose| seen.insert(key(pose))) {
                    nodes.push(SearchNode { pose, came_by: Some((button, index)) });
                }
            }
        }
        None
    }
}

/// A pose that the breadth-first search for a path has reached.
struct SearchNode {
    pose: Pose,
    /// The button that led here, and the index of the node where it was pressed.
    came_by: Option<(Button, usize)>,
}

fn path_to_node(nodes: &[SearchNode], mut index: usize) -> Vec<(Button, Pose)> {
    let mut path = Vec::new();
    while let Some((button, previous)) = nodes[index].came_by {
        path.push((button, nodes[index].pose));
        index = previous;
    }
    path.reverse();
    path
}

impl Controller for BlockController {
    fn as_move(&self) -> Move {
        if self.is_blocked {
            return Move::End(Loss::BlockedOut, 0);
        }
        // A hard drop keeps the spin only if it falls no row.
        let spin = if self.is_resting() { self.pose.spin } else { None };
        let played = self.well.move_to(self.well.dropped(self.pose.piece), spin, self.has_held);
        played.with_drop_points(self.drop_points)
    }

    fn parts(&self) -> Vec<Part> {
        let is_marked = self.pose.spin.is_some();
        self.pose
            .piece
            .parts()
            .map(|((x, y), cell)| Part { cell, at: [x as f32, y as f32], is_marked })
            .collect()
    }

    fn can_be_aimed(&self) -> bool {
        self.gravity.is_none()
    }

    fn is_still(&self) -> bool {
        self.can_be_aimed() && self.demonstration.is_empty()
    }

    fn refit(&mut self, state: &State) -> bool {
        self.well = Well::new(&state.grid, state.settings());
        if let Some(gravity) = &mut self.gravity {
            *gravity = Timing::of(state.settings().rules).gravity(state);
        }
        let mut heights = 0..state.grid.rows() as i32;
        let Some(fitting) = heights.find_map(|rows| self.moved(self.pose, (0, rows))) else { return false };
        if fitting.piece.y != self.pose.piece.y {
            self.pose = fitting;
        }
        true
    }

    fn step(&mut self, keys: &Keys, _: bool) -> Option<Action> {
        if let Some(pose) = self.demonstration.pop_front() {
            self.pose = pose;
            return None;
        }
        let action = self.aim_with(keys.shift, keys.pressed);
        if keys.pressed == Some(Button::Drop) {
            self.sink(self.pose.piece.y + 1, HARD_DROP_POINTS_PER_ROW);
            return Some(Action::Locked);
        }
        let Some(gravity) = self.gravity else {
            self.sink_by_hand(keys);
            return action;
        };
        let locks = self.is_blocked || self.fall(keys.handling.adjust(gravity), keys.holds(Button::Down));
        if locks { Some(Action::Locked) } else { action }
    }

    fn aim_with(&mut self, shift: Option<isize>, pressed: Option<Button>) -> Option<Action> {
        match pressed {
            Some(Button::Hold) => self.hold(),
            Some(button) => self.count_press(button),
            None => {}
        }
        let turned = match pressed {
            Some(Button::HalfTurn) => self.half_turned(),
            _ => pressed.and_then(Button::turning).and_then(|turning| self.turned(self.pose, turning)),
        };
        let mut action = None;
        if let Some(pose) = turned {
            self.move_to(pose);
            action = Some(Action::Turned);
        }
        if let Some(pose) = shift.and_then(|right| self.shifted(right)) {
            self.move_to(pose);
            action.get_or_insert(Action::Shifted);
        }
        action
    }

    fn aim_at(&mut self, column: usize) {
        self.aim_with(Some(column as isize - self.pose.piece.x as isize), None);
    }

    fn go_to(&mut self, played: Move) {
        if played.finesse().hold != self.has_held {
            self.hold();
        }
        let mut pose = self.pose;
        for (button, next) in self.path_to(played, false).unwrap_or_default() {
            let frames = if button == Button::Down { 1 } else { DEMONSTRATION_FRAMES };
            self.demonstration.extend(std::iter::repeat_n(pose, frames));
            pose = next;
        }
        self.demonstration.extend([pose; DEMONSTRATION_FRAMES]);
    }

    fn way_to(&self, played: Move) -> Option<Way> {
        if played.finesse().hold != self.has_held {
            return self.hold_shape.map(|_| Way::Tap(Button::Hold));
        }
        Some(match self.path_to(played, true)?.first() {
            None => Way::Finish(Button::Drop),
            Some((Button::Down, _)) => Way::Sink,
            Some(&(button, _)) => Way::Tap(button),
        })
    }

    fn finesse(&self, settings: &Settings) -> Option<Finesse> {
        let is_spin = self.pose.spin.is_some() && self.is_resting();
        let presses = self.presses.filter(|_| !is_spin)?;
        Finesse::of(presses, self.well.dropped(self.pose.piece), &self.well, settings)
    }
}
