//! Calls one mod's hook, and reads back what it did.

use std::mem::take;

use mlua::{Function, Table, Value};

use super::answers::{self, MAX_POINTS};
use super::effect::{Answer, Effect};
use super::{HookCall, Subject, arguments, trace};
use crate::mods::lua::running_mod::RunningMod;
use crate::mods::lua::{Fault, api, first_api};
use crate::rules::parts::short_name;
use crate::rules::{
    Call, Goal, Hook, HookEvent, Note, Order, Payment, RuleAnswer, RuleQuery, State, Summary,
};
use crate::text::words::Named;

/// A call that has been made.
pub struct Called {
    pub effect: Effect,
    /// The table that the hook was given.
    pub argument: Table,
    /// The start of an entry for the workshop's log, if the mod is traced.
    log_entry: Option<Call>,
}

/// A function of the mod that is about to be called.
struct Pending<'a> {
    function: &'a Function,
    line: Option<usize>,
    state: &'a State,
    /// The fields of its argument. `None` if the function has no parameter for that.
    fields: Option<Table>,
}

/// The score that a hook has left. `argument.lua` checks its range, but a mod can go around that.
fn points_in(score: &Value) -> Option<i64> {
    let points = match *score {
        Value::Integer(points) => points,
        Value::Number(points) => points.floor() as i64,
        _ => return None,
    };
    Some(points.clamp(-MAX_POINTS, MAX_POINTS))
}

impl RunningMod {
    /// Tells the mod of an event that is about to pay `offered` points.
    pub fn fire(&self, state: &State, event: HookEvent<'_>, offered: i64) -> Result<Payment, Fault> {
        let called = self.call(&HookCall { state, subject: Subject::Event(event), offered })?;
        Ok(self.payment(offered, called))
    }

    /// Calls a rule hook, and writes its answer into `query`.
    pub fn rule(&self, state: &State, query: &mut RuleQuery<'_>) -> Result<RuleAnswer, Fault> {
        let mut called = self.call(&HookCall { state, subject: Subject::Query(query), offered: 0 })?;
        let content = state.content();
        let before = called.log_entry.as_ref().map(|_| trace::answer(content, query));
        let answer = called.effect.apply(state, query);
        if let Some(Call { changes, .. }) = &mut called.log_entry {
            let after = trace::answer(content, query);
            if before.as_ref() != Some(&after) {
                changes.push(after);
            }
            changes.extend(trace::ruling(content, &answer));
        }
        Ok(RuleAnswer { payment: self.payment(0, called), ..answer })
    }

    /// Whether one of the mod's goals is met, and the notes that its test has left.
    pub fn test_goal(&self, state: &State, goal: &Goal, turn: Summary) -> Result<(bool, Payment), Fault> {
        let mut called = self.call(&HookCall { state, subject: Subject::Goal(goal, turn), offered: 0 })?;
        let is_met = called.effect.answer == Answer::Yes;
        if let Some(entry) = &mut called.log_entry {
            entry.changes.push(if is_met { t!("is met") } else { t!("is not met") }.into());
        }
        Ok((is_met, self.payment(0, called)))
    }

    /// Runs a hook or a goal's test. If the mod does not have it, the effect is empty.
    pub fn call(&self, &HookCall { state, subject, offered }: &HookCall<'_>) -> Result<Called, Fault> {
        let sandbox = &self.sandbox;
        let mut argument = sandbox.or_fault(sandbox.lua.create_table())?;
        let Some((function, line, sees_argument)) = self.function_for(subject) else {
            return Ok(Called { effect: Effect::default(), argument, log_entry: None });
        };
        let mut pending = Pending { function, line, state, fields: None };
        let mut log_entry = None;
        if sees_argument || sandbox.script.is_traced {
            let fields = sandbox.or_fault(self.fields(state, subject))?;
            // The entry is made before the call, since a hook may change its argument.
            if sandbox.script.is_traced {
                log_entry = Some(trace::call(sandbox, subject, &fields));
            }
            if sees_argument {
                pending.fields = Some(fields);
            }
        }
        let is_rule_hook = matches!(subject, Subject::Query(query) if query.hook().is_rule());
        sandbox.or_fault(self.api.enter(state, line, is_rule_hook))?;

        let mut effect = match subject {
            Subject::Event(_) | Subject::Query(RuleQuery::BeforeGame | RuleQuery::AfterTurn(_)) => {
                self.call_for_score(pending, &argument, offered)?
            }
            Subject::Query(
                query @ (RuleQuery::Act { .. }
                | RuleQuery::Timer { .. }
                | RuleQuery::Pick { .. }
                | RuleQuery::Opponent(_)),
            ) => self.call_for_move(pending, &argument, query.hook())?,
            Subject::Query(query) => self.call_for_answer(pending, &mut argument, query)?,
            Subject::Goal(goal, _) => self.call_goal_test(pending, &argument, goal)?,
        };
        let saving = self.api.read_saved();
        let context = &mut *self.api.context.borrow_mut();
        saving.map_err(|cause| sandbox.script.fault(context.saved_line, cause))?;
        if let Some(board) = &mut context.board {
            effect.writes = take(&mut board.writes);
        }
        effect.ending = context.ending.take();
        effect.tops_out = take(&mut context.tops_out);
        effect.orders = take(&mut context.orders);
        match effect.orders.iter().find_map(|order| self.why_impossible(state, subject, order)) {
            Some(cause) => Err(sandbox.script.fault(context.order_line, cause)),
            None => Ok(Called { effect, argument, log_entry }),
        }
    }

