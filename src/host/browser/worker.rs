//! The owner's end of a job.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::protocol::{Report, Request};
use super::watchdog::StuckTimer;
use super::{js, serve, storage};
use crate::host::job::{Context, Message, Silence, Task};
use crate::host::wire::Wire;
use crate::text::language;

/// Runs a job's requests. Dropping it ends the work, even inside a stuck mod.
pub(in crate::host) enum Worker<T: Task> {
    /// A job of the page runs in a web worker.
    Remote(RefCell<Remote>),
    /// A job that a task has started runs in the same worker, as each request is sent. Its state is in
    /// [`serve::with_state`] under this number, since it need not be `Send`.
    Inline { number: u32, messages: Arc<Mutex<VecDeque<Message<T::Answer>>>> },
}

pub(in crate::host) struct Remote {
    /// What `web/jobs.js` knows the job by.
    number: u32,
    outgoing: Wire,
    incoming: Wire,
    timer: StuckTimer,
}

impl<T: Task> Worker<T> {
    pub fn start() -> Self {
        if serve::is_in_worker() {
            return Self::Inline { number: serve::new_state_number(), messages: Arc::default() };
        }
        // A function's address is its place in the module's table, which is the same in every worker.
        let entry = serve::serve::<T> as *const () as usize;
        Self::Remote(RefCell::new(Remote {
            number: js::jobs::start(type_name::<T>(), entry, T::USES_FILES),
            outgoing: Wire::default(),
            incoming: Wire::default(),
            timer: StuckTimer::default(),
        }))
    }

    pub fn send(&self, task: T) {
        match self {
            Self::Remote(remote) => {
                let remote = &mut *remote.borrow_mut();
                let files = if T::USES_FILES { storage::files_in_memory() } else { Vec::new() };
                let request = Request { task, language: language::code().to_owned(), files };
                js::jobs::send(remote.number, remote.outgoing.encode(&request));
            }
            Self::Inline { number, messages } => {
                let messages = messages.clone();
                let keep =
                    move |message| messages.lock().unwrap_or_else(PoisonError::into_inner).push_back(message);
                let context =
                    Context { tell_owner: Box::new(keep), watchdog: Arc::default(), queued: Arc::default() };
                serve::with_state(*number, |state| task.run(state, &context));
                (context.tell_owner)(Message::RequestDone);
            }
        }
    }

    /// The next message, if it has come. Nothing can arrive while this thread waits, so it never does.
    pub fn receive(&self, patience: Duration) -> Result<Message<T::Answer>, Silence> {
        match self {
            Self::Remote(remote) => {
                assert!(patience.is_zero(), "the page cannot wait for {}", type_name::<T>());
                remote.borrow_mut().receive::<T>()
            }
            Self::Inline { messages, .. } => {
                messages.lock().unwrap_or_else(PoisonError::into_inner).pop_front().ok_or(Silence::Gone)
            }
        }
    }

    pub fn sleep_until_done(&self, _: Duration) {}
}

impl Remote {
    fn receive<T: Task>(&mut self) -> Result<Message<T::Answer>, Silence> {
        while let Some(bytes) = js::jobs::receive(self.number).map_err(|_| Silence::Gone)? {
            if bytes.is_empty() {
                self.timer.set(None);
                return Ok(Message::RequestDone);
            }
            match self.incoming.decode(&bytes) {
                Report::Message(message) => return Ok(message),
                Report::Wrote(files) => storage::add_to_memory(files),
                Report::Running(running) => self.timer.set(running),
            }
        }
        Err(self.timer.check().map_or(Silence::Working, Silence::Stuck))
    }
}

impl<T: Task> Drop for Worker<T> {
    fn drop(&mut self) {
        match self {
            Self::Remote(remote) => js::jobs::end(remote.get_mut().number),
            Self::Inline { number, .. } => serve::forget_state(*number),
        }
    }
}
