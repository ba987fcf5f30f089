//! A file that a job is making, and that is saved when the job is done.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::Stopped;
use crate::host::{Context, Job, Task};
use crate::store::files;
use crate::text::Problem;
use crate::ui::shell::Shell;
use crate::ui::widgets::job::{Outcome, show_progress};

/// The answer of a task that makes a file.
pub type FileBytes = Result<Vec<u8>, Stopped>;

/// The [`super::Progress`] of a task: it reports to the job's owner, and stops once the job is dropped.
pub fn report_to(context: &Context<FileBytes>) -> impl FnMut(f32) -> bool {
    |share| {
        context.set_progress(share);
        !context.is_canceled()
    }
}

/// Where a file is saved.
pub(super) enum Destination {
    Path(PathBuf),
    /// A new file in the user's pictures folder. It gets a number if the name is taken.
    Pictures {
        name: String,
        extension: &'static str,
    },
}

impl Destination {
    /// Saves the file, and tells the user how that went.
    pub fn save(&self, bytes: &[u8], shell: &mut Shell) {
        match self.write(bytes, &shell.store.pictures_folder()) {
            Ok(path) => shell.show_saved(&path),
            Err(problem) => show_error(shell, &problem.to_string()),
        }
    }

    fn write(&self, bytes: &[u8], pictures_folder: &Path) -> Result<PathBuf, Problem> {
        match self {
            Self::Path(path) => files::write_any_size(path, bytes).map(|()| path.clone()),
            Self::Pictures { name, extension } => files::write_new(pictures_folder, name, extension, bytes),
        }
    }
}

fn show_error(shell: &mut Shell, cause: &str) {
    shell.show_error(t!("Nothing was saved: %{cause}", cause));
}

/// Dropping it cancels the job, and nothing is then saved.
pub struct Saving<T: Task<Answer = FileBytes>> {
    job: Job<T>,
    destination: Destination,
}

impl<T: Task<Answer = FileBytes>> Saving<T> {
    /// Starts `task`, whose answer will replace the file at `path`.
    pub fn at(path: PathBuf, task: T) -> Self {
        Self::start(Destination::Path(path), task)
    }

    pub(super) fn start(destination: Destination, task: T) -> Self {
        Self { job: Job::start(task), destination }
    }

    /// Shows a progress bar and a Cancel button. Returns whether it is over.
    pub fn show(&self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let Some(outcome) = show_progress(ui, &self.job) else { return false };
        match outcome {
            Outcome::Answered(Ok(bytes)) => self.destination.save(&bytes, shell),
            Outcome::Answered(Err(Stopped::Failed(cause))) => show_error(shell, &cause),
            Outcome::Failed(error) => show_error(shell, &error.problem.to_string()),
            Outcome::Answered(Err(Stopped::Canceled)) | Outcome::Canceled => {}
        }
        true
    }
}
