//! Plays any move from any position under a game's mods, for whatever looks ahead.
//!
//! The mods' state is a value and their hooks are remembered ([`Memo`]), so most turns run no Lua. A
//! position also holds how it came about. That brings its state back once the memo has been emptied, and
//! serves for mods whose state cannot be captured: those go back to the start and hear it all again.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Engine, Failure, GameConfig};
use crate::host::Watchdog;
use crate::mods::lua::{Blocked, Memo, ModState, Obstacle};
use crate::rules::{GoalKind, Hook, HookEvent, Hooks, Move, Payment, Refusal, Setup, State, Turn};
use crate::text::Problem;
use crate::text::words::Named;

const USUAL_MEMORY_BYTES: usize = 24 << 20;
/// Well under what one mod may hold, since its Lua keeps what its snapshots need.
const MOST_STATE_BYTES: usize = 32 << 20;

/// A board between two turns, with its mods. It belongs to the stepper that gave it.
#[derive(Clone)]
pub struct Position {
    pub state: State,
    past: Rc<History>,
}

impl Position {
    /// The same mods with another board or queue, of the same settings and content.
    pub fn with_state(&self, state: State) -> Self {
        Self { state, past: self.past.clone() }
    }

    /// Where these are equal, so is all that the mods will do. `None` if their state cannot be captured.
    pub fn mod_state(&self) -> Option<ModState> {
        self.past.after.get()
    }
}

/// What the mods have been through, last first.
struct History {
    act: Act,
    after: Cell<Option<ModState>>,
    earlier: Option<Rc<History>>,
}

enum Act {
    Open(Arc<Setup>),
    /// With whether the move is known to be legal.
    Play(State, Move, bool),
    Reseed(State, u64),
}

/// The acts after the last for which `is_known` holds, first first, and that one.
fn since(
    past: Option<&Rc<History>>,
    is_known: impl Fn(&Rc<History>) -> bool,
) -> (Vec<&Rc<History>>, Option<&Rc<History>>) {
    let all = std::iter::successors(past, |history| history.earlier.as_ref());
    let mut acts: Vec<_> = all.take_while(|history| !is_known(history)).collect();
    let known = acts.last().map_or(past, |first| first.earlier.as_ref());
    acts.reverse();
    (acts, known)
}

fn no_turn() -> Turn {
    Turn { played: None, usual: None, events: Vec::new() }
}

pub struct Stepper {
    /// About the most that it takes for what it remembers.
    pub memory_bytes: usize,
    config: GameConfig,
    watchdog: Arc<Watchdog>,
    /// The mods as play runs them.
    engine: Engine,
    /// What they have heard as they stand, unless a failure has spent them.
    heard: Option<Rc<History>>,
    is_engine_spent: bool,
    memo: Option<Memo>,
    /// What the memo's states took after its first turn, which emptying it would not free.
    least_state_bytes: Option<usize>,
    has_read_total: bool,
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

    /// The same, where the config's mods have been loaded already.
    pub fn around(
        engine: Engine,
        config: &GameConfig,
        moves: &[Move],
        watchdog: &Arc<Watchdog>,
    ) -> Result<(Self, Position), Failure> {
        let (setup, mut stepper) = (engine.setup().clone(), Self::new(engine, config.clone(), watchdog));
        let mut position = stepper.open(setup)?.0;
        for &played in moves.iter().take_while(|_| !watchdog.is_canceled()) {
            match stepper.play(&position, played) {
                Err(Failure::Move(_)) => break,
                next => position = next?.0,
            }
        }
        Ok((stepper, position))
    }

    /// One that plays on from `state` with the cells and pieces of its mods, and calls none of their hooks.
    pub fn without_hooks(
        config: &GameConfig,
        state: &State,
        watchdog: &Arc<Watchdog>,
    ) -> Result<(Self, Position), Failure> {
        let config = GameConfig { scripts: Vec::new(), ..config.clone() };
        let mut stepper = Self::new(Engine::without_mods(state.clone()), config, watchdog);
        let position = stepper.perform(None, Act::Reseed(state.clone(), 0))?.0;
        Ok((stepper, position))
    }

    fn new(engine: Engine, config: GameConfig, watchdog: &Arc<Watchdog>) -> Self {
        Self {
            may_be_quiet: !Hook::all()
                .any(|hook| hook.is_rule() && hook != Hook::BeforeGame && engine.listens_to(hook)),
            memory_bytes: USUAL_MEMORY_BYTES,
            config,
            watchdog: watchdog.clone(),
            engine,
            heard: None,
            is_engine_spent: false,
            memo: None,
            least_state_bytes: None,
            has_read_total: false,
            has_looked: true,
            slowness: None,
        }
    }

