//! Notices when this page changes its own files. Those of another tab are read when this one gets the focus.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

struct Watch {
    folders: Vec<PathBuf>,
    is_wanted: fn(&Path) -> bool,
    wake: Box<dyn Fn()>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = RefCell::default();
    static HAS_CHANGED: Cell<bool> = Cell::default();
}

/// Watches some folders. A page has only one.
#[derive(Default)]
pub struct FolderWatcher;

impl FolderWatcher {
    /// Watches `folders` in place of the earlier ones. `wake` is called after a change that `is_wanted` accepts.
    pub fn watch(&mut self, folders: &[PathBuf], is_wanted: fn(&Path) -> bool, wake: impl Fn() + 'static) {
        WATCH.set(Some(Watch { folders: folders.to_vec(), is_wanted, wake: Box::new(wake) }));
    }

    /// Whether anything has changed since the last call.
    pub fn take_change(&self) -> bool {
        HAS_CHANGED.take()
    }
}

pub(super) fn note_change(path: &Path) {
    WATCH.with_borrow(|watch| {
        if let Some(Watch { folders, is_wanted, wake }) = watch
            && folders.iter().any(|folder| path.starts_with(folder))
            && is_wanted(path)
        {
            HAS_CHANGED.set(true);
            wake();
        }
    });
}
