//! The fast model under mods: the `classic` and `tsu` rules on bitboards.
//!
//! A turn whose hooks are all remembered is played on a [`PackedPlayfield`]. Any other is played on a grid,
//! which runs Lua and so remembers the hooks for the next time.

use std::rc::Rc;

use super::landings::{Landing, Landings};
use super::neighborhood::Neighborhood;
use super::packed_state::PackedState;
use super::playfield::{PackedPlayfield, Scratch};
use super::puzzle::Puzzle;
use super::quiet::{Looked, QuietMovesByOutline};
use super::situations::Situations;
use super::stepped::{self, Stepped, Trail};
use crate::ai::solver::twins::HasTwins;
use crate::ai::solver::{Model, Outcome};
use crate::mods::game::Failure;
use crate::mods::lua::ModState;
use crate::rules::{Move, State, Status, Step, StepMove, TurnRunner};

/// About how long a turn on bitboards takes, in Lua instructions.
const RECALLED_TURN_COST: u64 = 20;

/// A last step with no more moves than this is counted again in less time than it would take to store it.
const MAX_MOVES_TO_COUNT_AGAIN: usize = 32;

/// A packed state with its moves.
#[derive(Clone)]
pub struct PackedNode {
    packed: PackedState,
    landings: Rc<Landings>,
}

pub enum Node {
    Packed(PackedNode, Trail),
    /// A position that cannot be packed: it has a cell with no code, cards on offer, or mods whose state
    /// cannot be captured.
    OnGrid(Box<stepped::Node>),
}

/// A turn that was played on bitboards.
struct RecalledTurn {
    outcome: Outcome<PackedNode>,
    looked: Looked,
}

pub struct Packed<'a> {
    stepped: Stepped<'a>,
    puzzle: Puzzle,
    situations: Situations,
    scratch: Scratch,
    quiet_moves: QuietMovesByOutline,
    root: PackedNode,
    /// The last node whose mods the stepper had forgotten, with the state that they have now.
    renewed: Option<(Trail, ModState)>,
}

impl PackedNode {
    fn of(state: &State, mods: ModState, puzzle: &Puzzle, situations: &mut Situations) -> Option<Self> {
        let packed = situations.pack(puzzle, state, mods)?;
        Some(Self { landings: situations.landings(puzzle, &packed)?, packed })
    }
}

