//! The `draw` hook.
//!
//! It is no part of the transition: a search never calls it, and playing moves again calls it only at their end.
//! So nothing that it does may reach another hook, and no fault in it may stop a game.

pub mod canvas;
mod rollback;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

use super::hooks::arguments;
use super::running_mod::RunningMod;
use super::sandbox::Natives;
use super::{Fault, Script};
use crate::host::{JobError, Watched, find_stuck};
use crate::rules::drawing::{Aiming, Drawn};
use crate::rules::{Grid, Note, State};
use crate::text::Problem;
use rollback::{Rollback, Undone};

/// How many things one call may draw.
const MAX_DRAWN: usize = 500;
const MAX_DRAWN_BESIDE_THE_BOARD: usize = 32;

/// What a fault in a mod's `draw` leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OnDrawFault {
    /// The mod draws nothing in that turn, and the console tells why.
    Warn,
    /// The move fails. This is for checking a mod.
    Fail,
    /// `draw` has got stuck, as this problem tells, and is not called again.
    Skip(Problem),
}

/// Follows the mod's name in the culprit of a [`JobError`]. No name of a mod has a slash.
const STUCK_IN_DRAW: &str = "/draw";

/// A call of a mod's `draw`, as the watchdog sees it.
struct DrawCall(Arc<Script>);

impl Watched for DrawCall {
    fn stuck_error(&self, line: Option<usize>) -> JobError {
        let error = self.0.stuck_error(line);
        JobError { culprit: error.culprit + STUCK_IN_DRAW, ..error }
    }
}

/// The name of the mod whose `draw` is stuck, if that is what the error reports.
pub fn stuck_drawer(error: &JobError) -> Option<&str> {
    error.culprit.strip_suffix(STUCK_IN_DRAW)
}

/// What the methods of the canvas add to.
struct Sheet {
    script: Arc<Script>,
    grid: Grid,
    images: canvas::Images,
    drawn: Vec<Drawn>,
}

impl Sheet {
    fn add(&mut self, method: &str, fields: Value) -> Result<(), String> {
        let drawn = canvas::read(&self.script, method, fields, &self.grid, &self.images)?;
        if self.drawn.len() == MAX_DRAWN {
            return Err(t!("`draw` has drawn over %{most} things", most = MAX_DRAWN));
        }
        let beside = self.drawn.iter().filter(|drawn| drawn.element.is_beside_the_board());
        if drawn.element.is_beside_the_board() && beside.count() == MAX_DRAWN_BESIDE_THE_BOARD {
            let most = MAX_DRAWN_BESIDE_THE_BOARD;
            return Err(t!("`draw` has put over %{most} things beside the board", most));
        }
        self.drawn.push(drawn);
        Ok(())
    }
}

/// Calls one mod's `draw`.
pub struct Drawer {
    function: Function,
    line: Option<usize>,
    watched: Arc<DrawCall>,
    on_fault: OnDrawFault,
    canvas: Table,
    sheet: Rc<RefCell<Sheet>>,
    /// Made at the first call.
    rollback: Option<Rollback>,
    /// Whether a call has done something that could not be undone.
    has_left_a_trace: bool,
    /// The last warning, which is not given again at once.
    last_warning: Option<Problem>,
}

impl Drawer {
    pub fn new(running: &RunningMod, function: Function) -> mlua::Result<Self> {
        let sandbox = &running.sandbox;
        let script = &sandbox.script;
        let sheet = Sheet {
            script: script.clone(),
            grid: Grid::new(1, 1),
            images: canvas::Images::default(),
            drawn: Vec::new(),
        };
        let sheet = Rc::new(RefCell::new(sheet));
        let natives = Natives::new(&sandbox.lua, sheet.clone(), &sandbox.meter)?;
        for method in canvas::METHODS {
            natives.add(method, move |_, sheet, (_, fields): (Value, Value)| {
                sheet.borrow_mut().add(method, fields).map_err(mlua::Error::runtime)
            })?;
        }
        let on_fault = match find_stuck(|call: &DrawCall| call.0.same_source(script)) {
            Some(stuck) if script.on_draw_fault == OnDrawFault::Warn => OnDrawFault::Skip(stuck.problem),
            _ => script.on_draw_fault.clone(),
        };
        Ok(Self {
            line: script.line_of(&function),
            function,
            watched: Arc::new(DrawCall(script.clone())),
            on_fault,
            canvas: natives.table,
            sheet,
            rollback: None,
            has_left_a_trace: false,
            last_warning: None,
        })
    }

