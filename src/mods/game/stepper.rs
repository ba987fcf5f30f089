//! Plays any move from any position under a game's mods, for whatever looks ahead.
//!
//! The state of the mods is captured as a value, and their hooks are remembered by a [`Memo`], so most turns
//! run no Lua. A position also holds its history. That brings the mods' state back once the memo has been
//! emptied. It also serves for mods whose state cannot be captured: they go back to the start and are told
//! every turn again.

mod history;

use std::rc::Rc;
use std::sync::Arc;

use super::{Engine, Failure, GameConfig};
use crate::host::Watchdog;
use crate::mods::lua::{Blocked, Lessons, Memo, ModState, Obstacle};
use crate::rules::{GoalKind, Hook, HookEvent, Hooks, Move, Payment, Refusal, Setup, State, Turn};
use crate::text::Problem;
use crate::text::words::Named;
use history::{History, Operation};

const DEFAULT_MEMORY_BYTES: usize = 24 << 20;
/// The most memory for the captured states of the mods. It is well under what one mod may hold, since its Lua
/// keeps what its snapshots need.
const MAX_STATE_BYTES: usize = 32 << 20;

/// A board between two turns, with its mods. It belongs to the stepper that gave it.
#[derive(Clone)]
pub struct Position {
    pub state: State,
    history: Rc<History>,
}

impl Position {
    /// A position with the same mods and another board or queue, of the same settings and content.
    pub fn with_state(&self, state: State) -> Self {
        Self { state, history: self.history.clone() }
    }

    /// The state of the mods. Where two of these are equal, so is all that the mods will do, for as long as
    /// [`Stepper::memo`] knows them. `None` if it cannot be captured.
    pub fn mod_state(&self) -> Option<ModState> {
        self.history.mods_after.get()
    }
}

/// One game's mods, ready to play from any [`Position`] that it has given out.
pub struct Stepper {
    /// About the most memory that it takes for what it remembers.
    pub memory_bytes: usize,
    config: GameConfig,
    watchdog: Arc<Watchdog>,
    /// The mods as real play runs them, for the turns that the memo cannot play.
    engine: Engine,
    /// What the engine's mods have been through, if they can go on from there.
    engine_history: Option<Rc<History>>,
    /// Whether a failure has left the engine's mods halfway through a turn, so that they must be loaded
    /// afresh.
    is_engine_spent: bool,
    /// `None` until it is needed, and after it has been emptied.
    memo: Option<Memo>,
    lessons: Lessons,
    /// The memory that the memo's states took after its first turn, which emptying it would not free.
    min_state_bytes: Option<usize>,
    has_read_total: bool,
    has_read_landing: bool,
    has_looked: bool,
    slowness: Option<Problem>,
    /// Whether a turn can pass with no hook called.
    may_be_quiet: bool,
}

impl Stepper {
    /// Plays the opening, then `moves` as far as they are legal. It needs a thread that may run mods.
    pub fn start(
        config: &GameConfig,
        moves: &[Move],
        watchdog: &Arc<Watchdog>,
    ) -> Result<(Self, Position), Failure> {
        Self::around(Engine::start(config, &[], watchdog)?.0, config, moves, watchdog)
    }

    /// Like [`Self::start`], with an engine that has loaded the config's mods already.
    pub fn around(
        engine: Engine,
        config: &GameConfig,
        moves: &[Move],
        watchdog: &Arc<Watchdog>,
    ) -> Result<(Self, Position), Failure> {
        let setup = engine.setup().clone();
        let mut stepper = Self::new(engine, config.clone(), watchdog);
        let mut position = stepper.open(setup)?.0;
        for &played in moves.iter().take_while(|_| !watchdog.is_canceled()) {
            match stepper.play(&position, played) {
                Err(Failure::Move(_)) => break,
                next => position = next?.0,
            }
        }
        Ok((stepper, position))
    }

