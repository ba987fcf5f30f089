//! A long job on another thread, with a bar and a Cancel button.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{ProgressBar, Ui};

use super::picture::Progress;
use super::widgets;

/// Dropping it cancels it.
pub struct Job<T> {
    /// The bits of the share that is done. The thread holds it weakly, and stops when it has gone.
    done: Arc<AtomicU32>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(Progress) -> T + Send + 'static) -> Self {
        let (done, (sender, result)) = (Arc::new(AtomicU32::new(0)), mpsc::channel());
        let watched = Arc::downgrade(&done);
        std::thread::spawn(move || {
            let mut report = |share: f32| {
                watched.upgrade().map(|done| done.store(share.to_bits(), Ordering::Relaxed)).is_some()
            };
            drop(sender.send(work(&mut report)));
        });
        Self { done, result }
    }

    /// `Some` once it is over, with its result unless it was canceled.
    pub fn show(&self, ui: &mut Ui) -> Option<Option<T>> {
        let is_canceled = bar(ui, f32::from_bits(self.done.load(Ordering::Relaxed)));
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => is_canceled.then_some(None),
            result => Some(result.ok()),
        }
    }
}

/// Says whether Cancel was pressed.
pub fn bar(ui: &mut Ui, share: f32) -> bool {
    let mut is_canceled = false;
    widgets::split(
        ui,
        |ui| drop(ui.add(ProgressBar::new(share).show_percentage())),
        |ui| is_canceled = ui.button(t!("Cancel")).clicked(),
    );
    ui.ctx().request_repaint_after_secs(0.05);
    is_canceled
}
