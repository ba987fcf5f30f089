//! Notices when levels and scripts change on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Context, Event};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::formats::pack::PACK_EXTENSION;
use crate::rules::mod_files::belongs;
use crate::store::files::has_extension;

/// Seconds. A text editor saves in several steps, and the file is only whole after the last.
const SETTLING: f64 = 0.1;

#[derive(Default)]
pub struct Watch {
    /// `None` if the system has no watchers left. Files are still read again when the window gets the focus.
    watcher: Option<RecommendedWatcher>,
    folders: Vec<PathBuf>,
    stirred: Arc<AtomicBool>,
    due: Option<f64>,
}

impl Watch {
    /// Whether the files in `folders` should be read again.
    pub fn has_news(&mut self, ctx: &Context, folders: Vec<PathBuf>) -> bool {
        let (now, focused) =
            ctx.input(|input| (input.time, input.events.contains(&Event::WindowFocused(true))));
        if self.stirred.swap(false, Ordering::Relaxed) {
            self.due = Some(now + SETTLING);
        }
        let settled = self.due.take_if(|due| now >= *due).is_some();
        if let Some(due) = self.due {
            ctx.request_repaint_after_secs((due - now) as f32);
        }
        // The news may be that a folder now exists.
        if settled || folders != self.folders {
            self.folders = folders;
            self.watcher = self.start(ctx).ok();
        }
        settled || focused
    }

    fn start(&self, ctx: &Context) -> notify::Result<RecommendedWatcher> {
        let (ctx, stirred, folders) = (ctx.clone(), self.stirred.clone(), self.folders.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let matters =
                |path: &PathBuf| is_ours(path) || folders.iter().any(|folder| folder.starts_with(path));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(matters)) {
                stirred.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            }
        })?;
        // A folder that is not there yet is waited for in the nearest one that is.
        for folder in
            self.folders.iter().filter_map(|folder| folder.ancestors().find(|folder| folder.is_dir()))
        {
            // One folder that cannot be read should not stop the others from being watched.
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        Ok(watcher)
    }
}

fn is_ours(path: &Path) -> bool {
    let is_of_a_mod = path.file_name().is_some_and(|name| belongs(&name.to_string_lossy()));
    is_of_a_mod || ["lua", "toml", PACK_EXTENSION].iter().any(|it| has_extension(path, it)) || path.is_dir()
}