    /// Returns the mod's picture of `state`, and adds its output and any warning to `console`.
    pub fn draw(
        &mut self,
        running: &RunningMod,
        state: &State,
        aiming: &Aiming,
        console: &mut Vec<Note>,
    ) -> Result<Vec<Drawn>, Fault> {
        if let OnDrawFault::Skip(problem) = &self.on_fault {
            self.warn(problem.clone(), console);
            return Ok(Vec::new());
        }
        let outcome = self.call_and_undo(running, state, aiming);
        let drawn = std::mem::take(&mut self.sheet.borrow_mut().drawn);
        let (printed, undone_notes): (Vec<_>, Vec<_>) =
            running.api.take_notes().into_iter().partition(Note::is_for_console);
        console.extend(printed);
        match outcome {
            Ok(Undone::Nothing) if undone_notes.is_empty() => Ok(drawn),
            Ok(_) => {
                let cause = t!(
                    "`draw` may only draw, so what it set, said or showed has been undone; do that in another hook"
                );
                self.warn(running.sandbox.script.problem(self.line, cause), console);
                Ok(drawn)
            }
            Err(fault) if self.on_fault == OnDrawFault::Fail => Err(fault),
            Err(fault) => {
                self.warn(fault.problem, console);
                Ok(Vec::new())
            }
        }
    }

    /// Does the slow part of the first call ahead of time. If that fails, the call meets the failure again.
    pub fn prepare(&mut self, running: &RunningMod) {
        if self.rollback.is_none() {
            self.rollback = Rollback::new(running, &self.function, &self.canvas).ok();
        }
    }

    /// See [`super::RunningMods::is_spoiled_by_drawing`].
    pub fn has_spoiled(&self, running: &RunningMod) -> bool {
        self.has_left_a_trace || running.sandbox.has_seen_holes()
    }

    fn call_and_undo(
        &mut self,
        running: &RunningMod,
        state: &State,
        aiming: &Aiming,
    ) -> Result<Undone, Fault> {
        let RunningMod { sandbox, api, .. } = running;
        self.sheet.borrow_mut().grid.clone_from(&state.grid);
        sandbox.stop_watching_for_holes();
        sandbox.begin_turn();
        sandbox.or_fault(api.enter(state, self.line, false))?;
        // `game.score` and `game.turn` are set first, or else they would count as changed by the call.
        sandbox.or_fault(api.set_score_and_turn(state))?;
        let rollback = match &mut self.rollback {
            Some(rollback) => rollback,
            none => none.insert(sandbox.or_fault(Rollback::new(running, &self.function, &self.canvas))?),
        };
        let checkpoint = sandbox.or_fault(rollback.checkpoint(running))?;

        let hand = sandbox.or_fault(arguments::hand(&sandbox.lua, state, aiming))?;
        let arguments = (&self.function, state.score, state.steps(), &self.canvas, Value::Nil, "draw", hand);
        let (called, has_resumed) = sandbox
            .watch_for_resumes(|| sandbox.call_blaming(self.watched.clone(), &api.ask, self.line, arguments));

        sandbox.meter.forgive();
        sandbox.begin_turn();
        let undone = match rollback.undo(running, checkpoint) {
            Ok(undone) if !has_resumed => undone,
            _ => Undone::NotAll,
        };
        self.has_left_a_trace |= undone == Undone::NotAll;
        sandbox.watch_for_holes();
        called.map(|_| undone)
    }

    fn warn(&mut self, problem: Problem, console: &mut Vec<Note>) {
        if self.last_warning.as_ref() != Some(&problem) {
            console.push(Note::Warn(problem.to_string()));
            self.last_warning = Some(problem);
        }
    }
}
