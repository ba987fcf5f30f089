//! One mod whose file has been run. `hooks/call.rs` calls its hooks.

use mlua::{Function, Table, Value};

use super::api::Api;
use super::hooks::bind::{self, Bound};
use super::sandbox::Sandbox;
use super::{Fault, Manifest, encoding, first_api, manifest};
use crate::rules::parts::short_name;
use crate::rules::{Goal, Hook, Note};
use crate::text::Problem;
use crate::text::words::Named;

/// What running a mod's file shows of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModInfo {
    pub name: String,
    pub manifest: Manifest,
    /// Whether it has a rule hook, or declares a cell, piece or goal.
    pub changes_rules: bool,
    /// Whether it has `onIncoming`, for which a match must make moves.
    pub hears_incoming: bool,
    /// Whether it has `onOpponent`, for which a match must make moves too.
    pub watches_opponent: bool,
    /// Whether its `draw` takes the hand, and so has to be called again when that changes.
    pub draws_hand: bool,
    /// Whether it has `onTimer`, which is never called where no time passes.
    pub has_timers: bool,
    /// Whether a skin or a `draw` is all that it has, so that it can change no result.
    pub only_looks: bool,
    pub warnings: Vec<Problem>,
    /// What it printed as its file ran.
    pub console: Vec<Note>,
}

/// A mod in a Lua state of its own, where no other mod can see or break it.
pub struct RunningMod {
    pub sandbox: Sandbox,
    pub api: Api,
    /// See [`first_api`].
    pub has_first_api: bool,
    /// Its main file, compiled.
    file: Function,
    hooks: Vec<Bound>,
    /// The test of each of its goals, by the goal's id.
    goal_tests: Vec<(String, Function)>,
}

impl RunningMod {
    /// Runs the mod's file.
    pub fn load(sandbox: Sandbox) -> Result<(Self, ModInfo), Fault> {
        let api = sandbox.or_fault(Api::install(&sandbox))?;
        let ran = sandbox.run_file();
        let console = api.take_notes();
        let script = sandbox.script.clone();
        let with_console =
            |problem| Fault { console: console.clone().into(), ..Fault::new(&script.name, problem) };
        let (file, returned) = ran.map_err(|fault| with_console(fault.problem))?;

        let mut warnings = Vec::new();
        if let Some(line) = script.find_line(encoding::unreadable_comment_line) {
            let cause = t!("this comment has characters that could not be read; save the file as UTF-8");
            warnings.push(script.problem(Some(line), cause));
        }
        let globals = sandbox.lua.globals();
        let mod_table = globals.raw_get("mod").unwrap_or(Value::Nil);
        let has_first_api = first_api::applies(&script, &mod_table);
        let manifest =
            manifest::read(&script, mod_table, has_first_api, &mut warnings).map_err(with_console)?;
        let finder = bind::HookFinder::new(&script, &manifest, globals, has_first_api);
        warnings.extend(finder.warn_of_returned_hooks(&returned));
        let hooks = finder.bind(&mut warnings).map_err(with_console)?;

        let goal_ids = manifest.parts.goals.iter().map(|goal| goal.id.clone());
        let goal_tests = sandbox.or_fault(find_goal_tests(&sandbox, goal_ids))?;
        let running = Self { sandbox, api, has_first_api, file, hooks, goal_tests };
        let info = running.info(manifest, warnings, console);
        Ok((running, info))
    }

    fn info(&self, manifest: Manifest, warnings: Vec<Problem>, console: Vec<Note>) -> ModInfo {
        let has_rule_hook = self.hooks.iter().any(|bound| bound.hook.is_rule());
        let changes_rules = has_rule_hook || manifest.parts != Default::default();
        let changes_play = changes_rules || !self.hooks.is_empty() || !manifest.settings.is_empty();
        let has_looks = self.draw_function().is_some() || manifest.skin != Default::default();
        ModInfo {
            name: self.sandbox.script.name.clone(),
            manifest,
            changes_rules,
            hears_incoming: self.bound(Hook::Incoming).is_some(),
            watches_opponent: self.bound(Hook::Opponent).is_some(),
            draws_hand: self.draw_function().is_some_and(|draw| draw.info().num_params > 2),
            has_timers: self.bound(Hook::Timer).is_some(),
            only_looks: has_looks && !changes_play,
            warnings,
            console,
        }
    }

    /// Puts the mod back as loading left it, at a small part of the cost of loading. Returns false if the mod
    /// has changed something that cannot be put back.
    pub fn rewind(&mut self) -> Result<bool, Fault> {
        let Self { sandbox, api, .. } = self;
        let Some(restore) = &api.restore else { return Ok(false) };
        sandbox.stop_watching_for_holes();
        sandbox.begin_turn();
        if sandbox.call(restore, None, ())? != Value::Boolean(true) {
            return Ok(false);
        }
        api.context.borrow_mut().rewind();
        sandbox.begin_turn();
        sandbox.rerun(&self.file)?;
        api.take_notes();

        let globals = sandbox.lua.globals();
        for bound in &mut self.hooks {
            bound.function = sandbox.or_fault(globals.raw_get(bound.hook.name()))?;
        }
        let goal_ids = self.goal_tests.iter().map(|(id, _)| id.clone());
        self.goal_tests = sandbox.or_fault(find_goal_tests(sandbox, goal_ids))?;
        Ok(true)
    }

    pub fn bound(&self, hook: Hook) -> Option<&Bound> {
        self.hooks.iter().find(|bound| bound.hook == hook)
    }

    /// The function that tests a goal, if this mod declares the goal.
    pub fn goal_test(&self, goal: &Goal) -> Option<&Function> {
        let (_, test) = self.goal_tests.iter().find(|(id, _)| id == goal.kind_name())?;
        Some(test)
    }

    pub fn draw_function(&self) -> Option<Function> {
        if self.has_first_api { None } else { self.sandbox.lua.globals().raw_get("draw").ok() }
    }

    /// Its hooks and its goals' tests.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        let hooks = self.hooks.iter().map(|bound| &bound.function);
        hooks.chain(self.goal_tests.iter().map(|(_, test)| test))
    }
}

fn find_goal_tests(
    sandbox: &Sandbox,
    goal_ids: impl Iterator<Item = String>,
) -> mlua::Result<Vec<(String, Function)>> {
    let mut tests = Vec::new();
    for id in goal_ids {
        let goals: Table = sandbox.lua.globals().raw_get::<Table>("mod")?.raw_get("goals")?;
        let test = goals.raw_get::<Table>(short_name(&id))?.raw_get("test")?;
        tests.push((id, test));
    }
    Ok(tests)
}
