//! The CPU under the tetromino rules: a beam search through the preview and the hold.

mod rate;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

pub use rate::{WEIGHTS, Weights};

use self::rate::{Columns, WIDEST};
use super::{Observation, Strength};
use crate::rules::tetromino::{Piece, Shape, Spin, Streak, Well};
use crate::rules::{Move, Settings, Step};

/// A column is 32 bits, and a piece may lock a few rows above the board.
const TALLEST: usize = 24;

/// With six pieces in sight, a wider beam finds little more.
const WIDEST_BEAM: usize = 60;

/// Two of the same strength would otherwise mirror each other for ever.
const WHIM: u64 = 8;

#[derive(Clone, Copy)]
struct Node {
    columns: Columns,
    held: Option<Shape>,
    /// The place in the queue of its next piece.
    next: u8,
    /// The number of its line's first move.
    first: u16,
    streak: Streak,
    /// Garbage rows that are waiting, less its own attack; and those that have come.
    owed: i32,
    raised: i32,
    /// What its line has earned, and that with its board's worth.
    earned: i32,
    value: i32,
}

struct Search<'a> {
    settings: &'a Settings,
    weights: &'a Weights,
    queue: Vec<Shape>,
    /// The rows that would finish the rival off.
    to_kill: u32,
}

/// `None` if the game does not fit.
pub fn rank(observation: &Observation, strength: &Strength, weights: &Weights) -> Option<Vec<Move>> {
    let (game, settings) = (&observation.game, observation.game.settings());
    let queue: Vec<Shape> = game.setup.queue.iter().map_while(Step::shape).collect();
    if settings.width > WIDEST
        || settings.height > TALLEST
        || game.grid.filled().any(|(pos, _)| pos.y >= TALLEST + 4)
    {
        return None;
    }
    let mut columns = Columns::default();
    game.grid.filled().for_each(|(pos, _)| columns[pos.x] |= 1 << pos.y);
    let rival = observation.rival.as_ref().filter(|_| strength.is_watchful);
    let owed = rival.map_or(0, |rival| rival.incoming.min(99) as i32 - rival.gauge.min(99) as i32);
    let to_kill = rival.map_or(u32::MAX, |rival| {
        let rows =
            rival.settings.height.saturating_sub(rival.grid.height(rival.settings.spawn_column())) as u32;
        let (times, over) = settings.exchange_rate(&rival.settings);
        (rows * rival.settings.garbage_a_row()).saturating_sub(rival.owes) * over / times
    });
    let held = game.family_state.held().and_then(Step::shape);
    let root = Node {
        columns,
        held,
        next: 0,
        first: 0,
        streak: game.family_state.streak(),
        owed,
        raised: 0,
        earned: 0,
        value: 0,
    };
    // A first hold uses up a piece of the preview.
    let depth =
        strength.depth.min(queue.len().saturating_sub(usize::from(settings.hold && held.is_none()))).max(1);
    Some(Search { settings, weights, queue, to_kill }.rank(
        root,
        observation,
        strength.width.min(WIDEST_BEAM),
        depth,
    ))
}

