//! Decides when levels and mods must be read from disk again.

use std::path::{Path, PathBuf};

use egui::{Context, Event};

use crate::formats::pack::PACK_EXTENSION;
use crate::host::FolderWatcher;
use crate::rules::mod_files::belongs;
use crate::store::files::has_extension;

/// The wait after a change. A text editor saves in several steps, and the file is whole only after the last.
const SETTLING_SECONDS: f64 = 0.1;

/// Watches the folders that the top screen reads.
#[derive(Default)]
pub struct Watch {
    watcher: FolderWatcher,
    folders: Vec<PathBuf>,
    /// When the last change will have settled, by egui's clock.
    settles_at: Option<f64>,
}

impl Watch {
    /// Whether the files in `folders` should be read again. That is also so when the window gets the focus,
    /// since a watcher can miss changes.
    pub fn needs_reload(&mut self, ctx: &Context, folders: Vec<PathBuf>) -> bool {
        let now = ctx.input(|input| input.time);
        if self.watcher.take_change() {
            self.settles_at = Some(now + SETTLING_SECONDS);
        }
        let has_settled = self.settles_at.take_if(|time| now >= *time).is_some();
        if let Some(time) = self.settles_at {
            ctx.request_repaint_after_secs((time - now) as f32);
        }
        // After a change, a folder that was missing may exist.
        if has_settled || folders != self.folders {
            self.folders = folders;
            let ctx = ctx.clone();
            self.watcher.watch(&self.folders, is_game_file, move || ctx.request_repaint());
        }
        has_settled || ctx.input(|input| input.events.contains(&Event::WindowFocused(true)))
    }
}

fn is_game_file(path: &Path) -> bool {
    let is_part_of_a_mod = path.file_name().is_some_and(|name| belongs(&name.to_string_lossy()));
    is_part_of_a_mod || ["lua", "toml", PACK_EXTENSION].iter().any(|extension| has_extension(path, extension))
}
