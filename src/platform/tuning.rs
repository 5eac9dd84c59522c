//! What tuning found best for one adapter and driver. It can be measured again, so a file that does not open is
//! ignored.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};

use super::files;

pub struct Tuning {
    folder: PathBuf,
    name: String,
}

impl Tuning {
    /// Without a driver, it is the file from before drivers were told apart.
    pub fn new(folder: &Path, adapter: &str, driver: Option<&str>) -> Self {
        let mut name: String =
            adapter.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '-' }).take(120).collect();
        name.extend(driver.map(|driver| format!("-{:08x}", crc32fast::hash(driver.as_bytes()))));
        Self { folder: folder.join("tuning-1"), name: name + ".json" }
    }

    fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    pub fn recall<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&fs::read(self.path()).ok()?).ok()
    }

    pub fn remember(&self, best: &impl Serialize) -> io::Result<()> {
        files::write_in(&self.folder, &self.name, |file| Ok(serde_json::to_writer(file, best)?))
            .map_err(|error| io::Error::other(format!("cannot write {}: {error}", self.path().display())))
    }
}
