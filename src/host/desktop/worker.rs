//! The thread that runs a job's requests.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;

use super::Watchdog;
use crate::host::job::{Context, Message, Silence, Task};

/// Room for Lua's deepest nesting of C calls, in an unoptimized build too.
const STACK_BYTES: usize = 16 << 20;

/// A builder of a thread that can run Lua.
pub(super) fn new_thread() -> std::thread::Builder {
    std::thread::Builder::new().name("job".into()).stack_size(STACK_BYTES)
}

/// The owner's end of a job's thread. Dropping it tells the thread to stop.
pub(in crate::host) struct Worker<T: Task> {
    requests: Sender<T>,
    messages: Receiver<Message<T::Answer>>,
    /// Gets a signal when a request is done.
    done_signals: Receiver<()>,
    watchdog: Arc<Watchdog>,
    queued: Arc<AtomicUsize>,
}

impl<T: Task> Worker<T> {
    pub fn start() -> Self {
        let (requests, to_run) = mpsc::channel();
        let (to_owner, messages) = mpsc::channel();
        let (signal_done, done_signals) = mpsc::sync_channel(1);
        let worker =
            Self { requests, messages, done_signals, watchdog: Arc::default(), queued: Arc::default() };
        let context = Context {
            tell_owner: Box::new(move |message| drop(to_owner.send(as_sent(message)))),
            watchdog: worker.watchdog.clone(),
            queued: worker.queued.clone(),
        };
        // If the thread cannot start, its ends of the channels are dropped, and `receive` reports that.
        drop(new_thread().spawn(move || serve(to_run, &context, &signal_done)));
        worker
    }

    pub fn send(&self, request: T) {
        self.queued.fetch_add(1, Ordering::Relaxed);
        // If the thread has gone, `receive` reports that.
        drop(self.requests.send(as_sent(request)));
    }

    /// The next message, if it comes within `patience`.
    pub fn receive(&self, patience: Duration) -> Result<Message<T::Answer>, Silence> {
        self.messages.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => self.watchdog.stuck_call().map_or(Silence::Working, Silence::Stuck),
            RecvTimeoutError::Disconnected => Silence::Gone,
        })
    }

    pub fn sleep_until_done(&self, patience: Duration) {
        let _ = self.done_signals.recv_timeout(patience);
    }
}

impl<T: Task> Drop for Worker<T> {
    fn drop(&mut self) {
        self.watchdog.cancel();
    }
}

/// The life of a job's thread.
fn serve<T: Task>(requests: Receiver<T>, context: &Context<T::Answer>, signal_done: &SyncSender<()>) {
    let mut state = T::State::default();
    for request in requests.iter().take_while(|_| !context.is_canceled()) {
        context.queued.fetch_sub(1, Ordering::Relaxed);
        request.run(&mut state, context);
        (context.tell_owner)(Message::RequestDone);
        // One signal that nobody has taken is as good as several.
        let _ = signal_done.try_send(());
    }
}

#[cfg(not(test))]
fn as_sent<T>(value: T) -> T {
    value
}

/// The value as it would reach the other side in a browser. So each test of a job also tests its data.
#[cfg(test)]
fn as_sent<T: crate::host::wire::PlainData>(value: T) -> T {
    use crate::host::wire::Wire;
    Wire::default().decode(&Wire::default().encode(&value))
}
