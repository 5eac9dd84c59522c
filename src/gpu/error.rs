//! What can go wrong with a GPU.

use super::AdapterError;
use crate::world::{OutOfMemory, Size};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(transparent)]
    Adapter(#[from] AdapterError),
    /// The machine's memory, not the card's.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(
        "a board of {size} is too large for {adapter}, which holds about {largest}; \
         choose a smaller size or the CPU engine"
    )]
    TooLarge { size: Size, adapter: String, largest: Size },
    #[error("the GPU failed ({0}); update its driver, or choose the CPU engine")]
    Lost(String),
    #[error("the driver for {0} computes wrong cells; update it, or choose the CPU engine")]
    WrongCells(String),
    #[error("the driver for {adapter} refused a shader ({cause}); update it, or choose the CPU engine")]
    ShaderRefused { adapter: String, cause: String },
}

pub type Result<T> = std::result::Result<T, GpuError>;

impl GpuError {
    /// The device still works, but cannot be trusted with some shader.
    pub fn is_driver_fault(&self) -> bool {
        matches!(self, Self::WrongCells(_) | Self::ShaderRefused { .. })
    }

    pub fn is_lack_of_room(&self) -> bool {
        matches!(self, Self::OutOfMemory(_) | Self::TooLarge { .. })
    }
}
