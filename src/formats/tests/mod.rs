mod cases;
mod families;
mod limits;
mod properties;
mod reading;
mod typed;
mod writing;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::{rule::Rule, world::Board};

const GLIDER_RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn glider() -> Board {
    Board::drawn(".O./..O/OOO")
}

fn seeded_cases() -> Config {
    Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/patterns")
}

/// The contents of every sample file, in a fixed order.
fn samples() -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        fs::read_dir(fixtures().join("cases")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

#[track_caller]
fn pattern(text: &str) -> Pattern {
    read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?} was refused: {error}"))
}

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, words: &str) {
    let message = read(input.as_ref()).expect_err(words).to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn selection(cells: &Board) -> Export<'_> {
    Export::part(cells, Rule::LIFE)
}

fn written(format: Format, export: &Export) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, format, export).unwrap();
    String::from_utf8(bytes).unwrap()
}
