//! Keeps a console from staying open beside the window on Windows.
//!
//! Ochimono is a console program, or else a shell would neither wait for its commands nor show their output.
//! Its manifest asks Windows to open no console for it, which works from Windows 11 24H2 on. Older versions
//! open one for a double click, so there the program starts itself again without it.

use std::env;
use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitCode, Stdio};

use super::Error;

/// The flag that starts a process with no console.
const DETACHED_PROCESS: u32 = 8;

/// Set for the copy that [`restart`] starts.
const RESTARTED: &str = "OCHIMONO_RESTARTED";

/// Runs a command that opens the window, here or in a copy that has no console. An error that would be
/// printed nowhere is shown in a message box.
pub fn without_own_console(command: impl FnOnce() -> Result<ExitCode, Error>) -> Result<ExitCode, Error> {
    if has_own_console() && restart().is_ok() {
        return Ok(ExitCode::SUCCESS);
    }
    command().inspect_err(|Error(message)| {
        if io::stderr().as_raw_handle().is_null() || env::var_os(RESTARTED).is_some() {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Ochimono");
            dialog.set_description(message).show();
        }
    })
}

/// Whether the console was opened for this process. In a shell's, the command has moved the cursor down.
fn has_own_console() -> bool {
    let screen = winapi_util::console::screen_buffer_info(io::stdout());
    io::stdin().is_terminal() && screen.is_ok_and(|screen| screen.cursor_position() == (0, 0))
}

/// Starts the same command with no console.
fn restart() -> io::Result<Child> {
    Command::new(env::current_exe()?)
        .args(env::args_os().skip(1))
        .env(RESTARTED, "1")
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .creation_flags(DETACHED_PROCESS)
        .spawn()
}
