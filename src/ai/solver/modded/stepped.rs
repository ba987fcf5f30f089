//! The transition with its mods as a model, for any rules and boards of any size.

use std::rc::Rc;

use super::last_piece::QuietEndings;
use crate::ai::solver::key::{DecidingTotals, StateKey};
use crate::ai::solver::twins::{HasTwins, add_twins};
use crate::ai::solver::{Line, Model, Outcome};
use crate::mods::game::{Failure, Position, Stepper};
use crate::mods::lua::ModState;
use crate::rules::{Hook, Move, State, Step, write_moves};
use crate::text::Problem;

/// More moves than any queue has steps. Only picks or boards that never end can make a line longer.
const MAX_LINE_LENGTH: usize = 2000;

/// About how long a turn on a grid takes beside its Lua, in Lua instructions.
const GRID_TURN_COST: u64 = 300;

/// A mod is said to make a search slow once its Lua has taken this many instructions, and most of the time.
const SLOW_LUA_COST: u64 = 100_000_000;

/// The moves since the root, as a list that shares its earlier moves with other trails.
#[derive(Clone, Default)]
pub struct Trail(Option<Rc<(Move, Trail)>>);

impl Trail {
    /// This trail with one more move.
    pub fn then(&self, played: Move) -> Self {
        Self(Some(Rc::new((played, self.clone()))))
    }

    /// Whether both are one and the same trail, and not just the same moves.
    pub fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    fn line(&self) -> Line {
        let mut line = Line::new();
        let mut trail = self;
        while let Some((played, earlier)) = trail.0.as_deref() {
            line.push(*played);
            trail = earlier;
        }
        line.reverse();
        line
    }
}

pub struct Node {
    pub position: Position,
    pub trail: Trail,
}

pub type Key = (StateKey, ModState);

pub struct Stepped<'a> {
    pub stepper: &'a mut Stepper,
    pub root: &'a Position,
    /// `None` once it has been called.
    on_slowness: Option<&'a dyn Fn(&Problem)>,
    /// About how long the search has taken beside the mods' Lua, in Lua instructions.
    pub cost_without_lua: u64,
    /// The totals that decide the game even if no hook has read them yet.
    fixed_totals: DecidingTotals,
    pub quiet_endings: QuietEndings,
}

impl<'a> Stepped<'a> {
    pub fn new(stepper: &'a mut Stepper, root: &'a Position, on_slowness: &'a dyn Fn(&Problem)) -> Self {
        let mut fixed_totals = DecidingTotals::for_goals(&root.state.setup);
        // A twin is dropped as soon as its key is that of the usual move, before any hook has had the chance to
        // look at what the key leaves out.
        if may_twins_differ(&root.state, stepper) {
            fixed_totals.score = true;
            stepper.keep_layouts();
        }
        Self {
            stepper,
            root,
            on_slowness: Some(on_slowness),
            cost_without_lua: 0,
            fixed_totals,
            quiet_endings: QuietEndings::default(),
        }
    }

    /// The score joins these once a hook has read it. A count that was stored without the score is of lines
    /// in which no hook read it, and from then on no key without the score is looked up.
    pub fn deciding_totals(&self) -> DecidingTotals {
        let score = self.fixed_totals.score || self.stepper.has_read_total();
        DecidingTotals { score, ..self.fixed_totals }
    }

    /// `None` if the state of the mods cannot be captured.
    pub fn mod_state(&self, position: &Position) -> Option<ModState> {
        position.mod_state().filter(|_| self.stepper.slowness().is_none())
    }

    /// Whether the stepper can go on from this state of the mods. No other may be in a key: a count that was
    /// stored while the stepper forgot it may depend on something that the state leaves out.
    #[inline]
    pub fn knows(&self, mods: ModState) -> bool {
        self.stepper.memo(mods).is_some()
    }

    /// See [`HasTwins::is_key_final`].
    pub fn is_final(&self, mods: ModState) -> bool {
        self.stepper.memo(mods).is_some_and(|memo| !memo.holds_stand_ins(mods))
    }

    /// The state of the mods, if it may be in a key.
    pub fn mods_in_key(&self, position: &Position) -> Option<ModState> {
        position.mod_state().filter(|&mods| self.knows(mods))
    }

