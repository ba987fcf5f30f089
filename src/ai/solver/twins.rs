//! Moves that look alike to a player, and yet may lead to different games.
//!
//! Two kinds of move have a *twin*, which puts the same piece on the same squares:
//!
//! - A pair of one color can be turned the other way round. A mod's `onLock` can tell which half is the
//!   pivot.
//! - A piece can be held for one of the same shape. If the hold box was empty, the queue then runs one step
//!   ahead, so that a garbage drop comes a piece earlier, or another piece has to fit in first.
//!
//! Lines that differ only by twins are one solution, which wins if any of them does. So after a twin, the search
//! counts only the wins that the usual move does not have. To tell which those are, it plays each further move
//! in the position after the usual move too. That position is called a *look-alike*.

use super::{Model, Outcome};
use crate::rules::puyo::Reach;
use crate::rules::{Facing, Move, PlacementDetails, State, Step};

/// A model that lists twins among its moves.
pub trait HasTwins: Model {
    /// The step that a move from `node` plays, with or without a hold.
    fn step_played(&self, node: &Self::Node, hold: bool) -> Option<Step>;

    /// Whether another node with the same key is sure to have the same wins, even before either has been searched.
    /// False if the key leaves out something that a later turn may yet look at.
    fn is_key_final(&self, _node: &Self::Node) -> bool {
        true
    }

    /// False if no turn that has been played so far depended on which half of a pair was the pivot.
    fn has_told_halves_apart(&self) -> bool {
        false
    }
}

/// Adds their twins to the moves that `state` lists. Pairs are turned round only if `mods_hear_locks`.
pub fn add_twins(state: &State, mut moves: Vec<Move>, mods_hear_locks: bool) -> Vec<Move> {
    let listed = moves.len();
    let hand = state.hand();
    match (hand.play(state, false), hand.play(state, true)) {
        (Some((Step::Pair(pair), _)), _)
            if pair.is_double() && mods_hear_locks && state.offer().is_none() =>
        {
            let reach = Reach::new(&state.grid, state.settings());
            moves.extend(
                reach.placements().filter(|&placement| pair.usual(placement) != placement).map(Move::from),
            );
        }
        (Some((step, left)), Some((swapped, left_by_hold))) if step == swapped && left != left_by_hold => {
            for index in 0..listed {
                if let Move::Place { placement, finesse, .. } = moves[index] {
                    moves.push(Move::place(placement, PlacementDetails { hold: true, ..finesse }));
                }
            }
        }
        _ => {}
    }
    moves
}

/// What a player sees a move do: the piece that it places, and the move without its hold and in its usual
/// facing.
#[derive(PartialEq)]
struct Appearance(Option<Step>, Move);

/// The tree of `M`, in which lines that differ only by twins count once.
pub struct TwinsMerged<M>(pub M);

pub struct Node<N> {
    own: N,
    /// The positions that lines which look like this one have reached. A win that one of them shares is
    /// counted there, and not here.
    look_alikes: Vec<LookAlike<N>>,
}

/// A position that a line which looks like the present one has reached, with its moves.
struct LookAlike<N> {
    node: N,
    moves: Vec<(Move, Appearance)>,
}

impl<M: HasTwins> TwinsMerged<M> {
    fn appearance(&self, node: &M::Node, played: Move) -> Appearance {
        let Move::Place { mut placement, finesse, .. } = played else { return Appearance(None, played) };
        let step = self.0.step_played(node, finesse.hold);
        if let Some(Step::Pair(pair)) = step {
            placement = pair.usual(placement);
        }
        Appearance(step, Move::place(placement, PlacementDetails { hold: false, ..finesse }))
    }

    /// The move whose twin `played` is, if it is a twin.
    fn usual_move(&self, node: &M::Node, played: Move) -> Option<Move> {
        let Move::Place { placement, finesse, .. } = played else { return None };
        if !finesse.hold && matches!(placement.facing, Facing::North | Facing::East) {
            return None;
        }
        let Appearance(step, usual) = self.appearance(node, played);
        let is_twin = usual != played && step == self.0.step_played(node, false);
        is_twin.then_some(usual)
    }

