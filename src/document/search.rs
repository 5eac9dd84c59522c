//! Looks into a suspected repeat or calm on an engine and a thread of its own, so that the run goes on meanwhile.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use crate::{
    engine::{Engine, EngineError, Result},
    run::{Calm, Repeat},
};

pub enum Finding {
    Repeat(Repeat),
    Calm(Calm),
    Nothing,
}

/// Gets an engine to overwrite, and a function that says when to give up.
pub type Inquiry = Box<dyn FnOnce(&mut dyn Engine, &dyn Fn() -> bool) -> Result<Finding> + Send>;

/// Dropping it stops the thread.
pub struct Search {
    result: Receiver<Result<Finding>>,
    _wanted: Arc<()>,
}

impl Search {
    pub fn start(inquiry: Inquiry, mut engine: Box<dyn Engine>) -> Result<Self> {
        let (sender, result) = mpsc::channel();
        let wanted = Arc::new(());
        let still_wanted = Arc::downgrade(&wanted);
        let search = move || drop(sender.send(inquiry(engine.as_mut(), &|| still_wanted.strong_count() == 0)));
        std::thread::Builder::new().spawn(search).map_err(|error| EngineError::Threads(error.to_string()))?;
        Ok(Self { result, _wanted: wanted })
    }

    /// Gives nothing while it is still at work.
    pub fn wait(&self, patience: Duration) -> Result<Option<Finding>> {
        match self.result.recv_timeout(patience) {
            Ok(found) => found.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Ok(Some(Finding::Nothing)),
        }
    }
}
