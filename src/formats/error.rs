//! Why a pattern could not be read. The messages leave the file's name to the caller.

use std::io;

use super::limits::{MAX_FILLER_BYTES, MAX_IMAGE_BYTES, MAX_LINE_BYTES, MAX_NODES, MAX_PIXELS};
use crate::{
    rule::RuleError,
    words::{byte_count, grouped},
    world::{OutOfMemory, Size, SizeError, Tree},
};

const FORMATS: &str = "Petri reads RLE, pictures of cells, X Y pairs, Life 1.05, macrocell, MCell, dblife, apgcodes, \
    and images in PNG, JPEG, BMP or PBM";

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(io::Error),
    #[error("it is empty, so there is no pattern to read")]
    Empty,
    #[error("this is {kind}, not a pattern; {FORMATS}")]
    NotText { kind: &'static str },
    #[error("the gzip data is cut off before its end; download or copy the file again")]
    GzipCutOff,
    #[error("the gzip data is damaged; download or copy the file again")]
    GzipDamaged,
    #[error("this is not a pattern: line {line} reads {text:?}; {FORMATS}")]
    NotAPattern { line: u64, text: String },
    #[error("there are no cells in it, so it is not a pattern; {FORMATS}")]
    NoCells,
    #[error("there are no live cells in it, so it is not a pattern; in a picture, draw them as O, *, #, X or 1")]
    NoLiveCells,
    #[error("some live cells lie outside the pattern's {grid} grid; enlarge the grid in its rule, or remove it")]
    OutsideGrid { grid: Size },
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error("it is a pattern, and only an image can be scaled, dithered, inverted or given a threshold")]
    NotAnImage,
    #[error("line {line}: {fault}")]
    AtLine { line: u64, fault: Fault },
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error(
        "the image is too large, at {} by {} pixels; the most is {} pixels, and {} a side",
        grouped(.0.width), grouped(.0.height), grouped(.1), grouped(Size::MAX_SIDE)
    )]
    TooLarge(Size, u64),
    #[error("the image's file is too large; the most is {}", byte_count(MAX_IMAGE_BYTES))]
    FileTooLarge,
    #[error("the image is damaged or cut off; save or copy it again")]
    Damaged,
    #[error("the image is too large to unpack; the most is {} pixels", grouped(MAX_PIXELS))]
    TooLargeToUnpack,
    #[error("the image is of a kind that Petri does not read ({0}); save it as a plain PNG")]
    Unsupported(String),
}

/// What is wrong with one line.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{found:?} does not belong in {format} pattern, which has {expected} here")]
    Character { found: char, format: &'static str, expected: &'static str },
    #[error("{text:?} does not belong in this pattern; expected {expected}")]
    Malformed { text: String, expected: &'static str },
    #[error("the picture has both {other:?} and {found:?}, and either may be live; use only . and O, or 0 and 1")]
    RivalMarks { found: char, other: char },
    #[error("the rows are spaced or indented unevenly, so their cells are in doubt; write . for each dead cell")]
    UnevenIndent,
    #[error("there is more than one picture of cells, with other text between them; keep only the one that you want")]
    SecondPicture,
    #[error("{doubt}; {remedy}")]
    Ambiguous { doubt: &'static str, remedy: &'static str },
    #[error("the pattern uses {0}, which Petri does not follow; save its cells as plain RLE")]
    Unfollowed(&'static str),
    #[error("the MCell game is {game:?}, which Petri does not run; it runs Life, Generations and Larger than Life")]
    MCellGame { game: String },
    #[error("a cell is in state {state}, but the rule has only {count} states, from 0; check the pattern's rule")]
    NoSuchState { state: u32, count: u32 },
    #[error("some of the pattern is in bytes that are not UTF-8; retype them, or save the file as UTF-8")]
    NotUtf8,
    #[error("a run count is too large; {}", side_limit())]
    CountTooLarge,
    #[error("a run count is too large; RLE reaches 2^60 cells from its first one")]
    BeyondRle,
    #[error("macrocell level {level} is too large; no tree is nested over {} levels deep", Tree::MOST_LEVEL)]
    TooDeep { level: u64 },
    #[error("the number {text:?} is too large for a {meaning}")]
    NumberTooLarge { text: String, meaning: &'static str },
    #[error("the pattern is too large, at least {} by {} cells; {}", grouped(*.width), grouped(*.height), side_limit())]
    BoxTooLarge { width: u64, height: u64 },
    #[error("the comment or row is too large for a pattern; the limit is a line {} MiB long", MAX_LINE_BYTES >> 20)]
    LineTooLong,
    #[error(
        "the comments, blank lines or repeats are too large; the limit is {} MiB of text that adds no cells",
        MAX_FILLER_BYTES >> 20
    )]
    TooMuchFiller,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("{0:?} is no grid; after the rule's colon, write one such as T40,30 or P40,30")]
    GridSpelling(String),
    #[error("the rule's grid is {shape}, which Petri does not run; use :TW,H for a torus or :PW,H for dead edges")]
    GridShape { shape: &'static str },
    #[error("the rule's grid cannot be a board: {0}")]
    GridSize(SizeError),
    #[error("macrocell node {node} names node {child}, which comes later or not at all; save the pattern again")]
    LaterNode { node: usize, child: u64 },
    #[error("macrocell node {node} names node {child}, which is not one level below it; save the pattern again")]
    WrongLevel { node: usize, child: u64 },
    #[error("the macrocell pattern is too large, with over {} nodes", grouped(MAX_NODES))]
    TooManyNodes,
    #[error("an apgcode with the prefix {prefix:?} does not hold a pattern's cells; only xs, xp and xq codes do")]
    ApgcodePrefix { prefix: String },
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl Fault {
    pub(super) fn at(self, line: u64) -> ReadError {
        match self {
            // Where the memory ran out says nothing about the file.
            Fault::OutOfMemory(error) => error.into(),
            Fault::Character { found: char::REPLACEMENT_CHARACTER, .. } => Fault::NotUtf8.at(line),
            Fault::Malformed { text, .. } if text.contains(char::REPLACEMENT_CHARACTER) => Fault::NotUtf8.at(line),
            fault => ReadError::AtLine { line, fault },
        }
    }

    pub(super) fn malformed(text: &str, expected: &'static str) -> Self {
        Fault::Malformed { text: excerpt(text), expected }
    }

    pub(super) fn number_too_large(text: &str, meaning: &'static str) -> Self {
        Fault::NumberTooLarge { text: excerpt(text), meaning }
    }
}

/// The size of a box, if a board can hold it.
pub(super) fn checked_size(width: u64, height: u64) -> Result<Size, Fault> {
    if width.max(height) > Size::MAX_SIDE.into() {
        return Err(Fault::BoxTooLarge { width, height });
    }
    Ok(Size::new(width as u32, height as u32))
}

fn side_limit() -> String {
    format!("no board has a side over {}, so it needs the plane without edges", grouped(Size::MAX_SIDE))
}

/// The start of some text, to be quoted with `{:?}`, which escapes its control characters.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
