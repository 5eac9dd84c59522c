//! Streaming text, a line at a time, in bounded memory.

use std::{io::Read, ops::Range};

use super::{
    Fault, ReadError, code_marks, comments,
    decode::Decoder,
    limits::{AHEAD_BYTES, MAX_FILLER_BYTES, MAX_LINE_BYTES},
    unknown_bytes::{self, EvenIndent},
};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without white space at either end.
    pub text: &'a str,
    /// The white space before it, and any bytes among that which were not UTF-8.
    pub indent: &'a str,
    pub number: u64,
    /// The line is too long to hold, and goes on in the next piece.
    pub is_cut: bool,
}

/// The lines from the one that was put back, as far as the end of their code block.
pub struct Ahead<'a> {
    pub lines: Vec<Line<'a>>,
    /// Otherwise there are too many to hold.
    pub is_complete: bool,
}

impl<'a> Line<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, indent: "", number: 0, is_cut: false }
    }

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
    is_comment: fn(&str) -> bool,
    number: u64,
    is_cut: bool,
    is_put_back: bool,
    /// The bytes of the current line's indent that were not UTF-8.
    unknown_indent: usize,
    /// None until the cells begin, since prose may start with anything.
    even_indent: Option<EvenIndent>,
    stops_at_code_mark: bool,
    has_stopped: bool,
    filler_bytes: usize,
}

impl<'a> Text<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self, ReadError> {
        let mut decoder = Decoder::open(input)?;
        let mut buffer = String::new();
        Ok(Self {
            has_more: decoder.append_chunk(&mut buffer)?,
            decoder,
            buffer,
            next_start: 0,
            current: 0..0,
            is_comment: comments::is_comment,
            number: 0,
            is_cut: false,
            is_put_back: false,
            unknown_indent: 0,
            even_indent: None,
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
        let indent = self.indent_before(self.current.end - text.len());
        if self.stops_at_code_mark && !(self.is_comment)(text) {
            let code = code_marks::before_closing(text);
            self.has_stopped |= code.len() < text.len();
            self.current.end -= text.len() - code.len();
            text = code;
        }
        self.current.end -= text.len() - text.trim_end().len();
        let line =
            Line { text: text.trim_end(), indent: &self.buffer[indent], number: self.number, is_cut: self.is_cut };
        let checked = match &mut self.even_indent {
            _ if (self.is_comment)(line.text) => unknown_bytes::check_comment(line.text),
            Some(indent) => indent.check(line.text, line.number, self.unknown_indent),
            None => Ok(()),
        };
        checked.map_err(|fault| fault.at(line.number))?;
        Ok(Some(line))
    }

    /// Makes the last `bytes` of the line just read come again, as the next line.
    pub fn put_back(&mut self, bytes: usize) {
        self.current.start = self.current.end - bytes;
        self.is_put_back = true;
    }

    /// Looks at the line that was put back and those below it, and leaves them all to be read.
    pub fn ahead(&mut self, is_comment: fn(&str) -> bool) -> Result<Ahead<'_>, ReadError> {
        while self.has_more && self.upcoming().len() < AHEAD_BYTES {
            self.has_more = self.decoder.append_chunk(&mut self.buffer)?;
        }
        let first = &self.buffer[self.indent_before(self.current.start).start..self.current.end];
        let is_whole = |line: &&str| line.ends_with('\n') || !self.has_more;
        let below = self.upcoming().split_inclusive('\n').take_while(|line| is_whole(line) && !self.has_stopped);
        let mut lines = Vec::new();
        for (whole, number) in std::iter::once(first).chain(below).zip(self.number..) {
            let (text, _) = unknown_bytes::split_indent(whole.trim_end_matches('\n'));
            let indent = &whole[..whole.trim_end_matches('\n').len() - text.len()];
            let code =
                if self.stops_at_code_mark && !is_comment(text) { code_marks::before_closing(text) } else { text };
            // A block that is never closed ends at the next.
            if self.stops_at_code_mark
                && !lines.is_empty()
                && !is_comment(code)
                && code_marks::after_opening(code).is_some()
            {
                return Ok(Ahead { lines, is_complete: true });
            }
            lines.push(Line { text: code.trim_end(), indent, number, is_cut: false });
            if code.len() < text.len() {
                return Ok(Ahead { lines, is_complete: true });
            }
        }
        Ok(Ahead { lines, is_complete: !self.has_more })
    }

    fn indent_before(&self, start: usize) -> Range<usize> {
        let is_indent = |symbol| symbol != '\n' && unknown_bytes::is_indent(symbol);
        self.buffer[..start].trim_end_matches(is_indent).len()..start
    }

    /// For a format in which not every line that starts with `#` or `!` is a comment.
    pub fn tell_comments_by(&mut self, is_comment: fn(&str) -> bool) {
        self.is_comment = is_comment;
    }

    /// From here on, every line is a comment or belongs to the pattern.
    pub fn begin_cells(&mut self) {
        self.even_indent = Some(EvenIndent::default());
    }

    /// Whether the next closing code mark ends the text.
    pub fn stop_at_code_mark(&mut self, stops: bool) {
        self.stops_at_code_mark = stops;
    }

    /// A reader must call this as it finds cells, with about the bytes that they took. All other text is filler, and
    /// too much of that is refused.
    pub fn count_as_cells(&mut self, bytes: usize) {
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
        let is_new_line = !self.is_cut;
        self.is_cut = length > MAX_LINE_BYTES;
        let kept = if self.is_cut { self.upcoming().floor_char_boundary(MAX_LINE_BYTES) } else { length };
        let consumed = if self.is_cut { kept } else { length + line_end_bytes };
        self.current = self.next_start..self.next_start + kept;
        if is_new_line {
            let (text, unknown_indent) = unknown_bytes::split_indent(&self.buffer[self.current.clone()]);
            self.current.start = self.current.end - text.len();
            self.unknown_indent = unknown_indent;
            self.number += 1;
        }
        self.next_start += consumed;
        self.filler_bytes += consumed;
        Ok(true)
    }
}
