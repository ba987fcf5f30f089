//! Runs a mod's file with no game, to see what it declares.

use crate::host::{Context, Job, Task};
use crate::mods::lua::{Fault, ModInfo, RunningMods, Script, find_slips};

/// Asks what a mod declares. It has one answer.
#[derive(Serialize, Deserialize)]
pub struct Inspect(pub Script);

impl Task for Inspect {
    type Answer = Result<ModInfo, Fault>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        context.watchdog().begin_turn();
        let mut info = RunningMods::default().load(&self.0, "", context.watchdog().clone());
        if let Ok(info) = &mut info {
            info.warnings.extend(find_slips(&self.0, &info.manifest));
        }
        context.send(info);
    }
}

/// Finds out what a mod declares, and waits for that. The window must not call this.
pub fn inspect(script: Script) -> Result<ModInfo, Fault> {
    Job::start(Inspect(script)).wait()?
}
