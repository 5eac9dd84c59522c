//! Where a file of a collection is kept.

use std::{
    fs::File,
    io::{Cursor, Read},
    path::{Path, PathBuf},
};

use super::{CollectionError, archive::Member};

pub enum Place {
    OnDisk(PathBuf),
    InZip(Member),
}

impl Place {
    pub fn path(&self) -> Option<&Path> {
        if let Self::OnDisk(path) = self { Some(path) } else { None }
    }

    pub fn bytes(&self) -> Result<u64, CollectionError> {
        match self {
            Self::OnDisk(path) => Ok(path.metadata()?.len()),
            Self::InZip(member) => member.bytes(),
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read>, CollectionError> {
        Ok(match self {
            Self::OnDisk(path) => Box::new(File::open(path)?),
            Self::InZip(member) => Box::new(Cursor::new(member.unpack()?)),
        })
    }
}
