//! Bytes to text: gzip, encodings and line ends.

use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::ReadError;

const CHUNK_BYTES: usize = 1 << 16;
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// Files that people mistake for patterns.
const OTHER_SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a zip archive"),
    (GZIP_SIGNATURE, "a file that was gzipped twice"),
];

type Bytes<'a> = Box<dyn Read + 'a>;

pub struct Decoder<'a> {
    bytes: Bytes<'a>,
    is_gzip: bool,
    /// Between chunks, the start of a character whose other bytes have yet to come.
    undecoded: Vec<u8>,
    previous: char,
}

impl<'a> Decoder<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self, ReadError> {
        let (mut start, mut bytes) = peek(Box::new(Source(input)))?;
        let is_gzip = start.starts_with(GZIP_SIGNATURE);
        if is_gzip {
            (start, bytes) = peek(Box::new(MultiGzDecoder::new(bytes)))?;
        }
        if let Some(&(_, kind)) = OTHER_SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
            return Err(ReadError::NotText { kind });
        }
        // Patterns start in ASCII, so UTF-16 shows its byte order even without a mark.
        let missing_mark: &[u8] = match start[..] {
            [1..=127, 0, 1..=127, 0, ..] => b"\xff\xfe",
            [0, 1..=127, 0, 1..=127, ..] => b"\xfe\xff",
            _ => b"",
        };
        let bytes = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(missing_mark.chain(bytes));
        Ok(Self { bytes: Box::new(bytes), is_gzip, undecoded: Vec::new(), previous: '\n' })
    }

    pub fn is_gzip(&self) -> bool {
        self.is_gzip
    }

    /// Appends the next chunk to `text`, with LF line ends, and says whether more may follow.
    ///
    /// Bytes that are not UTF-8 are taken as Latin-1, so the encoding need not be known in advance.
    pub fn append_chunk(&mut self, text: &mut String) -> Result<bool, ReadError> {
        let mut bytes = std::mem::take(&mut self.undecoded);
        bytes.reserve(CHUNK_BYTES);
        let count = self.bytes.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut bytes).map_err(blame)?;
        let has_more = count == CHUNK_BYTES;
        if has_more {
            let last_start = (bytes.len() - 3..bytes.len()).rfind(|&index| bytes[index] >= 0xC0);
            self.undecoded = bytes.split_off(last_start.unwrap_or(bytes.len()));
        }
        match str::from_utf8(&bytes) {
            Ok(plain) if self.previous != '\r' && is_plain(&bytes) => text.push_str(plain),
            _ => {
                for part in bytes.utf8_chunks() {
                    part.valid().chars().for_each(|character| self.append(character, text));
                    part.invalid().iter().for_each(|&byte| self.append(byte.into(), text));
                }
            }
        }
        Ok(has_more)
    }

    fn append(&mut self, character: char, text: &mut String) {
        match character {
            '\n' if self.previous == '\r' => {}
            '\r' => text.push('\n'),
            // Web pages indent with no-break spaces.
            '\u{a0}' => text.push(' '),
            // Dropping a whole run of these would hide it from the limits on text.
            _ if is_invisible(character) && is_invisible(self.previous) => text.push(' '),
            _ if is_invisible(character) => {}
            _ => text.push(character),
        }
        self.previous = character;
    }
}

/// DOS's end mark, the zero-width space that forums put in long lines, and the byte order mark.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// Whether [`Decoder::append`] would change nothing.
fn is_plain(bytes: &[u8]) -> bool {
    bytes.is_ascii() && !bytes.contains(&b'\r') && !bytes.contains(&0x1a)
}

/// The first bytes of a stream, and the whole stream again.
fn peek(mut bytes: Bytes) -> Result<(Vec<u8>, Bytes), ReadError> {
    let mut start = Vec::new();
    bytes.by_ref().take(8).read_to_end(&mut start).map_err(blame)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// Marks the input's own errors, so that a failing disk or a cancelled load is not blamed on gzip.
struct Source<R>(R);

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct SourceError(io::Error);

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                // Only a signal is retried. A reader that cancels with this kind would be asked for ever.
                Err(error) if error.kind() == ErrorKind::Interrupted && error.raw_os_error().is_some() => {}
                result => return result.map_err(|error| io::Error::other(SourceError(error))),
            }
        }
    }
}

fn blame(error: io::Error) -> ReadError {
    match error.downcast() {
        Ok(SourceError(error)) => ReadError::Io(error),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => ReadError::GzipCutOff,
        Err(_) => ReadError::GzipDamaged,
    }
}