impl<'a> Packed<'a> {
    /// Gives `stepped` back if the game does not fit on bitboards.
    pub fn new(stepped: Stepped<'a>) -> Result<Self, Box<Stepped<'a>>> {
        let state = &stepped.root.state;
        let mut situations = Situations::new(stepped.stepper.memory_bytes / 4);
        if let Some(puzzle) = Puzzle::new(state, |hook| stepped.stepper.listens_to(hook))
            && let Some(mods) = stepped.mod_state(stepped.root)
            && let Some(root) = PackedNode::of(state, mods, &puzzle, &mut situations)
        {
            let quiet_moves = QuietMovesByOutline::new(stepped.stepper.memory_bytes / 16);
            let scratch = Scratch::default();
            return Ok(Self { stepped, puzzle, situations, scratch, quiet_moves, root, renewed: None });
        }
        Err(Box::new(stepped))
    }

    /// `node` with its mods as the stepper knows them now, if it has forgotten the state that `node` has.
    #[inline]
    fn renew(&mut self, node: &PackedNode, trail: &Trail) -> Option<PackedNode> {
        if self.stepped.knows(node.packed.mods) || self.stepped.stepper.slowness().is_some() {
            return None;
        }
        let mods = match &self.renewed {
            Some((known, mods)) if known.is(trail) && self.stepped.knows(*mods) => *mods,
            _ => self.stepped.follow(trail).ok()?.position.mod_state()?,
        };
        self.renewed = Some((trail.clone(), mods));
        Some(PackedNode { packed: PackedState { mods, ..node.packed }, landings: node.landings.clone() })
    }

    /// Plays a turn on bitboards. `None` if it has to be played on a grid.
    fn recall(&mut self, node: &PackedNode, landing: Landing<'_>) -> Option<RecalledTurn> {
        let memo = self.stepped.stepper.memo(node.packed.mods)?;
        let situation = &*node.landings.situation;
        let field = PackedPlayfield::new(
            &self.puzzle,
            memo,
            &mut self.situations,
            &mut self.scratch,
            landing.start,
            &node.packed,
        );
        self.stepped.cost_without_lua += RECALLED_TURN_COST;
        let mut runner = TurnRunner::new(field);
        if let Move::Act { action, target, .. } = landing.played {
            // Nothing lands, so no other move is like this one.
            runner.field.looked.set(Looked::AtCells);
            if !runner.play_action(&situation.state, action, target).ok()? {
                return Some(RecalledTurn { outcome: Outcome::Lost, looked: Looked::AtCells });
            }
        } else {
            let step = StepMove {
                landing,
                piece: situation.step.as_ref().filter(|step| step.is_piece()),
                drop_points: 0,
                first_unseen: situation.first_unseen,
                loss: None,
            };
            runner.play_step(step).ok()?;
        }
        let field = &mut runner.field;
        let outcome = match field.status {
            Status::Won => Outcome::Won,
            Status::Lost(_) => Outcome::Lost,
            Status::Playing => {
                Outcome::Open(PackedNode { packed: field.packed, landings: field.next_landings.take()? })
            }
        };
        Some(RecalledTurn { outcome, looked: field.looked.get() })
    }

    /// Plays a turn from a packed state on a grid.
    fn play_unpacked(
        &mut self,
        node: &PackedNode,
        trail: &Trail,
        played: Move,
    ) -> Result<Outcome<Node>, Failure> {
        let state = self.situations.unpack(&self.puzzle, &node.packed);
        let next = self.stepped.stepper.try_play(&state, node.packed.mods, played);
        self.stepped.report_slowness();
        if let Some((next, mods)) = next {
            match next.status {
                Status::Won => return Ok(Outcome::Won),
                Status::Lost(_) => return Ok(Outcome::Lost),
                Status::Playing => {}
            }
            if let Some(next) = PackedNode::of(&next, mods, &self.puzzle, &mut self.situations) {
                return Ok(Outcome::Open(Node::Packed(next, trail.then(played))));
            }
        } else if let Some(landing) = node.landings.of_move(played)
            && let Some(RecalledTurn { outcome: Outcome::Lost, .. }) = self.recall(node, landing)
        {
            // It is an action, and its mod has just declined it.
            return Ok(Outcome::Lost);
        }
        // Only a position with its history can report a failure, or stay on a grid.
        let node = self.stepped.follow(trail)?;
        self.play_on_grid(&node, played)
    }

    fn play_on_grid(&mut self, node: &stepped::Node, played: Move) -> Result<Outcome<Node>, Failure> {
        Ok(self.stepped.play(node, played)?.map(|next| {
            if let Some(mods) = self.stepped.mod_state(&next.position)
                && let Some(packed) =
                    PackedNode::of(&next.position.state, mods, &self.puzzle, &mut self.situations)
            {
                return Node::Packed(packed, next.trail);
            }
            Node::OnGrid(Box::new(next))
        }))
    }

    /// Counts the wins among the moves of the last step. A quiet move is not played if its ending is known.
    ///
    /// `None` if a mod keeps the game going, or fails, which the walk finds again when it tries the moves
    /// itself.
    fn count_last_step(&mut self, node: &PackedNode, trail: &Trail) -> Option<u64> {
        let board = &node.packed.board;
        let has_quiet_moves =
            node.landings.situation.step.is_some() && !self.puzzle.is_cleared_already(board);
        let neighborhood =
            has_quiet_moves.then(|| Neighborhood::new(board, self.puzzle.visible, self.puzzle.erase_count));
        let known_before = self.quiet_moves.get(&node.packed);
        let mut quiet_moves = known_before;
        let mut count = 0;
        for (index, landing) in node.landings.without_twins().enumerate() {
            if let Some(wins) = quiet_moves.wins(index)
                && !matches!(landing.played, Move::Act { .. })
                && neighborhood.as_ref().is_some_and(|neighborhood| neighborhood.is_quiet(landing.cells))
            {
                count += u64::from(wins);
                continue;
            }
            let wins = match self.recall(node, landing) {
                Some(RecalledTurn { outcome, looked }) => {
                    let wins = ends_in_a_win(outcome)?;
                    quiet_moves.add(index, wins, looked);
                    wins
                }
                None => ends_in_a_win(self.play_unpacked(node, trail, landing.played).ok()?)?,
            };
            count += u64::from(wins);
        }
        if has_quiet_moves && quiet_moves != known_before {
            self.quiet_moves.put(&node.packed, quiet_moves);
        }
        let may_twins_differ = node.landings.has_twins() && self.has_told_halves_apart();
        (!may_twins_differ).then_some(count)
    }
}

/// `None` if the game goes on.
fn ends_in_a_win<N>(outcome: Outcome<N>) -> Option<bool> {
    match outcome {
        Outcome::Won => Some(true),
        Outcome::Lost => Some(false),
        Outcome::Open(_) => None,
    }
}

impl Model for Packed<'_> {
    type Node = Node;
    /// With whether the score is a part of it.
    type Key = (PackedState, bool);
    type Error = Failure;

