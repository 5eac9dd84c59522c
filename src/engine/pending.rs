//! Work that an engine has been given, and may still be doing.

use super::{Digest, Result};

type Wait = Box<dyn FnOnce() -> Result<Vec<Digest>> + Send>;

/// It can be finished at any time, or dropped. The engine does what it is given in order, either way.
pub enum Pending {
    Done(Vec<Digest>),
    Running(Wait),
}

impl Pending {
    pub fn running(wait: impl FnOnce() -> Result<Vec<Digest>> + Send + 'static) -> Self {
        Self::Running(Box::new(wait))
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }

    pub fn finish(self) -> Result<Vec<Digest>> {
        match self {
            Self::Done(digests) => Ok(digests),
            Self::Running(wait) => wait(),
        }
    }
}
