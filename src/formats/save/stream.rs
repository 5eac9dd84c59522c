//! The blocks and checksums that saves of every version are made of.

use std::io::{self, Read, Write};

use flate2::{CrcReader, CrcWriter};
use serde::de::DeserializeOwned;

use crate::world::OutOfMemory;

const MAGIC: &[u8; 8] = b"PETRISAV";

/// Why a file that could be read cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    #[error("is damaged")]
    Damaged,
    #[error("comes from a newer version of Petri")]
    Newer,
}

#[derive(Debug)]
pub enum SaveError {
    Flawed(Unusable),
    /// The file may be sound.
    Unreadable(io::Error),
    OutOfMemory(OutOfMemory),
}

pub const DAMAGED: SaveError = SaveError::Flawed(Unusable::Damaged);

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { DAMAGED } else { Self::Unreadable(error) }
    }
}

pub fn require(sound: bool) -> Result<(), SaveError> {
    if sound { Ok(()) } else { Err(DAMAGED) }
}

impl From<OutOfMemory> for SaveError {
    fn from(error: OutOfMemory) -> Self {
        Self::OutOfMemory(error)
    }
}

pub fn begin_writing<W: Write>(file: W, version: u32) -> io::Result<CrcWriter<W>> {
    let mut file = CrcWriter::new(file);
    file.write_all(MAGIC)?;
    file.write_all(&version.to_le_bytes())?;
    Ok(file)
}

/// Also gives the version.
pub fn begin_reading<R: Read>(file: R) -> Result<(CrcReader<R>, u32), SaveError> {
    let mut file = CrcReader::new(file);
    require(read_array(&mut file)? == *MAGIC)?;
    let version = u32::from_le_bytes(read_array(&mut file)?);
    Ok((file, version))
}

/// Of all the bytes so far.
pub fn write_sum(file: &mut CrcWriter<impl Write>) -> io::Result<()> {
    file.write_all(&file.crc().sum().to_le_bytes())
}

pub fn write_block(file: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    file.write_all(&u32::try_from(bytes.len()).map_err(io::Error::other)?.to_le_bytes())?;
    file.write_all(bytes)
}

pub fn check_sum(file: &mut CrcReader<impl Read>) -> Result<(), SaveError> {
    let expected = file.crc().sum();
    require(u32::from_le_bytes(read_array(file)?) == expected)
}

pub fn read_array<const N: usize>(file: &mut impl Read) -> Result<[u8; N], SaveError> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

pub fn read_block(file: &mut impl Read) -> Result<Vec<u8>, SaveError> {
    let length = u32::from_le_bytes(read_array(file)?);
    // The length may be damaged, so memory is taken only as bytes arrive.
    let mut bytes = Vec::new();
    require(file.take(length.into()).read_to_end(&mut bytes)? == length as usize)?;
    Ok(bytes)
}

pub fn read_json<T: DeserializeOwned>(file: &mut impl Read) -> Result<T, SaveError> {
    parse_json(&read_block(file)?)
}

pub fn parse_json<T: DeserializeOwned>(block: &[u8]) -> Result<T, SaveError> {
    serde_json::from_slice(block).map_err(|_| DAMAGED)
}