    /// Plays the opening of another board or queue, of the same settings and content, with the mods as
    /// they were loaded.
    pub fn open(&mut self, setup: Arc<Setup>) -> Result<(Position, Turn), Failure> {
        self.perform(None, Act::Open(setup))
    }

    /// The turn may lack what the mods said, showed and printed.
    pub fn play(&mut self, position: &Position, played: Move) -> Result<(Position, Turn), Failure> {
        self.play_trusting(position, played, false)
    }

    /// The same for one of [`State::moves`].
    pub fn play_listed(&mut self, position: &Position, played: Move) -> Result<(Position, Turn), Failure> {
        self.play_trusting(position, played, true)
    }

    fn play_trusting(
        &mut self,
        position: &Position,
        played: Move,
        is_listed: bool,
    ) -> Result<(Position, Turn), Failure> {
        let Position { state, past } = position;
        // Most moves pop nothing, which most mods do not hear.
        if self.slowness.is_some()
            && self.may_be_quiet
            && !state.setup.has_goal(GoalKind::Modded)
            && let Ok((next, turn)) = state.apply_trusting(played, is_listed, &mut Tripwire(&self.engine))
        {
            return Ok((position.with_state(next), turn));
        }
        self.perform(Some(past), Act::Play(state.clone(), played, is_listed))
    }

    /// The same position, in which the mods' dice tell nothing of the game's own.
    pub fn reseed(&mut self, position: &Position, seed: u64) -> Result<Position, Failure> {
        Ok(self.perform(Some(&position.past), Act::Reseed(position.state.clone(), seed))?.0)
    }

    /// What the mods take the position that was played last to be worth. A fault counts as no opinion.
    pub fn worth(&mut self, position: &Position) -> Option<i64> {
        let state = &position.state;
        if let Some((memo, mods)) =
            self.memo.as_mut().zip(position.mod_state()).filter(|(memo, mods)| memo.knows(*mods))
        {
            let outcome = state.worth(&mut memo.turn(mods));
            return outcome.inspect_err(|_| self.memo = None).ok().flatten();
        }
        self.heard.take_if(|heard| Rc::ptr_eq(heard, &position.past))?;
        self.engine.worth(state).inspect_err(|_| self.is_engine_spent = true).ok().flatten()
    }

    pub fn listens_to(&self, hook: Hook) -> bool {
        self.engine.listens_to(hook)
    }

    /// Why each turn now costs as much as the whole game before it, if it does.
    pub fn slowness(&self) -> Option<&Problem> {
        self.slowness.as_ref()
    }