impl Search<'_> {
    fn rank(&self, root: Node, observation: &Observation, width: usize, depth: usize) -> Vec<Move> {
        let (mut layer, mut ranked, mut dice) = (Vec::new(), Vec::new(), observation.dice.skipped(2));
        self.expand(&root, |well, piece, spin, hold, child| {
            let (first, whim) = (ranked.len() as u16, dice.up_to(WHIM) as i32);
            layer.extend(child.map(|child| Node {
                first,
                earned: child.earned + whim,
                value: child.value + whim,
                ..child
            }));
            ranked.push((well.move_to(piece, spin, hold), None));
        });
        for step in 1..=depth {
            for node in &layer {
                let (_, merit) = &mut ranked[usize::from(node.first)];
                *merit = (*merit).max(Some((step, node.value)));
            }
            if step < depth {
                layer = self.advance(&layer, width);
            }
        }
        ranked.sort_by_key(|&(_, merit)| Reverse(merit));
        ranked.into_iter().map(|(played, _)| played).collect()
    }

    /// All that follows from the best `width` different boards of a layer.
    fn advance(&self, layer: &[Node], width: usize) -> Vec<Node> {
        let mut order: Vec<_> =
            layer.iter().zip(0_u32..).map(|(node, index)| (Reverse(node.value), index)).collect();
        order.sort_unstable();
        let (mut seen, mut children) = (FxHashSet::default(), Vec::with_capacity(64 * width));
        let best = order.into_iter().map(|(_, index)| &layer[index as usize]);
        for node in best.filter(|node| seen.insert((node.columns, node.held))).take(width) {
            self.expand(node, |_, _, _, _, child| children.extend(child));
        }
        children
    }

    /// Calls `found` with each lock, whether it takes a hold, and what it leads to unless it loses.
    fn expand(&self, node: &Node, mut found: impl FnMut(&Well, Piece, Option<Spin>, bool, Option<Node>)) {
        let Some(&shape) = self.queue.get(usize::from(node.next)) else { return };
        let after = Node { next: node.next + 1, ..*node };
        let other = node.held.or(self.queue.get(usize::from(after.next)).copied());
        let with_hold = Node { held: Some(shape), next: after.next + u8::from(node.held.is_none()), ..after };
        let swapped = other.filter(|&other| self.settings.hold && other != shape).zip(Some(with_hold));
        let well = Well::of_columns(&node.columns.map(u64::from), self.settings);
        for (hold, (shape, after)) in
            [false, true].into_iter().zip([(shape, after)].into_iter().chain(swapped))
        {
            well.each_lock(shape, |piece, spin| {
                found(&well, piece, spin, hold, self.lock(after, piece, spin))
            });
        }
    }

    fn lock(&self, mut node: Node, piece: Piece, spin: Option<Spin>) -> Option<Node> {
        let (Settings { width, height, .. }, cells) = (*self.settings, piece.cells());
        if cells.iter().all(|&(_, y)| y >= height as i32) || cells.iter().any(|&(_, y)| y >= 31) {
            return None;
        }
        cells.iter().for_each(|&(x, y)| node.columns[x as usize] |= 1 << y);
        let mut full = node.columns[..width].iter().fold(u32::MAX, |full, column| full & column);
        let feat = node.streak.lock(full.count_ones() as usize, spin, self.settings);
        while full != 0 {
            let under = (1 << full.ilog2()) - 1;
            node.columns.iter_mut().for_each(|rows| *rows = (*rows & under) | ((*rows >> 1) & !under));
            full &= under;
        }
        if feat.lines > 0 {
            let attack = feat.attack(node.columns == Columns::default());
            node.owed -= attack as i32;
            node.earned +=
                self.weights.of_clear(&feat, attack, -node.owed >= self.to_kill.clamp(1, 99) as i32);
        } else {
            let risen = node.owed.clamp(0, 10);
            (node.owed, node.raised) = (node.owed.max(0) - risen, node.raised + risen);
        }
        node.earned -= i32::from(piece.shape == Shape::T && (spin != Some(Spin::Full) || feat.lines == 0))
            * self.weights.wasted_t;
        // The next piece needs the middle columns.
        let middle = &node.columns[((width - 1) / 2).saturating_sub(1)..((width - 1) / 2 + 3).min(width)];
        let top = u32::BITS - middle.iter().fold(0, |all, column| all | column).leading_zeros();
        let pressure = node.raised + node.owed.max(0) / 2 + 20 - height as i32;
        node.value = node.earned
            + self.weights.of_board(&node.columns[..width], pressure)
            + i32::from(node.streak.was_difficult) * self.weights.back_to_back
            + i32::from(node.held == Some(Shape::T)) * self.weights.held_t;
        (top as i32 + node.raised <= height as i32).then_some(node)
    }
}
