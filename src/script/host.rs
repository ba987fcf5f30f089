//! The mods of one game, running in order.

use std::sync::Arc;

use mlua::{Function, Value};

use super::api::{self, Api};
use super::bind::{self, Bound};
use super::sandbox::Sandbox;
use super::{Fault, Manifest, Script, Watchdog, manifest};
use crate::problem::Problem;
use crate::rules::{Change, Cue, Hook, Hooks, Note, OptionValues, Payment, Settings, State};
use crate::words::Named;

/// What running a mod's file shows of it.
#[derive(Clone, Debug, PartialEq)]
pub struct ModInfo {
    pub name: String,
    pub manifest: Manifest,
    pub warnings: Vec<Problem>,
    /// What it printed as its file ran.
    pub console: Vec<Note>,
}

/// Each mod has a Lua state to itself, so none can see or break another.
struct Mod {
    sandbox: Sandbox,
    api: Api,
    file: Function,
    hooks: Vec<Bound>,
}

#[derive(Default)]
pub struct Host {
    mods: Vec<Mod>,
    /// What has been printed in this turn, to show if it fails.
    console: Vec<Note>,
}

impl Host {
    /// Runs a mod's file and adds it after the others.
    pub fn load(&mut self, script: &Script, seed: &str, watchdog: Arc<Watchdog>) -> Result<ModInfo, Fault> {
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
        match read {
            Ok((file, manifest, hooks)) => {
                self.mods.push(Mod { sandbox, api, file, hooks });
                Ok(ModInfo { name: script.name.clone(), manifest, warnings, console })
            }
            Err(problem) => Err(Fault { name: script.name.clone(), problem, console }),
        }
    }

    /// Tells the mods about the game. `options` has one entry for each.
    pub fn describe_game(&self, settings: &Settings, options: &[OptionValues]) -> Result<(), Fault> {
        self.mods.iter().zip(options).try_for_each(|(Mod { sandbox, api, .. }, options)| {
            api.describe_game(&sandbox.lua, settings, options).map_err(|error| sandbox.fault(&error))
        })
    }

    pub fn listens_to(&self, hook: Hook) -> bool {
        self.mods.iter().flat_map(|running| &running.hooks).any(|bound| bound.hook == hook)
    }

    /// Leaves every mod as loading it did, at a small part of the cost. If it returns false, a mod
    /// has changed what cannot be put back, and the host is spent.
    pub fn rewind(&mut self) -> Result<bool, Fault> {
        for Mod { sandbox, api, file, hooks } in &mut self.mods {
            sandbox.begin_turn();
            if sandbox.call(&api.restore, None, ())? != Value::Boolean(true) {
                return Ok(false);
            }
            api.exchange.take();
            sandbox.begin_turn();
            sandbox.rerun(file)?;
            api.exchange.borrow_mut().notes.clear();
            for bound in hooks {
                bound.function = sandbox
                    .lua
                    .globals()
                    .raw_get(bound.hook.name())
                    .map_err(|error| sandbox.fault(&error))?;
            }
        }
        Ok(true)
    }

    pub fn begin_turn(&mut self) {
        self.console.clear();
        for Mod { sandbox, api, .. } in &self.mods {
            sandbox.begin_turn();
            api.exchange.borrow_mut().prints = 0;
        }
    }
}

impl Mod {
    /// The points that `hook` leaves of `points`.
    fn call(&self, hook: &Bound, state: &State, cue: Cue<'_>, points: i64) -> Result<i64, Fault> {
        let event = api::event(&self.sandbox.lua, cue).map_err(|error| self.sandbox.fault(&error))?;
        {
            let mut exchange = self.api.exchange.borrow_mut();
            exchange.grid = Some(state.grid.clone());
            exchange.hook_line = hook.line;
        }
        let args = (&hook.function, event, points, state.score, state.turn);
        let left = self.sandbox.call(&self.api.fire, hook.line, args)?;
        // `api.lua` lets only numbers in range through.
        Ok(left.as_integer().or(left.as_number().map(|number| number.floor() as i64)).unwrap_or(points))
    }
}

impl Hooks for Host {
    type Error = Fault;

    fn fire(&mut self, state: &State, cue: Cue<'_>, payment: &mut Payment) -> Result<(), Fault> {
        for (by, running) in self.mods.iter().enumerate() {
            let Some(hook) = running.hooks.iter().find(|bound| bound.hook == cue.hook()) else { continue };
            let outcome = running.call(hook, state, cue, payment.points);
            let notes = std::mem::take(&mut running.api.exchange.borrow_mut().notes);
            self.console.extend(notes.iter().filter(|note| note.is_for_console()).cloned());
            let points =
                outcome.map_err(|fault| Fault { console: std::mem::take(&mut self.console), ..fault })?;
            if points != payment.points {
                payment.changes.push(Change { by, added: points - payment.points });
            }
            payment.points = points;
            payment.notes.extend(notes);
        }
        Ok(())
    }
}
