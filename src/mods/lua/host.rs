//! The mods of one game, running in order.

use std::sync::Arc;

use super::draw::Drawer;
use super::running::Running;
use super::sandbox::{Purpose, Sandbox};
use super::{Fault, Manifest, Script};
use crate::host::Watchdog;
use crate::rules::drawing::Drawing;
use crate::rules::{
    Change, Event, Goal, Hook, HookEvent, Hooks, MAX_LINKS, MAX_OFFERS, MAX_TIMERS, Note, OptionValues,
    Overflow, Payment, RuleAnswer, RuleQuery, Setup, State, Status, Summary, Turn,
};
use crate::text::Problem;
use crate::text::words::grouped;

/// What running a mod's file shows of it.
#[derive(Clone, Debug, PartialEq)]
pub struct ModInfo {
    pub name: String,
    pub manifest: Manifest,
    /// Whether it has a rule hook, or declares a cell, piece or goal.
    pub changes_rules: bool,
    /// Whether it has `onIncoming`, for which a match must make moves.
    pub hears_incoming: bool,
    /// Whether a skin or a `draw` is all that it has, so that it can change no result.
    pub only_looks: bool,
    pub warnings: Vec<Problem>,
    /// What it printed as its file ran.
    pub console: Vec<Note>,
}

#[derive(Default)]
pub struct Host {
    mods: Vec<Running>,
    /// Of the mods that draw, each with its place.
    drawers: Vec<(usize, Drawer)>,
    /// What has been printed in this turn, to show if it fails.
    console: Vec<Note>,
    /// The mod that last changed the board in this turn, and on which line.
    writer: Option<(usize, Option<usize>)>,
    /// The mod that has ended the game in this turn, and how.
    ending: Option<(usize, Status)>,
}

impl Host {
    /// Runs a mod's file and adds it after the others.
    pub fn load(&mut self, script: &Script, seed: &str, watchdog: Arc<Watchdog>) -> Result<ModInfo, Fault> {
        let (running, mut info) = Running::load(Sandbox::new(script, seed, watchdog, Purpose::Play)?)?;
        let drawer = Drawer::of(&running, &mut info).map_err(|error| running.sandbox.fault(&error))?;
        info.only_looks &= drawer.is_some() || info.manifest.skin != Default::default();
        self.drawers.extend(drawer.map(|drawer| (self.mods.len(), drawer)));
        self.mods.push(running);
        Ok(info)
    }

    /// Tells the mods about the game. `options` has one entry for each.
    pub fn describe_game(&self, setup: &Arc<Setup>, options: &[OptionValues]) -> Result<(), Fault> {
        self.mods.iter().zip(options).try_for_each(|(Running { sandbox, api, .. }, options)| {
            api.describe_game(&sandbox.lua, setup, options).map_err(|error| sandbox.fault(&error))
        })
    }

    pub fn listens_to(&self, hook: Hook) -> bool {
        self.next_with(hook, 0).is_some()
    }

    /// Leaves every mod as loading it did. If it returns false, the host is spent.
    pub fn rewind(&mut self) -> Result<bool, Fault> {
        self.mods.iter_mut().try_fold(true, |so_far, running| Ok(so_far && running.rewind()?))
    }

    /// Gives each mod a random stream that tells nothing of the game's.
    pub fn reseed(&self, seed: u64) {
        self.mods.iter().for_each(|running| running.sandbox.reseed(seed));
    }

    pub fn begin_turn(&mut self) {
        self.console.clear();
        (self.writer, self.ending) = (None, None);
        for Running { sandbox, api, .. } in &self.mods {
            sandbox.begin_turn();
            api.exchange.borrow_mut().prints = 0;
        }
    }

    /// Ends a turn with the mods' picture of the state that it has left, if any of them draws.
    pub fn draw(&mut self, state: &State, turn: &mut Turn) -> Result<(), Fault> {
        let (mut drawing, mut notes) = (Drawing::default(), Vec::new());
        for index in 0..self.drawers.len() {
            let (by, ref mut drawer) = self.drawers[index];
            let (drawn, console) =
                drawer.call(&self.mods[by], state).map_err(|fault| self.failed(by, fault))?;
            drawing.0.extend(drawn);
            notes.extend(console);
        }
        if !self.drawers.is_empty() {
            let drawing = Some(drawing.into());
            turn.events.push(Event::Paid(Hook::TurnEnd, Payment { notes, drawing, ..Payment::default() }));
        }
        Ok(())
    }

    fn script(&self, by: usize) -> &Script {
        &self.mods[by].sandbox.script
    }