    /// Whether any hook has read `game.score` so far. Until one does, the score decides nothing but a goal.
    pub fn has_read_total(&self) -> bool {
        self.has_read_total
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

    /// The calls that have been made, if they can be used from `state`.
    pub fn memo(&self, state: ModState) -> Option<&Memo> {
        self.memo.as_ref().filter(|memo| memo.knows(state))
    }

    /// Plays with no history, for a caller that keeps its own. On `None` it must use [`Self::play`].
    pub fn try_play(&mut self, state: &State, mods: ModState, played: Move) -> Option<(State, ModState)> {
        self.free_memory();
        let mut hooks = self.memo.as_mut().filter(|memo| memo.knows(mods))?.turn(mods);
        let outcome = state.apply(played, &mut hooks).map(|(next, _)| (next, hooks.state));
        self.has_read_total |= self.memo.as_ref().is_some_and(Memo::has_read_total);
        if let Err(Refusal::Hook(_)) = outcome {
            self.memo = None;
        }
        outcome.ok()
    }

    fn perform(&mut self, earlier: Option<&Rc<History>>, act: Act) -> Result<(Position, Turn), Failure> {
        let past = Rc::new(History { act, after: Cell::new(None), earlier: earlier.cloned() });
        let mut blocked = None;
        if self.slowness.is_none() {
            match self.by_memo(&past) {
                Ok((state, turn)) => return Ok((Position { state, past }, turn)),
                Err(Refusal::Illegal(illegal)) => {
                    if let Act::Play(state, played, _) = &past.act {
                        return Err(Failure::Move(illegal.about(*played, state)));
                    }
                }
                Err(Refusal::Hook(cause)) => (self.memo, blocked) = (None, Some(cause)),
            }
        }
        let outcome = self.for_real(&past);
        // A fault that play has too is no reason to go slowly in other lines.
        if let Some((by, obstacle)) = blocked.filter(|cause| cause.1 != Obstacle::Fault || outcome.is_ok()) {
            let cause =
                t!("looking ahead is slow under this mod, because %{cause}", cause = obstacle.cause());
            self.slowness = Some(Problem::in_file(&self.config.scripts[by].file, cause));
        }
        outcome.map(|(state, turn)| (Position { state, past }, turn))
    }

    fn by_memo(&mut self, past: &Rc<History>) -> Result<(State, Turn), Refusal<Blocked>> {
        self.free_memory();
        let memo = match &mut self.memo {
            Some(memo) => memo,
            none => {
                let GameConfig { scripts, seed, .. } = &self.config;
                let memo =
                    Memo::new(scripts, seed, self.engine.setup(), self.engine.options(), &self.watchdog);
                self.least_state_bytes = None;
                none.insert(memo.map_err(Refusal::Hook)?)
            }
        };
        let is_known = |history: &Rc<History>| history.after.get().is_some_and(|state| memo.knows(state));
        let (forgotten, known) = since(past.earlier.as_ref(), is_known);
        let mut mods = known.and_then(|history| history.after.get()).unwrap_or(memo.first_state());
        for history in forgotten {
            remembered(memo, history, &mut mods)?;
        }
        let outcome = remembered(memo, past, &mut mods);
        self.least_state_bytes.get_or_insert_with(|| memo.state_bytes());
        self.has_read_total |= memo.has_read_total();
        outcome.map(|(outcome, has_looked)| {
            self.has_looked = has_looked;
            outcome
        })
    }

    fn free_memory(&mut self) {
        let (Some(memo), Some(least)) = (&mut self.memo, self.least_state_bytes) else { return };
        let share = self.memory_bytes;
        // Lua's collector lets its heap double.
        if memo.state_bytes() > 2 * least + (share / 4).min(MOST_STATE_BYTES) {
            self.memo = None;
        } else if memo.call_bytes() > share / 2 {
            memo.forget_calls();
        }
    }

    fn for_real(&mut self, past: &Rc<History>) -> Result<(State, Turn), Failure> {
        let heard = self.heard.take();
        let is_heard = |history: &Rc<History>| heard.as_ref().is_some_and(|heard| Rc::ptr_eq(heard, history));
        let (unheard, known) = since(past.earlier.as_ref(), is_heard);
        let is_spent = std::mem::replace(&mut self.is_engine_spent, true);
        if known.is_none() {
            self.engine.rewind(&self.config, &self.watchdog, is_spent)?;
        }
        let mut hear = |history: &History| match &history.act {
            Act::Open(setup) => self.engine.open(setup.clone()),
            Act::Play(state, played, _) => self.engine.play_from(state, *played),
            Act::Reseed(state, seed) => {
                self.engine.reseed(*seed);
                Ok((state.clone(), no_turn()))
            }
        };
        unheard.into_iter().try_for_each(|history| hear(history).map(drop))?;
        let outcome = hear(past);
        self.is_engine_spent = matches!(outcome, Err(Failure::Mod(_)));
        self.heard = outcome.is_ok().then(|| past.clone());
        outcome
    }
}

/// Does one act from the state `mods`, and notes the state that it leaves. It says whether a hook looked at the board.
fn remembered(
    memo: &mut Memo,
    history: &History,
    mods: &mut ModState,
) -> Result<((State, Turn), bool), Refusal<Blocked>> {
    let mut hooks = memo.turn(*mods);
    let (outcome, after) = match &history.act {
        Act::Open(setup) => (State::open(setup.clone(), &mut hooks).map_err(Refusal::Hook)?, hooks),
        Act::Play(state, played, is_listed) => {
            (state.apply_trusting(*played, *is_listed, &mut hooks)?, hooks)
        }
        Act::Reseed(state, seed) => {
            let after = memo.reseed(*mods, *seed).map_err(Refusal::Hook)?;
            ((state.clone(), no_turn()), memo.turn(after))
        }
    };
    *mods = after.state;
    history.after.set(Some(after.state));
    Ok((outcome, after.has_looked))
}

/// Stops a turn at the first hook that a mod has.
struct Tripwire<'a>(&'a Engine);

impl Hooks for Tripwire<'_> {
    type Error = ();

    fn fire(&mut self, _: &State, hook_event: HookEvent<'_>, _: &mut Payment) -> Result<(), ()> {
        if self.0.listens_to(hook_event.hook()) { Err(()) } else { Ok(()) }
    }
}
