//! Looks into a suspected repeat or calm on an engine and a thread of its own, so that the run goes on meanwhile.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use crate::{
    cancel::CancelToken,
    engine::{Engine, EngineError, Result},
    run::{Calm, Repeat},
};

pub enum Finding {
    Repeat(Repeat),
    Calm(Calm),
    Nothing,
}

/// Gets an engine to overwrite, and the search's token.
pub type Inquiry = Box<dyn FnOnce(&mut dyn Engine, &CancelToken) -> Result<Finding> + Send>;

/// Dropping it stops the thread.
pub struct Search {
    result: Receiver<Result<Finding>>,
    token: CancelToken,
}

impl Search {
    pub fn start(inquiry: Inquiry, mut engine: Box<dyn Engine>) -> Result<Self> {
        let (sender, result) = mpsc::channel();
        let token = CancelToken::default();
        let its_token = token.clone();
        let search = move || drop(sender.send(inquiry(engine.as_mut(), &its_token)));
        std::thread::Builder::new().spawn(search).map_err(|error| EngineError::Threads(error.to_string()))?;
        Ok(Self { result, token })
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

impl Drop for Search {
    fn drop(&mut self) {
        self.token.cancel();
    }
}
