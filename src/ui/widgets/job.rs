//! A progress bar with a Cancel button, for a job that the user waits for.

use egui::{ProgressBar, Ui};

use crate::host::{Job, JobError, Task};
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
pub fn show_progress<T: Task>(ui: &mut Ui, job: &Job<T>) -> Option<Outcome<T::Answer>> {
    let is_canceled = bar(ui, job.progress());
    match job.poll() {
        Some(Ok(answer)) => Some(Outcome::Answered(answer)),
        Some(Err(error)) => Some(Outcome::Failed(error)),
        None if is_canceled => Some(Outcome::Canceled),
        None => None,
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