    fn root(&self) -> Node {
        Node::Packed(self.root.clone(), Trail::default())
    }

    fn moves(&mut self, node: &Node, moves: &mut Vec<Move>) {
        match node {
            Node::OnGrid(node) => self.stepped.moves(node, moves),
            Node::Packed(node, _) => moves.extend(node.landings.moves()),
        }
    }

    fn play(&mut self, node: &Node, played: Move) -> Result<Outcome<Node>, Failure> {
        let (node, trail) = match node {
            Node::OnGrid(node) => return self.play_on_grid(node, played),
            Node::Packed(node, trail) => (node, trail),
        };
        let renewed = self.renew(node, trail);
        let node = renewed.as_ref().unwrap_or(node);
        if let Some(landing) = node.landings.of_move(played)
            && let Some(turn) = self.recall(node, landing)
        {
            return Ok(turn.outcome.map(|next| Node::Packed(next, trail.then(played))));
        }
        self.play_unpacked(node, trail, played)
    }

    fn key(&self, node: &Node) -> Option<Self::Key> {
        let Node::Packed(PackedNode { packed, landings }, _) = node else { return None };
        let is_quick_to_count =
            landings.situation.is_last && landings.move_count() <= MAX_MOVES_TO_COUNT_AGAIN;
        if is_quick_to_count || !self.stepped.knows(packed.mods) {
            return None;
        }
        let has_score = self.stepped.deciding_totals().score;
        let score = if has_score { packed.score } else { 0 };
        Some((PackedState { score, ..*packed }, has_score))
    }

    fn shortcut(&mut self, node: &Node) -> Option<u64> {
        let Node::Packed(node, trail) = node else { return None };
        if !node.landings.situation.is_last {
            return None;
        }
        let renewed = self.renew(node, trail);
        let node = renewed.as_ref().unwrap_or(node);
        if self.stepped.knows(node.packed.mods) { self.count_last_step(node, trail) } else { None }
    }
}

impl HasTwins for Packed<'_> {
    fn step_played(&self, node: &Node, hold: bool) -> Option<Step> {
        match node {
            Node::OnGrid(node) => self.stepped.step_played(node, hold),
            // These rules have no hold.
            Node::Packed(node, _) => node.landings.situation.step.clone(),
        }
    }

    fn is_key_final(&self, node: &Node) -> bool {
        matches!(node, Node::Packed(node, _) if self.stepped.is_final(node.packed.mods))
    }

    fn has_told_halves_apart(&self) -> bool {
        self.stepped.has_told_halves_apart()
    }
}
