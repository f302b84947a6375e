//! Long work that a screen can do a slice at a time.
//!
//! A search is an `async` function only so that it can be written as plain loops and still be
//! paused. There is no runtime: it pauses whenever it charges its [`Meter`], and a [`Job`] polls it.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Counts work, so that a search ends at the same point on every machine. The unit is one attacker
/// or one tower for one step of a battle.
#[derive(Clone, Default)]
pub(super) struct Meter(Rc<Cell<u32>>);

impl Meter {
    pub fn spent(&self) -> u32 {
        self.0.get()
    }

    /// Counts work that has been done, and lets the job pause.
    pub async fn charge(&self, work: u32) {
        self.0.set(self.spent().saturating_add(work));
        let mut has_paused = false;
        let pause = |_: &mut Context| {
            if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
        };
        poll_fn(pause).await;
    }
}

/// Its result does not depend on how it is sliced.
pub struct Job<T> {
    meter: Meter,
    future: Pin<Box<dyn Future<Output = T>>>,
}

impl<T> Job<T> {
    pub(super) fn new<F: Future<Output = T> + 'static>(start: impl FnOnce(Meter) -> F) -> Self {
        let meter = Meter::default();
        Self { future: Box::pin(start(meter.clone())), meter }
    }

    /// Does about this much work. Once it has given the result, it must not be run again.
    pub fn run(&mut self, work: u32) -> Option<T> {
        let (start, mut context) = (self.spent(), Context::from_waker(Waker::noop()));
        while self.spent() - start < work {
            if let Poll::Ready(result) = self.future.as_mut().poll(&mut context) {
                return Some(result);
            }
        }
        None
    }

    pub fn finish(&mut self) -> T {
        loop {
            if let Some(result) = self.run(u32::MAX) {
                return result;
            }
        }
    }

    /// The work done so far.
    pub fn spent(&self) -> u32 {
        self.meter.spent()
    }
}