    /// Whether two nodes are known to have the same winning lines.
    fn are_merged(&self, one: &M::Node, other: &M::Node) -> bool {
        let key = self.0.key(one);
        key.is_some() && key == self.0.key(other) && self.0.is_key_final(one)
    }

    /// Where the moves that look like `played` lead from each look-alike of `node`.
    fn play_in_look_alikes(
        &mut self,
        node: &Node<M::Node>,
        played: Move,
    ) -> Result<Vec<Outcome<M::Node>>, M::Error> {
        let wanted = self.appearance(&node.own, played);
        let mut outcomes = Vec::new();
        for look_alike in &node.look_alikes {
            for (alike, _) in look_alike.moves.iter().filter(|(_, appearance)| *appearance == wanted) {
                outcomes.push(self.0.play(&look_alike.node, *alike)?);
            }
        }
        Ok(outcomes)
    }

    /// The node for `own`, with the positions in `others` as its look-alikes. `None` if one of them is the
    /// same position, so that `own` has no win to add.
    fn node_without_wins_of(&mut self, own: M::Node, others: Vec<Outcome<M::Node>>) -> Option<Node<M::Node>> {
        let mut nodes: Vec<M::Node> = Vec::new();
        for outcome in others {
            let Outcome::Open(node) = outcome else { continue };
            if self.are_merged(&own, &node) {
                return None;
            }
            if !nodes.iter().any(|known| self.are_merged(known, &node)) {
                nodes.push(node);
            }
        }
        let look_alikes = nodes.into_iter().map(|node| self.look_alike(node)).collect();
        Some(Node { own, look_alikes })
    }

    fn look_alike(&mut self, node: M::Node) -> LookAlike<M::Node> {
        let mut moves = Vec::new();
        self.0.moves(&node, &mut moves);
        let moves = moves.into_iter().map(|played| (played, self.appearance(&node, played))).collect();
        LookAlike { node, moves }
    }
}

impl<M: HasTwins> Model for TwinsMerged<M> {
    type Node = Node<M::Node>;
    type Key = (M::Key, Box<[M::Key]>);
    type Error = M::Error;

    fn root(&self) -> Self::Node {
        Node { own: self.0.root(), look_alikes: Vec::new() }
    }

    fn moves(&mut self, node: &Self::Node, moves: &mut Vec<Move>) {
        self.0.moves(&node.own, moves);
    }

    fn play(&mut self, node: &Self::Node, played: Move) -> Result<Outcome<Self::Node>, M::Error> {
        let mut others = Vec::new();
        if let Some(usual) = self.usual_move(&node.own, played) {
            others.push(self.0.play(&node.own, usual)?);
            let is_turned_pair = !played.finesse().hold;
            if is_turned_pair && !self.0.has_told_halves_apart() {
                return Ok(Outcome::Lost);
            }
        }
        let outcome = self.0.play(&node.own, played)?;
        if matches!(outcome, Outcome::Lost) || others.is_empty() && node.look_alikes.is_empty() {
            return Ok(outcome.map(|own| Node { own, look_alikes: Vec::new() }));
        }
        others.extend(self.play_in_look_alikes(node, played)?);
        Ok(match outcome {
            Outcome::Open(own) => self.node_without_wins_of(own, others).map_or(Outcome::Lost, Outcome::Open),
            Outcome::Won if !others.iter().any(|other| matches!(other, Outcome::Won)) => Outcome::Won,
            Outcome::Won | Outcome::Lost => Outcome::Lost,
        })
    }

    fn key(&self, node: &Self::Node) -> Option<Self::Key> {
        let own = self.0.key(&node.own)?;
        let look_alikes =
            node.look_alikes.iter().map(|look_alike| self.0.key(&look_alike.node)).collect::<Option<_>>()?;
        Some((own, look_alikes))
    }

    fn key_heap_bytes(&self) -> usize {
        self.0.key_heap_bytes()
    }

    /// The inner model gives no count where a twin could add to it.
    fn shortcut(&mut self, node: &Self::Node) -> Option<u64> {
        self.0.shortcut(&node.own).filter(|&count| count == 0 || node.look_alikes.is_empty())
    }
}
