//! The game with its mods as a model, for rules and goals that the mods have a say in.
//!
//! A mod's state is whatever its hooks have made it, so no two positions are merged. Nor is it
//! copied: to try a move, the mods go back to the start and hear again the turns that they heard.

use std::rc::Rc;
use std::sync::Arc;

use crate::game::{Engine, Failure, GameConfig, Record};
use crate::rules::{GoalKind, Hook, HookEvent, Hooks, Move, Payment, State};
use crate::script::Watchdog;
use crate::search::{Line, Model, Outcome};
use crate::words::Named;

/// The turns since the root in which a hook ran, last first.
type Past = Option<Rc<Heard>>;

pub struct Heard {
    before: State,
    played: Move,
    earlier: Past,
}

pub struct Modded<'a> {
    config: &'a GameConfig,
    watchdog: &'a Arc<Watchdog>,
    engine: Engine,
    root: State,
    /// The moves that led to the root.
    played: Line,
    /// What the mods have heard as they stand.
    heard: Past,
    /// Whether a turn can pass with no Lua run in it.
    may_be_quiet: bool,
}

/// Whether a hook runs between a move and the test of the goals.
fn counts(hook: Hook) -> bool {
    !matches!(hook, Hook::Start | Hook::BeforeGame | Hook::End)
}

impl<'a> Modded<'a> {
    /// Event hooks change nothing but the score.
    pub fn is_needed(engine: &Engine, state: &State) -> bool {
        let has_a_say =
            |hook: Hook| counts(hook) && (hook.is_rule() || state.setup.has_goal(GoalKind::Score));
        state.setup.has_goal(GoalKind::Modded)
            || Hook::all().any(|hook| has_a_say(hook) && engine.listens_to(hook))
    }

    pub fn new(engine: Engine, record: &Record, config: &'a GameConfig, watchdog: &'a Arc<Watchdog>) -> Self {
        let may_be_quiet = !record.state.setup.has_goal(GoalKind::Modded)
            && !Hook::all().any(|hook| counts(hook) && hook.is_rule() && engine.listens_to(hook));
        Self {
            config,
            watchdog,
            engine,
            root: record.state.clone(),
            played: record.moves(),
            heard: None,
            may_be_quiet,
        }
    }

    fn go_to(&mut self, past: &Past) -> Result<(), Failure> {
        if self.heard.as_ref().map(Rc::as_ptr) == past.as_ref().map(Rc::as_ptr) {
            return Ok(());
        }
        if let Some(heard) = past {
            self.go_to(&heard.earlier)?;
            self.engine.play_from(&heard.before, heard.played)?;
        } else if self.engine.rewind()? {
            self.played.iter().try_for_each(|&played| self.engine.play(played).map(drop))?;
        } else {
            self.engine = Engine::start(self.config, &self.played, self.watchdog)?.0;
        }
        self.heard = past.clone();
        Ok(())
    }
}

/// Stops a turn at the first hook that a mod has.
struct Tripwire<'a>(&'a Engine);

impl Hooks for Tripwire<'_> {
    type Error = ();

    fn fire(&mut self, _: &State, hook_event: HookEvent<'_>, _: &mut Payment) -> Result<(), ()> {
        if counts(hook_event.hook()) && self.0.listens_to(hook_event.hook()) { Err(()) } else { Ok(()) }
    }
}

impl Model for Modded<'_> {
    type Node = (State, Past);
    type Key = ();
    type Error = Failure;

    fn root(&self) -> Self::Node {
        (self.root.clone(), None)
    }

    fn moves(&mut self, (state, _): &Self::Node, moves: &mut Vec<Move>) {
        moves.extend(state.moves());
    }

    fn play(&mut self, (state, past): &Self::Node, played: Move) -> Result<Outcome<Self::Node>, Failure> {
        // Most moves pop nothing, which most mods do not hear.
        if self.may_be_quiet
            && let Ok((next, _)) = state.apply(played, &mut Tripwire(&self.engine))
        {
            return Ok(Outcome::of(next, |next| (next, past.clone())));
        }
        self.go_to(past)?;
        let (next, _) = self.engine.play_from(state, played)?;
        self.heard = Some(Rc::new(Heard { before: state.clone(), played, earlier: past.clone() }));
        Ok(Outcome::of(next, |next| (next, self.heard.clone())))
    }

    fn key(&self, _: &Self::Node) -> Option<()> {
        None
    }
}
