//! The CPU under the tetromino rules: a beam search through the preview and the hold.

mod expand;
mod prices;
mod rate;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

pub use rate::Weights;

use self::expand::{Expander, Kind, Lock, Node};
use self::rate::{Columns, WIDEST};
use super::stepper::Trials;
use super::style::Tactic;
use super::{Observation, Rated, SHORTFALL, Style};
use crate::rules::tetromino::Well;
use crate::rules::{Grid, Loss, Move, Status};

/// A column is 32 bits, and a piece may lock a few rows above the board.
const TALLEST: usize = 24;

/// With six pieces in sight, a wider beam finds little more.
const WIDEST_BEAM: usize = 60;

/// Two of the same strength would otherwise mirror each other for ever.
const WHIM: u64 = 8;

/// What a unit of its value counts for in a review.
const WORTH: i32 = 3;

/// What lasts from one move to the next.
#[derive(Default)]
pub struct Memory {
    /// For the mods' score, once that has been measured.
    weights: Option<Weights>,
    /// The boards of the best line that it found last, which are followed however they rate.
    line: Vec<Columns>,
}

impl Memory {
    pub fn forget_plan(&mut self) {
        self.line.clear();
    }
}

/// `None` if the game does not fit.
pub fn rank(
    observation: &Observation,
    style: &Style,
    memory: &mut Memory,
    trials: &mut Trials<'_>,
) -> Option<Vec<Rated>> {
    let (game, settings) = (&observation.game, observation.game.settings());
    if settings.width > WIDEST || settings.height > TALLEST || !observation.steps.first()?.is_piece() {
        return None;
    }
    let mut weights = if game.content().pieces.is_empty() { style.blocks } else { style.surviving };
    if observation.rival.is_none() && trials.may_rescore() && game.content().pieces.is_empty() {
        weights =
            *memory.weights.get_or_insert_with(|| prices::weights_for_score(&weights, observation, trials));
    }
    let rival = observation.rival.as_ref().filter(|_| style.tactic != Tactic::Heedless);
    let owed = rival.map_or(0, |rival| rival.incoming.min(99) as i32 - rival.gauge.min(99) as i32);
    let to_kill = rival.map_or(u32::MAX, |rival| {
        let rows =
            rival.settings.height.saturating_sub(rival.grid.height(rival.settings.spawn_column())) as u32;
        let (times, over) = settings.exchange_rate(&rival.settings);
        (rows * rival.settings.garbage_a_row()).saturating_sub(rival.owes) * over / times
    });
    let mut shapes = Vec::new();
    let queue: Vec<Kind> =
        observation.steps.iter().map_while(|step| Kind::of(step, game, &mut shapes)).collect();
    let held = game.family_state.held().and_then(|step| Kind::of(step, game, &mut shapes));
    let root = Node {
        columns: columns(&game.grid)?,
        held,
        streak: game.family_state.streak(),
        owed,
        ..Node::default()
    };
    // A first hold uses up a piece of the preview.
    let depth =
        style.depth.min(queue.len().saturating_sub(usize::from(settings.hold && held.is_none()))).max(1);
    let expander = Expander { settings, weights: &weights, queue, shapes, to_kill };
    let (moves, layer) = first_moves(&expander, &root, observation, trials);
    Some(Beam { expander, width: style.width.min(WIDEST_BEAM) }.rank(moves, layer, depth, &mut memory.line))
}

fn columns(grid: &Grid) -> Option<Columns> {
    let mut columns = Columns::default();
    for (pos, _) in grid.filled() {
        columns[pos.x] |= (pos.y < TALLEST + 4).then(|| 1 << pos.y)?;
    }
    Some(columns)
}

/// The best that a first move has led to: for how many pieces, and to what value.
type Merit = Option<(usize, i32)>;

/// Each legal move, and the boards after those that do not lose. Under mods these are the real ones.
fn first_moves(
    expander: &Expander<'_>,
    root: &Node,
    observation: &Observation,
    trials: &mut Trials<'_>,
) -> (Vec<(Move, Merit)>, Vec<Node>) {
    let (mut moves, mut layer, mut dice) = (Vec::new(), Vec::new(), observation.dice.skipped(2));
    let start = trials.root.clone();
    expander.expand(root, |well: &Well, lock: Lock<'_>, mut child| {
        let (played, whim, mut merit) = (lock.played(well), dice.up_to(WHIM) as i32, None);
        if !trials.is_wanted(played) {
            return;
        } else if trials.has_mods() && !trials.is_spent() {
            let after = trials.play(&start, played).map(|(position, _)| position.state);
            child = after.and_then(|after| match after.status {
                Status::Won => merit.replace((usize::MAX, 0)).and(None),
                Status::Lost(loss) if loss != Loss::OutOfPieces => None,
                _ => expander.rated(Node { columns: columns(&after.grid)?, ..child? }),
            });
        }
        let first = moves.len() as u16;
        layer.extend(child.map(|it| Node { first, earned: it.earned + whim, value: it.value + whim, ..it }));
        moves.push((played, merit));
    });
    (moves, layer)
}

struct Beam<'a> {
    expander: Expander<'a>,
    width: usize,
}

impl Beam<'_> {
    /// Leaves the best line in `line`, less its first board.
    fn rank(
        &self,
        mut moves: Vec<(Move, Merit)>,
        mut layer: Vec<Node>,
        depth: usize,
        line: &mut Vec<Columns>,
    ) -> Vec<Rated> {
        let mut followed = Vec::new();
        for step in 1..=depth {
            for node in &layer {
                let (_, merit) = &mut moves[usize::from(node.first)];
                *merit = (*merit).max(Some((step, node.value)));
            }
            if step < depth {
                let best = self.select(&layer, line.get(step - 1));
                layer.clear();
                for (parent, node) in (0..).zip(&best) {
                    self.expander.expand(&Node { parent, ..*node }, |_, _, child| layer.extend(child));
                }
                followed.push(best);
            }
        }
        line.clear();
        let mut last = layer.iter().min_by_key(|node| (Reverse(node.value), node.first));
        for parents in followed.iter().rev() {
            line.extend(last.map(|node| node.columns));
            last = last.map(|node| &parents[usize::from(node.parent)]);
        }
        line.reverse();
        moves.sort_by_key(|&(_, merit)| Reverse(merit));
        let worth = |(steps, value): (usize, i32)| match depth.checked_sub(steps) {
            Some(short) => WORTH * value - SHORTFALL * short as i32,
            // It has won.
            None => 1 << 24,
        };
        moves.into_iter().map(|(played, merit)| Rated { played, worth: merit.map(worth) }).collect()
    }

    /// The best different boards of a layer, and `kept` if it is there.
    fn select(&self, layer: &[Node], kept: Option<&Columns>) -> Vec<Node> {
        let mut order: Vec<_> =
            layer.iter().zip(0_u32..).map(|(node, index)| (Reverse(node.value), index)).collect();
        order.sort_unstable();
        let (mut seen, ranked) =
            (FxHashSet::default(), order.iter().map(|&(_, index)| layer[index as usize]));
        let mut is_new = |node: &Node| seen.insert((node.columns, node.held));
        let mut best: Vec<Node> = ranked.clone().filter(&mut is_new).take(self.width).collect();
        best.extend(ranked.filter(|node| Some(&node.columns) == kept).take(1).filter(is_new));
        best
    }
}
