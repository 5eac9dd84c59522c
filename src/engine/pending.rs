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

    /// With `change` made to the digests once they are there.
    pub fn map(self, change: impl FnOnce(Vec<Digest>) -> Vec<Digest> + Send + 'static) -> Self {
        match self {
            Self::Done(digests) => Self::Done(change(digests)),
            Self::Running(wait) => Self::running(move || wait().map(change)),
        }
    }

    pub fn finish(self) -> Result<Vec<Digest>> {
        match self {
            Self::Done(digests) => Ok(digests),
            Self::Running(wait) => wait(),
        }
    }
}
