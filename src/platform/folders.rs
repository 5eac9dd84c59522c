//! Where Petri keeps its files.

use std::path::PathBuf;

use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};

/// Neither folder need exist; the first write makes it.
#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no home folder to keep saves and settings in; set HOME, or USERPROFILE on Windows")]
pub struct NoHomeFolder;

impl Folders {
    /// The platform's usual folders, which on Linux follow `XDG_DATA_HOME` and `XDG_CONFIG_HOME`.
    pub fn usual() -> Result<Self, NoHomeFolder> {
        let base = choose_native_strategy().map_err(|_| NoHomeFolder)?;
        Ok(Self { data: base.data_dir().join("petri"), config: base.config_dir().join("petri") })
    }
}
