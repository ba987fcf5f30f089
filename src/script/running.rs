//! One mod in a game: calling its hooks, and reading back what they did.

use std::sync::Arc;

use mlua::{Function, Table, Value};

use super::api::{self, Api};
use super::bind::{self, Bound};
use super::sandbox::Sandbox;
use super::{Fault, ModInfo, Script, Watchdog, answers, events, manifest, trace};
use crate::rules::parts::short_name;
use crate::rules::{Call, Goal, Hook, HookEvent, Note, Payment, RuleAnswer, RuleQuery, State, Summary};
use crate::words::Named;

/// Each mod has a Lua state to itself, so none can see or break another.
pub struct Running {
    pub sandbox: Sandbox,
    pub api: Api,
    file: Function,
    hooks: Vec<Bound>,
    /// The test of each of its goals, by id.
    tests: Vec<(String, Function)>,
}

impl Running {
    /// Runs the mod's file.
    pub fn load(script: &Script, seed: &str, watchdog: Arc<Watchdog>) -> Result<(Self, ModInfo), Fault> {
        let sandbox = Sandbox::new(script, seed, watchdog)?;
        let api = Api::install(&sandbox).map_err(|error| sandbox.fault(&error))?;
        let ran = sandbox.run_file();
        let console = std::mem::take(&mut api.exchange.borrow_mut().notes);
        let (globals, mut warnings) = (sandbox.lua.globals(), Vec::new());
        let read = ran.map_err(|fault| fault.problem).and_then(|file| {
            let manifest =
                manifest::read(script, globals.raw_get("mod").unwrap_or(Value::Nil), &mut warnings)?;
            Ok((file, manifest, bind::hooks(script, &globals, &mut warnings)?))
        });
        let (file, manifest, hooks) = read.map_err(|problem| Fault {
            console: console.clone().into(),
            ..Fault::new(&script.name, problem)
        })?;
        let changes_rules =
            hooks.iter().any(|bound| bound.hook.is_rule()) || manifest.parts != Default::default();
        let tests = manifest.parts.goals.iter().map(|goal| (goal.id.clone(), file.clone())).collect();
        let mut running = Self { sandbox, api, file, hooks, tests };
        running.bind_again().map_err(|error| running.sandbox.fault(&error))?;
        Ok((running, ModInfo { name: script.name.clone(), manifest, changes_rules, warnings, console }))
    }

    /// Takes the functions that the file's last run has left.
    fn bind_again(&mut self) -> mlua::Result<()> {
        let globals = self.sandbox.lua.globals();
        for bound in &mut self.hooks {
            bound.function = globals.raw_get(bound.hook.name())?;
        }
        for (id, test) in &mut self.tests {
            let goals: Table = globals.raw_get::<Table>("mod")?.raw_get("goals")?;
            *test = goals.raw_get::<Table>(short_name(id))?.raw_get("test")?;
        }
        Ok(())
    }

    /// Leaves it as loading did, at a small part of the cost. Returns false if it has changed what
    /// cannot be put back.
    pub fn rewind(&mut self) -> Result<bool, Fault> {
        self.sandbox.begin_turn();
        if self.sandbox.call(&self.api.restore, None, ())? != Value::Boolean(true) {
            return Ok(false);
        }
        self.api.exchange.borrow_mut().rewind();
        self.sandbox.begin_turn();
        self.sandbox.rerun(&self.file)?;
        self.api.exchange.borrow_mut().notes.clear();
        self.bind_again().map(|()| true).map_err(|error| self.sandbox.fault(&error))
    }

    pub fn bound(&self, hook: Hook) -> Option<&Bound> {
        self.hooks.iter().find(|bound| bound.hook == hook)
    }

    fn checked<T>(&self, result: mlua::Result<T>) -> Result<T, Fault> {
        result.map_err(|error| self.sandbox.fault(&error))
    }

    /// The points that a hook leaves of `points`.
    fn score(&self, hook: &Bound, state: &State, event: Table, points: i64) -> Result<i64, Fault> {
        let args = (&hook.function, event, points, state.score, state.steps());
        let left = self.sandbox.call(&self.api.fire, hook.line, args)?;
        // `api.lua` lets only numbers in range through.
        Ok(left.as_integer().or(left.as_number().map(|number| number.floor() as i64)).unwrap_or(points))
    }

