//! A file that is being made on another thread, for the user's pictures folder.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{ProgressBar, Ui};

use super::{Progress, Stopped};
use crate::store::{Store, files};
use crate::ui::shell::Shell;
use crate::ui::widgets;

/// Dropping it cancels it.
pub struct Saving {
    /// The bits of the share that is done. The thread holds it weakly, and stops when it has gone.
    done: Arc<AtomicU32>,
    result: Receiver<Result<PathBuf, Stopped>>,
}

impl Saving {
    /// It replaces no file.
    pub fn start(
        store: &Store,
        name: &str,
        extension: &'static str,
        make: impl FnOnce(Progress) -> Result<Vec<u8>, Stopped> + Send + 'static,
    ) -> Self {
        let (done, (sender, result)) = (Arc::new(AtomicU32::new(0)), mpsc::channel());
        let (watched, folder, name) = (Arc::downgrade(&done), store.pictures_folder(), name.to_owned());
        std::thread::spawn(move || {
            let mut report = |share: f32| {
                watched.upgrade().map(|done| done.store(share.to_bits(), Ordering::Relaxed)).is_some()
            };
            let saved = make(&mut report).and_then(|bytes| {
                Stopped::unless(report(1.0))?;
                files::write_new(&folder, &name, extension, &bytes).map_err(Stopped::by)
            });
            drop(sender.send(saved));
        });
        Self { done, result }
    }

    /// A bar and a Cancel button. `Some` once it is over, with the file if there is one.
    pub fn show(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Option<PathBuf>> {
        let (share, mut is_canceled) = (f32::from_bits(self.done.load(Ordering::Relaxed)), false);
        widgets::split(
            ui,
            |ui| drop(ui.add(ProgressBar::new(share).show_percentage())),
            |ui| is_canceled = ui.button(t!("Cancel")).clicked(),
        );
        ui.ctx().request_repaint_after_secs(0.05);
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => return is_canceled.then_some(None),
            Ok(Ok(path)) => {
                shell.tell(t!("Saved %{path}", path = path.display()));
                return Some(Some(path));
            }
            Ok(Err(Stopped::Failed(cause))) => shell.complain(t!("Nothing was saved: %{cause}", cause)),
            Ok(Err(Stopped::Canceled)) | Err(TryRecvError::Disconnected) => {}
        }
        Some(None)
    }
}
