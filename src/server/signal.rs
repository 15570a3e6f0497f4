//! How the core wakes a task, without knowing about tokio.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Poll, Wake, Waker};

use futures::task::AtomicWaker;

/// One task waits on it, and the core holds its [`Waker`]. A wake that comes early is remembered.
///
/// Tokio's `Notify` would do, but it is made for many waiters, and takes a lock for each wait.
#[derive(Default)]
pub struct Signal {
    is_raised: AtomicBool,
    task: AtomicWaker,
}

impl Signal {
    pub fn new() -> (Arc<Self>, Waker) {
        let signal = Arc::new(Self::default());
        (Arc::clone(&signal), signal.into())
    }

    pub fn notified(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            self.task.register(context.waker());
            if self.is_raised.swap(false, Ordering::AcqRel) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.is_raised.store(true, Ordering::Release);
        self.task.wake();
    }
}
