//! What tuning found best for one adapter and driver. It can be measured again, so a file that does not open is
//! ignored.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use serde::{Serialize, de::DeserializeOwned};

pub struct Tuning(PathBuf);

impl Tuning {
    /// Without a driver, it is the file from before drivers were told apart.
    pub fn new(folder: &Path, adapter: &str, driver: Option<&str>) -> Self {
        let mut name: String =
            adapter.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '-' }).take(120).collect();
        name.extend(driver.map(|driver| format!("-{:08x}", crc32fast::hash(driver.as_bytes()))));
        Self(folder.join("tuning-1").join(name + ".json"))
    }

    pub fn recall<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&std::fs::read(&self.0).ok()?).ok()
    }

    pub fn remember(&self, best: &impl Serialize) -> io::Result<()> {
        let write = || {
            self.0.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            let mut file = AtomicWriteFile::open(&self.0)?;
            file.write_all(&serde_json::to_vec(best)?)?;
            file.commit()
        };
        write().map_err(|error| io::Error::other(format!("cannot write {}: {error}", self.0.display())))
    }
}
