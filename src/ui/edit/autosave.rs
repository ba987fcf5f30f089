//! Keeps unsaved work on disk, a moment behind the edits.

use std::sync::Arc;

use egui::Context;

use crate::editor::Document;
use crate::format::level::Level;
use crate::problem::Problem;
use crate::store::DraftSlot;
use crate::ui::shell::Shell;

/// Seconds from an edit to its draft.
const DELAY: f64 = 1.0;

#[derive(Default)]
pub struct Autosave {
    slot: Option<DraftSlot>,
    /// The level that was last written, or that could not be.
    tried: Option<Arc<Level>>,
    due: Option<f64>,
    has_complained: bool,
}

impl Autosave {
    pub fn holding(slot: DraftSlot) -> Self {
        Self { slot: Some(slot), ..Self::default() }
    }

    pub fn tend(&mut self, ctx: &Context, shell: &mut Shell, document: &Document) {
        if !document.is_dirty() {
            self.discard();
        } else if self.tried.as_ref() != Some(document.level()) {
            let now = ctx.input(|input| input.time);
            match *self.due.get_or_insert(now + DELAY) - now {
                ..=0.0 => self.write(shell, document),
                left => ctx.request_repaint_after_secs(left as f32),
            }
        }
    }

    pub fn write(&mut self, shell: &mut Shell, document: &Document) {
        if !document.is_dirty() {
            return self.discard();
        }
        (self.tried, self.due) = (Some(document.level().clone()), None);
        if let Err(problem) = self.try_write(shell, document)
            && !std::mem::replace(&mut self.has_complained, true)
        {
            shell.complain(t!("Autosave failed. %{problem}", problem));
        }
    }

    fn try_write(&mut self, shell: &Shell, document: &Document) -> Result<(), Problem> {
        let slot = self.slot.take().map_or_else(|| shell.store.new_draft(), Ok)?;
        self.slot.insert(slot).write(&document.draft()?)
    }

    pub fn discard(&mut self) {
        (self.tried, self.due) = (None, None);
        if let Some(slot) = self.slot.take() {
            slot.discard();
        }
    }
}
