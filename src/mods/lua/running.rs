//! One mod in a game: calling its hooks, and reading back what they did.

use mlua::{Function, Table, Value};

use super::api::{self, Api};
use super::bind::{self, Bound};
use super::effect::{Answer, Effect};
use super::reads::{HookCall, Subject};
use super::sandbox::Sandbox;
use super::{Fault, ModInfo, answers, events, manifest, trace};
use crate::rules::parts::short_name;
use crate::rules::{
    Call, Goal, Hook, HookEvent, Note, Order, Payment, RuleAnswer, RuleQuery, State, Summary,
};
use crate::text::words::Named;

/// Each mod has a Lua state to itself, so none can see or break another.
pub struct Running {
    pub sandbox: Sandbox,
    pub api: Api,
    /// The `api` of its `mod` table.
    version: i64,
    file: Function,
    hooks: Vec<Bound>,
    /// The test of each of its goals, by id.
    tests: Vec<(String, Function)>,
}

/// A call that has been made.
pub struct Called {
    pub effect: Effect,
    /// The table that the hook was given.
    pub argument: Table,
    /// The start of a log entry, if the mod is traced.
    entry: Option<Call>,
}

/// `argument.lua` lets only numbers in range through, unless a mod goes to the metatable.
fn points_in(left: &Value) -> Option<i64> {
    let points = left.as_integer().or(left.as_number().map(|number| number.floor() as i64));
    points.map(|points| points.clamp(-1 << 53, 1 << 53))
}