    /// Adds what the mods have printed in this turn.
    fn failed(&mut self, by: usize, fault: Fault) -> Fault {
        let notes = std::mem::take(&mut self.mods[by].api.exchange.borrow_mut().notes);
        let console = self.console.drain(..).chain(notes.into_iter().filter(Note::is_for_console));
        Fault { console: console.collect(), ..fault }
    }

    /// Adds what one mod has made of a payment.
    fn pass_on(&mut self, by: usize, Payment { points, notes, .. }: Payment, payment: &mut Payment) {
        self.console.extend(notes.iter().filter(|note| note.is_for_console()).cloned());
        if points != payment.points {
            payment.changes.push(Change { by, added: points - payment.points });
        }
        payment.points = points;
        payment.notes.extend(notes);
    }

    fn note_ending(&mut self, by: usize, line: Option<usize>, status: Status) -> Result<(), Fault> {
        match self.ending.replace((by, status)) {
            Some((other, earlier)) if other != by && earlier != status => {
                let (this, other) = (&self.script(by).name, &self.script(other).name);
                let (now, then) = (status.name(), earlier.name());
                let cause = t!(
                    "the mods `%{this}` and `%{other}` clash: in one turn, one says %{now} and the other %{then}",
                    this,
                    other,
                    now,
                    then
                );
                Err(self.failed(by, self.script(by).fault(line, cause)))
            }
            _ => Ok(()),
        }
    }
}

impl Hooks for Host {
    type Error = Fault;

    fn fire(&mut self, state: &State, hook_event: HookEvent<'_>, payment: &mut Payment) -> Result<(), Fault> {
        let mut from = 0;
        while let Some(by) = self.next_with(hook_event.hook(), from) {
            let paid = self.mods[by]
                .fire(state, hook_event, payment.points)
                .map_err(|fault| self.failed(by, fault))?;
            self.pass_on(by, paid, payment);
            from = by + 1;
        }
        Ok(())
    }

    fn next_with(&self, hook: Hook, from: usize) -> Option<usize> {
        (from..self.mods.len()).find(|&by| self.mods[by].bound(hook).is_some())
    }

    fn rule(&mut self, by: usize, state: &State, query: &mut RuleQuery<'_>) -> Result<RuleAnswer, Fault> {
        let mut ruling = self.mods[by].rule(state, query).map_err(|fault| self.failed(by, fault))?;
        self.pass_on(by, std::mem::take(&mut ruling.payment), &mut ruling.payment);
        let line = self.mods[by].api.exchange.borrow().ruling_line;
        self.writer = (!ruling.edit.is_empty()).then_some((by, line)).or(self.writer);
        ruling.ending.map_or(Ok(()), |status| self.note_ending(by, line, status)).map(|()| ruling)
    }

    fn meets(
        &mut self,
        state: &State,
        goal: &Goal,
        turn: Summary,
        said: &mut Payment,
    ) -> Result<bool, Fault> {
        let Some(by) = self.mods.iter().position(|running| running.tests(goal)) else { return Ok(false) };
        let (is_met, paid) = self.mods[by].test(state, goal, turn).map_err(|fault| self.failed(by, fault))?;
        self.pass_on(by, paid, said);
        Ok(is_met)
    }

    fn refuse(&mut self, by: usize, overflow: Overflow) -> Result<(), Fault> {
        let cause = match overflow {
            Overflow::Timers => t!("a game may have %{most} timers running at once", most = MAX_TIMERS),
            Overflow::Offers => t!("a game may have %{most} offers waiting at once", most = MAX_OFFERS),
        };
        let line = self.mods[by].api.exchange.borrow().order_line;
        Err(self.failed(by, self.script(by).fault(line, cause)))
    }

    /// A link removes cells, so a chain goes on for ever only if a mod keeps adding some.
    fn stop_chain(&mut self) -> Result<(), Fault> {
        let Some((by, line)) = self.writer else { return Ok(()) };
        let has_a_hand = |&other: &usize| {
            other != by
                && [Hook::FindErase, Hook::Settle].iter().any(|&hook| self.mods[other].bound(hook).is_some())
        };
        let others = (0..self.mods.len())
            .filter(has_a_hand)
            .map(|other| t!(" and `%{other}`", other = self.script(other).name));
        let (links, others) = (grouped(MAX_LINKS as i64), others.collect::<String>());
        let cause = t!(
            "the chain has not ended after %{links} links under `%{by}`%{others}; this line keeps changing the board",
            links,
            others,
            by = self.script(by).name
        );
        Err(self.failed(by, self.script(by).fault(line, cause)))
    }
}
