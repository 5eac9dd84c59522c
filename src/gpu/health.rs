//! Whether a device has failed, and what it was doing at the time.

use std::sync::{
    OnceLock,
    atomic::{AtomicU32, Ordering},
};

use super::{GpuError, Result};

pub const LOST: &str = "the device was lost";

struct Fault {
    cause: String,
    while_compiling: bool,
}

#[derive(Default)]
pub struct Health {
    /// The first one stays, since nothing computed after it can be trusted.
    fault: OnceLock<Fault>,
    shaders_compiling: AtomicU32,
}

impl Health {
    pub fn fail(&self, cause: &str) {
        self.fault.get_or_init(|| {
            let while_compiling = self.shaders_compiling.load(Ordering::SeqCst) > 0;
            // A compiler's complaint runs to many lines, which only the log has room for.
            log::error!("the GPU failed: {cause}");
            let cause = if while_compiling { "it could not compile a shader" } else { cause.trim() };
            Fault { cause: cause.to_owned(), while_compiling }
        });
    }

    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(GpuError::Lost(fault.cause.clone())))
    }

    pub fn compiling<T>(&self, compile: impl FnOnce() -> T) -> T {
        self.shaders_compiling.fetch_add(1, Ordering::SeqCst);
        let compiled = compile();
        self.shaders_compiling.fetch_sub(1, Ordering::SeqCst);
        compiled
    }

    /// Such a failure would come again on a new device, unlike that of a driver's restart.
    pub fn failed_while_compiling(&self) -> bool {
        self.fault.get().is_some_and(|fault| fault.while_compiling)
    }
}
