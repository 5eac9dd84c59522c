//! Why an engine could not do its work.

use crate::{
    gpu::{AdapterError, GpuError},
    words::byte_count,
    world::{OutOfMemory, Tree},
};

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the CPU engine could not start its threads ({0}); ask for fewer with --threads")]
    Threads(String),
    #[error("the pattern has outgrown the {} of memory that it may use; allow more with --memory", byte_count(*.0))]
    PlaneMemory(u64),
    #[error("the pattern reaches too far from (0, 0) for tiles")]
    BeyondTiles,
    #[error("the pattern has spread over 2^{} cells from the middle, as far as Petri can follow", Tree::MOST_LEVEL - 1)]
    BeyondTree,
    #[error("the rule {0} brings empty space to life, so it needs a board with edges")]
    FillsThePlane(String),
    #[error("HashLife does not run Larger than Life, so this rule can only be stepped on tiles")]
    FarUnderHashLife,
}

pub type Result<T> = std::result::Result<T, EngineError>;

impl EngineError {
    /// The device still works, but cannot be trusted with some shader.
    pub fn is_driver_fault(&self) -> bool {
        matches!(self, Self::Gpu(error) if error.is_driver_fault())
    }

    pub fn is_lack_of_room(&self) -> bool {
        match self {
            Self::OutOfMemory(_) | Self::PlaneMemory(_) => true,
            Self::Gpu(error) => error.is_lack_of_room(),
            Self::Threads(_)
            | Self::BeyondTiles
            | Self::BeyondTree
            | Self::FillsThePlane(_)
            | Self::FarUnderHashLife => false,
        }
    }

    pub fn is_lost_gpu(&self) -> bool {
        matches!(self, Self::Gpu(GpuError::Lost(_)))
    }

    /// An adapter is missing, or cannot be used at all.
    pub fn is_of_adapter(&self) -> bool {
        matches!(self, Self::Gpu(GpuError::Adapter(_)))
    }
}

impl From<AdapterError> for EngineError {
    fn from(error: AdapterError) -> Self {
        Self::Gpu(error.into())
    }
}
