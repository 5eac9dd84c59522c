//! Looks into a suspected repeat on an engine and a thread of its own, so that the run goes on meanwhile.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    task::Poll,
    time::Duration,
};

use crate::engine::{Engine, EngineError, Repeat, Result, Suspect};

/// Dropping it stops the thread.
pub struct Search {
    result: Receiver<Result<Option<Repeat>>>,
    _wanted: Arc<()>,
}

impl Search {
    pub fn start(suspect: Suspect, mut engine: Box<dyn Engine>) -> Result<Self> {
        let (sender, result) = mpsc::channel();
        let wanted = Arc::new(());
        let still_wanted = Arc::downgrade(&wanted);
        let search = move || drop(sender.send(suspect.confirm(engine.as_mut(), &|| still_wanted.strong_count() == 0)));
        std::thread::Builder::new().spawn(search).map_err(|error| EngineError::Threads(error.to_string()))?;
        Ok(Self { result, _wanted: wanted })
    }

    pub fn wait(&self, patience: Duration) -> Result<Poll<Option<Repeat>>> {
        match self.result.recv_timeout(patience) {
            Ok(found) => found.map(Poll::Ready),
            Err(RecvTimeoutError::Timeout) => Ok(Poll::Pending),
            Err(RecvTimeoutError::Disconnected) => Ok(Poll::Ready(None)),
        }
    }
}
