//! Bytes to text: gzip, encodings and line ends.

use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::ReadError;

const CHUNK_BYTES: usize = 1 << 16;
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// Files that people mistake for patterns.
const OTHER_SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x89PNG", "a gzipped PNG image"),
    (b"\xff\xd8\xff", "a gzipped JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a zip archive"),
    (GZIP_SIGNATURE, "a file that was gzipped twice"),
];

type Bytes<'a> = Box<dyn Read + 'a>;

pub struct Decoder<'a> {
    utf8: Bytes<'a>,
    is_gzip: bool,
    /// The last character, apart from a lone NUL.
    previous: char,
    follows_nul: bool,
}

impl<'a> Decoder<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self, ReadError> {
        let stored = Peeked::new(Box::new(Source(input)))?;
        let is_gzip = stored.start.starts_with(GZIP_SIGNATURE);
        let Peeked { start, bytes } =
            if is_gzip { Peeked::new(Box::new(MultiGzDecoder::new(stored.bytes)))? } else { stored };
        if let Some(&(_, kind)) = OTHER_SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
            return Err(ReadError::NotText { kind });
        }
        // A byte order mark names the encoding. Anything else is UTF-8, with U+FFFD for each byte that is not.
        let utf8 = DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes);
        Ok(Self { utf8: Box::new(utf8), is_gzip, previous: '\n', follows_nul: false })
    }

    pub fn is_gzip(&self) -> bool {
        self.is_gzip
    }

    /// Appends the next chunk to `text`, with LF line ends, and says whether more may follow.
    pub fn append_chunk(&mut self, text: &mut String) -> Result<bool, ReadError> {
        let mut buffer = vec![0; CHUNK_BYTES];
        let mut total = 0;
        while total < CHUNK_BYTES {
            // Given room for four bytes, the decoder hands over only whole characters.
            let count = self.utf8.read(&mut buffer).map_err(blame)?;
            if count == 0 {
                return Ok(false);
            }
            self.append_text(&String::from_utf8_lossy(&buffer[..count]), text);
            total += count;
        }
        Ok(true)
    }

    fn append_text(&mut self, decoded: &str, text: &mut String) {
        if self.previous != '\r' && is_plain(decoded) {
            text.push_str(decoded);
            self.previous = decoded.chars().next_back().unwrap_or(self.previous);
            self.follows_nul = false;
        } else {
            decoded.chars().for_each(|character| self.append(character, text));
        }
    }

    fn append(&mut self, character: char, text: &mut String) {
        // UTF-16 without a mark has a NUL beside each letter. A run of them is damage, which must not pass unseen.
        let is_lone_nul = character == '\0' && !self.follows_nul;
        self.follows_nul = character == '\0';
        if is_lone_nul {
            return;
        }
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
fn is_plain(text: &str) -> bool {
    text.is_ascii() && !['\r', '\0', '\u{1a}'].into_iter().any(|character| text.contains(character))
}

/// The first bytes of a stream, and the whole stream again.
struct Peeked<'a> {
    start: Vec<u8>,
    bytes: Bytes<'a>,
}

impl<'a> Peeked<'a> {
    fn new(mut bytes: Bytes<'a>) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        bytes.by_ref().take(8).read_to_end(&mut start).map_err(blame)?;
        Ok(Self { start: start.clone(), bytes: Box::new(Cursor::new(start).chain(bytes)) })
    }
}

/// Up to `most` bytes. `read_to_end` alone would never give up on a reader that cancels by being interrupted.
pub fn first_bytes(input: impl Read, most: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    Source(input).take(most).read_to_end(&mut bytes).map_err(blame)?;
    Ok(bytes)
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
