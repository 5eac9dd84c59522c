//! A zip, held in memory.

use std::{fs::File, io::Read, path::Path, sync::Arc};

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::{
    CollectionError,
    limits::{MAX_ENTRIES, MAX_TOTAL_UNPACKED_BYTES, MAX_UNPACKED_BYTES, MAX_ZIP_BYTES},
};
use crate::{cancel::CancelToken, world::memory};

/// The second is that of an empty zip.
const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

fn starts_as_a_zip(bytes: &[u8]) -> bool {
    SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && starts_as_a_zip(&start)
}

/// A file in a zip.
pub struct Member {
    zip: Arc<ZipSliceArchive<Vec<u8>>>,
    way: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    is_link: bool,
}

/// All that is not a folder, each with its path. Nothing is unpacked yet.
pub fn members(path: &Path, token: &CancelToken) -> Result<Vec<(String, Member)>, CollectionError> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_ZIP_BYTES {
        return Err(CollectionError::ZipTooLarge);
    }
    memory::ensure(length)?;
    let mut bytes = Vec::with_capacity(length as usize);
    token.watch(file).take(length).read_to_end(&mut bytes)?;
    let zip = Arc::new(ZipArchive::from_slice(bytes)?);
    let mut members = Vec::new();
    for (number, entry) in zip.entries().enumerate() {
        let entry = entry?;
        if number == MAX_ENTRIES {
            return Err(CollectionError::TooManyFiles);
        } else if !entry.is_dir() {
            let member = Member {
                zip: zip.clone(),
                way: entry.wayfinder(),
                method: entry.compression_method(),
                is_encrypted: entry.flags().is_encrypted(),
                is_link: entry.mode().is_symlink(),
            };
            members.push((String::from_utf8_lossy(entry.file_path().as_ref()).into_owned(), member));
        }
    }
    // The files of a bomb share their bytes.
    let packed: u128 = members.iter().map(|(_, member)| u128::from(member.way.compressed_size_hint())).sum();
    if packed > length.into() || zip.entries().count() as u64 != zip.entries_hint() {
        return Err(CollectionError::Damaged);
    }
    // A file that is too large by itself is never unpacked, and does not spoil the rest.
    if members.iter().filter_map(|(_, member)| member.bytes().ok()).sum::<u64>() > MAX_TOTAL_UNPACKED_BYTES {
        return Err(CollectionError::TooMuchInAll);
    }
    Ok(members)
}

impl Member {
    /// What the table of contents says that it unpacks to, if it is one that may be unpacked.
    pub fn bytes(&self) -> Result<u64, CollectionError> {
        match self.way.uncompressed_size_hint() {
            _ if self.is_encrypted => Err(CollectionError::Encrypted),
            _ if self.is_link => Err(CollectionError::Link),
            bytes if bytes > MAX_UNPACKED_BYTES => Err(CollectionError::FileTooLarge),
            bytes => Ok(bytes),
        }
    }

    /// All of it, because its checksum is tested only at the end, which a pattern's reader need not reach.
    pub fn unpack(&self) -> Result<Vec<u8>, CollectionError> {
        let stated = self.bytes()?;
        let entry = self.zip.get_entry(self.way)?;
        let contents: Box<dyn Read> = match self.method {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(CollectionError::Unsupported),
        };
        memory::ensure(stated)?;
        let mut bytes = Vec::with_capacity(stated as usize);
        // A bomb swells beyond what it states.
        let unpacked = entry.verifying_reader(contents).take(stated + 1).read_to_end(&mut bytes);
        if unpacked.is_err() || bytes.len() as u64 != stated {
            return Err(CollectionError::Damaged);
        }
        if starts_as_a_zip(&bytes) { Err(CollectionError::Nested) } else { Ok(bytes) }
    }
}