    /// Says why the search is slow, once a mod has made it so.
    pub fn report_slowness(&mut self) {
        let Some(on_slowness) = self.on_slowness else { return };
        let is_lua_costly = self.stepper.lua_cost() >= SLOW_LUA_COST.max(self.cost_without_lua);
        let cause = match self.stepper.slowness() {
            None if is_lua_costly => self.stepper.costliest_line(),
            slowness => slowness.cloned(),
        };
        if let Some(cause) = cause {
            on_slowness(&cause);
            self.on_slowness = None;
        }
    }

    /// Plays the moves of `trail` again from the root.
    pub fn follow(&mut self, trail: &Trail) -> Result<Node, Failure> {
        trail.line().into_iter().try_fold(self.root(), |node, played| self.step(&node, played))
    }

    /// Plays one move. If a mod fails, the error names the whole line of play.
    pub fn step(&mut self, node: &Node, played: Move) -> Result<Node, Failure> {
        let result = self.stepper.play_listed(&node.position, played);
        let trail = node.trail.then(played);
        self.cost_without_lua += GRID_TURN_COST;
        self.report_slowness();
        match result {
            Ok((position, _)) => Ok(Node { position, trail }),
            Err(Failure::Mod(mut fault)) => {
                let moves = write_moves(&trail.line(), node.position.state.settings());
                fault.problem.cause =
                    t!("%{cause} (in the line `%{moves}`)", cause = fault.problem.cause, moves);
                Err(fault.into())
            }
            Err(failure) => Err(failure),
        }
    }
}

/// Whether mods may hear other calls after a twin than after the usual move: see [`add_twins`].
fn may_twins_differ(state: &State, stepper: &Stepper) -> bool {
    let queue = &state.setup.queue;
    let has_hold = state.settings().hold;
    let may_deal_anything = stepper.listens_to(Hook::NextPiece);
    let has_double = queue.iter().any(|step| matches!(step, Step::Pair(pair) if pair.is_double()));
    let may_turn_a_pair = stepper.listens_to(Hook::Lock) && (has_double || may_deal_anything);
    may_turn_a_pair || has_hold && (may_deal_anything || !queue.iter().all(Step::is_piece))
}

impl Model for Stepped<'_> {
    type Node = Node;
    type Key = Key;
    type Error = Failure;

    fn root(&self) -> Node {
        Node { position: self.root.clone(), trail: Trail::default() }
    }

    fn moves(&mut self, node: &Node, moves: &mut Vec<Move>) {
        let state = &node.position.state;
        moves.extend(add_twins(state, state.moves(), self.stepper.listens_to(Hook::Lock)));
    }

    fn play(&mut self, node: &Node, played: Move) -> Result<Outcome<Node>, Failure> {
        if node.position.state.turn > MAX_LINE_LENGTH {
            let cause = t!("a line of play has gone past 2,000 moves; a game with no end cannot be solved");
            return Err(Failure::Level(Problem::in_file(&self.stepper.config().level.origin.file, cause)));
        }
        match self.step(node, played) {
            Ok(next) => Ok(Outcome::of(next.position.state.status, || next)),
            // The action's mod has declined it.
            Err(Failure::Move(_)) if matches!(played, Move::Act { .. }) => Ok(Outcome::Lost),
            Err(failure) => Err(failure),
        }
    }

    fn key(&self, node: &Node) -> Option<Key> {
        let mods = self.mods_in_key(&node.position)?;
        Some((StateKey::new(&node.position.state, self.deciding_totals()), mods))
    }

    fn key_heap_bytes(&self) -> usize {
        StateKey::heap_bytes(&self.root.state)
    }

    fn shortcut(&mut self, node: &Node) -> Option<u64> {
        self.count_last_piece(node)
    }
}

impl HasTwins for Stepped<'_> {
    fn step_played(&self, node: &Node, hold: bool) -> Option<Step> {
        node.position.state.step_played(hold)
    }

    fn is_key_final(&self, node: &Node) -> bool {
        node.position.mod_state().is_some_and(|mods| self.is_final(mods))
    }

    fn has_told_halves_apart(&self) -> bool {
        self.stepper.has_read_landing()
    }
}
