//! The mods of one game, which hear each hook in order.

use std::sync::Arc;

use super::draw::Drawer;
use super::running_mod::RunningMod;
use super::sandbox::{Purpose, Sandbox};
use super::{Fault, ModInfo, Script};
use crate::host::Watchdog;
use crate::rules::drawing::{Aiming, Drawing};
use crate::rules::saved::SavedData;
use crate::rules::{
    Change, Event, Goal, Hook, HookEvent, Hooks, MAX_LINKS, MAX_OFFERS, MAX_TIMERS, Note, OptionValues,
    Overflow, Payment, RuleAnswer, RuleQuery, Setup, State, Status, Summary, Turn,
};
use crate::text::words::grouped;

/// The mods of one game. Each is known by its index, which is called `by`.
#[derive(Default)]
pub struct RunningMods {
    mods: Vec<RunningMod>,
    /// One for each mod that draws, with that mod's index.
    drawers: Vec<(usize, Drawer)>,
    /// What has been printed in this turn, to show if it fails.
    console: Vec<Note>,
    /// The mod that last changed the board in this turn, and on which line.
    last_writer: Option<(usize, Option<usize>)>,
    /// The mod that has ended the game in this turn, and how.
    ending: Option<(usize, Status)>,
}

impl RunningMods {
    /// Runs a mod's file, and adds the mod after the others.
    pub fn load(&mut self, script: &Script, seed: &str, watchdog: Arc<Watchdog>) -> Result<ModInfo, Fault> {
        let (running, info) = RunningMod::load(Sandbox::new(script, seed, watchdog, Purpose::Play)?)?;
        if let Some(function) = running.draw_function() {
            let drawer = running.sandbox.or_fault(Drawer::new(&running, function))?;
            self.drawers.push((self.mods.len(), drawer));
        }
        self.mods.push(running);
        Ok(info)
    }

    /// Tells the mods about the game. `options` has one entry for each mod.
    pub fn describe_game(&self, setup: &Arc<Setup>, options: &[OptionValues]) -> Result<(), Fault> {
        for (RunningMod { sandbox, api, .. }, options) in self.mods.iter().zip(options) {
            sandbox.or_fault(api.describe_game(sandbox, setup, options))?;
        }
        Ok(())
    }

    /// Each mod's `game.saved` as it stands, by the mod's name.
    pub fn saved(&self) -> SavedData {
        let entry = |running: &RunningMod| {
            (running.sandbox.script.name.clone(), running.api.context.borrow().saved.clone())
        };
        self.mods.iter().filter(|running| running.sandbox.script.is_of_the_game()).map(entry).collect()
    }

    pub fn listens_to(&self, hook: Hook) -> bool {
        self.next_with(hook, 0).is_some()
    }

