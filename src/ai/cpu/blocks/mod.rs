//! The CPU under the tetromino rules: a beam search through the preview and the hold.

mod expand;
mod guide;
mod prices;
mod weights;

use std::cmp::Reverse;

pub use weights::Weights;

use self::expand::{Expander, Lock, Node, PieceKind};
use self::guide::BlockGuide;
use self::weights::{Columns, MAX_WIDTH};
use super::lookahead::Lookahead;
use super::rating::{Merit, RatedMove, WINNING_WORTH, is_lost};
use super::sandbox::Sandbox;
use super::{Observation, OpponentView, Style, actions};
use crate::ai::beam::Beam;
use crate::rules::tetromino::Well;
use crate::rules::{Grid, Move, Settings, Status};

/// The tallest board that fits. A column is 32 bits, and a piece may lock a few rows above the board.
const MAX_HEIGHT: usize = 24;

/// With six pieces in sight, a wider beam finds little more.
const MAX_BEAM_WIDTH: usize = 60;

/// The most that chance adds to a first move's value. Without it, two CPUs of the same strength would mirror
/// each other for ever.
const MAX_NOISE: u64 = 8;

/// Turns a value into the unit of [`RatedMove::worth`].
const WORTH_PER_VALUE: i32 = 3;

/// More garbage rows than these are all the same to the CPU.
const MAX_GARBAGE_ROWS: u32 = 99;

/// The merit of a first move that wins the game.
const WIN: Merit = Merit { depth: usize::MAX, value: 0 };

/// What the CPU keeps from one move to the next.
#[derive(Default)]
pub struct Memory {
    /// The weights that suit the mods' scoring, once that has been measured.
    weights_under_mods: Option<Weights>,
    /// The boards of the best line that it found last, from this move on.
    planned_boards: Vec<Columns>,
}

impl Memory {
    pub fn forget_plan(&mut self) {
        self.planned_boards.clear();
    }
}

/// A legal first move, with the best that it has led to. That is `None` for a move that loses at once.
type FirstMove = (Move, Option<Merit>);

/// Rates the sandbox's first moves, best first. Returns `None` if the game does not fit on these bitboards.
pub fn rank(
    observation: &Observation,
    style: &Style,
    memory: &mut Memory,
    sandbox: &mut Sandbox<'_>,
) -> Option<Vec<RatedMove>> {
    let game = &observation.game;
    let settings = game.settings();
    if settings.width > MAX_WIDTH || settings.height > MAX_HEIGHT {
        return None;
    }
    let weights = choose_weights(observation, style, memory, sandbox);
    let rival = style.watched_rival(observation);
    let mut mod_shapes = Vec::new();
    let mut kind_of = |step| PieceKind::of(step, game, &mut mod_shapes);
    let queue: Vec<PieceKind> = observation.steps.iter().map_while(&mut kind_of).collect();
    let root = Node {
        columns: columns_of(&game.grid)?,
        held: game.family_state.held().and_then(kind_of),
        streak: game.family_state.streak(),
        waiting_garbage: rival.map_or(0, waiting_garbage),
        ..Node::default()
    };
    // A first hold uses up a piece of the preview.
    let pieces_in_sight = queue.len().saturating_sub(usize::from(settings.hold && root.held.is_none()));
    let full_depth = style.depth.min(pieces_in_sight).max(1);
    let rows_to_win = rival.map_or(u32::MAX, |rival| rows_to_bury(rival, settings));
    let rows_to_win = rows_to_win.clamp(1, MAX_GARBAGE_ROWS) as i32;
    let expander = Expander { settings, weights: &weights, queue, mod_shapes, rows_to_win };

    let on_bitboards = rank_on_bitboards(&expander, &root, full_depth, observation, style, memory, sandbox);
    let guide = &mut BlockGuide {
        expander,
        waiting_garbage: root.waiting_garbage,
        level: root.streak.level(settings),
    };
    let mut ranked = on_bitboards
        .unwrap_or_else(|| Lookahead { observation, style, guide, sandbox }.rank_placements(full_depth));
    if actions::are_on_offer(sandbox) {
        actions::put_best_first(&mut ranked, 0, guide, sandbox);
    }
    Some(ranked)
}

/// Returns `None` if the bitboards have proved wrong, now or earlier.
fn rank_on_bitboards(
    expander: &Expander<'_>,
    root: &Node,
    full_depth: usize,
    observation: &Observation,
    style: &Style,
    memory: &mut Memory,
    sandbox: &mut Sandbox<'_>,
) -> Option<Vec<RatedMove>> {
    if sandbox.needs_real_turns(style) {
        return None;
    }
    let (mut moves, first_nodes) = play_first_moves(expander, root, observation, sandbox);
    if sandbox.needs_real_turns(style) {
        return None;
    }
    let beam = Beam::new(style.width.min(MAX_BEAM_WIDTH), first_nodes);
    memory.planned_boards = search(expander, beam, full_depth, &memory.planned_boards, &mut moves);

    moves.sort_by_key(|&(_, merit)| Reverse(merit));
    let worth = |merit: Merit| match merit {
        WIN => WINNING_WORTH,
        _ => WORTH_PER_VALUE * merit.value as i32 - merit.shortfall(full_depth),
    };
    Some(moves.into_iter().map(|(played, merit)| RatedMove { played, worth: merit.map(worth) }).collect())
}

