//! What can go wrong with a GPU.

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

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "install your graphics card's Vulkan driver (on Debian or Ubuntu: libvulkan1 and mesa-vulkan-drivers)"
} else {
    "install or update your graphics card's driver"
};

#[derive(Debug, thiserror::Error)]
pub enum AdapterError {
    #[error("no GPU driver was found{}; {DRIVER_ADVICE}", backend_note())]
    NoDriver,
    #[error("no GPU adapter has {wanted:?} in its name; there is {}", .found.join(", "))]
    NoMatch { wanted: String, found: Vec<String> },
    #[error("{0} cannot run compute shaders; {DRIVER_ADVICE}")]
    NoCompute(String),
    #[error("the driver for {adapter} would not start ({cause}); {DRIVER_ADVICE}")]
    Refused { adapter: String, cause: String },
    #[error("the driver for {0} cannot draw in a window; {DRIVER_ADVICE}")]
    NoWindow(String),
}

fn backend_note() -> String {
    std::env::var("WGPU_BACKEND").map(|limit| format!(" under WGPU_BACKEND={limit}")).unwrap_or_default()
}
