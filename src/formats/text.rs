//! Streaming text, a line at a time, in bounded memory.

use std::{io::Read, ops::Range};

use super::{Fault, ReadError, code_marks, comments, decode::Decoder};

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// How far the text may run ahead of its cells. This is what stops a gzip that swells without end.
pub const MAX_FILLER_BYTES: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without white space at either end.
    pub text: &'a str,
    pub number: u64,
    /// The line is too long to hold, and goes on in the next piece.
    pub is_cut: bool,
}

impl Line<'_> {
    pub fn whole(self) -> Result<Self, ReadError> {
        if self.is_cut { Err(Fault::LineTooLong.at(self.number)) } else { Ok(self) }
    }
}

pub struct Text<'a> {
    decoder: Decoder<'a>,
    has_more: bool,
    buffer: String,
    /// Where the line after the current one starts in `buffer`.
    next_start: usize,
    current: Range<usize>,
    number: u64,
    is_cut: bool,
    is_put_back: bool,
    stops_at_code_mark: bool,
    has_stopped: bool,
    filler_bytes: usize,
}

impl<'a> Text<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self, ReadError> {
        let (mut decoder, mut buffer) = (Decoder::open(input)?, String::new());
        Ok(Self {
            has_more: decoder.append_chunk(&mut buffer)?,
            decoder,
            buffer,
            next_start: 0,
            current: 0..0,
            number: 0,
            is_cut: false,
            is_put_back: false,
            stops_at_code_mark: false,
            has_stopped: false,
            filler_bytes: 0,
        })
    }

    /// The text that is decoded but not yet read. At first that is the input's first 64 KiB.
    pub fn upcoming(&self) -> &str {
        &self.buffer[self.next_start..]
    }

    pub fn line_number(&self) -> u64 {
        self.number
    }

    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.next_piece()?.map(Line::whole).transpose()
    }

    /// The next line, or the next part of a very long one.
    pub fn next_piece(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        if !std::mem::take(&mut self.is_put_back) && (self.has_stopped || !self.advance()?) {
            return Ok(None);
        }
        let mut text = self.buffer[self.current.clone()].trim_start();
        if self.stops_at_code_mark && !comments::is_comment(text) {
            let code = code_marks::before_closing(text);
            self.has_stopped |= code.len() < text.len();
            self.current.end -= text.len() - code.len();
            text = code;
        }
        self.current.end -= text.len() - text.trim_end().len();
        Ok(Some(Line { text: text.trim_end(), number: self.number, is_cut: self.is_cut }))
    }

    /// Makes the last `bytes` of the line just read come again, as the next line.
    pub fn put_back(&mut self, bytes: usize) {
        self.current.start = self.current.end - bytes;
        self.is_put_back = true;
    }

    /// Ends the text at the next closing code mark.
    pub fn stop_at_code_mark(&mut self) {
        self.stops_at_code_mark = true;
    }

    /// Declares that about this much of the text was cells, not filler.
    pub fn excuse(&mut self, bytes: usize) {
        self.filler_bytes = self.filler_bytes.saturating_sub(bytes);
    }

    /// Reads a gzip stream on to its checksum, without which a damaged file could pass for a whole one.
    pub fn finish(mut self) -> Result<(), ReadError> {
        while self.decoder.is_gzip() && self.advance()? {}
        Ok(())
    }

    fn advance(&mut self) -> Result<bool, ReadError> {
        if self.filler_bytes > MAX_FILLER_BYTES {
            return Err(Fault::TooMuchFiller.at(self.number));
        }
        let mut searched = 0;
        let (length, line_end_bytes) = loop {
            let upcoming = self.upcoming();
            if let Some(offset) = upcoming[searched..].find('\n') {
                break (searched + offset, 1);
            }
            searched = upcoming.len();
            if !self.has_more || searched > MAX_LINE_BYTES {
                break (searched, 0);
            }
            self.buffer.drain(..std::mem::take(&mut self.next_start));
            self.has_more = self.decoder.append_chunk(&mut self.buffer)?;
        };
        if length + line_end_bytes == 0 {
            return Ok(false);
        }
        self.number += u64::from(!self.is_cut);
        self.is_cut = length > MAX_LINE_BYTES;
        let kept = if self.is_cut { self.upcoming().floor_char_boundary(MAX_LINE_BYTES) } else { length };
        let consumed = if self.is_cut { kept } else { length + line_end_bytes };
        self.current = self.next_start..self.next_start + kept;
        self.next_start += consumed;
        self.filler_bytes += consumed;
        Ok(true)
    }
}

/// [`str::strip_prefix`], in any letter case.
pub fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    text.split_at_checked(keyword.len()).filter(|(start, _)| start.eq_ignore_ascii_case(keyword)).map(|(_, rest)| rest)
}

/// Splits off the longest start of `text` whose characters all belong.
pub fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !belongs(character)).unwrap_or(text.len()))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Two signed whole numbers, with white space or a comma between them.
pub fn coordinates(text: &str) -> Result<(i64, i64), Fault> {
    // Far enough from overflow that positions can be added and subtracted freely.
    const LIMIT: i64 = 1 << 61;
    let malformed = || Fault::malformed(text, "a pair of whole numbers, such as -3 12");
    let number = |word: &str| match word.parse() {
        Ok(number) if (-LIMIT..=LIMIT).contains(&number) => Ok(number),
        _ if is_digits(word.strip_prefix(['-', '+']).unwrap_or(word)) => Err(Fault::number_too_large(word, "position")),
        _ => Err(malformed()),
    };
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok((number(x)?, number(y)?)),
        _ => Err(malformed()),
    }
}
