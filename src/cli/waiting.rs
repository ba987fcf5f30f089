//! What the long commands share: threads, a time limit, Ctrl-C and a progress bar.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::host::{MAX_THREADS, all_cores};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How long a job runs before its bar is shown. A shorter one is over before a bar could be read.
const BAR_DELAY: Duration = Duration::from_millis(200);
const BAR_STEPS: u64 = 1000;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use; all cores if not given. The result does not depend on it
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    threads: Option<usize>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(all_cores).min(MAX_THREADS)
    }
}

/// Reads a number of seconds from the command line.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".into())
}

/// A command's wait for a job, with its time limit and its progress bar. The bar is drawn on standard error,
/// only on a terminal, and goes when this is dropped.
pub struct Wait {
    started: Instant,
    timeout: Option<Duration>,
    bar: ProgressBar,
}

impl Wait {
    pub fn start(timeout: Option<Duration>) -> Self {
        // With no handler, Ctrl-C still ends the program, only without the report.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
        let style = ProgressStyle::with_template("{bar:30} {percent}% {elapsed} {msg}");
        let bar =
            ProgressBar::new(BAR_STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { started: Instant::now(), timeout, bar }
    }

    /// Why the job has to stop, if it does.
    pub fn cut_short(&self) -> Option<&'static str> {
        let is_late = self.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout);
        if INTERRUPTED.load(Ordering::Relaxed) {
            Some("interrupted")
        } else if is_late {
            Some("out of time")
        } else {
            None
        }
    }

    /// Moves the bar to `share`, from 0 to 1.
    pub fn show(&self, share: f32, message: String) {
        if self.started.elapsed() > BAR_DELAY {
            self.bar.set_position((share * BAR_STEPS as f32) as u64);
            self.bar.set_message(message);
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.started.elapsed() > BAR_DELAY { self.bar.suspend(print) } else { print() }
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
