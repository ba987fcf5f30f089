//! Finds the moves that build a practice shape, for the coach.
//!
//! It is a beam search through the pieces in sight, which rates a board by the same [`Ghost`] that the player
//! sees. Like the ghost, it goes by the rule set's own rules.

use std::collections::BTreeSet;

use crate::ai::beam::{Beam, BeamNode};
use crate::host::{Context, Task};
use crate::play::modes::practice::{Fit, Ghost, Outline, Square};
use crate::rules::{Cell, Fall, GoalKind, Move, NoMods, Pos, State, Status};

const BEAM_WIDTH: usize = 24;

/// The most pieces that a line has.
const MAX_DEPTH: usize = 6;

/// The value of a finished shape. It is less by this share for each move that it takes.
const FINISHED: i64 = 1_000_000;
const SHARE_PER_MOVE: i64 = 100;

/// The cost of each square that is still to be filled.
const OPEN_SQUARE: i64 = 100;

/// The cost of each cell outside the shape.
const STRAY_CELL: i64 = 20;

/// The gain each time that a blob outside the shape touches its own color, since such blobs can be popped away.
const STRAY_JOIN: i64 = 4;

/// The cost of each row between neighboring columns, where the shape leaves the choice of pieces to the player.
const STEP: i64 = 25;

/// Asks for the moves that keep to a shape, best first. The answer is empty if the shape has nothing to say: it is
/// spoiled, or done, or the pieces in sight do not fit it.
#[derive(Serialize, Deserialize)]
pub struct ShapePlan {
    pub state: State,
    pub outline: Outline,
    /// How many pieces the player sees after the one in hand.
    pub previews: usize,
}

impl Task for ShapePlan {
    type Answer = Vec<Move>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Vec<Move>>) {
        context.send(self.moves());
    }
}

#[derive(Clone)]
struct Node {
    state: State,
    outline: Outline,
    /// The index of its line's first move.
    first_move: usize,
    /// How many squares are still to be filled.
    open_squares: usize,
    value: i64,
}

impl BeamNode for Node {
    type Key = (Vec<(Pos, Cell)>, usize);

    fn value(&self) -> i64 {
        self.value
    }

    fn key(&self) -> Option<Self::Key> {
        Some((self.state.grid.filled().collect(), self.state.next))
    }
}

impl ShapePlan {
    pub fn moves(&self) -> Vec<Move> {
        let Fit::Open(open_squares) = Ghost::of(&self.outline, &self.state).fit else { return Vec::new() };
        if open_squares == 1 && self.is_only_a_start() {
            return Vec::new();
        }
        let root = Node {
            state: self.state.clone(),
            outline: self.outline.clone(),
            first_move: 0,
            open_squares,
            value: 0,
        };
        let moves = self.placements(&root.state);
        let play_first = |(first_move, &played)| self.play(&Node { first_move, ..root.clone() }, played, 1);
        let mut beam = Beam::new(BEAM_WIDTH, moves.iter().enumerate().filter_map(play_first).collect());

        // For each first move: how long its best line keeps to the shape, and the value at the end of that.
        let mut merits = vec![None; moves.len()];
        while !beam.candidates().is_empty() {
            // Blobs can wait for their colors. Blocks that fill nothing only pile up.
            for node in
                beam.candidates().iter().filter(|node| !self.has_blocks() || node.open_squares < open_squares)
            {
                let depth = if node.is_finished() { usize::MAX } else { beam.depth() };
                merits[node.first_move] = merits[node.first_move].max(Some((depth, node.value)));
            }
            if beam.depth() == MAX_DEPTH || beam.candidates().iter().any(Node::is_finished) {
                break;
            }
            for parent in beam.descend(|_| false) {
                for played in self.placements(&parent.state) {
                    let child = self.play(&parent, played, beam.depth());
                    beam.candidates_mut().extend(child);
                }
            }
        }
        let mut ranked = Vec::new();
        while let Some(best) = (0..moves.len()).rev().max_by_key(|&index| merits[index])
            && merits[best].take().is_some()
        {
            ranked.push(moves[best]);
        }
        ranked
    }

    fn has_blocks(&self) -> bool {
        self.state.settings().rules.facts().attack_rules.is_rows
    }

    /// The links of a shape of blobs.
    fn links(&self) -> usize {
        self.outline.0.iter().map(|&(_, letter)| letter).collect::<BTreeSet<_>>().len()
    }

    /// Whether the lesson asks for a longer chain than the shape makes.
    fn is_only_a_start(&self) -> bool {
        let mut goals = self.state.setup.goals.iter();
        goals.any(|goal| goal.kind == GoalKind::Chain && goal.count.number > self.links() as i64)
    }

    /// The legal placements of the pieces that are in sight.
    fn placements(&self, state: &State) -> Vec<Move> {
        let first_unseen = self.state.next + 1 + self.previews;
        let is_in_sight =
            |hold| state.hand().play(state, hold).is_some_and(|(_, hand)| hand.next <= first_unseen);
        let mut moves = state.moves();
        moves.retain(|played| matches!(played, Move::Place { .. }) && is_in_sight(played.finesse().hold));
        moves
    }

