//! Runs the generator in the background.

use std::ops::ControlFlow;
use std::time::Duration;

use super::attempts::make_attempts;
use super::{Brief, Request};
use crate::host::clock::Stopwatch;
use crate::host::{Context, Job, JobError, Task};
use crate::mods::game::Failure;
use crate::rules::level::Board;

/// How often failed attempts are reported. Many take less time than it does to wake the job's owner.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// Asks for an endless supply of different puzzles.
#[derive(Serialize, Deserialize)]
struct Generate {
    request: Request,
    threads: usize,
}

/// An answer to [`Generate`].
#[derive(Serialize, Deserialize)]
enum News {
    /// The mods have loaded, and the request may be possible. This comes before any attempt.
    Accepted(Box<Brief>),
    /// This many attempts are over, and the last of them may have made a puzzle.
    Progress { attempts: usize, puzzle: Option<Box<Board>> },
    /// The request is refused, or a mod has failed, for this reason. Nothing follows.
    Stopped(String),
}

impl Generate {
    fn generate(self, context: &Context<News>) -> Result<(), String> {
        let brief = Brief::load(self.request, context.watchdog()).map_err(|failure| failure.to_string())?;
        brief.check()?;
        context.send(News::Accepted(Box::new(brief.clone())));
        let mut attempts = 0;
        let mut since_report = Stopwatch::start();
        let report = |puzzle: Option<Board>| {
            attempts += 1;
            if puzzle.is_some() || since_report.elapsed() >= REPORT_INTERVAL {
                context.send(News::Progress { attempts, puzzle: puzzle.map(Box::new) });
                since_report = Stopwatch::start();
            }
            ControlFlow::Continue(())
        };
        make_attempts(&brief, self.threads, context.watchdog(), report).map_err(|failure| failure.to_string())
    }
}

impl Task for Generate {
    type Answer = News;
    type State = ();

    fn run(self, (): &mut (), context: &Context<News>) {
        if let Err(reason) = self.generate(context) {
            context.send(News::Stopped(reason));
        }
    }
}

/// An endless supply of different puzzles, which are made in the background. Dropping it stops the work.
///
/// Its errors say why the request is impossible, or how a mod has failed. No puzzle follows one.
pub struct Generator {
    job: Job<Generate>,
    brief: Option<Brief>,
    attempts: usize,
}

impl Generator {
    pub fn start(request: Request, threads: usize) -> Self {
        Self { job: Job::start(Generate { request, threads }), brief: None, attempts: 0 }
    }

    /// How many attempts have been reported so far.
    pub fn attempts(&self) -> usize {
        self.attempts
    }

    /// What the user might try when no puzzle comes. It is empty until the mods have loaded.
    pub fn advice(&self) -> &'static str {
        self.brief.as_ref().map_or("", Brief::advice)
    }

    /// The next puzzle, with its solution recorded, if it is ready. It never waits.
    pub fn poll(&mut self) -> Result<Option<Board>, String> {
        while let Some(answer) = self.job.poll() {
            if let Some(board) = self.take_in(answer)? {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    /// Waits until the request is accepted, and returns it with what its mods declare. The window must not call it.
    pub fn wait_for_brief(&mut self) -> Result<Brief, String> {
        loop {
            if let Some(brief) = &self.brief {
                return Ok(brief.clone());
            }
            self.take_in(self.job.wait())?;
        }
    }

    /// Waits up to `patience` for the next report, and returns its puzzle if it has one. The window must use
    /// [`Self::poll`].
    pub fn wait_for_report(&mut self, patience: Duration) -> Result<Option<Board>, String> {
        match self.job.wait_for(patience) {
            Some(answer) => self.take_in(answer),
            None => Ok(None),
        }
    }

    fn take_in(&mut self, answer: Result<News, JobError>) -> Result<Option<Board>, String> {
        match answer.map_err(|error| Failure::from(error).to_string())? {
            News::Accepted(brief) => {
                self.brief = Some(*brief);
                Ok(None)
            }
            News::Progress { attempts, puzzle } => {
                self.attempts = attempts;
                Ok(puzzle.map(|board| *board))
            }
            News::Stopped(reason) => Err(reason),
        }
    }
}
