//! The hooks of one turn, answered from a [`Memo`].

use super::{Blocked, Callee, Memo, ModState, Obstacle, Place, SAFE_COST};
use crate::mods::lua::hooks::effect::{Answer, Effect};
use crate::mods::lua::hooks::{HookCall, Subject};
use crate::rules::{
    Change, Goal, Hook, HookEvent, Hooks, Overflow, Payment, RuleAnswer, RuleQuery, State, Status, Summary,
};

/// Answers the hooks of one turn. It leaves no notes and describes no fault: a turn that goes wrong is to be
/// played for real.
pub struct MemoTurn<'a> {
    memo: &'a mut Memo,
    /// The mods' state after the calls so far.
    pub state: ModState,
    /// Whether any call has depended on the board, or on where a piece landed.
    pub has_looked: bool,
    /// An upper bound on the instructions of the calls so far.
    cost: u64,
    /// The mod that has ended the game, and how.
    ending: Option<(usize, Status)>,
}

impl<'a> MemoTurn<'a> {
    pub(super) fn new(memo: &'a mut Memo, state: ModState) -> Self {
        Self { memo, state, has_looked: false, cost: 0, ending: None }
    }

    fn call(&mut self, callee: Callee, call: HookCall<'_>) -> Result<&Effect, Blocked> {
        let leaf = self.memo.call(self.state, callee, call)?;
        let remembered = &self.memo.calls.leaves[leaf];
        self.has_looked |= remembered.has_looked;
        self.state = remembered.next;
        self.cost += remembered.cost;
        if self.cost > SAFE_COST {
            let function = self.memo.mods[callee.by].running.function_for(call.subject);
            let line = function.and_then(|(_, line, _)| line);
            return Err(Blocked {
                place: Place::in_call(callee.by, call.subject.hook(), line),
                obstacle: Obstacle::NearBudget,
            });
        }
        Ok(&remembered.effect)
    }
}

fn pay(by: usize, effect: &Effect, payment: &mut Payment) {
    if let Some(points) = effect.points
        && points != payment.points
    {
        payment.changes.push(Change { by, added: points - payment.points });
        payment.points = points;
    }
}

impl Hooks for MemoTurn<'_> {
    type Error = Blocked;

    fn fire(&mut self, state: &State, event: HookEvent<'_>, payment: &mut Payment) -> Result<(), Blocked> {
        for index in 0..self.memo.callees(event.hook()).len() {
            let callee = self.memo.callees(event.hook())[index];
            let call = HookCall { state, subject: Subject::Event(event), offered: payment.points };
            pay(callee.by, self.call(callee, call)?, payment);
        }
        Ok(())
    }

    fn next_with(&self, hook: Hook, from: usize) -> Option<usize> {
        self.memo.next_mod_with(hook, from)
    }

    fn rule(&mut self, by: usize, state: &State, query: &mut RuleQuery<'_>) -> Result<RuleAnswer, Blocked> {
        let Some(&callee) = self.memo.callees(query.hook()).iter().find(|callee| callee.by == by) else {
            return Ok(RuleAnswer::default());
        };
        let effect = self.call(callee, HookCall { state, subject: Subject::Query(query), offered: 0 })?;
        let mut answer = effect.apply(state, query);
        pay(by, effect, &mut answer.payment);
        if let Some(status) = answer.ending
            && let Some((other, earlier)) = self.ending.replace((by, status))
            && other != by
            && earlier != status
        {
            return Err(Blocked::by(by, Obstacle::Fault));
        }
        Ok(answer)
    }

    fn meets(&mut self, state: &State, goal: &Goal, turn: Summary, _: &mut Payment) -> Result<bool, Blocked> {
        let Some(callee) = self.memo.find_tester(goal) else { return Ok(false) };
        let call = HookCall { state, subject: Subject::Goal(goal, turn), offered: 0 };
        Ok(self.call(callee, call)?.answer == Answer::Yes)
    }

    fn refuse(&mut self, by: usize, _: Overflow) -> Result<(), Blocked> {
        Err(Blocked::by(by, Obstacle::Fault))
    }

    fn stop_chain(&mut self) -> Result<(), Blocked> {
        Err(Blocked::by(0, Obstacle::Fault))
    }
}
