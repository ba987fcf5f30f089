//! Keeps unsaved work on disk, a moment behind the edits.

use egui::Context;

use crate::store::{Draft, DraftSlot};
use crate::text::Problem;
use crate::ui::shell::Shell;

/// Seconds from an edit to its draft.
const DELAY: f64 = 1.0;

/// Keeps drafts `D` of work whose versions are told apart by a `V`.
pub struct Autosave<D, V> {
    slot: Option<DraftSlot<D>>,
    /// The version that was last written, or that could not be.
    tried: Option<V>,
    due: Option<f64>,
    has_complained: bool,
}

impl<D: Draft, V: Clone + PartialEq> Autosave<D, V> {
    /// With the slot of the draft that the work was restored from, if it was.
    pub fn new(slot: Option<DraftSlot<D>>) -> Self {
        Self { slot, tried: None, due: None, has_complained: false }
    }

    /// Whether it is time to [`Self::write`]. `unsaved` is `None` while there is nothing to keep.
    pub fn is_due(&mut self, ctx: &Context, unsaved: Option<&V>) -> bool {
        if unsaved.is_none() {
            self.discard();
        }
        if self.tried.as_ref() == unsaved {
            return false;
        }
        let now = ctx.input(|input| input.time);
        let left = *self.due.get_or_insert(now + DELAY) - now;
        ctx.request_repaint_after_secs(left.max(0.0) as f32);
        left <= 0.0
    }

    pub fn write(
        &mut self,
        shell: &mut Shell,
        unsaved: Option<&V>,
        draft: impl FnOnce() -> Result<D, Problem>,
    ) {
        if unsaved.is_none() {
            return self.discard();
        }
        (self.tried, self.due) = (unsaved.cloned(), None);
        let slot = self.slot.take().map_or_else(|| shell.store.new_draft(), Ok);
        if let Err(problem) = slot.and_then(|slot| self.slot.insert(slot).write(&draft()?))
            && !std::mem::replace(&mut self.has_complained, true)
        {
            shell.complain(t!("Autosave failed. %{problem}", problem));
        }
    }

    pub fn discard(&mut self) {
        (self.tried, self.due) = (None, None);
        if let Some(slot) = self.slot.take() {
            slot.discard();
        }
    }
}
