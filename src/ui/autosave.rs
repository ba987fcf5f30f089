//! Keeps a draft of unsaved work on disk, so that a crash does not lose it.

use egui::Context;

use super::shell::Shell;
use crate::store::{Draft, DraftSlot};
use crate::text::Problem;

/// The time from an edit until its draft is written.
const DELAY_SECONDS: f64 = 1.0;

/// The time until the next try, after unsaved work could not be written.
pub const RETRY_SECONDS: f64 = 3.0;

/// Writes drafts of type `D`, whenever the work has a new version `V`.
pub struct Autosave<D, V> {
    slot: Option<DraftSlot<D>>,
    /// The version of the work that the draft on disk holds.
    written: Option<V>,
    /// When the next draft will be written, in egui's time.
    due: Option<f64>,
    /// Whether the last write failed. The user is told of the first failure only.
    is_failing: bool,
}

impl<D: Draft, V: Clone + PartialEq> Autosave<D, V> {
    /// `slot` holds the draft that the work was restored from, if there is one.
    pub fn new(slot: Option<DraftSlot<D>>) -> Self {
        Self { slot, written: None, due: None, is_failing: false }
    }

    /// Writes a draft once it is due. Call it in every frame, with `None` while all the work is saved.
    pub fn update(
        &mut self,
        ctx: &Context,
        shell: &mut Shell,
        unsaved: Option<&V>,
        make_draft: impl FnOnce() -> Result<D, Problem>,
    ) {
        if unsaved.is_none() {
            return self.discard();
        }
        let now = ctx.input(|input| input.time);
        if self.due.is_some_and(|due| now >= due) {
            self.write_now(shell, unsaved, make_draft);
        }
        if self.written.as_ref() != unsaved {
            let delay = if self.is_failing { RETRY_SECONDS } else { DELAY_SECONDS };
            let due = *self.due.get_or_insert(now + delay);
            ctx.request_repaint_after_secs((due - now) as f32);
        }
    }

    /// Writes a draft of `unsaved` at once, or deletes the draft if all the work is saved.
    pub fn write_now(
        &mut self,
        shell: &mut Shell,
        unsaved: Option<&V>,
        make_draft: impl FnOnce() -> Result<D, Problem>,
    ) {
        let Some(version) = unsaved else { return self.discard() };
        self.due = None;
        let result = make_draft().and_then(|draft| self.write(shell, &draft));
        match &result {
            Ok(()) => self.written = Some(version.clone()),
            Err(_) if self.is_failing => {}
            Err(problem) => shell.show_error(t!("Autosave failed. %{problem}", problem)),
        }
        self.is_failing = result.is_err();
    }

    fn write(&mut self, shell: &Shell, draft: &D) -> Result<(), Problem> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => shell.store.new_draft()?,
        };
        self.slot.insert(slot).write(draft)
    }

    /// Deletes the draft, because its work has been saved or given up.
    pub fn discard(&mut self) {
        self.written = None;
        self.due = None;
        if let Some(slot) = self.slot.take() {
            slot.discard();
        }
    }
}
