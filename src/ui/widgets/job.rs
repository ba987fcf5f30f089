//! A progress bar with a Cancel button, for a job that the user waits for.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{ProgressBar, Ui};

use crate::host::{self, JobError, Task};
use crate::ui::picture::Progress;
use crate::ui::widgets;

/// How the wait for a job has ended.
pub enum Outcome<A> {
    Answered(A),
    Failed(JobError),
    /// The user pressed Cancel. The owner stops the job by dropping it.
    Canceled,
}

/// Shows how far `job` has come, with a Cancel button. Returns `None` until the wait is over.
///
/// The task must send exactly one answer. For one that sends more, call [`bar`] and poll the job.
pub fn show_progress<T: Task>(ui: &mut Ui, job: &host::Job<T>) -> Option<Outcome<T::Answer>> {
    let is_canceled = bar(ui, job.progress());
    match job.poll() {
        Some(Ok(answer)) => Some(Outcome::Answered(answer)),
        Some(Err(error)) => Some(Outcome::Failed(error)),
        None if is_canceled => Some(Outcome::Canceled),
        None => None,
    }
}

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

/// Shows a bar that is filled to `share`, from 0 to 1. Returns whether Cancel was pressed.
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
