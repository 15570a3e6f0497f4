//! How the core wakes a task, without knowing about tokio.

use std::sync::Arc;
use std::task::{Wake, Waker};

use tokio::sync::Notify;

/// A task waits on it, and the core holds its [`Waker`]. A wake that comes early is remembered.
#[derive(Default)]
pub struct Signal(Notify);

impl Signal {
    pub fn new() -> (Arc<Self>, Waker) {
        let signal = Arc::new(Self::default());
        (Arc::clone(&signal), signal.into())
    }

    pub fn notified(&self) -> impl Future<Output = ()> {
        self.0.notified()
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.0.notify_one();
    }
}