impl Running {
    /// Runs the mod's file.
    pub fn load(sandbox: Sandbox) -> Result<(Self, ModInfo), Fault> {
        let script = &*sandbox.script.clone();
        let api = Api::install(&sandbox).map_err(|error| sandbox.fault(&error))?;
        let ran = sandbox.run_file();
        let console = std::mem::take(&mut api.exchange.borrow_mut().notes);
        let (globals, mut warnings) = (sandbox.lua.globals(), Vec::new());
        let read = ran.map_err(|fault| fault.problem).and_then(|(file, returned)| {
            let manifest =
                manifest::read(script, globals.raw_get("mod").unwrap_or(Value::Nil), &mut warnings)?;
            warnings.extend(bind::returned_in_vain(script, &manifest, &globals, &returned));
            let hooks = bind::hooks(script, &manifest, &globals, &mut warnings)?;
            Ok((file, manifest, hooks))
        });
        let (file, manifest, hooks) = read.map_err(|problem| Fault {
            console: console.clone().into(),
            ..Fault::new(&script.name, problem)
        })?;
        let changes_rules =
            hooks.iter().any(|bound| bound.hook.is_rule()) || manifest.parts != Default::default();
        let only_looks = hooks.is_empty() && !changes_rules && manifest.settings.is_empty();
        let hears_incoming = hooks.iter().any(|bound| bound.hook == Hook::Incoming);
        let tests = manifest.parts.goals.iter().map(|goal| (goal.id.clone(), file.clone())).collect();
        let mut running = Self { sandbox, api, version: manifest.api, file, hooks, tests };
        running.bind_again().map_err(|error| running.sandbox.fault(&error))?;
        Ok((
            running,
            ModInfo {
                name: script.name.clone(),
                manifest,
                changes_rules,
                hears_incoming,
                only_looks,
                warnings,
                console,
            },
        ))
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
        let Some(restore) = &self.api.restore else { return Ok(false) };
        self.sandbox.begin_turn();
        if self.sandbox.call(restore, None, ())? != Value::Boolean(true) {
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

    pub fn tests(&self, goal: &Goal) -> bool {
        self.tests.iter().any(|(id, _)| id == goal.kind_name())
    }

    /// All that the host may call.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.hooks.iter().map(|bound| &bound.function).chain(self.tests.iter().map(|(_, test)| test))
    }

    fn checked<T>(&self, result: mlua::Result<T>) -> Result<T, Fault> {
        result.map_err(|error| self.sandbox.fault(&error))
    }

    /// The function to call and its line, and whether that can see its argument.
    fn function_for(&self, subject: Subject<'_>) -> Option<(&Function, Option<usize>, bool)> {
        if let Subject::Goal(goal, _) = subject {
            let (_, test) = self.tests.iter().find(|(id, _)| id == goal.kind_name())?;
            return Some((test, self.sandbox.script.line_of(test), true));
        }
        self.bound(subject.hook()?).map(|bound| (&bound.function, bound.line, bound.sees_argument))
    }

    /// Runs a hook or a goal's test. One that the mod does not have does nothing.
    pub fn call(&self, &HookCall { state, subject, offered }: &HookCall<'_>) -> Result<Called, Fault> {
        let (lua, script) = (&self.sandbox.lua, &self.sandbox.script);
        let mut called =
            Called { effect: Effect::default(), argument: self.checked(lua.create_table())?, entry: None };
        let Some((function, line, sees_argument)) = self.function_for(subject) else { return Ok(called) };
        let fields = match sees_argument || script.is_traced {
            true => self.checked(events::fields(lua, state, subject, self.version))?,
            false => called.argument.clone(),
        };
        let may_rule = matches!(subject, Subject::Query(query) if query.hook().is_rule());
        self.checked(self.api.enter(state, line, may_rule))?;
        // It is made first, since a hook may change its argument.
        called.entry = script.is_traced.then(|| Call {
            hook: match subject {
                Subject::Goal(goal, _) => format!("{}: goal {}", script.name, short_name(goal.kind_name())),
                _ => format!("{}: {}", script.name, subject.hook().map_or("", Hook::name)),
            },
            given: trace::table(lua, &fields),
            changes: Vec::new(),
        });
        let (effect, now) = (&mut called.effect, (state.score, state.steps()));
        match subject {
            Subject::Event(_) | Subject::Query(RuleQuery::BeforeGame | RuleQuery::AfterTurn(_)) => {
                let args =
                    (function, now.0, now.1, &called.argument, sees_argument.then_some(fields), offered);
                effect.points = points_in(&self.sandbox.call(&self.api.fire, line, args)?);
            }
            Subject::Query(
                query @ (RuleQuery::Act { .. } | RuleQuery::Timer { .. } | RuleQuery::Pick { .. }),
            ) => {
                let (fields, name) = (sees_argument.then_some(fields), query.hook().name());
                let args = (function, now.0, now.1, &called.argument, fields, name);
                match self.sandbox.call(&self.api.prompt, line, args)? {
                    Value::Boolean(false) => effect.answer = Answer::No,
                    left => effect.points = points_in(&left),
                }
            }
            Subject::Query(query) => {
                // A list is given as it is, and a record field by field.
                let is_record = sees_argument
                    && !matches!(query, RuleQuery::FindErase { .. } | RuleQuery::PlaceGarbage { .. });
                let record = if is_record {
                    Some(fields)
                } else {
                    called.argument = fields;
                    None
                };
                let args = (function, now.0, now.1, &called.argument, record, query.hook().name());
                let returned = self.sandbox.call(&self.api.query, line, args)?;
                let given = sees_argument.then(|| called.argument.clone());
                effect.answer = answers::read(state, query, given, returned)
                    .map_err(|cause| script.fault(line, format!("`{}` {cause}", query.hook().name())))?;
            }
            Subject::Goal(goal, _) => {
                let params = goal.modded.as_ref().map(|modded| api::values(lua, &modded.params)).transpose();
                let args = (function, now.0, now.1, &called.argument, fields, "test", self.checked(params)?);
                let returned = self.sandbox.call(&self.api.query, line, args)?;
                let count = state.content().goal_spec(goal).and_then(|spec| spec.count).map(|_| goal.count);
                let id = short_name(goal.kind_name());
                let blame = |cause| script.fault(line, t!("the test of `%{id}` %{cause}", cause, id));
                if answers::verdict(&returned, count).map_err(blame)? {
                    effect.answer = Answer::Yes;
                }
            }
        }
        let exchange = &mut *self.api.exchange.borrow_mut();
        effect.writes =
            exchange.board.as_mut().map(|board| std::mem::take(&mut board.writes)).unwrap_or_default();
        (effect.ending, effect.tops_out) = (exchange.ending.take(), std::mem::take(&mut exchange.tops_out));
        effect.orders = std::mem::take(&mut exchange.orders);
        match effect.orders.iter().find_map(|order| self.objection(state, subject, order)) {
            Some(cause) => Err(script.fault(exchange.order_line, cause)),
            None => Ok(called),
        }
    }

    /// Why an order could never be followed.
    fn objection(&self, state: &State, subject: Subject<'_>, order: &Order) -> Option<&'static str> {
        Some(match order {
            Order::Timer(_, Some(_)) if self.bound(Hook::Timer).is_none() => {
                t!("`game:after` needs `api = 2` and a function `onTimer(game, timer)`")
            }
            Order::Offer(_) if self.bound(Hook::Pick).is_none() => {
                t!("`game:offer` needs `api = 2` and a function `onPick(game, pick)`")
            }
            Order::NextBoard if !state.content().is_run => {
                t!("`game:next_board` needs `api = 2` and `run = true` in the `mod` table")
            }
            Order::NextBoard if subject.hook() == Some(Hook::BeforeGame) => {
                t!("`game:next_board` in `beforeGame` would never end, since each board calls that")
            }
            _ => return None,
        })
    }

    /// What the hook that has just run made of `offered` points, with its notes.
    fn paid(&self, offered: i64, Called { effect, entry, .. }: Called) -> Payment {
        let notes = std::mem::take(&mut self.api.exchange.borrow_mut().notes);
        let mut payment = Payment { points: effect.points.unwrap_or(offered), notes, ..Payment::default() };
        if let Some(mut call) = entry {
            call.changes.extend(trace::payment(offered, &payment));
            payment.notes.push(Note::Call(call));
        }
        payment
    }

    pub fn fire(&self, state: &State, hook_event: HookEvent<'_>, offered: i64) -> Result<Payment, Fault> {
        Ok(self.paid(offered, self.call(&HookCall { state, subject: Subject::Event(hook_event), offered })?))
    }

    pub fn rule(&self, state: &State, query: &mut RuleQuery<'_>) -> Result<RuleAnswer, Fault> {
        let mut called = self.call(&HookCall { state, subject: Subject::Query(query), offered: 0 })?;
        let before = called.entry.as_ref().map(|_| trace::answer(state.content(), query));
        let answer = called.effect.apply(state, query);
        if let Some(Call { changes, .. }) = &mut called.entry {
            changes.extend(
                Some(trace::answer(state.content(), query)).filter(|after| Some(after) != before.as_ref()),
            );
            changes.extend(trace::edit(state.content(), &answer.edit));
            changes.extend(answer.orders.iter().filter_map(trace::order));
            changes.extend(answer.ending.map(trace::ending));
            changes.extend(answer.tops_out.then(|| t!("tops the board out").into()));
        }
        Ok(RuleAnswer { payment: self.paid(0, called), ..answer })
    }

    /// Whether one of its goals is met, and what the test said.
    pub fn test(&self, state: &State, goal: &Goal, turn: Summary) -> Result<(bool, Payment), Fault> {
        let mut called = self.call(&HookCall { state, subject: Subject::Goal(goal, turn), offered: 0 })?;
        let is_met = called.effect.answer == Answer::Yes;
        if let Some(call) = &mut called.entry {
            call.changes.push(if is_met { t!("is met") } else { t!("is not met") }.into());
        }
        Ok((is_met, self.paid(0, called)))
    }
}
