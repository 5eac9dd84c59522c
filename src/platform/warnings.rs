//! Messages that wait, on any thread, until someone shows them to the user.

use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub struct Warnings {
    waiting: Arc<Mutex<Vec<String>>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Warnings {
    /// `wake` is called after each new warning, so that an idle window comes to look.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { waiting: Arc::default(), wake: Arc::new(wake) }
    }

    pub fn add(&self, warning: String) {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        if !waiting.contains(&warning) {
            log::warn!("{warning}");
            waiting.push(warning);
            drop(waiting);
            (self.wake)();
        }
    }

    /// All that are waiting, one after another.
    pub fn take(&self) -> Option<String> {
        let waiting = std::mem::take(&mut *self.waiting.lock().unwrap_or_else(PoisonError::into_inner));
        (!waiting.is_empty()).then(|| waiting.join(" "))
    }
}
