//! Work on another thread, so that the window never waits.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// Called from any thread when there is news for the window.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// A place for one piece of work at a time, which gives a `T`.
pub struct Job<T>(Option<Receiver<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// Begins `work`, with threads of its own so that it holds up no drawing. The result of any earlier work is dropped.
    pub fn start(&mut self, waker: &Waker, work: impl FnOnce() -> T + Send + 'static) {
        self.start_urgently(waker, || {
            rayon::ThreadPoolBuilder::new().build().expect("threads can be started").install(work)
        });
    }

    /// Like [`start`](Self::start), on the threads that draw.
    pub fn start_urgently(&mut self, waker: &Waker, work: impl FnOnce() -> T + Send + 'static) {
        let ((sender, receiver), wake) = (mpsc::channel(), waker.clone());
        std::thread::spawn(move || sender.send(work()).map(|()| wake()).ok());
        self.0 = Some(receiver);
    }

    /// Whether there is work whose result has not been taken.
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// The result, if it comes within `patience`.
    pub fn take(&mut self, patience: Duration) -> Option<T> {
        match self.0.as_ref()?.recv_timeout(patience) {
            Ok(result) => self.0.take().map(|_| result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("work on another thread has panicked"),
        }
    }
}