    fn new(engine: Engine, config: GameConfig, watchdog: &Arc<Watchdog>) -> Self {
        let mut rule_hooks_of_turns = Hook::all().filter(|&hook| hook.is_rule() && hook != Hook::BeforeGame);
        Self {
            may_be_quiet: !rule_hooks_of_turns.any(|hook| engine.listens_to(hook)),
            memory_bytes: DEFAULT_MEMORY_BYTES,
            lessons: Lessons::new(config.scripts.len()),
            config,
            watchdog: watchdog.clone(),
            engine,
            engine_history: None,
            is_engine_spent: false,
            memo: None,
            min_state_bytes: None,
            has_read_total: false,
            has_read_landing: false,
            has_looked: true,
            slowness: None,
        }
    }

    /// Plays the opening of another board or queue, of the same settings and content, with the mods as
    /// they were loaded.
    pub fn open(&mut self, setup: Arc<Setup>) -> Result<(Position, Turn), Failure> {
        self.perform(None, Operation::Open(setup))
    }

    /// Plays a move. The turn may lack what the mods said, showed and printed.
    pub fn play(&mut self, position: &Position, played: Move) -> Result<(Position, Turn), Failure> {
        self.play_trusting(position, played, false)
    }

    /// Plays one of [`State::moves`], without checking that it can be reached.
    pub fn play_listed(&mut self, position: &Position, played: Move) -> Result<(Position, Turn), Failure> {
        self.play_trusting(position, played, true)
    }

    fn play_trusting(
        &mut self,
        position: &Position,
        played: Move,
        is_listed: bool,
    ) -> Result<(Position, Turn), Failure> {
        let Position { state, history } = position;
        // Most moves pop nothing, which most mods do not hear.
        if self.slowness.is_some()
            && self.may_be_quiet
            && !state.setup.has_goal(GoalKind::Modded)
            && let Ok((next, turn)) = state.apply_trusting(played, is_listed, &mut Tripwire(&self.engine))
        {
            return Ok((position.with_state(next), turn));
        }
        self.perform(Some(history), Operation::Play { from: state.clone(), played, is_listed })
    }

    /// The same position, with other random streams for the mods, which tell nothing of the game's own.
    pub fn reseed(&mut self, position: &Position, seed: u64) -> Result<Position, Failure> {
        let operation = Operation::Reseed { state: position.state.clone(), seed };
        let (reseeded, _) = self.perform(Some(&position.history), operation)?;
        Ok(reseeded)
    }

    /// The points that the mods take a position to be worth. It must be the one that was played last. A fault
    /// counts as no opinion.
    pub fn worth(&mut self, position: &Position) -> Option<i64> {
        let state = &position.state;
        if position.mod_state().is_some() && self.slowness.is_none() {
            return self.with_memo(|stepper| stepper.worth_by_memo(position)).ok()?;
        }
        // The mods may change in answering, so the engine cannot go on from here afterwards.
        self.engine_history.take_if(|history| Rc::ptr_eq(history, &position.history))?;
        let worth = self.engine.worth(state);
        self.is_engine_spent |= worth.is_err();
        worth.ok()?
    }

    fn worth_by_memo(&mut self, position: &Position) -> Result<Option<i64>, Refusal<Blocked>> {
        if position.mod_state().and_then(|mods| self.memo(mods)).is_none() {
            self.perform_by_memo(&position.history)?;
        }
        let (Some(memo), Some(mods)) = (&mut self.memo, position.mod_state()) else { return Ok(None) };
        position.state.worth(&mut memo.turn(mods)).map_err(Refusal::Hook)
    }

    /// Makes the layouts of tables a part of the mods' states from now on, and not only once a hook has depended
    /// on one: see [`Lessons`].
    pub fn keep_layouts(&mut self) {
        if self.lessons.keep_layouts() {
            self.memo = None;
        }
    }

    pub fn listens_to(&self, hook: Hook) -> bool {
        self.engine.listens_to(hook)
    }

    /// Why each turn now costs as much as the whole game before it, if it does.
    pub fn slowness(&self) -> Option<&Problem> {
        self.slowness.as_ref()
    }

    /// About how long the hooks that were not remembered have taken, in Lua instructions.
    pub fn lua_cost(&self) -> u64 {
        self.lessons.lua_cost()
    }

    /// The line of a mod that is to blame for most of [`Self::lua_cost`], with what to do instead.
    pub fn costliest_line(&self) -> Option<Problem> {
        self.lessons.costliest_line(&self.config.scripts)
    }