fn choose_weights(
    observation: &Observation,
    style: &Style,
    memory: &mut Memory,
    sandbox: &mut Sandbox<'_>,
) -> Weights {
    if !observation.game.content().pieces.is_empty() {
        style.surviving
    } else if observation.rival.is_none() && sandbox.mods_may_price_chains() {
        let measure = || prices::weights_for_score(&style.blocks, observation, sandbox);
        *memory.weights_under_mods.get_or_insert_with(measure)
    } else {
        style.blocks
    }
}

/// The garbage rows that hang over the CPU's board, less its own attack.
fn waiting_garbage(rival: &OpponentView) -> i32 {
    rival.incoming.min(MAX_GARBAGE_ROWS) as i32 - rival.gauge.min(MAX_GARBAGE_ROWS) as i32
}

/// How many rows a board with `own_settings` must send to fill the rival's.
fn rows_to_bury(rival: &OpponentView, own_settings: &Settings) -> u32 {
    let garbage = rival.free_rows() as u32 * rival.settings.garbage_a_row();
    let (numerator, denominator) = own_settings.exchange_rate(&rival.settings);
    garbage.saturating_sub(rival.owes) * denominator / numerator
}

/// Returns `None` if a cell lies too high to fit.
fn columns_of(grid: &Grid) -> Option<Columns> {
    let mut columns = Columns::default();
    for (pos, _) in grid.filled() {
        if pos.y >= MAX_HEIGHT + 4 {
            return None;
        }
        columns[pos.x] |= 1 << pos.y;
    }
    Some(columns)
}

/// Returns each first move, and the boards after those that do not end the game. Under mods, the boards come
/// from the sandbox.
fn play_first_moves(
    expander: &Expander<'_>,
    root: &Node,
    observation: &Observation,
    sandbox: &mut Sandbox<'_>,
) -> (Vec<FirstMove>, Vec<Node>) {
    let mut moves = Vec::new();
    let mut nodes = Vec::new();
    let mut dice = observation.dice.skipped(2);
    let start = sandbox.root.clone();
    expander.expand(root, |well: &Well, lock: Lock<'_>, mut child| {
        let played = lock.to_move(well);
        let noise = dice.up_to(MAX_NOISE) as i32;
        if !sandbox.is_considered(played) {
            return;
        }
        if sandbox.has_mods() && !sandbox.is_budget_spent() {
            match sandbox.play(&start, played) {
                Some((after, _)) if after.state.status == Status::Won => {
                    return moves.push((played, Some(WIN)));
                }
                Some((after, _)) if !is_lost(&after.state) => {
                    let real_columns = columns_of(&after.state.grid);
                    if child.is_some_and(|child| Some(child.columns) != real_columns) {
                        sandbox.note_surprise(played, &after.state);
                    }
                    child = child.and_then(|child| expander.rated(Node { columns: real_columns?, ..child }));
                }
                _ => child = None,
            }
        }
        if let Some(mut child) = child {
            child.first_move = moves.len() as u16;
            child.earned += noise;
            child.value += noise;
            nodes.push(child);
        }
        moves.push((played, None));
    });
    (moves, nodes)
}

/// Searches to `full_depth`, and notes each first move's merit. Returns the boards of the best line, without
/// the first.
fn search(
    expander: &Expander<'_>,
    mut beam: Beam<Node>,
    full_depth: usize,
    planned_boards: &[Columns],
    moves: &mut [FirstMove],
) -> Vec<Columns> {
    let mut parents_by_depth = Vec::new();
    loop {
        for node in beam.candidates() {
            let (_, merit) = &mut moves[usize::from(node.first_move)];
            *merit = (*merit).max(Some(Merit { depth: beam.depth(), value: node.value.into() }));
        }
        if beam.depth() == full_depth {
            break;
        }
        let planned = planned_boards.get(beam.depth() - 1);
        let parents = beam.descend(|node| Some(&node.columns) == planned);
        for (parent, node) in (0..).zip(&parents) {
            expander.expand(&Node { parent, ..*node }, |_, _, child| beam.candidates_mut().extend(child));
        }
        parents_by_depth.push(parents);
    }

    let mut best_line = Vec::new();
    let best = beam.candidates().iter().min_by_key(|node| (Reverse(node.value), node.first_move));
    if let Some(mut node) = best {
        for parents in parents_by_depth.iter().rev() {
            best_line.insert(0, node.columns);
            node = &parents[usize::from(node.parent)];
        }
    }
    best_line
}
