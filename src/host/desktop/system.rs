//! The user's desktop: its file dialogs, the programs that open files, and its language.

use std::io;
use std::path::{Path, PathBuf};

use crate::host::{Context, Storage, Task};

/// What a file dialog asks the user to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PathKind {
    File,
    Folder,
}

/// Shows the system's dialog for choosing a path. The answer is `None` if nothing was chosen.
#[derive(Serialize, Deserialize)]
pub struct ChoosePath {
    pub kind: PathKind,
    /// The folder that the dialog shows first.
    pub start: PathBuf,
}

impl ChoosePath {
    /// Whether the dialog comes from a separate program, which may not be installed. The answer is then `None`.
    pub const MAY_BE_MISSING: bool = !cfg!(any(windows, target_os = "macos"));
}

impl Task for ChoosePath {
    type Answer = Option<PathBuf>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        let dialog = rfd::FileDialog::new().set_directory(self.start);
        context.send(match self.kind {
            PathKind::File => dialog.pick_file(),
            PathKind::Folder => dialog.pick_folder(),
        });
    }
}

/// Opens a folder in the file manager, or a file in a text editor, and does not wait for either.
pub fn open_path(path: &Path) -> io::Result<()> {
    // On Windows and macOS, the usual way to open a script may run it, or find no program.
    match std::env::consts::OS {
        "windows" if path.is_file() => open::with_detached(path, "notepad"),
        "macos" if path.is_file() => open::with_detached(path, "TextEdit"),
        _ => open::that_detached(path),
    }
}

/// Replaces a leading `~` with the user's home folder.
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), Storage::home_folder()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// The system's language, as a tag such as `ja-JP`.
pub fn language() -> Option<String> {
    sys_locale::get_locale()
}

/// Whether the desktop offers an X11 display.
#[cfg(target_os = "linux")]
pub fn has_x11() -> bool {
    std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty())
}