    /// Whether any hook has read `game.score` so far. Until one does, the score decides nothing but a goal.
    pub fn has_read_total(&self) -> bool {
        self.has_read_total
    }

    /// Whether any `onLock` so far may have read the cells of its piece.
    pub fn has_read_landing(&self) -> bool {
        self.has_read_landing || self.slowness.is_some()
    }

    /// About how many Lua instructions it has run. The same calls give the same count.
    pub fn instructions(&self) -> u64 {
        self.watchdog.instructions()
    }

    /// Whether the hooks of the last turn that it played may have depended on the board.
    pub fn has_looked(&self) -> bool {
        self.has_looked || self.slowness.is_some()
    }

    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    /// The calls of hooks that are remembered, if they can be used from `state`.
    pub fn memo(&self, state: ModState) -> Option<&Memo> {
        self.memo.as_ref().filter(|memo| memo.knows(state))
    }

    /// Plays one of [`State::moves`] with no history, for a caller that keeps its own. On `None`, the caller
    /// must use [`Self::play`].
    pub fn try_play(&mut self, state: &State, mods: ModState, played: Move) -> Option<(State, ModState)> {
        self.free_memory();
        let mut hooks = self.memo.as_mut().filter(|memo| memo.knows(mods))?.turn(mods);
        let outcome = state.apply_trusting(played, true, &mut hooks).map(|(next, _)| (next, hooks.state));
        self.note_reads();
        if let Err(Refusal::Hook(blocked)) = outcome {
            self.memo = None;
            self.lessons.learn(blocked);
        }
        outcome.ok()
    }

    /// Does an operation by the memo if it can, and by the engine if not.
    fn perform(
        &mut self,
        earlier: Option<&Rc<History>>,
        operation: Operation,
    ) -> Result<(Position, Turn), Failure> {
        let history = History::new(earlier, operation);
        let mut blocked = None;
        if self.slowness.is_none() {
            match self.with_memo(|stepper| stepper.perform_by_memo(&history)) {
                Ok((state, turn)) => return Ok((Position { state, history }, turn)),
                Err(Refusal::Illegal(illegal)) => {
                    if let Operation::Play { from, played, .. } = &history.operation {
                        return Err(Failure::Move(illegal.about(*played, from)));
                    }
                }
                Err(Refusal::Hook(cause)) => blocked = Some(cause),
            }
        }
        let result = self.perform_by_engine(&history);
        // A fault that real play has too is no reason to go slowly in other lines.
        if let Some(blocked) = blocked
            && (blocked.obstacle != Obstacle::Fault || result.is_ok())
        {
            self.slowness = Some(blocked.problem(&self.config.scripts));
        }
        let (state, turn) = result?;
        Ok((Position { state, history }, turn))
    }

    /// Does `work`, and does it again with a new memo for as long as the last one teaches something.
    fn with_memo<T>(
        &mut self,
        work: impl Fn(&mut Self) -> Result<T, Refusal<Blocked>>,
    ) -> Result<T, Refusal<Blocked>> {
        loop {
            let result = work(self);
            let Err(Refusal::Hook(blocked)) = result else { return result };
            self.memo = None;
            if !self.lessons.learn(blocked) {
                return result;
            }
        }
    }

    /// Does the last operation of `history`, after any earlier ones whose states the memo has forgotten.
    fn perform_by_memo(&mut self, history: &History) -> Result<(State, Turn), Refusal<Blocked>> {
        self.free_memory();
        let memo = match &mut self.memo {
            Some(memo) => memo,
            none => {
                let GameConfig { scripts, seed, .. } = &self.config;
                let engine = &self.engine;
                let memo =
                    Memo::new(scripts, seed, engine.setup(), engine.options(), &self.lessons, &self.watchdog);
                self.min_state_bytes = None;
                none.insert(memo.map_err(Refusal::Hook)?)
            }
        };
        let backlog =
            history.backlog(|earlier| earlier.mods_after.get().is_some_and(|mods| memo.knows(mods)));
        let mut mods = backlog.start.and_then(|start| start.mods_after.get()).unwrap_or(memo.first_state());
        for earlier in backlog.steps {
            mods = recall(memo, earlier, mods)?.mods;
        }
        let result = recall(memo, history, mods);
        self.min_state_bytes.get_or_insert_with(|| memo.state_bytes());
        self.note_reads();
        let Recalled { state, turn, has_looked, .. } = result?;
        self.has_looked = has_looked;
        Ok((state, turn))
    }

