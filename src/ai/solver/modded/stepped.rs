//! The transition with its mods as a model, for any rules and boards of any size.

use std::rc::Rc;

use super::last_piece::QuietEndings;
use crate::ai::solver::{Line, Model, Outcome};
use crate::mods::game::{Failure, Position, Stepper};
use crate::mods::lua::ModState;
use crate::rules::tetromino::Streak;
use crate::rules::{Agenda, Cell, GoalKind, Grid, Hand, Hook, Move, State, Status, Step, write_moves};
use crate::text::Problem;

/// More than any queue has. Only picks or boards that never end can make a line longer.
const LONGEST_LINE: usize = 2000;

/// The moves since the root, last first.
#[derive(Clone, Default)]
pub struct Trail(Option<Rc<(Move, Trail)>>);

impl Trail {
    pub fn then(&self, played: Move) -> Self {
        Self(Some(Rc::new((played, self.clone()))))
    }

    fn line(&self) -> Line {
        let links = std::iter::successors(self.0.as_deref(), |(_, earlier)| earlier.0.as_deref());
        let mut line: Line = links.map(|(played, _)| *played).collect();
        line.reverse();
        line
    }
}

pub type Node = (Position, Trail);

#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    grid: Grid,
    hand: Hand,
    dealt: Vec<(usize, Step)>,
    turn: usize,
    agenda: Option<Box<Agenda>>,
    streak: Streak,
    mods: ModState,
    score: Option<i64>,
    removed: Option<Box<[usize; Cell::KINDS]>>,
}

pub struct Stepped<'a> {
    pub stepper: &'a mut Stepper,
    pub root: &'a Position,
    /// Taken when it has been told.
    on_slowness: Option<&'a dyn Fn(&Problem)>,
    has_score_goal: bool,
    pub counts_removed: bool,
    pub quiet_endings: QuietEndings,
}

impl<'a> Stepped<'a> {
    pub fn new(stepper: &'a mut Stepper, root: &'a Position, on_slowness: &'a dyn Fn(&Problem)) -> Self {
        let asks = |kind| root.state.setup.has_goal(kind);
        Self {
            stepper,
            root,
            on_slowness: Some(on_slowness),
            has_score_goal: asks(GoalKind::Score),
            counts_removed: asks(GoalKind::TotalColors) || asks(GoalKind::TotalCount),
            quiet_endings: QuietEndings::default(),
        }
    }

    /// The score, if it can decide anything. A count that was stored without it is of lines in which no
    /// hook read it, and once one has, no key without it is looked up again.
    pub fn telling(&self, score: i64) -> Option<i64> {
        (self.has_score_goal || self.stepper.has_read_total()).then_some(score)
    }

    pub fn key_with(&self, position: &Position, grid: Grid) -> Option<Key> {
        let state = &position.state;
        Some(Key {
            mods: position.mod_state().filter(|_| self.stepper.slowness().is_none())?,
            grid,
            hand: state.hand(),
            dealt: changed_steps(state),
            turn: state.turn,
            agenda: (state.agenda != Agenda::default()).then(|| state.agenda.clone().into()),
            streak: state.family_state.streak(),
            score: self.telling(state.score),
            removed: self.counts_removed.then(|| state.removed.into()),
        })
    }

    /// Plays the moves of `trail` again from the root.
    pub fn follow(&mut self, trail: &Trail) -> Result<Node, Failure> {
        trail.line().into_iter().try_fold(self.root(), |node, played| self.step(&node, played))
    }

    /// A mod's fault is told with the line of play that it is in.
    pub fn step(&mut self, (position, trail): &Node, played: Move) -> Result<Node, Failure> {
        let (outcome, trail) = (self.stepper.play_listed(position, played), trail.then(played));
        if let Some(slowness) = self.stepper.slowness() {
            self.on_slowness.take().inspect(|tell| tell(slowness));
        }
        match outcome {
            Err(Failure::Mod(mut fault)) => {
                let moves = write_moves(&trail.line(), position.state.settings());
                fault.problem.cause =
                    t!("%{cause} (in the line `%{moves}`)", cause = fault.problem.cause, moves);
                Err(fault.into())
            }
            outcome => Ok((outcome?.0, trail)),
        }
    }
}

impl Model for Stepped<'_> {
    type Node = Node;
    type Key = Key;
    type Error = Failure;

    fn root(&self) -> Node {
        (self.root.clone(), Trail::default())
    }

    fn moves(&mut self, (position, _): &Node, moves: &mut Vec<Move>) {
        moves.extend(position.state.moves());
    }

    fn play(&mut self, node: &Node, played: Move) -> Result<Outcome<Node>, Failure> {
        if node.0.state.turn > LONGEST_LINE {
            let cause = t!("a line of play has gone past 2,000 moves; a game with no end cannot be solved");
            return Err(Failure::Level(Problem::in_file(&self.stepper.config().level.origin.file, cause)));
        }
        let (next, trail) = match self.step(node, played) {
            Err(Failure::Move(_)) if played.is_aside() => return Ok(Outcome::Lost),
            stepped => stepped?,
        };
        Ok(outcome(next.state.status, || (next, trail)))
    }

    fn key(&self, (position, _): &Node) -> Option<Key> {
        self.key_with(position, position.state.grid.clone())
    }

    fn shortcut(&mut self, node: &Node) -> Option<u64> {
        // After the last piece there may be an action or a pick.
        let may_go_on = node.0.state.has_other_moves() || self.stepper.listens_to(Hook::Pick);
        if may_go_on { None } else { self.count_last_piece(node) }
    }

    fn key_heap_bytes(&self) -> usize {
        let grid = &self.root.state.grid;
        grid.width() * grid.rows() * size_of::<Cell>() + 200
    }
}

/// The steps to come that are not as the level has them.
pub fn changed_steps(state: &State) -> Vec<(usize, Step)> {
    let is_changed = |(number, step): &&(usize, Step)| {
        *number >= state.next && state.setup.queue.get(*number) != Some(step)
    };
    state.dealt.iter().filter(is_changed).cloned().collect()
}

pub fn outcome<N>(status: Status, node: impl FnOnce() -> N) -> Outcome<N> {
    match status {
        Status::Won => Outcome::Won,
        Status::Lost(_) => Outcome::Lost,
        Status::Playing => Outcome::Open(node()),
    }
}
