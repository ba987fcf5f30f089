//! A file that is being made on another thread.

use std::path::PathBuf;

use egui::Ui;

use super::{Progress, Stopped};
use crate::store::{Store, files};
use crate::text::Problem;
use crate::ui::job::Job;
use crate::ui::shell::Shell;

/// Dropping it cancels it.
pub struct Saving(Job<Result<PathBuf, Stopped>>);

impl Saving {
    /// In the user's pictures folder, where it replaces no file.
    pub fn start(
        store: &Store,
        name: &str,
        extension: &'static str,
        make: impl FnOnce(Progress) -> Result<Vec<u8>, Stopped> + Send + 'static,
    ) -> Self {
        let (folder, name) = (store.pictures_folder(), name.to_owned());
        Self::writing(make, move |bytes| files::write_new(&folder, &name, extension, bytes))
    }

    pub fn at(
        path: PathBuf,
        make: impl FnOnce(Progress) -> Result<Vec<u8>, Stopped> + Send + 'static,
    ) -> Self {
        Self::writing(make, move |bytes| files::write_any_size(&path, bytes).map(|()| path))
    }

    fn writing(
        make: impl FnOnce(Progress) -> Result<Vec<u8>, Stopped> + Send + 'static,
        write: impl FnOnce(&[u8]) -> Result<PathBuf, Problem> + Send + 'static,
    ) -> Self {
        Self(Job::start(move |progress| {
            let bytes = make(progress)?;
            Stopped::unless(progress(1.0))?;
            write(&bytes).map_err(Stopped::by)
        }))
    }

    /// A bar and a Cancel button. `Some` once it is over, with the file if there is one.
    pub fn show(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Option<PathBuf>> {
        match self.0.show(ui)? {
            Some(Ok(path)) => {
                shell.tell(t!("Saved %{path}", path = path.display()));
                return Some(Some(path));
            }
            Some(Err(Stopped::Failed(cause))) => shell.complain(t!("Nothing was saved: %{cause}", cause)),
            Some(Err(Stopped::Canceled)) | None => {}
        }
        Some(None)
    }
}