    /// The function to call, its line, and whether it can see its argument.
    pub fn function_for(&self, subject: Subject<'_>) -> Option<(&Function, Option<usize>, bool)> {
        if let Subject::Goal(goal, _) = subject {
            let test = self.goal_test(goal)?;
            return Some((test, self.sandbox.script.line_of(test), true));
        }
        let bound = self.bound(subject.hook()?)?;
        Some((&bound.function, bound.line, bound.sees_argument))
    }

    fn fields(&self, state: &State, subject: Subject<'_>) -> mlua::Result<Table> {
        let hidden = self.api.context.borrow().hidden;
        let fields = arguments::fields(&self.sandbox.lua, state, subject, hidden)?;
        if let Some(hook) = subject.hook()
            && self.has_first_api
        {
            first_api::remove_newer_fields(hook, &fields)?;
        }
        Ok(fields)
    }

    /// Calls a hook that may change the score of its argument.
    fn call_for_score(&self, pending: Pending<'_>, argument: &Table, offered: i64) -> Result<Effect, Fault> {
        let Pending { function, line, state, fields } = pending;
        let arguments = (function, state.score, state.steps(), argument, fields, offered);
        let score = self.sandbox.call(&self.api.fire, line, arguments)?;
        Ok(Effect { points: points_in(&score), ..Effect::default() })
    }

    /// Calls the hook of an action, a timer or a pick.
    fn call_for_move(&self, pending: Pending<'_>, argument: &Table, hook: Hook) -> Result<Effect, Fault> {
        let Pending { function, line, state, fields } = pending;
        let arguments = (function, state.score, state.steps(), argument, fields, hook.name());
        Ok(match self.sandbox.call(&self.api.prompt, line, arguments)? {
            Value::Boolean(false) => Effect { answer: Answer::No, ..Effect::default() },
            score => Effect { points: points_in(&score), ..Effect::default() },
        })
    }

    /// Calls a hook that answers by what it returns, or by changing its argument.
    fn call_for_answer(
        &self,
        pending: Pending<'_>,
        argument: &mut Table,
        query: &RuleQuery<'_>,
    ) -> Result<Effect, Fault> {
        let Pending { function, line, state, mut fields } = pending;
        let sees_argument = fields.is_some();
        // A list is given as it is. Only a table with named fields is veiled.
        let is_list = matches!(query, RuleQuery::FindErase { .. } | RuleQuery::PlaceGarbage { .. });
        if let Some(list) = fields.take_if(|_| is_list) {
            *argument = list;
        }
        let name = query.hook().name();
        let arguments = (function, state.score, state.steps(), &*argument, fields, name);
        let returned = self.sandbox.call(&self.api.ask, line, arguments)?;
        let given = if sees_argument { Some(argument.clone()) } else { None };
        match answers::read(state, query, given, returned) {
            Ok(answer) => Ok(Effect { answer, ..Effect::default() }),
            Err(cause) => Err(self.sandbox.script.fault(line, format!("`{name}` {cause}"))),
        }
    }

    fn call_goal_test(&self, pending: Pending<'_>, argument: &Table, goal: &Goal) -> Result<Effect, Fault> {
        let Pending { function, line, state, fields } = pending;
        let sandbox = &self.sandbox;
        let params = match &goal.modded {
            Some(modded) => Some(sandbox.or_fault(api::options_table(&sandbox.lua, &modded.params))?),
            None => None,
        };
        let arguments = (function, state.score, state.steps(), argument, fields, "test", params);
        let returned = sandbox.call(&self.api.ask, line, arguments)?;
        let counts = state.content().goal_spec(goal).is_some_and(|spec| spec.count.is_some());
        match answers::is_goal_met(&returned, counts.then_some(goal)) {
            Ok(true) => Ok(Effect { answer: Answer::Yes, ..Effect::default() }),
            Ok(false) => Ok(Effect::default()),
            Err(cause) => {
                let id = short_name(goal.kind_name());
                Err(sandbox.script.fault(line, t!("the test of `%{id}` %{cause}", cause, id)))
            }
        }
    }

    /// Why an order could never be followed, if that is so.
    fn why_impossible(&self, state: &State, subject: Subject<'_>, order: &Order) -> Option<&'static str> {
        Some(match order {
            Order::Timer(_, Some(_)) if self.bound(Hook::Timer).is_none() => {
                t!("`game:after` needs a function `onTimer(game, timer)`")
            }
            Order::Offer(_) if self.bound(Hook::Pick).is_none() => {
                t!("`game:offer` needs a function `onPick(game, pick)`")
            }
            Order::NextBoard if !state.content().is_run => {
                t!("`game:next_board` needs `run = true` in the `mod` table")
            }
            Order::NextBoard if subject.hook() == Some(Hook::BeforeGame) => {
                t!("`game:next_board` in `beforeGame` would never end, since each board calls that")
            }
            _ => return None,
        })
    }

    /// What the hook that has just run has made of `offered` points, with its notes.
    fn payment(&self, offered: i64, called: Called) -> Payment {
        let points = called.effect.points.unwrap_or(offered);
        let mut payment = Payment { points, notes: self.api.take_notes(), ..Payment::default() };
        if let Some(mut entry) = called.log_entry {
            entry.changes.extend(trace::payment(offered, &payment));
            payment.notes.push(Note::Call(entry));
        }
        payment
    }
}
