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
use super::situations::Situations;
use super::stepped::{self, Stepped, Trail};
use crate::ai::solver::twins::HasTwins;
use crate::ai::solver::{Model, Outcome};
use crate::mods::game::Failure;
use crate::mods::lua::ModState;
use crate::rules::{Move, State, Status, Step, StepMove, TurnRunner};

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
    /// Whether anything depended on where the piece landed, beyond the fact that nothing popped.
    has_looked: bool,
}

pub struct Packed<'a> {
    stepped: Stepped<'a>,
    puzzle: Puzzle,
    situations: Situations,
    scratch: Scratch,
    root: PackedNode,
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
            return Ok(Self { stepped, puzzle, situations, scratch: Scratch::default(), root });
        }
        Err(Box::new(stepped))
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
            situation,
            &node.packed,
        );
        let mut runner = TurnRunner::new(field);
        let step = StepMove {
            landing,
            piece: Some(&situation.step).filter(|step| step.is_piece()),
            drop_points: 0,
            first_unseen: situation.first_unseen,
            loss: None,
        };
        runner.play_step(step).ok()?;
        let field = &mut runner.field;
        let outcome = match field.status {
            Status::Won => Outcome::Won,
            Status::Lost(_) => Outcome::Lost,
            Status::Playing => {
                Outcome::Open(PackedNode { packed: field.packed, landings: field.next_landings.take()? })
            }
        };
        Some(RecalledTurn { outcome, has_looked: field.has_looked.get() })
    }

    /// Plays a turn from a packed state on a grid.
    fn play_unpacked(
        &mut self,
        node: &PackedNode,
        trail: &Trail,
        played: Move,
    ) -> Result<Outcome<Node>, Failure> {
        let state = self.situations.unpack(&self.puzzle, &node.packed);
        if let Some((next, mods)) = self.stepped.stepper.try_play(&state, node.packed.mods, played) {
            match next.status {
                Status::Won => return Ok(Outcome::Won),
                Status::Lost(_) => return Ok(Outcome::Lost),
                Status::Playing => {}
            }
            if let Some(next) = PackedNode::of(&next, mods, &self.puzzle, &mut self.situations) {
                return Ok(Outcome::Open(Node::Packed(next, trail.then(played))));
            }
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

    /// Counts the wins among the moves of the last step. Most moves are *quiet*: they pop nothing. Once one
    /// of those has been played with nothing looking at where it landed, all of them are known to end alike.
    ///
    /// `None` if a mod keeps the game going, or fails, which the walk finds again when it tries the moves
    /// itself.
    fn count_last_step(&mut self, node: &PackedNode, trail: &Trail) -> Option<u64> {
        let neighborhood =
            Neighborhood::new(&node.packed.board, self.puzzle.visible, self.puzzle.erase_count);
        let mut quiet_move_wins = None;
        let mut count = 0;
        for landing in node.landings.without_twins() {
            if let Some(wins) = quiet_move_wins
                && neighborhood.is_quiet(landing.cells)
            {
                count += u64::from(wins);
                continue;
            }
            let wins = match self.recall(node, landing) {
                Some(RecalledTurn { outcome, has_looked }) => {
                    let wins = ends_in_a_win(outcome)?;
                    if !has_looked {
                        quiet_move_wins = Some(wins);
                    }
                    wins
                }
                None => ends_in_a_win(self.play_unpacked(node, trail, landing.played).ok()?)?,
            };
            count += u64::from(wins);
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
        if let Some(landing) = node.landings.of_move(played)
            && let Some(turn) = self.recall(node, landing)
        {
            return Ok(turn.outcome.map(|next| Node::Packed(next, trail.then(played))));
        }
        self.play_unpacked(node, trail, played)
    }

    fn key(&self, node: &Node) -> Option<Self::Key> {
        let Node::Packed(PackedNode { packed, landings }, _) = node else { return None };
        // Counting a last step again costs less than storing it, and leaves the table to the others.
        if landings.situation.is_last || self.stepped.stepper.slowness().is_some() {
            return None;
        }
        let has_score = self.stepped.deciding_totals().score;
        let score = if has_score { packed.score } else { 0 };
        Some((PackedState { score, ..*packed }, has_score))
    }

    fn shortcut(&mut self, node: &Node) -> Option<u64> {
        let Node::Packed(node, trail) = node else { return None };
        if !node.landings.situation.is_last || self.stepped.stepper.memo(node.packed.mods).is_none() {
            return None;
        }
        self.count_last_step(node, trail)
    }
}

impl HasTwins for Packed<'_> {
    fn step_played(&self, node: &Node, hold: bool) -> Option<Step> {
        match node {
            Node::OnGrid(node) => self.stepped.step_played(node, hold),
            // These rules have no hold.
            Node::Packed(node, _) => Some(node.landings.situation.step.clone()),
        }
    }

    fn has_told_halves_apart(&self) -> bool {
        self.stepped.has_told_halves_apart()
    }
}