    /// Keeps what the memo knows of the hooks' reads, which has to outlast it.
    fn note_reads(&mut self) {
        if let Some(memo) = &self.memo {
            self.has_read_total |= memo.has_read_total();
            self.has_read_landing |= memo.has_read_landing();
        }
    }

    /// Empties the memo, or just its calls, if it has outgrown its memory.
    fn free_memory(&mut self) {
        let Some(memo) = &mut self.memo else { return };
        let Some(min_state_bytes) = self.min_state_bytes else { return };
        // Lua's collector lets its heap double.
        if memo.state_bytes() > 2 * min_state_bytes + (self.memory_bytes / 4).min(MAX_STATE_BYTES) {
            self.memo = None;
        } else if memo.call_bytes() > self.memory_bytes / 2 {
            memo.forget_calls();
        }
    }

    /// Does the last operation of `history`, after any earlier ones that the engine's mods have not been
    /// through.
    fn perform_by_engine(&mut self, history: &Rc<History>) -> Result<(State, Turn), Failure> {
        let present = self.engine_history.take();
        let backlog =
            history.backlog(|earlier| present.as_ref().is_some_and(|present| Rc::ptr_eq(present, earlier)));
        let was_spent = std::mem::replace(&mut self.is_engine_spent, true);
        if backlog.start.is_none() {
            self.engine.rewind(&self.config, &self.watchdog, was_spent)?;
        }
        for earlier in backlog.steps {
            self.run_on_engine(&earlier.operation)?;
        }
        let result = self.run_on_engine(&history.operation);
        self.is_engine_spent = matches!(result, Err(Failure::Mod(_)));
        if result.is_ok() {
            self.engine_history = Some(history.clone());
        }
        result
    }

    fn run_on_engine(&mut self, operation: &Operation) -> Result<(State, Turn), Failure> {
        match operation {
            Operation::Open(setup) => self.engine.open(setup.clone()),
            Operation::Play { from, played, .. } => self.engine.play_from(from, *played),
            Operation::Reseed { state, seed } => {
                self.engine.reseed(*seed);
                Ok((state.clone(), Turn::default()))
            }
        }
    }
}

/// What an operation has come to under a memo.
struct Recalled {
    state: State,
    turn: Turn,
    mods: ModState,
    /// Whether a hook has looked at the board.
    has_looked: bool,
}

/// Does the last operation of `history` from the state `mods`, and notes in `history` the state that it
/// leaves.
fn recall(memo: &mut Memo, history: &History, mut mods: ModState) -> Result<Recalled, Refusal<Blocked>> {
    if let Operation::Reseed { seed, .. } = history.operation {
        mods = memo.reseed(mods, seed).map_err(Refusal::Hook)?;
    }
    let mut hooks = memo.turn(mods);
    let (state, turn) = match &history.operation {
        Operation::Open(setup) => State::open(setup.clone(), &mut hooks).map_err(Refusal::Hook)?,
        Operation::Play { from, played, is_listed } => {
            from.apply_trusting(*played, *is_listed, &mut hooks)?
        }
        Operation::Reseed { state, .. } => (state.clone(), Turn::default()),
    };
    history.mods_after.set(Some(hooks.state));
    Ok(Recalled { state, turn, mods: hooks.state, has_looked: hooks.has_looked })
}

/// Hooks that stop a turn at the first event that a mod listens to.
struct Tripwire<'a>(&'a Engine);

impl Hooks for Tripwire<'_> {
    type Error = ();

    fn fire(&mut self, _: &State, hook_event: HookEvent<'_>, _: &mut Payment) -> Result<(), ()> {
        if self.0.listens_to(hook_event.hook()) { Err(()) } else { Ok(()) }
    }
}
