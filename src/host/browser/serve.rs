//! The worker's end of a job. A worker serves one job at a time, and then another.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::protocol::{Report, Request};
use super::{Watchdog, js, storage, watchdog};
use crate::host::job::{Context, Message, Task};
use crate::host::wire::Wire;
use crate::text::language;

/// The number of the state of the page's own job.
const PAGE_JOB: u32 = 0;

thread_local! {
    static IS_IN_WORKER: Cell<bool> = Cell::default();
    static INCOMING: RefCell<Wire> = RefCell::default();
    static OUTGOING: RefCell<Wire> = RefCell::default();
    static WATCHDOG: RefCell<Arc<Watchdog>> = RefCell::default();
    /// The state of the page's job, and of each job that its task has started.
    static STATES: RefCell<BTreeMap<u32, Box<dyn Any>>> = RefCell::default();
    static LAST_STATE_NUMBER: Cell<u32> = const { Cell::new(PAGE_JOB) };
}

pub fn is_in_worker() -> bool {
    IS_IN_WORKER.get()
}

/// Makes this instance a worker, and returns the table in which the page names a task's [`serve`].
#[wasm_bindgen(js_name = becomeWorker)]
pub fn become_worker() -> JsValue {
    IS_IN_WORKER.set(true);
    wasm_bindgen::function_table()
}

/// Forgets all of the last job.
#[wasm_bindgen(js_name = forgetJob)]
pub fn forget_job() {
    forget_state(PAGE_JOB);
    INCOMING.take();
    OUTGOING.take();
    WATCHDOG.take();
    storage::clear_memory();
}

/// Runs one request of the page. `queued` more are waiting.
pub(in crate::host) extern "C" fn serve<T: Task>(queued: usize) {
    let request: Request<T> = INCOMING.with_borrow_mut(|wire| wire.decode(&js::owner::request()));
    language::set(&request.language);
    storage::add_to_memory(request.files);
    watchdog::begin_request();
    let context = Context {
        tell_owner: Box::new(tell_owner),
        watchdog: WATCHDOG.with_borrow(Arc::clone),
        queued: Arc::new(AtomicUsize::new(queued)),
    };
    with_state(PAGE_JOB, |state| request.task.run(state, &context));
}

fn tell_owner<A: Serialize>(message: Message<A>) {
    let written = storage::take_written();
    if !written.is_empty() {
        report(&Report::<()>::Wrote(written));
    }
    report(&Report::Message(message));
}

pub(in crate::host) fn report<A: Serialize>(report: &Report<A>) {
    js::owner::tell(OUTGOING.with_borrow_mut(|wire| wire.encode(report)));
}

pub fn new_state_number() -> u32 {
    LAST_STATE_NUMBER.set(LAST_STATE_NUMBER.get() + 1);
    LAST_STATE_NUMBER.get()
}

/// Lends a job its state, which is made when it is first needed.
pub fn with_state<S: Default + 'static>(number: u32, work: impl FnOnce(&mut S)) {
    let kept = STATES.with_borrow_mut(|states| states.remove(&number));
    let mut state: Box<S> = kept.and_then(|state| state.downcast().ok()).unwrap_or_default();
    work(&mut state);
    STATES.with_borrow_mut(|states| states.insert(number, state));
}

pub fn forget_state(number: u32) {
    // A state may own jobs, whose states go with it. So it is dropped after the map has been let go.
    drop(STATES.with_borrow_mut(|states| states.remove(&number)));
}
