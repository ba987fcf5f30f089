//! Guides a search by the real turn with the bitboards of blocks.

use super::expand::{Expander, Node, PieceKind};
use super::prices::MAX_POINTS;
use super::{WORTH_PER_VALUE, columns_of};
use crate::ai::cpu::guide::{Guide, Scale};
use crate::ai::cpu::sandbox::{Imagined, Sandbox};
use crate::rules::tetromino::{Shape, Spin};
use crate::rules::{Event, Move, State, Turn};

/// The value of a stack that the bitboards take for lost.
const HOPELESS: i64 = -100_000;

/// At the first level, this many points have a value of 1.
const POINTS_PER_VALUE: i64 = 3;

/// Rates stacks and clears as the search on bitboards does.
pub struct BlockGuide<'a> {
    pub expander: Expander<'a>,
    /// The garbage rows that hang over the board.
    pub waiting_garbage: i32,
    /// The game's level, which multiplies all points.
    pub level: usize,
}

impl BlockGuide<'_> {
    fn node_of(&mut self, state: &State) -> Option<Node> {
        let mod_shapes = &mut self.expander.mod_shapes;
        Some(Node {
            columns: columns_of(&state.grid)?,
            held: state.family_state.held().and_then(|step| PieceKind::of(step, state, mod_shapes)),
            streak: state.family_state.streak(),
            waiting_garbage: self.waiting_garbage,
            ..Node::default()
        })
    }
}

impl Guide for BlockGuide<'_> {
    fn suggest(&mut self, state: &State) -> Vec<(Move, i64)> {
        let mut guesses = Vec::new();
        let Some(node) = self.node_of(state).filter(|_| state.offer().is_none()) else { return guesses };
        let mod_shapes = &mut self.expander.mod_shapes;
        let kind_of = |number| PieceKind::of(&state.step(number)?, state, mod_shapes);
        self.expander.queue = (state.next..state.next + 2).map_while(kind_of).collect();
        self.expander.expand(&node, |well, lock, child| {
            guesses.push((lock.to_move(well), child.map_or(HOPELESS, |child| child.value.into())));
        });
        guesses
    }

    fn of_turn(&self, turn: &Turn, after: &State) -> i64 {
        let weights = self.expander.weights;
        let mut value = 0;
        let mut other_points = turn.points();
        let mut has_spun = false;
        for link in turn.links() {
            if let Some(feat) = link.feat {
                has_spun |= feat.spin == Some(Spin::Full);
                value += i64::from(weights.of_clear(&feat, feat.attack(after.grid.is_empty()), false));
                other_points = other_points.saturating_sub(link.points());
            }
        }
        let is_a_t = |event: &Event| matches!(event, Event::Land(cells) if cells.iter().all(|fall| fall.cell == Shape::T.cell()));
        if !has_spun && turn.events.iter().any(is_a_t) {
            value -= i64::from(weights.wasted_t);
        }
        value + self.of_points(other_points)
    }

    fn of_points(&self, points: i64) -> i64 {
        points.clamp(-MAX_POINTS, MAX_POINTS) / (POINTS_PER_VALUE * self.level.max(1) as i64)
    }

    fn of_board(&mut self, position: &Imagined, _: &mut Sandbox<'_>) -> i64 {
        let rated = self.node_of(&position.state).and_then(|node| self.expander.rated(node));
        rated.map_or(HOPELESS, |node| node.value.into())
    }

    fn scale(&self) -> Scale {
        Scale { worth_per_value: WORTH_PER_VALUE, gain_of_a_move: 350 }
    }
}
