//! Runs a mod's file with no game, to see what it declares.

use crate::host::{Context, Job, Task};
use crate::mods::lua::{Fault, ModInfo, RunningMods, Script};

/// Asks what a mod declares. It has one answer.
#[derive(Serialize, Deserialize)]
pub struct Inspect(pub Script);

impl Task for Inspect {
    type Answer = Result<ModInfo, Fault>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        context.watchdog().begin_turn();
        context.send(RunningMods::default().load(&self.0, "", context.watchdog().clone()));
    }
}

/// Finds out what a mod declares, and waits for that. The window must not call this.
pub fn inspect(script: Script) -> Result<ModInfo, Fault> {
    Job::start(Inspect(script)).wait()?
}
