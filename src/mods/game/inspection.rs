//! Runs a mod's file with no game, to see what it declares.

use std::time::Duration;

use crate::host::{Context, Job, Task};
use crate::mods::lua::{Fault, ModInfo, RunningMods, Script};

struct Inspect(Script);

impl Task for Inspect {
    type Answer = Result<ModInfo, Fault>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        context.send(RunningMods::default().load(&self.0, "", context.watchdog().clone()));
    }
}

/// A job that finds out what one mod declares.
pub struct Inspection(Job<Inspect>);

impl Inspection {
    pub fn start(script: Script) -> Self {
        Self(Job::start(Inspect(script)))
    }

    /// The result, if it comes within `patience`. With `Duration::ZERO` this never waits.
    pub fn poll(&self, patience: Duration) -> Option<Result<ModInfo, Fault>> {
        self.0.wait_for(patience).map(|answer| answer?)
    }
}

/// Finds out what a mod declares, and waits for that. The window must use an [`Inspection`].
pub fn inspect(script: Script) -> Result<ModInfo, Fault> {
    Job::start(Inspect(script)).wait()?
}