    /// The start of a log entry, if the mod is traced. It is made first, since a hook may change its argument.
    fn entry(&self, hook: &str, given: &Table) -> Option<Call> {
        let Script { name, is_traced, .. } = &*self.sandbox.script;
        is_traced.then(|| Call {
            hook: format!("{name}: {hook}"),
            given: trace::table(&self.sandbox.lua, given),
            changes: Vec::new(),
        })
    }

    /// What the hook that has just run made of `offered` points, with its notes.
    fn paid(&self, offered: i64, points: i64, entry: Option<Call>) -> Payment {
        let notes = std::mem::take(&mut self.api.exchange.borrow_mut().notes);
        let mut payment = Payment { points, notes, ..Payment::default() };
        if let Some(mut call) = entry {
            call.changes.extend(trace::payment(offered, &payment));
            payment.notes.push(Note::Call(call));
        }
        payment
    }

    pub fn fire(
        &self,
        hook: &Bound,
        state: &State,
        hook_event: HookEvent<'_>,
        offered: i64,
    ) -> Result<Payment, Fault> {
        let event = self.checked(events::event(&self.sandbox.lua, state.content(), hook_event))?;
        self.checked(self.api.enter(state, hook.line, false))?;
        let entry = self.entry(hook.hook.name(), &event);
        Ok(self.paid(offered, self.score(hook, state, event, offered)?, entry))
    }

    pub fn rule(&self, hook: &Bound, state: &State, query: &mut RuleQuery<'_>) -> Result<RuleAnswer, Fault> {
        let given = self.checked(events::question(&self.sandbox.lua, state, query))?;
        self.checked(self.api.enter(state, hook.line, true))?;
        let mut entry = self.entry(hook.hook.name(), &given);
        let (before, mut points) = (entry.as_ref().map(|_| trace::answer(state.content(), query)), 0);
        if matches!(query, RuleQuery::BeforeGame | RuleQuery::AfterTurn(_)) {
            points = self.score(hook, state, given, 0)?;
        } else {
            let args = (&hook.function, state.score, state.steps(), &given);
            let returned = self.sandbox.call(&self.api.query, hook.line, args)?;
            let blame =
                |cause| self.sandbox.script.fault(hook.line, format!("`{}` {cause}", hook.hook.name()));
            answers::take(state, query, given, returned).map_err(blame)?;
        }
        let (edit, ending) = {
            let exchange = &mut *self.api.exchange.borrow_mut();
            (
                exchange.board.as_mut().map(|board| board.take_rework()).unwrap_or_default(),
                exchange.ending.take(),
            )
        };
        if let Some(Call { changes, .. }) = &mut entry {
            changes.extend(
                Some(trace::answer(state.content(), query)).filter(|after| Some(after) != before.as_ref()),
            );
            changes.extend(trace::edit(state.content(), &edit).into_iter().chain(ending.map(trace::ending)));
        }
        Ok(RuleAnswer { edit, ending, payment: self.paid(0, points, entry) })
    }

    /// Whether a goal is met, and what its test said. `None` if it is another mod's.
    pub fn test(&self, state: &State, goal: &Goal, turn: Summary) -> Result<Option<(bool, Payment)>, Fault> {
        let found = self.tests.iter().find(|(id, _)| id == goal.kind_name());
        let (Some((id, test)), Some(modded)) = (found, &goal.modded) else { return Ok(None) };
        let (lua, line) = (&self.sandbox.lua, test.info().line_defined);
        let (turn, params) =
            (self.checked(events::summary(lua, turn))?, self.checked(api::values(lua, &modded.params))?);
        self.checked(self.api.enter(state, line, false))?;
        let mut entry = self.entry(&format!("goal {}", short_name(id)), &turn);
        let returned =
            self.sandbox.call(&self.api.query, line, (test, state.score, state.steps(), turn, params))?;
        let count = state.content().goal_spec(goal).and_then(|spec| spec.count).map(|_| goal.count);
        let blame = |cause| {
            self.sandbox.script.fault(line, t!("the test of `%{id}` %{cause}", cause, id = short_name(id)))
        };
        let is_met = answers::verdict(&returned, count).map_err(blame)?;
        entry
            .iter_mut()
            .for_each(|call| call.changes.push(if is_met { t!("is met") } else { t!("is not met") }.into()));
        Ok(Some((is_met, self.paid(0, 0, entry))))
    }
}
