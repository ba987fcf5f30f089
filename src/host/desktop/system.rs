//! The user's desktop: its file dialogs, the programs that open files, and its language.

use std::io;
use std::path::{Path, PathBuf};

use crate::host::{Context, PathKind, Storage, Task};

/// The system's dialog for choosing a path, while it is open.
#[cfg(feature = "gui")]
pub struct PathDialog(crate::host::Job<ChoosePath>);

#[cfg(feature = "gui")]
impl PathDialog {
    /// Whether the dialog comes from a separate program, which may not be installed. Nothing is then chosen.
    pub const MAY_BE_MISSING: bool = !cfg!(any(windows, target_os = "macos"));

    /// `start` is the folder that it shows first.
    pub fn open(kind: PathKind, start: PathBuf) -> Self {
        Self(crate::host::Job::start(ChoosePath { kind, start }))
    }

    /// `None` while the dialog is open, and then the path if one was chosen.
    pub fn poll(&self) -> Option<Option<PathBuf>> {
        self.0.poll().map(|answer| answer.ok().flatten())
    }
}

#[derive(Serialize, Deserialize)]
struct ChoosePath {
    kind: PathKind,
    start: PathBuf,
}

#[cfg(feature = "gui")]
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
#[cfg(feature = "gui")]
pub fn open_path(path: &Path) -> io::Result<()> {
    // On Windows and macOS, the usual way to open a script may run it, or find no program.
    match std::env::consts::OS {
        "windows" if path.is_file() => open::with_detached(path, "notepad"),
        "macos" if path.is_file() => open::with_detached(path, "TextEdit"),
        _ => open::that_detached(path),
    }
}

/// The game as one HTML page, for publishing. It is `ochimono.html` beside the program.
pub fn own_page() -> io::Result<String> {
    let program = Storage::real_path(&std::env::current_exe()?)?;
    std::fs::read_to_string(program.with_file_name("ochimono.html"))
}

/// The address of the page that the game is running in. A desktop program has none.
pub fn page_address() -> Option<String> {
    None
}

/// Replaces a leading `~` with the user's home folder.
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), Storage::home_folder()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// The system's language, as a tag such as `ja-JP`.
#[cfg(feature = "gui")]
pub fn language() -> Option<String> {
    sys_locale::get_locale()
}

/// Whether the desktop offers an X11 display.
#[cfg(target_os = "linux")]
pub fn has_x11() -> bool {
    std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty())
}