    /// Plays the move number `depth` of a line. Returns `None` if it spoils the shape, or loses.
    fn play(&self, parent: &Node, played: Move, depth: usize) -> Option<Node> {
        let (state, turn) = parent.state.apply_trusting(played, true, &mut NoMods).ok()?;
        if matches!(state.status, Status::Lost(_)) {
            return None;
        }
        let mut outline = parent.outline.clone();
        outline.remove_cleared_rows(&turn, state.settings());
        let ghost = Ghost::of(&outline, &state);
        let open_squares = if let Fit::Open(squares) = ghost.fit { squares } else { 0 };
        let (is_finished, value) = if self.has_blocks() {
            let cells = parent.state.landing_of_listed(played).ok()?;
            let is_early = ghost.fit != Fit::Complete && is_finishing_move(parent, &cells);
            if is_early || takes_anothers_square(parent, &cells) || has_covered_square(&ghost, &state) {
                return None;
            }
            (ghost.fit == Fit::Complete, stack_value(&ghost, &state))
        } else {
            (turn.links().count() >= self.links() && !self.is_only_a_start(), stray_value(&ghost, &state))
        };
        let value = if is_finished || state.status == Status::Won {
            FINISHED - depth as i64 * FINISHED / SHARE_PER_MOVE + value
        } else if ghost.fit == Fit::Spoiled {
            return None;
        } else {
            value - OPEN_SQUARE * open_squares as i64
        };
        Some(Node { state, outline, first_move: parent.first_move, open_squares, value })
    }
}

impl Node {
    fn is_finished(&self) -> bool {
        self.value > FINISHED / 2
    }
}

/// What the blobs outside the shape are worth.
fn stray_value(ghost: &Ghost, state: &State) -> i64 {
    let grid = &state.grid;
    let is_stray = |pos: Pos| ghost.squares.iter().all(|square| square.pos != pos);
    let value = |(pos, cell): (Pos, Cell)| {
        let joins = grid.neighbors(pos).filter(|&other| grid[other] == cell && is_stray(other)).count();
        STRAY_JOIN * joins as i64 - STRAY_CELL - pos.y as i64
    };
    grid.filled().filter(|&(pos, _)| is_stray(pos)).map(value).sum()
}

/// What the blocks outside the shape cost, and the steps in its free part.
fn stack_value(ghost: &Ghost, state: &State) -> i64 {
    let grid = &state.grid;
    let square_at = |pos: Pos| ghost.squares.iter().find(|square| square.pos == pos);
    let mut cost = STRAY_CELL * grid.filled().filter(|&(pos, _)| square_at(pos).is_none()).count() as i64;
    let is_free_column = |x: usize| square_at(Pos::new(x, 0)).is_some_and(|square| square.cell.is_none());
    for x in (1..grid.width()).filter(|&x| is_free_column(x - 1) && is_free_column(x)) {
        cost += STEP * grid.height(x - 1).abs_diff(grid.height(x)) as i64;
    }
    -cost
}

/// Whether an open square has a block over it. The roof over a T's place is meant to be there.
fn has_covered_square(ghost: &Ghost, state: &State) -> bool {
    let grid = &state.grid;
    let is_covered = |open: &Square| {
        let is_for_a_t = open.cell.is_some_and(|cell| cell.letter() == 'T');
        let is_roof = |pos: Pos| is_for_a_t && ghost.squares.iter().any(|square| square.pos == pos);
        let mut above = (open.pos.y..grid.height(open.pos.x)).map(|y| Pos::new(open.pos.x, y));
        above.any(|pos| !grid[pos].is_empty() && !is_roof(pos))
    };
    ghost.squares.iter().any(|square| grid[square.pos].is_empty() && is_covered(square))
}

/// Whether a move fills a square for which the shape suggests another piece.
fn takes_anothers_square(parent: &Node, cells: &[Fall]) -> bool {
    let is_for_another = |pos: Pos, cell: Cell| {
        parent
            .outline
            .0
            .iter()
            .any(|&(own, letter)| own == pos && is_piece_letter(letter) && letter != cell.letter())
    };
    cells.iter().any(|fall| is_for_another(fall.to, fall.cell))
}

fn is_piece_letter(letter: char) -> bool {
    "IOTSZJL".contains(letter)
}

/// Whether a move plays the piece that a shape of blocks is built for: the only one that it names, or a T that goes
/// in from above.
fn is_finishing_move(parent: &Node, cells: &[Fall]) -> bool {
    let letters = &parent.outline.0;
    let letter_at = |pos: Pos| letters.iter().find(|(own, _)| *own == pos).map(|&(_, letter)| letter);
    let Some(own) = cells.iter().find(|fall| letter_at(fall.to) == Some(fall.cell.letter())) else {
        return false;
    };
    let letter = own.cell.letter();
    let is_only_piece = letters.iter().all(|&(_, other)| other == letter || !is_piece_letter(other));
    let is_open_above = cells.iter().any(|fall| letter_at(Pos::new(fall.to.x, fall.to.y + 1)).is_none());
    is_only_piece || (letter == 'T' && is_open_above)
}