    /// Puts every mod back as loading left it. If this returns false, the mods must be loaded afresh.
    pub fn rewind(&mut self) -> Result<bool, Fault> {
        for running in &mut self.mods {
            if !running.rewind()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives each mod a random stream that tells nothing of the game's.
    pub fn reseed(&self, seed: u64) {
        for running in &self.mods {
            running.sandbox.reseed(seed);
        }
    }

    pub fn begin_turn(&mut self) {
        self.console.clear();
        self.last_writer = None;
        self.ending = None;
        for running in &self.mods {
            running.sandbox.begin_turn();
            running.api.context.borrow_mut().prints = 0;
        }
    }

    /// Adds the mods' picture of `state` to the turn that has led to it, if any of them draws.
    pub fn draw(&mut self, state: &State, aiming: &Aiming, turn: &mut Turn) -> Result<(), Fault> {
        if self.drawers.is_empty() {
            return Ok(());
        }
        let mut drawing = Drawing::default();
        let mut notes = Vec::new();
        for (by, drawer) in &mut self.drawers {
            let drawn = drawer.draw(&self.mods[*by], state, aiming, &mut notes);
            drawing.0.extend(drawn.map_err(|fault| {
                let console = self.console.iter().chain(&notes).cloned().collect();
                Fault { console, ..fault }
            })?);
        }
        let payment = Payment { notes, drawing: Some(drawing.into()), ..Payment::default() };
        turn.events.push(Event::Paid(Hook::TurnEnd, payment));
        Ok(())
    }

    /// Gets ready for [`Self::draw`], so that the next move need not wait for that.
    pub fn prepare_to_draw(&mut self) {
        for (by, drawer) in &mut self.drawers {
            drawer.prepare(&self.mods[*by]);
        }
    }

    /// Whether a hook may have been, or may yet be, affected by something that `draw` did and that could not
    /// be undone. The mods must then be loaded afresh and hear the moves again.
    pub fn is_spoiled_by_drawing(&self) -> bool {
        self.drawers.iter().any(|(by, drawer)| drawer.has_spoiled(&self.mods[*by]))
    }

    fn script(&self, by: usize) -> &Script {
        &self.mods[by].sandbox.script
    }

    /// Adds to a mod's fault all that the mods have printed in this turn.
    fn with_console(&mut self, by: usize, fault: Fault) -> Fault {
        let own = self.mods[by].api.take_notes().into_iter().filter(Note::is_for_console);
        Fault { console: self.console.drain(..).chain(own).collect(), ..fault }
    }

    fn fault_at(&mut self, by: usize, line: Option<usize>, cause: String) -> Fault {
        let fault = self.script(by).fault(line, cause);
        self.with_console(by, fault)
    }

    /// Updates `payment` with what one mod has made of it.
    fn add_to_payment(&mut self, by: usize, paid: Payment, payment: &mut Payment) {
        self.console.extend(paid.notes.iter().filter(|note| note.is_for_console()).cloned());
        if paid.points != payment.points {
            payment.changes.push(Change { by, added: paid.points - payment.points });
        }
        payment.points = paid.points;
        payment.notes.extend(paid.notes);
    }

    /// Fails if another mod has ended the game in another way in this turn.
    fn note_ending(&mut self, by: usize, line: Option<usize>, status: Status) -> Result<(), Fault> {
        match self.ending.replace((by, status)) {
            Some((other, earlier)) if other != by && earlier != status => {
                let cause = t!(
                    "the mods `%{this}` and `%{other}` clash: in one turn, one says %{now} and the other %{then}",
                    this = self.script(by).name,
                    other = self.script(other).name,
                    now = status.name(),
                    then = earlier.name()
                );
                Err(self.fault_at(by, line, cause))
            }
            _ => Ok(()),
        }
    }
}

impl Hooks for RunningMods {
    type Error = Fault;

    fn fire(&mut self, state: &State, event: HookEvent<'_>, payment: &mut Payment) -> Result<(), Fault> {
        let mut from = 0;
        while let Some(by) = self.next_with(event.hook(), from) {
            let outcome = self.mods[by].fire(state, event, payment.points);
            let paid = outcome.map_err(|fault| self.with_console(by, fault))?;
            self.add_to_payment(by, paid, payment);
            from = by + 1;
        }
        Ok(())
    }

    fn next_with(&self, hook: Hook, from: usize) -> Option<usize> {
        (from..self.mods.len()).find(|&by| self.mods[by].bound(hook).is_some())
    }

    fn rule(&mut self, by: usize, state: &State, query: &mut RuleQuery<'_>) -> Result<RuleAnswer, Fault> {
        let mut answer = self.mods[by].rule(state, query).map_err(|fault| self.with_console(by, fault))?;
        let paid = std::mem::take(&mut answer.payment);
        self.add_to_payment(by, paid, &mut answer.payment);
        let line = self.mods[by].api.context.borrow().ruling_line;
        if !answer.edit.is_empty() {
            self.last_writer = Some((by, line));
        }
        if let Some(status) = answer.ending {
            self.note_ending(by, line, status)?;
        }
        Ok(answer)
    }

    fn meets(
        &mut self,
        state: &State,
        goal: &Goal,
        turn: Summary,
        payment: &mut Payment,
    ) -> Result<bool, Fault> {
        let Some(by) = self.mods.iter().position(|running| running.goal_test(goal).is_some()) else {
            return Ok(false);
        };
        let outcome = self.mods[by].test_goal(state, goal, turn);
        let (is_met, paid) = outcome.map_err(|fault| self.with_console(by, fault))?;
        self.add_to_payment(by, paid, payment);
        Ok(is_met)
    }

    fn refuse(&mut self, by: usize, overflow: Overflow) -> Result<(), Fault> {
        let cause = match overflow {
            Overflow::Timers => t!("a game may have %{most} timers running at once", most = MAX_TIMERS),
            Overflow::Offers => t!("a game may have %{most} offers waiting at once", most = MAX_OFFERS),
        };
        let line = self.mods[by].api.context.borrow().order_line;
        Err(self.fault_at(by, line, cause))
    }

    /// A link removes cells, so a chain goes on for ever only if a mod keeps adding some.
    fn stop_chain(&mut self) -> Result<(), Fault> {
        let Some((by, line)) = self.last_writer else { return Ok(()) };
        let mut others = String::new();
        for (index, other) in self.mods.iter().enumerate() {
            let takes_part = other.bound(Hook::FindErase).is_some() || other.bound(Hook::Settle).is_some();
            if takes_part && index != by {
                others += &t!(" and `%{other}`", other = other.sandbox.script.name);
            }
        }
        let cause = t!(
            "the chain has not ended after %{links} links under `%{by}`%{others}; this line keeps changing the board",
            links = grouped(MAX_LINKS as i64),
            others,
            by = self.script(by).name
        );
        Err(self.fault_at(by, line, cause))
    }
}
