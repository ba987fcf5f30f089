//! Notices when files change on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// Watches some folders, but not the folders inside them, until it is dropped.
#[derive(Default)]
pub struct FolderWatcher {
    /// `None` if the system has no watchers left, in which case no change is ever noticed.
    watcher: Option<RecommendedWatcher>,
    has_changed: Arc<AtomicBool>,
}

impl FolderWatcher {
    /// Watches `folders` in place of the earlier ones. They need not exist yet.
    ///
    /// `wake` is called, on another thread, after a change to a folder or to a file that `is_wanted` accepts.
    pub fn watch(
        &mut self,
        folders: &[PathBuf],
        is_wanted: fn(&Path) -> bool,
        wake: impl Fn() + Send + 'static,
    ) {
        let filter = Filter { folders: folders.to_vec(), is_wanted };
        let has_changed = self.has_changed.clone();
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| filter.accepts(&event)) {
                has_changed.store(true, Ordering::Relaxed);
                wake();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok();
        for folder in folders {
            // A folder that is missing is waited for in its nearest ancestor.
            let nearest = folder.ancestors().find(|ancestor| ancestor.is_dir());
            if let (Some(watcher), Some(nearest)) = (&mut watcher, nearest) {
                // One folder that cannot be read must not stop the others from being watched.
                let _ = watcher.watch(nearest, RecursiveMode::NonRecursive);
            }
        }
        self.watcher = watcher;
    }

    /// Whether anything has changed since the last call.
    pub fn take_change(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

/// Decides which of the system's events count as a change.
struct Filter {
    folders: Vec<PathBuf>,
    is_wanted: fn(&Path) -> bool,
}

impl Filter {
    fn accepts(&self, event: &Event) -> bool {
        // The system's queue has overflowed. The event names no path, and any file may have changed.
        if event.need_rescan() {
            return true;
        }
        !event.kind.is_access() && event.paths.iter().any(|path| self.accepts_path(path))
    }

    fn accepts_path(&self, path: &Path) -> bool {
        let leads_to_a_folder = self.folders.iter().any(|folder| folder.starts_with(path));
        (self.is_wanted)(path) || leads_to_a_folder || path.is_dir()
    }
}

#[cfg(test)]
mod tests {
    use notify::EventKind;
    use notify::event::{AccessKind, Flag, ModifyKind};

    use super::*;

    #[test]
    fn an_overflow_counts_as_a_change_and_a_read_or_an_unwanted_file_does_not() {
        let filter = Filter { folders: vec!["levels".into()], is_wanted: |path| path.ends_with("a.toml") };
        let event = |kind, path: &str| Event::new(kind).add_path(path.into());
        assert!(filter.accepts(&Event::new(EventKind::Other).set_flag(Flag::Rescan)));
        assert!(filter.accepts(&event(EventKind::Modify(ModifyKind::Any), "levels/a.toml")));
        assert!(!filter.accepts(&event(EventKind::Modify(ModifyKind::Any), "levels/a.swp")));
        assert!(!filter.accepts(&event(EventKind::Access(AccessKind::Any), "levels/a.toml")));
    }
}
