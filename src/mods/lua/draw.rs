//! The `draw` hook. It is no part of the transition and leaves no trace in the mod, so a search never calls
//! it, and playing moves again calls it once, at their end.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

use super::rollback::{HostObjects, Rollback};
use super::running::Running;
use super::sandbox::Natives;
use super::{Fault, ModInfo, Script, canvas};
use crate::rules::drawing::Drawn;
use crate::rules::{Grid, Note, State};
use crate::text::Problem;

const HOOK: &str = "draw";

/// For one mod in one call.
const MOST_SHAPES: usize = 500;
const MOST_BESIDE: usize = 16;

/// What the canvas's methods fill.
struct Sheet {
    script: Arc<Script>,
    grid: Grid,
    drawn: Vec<Drawn>,
}

impl Sheet {
    fn add(&mut self, method: &str, fields: Value) -> Result<(), String> {
        let drawn = canvas::read(&self.script, method, fields, &self.grid)?;
        let is_beside = |drawn: &&Drawn| drawn.element.is_beside_the_board();
        if self.drawn.len() == MOST_SHAPES {
            return Err(t!("`draw` has drawn over %{most} things", most = MOST_SHAPES));
        } else if is_beside(&&drawn) && self.drawn.iter().filter(is_beside).count() == MOST_BESIDE {
            return Err(t!("`draw` has put over %{most} things beside the board", most = MOST_BESIDE));
        }
        self.drawn.push(drawn);
        Ok(())
    }
}

pub struct Drawer {
    function: Function,
    line: Option<usize>,
    canvas: Table,
    sheet: Rc<RefCell<Sheet>>,
    host_objects: HostObjects,
    has_warned: bool,
}

impl Drawer {
    /// `None` for a mod that does not draw. Before `api = 2`, the name was free for any use.
    pub fn of(running: &Running, info: &mut ModInfo) -> mlua::Result<Option<Self>> {
        let (lua, script) = (&running.sandbox.lua, running.sandbox.script.clone());
        let Value::Function(function) = lua.globals().raw_get(HOOK)? else { return Ok(None) };
        let line = function.info().line_defined;
        if info.manifest.api < 2 {
            let cause = t!("`draw` is never called, because the `mod` table lacks `api = 2`");
            info.warnings
                .extend(script.text.contains("canvas:").then(|| Problem::new(&script.file, line, cause)));
            return Ok(None);
        }
        let sheet = Rc::new(RefCell::new(Sheet { script, grid: Grid::new(1, 1), drawn: Vec::new() }));
        let natives = Natives::new(lua, sheet.clone(), &running.sandbox.meter)?;
        for method in canvas::METHODS {
            natives.add(method, move |_, sheet, (_, fields): (Value, Value)| {
                sheet.borrow_mut().add(method, fields).map_err(mlua::Error::runtime)
            })?;
        }
        let host_objects = HostObjects::of(running)?;
        Ok(Some(Self { function, line, canvas: natives.table, sheet, host_objects, has_warned: false }))
    }

    /// What it drew, and what it has for the console.
    pub fn call(&mut self, running: &Running, state: &State) -> Result<(Vec<Drawn>, Vec<Note>), Fault> {
        let Running { sandbox, api, .. } = running;
        let fault = |error: mlua::Error| sandbox.fault(&error);
        self.sheet.borrow_mut().grid.clone_from(&state.grid);
        let (rng, labels) = (sandbox.rng.borrow().clone(), api.exchange.borrow().labels.clone());
        let rollback = Rollback::prepare(running, &mut self.host_objects).map_err(fault)?;
        sandbox.begin_turn();
        api.enter(state, self.line, false).map_err(fault)?;
        sandbox.call(&api.query, self.line, (&self.function, state.score, state.steps(), &self.canvas))?;

        let has_changed = rollback.undo().map_err(fault)?;
        sandbox.rng.replace(rng);
        api.exchange.borrow_mut().labels = labels;
        let notes = std::mem::take(&mut api.exchange.borrow_mut().notes);
        let (mut console, others): (Vec<_>, Vec<_>) = notes.into_iter().partition(Note::is_for_console);
        if (has_changed || !others.is_empty()) && !std::mem::replace(&mut self.has_warned, true) {
            let cause = t!(
                "`draw` may only draw, so what it set, said or showed has been undone; do that in another hook"
            );
            console.push(Note::Warn(Problem::new(&sandbox.script.file, self.line, cause).to_string()));
        }
        Ok((std::mem::take(&mut self.sheet.borrow_mut().drawn), console))
    }
}
